(* Works out a term on a class of its parameter, as polynomials in j. *)
From Mexcheck Require Import Numbers Terms Polynomials.
Local Open Scope Z_scope.

(** * Words *)

(* A base and its exponent. *)
Definition piece : Type := list N * poly.
Definition written (j : Z) : list piece -> list N := flat_map (fun p => power (fst p) (eval j (snd p))).
Definition piece_size (p : piece) : poly := scale (size (fst p)) (snd p).

Lemma size_app a b : size (a ++ b) = size a + size b.
Proof. unfold size. induction a; cbn [app length]; lia. Qed.

Lemma size_power w k : 0 <= k -> size (power w k) = size w * k.
Proof.
  intro. rewrite <- (Z2Nat.id k) at 2 by easy. unfold power.
  induction (Z.to_nat k); cbn [repeat concat]; [change (size []) with 0|rewrite size_app]; lia.
Qed.

Definition word_size (w : list piece) : option poly :=
  if forallb (fun p => at_most [] (snd p)) w then Some (fold_right (fun p => plus (piece_size p)) [] w) else None.

Definition word_power (w : list piece) (k : poly) : option (list piece) :=
  match constant k with
  | Some k => Some (concat (repeat w (Z.to_nat k)))
  | None => if forallb (fun p => same (snd p) [eval 0 (snd p)]) w then Some [(written 0 w, k)] else None
  end.

(** * Operations *)

Inductive sort := Number | Truth | Set_ | Word.

Definition exact (s : sort) : Type := match s with Number => Z | Truth => bool | Set_ => list Z | Word => list N end.
Definition symbolic (s : sort) : Type := match s with Number => poly | Truth => bool | Set_ => list poly | Word => list piece end.

Definition member_at (j : Z) (s : sort) : symbolic s -> exact s :=
  match s with Number => eval j | Truth => fun b => b | Set_ => map (eval j) | Word => written j end.

Definition lift (s : sort) : exact s -> symbolic s :=
  match s with Number => fun a => [a] | Truth => fun b => b | Set_ => map (fun a => [a]) | Word => fun w => [(w, [1])] end.

Lemma lift_spec j s x : member_at j s (lift s x) = x.
Proof.
  destruct s; cbn [member_at lift]; auto using eval_constant.
  - induction x; cbn [map]; [easy|]. now rewrite eval_constant, IHx.
  - cbn [written flat_map fst snd]. rewrite eval_constant. change (power x 1) with (x ++ []). now rewrite !app_nil_r.
Qed.

(* A way to work out f for every member at once. *)
Record calculation (a b r : sort) (f : exact a -> exact b -> exact r) := Calculation {
  calculate : symbolic a -> symbolic b -> option (symbolic r);
  calculate_spec : forall j x y z, 0 <= j -> calculate x y = Some z -> f (member_at j a x) (member_at j b y) = member_at j r z }.

Ltac by_way_of calculate :=
  exists calculate; cbn [member_at exact symbolic]; intros j x y z natural found.

Definition of_add : calculation Number Number Number Z.add.
Proof. by_way_of (fun x y => Some (plus x y)). succeeded. now evaluate. Defined.

Definition of_sub : calculation Number Number Number Z.sub.
Proof. by_way_of (fun x y => Some (minus x y)). succeeded. now evaluate. Defined.

Definition of_mul : calculation Number Number Number Z.mul.
Proof. by_way_of (fun x y => Some (times x y)). succeeded. now evaluate. Defined.

Definition of_opp : calculation Number Truth Number (fun x _ => - x).
Proof. by_way_of (fun x (_ : bool) => Some (scale (-1) x)). succeeded. rewrite eval_scale. lia. Defined.

Definition of_div : calculation Number Number Number Z.div.
Proof. by_way_of quotient. now apply quotient_spec. Defined.

Definition of_mod : calculation Number Number Number Z.modulo.
Proof. by_way_of remainder. now apply remainder_spec. Defined.

Definition of_gcd : calculation Number Number Number Z.gcd.
Proof. by_way_of gcd. now apply gcd_spec. Defined.

Definition of_lcm : calculation Number Number Number Z.lcm.
Proof. by_way_of lcm. now apply lcm_spec. Defined.

Definition of_pow : calculation Number Number Number Z.pow.
Proof.
  by_way_of (fun x y => given k := constant y in if 0 <=? k then Some (Nat.iter (Z.to_nat k) (times x) [1]) else None).
  destruct (constant y) as [k|] eqn:E; [|easy]. rewrite (constant_spec j natural _ _ E). destruct (Z.leb_spec 0 k); succeeded.
  rewrite <- (Z2Nat.id k) at 1 by easy. induction (Z.to_nat k) as [|n IH]; [symmetry; apply eval_constant|].
  rewrite Nat2Z.inj_succ, Z.pow_succ_r, IH by lia. symmetry. apply eval_times.
Defined.

Definition of_ltb : calculation Number Number Truth Z.ltb.
Proof. by_way_of is_less. now apply is_less_spec. Defined.

Definition of_leb : calculation Number Number Truth Z.leb.
Proof. by_way_of (fun x y => given b := is_less y x in Some (negb b)). succeeded. rewrite Z.leb_antisym. f_equal. now apply is_less_spec. Defined.

Definition of_eqb : calculation Number Number Truth Z.eqb.
Proof. by_way_of is_equal. now apply is_equal_spec. Defined.

Definition of_min : calculation Number Number Number Z.min.
Proof.
  by_way_of (fun x y => given b := is_less x y in Some (if b : bool then x else y)). destruct (is_less x y) eqn:E; succeeded.
  apply (is_less_spec j natural) in E as <-. destruct (Z.ltb_spec (eval j x) (eval j y)); lia.
Defined.

Definition of_max : calculation Number Number Number Z.max.
Proof.
  by_way_of (fun x y => given b := is_less x y in Some (if b : bool then y else x)). destruct (is_less x y) eqn:E; succeeded.
  apply (is_less_spec j natural) in E as <-. destruct (Z.ltb_spec (eval j x) (eval j y)); lia.
Defined.

Definition of_constants r f : calculation Number Number r f.
Proof.
  by_way_of (fun x y => given a := constant x in given b := constant y in Some (lift r (f a b))). succeeded.
  rewrite lift_spec. f_equal; now apply constant_spec.
Defined.

Fixpoint is_among (x : poly) (items : list poly) : option bool :=
  match items with [] => Some false | y :: items => given b := is_equal x y in if b : bool then Some true else is_among x items end.

Definition of_among : calculation Number Set_ Truth among.
Proof.
  by_way_of is_among. induction y as [|y more IH]; cbn [is_among] in found; [now succeeded|].
  destruct (is_equal x y) as [b|] eqn:E; [|easy]. cbn [among map existsb]. rewrite (is_equal_spec j natural _ _ _ E). destruct b; succeeded; auto.
Defined.

Definition of_item : calculation Set_ Number Number item.
Proof.
  by_way_of (fun (x : list poly) y => given i := constant y in Some (nth (Z.to_nat (i mod Z.of_nat (length x))) x [])). succeeded.
  unfold item. erewrite (constant_spec j natural y), <- (map_nth (eval j)) by eassumption. do 4 f_equal. induction x; cbn; auto.
Defined.

Definition of_cons : calculation Number Set_ Set_ cons.
Proof. by_way_of (fun (x : poly) y => Some (x :: y)). now succeeded. Defined.

Definition of_union : calculation Set_ Set_ Set_ (@app Z).
Proof. by_way_of (fun x y : list poly => Some (x ++ y)). succeeded. now rewrite map_app. Defined.

Definition of_range : calculation Number Number Set_ from_to.
Proof.
  by_way_of (fun x y => if below y x then Some [] else
    given d := constant (minus y x) in Some (map (fun i => plus x [i]) (counting 0 (Z.to_nat (d + 1))))).
  unfold from_to. destruct (below y x) eqn:?; [succeeded; compared j; now replace (Z.to_nat _) with O by lia|].
  destruct (constant _) as [d|] eqn:E; succeeded. apply (constant_spec j natural) in E. rewrite eval_minus in E.
  replace (eval j y + 1 - eval j x) with (d + 1) by lia. rewrite <- (Z.add_0_r (eval j x)). generalize 0.
  induction (Z.to_nat _) as [|n IH]; intro i; cbn [counting map]; [easy|]. now rewrite <- IH, eval_plus, eval_constant, Z.add_assoc.
Defined.

Definition of_join : calculation Word Word Word (@app N).
Proof. by_way_of (fun x y : list piece => Some (x ++ y)). succeeded. symmetry. apply flat_map_app. Defined.

Lemma word_size_spec j w f : 0 <= j -> word_size w = Some f -> size (written j w) = eval j f.
Proof.
  unfold word_size. destruct (forallb _ _) eqn:all; [|easy]. intros ? <-%some_equal. induction w as [|p w IH]; [easy|].
  apply andb_prop in all as [? later%IH]. cbn [written flat_map fold_right]. fold (written j w). compared j.
  unfold piece_size at 1. now rewrite size_app, size_power, eval_scale, later.
Qed.

Definition of_size : calculation Word Truth Number (fun w _ => size w).
Proof. by_way_of (fun x (_ : bool) => word_size x). now apply word_size_spec. Defined.

Definition of_power : calculation Word Number Word power.
Proof.
  by_way_of word_power. unfold word_power in found. destruct (constant y) as [k|] eqn:E.
  - succeeded. rewrite (constant_spec j natural _ _ E). unfold power, written.
    induction (Z.to_nat k) as [|n IH]; cbn [repeat concat]; [easy|]. now rewrite flat_map_app, IH.
  - destruct (forallb _ _) eqn:all; succeeded. cbn [written flat_map fst snd]. rewrite app_nil_r. f_equal.
    induction x as [|p x IH]; [easy|]. apply andb_prop in all as [still later%IH]. compared j. cbn [written flat_map]. rewrite still. now f_equal.
Defined.

(** * Terms *)

Inductive term : sort -> Type :=
  | Variable_ : term Number
  | Constant s (x : exact s) : term s
  | Choice s (c : term Truth) (x y : term s) : term s
  | Operation a b r f (how : calculation a b r f) (x : term a) (y : term b) : term r.

Fixpoint value {s} (t : term s) (c : Z) : exact s :=
  match t with
  | Variable_ => c
  | Constant _ x => x
  | Choice _ test x y => if value test c : bool then value x c else value y c
  | Operation _ _ _ f _ x y => f (value x c) (value y c)
  end.

(* To compare a term's value with a statement, Coq is to unfold this, and not the arithmetic. *)
Strategy expand [value].

Fixpoint on {s} (t : term s) (class : poly) : option (symbolic s) :=
  match t with
  | Variable_ => Some class
  | Constant s x => Some (lift s x)
  | Choice _ test x y => given b := on test class in if b : bool then on x class else on y class
  | Operation _ _ _ _ how x y => given x := on x class in given y := on y class in calculate _ _ _ _ how x y
  end.

Theorem on_spec j class s (t : term s) : 0 <= j -> forall x, on t class = Some x -> value t (eval j class) = member_at j s x.
Proof.
  intro. induction t as [|s y|s test IH x IHx y IHy|a b r f how x IHx y IHy]; cbn [on value]; intros z found.
  - now injection found as <-.
  - injection found as <-. now rewrite lift_spec.
  - destruct (on test class) as [b|]; [|easy]. rewrite (IH b eq_refl). destruct b; cbn [member_at]; auto.
  - destruct (on x class), (on y class); try easy. rewrite (IHx _ eq_refl), (IHy _ eq_refl). now apply (calculate_spec _ _ _ _ how).
Qed.

(* The term of a sort whose value at c is x. *)
Ltac term_of c s x :=
  let two how a y b z := (let y := term_of c a y in let z := term_of c b z in constr:(Operation a b s _ how y z)) in
  let numbers how y z := two how Number y Number z in
  let choice test y z := (let test := term_of c Truth test in let y := term_of c s y in let z := term_of c s z in constr:(Choice s test y z)) in
  lazymatch x with
  | c => constr:(Variable_)
  | context [c] =>
      lazymatch x with
      | ?y + ?z => numbers of_add y z | ?y - ?z => numbers of_sub y z | ?y * ?z => numbers of_mul y z
      | ?y / ?z => numbers of_div y z | ?y mod ?z => numbers of_mod y z | ?y ^ ?z => numbers of_pow y z
      | - ?y => two of_opp Number y Truth true
      | Z.gcd ?y ?z => numbers of_gcd y z | Z.lcm ?y ?z => numbers of_lcm y z
      | Z.min ?y ?z => numbers of_min y z | Z.max ?y ?z => numbers of_max y z
      | ?y <? ?z => numbers of_ltb y z | ?y <=? ?z => numbers of_leb y z | ?y =? ?z => numbers of_eqb y z
      | Z.lxor ?y ?z => numbers (of_constants Number Z.lxor) y z
      | Formula.lowbit ?y => numbers (of_constants Number (fun a _ => Formula.lowbit a)) y 0
      | is_pow2 ?y => numbers (of_constants Truth (fun a _ => is_pow2 a)) y 0
      | match ?test with true => ?y | false => ?z end => choice test y z
      | andb ?y ?z => choice y z false | orb ?y ?z => choice y true z | negb ?y => choice y false true
      | Z.b2z ?y => choice y 1 0 | either ?y ?z => choice (y =? 0) z y
      | among ?y ?z => two of_among Number y Set_ z | item ?y ?z => two of_item Set_ y Number z
      | ?y :: ?z => two of_cons Number y Set_ z | @app Z ?y ?z => two of_union Set_ y Set_ z | from_to ?y ?z => numbers of_range y z
      | @app N ?y ?z => two of_join Word y Word z | power ?y ?z => two of_power Word y Number z | size ?y => two of_size Word y Truth true
      end
  | _ => constr:(Constant s x)
  end.
