(* The mex is unique. *)
From Mexcheck Require Import Numbers.

(* Only the numbers up to the mex decide it. *)
Lemma mex_agree A B a b :
  is_mex A a -> is_mex B b -> (forall x, x <= a -> B x <-> A x) -> b = a.
Proof.
  intros [notA allA] [notB allB] same. destruct (N.lt_trichotomy a b) as [L|[L|L]]; auto.
  - destruct notA. apply same; auto. lia.
  - destruct notB. apply same; auto. lia.
Qed.

Lemma mex_unique A a b : is_mex A a -> is_mex A b -> b = a.
Proof. intros Ha Hb. now apply (mex_agree A A). Qed.

Lemma mex_iff A B m : (forall x, A x <-> B x) -> is_mex A m <-> is_mex B m.
Proof. intro same. unfold is_mex. now setoid_rewrite same. Qed.
