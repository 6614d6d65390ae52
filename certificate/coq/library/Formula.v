(* What an exported formula says. A reader must trust this file as well as Game.v.
   As in Python, division rounds down, a condition is 0 or 1, and any number but 0 is true. *)
From Mexcheck Require Export Game.

Inductive formula :=
  | Int (z : Z) | Heap (* n *)
  | Neg (x : formula) | Add (x y : formula) | Sub (x y : formula) | Mul (x y : formula)
  | Div (x y : formula) | Mod (x y : formula)
  | Less (x y : formula) | At_most (x y : formula) | Greater (x y : formula) | At_least (x y : formula)
  | Equal (x y : formula) | Unequal (x y : formula)
  | Not (x : formula) | And (x y : formula) | Or (x y : formula)
  | If (c x y : formula) (* x if c else y *)
  | Index (items : list Z) (x : formula)
  | Lowbit (x : formula) | Is_pow2 (x : formula) | Xor (x y : formula).

Definition lowbit (x : Z) : Z := Z.land x (- x).

Fixpoint evaluate (F : formula) (n : Z) : Z :=
  match F with
  | Int z => z
  | Heap => n
  | Neg x => - evaluate x n
  | Add x y => evaluate x n + evaluate y n
  | Sub x y => evaluate x n - evaluate y n
  | Mul x y => evaluate x n * evaluate y n
  | Div x y => evaluate x n / evaluate y n
  | Mod x y => evaluate x n mod evaluate y n
  | Less x y => Z.b2z (evaluate x n <? evaluate y n)
  | At_most x y => Z.b2z (evaluate x n <=? evaluate y n)
  | Greater x y => Z.b2z (evaluate y n <? evaluate x n)
  | At_least x y => Z.b2z (evaluate y n <=? evaluate x n)
  | Equal x y => Z.b2z (evaluate x n =? evaluate y n)
  | Unequal x y => Z.b2z (negb (evaluate x n =? evaluate y n))
  | Not x => Z.b2z (evaluate x n =? 0)
  | And x y => if evaluate x n =? 0 then 0 else evaluate y n
  | Or x y => if evaluate x n =? 0 then evaluate y n else evaluate x n
  | If c x y => if evaluate c n =? 0 then evaluate y n else evaluate x n
  | Index items x => if evaluate x n <? 0 then 0 else nth (Z.to_nat (evaluate x n)) items 0
  | Lowbit x => lowbit (evaluate x n)
  | Is_pow2 x => let z := evaluate x n in Z.b2z ((0 <? z) && (lowbit z =? z))
  | Xor x y => Z.lxor (evaluate x n) (evaluate y n)
  end%Z.

Definition has_formula (v : N -> N) (e : Z) (F : formula) :=
  forall n, (Z.of_N n > e)%Z -> Z.of_N (v n) = evaluate F (Z.of_N n).

Definition is_least_for v (e : Z) (F : formula) := forall e', has_formula v e' F -> (e <= Z.max 0 e')%Z.
