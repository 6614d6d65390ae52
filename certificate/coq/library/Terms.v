(* What a family's sets, numbers and words say. A reader must trust this file as well as Game.v.
   Every term is an integer, and / and mod round down as in Python. Where a statement needs
   a natural number, it also claims that the term is one, so that Z.to_N changes nothing. *)
From Mexcheck Require Export Game.
From Mexcheck Require Formula.
Local Open Scope Z_scope.

Fixpoint counting (first : Z) (count : nat) : list Z :=
  match count with O => [] | S count => first :: counting (first + 1) count end.
Definition from_to (first last : Z) : list Z := counting first (Z.to_nat (last + 1 - first)).

(* A set rises, and has no repeats. A member below 1 becomes 0, and a game that may take 0 satisfies no claim. *)
Fixpoint insert (u : N) (set : list N) : list N :=
  match set with [] => [u] | x :: more => match (u ?= x)%N with Lt => u :: set | Eq => set | Gt => x :: insert u more end end.
Definition set_of (members : list Z) : list N := fold_right insert [] (map Z.to_N members).
Definition subtraction (taken : list Z) : ruleset := Subtraction (set_of taken).
Definition all_but (barred : list Z) : ruleset := All_but (set_of barred).

(* Python's x in items, items[i], and x or y. *)
Definition among (x : Z) (items : list Z) : bool := existsb (Z.eqb x) items.
Definition item (items : list Z) (i : Z) : Z := nth (Z.to_nat (i mod Z.of_nat (length items))) items 0.
Definition either (x y : Z) : Z := if x =? 0 then y else x.
Definition is_pow2 (x : Z) : bool := (0 <? x) && (Formula.lowbit x =? x).

(* x in items, where x has n in it. *)
Definition one_of (x : Formula.formula) (items : list Z) : Formula.formula :=
  fold_right (fun i => Formula.Or (Formula.Equal x (Formula.Int i))) (Formula.Int 0) items.

Definition power (word : list N) (times : Z) : list N := concat (repeat word (Z.to_nat times)).
Definition size (word : list N) : Z := Z.of_nat (length word).

(* From heap first on, the values are the prefix and then the block for ever. *)
Definition has_word (v : N -> N) (first : Z) (prefix block : list N) : Prop :=
  has_values v (Z.to_N first) (prefix ++ block) /\ regular v (first + size prefix - 1) (Z.to_N (size block)) 0 [].
