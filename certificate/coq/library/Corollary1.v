(* Corollary 1 of Horrocks and Nowakowski: periodic games with a pass. *)
From Mexcheck Require Import Numbers Moves GuySmith.

Theorem corollary_1 g G H e p :
  valid g Heap_pass = true -> finite g = true -> most_parts g <= 2 -> solves g Heap_pass G H ->
  (* condition 1 *) (forall n, e < n -> G (n + p) = G n) ->
  (* condition 2 *) (forall n, e < n <= 2 * (e + p) + last_place g -> H (n + p) = H n) ->
  forall n, e < n -> H (n + p) = H n.
Proof.
  intros is_valid is_finite ? HH condition_1 condition_2.
  apply (guy_smith g e p Heap_pass is_valid is_finite G); auto. intros n ? ?. apply condition_2. nia.
Qed.
