(* A state of the carry automaton: machines that share q between them, and XOR their values. *)
From Mexcheck Require Import Numbers Machine.

Section States.
  Variable M : machine.

  (* free says that some part has a constant value, and so takes any share of q. *)
  Record sum := { carry : N; free : bool; running : list (state M) }.

  Fixpoint share (free : bool) (ms : list (state M)) (q x : N) : Prop :=
    match ms with
    | [] => (free = true \/ q = 0) /\ x = 0
    | m :: ms => exists q1 x1 q2 x2, gives M m q1 x1 /\ share free ms q2 x2 /\ q = q1 + q2 /\ x = N.lxor x1 x2
    end.

  Definition sum_gives (s : sum) (q x : N) : Prop := exists q', share (free s) (running s) q' x /\ q = carry s + q'.

  Definition compare_sums (s t : sum) : comparison :=
    (carry s ?= carry t) and_then compare_lists (compare_states M) (running s) (running t) and_then
    match free s, free t with false, true => Lt | true, false => Gt | _, _ => Eq end.

  Lemma compare_sums_eq s t : compare_sums s t = Eq -> s = t.
  Proof.
    destruct s as [c f ms], t as [c' f' ms'].
    intros [?%N.compare_eq [?%(compare_lists_eq _ (compare_states_eq M)) ?]%and_then_eq]%and_then_eq.
    cbn in *. subst. now destruct f, f'.
  Qed.

  (* Parts are kept sorted, since their order does not matter. *)
  Fixpoint insert (m : state M) (ms : list (state M)) : list (state M) :=
    match ms with
    | [] => [m]
    | m' :: others => match compare_states M m m' with Gt => m' :: insert m others | _ => m :: ms end
    end.

  Lemma share_insert f m ms : forall q x, share f (insert m ms) q x <-> share f (m :: ms) q x.
  Proof.
    induction ms as [|m' ms IH]; intros; [easy|]. cbn [insert]. destruct (compare_states M m m'); [easy..|].
    cbn [share] in *. setoid_rewrite IH.
    split; intros (q1 & x1 & ? & ? & ? & (q2 & x2 & q3 & x3 & ? & ? & -> & ->) & -> & ->);
      exists q2, x2, (q1 + q3), (N.lxor x1 x3); repeat split; eauto 9 using xor_swap; lia.
  Qed.

  Lemma share_free f ms : forall q x, share true ms q x <-> exists q1 q2, share f ms q2 x /\ q = q1 + q2.
  Proof.
    induction ms as [|m ms IH]; intros; cbn [share]; [|setoid_rewrite IH]; split.
    - intros [_ ->]. exists q, 0. intuition lia.
    - intros (? & ? & [] & ?). auto.
    - intros (q1 & x1 & ? & x2 & ? & (q0 & q2 & ? & ->) & -> & ->). exists q0, (q1 + q2). split; [eauto 9|lia].
    - intros (q0 & ? & (q1 & x1 & q2 & x2 & ? & ? & -> & ->) & ->). exists q1, x1, (q0 + q2), x2. repeat split; eauto. lia.
  Qed.

  (** * One letter *)

  (* Each guess is the sum of the parts' bits of q, the XOR of their bits of the value, and their next states. *)
  Fixpoint guesses (f : bool) (ms : list (state M)) : list (N * bool * list (state M)) :=
    match ms with
    | [] => (0, false, []) :: if f then [(1, false, [])] else []
    | m :: ms =>
        let others := guesses f ms in
        flat_map (fun '((b, d), m') =>
          map (fun '(k, d', ms') => (if b : bool then N.succ k else k, xorb d d', insert m' ms')) others) (edges M m)
    end.

  Lemma guesses_spec f ms : forall q d x, share f ms q (bit d x) <->
    exists k ms' q', In (k, d, ms') (guesses f ms) /\ share f ms' q' x /\ q = k + 2 * q'.
  Proof.
    induction ms as [|m ms IH]; intros; cbn [guesses]; split.
    - intros [some [-> ->]%(bit_inj _ _ false 0)]. destruct some as [->| ->].
      + destruct (bit_cases q) as (b & q' & ->). exists (if b then 1 else 0), [], q'. rewrite bit_spec.
        destruct b; cbn [In share]; intuition lia.
      + exists 0, [], 0. cbn; auto.
    - intros (k & ms' & q' & guess & shared & ->).
      destruct f, guess as [[= <- <- <-]|guess]; try destruct guess as [[= <- <- <-]|[]]; try easy;
        destruct shared as [? ->]; split; auto. intuition (easy || lia).
    - intros (q1 & y1 & q2 & y2 & first & others & -> & value).
      destruct (bit_cases q1) as (b & q1' & ->), (bit_cases y1) as (d1 & x1' & ->), (bit_cases y2) as (d2 & x2' & ->).
      rewrite xor_bit in value. apply bit_inj in value as [-> ->].
      apply edges_spec in first as (m' & edge & ?). apply IH in others as (k & ms' & q' & guess & ? & ->).
      exists (if b then N.succ k else k), (insert m' ms'), (q1' + q'). repeat split.
      + apply in_flat_map. eexists. split; [exact edge|]. apply in_map_iff. now eexists (_, _, _).
      + apply share_insert. cbn [share]. eauto 9.
      + rewrite bit_spec. destruct b; lia.
    - intros (k' & all & q' & ([[b d1] m'] & ? & ([[k d2] ms'] & [= <- <- <-] & ?)%in_map_iff)%in_flat_map & shared & ->).
      apply share_insert in shared as (q1 & x1 & q2 & x2 & ? & ? & -> & ->).
      exists (bit b q1), (bit d1 x1), (k + 2 * q2), (bit d2 x2). rewrite edges_spec, IH, xor_bit.
      repeat split; eauto 9. rewrite bit_spec. destruct b; lia.
  Qed.

  Definition sum_edges (s : sum) : list (letter * sum) :=
    map (fun '(k, d, ms) => let total := carry s + k in
                            ((N.odd total, d), {| carry := N.div2 total; free := free s; running := ms |}))
      (guesses (free s) (running s)).

  Lemma sum_edges_spec s b d q x :
    sum_gives s (bit b q) (bit d x) <-> exists s', In ((b, d), s') (sum_edges s) /\ sum_gives s' q x.
  Proof.
    assert (halves : forall n q', n + 2 * q' = bit (N.odd n) (N.div2 n + q')).
    { intros. pose proof (bit_odd_div2 n). rewrite bit_spec in *. lia. }
    split.
    - intros (? & (k & ms & q' & guess & ? & ->)%guesses_spec & total).
      rewrite N.add_assoc, halves in total. apply bit_inj in total as [-> ->].
      eexists. split; [apply in_map_iff; now exists (k, d, ms)|]. now exists q'.
    - intros (? & ([[k ?] ms] & [= <- -> <-] & ?)%in_map_iff & q' & ? & ->). exists (k + 2 * q').
      rewrite guesses_spec, N.add_assoc, halves. eauto 9.
  Qed.

  (** * The end of q *)

  Fixpoint shared_rests (ms : list (state M)) : list N :=
    match ms with
    | [] => [0]
    | m :: ms => let others := shared_rests ms in flat_map (fun x => map (N.lxor x) others) (rests M m)
    end.

  Definition sum_rests (s : sum) : list N := if carry s =? 0 then shared_rests (running s) else [].

  Lemma shared_rests_spec f ms : forall x, share f ms 0 x <-> In x (shared_rests ms).
  Proof.
    induction ms as [|m ms IH]; intro; cbn [share shared_rests]; [cbn; intuition lia|]. rewrite in_flat_map. split.
    - intros (q1 & x1 & q2 & x2 & ? & ? & [-> ->]%eq_sym%N.eq_add_0 & ->).
      exists x1. split; [now apply rests_spec|now apply in_map, IH].
    - intros (x1 & ?%rests_spec & (x2 & <- & ?%IH)%in_map_iff). now exists 0, x1, 0, x2.
  Qed.

  Lemma sum_rests_spec s x : sum_gives s 0 x <-> In x (sum_rests s).
  Proof.
    unfold sum_gives, sum_rests. destruct (N.eqb_spec (carry s) 0) as [->|].
    - rewrite <- (shared_rests_spec (free s)). split; [now intros (q & ? & ->)|now exists 0].
    - split; [intros (? & ? & ?); lia|easy].
  Qed.
End States.

Arguments carry {M}.
Arguments free {M}.
Arguments running {M}.
