(* The subset construction: all the options of a heap, read at once. *)
From Mexcheck Require Import Numbers Machine Sets Maps Graph States.

(* For each numbered state, the constants that are XORed with its value. *)
Definition subset := array set.

Definition include (C : set) (S : subset) (i : positive) : subset := alter Empty (union C) i S.

Lemma has_include C S i j x : has (get Empty j (include C S i)) x <-> i = j /\ has C x \/ has (get Empty j S) x.
Proof. unfold include. rewrite get_alter. destruct (Pos.eqb_spec i j); rewrite ?has_union; tauto. Qed.

Definition include_all (C : set) (ids : list positive) (S : subset) : subset :=
  if is_empty C then S else fold_left (include C) ids S.

Lemma has_include_all C ids j x : forall S,
  has (get Empty j (include_all C ids S)) x <-> In j ids /\ has C x \/ has (get Empty j S) x.
Proof.
  unfold include_all. destruct (is_empty C) eqn:empty; [destruct C; try easy; intro; rewrite has_empty; tauto|].
  induction ids; intro; cbn [fold_left In]; rewrite ?IHids, ?has_include; tauto.
Qed.

(* What a subset asks of a state: where each letter leads, and what is left if q ends. *)
Record links := { on_00 : list positive; on_01 : list positive; on_10 : list positive; on_11 : list positive; ends : list N }.

Definition on (b d : bool) (l : links) := if b then if d then on_11 l else on_10 l else if d then on_01 l else on_00 l.

Definition labelled (b d : bool) (ids : list (letter * positive)) : list positive :=
  map snd (filter (fun edge => Bool.eqb (fst (fst edge)) b && Bool.eqb (snd (fst edge)) d) ids).

Lemma in_labelled b d ids i : In i (labelled b d ids) <-> In ((b, d), i) ids.
Proof.
  unfold labelled. rewrite in_map_iff. setoid_rewrite filter_In. setoid_rewrite andb_true_iff. setoid_rewrite eqb_true_iff.
  split; [now intros ([[]] & <- & ? & <- & <-)|now exists (b, d, i)].
Qed.

Definition links_of M (s : sum M) (ids : list (letter * positive)) : links :=
  {| on_00 := labelled false false ids; on_01 := labelled false true ids;
     on_10 := labelled true false ids; on_11 := labelled true true ids; ends := sum_rests M s |}.

(* Walks a subset and the states side by side, so that nothing is looked up. *)
Fixpoint members (S : subset) (states : array (option links)) (more : list (set * links)) : list (set * links) :=
  match S, states with
  | Cell l C r, Cell l' found r' =>
      members l l' (members r r' match C, found with Empty, _ | _, None => more | _, Some here => (C, here) :: more end)
  | _, _ => more
  end.

Lemma in_members C l S : forall states more, In (C, l) (members S states more) <->
  In (C, l) more \/ C <> Empty /\ exists i, get Empty i S = C /\ get None i states = Some l.
Proof.
  induction S as [|even IH0 D odd IH1]; intros states more.
  - split; auto. now intros [|(? & i & <- & _)].
  - destruct states as [|even' found odd']; cbn [members]; [split; auto; now intros [|(_ & i & _ & ?)]|].
    rewrite IH0, IH1. split.
    + intros [[here|(? & i & ?)]|(? & i & ?)]; [|right; split; auto; now exists (xI i)|right; split; auto; now exists (xO i)].
      destruct D, found; auto; destruct here as [[= <- <-]|]; auto; right; (split; [easy|now exists xH]).
    + intros [|(? & [i|i|] & found_C & found_l)]; cbn [get] in *; eauto 6; do 2 left.
      * destruct D, found; cbn; auto.
      * subst. destruct C; cbn; easy || auto.
Qed.

Definition read (b d : bool) (held : list (set * links)) : subset :=
  fold_left (fun S '(C, l) => include_all (half false C) (on b d l) (include_all (half true C) (on b (negb d) l) S)) held Vacant.

Lemma has_read b d held j x : has (get Empty j (read b d held)) x <->
  Exists (fun '(C, l) => exists c, has C (bit c x) /\ In j (on b (xorb c d) l)) held.
Proof.
  unfold read. rewrite <- fold_left_rev_right, Exists_exists. setoid_rewrite in_rev at 1. rewrite <- Exists_exists.
  induction (rev held) as [|[C l] others IH]; cbn [fold_right]; [now rewrite Exists_nil|].
  rewrite Exists_cons, !has_include_all, !has_half, <- IH, <- or_assoc. apply or_iff_compat_r. split.
  - intros [[]|[]]; [exists false|exists true]; now destruct d.
  - intros ([] & ? & ?); [right|left]; now destruct d.
Qed.

Definition ended (held : list (set * links)) : set :=
  fold_left (fun R '(C, l) => fold_right (fun y R => union (xor_all y C) R) R (ends l)) held Empty.

Lemma has_ended held x : has (ended held) x <-> Exists (fun '(C, l) => exists y, In y (ends l) /\ has C (N.lxor y x)) held.
Proof.
  unfold ended. rewrite <- fold_left_rev_right, Exists_exists. setoid_rewrite in_rev at 1. rewrite <- Exists_exists.
  induction (rev held) as [|[C l] others IH]; cbn [fold_right]; [now rewrite Exists_nil|].
  rewrite Exists_cons, <- IH, <- Exists_exists. clear IH.
  induction (ends l) as [|y ys IH]; cbn [fold_right]; [rewrite Exists_nil; tauto|].
  rewrite has_union, has_xor_all, Exists_cons, IH. tauto.
Qed.

Section Subsets.
  Variables (M : machine) (name : positive -> option (sum M)) (states : array (option links)).
  Hypothesis explored : forall i, summarises (sum_edges M) (links_of M) name states i.

  (* x is the value of an option of the heap with this q. *)
  Definition offers (S : subset) (q x : N) : Prop :=
    exists i s y, name i = Some s /\ sum_gives M s q y /\ has (get Empty i S) (N.lxor y x).

  Lemma some_member (P : set * links -> Prop) S : (forall l, ~ P (Empty, l)) ->
    Exists P (members S states []) <-> exists i l, get None i states = Some l /\ P (get Empty i S, l).
  Proof.
    intro none. rewrite Exists_exists. split.
    - intros ([C l] & [[]|(_ & i & <- & ?)]%in_members & ?). eauto.
    - intros (i & l & ? & holds). eexists. split; [|exact holds]. apply in_members. right. split; eauto.
      intro empty. rewrite empty in holds. now apply none in holds.
  Qed.

  Lemma linked i l : get None i states = Some l <->
    exists s ids, name i = Some s /\ l = links_of M s ids /\ get None i states = Some l /\ numbered name ids (sum_edges M s).
  Proof.
    split; [|now intros (_ & _ & _ & _ & ? & _) || firstorder]. intro found. specialize (explored i). unfold summarises in explored.
    destruct (name i) as [s|]; [|congruence]. destruct explored as (ids & ? & ?). exists s, ids. repeat split; auto. congruence.
  Qed.

  Lemma on_links b d s ids : on b d (links_of M s ids) = labelled b d ids.
  Proof. now destruct b, d. Qed.

  (* These two are Lemma 1 of the specification. *)
  Theorem offers_read S b d q x : offers S (bit b q) (bit d x) <-> offers (read b d (members S states [])) q x.
  Proof.
    unfold offers. setoid_rewrite has_read. split.
    - intros (i & s & y & named & given & value). destruct (bit_cases y) as (c & y' & ->). rewrite xor_bit in value.
      apply sum_edges_spec in given as (s' & edge & ?). specialize (explored i). unfold summarises in explored.
      rewrite named in explored. destruct explored as (ids & ? & edges).
      apply (numbered_in _ _ _ _ _ edges) in edge as (j & ? & ?). exists j, s', y'. repeat split; auto.
      apply some_member; [now intros l (? & ? & _)|]. do 2 eexists. split; [eassumption|].
      exists (xorb c d). rewrite on_links, in_labelled. now destruct c, d.
    - intros (j & s' & y & ? & ? & held). apply some_member in held; [|now intros l (? & ? & _)].
      destruct held as (i & l & (s & ids & ? & -> & _ & edges)%linked & c & ? & edge). rewrite on_links, in_labelled in edge.
      exists i, s, (bit (xorb c d) y). rewrite xor_bit, sum_edges_spec. repeat split; auto; [|now destruct c, d].
      exists s'. rewrite (numbered_in _ _ _ _ _ edges). eauto.
  Qed.

  Theorem offers_ended S x : offers S 0 x <-> has (ended (members S states [])) x.
  Proof.
    rewrite has_ended, some_member by now intros l (? & _ & ?). split.
    - intros (i & s & y & named & ?%sum_rests_spec & ?). specialize (explored i). unfold summarises in explored.
      rewrite named in explored. destruct explored as (ids & ? & _). eauto 6.
    - intros (i & l & (s & ids & ? & -> & _)%linked & y & ?%sum_rests_spec & ?). now exists i, s, y.
  Qed.

  (* Follows one q and one x. *)
  Fixpoint accepts_positive (S : subset) (q : positive) (x : N) : bool :=
    let next b := read b (N.odd x) (members S states []) in
    match q with
    | xH => contains (ended (members (next true) states [])) (N.div2 x)
    | xO q => accepts_positive (next false) q (N.div2 x)
    | xI q => accepts_positive (next true) q (N.div2 x)
    end.

  Definition accepts (S : subset) (q x : N) : bool :=
    match q with 0 => contains (ended (members S states [])) x | N.pos q => accepts_positive S q x end.

  Theorem accepts_spec S q x : accepts S q x = true <-> offers S q x.
  Proof.
    destruct q as [|q]; [now rewrite offers_ended|]. cbn [accepts]. revert S x.
    induction q; intros S x; cbn [accepts_positive]; rewrite <- (bit_odd_div2 x) at 3.
    - now rewrite IHq, <- offers_read.
    - now rewrite IHq, <- offers_read.
    - now rewrite (offers_read S true _ 0), offers_ended.
  Qed.
End Subsets.
