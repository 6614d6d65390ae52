(* What an exported theorem says. A reader must trust this file. *)
From Coq Require Export List ZArith.
Export ListNotations.
#[global] Open Scope N_scope.

(** * Games *)

(* The code d0.d1...dk is the list [d0; d1; ...; dk]. Bit j of digit u allows
   a move that takes u beans and leaves exactly j non-empty heaps. *)
Definition code := list N.
Definition allows (c : code) (u j : N) : bool := N.testbit (nth (N.to_nat u) c 0) j.
Definition move (c : code) (n : N) (heaps : list N) : Prop :=
  exists u, allows c u (N.of_nat (length heaps)) = true /\
            ~ In 0 heaps /\ n = u + fold_right N.add 0 heaps.

Inductive ruleset :=
  | Code (c : code) | Repeating (c block : code) (* c, then block for ever *)
  | Subtraction (taken : list N) | All_but (barred : list N)
  | Grundy.

Definition digit (g : ruleset) (u : nat) : N :=
  match g with
  | Code c => nth u c 0
  | Repeating c block => nth u c (nth (Nat.modulo (u - length c) (length block)) block 0)
  | Subtraction taken => if existsb (N.eqb (N.of_nat u)) taken then 3 else 0
  | All_but barred => if existsb (N.eqb (N.of_nat u)) (0 :: barred) then 0 else 3
  | Grundy => 0 (* unused: it has no code *)
  end.

(* To a heap of n beans, a game is the code d0.d1...dn. *)
Definition code_at g (n : N) : code := map (digit g) (seq 0 (S (N.to_nat n))).

Definition moves_of g (n : N) (heaps : list N) : Prop :=
  match g with
  | Grundy => exists a b, heaps = [a; b] /\ 0 < a /\ 0 < b /\ a <> b /\ n = a + b
  | _ => move (code_at g n) n heaps
  end.

(** * Their sequences *)

Definition is_mex (A : N -> Prop) (m : N) : Prop := ~ A m /\ forall x, x < m -> A x.
Definition nim_sum (G : N -> N) (heaps : list N) : N := fold_right N.lxor 0 (map G heaps).

(* G n is the value of a plain heap. *)
Definition plain_option moves G (n : N) x := exists heaps, moves n heaps /\ x = nim_sum G heaps.

(* H n is the value of a heap that carries the pass. A player spends the pass,
   or moves and drops it, or moves and puts it on a heap that is left. *)
Definition pass_option moves G H n x :=
  x = G n \/ plain_option moves G n x \/
  exists a others, moves n (a :: others) /\ x = N.lxor (H a) (nim_sum G others).

(* The one-time pass may be spent only while there is a move, and no move drops it. *)
Definition one_time_option moves G H (n : N) x :=
  x = G n /\ (exists heaps, moves n heaps) \/ plain_option moves H n x.

Inductive pass_rule := No_pass | Heap_pass | One_time_pass.

Definition is_plain g G := forall n, is_mex (plain_option (moves_of g) G n) (G n).
Definition is_sequence_of g rule v :=
  match rule with
  | No_pass => is_plain g v
  | Heap_pass => exists G, is_plain g G /\ v 0 = 0 /\
      forall n, 0 < n -> is_mex (pass_option (moves_of g) G v n) (v n)
  | One_time_pass => exists G, is_plain g G /\
      forall n, is_mex (one_time_option (moves_of g) G v n) (v n)
  end.

(* The outcomes: 0 at a losing heap, which is one of value 0, and 1 at any other. *)
Definition is_outcomes_of g rule (w : N -> N) := exists v, is_sequence_of g rule v /\ forall n, w n = N.min 1 (v n).

(** * Claims *)

(* Some function fits the definition, and any that does has the property. *)
Definition obeys (definition property : (N -> N) -> Prop) : Prop :=
  (exists v, definition v) /\ forall v, definition v -> property v.
Definition satisfies g rule := obeys (is_sequence_of g rule).

(* The relation that a certificate claims, at one n. *)
Definition follows (v : N -> N) (p s : N) (S : list N) (n : N) : Prop :=
  (In (n mod p) S -> v (n + p) = v n) /\ (~ In (n mod p) S -> v (n + p) = v n + s).

Definition regular (v : N -> N) (e : Z) p s S := forall n, (Z.of_N n > e)%Z -> follows v p s S n.

(* No relation has a smaller period; and none with this period has a smaller e, where -1 counts as 0. *)
Definition is_least v (e : Z) p := forall e' p' s' S', 0 < p' -> regular v e' p' s' S' ->
  p <= p' /\ (p' = p -> (e <= Z.max 0 e')%Z).

Definition has_values (v : N -> N) (first : N) (listed : list N) :=
  forall i x, nth_error listed i = Some x -> v (first + N.of_nat i) = x.
Definition has_values_at (v : N -> N) (listed : list (N * N)) := forall n x, In (n, x) listed -> v n = x.
Definition has_losing (v : N -> N) first last listed := forall n, first <= n <= last -> v n = 0 <-> In n listed.

(* Heap n differs from the relation, continued backwards from past e. Lists and counts start at heap 1. *)
Definition is_exception (v : N -> N) (e : Z) p s S n := exists q, (Z.of_N (n + q * p) > e)%Z /\
  v (n + q * p) <> v n + (if existsb (N.eqb (n mod p)) S then 0 else q * s).
Definition has_exceptions v e p s S listed := forall n, In n listed <-> 0 < n /\ is_exception v e p s S n.
Definition has_exception_count v e p s S count :=
  exists listed, NoDup listed /\ N.of_nat (length listed) = count /\ has_exceptions v e p s S listed.

(* The one sequence at n + shift is the other at n. *)
Definition are_equal (one other : (N -> N) -> Prop) (shift : Z) :=
  obeys one (fun v => obeys other (fun w => forall m n, Z.of_N m = (Z.of_N n + shift)%Z -> v m = w n)).

(* A relation of a finite code, with its numbers named. *)
Record claim := {
  game : code; with_pass : bool;
  last_exception : Z; period : N; saltus : N; residues : list N;
  values_from : N; values : list N }.

Definition rule_for (pass : bool) := if pass then Heap_pass else No_pass.
Definition is_sequence c pass := is_sequence_of (Code c) (rule_for pass).

Definition holds (C : claim) : Prop :=
  satisfies (Code (game C)) (rule_for (with_pass C)) (fun v =>
    regular v (last_exception C) (period C) (saltus C) (residues C) /\
    has_values v (values_from C) (values C)).
