(* Relations, and lifting: a claim follows from its m-fold multiple and one period of direct tests. *)
From Mexcheck Require Import Numbers.

(* What the relation adds at n. *)
Definition rise (p s : N) (S : list N) (n : N) : N := if member (n mod p) S then 0 else s.

Lemma follows_rise v p s S n : follows v p s S n <-> v (n + p) = v n + rise p s S n.
Proof. unfold follows, rise. destruct (member_spec (n mod p) S); rewrite ?N.add_0_r; tauto. Qed.

(* A periodic claim has no saltus, or every residue in S. *)
Definition periodic (p s : N) (S : list N) : bool :=
  if s =? 0 then true else every 0 (p - 1) (fun r => member r S).

Lemma periodic_follows v p s S n : 0 < p -> periodic p s S = true ->
  v (n + p) = v n -> follows v p s S n.
Proof.
  unfold periodic. intros ? flat repeats. split; auto.
  destruct (N.eqb_spec s 0); [lia|]. rewrite every_spec in flat.
  pose proof (N.mod_lt n p ltac:(lia)). specialize (flat (n mod p)).
  destruct (member_spec (n mod p) S); [easy|]. discriminate flat. split; [apply N.le_0_l|lia].
Qed.

Definition direct (v : N -> N) (p s : N) (S : list N) (first last : N) : bool :=
  every first last (fun n => v (n + p) =? v n + rise p s S n).

Lemma direct_spec v p s S first last : direct v p s S first last = true <-> forall n, first <= n <= last -> follows v p s S n.
Proof. unfold direct. rewrite every_spec. setoid_rewrite N.eqb_eq. now setoid_rewrite follows_rise. Qed.

Lemma regular_ext e p s S v v' : (forall n, v n = v' n) -> regular v e p s S -> regular v' e p s S.
Proof. unfold regular, follows. intros same related n. rewrite <- !same. apply related. Qed.

Section Periods.
  Variables (p s : N) (S : list N).
  Hypothesis p_positive : 0 < p.

  Lemma rise_periods n q : rise p s S (n + q * p) = rise p s S n.
  Proof. unfold rise. now rewrite mod_add_periods by lia. Qed.

  Lemma follows_periods v n : (forall m, n <= m -> follows v p s S m) -> forall q, v (n + q * p) = v n + q * rise p s S n.
  Proof.
    setoid_rewrite follows_rise. intros related q. induction q as [|q IH] using N.peano_ind; [now rewrite !N.add_0_r|].
    replace (n + N.succ q * p) with (n + q * p + p) by lia. rewrite related, rise_periods; lia.
  Qed.
End Periods.

(* Every r < m p with r mod p in S. *)
Definition lift_residues (m p : N) (S : list N) : list N :=
  filter (fun r => member (r mod p) S) (span 0 (m * p - 1)).

Section Lifting.
  Variables (m p s : N) (S : list N).
  Hypotheses (m_positive : 0 < m) (p_positive : 0 < p).

  Lemma in_lift_residues n : In (n mod (m * p)) (lift_residues m p S) <-> In (n mod p) S.
  Proof.
    assert (same : n mod (m * p) mod p = n mod p).
    { destruct (divide_by (m * p) n ltac:(lia)) as (q & r & parts & _ & _ & ->).
      now rewrite parts, N.mul_assoc, mod_add_periods by lia. }
    unfold lift_residues. rewrite filter_In, in_span, same.
    pose proof (N.mod_lt n (m * p) ltac:(lia)).
    pose proof (N.le_0_l (n mod (m * p))).
    destruct (member_spec (n mod p) S); intuition (lia || easy).
  Qed.

  Lemma lifted_rise n : rise (m * p) (m * s) (lift_residues m p S) n = m * rise p s S n.
  Proof.
    unfold rise. pose proof (in_lift_residues n).
    destruct (member_spec (n mod (m * p)) (lift_residues m p S)), (member_spec (n mod p) S);
      lia || tauto.
  Qed.

  (* The claim starts at n = first, which is e + 1, so that e = -1 is covered. *)
  Theorem lifting v first e' : first <= e' + 1 ->
    (forall n, e' < n -> follows v (m * p) (m * s) (lift_residues m p S) n) ->
    (forall n, first <= n <= e' + m * p -> follows v p s S n) ->
    forall n, first <= n -> follows v p s S n.
  Proof.
    setoid_rewrite follows_rise. setoid_rewrite lifted_rise.
    intros raised lifted direct n. induction n as [n IH] using strong_induction. intro.
    destruct (N.le_gt_cases n (e' + m * p)); auto.
    assert (exists b, n = b + m * p) as [b ->] by (exists (n - m * p); lia).
    replace (b + m * p + p) with (b + p + m * p) by lia.
    rewrite !lifted, IH by lia. unfold rise. rewrite mod_add_period, mod_add_periods by lia. lia.
  Qed.
End Lifting.
