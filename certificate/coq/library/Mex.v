(* The mex is unique, and it is computed from a binary trie of numbers. *)
From Coq Require Import Lia.
From Mexcheck Require Import Game.

(* Only the numbers up to the mex decide it. *)
Lemma mex_agree A B a b :
  is_mex A a -> is_mex B b -> (forall x, x <= a -> B x <-> A x) -> b = a.
Proof.
  intros [notA allA] [notB allB] same. destruct (N.lt_trichotomy a b) as [L|[L|L]]; auto.
  - destruct notA. apply same; auto. lia.
  - destruct notB. apply same; auto. lia.
Qed.

Lemma mex_unique A a b : is_mex A a -> is_mex A b -> b = a.
Proof. intros Ha Hb. now apply (mex_agree A A). Qed.

Lemma mex_iff A B m : (forall x, A x <-> B x) -> is_mex A m <-> is_mex B m.
Proof. intro same. unfold is_mex. now setoid_rewrite same. Qed.

Inductive set := Empty | Node (even : set) (one : bool) (odd : set).

Fixpoint find (x : positive) (A : set) : bool :=
  match A with
  | Empty => false
  | Node l o r => match x with xH => o | xO x => find x l | xI x => find x r end
  end.

Fixpoint insert (x : positive) (A : set) : set :=
  match A with
  | Empty =>
      match x with
      | xH => Node Empty true Empty
      | xO x => Node (insert x Empty) false Empty
      | xI x => Node Empty false (insert x Empty)
      end
  | Node l o r =>
      match x with
      | xH => Node l true r
      | xO x => Node (insert x l) o r
      | xI x => Node l o (insert x r)
      end
  end.

Definition has (A : set) (x : N) : Prop := find (N.succ_pos x) A = true.
Definition add (x : N) (A : set) : set := insert (N.succ_pos x) A.

Lemma has_empty x : has Empty x <-> False.
Proof. unfold has. now destruct (N.succ_pos x). Qed.

Lemma find_insert x : forall A y, find y (insert x A) = true <-> y = x \/ find y A = true.
Proof.
  assert (none : forall y, find y Empty = false) by now intros [].
  induction x; intros [|l o r] [y|y|]; cbn; rewrite ?IHx, ?none; intuition congruence.
Qed.

Lemma has_add x A y : has (add x A) y <-> y = x \/ has A y.
Proof.
  unfold has, add. rewrite find_insert.
  pose proof (N.succ_pos_spec x). pose proof (N.succ_pos_spec y). intuition lia.
Qed.

Fixpoint bound (A : set) : N :=
  match A with Empty => 0 | Node l _ r => 2 * N.max (bound l) (bound r) + 1 end.

Lemma find_bound A : forall x, find x A = true -> N.pos x <= bound A.
Proof.
  induction A as [|l IHl o r IHr]; intros [x|x|] found; try discriminate; cbn [bound].
  - apply IHr in found. lia.
  - apply IHl in found. lia.
  - lia.
Qed.

Fixpoint first_gap (fuel : nat) (A : set) (m : N) : N :=
  match fuel with
  | O => m
  | S fuel => if find (N.succ_pos m) A then first_gap fuel A (N.succ m) else m
  end.

Definition mex (A : set) : N := first_gap (N.to_nat (bound A)) A 0.

Lemma first_gap_spec A fuel : forall m,
  bound A <= m + N.of_nat fuel -> (forall x, x < m -> has A x) ->
  is_mex (has A) (first_gap fuel A m).
Proof.
  induction fuel; intros m enough below; cbn [first_gap].
  - split; auto. intros found%find_bound. rewrite N.succ_pos_spec in found. lia.
  - destruct (find (N.succ_pos m) A) eqn:found.
    + apply IHfuel; [lia|]. intros x ?. destruct (N.eq_dec x m) as [->|]; auto. apply below. lia.
    + split; auto. unfold has. congruence.
Qed.

Lemma mex_spec A : is_mex (has A) (mex A).
Proof. apply first_gap_spec; lia. Qed.
