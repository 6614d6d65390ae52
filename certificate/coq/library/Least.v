(* Proves that a true relation is in its least form. *)
From Mexcheck Require Import Numbers Reader Lifting.

(** * The least period of any function *)

Section Periods.
  Context {A : Type} (equal : A -> A -> bool) (f : N -> A).
  Hypothesis reflexive : forall a, equal a a = true.

  Definition has_period (e p : N) : Prop := forall n, e < n -> f (n + p) = f n.

  Lemma many_periods e p q : has_period e p -> has_period e (q * p).
  Proof.
    intros once n ?. induction q as [|q IH] using N.peano_ind; [now rewrite N.add_0_r|].
    rewrite <- IH, <- (once (n + q * p)) by lia. f_equal. lia.
  Qed.

  Lemma common_period e p e' p' : 0 < p -> 0 < p' -> has_period e p -> has_period e' p' -> has_period e (N.gcd p' p).
  Proof.
    intros ? positive one other n ?. destruct (N.gcd_bezout_pos p' p positive) as (a & b & ?).
    rewrite <- (many_periods e p (b + e') one (n + _)), <- (many_periods e p e' one n), <- (many_periods e' p' a other (n + e' * p)) by nia.
    f_equal. lia.
  Qed.

  (* No proper divisor of p is a period past e, and p is not one at e. *)
  Definition least_test (e p : N) : bool :=
    (0 <? p) and_also ((e =? 0) || negb (equal (f (e + p)) (f e))) and_also
    every 1 (p - 1) (fun d => if p mod d =? 0 then negb (every (e + 1) (e + p - d) (fun n => equal (f (n + d)) (f n))) else true).

  Theorem least_period e p e' p' : least_test e p = true -> has_period e p -> 0 < p' -> has_period e' p' -> p <= p' /\ (p' = p -> e <= e').
  Proof.
    unfold least_test. rewrite !and_also_spec, N.ltb_lt, every_spec. intros (positive & fails_at_e & divisors) one positive' other. split.
    - pose proof (common_period _ _ _ _ positive positive' one other) as common.
      pose proof (N.divide_pos_le _ _ positive' (N.gcd_divide_l p' p)). destruct (N.gcd_divide_r p' p) as [q multiple].
      set (d := N.gcd p' p) in *. destruct (N.le_gt_cases p d); [lia|]. specialize (divisors d ltac:(lia)).
      rewrite <- (N.mod_unique p d q 0), (proj2 (every_spec _ _ _)) in divisors; [easy| |lia..]. intros. rewrite common by lia. auto.
    - intros ->. destruct (N.le_gt_cases e e'); auto. rewrite other, reflexive, orb_false_r, N.eqb_eq in fails_at_e; lia.
  Qed.
End Periods.

(** * A relation is a period of the sequence's shape *)

(* How a heap's family climbs, and p times what is left of its value without that climb. *)
Definition shape (v : N -> N) (p s : N) (S : list N) (n : N) : N * Z :=
  (rise p s S n, Z.of_N (p * v n) - Z.of_N (n * rise p s S n))%Z.

Lemma shape_repeats v e p s S e' p' s' S' : 0 < p -> 0 < p' -> regular v e p s S -> regular v e' p' s' S' ->
  has_period (shape v p s S) (Z.to_N e') p'.
Proof.
  intros positive positive' one other. assert (slopes : forall n, p' * rise p s S n = p * rise p' s' S' n).
  { intro n. set (q := Z.to_N (Z.max e e') + 1). assert (q * 1 * 1 <= q * p' * p) by (repeat apply N.mul_le_mono; lia).
    rewrite <- (rise_periods p s S positive n (q * p')), <- (rise_periods p' s' S' positive' n (q * p)).
    replace (q * p * p') with (q * p' * p) by lia. set (far := n + _).
    pose proof (follows_periods p s S positive v far ltac:(intros; apply one; lia) p') as by_one.
    pose proof (follows_periods p' s' S' positive' v far ltac:(intros; apply other; lia) p). rewrite (N.mul_comm p' p) in by_one. lia. }
  intros n ?. unfold shape. assert (rise p s S (n + p') = rise p s S n) as ->.
  { apply (N.mul_cancel_l _ _ p'); [lia|]. rewrite !slopes. unfold rise. now rewrite mod_add_period. }
  f_equal. rewrite (proj1 (follows_rise _ _ _ _ _) (other n ltac:(lia))). specialize (slopes n). lia.
Qed.

Theorem form {it} (R : reader it) e p s S : obeys it (fun v => regular v e p s S) ->
  on_values R (Z.to_N e + p) (fun v => least_test (fun a b => (fst a =? fst b) && (snd a =? snd b)%Z) (shape v p s S) (Z.to_N e) p) = true ->
  obeys it (fun v => is_least v e p).
Proof.
  intros [_ related]. apply by_test.
  - intros v v' same least e' p' s' S' ? ?%(regular_ext _ _ _ _ v' v); eauto.
  - intros v one%related passed e' p' s' S' positive' other. assert (0 < p) by now apply and_also_spec, proj1, N.ltb_lt in passed.
    apply least_period with (e' := Z.to_N e') (p' := p') in passed; eauto using shape_repeats; [lia|].
    intro. now rewrite N.eqb_refl, Z.eqb_refl.
Qed.
