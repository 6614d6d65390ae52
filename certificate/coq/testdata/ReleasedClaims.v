(* Written by mexcheck export coq. The next export replaces this file. *)
(* Records read: 3. Theorems: 3. Theorem claim_N is the N-th record; Game.v defines holds. *)
From Mexcheck Require Checker.
From Mexcheck Require Import Game.

Theorem claim_1 : holds
  {| game := [0; 7; 7]; with_pass := false;
     last_exception := 70; period := 12; saltus := 0;
     residues := [];
     values_from := 1; values := [] |}.
Proof. Checker.by_plan (Checker.Directly Checker.Guy_Smith). Qed.

Theorem claim_2 : holds
  {| game := [0; 5; 1; 6]; with_pass := true;
     last_exception := 16; period := 18; saltus := 8;
     residues := [0; 1; 3; 4; 6; 7; 9; 10; 12; 13; 15; 16];
     values_from := 1; values := [] |}.
Proof. Checker.by_plan (Checker.Lifted 16 2 (Checker.Theorem_1 4)). Qed.

Theorem claim_3 : holds
  {| game := [0; 5; 1]; with_pass := true;
     last_exception := 0; period := 1; saltus := 0;
     residues := [];
     values_from := 1; values := [] |}.
Proof. Checker.by_plan (Checker.Directly (Checker.Corollary_1 None)). Qed.

(* Coq answers "Closed under the global context": no theorem rests on an axiom. *)
Definition exported :=
    [exist holds _ claim_1; exist holds _ claim_2; exist holds _ claim_3].
Print Assumptions exported.
