(* A plan is a rule's conditions, as tests that Coq runs, with the proof that they suffice. It is only a hint: a wrong
   one makes the test fail. Each rule's own file has its plan, so that a claim compiles only the rules that it uses. *)
From Mexcheck Require Import Numbers Moves Lifting.

Definition all (tests : list bool) : bool := forallb id tests.

Lemma all_cons test more : all (test :: more) = true <-> test = true /\ all more = true.
Proof. apply andb_true_iff. Qed.

Section Plans.
  Variables (applies : ruleset -> pass_rule -> N -> N -> list N -> bool)
            (conditions : ruleset -> pass_rule -> (N -> N) -> (N -> N) -> N -> N -> N -> list N -> list bool).

  Definition suffice : Prop := forall g rule G v e p s S, valid g rule = true -> are_sequences g rule G v -> 0 < p ->
    applies g rule p s S = true -> all (conditions g rule G v e p s S) = true -> forall n, e < n -> follows v p s S n.
End Plans.

(* A window's conditions are in the order of the checks in a result of mexcheck verify. *)
Record plan := {
  applies : _; conditions : _; conditions_suffice : suffice applies conditions;
  last_heap : ruleset -> N -> N -> N (* the largest that they read, given e and p *) }.

Definition proves (how : plan) g rule G v e p s S : bool :=
  (0 <? p) and_also applies how g rule p s S and_also all (conditions how g rule G v e p s S).

Lemma proves_period how g rule G v e p s S : proves how g rule G v e p s S = true -> 0 < p.
Proof. now intros [?%N.ltb_lt _]%and_also_spec. Qed.

Theorem proves_sound how g rule G v e p s S : valid g rule = true -> are_sequences g rule G v ->
  proves how g rule G v e p s S = true -> forall n, e < n -> follows v p s S n.
Proof. unfold proves. rewrite !and_also_spec, N.ltb_lt. intros ? ? (? & ? & ?). now apply (conditions_suffice how g rule G). Qed.

Lemma plain_sequences g rule G v : valid g rule = true -> are_sequences g rule G v -> valid g No_pass = true /\ are_sequences g No_pass G G.
Proof. intros ?%valid_plain [? _]. easy. Qed.

Lemma no_pass_is_plain g G v : valid g No_pass = true -> are_sequences g No_pass G v -> forall n, v n = G n.
Proof. intros is_valid [HG Hv]. apply (sound_everywhere g No_pass is_valid G G v HG). right. apply Hv. Qed.

(* The least h with 2^h above every number listed. *)
Definition least_h (xs : list N) : N := N.size (fold_right N.max 0 xs).

Lemma least_h_bounds xs x : In x xs -> x < 2 ^ least_h xs.
Proof. intro. eapply N.le_lt_trans; [|apply N.size_gt]. now apply le_max. Qed.

(* From the relation's m-fold multiple past e'. *)
Section Lifted.
  Variables (e' m : N) (how : plan).

  Lemma lift_suffices : suffice (fun _ _ _ _ _ => 0 <? m) (fun g rule G v e p s S =>
    [(e <=? e') and_also direct v p s S (e + 1) (e' + m * p) and_also proves how g rule G v e' (m * p) (m * s) (lift_residues m p S)]).
  Proof.
    intros g rule G v e p s S is_valid both positive m_positive%N.ltb_lt [passed _]%all_cons.
    rewrite !and_also_spec, direct_spec, N.leb_le in passed. destruct passed as (? & ? & ?).
    intros n ?. apply (lifting m p s S m_positive positive v (e + 1) e'); eauto using proves_sound; lia.
  Qed.

  Definition lifted := Build_plan _ _ lift_suffices (fun g _ p => N.max (e' + m * p + p) (last_heap how g e' (m * p))).
End Lifted.
