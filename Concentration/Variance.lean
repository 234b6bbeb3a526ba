module

public import Concentration.BddMeasurable
public import Concentration.Oscillation
public import Mathlib.Probability.Moments.Variance

/-!
# Variance and oscillation

## Main statements

* `Concentration.variance_le_of_sub_le`: an oscillation of at most `d` gives a variance of at most
  `d ^ 2 / 4`.
* `Concentration.variance_sub_variance_le`: the change in variance under a perturbation of small
  oscillation.
* `Concentration.integral_integral_sub_sq`: the variance is half the mean square difference of two
  independent copies.
-/

open MeasureTheory ProbabilityTheory Real Set

public section

namespace Concentration

variable {Ω : Type*} [MeasurableSpace Ω] {μ : Measure Ω} [IsProbabilityMeasure μ] {f g : Ω → ℝ}
  {d : ℝ}

/-- **Popoviciu's inequality**, in terms of the oscillation. -/
lemma variance_le_of_sub_le (hf : AEMeasurable f μ) (h : ∀ x y, f x - f y ≤ d) :
    Var[f; μ] ≤ d ^ 2 / 4 := by
  obtain ⟨a, ha⟩ := exists_forall_mem_Icc_of_sub_le h
  exact (variance_le_sq_of_bounded (.of_forall ha) hf).trans_eq (by ring)

/-- The **Cauchy–Schwarz inequality** for the covariance. -/
lemma covariance_sq_le (hf : MemLp f 2 μ) (hg : MemLp g 2 μ) :
    cov[f, g; μ] ^ 2 ≤ Var[f; μ] * Var[g; μ] := by
  have h : discrim Var[f; μ] (2 * cov[f, g; μ]) Var[g; μ] ≤ 0 := discrim_le_zero fun t ↦ by
    have h := variance_nonneg (t • f + g) μ
    rw [variance_add (hf.const_smul t) hg, variance_smul, covariance_smul_left] at h
    linarith
  rw [discrim] at h
  linarith

/-- A perturbation that oscillates by at most `d` lowers the variance by at most `d` times the
standard deviation. -/
lemma variance_sub_variance_le (hf : MemLp f 2 μ) (hg : MemLp g 2 μ) (hd : 0 ≤ d)
    (h : ∀ x y, f x - g x - (f y - g y) ≤ d) : Var[f; μ] - Var[g; μ] ≤ d * √Var[f; μ] := by
  have hsub := variance_sub hf (hf.sub hg)
  rw [sub_sub_cancel] at hsub
  have hcov : cov[f, f - g; μ] ≤ d * √Var[f; μ] / 2 := by
    refine le_of_sq_le_sq ?_ (by positivity)
    calc _ ≤ Var[f; μ] * Var[f - g; μ] := covariance_sq_le hf (hf.sub hg)
      _ ≤ Var[f; μ] * (d ^ 2 / 4) := mul_le_mul_of_nonneg_left
        (variance_le_of_sub_le (hf.sub hg).aemeasurable h) (variance_nonneg f μ)
      _ = _ := by rw [div_pow, mul_pow, sq_sqrt (variance_nonneg f μ)]; ring
  linarith [variance_nonneg (f - g) μ]

/-- The mean square distance from a constant is the variance plus the squared bias. -/
lemma integral_sub_const_sq (hf : MemLp f 2 μ) (c : ℝ) :
    ∫ x, (f x - c) ^ 2 ∂μ = Var[f; μ] + (∫ x, f x ∂μ - c) ^ 2 := by
  have h := variance_eq_sub (X := fun x ↦ f x - c) (hf.sub (memLp_const c))
  rw [variance_sub_const hf.aestronglyMeasurable,
    integral_sub (hf.integrable one_le_two) (integrable_const c), integral_const_eq] at h
  exact (eq_sub_iff_add_eq.1 h).symm

lemma integral_sub_mul_self (hf : MemLp f 2 μ) : ∫ x, (f x - ∫ y, f y ∂μ) * f x ∂μ = Var[f; μ] := by
  simp only [sub_mul, variance_eq_sub hf, Pi.pow_apply, ← sq]
  rw [integral_sub hf.integrable_sq ((hf.integrable one_le_two).const_mul _), integral_const_mul,
    sq]

/-- The variance is half the mean square difference of two independent copies. -/
lemma integral_integral_sub_sq (hf : MemLp f 2 μ) :
    ∫ x, ∫ y, (f x - f y) ^ 2 ∂μ ∂μ = 2 * Var[f; μ] := by
  have h x : ∫ y, (f x - f y) ^ 2 ∂μ = Var[f; μ] + (f x - ∫ y, f y ∂μ) ^ 2 := by
    simp only [sub_sq_comm (f x), integral_sub_const_sq hf]
  have hi : Integrable (fun x ↦ (f x - ∫ y, f y ∂μ) ^ 2) μ := (hf.sub (memLp_const _)).integrable_sq
  simp only [h]
  rw [integral_add (integrable_const _) hi, integral_const_eq,
    ← variance_eq_integral hf.aemeasurable, two_mul]

end Concentration
