(* Proves a formula from a true relation that it obeys. *)
From Mexcheck Require Import Numbers Reader Lifting Compiler FormulaValues.
#[local] Opaque compile.

Definition family_terms (F : formula) (p r : N) : term := compile F (Line (Z.of_N r) (Z.of_N p)).

Lemma family_terms_spec F p r : denotes (family_terms F p r) (fun q => evaluate F (Z.of_N (r + q * p))).
Proof. apply (compile_spec F _ (fun q => Z.of_N (r + q * p))). intro. lia. Qed.

(* The formula is right up to e' + p, and climbs on each family as the relation does. *)
Theorem by_relation {it} (R : reader it) e' p s S e F : obeys it (fun v => regular v e' p s S) ->
  on_values R (Z.to_N e' + p) (fun v => let e' := Z.to_N e' in
    (0 <? p) and_also every (Z.to_N (e + 1)) (e' + p) (right_at v F) and_also (e <=? Z.of_N e')%Z and_also
    every (e' + 1) (e' + p) (fun r => match family_terms F p r with Line _ slope => (slope =? Z.of_N (rise p s S r))%Z | _ => false end)) = true ->
  obeys it (fun v => has_formula v e F).
Proof.
  intros [_ known]. apply by_test; [exact (formula_ext e F)|]. intros v related%known. cbv zeta.
  rewrite !and_also_spec, !every_spec, N.ltb_lt, Z.leb_le. intros (positive & early & ? & slopes) n ?.
  destruct (N.le_gt_cases n (Z.to_N e')) as [|(r & q & within & ->)%(family_of _ p _ positive)]; [apply Z.eqb_eq, early; lia|].
  specialize (slopes r ltac:(lia)). pose proof (family_terms_spec F p r) as line. destruct (family_terms F p r); try discriminate.
  specialize (early r ltac:(lia)). apply Z.eqb_eq in slopes, early. pose proof (line 0) as first. cbn beta in first. rewrite N.add_0_r in first.
  rewrite (line q), (follows_periods p s S positive) by (intros; apply related; lia). lia.
Qed.
