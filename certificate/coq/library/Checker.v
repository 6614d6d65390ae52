(* Turns a plan into a proof of a claim. *)
From Mexcheck Require Import Numbers Moves Lifting Linear Table.
From Mexcheck Require Export Plans.

Lemma satisfies_iff g rule (P : (N -> N) -> Prop) last : valid g rule = true ->
  (forall v v', (forall n, v n = v' n) -> P v -> P v') -> satisfies g rule P <-> P (snd (sequences g rule last)).
Proof.
  intros is_valid extensional. pose proof (sequences_spec g rule is_valid last) as read. split.
  - intros [_ all]. apply all, sequence_solves; eauto.
  - intro. split; [now apply sequence_exists|]. intros v [G both]%sequence_solves; auto. eapply extensional; [|eassumption].
    intro n. now rewrite <- (proj2 (sequences_unique g rule is_valid _ _ both n)), (proj2 (sequences_unique g rule is_valid _ _ read n)).
Qed.

Lemma satisfies_both g rule (P Q : (N -> N) -> Prop) :
  satisfies g rule (fun v => P v /\ Q v) <-> satisfies g rule P /\ satisfies g rule Q.
Proof. split; [intros [? all]; repeat split; auto; now apply all|intros [[] []]; split; auto]. Qed.

Lemma regular_ext e p s S v v' : (forall n, v n = v' n) -> regular v e p s S -> regular v' e p s S.
Proof. unfold regular, follows. intros same related n. rewrite <- !same. apply related. Qed.

Section Checks.
  Variables (g : ruleset) (rule : pass_rule).

  (** * A relation *)

  (* Every rule needs e >= 0, so n = 0 is tested directly when e = -1. *)
  Definition check_regular (e : Z) (p s : N) (S : list N) (how : plan) : bool :=
    valid g rule and_also
    let (G, v) := sequences g rule (last_heap g (Z.to_N e) p how) in
    direct v p s S (Z.to_N (e + 1)) (Z.to_N e) and_also proves g rule G v (Z.to_N e) p s S how.

  Theorem regular_sound how e p s S : check_regular e p s S how = true -> satisfies g rule (fun v => regular v e p s S).
  Proof.
    intros [is_valid passed]%and_also_spec. set (last := last_heap _ _ _ _) in passed.
    apply (satisfies_iff _ _ _ last is_valid (regular_ext e p s S)).
    pose proof (sequences_spec g rule is_valid last) as both. destruct (sequences g rule last) as [G v].
    rewrite and_also_spec, direct_spec in passed. destruct passed as [early later]. intros n ?.
    destruct (N.le_gt_cases n (Z.to_N e)); [apply early; lia|now apply (proves_sound g how rule G v (Z.to_N e))].
  Qed.

  (** * Printed values *)

  Fixpoint values_test (v : N -> N) (n : N) (listed : list N) : bool :=
    match listed with [] => true | x :: listed => (v n =? x) and_also values_test v (n + 1) listed end.

  Lemma values_test_spec v listed : forall n, values_test v n listed = true <-> has_values v n listed.
  Proof.
    induction listed as [|y listed IH]; intro n; cbn [values_test]; [split; [now intros _ []|easy]|].
    rewrite and_also_spec, IH, N.eqb_eq. split.
    - intros [<- more] [|i] x found; [injection found as <-|rewrite <- (more _ _ found)]; f_equal; lia.
    - intro all. split; [rewrite <- (all O y eq_refl)|intros i x found; rewrite <- (all (S i) x found)]; f_equal; lia.
  Qed.

  Lemma values_ext first listed v v' : (forall n, v n = v' n) -> has_values v first listed -> has_values v' first listed.
  Proof. unfold has_values. intros same all i. rewrite <- same. apply all. Qed.

  Definition check_values (first : N) (listed : list N) : bool :=
    let last := match listed with [] => 0 | _ => first + N.of_nat (length listed) - 1 end in
    valid g rule and_also values_test (snd (sequences g rule last)) first listed.

  Theorem values_sound first listed : check_values first listed = true -> satisfies g rule (fun v => has_values v first listed).
  Proof. intros [is_valid ?%values_test_spec]%and_also_spec. eapply satisfies_iff; eauto using values_ext. Qed.

  (** * Exceptions *)

  Definition is_exception (v : N -> N) (e : Z) (p s : N) (S : list N) (n : N) : bool :=
    (0 <? n) and_also (n <=? Z.to_N e) and_also
    let q := (Z.to_N e - n) / p + 1 in negb (v (n + q * p) =? v n + q * rise p s S n).

  Lemma exceptions_spec v e p s S listed : 0 < p -> regular v e p s S ->
    has_exceptions v e p s S listed <-> forall n, In n listed <-> is_exception v e p s S n = true.
  Proof.
    intros positive related. enough (same : forall n, is_exception v e p s S n = true <-> 0 < n /\ exists q,
      (Z.of_N (n + q * p) > e)%Z /\ v (n + q * p) <> v n + (if member (n mod p) S then 0 else q * s)) by now setoid_rewrite same.
    intro n. unfold is_exception. rewrite !and_also_spec, N.ltb_lt, N.leb_le, negb_true_iff, N.eqb_neq.
    assert (climb : forall q, (if member (n mod p) S then 0 else q * s) = q * rise p s S n)
      by (intro; unfold rise; destruct (member _ _); lia). setoid_rewrite climb.
    assert (onward : forall q q', (Z.of_N (n + q * p) > e)%Z -> q <= q' ->
              v (n + q' * p) + q * rise p s S n = v (n + q * p) + q' * rise p s S n).
    { intros q q' ? (d & -> & _)%N.le_exists_sub. replace (n + (d + q) * p) with (n + q * p + d * p) by lia.
      rewrite (follows_periods p s S positive v (n + q * p)), rise_periods; try lia. intros. apply related. lia. }
    destruct (divide_by p (Z.to_N e - n) positive) as (least & r & ? & ? & -> & _). split.
    - intros (? & ? & ?). split; auto. exists (least + 1). split; [lia|easy].
    - intros (? & q & past & differs). pose proof (onward 0 q) as from_n. rewrite !N.mul_0_l, !N.add_0_r in from_n.
      assert (n <= Z.to_N e) by lia. repeat split; auto. specialize (onward (least + 1) q ltac:(lia) ltac:(nia)). lia.
  Qed.

  Definition check_exceptions (e : Z) (p s : N) (S listed : list N) : bool :=
    valid g rule and_also (0 <? p) and_also
    let test := is_exception (snd (sequences g rule (Z.to_N e + p))) e p s S in
    forallb test listed && every 1 (Z.to_N e) (fun n => if test n then member n listed else true).

  Lemma exceptions_ext e p s S listed v v' : (forall n, v n = v' n) ->
    regular v e p s S /\ has_exceptions v e p s S listed -> regular v' e p s S /\ has_exceptions v' e p s S listed.
  Proof.
    intros same [? exact]. split; [now apply (regular_ext _ _ _ _ v)|]. intro n. rewrite (exact n). now setoid_rewrite same.
  Qed.

  Theorem exceptions_sound how e p s S listed : (check_exceptions e p s S listed and_also check_regular e p s S how) = true ->
    satisfies g rule (fun v => regular v e p s S /\ has_exceptions v e p s S listed).
  Proof.
    unfold check_exceptions. rewrite !and_also_spec, andb_true_iff, N.ltb_lt, forallb_forall, every_spec.
    intros [(is_valid & positive & all_are & all_listed) related%regular_sound].
    apply (satisfies_iff _ _ _ (Z.to_N e + p) is_valid (regular_ext e p s S)) in related.
    apply (satisfies_iff _ _ _ (Z.to_N e + p) is_valid (exceptions_ext e p s S listed)).
    split; auto. apply exceptions_spec; auto. split; auto. intro is. specialize (all_listed n). rewrite is in all_listed.
    unfold is_exception in is. rewrite !and_also_spec, N.ltb_lt, N.leb_le in is.
    apply (reflect_iff _ _ (member_spec _ _)), all_listed. lia.
  Qed.

  Lemma some_preperiod (P : Z -> (N -> N) -> Prop) e : satisfies g rule (P e) -> satisfies g rule (fun v => exists e, P e v).
  Proof. intros [? ?]. split; eauto. Qed.
End Checks.

(** * Tactics *)

Definition check (C : claim) (how : plan) : bool :=
  let g := Code (game C) in let rule := rule_for (with_pass C) in
  check_values g rule (values_from C) (values C) and_also
  check_regular g rule (last_exception C) (period C) (saltus C) (residues C) how.

Theorem check_sound C how : check C how = true -> holds C.
Proof. intros [?%values_sound ?%regular_sound]%and_also_spec. now apply satisfies_both. Qed.

(* Leaves the computation to the kernel, which runs it once, at Qed. *)
Ltac computed := vm_cast_no_check (eq_refl true).

Ltac by_values := apply values_sound; computed.

Ltac by_plan how :=
  lazymatch goal with
  | |- holds _ => apply (check_sound _ how); computed
  | |- satisfies _ _ (fun v => has_values v _ _ /\ _) => apply satisfies_both; split; [by_values|by_plan how]
  | |- satisfies _ _ (fun v => _ /\ _) => apply (exceptions_sound _ _ how); computed
  | |- _ => apply (regular_sound _ _ how); computed
  end.

(* For a claim about some e. *)
Ltac by_plan_past past how :=
  lazymatch goal with
  | |- satisfies _ _ (fun v => _ /\ _) => apply satisfies_both; split; [by_values|by_plan_past past how]
  | |- satisfies ?g ?rule (fun v => exists e, @?P e v) => apply (some_preperiod g rule P (Z.of_N past)); cbv beta; by_plan how
  end.
