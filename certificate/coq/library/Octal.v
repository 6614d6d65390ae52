(* The moves of an octal game, in the form that Theorem 1 and the shorter window use. *)
From Mexcheck Require Import Numbers Mex Moves.

(* Every digit is below 8, and a move that takes nothing splits the heap. *)
Definition octal (c : code) : bool :=
  forallb (fun d => d <? 8) c && negb (allows c 0 0) && negb (allows c 0 1).

(* k, the place of the last digit. *)
Definition places (c : code) : N := N.of_nat (length c) - 1.

(* The recurrences of one fixed code. By sequences_of_code, a finite game's sequences obey them. *)
Definition is_G c G := forall n, is_mex (plain_option (move c) G n) (G n).
Definition is_H c G H := H 0 = 0 /\ forall n, 0 < n -> is_mex (pass_option (move c) G H n) (H n).

(* A move from n leaves the heaps a and b, where b = 0 means that a is left alone. *)
Definition leaves (c : code) (n a b : N) : Prop :=
  0 < a /\ exists u, n = u + a + b /\
    (b = 0 /\ allows c u 1 = true \/ 0 < b /\ allows c u 2 = true).

(* A move from n has value x, when the first heap left is valued by v and the second by G. *)
Definition reaches (c : code) (v G : N -> N) (n x : N) : Prop :=
  allows c n 0 = true /\ x = 0 \/ exists a b, leaves c n a b /\ x = N.lxor (v a) (G b).

Definition reaches_with_pass c G H n x := x = G n \/ reaches c G G n x \/ reaches c H G n x.

Lemma allows_digit c u j : allows c u j = true ->
  u <= places c /\ exists d, In d c /\ N.testbit d j = true.
Proof.
  unfold allows, places. intro bit. destruct (Nat.lt_ge_cases (N.to_nat u) (length c)).
  - split; [lia|]. eauto using nth_In.
  - now rewrite nth_overflow in bit.
Qed.

(* The same move is open to a heap of another size, with one of its parts resized. *)
Lemma resize_first c n a b n' a' :
  leaves c n a b -> 0 < a' -> n' + a = n + a' -> leaves c n' a' b.
Proof. intros (_ & u & ? & ?) ? ?. split; auto. exists u. split; [lia|auto]. Qed.

Lemma resize_second c n a b n' b' :
  leaves c n a b -> 0 < b -> 0 < b' -> n' + b = n + b' -> leaves c n' a b'.
Proof. intros (? & u & ? & [[? _]|[_ ?]]) ? ? ?; [lia|]. split; auto. exists u. split; [lia|auto]. Qed.

Section Octal.
  Variable c : code.
  Hypothesis is_octal : octal c = true.

  Lemma octal_allows u j : allows c u j = true -> j <= 2 /\ (u = 0 -> j = 2).
  Proof.
    unfold octal in is_octal. rewrite !andb_true_iff, !negb_true_iff, forallb_forall in is_octal.
    destruct is_octal as [[digits no0] no1]. intro allowed.
    assert (j <= 2).
    { destruct (allows_digit _ _ _ allowed) as (_ & d & small%digits%N.ltb_lt & bit).
      destruct (N.le_gt_cases j 2); auto.
      rewrite <- (N.mod_small d (2 ^ 3)), N.mod_pow2_bits_high in bit by (assumption || lia).
      discriminate. }
    split; auto. intros ->. assert (j = 0 \/ j = 1 \/ j = 2) as [->|[->| ->]] by lia; congruence.
  Qed.

  Lemma leaves_sizes n a b : leaves c n a b -> 0 < a < n /\ b < n /\ n <= a + b + places c.
  Proof.
    intros (? & u & ? & [[? allowed]|[? allowed]]);
      pose proof (octal_allows _ _ allowed); apply allows_digit, proj1 in allowed; lia.
  Qed.

  Lemma move_cases n heaps : move c n heaps <->
    match heaps with
    | [] => allows c n 0 = true
    | [a] => leaves c n a 0
    | [a; b] => 0 < b /\ leaves c n a b
    | _ => False
    end.
  Proof.
    unfold move, leaves. destruct heaps as [|a [|b [|d more]]]; cbn [fold_right In length]; split.
    - intros (u & ? & _ & ->). now rewrite N.add_0_r.
    - exists n. intuition lia.
    - intros (u & ? & ? & ?). split; [lia|]. exists u. split; [lia|auto].
    - intros (? & u & ? & [[_ ?]|[? _]]); [|lia]. exists u. split; [auto|lia].
    - intros (u & ? & ? & ?). do 2 (split; [lia|]). exists u. split; [lia|]. right. split; [lia|auto].
    - intros (? & ? & u & ? & [[? _]|[_ ?]]); [lia|]. exists u. split; [auto|lia].
    - intros (u & [? _]%octal_allows & _). lia.
    - intros [].
  Qed.

  Section Options.
    Variable G : N -> N.
    Hypothesis G_0 : G 0 = 0.

    Lemma first_heap_iff v n x :
      (exists a others, move c n (a :: others) /\ x = N.lxor (v a) (nim_sum G others)) <->
      (exists a b, leaves c n a b /\ x = N.lxor (v a) (G b)).
    Proof.
      setoid_rewrite move_cases. unfold nim_sum. split.
      - intros (a & [|b [|]] & legal & ->); [exists a, 0|exists a, b|easy]; cbn [map fold_right].
        + now rewrite G_0.
        + now rewrite N.lxor_0_r.
      - intros (a & b & legal & ->). exists a. destruct (N.eq_0_gt_0_cases b) as [->|].
        + exists []. now rewrite G_0.
        + exists [b]. cbn [map fold_right]. now rewrite N.lxor_0_r.
    Qed.

    Lemma plain_option_iff n x : plain_option (move c) G n x <-> reaches c G G n x.
    Proof.
      unfold reaches. rewrite <- first_heap_iff. split.
      - intros ([|a others] & legal & ->); [left; now apply move_cases in legal|eauto].
      - intros [[? ->]|(a & others & ? & ->)]; [exists []; now rewrite move_cases|now exists (a :: others)].
    Qed.

    Lemma pass_option_iff H n x : pass_option (move c) G H n x <-> reaches_with_pass c G H n x.
    Proof.
      unfold pass_option, reaches_with_pass. rewrite plain_option_iff, first_heap_iff.
      unfold reaches. tauto.
    Qed.
  End Options.

  Lemma is_G_0 G : is_G c G -> G 0 = 0.
  Proof.
    intros HG. destruct (N.eq_0_gt_0_cases (G 0)) as [|positive]; auto.
    apply HG in positive as ([|a [|b [|]]] & legal%move_cases & _).
    - apply octal_allows in legal. lia.
    - apply leaves_sizes in legal. lia.
    - apply proj2, leaves_sizes in legal. lia.
    - easy.
  Qed.

  Lemma G_mex G : is_G c G -> forall n, is_mex (reaches c G G n) (G n).
  Proof. intros HG n. apply (mex_iff _ _ _ (plain_option_iff G (is_G_0 G HG) n)), HG. Qed.

  Lemma H_mex G H : is_G c G -> is_H c G H ->
    forall n, 0 < n -> is_mex (reaches_with_pass c G H n) (H n).
  Proof. intros HG HH n ?. now apply (mex_iff _ _ _ (pass_option_iff G (is_G_0 G HG) H n)), HH. Qed.

  Lemma octal_valid : valid (Code c) No_pass = true /\ most_parts (Code c) <= 2.
  Proof.
    unfold octal, valid in *. rewrite !andb_true_iff, forallb_forall, N.leb_le in *. destruct is_octal as [[digits ?] ?].
    enough (most_parts (Code c) <= 2) by (repeat split; auto; lia). unfold most_parts. cbn [digits_used]. clear - digits.
    induction c as [|d ds IH]; cbn [map fold_right]; [lia|]. apply N.max_lub; [|auto using in_cons].
    apply (N.log2_le_mono d 7). pose proof (proj1 (N.ltb_lt _ _) (digits d (in_eq _ _))). lia.
  Qed.

  Lemma reaches_reach G n x : is_G c G -> reaches c G G n x <-> reach (Code c) G G n x.
  Proof.
    intro HG. rewrite <- plain_option_iff, <- (plain_option_reach _ _ (proj1 octal_valid)) by now apply is_G_0.
    unfold plain_option. now setoid_rewrite (fun heaps => moves_legal _ _ n heaps (proj1 octal_valid)).
  Qed.
End Octal.

(** * A finite game as a code *)

Lemma places_code_at g k : places (code_at g k) = k.
Proof.
  unfold places, code_at. enough (sizes : forall count first, length (map (digit g) (seq first count)) = count) by (rewrite sizes; lia).
  induction count; cbn; auto.
Qed.

Lemma sequences_of_code g G H : valid g Heap_pass = true -> finite g = true -> are_sequences g Heap_pass G H ->
  is_G (code_at g (last_place g)) G /\ is_H (code_at g (last_place g)) G H.
Proof.
  intros is_valid is_finite [HG HH].
  assert (digits : forall u j, allows (code_at g (last_place g)) u j = true <-> permits g u j = true).
  { intros u j. split; intro allowed; [rewrite <- (allows_code_at g (last_place g))|rewrite allows_code_at]; eauto using permits_place.
    apply allows_digit, proj1 in allowed. now rewrite places_code_at in allowed. }
  assert (same : forall n heaps, move (code_at g (last_place g)) n heaps <-> moves_of g n heaps).
  { intros. rewrite moves_legal by exact is_valid. unfold move. now setoid_rewrite digits. }
  apply (plain_solves g _ is_valid) in HG. split; [|split].
  - intro n. generalize (HG n). apply mex_iff. intro. unfold plain_option. now setoid_rewrite same.
  - apply (mex_at_0 (options g Heap_pass G H 0)); [|exact (HH 0)]. intros x [[]|[[]%(no_reach_from_0 _ _ is_valid)|[]%(no_reach_from_0 _ _ is_valid)]]. lia.
  - intros n positive. generalize (HH n). apply mex_iff. intro. rewrite <- (pass_option_reach g _ is_valid) by assumption.
    unfold pass_option, plain_option. now setoid_rewrite same.
Qed.
