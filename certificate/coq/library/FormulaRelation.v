(* Proves a formula from a true relation that it obeys. *)
From Mexcheck Require Import Numbers Reader Lifting Transducer Compiler FormulaValues.
#[local] Opaque compile tabulate agree.

Definition family_terms (F : formula) (p r : N) : term := compile F (Line (Z.of_N r) (Z.of_N p)).

Lemma family_terms_spec F p r : denotes (family_terms F p r) (fun q => evaluate F (Z.of_N (r + q * p))).
Proof. apply (compile_spec F _ (fun q => Z.of_N (r + q * p))). intro. lia. Qed.

(* A term may need a machine although it is a line, as lowbit (2 n + 1) is. *)
Definition same_terms (s t : term) : bool :=
  match minus s t with
  | Line base slope => (base =? 0)%Z && (slope =? 0)%Z
  | Tabled T i => match tabulate (fixed 0) with Tabled U j => agree Pos.compare (tabled U) T [j] i | _ => false end
  | Failed => false
  end.

Lemma same_terms_sound s t f g : same_terms s t = true -> denotes s f -> denotes t g -> forall q, f q = g q.
Proof.
  unfold same_terms, minus. intros same is_f is_g q. pose proof (weighted_spec _ _ _ _ is_f is_g 1 (-1)) as difference.
  destruct (weighted _ _ _ _) as [|T i|]; [apply andb_true_iff in same as [->%Z.eqb_eq ->%Z.eqb_eq]; specialize (difference q); cbv beta in *; lia| |discriminate].
  pose proof (tabulate_spec _ _ (fixed_spec 0)) as zero. destruct (tabulate _) as [|U j|]; try discriminate.
  enough (0 = 1 * f q + -1 * g q)%Z by lia. apply (difference q), (agree_spec _ _ _ Pos.compare_eq _ _ same).
  exists j. split; [now left|now apply zero].
Qed.

(* The formula is right up to e', and on each family past that it is the relation's line. *)
Theorem by_relation {it} (R : reader it) e' p s S e F : obeys it (fun v => regular v e' p s S) ->
  on_values R (Z.to_N e' + p) (fun v => let e' := Z.to_N e' in
    (0 <? p) and_also every (Z.to_N (e + 1)) e' (right_at v F) and_also
    every (e' + 1) (e' + p) (fun r => same_terms (family_terms F p r) (Line (Z.of_N (v r)) (Z.of_N (rise p s S r))))) = true ->
  obeys it (fun v => has_formula v e F).
Proof.
  intros [_ known]. apply by_test; [exact (formula_ext e F)|]. intros v related%known. cbv zeta.
  rewrite !and_also_spec, !every_spec, N.ltb_lt. intros (positive & early & lines) n ?.
  destruct (N.le_gt_cases n (Z.to_N e')) as [|(r & q & within & ->)%(family_of _ p _ positive)]; [apply Z.eqb_eq, early; lia|].
  symmetry. apply (same_terms_sound _ _ _ (fun q => Z.of_N (v (r + q * p))) (lines r ltac:(lia)) (family_terms_spec F p r)).
  intro. rewrite (follows_periods p s S positive) by (intros; apply related; lia). lia.
Qed.
