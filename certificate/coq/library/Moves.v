(* The moves and options of any game but Grundy's, in the form that the proofs use. *)
From Mexcheck Require Import Numbers Mex.

Definition permits (g : ruleset) (u j : N) : bool := N.testbit (digit g (N.to_nat u)) j.

Definition legal g (n : N) (heaps : list N) : Prop :=
  exists u, permits g u (N.of_nat (length heaps)) = true /\ ~ In 0 heaps /\ n = u + fold_right N.add 0 heaps.

Lemma nth_seq (f : nat -> N) count : forall first i,
  nth i (map f (seq first count)) 0 = if Nat.ltb i count then f (first + i)%nat else 0.
Proof.
  induction count; intros first [|i]; try easy; cbn [seq map nth]; [now rewrite Nat.add_0_r|].
  now rewrite IHcount, Nat.add_succ_r.
Qed.

Lemma allows_code_at g n u j : u <= n -> allows (code_at g n) u j = permits g u j.
Proof. intro. unfold allows, code_at. rewrite nth_seq. destruct (Nat.ltb_spec (N.to_nat u) (S (N.to_nat n))); [easy|lia]. Qed.

Lemma move_legal g n heaps : move (code_at g n) n heaps <-> legal g n heaps.
Proof. split; intros (u & ? & ? & ?); exists u; rewrite allows_code_at in * by lia; auto. Qed.

(** * The size of a game *)

(* Every digit that the game has, and perhaps more. *)
Definition digits_used g : list N :=
  match g with Code c => c | Repeating c block => c ++ block | _ => [3] end.

(* k: past this place the digits have the period block_length g. *)
Definition last_place g : N :=
  match g with
  | Code c | Repeating c _ => N.of_nat (length c) - 1
  | Subtraction set | All_but set => fold_right N.max 0 set
  | Grundy => 0
  end.

Definition block_length g : N :=
  match g with Repeating _ block => N.max 1 (N.of_nat (length block)) | _ => 1 end.

Definition finite g : bool := match g with Code _ | Subtraction _ => true | _ => false end.

(* m, the most heaps that a move leaves, but at least 1. *)
Definition most_parts g : N := fold_right N.max 1 (map N.log2 (digits_used g)).

(* The game has a code. No move leaves four heaps, one that takes nothing splits, and none splits under the one-time pass. *)
Definition valid g rule : bool :=
  match g with
  | Grundy => false
  | _ => (most_parts g <=? match rule with One_time_pass => 1 | _ => 3 end) && negb (permits g 0 0) && negb (permits g 0 1)
  end.

Lemma valid_iff g rule : valid g rule = true <-> g <> Grundy /\
  most_parts g <= match rule with One_time_pass => 1 | _ => 3 end /\ permits g 0 0 = false /\ permits g 0 1 = false.
Proof. destruct g; cbn [valid]; rewrite ?andb_true_iff, ?negb_true_iff, ?N.leb_le; intuition easy. Qed.

Lemma moves_legal g rule n heaps : valid g rule = true -> moves_of g n heaps <-> legal g n heaps.
Proof. intro. destruct g; (apply move_legal || discriminate). Qed.

Lemma le_max x least xs : In x xs -> x <= fold_right N.max least xs.
Proof. induction xs; cbn [fold_right]; intros []; [|specialize (IHxs H)]; lia. Qed.

Lemma most_parts_positive g : 1 <= most_parts g.
Proof. unfold most_parts. induction (map _ _); cbn [fold_right]; lia. Qed.

Lemma permits_parts g u j : permits g u j = true -> j <= most_parts g.
Proof.
  unfold permits. generalize (N.to_nat u). clear u. intros u allowed.
  assert (used : digit g u = 0 \/ In (digit g u) (digits_used g)).
  { destruct g as [c|c block| | |]; cbn [digit digits_used].
    - destruct (nth_in_or_default u c 0); auto.
    - rewrite in_app_iff. edestruct (nth_in_or_default u c) as [| ->]; eauto.
      edestruct (fun i => nth_in_or_default i block 0); eauto.
    - destruct (existsb _ _); cbn; auto.
    - destruct (existsb _ _); cbn; auto.
    - auto. }
  destruct used as [none|used]; [now rewrite none in allowed|].
  apply (in_map N.log2), (le_max _ 1) in used. fold (most_parts g) in used.
  destruct (N.le_gt_cases j (N.log2 (digit g u))); [lia|]. now rewrite N.bits_above_log2 in allowed.
Qed.

Lemma past_the_set u set : fold_right N.max 0 set < u -> existsb (N.eqb u) set = false.
Proof. intro. fold (member u set). destruct (member_spec u set) as [?%(le_max _ 0)|]; [lia|easy]. Qed.

Lemma permits_place g u j : finite g = true -> permits g u j = true -> u <= last_place g.
Proof.
  intros ? allowed. destruct (N.le_gt_cases u (last_place g)); auto.
  destruct g; try easy; unfold permits in allowed; cbn [digit last_place] in *.
  - now rewrite nth_overflow in allowed by lia.
  - now rewrite past_the_set in allowed by lia.
Qed.

Lemma permits_repeats g u q j : last_place g < u -> permits g (u + q * block_length g) j = permits g u j.
Proof.
  intro. unfold permits. f_equal. destruct g as [c|c block| | |]; cbn [digit last_place block_length] in *.
  - now rewrite !nth_overflow by lia.
  - rewrite !(nth_overflow c) by lia. destruct block as [|d block]; [now rewrite !nth_overflow by apply Nat.le_0_l|].
    f_equal. set (size := length (d :: block)). assert (size <> 0)%nat by easy. clearbody size.
    rewrite N.max_r by lia. symmetry.
    apply (Nat.mod_unique _ _ ((N.to_nat u - length c) / size + N.to_nat q)); [now apply Nat.mod_upper_bound|].
    pose proof (Nat.div_mod (N.to_nat u - length c) size ltac:(easy)).
    generalize dependent (Nat.modulo (N.to_nat u - length c) size). generalize (Nat.div (N.to_nat u - length c) size). lia.
  - now rewrite !past_the_set by lia.
  - now rewrite !past_the_set by (cbn [fold_right]; lia).
  - reflexivity.
Qed.

Lemma valid_spec g rule : valid g rule = true ->
  most_parts g <= 3 /\ (rule = One_time_pass -> most_parts g = 1) /\ permits g 0 0 = false /\ permits g 0 1 = false.
Proof.
  rewrite valid_iff. pose proof (most_parts_positive g).
  destruct rule; intuition (easy || lia).
Qed.

Lemma valid_plain g rule : valid g rule = true -> valid g No_pass = true.
Proof. rewrite !valid_iff. destruct rule; intuition lia. Qed.

(** * Options *)

(* m beans can be left as one heap valued by v and j more valued by G, for the value x. *)
Fixpoint parts (v G : N -> N) (j : nat) (m x : N) : Prop :=
  match j with
  | O => 0 < m /\ x = v m
  | S j => exists a m' x', 0 < a /\ parts G G j m' x' /\ m = a + m' /\ x = N.lxor (v a) x'
  end.

(* A move from n has value x, when the first heap left is valued by v and the others by G. *)
Definition reach g v G (n x : N) : Prop :=
  permits g n 0 = true /\ x = 0 \/
  exists j u m, permits g u (N.of_nat (S j)) = true /\ n = u + m /\ parts v G j m x.

Definition options g rule (G v : N -> N) (n x : N) : Prop :=
  match rule with
  | No_pass => reach g v v n x
  | Heap_pass => 0 < n /\ x = G n \/ reach g G G n x \/ reach g v G n x
  | One_time_pass => x = G n /\ (exists y, reach g G G n y) \/ reach g v G n x
  end.

Definition solves g rule G v := forall n, is_mex (options g rule G v n) (v n).

(* G and v are the plain sequence and the game's own. *)
Definition are_sequences g rule G v := solves g No_pass G G /\ solves g rule G v.

Lemma parts_iff G j : forall v m x, parts v G j m x <->
  exists a others, length others = j /\ ~ In 0 (a :: others) /\
    m = a + fold_right N.add 0 others /\ x = N.lxor (v a) (nim_sum G others).
Proof.
  induction j; intros; cbn [parts]; [|setoid_rewrite IHj]; split.
  - intros [? ->]. exists m, []. cbn. rewrite N.lxor_0_r. lia.
  - intros (a & [|] & ? & ? & -> & ->); [|easy]. cbn in *. rewrite N.lxor_0_r, N.add_0_r. lia.
  - intros (a & ? & ? & ? & (b & others & <- & ? & -> & ->) & -> & ->).
    exists a, (b :: others). repeat split. intros [|]; [lia|easy].
  - intros (a & [|b others] & [= <-] & nonempty & -> & ->). cbn [In] in *.
    do 3 eexists. repeat split; [lia|]. exists b, others. repeat split. tauto.
Qed.

Lemma reach_iff g v G n x : reach g v G n x <->
  legal g n [] /\ x = 0 \/ exists a others, legal g n (a :: others) /\ x = N.lxor (v a) (nim_sum G others).
Proof.
  unfold reach. setoid_rewrite parts_iff. split.
  - intros [[? ->]|(j & u & m & ? & -> & a & others & <- & ? & -> & ->)].
    + left. split; auto. exists n. cbn [fold_right]. rewrite N.add_0_r. auto.
    + right. exists a, others. split; auto. now exists u.
  - intros [[(u & ? & _ & ->) ->]|(a & others & (u & ? & ? & ->) & ->)].
    + left. cbn [fold_right]. now rewrite N.add_0_r.
    + right. exists (length others), u. eexists. repeat split; auto. now exists a, others.
Qed.

Lemma parts_size G j : forall v m x, parts v G j m x -> N.of_nat j < m.
Proof. induction j; intros v m x; [intros []|intros (a & m' & x' & ? & ?%IHj & ? & _)]; lia. Qed.

Lemma parts_ext G G' j : forall v v' m x,
  (forall a, a + N.of_nat j <= m -> v a = v' a) -> (forall a, a < m -> G a = G' a) ->
  parts v G j m x -> parts v' G' j m x.
Proof.
  induction j; intros v v' m x same_v same_G.
  - intros [? ->]. split; auto. apply same_v. lia.
  - intros (a & m' & x' & ? & others & -> & ->). pose proof (parts_size _ _ _ _ _ others).
    exists a, m', x'. rewrite same_v by lia. repeat split; auto.
    revert others. apply IHj; intros; apply same_G; lia.
Qed.

Section Valid.
  Variables (g : ruleset) (rule : pass_rule).
  Hypothesis is_valid : valid g rule = true.

  Let legal_moves n heaps : moves_of g n heaps <-> legal g n heaps.
  Proof. now apply (moves_legal g rule). Qed.

  Lemma plain_option_reach G n x : plain_option (moves_of g) G n x <-> reach g G G n x.
  Proof.
    unfold plain_option. rewrite reach_iff. setoid_rewrite legal_moves. split.
    - intros ([|a others] & ? & ->); eauto.
    - intros [[? ->]|(a & others & ? & ->)]; [now exists []|now exists (a :: others)].
  Qed.

  Lemma no_reach_from_0 v G x : ~ reach g v G 0 x.
  Proof.
    destruct (valid_spec _ _ is_valid) as (_ & _ & ? & _).
    intros [[? _]|(j & u & m & _ & ? & ?%parts_size)]; [congruence|lia].
  Qed.

  (* Every move leaves only smaller heaps. *)
  Lemma reach_ext v v' G G' n x : (forall a, a < n -> v a = v' a) -> (forall a, a < n -> G a = G' a) ->
    reach g v G n x -> reach g v' G' n x.
  Proof.
    intros same_v same_G [|(j & u & m & allowed & -> & kept)]; [now left|right].
    exists j, u, m. repeat split; auto. revert kept. apply parts_ext; intros; [apply same_v|apply same_G; lia].
    destruct (valid_spec _ _ is_valid) as (_ & _ & _ & ?). destruct j, u; try lia. cbn in allowed. congruence.
  Qed.

  Lemma options_ext G G' v v' n x : (forall a, G a = G' a) -> (forall a, a < n -> v a = v' a) ->
    options g rule G v n x <-> options g rule G' v' n x.
  Proof.
    intros same_G same_v.
    assert (plain : forall y, reach g G G n y <-> reach g G' G' n y) by (split; apply reach_ext; auto).
    assert (reach g v G n x <-> reach g v' G' n x) by (split; apply reach_ext; auto using eq_sym).
    assert (reach g v v n x <-> reach g v' v' n x) by (split; apply reach_ext; auto using eq_sym).
    unfold options. destruct rule; auto; rewrite same_G; setoid_rewrite plain; tauto.
  Qed.

  (* The least heap at which f is wrong is not the mex of its options, valued by f. *)
  Theorem sound_everywhere G v f : solves g rule G v ->
    (forall n, f n = v n \/ is_mex (options g rule G f n) (f n)) -> forall n, f n = v n.
  Proof.
    intros Hv sound n. induction n as [n IH] using strong_induction. destruct (sound n) as [|Hf]; auto.
    apply (mex_agree _ _ _ _ (Hv n) Hf). intros x _. now apply options_ext.
  Qed.

  Lemma solves_ext G G' v v' : (forall n, G n = G' n) -> (forall n, v n = v' n) ->
    solves g rule G v -> solves g rule G' v'.
  Proof. intros ? same Hv n. rewrite <- same. generalize (Hv n). apply mex_iff. intro. apply options_ext; auto. Qed.

  Lemma plain_solves G : is_plain g G <-> solves g No_pass G G.
  Proof. split; intros HG n; generalize (HG n); apply mex_iff; intro; now rewrite plain_option_reach. Qed.

  Lemma mex_at_0 A m : (forall x, ~ A x) -> is_mex A m <-> m = 0.
  Proof.
    intro none. split; [|intros ->; split; [apply none|lia]].
    intros [_ below]. destruct (N.eq_0_gt_0_cases m) as [|[]%below%none]; auto.
  Qed.

  Lemma pass_option_reach G v n x : 0 < n -> pass_option (moves_of g) G v n x <-> options g Heap_pass G v n x.
  Proof.
    intro. unfold pass_option, options. rewrite plain_option_reach, !reach_iff.
    setoid_rewrite legal_moves. tauto.
  Qed.

  Lemma one_time_option_reach G v n x : most_parts g = 1 ->
    one_time_option (moves_of g) G v n x <-> options g One_time_pass G v n x.
  Proof.
    intro no_split. unfold one_time_option, options. rewrite plain_option_reach.
    assert (lone : forall G G', reach g v G n x -> reach g v G' n x).
    { intros ? ? [|(j & u & m & allowed & ?)]; [now left|right]. exists j, u, m. split; auto.
      apply permits_parts in allowed. destruct j; [easy|lia]. }
    assert ((exists heaps, moves_of g n heaps) <-> exists y, reach g G G n y).
    { setoid_rewrite <- plain_option_reach. split; [intros [heaps ?]; now exists (nim_sum G heaps), heaps|].
      intros (_ & heaps & ? & _). eauto. }
    pose proof (lone v G). pose proof (lone G v). tauto.
  Qed.

  Theorem sequence_solves v : is_sequence_of g rule v <-> exists G, are_sequences g rule G v.
  Proof.
    pose proof no_reach_from_0 as stuck. destruct (valid_spec _ _ is_valid) as (_ & no_split & _).
    pose proof plain_solves as plain. pose proof pass_option_reach as with_pass. pose proof one_time_option_reach as one_time.
    unfold is_sequence_of, are_sequences. destruct rule; setoid_rewrite plain.
    - split; [now exists v|now intros (G & _ & ?)].
    - assert (at_0 : forall G, is_mex (options g Heap_pass G v 0) (v 0) <-> v 0 = 0).
      { intro. apply mex_at_0. intros x [[]|[[]%stuck|[]%stuck]]. lia. }
      split; intros (G & HG & Hv); exists G; split; auto.
      + intro n. destruct (N.eq_0_gt_0_cases n) as [->|positive]; [now apply at_0|].
        apply (mex_iff _ _ _ (fun x => with_pass G v n x positive)). now apply Hv.
      + split; [apply (at_0 G), Hv|]. intros n positive.
        apply (mex_iff _ _ _ (fun x => with_pass G v n x positive)), Hv.
    - split; intros (G & HG & Hv); exists G; split; auto; intro n;
        apply (mex_iff _ _ _ (fun x => one_time G v n x (no_split eq_refl))), Hv.
  Qed.
End Valid.
