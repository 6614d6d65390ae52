(* Misere outcomes of any game, by playing out the sums that a heap splits into. The work grows as the partitions of a number do. *)
From Coq Require Import Permutation.
From Mexcheck Require Import Numbers Reader Machine Maps Misere Play.

Fixpoint insert (n : N) (X : list N) : list N :=
  match X with m :: rest => if m <? n then m :: insert n rest else n :: X | [] => [n] end.

Lemma sort_spec X : Permutation X (fold_right insert [] X).
Proof.
  induction X as [|n X IH]; cbn [fold_right]; [easy|]. rewrite IH at 1. clear IH.
  induction (fold_right insert [] X) as [|m Y IH]; cbn [insert]; [easy|]. destruct (m <? n); [rewrite <- IH; apply perm_swap|easy].
Qed.

Lemma weight_permuted X Y : Permutation X Y -> weight X = weight Y.
Proof. unfold weight. induction 1; cbn [map fold_right]; lia. Qed.

Definition memory := array (option (list N * bool)).

Definition key (X : list N) : positive := fold_right (fun n k => xI (N.iter n xO k)) xH X.

Definition recall (known : memory) (X : list N) : option bool :=
  match get None (key X) known with
  | Some (Y, lost) => match compare_lists N.compare Y X with Eq => Some lost | _ => None end
  | None => None
  end.

Fixpoint any_lost (solve : memory -> list N -> memory * bool) (known : memory) (Ys : list (list N)) : memory * bool :=
  match Ys with
  | [] => (known, false)
  | Y :: Ys => let (known, lost) := solve known (fold_right insert [] Y) in if lost then (known, true) else any_lost solve known Ys
  end.

Section Solver.
  Variable g : ruleset.

  (* Whether the player to move loses X. *)
  Fixpoint solve (depth : nat) (known : memory) (X : list N) : memory * bool :=
    match recall known X, depth with
    | Some lost, _ => (known, lost)
    | None, O => (known, false)
    | None, S depth =>
        let Ys := options_of g X in
        let (known, won) := match Ys with [] => (known, true) | _ => any_lost (solve depth) known Ys end in
        (put None (key X) (Some (X, negb won)) known, negb won)
    end.

  Definition solve_heap (known : memory) (n : N) := solve (S (N.to_nat (weight [n]))) known [n].
  Definition outcome (known : memory) (n : N) : N := if snd (solve_heap known n) then 0 else 1.
  Definition remembered (last : N) : memory := fold_left (fun known n => fst (solve_heap known n)) (span 0 last) Vacant.

  Hypothesis is_playable : playable g = true.

  Let verdict (X : list N) (lost : bool) := forall Y, Permutation X Y -> if lost then second_wins (moves_of g) Y else first_wins (moves_of g) Y.
  Let right (known : memory) := forall k X lost, get None k known = Some (X, lost) -> verdict X lost.
  Let sound (solver : memory -> list N -> memory * bool) (X : list N) :=
    forall known, right known -> right (fst (solver known X)) /\ verdict X (snd (solver known X)).

  Lemma any_lost_sound solver Ys : (forall Y, In Y Ys -> sound solver (fold_right insert [] Y)) -> forall known, right known ->
    right (fst (any_lost solver known Ys)) /\
    if snd (any_lost solver known Ys) then exists Y, In Y Ys /\ verdict Y true else forall Y, In Y Ys -> verdict Y false.
  Proof.
    induction Ys as [|Y Ys IH]; cbn [any_lost In]; intros solves known all_right; [easy|].
    destruct (solves Y (or_introl eq_refl) known all_right) as [still first]. destruct (solver known _) as [more lost]. cbn [fst snd] in *.
    assert (verdict Y lost) by (intros Z order; apply first; now rewrite <- sort_spec).
    destruct lost; [cbn [fst snd]; eauto|]. destruct (IH (fun Z listed => solves Z (or_intror listed)) more still) as [? rest]. split; [easy|].
    destruct (snd (any_lost _ _ _)); [destruct rest as (? & ? & ?); eauto|intros Z [<-|]; auto].
  Qed.

  Lemma solve_sound depth : forall X, weight X < N.of_nat depth -> sound (solve depth) X.
  Proof.
    induction depth as [|depth IH]; intros X light known all_right; [lia|]. cbn [solve]. destruct (recall known X) eqn:recalled.
    { unfold recall in recalled. destruct (get _ _ _) as [[Y]|] eqn:?; [|easy]. destruct (compare_lists _ Y X) eqn:same; try easy.
      apply (compare_lists_eq _ N.compare_eq) in same as ->. injection recalled as ->. cbn [fst snd]. eauto. }
    cbv zeta. pose proof (in_options_of g X is_playable) as listed. set (result := match options_of g X with [] => _ | _ => _ end).
    enough (right (fst result) /\ verdict X (negb (snd result))) as [? ?].
    { destruct result as [more won]. cbn [fst snd] in *. split; [|easy]. intros k Y lost. rewrite get_put. destruct (Pos.eqb _ _); [now intros [= <- <-]|eauto]. }
    assert (back : forall X' Y', Permutation X X' -> step (moves_of g) X' Y' -> exists Y, In Y (options_of g X) /\ Permutation Y Y').
    { intros X' Y' order option. destruct (step_permuted _ _ _ (Permutation_sym order) _ option) as (Y & ?%listed & ?). now exists Y. }
    destruct (any_lost_sound (solve depth) (options_of g X)) with (2 := all_right) as [still options].
    { intros Y ?%listed%(step_lightens _ _ _ is_playable). apply IH. rewrite <- (weight_permuted _ _ (sort_spec Y)). lia. }
    subst result. destruct (options_of g X) as [|some more]; (split; [easy|]); intros X' order.
    - apply no_move. now intros Y (? & [] & _)%(back _ _ order).
    - destruct (snd (any_lost _ _ _)); cbn [negb].
      + destruct options as (Y & good%listed & lost). destruct (step_permuted _ _ _ order _ good) as (Y' & option & ?). apply (good_move _ _ _ option). now apply lost.
      + constructor; [destruct (step_permuted _ _ _ order _ (proj2 (listed some) (or_introl eq_refl))) as (? & ? & _); eauto|].
        intros Y' (Y & won%options & ?)%(back _ _ order). now apply won.
  Qed.

  Lemma remembered_outcomes last : is_outcomes_of g (outcome (remembered last)).
  Proof.
    assert (each : forall n, sound (solve (S (N.to_nat (weight [n])))) [n]) by (intro; apply solve_sound; lia).
    assert (all_right : right (remembered last)).
    { unfold remembered. assert (start : right Vacant) by easy. revert start. generalize (@Vacant (option (list N * bool))).
      induction (span 0 last) as [|n heaps IH]; cbn [fold_left]; auto. intros. now apply IH, each. }
    intro n. pose proof (proj2 (each n _ all_right) _ (Permutation_refl _)). unfold outcome, solve_heap. destruct (snd _); auto.
  Qed.
End Solver.

Lemma only_outcomes g w : is_outcomes_of g w -> forall v, is_outcomes_of g v <-> forall n, v n = w n.
Proof.
  intros own v. split; intros all n; [|rewrite all; apply own].
  destruct (all n) as [[-> ?]|[-> ?]], (own n) as [[-> ?]|[-> ?]]; try reflexivity; exfalso; eapply one_winner; eassumption.
Qed.

Lemma sums_read g : playable g = true -> forall last v, is_outcomes_of g v <-> forall n, v n = outcome g (remembered g last) n.
Proof. intros is_playable last. now apply only_outcomes, remembered_outcomes. Qed.

Definition reader g : reader (is_outcomes_of g) := {| read last := outcome g (remembered g last); read_spec := sums_read g |}.
