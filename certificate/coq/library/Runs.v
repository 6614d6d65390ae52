(* Runs of letters whose lengths are lines in X and Y, and a walk along several lists of them at once, for every X, Y >= 0. *)
From Mexcheck Require Import Numbers Terms Loops Polynomials.
Local Open Scope Z_scope.

(** * Spelling *)

(* A heap's own value, and that of the plain heap. *)
Definition letter : Type := Z * Z.
Definition stretch : Type := Z * (Z -> letter).

Fixpoint spells (g : Z -> letter) (n : Z) (w : list stretch) : Prop :=
  match w with [] => True | s :: w => (forall i, 0 <= i < fst s -> g (n + i) = snd s i) /\ spells g (n + fst s) w end.

Fixpoint length_of (w : list stretch) : Z := match w with [] => 0 | s :: w => fst s + length_of w end.

Definition is_proper : list stretch -> Prop := Forall (fun s => 0 <= fst s).

Lemma length_of_app u w : length_of (u ++ w) = length_of u + length_of w.
Proof. induction u; cbn [app length_of]; lia. Qed.

Lemma proper_length w : is_proper w -> 0 <= length_of w.
Proof. induction 1; cbn [length_of]; lia. Qed.

Lemma spells_at g m n w : spells g m w -> m = n -> spells g n w.
Proof. now intros ? <-. Qed.

Lemma spells_app g u w : forall n, spells g n (u ++ w) <-> spells g n u /\ spells g (n + length_of u) w.
Proof. induction u as [|s u IH]; intro; cbn [app spells length_of]; rewrite ?Z.add_0_r, ?IH, ?Z.add_assoc; tauto. Qed.

Lemma spells_alike g h w : is_proper w -> forall n, (forall m, m < n + length_of w -> g m = h m) -> spells g n w -> spells h n w.
Proof.
  induction 1 as [|s w ? proper IH]; [easy|]. cbn [spells length_of]. intros n alike [first later]. apply proper_length in proper.
  split; [intros; rewrite <- alike by lia; auto|]. apply IH; auto. intros. apply alike. lia.
Qed.

Lemma spelled_twice g w : forall m n i, spells g m w -> spells g n w -> 0 <= i < length_of w -> g (m + i) = g (n + i).
Proof.
  induction w as [|s w IH]; cbn [spells length_of]; [lia|]. intros m n i [one later] [other later'] ?.
  destruct (Z.lt_ge_cases i (fst s)); [now rewrite one, other by lia|].
  specialize (IH _ _ (i - fst s) later later' ltac:(lia)). now rewrite <- !Z.add_assoc, Zplus_minus in IH.
Qed.

Lemma can_spell w : is_proper w -> forall h n, exists g, (forall m, m < n -> g m = h m) /\ spells g n w.
Proof.
  induction 1 as [|s w ? _ IH]; intros h n; [now exists h|].
  destruct (IH (fun m => if m <? n then h m else snd s (m - n)) (n + fst s)) as (g & early & ?). exists g. repeat split; auto.
  - intros m ?. rewrite early by lia. destruct (Z.ltb_spec m n); [easy|lia].
  - intros i ?. rewrite early by lia. destruct (Z.ltb_spec (n + i) n); [|f_equal]; lia.
Qed.

(** * Lines and runs *)

Record line := Line { base : Z; per_x : Z; per_y : Z }.

Definition fixed (a : Z) := Line a 0 0.
Definition add (a b : line) := Line (base a + base b) (per_x a + per_x b) (per_y a + per_y b).
Definition sub (a b : line) := Line (base a - base b) (per_x a - per_x b) (per_y a - per_y b).
Definition within (a b : line) : bool := (base a <=? base b) && (per_x a <=? per_x b) && (per_y a <=? per_y b).
Definition is_fixed (a : line) : bool := (per_x a =? 0) && (per_y a =? 0).
Definition place (X Y : Z) (a : line) : Z := base a + per_x a * X + per_y a * Y.

Record run := Run { extent : line; cycle_length : Z; phase : Z; pattern : Z -> letter }.

Definition letter_in (r : run) (i : Z) : letter := pattern r ((phase r + i) mod cycle_length r).
Definition lay (X Y : Z) : list run -> list stretch := map (fun r => (place X Y (extent r), letter_in r)).
Definition total : list run -> line := fold_right (fun r => add (extent r)) (fixed 0).

Definition divides (d a : Z) : bool := (a =? 0) || (a / d * d =? a).

Lemma divides_spec d a : divides d a = true -> exists q, a = q * d.
Proof. intros [?%Z.eqb_eq|?%Z.eqb_eq]%orb_prop; [now exists 0|eauto]. Qed.

Lemma letter_repeats r i q : letter_in r (i + q * cycle_length r) = letter_in r i.
Proof. unfold letter_in. now rewrite Z.add_assoc, Z_mod_plus_full. Qed.

(* What is left of the runs after d heaps, or nothing if that depends on X and Y. *)
Fixpoint skip (d : line) (runs : list run) : list run :=
  match runs with
  | [] => []
  | r :: more =>
      if within (extent r) d then skip (sub d (extent r)) more
      else if within (fixed 0) d && divides (cycle_length r) (per_x d) && divides (cycle_length r) (per_y d)
      then Run (sub (extent r) d) (cycle_length r) (phase r + base d) (pattern r) :: more else []
  end.

Definition ahead (i : Z) (runs : list run) : letter := match runs with r :: _ => letter_in r i | [] => (0, 0) end.

Section Walk.
  Variables (Q : Z) (test : list letter -> bool).

  Definition shorter (runs : list run) (gap : line) : line :=
    match runs with r :: _ => if place 1 1 (extent r) <? place 1 1 gap then extent r else gap | [] => gap end.

  (* The first run holds the whole gap. If the gap grows, Q heaps of it show all its letters. *)
  Definition holds_gap (gap : line) (runs : list run) : bool :=
    match runs with r :: _ => within gap (extent r) && (is_fixed gap || (0 <? Q) && divides (cycle_length r) Q) | [] => false end.

  (* The places where the test may fail. None of them may lie in a gap that grows. *)
  Fixpoint walk (fuel : nat) (from to : line) (lists : list (list run)) : option (list line) :=
    if within to from then Some [] else
    match fuel with
    | O => None
    | S fuel =>
        let gap := fold_right shorter (sub to from) lists in
        let failed := filter (fun i => negb (test (map (ahead i) lists))) (counting 0 (Z.to_nat (if is_fixed gap then base gap else Q))) in
        if forallb (holds_gap gap) lists && (is_fixed gap || (0 <? Q) && Nat.eqb (length failed) 0)
        then given later := walk fuel (add from gap) to (map (skip gap) lists) in Some (map (fun i => add from (fixed i)) failed ++ later)
        else None
    end.

  Definition walk_along (to : line) (lists : list (list run)) := walk (S (length (concat lists))) (fixed 0) to lists.
End Walk.

Section Member.
  Variables X Y : Z.

  Lemma place_fixed a : place X Y (fixed a) = a.
  Proof. unfold place. cbn [base per_x per_y fixed]. lia. Qed.

  Lemma place_add a b : place X Y (add a b) = place X Y a + place X Y b.
  Proof. unfold place. cbn [base per_x per_y add]. lia. Qed.

  Lemma place_sub a b : place X Y (sub a b) = place X Y a - place X Y b.
  Proof. unfold place. cbn [base per_x per_y sub]. lia. Qed.

  Lemma place_total runs : length_of (lay X Y runs) = place X Y (total runs).
  Proof. induction runs as [|r runs IH]; [easy|]. cbn [total fold_right]. fold (total runs). now rewrite place_add, <- IH. Qed.

  Lemma lay_app a b : lay X Y (a ++ b) = lay X Y a ++ lay X Y b.
  Proof. apply map_app. Qed.

  Hypotheses (natural_X : 0 <= X) (natural_Y : 0 <= Y).

  Lemma within_spec a b : within a b = true -> place X Y a <= place X Y b.
  Proof.
    unfold within, place. rewrite !andb_true_iff, !Z.leb_le.
    intros [[? ?%(Z.mul_le_mono_nonneg_r _ _ X)] ?%(Z.mul_le_mono_nonneg_r _ _ Y)]; lia.
  Qed.

  Lemma skip_spec g runs : forall d n, spells g n (lay X Y runs) -> spells g (n + place X Y d) (lay X Y (skip d runs)).
  Proof.
    induction runs as [|r more IH]; [easy|]. intros d n [first later]. cbn [skip fst snd] in *. destruct (within (extent r) d).
    { eapply spells_at; [apply IH, later|]. rewrite place_sub. lia. }
    destruct (_ && _) eqn:passed; [|easy].
    apply andb_prop in passed as [[positive%within_spec [a A]%divides_spec]%andb_prop [b B]%divides_spec].
    rewrite place_fixed in positive. split; cbn [fst snd extent]; rewrite place_sub; [|eapply spells_at; [apply later|lia]].
    intros i ?. rewrite <- Z.add_assoc, first by lia.
    replace (place X Y d + i) with (base d + i + (a * X + b * Y) * cycle_length r) by (unfold place; rewrite A, B; lia).
    rewrite letter_repeats. unfold letter_in. cbn [phase pattern cycle_length]. now rewrite Z.add_assoc.
  Qed.

  (* A source is a sequence, with the heap from which a list of runs spells it. *)
  Definition spelled (n : Z) : list ((Z -> letter) * Z) -> list (list run) -> Prop :=
    Forall2 (fun source runs => spells (fst source) (snd source + n) (lay X Y runs)).
  Definition seen (n : Z) : list ((Z -> letter) * Z) -> list letter := map (fun source => fst source (snd source + n)).

  Lemma gap_seen Q gap n i sources lists : spelled n sources lists -> forallb (holds_gap Q gap) lists = true -> 0 <= i < place X Y gap ->
    seen (n + i) sources = map (ahead (if is_fixed gap then i else i mod Q)) lists.
  Proof.
    intros all passed ?. induction all as [|source [|r more] ? ? first _ IH]; try easy.
    apply andb_prop in passed as [[?%within_spec repeats]%andb_prop others%IH]. cbn [seen map ahead]. f_equal; [|exact others].
    rewrite Z.add_assoc, (proj1 first) by (cbn [fst]; lia). cbn [snd]. destruct (is_fixed gap); auto.
    apply andb_prop in repeats as [?%Z.ltb_lt [q multiple]%divides_spec].
    rewrite <- (letter_repeats r (i mod Q) (i / Q * q)), <- Z.mul_assoc, <- multiple, Z.mod_eq by lia. f_equal. lia.
  Qed.

  Lemma walk_spec Q test to sources n fuel : forall from lists places, walk Q test fuel from to lists = Some places ->
    spelled (place X Y from) sources lists -> place X Y from <= n < place X Y to ->
    test (seen n sources) = true \/ In n (map (place X Y) places).
  Proof.
    induction fuel as [|fuel IH]; intros from lists places; cbn [walk];
      (destruct (within to from) eqn:ended; [apply within_spec in ended; lia|]); [easy|].
    generalize (fold_right shorter (sub to from) lists). intro gap. set (failed := filter _ _).
    destruct (_ && _) eqn:passed; [|easy]. destruct (walk _ _ _ _ _ _) as [later|] eqn:rest; [|easy]. intros <-%some_equal all ?.
    apply andb_prop in passed as [held none]. rewrite map_app, in_app_iff, map_map.
    destruct (Z.lt_ge_cases n (place X Y (add from gap))) as [inside|].
    2:{ destruct (IH _ _ _ rest); auto; [|lia]. clear - all natural_X natural_Y. rewrite place_add.
        induction all; constructor; auto. rewrite Z.add_assoc. now apply skip_spec. }
    rewrite place_add in inside. set (i := n - place X Y from). pose proof (gap_seen Q gap _ i _ _ all held ltac:(lia)) as view.
    unfold i at 1 in view. rewrite Zplus_minus in view. destruct (test (seen n sources)) eqn:result; auto. right. left.
    rewrite view in result. apply negb_true_iff in result. destruct (is_fixed gap) eqn:is_still.
    - apply in_map_iff. exists i. rewrite place_add, place_fixed. split; [lia|]. apply filter_In. split; auto. apply in_counting.
      apply andb_prop in is_still as [A%Z.eqb_eq B%Z.eqb_eq]. unfold place at 2 in inside. rewrite A, B in inside. lia.
    - apply andb_prop in none as [?%Z.ltb_lt none]. enough (In (i mod Q) failed) by now destruct failed.
      apply filter_In. split; auto. apply in_counting. pose proof (Z.mod_pos_bound i Q). lia.
  Qed.
End Member.
