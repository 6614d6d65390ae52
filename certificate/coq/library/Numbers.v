(* Facts about natural numbers: induction, ranges, and XOR with a small number. *)
From Coq Require Export Bool Setoid Morphisms PeanoNat NArith Nnat Lia.
From Mexcheck Require Export Game.

Lemma strong_induction (P : N -> Prop) :
  (forall n, (forall m, m < n -> P m) -> P n) -> forall n, P n.
Proof. apply (well_founded_ind N.lt_wf_0). Qed.

(* Coq 8.16 and Rocq 9 have no common name for this. *)
Lemma mod_add_periods n q p : p <> 0 -> (n + q * p) mod p = n mod p.
Proof.
  intro nonzero. symmetry. apply (N.mod_unique _ _ (n / p + q)); [now apply N.mod_lt|].
  rewrite (N.div_mod n p nonzero) at 1. lia.
Qed.

Lemma mod_add_period n p : 0 < p -> (n + p) mod p = n mod p.
Proof. intros. rewrite <- (mod_add_periods n 1 p) by lia. f_equal. lia. Qed.

Lemma divide_by p n : 0 < p -> exists q r, n = r + q * p /\ r < p /\ n / p = q /\ n mod p = r.
Proof.
  intro. exists (n / p), (n mod p). repeat split; [|apply N.mod_lt; lia].
  rewrite (N.div_mod n p) at 1 by lia. lia.
Qed.

(* Every heap past e is in one of the families e + 1, ..., e + p. *)
Lemma family_of e p n : 0 < p -> e < n -> exists r q, e < r <= e + p /\ n = r + q * p.
Proof.
  intros positive ?. destruct (divide_by p (n - e - 1) positive) as (q & r & ? & ? & _).
  exists (e + 1 + r), q. lia.
Qed.

(* Unlike &&, this does not run the second test if the first fails. *)
Notation "a 'and_also' b" := (if a : bool then b else false) (at level 61, right associativity, only parsing).

Lemma and_also_spec (a b : bool) : (a and_also b) = true <-> a = true /\ b = true.
Proof. apply andb_true_iff. Qed.

(** * Binary digits *)

(* The number with low bit b, and n above it. *)
Definition bit (b : bool) (n : N) : N := if b then N.succ_double n else N.double n.

Lemma bit_spec b n : bit b n = 2 * n + (if b then 1 else 0).
Proof. destruct b, n; reflexivity. Qed.

Lemma odd_bit b n : N.odd (bit b n) = b.
Proof. destruct b, n; reflexivity. Qed.

Lemma div2_bit b n : N.div2 (bit b n) = n.
Proof. destruct b, n; reflexivity. Qed.

Lemma bit_odd_div2 n : bit (N.odd n) (N.div2 n) = n.
Proof. destruct n as [|[]]; reflexivity. Qed.

Lemma bit_cases n : exists b m, n = bit b m.
Proof. eauto using eq_sym, bit_odd_div2. Qed.

Lemma bit_inj a m b n : bit a m = bit b n -> a = b /\ m = n.
Proof. rewrite !bit_spec. destruct a, b; lia. Qed.

Lemma xor_bit a m b n : N.lxor (bit a m) (bit b n) = bit (xorb a b) (N.lxor m n).
Proof. destruct a, b, m, n; reflexivity. Qed.

Lemma xor_twice x y : N.lxor x (N.lxor x y) = y.
Proof. now rewrite <- N.lxor_assoc, N.lxor_nilpotent. Qed.

Lemma xor_swap x y z : N.lxor x (N.lxor y z) = N.lxor y (N.lxor x z).
Proof. now rewrite <- !N.lxor_assoc, (N.lxor_comm x). Qed.

(** * Ranges *)

Fixpoint range (first : N) (count : nat) : list N :=
  match count with O => [] | S count => first :: range (N.succ first) count end.

Lemma in_range count : forall first n,
  In n (range first count) <-> first <= n < first + N.of_nat count.
Proof. induction count; intros; cbn [range In]; [|rewrite IHcount]; lia. Qed.

Lemma range_snoc count : forall first,
  range first (S count) = range first count ++ [first + N.of_nat count].
Proof.
  induction count; intros.
  - cbn. now rewrite N.add_0_r.
  - change (first :: range (N.succ first) (S count) =
            first :: range (N.succ first) count ++ [first + N.of_nat (S count)]).
    rewrite IHcount. do 3 f_equal. lia.
Qed.

Lemma nth_range (v : N -> N) count : forall first i x,
  nth_error (map v (range first count)) i = Some x -> v (first + N.of_nat i) = x.
Proof.
  induction count; intros first [|i] x E; try discriminate.
  - injection E as <-. f_equal. lia.
  - rewrite <- (IHcount _ _ _ E). f_equal. lia.
Qed.

(* first, first + 1, ..., last *)
Definition span (first last : N) := range first (N.to_nat (last + 1 - first)).

Lemma in_span first last n : In n (span first last) <-> first <= n <= last.
Proof. unfold span. rewrite in_range. lia. Qed.

Definition every (first last : N) (test : N -> bool) := forallb test (span first last).

Lemma every_spec first last test :
  every first last test = true <-> forall n, first <= n <= last -> test n = true.
Proof. unfold every. rewrite forallb_forall. now setoid_rewrite in_span. Qed.

Definition member (x : N) (S : list N) := existsb (N.eqb x) S.

Lemma member_spec x S : reflect (In x S) (member x S).
Proof.
  apply iff_reflect. unfold member. rewrite existsb_exists. split.
  - exists x. now rewrite N.eqb_refl.
  - now intros (y & ? & ->%N.eqb_eq).
Qed.

(** * XOR with g < 2^h changes only the lowest h bits *)

Section SmallXor.
  Variables h g : N.
  Hypothesis small : g < 2 ^ h.

  Let nonzero : 2 ^ h <> 0.
  Proof. lia. Qed.

  Lemma xor_high x : N.lxor x g / 2 ^ h = x / 2 ^ h.
  Proof.
    rewrite <- !N.shiftr_div_pow2, N.shiftr_lxor, (N.shiftr_div_pow2 g), N.div_small by assumption.
    apply N.lxor_0_r.
  Qed.

  Lemma xor_low x : N.lxor x g mod 2 ^ h = N.lxor (x mod 2 ^ h) g mod 2 ^ h.
  Proof.
    apply N.bits_inj. intro i. destruct (N.lt_ge_cases i h).
    - now rewrite !N.mod_pow2_bits_low, !N.lxor_spec, N.mod_pow2_bits_low.
    - now rewrite !N.mod_pow2_bits_high.
  Qed.

  Lemma xor_below x t : N.lxor x g < t * 2 ^ h <-> x < t * 2 ^ h.
  Proof.
    assert (quotient : forall y, y < t * 2 ^ h <-> y / 2 ^ h < t).
    { intro y. pose proof (N.div_mod y _ nonzero). pose proof (N.mod_lt y _ nonzero).
      generalize dependent (y / 2 ^ h). generalize dependent (y mod 2 ^ h). nia. }
    now rewrite !quotient, xor_high.
  Qed.

  Lemma xor_add x t : N.lxor (x + t * 2 ^ h) g = N.lxor x g + t * 2 ^ h.
  Proof.
    rewrite (N.div_mod (N.lxor (x + _) g) _ nonzero), (N.div_mod (N.lxor x g) _ nonzero).
    rewrite !xor_high, (xor_low (x + _)), (xor_low x), N.div_add, mod_add_periods by assumption. lia.
  Qed.
End SmallXor.
