(* What one heap shows of a formula: that it is false, or that its e is the least. *)
From Mexcheck Require Import Numbers Reader.
From Mexcheck Require Export Formula.

Lemma formula_ext e F v v' : (forall n, v n = v' n) -> has_formula v e F -> has_formula v' e F.
Proof. unfold has_formula. intros same all n. rewrite <- same. apply all. Qed.

Definition right_at (v : N -> N) (F : formula) (n : N) : bool := (Z.of_N (v n) =? evaluate F (Z.of_N n))%Z.

Section Heaps.
  Context {it : property} (R : reader it).

  (* A negative value needs no table. *)
  Definition wrong_at (heap : N) (F : formula) : bool :=
    if (evaluate F (Z.of_N heap) <? 0)%Z then true else on_values R heap (fun v => negb (right_at v F heap)).

  Lemma wrong_at_sound heap F v e : wrong_at heap F = true -> it v -> has_formula v e F -> (Z.of_N heap <= e)%Z.
  Proof.
    unfold wrong_at. intros fails Hv right. specialize (right heap). destruct (Z.ltb_spec (evaluate F (Z.of_N heap)) 0); [lia|].
    apply and_also_spec in fails as [is_usable ?%negb_true_iff%Z.eqb_neq].
    rewrite (proj1 (read_spec _ R is_usable heap v) Hv) in right. lia.
  Qed.

  Theorem wrong_formula heap e F : obeys it (fun v => has_formula v e F) -> ((e <? Z.of_N heap)%Z and_also wrong_at heap F) = true -> False.
  Proof. intros [[v Hv] claimed] [?%Z.ltb_lt fails]%and_also_spec. apply (wrong_at_sound _ _ v e) in fails; auto. lia. Qed.

  Theorem least e F : obeys it (fun v => has_formula v e F) ->
    (if (e <=? 0)%Z then true else wrong_at (Z.to_N e) F) = true -> obeys it (fun v => is_least_for v e F).
  Proof.
    intros claimed fails. apply (obeys_weaker _ _ claimed). intros v Hv _ e' ?.
    destruct (Z.leb_spec e 0); [lia|]. apply (wrong_at_sound _ _ v e') in fails; auto. lia.
  Qed.
End Heaps.
