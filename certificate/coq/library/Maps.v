(* Two kinds of finite map. Primitive arrays would be faster, but they rest on axioms. *)
From Mexcheck Require Import Numbers Machine.

(** * Arrays, as tries. An index that was never set holds a default. *)

Inductive array (A : Type) := Vacant | Cell (even : array A) (one : A) (odd : array A).
Arguments Vacant {A}.
Arguments Cell {A}.

Section Arrays.
  Context {A : Type} (default : A).

  Fixpoint get (i : positive) (T : array A) {struct T} : A :=
    match T with
    | Vacant => default
    | Cell l a r => match i with xH => a | xO i => get i l | xI i => get i r end
    end.

  Fixpoint only (i : positive) (a : A) : array A :=
    match i with
    | xH => Cell Vacant a Vacant
    | xO i => Cell (only i a) default Vacant
    | xI i => Cell Vacant default (only i a)
    end.

  Fixpoint alter (f : A -> A) (i : positive) (T : array A) {struct T} : array A :=
    match T with
    | Vacant => only i (f default)
    | Cell l a r =>
        match i with xH => Cell l (f a) r | xO i => Cell (alter f i l) a r | xI i => Cell l a (alter f i r) end
    end.

  Definition put (i : positive) (a : A) := alter (fun _ => a) i.

  Lemma get_alter f T : forall i j, get j (alter f i T) = if Pos.eqb i j then f (get j T) else get j T.
  Proof.
    induction T; [induction i|intros []]; intros []; cbn in *; auto; now destruct (Pos.eqb _ _).
  Qed.

  Lemma get_put T i j a : get j (put i a T) = if Pos.eqb i j then a else get j T.
  Proof. apply get_alter. Qed.

  Fixpoint all_cells (test : A -> bool) (T : array A) : bool :=
    match T with Vacant => true | Cell l a r => test a && all_cells test l && all_cells test r end.

  Lemma all_cells_spec test T : test default = true -> all_cells test T = true -> forall i, test (get i T) = true.
  Proof. intro. induction T; cbn; auto. rewrite !andb_true_iff. intros [[]] []; auto. Qed.

  Variable compare : A -> A -> comparison.

  Fixpoint compare_arrays (T U : array A) : comparison :=
    match T, U with
    | Vacant, Vacant => Eq
    | Vacant, _ => Lt
    | _, Vacant => Gt
    | Cell l a r, Cell l' a' r' => compare a a' and_then compare_arrays l l' and_then compare_arrays r r'
    end.

  Lemma compare_arrays_eq : (forall a b, compare a b = Eq -> a = b) -> forall T U, compare_arrays T U = Eq -> T = U.
  Proof. intro. induction T; intros []; try easy. intros [? [? ?]%and_then_eq]%and_then_eq. f_equal; auto. Qed.
End Arrays.

(** * Red-black trees. No proof depends on their order or their balance. *)

Inductive tree (K V : Type) := Leaf | Red (l : tree K V) (kv : K * V) (r : tree K V) | Black (l : tree K V) (kv : K * V) (r : tree K V).
Arguments Leaf {K V}.
Arguments Red {K V}.
Arguments Black {K V}.

Section Trees.
  Context {K V : Type} (compare : K -> K -> comparison) (combine : V -> V -> V).

  Fixpoint search (k : K) (t : tree K V) : option V :=
    match t with
    | Leaf => None
    | Red l kv r | Black l kv r =>
        let (k', v) := kv in match compare k k' with Eq => Some v | Lt => search k l | Gt => search k r end
    end.

  Definition balance_left (l : tree K V) z d :=
    match l with
    | Red (Red a x b) y c | Red a x (Red b y c) => Red (Black a x b) y (Black c z d)
    | _ => Black l z d
    end.

  Definition balance_right a x (r : tree K V) :=
    match r with
    | Red (Red b y c) z d | Red b y (Red c z d) => Red (Black a x b) y (Black c z d)
    | _ => Black a x r
    end.

  Fixpoint descend (k : K) (v : V) (t : tree K V) : tree K V :=
    match t with
    | Leaf => Red Leaf (k, v) Leaf
    | Red l kv r =>
        let (k', old) := kv in
        match compare k k' with
        | Eq => Red l (k', combine v old) r | Lt => Red (descend k v l) kv r | Gt => Red l kv (descend k v r)
        end
    | Black l kv r =>
        let (k', old) := kv in
        match compare k k' with
        | Eq => Black l (k', combine v old) r
        | Lt => balance_left (descend k v l) kv r
        | Gt => balance_right l kv (descend k v r)
        end
    end.

  Definition file (k : K) (v : V) (t : tree K V) : tree K V :=
    match descend k v t with Red l kv r => Black l kv r | t => t end.

  Fixpoint entries (t : tree K V) (more : list (K * V)) : list (K * V) :=
    match t with Leaf => more | Red l kv r | Black l kv r => entries l (kv :: entries r more) end.

  Variable P : K * V -> Prop.

  Fixpoint somewhere (t : tree K V) : Prop :=
    match t with Leaf => False | Red l kv r | Black l kv r => somewhere l \/ P kv \/ somewhere r end.

  Lemma entries_spec t : forall more, Exists P (entries t more) <-> somewhere t \/ Exists P more.
  Proof. induction t; intro; cbn; rewrite ?IHt1, ?Exists_cons, ?IHt2; clear; tauto. Qed.

  Lemma balance_left_spec l z d : somewhere (balance_left l z d) <-> somewhere l \/ P z \/ somewhere d.
  Proof. destruct l as [|[] ? []|]; cbn; now rewrite ?or_assoc. Qed.

  Lemma balance_right_spec a x r : somewhere (balance_right a x r) <-> somewhere a \/ P x \/ somewhere r.
  Proof. destruct r as [|[] ? []|]; cbn; now rewrite ?or_assoc. Qed.

  Hypothesis compare_eq : forall k k', compare k k' = Eq -> k = k'.
  Hypothesis combine_spec : forall k v v', P (k, combine v v') <-> P (k, v) \/ P (k, v').

  Lemma file_spec k v t : somewhere (file k v t) <-> P (k, v) \/ somewhere t.
  Proof.
    transitivity (somewhere (descend k v t)); [unfold file; now destruct (descend k v t)|].
    induction t as [|l IHl [k' old] r IHr|l IHl [k' old] r IHr]; cbn [descend]; [cbn; tauto|..];
      (destruct (compare k k') eqn:order; [apply compare_eq in order as <-|..]);
      rewrite ?balance_left_spec, ?balance_right_spec; cbn [somewhere]; rewrite ?combine_spec, ?IHl, ?IHr;
      clear; tauto.
  Qed.
End Trees.
