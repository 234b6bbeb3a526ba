module

public import Mathlib.Analysis.Real.Pi.Bounds
public import Mathlib.Probability.Distributions.Gaussian.Real

/-!
# Partial moments of the standard normal law

The estimates on the normal density `φ` and distribution function `Φ` that bound the solution of
Stein's equation.

## Main definitions

* `Concentration.normalPDF`, `Concentration.normalCDF`.
* `Concentration.normalShortfall x`: the mean of `max (x - Z) 0`, which is `φ x + x * Φ x`.

## Main statements

* `Concentration.setIntegral_Iic_deriv_sub_mul`: Stein's identity on a half-line.
* `Concentration.normalShortfall_mul_le`: the product of the mean shortfall below `x` and the mean
  excess above `x` is at most `φ 0 * φ x`.
-/

open Filter MeasureTheory ProbabilityTheory Real Set Topology

@[expose] public noncomputable section

namespace Concentration

/-- The standard normal density. -/
def normalPDF (x : ℝ) : ℝ := gaussianPDFReal 0 1 x

/-- The standard normal distribution function. -/
def normalCDF (x : ℝ) : ℝ := (gaussianReal 0 1).real (Iic x)

/-- The mean shortfall of a standard normal variable below `x`. -/
def normalShortfall (x : ℝ) : ℝ := normalPDF x + x * normalCDF x

local notation "γ" => gaussianReal 0 1
local notation "φ" => normalPDF
local notation "Φ" => normalCDF

variable {f f' : ℝ → ℝ} {x : ℝ}

theorem normalPDF_eq (x : ℝ) : φ x = (√(2 * π))⁻¹ * exp (-x ^ 2 / 2) := by
  simp [normalPDF, gaussianPDFReal]

theorem normalPDF_pos (x : ℝ) : 0 < φ x := gaussianPDFReal_pos 0 1 x one_ne_zero

theorem normalPDF_neg (x : ℝ) : φ (-x) = φ x := by simp only [normalPDF_eq, neg_sq]

theorem normalPDF_le (x : ℝ) : φ x ≤ φ 0 := by
  simp only [normalPDF_eq]
  exact mul_le_mul_of_nonneg_left (exp_le_exp.2 (by linarith [sq_nonneg x])) (by positivity)

theorem two_mul_normalPDF_zero : 2 * φ 0 = √(2 / π) := by
  rw [← sqrt_sq (mul_pos two_pos (normalPDF_pos 0)).le, normalPDF_eq, mul_pow, mul_pow, inv_pow,
    sq_sqrt (by positivity)]
  congr 1
  norm_num
  ring

theorem sqrt_two_div_pi_le : √(2 / π) ≤ 4 / 5 := by
  rw [sqrt_le_left (by norm_num), div_le_iff₀ pi_pos]
  linarith [pi_gt_d2]

theorem hasDerivAt_normalPDF (x : ℝ) : HasDerivAt φ (-x * φ x) x := by
  simp only [funext normalPDF_eq]
  refine (((hasDerivAt_pow 2 x).fun_neg.div_const 2).exp.const_mul _).congr_deriv ?_
  push_cast
  ring

theorem integrable_normalPDF_mul (hf : Integrable f γ) : Integrable fun t ↦ φ t * f t := by
  rw [gaussianReal_of_var_ne_zero 0 one_ne_zero, integrable_withDensity_iff_integrable_smul'
    (measurable_gaussianPDF 0 1) (.of_forall fun _ ↦ gaussianPDF_lt_top)] at hf
  simpa only [toReal_gaussianPDF, smul_eq_mul, normalPDF] using hf

theorem setIntegral_gaussianReal {s : Set ℝ} (hs : MeasurableSet s) :
    ∫ t in s, f t ∂γ = ∫ t in s, φ t * f t := by
  rw [← integral_indicator hs, ← integral_indicator hs,
    integral_gaussianReal_eq_integral_smul one_ne_zero]
  simp only [indicator_mul_right, smul_eq_mul, normalPDF]

theorem memLp_two_gaussianReal : MemLp (fun t ↦ t) 2 γ := memLp_id_gaussianReal 2

theorem integrable_sub_gaussianReal (x : ℝ) : Integrable (fun t ↦ x - t) γ :=
  (integrable_const x).sub (memLp_two_gaussianReal.integrable one_le_two)

theorem hasDerivAt_setIntegral_Iic (hc : Continuous f) (hf : Integrable f γ) (x : ℝ) :
    HasDerivAt (fun x ↦ ∫ t in Iic x, f t ∂γ) (φ x * f x) x := by
  have hφ : Continuous φ :=
    continuous_iff_continuousAt.2 fun x ↦ (hasDerivAt_normalPDF x).continuousAt
  have hi := integrable_normalPDF_mul hf
  have h := ((hφ.fun_mul hc).integral_hasStrictDerivAt 0 x).hasDerivAt
  simp only [← intervalIntegral.integral_Iic_sub_Iic hi.integrableOn hi.integrableOn] at h
  simpa only [setIntegral_gaussianReal measurableSet_Iic, hasDerivAt_sub_const_iff] using h

/-- **Stein's identity** on a half-line. -/
theorem setIntegral_Iic_deriv_sub_mul (hd : ∀ t, HasDerivAt f (f' t) t) (hf : Integrable f γ)
    (hf' : Integrable (fun t ↦ f' t - t * f t) γ) (x : ℝ) :
    ∫ t in Iic x, f' t - t * f t ∂γ = φ x * f x := by
  have h (t) (_ : t ∈ Iic x) : HasDerivAt (fun t ↦ φ t * f t) (φ t * (f' t - t * f t)) t :=
    ((hasDerivAt_normalPDF t).fun_mul (hd t)).congr_deriv (by ring)
  have hi := (integrable_normalPDF_mul hf').integrableOn (s := Iic x)
  rw [setIntegral_gaussianReal measurableSet_Iic, integral_Iic_of_hasDerivAt_of_tendsto' h hi
    (tendsto_zero_of_hasDerivAt_of_integrableOn_Iic h hi
      (integrable_normalPDF_mul hf).integrableOn), sub_zero]

theorem setIntegral_Iic_add_const (hf : Integrable f γ) (c x : ℝ) :
    ∫ t in Iic x, f t + c ∂γ = (∫ t in Iic x, f t ∂γ) + Φ x * c := by
  rw [integral_add hf.integrableOn (integrable_const c), setIntegral_const, smul_eq_mul, normalCDF]

theorem hasDerivAt_normalCDF (x : ℝ) : HasDerivAt Φ (φ x) x := by
  unfold normalCDF
  simpa using hasDerivAt_setIntegral_Iic continuous_const (integrable_const 1) x

theorem normalCDF_nonneg (x : ℝ) : 0 ≤ Φ x := measureReal_nonneg

theorem normalCDF_le_one (x : ℝ) : Φ x ≤ 1 := measureReal_le_one

theorem normalCDF_neg (x : ℝ) : Φ (-x) = 1 - Φ x := by
  have h (x : ℝ) : Φ x = ∫ t in Iic x, φ t := by
    simpa [normalCDF] using setIntegral_gaussianReal (f := fun _ ↦ 1) (measurableSet_Iic (a := x))
  have hi : Integrable φ := integrable_gaussianPDFReal 0 1
  rw [h, h, ← integral_comp_neg_Ioi, eq_sub_iff_add_eq']
  simp only [normalPDF_neg]
  exact (intervalIntegral.integral_Iic_add_Ioi hi.integrableOn hi.integrableOn).trans
    (integral_gaussianPDFReal_eq_one 0 one_ne_zero)

theorem normalShortfall_neg (x : ℝ) : normalShortfall (-x) = normalShortfall x - x := by
  simp only [normalShortfall, normalPDF_neg, normalCDF_neg]
  ring

theorem hasDerivAt_normalShortfall (x : ℝ) : HasDerivAt normalShortfall (Φ x) x :=
  ((hasDerivAt_normalPDF x).fun_add
    ((hasDerivAt_id' x).fun_mul (hasDerivAt_normalCDF x))).congr_deriv (by ring)

theorem setIntegral_Iic_sub (x : ℝ) : ∫ t in Iic x, x - t ∂γ = normalShortfall x := by
  have hi : Integrable (fun t ↦ 0 - t * 1) γ := by
    simpa only [mul_one] using integrable_sub_gaussianReal 0
  have h := setIntegral_Iic_add_const hi x x
  rw [setIntegral_Iic_deriv_sub_mul (fun t ↦ hasDerivAt_const t 1) (integrable_const 1) hi] at h
  simpa only [mul_one, zero_sub, neg_add_eq_sub, mul_comm (Φ x), normalShortfall] using h

theorem setIntegral_Iic_sub_sq (x : ℝ) :
    ∫ t in Iic x, (x - t) ^ 2 ∂γ = Φ x + x * normalShortfall x := by
  have e (t : ℝ) : (x - t) ^ 2 = -1 - t * (2 * x - t) + (1 + x ^ 2) := by ring
  have hi : Integrable (fun t ↦ -1 - t * (2 * x - t)) γ :=
    (integrable_const _).sub <| memLp_two_gaussianReal.integrable_mul
      ((memLp_const (2 * x)).sub memLp_two_gaussianReal)
  simp only [e]
  rw [setIntegral_Iic_add_const hi, setIntegral_Iic_deriv_sub_mul
    (fun t ↦ (hasDerivAt_id' t).const_sub (2 * x)) (integrable_sub_gaussianReal _) hi,
    normalShortfall]
  ring

theorem normalShortfall_nonneg (x : ℝ) : 0 ≤ normalShortfall x :=
  setIntegral_Iic_sub x ▸ setIntegral_nonneg measurableSet_Iic fun _ h ↦ sub_nonneg.2 h

theorem normalCDF_add_mul_nonneg (x : ℝ) : 0 ≤ Φ x + x * normalShortfall x :=
  setIntegral_Iic_sub_sq x ▸ integral_nonneg fun _ ↦ sq_nonneg _

/-! ### The product of the mean shortfall and the mean excess -/

theorem normalCDF_le (hx : 0 ≤ x) : Φ x ≤ 1 / 2 + φ 0 * x := by
  have h := monotone_of_hasDerivAt_nonneg
    (fun x ↦ ((hasDerivAt_id' x).const_mul (φ 0)).fun_sub (hasDerivAt_normalCDF x))
    (fun x ↦ by simpa using normalPDF_le x) hx
  have h₀ := normalCDF_neg 0
  rw [neg_zero] at h₀
  linarith

theorem normalShortfall_le (hx : 0 ≤ x) : normalShortfall x ≤ φ 0 * (1 + x ^ 2 / 2) + x / 2 := by
  have hd (x : ℝ) : HasDerivAt (fun x ↦ φ 0 * (1 + x ^ 2 / 2) + x / 2) (1 / 2 + φ 0 * x) x :=
    (((((hasDerivAt_pow 2 x).div_const 2).const_add 1).const_mul (φ 0)).fun_add
      ((hasDerivAt_id' x).div_const 2)).congr_deriv (by push_cast; ring)
  exact image_le_of_deriv_right_le_deriv_boundary (a := 0) (b := x)
    (fun y _ ↦ (hasDerivAt_normalShortfall y).continuousAt.continuousWithinAt)
    (fun y _ ↦ (hasDerivAt_normalShortfall y).hasDerivWithinAt) (by simp [normalShortfall])
    (fun y _ ↦ (hd y).continuousAt.continuousWithinAt) (fun y _ ↦ (hd y).hasDerivWithinAt)
    (fun y hy ↦ normalCDF_le hy.1) ⟨hx, le_rfl⟩

private theorem antitoneOn_slack : AntitoneOn
    (fun x ↦ (φ 0 * φ x - normalShortfall x * (normalShortfall x - x)) / x ^ 2) (Ioi 0) := by
  have hd {x : ℝ} (hx : 0 < x) : HasDerivAt
      (fun x ↦ (φ 0 * φ x - normalShortfall x * (normalShortfall x - x)) / x ^ 2)
      (2 * φ x / x ^ 3 * (normalShortfall x - (φ 0 * (1 + x ^ 2 / 2) + x / 2))) x := by
    have hl := hasDerivAt_normalShortfall x
    refine ((((hasDerivAt_normalPDF x).const_mul (φ 0)).fun_sub (hl.fun_mul
      (hl.fun_sub (hasDerivAt_id' x)))).fun_div (hasDerivAt_pow 2 x) (by positivity)).congr_deriv ?_
    simp only [normalShortfall, Nat.cast_ofNat, Nat.add_one_sub_one, pow_one]
    field
  refine antitoneOn_of_hasDerivWithinAt_nonpos (convex_Ioi 0)
    (fun x hx ↦ (hd hx).continuousAt.continuousWithinAt)
    (fun x hx ↦ (hd (interior_subset (s := Ioi 0) hx)).hasDerivWithinAt) fun x hx ↦ ?_
  have hx : 0 < x := interior_subset (s := Ioi 0) hx
  have := normalPDF_pos x
  exact mul_nonpos_of_nonneg_of_nonpos (by positivity) (sub_nonpos.2 (normalShortfall_le hx.le))

private theorem normalShortfall_mul_le_one_add (hx : 0 ≤ x) :
    normalShortfall x * (normalShortfall x - x) ≤ 1 + x := by
  have h : normalShortfall x - x ≤ 1 := by
    rw [normalShortfall]
    linarith [normalPDF_le x, two_mul_normalPDF_zero, sqrt_two_div_pi_le,
      mul_le_mul_of_nonneg_left (normalCDF_le_one x) hx]
  linarith [mul_le_mul_of_nonneg_left h (normalShortfall_nonneg x)]

/-- The product of the mean shortfall below `x` and the mean excess above `x` is at most
`φ 0 * φ x`. -/
theorem normalShortfall_mul_le (x : ℝ) : normalShortfall x * normalShortfall (-x) ≤ φ 0 * φ x := by
  wlog hx : 0 ≤ x generalizing x
  · simpa only [neg_neg, normalPDF_neg, mul_comm] using this (-x) (by linarith)
  rcases hx.eq_or_lt with rfl | hx
  · simp [normalShortfall]
  have hlim : Tendsto (fun y : ℝ ↦ -(y⁻¹ ^ 2 + y⁻¹)) atTop (𝓝 0) := by
    simpa only [zero_pow two_ne_zero, add_zero, neg_zero] using
      (((tendsto_inv_atTop_zero (𝕜 := ℝ)).pow 2).add tendsto_inv_atTop_zero).neg
  rw [normalShortfall_neg, ← sub_nonneg]
  refine (zero_mul (x ^ 2)).ge.trans ((le_div_iff₀ (by positivity)).1 ?_)
  refine le_of_tendsto hlim ((eventually_ge_atTop x).mono fun y hy ↦ ?_)
  have hy₀ := hx.trans_le hy
  refine le_trans ?_ (antitoneOn_slack hx hy₀ hy)
  rw [le_div_iff₀ (by positivity), (by field : -(y⁻¹ ^ 2 + y⁻¹) * y ^ 2 = -(1 + y))]
  linarith [normalShortfall_mul_le_one_add hy₀.le, mul_pos (normalPDF_pos 0) (normalPDF_pos y)]

end Concentration
