module

public import Concentration.Entropy
public import Concentration.Subgamma
public import Mathlib.Probability.Moments.MGFAnalytic

/-!
# Herbst's argument

If `H` is the cumulant generating function of a bounded variable `Z`, the entropy of `exp (t * Z)`
is `t * H' t - H t` times the moment generating function. So a bound on the entropy is a
differential inequality for `H t / t`, which tends to the mean of `Z` as `t` tends to zero.

## Main statements

* `Concentration.BddMeasurable.cgf_le_of_deriv_le`: Herbst's argument.
* `Concentration.BddMeasurable.hasSubgammaMGF_of_entropy_le`: its sub-gamma case.

## References

* S. Boucheron, G. Lugosi and P. Massart, *Concentration Inequalities* (2013)
-/

open Filter MeasureTheory ProbabilityTheory Real Set Topology

public section

namespace Concentration.BddMeasurable

variable {Ω : Type*} [MeasurableSpace Ω] {μ : Measure Ω} [IsProbabilityMeasure μ] {Z : Ω → ℝ}
  {v c T : ℝ}

lemma integrable_exp_mul (hZ : BddMeasurable Z) (t : ℝ) : Integrable (fun x ↦ exp (t * Z x)) μ := by
  bdd_integrable

protected lemma mgf_pos (hZ : BddMeasurable Z) (t : ℝ) : 0 < mgf Z μ t :=
  mgf_pos (hZ.integrable_exp_mul t)

lemma mem_interior_integrableExpSet (hZ : BddMeasurable Z) (t : ℝ) :
    t ∈ interior (integrableExpSet Z μ) := by
  rw [eq_univ_of_forall (s := integrableExpSet Z μ) hZ.integrable_exp_mul, interior_univ]
  exact mem_univ t

lemma hasDerivAt_cgf (hZ : BddMeasurable Z) (t : ℝ) : HasDerivAt (cgf Z μ) (deriv (cgf Z μ) t) t :=
  (analyticAt_cgf (hZ.mem_interior_integrableExpSet t)).differentiableAt.hasDerivAt

protected lemma deriv_cgf_zero (hZ : BddMeasurable Z) : deriv (cgf Z μ) 0 = ∫ x, Z x ∂μ := by
  rw [deriv_cgf_zero (hZ.mem_interior_integrableExpSet 0), probReal_univ, div_one]

lemma deriv_cgf_mul_mgf (hZ : BddMeasurable Z) (t : ℝ) :
    deriv (cgf Z μ) t * mgf Z μ t = ∫ x, Z x * exp (t * Z x) ∂μ := by
  rw [deriv_cgf (hZ.mem_interior_integrableExpSet t), div_mul_cancel₀ _ (hZ.mgf_pos t).ne']

lemma entropy_exp_mul (hZ : BddMeasurable Z) (t : ℝ) :
    entropy (fun x ↦ exp (t * Z x)) μ = (t * deriv (cgf Z μ) t - cgf Z μ t) * mgf Z μ t := by
  rw [entropy_exp, sub_mul, mul_assoc, hZ.deriv_cgf_mul_mgf, ← integral_const_mul,
    mul_comm (cgf Z μ t)]
  congr 2 with x
  ring

/-- The duality inequality bounds the mean of `V` under the law tilted by `t * Z`. -/
lemma mul_integral_sub_le_entropy {V : Ω → ℝ} (hZ : BddMeasurable Z) (hV : BddMeasurable V)
    (t θ : ℝ) : θ * (∫ x, V x * exp (t * Z x) ∂μ) - mgf Z μ t * cgf V μ θ ≤
      entropy (fun x ↦ exp (t * Z x)) μ := by
  refine le_of_eq_of_le ?_
    (integral_exp_mul_sub_le_entropy (g := fun x ↦ θ * V x) (by fun_prop) (by fun_prop))
  rw [mgf, ← integral_const_mul, ← integral_mul_const,
    ← integral_sub (by bdd_integrable) (by bdd_integrable)]
  congr 1 with x
  rw [cgf, mgf]
  ring

/-- **Herbst's argument**. -/
theorem cgf_le_of_deriv_le (hZ : BddMeasurable Z) (hT : 0 < T) {G G' : ℝ → ℝ}
    (hG : ∀ t ∈ Icc 0 T, HasDerivAt G (G' t) t)
    (h : ∀ t ∈ Ioc 0 T, t * deriv (cgf Z μ) t - cgf Z μ t ≤ t ^ 2 * G' t) :
    cgf Z μ T ≤ T * (∫ x, Z x ∂μ + (G T - G 0)) := by
  have hlim := (tendsto_div_self_of_hasDerivAt (hZ.hasDerivAt_cgf (μ := μ) 0) cgf_zero).sub
    ((hG 0 (left_mem_Icc.2 hT.le)).continuousAt.mono_left nhdsWithin_le_nhds)
  have hle := le_of_hasDerivAt_nonpos_of_tendsto hT
    (fun t ht ↦ ((hZ.hasDerivAt_cgf (μ := μ) t).fun_div (hasDerivAt_id' t) ht.1.ne').fun_sub
      (hG t (Ioc_subset_Icc_self ht)))
    (fun t ht ↦ sub_nonpos.2 ((div_le_iff₀ (pow_pos ht.1 2)).2 (by linarith [h t ht]))) hlim
  rw [hZ.deriv_cgf_zero] at hle
  exact (div_le_iff₀' hT).1 (by linarith)

lemma hasSubgammaMGF_of_cgf_le (hZ : BddMeasurable Z) (hv : 0 ≤ v) (hc : 0 ≤ c)
    (h : ∀ t, 0 < t → c * t < 1 →
      cgf Z μ t ≤ v * t ^ 2 / (2 * (1 - c * t)) + t * ∫ x, Z x ∂μ) :
    HasSubgammaMGF (fun x ↦ Z x - ∫ y, Z y ∂μ) v c μ := by
  refine ⟨hv, hc, fun t _ _ ↦ by bdd_integrable, fun t ht hct ↦ ?_⟩
  simp only [mgf, mul_sub t, exp_sub, integral_div]
  rw [div_le_iff₀ (exp_pos _), ← exp_add]
  exact le_exp_of_log_le (h t ht hct)

/-- A sub-Gaussian variable is sub-gamma with scale zero. -/
lemma hasSubgammaMGF_of_mgf_le (hZ : BddMeasurable Z) (hv : 0 ≤ v)
    (h : ∀ t, mgf (fun x ↦ Z x - ∫ y, Z y ∂μ) μ t ≤ exp (v * t ^ 2 / 2)) :
    HasSubgammaMGF (fun x ↦ Z x - ∫ y, Z y ∂μ) v 0 μ :=
  ⟨hv, le_rfl, fun t _ _ ↦ by bdd_integrable, fun t _ _ ↦ by
    simpa only [zero_mul, sub_zero, mul_one] using h t⟩

/-- The bound on the entropy that makes a variable sub-gamma. -/
theorem hasSubgammaMGF_of_entropy_le (hZ : BddMeasurable Z) (hv : 0 ≤ v) (hc : 0 ≤ c)
    (h : ∀ t, 0 < t → c * t < 1 →
      (1 - c * t) ^ 2 * entropy (fun x ↦ exp (t * Z x)) μ ≤ t ^ 2 / 2 * v * mgf Z μ t) :
    HasSubgammaMGF (fun x ↦ Z x - ∫ y, Z y ∂μ) v c μ := by
  refine hZ.hasSubgammaMGF_of_cgf_le hv hc fun T hT hcT ↦ ?_
  have hct {t : ℝ} (ht : t ≤ T) : c * t < 1 := (mul_le_mul_of_nonneg_left ht hc).trans_lt hcT
  refine (hZ.cgf_le_of_deriv_le hT (G := fun t ↦ v / 2 * (t / (1 - c * t)))
    (G' := fun t ↦ v / 2 / (1 - c * t) ^ 2) (fun t ht ↦ ?_) fun t ht ↦ ?_).trans_eq ?_
  · exact (((hasDerivAt_id' t).fun_div (((hasDerivAt_id' t).const_mul c).const_sub 1)
      (sub_pos.2 (hct ht.2)).ne').const_mul (v / 2)).congr_deriv (by ring)
  · have h := h t ht.1 (hct ht.2)
    rw [hZ.entropy_exp_mul, ← mul_assoc] at h
    rw [← mul_div_assoc, le_div_iff₀ (pow_pos (sub_pos.2 (hct ht.2)) 2)]
    linarith [le_of_mul_le_mul_right h (hZ.mgf_pos t)]
  · rw [← div_div]
    ring

end Concentration.BddMeasurable
