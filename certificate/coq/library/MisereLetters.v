(* The recursion of a subtraction game's outcomes in misere play. *)
From Mexcheck Require Import Numbers Recurrence Terms Runs Letters.
From Mexcheck Require Misere OutcomeWindow.
Local Open Scope Z_scope.

Definition next_in_misere (behind : list letter) : letter :=
  let own := map fst behind in let w := if has_move own then wins own else 1 in (w, w).

Lemma misere_follows moves : Forall (Z.lt 0) moves ->
  obeys (Misere.is_outcomes_of (subtraction moves)) (fun v => exists G, follows_from (1, 1) next_in_misere moves (letters v G)).
Proof.
  intro positive. pose proof (is_valid moves positive One_time_pass) as lone. split; [eexists; apply (misere_outcomes _ lone), (OutcomeWindow.outcome_recurs _ true lone)|].
  intros w rule%(misere_outcomes _ lone). exists w. apply each_heap.
  - unfold letters, extended. cbn. destruct (rule 0%N) as [? lost]. enough (w 0 = 1)%N as -> by easy.
    enough (w 0 <> 0)%N by lia. intros [[m [? _]] _]%lost. lia.
  - intros n view _ own _. unfold next_in_misere, wins. rewrite own. destruct (rule n) as [? lost].
    pose proof (in_behind moves positive w n 0) as losing. cbn [Z.of_N] in losing.
    destruct (has_move_spec moves positive w n); [destruct (among_spec 0 (behind moves w n)) as [(m & ? & ?)%losing|absent]|].
    + assert (w n <> 0%N) by (intros [_ all]%lost; now apply (all m)). f_equal; lia.
    + rewrite (proj2 lost); [easy|]. split; auto. intros m ? ?. apply absent, losing. eauto.
    + assert (w n <> 0%N) by tauto. f_equal; lia.
Qed.

Definition outcomes := Build_recursion Misere.is_outcomes_of _ _ misere_follows.
