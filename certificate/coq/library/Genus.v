(* A solver for the genus of a small position, and its soundness. *)
From Coq Require Import Permutation FMapPositive.
From Mexcheck Require Import Numbers Moves Misere Play Presentation.

(** * Values *)

Lemma worth_permuted last : forall X v, worth last X v -> forall X', Permutation X X' -> worth last X' v.
Proof.
  fix IH 3. intros X _ [none|v [Y some] others lower] X' order; pose proof (step_permuted mixed_moves _ _ (Permutation_sym order)) as back.
  - apply ended. now intros Y (? & []%none & _)%back.
  - apply by_mex.
    + destruct (step_permuted mixed_moves _ _ order _ some) as (? & ? & _). eauto.
    + intros Z' (Z & option & ?)%back. destruct (others _ option) as (w & ? & value). exists w. split; [easy|now apply (IH _ _ value)].
    + intros w less. destruct (lower w less) as (Z & option & value).
      destruct (step_permuted mixed_moves _ _ order _ option) as (Z' & ? & ?). exists Z'. split; [easy|now apply (IH _ _ value)].
Qed.

Lemma worth_unique last : forall X v, worth last X v -> forall v', worth last X v' -> v = v'.
Proof.
  fix IH 3. intros X _ [none|v [Y some] others lower] _ [none'|v' [Y' some'] others' lower'];
    [easy|now apply none in some'|now apply none' in some|].
  destruct (N.lt_trichotomy v v') as [less|[|less]]; [|easy|].
  - destruct (lower' _ less) as (Z & option & value'). destruct (others _ option) as (w & differs & value). destruct (differs (IH _ _ value _ value')).
  - destruct (lower _ less) as (Z & option & value). destruct (others' _ option) as (w & differs & value'). destruct (differs (eq_sym (IH _ _ value _ value'))).
Qed.

Lemma moves_listed g n left : playable g = true ->
  mixed_moves (g, n) left <-> In left (map (map (pair g)) (all_moves g n)).
Proof.
  intro. rewrite in_map_iff. unfold mixed_moves. cbn [fst snd].
  split; intros (sizes & ? & ?); exists sizes; [rewrite all_moves_spec|rewrite <- all_moves_spec]; auto.
Qed.

Lemma step_from_one X Y : step mixed_moves ((nim, 1) :: X) Y <-> Y = X \/ exists X', step mixed_moves X X' /\ Y = (nim, 1) :: X'.
Proof.
  split.
  - inversion_clear 1 as [? ? ? legal|]; [|eauto]. apply moves_listed in legal as [<-|[]]; [now left|easy].
  - intros [->|(? & ? & ->)]; [apply (in_first _ _ []), moves_listed; [easy|now left]|now apply in_rest].
Qed.

Lemma flip_spec v : exists half, v = 2 * half /\ N.lxor v 1 = v + 1 \/ v = 2 * half + 1 /\ N.lxor v 1 = 2 * half.
Proof. exists (N.div2 v). destruct v as [|[]]; cbn; auto. Qed.

Lemma add_one : forall X v, worth 1 X v -> worth 1 ((nim, 1) :: X) (N.lxor v 1).
Proof.
  fix IH 3. intros X v known. assert (take : step mixed_moves ((nim, 1) :: X) X) by (apply step_from_one; auto).
  generalize known. destruct known as [none|v _ others lower]; intro known; apply by_mex; eauto.
  - intros Y [->|(? & []%none & _)]%step_from_one. now exists 1.
  - cbn. lia.
  - destruct (flip_spec v). intros Y [->|(Z & option & ->)]%step_from_one; [exists v; split; [lia|easy]|].
    destruct (others _ option) as (w & ? & value). exists (N.lxor w 1). split; [destruct (flip_spec w); lia|exact (IH _ _ value)].
  - intros w ?. destruct (N.eq_dec w v) as [->|]; [eauto|].
    destruct (lower (N.lxor w 1)) as (Z & ? & value); [destruct (flip_spec v), (flip_spec w); lia|].
    exists ((nim, 1) :: Z). split; [now apply in_rest|]. apply IH in value. now rewrite N.lxor_assoc, N.lxor_0_r in value.
Qed.

(* The values of X's options are those listed. *)
Definition option_values last (X : position) (values : list N) : Prop :=
  (forall Y, step mixed_moves X Y -> exists w, In w values /\ worth last Y w) /\
  (forall w, In w values -> exists Y, step mixed_moves X Y /\ worth last Y w).

Definition gives (last : N) (values : list N) (v : N) : bool :=
  match values with
  | [] => v =? last
  | _ => negb (member v values) && forallb (fun w => member w values) (range 0 (N.to_nat v))
  end.

Lemma gives_worth last X values v : option_values last X values -> gives last values v = true -> worth last X v.
Proof.
  intros [all each]. destruct values as [|first more] eqn:E.
  - intros ->%N.eqb_eq. apply ended. now intros Y (? & [] & _)%all.
  - unfold gives. rewrite andb_true_iff, forallb_forall. intros [absent present]. apply by_mex.
    + destruct (each first) as (? & ? & _); [now left|eauto].
    + intros Y (w & ? & ?)%all. exists w. split; auto. intros ->. now destruct (member_spec v (first :: more)).
    + intros w ?. apply each. specialize (present w). rewrite in_range in present.
      destruct (member_spec w (first :: more)); auto. discriminate present. lia.
Qed.

(** * The recurrence *)

Definition genus : Type := N * list N.
Definition is_genus (X : position) (symbol : genus) := has_genus X (fst symbol) (snd symbol).

Definition values_at (options : list genus) (terms : list N) (k : nat) : list N :=
  match k with O => [] | S k => [term terms k; N.lxor (term terms k) 1] end ++ map (fun symbol => term (snd symbol) k) options.

Definition settled (options : list genus) : nat := list_max (map (fun symbol => length (snd symbol)) options).

Definition recurs (options : list genus) (symbol : genus) : bool :=
  gives 0 (map fst options) (fst symbol) &&
  forallb (fun k => gives 1 (values_at options (snd symbol) k) (term (snd symbol) k)) (seq 0 (3 + settled (symbol :: options))).

Lemma term_repeats k : forall terms, (length terms <= S k)%nat -> term terms (S (S k)) = term terms k.
Proof.
  induction k as [|k IH]; intros [|x [|]] short; cbn [length] in *; try easy || lia.
  - cbn. now rewrite N.lxor_assoc, N.lxor_0_r.
  - apply (IH [N.lxor x 2]). cbn. lia.
  - apply (IH (_ :: _)). cbn [length]. lia.
Qed.

Lemma recurs_for_ever options symbol : recurs options symbol = true ->
  forall k, gives 1 (values_at options (snd symbol) k) (term (snd symbol) k) = true.
Proof.
  intros [_ early]%andb_true_iff k. rewrite forallb_forall in early. induction k as [k IH] using lt_wf_ind.
  destruct (Nat.lt_ge_cases k (3 + settled (symbol :: options))) as [|late]; [apply early, in_seq; lia|].
  destruct k as [|[|[|k]]]; try lia. rewrite <- (IH (S k)) by lia.
  assert (short : (settled (symbol :: options) <= k)%nat) by lia.
  apply list_max_le in short. rewrite Forall_map, Forall_forall in short. cbn [In] in short.
  unfold values_at. rewrite !(term_repeats _ (snd symbol)) by auto. do 2 f_equal.
  apply map_ext_in. intros. apply term_repeats. auto.
Qed.

Lemma step_from_twos k Y : step mixed_moves (repeat (nim, 2) k) Y ->
  exists j, k = S j /\ (Permutation (repeat (nim, 2) j) Y \/ Permutation ((nim, 1) :: repeat (nim, 2) j) Y).
Proof.
  intros (h & left & rest & legal & before%Permutation_sym%Permutation_repeat & after%Permutation_sym)%step_place.
  destruct k as [|j]; [easy|]. injection before as -> ->. exists j.
  apply moves_listed in legal as [<-|[<-|[]]]; auto.
Qed.

Theorem recurrence X options symbol :
  (forall Y, step mixed_moves X Y -> exists s, In s options /\ is_genus Y s) ->
  (forall s, In s options -> exists Y, step mixed_moves X Y /\ is_genus Y s) ->
  recurs options symbol = true -> is_genus X symbol.
Proof.
  intros all each checked. split.
  - apply andb_true_iff, proj1 in checked. revert checked. apply gives_worth. split.
    + intros Y (s & ? & ? & _)%all. eauto using in_map.
    + intros w (s & <- & (Y & ? & ? & _)%each)%in_map_iff. eauto.
  - intro k. induction k as [k IH] using lt_wf_ind. generalize (recurs_for_ever _ _ checked k). apply gives_worth. split.
    + intros W [(T & (j & -> & order)%step_from_twos & ->)|(Y & (s & ? & _ & ?)%all & ->)]%step_app.
      * specialize (IH j (Nat.lt_succ_diag_r _)). destruct order as [order|order]; [|apply add_one in IH];
          eapply worth_permuted in IH; try exact (Permutation_app_tail X order); eexists; (split; [|exact IH]); cbn; auto.
      * exists (term (snd s) k). split; auto. apply in_or_app. right. apply in_map_iff. eauto.
    + intros w [added|(s & <- & (Y & ? & _ & ?)%each)%in_map_iff]%in_app_or; [|eauto using step_right].
      destruct k as [|j]; [easy|]. specialize (IH j (Nat.lt_succ_diag_r _)).
      destruct added as [<-|[<-|[]]]; [|apply add_one in IH]; eexists; (split; [|exact IH]);
        [apply (in_first _ _ [])|apply (in_first _ _ [(nim, 1)])]; apply moves_listed; compute; auto.
Qed.

Lemma genus_permuted X X' symbol : Permutation X X' -> is_genus X symbol -> is_genus X' symbol.
Proof. intros ? [? ?]. split; eauto using worth_permuted, Permutation_app_head. Qed.

(** * The solver. Its guess at each genus is checked by recurs. *)

Definition least_missing (last : N) (values : list N) : N :=
  match values with
  | [] => last
  | _ => fold_left (fun m w => if m =? w then N.succ m else m) (sorted values) 0
  end.

Definition guess (options : list genus) : genus :=
  let extend terms k := terms ++ [least_missing 1 (values_at options terms k)] in
  let trim x rest := match rest with [y] => if y =? N.lxor x 2 then [x] else [x; y] | _ => x :: rest end in
  (least_missing 0 (map fst options), fold_right trim [] (fold_left extend (seq 0 (2 + settled options)) [])).

Section Solver.
  (* A heap is one number: its size times the number of games, plus its game's place in this list. *)
  Variable games : list ruleset.
  Let count := N.max 1 (N.of_nat (length games)).

  Definition decode (h : N) : ruleset * N := (nth (N.to_nat (h mod count)) games nim, h / count).

  Fixpoint options_of (X : list N) : list (list N) :=
    match X with
    | [] => []
    | h :: rest =>
        map (fun sizes => map (fun n => h mod count + n * count) sizes ++ rest) (all_moves (fst (decode h)) (snd (decode h))) ++
        map (cons h) (options_of rest)
    end.

  Definition memory := PositiveMap.t (list N * genus).

  Definition key (X : list N) : positive := N.succ_pos (fold_left (fun key h => N.land (key * 67 + h) 1073741823) X 0).

  Definition recall (known : memory) (X : list N) : option genus :=
    match PositiveMap.find (key X) known with Some (Y, symbol) => if same Y X then Some symbol else None | None => None end.

  Fixpoint solve_each (solve : memory -> list N -> option (memory * genus)) (known : memory) (Xs : list (list N)) :=
    match Xs with
    | [] => Some (known, [])
    | X :: Xs =>
        match solve known (sorted X) with
        | Some (known, symbol) =>
            match solve_each solve known Xs with Some (known, symbols) => Some (known, symbol :: symbols) | None => None end
        | None => None
        end
    end.

  Fixpoint solve (depth : nat) (known : memory) (X : list N) : option (memory * genus) :=
    match recall known X, depth with
    | Some symbol, _ => Some (known, symbol)
    | None, O => None
    | None, S depth =>
        match solve_each (solve depth) known (options_of X) with
        | Some (known, options) =>
            let symbol := guess options in
            if recurs options symbol then Some (PositiveMap.add (key X) (X, symbol) known, symbol) else None
        | None => None
        end
    end.

  Definition check (X : list N) (base : N) (terms : list N) : bool :=
    forallb playable games &&
    match solve plenty (PositiveMap.empty _) X with Some (_, (b, ts)) => same (b :: ts) (base :: terms) | None => false end.

  Let right (known : memory) := forall k X symbol, PositiveMap.find k known = Some (X, symbol) -> is_genus (map decode X) symbol.
  Let sound (solve : memory -> list N -> option (memory * genus)) :=
    forall known X known' symbol, right known -> solve known X = Some (known', symbol) -> right known' /\ is_genus (map decode X) symbol.

  Lemma solve_each_sound solver : sound solver -> forall Xs known known' symbols,
    right known -> solve_each solver known Xs = Some (known', symbols) ->
    right known' /\ Forall2 is_genus (map (map decode) Xs) symbols.
  Proof.
    intro solves. induction Xs as [|X Xs IH]; cbn; intros known known' symbols ?; [intros [= <- <-]; auto|].
    destruct (solver _ _) as [[]|] eqn:first; [|easy]. apply solves in first as [? first]; auto.
    destruct (solve_each _ _ _) as [[]|] eqn:rest; [|easy]. apply IH in rest as []; auto. intros [= <- <-].
    eauto using genus_permuted, Permutation_map, sorted_spec.
  Qed.

  Section Playable.
    Hypothesis all_playable : forallb playable games = true.

    Lemma options_listed X : forall W, step mixed_moves (map decode X) W <-> In W (map (map decode) (options_of X)).
    Proof.
      induction X as [|h X IH]; intro W; [easy|]. cbn [map options_of]. rewrite map_app, in_app_iff, !map_map, !in_map_iff.
      assert (is_playable : playable (fst (decode h)) = true).
      { rewrite forallb_forall in all_playable. cbn [decode fst]. edestruct (fun i => nth_in_or_default i games nim) as [| ->]; eauto. }
      assert (parts : forall sizes, map decode (map (fun n => h mod count + n * count) sizes ++ X) = map (pair (fst (decode h))) sizes ++ map decode X).
      { intro. rewrite map_app, map_map. f_equal. apply map_ext. intro n. assert (nonzero : count <> 0) by lia.
        pose proof (N.mod_lt h _ nonzero). unfold decode. cbn [fst].
        now rewrite mod_add_periods, N.div_add, (N.mod_small (h mod count)), (N.div_small (h mod count)). }
      setoid_rewrite parts. cbn [map]. split.
      - inversion_clear 1 as [? ? ? legal|? ? ? later].
        + apply (moves_listed _ _ _ is_playable), in_map_iff in legal as (sizes & <- & ?). eauto.
        + apply IH, in_map_iff in later as (Y & <- & ?). eauto.
      - intros [(sizes & <- & ?)|(Y & <- & ?)]; [apply in_first, (moves_listed _ _ _ is_playable)|apply in_rest, IH]; now apply in_map.
    Qed.

    Lemma solve_sound depth : sound (solve depth).
    Proof.
      induction depth as [|depth IH]; intros known X known' symbol all_right; cbn [solve];
        (destruct (recall known X) eqn:recalled; [unfold recall in recalled;
          destruct (PositiveMap.find _ _) as [[Y]|] eqn:?; [|easy]; destruct (same Y X) eqn:E; [|easy];
          apply same_spec in E as ->; injection recalled as ->; intros [= <- <-]; eauto|]); [easy|].
      destruct (solve_each _ _ _) as [[more options]|] eqn:solved; [|easy].
      apply (solve_each_sound _ IH) in solved as [? paired]; auto. cbv zeta. generalize (guess options). intro found.
      destruct (recurs _ _) eqn:checked; [|easy]. intros [= <- <-].
      assert (is_genus (map decode X) found).
      { revert checked. apply recurrence; setoid_rewrite options_listed; clear - paired;
          (induction paired as [|? ? ? ? ? _ IH]; [easy|]); cbn [In]; intros ? [<-|(? & ? & ?)%IH]; eauto. }
      split; auto. intros k Y s. rewrite PositiveMapAdditionalFacts.gsspec. destruct (PositiveMap.E.eq_dec _ _); [now intros [= <- <-]|eauto].
    Qed.
  End Playable.

  Theorem check_sound X base terms : check X base terms = true -> has_genus (map decode X) base terms.
  Proof.
    unfold check. generalize plenty. intros depth [all_playable found]%andb_true_iff.
    destruct (solve _ _ _) as [[known [b ts]]|] eqn:solved; [|easy]. apply same_spec in found. injection found as <- <-.
    apply (solve_sound all_playable) in solved as [_ ?]; auto. intros k Y s. now rewrite PositiveMap.gempty.
  Qed.
End Solver.

Lemma another_genus X base terms base' terms' k : has_genus X base terms ->
  (base =? base') && (term terms (N.to_nat k) =? term terms' (N.to_nat k)) = false -> ~ has_genus X base' terms'.
Proof.
  intros [normal misere] differs [normal' misere'].
  now rewrite (worth_unique _ _ _ normal _ normal'), (worth_unique _ _ _ (misere _) _ (misere' _)), !N.eqb_refl in differs.
Qed.

Ltac by_search games heaps := apply (check_sound games heaps); vm_cast_no_check (eq_refl true).
Ltac by_true_genus games heaps base terms k :=
  apply (another_genus _ base terms _ _ k); [by_search games heaps|vm_cast_no_check (eq_refl false)].
