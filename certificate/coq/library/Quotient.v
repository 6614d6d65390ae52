(* A checker for misere quotients, and its soundness. *)
From Coq Require Import Permutation.
From Mexcheck Require Import Numbers Moves Misere Play Transitions Presentation.
From Mexcheck Require Least.

Definition last_tested (Q : quotient) : N :=
  match repeats Q with Some (e, p) => last_heap (played Q) e p | None => N.of_nat (length (pretending Q)) end.

Definition value_in (T : table) (Q : quotient) (X : list N) : positive := class T (flat_map (word_of Q) X).

Definition in_P (T : table) (Q : quotient) : positive -> bool :=
  let members := map (class T) (p_set Q) in fun x => existsb (Pos.eqb x) members.

(* The number of generators and the order are hints: with wrong ones a check can only fail. *)
Definition with_table (Q : quotient) (generators order : N) (test : table -> bool) : bool :=
  let rules := rules_of (relations Q) in
  let T := table_of rules generators order in
  if playable (played Q) && forallb (declared T) (p_set Q) && forallb (declared T) (pretending Q) && presents (relations Q) rules T
  then test T else false.

Lemma word_repeats Q e p n : repeats Q = Some (e, p) -> 0 < p -> e < n -> word_of Q (n + p) = word_of Q n.
Proof.
  unfold word_of. intros -> ? ?. rewrite !(proj2 (N.leb_gt _ _)) by lia.
  replace (n + p - e - 1) with (n - e - 1 + p) by lia. now rewrite mod_add_period.
Qed.

Lemma words_declared T Q X : forallb (declared T) (pretending Q) = true -> declared T (flat_map (word_of Q) X) = true.
Proof.
  rewrite forallb_forall. intro all. induction X as [|n X IH]; [easy|]. unfold declared in *. cbn [flat_map].
  rewrite forallb_app, IH, andb_true_r. unfold word_of.
  match goal with |- context [nth ?i ?l ?d] => destruct (nth_in_or_default i l d) as [| ->] end; auto.
Qed.

Lemma with_table_spec Q generators order test : with_table Q generators order test = true ->
  let rules := rules_of (relations Q) in let T := table_of rules generators order in
  playable (played Q) = true /\ presents (relations Q) rules T = true /\ test T = true /\
    forall X, in_P T Q (value_in T Q X) = true <-> in_p_set Q X.
Proof.
  unfold with_table. cbv zeta. generalize (rules_of_sound (relations Q)). generalize (rules_of (relations Q)). intros rules follow.
  generalize (table_of rules generators order). intro T. destruct (_ && _) eqn:checks; [|easy].
  rewrite !andb_true_iff, forallb_forall in checks. destruct checks as [[[? p_declared] heaps_declared] presented].
  do 3 (split; auto). intro X.
  pose proof (fun w listed => table_is_the_monoid _ _ _ presented follow _ w (words_declared T Q X heaps_declared) (p_declared w listed)) as same.
  unfold in_P. rewrite existsb_exists. split.
  - intros (x & (w & <- & listed)%in_map_iff & ?%Pos.eqb_eq). exists w. now rewrite same.
  - intros (w & listed & ?%same); auto. exists (class T w). rewrite Pos.eqb_eq. auto using in_map.
Qed.

Lemma covered_smaller Q n m : covered Q n -> 0 < m <= n -> covered Q m.
Proof. intros [_ bounded] ?. split; [lia|]. intros ?%bounded. lia. Qed.

Definition check (Q : quotient) (generators order : N) : bool :=
  match repeats Q with Some (_, p) => finite (played Q) && (0 <? p) | None => true end &&
  with_table Q generators order (fun T => test (played Q) (value_in T Q) (times T) (elements T) (in_P T Q) (last_tested Q)).

Theorem check_sound Q generators order : check Q generators order = true -> decides Q.
Proof.
  intros [period (is_playable & presented & passed & exact_P)%with_table_spec]%andb_true_iff X within.
  set (T := table_of _ _ _) in *. clearbody T.
  eapply transition_test with (inside := covered Q) (X := X) in passed as [-> ->]; auto.
  - now rewrite <- not_true_iff_false, exact_P.
  - intros. unfold value_in. rewrite flat_map_app. exact (class_times _ _ _ presented _ _).
  - intros. now apply (class_commutes _ _ _ presented), Permutation_flat_map.
  - intros. apply (class_listed _ _ _ presented).
  - apply covered_smaller.
  - intros n [positive bounded]. unfold last_tested. destruct (repeats Q) as [[e p]|] eqn:E.
    + apply andb_true_iff in period as [? ?%N.ltb_lt]. apply periodicity; auto.
      intros. unfold value_in. rewrite !flat_map_app. cbn [flat_map]. now rewrite (word_repeats _ _ _ _ E).
    + exists n. specialize (bounded eq_refl). now split; [lia|].
Qed.

Theorem least Q generators order :
  with_table Q generators order (fun T =>
    match repeats Q with Some (e, p) => Least.least_test Pos.eqb (fun n => class T (word_of Q n)) e p | None => true end) = true -> Misere.is_least Q.
Proof.
  intros (_ & presented & passed & _)%with_table_spec e p e' p' E ? shorter. rewrite E in passed.
  set (T := table_of _ _ _) in *. clearbody T.
  apply (Least.least_period _ _ Pos.eqb_refl _ _ _ _ passed); auto; intros n ?.
  - apply and_also_spec, proj1, N.ltb_lt in passed. now rewrite (word_repeats _ _ _ _ E).
  - now apply (equal_class _ _ _ presented), shorter.
Qed.

(** * Refutations *)

Definition wins_by (P : list N -> bool) (options : list (list N)) := match options with [] => true | _ => existsb P options end.

(* The claim's outcome of X is not the one that its outcomes of X's options give. *)
Definition fails (Q : quotient) (generators order : N) (X : list N) : bool :=
  forallb (fun n => (0 <? n) && match repeats Q with None => n <=? N.of_nat (length (pretending Q)) | _ => true end) X &&
  with_table Q generators order (fun T =>
    let P := in_P T Q in eqb (P (value_in T Q X)) (wins_by (fun Y => P (value_in T Q Y)) (options_of (played Q) X))).

Theorem fails_sound Q generators order X : fails Q generators order X = true -> ~ decides Q.
Proof.
  intros [heaps (is_playable & _ & wrong%eqb_prop & exact_P)%with_table_spec]%andb_true_iff right.
  set (T := table_of _ _ _) in *. clearbody T.
  assert (within : Forall (covered Q) X).
  { rewrite forallb_forall in heaps. apply Forall_forall. intros n [?%N.ltb_lt bounded]%heaps%andb_true_iff.
    split; auto. intro E. rewrite E in bounded. now apply N.leb_le. }
  pose proof (in_options_of _ X is_playable) as listed.
  pose proof (fun Y option => right Y (step_inside (played Q) _ (covered_smaller Q) X Y option within)) as below.
  destruct (right X within) as [_ first]. rewrite <- exact_P, wrong in first. clear wrong.
  assert (won : wins_by (fun Y => in_P T Q (value_in T Q Y)) (options_of (played Q) X) = true <-> first_wins (moves_of (played Q)) X).
  { unfold wins_by. destruct (options_of _ X) as [|some more]; [split; [intros _; apply no_move; now intros Y ?%listed|easy]|].
    rewrite existsb_exists. split.
    - intros (Y & option%listed & ?%exact_P). apply (good_move _ _ _ option). now apply below.
    - inversion_clear 1 as [? none|? Y option lost]; [destruct (none some); apply listed; now left|].
      exists Y. split; [now apply listed|now apply exact_P, below]. }
  tauto.
Qed.

Ltac by_transitions generators order := apply (check_sound _ generators order); vm_cast_no_check (eq_refl true).
Ltac by_least generators order := apply (least _ generators order); vm_cast_no_check (eq_refl true).
Ltac by_sum generators order heaps := apply (fails_sound _ generators order heaps); vm_cast_no_check (eq_refl true).
