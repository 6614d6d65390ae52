(* Puts the terms of all families in one least table, and gives that to the automaton as a machine. *)
From Mexcheck Require Import Numbers Machine Maps Formula Transducer Operations Compiler.
#[local] Opaque least_table agree tabulate.

Section Table.
  Variable T : table.

  Definition targets (c : cell) (l : letter) : list positive := map snd (filter (fun link => same_letter (fst link) l) (snd c)).

  Definition halved (rest : option Z) (d : bool) : list Z :=
    match rest with Some x => if Bool.eqb (Z.odd x) d then [Z.div2 x] else [] | None => [] end.

  (* No value is negative, and reading a 0 of q changes none. *)
  Definition cell_fits (c : cell) : bool :=
    match fst c with Some x => (0 <=? x)%Z | None => true end &&
    forallb (fun d => let ys := endings (tabled T) (targets c (false, d)) in among (halved (fst c) d) ys && among ys (halved (fst c) d)) [false; true].

  Definition table_fits : bool := all_cells (fun c => match c with Some c => cell_fits c | None => true end) T.

  Hypothesis fits : table_fits = true.

  Lemma each_cell_fits i : cell_fits (cell_at T i) = true.
  Proof. pose proof (all_cells_spec None _ _ eq_refl fits i) as each. unfold cell_at. now destruct (get None i T). Qed.

  Lemma runs_nonnegative i q x : runs (tabled T) i q x -> (0 <= x)%Z.
  Proof.
    induction 1 as [i x ended|]; [|unfold zbit; destruct d; cbn [Z.b2z]; lia].
    pose proof (each_cell_fits i) as [each _]%andb_true_iff. cbn in ended. rewrite ended in each. now apply Z.leb_le.
  Qed.

  Lemma runs_any_bit i b q d x : runs (tabled T) i (bit b q) (zbit d x) <-> some_run (tabled T) (moves (tabled T) i (b, d)) q x.
  Proof.
    destruct (N.eq_dec (bit b q) 0) as [zero|]; [|now apply runs_bit]. apply (bit_inj _ _ false 0) in zero as [-> ->].
    rewrite some_run_0. etransitivity; [apply runs_0|]. transitivity (In x (halved (fst (cell_at T i)) d)).
    - cbn [ends tabled]. destruct (fst _) as [z|]; cbn [halved]; [|easy]. pose proof (zbit_inj (Z.odd z) (Z.div2 z) d x) as same.
      rewrite zbit_odd_div2 in same. transitivity (z = zbit d x); [split; congruence|]. rewrite same.
      destruct (Bool.eqb_spec (Z.odd z) d); cbn [In]; tauto.
    - pose proof (each_cell_fits i) as [_ each]%andb_true_iff. rewrite forallb_forall in each.
      specialize (each d ltac:(destruct d; cbn; auto)). apply andb_true_iff in each as []. split; now apply among_spec.
  Qed.

  Definition table_edges (i : positive) : list (letter * positive) := snd (cell_at T i).
  Definition table_rests (i : positive) : list N := match fst (cell_at T i) with Some x => [Z.to_N x] | None => [] end.

  Definition table_constant (i : positive) : option N :=
    match fst (cell_at T i) with
    | Some x =>
        let c := Z.to_N x in
        match tabulate (fixed (Z.of_N c)) with Tabled U j => if agree Pos.compare (tabled U) T [j] i then Some c else None | _ => None end
    | None => None
    end.

  Lemma table_edges_spec i b d q x : runs (tabled T) i (bit b q) (Z.of_N (bit d x)) <->
    exists j, In ((b, d), j) (table_edges i) /\ runs (tabled T) j q (Z.of_N x).
  Proof.
    replace (Z.of_N (bit d x)) with (zbit d (Z.of_N x)) by (rewrite bit_spec; unfold zbit; destruct d; cbn [Z.b2z]; lia).
    rewrite runs_any_bit. unfold some_run. cbn [moves tabled]. setoid_rewrite in_map_iff. setoid_rewrite filter_In. split.
    - intros (j & ([[b' d'] j'] & <- & ? & [same_b%eqb_prop same_d%eqb_prop]%andb_true_iff) & ?). cbn in same_b, same_d. subst. eauto.
    - intros (j & ? & ?). exists j. split; auto. exists (b, d, j). now destruct b, d.
  Qed.

  Lemma table_rests_spec i x : runs (tabled T) i 0 (Z.of_N x) <-> In x (table_rests i).
  Proof.
    pose proof (fun z => runs_nonnegative i 0 z) as positive. setoid_rewrite runs_0 in positive. rewrite runs_0.
    unfold table_rests. cbn [ends tabled] in *. destruct (fst _) as [z|]; [specialize (positive z eq_refl)|easy].
    cbn [In]. split; [intros [= ->]|intro; f_equal]; lia.
  Qed.

  Lemma agree_denotes U j i f : agree Pos.compare (tabled U) T [j] i = true -> denotes (Tabled U j) f -> denotes (Tabled T i) f.
  Proof.
    intros same is_f q x. rewrite (agree_spec _ _ _ Pos.compare_eq _ _ same), <- (is_f q x).
    split; [now intros (? & [<-|[]] & ?)|exists j; cbn; auto].
  Qed.

  Lemma table_constant_spec i c : table_constant i = Some c -> forall q x, runs (tabled T) i q (Z.of_N x) <-> x = c.
  Proof.
    unfold table_constant. destruct (fst _) as [z|]; [|easy]. pose proof (tabulate_spec _ _ (fixed_spec (Z.of_N (Z.to_N z)))) as is_c.
    destruct (tabulate _) as [|U j|]; try easy. destruct (agree _ _ _ _ _) eqn:same; [intros [= <-] q x|easy].
    rewrite (agree_denotes _ _ _ _ same is_c q). lia.
  Qed.

  Definition table_machine : machine :=
    {| state := positive; compare_states := Pos.compare; edges := table_edges; rests := table_rests; constant := table_constant;
       gives i q x := runs (tabled T) i q (Z.of_N x); compare_states_eq := Pos.compare_eq;
       edges_spec := table_edges_spec; rests_spec := table_rests_spec; constant_spec := table_constant_spec |}.
End Table.

(* A guess, which is checked below: the least table for some terms, and where each starts. *)
Definition joint_table (terms : list term) : table * list positive :=
  let part k := match nth k terms Failed with Tabled T i => (T, i) | _ => (Vacant, xH) end in
  let compare (s t : nat * positive) := Nat.compare (fst s) (fst t) and_then Pos.compare (snd s) (snd t) in
  least_table compare
    {| moves '(k, i) l := map (pair k) (moves (tabled (fst (part k))) i l); ends '(k, i) := ends (tabled (fst (part k))) i |}
    (map (fun k => [(k, snd (part k))]) (seq 0 (length terms))).

Section Families.
  (* The terms of G, and of the sequence itself, on each family r. *)
  Variables (e p : N) (plain own : N -> term).
  Variable test : forall M : machine, (N -> state M) -> (N -> state M) -> bool.

  Definition all_agree (T : table) (terms : N -> term) (start : N -> positive) : bool :=
    every (e + 1) (e + p) (fun r => match tabulate (terms r) with Tabled U j => agree Pos.compare (tabled U) T [j] (start r) | _ => false end).

  Definition with_machine : bool :=
    let families := span (e + 1) (e + p) in
    let (T, starts) := joint_table (map tabulate (map plain families ++ map own families)) in
    let start skipped r := nth (N.to_nat (skipped + r - e - 1)) starts xH in
    all_agree T plain (start 0) and_also all_agree T own (start p) and_also
    match bool_dec (table_fits T) true with
    | left fits => test (table_machine T fits) (start 0) (start p)
    | right _ => false
    end.

  Definition are_terms (terms : N -> term) (f : N -> Z) := forall r, e < r <= e + p -> denotes (terms r) (fun q => f (r + q * p)).

  Lemma all_agree_spec T fits terms start f : all_agree T terms start = true -> are_terms terms f ->
    (forall r q, e < r <= e + p -> (0 <= f (r + q * p)%N)%Z) /\
    forall v, (forall n, e < n -> v n = Z.to_N (f n)) -> describes (table_machine T fits) start e p v.
  Proof.
    unfold all_agree. rewrite every_spec. intros same known.
    assert (is_f : forall r, e < r <= e + p -> denotes (Tabled T (start r)) (fun q => f (r + q * p))).
    { intros r within. specialize (same r ltac:(lia)). pose proof (tabulate_spec _ _ (known r within)).
      destruct (tabulate _); try discriminate. eapply agree_denotes; eassumption. }
    assert (positive : forall r q, e < r <= e + p -> (0 <= f (r + q * p)%N)%Z)
      by (intros r q within; apply (runs_nonnegative T fits (start r) q); now apply (is_f r within q)).
    split; auto. intros v is_v r within q x. cbn [gives table_machine]. rewrite (is_f r within q), is_v by lia.
    specialize (positive r q within). lia.
  Qed.

  Theorem with_machine_spec G f v : 0 < p -> with_machine = true ->
    are_terms plain (fun n => Z.of_N (G n)) -> are_terms own f -> (forall n, e < n -> v n = Z.to_N (f n)) ->
    (forall n, e < n -> (0 <= f n)%Z) /\
    exists M start_G start, test M start_G start = true /\ describes M start_G e p G /\ describes M start e p v.
  Proof.
    unfold with_machine. destruct (joint_table _) as [T starts]. rewrite !and_also_spec.
    destruct (bool_dec _ _) as [fits|]; [|easy]. intros positive (plain_agree & own_agree & passed) is_G is_f is_v.
    apply (all_agree_spec T fits _ _ _ plain_agree) in is_G as [_ is_G]. apply (all_agree_spec T fits _ _ _ own_agree) in is_f as [signs is_f].
    split; [intros n (r & q & ? & ->)%(family_of e p _ positive); auto|].
    do 3 eexists. split; [exact passed|]. split; [apply is_G; lia|now apply is_f].
  Qed.
End Families.
