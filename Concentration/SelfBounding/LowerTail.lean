module

public import Concentration.SelfBounding.Basic
public import Concentration.SelfBounding.Subsolution

/-!
# The lower tail of a self-bounding function

Here `Z` is self-bounding with constant `A`, and one argument can lower it by at most `B`.

## Main statements

* `Concentration.IsSelfBounding.measureReal_lt_le`: `Z` has a Gaussian lower tail, with variance
  proxy `max A B` times its mean.
* `Concentration.IsSelfBounding.failsWithProbLE_le_sqrt`: the lower tail of `√Z`, with the constant
  `max A B`.
* `Concentration.IsSelfBounding.failsWithProbLE_le_sqrt_of_two_mul_le`: the same with
  `5 / 8 * A + 5 / 12 * B`, when `2 * B ≤ A`.

## References

* A. Maurer and M. Pontil, *Empirical bounds for functions with weak interactions* (2018),
  Theorem 8 and Corollary 9
-/

open Function MeasureTheory ProbabilityTheory Real

public section

namespace Concentration

/-- Chernoff's bound for the lower tail of a square root. -/
lemma failsWithProbLE_le_sqrt_of_cgf_le {Ω : Type*} [MeasurableSpace Ω] {μ : Measure Ω}
    [IsProbabilityMeasure μ] {Z : Ω → ℝ} {m κ δ : ℝ} (hZ : BddMeasurable Z) (hm : 0 ≤ m)
    (hκ : 0 < κ) (h : ∀ s > 0, m ≤ -cgf Z μ (-s) * (s⁻¹ + κ)) (hδ : 0 < δ) :
    FailsWithProbLE μ δ fun x ↦ √m ≤ √(Z x) + √(κ * log (1 / δ)) := by
  obtain hδ₁ | hδ₁ := le_or_gt 1 δ
  · exact .of_one_le hδ₁
  have hκL := mul_pos hκ (log_one_div_pos hδ hδ₁)
  have hb := sqrt_pos.2 hκL
  have hL : log (1 / δ) = √(κ * log (1 / δ)) ^ 2 / κ := by rw [sq_sqrt hκL.le]; field_simp
  generalize √(κ * log (1 / δ)) = b at hb hL ⊢
  obtain hle | hlt := le_or_gt √m b
  · exact .of_forall fun x ↦ le_add_of_nonneg_of_le (sqrt_nonneg _) hle
  obtain ⟨r, hr, hmr⟩ : ∃ r > 0, √m = r + b := ⟨√m - b, sub_pos.2 hlt, by ring⟩
  have hs : 0 < b / (κ * r) := by positivity
  have hcgf := (div_le_iff₀ (by positivity)).2 (h _ hs)
  have heq : m / ((b / (κ * r))⁻¹ + κ) = b / (κ * r) * r ^ 2 + log (1 / δ) := by
    rw [← sq_sqrt hm, hmr, hL]
    field_simp
  refine FailsWithProbLE.mono (p := fun x ↦ r ^ 2 < Z x) ?_ fun x hx ↦ by
    linarith [le_sqrt_of_sq_le hx.le]
  simp only [failsWithProbLE_iff hδ.le, not_lt]
  exact (measure_le_le_exp_cgf _ (neg_nonpos.2 hs.le) (hZ.integrable_exp_mul _)).trans
    ((exp_le_exp.2 (by linarith)).trans_eq (exp_neg_log_one_div hδ))

namespace IsSelfBounding

variable {ι : Type*} [Fintype ι] [DecidableEq ι] {X : ι → Type*} [∀ i, MeasurableSpace (X i)]
  {μ : ∀ i, Measure (X i)} [∀ i, IsProbabilityMeasure (μ i)] {Z : (∀ i, X i) → ℝ}
  {A B ρ β δ s t : ℝ}

lemma neg_cgf_le (h : IsSelfBounding Z (ρ * B)) (hZ : BddMeasurable Z) (hB₀ : 0 < B)
    (hB : ∀ k x y, Z x - Z (update x k y) ≤ B) (hs : 0 < s) :
    -cgf Z (Measure.pi μ) (-(s / B)) ≤
      (s + ρ * expRem s) * (deriv (cgf Z (Measure.pi μ)) (-(s / B)) / B) := by
  have hle := h.mul_deriv_cgf_sub_le (μ := μ) (t := -(s / B)) hZ hB
    (div_nonneg (expRem_nonneg s) (sq_nonneg B)) fun d hd ↦ by
      rw [show -(-(s / B) * d) = s * (d / B) by ring]
      exact (expRem_mul_le hs.le (div_nonneg hd.1 hB₀.le) ((div_le_one hB₀).2 hd.2)).trans_eq
        (by ring)
  rw [show expRem s / B ^ 2 * (ρ * B) = ρ * expRem s / B by field_simp] at hle
  linear_combination hle

/-- The bound on the cumulant generating function at negative arguments. -/
lemma integral_le_neg_cgf_mul (h : IsSelfBounding Z (ρ * B)) (hZ : BddMeasurable Z) (hB₀ : 0 < B)
    (hB : ∀ k x y, Z x - Z (update x k y) ≤ B) (hρ : 1 ≤ ρ) (hβ₁ : (ρ - 1) / 2 ≤ 4 * β)
    (hβ₂ : (ρ - 1) / 2 ≤ (ρ + 1) * β) (hs : 0 < s) :
    ∫ x, Z x ∂Measure.pi μ ≤ -cgf Z (Measure.pi μ) (-s) *
      ((1 - exp (-(s * B)))⁻¹ + (ρ - 1) / 2 + β * (1 - exp (-(s * B)))) * B := by
  have hderiv (t : ℝ) : 0 ≤ deriv (cgf Z (Measure.pi μ)) t := by
    rw [deriv_cgf (hZ.mem_interior_integrableExpSet t)]
    exact div_nonneg (integral_nonneg fun x ↦ mul_nonneg (h.nonneg x) (exp_nonneg _)) mgf_nonneg
  have hG (s : ℝ) : HasDerivAt (fun s ↦ -cgf Z (Measure.pi μ) (-(s / B)))
      (deriv (cgf Z (Measure.pi μ)) (-(s / B)) / B) s :=
    ((hZ.hasDerivAt_cgf (μ := Measure.pi μ) _).comp s
      ((hasDerivAt_id' s).div_const B).fun_neg).fun_neg.congr_deriv (by ring)
  have hle := le_mul_of_le_mul_deriv hρ hβ₁ hβ₂ hG (by simp) (fun _ ↦ div_nonneg (hderiv _) hB₀.le)
    (fun _ ↦ h.neg_cgf_le hZ hB₀ hB) (mul_pos hs hB₀)
  rwa [zero_div, neg_zero, hZ.deriv_cgf_zero, mul_div_cancel_right₀ _ hB₀.ne',
    div_le_iff₀ hB₀] at hle

private lemma failsWithProbLE_le_sqrt_aux (h : IsSelfBounding Z (ρ * B)) (hZ : BddMeasurable Z)
    (hB₀ : 0 < B) (hB : ∀ k x y, Z x - Z (update x k y) ≤ B) (hρ : 1 ≤ ρ)
    (hβ₁ : (ρ - 1) / 2 ≤ 4 * β) (hβ₂ : (ρ - 1) / 2 ≤ (ρ + 1) * β) (hδ : 0 < δ) :
    FailsWithProbLE (Measure.pi μ) δ fun x ↦
      √(∫ y, Z y ∂Measure.pi μ) ≤ √(Z x) + √(((ρ + 1) / 2 + β) * B * log (1 / δ)) := by
  have hβ : 0 ≤ β := by linarith
  refine failsWithProbLE_le_sqrt_of_cgf_le hZ (integral_nonneg h.2) (by positivity)
    (fun s hs ↦ (h.integral_le_neg_cgf_mul hZ hB₀ hB hρ hβ₁ hβ₂ hs).trans ?_) hδ
  have hcgf : cgf Z (Measure.pi μ) (-s) ≤ 0 := log_nonpos mgf_nonneg <| le_of_abs_le <|
    abs_integral_le_of_abs_le fun x ↦ (abs_exp _).trans_le <| exp_le_one_iff.2 <|
      mul_nonpos_of_nonpos_of_nonneg (neg_nonpos.2 hs.le) (h.nonneg x)
  rw [mul_assoc, show s⁻¹ + ((ρ + 1) / 2 + β) * B = ((s * B)⁻¹ + ((ρ + 1) / 2 + β)) * B by
    field_simp]
  refine mul_le_mul_of_nonneg_left (mul_le_mul_of_nonneg_right ?_ hB₀.le) (neg_nonneg.2 hcgf)
  linarith [inv_one_sub_exp_neg_le (mul_pos hs hB₀), mul_nonneg hβ (exp_nonneg (-(s * B)))]

/-- The square root of a self-bounding function has a Gaussian lower tail. -/
theorem failsWithProbLE_le_sqrt (h : IsSelfBounding Z A) (hZ : BddMeasurable Z) (hB₀ : 0 < B)
    (hB : ∀ k x y, Z x - Z (update x k y) ≤ B) (hδ : 0 < δ) :
    FailsWithProbLE (Measure.pi μ) δ fun x ↦
      √(∫ y, Z y ∂Measure.pi μ) ≤ √(Z x) + √(max A B * log (1 / δ)) := by
  have := failsWithProbLE_le_sqrt_aux (μ := μ) (ρ := 1) (β := 0) (h.mono (by simp)) hZ
    (lt_max_of_lt_right (b := A) hB₀) (fun k x y ↦ le_max_of_le_right (hB k x y)) le_rfl (by simp)
    (by simp) hδ
  simpa only [add_self_div_two, add_zero, one_mul] using this

/-- A smaller constant in the lower tail, when the differences are small. -/
theorem failsWithProbLE_le_sqrt_of_two_mul_le (h : IsSelfBounding Z A) (hZ : BddMeasurable Z)
    (hB₀ : 0 < B) (hB : ∀ k x y, Z x - Z (update x k y) ≤ B) (hBA : 2 * B ≤ A) (hδ : 0 < δ) :
    FailsWithProbLE (Measure.pi μ) δ fun x ↦
      √(∫ y, Z y ∂Measure.pi μ) ≤ √(Z x) + √((5 / 8 * A + 5 / 12 * B) * log (1 / δ)) := by
  obtain ⟨ρ, rfl⟩ : ∃ ρ, A = ρ * B := ⟨A / B, by field_simp⟩
  have hρ : 2 ≤ ρ := le_of_mul_le_mul_right hBA hB₀
  rw [show 5 / 8 * (ρ * B) + 5 / 12 * B = ((ρ + 1) / 2 + (ρ / 8 - 1 / 12)) * B by ring]
  exact failsWithProbLE_le_sqrt_aux h hZ hB₀ hB (by linarith) (by linarith)
    (by linarith [sq_nonneg (ρ - 2)]) hδ

/-- A self-bounding function is sub-Gaussian on the left. -/
theorem hasSubgammaMGF_neg (h : IsSelfBounding Z A) (hZ : BddMeasurable Z) (hB₀ : 0 < B)
    (hB : ∀ k x y, Z x - Z (update x k y) ≤ B) :
    HasSubgammaMGF (fun x ↦ -Z x - ∫ y, -Z y ∂Measure.pi μ) (max A B * ∫ y, Z y ∂Measure.pi μ) 0
      (Measure.pi μ) := by
  have hR := lt_max_of_lt_right (b := A) hB₀
  have hm : 0 ≤ ∫ y, Z y ∂Measure.pi μ := integral_nonneg h.2
  refine hZ.neg.hasSubgammaMGF_of_cgf_le (by positivity) le_rfl fun s hs _ ↦ ?_
  have hle := integral_le_neg_cgf_mul (μ := μ) (ρ := 1) (β := 0) (h.mono (by simp)) hZ hR
    (fun k x y ↦ le_max_of_le_right (hB k x y)) le_rfl (by simp) (by simp) hs
  have hu := sub_pos.2 (exp_lt_one_iff.2 (neg_neg_of_pos (mul_pos hs hR)))
  have hrem := mul_le_mul_of_nonneg_left (expRem_neg_le (mul_pos hs hR).le) hm
  simp only [sub_self, zero_div, zero_mul, add_zero] at hle
  rw [mul_right_comm, le_mul_inv_iff₀ hu] at hle
  rw [expRem] at hrem
  rw [show cgf (fun x ↦ -Z x) (Measure.pi μ) s = _ from cgf_neg, integral_neg, zero_mul, sub_zero]
  exact le_of_mul_le_mul_right (by linarith) hR

/-- The lower tail of a self-bounding function. -/
theorem measureReal_lt_le (h : IsSelfBounding Z A) (hZ : BddMeasurable Z) (hB₀ : 0 < B)
    (hB : ∀ k x y, Z x - Z (update x k y) ≤ B) (ht : 0 ≤ t) :
    (Measure.pi μ).real {x | t < -Z x - ∫ y, -Z y ∂Measure.pi μ} ≤
      exp (-t ^ 2 / (2 * max A B * ∫ y, Z y ∂Measure.pi μ)) :=
  ((h.hasSubgammaMGF_neg hZ hB₀ hB).measureReal_gt_le ht).trans_eq (by congr 2; ring)

end IsSelfBounding

end Concentration
