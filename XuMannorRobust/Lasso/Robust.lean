module

public import XuMannorRobust.Lasso.Basic
public import XuMannorRobust.Lasso.Covering
public import XuMannorRobust.Standard.Generalization

/-!
# The Lasso is robust, and generalizes

The absolute error is unbounded, so Theorem 1 of Xu and Mannor does not apply to it as stated. Its
deterministic step needs a bound only on the learned loss, and only on the support of the law.

## Main statements

* `XuMannorRobust.isRobustOn_lasso`: Example 6, with half the printed data-dependent term.
* `XuMannorRobust.gap_absoluteError_le`: a bound on the gap of all linear predictors at once.
* `XuMannorRobust.gap_lasso_le`: its consequence for all Lasso solutions and penalties at once.

## References

* H. Xu and S. Mannor, *Robustness and Generalization*, Machine Learning 86 (2012)
-/

open Concentration MeasureTheory Metric Set

public section

namespace XuMannorRobust

variable {ι : Type*} [Fintype ι] {n : ℕ} {S : Set (ℝ × (ι → ℝ))} {c ρ γ δ : ℝ}

/-- Example 6 of Xu and Mannor, with half the printed data-dependent term. -/
theorem isRobustOn_lasso {A : (Fin n → ℝ × (ι → ℝ)) → ι → ℝ} (hS : IsCompact S) (hc : 0 < c)
    (hγ : 0 < γ) (hA : ∀ s, IsLassoSolution c s (A s)) :
    IsRobustOn S absoluteError A (coveringNumber (γ / 2).toNNReal S).toNat
      fun s ↦ (1 + meanSquare s / (2 * c)) * γ := by
  refine isRobustOn_coveringNumber hγ.le (coveringNumber_ne_top hS (by simpa)) fun s _ i z _ hz ↦ ?_
  have := meanSquare_nonneg s
  exact ((hA s).abs_absoluteError_sub_le hc _ z).trans
    (mul_le_mul_of_nonneg_left hz (by positivity))

variable {μ : Measure (ℝ × (ι → ℝ))} [IsProbabilityMeasure μ]

/-- With probability at least `1 - δ`, the gap of every linear predictor is bounded in terms of its
`ℓ¹` norm. -/
theorem gap_absoluteError_le (hn : 0 < n) (hS : IsCompact S) (hμ : ∀ᵐ z ∂μ, z ∈ S)
    (hρ : ∀ z ∈ S, ‖z‖ ≤ ρ) (hγ : 0 < γ) (hδ : 0 < δ) :
    FailsWithProbLE (sampleLaw μ n) δ fun s ↦ ∀ w, gap μ absoluteError w s ≤
      (1 + ∑ j, |w j|) * (γ + ρ * deviation (coveringNumber (γ / 2).toNNReal S).toNat n δ / 2) := by
  obtain ⟨z₀, hz₀⟩ := hμ.exists
  obtain ⟨C, hC, hdist⟩ := exists_isPartition_dist_le (r := (γ / 2).toNNReal) hS.measurableSet
    ⟨z₀, hz₀⟩ (coveringNumber_ne_top hS (by simpa))
  rw [two_mul_toNNReal_half hγ.le] at hdist
  refine le_trans (measure_mono_ae ?_) (cellDistance_le_deviation (μ := μ) hC hn hδ)
  filter_upwards [ae_all_iff.2 fun i : Fin n ↦
    (Measure.tendsto_eval_ae_ae (μ := fun _ ↦ μ) (i := i)).eventually hμ] with s hs
  refine mt fun hdev w ↦ ?_
  have hL : 0 ≤ 1 + ∑ j, |w j| := by positivity
  linarith [gap_le_of_dist_le (s := s) hC hn hγ.le hL hdist hμ hs
    (continuous_absoluteError w).measurable.aemeasurable
    (fun z hz ↦ ⟨abs_nonneg _,
      (absoluteError_le w z).trans (mul_le_mul_of_nonneg_left (hρ z hz) hL)⟩)
    (abs_absoluteError_sub_le w),
    mul_le_mul_of_nonneg_left hdev (mul_nonneg hL ((norm_nonneg z₀).trans (hρ z₀ hz₀)))]

/-- A generalization bound for every Lasso solution and every penalty at once. -/
theorem gap_lasso_le (hn : 0 < n) (hS : IsCompact S) (hμ : ∀ᵐ z ∂μ, z ∈ S) (hρ : ∀ z ∈ S, ‖z‖ ≤ ρ)
    (hγ : 0 < γ) (hδ : 0 < δ) :
    FailsWithProbLE (sampleLaw μ n) δ fun s ↦ ∀ c > 0, ∀ w, IsLassoSolution c s w →
      gap μ absoluteError w s ≤ (1 + meanSquare s / (2 * c)) *
        (γ + ρ * deviation (coveringNumber (γ / 2).toNNReal S).toNat n δ / 2) := by
  obtain ⟨z₀, hz₀⟩ := hμ.exists
  have := (norm_nonneg z₀).trans (hρ z₀ hz₀)
  have := deviation_nonneg (coveringNumber (γ / 2).toNNReal S).toNat n δ
  exact (gap_absoluteError_le hn hS hμ hρ hγ hδ).mono fun s h c hc w hw ↦ (h w).trans <|
    mul_le_mul_of_nonneg_right (add_le_add le_rfl (hw.sum_abs_le hc)) (by positivity)

end XuMannorRobust
