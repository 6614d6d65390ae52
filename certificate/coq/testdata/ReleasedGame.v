(* What an exported theorem says. This is the one file that a reader must trust. *)
From Coq Require Export List ZArith.
Export ListNotations.
#[global] Open Scope N_scope.

(* The code d0.d1...dk is the list [d0; d1; ...; dk]. Bit j of digit u allows
   a move that takes u beans and leaves exactly j non-empty heaps. *)
Definition code := list N.
Definition allows (c : code) (u j : N) : bool := N.testbit (nth (N.to_nat u) c 0) j.
Definition move (c : code) (n : N) (heaps : list N) : Prop :=
  exists u, allows c u (N.of_nat (length heaps)) = true /\
            ~ In 0 heaps /\ n = u + fold_right N.add 0 heaps.

Definition is_mex (A : N -> Prop) (m : N) : Prop := ~ A m /\ forall x, x < m -> A x.
Definition nim_sum (G : N -> N) (heaps : list N) : N := fold_right N.lxor 0 (map G heaps).

(* G n is the value of a plain heap. *)
Definition plain_option c G n x := exists heaps, move c n heaps /\ x = nim_sum G heaps.
Definition is_G c G := forall n, is_mex (plain_option c G n) (G n).

(* H n is the value of a heap that carries the pass. A player spends the pass,
   or moves and drops it, or moves and puts it on a heap that is left. *)
Definition pass_option c G H n x :=
  x = G n \/ plain_option c G n x \/
  exists a others, move c n (a :: others) /\ x = N.lxor (H a) (nim_sum G others).
Definition is_H c G H := H 0 = 0 /\ forall n, 0 < n -> is_mex (pass_option c G H n) (H n).

Definition is_sequence c (pass : bool) v :=
  if pass then exists G, is_G c G /\ is_H c G v else is_G c v.

(* The relation that a certificate claims, at one n. *)
Definition follows (v : N -> N) (p s : N) (S : list N) (n : N) : Prop :=
  (In (n mod p) S -> v (n + p) = v n) /\ (~ In (n mod p) S -> v (n + p) = v n + s).

Record claim := {
  game : code; with_pass : bool;
  last_exception : Z; period : N; saltus : N; residues : list N;
  values_from : N; values : list N }.

(* The game has a sequence, and any such follows the relation for every
   n > last_exception and has the values listed. *)
Definition holds (C : claim) : Prop :=
  (exists v, is_sequence (game C) (with_pass C) v) /\
  forall v, is_sequence (game C) (with_pass C) v ->
    (forall n, (Z.of_N n > last_exception C)%Z -> follows v (period C) (saltus C) (residues C) n) /\
    (forall i x, nth_error (values C) i = Some x -> v (values_from C + N.of_nat i) = x).
