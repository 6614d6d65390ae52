(* A law is a theorem that gives every heap from the first few. With one, far heaps are quick to read. *)
From Mexcheck Require Import Numbers Reader Lifting.

Section Continuing.
  Context {it : property} (R : reader it) (known : N) (applies : bool) (continue : (N -> N) -> N -> N).
  Hypothesis continues : applies = true -> forall v, it v -> forall n, continue v n = v n.

  Lemma continuing_reads : (applies and_also usable R) = true -> forall (last : N) v, it v <-> forall n, v n = continue (read R known) n.
  Proof.
    intros [applied is_usable]%and_also_spec _ v. setoid_rewrite (continues applied _ (read_is_it R known is_usable)). now apply read_spec.
  Qed.

  Definition continuing : reader it := {| read _ := continue (read R known); read_spec := continuing_reads |}.
End Continuing.

(** * A period as a law *)

Lemma follows_flat v p S n : follows v p 0 S n <-> v (n + p) = v n.
Proof. rewrite follows_rise. unfold rise. destruct (member _ _); now rewrite N.add_0_r. Qed.

Section Period.
  Context {it : property} (R : reader it) {e' : Z} {q : N} {S' : list N} (law : obeys it (fun v => regular v e' q 0 S')).

  Definition earlier (n : N) : N := let e := Z.to_N e' in if n <=? e then n else e + 1 + (n - e - 1) mod q.

  Lemma earlier_spec : (0 <? q) = true -> forall v, it v -> forall n, v (earlier n) = v n.
  Proof.
    intros positive%N.ltb_lt v related%(proj2 law) n. unfold earlier. cbv zeta. destruct (N.leb_spec n (Z.to_N e')); [easy|].
    destruct (divide_by q (n - Z.to_N e' - 1) positive) as (t & r & ? & _ & _ & ->). replace n with (Z.to_N e' + 1 + r + t * q) by lia.
    rewrite (follows_periods q 0 S' positive) by (intros; apply related; lia). unfold rise. destruct (member _ _); lia.
  Qed.

  Definition reader : reader it := continuing R (Z.to_N e' + q) (0 <? q) (fun v n => v (earlier n)) earlier_spec.

  (* Past the law's e, the truth of v (n + p) = v n has the law's period. *)
  Theorem other_period e p S :
    ((0 <? q) and_also on_values reader 0 (fun v => direct v p 0 S (Z.to_N (e + 1)) (Z.to_N (Z.max e e') + q))) = true ->
    obeys it (fun v => regular v e p 0 S).
  Proof.
    intros [?%N.ltb_lt passed]%and_also_spec. revert passed. apply by_test; [exact (regular_ext e p 0 S)|].
    intros v related%(proj2 law). unfold regular in *. rewrite direct_spec. setoid_rewrite follows_flat in related. setoid_rewrite follows_flat.
    intros early n. induction n as [n IH] using strong_induction. intro.
    destruct (N.le_gt_cases n (Z.to_N (Z.max e e') + q)); [apply early; lia|].
    replace (n + p) with (n - q + p + q) by lia. rewrite related, IH, <- related by lia. f_equal. lia.
  Qed.
End Period.
