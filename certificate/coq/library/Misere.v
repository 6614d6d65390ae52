(* What an exported theorem about misere play says. A reader must trust this file and Game.v. *)
From Coq Require Import Permutation.
From Mexcheck Require Export Game.

Section Play.
  (* moves h left: a move replaces the heap h by the heaps left. A position is a list of heaps. *)
  Context {heap : Type} (moves : heap -> list heap -> Prop).

  Inductive step : list heap -> list heap -> Prop :=
    | in_first h left rest : moves h left -> step (h :: rest) (left ++ rest)
    | in_rest h rest rest' : step rest rest' -> step (h :: rest) (h :: rest').

  (* Who cannot move wins. *)
  Inductive first_wins : list heap -> Prop :=
    | no_move X : (forall Y, ~ step X Y) -> first_wins X
    | good_move X Y : step X Y -> second_wins Y -> first_wins X
  with second_wins : list heap -> Prop :=
    | bad_moves X : (exists Y, step X Y) -> (forall Y, step X Y -> first_wins Y) -> second_wins X.
End Play.

(** * Quotients *)

(* A word lists its generators, numbered from 0: ab2 is [0; 1; 1], and 1 is []. *)
Definition word := list N.

(* Equality in the commutative monoid with these relations. *)
Inductive equal (relations : list (word * word)) : word -> word -> Prop :=
  | commuting u v : Permutation u v -> equal relations u v
  | by_relation u v w : In (u, v) relations -> equal relations (u ++ w) (v ++ w)
  | backwards u v : equal relations u v -> equal relations v u
  | by_way_of u v w : equal relations u v -> equal relations v w -> equal relations u w.

(* pretending starts at heap 1. With repeats = Some (e, p) it has the period p past heap e. *)
Record quotient := {
  played : ruleset; relations : list (word * word); p_set : list word;
  pretending : list word; repeats : option (N * N) }.

Definition covered (Q : quotient) (n : N) : Prop :=
  0 < n /\ (repeats Q = None -> n <= N.of_nat (length (pretending Q))).

Definition word_of (Q : quotient) (n : N) : word :=
  let listed := match repeats Q with
                | Some (e, p) => if n <=? e then n else e + 1 + (n - e - 1) mod p
                | None => n
                end in
  nth (N.to_nat (listed - 1)) (pretending Q) [].

Definition in_p_set (Q : quotient) (X : list N) : Prop :=
  exists w, In w (p_set Q) /\ equal (relations Q) (flat_map (word_of Q) X) w.

(* The product of its heaps' words tells who wins any sum of the heaps covered. *)
Definition decides (Q : quotient) : Prop :=
  forall X, Forall (covered Q) X ->
    (second_wins (moves_of (played Q)) X <-> in_p_set Q X) /\
    (first_wins (moves_of (played Q)) X <-> ~ in_p_set Q X).

(* The heaps' words repeat with no smaller period; nor with this period, from an earlier heap. *)
Definition is_least (Q : quotient) : Prop :=
  forall e p e' p', repeats Q = Some (e, p) -> 0 < p' ->
    (forall n, e' < n -> equal (relations Q) (word_of Q (n + p')) (word_of Q n)) -> p <= p' /\ (p' = p -> e <= e').

(** * The genus *)

(* Here each heap has its own game. *)
Definition position := list (ruleset * N).
Definition mixed_moves (h : ruleset * N) (left : position) : Prop :=
  exists sizes, moves_of (fst h) (snd h) sizes /\ left = map (pair (fst h)) sizes.

(* The value of a position is the mex of its options' values, or last if it has no move. *)
Inductive worth (last : N) (X : position) : N -> Prop :=
  | ended : (forall Y, ~ step mixed_moves X Y) -> worth last X last
  | by_mex v : (exists Y, step mixed_moves X Y) ->
      (forall Y, step mixed_moves X Y -> exists w, w <> v /\ worth last Y w) ->
      (forall w, w < v -> exists Y, step mixed_moves X Y /\ worth last Y w) -> worth last X v.

(* A superscript alternates from the last term listed. *)
Fixpoint term (terms : list N) (k : nat) : N :=
  match k with
  | O => hd 0 terms
  | S k => term (match terms with [x] => [N.lxor x 2] | _ => tl terms end) k
  end.

Definition nim : ruleset := All_but [].

Definition has_genus (X : position) (base : N) (terms : list N) : Prop :=
  worth 0 X base /\ forall k, worth 1 (repeat (nim, 2) k ++ X) (term terms k).

(** * The outcomes of lone heaps *)

(* w n is 0 if the second player wins a heap of n, and 1 if the first does, as at heap 0. *)
Definition is_outcomes_of (g : ruleset) (w : N -> N) : Prop :=
  forall n, w n = 0 /\ second_wins (moves_of g) [n] \/ w n = 1 /\ first_wins (moves_of g) [n].
