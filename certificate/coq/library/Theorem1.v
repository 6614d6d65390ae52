(* Theorem 1 of Horrocks and Nowakowski: games with a pass whose values repeat
   on the residues in S and climb by s on the others. *)
From Mexcheck Require Import Numbers Mex Moves Octal Lifting Plans GuySmith.

Section Theorem1.
  Variables (c : code) (G H : N -> N) (e p s h t : N) (S : list N).
  Hypotheses (is_octal : octal c = true) (HG : is_G c G) (HH : is_H c G H).

  Let in_S n := In (n mod p) S.

  Hypothesis p_positive : 0 < p.
  Hypothesis p_at_least_k : places c <= p.
  Hypothesis condition_1 : forall n, e < n -> G (n + p) = G n.
  (* The proof needs 2^h to be a bound. It does not need h to be least. *)
  Hypothesis condition_2_G : forall n, n <= e + p -> G n < 2 ^ h.
  Hypothesis condition_2_H : forall j, j <= e \/ j <= 2 * e + 6 * p /\ in_S j -> H j < 2 ^ h.
  Hypothesis condition_3 : 0 < t /\ s = t * 2 ^ h.
  Hypothesis condition_4 : forall n, e < n <= 2 * e + 6 * p -> in_S n -> H (n + p) = H n.
  Hypothesis condition_5 : forall n, e < n <= 2 * e + 6 * p -> ~ in_S n -> H (n + p) = H n + s.
  Hypothesis condition_6 : forall n, n <= e + p -> H n < 5 * s.

  Lemma in_S_cases n : in_S n \/ ~ in_S n.
  Proof. unfold in_S. destruct (member_spec (n mod p) S); auto. Qed.

  Lemma in_S_back n : p <= n -> in_S (n - p) <-> in_S n.
  Proof. intro. unfold in_S. now rewrite <- (mod_add_period (n - p)), N.sub_add. Qed.

  Lemma G_back n : e + p < n -> G (n - p) = G n.
  Proof. intro. now rewrite <- (condition_1 (n - p)), N.sub_add by lia. Qed.

  Lemma G_small n : G n < 2 ^ h.
  Proof.
    induction n as [n IH] using strong_induction. destruct (N.le_gt_cases n (e + p)); auto.
    rewrite <- G_back by assumption. apply IH. lia.
  Qed.

  Lemma G_below_s n : G n < s.
  Proof. pose proof (G_small n). pose proof condition_3. nia. Qed.

  (* XOR with a plain value crosses no multiple of s, and commutes with adding s. *)
  Lemma xor_G_below i x b : N.lxor x (G b) < i * s <-> x < i * s.
  Proof. rewrite (proj2 condition_3), N.mul_assoc. apply xor_below, G_small. Qed.

  Lemma xor_G_add x b : N.lxor (x + s) (G b) = N.lxor x (G b) + s.
  Proof. rewrite (proj2 condition_3). apply xor_add, G_small. Qed.

  Lemma plain_below_s n x : x = G n \/ reaches c G G n x -> x < s.
  Proof.
    intros [->|[[_ ->]|(a & b & _ & ->)]].
    - apply G_below_s.
    - pose proof (G_below_s 0). lia.
    - pose proof (xor_G_below 1 (G a) b). pose proof (G_below_s a). lia.
  Qed.

  (** The inductive step: n is past the window, and the relation holds below n. *)
  Section Step.
    Variable n : N.
    Hypothesis past : 2 * e + 6 * p < n.
    Hypothesis IH : forall m, e < m < n -> follows H p s S m.

    Let option := reaches_with_pass c G H.

    Lemma H_back a : e + p < a < n + p ->
      (in_S a -> H a = H (a - p)) /\ (~ in_S a -> H a = H (a - p) + s).
    Proof.
      intro. rewrite <- in_S_back by lia.
      rewrite <- (N.sub_add p a) at 2 5 by lia. apply IH. lia.
    Qed.

    Lemma H_small a : a < n + p -> a <= e \/ in_S a -> H a < s.
    Proof.
      induction a as [a smaller] using strong_induction. intros ? kind.
      destruct (N.le_gt_cases a (e + p)).
      - apply N.lt_le_trans with (2 ^ h); [apply condition_2_H|pose proof condition_3; nia].
        destruct kind; auto. right. split; [lia|auto].
      - destruct kind; [lia|]. rewrite (proj1 (H_back a ltac:(lia))) by assumption.
        apply smaller; try lia. right. apply in_S_back; [lia|auto].
    Qed.

    Lemma H_large i : forall a, e + i * p < a < n + p -> ~ in_S a -> i * s <= H a.
    Proof.
      induction i as [|i fewer] using N.peano_ind; intros a ? ?; [lia|].
      rewrite (proj2 (H_back a ltac:(lia))) by assumption.
      enough (i * s <= H (a - p)) by lia. apply fewer; [lia|]. rewrite in_S_back; [auto|lia].
    Qed.

    (* Spending the pass or dropping it gives n and n + p the same values. *)
    Lemma plain_repeats x :
      x = G (n + p) \/ reaches c G G (n + p) x <-> x = G n \/ reaches c G G n x.
    Proof.
      destruct (octal_valid c is_octal) as [is_valid ?].
      rewrite condition_1, !reaches_reach, (reach_repeats (Code c) e p No_pass); try easy; try lia;
        (change (last_place (Code c)) with (places c); nia) || (intros m []; auto).
    Qed.

    (* No move from so large a heap takes all of it. *)
    Lemma option_cases m x : n <= m -> option m x <->
      (x = G m \/ reaches c G G m x) \/ exists a b, leaves c m a b /\ x = N.lxor (H a) (G b).
    Proof.
      intro. assert (allows c m 0 <> true) by (intros [? _]%allows_digit; lia).
      unfold option, reaches_with_pass. unfold reaches at 2. tauto.
    Qed.

    (* A small option that keeps the pass on a large heap keeps it on a residue in S. *)
    Lemma small_option_in_S a b : e + 2 * p < a < n + p -> N.lxor (H a) (G b) < 2 * s -> in_S a.
    Proof.
      intros size small%xor_G_below. destruct (in_S_cases a) as [|outside]; auto.
      pose proof (H_large 2 a size outside). lia.
    Qed.

    Lemma small_options_repeat x : x < 2 * s -> option (n + p) x <-> option n x.
    Proof.
      intro small. rewrite !option_cases, plain_repeats by lia.
      split; (intros [|(a & b & legal & ->)]; [now left|right]);
        pose proof (leaves_sizes c is_octal _ _ _ legal).
      - destruct (N.lt_ge_cases (e + p) b).
        + exists a, (b - p). split; [apply (resize_second _ _ _ _ _ _ legal); lia|].
          now rewrite G_back.
        + exists (a - p), b. split; [apply (resize_first _ _ _ _ _ _ legal); lia|].
          f_equal. apply H_back; [lia|]. apply (small_option_in_S a b); [lia|auto].
      - destruct (N.lt_ge_cases e b).
        + exists a, (b + p). split; [apply (resize_second _ _ _ _ _ _ legal); lia|].
          now rewrite condition_1.
        + exists (a + p), b. split; [apply (resize_first _ _ _ _ _ _ legal); lia|].
          f_equal. symmetry. apply IH; [lia|]. apply (small_option_in_S a b); [lia|auto].
    Qed.

    (* A large option keeps the pass on a heap that climbs. *)
    Lemma large_option m x : n <= m <= n + p -> s <= x -> option m x ->
      exists a b, leaves c m a b /\ x = N.lxor (H a) (G b) /\ e < a < m /\ ~ in_S a.
    Proof.
      intros ? ?. rewrite option_cases by lia. intros [?%plain_below_s|(a & b & legal & ->)]; [lia|].
      pose proof (leaves_sizes c is_octal _ _ _ legal). pose proof (xor_G_below 1 (H a) b).
      assert (climbs : ~ (a <= e \/ in_S a)) by (intros ?%H_small; lia).
      exists a, b. do 2 (split; [easy|]). split; [|tauto].
      apply Decidable.not_or, proj1 in climbs. lia.
    Qed.

    Lemma large_option_climbs x : s <= x -> option n x -> option (n + p) (x + s).
    Proof.
      intros large (a & b & legal & -> & ? & ?)%large_option; try lia.
      apply option_cases; [lia|right].
      exists (a + p), b. split; [apply (resize_first _ _ _ _ _ _ legal); lia|].
      rewrite <- xor_G_add. f_equal. symmetry. now apply IH.
    Qed.

    Lemma large_option_descends x : 4 * s <= x -> option (n + p) (x + s) -> option n x.
    Proof.
      intros large (a & b & legal & value & ? & ?)%large_option; try lia.
      assert (e + p < a).
      { pose proof (condition_6 a). pose proof (xor_G_below 5 (H a) b). lia. }
      apply option_cases; [lia|right].
      exists (a - p), b. split; [apply (resize_first _ _ _ _ _ _ legal); lia|].
      rewrite (proj2 (H_back a ltac:(lia))), xor_G_add in value by assumption. lia.
    Qed.

    Lemma step : follows H p s S n.
    Proof.
      assert (here : is_mex (option n) (H n)) by (apply H_mex; auto; lia).
      assert (next : is_mex (option (n + p)) (H (n + p))) by (apply H_mex; auto; lia).
      split; intro residue.
      - assert (H n < s) by (apply H_small; [lia|auto]).
        apply (mex_agree _ _ _ _ here next). intros. apply small_options_repeat. lia.
      - assert (4 * s <= H n) by (apply H_large; [lia|auto]).
        apply (mex_unique (option (n + p))); auto. destruct here as [absent present]. split.
        + now intros ?%large_option_descends.
        + intros x ?. destruct (N.lt_ge_cases x (2 * s)).
          * apply small_options_repeat, present; lia.
          * rewrite <- (N.sub_add s x) by lia. apply large_option_climbs, present; lia.
    Qed.
  End Step.

  Theorem theorem_1 : forall n, e < n -> follows H p s S n.
  Proof.
    induction n as [n IH] using strong_induction. intro.
    destruct (N.le_gt_cases n (2 * e + 6 * p)).
    - split; auto.
    - apply step; auto. intros m []. auto.
  Qed.
End Theorem1.

(** * Its plan *)

Lemma window_suffices h : suffice
  (fun g rule p _ _ =>
    match rule with Heap_pass => finite g and_also (last_place g <=? p) and_also octal (code_at g (last_place g)) | _ => false end)
  (fun g _ G v e p s S =>
    let W := 2 * e + 6 * p in
    let in_S n := member (n mod p) S in
    [ last_place g <=? p;
      repeats g G e p;
      h =? least_h (map G (span 0 (e + p)) ++ map v (filter (fun j => (j <=? e) || in_S j) (span 0 W)));
      (* The middle test spares working out a huge 2^h. *)
      (0 <? s) and_also (h <? N.size s) and_also (s mod 2 ^ h =? 0);
      every (e + 1) W (fun n => if in_S n then v (n + p) =? v n else true);
      every (e + 1) W (fun n => if in_S n then true else v (n + p) =? v n + s);
      every 0 (e + p) (fun n => v n <? 5 * s) ]).
Proof.
  intros g [] G v e p s S is_valid both ?; try easy. cbv zeta. rewrite !all_cons, !and_also_spec, !every_spec.
  intros (is_finite & _ & is_octal).
  intros (long%N.leb_le & one & two%N.eqb_eq & (?%N.ltb_lt & _ & three%N.eqb_eq) & four & five & six & _).
  destruct (sequences_of_code g G v is_valid is_finite both).
  apply (theorem_1 (code_at g (last_place g)) G v e p s h (s / 2 ^ h) S); auto.
  - now rewrite places_code_at.
  - now apply (GuySmith.plain_repeats g Heap_pass G v).
  - intros n ?. rewrite two. apply least_h_bounds, in_or_app. left. apply in_map, in_span. lia.
  - intros j kind. rewrite two. apply least_h_bounds, in_or_app. right. apply in_map, filter_In.
    rewrite in_span, orb_true_iff, N.leb_le, <- (reflect_iff _ _ (member_spec _ _)).
    destruct kind as [|[]]; split; auto; lia.
  - pose proof (N.div_mod s (2 ^ h) ltac:(lia)) as exact. rewrite three in exact. generalize dependent (s / 2 ^ h). nia.
  - intros n ? ?. specialize (four n ltac:(lia)). destruct (member_spec (n mod p) S); [now apply N.eqb_eq|easy].
  - intros n ? ?. specialize (five n ltac:(lia)). destruct (member_spec (n mod p) S); [easy|now apply N.eqb_eq].
  - intros n ?. apply N.ltb_lt, six. lia.
Qed.

Definition window h := Build_plan _ _ (window_suffices h) (fun g e p => N.max (2 * e + 7 * p) (window_end g e p)).
