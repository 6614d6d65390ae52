(* Proves and refutes what is said of finitely many heaps: their values, or which of them are losing. *)
From Mexcheck Require Import Numbers Reader.

Fixpoint values_test (v : N -> N) (n : N) (listed : list N) : bool :=
  match listed with [] => true | x :: listed => (v n =? x) and_also values_test v (n + 1) listed end.

Lemma values_test_spec v listed : forall n, values_test v n listed = true <-> has_values v n listed.
Proof.
  induction listed as [|y listed IH]; intro n; cbn [values_test]; [split; [now intros _ []|easy]|].
  rewrite and_also_spec, IH, N.eqb_eq. split.
  - intros [<- more] [|i] x found; [injection found as <-|rewrite <- (more _ _ found)]; f_equal; lia.
  - intro all. split; [rewrite <- (all O y eq_refl)|intros i x found; rewrite <- (all (S i) x found)]; f_equal; lia.
Qed.

(* Walks along the heaps and a rising list of the losing ones together. *)
Fixpoint losing_test (v : N -> N) (heaps listed : list N) : bool :=
  match heaps, listed with
  | [], _ => match listed with [] => true | _ => false end
  | n :: heaps, [] => negb (v n =? 0) and_also losing_test v heaps []
  | n :: heaps, next :: later =>
      if v n =? 0 then (next =? n) and_also losing_test v heaps later else losing_test v heaps listed
  end.

Lemma losing_test_sound v heaps : forall listed, losing_test v heaps listed = true -> listed = filter (fun n => v n =? 0) heaps.
Proof.
  induction heaps as [|n heaps IH]; intros [|next later]; cbn [losing_test filter]; try easy; destruct (v n =? 0); auto; [easy|].
  now intros [->%N.eqb_eq <-%IH]%and_also_spec.
Qed.

Section Values.
  Context {it : property} (R : reader it).

  Theorem listed first xs :
    on_values R (match xs with [] => 0 | _ => first + N.of_nat (length xs) - 1 end) (fun v => values_test v first xs) = true ->
    obeys it (fun v => has_values v first xs).
  Proof.
    apply by_test; [|intros v _; apply values_test_spec]. unfold has_values. intros v v' same all i. rewrite <- same. apply all.
  Qed.

  Theorem listed_at xs :
    on_values R (fold_right N.max 0 (map fst xs)) (fun v => forallb (fun '(n, x) => v n =? x) xs) = true ->
    obeys it (fun v => has_values_at v xs).
  Proof.
    apply by_test; [intros v v' same all n; rewrite <- same; apply all|].
    intros v _. rewrite forallb_forall. now intros all n x ?%all%N.eqb_eq.
  Qed.

  Theorem losing first last heaps :
    on_values R last (fun v => losing_test v (span first last) heaps) = true -> obeys it (fun v => has_losing v first last heaps).
  Proof.
    apply by_test; [intros v v' same all n; rewrite <- same; apply all|].
    intros v _ ->%losing_test_sound n ?. rewrite filter_In, in_span, N.eqb_eq. tauto.
  Qed.

  Theorem wrong_value heap first xs : obeys it (fun v => has_values v first xs) ->
    on_values R heap (fun v =>
      (first <=? heap) && match nth_error xs (N.to_nat (heap - first)) with Some x => negb (v heap =? x) | None => false end) = true -> False.
  Proof.
    intros [_ claimed] (v & all%claimed & [?%N.leb_le differs]%andb_true_iff)%witnessed.
    destruct (nth_error _ _) as [x|] eqn:found; [|easy]. apply negb_true_iff, N.eqb_neq in differs.
    apply differs. rewrite <- (all _ _ found). f_equal. lia.
  Qed.

  Theorem wrong_value_at heap xs : obeys it (fun v => has_values_at v xs) ->
    on_values R heap (fun v => existsb (fun '(n, x) => (n =? heap) and_also negb (v n =? x)) xs) = true -> False.
  Proof.
    intros [_ claimed] (v & all%claimed & ([n x] & ?%all & [_ ?%negb_true_iff%N.eqb_neq]%and_also_spec)%existsb_exists)%witnessed. easy.
  Qed.

  Theorem wrong_losing heap first last heaps : obeys it (fun v => has_losing v first last heaps) ->
    on_values R heap (fun v => (first <=? heap) && (heap <=? last) && xorb (v heap =? 0) (member heap heaps)) = true -> False.
  Proof.
    intros [_ claimed] (v & all%claimed & differs)%witnessed. rewrite !andb_true_iff, !N.leb_le in differs.
    destruct differs as [within%all differs]. destruct (N.eqb_spec (v heap) 0), (member_spec heap heaps); tauto || easy.
  Qed.
End Values.
