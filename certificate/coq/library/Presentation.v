(* From a presentation to a table. Each rewrite rule is shown to follow from the
   relations, and the table to satisfy them, so it is the monoid presented. *)
From Coq Require Import Permutation FMapPositive Morphisms.
From Mexcheck Require Import Numbers Misere.

Fixpoint insert (a : N) (w : word) : word :=
  match w with b :: rest => if a <=? b then a :: w else b :: insert a rest | [] => [a] end.

Definition sorted : word -> word := fold_right insert [].

Lemma insert_spec a w : Permutation (insert a w) (a :: w).
Proof. induction w as [|b ? IH]; cbn; [easy|]. destruct (a <=? b); [easy|]. rewrite IH. apply perm_swap. Qed.

Lemma sorted_spec w : Permutation (sorted w) w.
Proof. induction w; cbn; [easy|]. rewrite insert_spec. auto. Qed.

Fixpoint compare_words (u v : word) : comparison :=
  match u, v with
  | [], [] => Eq | [], _ => Lt | _, [] => Gt
  | a :: u, b :: v => match a ?= b with Eq => compare_words u v | order => order end
  end.

Definition same (u v : word) : bool := match compare_words u v with Eq => true | _ => false end.

Lemma same_spec u : forall v, same u v = true -> u = v.
Proof.
  unfold same. induction u as [|a u IH]; intros [|b v]; try easy. cbn.
  destruct (N.compare_spec a b); try easy. intros ->%IH. congruence.
Qed.

(* w divided by a factor, where both are sorted. *)
Fixpoint divide (w factor : word) : option word :=
  match factor, w with
  | [], _ => Some w
  | _, [] => None
  | a :: others, b :: rest =>
      match a ?= b with Eq => divide rest others | Lt => None | Gt => option_map (cons b) (divide rest factor) end
  end.

Lemma divide_spec w : forall factor rest, divide w factor = Some rest -> Permutation w (factor ++ rest).
Proof.
  induction w as [|b w IH]; intros [|a factor] rest; cbn; try easy; try now intros [= <-].
  destruct (N.compare_spec a b) as [->| |]; [auto|easy|].
  destruct (divide w _) eqn:E; [|easy]. intros [= <-]. apply IH in E. rewrite E. apply (Permutation_middle (a :: factor)).
Qed.

(* The least common multiple of two sorted words. *)
Fixpoint overlap (u : word) : word -> word :=
  fix inner v :=
    match u, v with
    | [], _ => v
    | _, [] => u
    | a :: u', b :: v' => match a ?= b with Eq => a :: overlap u' v' | Lt => a :: overlap u' v | Gt => b :: inner v' end
    end.

(** * Completion. No proof depends on its being complete. *)

Definition equations := list (word * word).

Definition rewrite_by (rule : word * word) (w : word) : option word :=
  option_map (fun rest => fold_right insert rest (snd rule)) (divide w (fst rule)).

Fixpoint rewrite_once (rules : equations) (w : word) : option word :=
  match rules with
  | [] => None
  | rule :: rules => match rewrite_by rule w with None => rewrite_once rules w | some => some end
  end.

Fixpoint reduce (fuel : nat) (rules : equations) (w : word) : word :=
  match fuel with
  | O => w
  | S fuel => match rewrite_once rules w with Some w => reduce fuel rules w | None => w end
  end.

Definition plenty : nat := N.to_nat 70000.

Definition critical (a b : word * word) : equations :=
  let w := overlap (fst a) (fst b) in
  if Nat.eqb (length w) (length (fst a ++ fst b)) then [] else
  match rewrite_by a w, rewrite_by b w with Some u, Some v => [(u, v)] | _, _ => [] end.

(* A later generator outweighs any word in earlier ones, as in printed presentations. *)
Definition join (state : equations * equations) (pair : word * word) : equations * equations :=
  let (rules, pending) := state in
  let u := reduce plenty rules (fst pair) in let v := reduce plenty rules (snd pair) in
  if same u v then state else
  let rule := match compare_words (rev u) (rev v) with Gt => (u, v) | _ => (v, u) end in
  let outdated old := match divide (fst old) (fst rule) with Some _ => true | None => false end in
  let live := filter (fun old => negb (outdated old)) rules in
  (rule :: live, filter outdated rules ++ flat_map (critical rule) live ++ pending).

Fixpoint complete (rounds : nat) (rules pending : equations) : equations :=
  match rounds, pending with
  | S rounds, _ :: _ => let (rules, pending) := fold_left join pending (rules, []) in complete rounds rules pending
  | _, _ => rules
  end.

Definition rules_of (relations : equations) : equations :=
  complete plenty [] (map (fun '(u, v) => (sorted u, sorted v)) relations).

Section Sound.
  Variable relations : equations.

  Let follow (pair : word * word) := equal relations (fst pair) (snd pair).

  #[global] Instance equal_equivalence : Equivalence (equal relations).
  Proof. split; [intro; now apply commuting|exact (backwards _)|exact (by_way_of _)]. Qed.

  Lemma equal_times u v w : equal relations u v -> equal relations (u ++ w) (v ++ w).
  Proof.
    induction 1; [now apply commuting, Permutation_app_tail| |easy|etransitivity; eauto].
    rewrite <- !app_assoc. now apply by_relation.
  Qed.

  Lemma equal_cons a u v : equal relations u v -> equal relations (a :: u) (a :: v).
  Proof.
    intro. rewrite (commuting _ _ _ (Permutation_cons_append u a)), (commuting _ _ _ (Permutation_cons_append v a)).
    now apply equal_times.
  Qed.

  Lemma rewrite_by_sound rule w w' : equal relations (fst rule) (snd rule) -> rewrite_by rule w = Some w' -> equal relations w w'.
  Proof.
    unfold rewrite_by. destruct (divide _ _) as [rest|] eqn:E; [|easy]. intros follows [= <-].
    rewrite (commuting _ _ _ (divide_spec _ _ _ E)), (equal_times _ _ _ follows). apply commuting.
    clear. induction (snd rule); cbn; [easy|]. rewrite insert_spec. auto.
  Qed.

  Lemma reduce_sound rules fuel : Forall follow rules -> forall w, equal relations w (reduce fuel rules w).
  Proof.
    intro all. induction fuel as [|fuel IH]; intro w; cbn; [easy|].
    destruct (rewrite_once rules w) as [w'|] eqn:E; [|easy]. rewrite <- IH. clear IH.
    induction all as [|rule]; [easy|]. cbn in E. destruct (rewrite_by rule w) eqn:?; auto.
    injection E as <-. eauto using rewrite_by_sound.
  Qed.

  Lemma critical_sound a b : equal relations (fst a) (snd a) -> equal relations (fst b) (snd b) -> Forall follow (critical a b).
  Proof.
    intros. unfold critical. destruct (Nat.eqb _ _); auto.
    destruct (rewrite_by a _) eqn:by_a; auto. destruct (rewrite_by b _) eqn:by_b; auto. constructor; auto.
    apply rewrite_by_sound in by_a, by_b; auto. unfold follow. cbn. now rewrite <- by_a.
  Qed.

  Lemma join_sound state pair : equal relations (fst pair) (snd pair) -> Forall follow (fst state) /\ Forall follow (snd state) ->
    Forall follow (fst (join state pair)) /\ Forall follow (snd (join state pair)).
  Proof.
    destruct state as [rules pending]. cbn [fst snd]. intros follows [all ?]. unfold join. destruct (same _ _); auto.
    set (rule := match compare_words _ _ with Gt => _ | _ => _ end).
    assert (equal relations (fst rule) (snd rule)) by (subst rule; destruct (compare_words _ _); cbn [fst snd]; now rewrite <- !reduce_sound).
    assert (some : forall test, Forall follow (filter test rules)) by (intro; apply (incl_Forall (incl_filter _ _) all)).
    clearbody rule. cbn [fst snd]. rewrite !Forall_app, Forall_flat_map. repeat split; auto.
    eapply Forall_impl; [|apply some]. intro. now apply critical_sound.
  Qed.

  Lemma complete_sound rounds : forall rules pending, Forall follow rules -> Forall follow pending -> Forall follow (complete rounds rules pending).
  Proof.
    induction rounds as [|rounds IH]; [easy|]. intros rules pending ? all.
    assert (round : forall state, Forall follow (fst state) /\ Forall follow (snd state) ->
      Forall follow (fst (fold_left join pending state)) /\ Forall follow (snd (fold_left join pending state))).
    { induction all; cbn [fold_left]; auto using join_sound. }
    specialize (round (rules, [])). cbn [complete]. destruct (fold_left _ _ _), pending; auto. apply IH; apply round; split; cbn; auto.
  Qed.

  Lemma rules_of_sound : Forall follow (rules_of relations).
  Proof.
    apply complete_sound; auto. apply Forall_map, Forall_forall. intros [u v] listed. unfold follow. cbn [fst snd].
    rewrite (commuting _ _ _ (sorted_spec u)), (commuting _ _ _ (sorted_spec v)), <- (app_nil_r u), <- (app_nil_r v). now apply by_relation.
  Qed.
End Sound.

(** * The table *)

(* Elements are numbered from 1, the identity. *)
Record table := { letters : N; elements : list positive; name : positive -> word; row : N -> positive -> positive }.

Definition declared (T : table) (w : word) : bool := forallb (fun a => a <? letters T) w.
Definition act (T : table) (a : N) (x : positive) : positive := if a <? letters T then row T a x else x.
Definition run (T : table) (w : word) (x : positive) : positive := fold_right (act T) x w.
Definition class (T : table) (w : word) : positive := run T w 1.

Section Table.
  Variables (rules : equations) (count : N).

  Let generators := range 0 (N.to_nat count).

  Definition next (a : N) (w : word) : word := reduce plenty rules (insert a w).

  Fixpoint normal_forms (rounds : nat) (found fresh : list word) : list word :=
    match rounds, fresh with
    | S rounds, _ :: _ =>
        let add more w := if existsb (same w) (more ++ found) then more else w :: more in
        let fresh := fold_left add (flat_map (fun w => map (fun a => next a w) generators) fresh) [] in
        normal_forms rounds (found ++ fresh) fresh
    | _, _ => found
    end.

  Definition lookup {A} (default : A) (pairs : list (positive * A)) : positive -> A :=
    let map := fold_left (fun map '(key, a) => PositiveMap.add key a map) pairs (PositiveMap.empty A) in
    fun key => match PositiveMap.find key map with Some a => a | None => default end.

  (* The bound on the rounds is for an infinite monoid. *)
  Definition table_of (order : N) : table :=
    let forms := normal_forms (N.to_nat order) [[]] [[]] in
    let numbered := combine (map N.succ_pos (range 0 (length forms))) forms in
    let number w := match find (fun entry => same w (snd entry)) numbered with Some (x, _) => x | None => xH end in
    let row_of a := lookup xH (map (fun '(x, w) => (x, number (next a w))) numbered) in
    let rows := lookup (fun x => x) (map (fun a => (N.succ_pos a, row_of a)) generators) in
    {| letters := count; elements := map fst numbered; name := lookup [] numbered; row a := rows (N.succ_pos a) |}.
End Table.

Section Presents.
  Variables (relations rules : equations) (T : table).

  Definition listed (x : positive) := existsb (Pos.eqb x) (elements T).

  Definition presents : bool :=
    let generators := range 0 (N.to_nat (letters T)) in
    listed 1 && same (name T 1) [] &&
    forallb (fun x =>
      Pos.eqb (class T (name T x)) x &&
      forallb (fun '(u, v) => Pos.eqb (run T u x) (run T v x)) relations &&
      forallb (fun a =>
        listed (act T a x) && same (next rules a (name T x)) (name T (act T a x)) &&
        forallb (fun b => Pos.eqb (act T a (act T b x)) (act T b (act T a x))) generators) generators) (elements T).

  Hypothesis checked : presents = true.

  Lemma presents_spec : In xH (elements T) /\ name T 1 = [] /\ forall x, In x (elements T) ->
    class T (name T x) = x /\ (forall u v, In (u, v) relations -> run T u x = run T v x) /\
    forall a, a < letters T -> In (act T a x) (elements T) /\ next rules a (name T x) = name T (act T a x) /\
      forall b, b < letters T -> act T a (act T b x) = act T b (act T a x).
  Proof.
    assert (is_listed : forall x, listed x = true -> In x (elements T)) by now intros x (y & ? & ->%Pos.eqb_eq)%existsb_exists.
    assert (is_letter : forall a, a < letters T -> In a (range 0 (N.to_nat (letters T)))) by (intros; apply in_range; lia).
    revert checked. unfold presents. cbv zeta. rewrite !andb_true_iff, forallb_forall. intros [[? ?%same_spec] all].
    do 2 (split; auto). intros x each%all. rewrite !andb_true_iff, !forallb_forall, Pos.eqb_eq in each.
    destruct each as [[? related] acts]. split; auto. split; [now intros u v ?%related%Pos.eqb_eq|].
    intros a each%is_letter%acts. rewrite !andb_true_iff, forallb_forall in each. destruct each as [[? ?%same_spec] commute].
    do 2 (split; auto). now intros b ?%is_letter%commute%Pos.eqb_eq.
  Qed.

  Lemma undeclared a x : letters T <= a -> act T a x = x.
  Proof. unfold act. now intros ->%N.ltb_ge. Qed.

  Lemma class_listed w : In (class T w) (elements T).
  Proof.
    induction w as [|a w]; [apply presents_spec|]. change (In (act T a (class T w)) (elements T)).
    destruct (N.lt_ge_cases a (letters T)); [now apply presents_spec|now rewrite undeclared].
  Qed.

  Lemma class_app u v : class T (u ++ v) = run T u (class T v).
  Proof. apply fold_right_app. Qed.

  Lemma class_commutes u v : Permutation u v -> class T u = class T v.
  Proof.
    induction 1 as [|a u v _ IH|a b w|]; [easy|exact (f_equal (act T a) IH)| |congruence].
    change (act T b (act T a (class T w)) = act T a (act T b (class T w))).
    destruct (N.lt_ge_cases a (letters T)); [|now rewrite !(undeclared a)].
    destruct (N.lt_ge_cases b (letters T)); [|now rewrite !(undeclared b)].
    apply presents_spec; auto using class_listed.
  Qed.

  Lemma equal_class u v : equal relations u v -> class T u = class T v.
  Proof.
    induction 1; [now apply class_commutes| |congruence..]. rewrite !class_app. apply presents_spec; auto using class_listed.
  Qed.

  Definition times (x y : positive) : positive := run T (name T y) x.

  Lemma class_times u v : times (class T u) (class T v) = class T (u ++ v).
  Proof.
    unfold times. rewrite <- class_app, (class_commutes _ _ (Permutation_app_comm _ _)), !class_app.
    f_equal. destruct presents_spec as (_ & _ & all). now destruct (all _ (class_listed v)).
  Qed.

  Hypothesis rules_follow : Forall (fun pair => equal relations (fst pair) (snd pair)) rules.

  Lemma equal_name w : declared T w = true -> equal relations w (name T (class T w)).
  Proof.
    destruct presents_spec as (_ & one & all). induction w as [|a w IH]; [cbn; now rewrite one|].
    intros [known%N.ltb_lt rest%IH]%andb_true_iff. change (class T (a :: w)) with (act T a (class T w)).
    destruct (all _ (class_listed w)) as (_ & _ & acts). destruct (acts a known) as (_ & <- & _).
    unfold next. rewrite <- reduce_sound, (commuting _ _ _ (insert_spec _ _)) by easy. now apply equal_cons.
  Qed.

  Theorem table_is_the_monoid u v : declared T u = true -> declared T v = true ->
    equal relations u v <-> class T u = class T v.
  Proof. intros to_u%equal_name to_v%equal_name. split; [apply equal_class|]. intro E. now rewrite to_u, E, <- to_v. Qed.
End Presents.
