(* A relation as a function on all heaps, and as the machines that describe it. *)
From Mexcheck Require Import Numbers Lifting Machine.

Section Linear.
  Variables (e p s : N) (S : list N).
  Hypothesis p_positive : 0 < p.

  (* The function f: v up to e + p, and then the relation. *)
  Definition continued (v : N -> N) (n : N) : N :=
    if n <=? e then v n else let r := e + 1 + (n - e - 1) mod p in v r + (n - e - 1) / p * rise p s S r.

  Lemma continued_family v r q : e < r <= e + p -> continued v (r + q * p) = v r + q * rise p s S r.
  Proof.
    intro. unfold continued. destruct (N.leb_spec (r + q * p) e); [lia|].
    rewrite <- (N.div_unique _ p q (r - e - 1)), <- (N.mod_unique _ p q (r - e - 1)) by lia.
    now replace (e + 1 + (r - e - 1)) with r by lia.
  Qed.

  Lemma continued_follows v n : e < n -> follows (continued v) p s S n.
  Proof.
    intros (r & q & ? & ->)%(family_of e p _ p_positive). apply follows_rise.
    replace (r + q * p + p) with (r + (q + 1) * p) by lia. rewrite !continued_family, (rise_periods p s S); lia.
  Qed.

  Lemma continued_same v : (forall n, e < n -> follows v p s S n) -> forall n, v n = continued v n.
  Proof.
    intros related n. destruct (N.le_gt_cases n e) as [early%N.leb_le|(r & q & ? & ->)%(family_of e p _ p_positive)].
    { unfold continued. now rewrite early. }
    rewrite continued_family by assumption. apply follows_periods; auto. intros. apply related. lia.
  Qed.

  (* The machines of the relation's lift to e' and p'. *)
  Definition lifts_to (e' p' : N) : bool := (e <=? e') && (p' =? p' / p * p).
  Definition linear_start (v : N -> N) (p' r : N) : state linear := (v r, p' / p * rise p s S r).

  Lemma linear_describes v e' p' : lifts_to e' p' = true -> (forall n, e < n -> follows v p s S n) ->
    describes linear (linear_start v p') e' p' v.
  Proof.
    intros [?%N.leb_le multiple%N.eqb_eq]%andb_true_iff related r ? q x. cbn [gives linear linear_start fst snd].
    rewrite multiple at 2. rewrite !N.mul_assoc, (follows_periods p s S); [easy..|]. intros. apply related. lia.
  Qed.
End Linear.
