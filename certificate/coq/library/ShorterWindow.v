(* Colourings, and the shorter window, on which the record periods rest. Sparse.v applies it. *)
From Mexcheck Require Import Numbers Mex Octal.

Fixpoint odd_ones (x : positive) : bool :=
  match x with xH => true | xO x => odd_ones x | xI x => negb (odd_ones x) end.

(* The number of ones in x, mod 2. *)
Definition parity (x : N) : bool := match x with 0 => false | N.pos x => odd_ones x end.

Lemma parity_bit b x : parity (bit b x) = xorb b (parity x).
Proof. destruct b, x; cbn; now try destruct (odd_ones _). Qed.

Lemma parity_xor x : forall y, parity (N.lxor x y) = xorb (parity x) (parity y).
Proof.
  induction x as [x IH] using strong_induction. intro y.
  destruct (N.eq_0_gt_0_cases x) as [->|positive]; [symmetry; apply xorb_false_l|].
  destruct (bit_cases x) as (a & x' & ->), (bit_cases y) as (b & y' & ->).
  rewrite xor_bit, !parity_bit, IH by (rewrite bit_spec in *; destruct a; lia). now destruct a, b, (parity x'), (parity y').
Qed.

(* f takes n mod 2. Either it is 0, or all splits take beans of one parity u, and f(u) = 0, f(1 - u) = 1. *)
Definition is_colouring (c : code) (f : bool -> bool) : Prop := (forall b, f b = false) \/
  exists u, (forall taken, allows c taken 2 = true -> N.odd taken = u) /\ forall b, f b = xorb b u.

Definition is_common mask (f : bool -> bool) n x := parity (N.land x mask) = negb (f (N.odd n)).

Lemma common_split_is_rare c mask f n a b x y : is_colouring c f -> leaves c n a b -> 0 < b ->
  is_common mask f a x -> is_common mask f b y -> ~ is_common mask f n (N.lxor x y).
Proof.
  unfold is_common. intros colouring (_ & taken & -> & [[? _]|[_ allowed]]) ? common_a common_b; [lia|].
  replace (N.land (N.lxor x y) mask) with (N.lxor (N.land x mask) (N.land y mask)).
  - rewrite parity_xor, common_a, common_b, !N.odd_add. destruct colouring as [same|(u & one_parity & same)]; rewrite !same; [easy|].
    rewrite (one_parity _ allowed). now destruct u, (N.odd a), (N.odd b).
  - apply N.bits_inj. intro i. rewrite N.lxor_spec, !N.land_spec, N.lxor_spec.
    now destruct (N.testbit x i), (N.testbit y i), (N.testbit mask i).
Qed.

(* A near move leaves fewer than two heaps, or a heap of at most w beans. *)
Definition is_near c (G : N -> N) w n x := allows c n 0 = true /\ x = 0 \/ exists a b, leaves c n a b /\ b <= w /\ x = N.lxor (G a) (G b).

Lemma near_reaches c G w n x : is_near c G w n x -> reaches c G G n x.
Proof. intros [|(a & b & ? & _ & ?)]; [now left|right; eauto]. Qed.

Lemma leaves_swapped c n a b : leaves c n a b -> 0 < b -> leaves c n b a.
Proof. intros (? & u & ? & [[? _]|[_ ?]]) ?; [lia|]. split; [lia|]. exists u. split; [lia|auto]. Qed.

Section ShorterWindow.
  Variables (c : code) (G : N -> N) (mask : N) (f : bool -> bool) (e p w : N).
  Hypotheses (is_octal : octal c = true) (HG : is_G c G) (colouring : is_colouring c f).

  Let common_at := is_common mask f.
  Let near := is_near c G w.
  Let last := e + p + w + places c + 1.

  Hypothesis p_positive : 0 < p.
  Hypothesis condition_1 : forall n, w < n <= last -> common_at n (G n).
  Hypothesis condition_2 : forall n, w < n <= last -> forall x, x < G n -> near n x.
  Hypothesis condition_3 : forall n, e < n -> n + p <= last -> G (n + p) = G n.

  Lemma colours_repeat n : f (N.odd (n + p)) = f (N.odd n).
  Proof.
    pose proof (condition_1 (last - p) ltac:(lia)) as lower. pose proof (condition_1 (last - p + p) ltac:(lia)) as upper.
    unfold common_at, is_common in *. rewrite condition_3, lower in upper by lia. rewrite N.odd_add in *.
    destruct (N.odd p), (N.odd n), (N.odd (last - p)); cbn in *; now destruct (f true), (f false).
  Qed.

  Lemma near_repeats n : last < n + p -> (forall m, e < m < n -> G (m + p) = G m) -> forall x, near (n + p) x <-> near n x.
  Proof.
    intros ? repeats x.
    split; (intros [[[? _]%allows_digit _]|(a & b & legal & ? & ->)]; [lia|right]); pose proof (leaves_sizes c is_octal _ _ _ legal).
    - exists (a - p), b. split; [apply (resize_first _ _ _ _ _ _ legal); lia|].
      rewrite <- (repeats (a - p)), N.sub_add by lia. auto.
    - exists (a + p), b. split; [apply (resize_first _ _ _ _ _ _ legal); lia|]. rewrite repeats by lia. auto.
  Qed.

  Lemma lasts n : (w < n -> common_at n (G n) /\ forall x, x < G n -> near n x) /\ (e + p < n -> G n = G (n - p)).
  Proof.
    induction n as [n IH] using strong_induction. destruct (N.le_gt_cases n last).
    { split; auto. intro. rewrite <- (condition_3 (n - p)), N.sub_add by lia. reflexivity. }
    assert (exists m, n = m + p) as [m ->] by (exists (n - p); lia). rewrite N.add_sub.
    destruct (proj1 (IH m ltac:(lia)) ltac:(lia)) as [common lower].
    assert (same : forall x, near (m + p) x <-> near m x).
    { apply near_repeats; auto. intros a ?. rewrite (proj2 (IH (a + p) ltac:(lia))), N.add_sub by lia. reflexivity. }
    assert (still_common : common_at (m + p) (G m)) by (unfold common_at, is_common; now rewrite colours_repeat).
    assert (G (m + p) = G m) as ->; [|split; auto; split; auto; intros; now apply same, lower].
    apply (mex_unique (reaches c G G (m + p))); [split|now apply G_mex].
    - intro reached. assert (far : ~ near (m + p) (G m)) by (rewrite same; now intros ?%near_reaches%(G_mex c is_octal G HG m)).
      destruct reached as [|(a & b & legal & value)]; [now apply far; left|]. pose proof (leaves_sizes c is_octal _ _ _ legal).
      destruct (N.le_gt_cases b w); [apply far; right; eauto|]. destruct (N.le_gt_cases a w).
      + apply far. right. exists b, a. rewrite N.lxor_comm. split; auto. apply leaves_swapped; [easy|lia].
      + rewrite value in still_common. revert still_common. apply (common_split_is_rare c mask f _ a b); auto; try apply IH; lia.
    - intros. now apply (near_reaches c G w), same, lower.
  Qed.

  Theorem shorter_window n : e < n -> G (n + p) = G n.
  Proof. intro. rewrite (proj2 (lasts (n + p))), N.add_sub by lia. reflexivity. Qed.
End ShorterWindow.
