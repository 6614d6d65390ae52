(* Machines whose values may be negative, and how to make one small. *)
From Mexcheck Require Import Numbers Machine Maps Graph.

(* The integer with low bit d, and z above it. *)
Definition zbit (d : bool) (z : Z) : Z := 2 * z + Z.b2z d.

Lemma zbit_odd_div2 z : zbit (Z.odd z) (Z.div2 z) = z.
Proof. symmetry. apply Z.div2_odd. Qed.

Lemma zbit_cases z : exists d z', z = zbit d z'.
Proof. eauto using eq_sym, zbit_odd_div2. Qed.

Lemma zbit_inj a x b y : zbit a x = zbit b y <-> a = b /\ x = y.
Proof. unfold zbit. destruct a, b; cbn [Z.b2z]; lia. Qed.

Lemma bit_induction (P : N -> Prop) : P 0 -> (forall b q, bit b q <> 0 -> P q -> P (bit b q)) -> forall q, P q.
Proof.
  intros zero step q. induction q as [q IH] using strong_induction. destruct (N.eq_dec q 0) as [->|]; auto.
  destruct (bit_cases q) as (b & q' & ->). apply step, IH; auto. rewrite bit_spec in *. destruct b; lia.
Qed.

Definition letters : list letter := [(false, false); (false, true); (true, false); (true, true)].

Lemma in_letters l : In l letters.
Proof. destruct l as [[] []]; cbn; auto. Qed.

Record transducer (S : Type) := { moves : S -> letter -> list S; ends : S -> option Z }.
Arguments moves {S}.
Arguments ends {S}.

(* From the state s, q has the value x. *)
Inductive runs {S} (A : transducer S) (s : S) : N -> Z -> Prop :=
  | runs_stop x : ends A s = Some x -> runs A s 0 x
  | runs_on b d s' q x : bit b q <> 0 -> In s' (moves A s (b, d)) -> runs A s' q x -> runs A s (bit b q) (zbit d x).

Lemma runs_0 {S} (A : transducer S) s x : runs A s 0 x <-> ends A s = Some x.
Proof. split; [inversion 1; congruence|apply runs_stop]. Qed.

Lemma runs_bit {S} (A : transducer S) s b q d x : bit b q <> 0 ->
  runs A s (bit b q) (zbit d x) <-> exists s', In s' (moves A s (b, d)) /\ runs A s' q x.
Proof.
  intro. split; [|intros (s' & ? & ?); now apply (runs_on A s b d s')].
  inversion 1 as [|b' d' s' q' x' ? ? ? same_q same_x]; [congruence|].
  apply bit_inj in same_q as [-> ->]. apply zbit_inj in same_x as [-> ->]. eauto.
Qed.

(* A meaning for the states that is right one step at a time is right. *)
Lemma runs_meaning {S} (A : transducer S) (means : S -> N -> Z -> Prop) :
  (forall s x, means s 0 x <-> ends A s = Some x) ->
  (forall s b q d x, bit b q <> 0 -> means s (bit b q) (zbit d x) <-> exists s', In s' (moves A s (b, d)) /\ means s' q x) ->
  forall q s x, runs A s q x <-> means s q x.
Proof.
  intros zero step q. induction q as [|b q ? IH] using bit_induction; intros s x; [now rewrite runs_0, zero|].
  destruct (zbit_cases x) as (d & x' & ->). rewrite runs_bit, step by assumption. now setoid_rewrite IH.
Qed.

Definition some_run {S} (A : transducer S) (ss : list S) q x := exists s, In s ss /\ runs A s q x.

(** * Tables *)

Definition cell : Type := option Z * list (letter * positive).
Definition table := array (option cell).

Definition same_letter (k l : letter) : bool := Bool.eqb (fst k) (fst l) && Bool.eqb (snd k) (snd l).
Definition cell_at (T : table) (i : positive) : cell := match get None i T with Some c => c | None => (None, []) end.

Definition tabled (T : table) : transducer positive :=
  {| moves i l := map snd (filter (fun link => same_letter (fst link) l) (snd (cell_at T i))); ends i := fst (cell_at T i) |}.

(** * Sets of states *)

Section Sets.
  Context {S : Type} (compare : S -> S -> comparison) (A : transducer S).

  Fixpoint insert (s : S) (ss : list S) : list S :=
    match ss with
    | [] => [s]
    | t :: others => match compare s t with Lt => s :: ss | Eq => ss | Gt => t :: insert s others end
    end.

  Definition after (ss : list S) (l : letter) : list S := fold_right insert [] (flat_map (fun s => moves A s l) ss).
  Definition endings (ss : list S) : list Z := flat_map (fun s => match ends A s with Some x => [x] | None => [] end) ss.

  Lemma some_run_0 ss x : some_run A ss 0 x <-> In x (endings ss).
  Proof.
    clear compare. unfold some_run, endings. rewrite in_flat_map. setoid_rewrite runs_0.
    split; intros (s & ? & ended); exists s; split; auto; destruct (ends A s); cbn in *; intuition (auto; congruence).
  Qed.

  Hypothesis compare_eq : forall s t, compare s t = Eq -> s = t.

  Lemma in_insert s ss t : In t (insert s ss) <-> s = t \/ In t ss.
  Proof.
    induction ss as [|u ss IH]; cbn [insert]; [easy|].
    destruct (compare s u) eqn:order; [apply compare_eq in order as ->| |]; cbn [In]; tauto.
  Qed.

  Lemma in_after ss l t : In t (after ss l) <-> exists s, In s ss /\ In t (moves A s l).
  Proof.
    unfold after. rewrite <- (in_flat_map (fun s => moves A s l)).
    induction (flat_map _ _); cbn [fold_right In]; [easy|]. rewrite in_insert. tauto.
  Qed.

  Lemma some_run_bit ss b q d x : bit b q <> 0 -> some_run A ss (bit b q) (zbit d x) <-> some_run A (after ss (b, d)) q x.
  Proof.
    intro. unfold some_run. setoid_rewrite in_after. split.
    - intros (s & ? & (t & ? & ?)%runs_bit); eauto.
    - intros (t & (s & ? & ?) & ?). exists s. rewrite runs_bit; eauto.
  Qed.
End Sets.

(** * Guessing the least table. No proof depends on this part. *)

Fixpoint cells (T : table) (fuel : nat) (i : positive) : list (positive * cell) :=
  match fuel with O => [] | S fuel => (i, cell_at T i) :: cells T fuel (Pos.succ i) end.

Fixpoint size (T : table) : nat :=
  match T with Vacant => 0 | Cell l c r => match c with Some _ => 1 | None => 0 end + size l + size r end.

(* Numbers the cells so that those with one key have one class. *)
Definition classify (all : list (positive * cell)) (key : positive -> cell -> list Z) : array positive * positive :=
  match explore (compare_lists Z.compare) (fun _ => @nil (unit * list Z)) (fun _ _ => tt) (map (fun '(i, c) => (i, key i c)) all) with
  | Some (ids, _) => fold_left (fun '(classes, most) '(i, k) => (put xH i k classes, Pos.max most k)) ids (Vacant, xH)
  | None => (Vacant, xH)
  end.

Fixpoint refine_classes (all : list (positive * cell)) (rounds : nat) (now : array positive * positive) : array positive :=
  let next := classify all (fun i c => map (fun j => Z.pos (get xH j (fst now))) (i :: map snd (snd c))) in
  match rounds with
  | O => fst now
  | S rounds => if Pos.eqb (snd next) (snd now) then fst now else refine_classes all rounds next
  end.

(* The subset construction, then Moore's refinement. The empty set is first, so class 1 is dead. *)
Definition least_table {S} compare (A : transducer S) (starts : list (list S)) : table * list positive :=
  match explore (compare_lists compare) (fun ss => map (fun l => (l, after compare A ss l)) letters)
                (fun ss links => (hd_error (endings A ss), links)) (map (pair tt) ([] :: starts)) with
  | Some (ids, T) =>
      let all := cells T (size T) xH in
      let classes := refine_classes all (size T) (classify all (fun _ c => match fst c with Some x => [x] | None => [] end)) in
      let class i := get xH i classes in
      let live links := filter (fun link : letter * positive => negb (Pos.eqb (snd link) xH)) (map (fun '(l, j) => (l, class j)) links) in
      (fold_left (fun U '(i, c) => put None (class i) (Some (fst c, live (snd c))) U) all Vacant, map (fun id => class (snd id)) (tl ids))
  | None => (Vacant, [])
  end.

(** * Checking that a table does what a transducer does *)

Section Agreement.
  Context {S : Type} (compare : S -> S -> comparison) (A : transducer S) (T : table).

  Definition beside : Type := list S * list positive.

  Definition compare_besides (a b : beside) := compare_lists compare (fst a) (fst b) and_then compare_lists Pos.compare (snd a) (snd b).
  Definition both_after (a : beside) (l : letter) : beside := (after compare A (fst a) l, after Pos.compare (tabled T) (snd a) l).
  Definition among (xs ys : list Z) : bool := forallb (fun x => existsb (Z.eqb x) ys) xs.
  Definition end_alike (a : beside) : bool :=
    let xs := endings A (fst a) in let ys := endings (tabled T) (snd a) in among xs ys && among ys xs.

  Definition agree (starts : list S) (i : positive) : bool :=
    match explore compare_besides (fun a => map (fun l => (l, both_after a l)) letters) (fun a _ => end_alike a) [(tt, (starts, [i]))] with
    | Some (_, seen) => all_cells (fun found => match found with Some false => false | _ => true end) seen
    | None => false
    end.

  Lemma among_spec xs ys x : among xs ys = true -> In x xs -> In x ys.
  Proof. unfold among. rewrite forallb_forall. now intros all (y & ? & ->%Z.eqb_eq)%all%existsb_exists. Qed.

  Hypothesis compare_eq : forall s t, compare s t = Eq -> s = t.

  Theorem agree_spec starts i : agree starts i = true -> forall q x, runs (tabled T) i q x <-> some_run A starts q x.
  Proof.
    unfold agree. destruct (explore _ _ _ _) as [[ids seen]|] eqn:found; [|easy].
    apply explore_spec in found as (name & started & closed).
    2: { intros [] [] [first second]%and_then_eq. f_equal; [apply (compare_lists_eq compare)|apply (compare_lists_eq Pos.compare)]; auto using Pos.compare_eq. }
    intro passed. pose proof (all_cells_spec None _ _ eq_refl passed) as all.
    assert (alike : forall q k a x, name k = Some a -> some_run (tabled T) (snd a) q x <-> some_run A (fst a) q x).
    { intro q. induction q as [|b q ? IH] using bit_induction; intros k a x named;
        specialize (closed k); unfold summarises in closed; rewrite named in closed; destruct closed as (links & verdict & linked).
      - specialize (all k). rewrite verdict in all. destruct (end_alike a) eqn:test; [|easy].
        apply andb_true_iff in test as []. rewrite !some_run_0. split; now apply among_spec.
      - destruct (zbit_cases x) as (d & x' & ->).
        rewrite (some_run_bit compare A), (some_run_bit Pos.compare) by auto using Pos.compare_eq.
        pose proof (in_map (fun l => (l, both_after a l)) _ _ (in_letters (b, d))) as next.
        apply (numbered_in _ _ _ _ _ linked) in next as (k' & _ & next). exact (IH _ _ x' next). }
    destruct (proj1 (numbered_in _ _ _ tt (starts, [i]) started)) as (k & _ & named); [now left|].
    intros q x. rewrite <- (alike q k _ x named). split; [exists i; cbn; auto|now intros (j & [<-|[]] & ?)].
  Qed.
End Agreement.
