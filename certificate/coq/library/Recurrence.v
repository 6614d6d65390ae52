(* In a game that never splits, a heap's outcome follows from those of the heaps that it can leave. *)
From Mexcheck Require Import Numbers Moves.
From Mexcheck Require Rows Misere Play.

Definition never_splits g : bool := valid g One_time_pass.

(* A move turns heap n into heap m, which is 0 if it takes all. *)
Definition leaves g (n m : N) : Prop := m < n /\ permits g (n - m) (N.min 1 m) = true.
Definition can_move g n : Prop := exists m, leaves g n m.

(* A heap is losing if it may be, and leaves no losing heap. In misere play, may_lose is can_move. *)
Definition recurs g (may_lose : N -> Prop) (w : N -> N) : Prop :=
  forall n, w n <= 1 /\ (w n = 0 <-> may_lose n /\ forall m, leaves g n m -> w m <> 0).

(* In normal play, where W is the outcome without the pass. Whoever holds the heap pass spends it or drops it, and wins. *)
Definition despite_pass g rule (W : N -> N) (n : N) : Prop :=
  match rule with No_pass => True | Heap_pass => n = 0 | One_time_pass => can_move g n -> W n <> 0 end.

Lemma recurs_unique g P Q w w' : recurs g P w -> recurs g Q w' -> (forall n, P n <-> Q n) -> forall n, w n = w' n.
Proof.
  intros one other same n. induction n as [n IH] using strong_induction.
  destruct (one n) as [? this], (other n) as [? that]. enough (w n = 0 <-> w' n = 0) by lia. rewrite this, that, same.
  split; intros [? all]; (split; [easy|]); intros m left; specialize (all m left); specialize (IH m (proj1 left)); congruence.
Qed.

Lemma recurs_ext g P w w' : (forall n, w n = w' n) -> recurs g P w -> recurs g P w'.
Proof. unfold recurs. intros same all n. setoid_rewrite <- same. apply all. Qed.

Lemma search_options g n (test : N -> bool) :
  (exists m, leaves g n m /\ test m = true) \/ forall m, leaves g n m -> test m = false.
Proof.
  destruct (existsb (fun m => (m <? n) && permits g (n - m) (N.min 1 m) && test m) (span 0 n)) eqn:found; [left|right].
  - apply existsb_exists in found as (m & _ & [[?%N.ltb_lt ?]%andb_true_iff ?]%andb_true_iff). now exists m.
  - intros m [smaller allowed]. destruct (test m) eqn:passes; [|easy]. rewrite <- found. symmetry. apply existsb_exists.
    exists m. rewrite in_span, allowed, passes, (proj2 (N.ltb_lt _ _) smaller). split; [lia|easy].
Qed.

Section Lone.
  Variable g : ruleset.
  Hypothesis is_lone : never_splits g = true.

  Definition heaps_of (m : N) : list N := if m =? 0 then [] else [m].

  Lemma legal_leaves n heaps : legal g n heaps <-> exists m, leaves g n m /\ heaps = heaps_of m.
  Proof.
    destruct (valid_spec g One_time_pass is_lone) as (_ & one_part & ? & ?). specialize (one_part eq_refl). unfold leaves, heaps_of. split.
    - intros (u & allowed & nonempty & ->). pose proof (permits_parts _ _ _ allowed).
      destruct heaps as [|m [|]]; cbn [length fold_right In N.of_nat Pos.of_succ_nat] in *; [exists 0|exists m|lia];
        assert (u <> 0) by congruence.
      + rewrite N.add_0_r, N.sub_0_r. repeat split; [lia|easy].
      + rewrite N.add_0_r, N.add_sub, N.min_l, (proj2 (N.eqb_neq m 0)) by lia. repeat split; [lia|easy].
    - intros (m & [? allowed] & ->). exists (n - m).
      destruct (N.eqb_spec m 0) as [->|]; [|rewrite N.min_l in allowed by lia]; (split; [exact allowed|]); cbn [In fold_right]; lia.
  Qed.

  (** * Normal play *)

  Lemma reach_leaves v G n x : v 0 = 0 -> reach g v G n x <-> exists m, leaves g n m /\ v m = x.
  Proof.
    intro at_0. rewrite reach_iff. setoid_rewrite legal_leaves. unfold heaps_of. split.
    - intros [[(m & ? & left) ->]|(a & others & (m & ? & left) & ->)]; exists m; (split; [easy|]); destruct (N.eqb_spec m 0); try congruence.
      injection left as -> ->. symmetry. apply N.lxor_0_r.
    - intros (m & ? & <-). destruct (m =? 0) eqn:empty; [left|right; exists m, []]; (split; [exists m; now rewrite empty|]).
      + now apply N.eqb_eq in empty as ->.
      + symmetry. apply N.lxor_0_r.
  Qed.

  Lemma mex_0 A x : is_mex A x -> x = 0 <-> ~ A 0.
  Proof. intros [? below]. specialize (below 0). split; [congruence|]. destruct (N.eq_0_gt_0_cases x); tauto. Qed.

  Lemma empty_heap_loses rule G v : solves g rule G v -> v 0 = 0.
  Proof.
    intro Hv. apply (mex_0 _ _ (Hv 0)). pose proof (no_reach_from_0 g One_time_pass is_lone) as stuck.
    destruct rule; [apply stuck|intros [[]|[[]%stuck|[]%stuck]]; lia|intros [[_ [? []%stuck]]|[]%stuck]].
  Qed.

  Lemma zeros_recur rule G v : are_sequences g rule G v -> recurs g (despite_pass g rule (fun n => N.min 1 (G n))) (fun n => N.min 1 (v n)).
  Proof.
    intros [HG Hv] n. split; [lia|]. assert (zero : forall x, N.min 1 x = 0 <-> x = 0) by lia. setoid_rewrite zero.
    pose proof (empty_heap_loses _ _ _ HG) as G_0. pose proof (empty_heap_loses _ _ _ Hv) as v_0.
    destruct rule; cbn [despite_pass].
    - rewrite (mex_0 _ _ (Hv n)). cbn [options]. rewrite reach_leaves by easy. clear. firstorder.
    - split; [intros lost|now intros [-> _]]. enough (n = 0) by (split; [easy|intros m []; lia]).
      apply (mex_0 _ _ (Hv n)) in lost. pose proof (mex_0 _ _ (HG n)). cbn [options] in *.
      assert (G n = 0) by tauto. destruct (N.eq_0_gt_0_cases n); [easy|]. destruct lost. auto.
    - rewrite (mex_0 _ _ (Hv n)), zero. cbn [options]. setoid_rewrite reach_leaves; [|easy..]. unfold can_move. clear. split.
      + intro none. split; [intros [m ?] ?|intros m ? ?]; apply none; eauto 6.
      + intros [pass all] [(? & ? & m & ? & _)|(m & ? & ?)]; [apply pass|apply (all m)]; eauto.
  Qed.

  Theorem normal_outcomes rule w :
    is_outcomes_of g rule w <-> exists W, recurs g (fun _ => True) W /\ recurs g (despite_pass g rule W) w.
  Proof.
    assert (is_valid : valid g rule = true).
    { destruct (valid_spec g One_time_pass is_lone) as (_ & one_part & _). generalize is_lone. unfold never_splits, valid. rewrite one_part by easy. now destruct rule. }
    assert (plain : forall G v, are_sequences g rule G v -> recurs g (fun _ => True) (fun n => N.min 1 (G n)))
      by (intros G v [HG _]; exact (zeros_recur No_pass G G (conj HG HG))).
    split.
    - intros (v & [G both]%(sequence_solves _ _ is_valid) & same). eexists. split; [exact (plain _ _ both)|].
      generalize (zeros_recur _ _ _ both). now apply recurs_ext.
    - intros (W & HW & Hw). pose proof (Rows.tables_solve g rule is_valid) as both.
      eexists. split; [apply (sequence_solves _ _ is_valid); eexists; exact both|].
      apply (recurs_unique _ _ _ _ _ Hw (zeros_recur _ _ _ both)). intro n. destruct rule; cbn [despite_pass]; [easy..|].
      now rewrite (recurs_unique _ _ _ _ _ HW (plain _ _ both)).
  Qed.

  Corollary plain_outcomes w : is_outcomes_of g No_pass w <-> recurs g (fun _ => True) w.
  Proof. rewrite normal_outcomes. split; [now intros (? & _ & ?)|now exists w]. Qed.

  (** * Misere play *)

  Let moves := moves_of g.
  Let wins (X : list N) (x : N) := x = 0 /\ Misere.second_wins moves X \/ x = 1 /\ Misere.first_wins moves X.

  Lemma step_leaves n Y : Misere.step moves [n] Y <-> exists m, leaves g n m /\ Y = heaps_of m.
  Proof.
    rewrite <- legal_leaves, <- (moves_legal g One_time_pass _ _ is_lone). apply Play.step_one.
  Qed.

  Lemma wins_heaps_of m x : wins [m] x -> wins (heaps_of m) x.
  Proof.
    unfold heaps_of. destruct (N.eqb_spec m 0) as [->|]; [|easy]. intros [[_ lost]|[-> _]]; [|right; split; [easy|now apply Misere.no_move]].
    inversion_clear lost as [? [Y some] _]. apply step_leaves in some as (m & [] & _). lia.
  Qed.

  (* If the smaller heaps have the outcomes w, this one has the outcome that the recurrence gives. *)
  Lemma next_outcome w n : (forall m, m < n -> wins [m] (w m)) ->
    exists x, wins [n] x /\ (x = 0 <-> can_move g n /\ forall m, leaves g n m -> w m <> 0).
  Proof.
    intro below. assert (left : forall m, leaves g n m -> wins (heaps_of m) (w m)) by (intros m []; auto using wins_heaps_of).
    destruct (search_options g n (fun m => w m =? 0)) as [(m & good & ?%N.eqb_eq)|none];
      [|destruct (search_options g n (fun _ => true)) as [(m & some & _)|stuck]].
    - exists 1. split; [right; split; [easy|]|split; [easy|intros [_ all]; now destruct (all m)]].
      apply (Misere.good_move _ _ (heaps_of m)); [apply step_leaves; eauto|]. destruct (left m good) as [[]|[]]; [easy|lia].
    - setoid_rewrite N.eqb_neq in none. exists 0. split; [left; split; [easy|]|unfold can_move; split; eauto].
      constructor; [exists (heaps_of m); apply step_leaves; eauto|]. intros Y (m' & bad & ->)%step_leaves.
      destruct (left m' bad) as [[]|[]]; [now destruct (none m')|easy].
    - exists 1. split; [right; split; [easy|]|split; [easy|now intros [[m ?%stuck] _]]].
      apply Misere.no_move. now intros Y (m & ?%stuck & _)%step_leaves.
  Qed.

  Theorem misere_outcomes w : Misere.is_outcomes_of g w <-> recurs g (can_move g) w.
  Proof.
    split; intros all n.
    - destruct (next_outcome w n (fun m _ => all m)) as (x & won & <-).
      destruct (all n) as [[-> ?]|[-> ?]], won as [[-> ?]|[-> ?]]; try easy; exfalso; eapply Play.one_winner; eassumption.
    - induction n as [n IH] using strong_induction. destruct (next_outcome w n IH) as (x & won & rule), (all n) as [? same].
      rewrite <- rule in same. replace (w n) with x; [exact won|]. clear rule. destruct won as [[? _]|[? _]]; lia.
  Qed.
End Lone.
