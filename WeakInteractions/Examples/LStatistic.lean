module

public import Mathlib.Data.Fin.Tuple.Sort
public import Mathlib.MeasureTheory.Integral.Bochner.Set
public import Mathlib.MeasureTheory.Measure.Lebesgue.Basic
public import WeakInteractions.Estimator.Defs
public import WeakInteractions.Examples.Basic

/-!
# L-statistics

When one observation moves from `y'` to `y`, a weighted sum of order statistics changes by the
integral from `y'` to `y` of the weight that the moving observation holds on the way. Ties need no
separate treatment.

## Main definitions

* `WeakInteractions.lStatistic w x`: the sum of the order statistics of `x` with the weights `w`.

## Main statements

* `WeakInteractions.abs_diff_lStatistic_le`, `WeakInteractions.abs_diff_diff_lStatistic_le`:
  Theorem 11, for arbitrary weights.
* `WeakInteractions.hasWeakInteractions_lStatistic`: the constants for data in an interval.

## References

* A. Maurer and M. Pontil, *Empirical bounds for functions with weak interactions* (2018)
-/

open Concentration Finset Function MeasureTheory

@[expose] public noncomputable section

namespace WeakInteractions

variable {n : ℕ} {w : Fin n → ℝ} {w₁ w₂ lo hi : ℝ} {k l : Fin n}

/-- A weighted sum of order statistics. -/
def lStatistic (w x : Fin n → ℝ) : ℝ := ∑ i, w i * x (Tuple.sort x i)

lemma isSymmetric_lStatistic (w : Fin n → ℝ) : IsSymmetric (lStatistic w) := fun σ x ↦
  sum_congr rfl fun i _ ↦
    congrArg (w i * ·) (congrFun (Tuple.comp_perm_comp_sort_eq_comp_sort (f := x) (σ := σ)) i)

lemma lStatistic_comp_of_monotone {α : Type*} [LinearOrder α] {T : α → ℝ} (hT : Monotone T)
    (w : Fin n → ℝ) (x : Fin n → α) : lStatistic w (T ∘ x) = ∑ i, w i * T (x (Tuple.sort x i)) :=
  sum_congr rfl fun i _ ↦ congrArg (w i * ·) (congrFun (Tuple.unique_monotone (f := T ∘ x)
    (τ := Tuple.sort x) (Tuple.monotone_sort _) (hT.comp (Tuple.monotone_sort x))) i)

lemma apply_sort_le_iff (x : Fin n → ℝ) (i : Fin n) (t : ℝ) :
    x (Tuple.sort x i) ≤ t ↔ (i : ℕ) < #{j | x j ≤ t} := by
  rw [← card_equiv (s := {j | (x ∘ Tuple.sort x) j ≤ t}) (t := {j | x j ≤ t}) (Tuple.sort x)
    (by simp)]
  exact (Tuple.lt_card_le_iff_apply_le_of_monotone (Tuple.monotone_sort x)).symm

/-- Order statistics are measurable. -/
lemma measurable_apply_sort (i : Fin n) : Measurable fun x : Fin n → ℝ ↦ x (Tuple.sort x i) := by
  refine measurable_of_Iic fun t ↦ ?_
  simp only [Set.preimage, Set.mem_Iic, apply_sort_le_iff, card_filter]
  exact measurableSet_lt measurable_const (Finset.measurable_sum _ fun j _ ↦
    .ite (measurableSet_le (measurable_pi_apply j) measurable_const) measurable_const
      measurable_const)

lemma measurable_lStatistic (w : Fin n → ℝ) : Measurable (lStatistic w) :=
  Finset.measurable_sum _ fun i _ ↦ (measurable_apply_sort i).const_mul _

/-! ### The signed indicator of an interval -/

/-- The indicator of the interval from `y'` to `y`, with a sign for its orientation. -/
def crossing (y y' t : ℝ) : ℝ := (if y' ≤ t then 1 else 0) - if y ≤ t then 1 else 0

lemma crossing_eq (y y' : ℝ) :
    crossing y y' = (Set.Ico y' y).indicator 1 - (Set.Ico y y').indicator 1 := by
  ext t
  by_cases h : y ≤ t <;> by_cases h' : y' ≤ t <;>
    simp [crossing, ← not_le, h, h']

lemma abs_crossing (y y' t : ℝ) :
    |crossing y y' t| = (Set.Ico (min y y') (max y y')).indicator 1 t := by
  by_cases h : y ≤ t <;> by_cases h' : y' ≤ t <;>
    simp [crossing, ← not_le, h, h']

lemma integrable_indicator_Ico (a b : ℝ) : Integrable ((Set.Ico a b).indicator (1 : ℝ → ℝ)) :=
  (integrable_indicator_iff measurableSet_Ico).2 (integrableOn_const measure_Ico_lt_top.ne)

lemma integrable_crossing (y y' : ℝ) : Integrable (crossing y y') :=
  crossing_eq y y' ▸ (integrable_indicator_Ico _ _).sub (integrable_indicator_Ico _ _)

lemma integral_crossing (y y' : ℝ) : ∫ t, crossing y y' t = y - y' := by
  rw [crossing_eq, integral_sub' (integrable_indicator_Ico _ _) (integrable_indicator_Ico _ _)]
  simp only [integral_indicator_one measurableSet_Ico, Real.volume_real_Ico]
  rw [← neg_sub y y', max_zero_sub_max_neg_zero_eq_self]

lemma abs_integral_le_of_le_indicator {g : ℝ → ℝ} {a b c : ℝ}
    (h : ∀ t, |g t| ≤ c * (Set.Ico a b).indicator 1 t) :
    |∫ t, g t| ≤ c * Metric.diam (Set.Icc a b) := by
  refine (norm_integral_le_of_norm_le (f := g) ((integrable_indicator_Ico a b).const_mul c)
    (ae_of_all _ h)).trans_eq ?_
  rw [integral_const_mul, integral_indicator_one measurableSet_Ico, Real.volume_real_Ico]
  obtain hab | hab := le_or_gt a b
  · rw [Real.diam_Icc hab, max_eq_left (sub_nonneg.2 hab)]
  · rw [Set.Icc_eq_empty_of_lt hab, Metric.diam_empty, max_eq_right (sub_nonpos.2 hab.le)]

/-! ### Differences -/

/-- The rank that the `k`-th observation would have just above `t`. -/
def rankAt (x : Fin n → ℝ) (k : Fin n) (t : ℝ) : Fin n :=
  ⟨#{j ∈ univ.erase k | x j ≤ t},
    ((card_filter_le _ _).trans_lt (card_erase_lt_of_mem (mem_univ k))).trans_eq (card_fin n)⟩

lemma card_filter_update_le {s : Finset (Fin n)} (hk : k ∈ s) (x : Fin n → ℝ) (y t : ℝ) :
    #{j ∈ s | update x k y j ≤ t} = #{j ∈ s.erase k | x j ≤ t} + if y ≤ t then 1 else 0 := by
  rw [card_filter, card_filter, ← sum_erase_add _ _ hk]
  exact congrArg₂ _ (sum_congr rfl fun j hj ↦ by simp [ne_of_mem_erase hj]) (by simp)

lemma sum_mul_crossing_sort (w x : Fin n → ℝ) (k : Fin n) (y y' t : ℝ) :
    ∑ i, w i * crossing (update x k y (Tuple.sort (update x k y) i))
      (update x k y' (Tuple.sort (update x k y') i)) t = w (rankAt x k t) * crossing y y' t := by
  have hr : #{j ∈ univ.erase k | x j ≤ t} = rankAt x k t := rfl
  simp only [crossing, apply_sort_le_iff, card_filter_update_le (mem_univ k), hr]
  rw [Fintype.sum_eq_single (rankAt x k t) fun i hi ↦ ?_]
  · by_cases h : y ≤ t <;> by_cases h' : y' ≤ t <;> simp [h, h']
  · have hi := Fin.val_ne_of_ne hi
    exact mul_eq_zero_of_right _ (sub_eq_zero.2 (if_congr (by split_ifs <;> omega) rfl rfl))

lemma integrable_rankAt_mul_crossing (w x : Fin n → ℝ) (k : Fin n) (y y' : ℝ) :
    Integrable fun t ↦ w (rankAt x k t) * crossing y y' t := by
  simp only [← sum_mul_crossing_sort]
  exact integrable_finsetSum _ fun i _ ↦ (integrable_crossing _ _).const_mul _

/-- The change in an L-statistic is the integral of the weight of the moving observation. -/
theorem diff_lStatistic (w x : Fin n → ℝ) (k : Fin n) (y y' : ℝ) :
    diff k y y' (lStatistic w) x = ∫ t, w (rankAt x k t) * crossing y y' t := by
  simp only [← sum_mul_crossing_sort]
  rw [integral_finsetSum _ fun i _ ↦ (integrable_crossing _ _).const_mul _]
  simp only [integral_const_mul, integral_crossing, mul_sub, sum_sub_distrib, diff, lStatistic]

/-- **Theorem 11**, first differences. -/
theorem abs_diff_lStatistic_le (hw : ∀ i, |w i| ≤ w₁) (k : Fin n) (y y' : ℝ) (x : Fin n → ℝ) :
    |diff k y y' (lStatistic w) x| ≤ w₁ * |y - y'| := by
  rw [diff_lStatistic, ← max_sub_min_eq_abs' y y', ← Real.diam_Icc min_le_max]
  refine abs_integral_le_of_le_indicator fun t ↦ ?_
  rw [abs_mul, ← abs_crossing]
  exact mul_le_mul_of_nonneg_right (hw _) (abs_nonneg _)

lemma abs_rankAt_update_sub_le (hw : ∀ i j : Fin n, (j : ℕ) = i + 1 → |w j - w i| ≤ w₂)
    (hkl : k ≠ l) (x : Fin n → ℝ) (z z' t : ℝ) :
    |w (rankAt (update x l z) k t) - w (rankAt (update x l z') k t)| ≤ w₂ * |crossing z z' t| := by
  simp only [rankAt, card_filter_update_le (mem_erase.2 ⟨hkl.symm, mem_univ l⟩), crossing]
  by_cases h : z ≤ t <;> by_cases h' : z' ≤ t <;>
    simp only [h, h', ↓reduceIte, sub_self, abs_zero, mul_zero, le_refl, zero_sub, sub_zero,
      abs_neg, abs_one, mul_one]
  exacts [hw _ _ rfl, (abs_sub_comm _ _).trans_le (hw _ _ rfl)]

/-- **Theorem 11**, mixed differences: only the overlap of the two moves counts. -/
theorem abs_diff_diff_lStatistic_le (hw : ∀ i j : Fin n, (j : ℕ) = i + 1 → |w j - w i| ≤ w₂)
    (hkl : k ≠ l) (y y' z z' : ℝ) (x : Fin n → ℝ) :
    |diff l z z' (diff k y y' (lStatistic w)) x| ≤
      w₂ * Metric.diam (Set.uIcc z z' ∩ Set.uIcc y y') := by
  rw [diff, diff_lStatistic, diff_lStatistic,
    ← integral_sub (integrable_rankAt_mul_crossing ..) (integrable_rankAt_mul_crossing ..),
    Set.uIcc, Set.uIcc, Set.Icc_inter_Icc]
  refine abs_integral_le_of_le_indicator fun t ↦ ?_
  rw [← sub_mul, abs_mul, ← Set.Ico_inter_Ico, Set.inter_indicator_one, Pi.mul_apply,
    ← abs_crossing, ← abs_crossing, ← mul_assoc]
  exact mul_le_mul_of_nonneg_right (abs_rankAt_update_sub_le hw hkl x z z' t) (abs_nonneg _)

/-- The constants of an L-statistic of data in `[lo, hi]`. -/
theorem hasWeakInteractions_lStatistic (hn : 0 < n) (h : lo ≤ hi) (h₂ : 0 ≤ w₂)
    (hw₁ : ∀ i, |w i| ≤ w₁) (hw₂ : ∀ i j : Fin n, (j : ℕ) = i + 1 → |w j - w i| ≤ w₂) :
    HasWeakInteractions (fun x : Fin n → Set.Icc lo hi ↦ lStatistic w (Subtype.val ∘ x))
      (n * (hi - lo) * w₁) (n ^ 2 * (hi - lo) * w₂) := by
  have h₁ : 0 ≤ w₁ := (abs_nonneg _).trans (hw₁ ⟨0, hn⟩)
  have hR := sub_nonneg.2 h
  refine hasWeakInteractions_of_le hn (by positivity) (by positivity) (fun k y y' x ↦ ?_)
    fun k l hkl y y' z z' x ↦ ?_ <;> simp only [diff_comp]
  · exact ((abs_diff_lStatistic_le hw₁ ..).trans (mul_le_mul_of_nonneg_left
      (abs_sub_le_of_mem_Icc y.2 y'.2) h₁)).trans_eq (by field_simp)
  · refine ((abs_diff_diff_lStatistic_le hw₂ hkl ..).trans (mul_le_mul_of_nonneg_left
      (Metric.diam_mono (Set.inter_subset_right.trans (Set.uIcc_subset_Icc y.2 y'.2))
        (Metric.isBounded_Icc lo hi)) h₂)).trans_eq ?_
    rw [Real.diam_Icc h]
    field_simp

/-! ### Weights given by a function -/

/-- The weights `F (i / n) / n`, for `i` from `1` to `n`. -/
def gridWeights (F : ℝ → ℝ) (n : ℕ) (i : Fin n) : ℝ := F (((i : ℕ) + 1) / n) / n

lemma succ_div_mem_Icc (i : Fin n) : (((i : ℕ) + 1) / n : ℝ) ∈ Set.Icc 0 1 :=
  ⟨by positivity, div_le_one_of_le₀ (by exact_mod_cast i.2) n.cast_nonneg⟩

lemma abs_gridWeights_le {F : ℝ → ℝ} {a : ℝ} (hF : ∀ t ∈ Set.Icc 0 1, |F t| ≤ a) (i : Fin n) :
    |gridWeights F n i| ≤ a / n := by
  rw [gridWeights, abs_div, Nat.abs_cast]
  exact div_le_div_of_nonneg_right (hF _ (succ_div_mem_Icc i)) n.cast_nonneg

lemma abs_gridWeights_sub_le {F : ℝ → ℝ} {b : NNReal} (hF : LipschitzOnWith b F (Set.Icc 0 1))
    (i j : Fin n) (hij : (j : ℕ) = i + 1) :
    |gridWeights F n j - gridWeights F n i| ≤ b / n ^ 2 := by
  rw [gridWeights, gridWeights, ← sub_div, abs_div, Nat.abs_cast, sq, ← div_div]
  refine div_le_div_of_nonneg_right
    ((hF.dist_le_mul _ (succ_div_mem_Icc j) _ (succ_div_mem_Icc i)).trans_eq ?_) n.cast_nonneg
  rw [Real.dist_eq, ← sub_div, hij]
  simp [div_eq_mul_inv]

end WeakInteractions
