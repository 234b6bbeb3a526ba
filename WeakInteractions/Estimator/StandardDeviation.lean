module

public import WeakInteractions.Estimator.Deviation

/-!
# Estimating the standard deviation under weak interactions

For a statistic with `(a, b)`-weak interactions, the square root of the estimator is within order
`1 / n` of the standard deviation.

## Main statements

* `WeakInteractions.failsWithProbLE_sd_mem_Icc`: Corollary 2 of Maurer and Pontil.
* `WeakInteractions.failsWithProbLE_sd_le`: its upper side alone.
* `WeakInteractions.failsWithProbLE_le_sd`: its lower side alone, for `δ ≤ exp (-1 / 36)`. Some such
  condition is needed: see `WeakInteractions.Errata.LowerBound`.

## References

* A. Maurer and M. Pontil, *Empirical bounds for functions with weak interactions* (2018)
-/

open Concentration MeasureTheory ProbabilityTheory Real

public section

namespace WeakInteractions

variable {X : Type*} [MeasurableSpace X] {μ : Measure X} [IsProbabilityMeasure μ] {n : ℕ}
  {f : (Fin n → X) → ℝ} {a b δ : ℝ}

private lemma sqrt_div_natCast (c : ℝ) (n : ℕ) : √c / n = √(c / n ^ 2) := by
  rw [sqrt_div' _ (sq_nonneg _), sqrt_sq n.cast_nonneg]

private lemma sqrt_add_div (a b : ℝ) (n : ℕ) :
    √(2 * a ^ 2 + 8 * b ^ 2) / n = √(2 * (a / n) ^ 2 + 8 * (b / n) ^ 2) := by
  rw [sqrt_div_natCast]
  congr 1
  ring

/-- The lower tail of the estimator under weak interactions. -/
theorem failsWithProbLE_sqrt_sub_le_div (hn : 0 < n) (hf : Measurable f)
    (h : HasWeakInteractions f a b) (hδ : 0 < δ) :
    FailsWithProbLE (Measure.pi fun _ ↦ μ) δ fun x ↦
      √(efronStein (fun _ ↦ μ) f) - √(estimator f x) ≤
        √(5 / 12 * (a + b) * (4 * a + 3 * b) * log (1 / δ)) / n := by
  refine (failsWithProbLE_le_sqrt_estimator hn hf (hasWeakInteractions_fin_iff.1 h) hδ).mono
    fun x hx ↦ (sub_le_iff_le_add'.2 hx).trans_eq ?_
  rw [sqrt_div_natCast]
  congr 1
  ring

/-- The upper tail of the estimator under weak interactions. -/
theorem failsWithProbLE_neg_sqrt_sub_le_div (hn : 0 < n) (hf : Measurable f)
    (h : HasWeakInteractions f a b) (hδ : 0 < δ) :
    FailsWithProbLE (Measure.pi fun _ ↦ μ) δ fun x ↦
      -(√(efronStein (fun _ ↦ μ) f) - √(estimator f x)) ≤ (a + b) * √(log (1 / δ)) / n :=
  (failsWithProbLE_sqrt_estimator_le hn hf (hasWeakInteractions_fin_iff.1 h) hδ).mono
    fun x hx ↦ by linear_combination hx

/-- The upper side of Corollary 2 of Maurer and Pontil. -/
theorem failsWithProbLE_sd_le (hn : 0 < n) (hf : Measurable f) (h : HasWeakInteractions f a b)
    (hδ : δ ∈ Set.Ioo 0 1) : FailsWithProbLE (Measure.pi fun _ ↦ μ) δ fun x ↦
      √Var[f; Measure.pi fun _ ↦ μ] ≤
        √(estimator f x) + √(2 * a ^ 2 + 8 * b ^ 2) / n * √(log (1 / δ)) := by
  rw [hasWeakInteractions_fin_iff] at h
  rw [sqrt_add_div, ← sqrt_mul (by positivity)]
  exact (failsWithProbLE_sqrt_sub_le hn hf h hδ).mono fun x hx ↦
    (sqrt_le_sqrt (variance_le_efronStein (h.bddMeasurable hf))).trans (sub_le_iff_le_add'.1 hx)

/-- A lower confidence bound on the standard deviation that is valid at every level. -/
theorem failsWithProbLE_sub_le_sd {M J : ℝ} (hn : 0 < n) (hf : Measurable f) (h : SeminormsLE f M J)
    (hδ : 0 < δ) : FailsWithProbLE (Measure.pi fun _ ↦ μ) δ fun x ↦
      √(estimator f x) - J / 4 - (M + J) * √(log (1 / δ)) ≤ √Var[f; Measure.pi fun _ ↦ μ] :=
  (failsWithProbLE_sqrt_estimator_le hn hf h hδ).mono fun x hx ↦ by
    linarith [h.sqrt_efronStein_le (μ := fun _ ↦ μ) hf]

/-- The lower side of Corollary 2 of Maurer and Pontil, for `δ` up to about `0.97`. -/
theorem failsWithProbLE_le_sd (hn : 0 < n) (hf : Measurable f) (h : HasWeakInteractions f a b)
    (hδ₀ : 0 < δ) (hδ : δ ≤ exp (-1 / 36)) : FailsWithProbLE (Measure.pi fun _ ↦ μ) δ fun x ↦
      √(estimator f x) - (b / 2 + √(2 * a ^ 2 + 8 * b ^ 2)) / n * √(log (1 / δ)) ≤
        √Var[f; Measure.pi fun _ ↦ μ] := by
  rw [hasWeakInteractions_fin_iff] at h
  rw [add_div, sqrt_add_div, div_right_comm]
  generalize a / n = M, b / n = J at h ⊢
  have hK : M + 2 * J ≤ √(2 * M ^ 2 + 8 * J ^ 2) :=
    le_sqrt_of_sq_le (by linarith [sq_nonneg (M - 2 * J)])
  have hL : 1 / 6 ≤ √(log (1 / δ)) := le_sqrt_of_sq_le <| by
    rw [one_div δ, log_inv]
    linarith [(log_le_iff_le_exp hδ₀).2 hδ]
  exact (failsWithProbLE_sub_le_sd hn hf h hδ₀).mono fun x hx ↦ by
    linarith [mul_le_mul_of_nonneg_right hK (sqrt_nonneg (log (1 / δ))),
      mul_le_mul_of_nonneg_left hL h.right_nonneg]

/-- **Corollary 2** of Maurer and Pontil. -/
theorem failsWithProbLE_sd_mem_Icc (hn : 0 < n) (hf : Measurable f) (h : HasWeakInteractions f a b)
    (hδ : δ ∈ Set.Ioo 0 1) : FailsWithProbLE (Measure.pi fun _ ↦ μ) δ fun x ↦
      √Var[f; Measure.pi fun _ ↦ μ] ∈
        Set.Icc (√(estimator f x) - (b / 2 + √(2 * a ^ 2 + 8 * b ^ 2)) / n * √(log (2 / δ)))
          (√(estimator f x) + √(2 * a ^ 2 + 8 * b ^ 2) / n * √(log (2 / δ))) := by
  simpa only [one_div_div, Set.mem_Icc] using
    (failsWithProbLE_le_sd (μ := μ) hn hf h (half_pos hδ.1)
      (by linarith [hδ.2, add_one_le_exp (-1 / 36)])).and_half
      (failsWithProbLE_sd_le hn hf h ⟨half_pos hδ.1, by linarith [hδ.2]⟩) hδ.1.le

end WeakInteractions
