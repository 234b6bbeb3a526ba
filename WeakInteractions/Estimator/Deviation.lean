module

public import Concentration.SelfBounding.LowerTail
public import WeakInteractions.Estimator.Jackknife
public import WeakInteractions.Estimator.Unbiased

/-!
# The square root of the variance estimator is concentrated

The estimator is unbiased for the Efron–Stein bound and self-bounding, so its square root has
Gaussian tails on the scale `M + J`.

## Main statements

* `WeakInteractions.failsWithProbLE_sqrt_estimator_le`: the upper tail.
* `WeakInteractions.failsWithProbLE_le_sqrt_estimator`: the lower tail.
* `WeakInteractions.IsSymmetric.failsWithProbLE_le_sqrt_estimator`: the lower tail for a symmetric
  statistic.
* `WeakInteractions.failsWithProbLE_abs_sqrt_sub_le`: Theorem 1 of Maurer and Pontil.

## References

* A. Maurer and M. Pontil, *Empirical bounds for functions with weak interactions* (2018)
-/

open Concentration MeasureTheory ProbabilityTheory Real

public section

namespace WeakInteractions

variable {X : Type*} [MeasurableSpace X] {μ : Measure X} [IsProbabilityMeasure μ] {n : ℕ}
  {f : (Fin n → X) → ℝ} {M J δ : ℝ}

/-- The upper tail of the estimator. -/
theorem failsWithProbLE_sqrt_estimator_le (hn : 0 < n) (hf : Measurable f) (h : SeminormsLE f M J)
    (hδ : 0 < δ) : FailsWithProbLE (Measure.pi fun _ ↦ μ) δ fun x ↦
      √(estimator f x) ≤ √(efronStein (fun _ ↦ μ) f) + (M + J) * √(log (1 / δ)) := by
  have hf := h.bddMeasurable hf
  have := (isSelfBounding_estimator hn h).failsWithProbLE_sqrt_le (μ := fun _ ↦ μ)
    (bddMeasurable_estimator hf) hδ
  rwa [integral_estimator hf, mul_div_cancel_left₀ _ two_ne_zero, sqrt_mul (sq_nonneg _),
    sqrt_sq (add_nonneg h.1 h.2)] at this

private lemma failsWithProbLE_of_seminormsLE_zero (hf : Measurable f) (h : SeminormsLE f 0 J)
    (c : ℝ) : FailsWithProbLE (Measure.pi fun _ ↦ μ) δ fun x ↦
      √(efronStein (fun _ ↦ μ) f) ≤ √(estimator f x) + √c := .of_forall fun x ↦ by
  rw [sqrt_eq_zero_of_nonpos (by simpa using h.efronStein_le_card_mul (μ := fun _ ↦ μ) hf)]
  positivity

/-- The lower tail of the estimator. -/
theorem failsWithProbLE_le_sqrt_estimator (hn : 0 < n) (hf : Measurable f) (h : SeminormsLE f M J)
    (hδ : 0 < δ) : FailsWithProbLE (Measure.pi fun _ ↦ μ) δ fun x ↦ √(efronStein (fun _ ↦ μ) f) ≤
      √(estimator f x) + √(5 / 12 * (M + J) * (4 * M + 3 * J) * log (1 / δ)) := by
  obtain rfl | hM := h.left_nonneg.eq_or_lt
  · exact failsWithProbLE_of_seminormsLE_zero hf h _
  have hJ := h.right_nonneg
  have hf := h.bddMeasurable hf
  have := (isSelfBounding_estimator hn h).failsWithProbLE_le_sqrt_of_two_mul_le (μ := fun _ ↦ μ)
    (bddMeasurable_estimator hf) (by positivity) (fun r x ↦ estimator_sub_update_le x hn h r)
    (by linarith [mul_nonneg hM.le hJ, sq_nonneg J]) hδ
  rwa [integral_estimator hf, show 5 / 8 * (2 * (M + J) ^ 2) + 5 / 12 * (M * (M + J)) =
    5 / 12 * (M + J) * (4 * M + 3 * J) by ring] at this

/-- The upper tail of the estimator of a symmetric statistic. -/
protected theorem IsSymmetric.failsWithProbLE_sqrt_estimator_le (hs : IsSymmetric f) (hn : 0 < n)
    (hf : Measurable f) (h : SeminormsLE f M J) (hδ : 0 < δ) :
    FailsWithProbLE (Measure.pi fun _ ↦ μ) δ fun x ↦
      √(estimator f x) ≤ √(efronStein (fun _ ↦ μ) f) + √((M + J) ^ 2 / 2 * log (1 / δ)) := by
  rw [← integral_estimator (h.bddMeasurable hf)]
  exact (hs.isSelfBounding_estimator hn h).failsWithProbLE_sqrt_le
    (bddMeasurable_estimator (h.bddMeasurable hf)) hδ

/-- The lower tail of the estimator of a symmetric statistic. -/
protected theorem IsSymmetric.failsWithProbLE_le_sqrt_estimator (hs : IsSymmetric f) (hn : 0 < n)
    (hf : Measurable f) (h : SeminormsLE f M J) (hδ : 0 < δ) :
    FailsWithProbLE (Measure.pi fun _ ↦ μ) δ fun x ↦
      √(efronStein (fun _ ↦ μ) f) ≤ √(estimator f x) + √((M + J) ^ 2 * log (1 / δ)) := by
  obtain rfl | hM := h.left_nonneg.eq_or_lt
  · exact failsWithProbLE_of_seminormsLE_zero hf h _
  have hJ := h.right_nonneg
  have hf := h.bddMeasurable hf
  have := (hs.isSelfBounding_estimator hn h).failsWithProbLE_le_sqrt (μ := fun _ ↦ μ)
    (bddMeasurable_estimator hf) (by positivity) (fun r x ↦ estimator_sub_update_le x hn h r) hδ
  rwa [integral_estimator hf, max_eq_left (by linarith [mul_nonneg hM.le hJ, sq_nonneg J])] at this

/-- Theorem 1 of Maurer and Pontil, on the side where the estimator is too small. -/
theorem failsWithProbLE_sqrt_sub_le (hn : 0 < n) (hf : Measurable f) (h : SeminormsLE f M J)
    (hδ : δ ∈ Set.Ioo 0 1) : FailsWithProbLE (Measure.pi fun _ ↦ μ) δ fun x ↦
      √(efronStein (fun _ ↦ μ) f) - √(estimator f x) ≤
        √((2 * M ^ 2 + 8 * J ^ 2) * log (1 / δ)) := by
  refine (failsWithProbLE_le_sqrt_estimator hn hf h hδ.1).mono fun x hx ↦
    (sub_le_iff_le_add'.2 hx).trans (sqrt_le_sqrt ?_)
  exact mul_le_mul_of_nonneg_right (by linarith [sq_nonneg (2 * M - 35 / 4 * J), sq_nonneg J])
    (log_one_div_pos hδ.1 hδ.2).le

/-- Theorem 1 of Maurer and Pontil, on the side where the estimator is too large. -/
theorem failsWithProbLE_neg_sqrt_sub_le (hn : 0 < n) (hf : Measurable f) (h : SeminormsLE f M J)
    (hδ : 0 < δ) : FailsWithProbLE (Measure.pi fun _ ↦ μ) δ fun x ↦
      -(√(efronStein (fun _ ↦ μ) f) - √(estimator f x)) ≤
        √((2 * M ^ 2 + 8 * J ^ 2) * log (1 / δ)) := by
  have hle : M + J ≤ √(2 * M ^ 2 + 8 * J ^ 2) :=
    le_sqrt_of_sq_le (by linarith [sq_nonneg (M - J), sq_nonneg J])
  rw [sqrt_mul (by positivity)]
  exact (failsWithProbLE_sqrt_estimator_le hn hf h hδ).mono fun x hx ↦ by
    linarith [mul_le_mul_of_nonneg_right hle (sqrt_nonneg (log (1 / δ)))]

/-- **Theorem 1** of Maurer and Pontil. -/
theorem failsWithProbLE_abs_sqrt_sub_le (hn : 0 < n) (hf : Measurable f) (h : SeminormsLE f M J)
    (hδ : δ ∈ Set.Ioo 0 1) : FailsWithProbLE (Measure.pi fun _ ↦ μ) δ fun x ↦
      |√(efronStein (fun _ ↦ μ) f) - √(estimator f x)| ≤
        √((2 * M ^ 2 + 8 * J ^ 2) * log (2 / δ)) := by
  simpa only [one_div_div, abs_le'] using
    (failsWithProbLE_sqrt_sub_le (μ := μ) hn hf h ⟨half_pos hδ.1, by linarith [hδ.2]⟩).and_half
      (failsWithProbLE_neg_sqrt_sub_le hn hf h (half_pos hδ.1)) hδ.1.le

end WeakInteractions
