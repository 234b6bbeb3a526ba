module

public import Concentration.Additive
public import WeakInteractions.Estimator.ConfidenceInterval

/-!
# A worked instance: the squared sample mean

The square of the mean of observations in `[0, 1]` is symmetric, is not additive, and has
`(2, 2)`-weak interactions. So the hypotheses of `WeakInteractions.IsSymmetric.confidence_interval`
can be met, and the interval says something: from 5001 observations it has radius at most `0.05` at
the level 95%, for a statistic that ranges over `[0, 1]`.
-/

open Concentration Function MeasureTheory Real

@[expose] public noncomputable section

namespace WeakInteractions

variable {n : ℕ}

/-- The square of the mean of `n` observations in `[0, 1]`. -/
def squaredMean (x : Fin n → Set.Icc (0 : ℝ) 1) : ℝ := (∑ i, (x i : ℝ)) ^ 2 / n ^ 2

lemma measurable_squaredMean : Measurable (squaredMean (n := n)) :=
  ((Finset.measurable_sum _ fun i _ ↦ (measurable_pi_apply i).subtype_val).pow_const 2).div_const _

lemma isSymmetric_squaredMean : IsSymmetric (squaredMean (n := n)) := fun σ x ↦
  congrArg (· ^ 2 / (n : ℝ) ^ 2) (Equiv.sum_comp σ fun i ↦ (x i : ℝ))

private lemma sum_coe_update (x : Fin n → Set.Icc (0 : ℝ) 1) (k : Fin n) (y : Set.Icc (0 : ℝ) 1) :
    ∑ i, (update x k y i : ℝ) = ∑ i, (x i : ℝ) + (y - x k) :=
  sum_apply_update (fun _ (y : Set.Icc (0 : ℝ) 1) ↦ (y : ℝ)) x k y

lemma diff_squaredMean (k : Fin n) (y y' : Set.Icc (0 : ℝ) 1) (x : Fin n → Set.Icc (0 : ℝ) 1) :
    diff k y y' squaredMean x =
      (y - y') * (∑ i, (update x k y i : ℝ) + ∑ i, (update x k y' i : ℝ)) / n ^ 2 := by
  simp only [diff, squaredMean, sum_coe_update]
  ring

/-- The mixed differences of the squared mean do not vanish. -/
lemma diff_diff_squaredMean {k l : Fin n} (hkl : k ≠ l) (y y' z z' : Set.Icc (0 : ℝ) 1)
    (x : Fin n → Set.Icc (0 : ℝ) 1) :
    diff l z z' (diff k y y' squaredMean) x = 2 * ((y - y') * (z - z')) / n ^ 2 := by
  simp only [diff, squaredMean, sum_coe_update, update_of_ne hkl]
  ring

lemma hasWeakInteractions_squaredMean (hn : 0 < n) :
    HasWeakInteractions (squaredMean (n := n)) 2 2 := by
  have hsub (y y' : Set.Icc (0 : ℝ) 1) : |(y : ℝ) - y'| ≤ 1 :=
    abs_sub_le_of_nonneg_of_le y.2.1 y.2.2 y'.2.1 y'.2.2
  have hsum (x : Fin n → Set.Icc (0 : ℝ) 1) : |∑ i, (x i : ℝ)| ≤ n := by
    rw [abs_of_nonneg (Finset.sum_nonneg fun i _ ↦ (x i).2.1)]
    simpa using Finset.sum_le_sum (s := .univ) fun i _ ↦ (x i).2.2
  refine hasWeakInteractions_fin_iff.2 <| seminormsLE_fin_iff.2
    ⟨by positivity, by positivity, fun k y y' x ↦ ?_, fun k l hkl y y' z z' x ↦ ?_⟩
  · rw [diff_squaredMean, norm_eq_abs, abs_div, abs_mul, abs_sq]
    grw [hsub, abs_add_le, hsum, hsum]
    exact le_of_eq (by field_simp; ring)
  · rw [diff_diff_squaredMean hkl, norm_eq_abs, abs_div, abs_mul, abs_mul, abs_sq, abs_two]
    grw [hsub, hsub]
    exact le_of_eq (by field_simp)

/-- From 5001 observations of any law on `[0, 1]`, the expected squared mean of 5000 is known to
within `0.05` with probability at least `0.95`. -/
theorem failsWithProbLE_squaredMean (μ : Measure (Set.Icc (0 : ℝ) 1)) [IsProbabilityMeasure μ] :
    FailsWithProbLE (Measure.pi fun _ ↦ μ) (1 / 20) fun x ↦
      |leaveOneOutMean (n := 5000) squaredMean x -
        ∫ y, squaredMean y ∂Measure.pi fun _ : Fin 5000 ↦ μ| ≤ 1 / 20 := by
  have hlog : log (3 / (1 / 20)) ≤ 6 := (log_le_iff_le_exp (by norm_num)).2 <|
    le_trans (by norm_num [Finset.sum_range_succ, Nat.factorial])
      (sum_le_exp_of_nonneg (by norm_num) 4)
  have hsqrt : √(log (3 / (1 / 20)) / (2 * (5000 : ℕ))) ≤ 1 / 40 :=
    sqrt_le_iff.2 ⟨by norm_num, by push_cast; linarith⟩
  exact (isSymmetric_squaredMean.confidence_interval (by norm_num) measurable_squaredMean
    (hasWeakInteractions_squaredMean (by norm_num)) ⟨by norm_num, by norm_num⟩).mono
    fun x hx ↦ (hx.trans (min_le_left ..)).trans (by linarith)

end WeakInteractions
