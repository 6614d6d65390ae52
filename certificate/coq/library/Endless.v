(* Proves a statement for every value of a parameter: on classes by pumping, and one by one before them. *)
From Mexcheck Require Import Numbers Reader Terms Loops Polynomials Runs Shapes Letters Classes Pumping.
Local Open Scope Z_scope.

Inductive part :=
  | Both (a b : part)
  | Regular (e p s : term Number) (residues : list N)
  | Some_preperiod (p s : term Number) (residues : list N)
  | Least (e p : term Number)
  | Values (first : term Number) (w : term Word).

Inductive statement := In_order (a b : term Number) (rest : statement) | Obeys (moves : term Set_) (what : part).

Fixpoint says (what : part) (c : Z) (v : N -> N) : Prop :=
  match what with
  | Both a b => says a c v /\ says b c v
  | Regular e p s residues => regular v (value e c) (Z.to_N (value p c)) (Z.to_N (value s c)) residues
  | Some_preperiod p s residues => exists e, regular v e (Z.to_N (value p c)) (Z.to_N (value s c)) residues
  | Least e p => is_least v (value e c) (Z.to_N (value p c))
  | Values first w => has_values v (Z.to_N (value first c)) (value w c)
  end.

Fixpoint meaning (it : ruleset -> property) (claim : statement) (c : Z) : Prop :=
  match claim with
  | In_order a b rest => value a c <= value b c /\ meaning it rest c
  | Obeys moves what => obeys (it (subtraction (value moves c))) (says what c)
  end.

Strategy expand [says meaning].

(* The numbers first + j * step are parted by j modulo a count, or are a class after so many early ones. *)
Inductive cover := Parted (count : Z) (parts : Z -> cover) | Class (early : N) (how : plan).

Definition no_member (early : N) : cover := Class early (Plan 1 [] [] [] [] 0 []).
Definition parted (parts : list cover) : cover := Parted (Z.of_nat (length parts)) (fun i => nth (Z.to_nat i) parts (no_member 0)).

Section Family.
  Context {it} (R : recursion it).

  Section Class.
    Variables (how : plan) (class : poly).

    Definition having {s} (t : term s) (test : symbolic s -> bool) : bool := match on t class with Some x => test x | None => false end.

    Fixpoint part_test (early turn : list stage) (repeats : bool) (seen : poly -> Z) (what : part) : bool :=
      let step_test (p s : term Number) := repeats && having p (multiple_test how) && having s (same []) in
      match what with
      | Both a b => part_test early turn repeats seen a and_also part_test early turn repeats seen b
      | Regular e p s _ => having e (at_most (own_e how)) && step_test p s
      | Some_preperiod p s _ => step_test p s
      | Least e p => repeats && having p (same (own_p how)) && having e (least_e_test how early turn) && landmark_test how early turn seen
      | Values first w => having first (fun first => having w (word_test how early turn first))
      end.

    Fixpoint class_test (claim : statement) : bool :=
      match claim with
      | In_order a b rest => having a (fun a => having b (at_most a)) and_also class_test rest
      | Obeys moves what => having moves (fun moves =>
          let count := eval sample_member (all_heaps (with_patterns 1 (fun _ => none) 0 (prefix how ++ cycle how ++ cycle how))) in
          let f := sample R (map (eval sample_member) moves) count in
          let early := with_patterns (Q how) f 0 (prefix how) in
          let turn := with_patterns (Q how) f (eval sample_member (all_heaps early)) (cycle how) in
          shape_test R how moves early turn and_also
          part_test early turn (period_test how moves early turn) (fun d => fst (f (landmark how - eval sample_member d))) what)
      end.

    Variable j : Z.
    Hypothesis natural : 0 <= j.

    Lemma having_spec s (t : term s) test : having t test = true -> exists x, test x = true /\ value t (eval j class) = member_at j s x.
    Proof. unfold having. destruct (on t class) eqn:found; [|easy]. eauto using on_spec. Qed.

    Ltac work_out := repeat match goal with
      | H : (_ && _) = true |- _ => apply andb_prop in H; destruct H
      | H : having _ _ = true |- _ => apply having_spec in H; destruct H as (? & H & ->); cbn [member_at]
      end; compared j.

    Lemma part_spec moves early turn seen v G what : shape_test R how moves early turn = true ->
      follows_from (at_zero R) (next R) (map (eval j) moves) (letters v G) ->
      part_test early turn (period_test how moves early turn) seen what = true -> says what (eval j class) v.
    Proof.
      intros shaped true_letters. induction what; cbn [part_test says]; [rewrite and_also_spec; tauto|intro; work_out..].
      - match goal with zero : 0 = _ |- _ => rewrite <- zero end. eapply relation_spec; eassumption.
      - match goal with zero : 0 = _ |- _ => rewrite <- zero end. eexists. eapply relation_spec; eauto using Z.le_refl.
      - match goal with own : eval j (own_p how) = _ |- _ => rewrite <- own end. eapply least_spec; eassumption.
      - eapply word_spec; eassumption.
    Qed.

    Theorem class_spec claim : class_test claim = true -> meaning it claim (eval j class).
    Proof.
      induction claim; cbn [class_test meaning].
      - intros [? ?]%and_also_spec. work_out. auto.
      - intros (x & [shaped passed]%and_also_spec & ->)%having_spec. eapply obeys_weaker.
        + apply (is_obeyed _ R), Forall_map, Forall_forall. exact (moves_positive _ _ _ _ _ j natural shaped).
        + intros v _ [G true_letters]. exact (part_spec _ _ _ _ _ _ _ shaped true_letters passed).
    Qed.
  End Class.

  Variables (kept : term Truth) (claim : statement) (singles : list Z).

  Fixpoint covered (how : cover) (first step : Z) : bool :=
    match how with
    | Parted count parts => (0 <? count) && forallb (fun i => covered (parts i) (first + i * step) (count * step)) (counting 0 (Z.to_nat count))
    | Class early how =>
        let class := [first + Z.of_N early * step; step] in
        forallb (fun i => let c := first + i * step in if value kept c : bool then among c singles else true) (counting 0 (N.to_nat early)) and_also
        having class kept (fun is_kept => if is_kept : bool then class_test how class claim else true)
    end.

  Lemma covered_spec how : forall first step j, covered how first step = true -> 0 <= j -> value kept (first + j * step) = true ->
    In (first + j * step) singles \/ meaning it claim (first + j * step).
  Proof.
    induction how as [count parts IH|early how]; intros first step j; cbn [covered].
    - intros [?%Z.ltb_lt all]%andb_prop ?. rewrite forallb_forall in all. pose proof (Z.mod_pos_bound j count ltac:(easy)).
      replace (first + j * step) with (first + j mod count * step + j / count * (count * step)) by (rewrite Z.mod_eq; lia).
      apply (IH (j mod count)); [apply all, in_counting; lia|now apply Z.div_pos].
    - intros [all passed]%and_also_spec ? is_kept. rewrite forallb_forall in all. destruct (Z.lt_ge_cases j (Z.of_N early)); [left|right].
      + specialize (all j). rewrite in_counting, is_kept in all. destruct (among_spec (first + j * step) singles); [easy|]. discriminate all. lia.
      + replace (first + j * step) with (eval (j - Z.of_N early) [first + Z.of_N early * step; step]) in * by (cbn [eval]; lia).
        apply (having_spec _ (j - Z.of_N early)) in passed as (b & passed & equal); [|lia]. rewrite is_kept in equal. cbn [member_at] in equal. subst b.
        apply (class_spec how); [lia|easy].
  Qed.

  Theorem endless how first (P : Z -> Prop) : (forall c, meaning it claim c -> P c) -> covered how first 1 = true -> Forall P singles ->
    forall c, first <= c -> value kept c = true -> P c.
  Proof.
    rewrite Forall_forall. intros meant passed early c ?. replace c with (first + (c - first) * 1) by lia. intro.
    destruct (covered_spec _ _ _ (c - first) passed); auto. lia.
  Qed.
End Family.

Ltac natural_of c x := lazymatch x with Z.to_N ?x => term_of c Number x | _ => constr:(Constant Number (Z.of_N x)) end.

Ltac part_of c P :=
  lazymatch P with
  | fun v => @?A v /\ @?B v => let a := part_of c A in let b := part_of c B in constr:(Both a b)
  | fun v => regular v ?e ?p ?s ?S => let e := term_of c Number e in let p := natural_of c p in let s := natural_of c s in constr:(Regular e p s S)
  | fun v => exists e, regular v e ?p ?s ?S => let p := natural_of c p in let s := natural_of c s in constr:(Some_preperiod p s S)
  | fun v => is_least v ?e ?p => let e := term_of c Number e in let p := natural_of c p in constr:(Least e p)
  | fun v => has_values v ?first ?w => let first := natural_of c first in let w := term_of c Word w in constr:(Values first w)
  end.

Ltac statement_of c Q :=
  lazymatch Q with
  | ?a <= ?b /\ ?Q => let a := term_of c Number a in let b := term_of c Number b in let rest := statement_of c Q in constr:(In_order a b rest)
  | obeys ?it ?P => lazymatch it with context [subtraction ?moves] =>
      let moves := term_of c Set_ moves in let what := part_of c P in constr:(Obeys moves what) end
  end.

(* Leaves a goal for each of the singles. *)
Ltac pump R how singles :=
  cbv beta delta [has_word satisfies]; with_test;
  lazymatch goal with |- forall x, ?first <= x -> @?test x = true -> @?P x =>
    let c := fresh in intro c;
    lazymatch goal with |- _ -> ?test = true -> ?Q =>
      let kept := term_of c Truth test in let Q := eval cbv zeta in Q in let claim := statement_of c Q in
      revert c; refine (endless R kept claim singles how first P _ _ _); [exact_no_check (fun c (known : P c) => known)|computed|members]
    end
  end.
