(* A true misere quotient gives the outcome of each heap that it covers, and its period is a law of the outcomes. *)
From Mexcheck Require Import Numbers Reader Misere Play Presentation Quotient.
From Mexcheck Require Sums.

Section Known.
  Context {Q : quotient} (known : decides Q).

  Lemma lone_heap n : covered Q n -> (second_wins (moves_of (played Q)) [n] <-> in_p_set Q [n]) /\ (first_wins (moves_of (played Q)) [n] <-> ~ in_p_set Q [n]).
  Proof. intro. apply known. auto. Qed.

  Section Reading.
    Variables generators order : N.

    Definition pretended : N -> N :=
      let T := table_of (rules_of (relations Q)) generators order in
      let P := in_P T Q in let listed := N.of_nat (length (pretending Q)) in
      fun n => if (0 <? n) && match repeats Q with None => n <=? listed | _ => true end
               then (if P (value_in T Q [n]) then 0 else 1) else Sums.outcome (played Q) (Sums.remembered (played Q) 0) n.

    Lemma pretended_reads : with_table Q generators order (fun _ => true) = true ->
      forall (last : N) w, is_outcomes_of (played Q) w <-> forall n, w n = pretended n.
    Proof.
      intros (is_playable & _ & _ & exact_P)%with_table_spec _. apply Sums.only_outcomes. intro n. unfold pretended. cbv zeta.
      destruct (_ && _) eqn:within; [|now apply Sums.remembered_outcomes]. apply andb_true_iff in within as [?%N.ltb_lt bounded].
      destruct (lone_heap n) as [-> ->]; [split; [easy|]; intro E; rewrite E in bounded; now apply N.leb_le|].
      rewrite <- exact_P. destruct (in_P _ _ _); [left|right]; easy.
    Qed.

    Definition reader : reader (is_outcomes_of (played Q)) := {| read _ := pretended; read_spec := pretended_reads |}.
  End Reading.

  Theorem period e p :
    (playable (played Q) and_also match repeats Q with Some (e', p') => (Z.of_N e' <=? e)%Z && (p' =? p) && (0 <? p) | None => false end) = true ->
    obeys (is_outcomes_of (played Q)) (fun w => regular w e p 0 []).
  Proof.
    intros [is_playable passed]%and_also_spec. destruct (repeats Q) as [[e' p']|] eqn:E; [|easy].
    rewrite !andb_true_iff, Z.leb_le, N.eqb_eq, N.ltb_lt in passed. destruct passed as [[? ->] ?].
    split; [eexists; exact (Sums.remembered_outcomes _ is_playable 0)|]. intros w all n ?. split; [easy|intros _].
    assert (in_p_set Q [n + p] <-> in_p_set Q [n]) by (unfold in_p_set; cbn [flat_map]; now rewrite (word_repeats _ _ _ _ E) by lia).
    destruct (lone_heap n), (lone_heap (n + p)); try (split; [lia|congruence]).
    destruct (all n) as [[-> ?]|[-> ?]], (all (n + p)) as [[-> ?]|[-> ?]]; tauto.
  Qed.
End Known.
