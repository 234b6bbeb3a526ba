module

public import Mathlib.Analysis.Normed.Module.Basic

/-!
# Bounds on the first and second differences of a function of several variables

Maurer and Pontil measure a function `f` of `n` variables by two seminorms: the largest change in
`f` when one argument changes, and `n` times the largest mixed second difference. We work with upper
bounds on them, so that no supremum can take a junk value.

## Main definitions

* `Concentration.diff k y y' f`: the change in `f` when its `k`-th argument goes from `y'` to `y`.
* `Concentration.HasBoundedDifferences f c`: the `k`-th argument moves `f` by at most `c k`.
* `Concentration.SeminormsLE f M J`: the two seminorms of `f` are at most `M` and `J`.
* `Concentration.HasWeakInteractions f a b`: they are at most `a / n` and `b / n`.

## References

* A. Maurer and M. Pontil, *Empirical bounds for functions with weak interactions* (2018)
-/

open Function

@[expose] public section

namespace Concentration

variable {ι E : Type*} [DecidableEq ι] {X : ι → Type*} [SeminormedAddCommGroup E]
  {f g : (∀ i, X i) → E} {M J M' J' a b a' b' : ℝ} {c : ι → ℝ}

/-- The change in `f` when its `k`-th argument goes from `y'` to `y`. -/
def diff (k : ι) (y y' : X k) (f : (∀ i, X i) → E) (x : ∀ i, X i) : E :=
  f (update x k y) - f (update x k y')

lemma diff_add (k : ι) (y y' : X k) :
    diff k y y' (fun x ↦ f x + g x) = fun x ↦ diff k y y' f x + diff k y y' g x :=
  funext fun _ ↦ add_sub_add_comm ..

lemma diff_neg (k : ι) (y y' : X k) : diff k y y' (fun x ↦ -f x) = fun x ↦ -diff k y y' f x :=
  funext fun _ ↦ (neg_sub' ..).symm

lemma diff_const (k : ι) (y y' : X k) (e : E) : diff k y y' (fun _ ↦ e) = fun _ ↦ 0 :=
  funext fun _ ↦ sub_self e

lemma diff_smul [NormedSpace ℝ E] (k : ι) (y y' : X k) (r : ℝ) :
    diff k y y' (fun x ↦ r • f x) = fun x ↦ r • diff k y y' f x :=
  funext fun _ ↦ (smul_sub ..).symm

/-! ### Bounded differences -/

/-- A change of the `k`-th argument moves `f` by at most `c k`. -/
def HasBoundedDifferences (f : (∀ i, X i) → E) (c : ι → ℝ) : Prop :=
  ∀ k y y' x, ‖diff k y y' f x‖ ≤ c k

namespace HasBoundedDifferences

lemma of_update (h : ∀ k x y, ‖f (update x k y) - f x‖ ≤ c k) : HasBoundedDifferences f c :=
  fun k y y' x ↦ by simpa only [diff, update_idem] using h k (update x k y') y

lemma norm_update_sub_le (h : HasBoundedDifferences f c) (k : ι) (x : ∀ i, X i) (y : X k) :
    ‖f (update x k y) - f x‖ ≤ c k := by
  simpa only [diff, update_eq_self] using h k y (x k) x

lemma neg (h : HasBoundedDifferences f c) : HasBoundedDifferences (fun x ↦ -f x) c :=
  fun k y y' x ↦ by simpa only [diff_neg, norm_neg] using h k y y' x

/-- A function with bounded differences has bounded oscillation. -/
lemma norm_sub_le [Fintype ι] (h : HasBoundedDifferences f c) (x x' : ∀ i, X i) :
    ‖f x - f x'‖ ≤ ∑ k, c k := by
  suffices ∀ s : Finset ι, ‖f (s.piecewise x x') - f x'‖ ≤ ∑ k ∈ s, c k by
    simpa only [Finset.piecewise_univ] using this Finset.univ
  intro s
  induction s using Finset.induction_on with
  | empty => simp
  | insert k s hk ih =>
    rw [Finset.piecewise_insert, Finset.sum_insert hk]
    exact (norm_sub_le_norm_sub_add_norm_sub ..).trans (add_le_add (h.norm_update_sub_le ..) ih)

lemma exists_norm_le [Finite ι] (h : HasBoundedDifferences f c) : ∃ C, ∀ x, ‖f x‖ ≤ C := by
  have := Fintype.ofFinite ι
  obtain _ | ⟨⟨x'⟩⟩ := isEmpty_or_nonempty (∀ i, X i)
  · exact ⟨0, isEmptyElim⟩
  · exact ⟨‖f x'‖ + ∑ k, c k, fun x ↦ by
      linarith [norm_sub_norm_le (f x) (f x'), h.norm_sub_le x x']⟩

end HasBoundedDifferences

/-! ### The two seminorms -/

variable [Fintype ι]

/-- `M` bounds the first differences of `f`, and `J / n` its mixed second differences, where `n` is
the number of arguments. -/
structure SeminormsLE (f : (∀ i, X i) → E) (M J : ℝ) : Prop where
  left_nonneg : 0 ≤ M
  right_nonneg : 0 ≤ J
  norm_diff_le : ∀ k y y' x, ‖diff k y y' f x‖ ≤ M
  card_mul_norm_diff_diff_le : ∀ k l, k ≠ l → ∀ y y' z z' x,
    Fintype.card ι * ‖diff l z z' (diff k y y' f) x‖ ≤ J

/-- `f` has `(a, b)`-weak interactions: its seminorms are at most `a / n` and `b / n`, where `n` is
the number of arguments. -/
def HasWeakInteractions (f : (∀ i, X i) → E) (a b : ℝ) : Prop :=
  SeminormsLE f (a / Fintype.card ι) (b / Fintype.card ι)

lemma seminormsLE_fin_iff {n : ℕ} {X : Type*} {f : (Fin n → X) → E} :
    SeminormsLE f M J ↔ 0 ≤ M ∧ 0 ≤ J ∧ (∀ k (y y' : X) x, ‖diff k y y' f x‖ ≤ M) ∧
      ∀ k l, k ≠ l → ∀ (y y' z z' : X) x, n * ‖diff l z z' (diff k y y' f) x‖ ≤ J :=
  ⟨fun ⟨h₁, h₂, h₃, h₄⟩ ↦ ⟨h₁, h₂, h₃, by simpa only [Fintype.card_fin] using h₄⟩,
    fun ⟨h₁, h₂, h₃, h₄⟩ ↦ ⟨h₁, h₂, h₃, by simpa only [Fintype.card_fin] using h₄⟩⟩

lemma hasWeakInteractions_fin_iff {n : ℕ} {X : Type*} {f : (Fin n → X) → E} :
    HasWeakInteractions f a b ↔ SeminormsLE f (a / n) (b / n) := by
  rw [HasWeakInteractions, Fintype.card_fin]

namespace SeminormsLE

lemma hasBoundedDifferences (h : SeminormsLE f M J) : HasBoundedDifferences f fun _ ↦ M :=
  h.norm_diff_le

lemma norm_diff_diff_le (h : SeminormsLE f M J) {k l : ι} (hkl : k ≠ l) (y y' : X k) (z z' : X l)
    (x : ∀ i, X i) : ‖diff l z z' (diff k y y' f) x‖ ≤ J / Fintype.card ι :=
  (le_div_iff₀' (Nat.cast_pos.2 (Fintype.card_pos_iff.2 ⟨k⟩))).2
    (h.card_mul_norm_diff_diff_le k l hkl y y' z z' x)

lemma card_mul_div_le (h : SeminormsLE f M J) : Fintype.card ι * (J / Fintype.card ι) ≤ J := by
  rw [mul_div_left_comm]
  exact mul_le_of_le_one_right h.right_nonneg (div_self_le_one _)

/-- The bound on a mixed difference that is based at `x`. -/
lemma norm_sub_sub_le (h : SeminormsLE f M J) {k l : ι} (hkl : k ≠ l) (x : ∀ i, X i) (y : X k)
    (z : X l) : ‖f x - f (update x k y) - (f (update x l z) - f (update (update x l z) k y))‖ ≤
      J / Fintype.card ι := by
  have hx : update (update x l z) k (x k) = update x l z := by
    rw [update_comm hkl.symm, update_eq_self]
  simpa only [diff, update_eq_self, hx] using h.norm_diff_diff_le hkl (x k) y (x l) z x

lemma exists_norm_le (h : SeminormsLE f M J) : ∃ C, ∀ x, ‖f x‖ ≤ C :=
  h.hasBoundedDifferences.exists_norm_le

lemma mono (h : SeminormsLE f M J) (hM : M ≤ M') (hJ : J ≤ J') : SeminormsLE f M' J' :=
  ⟨h.1.trans hM, h.2.trans hJ, fun k y y' x ↦ (h.3 k y y' x).trans hM,
    fun k l hkl y y' z z' x ↦ (h.4 k l hkl y y' z z' x).trans hJ⟩

lemma const (e : E) : SeminormsLE (fun _ : ∀ i, X i ↦ e) 0 0 :=
  ⟨le_rfl, le_rfl, by simp [diff], by simp [diff]⟩

lemma add (hf : SeminormsLE f M J) (hg : SeminormsLE g M' J') :
    SeminormsLE (fun x ↦ f x + g x) (M + M') (J + J') := by
  refine ⟨add_nonneg hf.1 hg.1, add_nonneg hf.2 hg.2, fun k y y' x ↦ ?_,
    fun k l hkl y y' z z' x ↦ ?_⟩
  · rw [diff_add]
    exact norm_add_le_of_le (hf.3 k y y' x) (hg.3 k y y' x)
  · refine le_trans ?_ (add_le_add (hf.4 k l hkl y y' z z' x) (hg.4 k l hkl y y' z z' x))
    rw [diff_add, diff_add, ← mul_add]
    exact mul_le_mul_of_nonneg_left (norm_add_le ..) (Nat.cast_nonneg _)

lemma neg (h : SeminormsLE f M J) : SeminormsLE (fun x ↦ -f x) M J :=
  ⟨h.1, h.2, h.hasBoundedDifferences.neg, by simpa only [diff_neg, norm_neg] using h.4⟩

lemma sub (hf : SeminormsLE f M J) (hg : SeminormsLE g M' J') :
    SeminormsLE (fun x ↦ f x - g x) (M + M') (J + J') := by
  simpa only [sub_eq_add_neg] using hf.add hg.neg

lemma add_const (h : SeminormsLE f M J) (e : E) : SeminormsLE (fun x ↦ f x + e) M J := by
  simpa only [add_zero] using h.add (.const e)

lemma smul [NormedSpace ℝ E] (h : SeminormsLE f M J) (r : ℝ) :
    SeminormsLE (fun x ↦ r • f x) (|r| * M) (|r| * J) := by
  refine ⟨mul_nonneg (abs_nonneg r) h.1, mul_nonneg (abs_nonneg r) h.2, fun k y y' x ↦ ?_,
    fun k l hkl y y' z z' x ↦ ?_⟩
  · simp only [diff_smul, norm_smul, Real.norm_eq_abs]
    exact mul_le_mul_of_nonneg_left (h.3 k y y' x) (abs_nonneg r)
  · simp only [diff_smul, norm_smul, Real.norm_eq_abs, mul_left_comm _ |r|]
    exact mul_le_mul_of_nonneg_left (h.4 k l hkl y y' z z' x) (abs_nonneg r)

lemma sum {κ : Type*} {s : Finset κ} {f : κ → (∀ i, X i) → E} {M J : κ → ℝ}
    (h : ∀ j ∈ s, SeminormsLE (f j) (M j) (J j)) :
    SeminormsLE (fun x ↦ ∑ j ∈ s, f j x) (∑ j ∈ s, M j) (∑ j ∈ s, J j) := by
  induction s using Finset.cons_induction with
  | empty => exact .const 0
  | cons j s hj ih =>
    rw [Finset.forall_mem_cons] at h
    simpa only [Finset.sum_cons] using h.1.add (ih h.2)

end SeminormsLE

namespace HasWeakInteractions

lemma seminormsLE (h : HasWeakInteractions f a b) :
    SeminormsLE f (a / Fintype.card ι) (b / Fintype.card ι) := h

lemma nonneg {n : ℕ} {X : Type*} {f : (Fin n → X) → E} (h : HasWeakInteractions f a b)
    (hn : 0 < n) : 0 ≤ a ∧ 0 ≤ b := by
  rw [hasWeakInteractions_fin_iff] at h
  simpa only [le_div_iff₀ (Nat.cast_pos (α := ℝ).2 hn), zero_mul] using And.intro h.1 h.2

lemma mono (h : HasWeakInteractions f a b) (ha : a ≤ a') (hb : b ≤ b') :
    HasWeakInteractions f a' b' :=
  h.seminormsLE.mono (by gcongr) (by gcongr)

lemma add (hf : HasWeakInteractions f a b) (hg : HasWeakInteractions g a' b') :
    HasWeakInteractions (fun x ↦ f x + g x) (a + a') (b + b') := by
  simpa only [HasWeakInteractions, add_div] using hf.seminormsLE.add hg.seminormsLE

lemma neg (h : HasWeakInteractions f a b) : HasWeakInteractions (fun x ↦ -f x) a b :=
  h.seminormsLE.neg

lemma add_const (h : HasWeakInteractions f a b) (e : E) :
    HasWeakInteractions (fun x ↦ f x + e) a b :=
  h.seminormsLE.add_const e

lemma smul [NormedSpace ℝ E] (h : HasWeakInteractions f a b) (r : ℝ) :
    HasWeakInteractions (fun x ↦ r • f x) (|r| * a) (|r| * b) := by
  simpa only [HasWeakInteractions, mul_div_assoc] using h.seminormsLE.smul r

end HasWeakInteractions

end Concentration
