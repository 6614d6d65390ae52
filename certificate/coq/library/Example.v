(* The definition gives the 52 values of 0.516 with a pass that Horrocks and Nowakowski print
   in section 3 of INTEGERS 3 (2003), G01. *)
From Mexcheck Require Import Game.
From Mexcheck Require Reader Table Values.

Theorem printed_values : satisfies (Code [0; 5; 1; 6]) Heap_pass (fun H => has_values H 1
  [ 2;  2;  2;  4;  4;  4;  6;  6;  8;  4;  4; 10;  8;  8;  8; 12;
   12; 12; 11; 14; 15;  8; 12; 12; 11; 16; 15;  8; 18; 12; 11; 16; 15; 8;
   20; 12; 11; 22; 15;  8; 20; 12; 11; 24; 15;  8; 26; 12; 11; 24; 15; 8]).
Proof. apply (Values.listed (Table.reader _ _)). Reader.computed. Qed.
