(* Compiles a formula, on the heaps r + q p, to a table. *)
From Mexcheck Require Import Numbers Machine Maps Formula Transducer Operations.
Local Open Scope Z_scope.
#[local] Opaque least_table agree.

Inductive term := Line (base slope : Z) | Tabled (T : table) (i : positive) | Failed.

Definition denotes (t : term) (f : N -> Z) : Prop :=
  match t with
  | Line base slope => forall q, f q = base + slope * Z.of_N q
  | Tabled T i => forall q x, runs (tabled T) i q x <-> x = f q
  | Failed => True
  end.

Lemma denotes_ext t f f' : denotes t f -> (forall q, f q = f' q) -> denotes t f'.
Proof. intros known same. destruct t; cbn in *; intros; now rewrite <- ?same. Qed.

(** * Applying an operation *)

Definition apply_to_tables (op : operation) (guesses : list Z) (T : table) i (U : table) j : term :=
  let A := product op (tabled T) (tabled U) in
  let starts := map (fun m => (m, i, j)) guesses in
  match least_table compare_together A [starts] with
  | (V, [k]) => if agree compare_together A V starts k then Tabled V k else Failed
  | _ => Failed
  end.

Definition computes op guesses (h : Z -> Z -> Z) :=
  forall x y z, (exists m, In m guesses /\ finish op m x y = Some z) <-> z = h x y.

Lemma apply_to_tables_spec op guesses h T i U j f g : computes op guesses h ->
  denotes (Tabled T i) f -> denotes (Tabled U j) g -> denotes (apply_to_tables op guesses T i U j) (fun q => h (f q) (g q)).
Proof.
  intros result is_f is_g. unfold apply_to_tables. destruct (least_table _ _ _) as [V [|k []]]; try exact I.
  destruct (agree _ _ _ _ _) eqn:same; [|exact I]. intros q z. rewrite (agree_spec _ _ _ compare_together_eq _ _ same), <- (result _ _ z). split.
  - intros (s & (m & <- & ?)%in_map_iff & (x & y & ->%is_f & ->%is_g & ?)%runs_product). eauto.
  - intros (m & ? & ?). exists (m, i, j). split; [now apply (in_map (fun m => (m, i, j)))|].
    apply runs_product. exists (f q), (g q). now rewrite (is_f q), (is_g q).
Qed.

Lemma computes_sum m i j : computes (solving i j 1) [m] (fun x y => m + i * x + j * y).
Proof. intros x y z. cbn [finish solving In]. setoid_rewrite exactly_spec. split; [intros []|exists m]; lia. Qed.

Definition identity : table := Cell Vacant (Some (Some 0, [(false, false, xH); (true, true, xH)])) Vacant.

Lemma identity_spec : denotes (Tabled identity xH) Z.of_N.
Proof.
  intro q. induction q as [|b q ? IH] using bit_induction; intro x; [rewrite runs_0; cbn; intuition (auto; congruence)|].
  destruct (zbit_cases x) as (d & x' & ->). rewrite runs_bit, bit_spec by assumption. specialize (IH x'). unfold zbit.
  destruct b, d; cbn [Z.b2z]; (split; [intros (i & [<-|[]] & ?%IH) || intros (i & [] & _)|exists xH; rewrite IH; cbn [In]]);
    try lia; (split; [now left|lia]).
Qed.

Definition tabulate (t : term) : term :=
  match t with Line base slope => apply_to_tables (solving slope 0 1) [base] identity xH identity xH | _ => t end.

Lemma tabulate_spec t f : denotes t f -> denotes (tabulate t) f.
Proof.
  destruct t; auto. intro is_f. eapply denotes_ext.
  - apply (apply_to_tables_spec _ _ _ _ _ _ _ _ _ (computes_sum _ _ _) identity_spec identity_spec).
  - intro q. cbn beta. rewrite is_f. lia.
Qed.

Definition combine op guesses (h : Z -> Z -> Z) (s t : term) : term :=
  match s, t with
  | Line x 0, Line y 0 => Line (h x y) 0
  | _, _ => match tabulate s, tabulate t with Tabled T i, Tabled U j => apply_to_tables op guesses T i U j | _, _ => Failed end
  end.

Lemma combine_spec op guesses h s t f g : computes op guesses h ->
  denotes s f -> denotes t g -> denotes (combine op guesses h s t) (fun q => h (f q) (g q)).
Proof.
  intros result is_f is_g.
  assert (denotes match tabulate s, tabulate t with Tabled T i, Tabled U j => apply_to_tables op guesses T i U j | _, _ => Failed end
            (fun q => h (f q) (g q))).
  { apply tabulate_spec in is_f, is_g. destruct (tabulate s), (tabulate t); try exact I. now apply apply_to_tables_spec. }
  destruct s as [x []| |], t as [y []| |]; try assumption. intro q. now rewrite is_f, is_g, !Z.add_0_r.
Qed.

(** * The operations of a formula *)

Definition fixed (z : Z) : term := Line z 0.

Definition weighted (i : Z) (s : term) (j : Z) (t : term) : term :=
  match s, t with
  | Line a b, Line c d => Line (i * a + j * c) (i * b + j * d)
  | _, _ => combine (solving i j 1) [0] (fun x y => 0 + i * x + j * y) s t
  end.

Definition scaled (i : Z) (t : term) := weighted i t 0 (fixed 0).
Definition minus (s t : term) := weighted 1 s (-1) t.
Definition both := combine (bitwise andb Z.land Z.land_spec) [0] Z.land.
Definition nim_add := combine (bitwise xorb Z.lxor Z.lxor_spec) [0] Z.lxor.

(* A line that never crosses 0 needs no machine. *)
Definition sign (t : term) : term :=
  let guessing _ := combine guessing_sign [0; -1] (fun x _ => sign_mask x) t (fixed 0) in
  match t with
  | Line a b => if (if a <? 0 then b <=? 0 else 0 <=? b) then fixed (sign_mask a) else guessing tt
  | _ => guessing tt
  end.

Definition quotient (t : term) (k : positive) : term :=
  let guessing _ := combine (solving 1 0 (Z.pos k)) (map (fun m => - Z.of_N m) (span 0 (N.pos k - 1))) (fun x _ => x / Z.pos k) t (fixed 0) in
  match t with
  | Line a b => if b mod Z.pos k =? 0 then Line (a / Z.pos k) (b / Z.pos k) else guessing tt
  | _ => guessing tt
  end.

Definition less (s t : term) := scaled (-1) (sign (minus s t)).
Definition negated (t : term) := minus (fixed 1) t.
Definition unequal (s t : term) := weighted 1 (less s t) 1 (less t s).
Definition lowest (t : term) := both t (scaled (-1) t).

(* The branches are functions, so that a constant condition compiles only one. *)
Definition choose (c : term) (s t : unit -> term) : term :=
  match unequal c (fixed 0) with
  | Line 0 0 => t tt
  | Line 1 0 => s tt
  | truth => weighted 1 (both (scaled (-1) truth) (s tt)) 1 (both (minus truth (fixed 1)) (t tt))
  end.

Fixpoint look_up (items : list Z) (place : Z) (t : term) : term :=
  match items with
  | [] => fixed 0
  | item :: items => choose (minus t (fixed place)) (fun _ => look_up items (place + 1) t) (fun _ => fixed item)
  end.

Lemma fixed_spec z : denotes (fixed z) (fun _ => z).
Proof. intro. lia. Qed.

Section Specifications.
  Variables (s t : term) (f g : N -> Z).
  Hypotheses (is_f : denotes s f) (is_g : denotes t g).

  Lemma weighted_spec i j : denotes (weighted i s j t) (fun q => i * f q + j * g q).
  Proof.
    pose proof (combine_spec _ _ _ s t f g (computes_sum 0 i j) is_f is_g).
    destruct s, t; try assumption. intro q. rewrite is_f, is_g. lia.
  Qed.

  Lemma bitwise_spec on_bits op spec : denotes (combine (bitwise on_bits op spec) [0] op s t) (fun q => op (f q) (g q)).
  Proof. apply combine_spec; auto. intros x y z. cbn. split; [now intros (? & ? & [=])|intros ->; eauto]. Qed.

  Lemma sign_spec : denotes (sign s) (fun q => sign_mask (f q)).
  Proof.
    enough (denotes (combine guessing_sign [0; -1] (fun x _ => sign_mask x) s (fixed 0)) (fun q => sign_mask (f q))).
    { unfold sign. destruct s as [a b| |]; try assumption. destruct (if a <? 0 then _ else _) eqn:one_sided; [|assumption].
      intro q. rewrite is_f. unfold sign_mask. destruct (Z.ltb_spec a 0), (Z.ltb_spec (a + b * Z.of_N q) 0); apply Z.leb_le in one_sided; nia. }
    apply (combine_spec _ _ (fun x _ => sign_mask x) _ _ f (fun _ => 0)); auto using fixed_spec. intros x y z. cbn [finish guessing_sign]. split.
    - intros (m & _ & ?). destruct (Z.eqb_spec m (sign_mask x)); congruence.
    - intros ->. exists (sign_mask x). rewrite Z.eqb_refl. unfold sign_mask. destruct (x <? 0); cbn; auto.
  Qed.

  Lemma quotient_spec k : denotes (quotient s k) (fun q => f q / Z.pos k).
  Proof.
    assert (result : computes (solving 1 0 (Z.pos k)) (map (fun m => - Z.of_N m) (span 0 (N.pos k - 1))) (fun x _ => x / Z.pos k)).
    { intros x y z. cbn [finish solving]. setoid_rewrite exactly_spec. setoid_rewrite in_map_iff. setoid_rewrite in_span.
      pose proof (Z.div_mod x (Z.pos k) ltac:(easy)). pose proof (Z.mod_pos_bound x (Z.pos k) eq_refl). split.
      - intros (m & (r & <- & ?) & ?). apply Z.div_unique_pos with (Z.of_N r); lia.
      - intros ->. exists (- (x mod Z.pos k)). split; [exists (Z.to_N (x mod Z.pos k))|]; lia. }
    pose proof (combine_spec _ _ _ s _ f _ result is_f (fixed_spec 0)).
    unfold quotient. destruct s as [a b| |]; try assumption. destruct (Z.eqb_spec (b mod Z.pos k) 0) as [whole|]; [|assumption].
    intro q. rewrite is_f, <- Z.div_add by easy. f_equal. apply Z.div_exact in whole; [nia|easy].
  Qed.
End Specifications.

(* Finds the function that a term denotes, from the lemmas for its parts. *)
Create HintDb terms discriminated.
#[local] Hint Opaque denotes fixed weighted combine sign quotient less unequal choose look_up : terms.
#[local] Hint Resolve fixed_spec weighted_spec bitwise_spec sign_spec quotient_spec : terms.
Ltac by_parts := unfold negated, lowest, minus, scaled, both, nim_add; eapply denotes_ext; [solve [eauto 12 with terms nocore]|intro q; cbn beta].

Lemma less_spec s t f g : denotes s f -> denotes t g -> denotes (less s t) (fun q => Z.b2z (f q <? g q)).
Proof.
  intros. unfold less. by_parts. unfold sign_mask. destruct (Z.ltb_spec (f q) (g q)), (Z.ltb_spec (1 * f q + -1 * g q) 0); easy || lia.
Qed.
#[local] Hint Resolve less_spec : terms.

Lemma unequal_spec s t f g : denotes s f -> denotes t g -> denotes (unequal s t) (fun q => Z.b2z (negb (f q =? g q))).
Proof.
  intros. unfold unequal. by_parts. destruct (Z.ltb_spec (f q) (g q)), (Z.ltb_spec (g q) (f q)), (Z.eqb_spec (f q) (g q)); easy || lia.
Qed.
#[local] Hint Resolve unequal_spec : terms.

Lemma choose_spec c s t h f g : denotes c h -> denotes (s tt) f -> denotes (t tt) g ->
  denotes (choose c s t) (fun q => if h q =? 0 then g q else f q).
Proof.
  intros is_h is_f is_g. unfold choose. pose proof (unequal_spec _ _ _ _ is_h (fixed_spec 0)) as is_truth.
  generalize dependent (unequal c (fixed 0)). intros truth is_truth.
  assert (denotes (weighted 1 (both (scaled (-1) truth) (s tt)) 1 (both (minus truth (fixed 1)) (t tt))) (fun q => if h q =? 0 then g q else f q)).
  { by_parts. destruct (h q =? 0); cbn [negb Z.b2z]; change (-1 * 0 + 0 * 0) with 0; change (1 * 0 + -1 * 1) with (-1);
      change (-1 * 1 + 0 * 0) with (-1); change (1 * 1 + -1 * 1) with 0; rewrite Z.land_m1_l, Z.land_0_l; ring. }
  destruct truth as [[|[]|] []| |]; try assumption;
    (eapply denotes_ext; [eassumption|]); intro q; specialize (is_truth q); cbn in is_truth; now destruct (h q =? 0).
Qed.
#[local] Hint Extern 1 (denotes (choose _ _ _) _) => eapply choose_spec; cbn beta : terms.

Lemma look_up_spec items t f : denotes t f -> forall place,
  denotes (look_up items place t) (fun q => if f q <? place then 0 else nth (Z.to_nat (f q - place)) items 0).
Proof.
  intro. induction items as [|item items IH]; intro place; cbn [look_up].
  - by_parts. now destruct (f q <? place), (Z.to_nat (f q - place)).
  - specialize (IH (place + 1)). by_parts.
    destruct (Z.eqb_spec (1 * f q + -1 * place) 0), (Z.ltb_spec (f q) place), (Z.ltb_spec (f q) (place + 1)); try lia.
    + now replace (f q - place) with 0 by lia.
    + now replace (Z.to_nat (f q - place)) with (S (Z.to_nat (f q - (place + 1)))) by lia.
Qed.
#[local] Hint Resolve look_up_spec : terms.

(** * The compiler *)

Definition constant_of (t : term) : option Z := match t with Line k 0 => Some k | _ => None end.

Lemma constant_of_spec t f k : denotes t f -> constant_of t = Some k -> forall q, f q = k.
Proof. destruct t as [? []| |]; try discriminate. intros is_f [= <-] q. rewrite is_f. lia. Qed.

Fixpoint compile (F : formula) (n : term) : term :=
  match F with
  | Int z => fixed z
  | Heap => n
  | Neg x => scaled (-1) (compile x n)
  | Add x y => weighted 1 (compile x n) 1 (compile y n)
  | Sub x y => minus (compile x n) (compile y n)
  | Mul x y =>
      let (s, t) := (compile x n, compile y n) in
      match constant_of s, constant_of t with Some k, _ => scaled k t | _, Some k => scaled k s | _, _ => Failed end
  | Div x y => match constant_of (compile y n) with Some (Z.pos k) => quotient (compile x n) k | _ => Failed end
  | Mod x y =>
      let t := compile x n in
      match constant_of (compile y n) with Some (Z.pos k) => weighted 1 t (Z.neg k) (quotient t k) | _ => Failed end
  | Less x y => less (compile x n) (compile y n)
  | At_most x y => negated (less (compile y n) (compile x n))
  | Greater x y => less (compile y n) (compile x n)
  | At_least x y => negated (less (compile x n) (compile y n))
  | Equal x y => negated (unequal (compile x n) (compile y n))
  | Unequal x y => unequal (compile x n) (compile y n)
  | Not x => negated (unequal (compile x n) (fixed 0))
  | And x y => choose (compile x n) (fun _ => compile y n) (fun _ => fixed 0)
  | Or x y => let t := compile x n in choose t (fun _ => t) (fun _ => compile y n)
  | If c x y => choose (compile c n) (fun _ => compile x n) (fun _ => compile y n)
  | Index items x => look_up items 0 (compile x n)
  | Lowbit x => lowest (compile x n)
  | Is_pow2 x => let t := compile x n in both (less (fixed 0) t) (negated (unequal (lowest t) t))
  | Xor x y => nim_add (compile x n) (compile y n)
  end.

Theorem compile_spec F n heap : denotes n heap -> denotes (compile F n) (fun q => evaluate F (heap q)).
Proof.
  intro. induction F; cbn [compile evaluate]; cbn zeta;
    try (by_parts; rewrite ?Z.leb_antisym, ?Z.sub_0_r; first [reflexivity|lia|now destruct (_ <? _)|now destruct (_ =? _)]).
  - destruct (constant_of (compile F1 n)) eqn:known; [by_parts; rewrite (constant_of_spec _ _ _ IHF1 known); lia|]. clear known.
    destruct (constant_of (compile F2 n)) eqn:known; [by_parts; rewrite (constant_of_spec _ _ _ IHF2 known); lia|exact I].
  - destruct (constant_of _) as [[|k|]|] eqn:known; [exact I| |exact I..]. by_parts. now rewrite (constant_of_spec _ _ _ IHF2 known).
  - destruct (constant_of _) as [[|k|]|] eqn:known; [exact I| |exact I..]. by_parts.
    rewrite (constant_of_spec _ _ _ IHF2 known), Z.mod_eq by easy. lia.
  - by_parts. unfold lowbit. f_equal. lia.
  - by_parts. unfold lowbit. replace (-1 * _ + 0 * 0) with (- evaluate F (heap q)) by lia. destruct (0 <? _); now destruct (_ =? _).
Qed.
