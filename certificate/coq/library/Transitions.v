(* The transition test: finitely many checks show that a monoid decides every sum. *)
From Coq Require Import Permutation FMapPositive.
From Mexcheck Require Import Numbers Moves Misere Play.

(* What matters of a sum X in any larger sum. stuck holds at least each z such
   that neither zX nor any zX', for an option X', is in P. *)
Record transition := { element : positive; can_move : bool; stuck : positive -> bool }.

Section Test.
  Variables (g : ruleset) (value : list N -> positive) (times : positive -> positive -> positive).
  Variables (elements : list positive) (in_P : positive -> bool) (last : N).

  Definition option_elements (n : N) := nodup Pos.eq_dec (map value (all_moves g n)).

  Definition transition_of (x : positive) (options : list positive) := {|
    element := x;
    can_move := match options with [] => false | _ => true end;
    stuck z := negb (existsb (fun y => in_P (times z y)) (x :: options)) |}.

  Definition product (s t : transition) := {|
    element := times (element s) (element t);
    can_move := can_move s || can_move t;
    stuck z := if stuck s (times z (element t)) then stuck t (times z (element s)) else false |}.

  Definition below (s t : transition) : bool :=
    if Pos.eqb (element s) (element t)
    then if eqb (can_move s) (can_move t) then forallb (fun z => if stuck t z then true else negb (stuck s z)) elements else false
    else false.

  Definition among (kept : list transition) (s : transition) := existsb (below s) kept.

  Definition no_move_from_P_to_P (x : positive) (options : list positive) : bool :=
    forallb (fun z => if in_P (times z x) then negb (existsb (fun y => in_P (times z y)) options) else true) elements.

  Definition has_its_move (s : transition) : bool :=
    negb (if can_move s then stuck s (value []) else in_P (element s)).

  (* single covers each heap, and kept each sum. *)
  Definition passes (heaps : list (positive * list positive)) (single kept : list transition) : bool :=
    forallb (fun '(x, options) => no_move_from_P_to_P x options && among single (transition_of x options)) heaps &&
    among kept (transition_of (value []) []) &&
    forallb (fun t => has_its_move t && forallb (fun s => among kept (product s t)) single) kept.

  (** The two lists come from a search that no proof depends on. *)

  Definition tabulated (s : transition) :=
    let table := fold_left (fun T z => if stuck s z then PositiveMap.add z tt T else T) elements (PositiveMap.empty _) in
    {| element := element s; can_move := can_move s; stuck z := PositiveMap.mem z table |}.

  Definition keep (lists : list transition * list transition) (s : transition) :=
    let (kept, fresh) := lists in
    if among kept s then lists else let s := tabulated s in (s :: filter (fun t => negb (below t s)) kept, s :: fresh).

  Fixpoint close (rounds : nat) (single kept fresh : list transition) : list transition :=
    match rounds, fresh with
    | S rounds, _ :: _ =>
        let (kept, fresh) := fold_left (fun lists t => fold_left keep (map (fun s => product s t) single) lists) fresh (kept, []) in
        close rounds single kept fresh
    | _, _ => kept
    end.

  Definition test : bool :=
    let heaps := map (fun n => (value [n], option_elements n)) (span 1 last) in
    let single := fst (fold_left keep (map (fun '(x, options) => transition_of x options) heaps) ([], [])) in
    let nothing := [transition_of (value []) []] in
    passes heaps single (close 1000 single nothing nothing).

  (** * The test is sound *)

  Hypothesis is_playable : playable g = true.
  Hypothesis value_app : forall X Y, times (value X) (value Y) = value (X ++ Y).
  Hypothesis value_commutes : forall X Y, Permutation X Y -> value X = value Y.
  Hypothesis value_listed : forall X, In (value X) elements.

  Definition covers (s : transition) (X : list N) : Prop :=
    element s = value X /\
    (if can_move s then exists Y, step (moves_of g) X Y else forall Y, ~ step (moves_of g) X Y) /\
    forall Z, stuck s (value Z) = false -> in_P (value (Z ++ X)) = true \/ exists Y, step (moves_of g) X Y /\ in_P (value (Z ++ Y)) = true.

  Lemma covers_among kept s X : among kept s = true -> covers s X -> exists t, In t kept /\ covers t X.
  Proof.
    intros (t & ? & lower)%existsb_exists (? & ? & good). exists t. split; auto. unfold below in lower.
    destruct (Pos.eqb_spec (element s) (element t)); [|easy]. destruct (eqb_spec (can_move s) (can_move t)) as [same|]; [|easy].
    unfold covers. rewrite <- same. repeat split; [congruence|easy|]. intros Z free. apply good.
    rewrite forallb_forall in lower. specialize (lower _ (value_listed Z)). now rewrite free, negb_true_iff in lower.
  Qed.

  Lemma covers_options X options : (forall y, In y options <-> exists Y, step (moves_of g) X Y /\ value Y = y) ->
    covers (transition_of (value X) options) X.
  Proof.
    intro listed. repeat split; cbn [transition_of can_move stuck].
    - destruct options as [|y]; [intros Y ?; apply (listed (value Y)); eauto|].
      destruct (proj1 (listed y)) as (Y & ? & _); [now left|eauto].
    - intros Z (y & [<-|(Y & ? & <-)%listed] & good)%negb_false_iff%existsb_exists; rewrite value_app in good; eauto.
  Qed.

  Lemma covers_product s t X Y : covers s X -> covers t Y -> covers (product s t) (X ++ Y).
  Proof.
    intros (x & moves_X & good_X) (y & moves_Y & good_Y). unfold covers. cbn [product element can_move stuck].
    rewrite x, y. repeat split; auto.
    - destruct (can_move s); [destruct moves_X; cbn; eauto using step_left|].
      destruct (can_move t); [destruct moves_Y; cbn; eauto using step_right|].
      intros W [(? & []%moves_X & _)|(? & []%moves_Y & _)]%step_app.
    - intro Z. rewrite !value_app.
      assert (swap : forall W, value ((Z ++ Y) ++ W) = value (Z ++ W ++ Y)).
      { intro. apply value_commutes. rewrite <- app_assoc. apply Permutation_app_head, Permutation_app_comm. }
      destruct (stuck s _) eqn:in_X.
      + intros [good|(Y' & ? & good)]%good_Y; rewrite <- app_assoc in good; eauto using step_right.
      + destruct (good_X _ in_X) as [good|(X' & ? & good)]; rewrite swap in good; eauto using step_left.
  Qed.

  Lemma in_option_elements n y : In y (option_elements n) <-> reached g value n y.
  Proof.
    unfold option_elements, reached. rewrite nodup_In, in_map_iff.
    split; intros (left & ? & ?); exists left; [rewrite <- all_moves_spec|rewrite all_moves_spec]; auto.
  Qed.

  Variable inside : N -> Prop.
  Hypothesis inside_smaller : forall n m, inside n -> 0 < m <= n -> inside m.
  Hypothesis inside_tested : forall n, inside n -> exists m, 1 <= m <= last /\ same_transition g value n m.

  Lemma step_inside X Y : step (moves_of g) X Y -> Forall inside X -> Forall inside Y.
  Proof.
    induction 1 as [n left rest is_move|]; inversion_clear 1 as [|? ? within]; auto.
    apply Forall_app. split; auto. apply Forall_forall. intros m listed. exact (inside_smaller _ _ within (heaps_left _ _ _ _ is_move listed)).
  Qed.

  Theorem transition_test : test = true -> forall X, Forall inside X ->
    (second_wins (moves_of g) X <-> in_P (value X) = true) /\ (first_wins (moves_of g) X <-> in_P (value X) = false).
  Proof.
    unfold test. cbv zeta. generalize (close 1000). generalize (fst (A := list transition) (B := list transition)).
    intros first search. set (single := first _). set (kept := search _ _ _). clearbody single kept.
    unfold passes. rewrite !andb_true_iff, !forallb_forall. intros [[heaps_pass empty] closed].
    assert (heap : forall n, inside n -> exists options, (forall y, In y options <-> exists Y, step (moves_of g) [n] Y /\ value Y = y) /\
      no_move_from_P_to_P (value [n]) options && among single (transition_of (value [n]) options) = true).
    { intros n (m & tested%in_span & -> & same)%inside_tested. exists (option_elements m). split.
      - intro. rewrite in_option_elements, <- same. now setoid_rewrite step_one.
      - apply (heaps_pass (_, _)), in_map_iff. eauto. }
    assert (sums : forall X, Forall inside X -> exists t, In t kept /\ covers t X).
    { induction 1 as [|n X (options & listed & [_ lower]%andb_true_iff)%heap _ (t & [_ grows]%closed%andb_true_iff & ?)].
      - apply (covers_among _ _ _ empty), covers_options. split; [easy|]. now intros (? & ? & _).
      - destruct (covers_among _ _ _ lower (covers_options _ _ listed)) as (s & in_single & ?).
        rewrite forallb_forall in grows. now apply (covers_among _ _ _ (grows s in_single)), (covers_product _ _ [n]). }
    apply (outcomes _ weight _ (fun X => in_P (value X))); [eauto using step_inside, step_lightens|].
    intros X within. destruct (sums X within) as (t & [fine%negb_true_iff _]%closed%andb_true_iff & x & moves & good).
    rewrite x in fine. destruct (in_P (value X)) eqn:outcome.
    - split; [now destruct (can_move t)|]. intros Y (n & left & rest & legal & shape & shape')%step_place.
      rewrite shape in within. apply Forall_inv, heap in within as (options & listed & [safe _]%andb_true_iff).
      unfold no_move_from_P_to_P in safe. rewrite forallb_forall in safe. specialize (safe _ (value_listed rest)).
      rewrite value_app, <- (value_commutes X), outcome, negb_true_iff in safe by now rewrite shape, Permutation_app_comm.
      rewrite <- not_true_iff_false in *. contradict safe. apply existsb_exists. exists (value left). split.
      + apply listed. exists left. now rewrite step_one.
      + now rewrite value_app, <- (value_commutes Y) by now rewrite shape', Permutation_app_comm.
    - destruct (can_move t); [right|now left]. destruct (good [] fine); [cbn in *; congruence|easy].
  Qed.
End Test.
