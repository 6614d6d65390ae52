(* A machine describes a family of heaps r + q p. It reads q and the value of that heap
   together, lowest bit first. The carry automaton works with any machine. *)
From Mexcheck Require Import Numbers.

Definition letter : Type := bool * bool. (* a bit of q, and a bit of the value *)

Record machine := {
  state : Type;
  (* Only the speed depends on this being a total order. *)
  compare_states : state -> state -> comparison;
  (* A machine may guess. The automaton ends if finitely many states can be reached. *)
  edges : state -> list (letter * state);
  (* What is left of the value if q ends here; empty if it cannot. *)
  rests : state -> list N;
  (* The value, if it is known not to depend on q. None is always right, but slower. *)
  constant : state -> option N;

  (* The meaning of a state: from it, q has the value x. *)
  gives : state -> N -> N -> Prop;
  compare_states_eq : forall m m', compare_states m m' = Eq -> m = m';
  edges_spec : forall m b d q x,
    gives m (bit b q) (bit d x) <-> exists m', In ((b, d), m') (edges m) /\ gives m' q x;
  rests_spec : forall m x, gives m 0 x <-> In x (rests m);
  constant_spec : forall m c, constant m = Some c -> forall q x, gives m q x <-> x = c }.

(* Past e, f is what the machine gives from the start of each family. *)
Definition describes (M : machine) (start : N -> state M) (e p : N) (f : N -> N) : Prop :=
  forall r, e < r <= e + p -> forall q x, gives M (start r) q x <-> x = f (r + q * p).

(** * Comparisons, for building compare_states *)

Notation "first 'and_then' second" := (match first with Eq => second | Lt => Lt | Gt => Gt end)
  (at level 60, right associativity, only parsing).

Lemma and_then_eq (a b : comparison) : (a and_then b) = Eq -> a = Eq /\ b = Eq.
Proof. now destruct a. Qed.

Section Lists.
  Context {A : Type} (compare : A -> A -> comparison).

  Fixpoint compare_lists (xs ys : list A) : comparison :=
    match xs, ys with
    | [], [] => Eq
    | [], _ => Lt
    | _, [] => Gt
    | x :: xs, y :: ys => compare x y and_then compare_lists xs ys
    end.

  Lemma compare_lists_eq : (forall x y, compare x y = Eq -> x = y) ->
    forall xs ys, compare_lists xs ys = Eq -> xs = ys.
  Proof.
    intro same. induction xs; intros [|y ys]; try easy.
    intros [? ?]%and_then_eq. f_equal; auto.
  Qed.
End Lists.

(** * A linear family: the state (carry, slope) gives carry + q * slope *)

Definition linear_edge (carry slope : N) (b : bool) : letter * (N * N) :=
  let sum := if b then carry + slope else carry in ((b, N.odd sum), (N.div2 sum, slope)).

Lemma linear_edges carry slope b d q x : bit d x = carry + bit b q * slope <->
  exists m, In ((b, d), m) (map (linear_edge carry slope) [false; true]) /\ x = fst m + q * snd m.
Proof.
  set (sum := if b then carry + slope else carry).
  replace (carry + bit b q * slope) with (bit (N.odd sum) (N.div2 sum + q * slope)).
  - split.
    + intros [-> ->]%bit_inj. exists (N.div2 sum, slope). destruct b; cbn [map In]; auto.
    + now intros (m & [[= <- <- <-]|[[= <- <- <-]|[]]] & ->).
  - pose proof (bit_odd_div2 sum). rewrite !bit_spec in *. subst sum. destruct b; lia.
Qed.

Definition linear : machine.
Proof.
  refine {| state := N * N;
            compare_states m m' := (fst m ?= fst m') and_then (snd m ?= snd m');
            edges m := map (linear_edge (fst m) (snd m)) [false; true];
            rests m := [fst m];
            constant m := if snd m =? 0 then Some (fst m) else None;
            gives m q x := x = fst m + q * snd m;
            edges_spec m := linear_edges (fst m) (snd m) |}.
  - abstract (intros [] [] [?%N.compare_eq ?%N.compare_eq]%and_then_eq; cbn in *; congruence).
  - abstract (intros; cbn [In]; lia).
  - abstract (intros m c; destruct (N.eqb_spec (snd m) 0) as [->|]; [intros [= <-]; lia|easy]).
Defined.
