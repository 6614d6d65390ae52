(* Ties a sequence's definition to a function that Coq can run, and takes a statement apart. *)
From Mexcheck Require Import Numbers.

Definition property := (N -> N) -> Prop.

(* Whatever last is, read last is the whole sequence. It is quick up to that heap, if its table is made once. *)
Record reader (it : property) := {
  usable : bool;
  read : N -> N -> N;
  read_spec : usable = true -> forall last v, it v <-> forall n, v n = read last n }.
Arguments usable {it}.
Arguments read {it}.

Definition extensional (P : property) := forall v v', (forall n, v n = v' n) -> P v -> P v'.

Section Reading.
  Context {it : property} (R : reader it).

  Definition on_values (last : N) (test : (N -> N) -> bool) : bool := usable R and_also test (read R last).

  Lemma read_is_it last : usable R = true -> it (read R last).
  Proof. intro is_usable. now apply (read_spec _ R is_usable last). Qed.

  Lemma obeys_read last P : usable R = true -> extensional P -> P (read R last) -> obeys it P.
  Proof.
    intros is_usable ext ?. split; [eauto using (read_is_it last)|].
    intros v is_it. eapply ext; [|eassumption]. symmetry. now apply (read_spec _ R is_usable).
  Qed.

  Lemma by_test last test P : extensional P -> (forall v, it v -> test v = true -> P v) -> on_values last test = true -> obeys it P.
  Proof. intros ext sound [is_usable passed]%and_also_spec. apply (obeys_read last); auto using read_is_it. Qed.

  Lemma witnessed last test : on_values last test = true -> exists v, it v /\ test v = true.
  Proof. intros [? ?]%and_also_spec. eauto using read_is_it. Qed.
End Reading.

Section Statements.
  Context {it : property}.

  Lemma obeys_weaker (P Q : property) : obeys it P -> (forall v, it v -> P v -> Q v) -> obeys it Q.
  Proof. intros [? ?] ?. split; auto. Qed.

  Lemma in_turn (P Q : property) : obeys it P -> (obeys it P -> obeys it Q) -> obeys it (fun v => P v /\ Q v).
  Proof. intros first second. destruct (second first), first. split; auto. Qed.

  Lemma each_part (P Q : property) : obeys it (fun v => P v /\ Q v) -> obeys it P /\ obeys it Q.
  Proof. intro both. split; apply (obeys_weaker _ _ both); tauto. Qed.

  Lemma some_preperiod (P : Z -> property) e : obeys it (P e) -> obeys it (fun v => exists e, P e v).
  Proof. intro known. apply (obeys_weaker _ _ known). eauto. Qed.
End Statements.

(** * Tactics *)

(* The kernel would be slow to unfold holds itself, around a long list. *)
Lemma fields c pass e p s S first xs : holds (Build_claim c pass e p s S first xs) <->
  obeys (is_sequence_of (Code c) (rule_for pass)) (fun v => regular v e p s S /\ has_values v first xs).
Proof. reflexivity. Qed.

Ltac unfold_claim :=
  lazymatch goal with
  | |- holds _ => refine (proj2 (fields _ _ _ _ _ _ _ _) _)
  | |- _ => unfold satisfies
  end.

(* Leaves the computation to the kernel, which runs it once, at Qed. *)
Ltac computed := vm_cast_no_check (eq_refl true).

(* Closes a premise of a rule: its test, or a part of the claim. *)
Ltac settle := lazymatch goal with |- _ = true => computed | |- _ => eassumption end.

(* Gives a goal for each part of a claim, which may use the parts before it. *)
Ltac parts :=
  unfold_claim; repeat lazymatch goal with |- obeys _ (fun v => _ /\ _) => apply in_turn; [|intro] end.

Ltac past e :=
  unfold_claim; lazymatch goal with |- obeys _ (fun v => exists e, @?P e v) => apply (some_preperiod P e); cbv beta end.

Ltac take_apart :=
  repeat match goal with both : obeys _ (fun v => _ /\ _) |- _ => apply each_part in both; destruct both end.

(* Assumes each part of a claim that is to be refuted. *)
Ltac suppose :=
  lazymatch goal with
  | |- ~ holds _ => intros ?%(proj1 (fields _ _ _ _ _ _ _ _))
  | |- _ => unfold satisfies; intro
  end; take_apart.
