(* The rule of zeros, where the law of the outcomes is a formula. *)
From Mexcheck Require Import Numbers Reader Lifting Compiler FormulaValues FormulaRelation.
From Mexcheck Require Laws Zeros.
#[local] Opaque same_terms family_terms.

Theorem of_values g rule e F : satisfies g rule (fun v => has_formula v e F) ->
  obeys (is_outcomes_of g rule) (fun w => has_formula w e (Unequal F (Int 0))).
Proof.
  intro known. apply (Zeros.zeros_obey _ _ known). intros v w right zeros n ?. cbn [evaluate]. rewrite zeros, <- right by easy.
  destruct (Z.eqb_spec (Z.of_N (v n)) 0); cbn [negb Z.b2z]; lia.
Qed.

(* F at n is L at n + lag, for every n > e. The heaps are taken in families mod p. *)
Definition agree_past (e p lag : N) (F L : formula) : bool :=
  (0 <? p) and_also every (e + 1) (e + p) (fun r => same_terms (family_terms F p r) (family_terms L p (r + lag))).

Lemma agree_past_sound e p lag F L n : agree_past e p lag F L = true -> e < n -> evaluate F (Z.of_N n) = evaluate L (Z.of_N (n + lag)).
Proof.
  unfold agree_past. rewrite and_also_spec, every_spec, N.ltb_lt. intros [positive same] (r & q & ? & ->)%(family_of _ p _ positive).
  rewrite (same_terms_sound _ _ _ _ (same r ltac:(lia)) (family_terms_spec _ _ _) (family_terms_spec _ _ _) q). do 2 f_equal. lia.
Qed.

Section Law.
  Context {it : property} (R : reader it) {e' : Z} {L : formula} (law : obeys it (fun v => has_formula v e' L)).

  Definition continue (v : N -> N) (n : N) : N := if n <=? Z.to_N e' then v n else Z.to_N (evaluate L (Z.of_N n)).

  Lemma continue_spec : true = true -> forall v, it v -> forall n, continue v n = v n.
  Proof. intros _ v right%(proj2 law) n. unfold continue. destruct (N.leb_spec n (Z.to_N e')); [easy|]. rewrite <- right; lia. Qed.

  Definition reader : reader it := Laws.continuing R (Z.to_N e') true continue continue_spec.

  Theorem period families e p S : (let last := Z.to_N (Z.max e e') in
    on_values reader 0 (fun v => direct v p 0 S (Z.to_N (e + 1)) last and_also agree_past last families p L L)) = true ->
    obeys it (fun v => regular v e p 0 S).
  Proof.
    apply by_test; [exact (regular_ext e p 0 S)|]. intros v right%(proj2 law). rewrite and_also_spec, direct_spec. intros [early later] n ?.
    destruct (N.le_gt_cases n (Z.to_N (Z.max e e'))) as [|past]; [apply early; lia|].
    rewrite Laws.follows_flat. apply N2Z.inj. rewrite !right by lia. symmetry. exact (agree_past_sound _ _ _ _ _ _ later past).
  Qed.

  Theorem other_formula families e F : (let last := Z.to_N (Z.max e e') in
    on_values reader 0 (fun v => every (Z.to_N (e + 1)) last (right_at v F) and_also agree_past last families 0 F L)) = true ->
    obeys it (fun v => has_formula v e F).
  Proof.
    apply by_test; [exact (formula_ext e F)|]. intros v right%(proj2 law). rewrite and_also_spec, every_spec. intros [early later] n ?.
    destruct (N.le_gt_cases n (Z.to_N (Z.max e e'))) as [|past]; [apply Z.eqb_eq, early; lia|].
    rewrite (agree_past_sound _ _ _ _ _ _ later past), N.add_0_r. apply right. lia.
  Qed.
End Law.
