(* The checker: each rule's conditions as tests that Coq runs, and the proof that they suffice. *)
From Coq Require Import Bool Lia.
From Mexcheck Require Import Game Numbers Octal GuySmith Corollary1 Theorem1 Lifting Table.

Inductive rule := Guy_Smith | Corollary_1 (h : option N) | Theorem_1 (h : N).

(* A rule is applied to the claim's own numbers, or to its m-fold multiple past e'.
   A plan is only a hint: a wrong one makes the check fail. *)
Inductive plan := Directly (r : rule) | Lifted (e' m : N) (r : rule).

Definition all (tests : list bool) : bool := forallb id tests.

Section Conditions.
  Variables (c : code) (G v : N -> N) (e p s : N) (S : list N).

  Let k := places c.
  Let W := 2 * e + 6 * p.
  Let in_S n := member (n mod p) S.

  Definition guy_smith_last := most_heaps c * (e + p) + k - p.
  Definition G_repeats := every (e + 1) guy_smith_last (fun n => G (n + p) =? G n).

  (* The least h with 2^h above every number listed. *)
  Definition least_h (xs : list N) : N := N.size (fold_right N.max 0 xs).

  (* In the order of the checks in a result of mexcheck verify. *)
  Definition conditions (r : rule) : list bool :=
    match r with
    | Guy_Smith => [G_repeats]
    | Corollary_1 h =>
        G_repeats ::
        every (e + 1) (2 * (e + p) + k) (fun n => v (n + p) =? v n) ::
        match h with
        | Some h => [h =? least_h (map G (span 0 (e + p)) ++ map v (span 0 (e + p)))]
        | None => []
        end
    | Theorem_1 h =>
        [ k <=? p;
          G_repeats;
          h =? least_h (map G (span 0 (e + p)) ++ map v (filter (fun j => (j <=? e) || in_S j) (span 0 W)));
          (* The middle test spares working out a huge 2^h. *)
          if 0 <? s then if h <? N.size s then s mod 2 ^ h =? 0 else false else false;
          every (e + 1) W (fun n => if in_S n then v (n + p) =? v n else true);
          every (e + 1) W (fun n => if in_S n then true else v (n + p) =? v n + s);
          every 0 (e + p) (fun n => v n <? 5 * s) ]
    end.

  (* The largest heap that the conditions read. *)
  Definition last_heap (r : rule) : N :=
    match r with
    | Guy_Smith => guy_smith_last + p
    | Corollary_1 _ => 2 * (e + p) + k + p
    | Theorem_1 _ => N.max (W + p) (guy_smith_last + p)
    end.
End Conditions.

Section Claim.
  Variable C : claim.

  Let c := game C.
  Let p := period C.
  Let s := saltus C.
  Let S := residues C.
  Let first := Z.to_N (last_exception C + 1).
  Let e := Z.to_N (last_exception C). (* every rule needs e >= 0 *)

  Definition rule_of (how : plan) := match how with Directly r | Lifted _ _ r => r end.

  Definition covers (r : rule) : bool :=
    match r with
    | Guy_Smith => negb (with_pass C) && periodic p s S
    | Corollary_1 _ => with_pass C && periodic p s S
    | Theorem_1 _ => with_pass C
    end.

  Definition applies (how : plan) : bool :=
    octal c && (0 <? p) && covers (rule_of how) &&
    match how with Directly _ => true | Lifted e' m _ => (e <=? e') && (0 <? m) end.

  Definition rule_tests (G v : N -> N) (how : plan) : list bool :=
    match how with
    | Directly r => conditions c G v e p s S r
    | Lifted e' m r => conditions c G v e' (m * p) (m * s) (lift_residues m p S) r
    end.

  (* The n that the rule leaves out: 0 when e = -1, and the start of a lifted claim. *)
  Definition direct_test (v : N -> N) (how : plan) : bool :=
    every first (match how with Directly _ => e | Lifted e' m _ => e' + m * p end)
      (fun n => v (n + p) =? v n + rise p s S n).

  Fixpoint values_test (v : N -> N) (n : N) (listed : list N) : bool :=
    match listed with [] => true | x :: listed => (v n =? x) && values_test v (n + 1) listed end.

  Definition table_size (how : plan) : N :=
    N.max (match values C with [] => 0 | listed => values_from C + N.of_nat (length listed) - 1 end)
      match how with
      | Directly r => last_heap c e p r
      | Lifted e' m r => N.max (last_heap c e' (m * p) r) (e' + m * p + p)
      end.

  (* Every test, so that a reader can see which one fails. *)
  Definition tests (how : plan) : list bool :=
    let (G, v) := sequences c (with_pass C) (table_size how) in
    rule_tests G v how ++ [direct_test v how; values_test v (values_from C) (values C)].

  Definition check (how : plan) : bool := if applies how then all (tests how) else false.
End Claim.

(** * Soundness *)

Lemma least_h_bounds xs x : In x xs -> x < 2 ^ least_h xs.
Proof.
  intro listed. eapply N.le_lt_trans; [|apply N.size_gt].
  induction xs; cbn [fold_right]; destruct listed as [|?%IHxs] || destruct listed; lia.
Qed.

Lemma all_cons test more : all (test :: more) = true <-> test = true /\ all more = true.
Proof. apply andb_true_iff. Qed.

Lemma values_test_sound v listed : forall n, values_test v n listed = true ->
  forall i x, nth_error listed i = Some x -> v (n + N.of_nat i) = x.
Proof.
  induction listed; intros n passed [|i] x found; try discriminate;
    apply andb_true_iff in passed as [<-%N.eqb_eq more].
  - injection found as <-. f_equal. lia.
  - rewrite <- (IHlisted _ more _ _ found). f_equal. lia.
Qed.

Section Rules.
  (* G' and v' are the tables through which the tests read G and v. *)
  Variables (c : code) (G v G' v' : N -> N) (e p s : N) (S : list N).
  Hypotheses (is_octal : octal c = true) (HG : is_G c G).
  Hypotheses (read_G : forall n, G' n = G n) (read_v : forall n, v' n = v n).

  Lemma G_repeats_sound : G_repeats c G' e p = true -> forall n, e < n -> G (n + p) = G n.
  Proof.
    unfold G_repeats, guy_smith_last. rewrite every_spec. intro window.
    apply (guy_smith c is_octal e p G HG). intros n ? ?.
    rewrite <- !read_G. apply N.eqb_eq, window. lia.
  Qed.

  Lemma corollary_1_sound h : is_H c G v ->
    all (conditions c G' v' e p s S (Corollary_1 h)) = true -> forall n, e < n -> v (n + p) = v n.
  Proof.
    intros HH (one & (two & _)%all_cons)%all_cons. rewrite every_spec in two.
    apply (corollary_1 c G v e p); auto using G_repeats_sound.
    intros n ?. rewrite <- !read_v. apply N.eqb_eq, two. lia.
  Qed.

  Lemma theorem_1_sound h : 0 < p -> is_H c G v ->
    all (conditions c G' v' e p s S (Theorem_1 h)) = true -> forall n, e < n -> follows v p s S n.
  Proof.
    intros ? HH. cbn [conditions]. rewrite !all_cons, !every_spec.
    intros (long%N.leb_le & one & two%N.eqb_eq & three & four & five & six & _).
    apply (theorem_1 c G v e p s h (s / 2 ^ h) S); auto using G_repeats_sound.
    - intros n ?. rewrite two, <- read_G.
      apply least_h_bounds, in_or_app. left. apply in_map, in_span. lia.
    - intros j kind. rewrite two, <- read_v.
      apply least_h_bounds, in_or_app. right. apply in_map, filter_In.
      rewrite in_span, orb_true_iff, N.leb_le, <- (reflect_iff _ _ (member_spec _ _)).
      destruct kind as [|[]]; split; auto; lia.
    - destruct (N.ltb_spec 0 s), (h <? N.size s); try discriminate.
      apply N.eqb_eq, N.div_exact in three; [|lia]. generalize dependent (s / 2 ^ h). nia.
    - intros n ? ?. specialize (four n ltac:(lia)). rewrite !read_v in four.
      destruct (member_spec (n mod p) S); [now apply N.eqb_eq|easy].
    - intros n ? ?. specialize (five n ltac:(lia)). rewrite !read_v in five.
      destruct (member_spec (n mod p) S); [easy|now apply N.eqb_eq].
    - intros n ?. rewrite <- read_v. apply N.ltb_lt, six. lia.
  Qed.

  Lemma rule_sound C r : 0 < p -> are_sequences c (with_pass C) G v -> covers C r = true ->
    all (conditions c G' v' e p s S r) = true -> forall n, e < n ->
    follows v p s S n \/ periodic (period C) (saltus C) (residues C) = true /\ v (n + p) = v n.
  Proof.
    unfold covers. intros ? [_ Hv] covered passed n ?.
    destruct r, (with_pass C); try discriminate.
    - right. apply all_cons, proj1 in passed. rewrite Hv. auto using G_repeats_sound.
    - right. eauto using corollary_1_sound.
    - left. eauto using theorem_1_sound.
  Qed.
End Rules.

Theorem check_sound C how : check C how = true -> holds C.
Proof.
  unfold check. destruct (applies C how) eqn:usable; [|discriminate].
  unfold applies in usable. rewrite !andb_true_iff, N.ltb_lt in usable.
  destruct usable as [[[is_octal p_positive] covered] lift_fits].
  intro passed. split; [now apply sequence_exists|]. intros v Hv.
  assert (exists G, are_sequences (game C) (with_pass C) G v) as [G both].
  { unfold is_sequence, are_sequences in *. destruct (with_pass C); eauto. }
  destruct (sequences_spec _ is_octal _ (table_size C how) _ _ both) as [read_G read_v].
  unfold tests in passed. destruct (sequences _ _ _) as [G' v']. cbn [fst snd] in *.
  unfold all in passed. rewrite forallb_app, andb_true_iff in passed.
  destruct passed as [by_rule (direct & (listed & _)%all_cons)%all_cons].
  split; [|intros i x ?; rewrite <- read_v; eapply values_test_sound; eassumption].
  unfold direct_test in direct. rewrite every_spec in direct.
  setoid_rewrite N.eqb_eq in direct. setoid_rewrite read_v in direct.
  setoid_rewrite <- follows_rise in direct.
  pose proof (fun e p s S => rule_sound _ G v G' v' e p s S is_octal (proj1 both) read_G read_v C) as sound.
  intros n claimed. destruct how as [r|e' m r].
  - destruct (N.le_gt_cases n (Z.to_N (last_exception C))) as [|later]; [apply direct; lia|].
    destruct (sound _ _ _ _ r p_positive both covered by_rule n later) as [|[]];
      auto using periodic_follows.
  - apply andb_true_iff in lift_fits as [raised%N.leb_le m_positive%N.ltb_lt].
    apply (lifting m _ _ _ m_positive p_positive v (Z.to_N (last_exception C + 1)) e'); auto; try lia.
    intros n' later. assert (positive : 0 < m * period C) by lia.
    destruct (sound _ _ _ _ r positive both covered by_rule n' later) as [|[]];
      auto using lifted_periodic.
Qed.

(* Leaves the computation to the kernel, which runs it once, at Qed. *)
Ltac by_plan how := apply (check_sound _ how); vm_cast_no_check (eq_refl true).
