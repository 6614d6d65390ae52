(* Takes a family's statement apart into its members'. *)
From Mexcheck Require Import Numbers Reader Terms.
Local Open Scope Z_scope.

Lemma in_counting count : forall first n, In n (counting first count) <-> first <= n < first + Z.of_nat count.
Proof. induction count; intros; cbn [counting In]; [|rewrite IHcount]; lia. Qed.

Section Loop.
  Variables (P : Z -> Prop) (within : Z -> Prop).

  Lemma keeping_all : (forall x, within x -> true = true -> P x) -> forall x, within x -> P x.
  Proof. auto. Qed.

  Lemma keeping_equal f g : (forall x, within x -> (f x =? g x) = true -> P x) -> forall x, within x -> f x = g x -> P x.
  Proof. intros all x ? ?%Z.eqb_eq. auto. Qed.

  Lemma listed kept first last members : filter kept (from_to first last) = members -> Forall P members ->
    forall x, first <= x <= last -> kept x = true -> P x.
  Proof. intros <- all x ? ?. rewrite Forall_forall in all. apply all, filter_In. split; auto. apply in_counting. lia. Qed.

  Lemma two_ranges first middle last : (forall x, first <= x <= middle -> P x) -> (forall x, middle + 1 <= x <= last -> P x) ->
    forall x, first <= x <= last -> P x.
  Proof. intros low high x ?. destruct (Z.le_gt_cases x middle); [apply low|apply high]; lia. Qed.

  Lemma halves a b : Forall P a -> Forall P b -> Forall P (a ++ b).
  Proof. intros. now apply Forall_app. Qed.

  Lemma at_one x : ~ P x -> ~ forall x, P x.
  Proof. auto. Qed.
End Loop.

Lemma in_order a b (Q : Prop) : (a <=? b) = true -> Q -> a <= b /\ Q.
Proof. now intros ?%Z.leb_le. Qed.

Lemma regrouped it (A B C : property) : obeys it (fun v => A v /\ B v /\ C v) -> obeys it (fun v => (A v /\ B v) /\ C v).
Proof. intro all. apply (obeys_weaker _ _ all). tauto. Qed.

Lemma supposing (A B : Prop) : A -> ~ B -> ~ (A -> B).
Proof. auto. Qed.

Lemma second_part (A B : Prop) : ~ B -> ~ (A /\ B).
Proof. tauto. Qed.

(* Gives the outermost loop a condition of the form kept x = true. *)
Ltac with_test :=
  lazymatch goal with
  | |- forall x, @?within x -> @eq Z (@?f x) (@?g x) -> @?P x => refine (keeping_equal P within f g _)
  | |- forall x, _ -> @eq bool _ true -> _ => idtac
  | |- forall x, @?within x -> @?P x => refine (keeping_all P within _)
  end; cbv beta.

(* Writes a member's word and games as the statement of a single claim has them. *)
Ltac as_single :=
  unfold has_word; try lazymatch goal with |- context [fun v => (_ /\ _) /\ _] => apply regrouped end;
  repeat match goal with
  | |- context [subtraction ?set] => let g := eval vm_compute in (subtraction set) in change (subtraction set) with g
  | |- context [all_but ?set] => let g := eval vm_compute in (all_but set) in change (all_but set) with g
  end.

(* Settles what a member's statement says of the signs of its numbers. *)
Ltac signs := repeat lazymatch goal with |- ?a <= ?b /\ ?Q => refine (in_order a b Q _ _); [computed|] end; as_single.

Ltac with_numbers Q :=
  lazymatch Q with
  | let x : Z := ?term in @?rest x => let n := eval lazy in term in let Q := eval cbv beta in (rest n) in with_numbers Q
  | _ => Q
  end.

(* A goal for each member listed. So that the proof stays shallow and small, the list is halved, and the claim is named. *)
Ltac each_listed :=
  lazymatch goal with |- Forall ?P ?all =>
    let claim := fresh in pose (claim := P); change (Forall claim all);
    let rec halve members :=
      lazymatch members with
      | [] => exact (Forall_nil claim)
      | [?x] => refine (@Forall_cons Z claim x [] _ (Forall_nil claim));
                let Q := eval cbv beta in (P x) in let Q := with_numbers Q in change Q; clear claim
      | ?a ++ ?b => refine (halves claim a b _ _); [halve a|halve b]
      | _ => lazymatch eval cbv in (let half := Nat.div2 (length members) in (firstn half members, skipn half members)) with
             | (?a, ?b) => refine (halves claim a b _ _); [halve a|halve b]
             end
      end in
    halve all
  end.

Ltac members := each_listed; signs.

(* A goal for each pass of an endless loop, in order. A bounded family has one for each block that holds members: those whose
   parameters agree, but for the last one modulo 256. Each tactic is slower for every goal that is open. *)
Ltac each :=
  lazymatch goal with
  | |- forall x : Z, ?first <= x <= ?last -> @?P x =>
      lazymatch eval vm_compute in (if first / 256 <? last / 256 then Some ((first / 256 + last / 256) / 2 * 256 + 255) else None) with
      | Some ?middle => refine (two_ranges P first middle last _ _); cbv beta; [> each ..]
      | None => with_test; lazymatch goal with |- forall x, _ -> @?kept x = true -> @?P x =>
          let values := eval vm_compute in (filter kept (from_to first last)) in
          refine (listed P kept first last values _ _); [vm_cast_no_check (eq_refl values)|];
          lazymatch goal with
          | |- Forall _ [] => exact (Forall_nil P)
          | |- Forall (fun _ => forall _ : Z, _) _ => each_listed; [> each ..]
          | |- _ => idtac
          end
        end
      end
  | |- _ => idtac
  end.

(* Leaves it to show that the statement is false of one member. *)
Ltac fails_at values :=
  lazymatch goal with
  | |- ~ (forall x : Z, @?P x) => lazymatch values with ?x :: ?later => refine (at_one P x _); cbv beta; fails_at later end
  | |- ~ (?A -> ?B) => refine (supposing A B _ _); [now vm_compute|fails_at values]
  | |- ~ (?a <= ?b /\ ?B) => refine (second_part (a <= b) B _); fails_at values
  | |- ~ (let _ := _ in _) => cbv zeta; fails_at values
  | |- _ => as_single
  end.
