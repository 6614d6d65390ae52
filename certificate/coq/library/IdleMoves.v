(* Two finite games are equal if, with their leading zeros dropped, they start alike and each supplies the other's moves. *)
From Mexcheck Require Import Numbers Reader Mex Moves Sets Equal.

(* m beans make j non-empty heaps, whose values XOR to x. *)
Inductive lays (G : N -> N) : N -> N -> N -> Prop :=
  | no_heaps : lays G 0 0 0
  | one_more a j m x : 0 < a -> lays G j m x -> lays G (j + 1) (a + m) (N.lxor (G a) x).

Lemma lays_as G j m x j' m' x' : lays G j m x -> j' = j -> m' = m -> x' = x -> lays G j' m' x'.
Proof. now intros ? -> -> ->. Qed.

Lemma lays_size G j m x : lays G j m x -> j <= m /\ (j = 0 -> m = 0).
Proof. induction 1; lia. Qed.

Lemma lays_idle G i m x j w : lays G i m x -> lays G j w 0 -> lays G (i + j) (m + w) x.
Proof. intros some ?. induction some as [|a ? ? ? positive _ IH]; [easy|]. apply (lays_as _ _ _ _ _ _ _ (one_more G a _ _ _ positive IH)); lia. Qed.

Lemma lays_ext G G' j m x : lays G j m x -> (forall a, a + j <= m + 1 -> G a = G' a) -> lays G' j m x.
Proof.
  induction 1 as [|a j m x ? others IH]; intro same; [constructor|]. apply lays_size in others.
  rewrite same by lia. constructor; [easy|]. apply IH. intros. apply same. lia.
Qed.

Lemma options_laid g G n x : valid g No_pass = true ->
  plain_option (moves_of g) G n x <-> exists u j m, permits g u j = true /\ n = u + m /\ lays G j m x.
Proof.
  intro is_valid. unfold plain_option. setoid_rewrite (fun heaps => moves_legal g _ n heaps is_valid). split.
  - intros (heaps & (u & allowed & nonempty & ->) & ->). do 3 eexists. do 2 (split; [eauto|]). clear allowed.
    induction heaps as [|a heaps IH]; [constructor|]. cbn [In] in nonempty.
    eapply lays_as; [apply (one_more G a), IH; [lia|tauto]|cbn [length]; lia|reflexivity..].
  - intros (u & j & m & allowed & -> & laid).
    enough (exists heaps, j = N.of_nat (length heaps) /\ ~ In 0 heaps /\ m = fold_right N.add 0 heaps /\ x = nim_sum G heaps)
      as (heaps & -> & ? & -> & ->) by (exists heaps; split; [now exists u|easy]).
    clear allowed. induction laid as [|a ? ? ? ? _ (heaps & -> & ? & -> & ->)]; [now exists []|].
    exists (a :: heaps). cbn [length In]. repeat split; [lia|intros [|]; [lia|easy]].
Qed.

(** * Dropping zeros *)

Definition dropped (G : N -> N) (t n : N) : N := G (n + t).

(* No move of the game without t zeros takes more. *)
Definition places g (t : N) : N := last_place g + (most_parts g - 1) * t.

(* A move takes u beans and leaves j heaps. *)
Definition moves_upto (last : N) : list (N * N) := list_prod (span 0 last) (span 1 3).

(* Of the j heaps, i are above t, and the others are part of the v beans taken. *)
Definition becomes (t : N) (new old : N * N) : bool :=
  let (v, i) := new in let (u, j) := old in (i <=? j) and_also (u + (j - i) + (i - 1) * t <=? v) and_also (v <=? u + (j - 1) * t).

Definition some {A} (test : A -> bool) (xs : list A) : bool := match find test xs with Some _ => true | None => false end.

Lemma some_spec {A} (test : A -> bool) xs : some test xs = true <-> exists x, In x xs /\ test x = true.
Proof.
  unfold some. destruct (find test xs) eqn:found; [apply find_some in found; split; eauto|].
  split; [easy|]. intros (x & listed & passes). now rewrite (find_none _ _ found x listed) in passes.
Qed.

(* The moves that leave a heap, of the game without t zeros. *)
Definition moves_without g (t : N) : list (N * N) :=
  let old := filter (fun '(u, j) => permits g u j) (moves_upto (last_place g)) in
  filter (fun new => some (becomes t new) old) (moves_upto (places g t)).

Section Zeros.
  Variables (g : ruleset) (G : N -> N) (t : N).
  Hypotheses (is_valid : valid g No_pass = true) (is_finite : finite g = true) (zeros : forall n, n <= t -> G n = 0).

  Lemma within_places u j : permits g u j = true -> u + (j - 1) * t <= places g t.
  Proof.
    intro allowed. apply N.add_le_mono; [exact (permits_place _ _ _ is_finite allowed)|].
    apply N.mul_le_mono_r. apply permits_parts in allowed. lia.
  Qed.

  Lemma in_moves_without v i : In (v, i) (moves_without g t) <->
    exists u k z w, i = k + 1 /\ permits g u (i + z) = true /\ z <= w <= z * t /\ v = u + w + k * t.
  Proof.
    unfold moves_without, moves_upto. rewrite filter_In, some_spec, in_prod_iff, !in_span. split.
    - intros ([_ ?] & [u j] & [_ allowed]%filter_In & (?%N.leb_le & [low%N.leb_le high%N.leb_le]%and_also_spec)%and_also_spec).
      assert (exists k z, i = k + 1 /\ j = k + 1 + z) as (k & z & -> & ->) by (exists (i - 1), (j - i); lia).
      rewrite N.add_sub in low. replace (k + 1 + z - 1) with (k + z) in high by lia.
      exists u, k, z, (v - u - k * t). repeat split; auto; lia.
    - intros (u & k & z & w & -> & allowed & ? & ->). pose proof (within_places _ _ allowed) as within.
      pose proof (permits_parts _ _ _ allowed). pose proof (permits_place _ _ _ is_finite allowed). pose proof (proj1 (valid_spec _ _ is_valid)).
      assert (fewer : k + 1 + z - 1 = k + z) by lia. rewrite fewer in within. split; [lia|]. exists (u, k + 1 + z).
      cbn [becomes]. rewrite filter_In, in_prod_iff, !in_span, !and_also_spec, !N.leb_le, fewer, N.add_sub. repeat split; auto; lia.
  Qed.

  Lemma takes_or_splits v i : In (v, i) (moves_without g t) -> 2 <= v + i.
  Proof.
    intros (u & k & z & w & -> & allowed & ? & ->)%in_moves_without. destruct (valid_spec _ _ is_valid) as (_ & _ & _ & ?).
    destruct (N.eq_0_gt_0_cases (u + k + z)); [|lia]. replace u with 0 in allowed by lia. replace (k + 1 + z) with 1 in allowed by lia. congruence.
  Qed.

  Lemma large_heaps j m x : lays G j m x ->
    exists i z m' w, lays (dropped G t) i m' x /\ j = i + z /\ z <= w <= z * t /\ m = m' + i * t + w.
  Proof.
    induction 1 as [|a ? ? ? ? _ (i & z & m' & w & laid & ?)]; [exists 0, 0, 0, 0; split; [constructor|lia]|].
    destruct (N.le_gt_cases a t).
    - exists i, (z + 1), m', (w + a). rewrite zeros by easy. split; [easy|lia].
    - exists (i + 1), z, (a - t + m'), w. split; [|lia].
      replace (G a) with (dropped G t (a - t)) by (unfold dropped; f_equal; lia). constructor; [lia|easy].
  Qed.

  Lemma undropped i m x : lays (dropped G t) i m x -> lays G i (m + i * t) x.
  Proof. induction 1 as [|a ? ? ? ? _ IH]; [constructor|]. eapply lays_as; [apply (one_more G (a + t)), IH|..|reflexivity]; lia. Qed.

  Lemma small_heaps z : forall w, z <= w <= z * t -> lays G z w 0.
  Proof.
    induction z as [|z IH] using N.peano_ind; intros w ?; [replace w with 0 by lia; constructor|].
    assert (0 < t) by (destruct t; lia). assert (z * 1 <= z * t) by (apply N.mul_le_mono_l; lia).
    eapply lays_as; [apply (one_more G (N.min t (w - z))), (IH (w - N.min t (w - z)))|..|rewrite zeros; [easy|]]; lia.
  Qed.

  Theorem dropping_zeros n x : places g t < n -> plain_option (moves_of g) G (n + t) x <->
    exists v i m, In (v, i) (moves_without g t) /\ n = v + m /\ lays (dropped G t) i m x.
  Proof.
    intro large. rewrite options_laid by easy. split.
    - intros (u & j & m & allowed & ? & (i & z & m' & w & laid & -> & ? & ->)%large_heaps). destruct (N.zero_or_succ i) as [->|[k ->]].
      + apply lays_size in laid. apply within_places in allowed. cbn [N.add] in allowed. rewrite N.mul_sub_distr_r in allowed. lia.
      + exists (u + w + k * t), (N.succ k), m'. repeat split; [|lia|easy]. apply in_moves_without. exists u, k, z, w. repeat split; auto; lia.
    - intros (v & i & m & (u & k & z & w & -> & allowed & small%small_heaps & ->)%in_moves_without & -> & laid%undropped).
      exists u, (k + 1 + z), (m + (k + 1) * t + w). repeat split; [easy|lia|now apply lays_idle].
  Qed.
End Zeros.

(** * Idle moves *)

Definition set_of (test : N -> bool) (last : N) : set := fold_right add Empty (filter test (span 1 last)).

Lemma has_set_of test last w : has (set_of test last) w -> 0 < w /\ test w = true.
Proof.
  intro found. enough (In w (filter test (span 1 last))) as [?%in_span ?]%filter_In by (split; [lia|easy]).
  unfold set_of in found. induction (filter _ _); [easy|]. apply has_add in found as [|]; cbn [In]; auto.
Qed.

(* Whether w beans make so many heaps whose values XOR to 0. *)
Definition idle (G : N -> N) (last : N) : N -> N -> bool :=
  let single := set_of (fun w => G w =? 0) last in
  let double := set_of (fun w => some (fun a => G a =? G (w - a)) (span 1 (w / 2))) last in
  fun count w => match count with 0 => w =? 0 | 1 => contains single w | 2 => contains double w | _ => false end.

Lemma idle_sound G last count w : idle G last count w = true -> lays G count w 0.
Proof.
  destruct count as [|[|[]|]]; cbn [idle]; try discriminate.
  - intros ->%N.eqb_eq. constructor.
  - intros [? (a & ?%in_span & same%N.eqb_eq)%some_spec]%has_set_of. assert (w / 2 < w) by (apply N.div_lt; lia).
    generalize dependent (w / 2). intros. eapply lays_as; [apply (one_more G a), (one_more G (w - a)), no_heaps; lia|lia..|].
    now rewrite same, N.lxor_0_r, N.lxor_nilpotent.
  - intros [? zero%N.eqb_eq]%has_set_of. eapply lays_as; [now apply (one_more G w), no_heaps|lia..|now rewrite zero].
Qed.

Definition supplies (G : N -> N) (last : N) (own other : list (N * N)) : bool :=
  let is_idle := idle G last in
  forallb (fun '(u, j) => some (fun '(v, i) => (j <=? i) and_also (v <=? u) and_also is_idle (i - j) (u - v)) own) other.

Lemma supplied G G' last own other n x : supplies G last own other = true ->
  (forall v i, In (v, i) own -> 2 <= v + i) -> (forall a, a < n -> G a = G' a) ->
  (exists u j m, In (u, j) other /\ n = u + m /\ lays G j m x) -> exists v i m, In (v, i) own /\ n = v + m /\ lays G' i m x.
Proof.
  unfold supplies. rewrite forallb_forall. intros all shrinks same (u & j & m & ([v i] & listed & matches)%all%some_spec & -> & laid).
  rewrite !and_also_spec, !N.leb_le in matches. destruct matches as (? & ? & rest%idle_sound). specialize (shrinks _ _ listed).
  exists v, i, (m + (u - v)). repeat split; [easy|lia|]. apply (lays_ext G); [|intros; apply same; lia].
  apply (lays_as _ _ _ _ _ _ _ (lays_idle _ _ _ _ _ _ laid rest)); lia.
Qed.

Section Games.
  Context {g h : ruleset} (R : reader (is_sequence_of g No_pass)) (R' : reader (is_sequence_of h No_pass)).

  (* The other game drops t zeros. *)
  Definition check (t : N) (shift : Z) : bool :=
    let t' := Z.to_N (Z.of_N t + shift) in let most := N.max (places g t') (places h t) in
    (0 <=? Z.of_N t + shift)%Z && valid g No_pass && valid h No_pass && finite g && finite h and_also
    on_both R R' shift (t' + most) (fun v w =>
      every 0 t' (fun n => v n =? 0) && every 0 t (fun n => w n =? 0) && agree shift (t' + most) v w and_also
      let own := moves_without g t' in let other := moves_without h t in
      supplies (dropped v t') most other own && supplies (dropped w t) most own other).

  Theorem by_lemma t shift : check t shift = true -> are_equal (is_sequence_of g No_pass) (is_sequence_of h No_pass) shift.
  Proof.
    unfold check. set (t' := Z.to_N _). set (most := N.max _ _). cbv zeta.
    rewrite and_also_spec, !andb_true_iff, Z.leb_le. intros [[[[[? valid_g] valid_h] ?] ?] passed]. revert passed. apply by_both. intros v w Hv Hw.
    rewrite and_also_spec, !andb_true_iff, !every_spec, agree_spec. setoid_rewrite N.eqb_eq. intros [[[zeros_v zeros_w] start] [forth back]].
    assert (partner : forall n, counterpart shift (n + t') = n + t) by (unfold counterpart; lia).
    assert (same : forall n, dropped v t' n = dropped w t n).
    { intro n. induction n as [n IH] using strong_induction. unfold dropped.
      destruct (N.le_gt_cases n most); [rewrite <- partner; apply start; lia|].
      apply (mex_agree _ _ _ _ (Hw (n + t)) (Hv (n + t'))). intros x _.
      rewrite !dropping_zeros by (assumption || lia || (intros; (apply zeros_v || apply zeros_w); lia)).
      split; [apply (supplied _ _ _ _ _ _ _ forth), IH|apply (supplied _ _ _ _ _ _ _ back); [|symmetry; now apply IH]];
        now apply takes_or_splits. }
    intros m ?. destruct (N.le_gt_cases m t'); [apply start; lia|]. replace m with (m - t' + t') by lia. rewrite partner. apply same.
  Qed.
End Games.
