(* In a subtraction game, a heap's letter follows from the letters at its moves, in one way for all games. *)
From Mexcheck Require Import Numbers Reader Moves Recurrence Terms Loops Runs.
From Mexcheck Require Rows.
Local Open Scope Z_scope.

Definition extended (v : N -> N) (n : Z) : Z := if n <? 0 then -1 else Z.of_N (v (Z.to_N n)).
Definition letters (v G : N -> N) (n : Z) : letter := (extended v n, extended G n).

Lemma extended_at v n : extended v (Z.of_N n) = Z.of_N (v n).
Proof. unfold extended. rewrite N2Z.id. destruct (Z.ltb_spec (Z.of_N n) 0); [lia|easy]. Qed.

Definition follows_from (first : letter) (next : list letter -> letter) (moves : list Z) (f : Z -> letter) : Prop :=
  f 0 = first /\ forall n, 0 < n -> f n = next (map (fun u => f (n - u)) moves).

Record recursion (it : ruleset -> property) := {
  at_zero : letter;
  next : list letter -> letter;
  is_obeyed : forall moves, Forall (Z.lt 0) moves ->
    obeys (it (subtraction moves)) (fun v => exists G, follows_from at_zero next moves (letters v G)) }.
Arguments at_zero {it}.
Arguments next {it}.

Lemma among_spec x items : reflect (In x items) (among x items).
Proof.
  apply iff_reflect. unfold among. rewrite existsb_exists. split; [exists x; now rewrite Z.eqb_refl|now intros (y & ? & ->%Z.eqb_eq)].
Qed.

Lemma in_set u members : In u (set_of members) <-> In u (map Z.to_N members).
Proof.
  unfold set_of. induction (map Z.to_N members) as [|x more IH]; [easy|]. cbn [fold_right In]. rewrite <- IH. clear IH.
  induction (fold_right insert [] more) as [|y set IH]; [easy|]. cbn [insert]. destruct (N.compare_spec x y) as [->| |]; cbn [In]; tauto.
Qed.

Fixpoint mex_from (fuel : nat) (x : Z) (items : list Z) : Z :=
  match fuel with O => x | S fuel => if among x items then mex_from fuel (x + 1) items else x end.
Definition mex (items : list Z) : Z := mex_from (length items) 0 items.

Lemma mex_spec items m : 0 <= m -> ~ In m items -> (forall x, 0 <= x < m -> In x items) -> mex items = m.
Proof.
  intros ? absent present. assert (few : forall count first, length (counting first count) = count /\ NoDup (counting first count)).
  { induction count as [|count IH]; intro first; cbn [counting length]; [repeat constructor|]. destruct (IH (first + 1)) as [-> ?].
    repeat constructor; auto. rewrite in_counting. lia. }
  destruct (few (Z.to_nat m) 0) as [count distinct]. apply NoDup_incl_length with (l' := items) in distinct.
  2:{ intros x ?%in_counting. apply present. lia. }
  enough (general : forall fuel x, 0 <= x <= m -> m <= x + Z.of_nat fuel -> mex_from fuel x items = m) by (apply general; lia).
  induction fuel as [|fuel IH]; intros x ? ?; cbn [mex_from]; [lia|].
  destruct (among_spec x items) as [|missing], (Z.eq_dec x m) as [->|]; try easy; [apply IH; lia|destruct missing; apply present; lia].
Qed.

Definition wins (items : list Z) : Z := if among 0 items then 1 else 0.
Definition has_move (own : list Z) : bool := existsb (Z.leb 0) own.

(* choose is mex for values, and wins for outcomes. *)
Definition next_by (choose : list Z -> Z) (rule : pass_rule) (behind : list letter) : letter :=
  let own := map fst behind in let plain := map snd behind in let G := choose plain in
  (match rule with
   | No_pass => choose own
   | Heap_pass => choose (G :: plain ++ own)
   | One_time_pass => choose (if has_move own then G :: own else own)
   end, G).

Section Game.
  Variable moves : list Z.
  Hypothesis positive : Forall (Z.lt 0) moves.
  Let g := subtraction moves.

  Lemma takes u j : (j <= 1)%N -> permits g u j = true <-> In (Z.of_N u) moves.
  Proof.
    intro. unfold permits. cbn [digit g subtraction]. rewrite N2Nat.id. fold (member u (set_of moves)). rewrite Forall_forall in positive.
    destruct (member_spec u (set_of moves)) as [(x & <- & listed)%in_set%in_map_iff|absent].
    - rewrite Z2N.id by (apply positive in listed; lia). assert (j = 0 \/ j = 1)%N as [-> | ->] by lia; easy.
    - split; [easy|]. intros listed%(in_map Z.to_N)%in_set. now rewrite N2Z.id in listed.
  Qed.

  Lemma is_valid rule : valid g rule = true.
  Proof.
    assert (idle : forall j, (j <= 1)%N -> permits g 0 j = false).
    { intros j ?. apply not_true_iff_false. rewrite takes by easy. rewrite Forall_forall in positive. now intros ?%positive. }
    unfold valid. rewrite !idle by easy. now destruct rule.
  Qed.

  Definition behind (v : N -> N) (n : N) : list Z := map (fun u => extended v (Z.of_N n - u)) moves.

  Lemma in_behind v n x : In (Z.of_N x) (behind v n) <-> exists m, leaves g n m /\ v m = x.
  Proof.
    unfold behind, leaves. rewrite in_map_iff. split.
    - intros (u & value & listed). pose proof (proj1 (Forall_forall _ _) positive u listed). unfold extended in value. destruct (Z.ltb_spec (Z.of_N n - u) 0); [lia|].
      exists (Z.to_N (Z.of_N n - u)). rewrite takes by lia. repeat split; [lia| |lia]. now replace (Z.of_N (n - _)) with u by lia.
    - intros (m & [? listed%takes] & <-); [|lia]. exists (Z.of_N (n - m)). rewrite <- (extended_at v). split; [f_equal; lia|easy].
  Qed.

  Lemma has_move_spec v n : reflect (can_move g n) (has_move (behind v n)).
  Proof.
    apply iff_reflect. unfold has_move. rewrite existsb_exists. split.
    - intros [m ?]. exists (Z.of_N (v m)). rewrite in_behind, Z.leb_le. split; [eauto|lia].
    - intros (x & listed & ?%Z.leb_le). rewrite <- (Z2N.id x), in_behind in listed by easy. destruct listed as (m & ? & _). now exists m.
  Qed.

  Lemma each_heap first next v G : letters v G 0 = first ->
    (forall n view, (0 < n)%N -> map fst view = behind v n -> map snd view = behind G n -> (Z.of_N (v n), Z.of_N (G n)) = next view) ->
    follows_from first next moves (letters v G).
  Proof.
    intros ? all. split; auto. intros n ?. rewrite <- (Z2N.id n) by lia. unfold letters at 1. rewrite !extended_at.
    apply all; [lia|apply map_map..].
  Qed.

  (* w shows h of each value. *)
  Lemma normal_play choose (h : N -> N) rule v w : h 0%N = 0%N ->
    (forall A m items, is_mex A m -> (forall x, In (Z.of_N x) items <-> exists y, A y /\ h y = x) -> choose items = Z.of_N (h m)) ->
    is_sequence_of g rule v -> (forall n, w n = h (v n)) -> exists W, follows_from (0, 0) (next_by choose rule) moves (letters w W).
  Proof.
    intros h_0 chosen [G [HG Hv]]%(sequence_solves _ _ (is_valid rule)) shown. exists (fun n => h (G n)).
    pose proof (is_valid One_time_pass) as lone. pose proof (empty_heap_loses g lone _ _ _ HG) as G_0. pose proof (empty_heap_loses g lone _ _ _ Hv) as v_0.
    apply each_heap; [unfold letters, extended; cbn; now rewrite shown, v_0, G_0, h_0|]. intros n view ? own plain. unfold next_by. rewrite own, plain.
    assert (options : forall a b, a 0%N = 0%N -> (forall m, b m = h (a m)) -> forall x, In (Z.of_N x) (behind b n) <-> exists y, reach g a G n y /\ h y = x).
    { intros a b ? ? x. rewrite in_behind. setoid_rewrite (reach_leaves g lone); auto.
      split; [intros (m & ? & <-); eauto|intros (y & (m & ? & <-) & <-); eauto]. }
    pose proof (options v w v_0 shown) as of_v. pose proof (options G _ G_0 (fun _ => eq_refl)) as of_G. clear options.
    rewrite (chosen _ _ _ (HG n) of_G), shown. f_equal. symmetry. destruct rule; apply (chosen _ _ _ (Hv n)); intro x; cbn [options].
    - rewrite of_v. now setoid_rewrite (reach_leaves g lone).
    - cbn [In]. rewrite in_app_iff, of_v, of_G, N2Z.inj_iff. clear - H. split; [intros [?|[(y & ? & ?)|(y & ? & ?)]]|intros (y & [[_ ->]|[?|?]] & ?)]; eauto 6.
    - assert (some : can_move g n <-> exists y, reach g G G n y).
      { setoid_rewrite (reach_leaves g lone); auto. split; [intros [m ?]; eauto|intros (_ & m & ? & _); now exists m]. }
      setoid_rewrite <- some. destruct (has_move_spec w n) as [moving|moving]; cbn [In]; rewrite of_v, ?N2Z.inj_iff; clear - moving.
      + split; [intros [?|(y & ? & ?)]|intros (y & [[-> _]|?] & ?)]; eauto 6.
      + split; [intros (y & ? & ?)|intros (y & [[_ ?]|?] & ?)]; eauto; easy.
  Qed.
End Game.

Lemma values_follow rule moves : Forall (Z.lt 0) moves ->
  satisfies (subtraction moves) rule (fun v => exists G, follows_from (0, 0) (next_by mex rule) moves (letters v G)).
Proof.
  intro positive. split; [now apply Rows.sequence_exists, is_valid|]. intros v ?. apply (normal_play moves positive mex (fun x => x) rule v); auto.
  intros A m items [absent present] listed. apply mex_spec; [lia|now intros (y & ? & ->)%listed|].
  intros x ?. rewrite <- (Z2N.id x) by lia. apply listed. eexists. split; [apply present|reflexivity]. lia.
Qed.

Lemma outcomes_follow rule moves : Forall (Z.lt 0) moves ->
  obeys (is_outcomes_of (subtraction moves) rule) (fun v => exists G, follows_from (0, 0) (next_by wins rule) moves (letters v G)).
Proof.
  intro positive. split; [destruct (proj1 (values_follow rule moves positive)) as [v ?]; now exists (fun n => N.min 1 (v n)), v|].
  intros w (v & ? & ?). apply (normal_play moves positive wins (N.min 1) rule v); auto.
  intros A m items ?%mex_0 listed. specialize (listed 0%N). unfold wins. destruct (among_spec 0 items) as [(y & ? & ?)%listed|absent].
  - assert (y = 0%N) as -> by lia. assert (m <> 0%N) by tauto. lia.
  - enough (m = 0%N) as -> by easy. enough (~ A 0%N) by tauto. intro. apply absent, listed. eauto.
Qed.

Definition values rule := Build_recursion (fun g => is_sequence_of g rule) _ _ (values_follow rule).
Definition outcomes rule := Build_recursion (fun g => is_outcomes_of g rule) _ _ (outcomes_follow rule).
