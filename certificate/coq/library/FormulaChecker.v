(* Proves or refutes a formula, by the automaton over its machines. *)
From Mexcheck Require Import Numbers Reader Moves Lifting Machine Linear Table Plans Carry Automaton Compiler Families FormulaValues FormulaRelation.
#[local] Opaque with_machine compile.

Lemma formula_terms F e p : are_terms e p (family_terms F p) (fun n => evaluate F (Z.of_N n)).
Proof. intros r _. apply family_terms_spec. Qed.

(* The sequence up to e, and the formula after it. *)
Definition spliced (v : N -> N) (e : N) (F : formula) (n : N) : N := if n <=? e then v n else Z.to_N (evaluate F (Z.of_N n)).

Section Checks.
  Context {g : ruleset} {rule : pass_rule}.

  (** * The machines for a layout *)

  (* Gives a test the machines of G and of the formula. Without a pass, G is not used. *)
  Definition on_machines (how : layout) (G : N -> N) (F : formula) (test : (N -> N) -> forall M : machine, (N -> state M) -> (N -> state M) -> bool) : bool :=
    let (e, p) := families_of how in
    (0 <? p) and_also
    match how, rule with
    | Alone _ _, No_pass => with_machine e p (fun _ => fixed 0) (family_terms F p) (test (fun _ => 0))
    | Over _ _ e0 p0 s0 S0 lemma, _ =>
        let line r := let m := linear_start p0 s0 S0 G p r in Line (Z.of_N (fst m)) (Z.of_N (snd m)) in
        lifts_to e0 p0 e p and_also proves lemma g No_pass G G e0 p0 s0 S0 and_also with_machine e p line (family_terms F p) (test G)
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
    destruct how as [|? ? e0 p0 s0 S0 lemma].
    - destruct rule; try discriminate. apply (with_machine_spec _ _ _ _ _ (fun _ => 0) _ _ positive) with (4 := later) in passed
        as (? & M & start_G & start & ?); [|intros r _; apply fixed_spec|apply formula_terms].
      split; auto. exists (fun _ => 0), M, start_G, start. split; [exact Hv|easy].
    - rewrite !and_also_spec in passed. destruct passed as (lifts & proved & passed).
      apply (with_machine_spec _ _ _ _ _ G _ _ positive) with (4 := later) in passed
        as (? & M & start_G & start & ?); [split; [easy|now exists G, M, start_G, start]| |apply formula_terms].
      assert (lines : describes linear (linear_start p0 s0 S0 G p) e p G).
      { apply (linear_describes e0); eauto using proves_period.
        apply (proves_sound lemma g No_pass G); [apply (valid_plain _ _ is_valid)|now split|easy]. }
      intros r within q. rewrite (proj2 (lines r within q _) eq_refl). lia.
  Qed.

  (** * Proofs *)

  Definition check_formula (e : Z) (F : formula) (how : layout) : bool :=
    valid g rule and_also
    let (e', p) := families_of how in
    let (G, v) := sequences g rule (last_of how g) in
    every (Z.to_N (e + 1)) e' (right_at v F) and_also
    on_machines how G F (fun G M start_G start => automaton g rule M e' p start_G G start (spliced v e' F)).

  Theorem by_machines how e F : check_formula e F how = true -> satisfies g rule (fun v => has_formula v e F).
  Proof.
    intros [is_valid passed]%and_also_spec. destruct (families_of how) as [e' p] eqn:families. set (last := last_of _ _) in passed.
    apply (obeys_read (Table.reader g rule) last _ is_valid (formula_ext e F)). cbn [read Table.reader].
    pose proof (sequences_spec g rule is_valid last) as both. destruct (sequences g rule last) as [G v]. cbn [fst snd] in *.
    rewrite and_also_spec, every_spec in passed. destruct passed as [early passed]. intros n ?.
    destruct (N.le_gt_cases n e') as [|past]; [apply Z.eqb_eq, early; lia|].
    apply (on_machines_spec _ _ v _ _ _ _ is_valid both families) in passed as (signs & G' & M & start_G & start & Hv & passed & is_G & is_f).
    rewrite <- (automaton_sound _ _ _ _ _ _ _ _ _ is_G is_f v is_valid Hv) with (2 := passed); unfold spliced.
    - specialize (signs n past). destruct (N.leb_spec n e'); lia.
    - now intros m ->%N.leb_le.
  Qed.

  (** * Refutations *)

  (* For a heap too far to compute, as in wrong_far_heap. A true formula is unchanged by raising its negative values to 0. *)
  Definition far_formula_fails (how : layout) (heap x : N) (e : Z) (F : formula) : bool :=
    valid g rule and_also
    let (e', p) := families_of how in
    let (G, v) := sequences g rule (last_of how g) in
    let raised := If (Less F (Int 0)) (Int 0) F in
    let f := spliced v e' raised in let r := e' + 1 + (heap - e' - 1) mod p in let q := (heap - e' - 1) / p in
    (e <=? Z.of_N e')%Z and_also on_machines how G raised (fun G M start_G start => upsets g rule M e' p start_G G start f r q (f (r + q * p)) x).

  Theorem wrong_far_formula how heap x e F :
    satisfies g rule (fun v => has_formula v e F) -> far_formula_fails how heap x e F = true -> False.
  Proof.
    intros [_ claimed] [is_valid fails]%and_also_spec. destruct (families_of how) as [e' p] eqn:families. set (last := last_of _ _) in fails.
    pose proof (claimed _ (read_is_it (Table.reader g rule) last is_valid)) as all. cbn [read Table.reader] in all.
    pose proof (sequences_spec g rule is_valid last) as both. destruct (sequences g rule last) as [G v]. cbn [fst snd] in *.
    apply and_also_spec in fails as [?%Z.leb_le fails].
    apply (on_machines_spec _ _ v _ _ _ _ is_valid both families) in fails as (_ & G' & M & start_G & start & Hv & fails & is_G & is_f).
    apply (upsets_sound _ _ _ _ _ _ _ _ _ is_G is_f _ _ _ fails), (solves_ext g rule is_valid G' G' v); auto.
    intro n. unfold spliced. destruct (N.leb_spec n e'); auto. cbn [evaluate]. rewrite <- (all n) by lia.
    destruct (Z.ltb_spec (Z.of_N (v n)) 0); cbn; lia.
  Qed.
End Checks.
