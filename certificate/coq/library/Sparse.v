(* Reads a finite octal game by its sparse space, and proves a period by the shorter window or Guy-Smith, whichever ends first. *)
From Mexcheck Require Import Numbers Reader Moves Lifting Octal ShorterWindow SparseWalks SparseTable.
From Mexcheck Require Rows GuySmith.

(* Poor hints cost only time. The colouring is the mask, and Some u if the colours swap and every split takes beans of parity u.
   Splits with a part up to shallow are always marked, and those up to first_reach if need be. *)
Record hints := Hints { mask : N; swaps : option bool; shallow : N; first_reach : N }.

Definition takes (c : code) (heaps : N) : list nat := filter (fun u => allows c (N.of_nat u) heaps) (seq 0 (S (length c))).

Lemma in_takes c heaps u : In u (takes c heaps) <-> allows c (N.of_nat u) heaps = true.
Proof. unfold takes. rewrite filter_In, in_seq. split; [easy|]. split; auto. apply allows_digit, proj1 in H. unfold places in H. lia. Qed.

Section Game.
  Variables (h : hints) (g : ruleset).

  Let c := code_at g (last_place g).
  Let G := Rows.plain_value g Heap_pass.
  Let flips (odd : bool) : bool := match swaps h with None => false | Some u => xorb odd u end.

  Definition fits : bool :=
    valid g No_pass && finite g && octal c &&
    match swaps h with None => true | Some u => forallb (fun taken => Bool.eqb (N.odd (N.of_nat taken)) u) (takes c 2) end.

  Definition table_to := run c (takes c 1) (takes c 2) (mask h) flips (shallow h) (first_reach h).

  Definition value_in (s : state) (n : N) : N := if (0 <? n) and_also (n <=? size s) then newest (cover hop (size s - n) (top s)) else G n.

  Definition check (e : Z) (p s : N) (S : list N) : bool :=
    fits and_also (0 <? p) and_also periodic p s S and_also
    let full := GuySmith.window_end g (Z.to_N e) p in
    let start := Z.to_N e + p + places c + 1 in
    let t := table_to full (fun t => start + reach t <=? size t) in
    (N.min full (start + reach t) <=? size t) and_also every (Z.to_N (e + 1)) (size t - p) (fun n => value_in t (n + p) =? value_in t n).

  Section Fitting.
    Hypothesis does_fit : fits = true.

    Lemma fits_spec : valid g No_pass = true /\ finite g = true /\ octal c = true /\ is_colouring c flips /\ solves g No_pass G G /\ is_G c G.
    Proof.
      unfold fits in does_fit. rewrite !andb_true_iff in does_fit. destruct does_fit as [[[is_valid is_finite] ?] one_parity].
      pose proof (Rows.tables_solve g Heap_pass is_valid) as both. do 3 (split; [assumption|]).
      split; [|split; [apply both|apply (sequences_of_code g _ _ is_valid is_finite both)]].
      unfold flips. destruct (swaps h) as [u|]; [right; exists u|now left]. split; auto. rewrite forallb_forall in one_parity.
      intro taken. rewrite <- (N2Nat.id taken). now intros ?%in_takes%one_parity%eqb_prop.
    Qed.

    Lemma table_right last enough : is_right c (mask h) flips G (table_to last enough).
    Proof. apply run_right; try apply fits_spec; apply in_takes. Qed.

    Lemma value_right last enough n : value_in (table_to last enough) n = G n.
    Proof.
      unfold value_in. destruct (N.ltb_spec 0 n), (N.leb_spec n (size (table_to last enough))); auto. apply look_up; [apply table_right|easy].
    Qed.

    Lemma sparse_reads last v : is_sequence_of g No_pass v <-> forall n, v n = value_in (table_to last (fun _ => false)) n.
    Proof.
      destruct fits_spec as (is_valid & _ & _ & _ & HG & _). setoid_rewrite value_right. cbn [is_sequence_of]. rewrite (plain_solves g No_pass is_valid). split.
      - intro Hv. apply (sound_everywhere g No_pass is_valid G G v HG). right. apply Hv.
      - intro. revert HG. apply solves_ext; auto.
    Qed.
  End Fitting.

  Definition reader : reader (is_sequence_of g No_pass) :=
    {| read last := value_in (table_to last (fun _ => false)); read_spec := sparse_reads |}.

  Theorem by_window e p s S : check e p s S = true -> satisfies g No_pass (fun v => regular v e p s S).
  Proof.
    unfold check. rewrite !and_also_spec, N.ltb_lt, N.leb_le, every_spec. setoid_rewrite N.eqb_eq. intros (does_fit & ? & ? & long & window).
    destruct (fits_spec does_fit) as (is_valid & is_finite & ? & ? & HG & ?). setoid_rewrite (value_right does_fit) in window.
    set (t := table_to _ _) in *. assert (settled : forall n, n <= size t -> is_settled c (mask h) flips G (reach t) n) by now apply table_right.
    apply (obeys_read reader 0 _ does_fit (regular_ext e p s S)), (regular_ext e p s S G); [symmetry; now apply value_right|].
    intros n ?. apply periodic_follows; auto. destruct (N.le_gt_cases n (Z.to_N e)); [apply window; lia|].
    apply N.min_le in long as [full|short]; [unfold GuySmith.window_end in full|].
    - apply (GuySmith.guy_smith g (Z.to_N e) p No_pass is_valid is_finite G G HG); [easy| |easy]. intros. apply window. lia.
    - apply (shorter_window c G (mask h) flips (Z.to_N e) p (reach t)); auto; intros; (apply window || apply settled); auto; lia.
  Qed.
End Game.
