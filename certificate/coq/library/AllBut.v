(* The all-but window: a climb that lasts for 2a + 1 heaps lasts for ever. *)
From Mexcheck Require Import Numbers Mex Moves Lifting Plans.

Section AllBut.
  Variables (barred : list N) (G : N -> N).
  Let g := All_but barred.
  Let a := last_place g.
  Hypothesis HG : solves g No_pass G G.

  Lemma permits_all_but u j : permits g u j = true <-> ~ In u (0 :: barred) /\ (j = 0 \/ j = 1).
  Proof.
    unfold permits, g, digit. replace (N.of_nat (N.to_nat u)) with u by lia. fold (member u (0 :: barred)).
    destruct (member_spec u (0 :: barred)); [now rewrite N.bits_0|].
    enough (N.testbit 3 j = true <-> j = 0 \/ j = 1) by tauto. split; [|now intros [-> | ->]].
    intro set. destruct (N.le_gt_cases j 1); [lia|]. now rewrite N.bits_above_log2 in set.
  Qed.

  Lemma reach_all_but n x : reach g G G n x <-> exists u m, ~ In u (0 :: barred) /\ n = u + m /\ x = G m.
  Proof.
    assert (G_0 : G 0 = 0) by apply (mex_at_0 _ _ (no_reach_from_0 g No_pass eq_refl G G)), HG. split.
    - intros [[[? _]%permits_all_but ->]|(j & u & m & [? ?]%permits_all_but & -> & kept)].
      + exists n, 0. repeat split; auto. lia.
      + destruct j; [destruct kept; eauto|lia].
    - intros (u & m & ? & -> & ->). destruct (N.eq_0_gt_0_cases m) as [->|].
      + left. rewrite N.add_0_r, permits_all_but. auto.
      + right. exists O, u, m. rewrite permits_all_but. cbn [parts]. auto.
  Qed.

  (* A heap can move to every heap more than a below it, and so has a larger value. *)
  Lemma far_below m n : m + a < n -> G m < G n.
  Proof.
    intro. assert (reached : forall m', m' <= m -> reach g G G n (G m')).
    { intros. apply reach_all_but. exists (n - m'), m'. split; [|lia]. intros [|?%(le_max _ 0)]; cbn in a; lia. }
    destruct (N.lt_trichotomy (G m) (G n)) as [|[same|smaller]]; auto; destruct (proj1 (HG n)).
    - rewrite <- same. apply reached. lia.
    - apply HG, reach_all_but in smaller as (u & m' & _ & ? & ->). apply reached. lia.
  Qed.

  Theorem all_but_window e p s :
    (forall n, e < n <= e + 2 * a + 1 -> G (n + p) = G n + s) -> forall n, e < n -> G (n + p) = G n + s.
  Proof.
    intros window n. induction n as [n IH] using strong_induction. intro.
    destruct (N.le_gt_cases n (e + 2 * a + 1)); auto.
    (* Both values are above those of b and b + p, and only the last 2a + 1 heaps have options above these. *)
    set (b := n - a - 1). assert (G (b + p) = G b + s) by (apply IH; lia).
    pose proof (far_below b n ltac:(lia)). pose proof (far_below (b + p) (n + p) ltac:(lia)).
    destruct (N.lt_trichotomy (G (n + p)) (G n + s)) as [smaller|[|larger]]; auto.
    - assert (reach g G G n (G (n + p) - s)) as (u & m & allowed & ? & ?)%reach_all_but by (apply HG; lia).
      pose proof (far_below m b). assert (u <> 0) by (cbn in allowed; lia).
      destruct (proj1 (HG (n + p))). apply reach_all_but. exists u, (m + p). rewrite (IH m) by lia. split; [easy|lia].
    - apply HG, reach_all_but in larger as (u & m & allowed & ? & ?).
      pose proof (far_below m (b + p)). assert (u <> 0) by (cbn in allowed; lia).
      destruct (proj1 (HG n)). apply reach_all_but. exists u, (m - p).
      specialize (IH (m - p)). rewrite N.sub_add in IH by lia. split; [easy|lia].
  Qed.
End AllBut.

Lemma window_suffices : suffice
  (fun g rule _ _ S => match g, rule, S with All_but _, No_pass, [] => true | _, _, _ => false end)
  (fun g _ G _ e p s _ => [every (e + 1) (e + 2 * last_place g + 1) (fun n => G (n + p) =? G n + s)]).
Proof.
  intros g rule G v e p s S is_valid both ? usable [passed _]%all_cons n ?. rewrite every_spec in passed.
  assert (exists barred, g = All_but barred /\ rule = No_pass /\ S = []) as (barred & -> & -> & ->)
    by (clear - usable; destruct g, rule, S; easy || eauto).
  apply follows_rise. rewrite !(no_pass_is_plain _ G v is_valid both). apply (all_but_window barred G (proj1 both) e); auto.
  intros. apply N.eqb_eq, passed. lia.
Qed.

Definition window := Build_plan _ _ window_suffices (fun g e p => e + 2 * last_place g + 1 + p).
