(* Computes the values of an octal game, in time quadratic in the number of heaps.
   It follows that the sequences G and H exist and are unique. *)
From Coq Require Import Lia Nnat.
From Mexcheck Require Import Game Numbers Mex Octal.

Fixpoint add_splits (falling rising : list N) (A : set) : set :=
  match falling, rising with
  | x :: falling, y :: rising => add_splits falling rising (add (N.lxor x y) A)
  | _, _ => A
  end.

(* Adds the values of the moves from n, given falling = [v n; ...; v 1] and rising = [G 1; G 2; ...]. *)
Fixpoint add_moves (c : code) (falling rising : list N) (A : set) : set :=
  match c, falling with
  | [], _ => A
  | d :: _, [] => if N.testbit d 0 then add 0 A else A
  | d :: c, x :: falling =>
      let A := if N.testbit d 1 then add x A else A in
      let A := if N.testbit d 2 then add_splits falling rising A else A in
      add_moves c falling rising A
  end.

(* From the values of heaps n, ..., 1 to those of heap n + 1: first G, then the game's own.
   No move reads the value of the heap in hand, so 0 stands in for it. *)
Definition next (c : code) (pass : bool) (gs vs : list N) : N * N :=
  let rising := rev_append gs [] in
  let plain := add_moves c (0 :: gs) rising Empty in
  let g := mex plain in
  (g, if pass then mex (add_moves c (0 :: vs) rising (add g plain)) else g).

Fixpoint tables (c : code) (pass : bool) (n : nat) : list N * list N :=
  match n with
  | O => ([], [])
  | S n => let (gs, vs) := tables c pass n in
           let (g, v) := next c pass gs vs in (g :: gs, v :: vs)
  end.

(* One value at a time, each from a table of its own. *)
Definition plain_value c pass n := hd 0 (fst (tables c pass (N.to_nat n))).
Definition value c pass n := hd 0 (snd (tables c pass (N.to_nat n))).

(* Reads v from a table of its first values. The table's size affects only the speed. *)
Definition cached (v : N -> N) (falling : list N) : N -> N :=
  let table := v 0 :: rev_append falling [] in
  fun n => match nth_error table (N.to_nat n) with Some x => x | None => v n end.

Definition sequences (c : code) (pass : bool) (last : N) : (N -> N) * (N -> N) :=
  let (gs, vs) := tables c pass (N.to_nat last) in
  (cached (plain_value c pass) gs, cached (value c pass) vs).

(** * The sets hold the values of the moves *)

Fixpoint down (v : N -> N) (n : nat) : list N :=
  match n with O => [] | S m => v (N.of_nat n) :: down v m end.

Lemma rev_down v n : rev_append (down v n) [] = map v (range 1 n).
Proof.
  rewrite <- rev_alt. induction n; auto.
  rewrite range_snoc, map_app, <- IHn. cbn [down rev map]. do 3 f_equal. lia.
Qed.

Lemma has_add_splits v G x n : forall count first A, (n <= count)%nat ->
  has (add_splits (down v n) (map G (range first count)) A) x <->
  has A x \/ exists a b, 0 < a /\ first <= b /\ a + b = N.of_nat n + first /\ x = N.lxor (v a) (G b).
Proof.
  induction n; intros count first A ?.
  - split; auto. intros [|(a & b & ?)]; [auto|lia].
  - destruct count; [lia|]. cbn [down range map add_splits]. rewrite IHn, has_add by lia. split.
    + intros [[|]|(a & b & ?)]; auto; right; [exists (N.of_nat (S n)), first|exists a, b]; lia.
    + intros [|(a & b & ?)]; auto. destruct (N.eq_dec b first) as [->|].
      * replace (N.of_nat (S n)) with a by lia. tauto.
      * right. exists a, b. lia.
Qed.

Lemma allows_succ d c u j : allows (d :: c) (N.succ u) j = allows c u j.
Proof. unfold allows. now rewrite N2Nat.inj_succ. Qed.

Lemma leaves_cons d c n a b : leaves (d :: c) (N.succ n) a b <->
  leaves c n a b \/ 0 < a /\ a + b = N.succ n /\
    (b = 0 /\ N.testbit d 1 = true \/ 0 < b /\ N.testbit d 2 = true).
Proof.
  split.
  - intros (? & u & ? & allowed). destruct (N.zero_or_succ u) as [->|[u' ->]].
    + right. do 2 (split; [lia|]). exact allowed.
    + left. rewrite !allows_succ in allowed. split; auto. exists u'. split; [lia|auto].
  - intros [(? & u & ? & ?)|(? & ? & ?)]; split; auto.
    + exists (N.succ u). rewrite !allows_succ. split; [lia|auto].
    + exists 0. split; [lia|auto].
Qed.

Lemma has_if (test : bool) A B x (P : Prop) : (has B x <-> has A x \/ P) ->
  has (if test then B else A) x <-> has A x \/ test = true /\ P.
Proof. destruct test; intuition discriminate. Qed.

Lemma has_add_moves v G x count : G 0 = 0 -> forall c n A, (n <= S count)%nat ->
  has (add_moves c (down v n) (map G (range 1 count)) A) x <->
  has A x \/ reaches c v G (N.of_nat n) x.
Proof.
  intro G_0. induction c as [|d c IH]; intros n A ?.
  - assert (none : forall u j, allows [] u j <> true) by now intros u j (_ & ? & [] & _)%allows_digit.
    split; auto. intros [|[[[]%none _]|(a & b & (_ & u & _ & [[_ []%none]|[_ []%none]]) & _)]]. auto.
  - destruct n; cbn [down add_moves].
    + rewrite (has_if _ _ _ _ (x = 0)) by (rewrite has_add; tauto). apply or_iff_compat_l.
      split; [now left|]. intros [|(a & b & (? & u & ? & _) & _)]; [auto|lia].
    + rewrite IH, (has_if _ _ _ _ _ (has_add_splits v G x n count 1 _ ltac:(lia))) by lia.
      rewrite (has_if _ _ _ _ (x = v (N.of_nat (S n)))) by (rewrite has_add; tauto).
      rewrite !or_assoc, Nat2N.inj_succ. apply or_iff_compat_l.
      unfold reaches. rewrite allows_succ. setoid_rewrite leaves_cons. split.
      * intros [[? ->]|[(? & a & b & ? & ? & ? & ?)|[|(a & b & ? & ?)]]]; auto; right.
        -- exists (N.succ (N.of_nat n)), 0. rewrite G_0, N.lxor_0_r. intuition lia.
        -- exists a, b. split; auto. right. intuition lia.
        -- eauto.
      * intros [|(a & b & [|(? & ? & [[-> ?]|[? ?]])] & ->)]; auto.
        -- do 3 right. now exists a, b.
        -- left. rewrite G_0, N.lxor_0_r. split; auto. f_equal. lia.
        -- right. left. split; auto. exists a, b. lia.
Qed.

(** * The tables hold the sequences *)

Section Tables.
  Variable c : code.
  Hypothesis is_octal : octal c = true.

  Lemma has_moves v G n A x : G 0 = 0 ->
    has (add_moves c (0 :: down v n) (rev_append (down G n) []) A) x <->
    has A x \/ reaches c v G (N.of_nat (S n)) x.
  Proof.
    intro G_0. rewrite rev_down, <- (has_add_moves v G x n) by auto.
    pose proof (octal_allows c is_octal 0 1) as takes.
    destruct c as [|d rest]; [easy|]. change (allows (d :: rest) 0 1) with (N.testbit d 1) in takes.
    cbn [down add_moves]. destruct (N.testbit d 1); [specialize (takes eq_refl); lia|easy].
  Qed.

  Lemma next_G pass G vs n : G 0 = 0 ->
    is_mex (plain_option c G (N.of_nat (S n))) (fst (next c pass (down G n) vs)).
  Proof.
    intro G_0. eapply mex_iff; [|apply mex_spec]. intro x.
    rewrite plain_option_iff, has_moves, has_empty by assumption. tauto.
  Qed.

  Lemma next_H G H n : is_G c G ->
    is_mex (pass_option c G H (N.of_nat (S n))) (snd (next c true (down G n) (down H n))).
  Proof.
    intro HG. pose proof (is_G_0 c is_octal G HG) as G_0. eapply mex_iff; [|apply mex_spec]. intro x.
    rewrite pass_option_iff, has_moves, has_add, has_moves, has_empty by assumption.
    unfold reaches_with_pass. rewrite (mex_unique _ _ _ (next_G true G [] n G_0) (HG _)).
    cbn [next fst]. tauto.
  Qed.

  Lemma tables_step pass n : let (gs, vs) := tables c pass n in
    next c pass gs vs = (plain_value c pass (N.of_nat (S n)), value c pass (N.of_nat (S n))).
  Proof.
    unfold plain_value, value. rewrite Nat2N.id. cbn [tables].
    destruct (tables c pass n) as [gs vs]. now destruct (next c pass gs vs).
  Qed.

  Lemma tables_down pass n : tables c pass n = (down (plain_value c pass) n, down (value c pass) n).
  Proof.
    induction n; auto. pose proof (tables_step pass n) as step.
    cbn [tables down]. rewrite IHn in *. now rewrite step.
  Qed.

  Lemma next_values pass n :
    next c pass (down (plain_value c pass) n) (down (value c pass) n) =
    (plain_value c pass (N.of_nat (S n)), value c pass (N.of_nat (S n))).
  Proof. pose proof (tables_step pass n) as step. now rewrite tables_down in step. Qed.

  Lemma plain_value_is_G pass : is_G c (plain_value c pass).
  Proof.
    intro n. rewrite <- (N2Nat.id n). destruct (N.to_nat n) as [|m].
    - split; [|now intros []]. rewrite plain_option_iff by auto. now apply no_move_from_0.
    - pose proof (next_G pass (plain_value c pass) (down (value c pass) m) m eq_refl) as is_next.
      now rewrite next_values in is_next.
  Qed.

  Lemma value_is_H : is_H c (plain_value c true) (value c true).
  Proof.
    split; auto. intros n. rewrite <- (N2Nat.id n). destruct (N.to_nat n) as [|m]; [easy|].
    pose proof (next_H _ (value c true) m (plain_value_is_G true)) as is_next.
    now rewrite next_values in is_next.
  Qed.

  Theorem sequence_exists pass : exists v, is_sequence c pass v.
  Proof.
    destruct pass; [exists (value c true), (plain_value c true)|exists (plain_value c false)].
    - auto using plain_value_is_G, value_is_H.
    - apply plain_value_is_G.
  Qed.

  (* G and v are the plain sequence and the game's own. *)
  Definition are_sequences (pass : bool) (G v : N -> N) : Prop :=
    is_G c G /\ if pass then is_H c G v else v = G.

  Lemma tables_unique pass G v n : are_sequences pass G v -> tables c pass n = (down G n, down v n).
  Proof.
    intros [HG Hv]. induction n; auto. cbn [tables down]. rewrite IHn.
    rewrite (mex_unique _ _ _ (next_G pass G (down v n) n (is_G_0 c is_octal G HG)) (HG _)).
    destruct pass.
    - now rewrite (mex_unique _ _ _ (next_H G v n HG) (proj2 Hv (N.of_nat (S n)) ltac:(lia))).
    - subst v. now rewrite (mex_unique _ _ _ (next_G false G (down G n) n (is_G_0 c is_octal G HG)) (HG _)).
  Qed.

  Theorem sequences_unique pass G v : are_sequences pass G v ->
    forall n, plain_value c pass n = G n /\ value c pass n = v n.
  Proof.
    intros both n. unfold plain_value, value. rewrite (tables_unique _ _ _ _ both).
    rewrite <- (N2Nat.id n) at 3 6. destruct (N.to_nat n); auto.
    destruct both as [HG Hv]. pose proof (is_G_0 c is_octal G HG).
    destruct pass; [destruct Hv|subst v]; auto.
  Qed.

  Lemma cached_spec v count n : cached v (down v count) n = v n.
  Proof.
    unfold cached. rewrite rev_down. destruct (nth_error _ _) as [x|] eqn:found; auto.
    apply (nth_range v (S count) 0) in found. now rewrite N2Nat.id in found.
  Qed.

  Theorem sequences_spec pass last G v : are_sequences pass G v ->
    (forall n, fst (sequences c pass last) n = G n) /\ (forall n, snd (sequences c pass last) n = v n).
  Proof.
    intro both. unfold sequences. rewrite tables_down. cbn [fst snd].
    split; intro n; rewrite cached_spec; now apply (sequences_unique pass G v).
  Qed.
End Tables.
