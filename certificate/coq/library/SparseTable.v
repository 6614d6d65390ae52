(* Computes an octal game's values by its sparse space, and finds the reach that the shorter window needs. *)
From Mexcheck Require Import Numbers Mex Octal ShorterWindow SparseSets SparseWalks.

Record state := {
  size : N; top : table;
  recent : list set;  (* what shared marked among the splits of size, size - 1, ... beans *)
  shared : walk;      (* has every rare heap, and the smallest heaps *)
  deeper : list walk; (* have the next heaps up to covered, a stretch each *)
  covered : N;
  reach : N }.

Section Sparse.
  (* The moves that leave one heap and two are listed by the beans that they take. *)
  Variables (c : code) (singles splits : list nat) (mask : N) (f : bool -> bool) (shallow : N).

  Definition common n x : bool := Bool.eqb (parity (N.land x mask)) (negb (f (N.odd n))).

  (* In these, t is the table below heap n. *)
  Definition unsplit n t : set :=
    fold_right (fun u => mark (Mark F0 F0 F0 Done) (hops (pred u) By1 t))
      (if (n <=? places c) and_also allows c n 0 then add F0 F0 F0 empty else empty) singles.

  Definition deepen t w (A : set) : set := fold_right (fun u => mark w (hops u By1 t)) A splits.

  (* Marks more splits for as long as the least value missing is rare. *)
  Fixpoint search n t (sets : list set) (walks : list walk) (A : set) (vs : list value) : list value :=
    let vs := missing (A :: sets) vs in
    match vs, walks with
    | v :: _, w :: walks => if common n (number v) then vs else search n t sets walks (deepen t w A) vs
    | _, _ => vs
    end.

  Definition extend (s : state) t recent shared reach : state :=
    let n := N.succ (size s) in
    if (n <=? reach) and_also (covered s + N.shiftr (covered s) 2 + 16 <=? n)
    then Build_state n t recent shared (deeper s ++ [walk_of (fun b _ => covered s <? b) t n]) n reach
    else Build_state n t recent shared (deeper s) (covered s) reach.

  (* A heap that the walks do not settle gets all its splits, and raises the reach. A value past 511 stops the table. *)
  Definition grow (s : state) : state :=
    let n := N.succ (size s) in let t := top s in
    let recent := mark (shared s) t empty :: firstn (length c) (recent s) in
    let A := unsplit n t in
    match search n t (map (fun u => nth u recent empty) splits) (deeper s) A all_values with
    | [] => s
    | v :: more =>
        if common n (number v) then extend s (push v t) recent (shared s) (reach s) else
        match missing [deepen t (walk_of (fun _ _ => true) t (size s)) A] (v :: more) with
        | [] => s
        | v :: _ => let t := push v t in
            extend s t recent (walk_of (fun b x => if b <=? shallow then true else negb (common b x)) t n) (N.max n (reach s))
        end
    end.

  Definition run (first_reach last : N) (enough : state -> bool) : state :=
    N.iter last (fun s => if enough s then s else grow s) (Build_state 0 Bottom [] Done [] shallow first_reach).

  (** * It is right, whatever the colouring *)

  Variable G : N -> N.
  Hypotheses (is_octal : octal c = true) (HG : is_G c G) (colouring : is_colouring c f).
  Hypothesis are_singles : forall u, In u singles <-> allows c (N.of_nat u) 1 = true.
  Hypothesis are_splits : forall u, In u splits <-> allows c (N.of_nat u) 2 = true.

  Lemma common_spec n x : common n x = true <-> is_common mask f n x.
  Proof. apply eqb_true_iff. Qed.

  Let rare b := common b (G b) = false.
  Let stays_near w (walk : walk) := forall m x, yields G walk (m - 1) x -> splits_to G (fun b => b <= w) m x.
  Let has_rare n (walk : walk) := forall m x, splits_to G (fun b => b <= n /\ rare b) m x -> yields G walk (m - 1) x.
  Let are_recent w n sets := forall u x, (u <= length c)%nat ->
    (has (nth u sets empty) x -> splits_to G (fun b => b <= w) (n - N.of_nat u) x) /\ (splits_to G rare (n - N.of_nat u) x -> has (nth u sets empty) x).

  (* Conditions 1 and 2 of the shorter window. *)
  Definition is_settled w n := w < n -> is_common mask f n (G n) /\ forall x, x < G n -> is_near c G w n x.

  Record is_right (s : state) : Prop := {
    top_right : is_table G (size s) (top s);
    recent_right : are_recent (reach s) (size s) (recent s);
    shared_near : stays_near (reach s) (shared s);
    shared_rare : has_rare (size s) (shared s);
    deeper_near : Forall (stays_near (reach s)) (deeper s);
    all_settled : forall n, n <= size s -> is_settled (reach s) n }.

  Lemma splits_further w w' m x : w <= w' -> splits_to G (fun b => b <= w) m x -> splits_to G (fun b => b <= w') m x.
  Proof. intros ? near. apply (splits_weaker _ _ _ _ _ near). lia. Qed.

  Lemma walk_stays_near wanted t n w : is_table G n t -> n <= w -> stays_near w (walk_of wanted t n).
  Proof. intros is ? m x split%yields_walk_of; auto. apply (splits_weaker _ _ _ _ _ split). lia. Qed.

  Lemma extend_right s t sets walk w : let n := N.succ (size s) in is_right s -> reach s <= w -> is_table G n t ->
    are_recent (reach s) n sets -> stays_near w walk -> has_rare n walk -> is_settled w n -> is_right (extend s t sets walk w).
  Proof.
    intros n [_ _ _ _ walks settled] further is recent ? ? ?.
    assert (are_recent w n sets) by (intros u x []%(recent u x); eauto using splits_further).
    assert (Forall (stays_near w) (deeper s)) by (revert walks; apply Forall_impl; intros ? near m x ?%near; eauto using splits_further).
    assert (forall m, m <= n -> is_settled w m).
    { intros m ?. destruct (N.eq_dec m n) as [->|]; auto. intro. destruct (settled m) as [? lower]; [lia..|]. split; auto.
      intros x [|(a & b & ? & ? & ?)]%lower; [now left|right; exists a, b; split; [|split]; auto; lia]. }
    unfold extend. fold n. destruct (N.leb_spec n w); [destruct (_ <=? n)|]; split; auto.
    apply Forall_app. auto using walk_stays_near.
  Qed.

  Lemma has_marks (skipped : nat -> nat) w t n A x us : is_table G n t ->
    has (fold_right (fun u => mark w (hops (skipped u) By1 t)) A us) x <-> has A x \/ exists u, In u us /\ yields G w (n - N.of_nat (skipped u)) x.
  Proof.
    intro is. rewrite <- Exists_exists. induction us as [|u us IH]; cbn [fold_right]; [rewrite Exists_nil; tauto|].
    rewrite Exists_cons, (has_mark G w _ (n - N.of_nat (skipped u))), IH; [tauto|]. apply (hops_spec G _ _ n); [easy|cbn [beans]; lia].
  Qed.

  Section OneHeap.
    Variables (m : N) (t : table).
    Hypothesis is : is_table G m t.
    Let n := N.succ m.

    Lemma has_unsplit x : has (unsplit n t) x <-> is_near c G 0 n x.
    Proof.
      unfold unsplit. rewrite (has_marks pred _ _ m) by assumption. apply Morphisms_Prop.or_iff_morphism.
      - destruct (N.leb_spec n (places c)); [destruct (allows c n 0)|]; rewrite ?has_add, has_empty; [cbn; tauto|easy|].
        split; [easy|]. intros [[? _]%allows_digit _]. lia.
      - cbn [yields]. change (number _) with 0. split.
        + intros (u & allowed%are_singles & [[? ->]|[]]). pose proof (octal_allows c is_octal _ _ allowed).
          exists (m - N.of_nat (pred u)), 0. rewrite (is_G_0 c is_octal G HG). repeat split; try easy. exists (N.of_nat u). split; [lia|auto].
        + intros (a & b & (? & u & ? & [[-> allowed]|[? _]]) & ? & ->); [|lia]. pose proof (octal_allows c is_octal _ _ allowed).
          exists (N.to_nat u). rewrite are_singles, N2Nat.id, (is_G_0 c is_octal G HG). replace (m - _) with a by lia. auto.
    Qed.

    Lemma has_deepen w A x : has (deepen t w A) x <-> has A x \/ exists u, In u splits /\ yields G w (n - N.of_nat u - 1) x.
    Proof.
      unfold deepen. rewrite (has_marks (fun u => u) _ _ m) by assumption.
      assert (same : forall u, n - u - 1 = m - u) by lia. now setoid_rewrite same.
    Qed.

    Lemma split_is_near w u x : In u splits -> splits_to G (fun b => b <= w) (n - N.of_nat u) x -> is_near c G w n x.
    Proof. intros ?%are_splits (a & b & ? & ? & ? & ? & ?). right. exists a, b. repeat split; auto. exists (N.of_nat u). split; [lia|auto]. Qed.

    Lemma unsplit_is_near w x : has (unsplit n t) x -> is_near c G w n x.
    Proof. intros [|(a & b & ? & ? & ?)]%has_unsplit; [now left|right; exists a, b; split; [|split]; auto; lia]. Qed.

    Lemma split_of (P : N -> Prop) a b : leaves c n a b -> 0 < b -> P b ->
      exists u, In u splits /\ splits_to G P (n - N.of_nat u) (N.lxor (G a) (G b)).
    Proof.
      intros (? & u & ? & [[? _]|[_ ?]]) ? ?; [lia|]. exists (N.to_nat u). rewrite are_splits, N2Nat.id. split; auto. exists a, b. repeat split; auto. lia.
    Qed.

    Lemma is_the_value x : (forall y, y < x -> reaches c G G n y) -> ~ has (unsplit n t) x ->
      (forall a b, leaves c n a b -> 0 < b -> x <> N.lxor (G a) (G b)) -> x = G n.
    Proof.
      rewrite has_unsplit. intros lower no_single no_split. apply (mex_unique _ _ _ (G_mex c is_octal G HG n)). split; auto.
      intros [|(a & b & legal & value)]; [now apply no_single; left|].
      destruct (N.le_gt_cases b 0); [apply no_single; right; eauto|now apply (no_split a b)].
    Qed.

    Lemma search_spec w sets v more walks : (forall x, Exists (fun A => has A x) sets -> is_near c G w n x) -> Forall (stays_near w) walks ->
      forall A vs, (forall x, has A x -> is_near c G w n x) -> untried (is_near c G w n) vs -> search n t sets walks A vs = v :: more ->
      untried (is_near c G w n) (v :: more) /\ ~ Exists (fun A => has A (number v)) (A :: sets).
    Proof.
      intros sound near. induction near as [|walk walks near _ IH]; intros A vs sound_A before; cbn [search];
        apply (missing_untried _ (A :: sets)) in before; try (intros x [|]%Exists_cons; now auto);
        (destruct (missing _ _) as [|v' more'] eqn:found; [easy|]); apply missing_first in found; [now intros [= <- <-]|].
      destruct (common _ _); [now intros [= <- <-]|]. intros [? absent]%IH; auto.
      - split; auto. rewrite Exists_cons in *. rewrite has_deepen in absent. tauto.
      - intros x [|(u & ? & ?%near)]%has_deepen; eauto using split_is_near.
    Qed.

    Lemma by_all_splits w vs v more : untried (is_near c G w n) vs ->
      missing [deepen t (walk_of (fun _ _ => true) t m) (unsplit n t)] vs = v :: more -> number v = G n.
    Proof.
      intros (first & count & ? & lower) found. pose proof (missing_first _ _ _ _ found) as absent. rewrite Exists_cons, has_deepen in absent.
      apply is_the_value; [|tauto|].
      - apply (below_untried _ v more). rewrite <- found. apply missing_untried; [|exists first, count; eauto using near_reaches].
        intros x [[|(u & ? & near)]%has_deepen|[]%Exists_nil]%Exists_cons; apply (near_reaches c G m); [now apply unsplit_is_near|].
        apply (walk_stays_near _ _ _ m is (N.le_refl m)) in near. eauto using split_is_near.
      - intros a b legal ? value. pose proof (leaves_sizes c is_octal _ _ _ legal).
        destruct (split_of (fun b => b <= m /\ true = true) a b) as (u & ? & ?); auto; [lia|].
        apply absent. left. right. exists u. now rewrite value, yields_walk_of.
    Qed.
  End OneHeap.

  Lemma recent_next s : is_right s -> are_recent (reach s) (N.succ (size s)) (mark (shared s) (top s) empty :: firstn (length c) (recent s)).
  Proof.
    intros [is recent near all _ _] [|u] x short; cbn [nth].
    - rewrite (has_mark G _ _ (N.succ (size s) - 1)), has_empty, N.sub_0_r by now rewrite N.sub_1_r, N.pred_succ.
      split; [intros [[]|]; auto|]. intro split. right. apply all, (splits_weaker _ _ _ _ _ split). intros. split; [lia|easy].
    - assert (kept : forall k u (sets : list set), (u < k)%nat -> nth u (firstn k sets) empty = nth u sets empty).
      { clear. induction k; intros [|u] []; try easy. intro. cbn [firstn nth]. apply IHk. lia. }
      rewrite kept by lia. replace (N.succ _ - _) with (size s - N.of_nat u) by lia. apply recent. lia.
  Qed.

  Lemma grow_right s : is_right s -> is_right (grow s).
  Proof.
    intro right. pose proof (recent_next s right) as recent. pose proof right as [is _ near all walks _]. unfold grow.
    set (sets := _ :: firstn _ _) in *. set (n := N.succ (size s)) in *.
    assert (short : forall u, In u splits -> (u <= length c)%nat) by (intros u [? _]%are_splits%allows_digit; unfold places in *; lia).
    destruct (search _ _ _ _ _ _) as [|v more] eqn:found; auto.
    apply (search_spec _ _ is (reach s)) in found as [lower absent]; auto using all_untried, (unsplit_is_near _ _ is); cycle 1.
    { intros x (u & ? & ?%recent)%Exists_map%Exists_exists; eauto using split_is_near. }
    destruct (common n (number v)) eqn:is_common.
    - rewrite Exists_cons, Exists_map, Exists_exists in absent. pose proof (below_untried _ _ _ lower) as below.
      assert (no_rare : forall a b, leaves c n a b -> 0 < b -> number v = N.lxor (G a) (G b) -> common b (G b) = true).
      { intros a b legal ? value. destruct (common b (G b)) eqn:?; auto. destruct (split_of (size s) rare a b) as (u & ? & ?); auto.
        destruct absent. right. exists u. split; auto. rewrite value. apply recent; auto. }
      assert (value : number v = G n).
      { apply (is_the_value _ _ is); [eauto using near_reaches|tauto|]. intros a b legal ? value.
        apply (common_split_is_rare c mask f n a b (G a) (G b)); auto; apply common_spec; [|now apply (no_rare a)|now rewrite <- value].
        apply (no_rare b); [now apply leaves_swapped|apply legal|now rewrite N.lxor_comm]. }
      rewrite value in *. apply extend_right; auto using push_spec, N.le_refl; [|now split; [apply common_spec|]].
      intros m x split. apply all, (splits_weaker _ _ _ _ _ split). intros b _ [? is_rare]. split; auto.
      destruct (N.eq_dec b n) as [->|]; [congruence|lia].
    - destruct (missing _ _) as [|v' more'] eqn:value; auto. apply (by_all_splits _ _ is (reach s)) in value; auto.
      pose proof (push_spec G _ _ _ is value). apply extend_right; auto using N.le_max_r, N.le_max_l, walk_stays_near; [|intro; lia].
      intros m x split. apply yields_walk_of, (splits_weaker _ _ _ _ _ split); auto. intros b _ [? ->]. now destruct (b <=? shallow).
  Qed.

  Theorem run_right first_reach last enough : is_right (run first_reach last enough).
  Proof.
    unfold run. rewrite N2Nat.inj_iter. induction (N.to_nat last) as [|count IH]; cbn [Nat.iter nat_rect].
    - split; cbn [size top recent shared deeper reach]; try easy; [|intros m x (a & b & ? & ? & [? _] & _); lia|intros n ? ?; lia].
      intros u x _. split; [destruct u; now intros ?%has_empty|]. intros (a & b & ? & _ & _ & ? & _). lia.
    - destruct (enough _); auto using grow_right.
  Qed.
End Sparse.
