(* Values below 512 as three octal figures, and sets of them. The VM matches a figure by one jump, and reads a field
   of a primitive record without the others. So it asks a set about an XOR in a few steps, and allocates only for a new member. *)
From Mexcheck Require Import Numbers.

Inductive figure := F0 | F1 | F2 | F3 | F4 | F5 | F6 | F7.

Definition figures := [F0; F1; F2; F3; F4; F5; F6; F7].
Definition worth d := match d with F0 => 0 | F1 => 1 | F2 => 2 | F3 => 3 | F4 => 4 | F5 => 5 | F6 => 6 | F7 => 7 end.

(* This is f d. Evaluated, it is a table of f. *)
Definition cases {A} d (f : figure -> A) :=
  match d with F0 => f F0 | F1 => f F1 | F2 => f F2 | F3 => f F3 | F4 => f F4 | F5 => f F5 | F6 => f F6 | F7 => f F7 end.

Definition xor := Eval cbv in fun d e => cases d (fun d => cases e (fun e => nth (N.to_nat (N.lxor (worth d) (worth e))) figures F0)).

(* 8 n + d *)
Definition append := Eval cbv -[N.double N.succ_double] in
  fun n d => cases d (fun d => fold_right (fun i => bit (N.testbit (worth d) i)) n [0; 1; 2]).

Lemma append_xor m d n e : append (N.lxor m n) (xor d e) = N.lxor (append m d) (append n e).
Proof. destruct d, e, m, n; reflexivity. Qed.

Lemma append_inj m d n e : append m d = append n e -> m = n /\ d = e.
Proof. destruct d, e, m, n; intros [=]; subst; auto. Qed.

Inductive value := Value (high middle low : figure).

Definition number (v : value) : N := let (h, m, l) := v in append (append (append 0 h) m) l.

Lemma number_xor h m l h' m' l' :
  number (Value (xor h h') (xor m m') (xor l l')) = N.lxor (number (Value h m l)) (number (Value h' m' l')).
Proof. unfold number. now rewrite <- !append_xor. Qed.

Lemma number_inj u v : number u = number v -> u = v.
Proof. destruct u, v. now intros [[[_ ->]%append_inj ->]%append_inj ->]%append_inj. Qed.

Definition all_values : list value := flat_map (fun h => flat_map (fun m => map (Value h m) figures) figures) figures.

(** * Sets *)

#[projections(primitive)] Record eight (A : Type) := { at0 : A; at1 : A; at2 : A; at3 : A; at4 : A; at5 : A; at6 : A; at7 : A }.

Definition each {A} (f : figure -> A) := Build_eight A (f F0) (f F1) (f F2) (f F3) (f F4) (f F5) (f F6) (f F7).

Definition pick {A} d (r : eight A) :=
  match d with
  | F0 => r.(at0 _) | F1 => r.(at1 _) | F2 => r.(at2 _) | F3 => r.(at3 _) | F4 => r.(at4 _) | F5 => r.(at5 _) | F6 => r.(at6 _) | F7 => r.(at7 _)
  end.

Definition pick_xor := Eval cbv in fun A d e (r : eight A) => cases d (fun d => cases e (fun e => pick (xor d e) r)).
Definition put A d (x : A) (r : eight A) := each (fun e => if worth d =? worth e then x else pick e r).
Definition put_xor := Eval cbv in fun A d e (x : A) (r : eight A) => cases d (fun d => cases e (fun e => put A (xor d e) x r)).

Lemma pick_xor_spec A d e r : pick_xor A d e r = pick (xor d e) r.
Proof. now destruct d, e. Qed.

Lemma put_xor_spec A d e x r : put_xor A d e x r = put A (xor d e) x r.
Proof. now destruct d, e. Qed.

Lemma pick_put A d e x r : d = e /\ pick e (put A d x r) = x \/ d <> e /\ pick e (put A d x r) = pick e r.
Proof. destruct d, e; (now left) || now right. Qed.

Definition set := eight (eight (eight bool)).
Definition empty : set := each (fun _ => each (fun _ => each (fun _ => false))).
Definition contains (A : set) (v : value) : bool := let (h, m, l) := v in pick l (pick m (pick h A)).
Definition add h m l (A : set) : set := put _ h (put _ m (put _ l true (pick m (pick h A))) (pick h A)) A.

Definition has (A : set) (x : N) : Prop := exists v, number v = x /\ contains A v = true.

Lemma contains_spec A v : contains A v = true <-> has A (number v).
Proof. split; [now exists v|now intros (u & ->%number_inj & ?)]. Qed.

Lemma has_empty x : has empty x <-> False.
Proof. split; [|easy]. intros ([[] [] []] & _ & [=]). Qed.

Lemma contains_add h m l A v : contains (add h m l A) v = true <-> v = Value h m l \/ contains A v = true.
Proof.
  destruct v as [h' m' l']. unfold contains, add.
  repeat match goal with |- context [pick ?e (put ?T ?d ?x ?r)] => destruct (pick_put T d e x r) as [[<- ->]|[? ->]] end; intuition congruence.
Qed.

Lemma has_add h m l A x : has (add h m l A) x <-> x = number (Value h m l) \/ has A x.
Proof.
  unfold has. setoid_rewrite contains_add. split; [intros (v & <- & [->|])|intros [->|(v & ? & ?)]]; eauto.
Qed.

(** * The least value in none of some sets *)

Fixpoint in_any (sets : list set) (v : value) : bool :=
  match sets with [] => false | A :: sets => if contains A v then true else in_any sets v end.

Lemma in_any_spec sets v : in_any sets v = true <-> Exists (fun A => has A (number v)) sets.
Proof.
  induction sets as [|A sets IH]; cbn [in_any]; [now rewrite Exists_nil|].
  rewrite Exists_cons, <- IH, <- contains_spec. apply orb_true_iff.
Qed.

Fixpoint missing (sets : list set) (vs : list value) : list value :=
  match vs with [] => [] | v :: more => if in_any sets v then missing sets more else vs end.

(* The values still to be tried are consecutive, and every number below them has P. *)
Definition untried (P : N -> Prop) (vs : list value) :=
  exists first count, map number vs = range first count /\ forall x, x < first -> P x.

Lemma all_untried P : untried P all_values.
Proof. exists 0, 512%nat. split; [reflexivity|lia]. Qed.

Lemma below_untried P v vs : untried P (v :: vs) -> forall x, x < number v -> P x.
Proof. now intros (first & [|count] & [= -> _] & below). Qed.

Lemma missing_untried (P : N -> Prop) sets vs :
  (forall x, Exists (fun A => has A x) sets -> P x) -> untried P vs -> untried P (missing sets vs).
Proof.
  intro sound. induction vs as [|v vs IH]; cbn [missing]; auto. destruct (in_any sets v) eqn:found; auto.
  apply in_any_spec, sound in found. intros (first & [|count] & [= <- later] & below). apply IH. exists (N.succ (number v)), count.
  split; auto. intros x ?. destruct (N.eq_dec x (number v)) as [->|]; auto. apply below. lia.
Qed.

Lemma missing_first sets vs v more : missing sets vs = v :: more -> ~ Exists (fun A => has A (number v)) sets.
Proof.
  rewrite <- in_any_spec. induction vs as [|u vs IH]; [easy|]. cbn [missing]. destruct (in_any sets u) eqn:found; auto. congruence.
Qed.
