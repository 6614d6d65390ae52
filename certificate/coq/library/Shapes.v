(* A shape is a list of stages, which gives a word for each member j >= 0 of a class.
   The pumping lemma: a scan of its frames decides a property of what each heap of each member sees behind it. *)
From Mexcheck Require Import Numbers Polynomials Runs.
Local Open Scope Z_scope.

(* In row t of member j, its runs are laid with X = j and Y = t. *)
Definition stage := list run.

Definition sweeps (s : stage) : bool := existsb (fun r => negb (per_y (extent r) =? 0)) s.

(* No run is negative in any row, and all rows are equally long. *)
Definition is_sound (s : stage) : bool :=
  (per_y (total s) =? 0) && forallb (fun r => let 'Line a b c := extent r in within (fixed 0) (Line a b (b + c))) s.

Fixpoint rows (j : Z) (s : stage) (count : nat) : list stretch :=
  match count with O => [] | S t => rows j s t ++ lay j (Z.of_nat t) s end.
Definition last_row (j : Z) (s : stage) : nat := if sweeps s then Z.to_nat j else O.
Definition word (j : Z) : list stage -> list stretch := flat_map (fun s => rows j s (S (last_row j s))).

Definition poly_of (a : line) : poly := [base a; per_x a].
Definition line_of (f : poly) : line := Line (nth 0 f 0) (nth 1 f 0) 0.
Definition is_line (f : poly) : bool := same f (poly_of (line_of f)).

Definition heaps (s : stage) : poly := if sweeps s then times [1; 1] (poly_of (total s)) else poly_of (total s).
Definition all_heaps : list stage -> poly := fold_right (fun s => plus (heaps s)) [].

(* A length in rows 0 and j, where j = X; and in rows X and X + 1, where j = X + Y + 1. *)
Definition in_first (a : line) := Line (base a) (per_x a) 0.
Definition in_last (a : line) := Line (base a) (per_x a + per_y a) 0.
Definition in_upper (a : line) := Line (base a + per_x a) (per_x a + per_y a) (per_x a).
Definition in_lower (a : line) := add (in_upper a) (fixed (per_y a)).
Definition row (which : line -> line) : stage -> list run := map (fun r => Run (which (extent r)) (cycle_length r) (phase r) (pattern r)).

(* The runs that are known to end where the next stage starts. *)
Definition history_after (history : list run) (s : stage) : list run := if sweeps s then row in_last s else history ++ row in_first s.

Definition none : letter := (-1, -1).

Section Scan.
  Variables (Q : Z) (test : list letter -> bool) (offsets : list poly).

  Definition frame (which : line -> line) (history own : list run) : option (list line) :=
    let runs := history ++ own in let start := total history in
    walk_along Q test (total own) (map (fun d => skip (sub start (which (line_of d))) runs) offsets).

  Definition scan_stage (history : list run) (s : stage) : option (list line) :=
    match (if sweeps s then frame in_upper (row in_upper s) (row in_lower s) else Some []) with
    | Some [] => frame in_first history (row in_first s)
    | _ => None
    end.

  Fixpoint scan (from start : poly) (history : list run) (stages : list stage) : option (list poly) :=
    match stages with
    | [] => Some []
    | s :: more =>
        let next := plus start (heaps s) in
        given here := (if at_most next from then Some [] else scan_stage history s) in
        given later := scan from next (history_after history s) more in
        Some (map (fun a => plus start (poly_of a)) here ++ later)
    end.

  (* The heaps, from this one on, where the test may fail. Before heap 0 comes a run of none. *)
  Definition failures (from : poly) (stages : list stage) : option (list poly) :=
    if forallb is_line offsets then scan from [] [Run (line_of (fold_right plus [] offsets)) 1 0 (fun _ => none)] stages else None.
End Scan.

Definition first_letter (runs : list run) : option letter :=
  match runs with r :: _ => if within (fixed 1) (extent r) then Some (letter_in r 0) else None | [] => None end.

(* The letter that a heap has in every member. *)
Fixpoint peek_from (start : poly) (history : list run) (stages : list stage) (heap : poly) : option letter :=
  match stages with
  | [] => None
  | s :: more =>
      let d := minus heap start in
      match (if is_line d then first_letter (skip (add (total history) (line_of d)) (history ++ row in_first s)) else None) with
      | Some x => Some x
      | None => peek_from (plus start (heaps s)) (history_after history s) more heap
      end
  end.

Definition peek := peek_from [] [].

(* The runs up to the first row of the first sweep. *)
Fixpoint opening (stages : list stage) : list run :=
  match stages with [] => [] | s :: more => row in_first s ++ if sweeps s then [] else opening more end.

Lemma lay_row which X Y j t s : (forall a, place X Y (which a) = place j t a) -> lay X Y (row which s) = lay j t s.
Proof. intro equal. unfold lay, row. rewrite map_map. apply map_ext. intro. cbn [extent]. now rewrite equal. Qed.

Ltac by_lines := intros; unfold place, in_lower; cbn [base per_x per_y in_first in_last in_upper add fixed poly_of eval]; lia.

Section Member.
  Variable j : Z.
  Hypothesis natural : 0 <= j.

  Lemma eval_poly_of a : eval j (poly_of a) = place j 0 a.
  Proof. by_lines. Qed.

  Lemma line_spec f : is_line f = true -> place j 0 (line_of f) = eval j f.
  Proof. intros ->%(same_spec j); auto using eq_sym, eval_poly_of. Qed.

  Lemma lay_first s : lay j 0 (row in_first s) = lay j 0 s.
  Proof. apply lay_row. by_lines. Qed.

  Definition ends_with (g : Z -> letter) (n : Z) (w : list stretch) : Prop := spells g (n - length_of w) w.
  Definition view (g : Z -> letter) (n : Z) : list poly -> list letter := map (fun d => g (n - eval j d)).

  Section Stage.
    Variable s : stage.
    Hypothesis sound : is_sound s = true.
    Let width := place j 0 (total s).

    Lemma row_length t : length_of (lay j t s) = width.
    Proof. apply andb_prop in sound as [level%Z.eqb_eq _]. rewrite place_total. unfold width, place. rewrite level. lia. Qed.

    Lemma rows_length count : length_of (rows j s count) = Z.of_nat count * width.
    Proof. induction count; cbn [rows]; [easy|]. rewrite length_of_app, row_length. lia. Qed.

    Lemma heaps_spec : eval j (heaps s) = (Z.of_nat (last_row j s) + 1) * width.
    Proof.
      unfold heaps, last_row. destruct (sweeps s); rewrite ?eval_times, eval_poly_of, ?Z2Nat.id by easy; fold width; cbn [eval]; lia.
    Qed.

    Lemma rows_proper count : Z.of_nat count <= j + 1 -> is_proper (rows j s count).
    Proof.
      apply andb_prop in sound as [_ all]. rewrite forallb_forall in all. induction count as [|t IH]; intro; [constructor|].
      apply Forall_app. split; [apply IH; lia|]. apply Forall_map, Forall_forall. intros r passed%all. cbn [fst]. destruct (extent r).
      apply (within_spec (j - Z.of_nat t) (Z.of_nat t)) in passed; [|lia..]. revert passed. unfold place. cbn [Runs.base Runs.per_x Runs.per_y fixed]. lia.
    Qed.

    Lemma rows_spelled g n count t : spells g n (rows j s count) -> 0 <= t < Z.of_nat count -> spells g (n + t * width) (lay j t s).
    Proof.
      induction count as [|count IH]; [lia|]. cbn [rows]. rewrite spells_app, rows_length. intros [? ?] ?.
      destruct (Z.eq_dec t (Z.of_nat count)) as [->|]; [easy|]. apply IH; [easy|lia].
    Qed.

    Lemma first_row_spelled g n : spells g n (rows j s (S (last_row j s))) -> spells g n (lay j 0 (row in_first s)).
    Proof. intro all. rewrite lay_first. eapply spells_at; [apply (rows_spelled _ _ _ 0 all)|]; lia. Qed.

    Lemma frame_spelled g n history : ends_with g n (lay j 0 history) -> spells g n (rows j s (S (last_row j s))) ->
      spells g (n - length_of (lay j 0 history)) (lay j 0 (history ++ row in_first s)).
    Proof. intros ? ?%first_row_spelled. now rewrite lay_app, spells_app, Z.sub_add. Qed.

    Lemma history_spec g n history : ends_with g n (lay j 0 history) -> spells g n (rows j s (S (last_row j s))) ->
      ends_with g (n + eval j (heaps s)) (lay j 0 (history_after history s)).
    Proof.
      intros before all. pose proof (frame_spelled _ _ _ before all) as both. rewrite heaps_spec.
      unfold ends_with, history_after, last_row in *. destruct (sweeps s).
      - rewrite (lay_row in_last j 0 j j), row_length, Z2Nat.id by by_lines. eapply spells_at; [apply (rows_spelled _ _ _ j all)|]; lia.
      - eapply spells_at; [apply both|]. rewrite lay_app, length_of_app, lay_first, row_length. lia.
    Qed.
  End Stage.

  Lemma word_length stages : forallb is_sound stages = true -> length_of (word j stages) = eval j (all_heaps stages).
  Proof.
    induction stages as [|s more IH]; [easy|]. intros [? later%IH]%andb_prop. cbn [word flat_map all_heaps fold_right].
    fold (word j more) (all_heaps more). rewrite length_of_app, eval_plus, rows_length, heaps_spec, later by easy. lia.
  Qed.

  Lemma word_proper stages : forallb is_sound stages = true -> is_proper (word j stages).
  Proof.
    induction stages as [|s more IH]; [constructor|]. intros [? ?%IH]%andb_prop. apply Forall_app. split; auto.
    apply rows_proper; auto. unfold last_row. destruct (sweeps s); lia.
  Qed.

  Lemma word_cons g n s more : is_sound s = true -> spells g n (word j (s :: more)) ->
    spells g n (rows j s (S (last_row j s))) /\ spells g (n + eval j (heaps s)) (word j more).
  Proof. intros ? [? later]%spells_app. split; auto. apply (spells_at _ _ _ _ later). rewrite rows_length, heaps_spec by easy. lia. Qed.

  Section Scan.
    Variables (Q : Z) (test : list letter -> bool) (offsets : list poly) (g : Z -> letter).

    Lemma frame_spec X Y which history own places n i : 0 <= X -> 0 <= Y -> frame Q test offsets which history own = Some places ->
      (forall d, In d offsets -> place X Y (which (line_of d)) = eval j d) ->
      spells g (n - length_of (lay X Y history)) (lay X Y (history ++ own)) -> 0 <= i < length_of (lay X Y own) ->
      test (view g (n + i) offsets) = true \/ In i (map (place X Y) places).
    Proof.
      rewrite !place_total. intros natural_X natural_Y walked lines all ?.
      replace (view g (n + i) offsets) with (seen i (map (fun d => (g, n - eval j d)) offsets))
        by (unfold seen; rewrite map_map; apply map_ext; intro; cbn [fst snd]; f_equal; lia).
      apply (walk_spec X Y natural_X natural_Y _ _ _ _ _ _ _ _ _ walked); rewrite place_fixed; [|easy]. clear walked.
      induction offsets as [|d more IH]; constructor; [|apply IH; auto using in_cons].
      eapply spells_at; [now apply skip_spec, all|]. rewrite place_sub, lines by apply in_eq. cbn [snd]. lia.
    Qed.

    Hypothesis lines : forallb is_line offsets = true.

    Lemma scan_stage_spec history s places n i : is_sound s = true -> scan_stage Q test offsets history s = Some places ->
      ends_with g n (lay j 0 history) -> spells g n (rows j s (S (last_row j s))) -> 0 <= i < eval j (heaps s) ->
      test (view g (n + i) offsets) = true \/ In i (map (place j 0) places).
    Proof.
      intros sound scanned before all. rewrite heaps_spec by easy. set (width := place j 0 (total s)). intro inside.
      assert (are_lines : forall d, In d offsets -> place j 0 (line_of d) = eval j d) by (intros; eapply line_spec, forallb_forall; eauto).
      unfold scan_stage in scanned. destruct (if sweeps s then _ else _) as [[|]|] eqn:inner; try easy.
      destruct (Z.lt_ge_cases i width).
      { apply (frame_spec j 0 in_first history (row in_first s)); auto using frame_spelled; [easy|]. rewrite lay_first, row_length by easy. fold width. lia. }
      unfold last_row in *. destruct (sweeps s); [|lia]. rewrite Z2Nat.id in inside by easy. assert (0 < width) by nia.
      pose proof (Z.div_mod i width ltac:(lia)) as parts. pose proof (Z.mod_pos_bound i width ltac:(lia)).
      set (t := i / width) in *. set (k := i mod width) in *. clearbody t k. assert (1 <= t <= j) by nia.
      replace (n + i) with (n + t * width + k) by lia.
      destruct (frame_spec (t - 1) (j - t) _ _ _ _ (n + t * width) k ltac:(lia) ltac:(lia) inner) as [|[]]; auto.
      - intros d <-%are_lines. unfold line_of. by_lines.
      - rewrite lay_app, (lay_row in_upper _ _ j (t - 1)), (lay_row in_lower _ _ j t), spells_app, row_length by (easy || by_lines).
        split; (eapply spells_at; [apply (rows_spelled s sound _ _ _ _ all)|]); fold width; lia.
      - now rewrite (lay_row in_lower _ _ j t), row_length by (easy || by_lines).
    Qed.

    Lemma scan_spec from n stages : forall start history found, forallb is_sound stages = true ->
      scan Q test offsets from start history stages = Some found ->
      ends_with g (eval j start) (lay j 0 history) -> spells g (eval j start) (word j stages) ->
      eval j from <= n -> 0 <= n - eval j start < eval j (all_heaps stages) ->
      test (view g n offsets) = true \/ In n (map (eval j) found).
    Proof.
      induction stages as [|s more IH]; intros start history found; [cbn [all_heaps fold_right eval]; lia|].
      intros [sound others]%andb_prop scanned before [first later]%word_cons ? inside; auto.
      cbn [scan all_heaps fold_right] in scanned, inside. fold (all_heaps more) in inside. rewrite eval_plus in inside.
      destruct (if at_most _ _ then _ else _) as [here|] eqn:stage_scanned; [|easy].
      destruct (scan _ _ _ _ _ _ more) eqn:rest; [|easy]. apply some_equal in scanned as <-. rewrite map_app, in_app_iff, map_map.
      destruct (Z.lt_ge_cases n (eval j start + eval j (heaps s))).
      2:{ destruct (IH _ _ _ others rest); rewrite ?eval_plus; auto using history_spec. lia. }
      destruct (at_most _ _) eqn:early; [compared j; lia|].
      destruct (scan_stage_spec _ _ _ _ (n - eval j start) sound stage_scanned before first ltac:(lia)) as [passed|(a & ? & ?)%in_map_iff].
      - rewrite Zplus_minus in passed. auto.
      - right. left. apply in_map_iff. exists a. rewrite eval_plus, eval_poly_of. split; [lia|easy].
    Qed.
  End Scan.

  Section Whole.
    Variables (stages : list stage) (g : Z -> letter).

    Theorem pumping_lemma Q test offsets from found n : forallb is_sound stages = true ->
      (forall m, m < 0 -> g m = none) -> spells g 0 (word j stages) -> failures Q test offsets from stages = Some found ->
      eval j from <= n -> 0 <= n < eval j (all_heaps stages) -> test (view g n offsets) = true \/ In n (map (eval j) found).
    Proof.
      unfold failures. intros sound negative all scanned ? ?. destruct (forallb is_line offsets) eqn:lines; [|easy].
      apply (scan_spec _ _ _ _ lines _ _ _ _ _ _ sound scanned); auto; [|cbn [eval]; lia].
      split; [|easy]. cbn [lay map length_of fst snd eval]. intros. apply negative. lia.
    Qed.

    Lemma peek_from_spec heap x : forall start history, forallb is_sound stages = true -> peek_from start history stages heap = Some x ->
      ends_with g (eval j start) (lay j 0 history) -> spells g (eval j start) (word j stages) -> g (eval j heap) = x.
    Proof.
      induction stages as [|s more IH]; [easy|]. intros start history [sound others]%andb_prop peeked before [first later]%word_cons; auto.
      cbn [peek_from] in peeked. destruct (if is_line _ then _ else _) eqn:here.
      2:{ apply (IH _ _ others peeked); rewrite eval_plus; auto using history_spec. }
      injection peeked as ->. destruct (is_line _) eqn:straight; [|easy].
      pose proof (skip_spec j 0 natural ltac:(easy) _ _ (add (total history) (line_of (minus heap start))) _ (frame_spelled s sound _ _ _ before first)) as left.
      destruct (skip _ _) as [|r ?]; [easy|]. cbn [first_letter] in here. destruct (within _ _) eqn:long; [|easy]. injection here as <-.
      apply (within_spec j 0) in long; [|easy..]. rewrite place_fixed in long. destruct left as [left _]. cbn [fst snd] in left.
      rewrite <- left, place_add, place_total, line_spec, eval_minus by (easy || lia). f_equal. lia.
    Qed.

    Lemma peek_spec heap x : forallb is_sound stages = true -> spells g 0 (word j stages) -> peek stages heap = Some x -> g (eval j heap) = x.
    Proof. intros sound ? peeked. now apply (peek_from_spec _ _ _ _ sound peeked). Qed.

    Lemma opening_spec : forall n, forallb is_sound stages = true -> spells g n (word j stages) -> spells g n (lay j 0 (opening stages)).
    Proof.
      induction stages as [|s more IH]; [easy|]. intros n [sound others]%andb_prop [first later]%word_cons; auto.
      cbn [opening]. rewrite lay_app, spells_app. split; [now apply first_row_spelled|].
      rewrite heaps_spec in later by easy. unfold last_row in later. destruct (sweeps s); [easy|].
      apply IH, (spells_at _ _ _ _ later); auto. rewrite lay_first, row_length by easy. lia.
    Qed.
  End Whole.
End Member.
