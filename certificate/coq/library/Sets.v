(* Finite sets of numbers, split by their lowest bit, which is how XOR and the automaton read them. *)
From Mexcheck Require Import Numbers Machine.

(* Zero is {0}. Equal sets are built equal, which the automaton needs only in order to end. *)
Inductive set := Empty | Zero | Node (even odd : set).

Fixpoint contains (A : set) (x : N) : bool :=
  match A with
  | Empty => false
  | Zero => x =? 0
  | Node even odd => if N.odd x then contains odd (N.div2 x) else contains even (N.div2 x)
  end.

Definition has (A : set) (x : N) : Prop := contains A x = true.

Lemma has_empty x : has Empty x <-> False.
Proof. easy. Qed.

Lemma has_zero x : has Zero x <-> x = 0.
Proof. apply N.eqb_eq. Qed.

Lemma has_node even odd b x : has (Node even odd) (bit b x) <-> has (if b then odd else even) x.
Proof. unfold has. cbn [contains]. rewrite odd_bit, div2_bit. now destruct b. Qed.

Definition half (b : bool) (A : set) : set :=
  match A with Node even odd => if b then odd else even | _ => if b then Empty else A end.

Lemma has_half A b x : has (half b A) x <-> has A (bit b x).
Proof. destruct A; [| |now rewrite has_node]; now destruct b, x. Qed.

Fixpoint with_zero (A : set) : set :=
  match A with Node even odd => Node (with_zero even) odd | _ => Zero end.

Lemma has_with_zero A : forall x, has (with_zero A) x <-> x = 0 \/ has A x.
Proof.
  induction A; intro x; cbn [with_zero]; rewrite ?has_zero, ?has_empty; try tauto.
  destruct (bit_cases x) as ([] & y & ->); rewrite !has_node, ?IHA1, bit_spec; intuition lia.
Qed.

Fixpoint union (A B : set) : set :=
  match A, B with
  | Empty, _ => B
  | _, Empty => A
  | Zero, _ => with_zero B
  | _, Zero => with_zero A
  | Node a0 a1, Node b0 b1 => Node (union a0 b0) (union a1 b1)
  end.

Lemma has_union A : forall B x, has (union A B) x <-> has A x \/ has B x.
Proof.
  induction A; intros [] x; cbn [union]; rewrite ?has_with_zero, ?has_zero, ?has_empty; try tauto.
  destruct (bit_cases x) as ([] & y & ->); rewrite !has_node; auto.
Qed.

Definition node (even odd : set) : set :=
  match odd, even with Empty, Empty => Empty | Empty, Zero => Zero | _, _ => Node even odd end.

Lemma has_smart_node even odd b x : has (node even odd) (bit b x) <-> has (if b then odd else even) x.
Proof. rewrite <- has_half. now destruct odd, even, b. Qed.

Fixpoint flip (x : positive) (A : set) : set :=
  match A with
  | Empty => Empty
  | Zero => match x with xH => Node Empty Zero | xO x => Node (flip x A) Empty | xI x => Node Empty (flip x A) end
  | Node even odd =>
      match x with
      | xH => node odd even
      | xO x => node (flip x even) (flip x odd)
      | xI x => node (flip x odd) (flip x even)
      end
  end.

(* {x XOR y : y in A} *)
Definition xor_all (x : N) (A : set) : set := match x with 0 => A | N.pos x => flip x A end.

Lemma has_xor_all x A y : has (xor_all x A) y <-> has A (N.lxor x y).
Proof.
  destruct x as [|x]; [easy|]. cbn [xor_all]. revert A y.
  induction x; intros A y; destruct (bit_cases y) as (b & z & ->);
    [change (N.pos x~1) with (bit true (N.pos x))|change (N.pos x~0) with (bit false (N.pos x))|change 1 with (bit true 0)];
    rewrite xor_bit, <- (has_half A); destruct A; cbn [flip]; rewrite ?has_smart_node, ?has_node;
    destruct b; cbn [half xorb]; easy.
Qed.

Definition single (x : N) : set := xor_all x Zero.

Lemma has_single x y : has (single x) y <-> y = x.
Proof. unfold single. rewrite has_xor_all, has_zero, N.lxor_eq_0_iff. easy. Qed.

Fixpoint add_positive (x : positive) (A : set) {struct A} : set :=
  match A with
  | Node even odd =>
      match x with
      | xH => Node even (with_zero odd)
      | xO x => Node (add_positive x even) odd
      | xI x => Node even (add_positive x odd)
      end
  | _ => union (flip x Zero) A
  end.

Definition add (x : N) (A : set) : set := match x with 0 => with_zero A | N.pos x => add_positive x A end.

Lemma has_add x A y : has (add x A) y <-> y = x \/ has A y.
Proof.
  destruct x as [|x]; [apply has_with_zero|]. cbn [add]. revert x y.
  induction A; intros x y; cbn [add_positive]; [now rewrite has_union, (has_single (N.pos x))..|].
  destruct x, (bit_cases y) as ([] & z & ->); rewrite !has_node, ?IHA1, ?IHA2, ?has_with_zero, bit_spec; intuition lia.
Qed.

Lemma has_xor_image x A y : has (xor_all x A) y <-> exists z, has A z /\ y = N.lxor x z.
Proof.
  rewrite has_xor_all. split; [exists (N.lxor x y)|intros (z & ? & ->)]; now rewrite xor_twice.
Qed.

Fixpoint mex (A : set) : N :=
  match A with
  | Empty => 0
  | Zero => 1
  | Node even odd => N.min (bit false (mex even)) (bit true (mex odd))
  end.

Lemma mex_spec A : is_mex (has A) (mex A).
Proof.
  induction A as [| |even [no0 all0] odd [no1 all1]]; cbn [mex]; split; try easy.
  - intros x ?. lia.
  - intros x ?. apply has_zero. lia.
  - apply N.min_case; now rewrite has_node.
  - intros x. destruct (bit_cases x) as ([] & y & ->); rewrite has_node, !bit_spec; intro; [apply all1|apply all0]; lia.
Qed.

Definition is_empty (A : set) : bool := match A with Empty => true | _ => false end.

Fixpoint inhabited (A : set) : bool :=
  match A with Empty => false | Zero => true | Node even odd => inhabited even || inhabited odd end.

Lemma inhabited_spec A : inhabited A = true <-> exists x, has A x.
Proof.
  induction A; cbn [inhabited]; [now split; [|intros []]|split; [now exists 0|easy]|]. rewrite orb_true_iff, IHA1, IHA2. split.
  - intros [[x]|[x]]; [exists (bit false x)|exists (bit true x)]; now apply has_node.
  - intros [x found]. destruct (bit_cases x) as ([] & y & ->); rewrite has_node in found; eauto.
Qed.

Fixpoint compare_sets (A B : set) : comparison :=
  match A, B with
  | Empty, Empty | Zero, Zero => Eq
  | Node a0 a1, Node b0 b1 => compare_sets a0 b0 and_then compare_sets a1 b1
  | Empty, _ | Zero, Node _ _ => Lt
  | _, _ => Gt
  end.

Lemma compare_sets_eq A : forall B, compare_sets A B = Eq -> A = B.
Proof. induction A; intros []; try easy. intros [? ?]%and_then_eq. f_equal; auto. Qed.
