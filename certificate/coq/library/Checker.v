(* Turns a plan into a proof of a relation. *)
From Mexcheck Require Import Numbers Reader Moves Lifting Table Plans.

(* Every rule needs e >= 0, so n = 0 is tested directly when e = -1. *)
Definition check (how : plan) g rule (e : Z) (p s : N) (S : list N) : bool :=
  valid g rule and_also
  let (G, v) := sequences g rule (last_heap how g (Z.to_N e) p) in
  direct v p s S (Z.to_N (e + 1)) (Z.to_N e) and_also proves how g rule G v (Z.to_N e) p s S.

Theorem by_plan how g rule e p s S : check how g rule e p s S = true -> satisfies g rule (fun v => regular v e p s S).
Proof.
  intros [is_valid passed]%and_also_spec. set (last := last_heap _ _ _ _) in passed.
  apply (obeys_read (Table.reader g rule) last _ is_valid (regular_ext e p s S)). cbn [read Table.reader].
  pose proof (sequences_spec g rule is_valid last) as both. destruct (sequences g rule last) as [G v].
  rewrite and_also_spec, direct_spec in passed. destruct passed as [early later]. intros n ?.
  destruct (N.le_gt_cases n (Z.to_N e)); [apply early; lia|now apply (proves_sound how g rule G v (Z.to_N e))].
Qed.
