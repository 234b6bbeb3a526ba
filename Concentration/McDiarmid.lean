module

public import Concentration.Averaging
public import Concentration.Variance
public import Mathlib.Probability.Moments.SubGaussian

/-!
# McDiarmid's inequality

A function of independent variables that its `k`-th argument moves by at most `c k` is sub-Gaussian
with variance proxy `(∑ k, c k ^ 2) / 4`. The proof averages out one coordinate at a time, with
Hoeffding's lemma on each fibre.

## Main statements

* `Concentration.HasBoundedDifferences.mgf_le`: the bound on the moment generating function.
* `Concentration.HasBoundedDifferences.measureReal_ge_le`: McDiarmid's inequality.

## References

* C. McDiarmid, *On the method of bounded differences* (1989)
-/

open Function MeasureTheory ProbabilityTheory Real

public section

namespace Concentration

/-- **Hoeffding's lemma**, in terms of the oscillation. -/
lemma integral_exp_le_of_sub_le {Ω : Type*} [MeasurableSpace Ω] {μ : Measure Ω}
    [IsProbabilityMeasure μ] {f : Ω → ℝ} {d : ℝ} (hf : AEMeasurable f μ)
    (h : ∀ x y, f x - f y ≤ d) (t : ℝ) :
    ∫ x, exp (t * f x) ∂μ ≤ exp (d ^ 2 * t ^ 2 / 8) * exp (t * ∫ x, f x ∂μ) := by
  obtain ⟨a, ha⟩ := exists_forall_mem_Icc_of_sub_le h
  have hmgf := (hasSubgaussianMGF_of_mem_Icc hf (.of_forall ha)).mgf_le t
  simp only [mgf, mul_sub, exp_sub, integral_div, add_sub_cancel_left, NNReal.coe_pow,
    NNReal.coe_div, coe_nnnorm, norm_eq_abs, NNReal.coe_ofNat] at hmgf
  refine (div_le_iff₀ (exp_pos _)).1 (hmgf.trans_eq (congrArg exp ?_))
  rw [div_pow, sq_abs]
  ring

namespace HasBoundedDifferences

variable {ι : Type*} [Fintype ι] [DecidableEq ι] {X : ι → Type*} [∀ i, MeasurableSpace (X i)]
  {μ : ∀ i, Measure (X i)} [∀ i, IsProbabilityMeasure (μ i)] {f : (∀ i, X i) → ℝ} {c : ι → ℝ}

private lemma integral_exp_le (h : HasBoundedDifferences f c) (hf : BddMeasurable f) {s : Finset ι}
    (hs : DependsOn f s) (t : ℝ) : ∫ x, exp (t * f x) ∂Measure.pi μ ≤
      exp ((∑ k ∈ s, c k ^ 2) * t ^ 2 / 8) * exp (t * ∫ x, f x ∂Measure.pi μ) := by
  induction s using Finset.induction_on generalizing f with
  | empty =>
    obtain ⟨x₀⟩ := nonempty_of_isProbabilityMeasure (Measure.pi μ)
    rw [Finset.coe_empty] at hs
    simp [fun x ↦ hs.empty x x₀]
  | insert k s hk ih =>
    rw [Finset.coe_insert] at hs
    have ih := ih (h.coordAvg (μ := μ) hf k) hf.coordAvg (dependsOn_coordAvg hs)
    rw [integral_coordAvg hf] at ih
    rw [Finset.sum_insert hk, add_mul, add_div, exp_add, mul_assoc]
    refine le_trans ?_ (mul_le_mul_of_nonneg_left ih (exp_nonneg _))
    rw [← integral_const_mul, ← integral_coordAvg (f := fun x ↦ exp (t * f x)) (by fun_prop) k]
    exact integral_mono_of_bddMeasurable fun x ↦ integral_exp_le_of_sub_le
      (hf.comp_update x k).measurable.aemeasurable (fun y y' ↦ le_of_abs_le (h k y y' x)) t

/-- The moment generating function of a function with bounded differences. -/
theorem mgf_le (h : HasBoundedDifferences f c) (hf : Measurable f) (t : ℝ) :
    mgf (fun x ↦ f x - ∫ y, f y ∂Measure.pi μ) (Measure.pi μ) t ≤
      exp ((∑ k, c k ^ 2) * t ^ 2 / 8) := by
  simp only [mgf, mul_sub, exp_sub, integral_div]
  exact (div_le_iff₀ (exp_pos _)).2 <| integral_exp_le h (h.bddMeasurable hf)
    (by simpa only [Finset.coe_univ] using dependsOn_univ f) t

/-- A function of independent variables with bounded differences is sub-Gaussian. -/
theorem hasSubgaussianMGF (h : HasBoundedDifferences f c) (hf : Measurable f) :
    HasSubgaussianMGF (fun x ↦ f x - ∫ y, f y ∂Measure.pi μ) ((∑ k, c k ^ 2) / 4).toNNReal
      (Measure.pi μ) where
  integrable_exp_mul t := by
    have := h.bddMeasurable hf
    bdd_integrable
  mgf_le t := (h.mgf_le hf t).trans_eq <| congrArg exp <| by
    rw [coe_toNNReal _ (by positivity)]
    ring

/-- **McDiarmid's inequality**. -/
theorem measureReal_ge_le (h : HasBoundedDifferences f c) (hf : Measurable f) {t : ℝ} (ht : 0 ≤ t) :
    (Measure.pi μ).real {x | t ≤ f x - ∫ y, f y ∂Measure.pi μ} ≤
      exp (-2 * t ^ 2 / ∑ k, c k ^ 2) := by
  refine ((h.hasSubgaussianMGF hf).measure_ge_le ht).trans_eq (congrArg exp ?_)
  rw [coe_toNNReal _ (by positivity)]
  ring

end HasBoundedDifferences

end Concentration
