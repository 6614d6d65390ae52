(* Proves or refutes a formula, by the automaton over its machines or by the relation that it obeys. *)
From Mexcheck Require Import Numbers Moves Lifting Machine Linear Automaton Table Checker Refuter Compiler Families.
From Mexcheck Require Export Formula.
#[local] Opaque with_machine compile.

Lemma formula_ext e F v v' : (forall n, v n = v' n) -> has_formula v e F -> has_formula v' e F.
Proof. unfold has_formula. intros same all n. rewrite <- same. apply all. Qed.

Definition right_at (v : N -> N) (F : formula) (n : N) : bool := (Z.of_N (v n) =? evaluate F (Z.of_N n))%Z.

Definition family_terms (F : formula) (p r : N) : term := compile F (Line (Z.of_N r) (Z.of_N p)).

Lemma family_terms_spec F e p : are_terms e p (family_terms F p) (fun n => evaluate F (Z.of_N n)).
Proof. intros r _. apply (compile_spec F _ (fun q => Z.of_N (r + q * p))). intro. lia. Qed.

(* The sequence up to e, and the formula after it. *)
Definition spliced (v : N -> N) (e : N) (F : formula) (n : N) : N := if n <=? e then v n else Z.to_N (evaluate F (Z.of_N n)).

Section Checks.
  Variables (g : ruleset) (rule : pass_rule).

  (** * The machines for a plan *)

  Definition families_of (how : plan) : N * N :=
    match how with Automaton e p | Automaton_over e p _ _ _ _ _ => (e, p) | _ => (0, 0) end.

  (* Gives a test the machines of G and of the formula. Without a pass, G is not used. *)
  Definition on_machines (how : plan) (G : N -> N) (F : formula) (test : (N -> N) -> forall M : machine, (N -> state M) -> (N -> state M) -> bool) : bool :=
    let (e, p) := families_of how in
    (0 <? p) and_also
    match how, rule with
    | Automaton _ _, No_pass => with_machine e p (fun _ => fixed 0) (family_terms F p) (test (fun _ => 0))
    | Automaton_over _ _ e0 p0 s0 S0 lemma, _ =>
        let line r := let m := linear_start p0 s0 S0 G p r in Line (Z.of_N (fst m)) (Z.of_N (snd m)) in
        lifts_to e0 p0 e p and_also proves g No_pass G G e0 p0 s0 S0 lemma and_also with_machine e p line (family_terms F p) (test G)
    | _, _ => false
    end.

  Lemma on_machines_spec how G v F test e p : valid g rule = true -> are_sequences g rule G v ->
    families_of how = (e, p) -> on_machines how G F test = true ->
    (forall n, e < n -> (0 <= evaluate F (Z.of_N n))%Z) /\
    exists G' M start_G start, solves g rule G' v /\ test G' M start_G start = true /\
      describes M start_G e p G' /\ describes M start e p (spliced v e F).
  Proof.
    intros is_valid [HG Hv] families. unfold on_machines. rewrite families. intros [positive%N.ltb_lt passed]%and_also_spec.
    assert (later : forall n, e < n -> spliced v e F n = Z.to_N (evaluate F (Z.of_N n)))
      by (intros n ?; unfold spliced; destruct (N.leb_spec n e); [lia|easy]).
    destruct how as [| | | | | | |? ? e0 p0 s0 S0 lemma]; try discriminate.
    - destruct rule; try discriminate. apply (with_machine_spec _ _ _ _ _ (fun _ => 0) _ _ positive) with (4 := later) in passed
        as (? & M & start_G & start & ?); [|intros r _; apply fixed_spec|apply family_terms_spec].
      split; auto. exists (fun _ => 0), M, start_G, start. split; [exact Hv|easy].
    - rewrite !and_also_spec in passed. destruct passed as (lifts & proved & passed).
      apply (with_machine_spec _ _ _ _ _ G _ _ positive) with (4 := later) in passed
        as (? & M & start_G & start & ?); [split; [easy|now exists G, M, start_G, start]| |apply family_terms_spec].
      assert (lines : describes linear (linear_start p0 s0 S0 G p) e p G).
      { apply (linear_describes e0); eauto using proves_period.
        apply (proves_sound g lemma No_pass G); [apply (valid_plain _ _ is_valid)|now split|easy]. }
      intros r within q. rewrite (proj2 (lines r within q _) eq_refl). lia.
  Qed.

  (** * Proofs *)

  Definition check_formula (e : Z) (F : formula) (how : plan) : bool :=
    valid g rule and_also
    let (e', p) := families_of how in
    let (G, v) := sequences g rule (last_heap g e' p how) in
    every (Z.to_N (e + 1)) e' (right_at v F) and_also
    on_machines how G F (fun G M start_G start => automaton g rule M e' p start_G G start (spliced v e' F)).

  Theorem formula_sound how e F : check_formula e F how = true -> satisfies g rule (fun v => has_formula v e F).
  Proof.
    intros [is_valid passed]%and_also_spec. destruct (families_of how) as [e' p] eqn:families. set (last := last_heap _ _ _ _) in passed.
    apply (satisfies_iff _ _ _ last is_valid (formula_ext e F)).
    pose proof (sequences_spec g rule is_valid last) as both. destruct (sequences g rule last) as [G v]. cbn [fst snd] in *.
    rewrite and_also_spec, every_spec in passed. destruct passed as [early passed]. intros n ?.
    destruct (N.le_gt_cases n e') as [|past]; [apply Z.eqb_eq, early; lia|].
    apply (on_machines_spec _ _ v _ _ _ _ is_valid both families) in passed as (signs & G' & M & start_G & start & Hv & passed & is_G & is_f).
    rewrite <- (automaton_sound _ _ _ _ _ _ _ _ _ is_G is_f v is_valid Hv) with (2 := passed); unfold spliced.
    - specialize (signs n past). destruct (N.leb_spec n e'); lia.
    - now intros m ->%N.leb_le.
  Qed.

  (* The formula is right up to e' + p, and climbs on each family as the relation does. *)
  Definition check_obeys (e : Z) (F : formula) (e' p s : N) (S : list N) : bool :=
    valid g rule and_also (0 <? p) and_also
    every (Z.to_N (e + 1)) (e' + p) (right_at (snd (sequences g rule (e' + p))) F) and_also (e <=? Z.of_N e')%Z and_also
    every (e' + 1) (e' + p) (fun r => match family_terms F p r with Line _ slope => (slope =? Z.of_N (rise p s S r))%Z | _ => false end).

  Theorem formula_by_relation e' p s S e F : check_obeys e F e' p s S = true ->
    satisfies g rule (fun v => regular v (Z.of_N e') p s S) -> satisfies g rule (fun v => has_formula v e F).
  Proof.
    unfold check_obeys. rewrite !and_also_spec, !every_spec, N.ltb_lt, Z.leb_le. intros (is_valid & positive & early & ? & slopes).
    rewrite (satisfies_iff _ _ _ (e' + p) is_valid (formula_ext e F)), (satisfies_iff _ _ _ (e' + p) is_valid (regular_ext _ p s S)).
    intros related n ?. destruct (N.le_gt_cases n e') as [|(r & q & within & ->)%(family_of e' p _ positive)]; [apply Z.eqb_eq, early; lia|].
    specialize (slopes r ltac:(lia)). pose proof (family_terms_spec F e' p r within) as line. destruct (family_terms F p r); try discriminate.
    specialize (early r ltac:(lia)). apply Z.eqb_eq in slopes, early. pose proof (line 0) as first. cbn beta in first. rewrite N.add_0_r in first.
    rewrite (line q), (follows_periods p s S positive) by (intros; apply related; lia). lia.
  Qed.

  (** * Refutations *)

  (* A negative value needs no table. *)
  Definition formula_fails (heap : N) (e : Z) (F : formula) : bool :=
    valid g rule and_also (e <? Z.of_N heap)%Z and_also
    if (evaluate F (Z.of_N heap) <? 0)%Z then true else negb (right_at (snd (sequences g rule heap)) F heap).

  Theorem wrong_formula heap e F : formula_fails heap e F = true -> ~ satisfies g rule (fun v => has_formula v e F).
  Proof.
    unfold formula_fails. rewrite !and_also_spec, Z.ltb_lt. intros (is_valid & ? & fails).
    rewrite (satisfies_iff _ _ _ heap is_valid (formula_ext e F)). intro all. specialize (all heap ltac:(lia)).
    destruct (Z.ltb_spec (evaluate F (Z.of_N heap)) 0); [lia|]. now apply negb_true_iff, Z.eqb_neq in fails.
  Qed.

  (* For a heap too far to compute, as in wrong_far_heap. A true formula is unchanged by raising its negative values to 0. *)
  Definition far_formula_fails (how : plan) (heap x : N) (e : Z) (F : formula) : bool :=
    valid g rule and_also
    let (e', p) := families_of how in
    let (G, v) := sequences g rule (last_heap g e' p how) in
    let raised := If (Less F (Int 0)) (Int 0) F in
    let f := spliced v e' raised in let r := e' + 1 + (heap - e' - 1) mod p in let q := (heap - e' - 1) / p in
    (e <=? Z.of_N e')%Z and_also on_machines how G raised (fun G M start_G start => upsets g rule M e' p start_G G start f r q (f (r + q * p)) x).

  Theorem wrong_far_formula how heap x e F : far_formula_fails how heap x e F = true -> ~ satisfies g rule (fun v => has_formula v e F).
  Proof.
    intros [is_valid fails]%and_also_spec. destruct (families_of how) as [e' p] eqn:families. set (last := last_heap _ _ _ _) in fails.
    rewrite (satisfies_iff _ _ _ last is_valid (formula_ext e F)). intro all.
    pose proof (sequences_spec g rule is_valid last) as both. destruct (sequences g rule last) as [G v]. cbn [fst snd] in *.
    apply and_also_spec in fails as [?%Z.leb_le fails].
    apply (on_machines_spec _ _ v _ _ _ _ is_valid both families) in fails as (_ & G' & M & start_G & start & Hv & fails & is_G & is_f).
    apply (upsets_sound _ _ _ _ _ _ _ _ _ is_G is_f _ _ _ fails), (solves_ext g rule is_valid G' G' v); auto.
    intro n. unfold spliced. destruct (N.leb_spec n e'); auto. cbn [evaluate]. rewrite <- (all n) by lia.
    destruct (Z.ltb_spec (Z.of_N (v n)) 0); cbn; lia.
  Qed.
End Checks.

(** * Tactics *)

Ltac beside_values prove :=
  lazymatch goal with
  | |- satisfies _ _ (fun v => _ /\ _) => apply satisfies_both; split; [by_values|prove]
  | |- _ => prove
  end.

Ltac by_machines how := beside_values ltac:(apply (formula_sound _ _ how); computed).
Ltac by_relation e p s S how := beside_values ltac:(apply (formula_by_relation _ _ e p s S); [computed|by_plan how]).

Ltac by_formula_at heap :=
  in_part ltac:(idtac; lazymatch goal with |- context [has_formula] => apply (wrong_formula _ _ heap) end).
Ltac by_machines_at heap x how :=
  in_part ltac:(idtac; lazymatch goal with |- context [has_formula] => apply (wrong_far_formula _ _ how heap x) end).
