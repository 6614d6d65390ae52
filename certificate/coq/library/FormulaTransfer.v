(* Moves a formula from one game to an equal one. *)
From Mexcheck Require Import Numbers Reader Equal.
From Mexcheck Require Export Formula.

(* F with n - shift for n. *)
Definition moved (shift : Z) : formula -> formula :=
  fix at_shift F :=
    match F with
    | Int z => Int z
    | Heap => Sub Heap (Int shift)
    | Neg x => Neg (at_shift x)
    | Add x y => Add (at_shift x) (at_shift y)
    | Sub x y => Sub (at_shift x) (at_shift y)
    | Mul x y => Mul (at_shift x) (at_shift y)
    | Div x y => Div (at_shift x) (at_shift y)
    | Mod x y => Mod (at_shift x) (at_shift y)
    | Less x y => Less (at_shift x) (at_shift y)
    | At_most x y => At_most (at_shift x) (at_shift y)
    | Greater x y => Greater (at_shift x) (at_shift y)
    | At_least x y => At_least (at_shift x) (at_shift y)
    | Equal x y => Equal (at_shift x) (at_shift y)
    | Unequal x y => Unequal (at_shift x) (at_shift y)
    | Not x => Not (at_shift x)
    | And x y => And (at_shift x) (at_shift y)
    | Or x y => Or (at_shift x) (at_shift y)
    | If c x y => If (at_shift c) (at_shift x) (at_shift y)
    | Index items x => Index items (at_shift x)
    | Lowbit x => Lowbit (at_shift x)
    | Is_pow2 x => Is_pow2 (at_shift x)
    | Xor x y => Xor (at_shift x) (at_shift y)
    end.

Lemma moved_spec shift F n : evaluate (moved shift F) n = evaluate F (n - shift).
Proof.
  induction F; cbn [moved evaluate]; rewrite ?IHF, ?IHF1, ?IHF2, ?IHF3; reflexivity.
Qed.

Definition is_past (shift e e' : Z) : bool := ((0 <=? e') && (shift <=? e' + 1) && (e + shift <=? e'))%Z.

Lemma formula_moves shift e e' F w m : is_past shift e e' = true -> has_formula w e F -> (Z.of_N m > e')%Z ->
  Z.to_N shift <= m /\ Z.of_N (w (counterpart shift m)) = evaluate (moved shift F) (Z.of_N m).
Proof.
  unfold is_past, counterpart. rewrite !andb_true_iff, !Z.leb_le, moved_spec. intros ? right ?.
  split; [lia|]. rewrite right by lia. f_equal. lia.
Qed.

Theorem equal {one other} (R : reader one) (R' : reader other) e e' F shift :
  obeys other (fun w => has_formula w e F) -> obeys one (fun v => has_formula v e' (moved shift F)) -> is_past shift e e' = true ->
  on_both R R' shift (Z.to_N e') (agree shift (Z.to_N e')) = true -> are_equal one other shift.
Proof.
  intros [_ known] [_ own] past. apply by_both. intros v w Hv%own Hw%known. rewrite agree_spec. intros start m ?.
  destruct (N.le_gt_cases m (Z.to_N e')); [now apply start|]. apply N2Z.inj.
  rewrite Hv by lia. symmetry. apply (formula_moves _ _ _ _ _ _ past Hw). lia.
Qed.

Theorem unequal {one other shift} (claimed : are_equal one other shift) e e' F : obeys other (fun w => has_formula w e F) ->
  (obeys one (fun v => has_formula v e' (moved shift F)) -> False) -> is_past shift e e' = true -> False.
Proof.
  apply are_equal_iff in claimed as (? & [w Hw] & same). intros [_ known] wrong past. apply wrong. split; [easy|]. intros v Hv m later.
  destruct (formula_moves _ _ _ _ _ _ past (known w Hw) later) as [? <-]. f_equal. now apply same.
Qed.
