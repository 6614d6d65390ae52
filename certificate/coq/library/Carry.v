(* Proves or refutes a relation by the carry automaton. *)
From Mexcheck Require Import Numbers Reader Moves Lifting Machine Linear Automaton Table Plans.

(* The heaps past e in p families; with a pass, over a relation of G's and its plan. *)
Inductive layout := Alone (e p : N) | Over (e p e0 p0 s0 : N) (S0 : list N) (how : plan).

Definition families_of (L : layout) : N * N := match L with Alone e p | Over e p _ _ _ _ _ => (e, p) end.

Definition last_of (L : layout) g : N :=
  match L with Alone e p => e + p | Over e p e0 p0 _ _ how => N.max (e + p) (last_heap how g e0 p0) end.

Section Relation.
  Variables (L : layout) (g : ruleset) (rule : pass_rule) (G v : N -> N) (e p s : N) (S : list N).
  Let f := continued e p s S v.

  (* Gives a test the machines of G and of f. Without a pass, f stands for G. *)
  Definition on_machines (test : N -> N -> (N -> state linear) -> (N -> N) -> (N -> state linear) -> (N -> N) -> bool) : bool :=
    let (e', p') := families_of L in
    lifts_to e p e' p' and_also
    match L, rule with
    | Alone _ _, No_pass => test e' p' (linear_start p s S f p') f (linear_start p s S f p') f
    | Over _ _ e0 p0 s0 S0 how, _ =>
        lifts_to e0 p0 e' p' and_also proves how g No_pass G G e0 p0 s0 S0 and_also
        test e' p' (linear_start p0 s0 S0 G p') G (linear_start p s S f p') f
    | _, _ => false
    end.

  Lemma on_machines_spec test : valid g rule = true -> are_sequences g rule G v -> 0 < p -> on_machines test = true ->
    exists e' p' start_G G' start, test e' p' start_G G' start f = true /\ solves g rule G' v /\
      describes linear start_G e' p' G' /\ describes linear start e' p' f.
  Proof.
    intros is_valid both positive. unfold on_machines. destruct (families_of L) as [e' p']. intros [lifts passed]%and_also_spec.
    pose proof (linear_describes e p s S positive f e' p' lifts (continued_follows e p s S positive v)).
    destruct L as [|? ? e0 p0 s0 S0 how].
    - destruct rule; try easy. do 5 eexists. split; [exact passed|]. split; [apply both|easy].
    - rewrite !and_also_spec in passed. destruct passed as (? & lemma & passed), (plain_sequences _ _ _ _ is_valid both).
      do 5 eexists. split; [exact passed|]. split; [apply both|]. split; auto.
      apply (linear_describes e0); eauto using proves_period, proves_sound.
  Qed.
End Relation.

Lemma automaton_suffices L : suffice (fun _ _ _ _ _ => true) (fun g rule G v e p s S =>
  [on_machines L g rule G v e p s S (fun e' p' start_G G start f =>
     every 0 (e' + p') (fun n => f n =? v n) and_also automaton g rule linear e' p' start_G G start f)]).
Proof.
  intros g rule G v e p s S is_valid both positive _ [passed _]%all_cons n later.
  apply on_machines_spec in passed as (e' & p' & start_G & G' & start & [early passed]%and_also_spec & ? & ? & ?); auto.
  assert (same : forall n, continued e p s S v n = v n).
  { rewrite every_spec in early. revert passed. apply automaton_sound; auto. intros. apply N.eqb_eq, early. lia. }
  unfold follows. rewrite <- !same. now apply continued_follows.
Qed.

Definition automaton L := Build_plan _ _ (automaton_suffices L) (fun g _ _ => last_of L g).

(* For a heap too far to compute. If the relation held, f would be the sequence; but the automaton
   finds that x is an option and is f(heap), or is no option and is below it. *)
Definition far_heap_fails (L : layout) (heap x : N) g rule (e : Z) (p s : N) (S : list N) : bool :=
  valid g rule and_also (0 <? p) and_also
  let (G, v) := sequences g rule (last_of L g) in
  on_machines L g rule G v (Z.to_N e) p s S (fun e' p' start_G G start f =>
    let r := e' + 1 + (heap - e' - 1) mod p' in let q := (heap - e' - 1) / p' in
    upsets g rule linear e' p' start_G G start f r q (f (r + q * p')) x).

Theorem wrong_far_heap L heap x g rule e p s S :
  satisfies g rule (fun v => regular v e p s S) -> far_heap_fails L heap x g rule e p s S = true -> False.
Proof.
  intros [_ claimed] [is_valid [positive%N.ltb_lt fails]%and_also_spec]%and_also_spec. set (last := last_of _ _) in fails.
  pose proof (claimed _ (read_is_it (Table.reader g rule) last is_valid)) as related. cbn [read Table.reader] in related.
  pose proof (sequences_spec g rule is_valid last) as both. destruct (sequences g rule last) as [G v]. cbn [fst snd] in *.
  apply on_machines_spec in fails as (e' & p' & start_G & G' & start & fails & ? & ? & ?); auto.
  apply upsets_sound in fails; auto. apply fails, (solves_ext g rule is_valid G' G' v); auto.
  apply continued_same; auto. intros. apply related. lia.
Qed.
