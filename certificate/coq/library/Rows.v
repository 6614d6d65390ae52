(* Computes the values of a game. It follows that its sequences exist and are unique. *)
From Mexcheck Require Import Numbers Mex Moves Sets.

(* For m beans: the value of one heap, and the sets of values of one, two and three heaps. *)
Record row := { value : N; one : set; two : set; three : set }.

Definition split_in (j : nat) (r : row) : set :=
  match j with 0 => one r | 1 => two r | 2 => three r | _ => Empty end%nat.

(* Adds the values of one heap of value x beside j + 1 more, which have the beans of the row. *)
Definition add_split (j : nat) (x : N) (r : row) (A : set) : set :=
  match j with O => add (N.lxor x (value r)) A | _ => union (xor_all x (split_in j r)) A end.

Fixpoint add_splits (j : nat) (falling : list row) (rising : list N) (A : set) : set :=
  match falling, rising with
  | r :: falling, x :: rising => add_splits j falling rising (add_split j x r A)
  | _, _ => A
  end.

Definition add_if (test : bool) (B A : set) : set := if test then union B A else A.

Definition add_digit (d : N) (r : row) (A : set) : set :=
  match d with
  | 0 => A
  | 3 => union (one r) A
  | _ => add_if (N.testbit d 1) (one r) (add_if (N.testbit d 2) (two r) (add_if (N.testbit d 3) (three r) A))
  end.

Fixpoint add_moves (digits : code) (falling : list row) (A : set) : set :=
  match digits, falling with
  | [], _ => A
  | d :: _, [] => add_if (N.testbit d 0) Zero A
  | d :: digits, r :: falling => add_moves digits falling (add_digit d r A)
  end.

(* The digits d1, d2, ... so far, and the rows of the heaps size, ..., 1, for G and for the game's own sequence. *)
Record table := { size : N; digits : code; plain_rows : list row; own_rows : list row }.

Definition values_of (falling : list row) : list N := fold_left (fun xs r => value r :: xs) falling [].
Definition newest (falling : list row) : N := match falling with [] => 0 | r :: _ => value r end.

Section Tables.
  Variables (g : ruleset) (rule : pass_rule).

  (* The row of the next heap, but for its value; and the values of its moves. *)
  Definition open_row (ds : code) (plain own : list row) : row * set :=
    let most := most_parts g in
    let rising := if 1 <? most then values_of own else [] in
    let r := {| value := 0; one := Empty; two := add_splits 0 plain rising Empty;
                three := if 2 <? most then add_splits 1 plain rising Empty else Empty |} in
    (r, add_moves ds own (add_digit (digit g 0) r Empty)).

  Definition close_row (r : row) (x : N) : row := {| value := x; one := single x; two := two r; three := three r |}.

  Definition next_digits (n : N) (ds : code) : code :=
    if finite g && (last_place g <? n) then ds else ds ++ [digit g (N.to_nat n)].

  Definition grow (t : table) : table :=
    let n := N.succ (size t) in
    let ds := next_digits n (digits t) in
    let (r, moves) := open_row ds (plain_rows t) (plain_rows t) in
    let plain := close_row r (mex moves) in
    let own :=
      match rule with
      | No_pass => plain
      | _ => let (r, kept) := open_row ds (plain_rows t) (own_rows t) in
             close_row r (mex (union kept
               match rule with Heap_pass => union (one plain) moves | _ => add_if (inhabited moves) (one plain) Empty end))
      end in
    {| size := n; digits := ds; plain_rows := plain :: plain_rows t; own_rows := own :: own_rows t |}.

  Definition tables (n : N) : table := N.iter n grow (Build_table 0 [] [] []).

  (* One value at a time, each from a table of its own. *)
  Definition plain_value n := newest (plain_rows (tables n)).
  Definition own_value n := newest (own_rows (tables n)).

  (** * The sets hold the values of the moves *)

  Hypothesis is_valid : valid g rule = true.

  Definition row_is (v G : N -> N) (m : N) (r : row) : Prop :=
    value r = v m /\ forall j, N.of_nat j < most_parts g -> forall x, has (split_in j r) x <-> parts v G j m x.

  Fixpoint rows_are (v G : N -> N) (n : N) (falling : list row) : Prop :=
    match falling with
    | [] => n = 0
    | r :: falling => exists m, n = N.succ m /\ row_is v G n r /\ rows_are v G m falling
    end.

  Lemma values_of_rows v G falling : forall n, rows_are v G n falling -> values_of falling = map v (range 1 (N.to_nat n)).
  Proof.
    unfold values_of. intros n rows. rewrite <- (app_nil_r (map _ _)). generalize (@nil N). revert n rows.
    induction falling as [|r falling IH]; cbn [rows_are]; [now intros n ->|]. intros n (m & -> & [is _] & rows) xs.
    cbn [fold_left]. replace (N.to_nat (N.succ m)) with (S (N.to_nat m)) by lia.
    rewrite (IH m), range_snoc, map_app, <- app_assoc, is by assumption. cbn [map app]. do 3 f_equal. lia.
  Qed.

  Lemma has_add_split G j m r z A x : N.of_nat j < most_parts g -> 0 < m -> row_is G G m r ->
    has (add_split j z r A) x <-> (exists y, parts G G j m y /\ x = N.lxor z y) \/ has A x.
  Proof.
    intros needed ? [is_value is]. destruct j; cbn [add_split].
    - rewrite has_add, is_value. apply or_iff_compat_r. split; [now exists (G m)|now intros (y & [_ ->] & ?)].
    - rewrite has_union, has_xor_image. now setoid_rewrite (is _ needed).
  Qed.

  Lemma has_add_splits v G j x falling : N.of_nat j < most_parts g -> forall n first A, rows_are G G n falling ->
    has (add_splits j falling (map v (range first (N.to_nat n))) A) x <->
    has A x \/ exists a m y, first <= a /\ parts G G j m y /\ n + first = a + m /\ x = N.lxor (v a) y.
  Proof.
    intro needed. induction falling as [|r falling IH]; intros n first A; cbn [rows_are].
    - intros ->. split; auto. intros [|(a & m & y & ? & ?%parts_size & ? & _)]; [auto|lia].
    - intros (n' & -> & is & rows). replace (N.to_nat (N.succ n')) with (S (N.to_nat n')) by lia.
      cbn [range map add_splits]. rewrite IH, (has_add_split G j (N.succ n')) by (assumption || lia). split.
      + intros [[(y & ? & ?)|]|(a & m & y & ? & ? & ? & ?)]; auto; right;
          [exists first, (N.succ n'), y|exists a, m, y]; repeat split; auto; lia.
      + intros [|(a & m & y & ? & ? & ? & ?)]; auto. destruct (N.eq_dec a first) as [->|].
        * replace (N.succ n') with m by lia. eauto.
        * right. exists a, m, y. repeat split; auto; lia.
  Qed.

  Lemma has_add_if test B A x : has (add_if test B A) x <-> test = true /\ has B x \/ has A x.
  Proof. destruct test; cbn [add_if]; rewrite ?has_union; intuition discriminate. Qed.

  Lemma has_add_digit d r A x :
    has (add_digit d r A) x <-> has A x \/ exists j, N.testbit d (N.of_nat (S j)) = true /\ has (split_in j r) x.
  Proof.
    replace (add_digit d r A)
      with (add_if (N.testbit d 1) (one r) (add_if (N.testbit d 2) (two r) (add_if (N.testbit d 3) (three r) A)))
      by now destruct d as [|[[]|[]|]].
    rewrite !has_add_if. split.
    - intros [|[|[|]]]; auto; right; [now exists 0%nat|now exists 1%nat|now exists 2%nat].
    - intros [|([|[|[|]]] & ? & ?)]; auto. easy.
  Qed.

  Lemma allows_succ d c u j : allows (d :: c) (N.succ u) j = allows c u j.
  Proof. unfold allows. now replace (N.to_nat (N.succ u)) with (S (N.to_nat u)) by lia. Qed.

  Lemma has_add_moves v G x ds : (forall u j, allows ds u j = true -> j <= most_parts g) ->
    forall falling n A, rows_are v G n falling -> has (add_moves ds falling A) x <->
    has A x \/ allows ds n 0 = true /\ x = 0 \/
    exists j u m, allows ds u (N.of_nat (S j)) = true /\ n = u + m /\ parts v G j m x.
  Proof.
    induction ds as [|d ds IH]; intros bounded falling n A.
    - assert (none : forall u j, allows [] u j <> true) by (intros u j; unfold allows; now destruct (N.to_nat u)).
      split; auto. intros [|[[[]%none _]|(j & u & m & []%none & _)]]. auto.
    - destruct falling as [|r falling]; cbn [add_moves rows_are].
      + intros ->. rewrite has_add_if, has_zero. split; [tauto|]. intros [|[|(j & u & m & _ & ? & ?%parts_size)]]; auto. lia.
      + intros (n' & -> & [_ is] & rows). rewrite (fun b => IH b falling n'), has_add_digit, allows_succ; auto.
        2: { intros u j. rewrite <- (allows_succ d). apply bounded. }
        assert (first : forall j, N.testbit d (N.of_nat (S j)) = true -> has (split_in j r) x <-> parts v G j (N.succ n') x).
        { intros j allowed%(bounded 0). apply is. lia. }
        split.
        * intros [[|(j & allowed & ?%(first _ allowed))]|[|(j & u & m & ? & ? & ?)]]; auto; do 2 right.
          -- now exists j, 0, (N.succ n').
          -- exists j, (N.succ u), m. rewrite allows_succ. repeat split; auto. lia.
        * intros [|[|(j & u & m & allowed & ? & ?)]]; auto. destruct (N.zero_or_succ u) as [->|[u' ->]].
          -- left. right. exists j. rewrite first by exact allowed. now replace (N.succ n') with m.
          -- rewrite allows_succ in allowed. do 2 right. exists j, u', m. repeat split; auto. lia.
  Qed.

  Definition digits_are (n : N) (ds : code) : Prop :=
    ds = map (digit g) (seq 1 (N.to_nat (if finite g then N.min n (last_place g) else n))).

  Lemma next_digits_are n ds : digits_are n ds -> digits_are (N.succ n) (next_digits (N.succ n) ds).
  Proof.
    unfold digits_are, next_digits. intros ->.
    assert (snoc : map (digit g) (seq 1 (N.to_nat n)) ++ [digit g (N.to_nat (N.succ n))] = map (digit g) (seq 1 (N.to_nat (N.succ n)))).
    { replace (N.to_nat (N.succ n)) with (S (N.to_nat n)) by lia. now rewrite seq_S, map_app. }
    destruct (finite g); auto. cbn [andb]. destruct (N.ltb_spec (last_place g) (N.succ n)).
    - now rewrite !N.min_r by lia.
    - now rewrite !N.min_l by lia.
  Qed.

  Lemma allows_digits n ds u j : digits_are n ds -> allows ds u j = true <-> u < n /\ permits g (N.succ u) j = true.
  Proof.
    intros ->. unfold allows. rewrite nth_seq. set (last := if finite g then _ else _).
    replace (1 + N.to_nat u)%nat with (N.to_nat (N.succ u)) by lia. pose proof (permits_place g (N.succ u) j) as within.
    destruct (Nat.ltb_spec (N.to_nat u) (N.to_nat last)); [fold (permits g (N.succ u) j)|rewrite N.bits_0];
      subst last; destruct (finite g), (permits g (N.succ u) j); intuition (easy || lia).
  Qed.

  Lemma open_row_spec v G n ds plain own : digits_are (N.succ n) ds -> rows_are G G n plain -> rows_are v G n own ->
    let (r, moves) := open_row ds plain own in
    row_is v G (N.succ n) (close_row r (v (N.succ n))) /\ forall x, has moves x <-> reach g v G (N.succ n) x.
  Proof.
    intros are_digits are_plain are_own. unfold open_row. rewrite (values_of_rows _ _ _ _ are_own). set (r := Build_row _ _ _ _).
    destruct (valid_spec _ _ is_valid) as (? & _ & _ & takes).
    assert (splits : forall j x, N.of_nat (S j) < most_parts g -> has (split_in (S j) r) x <-> parts v G (S j) (N.succ n) x).
    { intros j x ?. transitivity (has (add_splits j plain (map v (range 1 (N.to_nat n))) Empty) x).
      - subst r. destruct (N.ltb_spec 1 (most_parts g)); [|lia]. destruct j as [|[|]]; [easy| |lia].
        destruct (N.ltb_spec 2 (most_parts g)); [easy|lia].
      - rewrite (has_add_splits v G) by (assumption || lia).
        split; [intros [|(a & m & y & ? & ? & ? & ?)]; [easy|]|intros (a & m & y & ? & ? & ? & ?); right];
          exists a, m, y; repeat split; auto; lia. }
    split.
    - split; auto. intros [|j] ? x; [cbn; rewrite has_single; lia|]. rewrite <- splits by assumption. now destruct j as [|[|]].
    - intro x. rewrite (fun b => has_add_moves v G x ds b own n), has_add_digit; auto.
      2: { now intros u j [_ ?%permits_parts]%(allows_digits _ _ _ _ are_digits). }
      setoid_rewrite (fun u j => allows_digits _ _ u j are_digits). change (N.testbit (digit g 0)) with (permits g 0). split.
      + intros [[|(j & allowed & found)]|[[[]]|(j & u & m & [] & -> & ?)]]; [easy| |now left|]; right.
        * destruct j; [cbn in allowed; congruence|]. exists (S j), 0, (N.succ n). repeat split; auto.
          apply splits; auto. apply permits_parts in allowed. lia.
        * exists j, (N.succ u), m. repeat split; auto. lia.
      + intros [[]|(j & u & m & allowed & ? & kept)]; [right; left; repeat split; auto; lia|].
        destruct (N.zero_or_succ u) as [->|[u' ->]].
        * left. right. exists j. split; auto. destruct j; [cbn in allowed; congruence|].
          apply splits; [apply permits_parts in allowed; lia|]. now replace (N.succ n) with m.
        * do 2 right. exists j, u', m. repeat split; auto; lia.
  Qed.

  (** * The tables hold the sequences *)

  Let G := plain_value.
  Let v := own_value.

  Lemma tables_succ n : tables (N.succ n) = grow (tables n).
  Proof. unfold tables. rewrite !N2Nat.inj_iter, N2Nat.inj_succ. reflexivity. Qed.

  Lemma no_pass_same n : rule = No_pass -> v n = G n.
  Proof.
    intro none. unfold v, G, own_value, plain_value. destruct (N.zero_or_succ n) as [->|[m ->]]; [easy|].
    rewrite tables_succ. unfold grow. rewrite none. now destruct (open_row _ _ _).
  Qed.

  Lemma tables_spec n :
    let t := tables n in
    size t = n /\ digits_are n (digits t) /\ rows_are G G n (plain_rows t) /\
    (rule <> No_pass -> rows_are v G n (own_rows t)) /\
    is_mex (reach g G G n) (G n) /\ (rule <> No_pass -> is_mex (options g rule G v n) (v n)).
  Proof.
    induction n as [|n IH] using N.peano_ind.
    - pose proof (no_reach_from_0 g rule is_valid) as stuck. repeat (split; [easy|]).
      split; [unfold digits_are; now destruct (finite g); [rewrite N.min_l by lia|]|]. repeat (split; [easy|]).
      split; [|intros _]; apply mex_at_0; auto. intro x. destruct rule; cbn [options]; [apply stuck|..].
      + intros [[]|[[]%stuck|[]%stuck]]. lia.
      + intros [[_ [? []%stuck]]|[]%stuck].
    - destruct IH as (same_size & are_digits%next_digits_are & are_plain & are_own & _).
      assert (G_next : G (N.succ n) = newest (plain_rows (tables (N.succ n)))) by reflexivity.
      assert (v_next : v (N.succ n) = newest (own_rows (tables (N.succ n)))) by reflexivity.
      cbv zeta. rewrite tables_succ in *. unfold grow in *. rewrite same_size in *.
      pose proof (open_row_spec G G n _ _ _ are_digits are_plain are_plain) as plain.
      pose proof (fun pass => open_row_spec v G n _ _ _ are_digits are_plain (are_own pass)) as own.
      destruct (open_row _ _ (plain_rows _)) as [r moves], plain as [plain_row plain_moves].
      cbn [size digits plain_rows own_rows newest value close_row one] in *. rewrite <- G_next in *.
      do 2 (split; [easy|]). split; [now exists n|].
      assert (is_mex (reach g G G (N.succ n)) (G (N.succ n))) by (rewrite G_next; apply (mex_iff _ _ _ plain_moves), mex_spec).
      destruct (open_row _ _ (own_rows _)) as [r' kept].
      destruct rule; [easy|..]; destruct own as [own_row own_moves]; try easy; cbn [value close_row] in v_next;
        (split; [intro; rewrite <- v_next; exists n; auto|]); (split; [easy|]); intros _; rewrite v_next;
        (eapply mex_iff; [|apply mex_spec]); intro x; cbn [options]; rewrite !has_union, own_moves.
      + rewrite has_single, plain_moves. pose proof (N.lt_0_succ n). tauto.
      + rewrite has_add_if, has_single, has_empty, inhabited_spec. setoid_rewrite plain_moves. tauto.
  Qed.

  Theorem tables_solve : are_sequences g rule plain_value own_value.
  Proof.
    assert (HG : solves g No_pass G G) by (intro n; apply (tables_spec n)). split; auto.
    pose proof no_pass_same as same. pose proof (fun n => proj2 (proj2 (proj2 (proj2 (proj2 (tables_spec n)))))) as own.
    fold G v. clearbody G v. destruct rule; [|intro; now apply own..]. apply (solves_ext g _ is_valid G G G); auto using eq_sym.
  Qed.

  Theorem sequence_exists : exists v, is_sequence_of g rule v.
  Proof. exists own_value. apply sequence_solves; eauto using tables_solve. Qed.

  Theorem sequences_unique G' v' : are_sequences g rule G' v' -> forall n, plain_value n = G' n /\ own_value n = v' n.
  Proof.
    intros [HG' Hv']. destruct tables_solve as [HG Hv].
    assert (same : forall n, plain_value n = G' n).
    { apply (sound_everywhere g No_pass (valid_plain _ _ is_valid) G' G' _ HG'). right. apply HG. }
    split; auto. apply (sound_everywhere g rule is_valid G' v' _ Hv'). right.
    now apply (solves_ext g rule is_valid plain_value G' own_value own_value).
  Qed.
End Tables.
