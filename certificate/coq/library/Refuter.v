(* Turns a counterexample into a proof that a relation is false. *)
From Mexcheck Require Import Numbers Reader Lifting.

Section Refutations.
  Context {it : property} (R : reader it).

  Definition relation_fails (heap : N) (e : Z) (p s : N) (S : list N) : bool :=
    (e <? Z.of_N (heap - p))%Z and_also on_values R heap (fun v => negb (direct v p s S (heap - p) (heap - p))).

  Theorem wrong_relation heap e p s S : obeys it (fun v => regular v e p s S) -> relation_fails heap e p s S = true -> False.
  Proof.
    intros [_ claimed] [?%Z.ltb_lt (v & related%claimed & fails)%witnessed]%and_also_spec.
    rewrite negb_true_iff, <- not_true_iff_false, direct_spec in fails. apply fails. intros. apply related. lia.
  Qed.

  (* Past the e of the sequence's own relation, a claim that fails once fails in every later period. *)
  Theorem wrong_for_ever heap e0 p0 s0 S0 p s S :
    obeys it (fun v => regular v e0 p0 s0 S0) -> obeys it (fun v => exists e, regular v e p s S) ->
    (relation_fails heap e0 p s S and_also (0 <? p0) && (0 <? p)) = true -> False.
  Proof.
    rewrite !and_also_spec, andb_true_iff, !N.ltb_lt. intros [_ own] [some claimed] (fails & ? & ?).
    revert fails. apply wrong_relation. split; auto. intros v Hv n later. destruct (claimed v Hv) as [e related].
    apply follows_rise.
    assert (far : forall q, Z.to_N e < q ->
              v (n + p) + q * p * rise p0 s0 S0 (n + p) = v n + q * p * rise p0 s0 S0 n + rise p s S n).
    { intros q ?. rewrite <- !follows_periods by (auto; intros; apply own; auto; lia).
      replace (n + p + q * p * p0) with (n + q * p0 * p + p) by lia. replace (q * p * p0) with (q * p0 * p) by lia.
      rewrite <- (rise_periods p s S ltac:(easy) n (q * p0)). apply follows_rise, related.
      assert (q * 1 * 1 <= q * p0 * p) by (repeat apply N.mul_le_mono; lia). lia. }
    pose proof (far (Z.to_N e + 1) ltac:(lia)) as once. pose proof (far (Z.to_N e + 2) ltac:(lia)) as twice.
    assert (rise p0 s0 S0 (n + p) = rise p0 s0 S0 n) as same by (apply (N.mul_cancel_l _ _ p); lia). rewrite same in once. lia.
  Qed.
End Refutations.

(* Of a claim about some e, keeps only the relation. *)
Ltac relation_alone :=
  try match goal with claimed : obeys ?it (fun v => exists e, @?P e v /\ _) |- _ =>
    assert (obeys it (fun v => exists e, P e v)) by (apply (obeys_weaker _ _ claimed); intros ? _ (? & ? & _); eauto);
    clear claimed; cbv beta in *
  end.
