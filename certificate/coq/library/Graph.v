(* Numbers every vertex that can be reached in a graph. The automaton does so three
   times: for its states, its sets of states and its nodes. *)
From Mexcheck Require Import Numbers Maps.

(* The first list is the second, with a number in place of each vertex. *)
Definition numbered {A X} (name : positive -> option A) : list (X * positive) -> list (X * A) -> Prop :=
  Forall2 (fun xi xa => fst xi = fst xa /\ name (snd xi) = Some (snd xa)).

Lemma numbered_in {A X} name ids (vertices : list (X * A)) x a : numbered name ids vertices ->
  In (x, a) vertices <-> exists i, In (x, i) ids /\ name i = Some a.
Proof.
  induction 1 as [|[y i] [y' b] ? ? [same named] _ IH]; cbn in *; [firstorder|]. subst y'. rewrite IH. split.
  - intros [[= -> ->]|(j & ? & ?)]; eauto.
  - intros (j & [[= -> ->]|] & ?); [left; congruence|eauto].
Qed.

Section Graph.
  Context {A L I : Type} (compare : A -> A -> comparison) (next : A -> list (L * A)).
  (* What is kept of a vertex and its numbered edges. *)
  Variable summary : A -> list (L * positive) -> I.

  Record progress := {
    fresh : positive;
    index : tree A positive; (* a hint: what it finds is compared again *)
    names : array (option A);
    waiting : list positive }.

  Definition new_number (a : A) (s : progress) : positive * progress :=
    (fresh s, {| fresh := Pos.succ (fresh s); index := file compare (fun i _ => i) a (fresh s) (index s);
                 names := put None (fresh s) (Some a) (names s); waiting := fresh s :: waiting s |}).

  Definition number (a : A) (s : progress) : positive * progress :=
    match search compare a (index s) with
    | Some i =>
        match get None i (names s) with
        | Some b => match compare a b with Eq => (i, s) | _ => new_number a s end
        | None => new_number a s
        end
    | None => new_number a s
    end.

  Fixpoint number_all {X} (vertices : list (X * A)) (s : progress) : list (X * positive) * progress :=
    match vertices with
    | [] => ([], s)
    | (x, a) :: vertices =>
        let (i, s) := number a s in let (ids, s) := number_all vertices s in ((x, i) :: ids, s)
    end.

  Definition visit (now : progress * array (option I)) : progress * array (option I) :=
    let (s, visited) := now in
    match waiting s with
    | [] => now
    | i :: others =>
        match get None i (names s) with
        | None => now
        | Some a =>
            let (ids, s) := number_all (next a) {| fresh := fresh s; index := index s; names := names s; waiting := others |} in
            (s, put None i (Some (summary a ids)) visited)
        end
    end.

  (* Up to 2^depth visits. *)
  Fixpoint visits (depth : nat) (now : progress * array (option I)) :=
    match waiting (fst now), depth with
    | [], _ => now
    | _, O => visit now
    | _, S depth => visits depth (visits depth now)
    end.

  Definition explore {X} (starts : list (X * A)) : option (list (X * positive) * array (option I)) :=
    let (ids, s) := number_all starts {| fresh := 1; index := Leaf; names := Vacant; waiting := [] |} in
    let (s, visited) := visits 40 (s, Vacant) in
    match waiting s with [] => Some (ids, visited) | _ => None end.

  (** * Every number that is given out is visited *)

  Hypothesis compare_eq : forall a b, compare a b = Eq -> a = b.

  Let name (s : progress) i := get None i (names s).
  Let unused (s : progress) := forall i, (fresh s <= i)%positive -> name s i = None.

  (* Old names stay, and new ones wait. *)
  Let grows (s s' : progress) :=
    unused s' /\ incl (waiting s) (waiting s') /\
    forall i, name s' i = name s i \/ name s i = None /\ In i (waiting s').

  Lemma grows_name s s' i a : grows s s' -> name s i = Some a -> name s' i = Some a.
  Proof. intros (_ & _ & kept). destruct (kept i) as [|[]]; congruence. Qed.

  Lemma grows_numbered {X} s s' ids (vertices : list (X * A)) :
    grows s s' -> numbered (name s) ids vertices -> numbered (name s') ids vertices.
  Proof. intro. induction 1 as [|? ? ? ? []]; constructor; eauto using grows_name. Qed.

  Lemma number_spec a s : unused s -> let (i, s') := number a s in grows s s' /\ name s' i = Some a.
  Proof.
    intro free. assert (new : let (i, s') := new_number a s in grows s s' /\ name s' i = Some a).
    { unfold grows, unused, name in *. cbn [new_number fresh names waiting]. repeat split; intros; rewrite ?get_put.
      - destruct (Pos.eqb_spec (fresh s) i); [lia|apply free; lia].
      - now right.
      - destruct (Pos.eqb_spec (fresh s) i); auto. right. split; [apply free; lia|now left].
      - now rewrite Pos.eqb_refl. }
    unfold number. destruct (search _ _ _) as [i|]; auto. destruct (get None i _) as [b|] eqn:found; auto.
    destruct (compare a b) eqn:same; auto. apply compare_eq in same as <-. repeat split; auto using incl_refl.
  Qed.

  Lemma number_all_spec {X} (vertices : list (X * A)) : forall s, unused s ->
    let (ids, s') := number_all vertices s in grows s s' /\ numbered (name s') ids vertices.
  Proof.
    induction vertices as [|[x a] vertices IH]; intros s free; cbn [number_all].
    - repeat split; auto using incl_refl. constructor.
    - pose proof (number_spec a s free) as first. destruct (number a s) as [i s1], first as [first named].
      specialize (IH s1 (proj1 first)). destruct (number_all vertices s1) as [ids s2], IH as [second ?].
      split; [|constructor; eauto using grows_name].
      destruct first as (_ & ? & first), second as (? & ? & second). repeat split; eauto using incl_tran.
      intro j. destruct (first j) as [<-|[]], (second j) as [|[]]; auto.
  Qed.

  Definition summarises (name : positive -> option A) (visited : array (option I)) (i : positive) : Prop :=
    match name i with
    | Some a => exists ids, get None i visited = Some (summary a ids) /\ numbered name ids (next a)
    | None => get None i visited = None
    end.

  Section Invariant.
    Context {X : Type} (ids : list (X * positive)) (starts : list (X * A)).

    Let invariant (now : progress * array (option I)) :=
      let (s, visited) := now in
      unused s /\ numbered (name s) ids starts /\
      forall i, In i (waiting s) \/ summarises (name s) visited i.

    Lemma visit_invariant now : invariant now -> invariant (visit now).
    Proof.
      destruct now as [s visited]. intro earlier. unfold visit.
      destruct (waiting s) as [|i others] eqn:queue; auto. destruct (get None i _) as [a|] eqn:named; auto.
      destruct earlier as (free & started & earlier). set (s1 := Build_progress _ _ _ others).
      pose proof (number_all_spec (next a) s1 free) as step. destruct (number_all _ s1) as [edges s2], step as [grown ?].
      split; [apply grown|]. split; [now apply (grows_numbered s1)|].
      intro j. unfold summarises in *. rewrite get_put. destruct (Pos.eqb_spec i j) as [<-|].
      - right. rewrite (grows_name s1 s2 i a); eauto.
      - specialize (earlier j). rewrite queue in earlier. pose proof grown as (_ & still & kept).
        destruct earlier as [[|]|earlier]; [easy|left; now apply still|]. destruct (kept j) as [->|[]]; auto.
        right. change (name s1) with (name s). destruct (name s j); auto.
        destruct earlier as (old & ? & ?). exists old. split; auto. now apply (grows_numbered s1).
    Qed.

    Lemma visits_invariant depth : forall now, invariant now -> invariant (visits depth now).
    Proof. induction depth; intros; cbn [visits]; destruct (waiting _); auto using visit_invariant. Qed.
  End Invariant.

  Theorem explore_spec {X} (starts : list (X * A)) ids visited : explore starts = Some (ids, visited) ->
    exists name, numbered name ids starts /\ forall i, summarises name visited i.
  Proof.
    unfold explore. generalize 40%nat. intro depth. set (s0 := Build_progress _ _ _ _).
    pose proof (number_all_spec starts s0 ltac:(easy)) as first.
    destruct (number_all starts s0) as [first_ids s1], first as [(free & _ & new) started].
    pose proof (visits_invariant first_ids starts depth (s1, Vacant)) as last.
    destruct (visits _ _) as [s2 all]. destruct (waiting s2); [intros [= <- <-]|easy].
    destruct last as (_ & ? & closed).
    - repeat split; auto. intro i. unfold summarises. destruct (new i) as [->|[]]; auto. now right.
    - exists (name s2). split; auto. intro i. now destruct (closed i).
  Qed.
End Graph.
