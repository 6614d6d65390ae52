(* Turns a counterexample into a proof that a claim is false. *)
From Mexcheck Require Import Numbers Moves Lifting Machine Linear Automaton Table Checker.

Section Refutations.
  Variables (g : ruleset) (rule : pass_rule).

  Definition value_differs (heap first : N) (listed : list N) : bool :=
    valid g rule and_also (first <=? heap) and_also
    match nth_error listed (N.to_nat (heap - first)) with
    | Some x => negb (snd (sequences g rule heap) heap =? x)
    | None => false
    end.

  Theorem wrong_value heap first listed :
    value_differs heap first listed = true -> ~ satisfies g rule (fun v => has_values v first listed).
  Proof.
    unfold value_differs. rewrite !and_also_spec, N.leb_le. intros (is_valid & ? & differs).
    rewrite (satisfies_iff _ _ _ heap is_valid (values_ext first listed)). intro all.
    destruct (nth_error _ _) as [x|] eqn:found; [|easy]. apply negb_true_iff, N.eqb_neq in differs.
    apply differs. rewrite <- (all _ _ found). f_equal. lia.
  Qed.

  Definition relation_fails (heap : N) (e : Z) (p s : N) (S : list N) : bool :=
    valid g rule and_also (e <? Z.of_N (heap - p))%Z and_also
    negb (direct (snd (sequences g rule heap)) p s S (heap - p) (heap - p)).

  Theorem wrong_relation heap e p s S : relation_fails heap e p s S = true -> ~ satisfies g rule (fun v => regular v e p s S).
  Proof.
    unfold relation_fails. rewrite !and_also_spec, Z.ltb_lt, negb_true_iff, <- not_true_iff_false, direct_spec.
    intros (is_valid & ? & fails). rewrite (satisfies_iff _ _ _ heap is_valid (regular_ext e p s S)).
    intro related. apply fails. intros. apply related. lia.
  Qed.

  Definition exception_differs (heap : N) (e : Z) (p s : N) (S listed : list N) : bool :=
    valid g rule and_also (0 <? p) and_also
    xorb (member heap listed) (is_exception (snd (sequences g rule (Z.to_N e + p))) e p s S heap).

  Theorem wrong_exception heap e p s S listed : exception_differs heap e p s S listed = true ->
    ~ satisfies g rule (fun v => regular v e p s S /\ has_exceptions v e p s S listed).
  Proof.
    unfold exception_differs. rewrite !and_also_spec, N.ltb_lt. intros (is_valid & positive & differs).
    rewrite (satisfies_iff _ _ _ (Z.to_N e + p) is_valid (exceptions_ext e p s S listed)). intros [related exact].
    rewrite exceptions_spec in exact by assumption. specialize (exact heap).
    destruct (member_spec heap listed), (is_exception _ _ _ _ _ _); intuition easy.
  Qed.

  (* For a heap too far to compute. If the relation held, f would be the sequence; but the automaton
     finds that x is an option and is f(heap), or is no option and is below it. *)
  Definition far_heap_fails (how : plan) (heap x : N) (e : Z) (p s : N) (S : list N) : bool :=
    valid g rule and_also (0 <? p) and_also
    let (G, v) := sequences g rule (last_heap g (Z.to_N e) p how) in
    let f := continued (Z.to_N e) p s S v in
    let test start_G G e' p' :=
      let r := e' + 1 + (heap - e' - 1) mod p' in let q := (heap - e' - 1) / p' in
      lifts_to (Z.to_N e) p e' p' and_also
      upsets g rule linear e' p' start_G G (linear_start p s S f p') f r q (f (r + q * p')) x in
    match how, rule with
    | Automaton e' p', No_pass => test (linear_start p s S f p') f e' p'
    | Automaton_over e' p' e0 p0 s0 S0 how, _ =>
        lifts_to e0 p0 e' p' and_also proves g No_pass G G e0 p0 s0 S0 how and_also test (linear_start p0 s0 S0 G p') G e' p'
    | _, _ => false
    end.

  Theorem wrong_far_heap how heap x e p s S :
    far_heap_fails how heap x e p s S = true -> ~ satisfies g rule (fun v => regular v e p s S).
  Proof.
    intros [is_valid [positive%N.ltb_lt fails]%and_also_spec]%and_also_spec. set (last := last_heap _ _ _ _) in fails.
    rewrite (satisfies_iff _ _ _ last is_valid (regular_ext e p s S)). intro related.
    pose proof (sequences_spec g rule is_valid last) as [HG Hv]. destruct (sequences g rule last) as [G v]. cbn [fst snd] in *.
    assert (Hf : solves g rule G (continued (Z.to_N e) p s S v)).
    { apply (solves_ext g rule is_valid G G v); auto. apply continued_same; auto. intros. apply related. lia. }
    pose proof (fun e' p' lifts => linear_describes (Z.to_N e) p s S positive _ e' p' lifts (continued_follows _ p s S positive v)) as described.
    cbv zeta beta in fails. destruct how; try discriminate.
    - destruct rule; try discriminate. apply and_also_spec in fails as [lifts fails]. apply upsets_sound in fails; auto.
    - rewrite !and_also_spec in fails. destruct fails as (? & lemma & lifts & fails). apply upsets_sound in fails; auto.
      apply (linear_describes e0); eauto using proves_period.
      apply (proves_sound g how No_pass G); [apply (valid_plain _ _ is_valid)|now split|easy].
  Qed.

  (* Past the e of the sequence's own relation, a claim that fails once fails in every later period. *)
  Theorem wrong_for_ever heap e0 p0 s0 S0 how p s S :
    (relation_fails heap (Z.of_N e0) p s S and_also check_regular g rule (Z.of_N e0) p0 s0 S0 how and_also (0 <? p0) && (0 <? p)) = true ->
    ~ satisfies g rule (fun v => exists e, regular v e p s S).
  Proof.
    rewrite !and_also_spec, andb_true_iff, !N.ltb_lt. intros (fails & [_ own]%regular_sound & ? & ?) [some claimed].
    apply (wrong_relation _ _ _ _ _ fails). split; auto. intros v Hv n later. destruct (claimed v Hv) as [e related].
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

  Lemma not_ever_first (P Q : Z -> (N -> N) -> Prop) :
    ~ satisfies g rule (fun v => exists e, P e v) -> ~ satisfies g rule (fun v => exists e, P e v /\ Q e v).
  Proof. intros never [? all]. apply never. split; auto. intros v (e & ? & _)%all. eauto. Qed.

  Lemma not_first (P Q : (N -> N) -> Prop) : ~ satisfies g rule P -> ~ satisfies g rule (fun v => P v /\ Q v).
  Proof. rewrite satisfies_both. tauto. Qed.

  Lemma not_second (P Q : (N -> N) -> Prop) : ~ satisfies g rule Q -> ~ satisfies g rule (fun v => P v /\ Q v).
  Proof. rewrite satisfies_both. tauto. Qed.
End Refutations.

(* Applies a tactic to the part of the claim that it is about. *)
Ltac in_part refute :=
  lazymatch goal with
  | |- ~ holds _ => unfold holds; in_part refute
  | |- ~ satisfies _ _ (fun v => _ /\ _) => first [apply not_first; in_part refute|apply not_second; in_part refute]
  | |- _ => refute; computed
  end.

Ltac by_value_at heap :=
  in_part ltac:(idtac; lazymatch goal with |- context [has_values] => apply (wrong_value _ _ heap) end).
Ltac by_relation_at heap :=
  in_part ltac:(idtac; lazymatch goal with |- context [regular] => apply (wrong_relation _ _ heap) end).
Ltac by_automaton_at heap x how :=
  in_part ltac:(idtac; lazymatch goal with |- context [regular] => apply (wrong_far_heap _ _ how heap x) end).
Ltac by_relation_for_ever heap e0 p0 s0 S0 how :=
  try lazymatch goal with |- context [has_values] => apply not_second end;
  try lazymatch goal with |- context [has_exceptions] => apply not_ever_first end;
  apply (wrong_for_ever _ _ heap e0 p0 s0 S0 how); computed.
Ltac by_exception_at heap :=
  try lazymatch goal with |- context [has_values] => apply not_second end; apply (wrong_exception _ _ heap); computed.
