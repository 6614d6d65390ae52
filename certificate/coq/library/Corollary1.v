(* Corollary 1 of Horrocks and Nowakowski: periodic games with a pass. *)
From Mexcheck Require Import Numbers Moves Lifting Plans GuySmith.

Theorem corollary_1 g G H e p :
  valid g Heap_pass = true -> finite g = true -> most_parts g <= 2 -> solves g Heap_pass G H ->
  (* condition 1 *) (forall n, e < n -> G (n + p) = G n) ->
  (* condition 2 *) (forall n, e < n <= 2 * (e + p) + last_place g -> H (n + p) = H n) ->
  forall n, e < n -> H (n + p) = H n.
Proof.
  intros is_valid is_finite ? HH condition_1 condition_2.
  apply (guy_smith g e p Heap_pass is_valid is_finite G); auto. intros n ? ?. apply condition_2. nia.
Qed.

Lemma window_suffices (h : option N) : suffice
  (fun g rule p s S => match rule with Heap_pass => finite g && (most_parts g <=? 2) && periodic p s S | _ => false end)
  (fun g _ G v e p _ _ =>
    repeats g G e p ::
    every (e + 1) (2 * (e + p) + last_place g) (fun n => v (n + p) =? v n) ::
    match h with Some h => [h =? least_h (map G (span 0 (e + p)) ++ map v (span 0 (e + p)))] | None => [] end).
Proof.
  intros g [] G v e p s S is_valid both ?; try easy.
  intros [[? ?%N.leb_le]%andb_true_iff ?]%andb_true_iff [? [window _]%all_cons]%all_cons n ?. rewrite every_spec in window.
  apply periodic_follows; auto. apply (corollary_1 g G v e); eauto using plain_repeats; [apply both|].
  intros. apply N.eqb_eq, window. lia.
Qed.

Definition window h := Build_plan _ _ (window_suffices h) (fun g e p => 2 * e + 3 * p + last_place g).
