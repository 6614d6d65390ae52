(* Computes the values of Grundy's game, plain or with the heap pass. *)
From Mexcheck Require Import Numbers Reader Mex Sets Maps.

(* Adds the XORs of the lists' first count pairs. *)
Fixpoint add_pairs (count : nat) (rising falling : list N) (A : set) : set :=
  match count, rising, falling with
  | S count, x :: rising, y :: falling => add_pairs count rising falling (add (N.lxor x y) A)
  | _, _, _ => A
  end.

(* Both lists fall from heap n - 1 to heap 1. Adds the splits of n, with the smaller heap valued by the first. *)
Definition add_splits (smaller larger : list N) : set -> set :=
  add_pairs (Nat.div2 (length larger)) (rev_append smaller []) larger.

(* The lists of G and of the game's own sequence, with one more heap. *)
Definition grow (pass : bool) (lists : list N * list N) : list N * list N :=
  let (plain, own) := lists in
  let moves := add_splits plain plain Empty in
  let x := mex moves in
  (x :: plain, (if pass then mex (add_splits plain own (add_splits own plain (add x moves))) else x) :: own).

Definition tables (pass : bool) (n : N) := N.iter n (grow pass) ([], []).

(** * The lists hold the sequences *)

Fixpoint falling (n : nat) : list N := match n with O => [] | S m => N.of_nat n :: falling m end.

Lemma has_add_pairs v w x count : forall first k n A, (count <= k)%nat -> (count <= n)%nat ->
  has (add_pairs count (map v (range first k)) (map w (falling n)) A) x <->
  has A x \/ exists a b, first <= a < first + N.of_nat count /\ a + b = first + N.of_nat n /\ x = N.lxor (v a) (w b).
Proof.
  induction count as [|count IH]; intros first k n A ? ?; [split; [now left|intros [|(? & ? & ? & _)]; [easy|lia]]|].
  destruct k as [|k], n as [|n]; try lia. cbn [range falling map add_pairs]. rewrite IH, has_add by lia. split.
  - intros [[|]|(a & b & ? & ? & ?)]; auto; right; [exists first, (N.of_nat (S n))|exists a, b]; repeat split; auto; lia.
  - intros [|(a & b & ? & ? & ?)]; auto. destruct (N.eq_dec a first) as [->|].
    + replace (N.of_nat (S n)) with b by lia. auto.
    + right. exists a, b. repeat split; auto; lia.
Qed.

Definition splits (v w : N -> N) (n x : N) : Prop := exists a b, 0 < a < b /\ n = a + b /\ x = N.lxor (v a) (w b).

Lemma has_add_splits v w n A x :
  has (add_splits (map v (falling n)) (map w (falling n)) A) x <-> has A x \/ splits v w (N.of_nat (S n)) x.
Proof.
  assert (rising : rev (falling n) = range 1 n).
  { induction n as [|n IH]; [easy|]. rewrite range_snoc, <- IH. cbn [falling rev]. do 2 f_equal. lia. }
  assert (size : length (map w (falling n)) = n) by (clear; induction n; cbn [falling map length]; auto).
  pose proof (Nat.div2_odd n) as half. assert (Nat.b2n (Nat.odd n) <= 1)%nat by (destruct (Nat.odd n); cbn; lia).
  unfold add_splits. rewrite <- rev_alt, <- map_rev, rising, size, has_add_pairs by lia. apply or_iff_compat_l.
  split; intros (a & b & ? & ? & ?); exists a, b; repeat split; auto; lia.
Qed.

Lemma splits_ext v w v' w' n x : (forall a, a < n -> v a = v' a) -> (forall a, a < n -> w a = w' a) ->
  splits v w n x <-> splits v' w' n x.
Proof.
  intros same_v same_w. split; intros (a & b & ? & ? & ->); exists a, b; now rewrite same_v, same_w by lia.
Qed.

Lemma either_order v w n x :
  (exists a others, moves_of Grundy n (a :: others) /\ x = N.lxor (v a) (nim_sum w others)) <-> splits v w n x \/ splits w v n x.
Proof.
  unfold nim_sum. split.
  - intros (? & ? & (a & b & [= -> ->] & ?) & ->). cbn [map fold_right]. rewrite N.lxor_0_r.
    destruct (N.lt_ge_cases a b); [left; exists a, b|right; exists b, a]; repeat split; auto using N.lxor_comm; lia.
  - intros [(a & b & ? & ? & ->)|(b & a & ? & ? & ->)]; exists a, [b]; cbn [map fold_right]; rewrite N.lxor_0_r;
      (split; [exists a, b; split; [easy|lia]|auto using N.lxor_comm]).
Qed.

Lemma plain_splits G n x : plain_option (moves_of Grundy) G n x <-> splits G G n x.
Proof.
  transitivity (splits G G n x \/ splits G G n x); [rewrite <- either_order|tauto]. split.
  - intros ([|a others] & is_move & ->); [now destruct is_move as (? & ? & ? & _)|eauto].
  - intros (a & others & ? & ->). now exists (a :: others).
Qed.

Lemma pass_splits G H n x :
  pass_option (moves_of Grundy) G H n x <-> x = G n \/ splits G G n x \/ splits H G n x \/ splits G H n x.
Proof. unfold pass_option. now rewrite plain_splits, either_order. Qed.

Section Sequences.
  Variable pass : bool.

  (* One value at a time, each from a table of its own. *)
  Definition plain_value n := hd 0 (fst (tables pass n)).
  Definition own_value n := hd 0 (snd (tables pass n)).

  Lemma tables_succ n : tables pass (N.of_nat (S n)) = grow pass (tables pass (N.of_nat n)).
  Proof. unfold tables. now rewrite !N2Nat.inj_iter, !Nat2N.id. Qed.

  Lemma tables_spec n : tables pass (N.of_nat n) = (map plain_value (falling n), map own_value (falling n)).
  Proof.
    induction n as [|n IH]; [easy|]. cbn [falling map]. unfold plain_value at 1, own_value at 1. now rewrite tables_succ, IH.
  Qed.

  Lemma values_at_next n : let next := N.of_nat (S n) in
    is_mex (splits plain_value plain_value next) (plain_value next) /\
    if pass then is_mex (pass_option (moves_of Grundy) plain_value own_value next) (own_value next) else own_value next = plain_value next.
  Proof.
    pose proof (tables_succ n) as step. rewrite !tables_spec in step. cbn [falling map grow] in step. cbv zeta.
    revert step. generalize plain_value, own_value. intros G H.
    pose proof (has_add_splits G G n Empty) as moves. revert moves. generalize (add_splits (map G (falling n)) (map G (falling n)) Empty).
    intros A moves step. pose proof (f_equal (fun t => hd 0 (fst t)) step) as plain. pose proof (f_equal (fun t => hd 0 (snd t)) step) as own.
    cbn [hd fst snd] in plain, own. rewrite own, plain. split; [|destruct pass; [|easy]]; (eapply mex_iff; [|apply mex_spec]); intro x.
    - rewrite moves, has_empty. tauto.
    - rewrite pass_splits, !has_add_splits, has_add, moves, has_empty, plain. tauto.
  Qed.

  Lemma positive_cases n : n = 0 \/ exists m, n = N.of_nat (S m).
  Proof. destruct (N.zero_or_succ n) as [|[m]]; [auto|right; exists (N.to_nat m); lia]. Qed.

  Lemma plain_iff G : is_plain Grundy G <-> forall n, G n = plain_value n.
  Proof.
    assert (fits : forall n, is_mex (splits plain_value plain_value n) (plain_value n)).
    { intro n. destruct (positive_cases n) as [->|[m ->]]; [|apply values_at_next].
      change (plain_value 0) with 0. split; [intros (? & ? & ? & ? & _)|intros]; lia. }
    split; intros all n.
    - induction n as [n IH] using strong_induction. apply (mex_agree _ _ _ _ (fits n) (all n)).
      intros. rewrite plain_splits. now apply splits_ext.
    - rewrite all. generalize (fits n). apply mex_iff. intro. rewrite plain_splits. now apply splits_ext.
  Qed.

  Lemma own_iff v : is_sequence_of Grundy (rule_for pass) v <-> forall n, v n = own_value n.
  Proof.
    pose proof (fun n => proj2 (values_at_next n)) as fits. pose proof plain_iff as plain. cbv zeta in fits.
    assert (at_0 : plain_value 0 = 0 /\ own_value 0 = 0) by easy. destruct at_0 as [G_0 H_0].
    revert fits plain G_0 H_0. generalize plain_value, own_value. intros G H fits plain G_0 H_0.
    destruct pass; cbn [rule_for is_sequence_of].
    - assert (same : forall G' n x, (forall a, G' a = G a) -> (forall a, a < n -> v a = H a) ->
        pass_option (moves_of Grundy) G' v n x <-> pass_option (moves_of Grundy) G H n x).
      { intros G' n x same_G ?. now rewrite !pass_splits, same_G, (splits_ext G' G' G G), (splits_ext v G' H G), (splits_ext G' v G H). }
      split.
      + intros (G' & is_G & ? & all) n. rewrite plain in is_G. induction n as [n IH] using strong_induction.
        destruct (positive_cases n) as [->|[m ->]]; [congruence|]. eapply (mex_agree _ _ _ _ (fits m)); [apply all; lia|auto].
      + intro all. exists G. rewrite plain, all. do 2 (split; [easy|]). intros n ?. destruct (positive_cases n) as [|[m ->]]; [lia|].
        rewrite all. generalize (fits m). apply mex_iff. auto.
    - assert (same : forall n, H n = G n) by (intro n; destruct (positive_cases n) as [->|[m ->]]; [congruence|apply fits]).
      rewrite plain. now setoid_rewrite same.
  Qed.
End Sequences.

(** * The reader *)

Fixpoint to_array (n : N) (values : list N) : array (option N) :=
  match values with [] => Vacant | x :: values => put None (N.succ_pos n) (Some x) (to_array (N.pred n) values) end.

Definition cached (pass : bool) (last : N) : N -> N :=
  let known := to_array last (snd (tables pass last)) in
  fun n => match get None (N.succ_pos n) known with Some x => x | None => own_value pass n end.

Lemma cached_spec pass last n : cached pass last n = own_value pass n.
Proof.
  unfold cached. rewrite <- (N2Nat.id last), tables_spec. cbn [snd]. induction (N.to_nat last) as [|m IH]; [easy|].
  cbn [falling map to_array]. rewrite get_put. replace (N.pred (N.of_nat (S m))) with (N.of_nat m) by lia.
  destruct (Pos.eqb_spec (N.succ_pos (N.of_nat (S m))) (N.succ_pos n)); [|exact IH].
  f_equal. pose proof (N.succ_pos_spec n). pose proof (N.succ_pos_spec (N.of_nat (S m))). lia.
Qed.

Lemma table_reads rule : match rule with One_time_pass => false | _ => true end = true ->
  forall last v, is_sequence_of Grundy rule v <-> forall n, v n = cached (match rule with No_pass => false | _ => true end) last n.
Proof. intros ? last v. setoid_rewrite cached_spec. destruct rule; [apply (own_iff false)|apply (own_iff true)|easy]. Qed.

Definition reader rule : reader (is_sequence_of Grundy rule) :=
  {| read last := cached (match rule with No_pass => false | _ => true end) last; read_spec := table_reads rule |}.
