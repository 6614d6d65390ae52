(* The three operations from which every formula is compiled, each done a bit at a time. *)
From Mexcheck Require Import Numbers Machine Transducer.
Local Open Scope Z_scope.

(* An operation keeps one number. Given it and what is left of x and y, finish is what is left of the result. *)
Record operation := {
  step : Z -> bool -> bool -> bool -> option Z; (* on a bit of x, of y and of the result *)
  finish : Z -> Z -> Z -> option Z;
  step_spec : forall m a b d x y z,
    finish m (zbit a x) (zbit b y) = Some (zbit d z) <-> exists m', step m a b d = Some m' /\ finish m' x y = Some z }.

Definition exactly (x k : Z) : option Z := let z := x / k in if (0 <? k) && (k * z =? x) then Some z else None.

Lemma exactly_spec x k z : exactly x k = Some z <-> 0 < k /\ k * z = x.
Proof.
  unfold exactly. destruct (Z.ltb_spec 0 k); [|split; [easy|lia]]. destruct (Z.eqb_spec (k * (x / k)) x) as [|wrong]; cbn [andb].
  - split; [now intros [= <-]|]. intros []. f_equal. nia.
  - split; [easy|]. intros [_ <-]. now rewrite (Z.mul_comm k z), Z.div_mul, Z.mul_comm in wrong by lia.
Qed.

(* The result z has m + i x + j y = k z. *)
Definition solving (i j k : Z) : operation.
Proof.
  refine {| step m a b d := exactly (m + i * Z.b2z a + j * Z.b2z b - k * Z.b2z d) 2; finish m x y := exactly (m + i * x + j * y) k |}.
  abstract (intros; setoid_rewrite exactly_spec; unfold zbit; split; [exists (k * z - i * x - j * y)|intros []]; lia).
Defined.

Section Bitwise.
  Variables (on_bits : bool -> bool -> bool) (op : Z -> Z -> Z).
  Hypothesis spec : forall x y i, Z.testbit (op x y) i = on_bits (Z.testbit x i) (Z.testbit y i).

  Lemma op_zbit a x b y : op (zbit a x) (zbit b y) = zbit (on_bits a b) (op x y).
  Proof.
    apply Z.bits_inj'. intros i ?. rewrite spec. unfold zbit. destruct (Z.eq_dec i 0) as [->|]; [now rewrite !Z.testbit_0_r|].
    replace i with (Z.succ (i - 1)) by lia. now rewrite !Z.testbit_succ_r, spec by lia.
  Qed.

  Lemma bitwise_step (m : Z) a b d x y z : Some (op (zbit a x) (zbit b y)) = Some (zbit d z) <->
    exists m', (if Bool.eqb (on_bits a b) d then Some m else None) = Some m' /\ Some (op x y) = Some z.
  Proof.
    rewrite op_zbit. split.
    - intro same. assert (zbit (on_bits a b) (op x y) = zbit d z) as [-> ->]%zbit_inj by congruence. rewrite eqb_reflx. eauto.
    - intros (m' & ? & ?). destruct (Bool.eqb_spec (on_bits a b) d); congruence.
  Qed.

  Definition bitwise : operation :=
    {| step m a b d := if Bool.eqb (on_bits a b) d then Some m else None; finish _ x y := Some (op x y); step_spec := bitwise_step |}.
End Bitwise.

(* Every bit of this is set if x is negative, and none if not. *)
Definition sign_mask (x : Z) : Z := if x <? 0 then -1 else 0.

Lemma sign_step m a d x z : (if m =? sign_mask (zbit a x) then Some m else None) = Some (zbit d z) <->
  exists m', (if m =? - Z.b2z d then Some m else None) = Some m' /\ (if m' =? sign_mask x then Some m' else None) = Some z.
Proof.
  assert (guard : forall u v w, (if u =? v then Some u else None) = Some w <-> u = v /\ u = w)
    by (intros u v w; destruct (Z.eqb_spec u v); intuition (auto; congruence)).
  setoid_rewrite guard. unfold sign_mask. destruct (Z.ltb_spec (zbit a x) 0), (Z.ltb_spec x 0); unfold zbit in *;
    (split; [exists m|intros []]); destruct a, d; cbn [Z.b2z] in *; lia.
Qed.

(* The number kept is a guess at the result. *)
Definition guessing_sign : operation :=
  {| step m _ _ d := if m =? - Z.b2z d then Some m else None; finish m x _ := if m =? sign_mask x then Some m else None;
     step_spec m a _ d x _ z := sign_step m a d x z |}.

(** * An operation beside the machines of x and y *)

Definition together : Type := Z * positive * positive.

Definition compare_together (s t : together) : comparison :=
  let '(m, i, j) := s in let '(m', i', j') := t in Pos.compare i i' and_then Pos.compare j j' and_then Z.compare m m'.

Lemma compare_together_eq s t : compare_together s t = Eq -> s = t.
Proof.
  destruct s as [[]], t as [[]]. now intros [->%Pos.compare_eq [->%Pos.compare_eq ->%Z.compare_eq]%and_then_eq]%and_then_eq.
Qed.

Definition product (op : operation) (A B : transducer positive) : transducer together :=
  {| moves '(m, i, j) '(b, d) :=
       flat_map (fun '(u, v) => flat_map (fun i' => flat_map (fun j' =>
         match step op m u v d with Some m' => [(m', i', j')] | None => [] end) (moves B j (b, v))) (moves A i (b, u))) letters;
     ends '(m, i, j) := match ends A i, ends B j with Some x, Some y => finish op m x y | _, _ => None end |}.

Theorem runs_product op A B q m i j z :
  runs (product op A B) (m, i, j) q z <-> exists x y, runs A i q x /\ runs B j q y /\ finish op m x y = Some z.
Proof.
  apply (runs_meaning _ (fun '(m, i, j) q z => exists x y, runs A i q x /\ runs B j q y /\ finish op m x y = Some z));
    clear; intros [[m i] j]; cbn [product moves ends].
  - intro z. setoid_rewrite runs_0. split; [now intros (x & y & -> & -> & ?)|]. destruct (ends A i), (ends B j); eauto; easy.
  - intros b q d z ?. split.
    + intros (x & y & from_A & from_B & result). destruct (zbit_cases x) as (u & x' & ->), (zbit_cases y) as (v & y' & ->).
      apply runs_bit in from_A as (i' & ? & ?), from_B as (j' & ? & ?); auto. apply step_spec in result as (m' & stepped & ?).
      exists (m', i', j'). split; [|eauto]. apply in_flat_map. exists (u, v). split; [apply in_letters|].
      apply in_flat_map. exists i'. split; auto. apply in_flat_map. exists j'. rewrite stepped. cbn; auto.
    + intros (s & ([u v] & _ & (i' & ? & (j' & ? & listed)%in_flat_map)%in_flat_map)%in_flat_map & later).
      destruct (step op m u v d) as [m'|] eqn:stepped; [destruct listed as [<-|[]]|easy]. destruct later as (x & y & ? & ? & ?).
      exists (zbit u x), (zbit v y). rewrite !runs_bit, step_spec by assumption. eauto 10.
Qed.
