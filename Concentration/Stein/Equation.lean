module

public import Concentration.Stein.Gaussian

/-!
# Stein's equation for a Lipschitz function

For a `1`-Lipschitz `h`, the equation `g' x - x * g x = h x - E h(Z)`, with `Z` standard normal, has
a solution with `|g| ≤ 1` and `|g'| ≤ √(2 / π)` whose derivative is `2`-Lipschitz. The proof works
from the integral formula for `g`, and needs no derivative of `h`.

## Main definitions

* `Concentration.steinSolution`, and its derivative `Concentration.steinDeriv`.

## Main statements

* `Concentration.hasDerivAt_steinSolution`
* `Concentration.abs_steinSolution_le`, `Concentration.abs_steinDeriv_le`,
  `Concentration.lipschitzWith_steinDeriv`
-/

open MeasureTheory ProbabilityTheory Real Set

@[expose] public noncomputable section

namespace Concentration

local notation "γ" => gaussianReal 0 1
local notation "φ" => normalPDF
local notation "Φ" => normalCDF

/-- The bounded solution of Stein's equation for `h`. -/
def steinSolution (h : ℝ → ℝ) (x : ℝ) : ℝ := (∫ t in Iic x, h t - ∫ z, h z ∂γ ∂γ) / φ x

/-- The derivative of `steinSolution h`, as Stein's equation prescribes it. -/
def steinDeriv (h : ℝ → ℝ) (x : ℝ) : ℝ := x * steinSolution h x + (h x - ∫ z, h z ∂γ)

variable {h : ℝ → ℝ}

theorem abs_sub_le_of_lipschitzWith_one (hh : LipschitzWith 1 h) (x y : ℝ) :
    |h x - h y| ≤ |x - y| := by
  simpa [Real.dist_eq] using hh.dist_le_mul x y

theorem integrable_comp_of_lipschitzWith_one {Ω : Type*} [MeasurableSpace Ω] {P : Measure Ω}
    [IsFiniteMeasure P] {f : Ω → ℝ} (hh : LipschitzWith 1 h) (hf : Integrable f P) :
    Integrable (fun x ↦ h (f x)) P := by
  refine (hf.abs.fun_add (integrable_const |h 0|)).mono'
    (hh.continuous.comp_aestronglyMeasurable hf.1) (.of_forall fun x ↦ ?_)
  simpa using (abs_sub_abs_le_abs_sub _ _).trans (abs_sub_le_of_lipschitzWith_one hh (f x) 0)

theorem integrable_gaussianReal_of_lipschitzWith_one (hh : LipschitzWith 1 h) : Integrable h γ :=
  integrable_comp_of_lipschitzWith_one hh (memLp_two_gaussianReal.integrable one_le_two)

/-- `steinSolution h` solves **Stein's equation**. -/
theorem hasDerivAt_steinSolution (hh : LipschitzWith 1 h) (x : ℝ) :
    HasDerivAt (steinSolution h) (steinDeriv h x) x := by
  have hφ := (normalPDF_pos x).ne'
  refine ((hasDerivAt_setIntegral_Iic (f := fun t ↦ h t - ∫ z, h z ∂γ)
    (hh.continuous.sub continuous_const)
    ((integrable_gaussianReal_of_lipschitzWith_one hh).sub (integrable_const _)) x).fun_div
      (hasDerivAt_normalPDF x) hφ).congr_deriv ?_
  simp only [steinDeriv, steinSolution]
  field

theorem abs_setIntegral_Iic_sub_le (hh : LipschitzWith 1 h) (x : ℝ) :
    |∫ t in Iic x, h t - h x ∂γ| ≤ normalShortfall x := by
  rw [← setIntegral_Iic_sub]
  refine norm_integral_le_of_norm_le (f := fun t ↦ h t - h x)
    (integrable_sub_gaussianReal x).integrableOn
    ((ae_restrict_mem measurableSet_Iic).mono fun t ht ↦ ?_)
  exact (abs_sub_le_of_lipschitzWith_one hh t x).trans_eq
    (by rw [abs_sub_comm, abs_of_nonneg (sub_nonneg.2 ht)])

theorem abs_setIntegral_compl_Iic_sub_le (hh : LipschitzWith 1 h) (x : ℝ) :
    |∫ t in (Iic x)ᶜ, h t - h x ∂γ| ≤ normalShortfall (-x) := by
  have hi := integrable_sub_gaussianReal x
  refine (norm_integral_le_of_norm_le (f := fun t ↦ h t - h x) (g := fun t ↦ -(x - t))
    hi.neg.integrableOn ((ae_restrict_mem measurableSet_Iic.compl).mono fun t ht ↦ ?_)).trans_eq ?_
  · exact (abs_sub_le_of_lipschitzWith_one hh t x).trans_eq
      (by rw [neg_sub, abs_of_pos (sub_pos.2 (notMem_Iic.1 ht))])
  · rw [integral_neg, setIntegral_compl measurableSet_Iic hi, setIntegral_Iic_sub,
      integral_sub (integrable_const x) (memLp_two_gaussianReal.integrable one_le_two)]
    simp [normalShortfall_neg]

/-- The solution and the right side of Stein's equation, in terms of the mean increments `L` and `R`
of `h` to the left and to the right of `x`. -/
private theorem exists_increments (hh : LipschitzWith 1 h) (x : ℝ) :
    ∃ L R, |L| ≤ normalShortfall x ∧ |R| ≤ normalShortfall (-x) ∧
      h x - ∫ z, h z ∂γ = -(L + R) ∧ steinSolution h x = (L - Φ x * (L + R)) / φ x := by
  have hi := integrable_gaussianReal_of_lipschitzWith_one hh
  have hi' : Integrable (fun t ↦ h t - h x) γ := hi.sub (integrable_const _)
  have hsum : ∫ t, h t - h x ∂γ = (∫ z, h z ∂γ) - h x := by
    simp [integral_sub hi (integrable_const _)]
  have hg := setIntegral_Iic_add_const hi' (h x - ∫ z, h z ∂γ) x
  simp only [sub_add_sub_cancel] at hg
  refine ⟨_, _, abs_setIntegral_Iic_sub_le hh x, abs_setIntegral_compl_Iic_sub_le hh x, ?_⟩
  rw [integral_add_compl measurableSet_Iic hi', hsum, steinSolution, hg]
  constructor <;> ring

private theorem abs_le_of_eq_div {u L R l r a b c p : ℝ} (hL : |L| ≤ l) (hR : |R| ≤ r) (hp : 0 < p)
    (ha : 0 ≤ a) (hb : 0 ≤ b) (hu : u = (a * L - b * R) / p) (hc : a * l + b * r ≤ c * p) :
    |u| ≤ c := by
  rw [hu, abs_div, abs_of_pos hp, div_le_iff₀ hp]
  refine (abs_sub _ _).trans (le_trans ?_ hc)
  rw [abs_mul, abs_mul, abs_of_nonneg ha, abs_of_nonneg hb]
  gcongr

/-- The solution of Stein's equation is bounded by `1`. -/
theorem abs_steinSolution_le (hh : LipschitzWith 1 h) (x : ℝ) : |steinSolution h x| ≤ 1 := by
  obtain ⟨L, R, hL, hR, -, hg⟩ := exists_increments hh x
  refine abs_le_of_eq_div hL hR (normalPDF_pos x) (sub_nonneg.2 (normalCDF_le_one x))
    (normalCDF_nonneg x) (hg.trans (by ring)) ?_
  rw [normalShortfall_neg, normalShortfall]
  linarith

/-- The derivative of the solution of Stein's equation is bounded by `√(2 / π)`. -/
theorem abs_steinDeriv_le (hh : LipschitzWith 1 h) (x : ℝ) : |steinDeriv h x| ≤ √(2 / π) := by
  obtain ⟨L, R, hL, hR, he, hg⟩ := exists_increments hh x
  have hφ := normalPDF_pos x
  rw [← abs_neg] at hL
  refine abs_le_of_eq_div hL hR hφ (normalShortfall_nonneg (-x)) (normalShortfall_nonneg x) ?_ ?_
  · rw [steinDeriv, he, hg, normalShortfall_neg, normalShortfall]
    field
  · rw [← two_mul_normalPDF_zero]
    linarith [normalShortfall_mul_le x]

theorem abs_steinSolution_add_mul_le (hh : LipschitzWith 1 h) (x : ℝ) :
    |steinSolution h x + x * steinDeriv h x| ≤ 1 := by
  obtain ⟨L, R, hL, hR, he, hg⟩ := exists_increments hh x
  have hφ := normalPDF_pos x
  refine abs_le_of_eq_div hL hR hφ (normalCDF_add_mul_nonneg (-x)) (normalCDF_add_mul_nonneg x)
    ?_ ?_
  · rw [steinDeriv, he, hg, normalShortfall_neg, normalCDF_neg, normalShortfall]
    field
  · rw [normalShortfall_neg, normalCDF_neg, normalShortfall]
    linarith

/-- The derivative of the solution of Stein's equation is `2`-Lipschitz. -/
theorem lipschitzWith_steinDeriv (hh : LipschitzWith 1 h) : LipschitzWith 2 (steinDeriv h) := by
  refine .of_dist_le_mul fun x y ↦ ?_
  have hxy := convex_univ.norm_image_sub_le_of_norm_hasDerivWithin_le (C := 1)
    (fun x _ ↦ ((hasDerivAt_id' x).fun_mul (hasDerivAt_steinSolution hh x)).hasDerivWithinAt)
    (fun x _ ↦ by simpa using abs_steinSolution_add_mul_le hh x) (mem_univ y) (mem_univ x)
  simp only [norm_eq_abs, one_mul] at hxy
  rw [Real.dist_eq, Real.dist_eq, steinDeriv, steinDeriv, add_sub_add_comm,
    sub_sub_sub_cancel_right, NNReal.coe_ofNat, two_mul]
  exact (abs_add_le _ _).trans (add_le_add hxy (abs_sub_le_of_lipschitzWith_one hh x y))

end Concentration
