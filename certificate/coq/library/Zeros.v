(* In normal play the losing heaps are the zeros of the values. So a reader or a law of the values gives one of the outcomes. *)
From Mexcheck Require Import Numbers Reader Lifting.

Section Zeros.
  Context {g : ruleset} {rule : pass_rule}.

  Lemma zeros_read (R : reader (is_sequence_of g rule)) : usable R = true ->
    forall last w, is_outcomes_of g rule w <-> forall n, w n = N.min 1 (read R last n).
  Proof.
    intros is_usable last w. split; [|exists (read R last); split; [now apply read_is_it|easy]].
    intros (v & Hv & zeros) n. now rewrite zeros, (proj1 (read_spec _ R is_usable last v) Hv).
  Qed.

  Definition reader (R : reader (is_sequence_of g rule)) : reader (is_outcomes_of g rule) :=
    {| read last := let v := read R last in fun n => N.min 1 (v n); read_spec := zeros_read R |}.

  Lemma zeros_obey (P Q : property) : satisfies g rule P ->
    (forall v w, P v -> (forall n, w n = N.min 1 (v n)) -> Q w) -> obeys (is_outcomes_of g rule) Q.
  Proof. intros [[v ?] all] passes. split; [now exists (fun n => N.min 1 (v n)), v|]. intros w (? & ? & ?). eauto. Qed.

  (* A value that climbs is not 0 after its first period. *)
  Theorem period e p s S e' : satisfies g rule (fun v => regular v e p s S) ->
    ((0 <? p) and_also ((if periodic p s S then e else Z.max 0 e + Z.of_N p) <=? e')%Z) = true ->
    obeys (is_outcomes_of g rule) (fun w => regular w e' p 0 []).
  Proof.
    intros known [positive%N.ltb_lt late%Z.leb_le]%and_also_spec. apply (zeros_obey _ _ known). intros v w related zeros n ?.
    split; [easy|intros _]. unfold regular in related. setoid_rewrite follows_rise in related. rewrite !zeros.
    destruct (periodic p s S) eqn:flat; rewrite related by lia.
    - pose proof (proj1 (follows_rise _ _ _ _ _) (periodic_follows (fun _ => 0) p s S n positive flat eq_refl)). cbv beta in *. lia.
    - replace n with (n - p + 1 * p) by lia. rewrite rise_periods, N.mul_1_l, related by lia. lia.
  Qed.
End Zeros.
