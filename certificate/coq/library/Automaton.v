(* The carry automaton decides whether a function that machines describe is a game's sequence. *)
From Mexcheck Require Import Numbers Mex Moves Machine Sets Maps Graph States Patterns Subsets.

(** * The search over nodes *)

(* A heap of value t asks this of x, where the order compares x with t. *)
Definition demand (order : comparison) (is_option : Prop) : Prop :=
  match order with Lt => is_option | Eq => ~ is_option | Gt => True end.

(* The mex of what is left of the options, and the set that each letter leads to. *)
Definition set_summary : Type := N * list (letter * positive).

Section Search.
  Variables (M : machine) (states : array (option links)).

  Definition successors (S : subset) : list (letter * subset) :=
    let held := members S states [] in
    map (fun l => (l, read (fst l) (snd l) held)) [(false, false); (false, true); (true, false); (true, true)].

  Definition summarise_set (S : subset) ids : set_summary := (mex (ended (members S states [])), ids).

  (* A numbered set, the target's state, and how the bits of x so far compare with those of f(n). *)
  Definition node : Type := positive * state M * comparison.

  Definition compare_nodes (a b : node) : comparison :=
    let '(i, m, o) := a in let '(j, m', o') := b in
    Pos.compare i j and_then compare_states M m m' and_then
    match o, o' with Eq, Eq | Lt, Lt | Gt, Gt => Eq | Lt, _ | _, Gt => Lt | _, _ => Gt end.

  Lemma compare_nodes_eq a b : compare_nodes a b = Eq -> a = b.
  Proof.
    destruct a as [[i m] o], b as [[j m'] o']. intros [->%Pos.compare_eq [->%compare_states_eq ?]%and_then_eq]%and_then_eq.
    now destruct o, o'.
  Qed.

  Definition reorder (x_bit f_bit : bool) (order : comparison) : comparison :=
    if x_bit then if f_bit then order else Gt else if f_bit then Lt else order.

  Lemma reorder_spec d x d' t order :
    ((bit d x ?= bit d' t) and_then order) = ((x ?= t) and_then reorder d d' order).
  Proof.
    destruct (N.compare_spec (bit d x) (bit d' t)), (N.compare_spec x t); rewrite !bit_spec in *; destruct d, d'; easy || lia.
  Qed.

  Section Nodes.
    Variable sets : array (option set_summary).

    Definition node_edges (a : node) : list (unit * node) :=
      let '(i, m, order) := a in
      match get None i sets with
      | None => []
      | Some (_, ids) =>
          flat_map (fun '((b, d'), m') =>
            flat_map (fun '((b', d), j) => if Bool.eqb b b' then [(tt, (j, m', reorder d d' order))] else []) ids) (edges M m)
      end.

    Definition good (a : node) : bool :=
      let '(i, m, order) := a in
      match get None i sets with
      | None => false
      | Some (least, _) =>
          forallb (fun t => match order with Lt => t <? least | Eq => t =? least | Gt => t <=? least end) (rests M m)
      end.
  End Nodes.

  Definition all_good (starts : list (state M * subset)) : bool :=
    match explore (compare_arrays compare_sets) successors summarise_set starts with
    | None => false
    | Some (ids, sets) =>
        match explore compare_nodes (node_edges sets) (fun a _ => good sets a) (map (fun '(m, i) => (tt, (i, m, Eq))) ids) with
        | None => false
        | Some (_, nodes) => all_cells (fun found => match found with Some false => false | _ => true end) nodes
        end
    end.

  Variable name : positive -> option (sum M).
  Hypothesis explored : forall i, summarises (sum_edges M) (links_of M) name states i.

  (* Lemma 2 of the specification, by induction on q. *)
  Theorem all_good_sound starts m S q t : all_good starts = true ->
    In (m, S) starts -> gives M m q t -> is_mex (offers M name S q) t.
  Proof.
    unfold all_good. destruct (explore (compare_arrays compare_sets) successors summarise_set starts) as [[ids sets]|] eqn:found; [|easy].
    apply explore_spec in found as (set_name & set_starts & sets_closed); [|apply compare_arrays_eq, compare_sets_eq].
    set (first_nodes := map _ ids).
    destruct (explore compare_nodes (node_edges sets) (fun a _ => good sets a) first_nodes) as [[node_ids nodes]|] eqn:found; [|easy].
    apply explore_spec in found as (node_name & node_starts & nodes_closed); [|apply compare_nodes_eq].
    intro passed. pose proof (all_cells_spec None _ _ eq_refl passed) as all. clear passed.
    assert (met : forall q k i m order S t x, node_name k = Some (i, m, order) -> set_name i = Some S ->
              gives M m q t -> demand ((x ?= t) and_then order) (offers M name S q x)).
    { clear m S q t. intro q. induction q as [q IH] using strong_induction. intros k i m order S t x is_node is_set given.
      specialize (nodes_closed k). specialize (sets_closed i). specialize (all k). unfold summarises in nodes_closed, sets_closed.
      rewrite is_node in nodes_closed. rewrite is_set in sets_closed.
      destruct nodes_closed as (next_nodes & verdict & node_links), sets_closed as (next_sets & summary & set_links).
      rewrite verdict in all. cbn [good node_edges] in all, node_links. rewrite summary in all, node_links.
      cbn [summarise_set] in all, node_links. destruct (N.eq_0_gt_0_cases q) as [->|positive].
      - destruct (forallb _ _) eqn:test; [|easy]. rewrite forallb_forall in test.
        apply rests_spec, test in given. pose proof (mex_spec (ended (members S states []))) as [absent present].
        pose proof (offers_ended M name states explored S x) as same.
        destruct order; rewrite ?N.eqb_eq, ?N.ltb_lt, ?N.leb_le in given;
          destruct (N.compare_spec x t); cbn [demand]; auto; rewrite same; (apply present; lia) || congruence.
      - destruct (bit_cases q) as (b & q' & ->), (bit_cases t) as (d' & t' & ->), (bit_cases x) as (d & x' & ->).
        apply edges_spec in given as (m' & edge & given).
        assert (next : In ((b, d), read b d (members S states [])) (successors S)) by (destruct b, d; cbn; auto).
        apply (numbered_in _ _ _ _ _ set_links) in next as (j & link & next_set).
        assert (next : exists k', In (tt, k') next_nodes /\ node_name k' = Some (j, m', reorder d d' order)).
        { apply (numbered_in _ _ _ _ _ node_links), in_flat_map. eexists. split; [exact edge|].
          apply in_flat_map. eexists. split; [exact link|]. cbn. rewrite eqb_reflx. now left. }
        destruct next as (k' & _ & next_node). rewrite reorder_spec.
        assert (smaller : q' < bit b q') by (rewrite bit_spec in *; destruct b; lia).
        specialize (IH q' smaller _ _ _ _ _ _ x' next_node next_set given).
        pose proof (offers_read M name states explored S b d q' x') as same.
        destruct ((x' ?= t') and_then _); cbn [demand] in *; now rewrite ?same. }
    intros (i & start & is_set)%(numbered_in _ _ _ _ _ set_starts) given.
    apply (in_map (fun '(m, i) => (tt, (i, m, Eq)))), (numbered_in _ _ _ _ _ node_starts) in start as (k & _ & is_node).
    pose proof (fun x => met q k i m Eq S t x is_node is_set given) as asked. split.
    - specialize (asked t). now rewrite N.compare_refl in asked.
    - intros x below. specialize (asked x). now rewrite below in asked.
  Qed.
End Search.

(** * From patterns to the first sets *)

Section Starts.
  Variables (M : machine) (e p : N).
  Hypothesis p_positive : 0 < p.

  (* A pattern of r + delta p beans serves the family r, with the carry delta. *)
  Definition place (w : pattern M) : list ((N * set) * sum M) :=
    let (s, C) := w in
    if carry s <=? e then [] else
    let (delta, i) := N.div_eucl (carry s - e - 1) p in [((e + 1 + i, C), Build_sum M delta (free s) (running s))].

  (* A pattern of at most e beans has only fixed parts, and so serves no family. *)
  Definition placeable (w : pattern M) : bool :=
    if carry (fst w) <=? e then negb (free (fst w)) && match running (fst w) with [] => true | _ => false end else true.

  Definition gather (ids : list ((N * set) * positive)) : array subset :=
    fold_left (fun all '((r, C), i) => alter Vacant (fun S => include C S i) (N.succ_pos r) all) ids Vacant.

  Lemma has_gather ids r i x :
    has (get Empty i (get Vacant (N.succ_pos r) (gather ids))) x <-> exists C, In ((r, C), i) ids /\ has C x.
  Proof.
    unfold gather. rewrite <- fold_left_rev_right. setoid_rewrite in_rev at 1.
    induction (rev ids) as [|[[r' C'] i'] others IH]; cbn [fold_right In]; [now split; [|intros (? & [] & _)]|].
    rewrite get_alter. pose proof (N.succ_pos_spec r). pose proof (N.succ_pos_spec r').
    destruct (Pos.eqb_spec (N.succ_pos r') (N.succ_pos r)); rewrite ?has_include, IH; split.
    - intros [[-> ?]|(C & ? & ?)]; eauto. replace r' with r by lia. eauto.
    - intros (C & [[= -> -> ->]|] & ?); eauto.
    - intros (C & ? & ?). eauto.
    - intros (C & [[= -> -> ->]|] & ?); [easy|eauto].
  Qed.

  (* The numbered states, and the first set of each family. *)
  Definition begin (ws : list (pattern M)) : option (array (option links) * (N -> subset)) :=
    if forallb placeable ws then
      match explore (compare_sums M) (sum_edges M) (links_of M) (flat_map place ws) with
      | Some (ids, states) => let all := gather ids in Some (states, fun r => get Vacant (N.succ_pos r) all)
      | None => None
      end
    else None.

  Lemma in_place w r C s : In ((r, C), s) (place w) <->
    e < r <= e + p /\ w = (Build_sum M (r + carry s * p) (free s) (running s), C).
  Proof.
    destruct w as [[size f ms] D], s as [delta' f' ms']. cbn [place carry free running].
    destruct (N.leb_spec size e); [split; [easy|intros [? [= ?]]; lia]|].
    destruct (divide_by p (size - e - 1) p_positive) as (delta & i & ? & ? & quotient & remainder).
    unfold N.div, N.modulo in *. destruct (N.div_eucl _ p). cbn [fst snd In] in *. subst n n0. split.
    - intros [[= <- <- <- <- <-]|[]]. split; [lia|]. do 2 f_equal. lia.
    - intros [? [= ? -> -> ->]]. assert (delta' = delta) as -> by nia. left. do 2 f_equal. lia.
  Qed.

  Theorem begin_spec ws states first : begin ws = Some (states, first) ->
    exists name, (forall i, summarises (sum_edges M) (links_of M) name states i) /\
      forall r q x, e < r <= e + p -> offers M name (first r) q x <-> covers M p ws (r + q * p) x.
  Proof.
    unfold begin. destruct (forallb placeable ws) eqn:placed; [|easy]. rewrite forallb_forall in placed.
    destruct (explore (compare_sums M) (sum_edges M) (links_of M) (flat_map place ws)) as [[ids all]|] eqn:found; [intros [= <- <-]|easy].
    apply explore_spec in found as (name & started & ?); [|apply compare_sums_eq]. exists name. split; auto.
    intros r q x ?. unfold offers, covers. rewrite Exists_exists. setoid_rewrite has_gather. split.
    - intros (i & s & y & ? & (q' & ? & ->) & C & ? & ?).
      assert (listed : In ((r, C), s) (flat_map place ws)) by (apply (numbered_in _ _ _ _ _ started); eauto).
      apply in_flat_map in listed as (w & ? & [_ ->]%in_place). eexists. split; [eassumption|].
      exists q', y. cbn [fst snd carry free running]. repeat split; auto. lia.
    - intros ([[size f ms] C] & listed & q' & y & shared & ? & beans). cbn [fst snd carry free running] in *.
      specialize (placed _ listed). unfold placeable in placed. cbn [fst carry free running] in placed.
      destruct (N.leb_spec size e) as [|(r' & delta & ? & ->)%(family_of e p _ p_positive)].
      { destruct f, ms; try easy. destruct shared as [[| ->] _]; [easy|lia]. }
      assert (q = delta + q') as -> by nia. assert (r' = r) as -> by lia.
      assert (placed' : In ((r, C), Build_sum M delta f ms) (flat_map place ws))
        by (apply in_flat_map; eexists; split; [exact listed|now apply in_place]).
      apply (numbered_in _ _ _ _ _ started) in placed' as (i & ? & ?).
      exists i, (Build_sum M delta f ms), y. repeat split; eauto. now exists q'.
  Qed.
End Starts.

(** * The rule *)

Section Rule.
  (* Without a pass G is not used, so give f and its start twice. *)
  Variables (g : ruleset) (rule : pass_rule) (M : machine) (e p : N).
  Variables (start_G : N -> state M) (G : N -> N) (start : N -> state M) (f : N -> N).

  Definition fits : bool :=
    (0 <? p) && (p =? p / block_length g * block_length g) &&
    match rule with One_time_pass => always_moves e g || only_clears e p g | _ => true end.

  (* G and f are read only at the heaps 1, ..., e. *)
  Definition prepared :=
    if fits then begin M e p (all_options M e p g rule (heaps M e p start_G G) (heaps M e p start f)) else None.

  Definition automaton : bool :=
    match prepared with
    | Some (states, first) => all_good M states (map (fun r => (start r, first r)) (span (e + 1) (e + p)))
    | None => false
    end.

  (* x shows that t is not the mex of the options of the heap r + q p. *)
  Definition upsets (r q t x : N) : bool :=
    match prepared with
    | Some (states, first) =>
        (e <? r) && (r <=? e + p) && if accepts states (first r) q x then x =? t else x <? t
    | None => false
    end.

  Hypotheses (describes_G : describes M start_G e p G) (describes_f : describes M start e p f).

  Lemma prepared_spec states first : prepared = Some (states, first) -> 0 < p /\
    exists name, (forall i, summarises (sum_edges M) (links_of M) name states i) /\
      forall r q x, e < r <= e + p -> offers M name (first r) q x <-> options g rule G f (r + q * p) x.
  Proof.
    unfold prepared. destruct fits eqn:fit; [|easy]. unfold fits in fit. rewrite !andb_true_iff, N.ltb_lt, N.eqb_eq in fit.
    destruct fit as [[positive blocks] moving]. intros (name & ? & same)%(begin_spec _ _ _ positive).
    split; auto. exists name. split; auto. intros. rewrite same by assumption.
    apply all_options_spec; eauto; [now intros ->|lia].
  Qed.

  Theorem automaton_mex : automaton = true -> forall n, e < n -> is_mex (options g rule G f n) (f n).
  Proof.
    unfold automaton. destruct prepared as [[states first]|] eqn:ready; [|easy].
    apply prepared_spec in ready as (positive & name & explored & same).
    intros passed n (r & q & within & ->)%(family_of e p _ positive).
    apply (mex_iff _ _ _ (fun x => same r q x within)).
    apply (all_good_sound M states name explored _ (start r) _ _ _ passed); [|now apply describes_f].
    apply (in_map (fun r => (start r, first r))), in_span. lia.
  Qed.

  Theorem automaton_sound v : valid g rule = true -> solves g rule G v ->
    (forall n, n <= e -> f n = v n) -> automaton = true -> forall n, f n = v n.
  Proof.
    intros is_valid Hv early passed. apply (sound_everywhere g rule is_valid G v f Hv).
    intro n. destruct (N.le_gt_cases n e); auto using automaton_mex.
  Qed.

  Theorem upsets_sound r q x : upsets r q (f (r + q * p)) x = true -> ~ solves g rule G f.
  Proof.
    unfold upsets. destruct prepared as [[states first]|] eqn:ready; [|easy].
    apply prepared_spec in ready as (_ & name & explored & same).
    rewrite !andb_true_iff, N.ltb_lt, N.leb_le. intros [within wrong] Hf. destruct (Hf (r + q * p)) as [absent present].
    pose proof (accepts_spec M name states explored (first r) q x) as answer. rewrite same in answer by assumption.
    destruct (accepts _ _ _ _).
    - apply N.eqb_eq in wrong as ->. now apply absent, answer.
    - now apply N.ltb_lt, present, answer in wrong.
  Qed.
End Rule.
