(* The options of every heap past e, as finitely many patterns. *)
From Mexcheck Require Import Numbers Moves Machine Sets Maps States.

Section Patterns.
  Variables (M : machine) (e p : N).
  Hypothesis p_positive : 0 < p.

  (* Beans taken, or one heap left: its least size, and how its value depends on q. *)
  Inductive piece := Fixed (size x : N) | Flat (size x : N) | Running (size : N) (m : state M).

  Definition piece_is (a : piece) (n x : N) : Prop :=
    match a with
    | Fixed size c => n = size /\ x = c
    | Flat size c => exists q, n = size + q * p /\ x = c
    | Running size m => exists q, n = size + q * p /\ gives M m q x
    end.

  (* In a pattern the carry counts beans. The set holds the XORs of its constant parts. *)
  Definition pattern : Type := sum M * set.

  Definition pattern_is (n x : N) (w : pattern) : Prop :=
    exists q y, share M (free (fst w)) (running (fst w)) q y /\ has (snd w) (N.lxor y x) /\ n = carry (fst w) + q * p.

  Definition covers (ws : list pattern) (n x : N) : Prop := Exists (pattern_is n x) ws.

  Definition extend (a : piece) (w : pattern) : pattern :=
    let (s, C) := w in
    match a with
    | Fixed size c => (Build_sum M (size + carry s) (free s) (running s), xor_all c C)
    | Flat size c => (Build_sum M (size + carry s) true (running s), xor_all c C)
    | Running size m => (Build_sum M (size + carry s) (free s) (insert M m (running s)), C)
    end.

  Lemma extend_spec a w n x : pattern_is n x (extend a w) <->
    exists n1 x1 n2, piece_is a n1 x1 /\ pattern_is n2 (N.lxor x1 x) w /\ n = n1 + n2.
  Proof.
    destruct w as [[beans f ms] C], a as [size c|size c|size m]; unfold pattern_is;
      cbn [extend fst snd carry free running piece_is]; split.
    - intros (q & y & ? & value & ->). rewrite has_xor_all, xor_swap in value.
      exists size, c, (beans + q * p). repeat split; eauto. lia.
    - intros (? & ? & ? & [-> ->] & (q & y & ? & ? & ->) & ->). exists q, y. rewrite has_xor_all, xor_swap. repeat split; auto. lia.
    - intros (? & y & (q1 & q & ? & ->)%(share_free M f) & value & ->). rewrite has_xor_all, xor_swap in value.
      exists (size + q1 * p), c, (beans + q * p). repeat split; eauto. lia.
    - intros (? & ? & ? & (q1 & -> & ->) & (q & y & ? & ? & ->) & ->). exists (q1 + q), y.
      rewrite has_xor_all, xor_swap, (share_free M f). repeat split; eauto. lia.
    - intros (? & ? & (q1 & x1 & q & y & ? & ? & -> & ->)%share_insert & value & ->). rewrite N.lxor_assoc, xor_swap in value.
      exists (size + q1 * p), x1, (beans + q * p). repeat split; eauto. lia.
    - intros (? & x1 & ? & (q1 & -> & ?) & (q & y & ? & ? & ->) & ->). exists (q1 + q), (N.lxor x1 y).
      rewrite share_insert, N.lxor_assoc, xor_swap. cbn [share]. repeat split; eauto 9. lia.
  Qed.

  (* Every pattern with one more piece, merged as it goes. *)
  Definition times (pieces : list piece) (ws : list pattern) : list pattern :=
    entries (fold_right (fun a t =>
      fold_left (fun t w => let (s, C) := extend a w in file (compare_sums M) union s C t) ws t) Leaf pieces) [].

  Definition one_of (pieces : list piece) (n x : N) : Prop := exists a, In a pieces /\ piece_is a n x.

  Lemma times_spec pieces ws n x : covers (times pieces ws) n x <->
    exists n1 x1 n2 x2, one_of pieces n1 x1 /\ covers ws n2 x2 /\ n = n1 + n2 /\ x = N.lxor x1 x2.
  Proof.
    transitivity (exists a, In a pieces /\ Exists (fun w => pattern_is n x (extend a w)) ws).
    - unfold covers, times, pattern. rewrite entries_spec, Exists_nil, <- Exists_exists.
      induction pieces as [|a pieces IH]; cbn [fold_right]; [rewrite Exists_nil; cbn; tauto|].
      rewrite Exists_cons, <- IH. clear IH. set (t := fold_right _ _ _). clearbody t. revert t.
      induction ws as [|w ws IH]; intro t; cbn [fold_left]; [rewrite Exists_nil; tauto|].
      rewrite IH, Exists_cons. destruct (extend a w) as [s C]. rewrite file_spec; [tauto|apply compare_sums_eq|].
      clear. intros. unfold pattern_is. cbn [fst snd]. setoid_rewrite has_union.
      split; [intros (q & y & ? & [|] & ?); [left|right]|intros [(q & y & ?)|(q & y & ?)]]; exists q, y; tauto.
    - unfold covers, one_of. setoid_rewrite Exists_exists. setoid_rewrite extend_spec. split.
      + intros (a & ? & w & ? & n1 & x1 & n2 & ? & ? & ?). exists n1, x1, n2, (N.lxor x1 x). rewrite xor_twice. eauto 9.
      + intros (n1 & x1 & n2 & x2 & (a & ? & ?) & (w & ? & ?) & ? & ->). exists a. split; auto. exists w. split; auto.
        exists n1, x1, n2. now rewrite xor_twice.
  Qed.

  Definition nothing : list pattern := [(Build_sum M 0 false [], Zero)].

  Lemma alone_spec pieces n x : covers (times pieces nothing) n x <-> one_of pieces n x.
  Proof.
    rewrite times_spec. unfold covers, nothing. setoid_rewrite Exists_cons. setoid_rewrite Exists_nil. split.
    - intros (n1 & x1 & n2 & x2 & ? & [(q & y & [[| ->] ->] & zero%has_zero & ->)|[]] & -> & ->); [easy|].
      cbn in *. subst. now rewrite N.add_0_r, N.lxor_0_r.
    - exists n, x, 0, 0. rewrite N.add_0_r, N.lxor_0_r. repeat split; auto. left. exists 0, 0. cbn. rewrite has_zero. auto.
  Qed.

  (** * The heaps left *)

  Definition heaps (start : N -> state M) (f : N -> N) : list piece :=
    map (fun r => if r <=? e then Fixed r (f r) else
                  match constant M (start r) with Some c => Flat r c | None => Running r (start r) end)
      (span 1 (e + p)).

  Lemma heaps_spec start f n x : describes M start e p f -> one_of (heaps start f) n x <-> 0 < n /\ x = f n.
  Proof.
    intro described. unfold one_of, heaps. setoid_rewrite in_map_iff. setoid_rewrite in_span.
    assert (family : forall r, e < r <= e + p ->
      piece_is match constant M (start r) with Some c => Flat r c | None => Running r (start r) end n x <->
      exists q, n = r + q * p /\ x = f (r + q * p)).
    { intros r within. setoid_rewrite <- (described r within). destruct (constant M (start r)) eqn:flat; [|easy].
      now setoid_rewrite (constant_spec _ _ _ flat). }
    split.
    - intros (? & (r & <- & ?) & is). destruct (N.leb_spec r e); [destruct is as [-> ->]; lia|].
      apply family in is as (q & -> & ->); lia.
    - intros [? value]. destruct (N.le_gt_cases n e) as [|(r & q & ? & ->)%(family_of e p _ p_positive)].
      + eexists. split; [exists n; split; [reflexivity|lia]|]. destruct (N.leb_spec n e); [easy|lia].
      + eexists. split; [exists r; split; [reflexivity|lia]|]. destruct (N.leb_spec r e); [lia|]. apply family; eauto.
  Qed.

  Fixpoint leaving (first others : list piece) (j : nat) : list pattern :=
    times first match j with O => nothing | S j => leaving others others j end.

  Lemma leaving_spec others G j : (forall n x, one_of others n x <-> 0 < n /\ x = G n) ->
    forall first v, (forall n x, one_of first n x <-> 0 < n /\ x = v n) ->
    forall n x, covers (leaving first others j) n x <-> parts v G j n x.
  Proof.
    intro is_G. induction j; intros first v is_v n x; cbn [leaving parts]; [now rewrite alone_spec|].
    rewrite times_spec. setoid_rewrite is_v. setoid_rewrite (IHj _ _ is_G). split.
    - intros (a & ? & m & y & [? ->] & ?). eauto.
    - intros (a & m & y & ? & ?). eauto 9.
  Qed.

  (** * The beans taken *)

  Variable g : ruleset.
  Hypothesis whole_blocks : exists m, p = m * block_length g.

  Definition takes (j : N) : list piece :=
    let k := N.max e (last_place g) in
    map (fun u => if u <=? k then Fixed u 0 else Flat u 0) (filter (fun u => permits g u j) (span 0 (k + p))).

  Lemma takes_spec j u x : one_of (takes j) u x <-> permits g u j = true /\ x = 0.
  Proof.
    unfold one_of, takes. set (k := N.max e (last_place g)).
    setoid_rewrite in_map_iff. setoid_rewrite filter_In. setoid_rewrite in_span.
    assert (repeats : forall r q, k < r -> permits g (r + q * p) j = permits g r j).
    { intros. destruct whole_blocks as [m ->]. rewrite N.mul_assoc. apply permits_repeats. lia. }
    split.
    - intros (? & (r & <- & ? & ?) & is). destruct (N.leb_spec r k); [now destruct is as [-> ->]|].
      destruct is as (q & -> & ->). now rewrite repeats.
    - intros [allowed ->]. destruct (N.le_gt_cases u k) as [|(r & q & ? & ->)%(family_of k p _ p_positive)].
      + eexists. split; [exists u; repeat split; auto; lia|]. destruct (N.leb_spec u k); [easy|lia].
      + rewrite repeats in allowed by lia.
        eexists. split; [exists r; repeat split; auto; lia|]. destruct (N.leb_spec r k); [lia|now exists q].
  Qed.

  (** * The options *)

  Definition moves (first others : list piece) : list pattern :=
    times (takes 0) nothing ++
    flat_map (fun j => times (takes (N.of_nat (S j))) (leaving first others j)) (seq 0 (N.to_nat (most_parts g))).

  Lemma moves_spec first others v G n x :
    (forall n x, one_of first n x <-> 0 < n /\ x = v n) -> (forall n x, one_of others n x <-> 0 < n /\ x = G n) ->
    covers (moves first others) n x <-> reach g v G n x.
  Proof.
    intros is_v is_G. unfold moves, covers at 1. rewrite Exists_app, Exists_flat_map, (Exists_exists _ (seq _ _)).
    setoid_rewrite (alone_spec (takes 0)) at 1. setoid_rewrite times_spec. setoid_rewrite takes_spec.
    setoid_rewrite (fun j => leaving_spec _ _ j is_G _ _ is_v). setoid_rewrite in_seq. apply or_iff_compat_l. split.
    - intros (j & _ & u & ? & m & y & [? ->] & ? & -> & ->). eauto 9.
    - intros (j & u & m & allowed & -> & ?). exists j. split; [apply permits_parts in allowed; lia|]. now exists u, 0, m, x.
  Qed.

  (* The one-time pass can be spent only beside a move. Either every heap past e has a move that leaves a heap, or no heap has. *)
  Definition always_moves : bool := existsb (fun u => permits g u 1) (span 0 e).
  Definition only_clears : bool :=
    (most_parts g =? 1) && (last_place g <=? e) && every 0 (e + p) (fun u => negb (permits g u 1)).

  Definition least_size (a : piece) : N := match a with Fixed size _ | Flat size _ | Running size _ => size end.

  Definition can_move (plain : list piece) : list piece :=
    if always_moves then plain else filter (fun a => permits g (least_size a) 0) plain.

  Lemma can_move_spec start G n x : describes M start e p G -> always_moves || only_clears = true -> e < n ->
    one_of (can_move (heaps start G)) n x <-> x = G n /\ exists y, reach g G G n y.
  Proof.
    intros described%(heaps_spec _ _ n x) usable ?. unfold can_move. destruct always_moves eqn:moving.
    - apply existsb_exists in moving as (u & ?%in_span & ?). rewrite described. split; [|lia]. intros [_ ?]. split; auto.
      exists (G (n - u)). right. exists O, u, (n - u). repeat split; auto; lia.
    - unfold only_clears in usable. cbn [orb] in usable. rewrite !andb_true_iff, N.eqb_eq, N.leb_le, every_spec in usable.
      destruct usable as [[no_split ?] never].
      assert (repeats : forall r q j, e < r -> permits g (r + q * p) j = permits g r j).
      { intros. destruct whole_blocks as [m ->]. rewrite N.mul_assoc. apply permits_repeats. lia. }
      assert (clears : (exists y, reach g G G n y) <-> permits g n 0 = true).
      { split; [|exists 0; now left]. intros [y [[]|(j & u & m & allowed & _)]]; auto.
        pose proof (permits_parts _ _ _ allowed). destruct j; [|lia]. change (N.of_nat 1) with 1 in allowed.
        destruct (N.le_gt_cases u e) as [|(r & q & ? & ->)%(family_of e p _ p_positive)];
          [specialize (never u)|specialize (never r); rewrite repeats in allowed by lia];
          rewrite allowed in never; discriminate never; lia. }
      assert (same : forall a, In a (heaps start G) -> piece_is a n x -> permits g (least_size a) 0 = permits g n 0).
      { intros ? (r & <- & _)%in_map_iff. destruct (N.leb_spec r e); [intros []; lia|].
        destruct (constant M (start r)); intros (q & -> & _); now rewrite repeats. }
      unfold one_of in *. setoid_rewrite filter_In. rewrite clears. split.
      + intros (a & [? ?] & ?). rewrite <- (same a) by assumption. split; auto. apply described. eauto.
      + intros [? ?]. destruct (proj2 described) as (a & ? & ?); [lia|]. exists a. now rewrite same.
  Qed.

  Definition all_options (rule : pass_rule) (plain own : list piece) : list pattern :=
    match rule with
    | No_pass => moves own own
    | Heap_pass => times plain nothing ++ moves plain plain ++ moves own plain
    | One_time_pass => times (can_move plain) nothing ++ moves own plain
    end.

  Theorem all_options_spec rule start_G G start f n x :
    describes M start_G e p G -> describes M start e p f -> (rule = One_time_pass -> always_moves || only_clears = true) -> e < n ->
    covers (all_options rule (heaps start_G G) (heaps start f)) n x <-> options g rule G f n x.
  Proof.
    intros is_G is_f moving ?.
    pose proof (fun n x => heaps_spec _ _ n x is_G) as plain. pose proof (fun n x => heaps_spec _ _ n x is_f) as own.
    pose proof (alone_spec (heaps start_G G) n x) as spent. rewrite plain in spent.
    pose proof (moves_spec _ _ _ _ n x plain plain) as dropped. pose proof (moves_spec _ _ _ _ n x own plain) as kept.
    pose proof (alone_spec (can_move (heaps start_G G)) n x) as spent_once.
    destruct rule; cbn [all_options options]; [now apply moves_spec|..]; unfold covers in *; rewrite !Exists_app, kept.
    - now rewrite spent, dropped.
    - now rewrite spent_once, can_move_spec by auto.
  Qed.
End Patterns.
