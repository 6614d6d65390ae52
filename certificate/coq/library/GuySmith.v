(* The Guy-Smith theorem: a period that lasts through a window lasts for ever. *)
From Mexcheck Require Import Numbers Mex Moves Lifting Plans.

Section GuySmith.
  Variables (g : ruleset) (e p : N).

  Lemma parts_gain G j : forall v m x, N.of_nat (S j) * e < m ->
    (forall a, e < a -> a + N.of_nat j <= m -> v (a + p) = v a) -> (forall a, e < a < m -> G (a + p) = G a) ->
    parts v G j m x -> parts v G j (m + p) x.
  Proof.
    induction j; intros v m x large v_repeats G_repeats.
    - intros [? ->]. split; [|rewrite v_repeats]; lia.
    - intros (a & m' & y & ? & others & -> & ->). pose proof (parts_size _ _ _ _ _ others). destruct (N.lt_ge_cases e a).
      + exists (a + p), m', y. rewrite v_repeats by lia. repeat split; auto; lia.
      + exists a, (m' + p), y. repeat split; try lia. apply IHj; auto; intros; try apply G_repeats; lia.
  Qed.

  Lemma parts_lose G j : forall v m x, N.of_nat (S j) * (e + p) < m + p ->
    (forall a, e < a -> a + N.of_nat j <= m -> v (a + p) = v a) -> (forall a, e < a < m -> G (a + p) = G a) ->
    parts v G j (m + p) x -> parts v G j m x.
  Proof.
    induction j; intros v m x large v_repeats G_repeats.
    - intros [? ->]. split; [|rewrite v_repeats]; lia.
    - intros (a & m' & y & ? & others & ? & ->). pose proof (parts_size _ _ _ _ _ others). destruct (N.lt_ge_cases (e + p) a).
      + exists (a - p), m', y. rewrite <- (v_repeats (a - p)), N.sub_add by lia. repeat split; auto; lia.
      + assert (N.of_nat (S j) * (e + p) < m') by lia. assert (p < m') by nia.
        exists a, (m' - p), y. repeat split; try lia.
        apply IHj; rewrite ?N.sub_add by lia; auto; intros; apply G_repeats; lia.
  Qed.

  Variable rule : pass_rule.
  Hypotheses (is_valid : valid g rule = true) (is_finite : finite g = true).

  (* Past the window, every move leaves a heap large enough to gain or lose p beans. *)
  Lemma reach_repeats v G n : most_parts g * (e + p) + last_place g < n + p ->
    (forall a, e < a < n -> v (a + p) = v a) -> (forall a, e < a < n -> G (a + p) = G a) ->
    forall x, reach g v G (n + p) x <-> reach g v G n x.
  Proof.
    intros past v_repeats G_repeats x. pose proof (most_parts_positive g). assert (last_place g < n) by nia.
    assert (sizes : forall u j, permits g u (N.of_nat (S j)) = true ->
              N.of_nat (S j) * (e + p) + u < n + p /\ 0 < u + N.of_nat j).
    { intros u j allowed. pose proof (permits_parts _ _ _ allowed). pose proof (permits_place _ _ _ is_finite allowed).
      split; [nia|]. destruct (valid_spec _ _ is_valid) as (_ & _ & _ & ?). destruct u, j; try lia. cbn in allowed. congruence. }
    split; (intros [[?%permits_place _]|(j & u & m & allowed & beans & kept)]; [lia|easy|right]); destruct (sizes _ _ allowed).
    - assert (u < n) by nia. exists j, u, (n - u). repeat split; auto; try lia.
      apply parts_lose; try lia; try (intros; (apply v_repeats || apply G_repeats); lia). now replace (n - u + p) with m by lia.
    - exists j, u, (m + p). repeat split; auto; try lia.
      apply parts_gain; auto; try nia; intros; (apply v_repeats || apply G_repeats); lia.
  Qed.

  (* With either pass the same window serves, once G is known to repeat. *)
  Theorem guy_smith G v : solves g rule G v ->
    (rule <> No_pass -> forall n, e < n -> G (n + p) = G n) ->
    (forall n, e < n -> n + p <= most_parts g * (e + p) + last_place g -> v (n + p) = v n) ->
    forall n, e < n -> v (n + p) = v n.
  Proof.
    intros Hv G_repeats window n. induction n as [n IH] using strong_induction. intro.
    destruct (N.le_gt_cases (n + p) (most_parts g * (e + p) + last_place g)) as [|past]; auto.
    apply (mex_agree _ _ _ _ (Hv n) (Hv (n + p))). intros x _.
    assert (below : forall a, e < a < n -> v (a + p) = v a) by (intros a []; auto).
    pose proof (fun v G => reach_repeats v G n past) as same.
    destruct rule; cbn [options]; [now apply same|..]; specialize (G_repeats ltac:(easy));
      assert (plain : forall a, e < a < n -> G (a + p) = G a) by (intros a []; auto);
      setoid_rewrite (same G G plain plain); rewrite (same v G below plain), G_repeats by assumption; [|easy].
    apply or_iff_compat_r. lia.
  Qed.
End GuySmith.

(** * Its plans *)

Definition window_end g e p := most_parts g * (e + p) + last_place g.
Definition repeats g (v : N -> N) e p := every (e + 1) (window_end g e p - p) (fun n => v (n + p) =? v n).

Lemma repeats_sound g rule G v e p : valid g rule = true -> finite g = true -> solves g rule G v ->
  (rule <> No_pass -> forall n, e < n -> G (n + p) = G n) -> repeats g v e p = true -> forall n, e < n -> v (n + p) = v n.
Proof.
  unfold repeats, window_end. rewrite every_spec. intros is_valid is_finite Hv ? window.
  apply (guy_smith g e p rule is_valid is_finite G); auto. intros n ? ?. apply N.eqb_eq, window. lia.
Qed.

Lemma plain_repeats g rule G v e p : valid g rule = true -> finite g = true -> are_sequences g rule G v ->
  repeats g G e p = true -> forall n, e < n -> G (n + p) = G n.
Proof. intros ?%valid_plain ? [? _]. now apply (repeats_sound g No_pass G). Qed.

Lemma window_suffices : suffice
  (fun g rule p s S => match rule with No_pass => finite g && periodic p s S | _ => false end)
  (fun g _ G _ e p _ _ => [repeats g G e p]).
Proof.
  intros g [] G v e p s S is_valid both ?; try easy. intros [? ?]%andb_true_iff [? _]%all_cons n ?.
  apply periodic_follows; auto. rewrite !(no_pass_is_plain g G v) by assumption. now apply (plain_repeats g No_pass G v e).
Qed.

Definition window := Build_plan _ _ window_suffices window_end.

Lemma one_time_suffices : suffice
  (fun g rule p s S => match rule with One_time_pass => finite g && periodic p s S | _ => false end)
  (fun g _ G v e p _ _ => [repeats g G e p; repeats g v e p]).
Proof.
  intros g [] G v e p s S is_valid both ?; try easy. intros [? ?]%andb_true_iff [? [? _]%all_cons]%all_cons n ?.
  apply periodic_follows; auto. apply (repeats_sound g One_time_pass G v e); eauto using plain_repeats. apply both.
Qed.

Definition one_time_window := Build_plan _ _ one_time_suffices window_end.
