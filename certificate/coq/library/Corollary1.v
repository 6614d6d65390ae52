(* Corollary 1 of Horrocks and Nowakowski: periodic games with a pass. *)
From Coq Require Import Lia.
From Mexcheck Require Import Game Numbers Mex Octal GuySmith.

Theorem corollary_1 c G H e p : octal c = true -> is_G c G -> is_H c G H ->
  (* condition 1 *) (forall n, e < n -> G (n + p) = G n) ->
  (* condition 2 *) (forall n, e < n <= 2 * (e + p) + places c -> H (n + p) = H n) ->
  forall n, e < n -> H (n + p) = H n.
Proof.
  intros is_octal HG HH condition_1 condition_2 n.
  induction n as [n IH] using strong_induction. intro.
  destruct (N.le_gt_cases n (2 * (e + p) + places c)); auto.
  apply (mex_agree (reaches_with_pass c G H n) (reaches_with_pass c G H (n + p)));
    try (apply H_mex; auto; lia).
  intros x _. unfold reaches_with_pass.
  rewrite condition_1, !(options_repeat c is_octal e p); try easy;
    (apply past_any_window; lia) || (intros m []; auto).
Qed.
