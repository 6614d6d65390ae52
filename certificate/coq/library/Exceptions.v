(* Proves and refutes what is said of a true relation's exceptions. *)
From Mexcheck Require Import Numbers Reader Lifting.

Section Relation.
  Variables (p s : N) (S : list N) (v : N -> N).
  Hypothesis positive : 0 < p.

  Definition differs (n q : N) : Prop := v (n + q * p) <> v n + q * rise p s S n.

  (* Past e, it does not matter how many periods on the heap is compared. *)
  Lemma exception_at e n q : regular v e p s S -> (Z.of_N (n + q * p) > e)%Z -> is_exception v e p s S n <-> differs n q.
  Proof.
    intros related past. unfold is_exception, differs. fold (member (n mod p) S).
    assert (climb : forall q, (if member (n mod p) S then 0 else q * s) = q * rise p s S n)
      by (intro; unfold rise; destruct (member _ _); lia). setoid_rewrite climb.
    assert (onward : forall a b, (Z.of_N (n + a * p) > e)%Z -> v (n + a * p + b * p) = v (n + a * p) + b * rise p s S n).
    { intros. rewrite (follows_periods p s S positive v (n + a * p)), rise_periods; try lia. intros. apply related. lia. }
    split; [|eauto]. intros (q' & past' & ?). pose proof (onward q q' past) as one. pose proof (onward q' q past').
    replace (n + q * p + q' * p) with (n + q' * p + q * p) in one by lia. lia.
  Qed.

  Lemma any_preperiod e e' n : regular v e p s S -> regular v e' p s S -> is_exception v e p s S n <-> is_exception v e' p s S n.
  Proof. intros. set (q := Z.to_N (Z.max e e') + 1). now rewrite !(exception_at _ n q) by (assumption || nia). Qed.

  Definition excepted (e : Z) (n : N) : bool :=
    (Z.of_N n <=? e)%Z and_also let q := (Z.to_N e - n) / p + 1 in negb (v (n + q * p) =? v n + q * rise p s S n).

  Lemma excepted_spec e n : regular v e p s S -> excepted e n = true <-> is_exception v e p s S n.
  Proof.
    intro related. unfold excepted. destruct (Z.leb_spec (Z.of_N n) e).
    - destruct (divide_by p (Z.to_N e - n) positive) as (q & r & ? & ? & -> & _). cbv zeta.
      now rewrite negb_true_iff, N.eqb_neq, (exception_at e n (q + 1)) by (assumption || lia).
    - rewrite (exception_at e n 0) by (assumption || lia). unfold differs. now rewrite !N.add_0_r.
  Qed.

  Definition found (e : Z) : list N := filter (excepted e) (span 1 (Z.to_N e)).

  Lemma found_spec e : regular v e p s S -> NoDup (found e) /\ has_exceptions v e p s S (found e).
  Proof.
    intro related. split.
    - apply NoDup_filter. unfold span. generalize 1 at 1. induction (N.to_nat _); constructor; auto. rewrite in_range. lia.
    - intro n. unfold found. rewrite filter_In, in_span, <- excepted_spec by assumption. unfold excepted.
      destruct (Z.leb_spec (Z.of_N n) e); intuition (lia || easy).
  Qed.

  Definition includes (xs ys : list N) : bool := forallb (fun y => member y xs) ys.

  Lemma list_spec e listed : regular v e p s S ->
    (let heaps := found e in includes heaps listed && includes listed heaps) = true <-> has_exceptions v e p s S listed.
  Proof.
    intros [_ exact]%found_spec. unfold includes, has_exceptions in *. cbv zeta. rewrite andb_true_iff, !forallb_forall.
    setoid_rewrite <- exact. setoid_rewrite <- (fun x xs => reflect_iff _ _ (member_spec x xs)). clear. firstorder.
  Qed.

  Lemma count_spec e count : regular v e p s S -> (N.of_nat (length (found e)) =? count) = true <-> has_exception_count v e p s S count.
  Proof.
    intros [distinct exact]%found_spec. rewrite N.eqb_eq. split; [now exists (found e)|]. intros (listed & ? & <- & exact').
    f_equal. apply Nat.le_antisymm; apply NoDup_incl_length; auto; intro n; now rewrite (exact n), (exact' n).
  Qed.
End Relation.

Lemma exception_ext e p s S v v' : (forall n, v n = v' n) -> forall n, is_exception v e p s S n <-> is_exception v' e p s S n.
Proof. intros same n. unfold is_exception. now setoid_rewrite same. Qed.

(* A test that decides the property P of any sequence with the relation. *)
Record trial e p s S (P : property) := {
  run : (N -> N) -> bool;
  stable : extensional P;
  run_spec : 0 < p -> forall v, regular v e p s S -> run v = true <-> P v }.

Ltac by_rewriting same := unfold has_exception_count, has_exceptions; now setoid_rewrite same.

Section Trials.
  Variables (e : Z) (p s : N) (S : list N).

  Lemma stable_heap n : extensional (fun v => is_exception v e p s S n).
  Proof. intros v v' same. now apply exception_ext. Qed.

  Lemma stable_list listed : extensional (fun v => has_exceptions v e p s S listed).
  Proof. intros v v' same. by_rewriting (exception_ext e p s S v v' same). Qed.

  Lemma stable_count count : extensional (fun v => has_exception_count v e p s S count).
  Proof. intros v v' same. by_rewriting (exception_ext e p s S v v' same). Qed.

  Definition of_heap n := Build_trial _ _ _ _ _ _ (stable_heap n) (fun positive v => excepted_spec p s S v positive e n).
  Definition of_list listed := Build_trial _ _ _ _ _ _ (stable_list listed) (fun positive v => list_spec p s S v positive e listed).
  Definition of_count count := Build_trial _ _ _ _ _ _ (stable_count count) (fun positive v => count_spec p s S v positive e count).
End Trials.
Arguments of_heap {e p s S n}.
Arguments of_list {e p s S listed}.
Arguments of_count {e p s S count}.

Section Verdicts.
  Context {it : property} (R : reader it) {e : Z} {p s : N} {S : list N} {P : property} (T : trial e p s S P).
  Hypothesis related : obeys it (fun v => regular v e p s S).

  Definition answers (expected : bool) : bool := (0 <? p) and_also on_values R (Z.to_N e + p) (fun v => eqb (run _ _ _ _ _ T v) expected).

  Theorem right : answers true = true -> obeys it P.
  Proof.
    intros [positive%N.ltb_lt passed]%and_also_spec. revert passed. apply by_test; [apply T|].
    intros v ?%related ?%eqb_prop. now apply (run_spec _ _ _ _ _ T).
  Qed.

  Theorem wrong : obeys it P -> answers false = true -> False.
  Proof.
    intros [_ claimed] [positive%N.ltb_lt (v & Hv & failed%eqb_prop)%witnessed]%and_also_spec.
    rewrite (proj2 (run_spec _ _ _ _ _ T positive v (proj2 related v Hv))) in failed; [easy|auto].
  Qed.
End Verdicts.

Lemma at_preperiod {it} (Q : Z -> property) e0 p s S :
  obeys it (fun v => exists e, regular v e p s S /\ Q e v) -> obeys it (fun v => regular v e0 p s S) -> (0 <? p) = true ->
  (forall v e, (forall n, is_exception v e p s S n <-> is_exception v e0 p s S n) -> Q e v -> Q e0 v) -> obeys it (Q e0).
Proof.
  intros claimed [_ own] ?%N.ltb_lt moves. apply (obeys_weaker _ _ claimed). intros v ?%own (e & ? & ?).
  apply (moves v e); auto using any_preperiod.
Qed.

(* Moves what is claimed of the exceptions past some e to an e at which the relation is known. *)
Ltac at_known_preperiod :=
  match goal with claimed : obeys _ (fun v => exists e, regular v e ?p ?s ?S /\ @?Q e v), own : _ (fun v => regular v ?e0 _ _ _) |- _ =>
    pose proof (at_preperiod Q e0 p s S claimed own eq_refl ltac:(intros ? ? same; by_rewriting same)); clear claimed; cbv beta in *; take_apart
  end.
