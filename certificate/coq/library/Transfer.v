(* Moves a relation from one game to an equal one. *)
From Mexcheck Require Import Numbers Reader Lifting Equal.

(* Past e', the game's relation says of each heap what the other's says of its counterpart. *)
Definition is_moved (shift e e' : Z) (p s : N) (S S' : list N) : bool :=
  (0 <? p) && (0 <=? e')%Z && (shift <=? e' + 1)%Z && (e + shift <=? e')%Z and_also
  every (Z.to_N e' + 1) (Z.to_N e' + p) (fun m => rise p s S' m =? rise p s S (counterpart shift m)).

Lemma is_moved_spec shift e e' p s S S' w : is_moved shift e e' p s S S' = true -> regular w e p s S ->
  0 < p /\ (0 <= e')%Z /\ (shift <= e' + 1)%Z /\ regular (fun m => w (counterpart shift m)) e' p s S'.
Proof.
  unfold is_moved. rewrite and_also_spec, !andb_true_iff, !Z.leb_le, N.ltb_lt, every_spec. intros [[[[positive ?] ?] ?] rises] related.
  do 3 (split; [easy|]). intros m ?. destruct (family_of (Z.to_N e') p m positive ltac:(lia)) as (r & q & ? & ->).
  apply follows_rise. rewrite rise_periods, (proj1 (N.eqb_eq _ _) (rises r ltac:(lia))), <- (rise_periods p s S positive _ q) by easy.
  assert (along : forall d, counterpart shift (r + d) = counterpart shift r + d) by (unfold counterpart; lia).
  rewrite <- N.add_assoc, !along, N.add_assoc. apply follows_rise, related. unfold counterpart. lia.
Qed.

Theorem equal {one other} (R : reader one) (R' : reader other) e e' p s S S' shift :
  obeys other (fun w => regular w e p s S) -> obeys one (fun v => regular v e' p s S') -> is_moved shift e e' p s S S' = true ->
  on_both R R' shift (Z.to_N e' + p) (agree shift (Z.to_N e' + p)) = true -> are_equal one other shift.
Proof.
  intros [_ known] [_ own] moved. apply by_both. intros v w related%own (? & ? & ? & related')%known%(is_moved_spec _ _ _ _ _ _ _ _ moved).
  rewrite agree_spec. intros start m. induction m as [m IH] using strong_induction. intro.
  destruct (N.le_gt_cases m (Z.to_N e' + p)); [now apply start|]. replace m with (m - p + p) by lia.
  specialize (related (m - p) ltac:(lia)). specialize (related' (m - p) ltac:(lia)). apply follows_rise in related, related'.
  now rewrite related, related', IH by lia.
Qed.

Theorem unequal {one other shift} (claimed : are_equal one other shift) e e' p s S S' :
  obeys other (fun w => regular w e p s S) -> (obeys one (fun v => regular v e' p s S') -> False) -> is_moved shift e e' p s S S' = true -> False.
Proof.
  apply are_equal_iff in claimed as (? & [w Hw] & same). intros [_ known] wrong moved. apply wrong. split; [easy|]. intros v Hv m ?.
  destruct (is_moved_spec _ _ _ _ _ _ _ w moved (known w Hw)) as (_ & ? & ? & related).
  unfold follows. rewrite !(same v w) by (assumption || lia). now apply related.
Qed.
