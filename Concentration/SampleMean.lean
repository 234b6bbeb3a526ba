module

public import Mathlib.Probability.Moments.SubGaussian

/-!
# The mean of an i.i.d. sample

The sample mean of a bounded function is unbiased and satisfies Hoeffding's inequality.

## Main statements

* `Concentration.measureReal_le_mean_sub_le`: Hoeffding's inequality.
* `Concentration.measureReal_le_abs_mean_sub_le`: its two-sided form.
-/

open MeasureTheory ProbabilityTheory Real Set

public section

namespace Concentration

variable {Z : Type*} [MeasurableSpace Z] {μ : Measure Z} [IsProbabilityMeasure μ] {n : ℕ}
  {f : Z → ℝ} {B x : ℝ}

theorem integral_sum_comp_eval (hf : Integrable f μ) :
    ∫ s : Fin n → Z, ∑ i, f (s i) ∂Measure.pi (fun _ ↦ μ) = n * ∫ z, f z ∂μ := by
  rw [integral_finsetSum _ fun i _ ↦ integrable_comp_eval (μ := fun _ ↦ μ) (i := i) hf]
  simp [integral_comp_eval (μ := fun _ : Fin n ↦ μ) hf.1]

/-- The sample mean is unbiased. -/
theorem integral_mean (hn : 0 < n) (hf : Integrable f μ) :
    ∫ s : Fin n → Z, (∑ i, f (s i)) / n ∂Measure.pi (fun _ ↦ μ) = ∫ z, f z ∂μ := by
  rw [integral_div, integral_sum_comp_eval hf, mul_div_cancel_left₀ _ (by positivity)]

/-- **Hoeffding's inequality** for the sample mean. -/
theorem measureReal_le_mean_sub_le (hn : 0 < n) (hf : Measurable f) (h : ∀ z, f z ∈ Icc 0 1)
    (hx : 0 ≤ x) :
    (Measure.pi fun _ : Fin n ↦ μ).real {s | x ≤ (∑ i, f (s i)) / n - ∫ z, f z ∂μ} ≤
      exp (-2 * n * x ^ 2) := by
  have hi := iIndepFun_pi (μ := fun _ : Fin n ↦ μ) (X := fun _ z ↦ f z - ∫ z, f z ∂μ)
    fun _ ↦ (hf.sub_const _).aemeasurable
  have hg (i : Fin n) := hasSubgaussianMGF_of_mem_Icc (μ := Measure.pi fun _ : Fin n ↦ μ)
    (X := fun s ↦ f (s i)) (hf.comp (measurable_pi_apply i)).aemeasurable (.of_forall fun _ ↦ h _)
  simp only [integral_comp_eval (μ := fun _ : Fin n ↦ μ) hf.aestronglyMeasurable] at hg
  have key := HasSubgaussianMGF.measure_sum_ge_le_of_iIndepFun hi (s := .univ) (fun i _ ↦ hg i)
    (mul_nonneg hx n.cast_nonneg)
  refine (measureReal_mono fun s hs ↦ ?_).trans (key.trans_eq (congrArg exp ?_))
  · rw [mem_ofPred_eq, le_sub_iff_add_le, le_div_iff₀ (by positivity)] at hs
    rw [mem_ofPred_eq, Finset.sum_sub_distrib, Fin.sum_const, nsmul_eq_mul]
    linarith
  · simp only [Fin.sum_const, sub_zero, nnnorm_one, nsmul_eq_mul]
    push_cast
    field

/-- **Hoeffding's inequality** for the sample mean, on both sides. -/
theorem measureReal_le_abs_mean_sub_le (hn : 0 < n) (hf : Measurable f) (hB : 0 < B)
    (h : ∀ z, f z ∈ Icc 0 B) (hx : 0 ≤ x) :
    (Measure.pi fun _ : Fin n ↦ μ).real {s | x ≤ |(∑ i, f (s i)) / n - ∫ z, f z ∂μ|} ≤
      2 * exp (-2 * n * (x / B) ^ 2) := by
  have hi := Integrable.of_mem_Icc (μ := μ) 0 B hf.aemeasurable (.of_forall h)
  have hI {y : ℝ} (hy : y ∈ Icc 0 B) : y / B ∈ Icc 0 1 :=
    ⟨div_nonneg hy.1 hB.le, div_le_one_of_le₀ hy.2 hB.le⟩
  have h₁ := measureReal_le_mean_sub_le (μ := μ) hn (hf.div_const B) (fun z ↦ hI (h z))
    (div_nonneg hx hB.le)
  have h₂ := measureReal_le_mean_sub_le (μ := μ) hn ((hf.const_sub B).div_const B)
    (fun z ↦ hI ⟨sub_nonneg.2 (h z).2, sub_le_self B (h z).1⟩) (div_nonneg hx hB.le)
  simp only [← Finset.sum_div, integral_div, div_right_comm _ B (n : ℝ), ← sub_div,
    div_le_div_iff_of_pos_right hB] at h₁ h₂
  rw [two_mul]
  refine le_trans (measureReal_mono fun s hs ↦ ?_)
    ((measureReal_union_le _ _).trans (add_le_add h₁ h₂))
  simpa [integral_sub (integrable_const B) hi, sub_div, hn.ne', le_abs] using hs

end Concentration
