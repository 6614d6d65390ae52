(* The pumping rule: a shape that obeys the recursion is each member's sequence, and shows its period, least form and word. *)
From Mexcheck Require Import Numbers Maps Terms Polynomials Runs Shapes Letters Classes.
From Mexcheck Require Least.
Local Open Scope Z_scope.

(** * Periods *)

Definition periodic {A} (f : Z -> A) (start p : Z) : Prop := forall n, start <= n -> f (n + p) = f n.

Lemma from_start (P : Z -> Prop) start : (forall n, start <= n -> (forall m, start <= m < n -> P m) -> P n) -> forall n, start <= n -> P n.
Proof. intros step. apply (Zlt_lower_bound_ind P start). auto. Qed.

Lemma multiple {A} (f : Z -> A) start p q : 0 <= p -> 0 <= q -> periodic f start p -> periodic f start (q * p).
Proof.
  intros ? natural once n ?. pattern q. apply natlike_ind; auto; [f_equal; lia|].
  intros k ? <-. rewrite <- (once (n + k * p)) by nia. f_equal. lia.
Qed.

Lemma earlier {A} (f : Z -> A) start p late q : 0 < p -> 0 <= q -> periodic f start p -> periodic f late q -> periodic f start q.
Proof.
  intros ? ? one other n ?. apply (multiple f start p (Z.abs (late - n))) in one; [|lia..].
  rewrite <- (one n), <- (one (n + q)), <- (other (n + _ * p)) by nia. f_equal. lia.
Qed.

Lemma periodic_regular v e p S : -1 <= e -> 0 <= p -> periodic (extended v) (e + 1) p -> regular v e (Z.to_N p) 0 S.
Proof.
  intros ? ? repeats n ?. specialize (repeats (Z.of_N n) ltac:(lia)).
  rewrite <- (Z2N.id p), <- N2Z.inj_add, !extended_at in repeats by easy. split; lia.
Qed.

(* A sequence that repeats has no relation that climbs. *)
Lemma regular_periodic v e p e' p' s' S' : (0 < p)%N -> (0 < p')%N -> regular v e p 0 [] -> regular v e' p' s' S' ->
  periodic (extended v) (Z.max 0 e' + 1) (Z.of_N p').
Proof.
  intros positive positive' one other n ?. pose proof (Least.shape_repeats _ _ _ _ _ _ _ _ _ positive positive' one other (Z.to_N n) ltac:(lia)) as shaped.
  apply (f_equal snd) in shaped. cbn [Least.shape snd] in shaped. change (Lifting.rise p 0 [] ?m) with 0%N in shaped.
  rewrite <- (Z2N.id n), <- N2Z.inj_add, !extended_at by lia. f_equal. apply (N.mul_cancel_l _ _ p); lia.
Qed.

(** * Plans, on which nothing rests *)

Record plan := Plan {
  Q : Z; prefix : list (list (Z * Z * Z)); cycle : list (list (Z * Z * Z));
  own_e : poly; own_p : poly; landmark : Z; offsets : list poly }.

Definition sample_member := 3.

Definition sample {it} (R : recursion it) (moves : list Z) (count : Z) : Z -> letter :=
  let look known n := if n <? 0 then none else get none (Z.to_pos (n + 1)) known in
  let one_more '(n, known) :=
    (n + 1, put none (Z.to_pos (n + 1)) (if n =? 0 then at_zero R else next R (map (fun u => look known (n - u)) moves)) known) in
  let known := snd (Z.iter count one_more (0, Vacant)) in look known.

(* A run takes its pattern from the row of the sample in which it is longest. *)
Fixpoint with_patterns (Q : Z) (f : Z -> letter) (start : Z) (stages : list (list (Z * Z * Z))) : list stage :=
  match stages with
  | [] => []
  | lengths :: more =>
      let width := fold_right (fun '(a, b, _) => Z.add (a + b * sample_member)) 0 lengths in
      let add_run '(s, before) '(a, b, c) :=
        let size := Line a b c in let t := if 0 <? c then sample_member else 0 in let origin := start + t * width + place sample_member t before in
        (Run size (if is_fixed size then a else Q) 0 (fun i => f (origin + i)) :: s, add before size) in
      let s := rev' (fst (fold_left add_run lengths ([], fixed 0))) in
      s :: with_patterns Q f (start + eval sample_member (heaps s)) more
  end.

(** * The tests *)

Definition same_letter (x y : letter) : bool := (fst x =? fst y) && (snd x =? snd y).
Definition same_values (view : list letter) : bool := match view with [x; y] => fst x =? fst y | _ => false end.
Definition is_empty {A} (found : option (list A)) : bool := match found with Some [] => true | _ => false end.

Lemma same_letter_spec x y : same_letter x y = true -> x = y.
Proof. destruct x, y. intros [?%Z.eqb_eq ?%Z.eqb_eq]%andb_prop. now f_equal. Qed.

Lemma is_empty_spec {A} (found : option (list A)) : is_empty found = true -> found = Some [].
Proof. now destruct found as [[|]|]. Qed.

Fixpoint differs (view : list letter) (values : list Z) : bool :=
  match view, values with x :: view, y :: values => if fst x =? y then differs view values else true | _, _ => false end.

Definition run_of (p : piece) : run :=
  Run (line_of (piece_size p)) (size (fst p)) 0 (fun i => (Z.of_N (nth (Z.to_nat i) (fst p) 0%N), 0)).

Lemma nth_after (a b : list N) i : 0 <= i -> nth (Z.to_nat (size a + i)) (a ++ b) 0%N = nth (Z.to_nat i) b 0%N.
Proof. unfold size. intro. rewrite app_nth2 by lia. f_equal. lia. Qed.

Lemma nth_power w rest count : forall i, 0 <= i < size w * Z.of_nat count ->
  nth (Z.to_nat i) (concat (repeat w count) ++ rest) 0%N = nth (Z.to_nat (i mod size w)) w 0%N.
Proof.
  induction count as [|count IH]; intros i ?; [lia|]. cbn [repeat concat]. rewrite <- app_assoc. destruct (Z.lt_ge_cases i (size w)).
  - rewrite Z.mod_small by lia. apply app_nth1. unfold size in *. lia.
  - replace i with (size w + (i - size w)) at 1 by lia. rewrite nth_after, IH, <- (Z_mod_plus_full _ 1) by lia. do 3 f_equal. lia.
Qed.

Section Class.
  Context {it} (R : recursion it) (how : plan) (moves : list poly) (early turn : list stage).

  Let stages := early ++ turn ++ turn.
  Let S := all_heaps early.
  Let L := all_heaps turn.
  Let first := plus [1] (own_e how).
  Let p := own_p how.

  Definition recurs (view : list letter) : bool := match view with x :: behind => same_letter x (next R behind) | [] => false end.

  (* Heap 0 has a rule of its own. *)
  Definition shape_test : bool :=
    forallb is_sound stages and_also forallb (below []) moves and_also
    match peek stages [], failures (Q how) recurs ([] :: moves) [] stages with
    | Some x, Some found => same_letter x (at_zero R) && forallb (same []) found
    | _, _ => false
    end.

  Definition period_test : bool :=
    below [] L && forallb (fun u => at_most u L) moves && at_most [] first && below [] p && at_most p L and_also
    if at_most S first && same p L then true
    else at_most (plus first p) (plus S L) and_also is_empty (failures (Q how) same_values [[]; p] (plus first p) stages).

  Definition multiple_test (p' : poly) : bool := below [] p' && same p' (times (guess_quotient p' p) p).

  (* Just one of the last p heaps sees these values at the plan's offsets. *)
  Definition landmark_test (seen : poly -> Z) : bool :=
    let finish := plus S (plus L L) in let window := minus finish p in let values := map seen (offsets how) in
    match failures (Q how) (fun view => differs view values) (offsets how) window stages with
    | Some [mark] => at_most window mark && below mark finish && forallb (fun d =>
        at_most d L && match peek stages (minus mark d) with Some x => fst x =? seen d | None => false end) (offsets how)
    | _ => false
    end.

  Definition least_e_test (e : poly) : bool :=
    if at_most e [] then true else match peek stages e, peek stages (plus e p) with Some x, Some y => negb (fst x =? fst y) | _, _ => false end.

  Definition word_test (from : poly) (w : list piece) : bool :=
    is_line from && at_most [] from && forallb (fun p => at_most [] (snd p) && is_line (piece_size p)) w and_also
    let runs := map run_of w in is_empty (walk_along (Q how) same_values (total runs) [runs; skip (line_of from) (opening stages)]).

  Variables (j : Z) (v G : N -> N).
  Let f := letters v G.
  Hypotheses (natural : 0 <= j) (shaped : shape_test = true).

  Lemma moves_positive u : In u moves -> 0 < eval j u.
  Proof.
    intro listed. unfold shape_test in shaped. rewrite !and_also_spec, (forallb_forall _ moves) in shaped.
    apply shaped in listed. now compared j.
  Qed.

  Hypothesis true_letters : follows_from (at_zero R) (next R) (map (eval j) moves) f.

  Let sound : forallb is_sound stages = true.
  Proof. now apply and_also_spec in shaped. Qed.

  Let negative m : m < 0 -> f m = none.
  Proof. unfold f, letters, extended. now intros ->%Z.ltb_lt. Qed.

  Theorem word_is_true : spells f 0 (word j stages).
  Proof.
    pose proof (word_proper j natural _ sound) as proper. destruct (can_spell _ proper f 0) as (g & before & spelled).
    apply (spells_alike g); auto. rewrite word_length by easy. pose proof shaped as passed. unfold shape_test in passed.
    rewrite !and_also_spec in passed. destruct passed as (_ & _ & passed).
    destruct (peek stages []) eqn:peeked; [|easy]. destruct (failures _ _ _ _ _) as [found|] eqn:scanned; [|easy].
    apply andb_prop in passed as [->%same_letter_spec only_zero]. destruct true_letters as [zero later].
    enough (all : forall m, 0 <= m -> m < 0 + eval j (all_heaps stages) -> g m = f m) by (intro m; destruct (Z.lt_ge_cases m 0); auto).
    refine (from_start _ _ _). intros n ? IH ?. destruct (Z.eq_dec n 0) as [->|]; [rewrite zero; exact (peek_spec j natural _ _ _ _ sound spelled peeked)|].
    destruct (pumping_lemma j natural stages g _ _ _ _ _ n sound ltac:(intros; rewrite before; auto) spelled scanned)
      as [passed%same_letter_spec|(x & <- & zero')%in_map_iff]; [easy|lia| |].
    - cbn [eval] in passed. rewrite Z.sub_0_r in passed. rewrite passed, later, map_map by lia. f_equal. apply map_ext_in. intros u ?%moves_positive.
      destruct (Z.lt_ge_cases (n - eval j u) 0); [auto|apply IH; lia].
    - rewrite forallb_forall in only_zero. apply only_zero in zero'. compared j. lia.
  Qed.

  Let lengths : length_of (word j early) = eval j S /\ length_of (word j turn) = eval j L /\ 0 <= eval j S /\
    eval j (all_heaps stages) = eval j S + 2 * eval j L.
  Proof.
    pose proof sound as each. unfold stages in each. rewrite !forallb_app, !andb_true_iff in each. destruct each as (? & ? & _).
    unfold S, L. rewrite <- !word_length by easy. unfold stages, word. rewrite !flat_map_app, !length_of_app.
    repeat split; [now apply proper_length, word_proper|lia].
  Qed.

  Lemma passes test offsets from found n : failures (Q how) test offsets from stages = Some found ->
    eval j from <= n -> 0 <= n < eval j S + 2 * eval j L -> test (view j f n offsets) = true \/ In n (map (eval j) found).
  Proof. destruct lengths as (_ & _ & _ & <-). intro. eapply pumping_lemma; eauto using word_is_true. Qed.

  Theorem word_spec from w : word_test from w = true -> has_values v (Z.to_N (eval j from)) (written j w).
  Proof.
    intros [[[straight ?]%andb_prop pieces]%andb_prop walked%is_empty_spec]%and_also_spec. compared j.
    set (g := fun i => (Z.of_N (nth (Z.to_nat i) (written j w) 0%N), 0)).
    assert (spelled : forall g n, (forall i, 0 <= i -> g (n + i) = (Z.of_N (nth (Z.to_nat i) (written j w) 0%N), 0)) ->
      spells g n (lay j 0 (map run_of w)) /\ length_of (lay j 0 (map run_of w)) = size (written j w)).
    { clear g walked. induction w as [|q w IH]; [easy|]. intros g n letters.
      apply andb_prop in pieces as [[count long%(line_spec j natural)]%andb_prop pieces]. compared j.
      cbn [map lay spells length_of fst snd written flat_map run_of extent] in *. fold (written j w) (lay j 0 (map run_of w)) in *.
      rewrite long, size_app. unfold piece_size. rewrite eval_scale, <- size_power by easy.
      destruct (IH pieces g (n + size (power (fst q) (eval j (snd q))))) as [? ->].
      { intros. rewrite <- Z.add_assoc, letters, nth_after; auto. unfold size. lia. }
      repeat split; auto. rewrite size_power by easy. intros i ?. rewrite letters by lia. unfold power. now rewrite nth_power by (rewrite Z2Nat.id; lia). }
    destruct (spelled g 0 ltac:(easy)) as [claimed long]. intros i x listed.
    assert (i < length (written j w))%nat by (apply nth_error_Some; congruence). apply nth_error_nth with (d := 0%N) in listed as <-.
    destruct (walk_spec j 0 natural ltac:(easy) _ _ _ [(g, 0); (f, eval j from)] (Z.of_nat i) _ _ _ _ walked) as [equal%Z.eqb_eq|[]].
    - rewrite place_fixed. constructor; [exact claimed|]. constructor; [|constructor]. cbn [fst snd].
      eapply spells_at; [now apply skip_spec, opening_spec, word_is_true|]. rewrite line_spec by easy. lia.
    - rewrite place_fixed, <- place_total, long. unfold size. lia.
    - cbn [fst snd f g letters Z.add] in equal. rewrite Nat2Z.id in equal. apply N2Z.inj. rewrite equal, <- extended_at. f_equal. lia.
  Qed.

  Hypothesis repeats : period_test = true.

  Let sizes : 0 < eval j p <= eval j L /\ 0 <= eval j first.
  Proof. pose proof repeats as [passed _]%and_also_spec. rewrite !andb_true_iff in passed. decompose [and] passed. clear passed. compared j. lia. Qed.

  Lemma cycle_repeats : periodic (extended v) (eval j S) (eval j L).
  Proof.
    enough (all : periodic f (eval j S) (eval j L)) by (intros n late; exact (f_equal fst (all n late))).
    pose proof word_is_true as spelled. unfold stages, word in spelled. rewrite !flat_map_app, !spells_app in spelled. fold (word j) in spelled.
    destruct lengths as (long & turn_long & ? & _), spelled as (_ & one & two), sizes, true_letters as [_ later]. rewrite long, ?turn_long in *.
    refine (from_start _ _ _). intros n ? IH. destruct (Z.lt_ge_cases n (eval j S + eval j L)).
    - etransitivity; [|etransitivity; [apply (spelled_twice f _ _ _ (n - eval j S) two one); lia|]]; f_equal; lia.
    - rewrite (later n), later, !map_map by lia. f_equal. apply map_ext_in. intros u listed. pose proof (moves_positive u listed).
      pose proof repeats as [passed _]%and_also_spec. rewrite !andb_true_iff, forallb_forall in passed. apply passed in listed. clear passed.
      compared j. rewrite <- (IH (n - eval j u)) by lia. f_equal. lia.
  Qed.

  Lemma own_period : periodic (extended v) (eval j first) (eval j p).
  Proof.
    pose proof repeats as [_ passed]%and_also_spec. pose proof cycle_repeats as turns. destruct sizes. destruct (_ && _) eqn:whole.
    { apply andb_prop in whole as [? equal]. compared j. intros n ?. rewrite equal. apply turns. lia. }
    apply and_also_spec in passed as [? scanned%is_empty_spec]. clear whole. compared j.
    refine (from_start _ _ _). intros n ? IH. destruct (Z.lt_ge_cases (n + eval j p) (eval j S + 2 * eval j L)).
    - destruct (passes _ _ _ _ (n + eval j p) scanned) as [equal%Z.eqb_eq|[]]; [rewrite eval_plus; lia|lia|].
      cbn [eval] in equal. now rewrite Z.sub_0_r, Z.add_simpl_r in equal.
    - rewrite <- (Z.sub_add (eval j L) n) at 2. rewrite turns, <- (IH (n - eval j L)), <- (turns (_ - _ + _)) by lia. f_equal. lia.
  Qed.

  Theorem relation_spec e p' residues : eval j (own_e how) <= e -> multiple_test p' = true -> regular v e (Z.to_N (eval j p')) 0 residues.
  Proof.
    unfold multiple_test. generalize (guess_quotient p' p). intros q ? [? equal]%andb_prop. pose proof own_period as once.
    destruct sizes as [? start]. unfold first in start, once. compared j. apply periodic_regular; [lia..|]. intros n ?. rewrite equal.
    apply (multiple _ _ _ (eval j q)) in once; [apply once; lia|lia|nia].
  Qed.

  Lemma no_shorter_period seen late q : landmark_test seen = true -> 0 < q -> periodic (extended v) late q -> eval j p <= q.
  Proof.
    unfold landmark_test. destruct (failures _ _ _ _ _) as [[|mark [|]]|] eqn:scanned; try easy.
    intros [[? ?]%andb_prop peeked]%andb_prop ? shorter. rewrite forallb_forall in peeked. destruct sizes, lengths as (_ & _ & ? & _).
    destruct (Z.le_gt_cases (eval j p) q); [easy|]. compared j. pose proof own_period as own.
    apply (earlier _ (eval j S) (eval j L)) in shorter, own; auto using cycle_repeats; try lia.
    assert (twin : exists m, eval j S + 2 * eval j L - eval j p <= m < eval j S + 2 * eval j L /\ m <> eval j mark /\
      forall d, d <= eval j L -> extended v (m - d) = extended v (eval j mark - d)).
    { destruct (Z.lt_ge_cases (eval j mark + q) (eval j S + 2 * eval j L)); [exists (eval j mark + q)|exists (eval j mark + q - eval j p)];
        (split; [lia|split; [lia|]]); intros d ?; rewrite <- (shorter (eval j mark - d)) by lia; [|rewrite <- own by lia]; f_equal; lia. }
    destruct twin as (m & ? & ? & alike). destruct (passes _ _ _ _ m scanned) as [different|[|[]]]; [evaluate; lia|lia| |congruence].
    exfalso. clear scanned. induction (offsets how) as [|d more IH]; [easy|]. cbn [view map differs] in different.
    pose proof (peeked d (in_eq _ _)) as [near%(at_most_spec j _ _ natural) value]%andb_prop. destruct (peek _ _) eqn:found; [|easy].
    apply (peek_spec j natural _ f _ _ sound word_is_true) in found as <-. rewrite eval_minus in value. cbn [f letters fst] in value, different.
    rewrite alike, value in different by easy. auto using in_cons.
  Qed.

  Theorem least_spec seen e : landmark_test seen = true -> least_e_test e = true -> is_least v (eval j e) (Z.to_N (eval j p)).
  Proof.
    intros marked fails e' p' s' S' ? other. destruct sizes as [? start]. pose proof own_period as own.
    apply (regular_periodic v (eval j first - 1) (Z.to_N (eval j p))) in other; [|lia..|apply periodic_regular; rewrite ?Z.sub_add; auto; lia].
    split; [apply (no_shorter_period seen) in other; auto; lia|]. intros ->. unfold least_e_test in fails.
    destruct (at_most e []) eqn:?; [compared j; lia|]. destruct (peek stages e) eqn:one, (peek stages (plus e p)) eqn:two; try easy.
    apply (peek_spec j natural _ f _ _ sound word_is_true) in one as <-, two as <-. apply negb_true_iff, Z.eqb_neq in fails.
    destruct (Z.le_gt_cases (eval j e) (Z.max 0 e')); [easy|]. destruct fails. rewrite eval_plus. rewrite Z2N.id in other by lia. symmetry. apply other. lia.
  Qed.
End Class.
