(* The definition gives the 52 values of 0.516 with a pass that Horrocks and Nowakowski print
   in section 3 of INTEGERS 3 (2003), G01. *)
From Mexcheck Require Import Numbers Moves Table Checker.

Theorem printed_values G H : is_G [0; 5; 1; 6] G -> is_H [0; 5; 1; 6] G H ->
  map H (span 1 52) =
  [ 2;  2;  2;  4;  4;  4;  6;  6;  8;  4;  4; 10;  8;  8;  8; 12;
   12; 12; 11; 14; 15;  8; 12; 12; 11; 16; 15;  8; 18; 12; 11; 16; 15; 8;
   20; 12; 11; 22; 15;  8; 20; 12; 11; 24; 15;  8; 26; 12; 11; 24; 15; 8].
Proof.
  intros HG HH. set (g := Code [0; 5; 1; 6]).
  assert (is_sequence_of g Heap_pass H) as is_own by (apply (sequence_of_code _ true); now exists G).
  revert H is_own HH. enough (all : satisfies g Heap_pass (fun H => map H (span 1 52) = map (snd (sequences g Heap_pass 52)) (span 1 52))).
  - intros H is_own _. rewrite (proj2 all H is_own). vm_compute. reflexivity.
  - apply (satisfies_iff g Heap_pass _ 52 eq_refl); [|reflexivity]. intros v v' same <-. now apply map_ext.
Qed.
