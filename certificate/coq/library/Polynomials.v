(* Polynomials in j, constant term first. Each test and each partial operation answers for every j >= 0 at once. *)
From Mexcheck Require Import Numbers.
Local Open Scope Z_scope.

Notation "'given' x := a 'in' b" := (match a with Some x => b | None => None end)
  (at level 200, x pattern, right associativity, only parsing).

(* Unlike injection, this leaves both sides as they are. *)
Lemma some_equal {A} (a b : A) : Some a = Some b -> a = b.
Proof. congruence. Qed.

(* Takes apart the tests and the partial results of a computation that has succeeded. *)
Ltac succeeded := repeat match goal with
  | H : None = Some _ |- _ => discriminate H
  | H : false = true |- _ => discriminate H
  | H : Some _ = Some ?x |- _ => apply some_equal in H; try subst x
  | H : (_ && _) = true |- _ => apply andb_prop in H; destruct H
  | H : match ?a with _ => _ end = _ |- _ => destruct a eqn:?
  end.

Definition poly := list Z.

Fixpoint eval (j : Z) (f : poly) : Z := match f with [] => 0 | a :: f => a + j * eval j f end.

Fixpoint plus (f g : poly) : poly :=
  match f, g with [], _ => g | _, [] => f | a :: f, b :: g => a + b :: plus f g end.
Definition scale (k : Z) : poly -> poly := map (Z.mul k).
Definition minus (f g : poly) : poly := plus f (scale (-1) g).
Fixpoint times (f g : poly) : poly := match f with [] => [] | a :: f => plus (scale a g) (0 :: times f g) end.

Lemma eval_nil j : eval j [] = 0.
Proof. reflexivity. Qed.

Lemma eval_constant j a : eval j [a] = a.
Proof. cbn [eval]. lia. Qed.

Lemma eval_plus j f : forall g, eval j (plus f g) = eval j f + eval j g.
Proof. induction f as [|a f IH]; intros [|b g]; cbn [plus eval]; rewrite ?IH; lia. Qed.

Lemma eval_scale j k f : eval j (scale k f) = k * eval j f.
Proof. induction f as [|a f IH]; cbn [scale map eval]; [|fold (scale k f); rewrite IH]; lia. Qed.

Lemma eval_minus j f g : eval j (minus f g) = eval j f - eval j g.
Proof. unfold minus. rewrite eval_plus, eval_scale. lia. Qed.

Lemma eval_times j f g : eval j (times f g) = eval j f * eval j g.
Proof. induction f as [|a f IH]; cbn [times]; rewrite ?eval_plus, ?eval_scale; cbn [eval]; rewrite ?IH; lia. Qed.

Definition at_most (f g : poly) : bool := forallb (Z.leb 0) (minus g f).
Definition below (f g : poly) : bool := at_most (plus [1] f) g.
Definition same (f g : poly) : bool := at_most f g && at_most g f.

Lemma at_most_spec j f g : 0 <= j -> at_most f g = true -> eval j f <= eval j g.
Proof.
  unfold at_most. intros ? all. apply Z.le_0_sub. rewrite <- eval_minus.
  induction (minus g f) as [|a h IH]; [easy|]. apply andb_prop in all as [?%Z.leb_le ?%IH]. cbn [eval]. nia.
Qed.

Lemma below_spec j f g : 0 <= j -> below f g = true -> eval j f < eval j g.
Proof. intros ? less%(at_most_spec j); auto. rewrite eval_plus, eval_constant in less. lia. Qed.

Lemma same_spec j f g : 0 <= j -> same f g = true -> eval j f = eval j g.
Proof. intros ? [?%(at_most_spec j) ?%(at_most_spec j)]%andb_prop; lia. Qed.

Ltac evaluate := repeat (rewrite eval_minus in * || rewrite eval_plus in * || rewrite eval_times in * || rewrite eval_constant in * || rewrite eval_nil in * ).

(* Reads each test that was passed as a fact about one j. *)
Ltac compared j := repeat match goal with
  | H : at_most _ _ = true |- _ => apply (at_most_spec j) in H; [|assumption]
  | H : below _ _ = true |- _ => apply (below_spec j) in H; [|assumption]
  | H : same _ _ = true |- _ => apply (same_spec j) in H; [|assumption]
  end; evaluate.

(** * Long division, on which nothing rests *)

Fixpoint degree (f : poly) : nat := match f with [] => O | _ :: f => if forallb (Z.eqb 0) f then O else S (degree f) end.
Definition leading (f : poly) : Z := nth (degree f) f 0.

Fixpoint long_division (terms : nat) (f g : poly) : poly :=
  match terms with
  | O => if leading f <? 0 then [-1] else []
  | S i => let term := repeat 0 i ++ [nth (i + degree g) f 0 / leading g] in plus term (long_division i (minus f (times term g)) g)
  end.

Definition guess_quotient (f g : poly) : poly := long_division (S (degree f) - degree g) f g.

(** * Partial operations *)

Definition constant (f : poly) : option Z := if same f [hd 0 f] then Some (hd 0 f) else None.
Definition is_less (f g : poly) : option bool := if below f g then Some true else if at_most g f then Some false else None.
Definition is_equal (f g : poly) : option bool := if same f g then Some true else if below f g || below g f then Some false else None.
Definition absolute (f : poly) : option poly := given negative := is_less f [] in Some (if negative : bool then minus [] f else f).

Definition quotient (f g : poly) : option poly :=
  let q := guess_quotient f g in let left := minus f (times q g) in
  if at_most [] left && below left g then Some q else None.
Definition remainder (f g : poly) : option poly := given q := quotient f g in Some (minus f (times q g)).

Fixpoint euclid (fuel : nat) (f g : poly) : option poly :=
  match fuel with
  | O => None
  | S fuel => if same g [] then absolute f else given r := remainder f g in euclid fuel g r
  end.

Definition gcd (f g : poly) : option poly :=
  given f := absolute f in given g := absolute g in
  let fuel := Z.to_nat (2 * Z.log2 (hd 0 f + hd 0 g) + 4) in
  if Nat.ltb (degree f) (degree g) then euclid fuel g f else euclid fuel f g.

Definition lcm (f g : poly) : option poly :=
  if same f [] then Some [] else given d := gcd f g in given q := quotient g d in absolute (times f q).

Section Member.
  Variable j : Z.
  Hypothesis natural : 0 <= j.

  Lemma constant_spec f a : constant f = Some a -> eval j f = a.
  Proof. unfold constant. intro. succeeded. now compared j. Qed.

  Lemma is_less_spec f g b : is_less f g = Some b -> (eval j f <? eval j g) = b.
  Proof. unfold is_less. intro. succeeded; compared j; [now apply Z.ltb_lt|now apply Z.ltb_ge]. Qed.

  Lemma is_equal_spec f g b : is_equal f g = Some b -> (eval j f =? eval j g) = b.
  Proof.
    unfold is_equal. intro. succeeded; [compared j; now apply Z.eqb_eq|].
    apply Z.eqb_neq. destruct (orb_prop _ _ ltac:(eassumption)); compared j; lia.
  Qed.

  Lemma absolute_spec f h : absolute f = Some h -> Z.abs (eval j f) = eval j h.
  Proof.
    unfold absolute. destruct (is_less f []) as [b|] eqn:sign; [|easy]. apply is_less_spec in sign as <-. intros <-%some_equal.
    destruct (Z.ltb_spec (eval j f) (eval j [])); evaluate; lia.
  Qed.

  Lemma quotient_spec f g q : quotient f g = Some q -> eval j f / eval j g = eval j q /\ 0 < eval j g.
  Proof.
    unfold quotient. generalize (guess_quotient f g). intros h ?. succeeded. compared j. split; [|lia].
    symmetry. apply (Z.div_unique_pos _ _ _ (eval j f - eval j h * eval j g)); lia.
  Qed.

  Lemma remainder_spec f g r : remainder f g = Some r -> eval j f mod eval j g = eval j r /\ 0 < eval j g.
  Proof.
    unfold remainder. destruct (quotient f g) as [q|] eqn:E; [|easy]. apply quotient_spec in E as [E ?]. intros <-%some_equal.
    evaluate. rewrite Z.mod_eq, E; lia.
  Qed.

  Lemma euclid_spec fuel : forall f g d, euclid fuel f g = Some d -> Z.gcd (eval j f) (eval j g) = eval j d.
  Proof.
    induction fuel as [|fuel IH]; intros f g d; [easy|]. cbn [euclid]. destruct (same g []) eqn:zero.
    - intros <-%absolute_spec. compared j. rewrite zero. apply Z.gcd_0_r.
    - destruct (remainder f g) as [r|] eqn:E; [|easy]. apply remainder_spec in E as [E ?]. intros <-%IH.
      rewrite <- E, Z.mod_eq, Z.gcd_comm, <- (Z.gcd_add_mult_diag_r _ _ (- (eval j f / eval j g))) by lia. f_equal. lia.
  Qed.

  Lemma gcd_spec f g d : gcd f g = Some d -> Z.gcd (eval j f) (eval j g) = eval j d.
  Proof.
    unfold gcd. destruct (absolute f) eqn:F, (absolute g) eqn:G; try easy.
    rewrite <- Z.gcd_abs_l, <- Z.gcd_abs_r, (absolute_spec _ _ F), (absolute_spec _ _ G).
    destruct (Nat.ltb _ _); [rewrite Z.gcd_comm|]; apply euclid_spec.
  Qed.

  Lemma lcm_spec f g m : lcm f g = Some m -> Z.lcm (eval j f) (eval j g) = eval j m.
  Proof.
    unfold lcm. destruct (same f []) eqn:zero; [intros <-%some_equal; compared j; now rewrite zero|].
    destruct (gcd f g) as [d|] eqn:D; [|easy]. destruct (quotient g d) as [q|] eqn:E; [|easy]. intros <-%absolute_spec.
    unfold Z.lcm. now rewrite eval_times, (gcd_spec _ _ _ D), (proj1 (quotient_spec _ _ _ E)).
  Qed.
End Member.
