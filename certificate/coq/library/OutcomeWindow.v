(* The outcomes of a game that never splits, without a pass: computed by their own recurrence, and the outcome window. *)
From Mexcheck Require Import Numbers Reader Moves Lifting Maps Recurrence.
From Mexcheck Require Misere Laws.

Definition may_lose g (is_misere : bool) : N -> Prop := if is_misere then can_move g else fun _ => True.

Record play (it : property) := {
  played : ruleset; is_misere : bool;
  play_spec : never_splits played = true -> forall w, it w <-> recurs played (may_lose played is_misere) w }.

Definition normal {g} := Build_play (is_outcomes_of g No_pass) g false (plain_outcomes g).
Definition misere {g} := Build_play (Misere.is_outcomes_of g) g true (misere_outcomes g).

(** * The table *)

(* The digit, without counting up to a far place. *)
Definition quick_digit g (k u : N) : N :=
  match g with
  | Subtraction taken => if member u taken then 3 else 0
  | All_but barred => if member u (0 :: barred) then 0 else 3
  | _ => if finite g && (k <? u) then 0 else digit g (N.to_nat u)
  end.

Lemma quick_digit_spec g u j : N.testbit (quick_digit g (last_place g) u) j = permits g u j.
Proof.
  unfold permits. f_equal. destruct g; cbn [quick_digit finite andb digit last_place]; rewrite ?N2Nat.id; try reflexivity.
  destruct (N.ltb_spec (N.of_nat (length c) - 1) u); [rewrite nth_overflow by lia|]; reflexivity.
Qed.

Fixpoint none_loses (known : array N) (n : N) (takes : list N) : bool :=
  match takes with [] => true | u :: takes => negb (get 0 (N.succ_pos (n - u)) known =? 0) and_also none_loses known n takes end.

Lemma none_loses_spec known n takes : none_loses known n takes = true <-> forall u, In u takes -> get 0 (N.succ_pos (n - u)) known <> 0.
Proof.
  rewrite <- Forall_forall. induction takes as [|u takes IH]; cbn [none_loses]; [easy|].
  now rewrite and_also_spec, negb_true_iff, N.eqb_neq, Forall_cons_iff, IH.
Qed.

Section Table.
  Variables (g : ruleset) (is_misere : bool).

  (* takes lists the amounts below n that may be taken from a larger heap. *)
  Definition grow (k n : N) (so_far : list N * array N) : list N * array N :=
    let (takes, known) := so_far in
    let d := quick_digit g k n in
    let moves := if N.testbit d 0 then n :: takes else takes in
    let loses := match moves with [] => negb is_misere | _ => none_loses known n moves end in
    (if N.testbit d 1 then n :: takes else takes, put 0 (N.succ_pos n) (if loses then 0 else 1) known).

  Definition below : N -> list N * array N := N.peano_rect _ ([], Vacant) (grow (last_place g)).
  Definition outcome (n : N) : N := get 0 (N.succ_pos n) (snd (below (N.succ n))).

  Lemma below_succ n : below (N.succ n) = grow (last_place g) n (below n).
  Proof. unfold below. now rewrite N.peano_rect_succ. Qed.

  Lemma below_spec n :
    (forall u, In u (fst (below n)) <-> u < n /\ permits g u 1 = true) /\ forall m, m < n -> get 0 (N.succ_pos m) (snd (below n)) = outcome m.
  Proof.
    induction n as [|n [takes known]] using N.peano_ind; [split; [cbn|]; lia|]. split.
    - intro u. specialize (takes u). rewrite below_succ. destruct (below n). cbn [grow fst] in *. rewrite quick_digit_spec, N.lt_succ_r, N.le_lteq.
      destruct (permits g n 1) eqn:?; cbn [In]; rewrite takes; intuition (subst; auto; congruence).
    - intros m ?. destruct (N.eq_dec m n) as [->|]; [reflexivity|]. rewrite <- known, below_succ by lia. destruct (below n). cbn [grow snd].
      rewrite get_put. pose proof (N.succ_pos_spec m). pose proof (N.succ_pos_spec n). destruct (Pos.eqb_spec (N.succ_pos n) (N.succ_pos m)); [lia|easy].
  Qed.

  Theorem outcome_recurs : never_splits g = true -> recurs g (may_lose g is_misere) outcome.
  Proof.
    intros (_ & _ & no_0 & no_1)%(valid_spec g One_time_pass) n. destruct (below_spec n) as [listed known].
    unfold outcome at 1 2. rewrite below_succ. destruct (below n) as [takes T]. cbn [grow fst snd] in *.
    rewrite get_put, Pos.eqb_refl, quick_digit_spec. set (moves := if permits g n 0 then _ else _).
    assert (are_moves : forall u, In u moves <-> u <= n /\ leaves g n (n - u)).
    { intro u. unfold leaves. assert (In u moves <-> u = n /\ permits g u 0 = true \/ In u takes) as ->
        by (subst moves; destruct (permits g n 0) eqn:?; cbn [In]; intuition (subst; auto; congruence)).
      rewrite listed. split.
      - intros [[-> ?]|[? ?]]; [assert (n <> 0) by congruence; rewrite N.sub_diag, N.sub_0_r|assert (u <> 0) by congruence;
          replace (n - (n - u)) with u by lia; rewrite N.min_l by lia]; repeat split; (lia || easy).
      - intros (? & ? & allowed). replace (n - (n - u)) with u in allowed by lia.
        destruct (N.eq_dec u n) as [->|]; [rewrite N.sub_diag in allowed; now left|rewrite N.min_l in allowed by lia; right; split; [lia|easy]]. }
    assert (is_move : forall m, leaves g n m -> In (n - m) moves /\ n - (n - m) = m).
    { intros m left. rewrite are_moves. pose proof (proj1 left). replace (n - (n - m)) with m by lia. split; [split; [lia|]|]; easy. }
    assert (none : none_loses T n moves = true <-> forall m, leaves g n m -> outcome m <> 0).
    { rewrite none_loses_spec. split; [intros all m left; destruct (is_move m left) as [good%all same]; rewrite same, known in good by apply left; easy|].
      intros all u [_ left]%are_moves. rewrite known by apply left. auto. }
    rewrite <- none. clearbody moves. destruct moves as [|u more].
    - destruct is_misere; cbn; [|easy]. split; [easy|]. split; [easy|]. now intros [[m [[] _]%is_move] _].
    - assert (may_lose g is_misere n) by (destruct is_misere; [exists (n - u); apply are_moves; now left|easy]). now destruct (none_loses _ _ _).
  Qed.

  Definition up_to (last : N) : N -> N :=
    let known := snd (below (N.succ last)) in fun n => if n <=? last then get 0 (N.succ_pos n) known else outcome n.

  Lemma up_to_spec last n : up_to last n = outcome n.
  Proof. unfold up_to. destruct (N.leb_spec n last); [apply below_spec; lia|reflexivity]. Qed.
End Table.

(** * The window *)

Definition window_end g (e p : N) : N := e + last_place g + if finite g then 0 else p.

Section Window.
  Variables (g : ruleset) (w : N -> N) (e p : N).
  Hypothesis whole_blocks : p mod block_length g = 0.

  Lemma permits_period u j : last_place g < u -> permits g (u + p) j = permits g u j.
  Proof.
    intro. assert (positive : 0 < block_length g) by (destruct g; cbn [block_length]; lia).
    destruct (divide_by _ p positive) as (q & r & parts & _ & _ & ?). replace p with (q * block_length g) by lia. now apply permits_repeats.
  Qed.

  Lemma same_outcomes_left n : window_end g e p < n -> (forall m, e < m < n -> w (m + p) = w m) ->
    (forall m, leaves g n m -> exists m', leaves g (n + p) m' /\ w m' = w m) /\
    (forall m', leaves g (n + p) m' -> exists m, leaves g n m /\ w m' = w m).
  Proof.
    unfold window_end, leaves. intros past IH. split; intros m [? allowed].
    - destruct (N.le_gt_cases (n - m) (last_place g)).
      + exists (m + p). rewrite IH by lia. repeat split; [lia|]. rewrite <- allowed. f_equal; lia.
      + exists m. repeat split; [lia|]. rewrite <- allowed, <- (permits_period (n - m)) by easy. f_equal. lia.
    - assert (e + p < m \/ last_place g + p < n + p - m) as [|] by (destruct (finite g) eqn:ends; [apply (permits_place _ _ _ ends) in allowed|]; lia).
      + exists (m - p). rewrite <- (IH (m - p)), N.sub_add by lia. repeat split; [lia|]. rewrite <- allowed. f_equal; lia.
      + exists m. repeat split; [lia|]. rewrite <- allowed, <- (permits_period (n - m)) by lia. f_equal. lia.
  Qed.

  Theorem outcome_window is_misere : recurs g (may_lose g is_misere) w ->
    (forall n, e < n <= window_end g e p -> w (n + p) = w n) -> forall n, e < n -> w (n + p) = w n.
  Proof.
    intros rule early n. induction n as [n IH] using strong_induction. intro. destruct (N.le_gt_cases n (window_end g e p)) as [|past]; auto.
    destruct (same_outcomes_left n past) as [up down]; [intros; now apply IH|].
    destruct (rule n) as [? this], (rule (n + p)) as [? that]. enough (w (n + p) = 0 <-> w n = 0) by lia. rewrite this, that.
    split; intros [may all]; (split; [destruct is_misere; [destruct may as [m left]|easy]|intros m left]).
    - destruct (down m left) as (m' & ? & _). now exists m'.
    - destruct (up m left) as (m' & ? & <-). auto.
    - destruct (up m left) as (m' & ? & _). now exists m'.
    - destruct (down m left) as (m' & ? & ->). auto.
  Qed.
End Window.

Section Rules.
  Context {it : property} (how : play it).
  Let g := played it how.

  Lemma table_reads : never_splits g = true -> forall last w, it w <-> forall n, w n = up_to g (is_misere it how) last n.
  Proof.
    intros is_lone last w. rewrite (play_spec it how is_lone). setoid_rewrite up_to_spec. pose proof (outcome_recurs g (is_misere it how) is_lone) as own.
    split; [intro given; now apply (recurs_unique _ _ _ _ _ given own)|intro; revert own; now apply recurs_ext].
  Qed.

  Definition reader : reader it := {| read last := up_to g (is_misere it how) last; read_spec := table_reads |}.

  Theorem window e p S : ((p mod block_length g =? 0) and_also
    let last := window_end g (Z.to_N e) p in on_values reader (last + p) (fun w => direct w p 0 S (Z.to_N (e + 1)) last)) = true ->
    obeys it (fun w => regular w e p 0 S).
  Proof.
    intros [whole_blocks%N.eqb_eq passed]%and_also_spec. pose proof (proj1 (proj1 (and_also_spec _ _) passed)) as is_lone.
    revert passed. apply by_test; [exact (regular_ext e p 0 S)|]. intros w rule%(play_spec it how is_lone). rewrite direct_spec. intros early n ?.
    destruct (N.le_gt_cases n (Z.to_N e)); [apply early; unfold window_end; lia|].
    apply Laws.follows_flat, (outcome_window _ _ (Z.to_N e) _ whole_blocks _ rule); [|easy]. intros m ?. rewrite <- (Laws.follows_flat _ _ S). apply early. lia.
  Qed.
End Rules.
