(* Play in a sum of heaps: it ends, its moves can be listed, and they repeat past a bound. *)
From Coq Require Import Permutation.
From Mexcheck Require Import Numbers Moves Misere.

Section Steps.
  Context {heap : Type} (moves : heap -> list heap -> Prop).

  Lemma step_left X X' Y : step moves X X' -> step moves (X ++ Y) (X' ++ Y).
  Proof. induction 1; cbn; rewrite <- ?app_assoc; now constructor. Qed.

  Lemma step_right X Y Y' : step moves Y Y' -> step moves (X ++ Y) (X ++ Y').
  Proof. intro. induction X; [easy|now apply in_rest]. Qed.

  Lemma step_app X Y : forall W, step moves (X ++ Y) W ->
    (exists X', step moves X X' /\ W = X' ++ Y) \/ (exists Y', step moves Y Y' /\ W = X ++ Y').
  Proof.
    induction X as [|h X IH]; cbn; [eauto|]. inversion_clear 1 as [? left|? ? ? later].
    - left. exists (left ++ X). split; [now constructor|apply app_assoc].
    - destruct (IH _ later) as [(X' & ? & ->)|(Y' & ? & ->)]; [left|eauto].
      exists (h :: X'). split; [now apply in_rest|easy].
  Qed.

  Lemma step_one h Y : step moves [h] Y <-> moves h Y.
  Proof.
    split; [inversion_clear 1; [now rewrite app_nil_r|easy]|].
    intro. rewrite <- (app_nil_r Y). now constructor.
  Qed.

  Lemma step_place X Y : step moves X Y ->
    exists h left rest, moves h left /\ Permutation X (h :: rest) /\ Permutation Y (left ++ rest).
  Proof.
    induction 1 as [h left rest|other ? ? _ (h & left & rest & ? & before & after)]; [now exists h, left, rest|].
    exists h, left, (other :: rest). rewrite before, after. auto using perm_swap, Permutation_middle.
  Qed.

  Lemma step_permuted X X' : Permutation X X' -> forall Y, step moves X Y -> exists Y', step moves X' Y' /\ Permutation Y Y'.
  Proof.
    intros order Y (h & left & rest & legal & before & after)%step_place. rewrite order in before.
    destruct (Permutation_vs_cons_inv before) as (A & B & ->). apply Permutation_sym, Permutation_cons_app_inv in before.
    exists (A ++ left ++ B). split; [now apply step_right; constructor|].
    rewrite after, before. apply Permutation_app_swap_app.
  Qed.

  Lemma one_winner : forall X, first_wins moves X -> second_wins moves X -> False.
  Proof.
    fix IH 2. intros ? [X none|X Y good lost]; inversion_clear 1 as [? [? some] all]; [exact (none _ some)|].
    apply all in good. destruct lost as [Y [? some'] all']. destruct good as [Y none|Y Z good lost]; [exact (none _ some')|].
    exact (IH Z (all' Z good) lost).
  Qed.

  (* A guess that obeys the rule of misere play everywhere is right. *)
  Lemma outcomes (weight : list heap -> N) (inside : list heap -> Prop) (P : list heap -> bool) :
    (forall X Y, inside X -> step moves X Y -> inside Y /\ weight Y < weight X) ->
    (forall X, inside X ->
      if P X then (exists Y, step moves X Y) /\ forall Y, step moves X Y -> P Y = false
      else (forall Y, ~ step moves X Y) \/ exists Y, step moves X Y /\ P Y = true) ->
    forall X, inside X -> (second_wins moves X <-> P X = true) /\ (first_wins moves X <-> P X = false).
  Proof.
    intros descends obeys X. remember (weight X) as n eqn:E. revert X E.
    induction n as [n IH] using strong_induction. intros X -> within.
    assert (below : forall Y, step moves X Y -> (second_wins moves Y <-> P Y = true) /\ (first_wins moves Y <-> P Y = false)).
    { intros Y [? ?]%(descends _ _ within). eauto. }
    specialize (obeys X within). destruct (P X); split; split; try easy.
    - intros _. constructor; [easy|]. intros Y ?. now apply below, obeys.
    - destruct obeys as [[Y some] all]. inversion_clear 1 as [? none|? Z good won]; [now apply none in some|].
      apply below in won; auto. now rewrite all in won.
    - inversion_clear 1 as [? [Y some] all]. destruct obeys as [none|(Z & good & <-)]; [now apply none in some|].
      symmetry. now apply below, all.
    - intros _. destruct obeys as [|(Y & good & ?)]; [now apply no_move|]. apply (good_move _ _ _ good). now apply below.
  Qed.
End Steps.

Lemma beans_app X Y : fold_right N.add 0 (X ++ Y) = fold_right N.add 0 X + fold_right N.add 0 Y.
Proof. induction X; cbn [app fold_right]; lia. Qed.

Lemma heap_within n X : In n X -> n <= fold_right N.add 0 X.
Proof. induction X as [|? ? IH]; cbn [fold_right]; intros []; [|specialize (IH H)]; lia. Qed.

(** * Play ends *)

Definition weight (X : list N) : N := fold_right N.add 0 (map (fun n => 2 * n - 1) X).

Lemma weight_app X Y : weight (X ++ Y) = weight X + weight Y.
Proof. unfold weight. now rewrite map_app, beans_app. Qed.

Definition playable g : bool := match g with Grundy => true | _ => valid g No_pass end.

Lemma playable_iff g : playable g = true <-> g = Grundy \/ valid g No_pass = true.
Proof. destruct g; cbn [playable]; intuition discriminate. Qed.

Lemma valid_playable g : valid g No_pass = true -> playable g = true.
Proof. rewrite playable_iff. auto. Qed.

Lemma heaps_left g n left m : moves_of g n left -> In m left -> 0 < m <= n.
Proof.
  intros is_move listed. pose proof (heap_within _ _ listed).
  enough (~ In 0 left /\ fold_right N.add 0 left <= n) by (destruct m; [easy|lia]).
  destruct g; [destruct is_move as (u & _ & ? & ?); split; [easy|lia]..|].
  destruct is_move as (a & b & -> & ?). cbn [In fold_right]. lia.
Qed.

Lemma move_lightens g n left : playable g = true -> moves_of g n left -> weight left < 2 * n - 1.
Proof.
  intros [->|is_valid]%playable_iff; [intros (a & b & -> & ?); unfold weight; cbn [map fold_right]; lia|].
  intros (u & allowed & nonempty & ->)%(moves_legal _ _ _ _ is_valid). apply valid_spec in is_valid as (_ & _ & ? & ?).
  assert (weight left + N.of_nat (length left) = 2 * fold_right N.add 0 left).
  { clear allowed. unfold weight. induction left; cbn [map fold_right length In] in *; [easy|]. intuition lia. }
  destruct (N.eq_0_gt_0_cases u) as [->|]; [|lia].
  destruct left as [|? [|]]; [cbn in allowed; congruence..|cbn [length] in *; lia].
Qed.

Lemma step_lightens g X Y : playable g = true -> step (moves_of g) X Y -> weight Y < weight X.
Proof.
  intro ends. induction 1 as [h left rest lighter%move_lightens|]; auto;
    rewrite ?weight_app; unfold weight in *; cbn [map fold_right]; lia.
Qed.

(** * The moves of a heap, listed *)

(* The ways to lay out m beans as j non-empty heaps. *)
Fixpoint layouts (j : nat) (m : N) : list (list N) :=
  match j with
  | 0%nat => if m =? 0 then [[]] else []
  | 1%nat => if m =? 0 then [] else [[m]]
  | S j => flat_map (fun a => map (cons a) (layouts j (m - a))) (span 1 m)
  end.

Lemma in_layouts j : forall m X, In X (layouts j m) <-> length X = j /\ ~ In 0 X /\ m = fold_right N.add 0 X.
Proof.
  induction j as [|[|j] IH]; intros m X.
  - cbn. destruct (N.eqb_spec m 0), X; cbn; intuition (easy || lia).
  - clear IH. cbn. destruct (N.eqb_spec m 0), X as [|a [|]]; cbn; rewrite ?N.add_0_r; intuition (congruence || lia).
  - change (layouts (S (S j)) m) with (flat_map (fun a => map (cons a) (layouts (S j) (m - a))) (span 1 m)).
    rewrite in_flat_map. setoid_rewrite in_map_iff. setoid_rewrite IH. setoid_rewrite in_span. split.
    + intros (a & ? & Y & <- & ? & ? & ?). cbn [length In fold_right]. intuition lia.
    + destruct X as [|a Y]; [easy|]. cbn [length In fold_right]. intro. exists a. split; [lia|]. exists Y. intuition lia.
Qed.

Definition coded_moves g (n : N) : list (list N) :=
  flat_map (fun u => flat_map (fun j => if permits g u (N.of_nat j) then layouts j (n - u) else []) (seq 0 4))
    (span 0 (if finite g then N.min n (last_place g) else n)).

Definition all_moves g (n : N) : list (list N) :=
  match g with
  | Grundy => filter (fun left => negb (2 * hd 0 left =? n)) (layouts 2 n)
  | _ => coded_moves g n
  end.

Lemma in_all_moves g n left : valid g No_pass = true -> In left (all_moves g n) <-> legal g n left.
Proof.
  intro is_valid. replace (all_moves g n) with (coded_moves g n) by (destruct g; (reflexivity || discriminate)).
  apply valid_spec in is_valid as [? _]. unfold coded_moves, legal. rewrite in_flat_map.
  setoid_rewrite in_flat_map. setoid_rewrite in_span. setoid_rewrite in_seq. split.
  - intros (u & ? & j & _ & listed). destruct (permits g u _) eqn:?; [|easy].
    apply in_layouts in listed as (<- & ? & ?). exists u. repeat split; auto. destruct (finite g); lia.
  - intros (u & allowed & ? & ->). exists u. split.
    + destruct (finite g) eqn:ends; [apply (permits_place _ _ _ ends) in allowed|]; lia.
    + exists (length left). rewrite allowed, in_layouts. apply permits_parts in allowed. intuition lia.
Qed.

Lemma all_moves_spec g n left : playable g = true -> In left (all_moves g n) <-> moves_of g n left.
Proof.
  intros [->|is_valid]%playable_iff; [|now rewrite in_all_moves, (moves_legal _ _ _ _ is_valid)].
  cbn [all_moves moves_of]. rewrite filter_In, in_layouts, negb_true_iff, N.eqb_neq. split.
  - destruct left as [|a [|b [|]]]; try easy. cbn [In fold_right hd]. exists a, b. split; [easy|lia].
  - intros (a & b & -> & ?). cbn [length In fold_right hd]. lia.
Qed.

Fixpoint options_of g (X : list N) : list (list N) :=
  match X with [] => [] | n :: rest => map (fun left => left ++ rest) (all_moves g n) ++ map (cons n) (options_of g rest) end.

Lemma in_options_of g X : playable g = true -> forall Y, step (moves_of g) X Y <-> In Y (options_of g X).
Proof.
  intro is_playable. induction X as [|n X IH]; intro Y; [easy|]. cbn [options_of]. rewrite in_app_iff, !in_map_iff. split.
  - inversion_clear 1 as [? ? ? legal|? ? ? later]; [apply all_moves_spec in legal|apply IH in later]; eauto.
  - intros [(? & <- & ?)|(? & <- & ?)]; [now apply in_first, all_moves_spec|now apply in_rest, IH].
Qed.

(** * The periodicity theorem of Plambeck and Siegel *)

Lemma large_heap b X : N.of_nat (length X) * b < fold_right N.add 0 X -> exists before a after, X = before ++ a :: after /\ b < a.
Proof.
  induction X as [|a X IH]; cbn [length fold_right]; [lia|]. intro.
  destruct (N.lt_ge_cases b a); [now exists [], a, X|].
  destruct IH as (before & large & after & -> & ?); [lia|]. now exists (a :: before), large, after.
Qed.

Section Periodicity.
  Context {element : Type} (g : ruleset) (value : list N -> element) (e p : N).

  Definition reached (n : N) (x : element) : Prop := exists left, moves_of g n left /\ value left = x.
  Definition same_transition (n m : N) : Prop := value [n] = value [m] /\ forall x, reached n x <-> reached m x.
  Definition last_heap : N := most_parts g * (e + p) + last_place g.

  Hypothesis is_finite : finite g = true.
  Hypothesis p_positive : 0 < p.
  Hypothesis value_repeats : forall before a after, e < a -> value (before ++ a + p :: after) = value (before ++ a :: after).

  (* Such a heap leaves one larger than b, and may leave any other in its place if it is resized to match. *)
  Lemma resized n left b : legal g n left -> most_parts g * b + last_place g < n ->
    exists before a after, left = before ++ a :: after /\ b < a <= n /\
      forall a' n', 0 < a' -> n' + a = n + a' -> legal g n' (before ++ a' :: after).
  Proof.
    intros (u & allowed & nonempty & ->) ?.
    pose proof (permits_place _ _ _ is_finite allowed). pose proof (permits_parts _ _ _ allowed).
    destruct (large_heap b left) as (before & a & after & -> & ?); [nia|]. exists before, a, after.
    rewrite beans_app. cbn [fold_right]. repeat split; [lia..|]. intros. exists u.
    replace (length (before ++ a' :: after)) with (length (before ++ a :: after)).
    - rewrite in_app_iff, beans_app in *. cbn [In fold_right] in *. intuition lia.
    - clear. induction before; cbn; auto.
  Qed.

  Lemma transition_repeats n : last_heap < n + p -> same_transition (n + p) n.
  Proof.
    unfold last_heap. pose proof (most_parts_positive g). intro past. split; [apply (value_repeats []); nia|].
    assert (coded : forall m left, moves_of g m left <-> legal g m left) by (intros; destruct g; (apply move_legal || discriminate)).
    unfold reached. setoid_rewrite coded. split; intros (left & is_legal & <-).
    - destruct (resized _ _ _ is_legal past) as (before & a & after & -> & ? & resize).
      exists (before ++ a - p :: after). split; [apply resize; lia|].
      rewrite <- value_repeats, N.sub_add by lia. reflexivity.
    - destruct (resized _ _ e is_legal) as (before & a & after & -> & ? & resize); [nia|].
      exists (before ++ a + p :: after). split; [apply resize|apply value_repeats]; lia.
  Qed.

  Theorem periodicity n : 0 < n -> exists m, 1 <= m <= last_heap /\ same_transition n m.
  Proof.
    induction n as [n IH] using strong_induction. intro.
    destruct (N.le_gt_cases n last_heap) as [|past]; [exists n; now split; [lia|]|].
    assert (p < n) by (unfold last_heap in past; pose proof (most_parts_positive g); nia).
    destruct (IH (n - p)) as (m & ? & same & options); [lia..|]. exists m. split; auto.
    destruct (transition_repeats (n - p)) as [same' options']; [lia|]. rewrite N.sub_add in * by lia.
    split; [congruence|]. intro. now rewrite options'.
  Qed.
End Periodicity.
