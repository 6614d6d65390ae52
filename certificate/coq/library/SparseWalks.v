(* A table of values from the newest heap down, and walks along it that mark the values of chosen splits. *)
From Mexcheck Require Import Numbers SparseSets.

(* Each heap points to those 1, 4, 16, ... below it. More pointers would save few hops, and cost memory. *)
Inductive table := Bottom | Heap (v : value) (t1 t4 t16 t64 t512 t4096 t32768 : table).
Inductive stride := By1 | By4 | By16 | By64 | By512 | By4096 | By32768.

Definition beans s := match s with By1 => 1 | By4 => 4 | By16 => 16 | By64 => 64 | By512 => 512 | By4096 => 4096 | By32768 => 32768 end.

Definition hop (s : stride) (t : table) : table :=
  match t with
  | Bottom => Bottom
  | Heap _ t1 t4 t16 t64 t512 t4096 t32768 =>
      match s with By1 => t1 | By4 => t4 | By16 => t16 | By64 => t64 | By512 => t512 | By4096 => t4096 | By32768 => t32768 end
  end.

Fixpoint hops (count : nat) s t := match count with O => t | S count => hops count s (hop s t) end.

Definition push (v : value) (t1 : table) : table :=
  let t4 := hops 3 By1 t1 in let t16 := hops 3 By4 t4 in let t64 := hops 3 By16 t16 in
  let t512 := hops 7 By64 t64 in let t4096 := hops 7 By512 t512 in Heap v t1 t4 t16 t64 t512 t4096 (hops 7 By4096 t4096).

(* Takes strides that add up to the distance. *)
Fixpoint cover_by {A} (strides : list stride) (step : stride -> A -> A) (distance : N) (a : A) : A :=
  match strides with
  | [] => N.iter distance (step By1) a
  | s :: shorter => let (count, rest) := N.div_eucl distance (beans s) in N.iter count (step s) (cover_by shorter step rest a)
  end.

Definition cover {A} := @cover_by A [By32768; By4096; By512; By64; By16; By4].

Lemma cover_spec {A} (P : N -> A -> Prop) step a : P 0 a -> (forall s d a, P d a -> P (d + beans s) (step s a)) -> forall d, P d (cover step d a).
Proof.
  intros start once. assert (many : forall s count d a, P d a -> P (beans s * count + d) (N.iter count (step s) a)).
  { intros s count d b ?. induction count as [|count IH] using N.peano_ind; [now rewrite N.mul_0_r|].
    rewrite N2Nat.inj_iter in *. rewrite N2Nat.inj_succ, N.mul_succ_r, N.add_shuffle0. now apply once. }
  unfold cover. generalize [By32768; By4096; By512; By64; By16; By4]. intro strides.
  induction strides as [|s shorter IH]; intro d; cbn [cover_by].
  - apply (many By1 d) in start. now rewrite N.mul_1_l, N.add_0_r in start.
  - generalize (N.div_eucl_spec d (beans s)). destruct (N.div_eucl _ _). intros ->. auto.
Qed.

Definition newest (t : table) : N := match t with Bottom => 0 | Heap v _ _ _ _ _ _ _ => number v end.

(** * Walks *)

(* Mark adds the XOR of its figures with the value of the heap in hand, and goes on to the next heap down. *)
Inductive walk := Done | Mark (high middle low : figure) (rest : walk) | Skip (s : stride) (rest : walk).

(* Nearly all the time goes here. *)
Fixpoint mark (w : walk) (t : table) (A : set) : set :=
  match t with
  | Bottom => A
  | Heap v t1 t4 t16 t64 t512 t4096 t32768 =>
      match w with
      | Done => A
      | Skip s w => mark w (match s with By1 => t1 | By4 => t4 | By16 => t16 | By64 => t64 | By512 => t512 | By4096 => t4096 | By32768 => t32768 end) A
      | Mark h' m' l' w =>
          let (h, m, l) := v in
          let B := pick_xor _ h' h A in let C := pick_xor _ m' m B in
          if pick_xor _ l' l C then mark w t1 A
          else let C := put_xor _ l' l true C in let B := put_xor _ m' m C B in mark w t1 (put_xor _ h' h B A)
      end
  end.

Lemma mark_once h' m' l' w h m l t1 t4 t16 t64 t512 t4096 t32768 A :
  mark (Mark h' m' l' w) (Heap (Value h m l) t1 t4 t16 t64 t512 t4096 t32768) A =
  if contains A (Value (xor h' h) (xor m' m) (xor l' l)) then mark w t1 A else mark w t1 (add (xor h' h) (xor m' m) (xor l' l) A).
Proof. unfold add, contains. rewrite <- !put_xor_spec, <- !pick_xor_spec. reflexivity. Qed.

Definition skips (gap : N) (w : walk) : walk := match gap, w with 0, _ | _, Done => w | _, _ => cover Skip gap w end.

(* The table is that of the heaps up to n, and w has those above n + gap. *)
Fixpoint gather (wanted : N -> N -> bool) (t : table) (n gap : N) (w : walk) : walk :=
  match t with
  | Bottom => skips gap w
  | Heap (Value h m l as v) below _ _ _ _ _ _ =>
      if wanted n (number v) then gather wanted below (N.pred n) 0 (Mark h m l (skips gap w)) else gather wanted below (N.pred n) (N.succ gap) w
  end.

(* Started at heap m - 1, this marks the splits of m beans that leave a heap up to n which is wanted, given its size and value. *)
Definition walk_of wanted t n := gather wanted t n 0 Done.

Section Meaning.
  Variable G : N -> N.

  Fixpoint is_table (n : N) (t : table) : Prop :=
    match t with
    | Bottom => n = 0
    | Heap v t1 t4 t16 t64 t512 t4096 t32768 => 0 < n /\ number v = G n /\ is_table (n - 1) t1 /\ is_table (n - 4) t4 /\ is_table (n - 16) t16 /\
        is_table (n - 64) t64 /\ is_table (n - 512) t512 /\ is_table (n - 4096) t4096 /\ is_table (n - 32768) t32768
    end.

  Lemma hop_spec s n t : is_table n t -> is_table (n - beans s) (hop s t).
  Proof. destruct t; [now intros ->|]. destruct s; cbn [is_table hop beans]; tauto. Qed.

  Lemma hops_spec s count : forall n m t, is_table n t -> m = n - N.of_nat count * beans s -> is_table m (hops count s t).
  Proof. induction count as [|count IH]; intros n m t ? ->; [now rewrite N.sub_0_r|]. apply (IH (n - beans s)); [now apply hop_spec|lia]. Qed.

  Lemma push_spec n v t : is_table n t -> number v = G (N.succ n) -> is_table (N.succ n) (push v t).
  Proof.
    intros below ?. replace n with (N.succ n - 1) in below by lia. pose proof (N.lt_0_succ n). generalize dependent (N.succ n). intros m ? ? ?.
    assert (next : forall count s d t, is_table (m - beans s) t -> d = beans s + N.of_nat count * beans s -> is_table (m - d) (hops count s t)).
    { intros count s d t' ? ->. eapply hops_spec; [eassumption|apply N.sub_add_distr]. }
    unfold push. revert next. generalize hops. intros far next. cbn [is_table]. repeat split; repeat (apply next; [|reflexivity]); assumption.
  Qed.

  Lemma look_up n t m : is_table n t -> 0 < m <= n -> newest (cover hop (n - m) t) = G m.
  Proof.
    intros ? ?. assert (there : is_table (n - (n - m)) (cover hop (n - m) t)).
    { apply (cover_spec (fun d => is_table (n - d))); [now rewrite N.sub_0_r|]. intros. rewrite N.sub_add_distr. now apply hop_spec. }
    replace (n - (n - m)) with m in there by lia. destruct (cover _ _ _); [cbn in there; lia|apply there].
  Qed.

  (* Started at heap a, the walk marks x. *)
  Fixpoint yields (w : walk) (a x : N) : Prop :=
    match w with
    | Done => False
    | Mark h m l w => 0 < a /\ x = N.lxor (G a) (number (Value h m l)) \/ yields w (a - 1) x
    | Skip s w => yields w (a - beans s) x
    end.

  Lemma has_mark w : forall t a A x, is_table a t -> has (mark w t A) x <-> has A x \/ yields w a x.
  Proof.
    assert (stuck : forall w x, ~ yields w 0 x) by (induction w0; intro x; cbn [yields]; [easy|intros [[]|?%IHw0]; [lia|easy]|apply IHw0]).
    induction w as [|h' m' l' w IH|s w IH]; intros t a A x is;
      (destruct t as [|[h m l]]; [rewrite is; split; [now left|now intros [|[]%stuck]]|]).
    - change (mark _ _ A) with A. cbn [yields]. tauto.
    - destruct is as (positive & value & below & _). cbn [yields]. rewrite mark_once, <- value, N.lxor_comm, <- number_xor.
      destruct (contains A _) eqn:found; rewrite (IH _ _ _ _ below), ?has_add; [|clear - positive; tauto].
      split; [tauto|]. intros [|[[_ ->]|]]; auto. left. now apply contains_spec.
    - apply IH, (hop_spec s _ _ is).
  Qed.

  Lemma yields_skips gap w a x : yields (skips gap w) a x <-> yields w (a - gap) x.
  Proof.
    assert (covered : yields (cover Skip gap w) a x <-> yields w (a - gap) x).
    { revert a. apply (cover_spec (fun d w' => forall a, yields w' a x <-> yields w (a - d) x)); [intro; now rewrite N.sub_0_r|].
      intros s d w' IH a. cbn [yields]. now rewrite IH, N.add_comm, N.sub_add_distr. }
    destruct gap; [now rewrite N.sub_0_r|now destruct w].
  Qed.

  (* x is the value of m beans in two heaps, of which the second has P. *)
  Definition splits_to (P : N -> Prop) (m x : N) := exists a b, 0 < a /\ 0 < b /\ P b /\ m = a + b /\ x = N.lxor (G a) (G b).

  Lemma splits_weaker (P Q : N -> Prop) m x : splits_to P m x -> (forall b, 0 < b < m -> P b -> Q b) -> splits_to Q m x.
  Proof. intros (a & b & ? & ? & ? & ? & ?) weaker. exists a, b. repeat split; auto. apply weaker; [lia|easy]. Qed.

  Lemma yields_gather wanted m x t : forall n gap w, is_table n t ->
    yields (gather wanted t n gap w) (m - 1) x <-> splits_to (fun b => b <= n /\ wanted b (G b) = true) m x \/ yields w (m - 1 - n - gap) x.
  Proof.
    induction t as [|[h i l] below IH]; intros n gap w; cbn [gather is_table].
    - intros ->. rewrite yields_skips, N.sub_0_r. split; auto. intros [(a & b & ? & ? & [? _] & _)|]; [lia|easy].
    - intros (positive & value & is & _). rewrite value, N.pred_sub.
      assert (last : splits_to (fun b => b <= n /\ wanted b (G b) = true) m x <-> splits_to (fun b => b <= n - 1 /\ wanted b (G b) = true) m x \/
                     wanted n (G n) = true /\ 0 < m - n /\ x = N.lxor (G (m - n)) (G n)).
      { clear - positive. split.
        - intros (a & b & ? & ? & [] & -> & ->). destruct (N.eq_dec b n) as [->|]; [right; now rewrite N.add_sub|left; exists a, b; repeat split; auto; lia].
        - intros [lower|(? & ? & ?)]; [apply (splits_weaker _ _ _ _ lower); intros b _ []|exists (m - n), n]; repeat split; auto; lia. }
      rewrite last. destruct (wanted n (G n)); rewrite (IH _ _ _ is); clear - positive value.
      + cbn [yields]. rewrite yields_skips, value. replace (m - 1 - (n - 1) - 0) with (m - n) by lia.
        replace (m - n - 1) with (m - 1 - n) by lia. tauto.
      + replace (m - 1 - (n - 1) - N.succ gap) with (m - 1 - n - gap) by lia. intuition discriminate.
  Qed.

  Lemma yields_walk_of wanted t n m x : is_table n t ->
    yields (walk_of wanted t n) (m - 1) x <-> splits_to (fun b => b <= n /\ wanted b (G b) = true) m x.
  Proof. intro. unfold walk_of. rewrite yields_gather by assumption. cbn [yields]. tauto. Qed.
End Meaning.
