(* The sequences as functions that Coq can run, in no more memory than they need. *)
From Mexcheck Require Import Numbers Reader Moves Sets Maps.
From Mexcheck Require Export Rows.

Fixpoint to_array (n : N) (falling : list row) : array (option N) :=
  match falling with
  | [] => Vacant
  | r :: falling => put None (N.succ_pos n) (Some (value r)) (to_array (N.pred n) falling)
  end.

(* Reads v from a table of its first values. The table's size affects only the speed. *)
Definition cached (v : N -> N) (last : N) (falling : list row) : N -> N :=
  let known := to_array last falling in
  fun n => match get None (N.succ_pos n) known with Some x => x | None => v n end.

(** * A finite octal game reads the sets of only its last k rows *)

Definition strip (r : row) : row := {| value := value r; one := Empty; two := Empty; three := Empty |}.

Fixpoint strip_at (k : nat) (falling : list row) : list row :=
  match falling, k with [], _ => [] | r :: more, O => strip r :: more | r :: more, S k => r :: strip_at k more end.

Fixpoint strip_from (k : nat) (falling : list row) : list row :=
  match falling with [] => [] | r :: more => match k with O => strip r | _ => r end :: strip_from (pred k) more end.

Lemma strip_one_more falling : forall k r, strip_at k (r :: strip_from k falling) = strip_from k (r :: falling).
Proof. induction falling as [|r' more IH]; intros [|k] r; try easy; [now destruct k|]. apply (f_equal (cons r)), (IH k r'). Qed.

Lemma stripped_values falling : forall k, values_of (strip_from k falling) = values_of falling.
Proof. unfold values_of. generalize (@nil N). induction falling; intros xs []; cbn; auto. Qed.

Lemma stripped_splits falling : forall k rising A, add_splits 0 (strip_from k falling) rising A = add_splits 0 falling rising A.
Proof. induction falling; intros [] [] A; cbn; auto. Qed.

Lemma stripped_array falling : forall k n, to_array n (strip_from k falling) = to_array n falling.
Proof. induction falling as [|r more IH]; intros [|k] n; cbn [strip_from to_array]; now rewrite ?IH. Qed.

Lemma stripped_moves ds : forall falling k A, (length ds <= k)%nat -> add_moves ds (strip_from k falling) A = add_moves ds falling A.
Proof. induction ds as [|d ds IH]; intros [|r more] [|k] A short; cbn [length] in short; try easy. apply IH. cbn [pred]. lia. Qed.

Definition each_list (f : list row -> list row) (t : table) : table :=
  {| size := size t; digits := digits t; plain_rows := f (plain_rows t); own_rows := f (own_rows t) |}.

Section Sequences.
  Variables (g : ruleset) (rule : pass_rule).
  Let k := N.to_nat (last_place g).

  Definition lean_tables (n : N) : table :=
    if finite g && (most_parts g =? 2)
    then N.iter n (fun t => each_list (strip_at (N.to_nat (last_place g))) (grow g rule t)) (Build_table 0 [] [] [])
    else tables g rule n.

  Definition sequences (last : N) : (N -> N) * (N -> N) :=
    let t := lean_tables last in
    let G := cached (plain_value g rule) last (plain_rows t) in
    (G, match rule with No_pass => G | _ => cached (own_value g rule) last (own_rows t) end).

  Hypothesis is_valid : valid g rule = true.

  Lemma lean_tables_spec n : lean_tables n = tables g rule n \/ lean_tables n = each_list (strip_from k) (tables g rule n).
  Proof.
    unfold lean_tables. destruct (finite g) eqn:is_finite, (N.eqb_spec (most_parts g) 2) as [two_parts|]; auto. right.
    cbn [andb]. fold k. induction n as [|n IH] using N.peano_ind; [easy|].
    rewrite N2Nat.inj_iter, N2Nat.inj_succ in *. cbn [Nat.iter nat_rect]. unfold Nat.iter in IH. rewrite IH, tables_succ. clear IH.
    destruct (tables_spec g rule is_valid n) as (same_size & are_digits%next_digits_are & _).
    unfold grow. cbn [each_list size digits plain_rows own_rows]. rewrite same_size. set (ds := next_digits _ _ _) in *.
    assert (short : (length ds <= k)%nat).
    { rewrite are_digits, is_finite.
      enough (sizes : forall count first, length (map (digit g) (seq first count)) = count) by (rewrite sizes; lia).
      induction count; cbn; auto. }
    assert (same : forall plain own, open_row g ds (strip_from k plain) (strip_from k own) = open_row g ds plain own).
    { intros. unfold open_row. now rewrite two_parts, stripped_values, stripped_splits, stripped_moves. }
    rewrite !same. destruct (open_row g ds _ _). unfold each_list. cbn [size digits plain_rows own_rows]. now rewrite !strip_one_more.
  Qed.

  Lemma cached_spec f F n falling : forall last, rows_are g f F last falling -> cached f last falling n = f n.
  Proof.
    unfold cached. induction falling as [|r falling IH]; [easy|]. intros ? (m & -> & [is _] & rows).
    cbn [to_array]. rewrite get_put, N.pred_succ. destruct (Pos.eqb_spec (N.succ_pos (N.succ m)) (N.succ_pos n)); auto.
    rewrite is. f_equal. pose proof (N.succ_pos_spec n). pose proof (N.succ_pos_spec (N.succ m)). lia.
  Qed.

  (* Whatever its size, a table is read as the sequences. *)
  Theorem sequences_spec last : are_sequences g rule (fst (sequences last)) (snd (sequences last)).
  Proof.
    destruct (tables_spec g rule is_valid last) as (_ & _ & plain & own & _), (tables_solve g rule is_valid) as [HG Hv].
    pose proof (no_pass_same g rule) as same. set (G := plain_value g rule) in *. set (v := own_value g rule) in *.
    assert (read : forall f, cached f last (plain_rows (lean_tables last)) = cached f last (plain_rows (tables g rule last)) /\
                             cached f last (own_rows (lean_tables last)) = cached f last (own_rows (tables g rule last))).
    { intro. unfold cached. destruct (lean_tables_spec last) as [-> | ->]; cbn [each_list plain_rows own_rows]; now rewrite ?stripped_array. }
    unfold sequences. fold G v. cbn [fst snd]. rewrite (proj1 (read G)), (proj2 (read v)).
    assert (read_G : forall n, G n = cached G last (plain_rows (tables g rule last)) n) by (symmetry; now apply (cached_spec G G)).
    split; [apply (solves_ext g _ (valid_plain _ _ is_valid) G _ G)|apply (solves_ext g _ is_valid G _ v)]; auto.
    intro n. clearbody G v. destruct rule; [now rewrite same|symmetry; now apply (cached_spec v G), own..].
  Qed.
End Sequences.

Lemma table_reads g rule : valid g rule = true ->
  forall last v, is_sequence_of g rule v <-> forall n, v n = snd (sequences g rule last) n.
Proof.
  intros is_valid last v. pose proof (sequences_spec g rule is_valid last) as table. rewrite sequence_solves by assumption. split.
  - intros [G both] n.
    now rewrite <- (proj2 (sequences_unique g rule is_valid _ _ both n)), (proj2 (sequences_unique g rule is_valid _ _ table n)).
  - intro same. exists (fst (sequences g rule last)). split; [apply table|].
    eapply solves_ext; [..|apply table]; auto.
Qed.

Definition reader g rule : reader (is_sequence_of g rule) :=
  {| read last := snd (sequences g rule last); read_spec := table_reads g rule |}.
