module

public import Concentration.Comparison
public import Mathlib.Analysis.Calculus.Deriv.Inv
public import Mathlib.Analysis.Calculus.Deriv.Pow
public import Mathlib.Analysis.SpecialFunctions.ExpDeriv
public import Mathlib.Analysis.SpecialFunctions.Log.Basic

/-!
# The exponential function minus its tangent at zero

The inequalities in one real variable that the entropy method needs.

## Main definitions

* `Concentration.expRem t` is `exp t - 1 - t`.
-/

open Real

@[expose] public noncomputable section

namespace Concentration

variable {r s t d : ℝ}

/-- The remainder of the exponential series after its linear term. -/
def expRem (t : ℝ) : ℝ := exp t - 1 - t

lemma expRem_nonneg (t : ℝ) : 0 ≤ expRem t := by
  rw [expRem]
  linarith [add_one_le_exp t]

lemma continuous_expRem : Continuous expRem := by
  unfold expRem
  fun_prop

lemma exp_mul_expRem_sub (s t : ℝ) :
    exp t * expRem (s - t) = exp s - (1 + s) * exp t + exp t * t := by
  rw [expRem, exp_sub]
  field_simp
  ring

lemma expRem_neg_le (ht : 0 ≤ t) : expRem (-t) ≤ t ^ 2 / 2 := by
  have h : exp (-t) ≤ 1 - t + t ^ 2 / 2 := by
    rw [exp_neg, inv_le_iff_one_le_mul₀ (exp_pos t)]
    have h₀ : 0 ≤ 1 - t + t ^ 2 / 2 := by linarith [sq_nonneg (t - 1)]
    linarith [mul_le_mul_of_nonneg_left (quadratic_le_exp_of_nonneg ht) h₀, pow_nonneg ht 4]
  rw [expRem]
  linarith

lemma hasSum_expRem (t : ℝ) : HasSum (fun n : ℕ ↦ t ^ (n + 2) / (n + 2).factorial) (expRem t) := by
  have h := (hasSum_nat_add_iff' 2).2 (NormedSpace.expSeries_div_hasSum_exp t)
  simpa [expRem, exp_eq_exp_ℝ, Finset.sum_range_succ, sub_sub] using h

lemma expRem_mul_le (hs : 0 ≤ s) (hd₀ : 0 ≤ d) (hd₁ : d ≤ 1) :
    expRem (s * d) ≤ expRem s * d ^ 2 := by
  refine hasSum_le (fun n ↦ ?_) (hasSum_expRem _) ((hasSum_expRem s).mul_right _)
  rw [mul_pow, mul_div_right_comm]
  exact mul_le_mul_of_nonneg_left (pow_le_pow_of_le_one hd₀ hd₁ (by omega)) (by positivity)

private lemma hasDerivAt_exp_mul_expRem_neg (t : ℝ) :
    HasDerivAt (fun t ↦ exp t * expRem (-t)) (t * exp t) t := by
  have h (t : ℝ) : exp t * expRem (-t) = 1 - exp t + exp t * t := by
    simpa using exp_mul_expRem_sub 0 t
  simp only [h]
  exact (((hasDerivAt_exp t).const_sub 1).fun_add
    ((hasDerivAt_exp t).fun_mul (hasDerivAt_id' t))).congr_deriv (by ring)

lemma exp_mul_expRem_neg_le_of_nonpos (ht : t ≤ 0) : exp t * expRem (-t) ≤ t ^ 2 / 2 := by
  have h := le_of_hasDerivAt_nonpos ht
    (fun s _ ↦ ((hasDerivAt_pow 2 s).div_const 2).fun_sub (hasDerivAt_exp_mul_expRem_neg s))
    fun s hs ↦ by
      have := mul_le_mul_of_nonpos_left (exp_le_one_iff.2 hs.2) hs.2
      norm_num
      linarith
  simpa [expRem] using h

lemma exp_mul_expRem_neg_le_of_nonneg (ht₀ : 0 ≤ t) (ht : t < 3) :
    exp t * expRem (-t) ≤ (t / (1 - t / 3)) ^ 2 / 2 := by
  have hd {s : ℝ} (hs : 1 - s / 3 ≠ 0) :
      HasDerivAt (fun t : ℝ ↦ (t / (1 - t / 3)) ^ 2 / 2) (s / (1 - s / 3) ^ 3) s := by
    refine ((((hasDerivAt_id' s).fun_div (((hasDerivAt_id' s).div_const 3).const_sub 1)
      hs).fun_pow 2).div_const 2).congr_deriv ?_
    rw [show 1 * (1 - s / 3) - s * -(1 / 3) = 1 by ring]
    generalize 1 - s / 3 = u
    ring
  have hpos {s : ℝ} (hs : s ∈ Set.Icc 0 t) : 0 < 1 - s / 3 := by linarith [hs.2]
  have h := le_of_hasDerivAt_nonpos ht₀
    (fun s hs ↦ (hasDerivAt_exp_mul_expRem_neg s).fun_sub (hd (hpos hs).ne')) fun s hs ↦ by
      have h := one_sub_div_pow_le_exp_neg (n := 3) (t := s) (hs.2.trans ht.le)
      rw [exp_neg, Nat.cast_ofNat, le_inv_comm₀ (pow_pos (hpos hs) 3) (exp_pos s)] at h
      exact sub_nonpos.2 (mul_le_mul_of_nonneg_left h hs.1)
  simpa [expRem] using h

/-- The bound behind the factor `1 / 3` in Bernstein's inequality. -/
lemma exp_mul_expRem_neg_le (htr : t ≤ r) (hr₀ : 0 ≤ r) (hr : r < 3) :
    exp t * expRem (-t) ≤ (t / (1 - r / 3)) ^ 2 / 2 := by
  have hpos : 0 < 1 - r / 3 := by linarith
  obtain ht | ht := le_total t 0
  · refine (exp_mul_expRem_neg_le_of_nonpos ht).trans (div_le_div_of_nonneg_right ?_ zero_le_two)
    rw [div_pow]
    exact le_div_self (sq_nonneg t) (by positivity) (pow_le_one₀ hpos.le (by linarith))
  · have : 0 < 1 - t / 3 := by linarith
    exact (exp_mul_expRem_neg_le_of_nonneg ht (htr.trans_lt hr)).trans (by gcongr)

/-- The inequality `tanh (s / 2) ≤ s / 2`. -/
lemma two_mul_one_sub_exp_neg_le (hs : 0 ≤ s) : 2 * (1 - exp (-s)) ≤ s * (1 + exp (-s)) := by
  have h := le_log_one_add_of_nonneg (sub_nonneg.2 (one_le_exp hs))
  rw [add_sub_cancel, log_exp, div_le_iff₀ (by linarith [exp_pos s])] at h
  have he : exp s * exp (-s) = 1 := by rw [← exp_add, add_neg_cancel, exp_zero]
  linear_combination exp (-s) * h + (s - 2) * he

lemma inv_one_sub_exp_neg_le (hs : 0 < s) : (1 - exp (-s))⁻¹ ≤ s⁻¹ + 1 := by
  have h : exp (-s) ≤ (s + 1)⁻¹ := exp_neg s ▸ inv_anti₀ (by positivity) (add_one_le_exp s)
  refine inv_le_of_inv_le₀ (by positivity) (le_trans (le_of_eq ?_) (sub_le_sub_left h 1))
  field_simp
  ring

end Concentration
