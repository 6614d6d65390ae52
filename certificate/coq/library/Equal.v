(* What any two readers show of an equality. *)
From Mexcheck Require Import Numbers Reader.

(* The other game's heap. The first heap that an equality covers is Z.to_N shift. *)
Definition counterpart (shift : Z) (m : N) : N := Z.to_N (Z.of_N m - shift).

Definition shifted (shift : Z) (v w : N -> N) : Prop := forall m, Z.to_N shift <= m -> v m = w (counterpart shift m).

Lemma are_equal_iff one other shift : are_equal one other shift <->
  (exists v, one v) /\ (exists w, other w) /\ forall v w, one v -> other w -> shifted shift v w.
Proof.
  unfold shifted, counterpart. split.
  - intros [[v Hv] all]. split; [eauto|]. split; [apply (all v Hv)|]. intros v' w Hv' Hw m ?. apply (proj2 (all v' Hv') w Hw). lia.
  - intros (? & ? & all). split; [easy|]. intros v Hv. split; [easy|]. intros w Hw m n ?. rewrite (all v w) by (assumption || lia). f_equal. lia.
Qed.

Definition agree (shift : Z) (last : N) (v w : N -> N) : bool := every (Z.to_N shift) last (fun m => v m =? w (counterpart shift m)).

Lemma agree_spec shift last v w : agree shift last v w = true <-> forall m, Z.to_N shift <= m <= last -> v m = w (counterpart shift m).
Proof. unfold agree. rewrite every_spec. now setoid_rewrite N.eqb_eq. Qed.

Section Readers.
  Context {one other : property} (R : reader one) (R' : reader other).

  Definition on_both (shift : Z) (last : N) (test : (N -> N) -> (N -> N) -> bool) : bool :=
    on_values R last (fun v => on_values R' (counterpart shift last) (test v)).

  Lemma by_both shift last test : (forall v w, one v -> other w -> test v w = true -> shifted shift v w) ->
    on_both shift last test = true -> are_equal one other shift.
  Proof.
    intros sound [first [second passed]%and_also_spec]%and_also_spec. apply are_equal_iff.
    split; [|split]; [eauto using (read_is_it R 0)|eauto using (read_is_it R' 0)|]. intros v w Hv Hw m ?.
    rewrite (proj1 (read_spec _ R first last v) Hv), (proj1 (read_spec _ R' second (counterpart shift last) w) Hw).
    apply sound; auto; now apply read_is_it.
  Qed.

  Theorem wrong_heap heap shift : are_equal one other shift ->
    on_both shift heap (fun v w => (Z.to_N shift <=? heap) && negb (v heap =? w (counterpart shift heap))) = true -> False.
  Proof.
    intros (_ & _ & claimed)%are_equal_iff (v & Hv & (w & Hw & [?%N.leb_le differs]%andb_true_iff)%witnessed)%witnessed.
    apply negb_true_iff, N.eqb_neq in differs. now apply differs, claimed.
  Qed.
End Readers.

Theorem itself {it} (R : reader it) shift : usable R && (shift =? 0)%Z = true -> are_equal it it shift.
Proof.
  intros [is_usable ->%Z.eqb_eq]%andb_true_iff. apply are_equal_iff. split; [|split]; [eauto using (read_is_it R 0)..|].
  intros v w Hv Hw m _. rewrite (read_spec _ R is_usable 0) in Hv, Hw. rewrite Hv, Hw. f_equal. unfold counterpart. lia.
Qed.

Theorem outcomes g h rule shift :
  are_equal (is_sequence_of g rule) (is_sequence_of h rule) shift -> are_equal (is_outcomes_of g rule) (is_outcomes_of h rule) shift.
Proof.
  rewrite !are_equal_iff. intros ([v ?] & [w ?] & all).
  split; [now exists (fun n => N.min 1 (v n)), v|]. split; [now exists (fun n => N.min 1 (w n)), w|].
  intros ? ? (v' & ? & zeros) (w' & ? & zeros') m ?. rewrite zeros, zeros'. f_equal. now apply all.
Qed.
