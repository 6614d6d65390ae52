(* Each rule's conditions as tests that Coq runs, and the proof that they suffice. *)
From Mexcheck Require Import Numbers Moves Octal GuySmith Corollary1 Theorem1 AllBut Lifting Machine Linear Automaton.

(* How to prove a relation. A plan is only a hint: a wrong one makes the check fail. *)
Inductive plan :=
  | Guy_Smith | One_time_window | All_but_window | Corollary_1 (h : option N) | Theorem_1 (h : N)
  (* From the relation's m-fold multiple past e'. *)
  | Lifted (e' m : N) (how : plan)
  (* The carry automaton on the lift to e' and p'; with a pass, over a relation of G's. *)
  | Automaton (e' p' : N)
  | Automaton_over (e' p' e0 p0 s0 : N) (S0 : list N) (how : plan).

(* Unlike &&, this does not run the second test if the first fails. *)
Notation "a 'and_also' b" := (if a : bool then b else false) (at level 61, right associativity, only parsing).

Lemma and_also_spec (a b : bool) : (a and_also b) = true <-> a = true /\ b = true.
Proof. apply andb_true_iff. Qed.

Definition all (tests : list bool) : bool := forallb id tests.

(* The least h with 2^h above every number listed. *)
Definition least_h (xs : list N) : N := N.size (fold_right N.max 0 xs).

Definition direct (v : N -> N) (p s : N) (S : list N) (first last : N) : bool :=
  every first last (fun n => v (n + p) =? v n + rise p s S n).

Section Plans.
  Variable g : ruleset.
  Let k := last_place g.

  Definition window_end e p := most_parts g * (e + p) + k.
  Definition repeats (v : N -> N) e p := every (e + 1) (window_end e p - p) (fun n => v (n + p) =? v n).

  (* A window rule's conditions, in the order of the checks in a result of mexcheck verify. *)
  Definition conditions (G v : N -> N) (e p s : N) (S : list N) (how : plan) : list bool :=
    let W := 2 * e + 6 * p in
    let in_S n := member (n mod p) S in
    match how with
    | Guy_Smith => [repeats G e p]
    | One_time_window => [repeats G e p; repeats v e p]
    | All_but_window => [every (e + 1) (e + 2 * k + 1) (fun n => G (n + p) =? G n + s)]
    | Corollary_1 h =>
        repeats G e p ::
        every (e + 1) (2 * (e + p) + k) (fun n => v (n + p) =? v n) ::
        match h with
        | Some h => [h =? least_h (map G (span 0 (e + p)) ++ map v (span 0 (e + p)))]
        | None => []
        end
    | Theorem_1 h =>
        [ k <=? p;
          repeats G e p;
          h =? least_h (map G (span 0 (e + p)) ++ map v (filter (fun j => (j <=? e) || in_S j) (span 0 W)));
          (* The middle test spares working out a huge 2^h. *)
          (0 <? s) and_also (h <? N.size s) and_also (s mod 2 ^ h =? 0);
          every (e + 1) W (fun n => if in_S n then v (n + p) =? v n else true);
          every (e + 1) W (fun n => if in_S n then true else v (n + p) =? v n + s);
          every 0 (e + p) (fun n => v n <? 5 * s) ]
    | _ => [false]
    end.

  Definition applies (rule : pass_rule) (p s : N) (S : list N) (how : plan) : bool :=
    match how, rule with
    | Guy_Smith, No_pass | One_time_window, One_time_pass => finite g && periodic p s S
    | All_but_window, No_pass => match g, S with All_but _, [] => true | _, _ => false end
    | Corollary_1 _, Heap_pass => finite g && (most_parts g <=? 2) && periodic p s S
    | Theorem_1 _, Heap_pass => finite g and_also (k <=? p) and_also octal (code_at g k)
    | _, _ => false
    end.

  (* The automaton for the relation of v, given the machines of G. *)
  Definition by_automaton rule start_G G v e p s S e' p' : bool :=
    let f := continued e p s S v in
    lifts_to e p e' p' and_also every 0 (e' + p') (fun n => f n =? v n) and_also
    automaton g rule linear e' p' start_G G (linear_start p s S f p') f.

  Fixpoint proves (rule : pass_rule) (G v : N -> N) (e p s : N) (S : list N) (how : plan) : bool :=
    (0 <? p) and_also
    match how, rule with
    | Lifted e' m how, _ =>
        (e <=? e') and_also (0 <? m) and_also direct v p s S (e + 1) (e' + m * p) and_also
        proves rule G v e' (m * p) (m * s) (lift_residues m p S) how
    | Automaton e' p', No_pass =>
        let f := continued e p s S v in by_automaton rule (linear_start p s S f p') f v e p s S e' p'
    | Automaton_over e' p' e0 p0 s0 S0 how, _ =>
        lifts_to e0 p0 e' p' and_also proves No_pass G G e0 p0 s0 S0 how and_also
        by_automaton rule (linear_start p0 s0 S0 G p') G v e p s S e' p'
    | _, _ => applies rule p s S how and_also all (conditions G v e p s S how)
    end.

  (* The largest heap that a plan reads. *)
  Fixpoint last_heap (e p : N) (how : plan) : N :=
    match how with
    | Guy_Smith | One_time_window => window_end e p
    | All_but_window => e + 2 * k + 1 + p
    | Corollary_1 _ => 2 * e + 3 * p + k
    | Theorem_1 _ => N.max (2 * e + 7 * p) (window_end e p)
    | Lifted e' m how => N.max (e' + m * p + p) (last_heap e' (m * p) how)
    | Automaton e' p' => e' + p'
    | Automaton_over e' p' e0 p0 _ _ how => N.max (e' + p') (last_heap e0 p0 how)
    end.

  (** * Soundness *)

  Lemma least_h_bounds xs x : In x xs -> x < 2 ^ least_h xs.
  Proof. intro. eapply N.le_lt_trans; [|apply N.size_gt]. now apply le_max. Qed.

  Lemma all_cons test more : all (test :: more) = true <-> test = true /\ all more = true.
  Proof. apply andb_true_iff. Qed.

  Lemma direct_spec v p s S first last : direct v p s S first last = true <-> forall n, first <= n <= last -> follows v p s S n.
  Proof. unfold direct. rewrite every_spec. setoid_rewrite N.eqb_eq. now setoid_rewrite follows_rise. Qed.

  Lemma repeats_sound rule G v e p : valid g rule = true -> finite g = true -> solves g rule G v ->
    (rule <> No_pass -> forall n, e < n -> G (n + p) = G n) -> repeats v e p = true -> forall n, e < n -> v (n + p) = v n.
  Proof.
    unfold repeats, window_end. rewrite every_spec. intros is_valid is_finite Hv ? window.
    apply (guy_smith g e p rule is_valid is_finite G); auto. intros n ? ?. apply N.eqb_eq, window. lia.
  Qed.

  Lemma theorem_1_sound G v e p s S h : valid g Heap_pass = true -> finite g = true -> octal (code_at g k) = true ->
    0 < p -> are_sequences g Heap_pass G v ->
    all (conditions G v e p s S (Theorem_1 h)) = true -> forall n, e < n -> follows v p s S n.
  Proof.
    intros is_valid is_finite is_octal ? both. cbn [conditions]. rewrite !all_cons, !and_also_spec, !every_spec.
    intros (long%N.leb_le & one & two%N.eqb_eq & (?%N.ltb_lt & _ & three%N.eqb_eq) & four & five & six & _).
    destruct (sequences_of_code g G v is_valid is_finite both).
    apply (theorem_1 (code_at g k) G v e p s h (s / 2 ^ h) S); auto.
    - now rewrite places_code_at.
    - now apply (repeats_sound No_pass G); [apply (valid_plain _ _ is_valid)| |apply both|..].
    - intros n ?. rewrite two. apply least_h_bounds, in_or_app. left. apply in_map, in_span. lia.
    - intros j kind. rewrite two. apply least_h_bounds, in_or_app. right. apply in_map, filter_In.
      rewrite in_span, orb_true_iff, N.leb_le, <- (reflect_iff _ _ (member_spec _ _)).
      destruct kind as [|[]]; split; auto; lia.
    - pose proof (N.div_mod s (2 ^ h) ltac:(lia)) as exact. rewrite three in exact. generalize dependent (s / 2 ^ h). nia.
    - intros n ? ?. specialize (four n ltac:(lia)). destruct (member_spec (n mod p) S); [now apply N.eqb_eq|easy].
    - intros n ? ?. specialize (five n ltac:(lia)). destruct (member_spec (n mod p) S); [easy|now apply N.eqb_eq].
    - intros n ?. apply N.ltb_lt, six. lia.
  Qed.

  Lemma window_sound rule G v e p s S how : valid g rule = true -> are_sequences g rule G v -> 0 < p ->
    (applies rule p s S how and_also all (conditions G v e p s S how)) = true -> forall n, e < n -> follows v p s S n.
  Proof.
    intros is_valid both ? [usable passed]%and_also_spec. pose proof both as [HG Hv].
    pose proof (fun is_finite => repeats_sound No_pass G G e p (valid_plain _ _ is_valid) is_finite HG ltac:(easy)) as G_repeats.
    assert (same : rule = No_pass -> forall n, v n = G n).
    { intros ->. apply (sound_everywhere g No_pass is_valid G G v HG). right. apply Hv. }
    destruct how, rule; try discriminate; cbn [applies] in usable; rewrite ?and_also_spec, ?andb_true_iff in usable.
    - apply all_cons, proj1 in passed. intros. apply periodic_follows; try easy. rewrite !same by easy. now apply G_repeats.
    - apply all_cons in passed as [? [? _]%all_cons]. intros. apply periodic_follows; try easy.
      apply (repeats_sound One_time_pass G v e); try easy. intros _. now apply G_repeats.
    - apply all_cons, proj1 in passed. rewrite every_spec in passed. unfold k in passed.
      assert (exists barred, g = All_but barred /\ S = []) as (barred & is & ->) by (clear - usable; destruct g, S; easy || eauto).
      rewrite is in HG, passed.
      intros n ?. apply follows_rise. rewrite !same by easy. apply (all_but_window barred G HG e); auto.
      intros. apply N.eqb_eq, passed. lia.
    - apply all_cons in passed as [? [window _]%all_cons]. rewrite every_spec in window. rewrite N.leb_le in usable.
      intros. apply periodic_follows; try easy. apply (corollary_1 g G v e); try easy; [now apply G_repeats|].
      intros. apply N.eqb_eq, window. lia.
    - now apply (theorem_1_sound G v e p s S h).
  Qed.

  Lemma by_automaton_sound rule start_G G v e p s S e' p' : valid g rule = true -> solves g rule G v -> 0 < p ->
    (lifts_to e p e' p' = true -> describes linear start_G e' p' G) ->
    by_automaton rule start_G G v e p s S e' p' = true -> forall n, e < n -> follows v p s S n.
  Proof.
    unfold by_automaton. rewrite !and_also_spec, every_spec. intros is_valid Hv positive described (lifts & early & passed) n later.
    pose proof (continued_follows e p s S positive v) as related.
    assert (same : forall n, continued e p s S v n = v n).
    { revert passed. apply automaton_sound; auto; [now apply (linear_describes e)|]. intros. apply N.eqb_eq, early. lia. }
    unfold follows. rewrite <- !same. now apply related.
  Qed.

  Lemma proves_period rule G v e p s S how : proves rule G v e p s S how = true -> 0 < p.
  Proof. destruct how; now intros [?%N.ltb_lt _]%and_also_spec. Qed.

  Theorem proves_sound how : forall rule G v e p s S, valid g rule = true -> are_sequences g rule G v ->
    proves rule G v e p s S how = true -> forall n, e < n -> follows v p s S n.
  Proof.
    induction how; intros rule G v e p s S is_valid both [positive%N.ltb_lt passed]%and_also_spec;
      try (revert passed; now apply window_sound); fold proves in passed.
    - rewrite !and_also_spec, direct_spec, N.leb_le, N.ltb_lt in passed. destruct passed as (? & m_positive & ? & ?).
      intros n ?. apply (lifting m p s S m_positive positive v (e + 1) e'); eauto; lia.
    - destruct rule; try discriminate. revert passed. apply by_automaton_sound; auto; [apply both|].
      intro. apply (linear_describes e); auto using continued_follows.
    - rewrite !and_also_spec in passed. destruct passed as (? & lemma & passed). revert passed.
      apply by_automaton_sound; auto; [apply both|]. intros _. apply (linear_describes e0); eauto using proves_period.
      apply (IHhow No_pass G); [apply (valid_plain _ _ is_valid)|split; apply both|easy].
  Qed.
End Plans.
