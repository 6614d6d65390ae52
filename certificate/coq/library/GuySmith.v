(* The Guy-Smith theorem: a period that lasts through a window lasts for ever. *)
From Coq Require Import Lia.
From Mexcheck Require Import Game Numbers Mex Octal.

Section GuySmith.
  Variable c : code.
  Hypothesis is_octal : octal c = true.
  Variables e p : N.

  (* Past the window, every move leaves a heap large enough to gain or lose p beans. *)
  Lemma options_repeat v G n :
    most_heaps c * (e + p) + places c < n + p ->
    (forall m, e < m < n -> v (m + p) = v m) ->
    (forall m, e < m < n -> G (m + p) = G m) ->
    forall x, reaches c v G (n + p) x <-> reaches c v G n x.
  Proof.
    intros past v_repeats G_repeats x.
    assert (places c < n) by (destruct (most_heaps_cases c) as [E|[E _]]; rewrite E in past; lia).
    assert (large : forall n' a b, leaves c n' a b -> b = 0 /\ e + places c < n \/ 2 * e + p + places c < n).
    { intros n' a b legal.
      destruct (most_heaps_cases c) as [E|[E alone]]; rewrite E in past; [|apply alone in legal]; lia. }
    split; (intros [[[? _]%allows_digit _]|(a & b & legal & ->)]; [lia|right]);
      pose proof (leaves_sizes c is_octal _ _ _ legal); specialize (large _ _ _ legal).
    - destruct (N.lt_ge_cases (e + p) b).
      + exists a, (b - p). split; [apply (resize_second _ _ _ _ _ _ legal); lia|].
        rewrite <- (G_repeats (b - p)), N.sub_add by lia. reflexivity.
      + exists (a - p), b. split; [apply (resize_first _ _ _ _ _ _ legal); lia|].
        rewrite <- (v_repeats (a - p)), N.sub_add by lia. reflexivity.
    - destruct (N.lt_ge_cases e b).
      + exists a, (b + p). split; [apply (resize_second _ _ _ _ _ _ legal); lia|].
        rewrite G_repeats by lia. reflexivity.
      + exists (a + p), b. split; [apply (resize_first _ _ _ _ _ _ legal); lia|].
        rewrite v_repeats by lia. reflexivity.
  Qed.

  Lemma past_any_window n : 2 * e + p + places c < n -> most_heaps c * (e + p) + places c < n + p.
  Proof. destruct (most_heaps_cases c) as [->|[-> _]]; lia. Qed.

  Theorem guy_smith G : is_G c G ->
    (forall n, e < n -> n + p <= most_heaps c * (e + p) + places c -> G (n + p) = G n) ->
    forall n, e < n -> G (n + p) = G n.
  Proof.
    intros HG window n. induction n as [n IH] using strong_induction. intro.
    destruct (N.le_gt_cases (n + p) (most_heaps c * (e + p) + places c)); auto.
    apply (mex_agree _ _ _ _ (G_mex c is_octal G HG n) (G_mex c is_octal G HG (n + p))).
    intros x _. apply options_repeat; auto; intros m []; auto.
  Qed.
End GuySmith.
