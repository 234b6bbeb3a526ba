module

public import Concentration.EfronStein
public import Concentration.SelfBounding.Basic
public import Mathlib.Algebra.Order.Chebyshev
public import Mathlib.Analysis.Convex.Integral

/-!
# Bernstein's inequality for functions that are not additive

A function of independent variables whose seminorms are at most `M` and `J` is sub-gamma. Its
variance factor is the Efron–Stein bound, and its scale is `M / 3 + J / 2`.

By tensorization, the entropy is at most a tilted mean of the sum of the coordinate variances. That
sum is self-bounding, so the duality inequality trades its tilted mean for its mean.

## Main statements

* `Concentration.SeminormsLE.hasSubgammaMGF`: the bound on the moment generating function.
* `Concentration.SeminormsLE.measureReal_gt_le`: the tail, in terms of the variance.
* `Concentration.SeminormsLE.measureReal_gt_lt`: inequality (9) of Maurer and Pontil.

## References

* A. Maurer and M. Pontil, *Empirical bounds for functions with weak interactions* (2018)
-/

open Function MeasureTheory ProbabilityTheory Real

public section

namespace Concentration

variable {M J δ t : ℝ}

/-- The entropy of a variable that exceeds its mean by at most `M`. -/
lemma entropy_exp_mul_le_variance {Ω : Type*} [MeasurableSpace Ω] {μ : Measure Ω}
    [IsProbabilityMeasure μ] {g : Ω → ℝ} (hg : BddMeasurable g) (hM₀ : 0 ≤ M)
    (hM : ∀ x, g x - ∫ y, g y ∂μ ≤ M) (ht : 0 ≤ t) (htM : t * M < 3) :
    entropy (fun x ↦ exp (t * g x)) μ ≤
      (t / (1 - t * M / 3)) ^ 2 / 2 * Var[g; μ] * ∫ x, exp (t * g x) ∂μ := by
  have hjensen : exp (∫ x, t * g x ∂μ) ≤ ∫ x, exp (t * g x) ∂μ :=
    convexOn_exp.map_integral_le continuousOn_exp isClosed_univ (by simp) (by bdd_integrable)
      (hg.integrable_exp_mul t)
  have hvar := variance_nonneg g μ
  refine le_trans ?_ (mul_le_mul_of_nonneg_left hjensen (by positivity))
  rw [integral_const_mul, variance_eq_integral hg.measurable.aemeasurable]
  generalize ∫ y, g y ∂μ = m at hM ⊢
  rw [← integral_const_mul, ← integral_mul_const]
  refine (entropy_exp_le_integral (by fun_prop) (t * m)).trans
    (integral_mono_of_bddMeasurable fun x ↦ ?_)
  have h := mul_le_mul_of_nonneg_right (exp_mul_expRem_neg_le
    (mul_le_mul_of_nonneg_left (hM x) ht) (mul_nonneg ht hM₀) htM) (exp_nonneg (t * m))
  rw [mul_right_comm, ← exp_add, mul_sub, sub_add_cancel, neg_sub] at h
  exact h.trans_eq (by ring)

/-- A variable is not almost surely above its mean. -/
lemma measureReal_gt_integral_lt_one {Ω : Type*} [MeasurableSpace Ω] {μ : Measure Ω}
    [IsProbabilityMeasure μ] {g : Ω → ℝ} (hg : BddMeasurable g) :
    μ.real {x | ∫ y, g y ∂μ < g x} < 1 := by
  have hpos : 0 < μ.real {x | g x ≤ ∫ y, g y ∂μ} :=
    ENNReal.toReal_pos (measure_le_integral_pos hg.integrable).ne' (measure_ne_top _ _)
  have hsum := probReal_add_probReal_compl (μ := μ)
    (measurableSet_le hg.measurable (measurable_const (a := ∫ y, g y ∂μ)))
  simp only [Set.compl_ofPred, not_le] at hsum
  linarith

private lemma decouple {E I H F m η θ : ℝ} (hη₀ : 0 ≤ η) (hη₁ : η ≤ 1) (hF : 0 ≤ F)
    (h₁ : E ≤ η * θ * I) (h₂ : θ * I - F * H ≤ E) (h₃ : (1 - η) * H ≤ θ * m) :
    (1 - η) ^ 2 * E ≤ η * θ * m * F := by
  have h : (1 - η) * E ≤ η * H * F := by linarith [mul_le_mul_of_nonneg_left h₂ hη₀]
  linarith [mul_le_mul_of_nonneg_left h (sub_nonneg.2 hη₁),
    mul_le_mul_of_nonneg_left h₃ (mul_nonneg hη₀ hF)]

namespace SeminormsLE

variable {ι : Type*} [Fintype ι] [DecidableEq ι] {X : ι → Type*} [∀ i, MeasurableSpace (X i)]
  {μ : ∀ i, Measure (X i)} [∀ i, IsProbabilityMeasure (μ i)] {f : (∀ i, X i) → ℝ}

lemma sub_coordAvg_le (h : SeminormsLE f M J) (hf : BddMeasurable f) (k : ι) (x : ∀ i, X i)
    (y : X k) : f (update x k y) - coordAvg μ k f x ≤ M := by
  rw [sub_le_comm, ← integral_const_eq (μ := μ k) (_ - M)]
  exact integral_mono (integrable_const _) (hf.comp_update x k).integrable fun y' ↦
    sub_le_comm.1 (le_of_abs_le (h.norm_diff_le k y y' x))

lemma entropy_le_integral_sum_coordVariance (h : SeminormsLE f M J) (hf : BddMeasurable f)
    (ht : 0 ≤ t) (htM : t * M < 3) : entropy (fun x ↦ exp (t * f x)) (Measure.pi μ) ≤
      (t / (1 - t * M / 3)) ^ 2 / 2 *
        ∫ x, (∑ k, coordVariance μ k f x) * exp (t * f x) ∂Measure.pi μ := by
  simp only [← integral_const_mul, Finset.sum_mul, Finset.mul_sum, ← mul_assoc]
  refine entropy_exp_le_integral_sum (by fun_prop) (fun k ↦ by fun_prop) fun k x ↦ ?_
  rw [coordAvg_mul_left (by simp), coordVariance_eq_variance hf]
  exact entropy_exp_mul_le_variance (hf.comp_update x k) h.left_nonneg (h.sub_coordAvg_le hf k x) ht
    htM

lemma coordVariance_sub_le (h : SeminormsLE f M J) (hf : BddMeasurable f) (k l : ι) (x : ∀ i, X i)
    (z : X l) : coordVariance μ k f x - coordVariance μ k f (update x l z) ≤
      J / Fintype.card ι * √(coordVariance μ k f x) := by
  have hJ := h.right_nonneg
  obtain rfl | hkl := eq_or_ne k l
  · rw [coordVariance_update, sub_self]
    positivity
  simp only [coordVariance_eq_variance hf]
  refine variance_sub_variance_le (hf.comp_update _ k).memLp (hf.comp_update _ k).memLp
    (by positivity) fun y y' ↦ ?_
  have hle := le_of_abs_le (h.norm_diff_diff_le hkl y y' (x l) z x)
  simp only [diff, update_eq_self] at hle
  linarith

/-- The sum of the coordinate variances is self-bounding. -/
lemma isSelfBounding_sum_coordVariance (h : SeminormsLE f M J) (hf : BddMeasurable f) :
    IsSelfBounding (fun x ↦ ∑ k, coordVariance μ k f x) (J ^ 2) := by
  have hJ := h.right_nonneg
  have h₀ x : 0 ≤ ∑ k, coordVariance μ k f x := Finset.sum_nonneg fun _ _ ↦ coordVariance_nonneg x
  refine ⟨sq_nonneg J, h₀, fun x ↦
    ⟨fun _ ↦ J / Fintype.card ι * ∑ k, √(coordVariance μ k f x), fun l z ↦ ?_, ?_⟩⟩
  · simp only [← Finset.sum_sub_distrib, Finset.mul_sum]
    exact Finset.sum_le_sum fun k _ ↦ h.coordVariance_sub_le hf k l x z
  have hcs := sq_sum_le_card_mul_sum_sq (s := .univ) (f := fun k ↦ √(coordVariance μ k f x))
  simp only [sq_sqrt (coordVariance_nonneg x), Finset.card_univ] at hcs
  rw [Finset.sum_const, Finset.card_univ, nsmul_eq_mul, mul_pow]
  calc _ ≤ Fintype.card ι * ((J / Fintype.card ι) ^ 2 *
        (Fintype.card ι * ∑ k, coordVariance μ k f x)) := by gcongr
    _ = (Fintype.card ι * (J / Fintype.card ι)) ^ 2 * ∑ k, coordVariance μ k f x := by ring
    _ ≤ _ :=
      mul_le_mul_of_nonneg_right (pow_le_pow_left₀ (by positivity) h.card_mul_div_le 2) (h₀ x)

/-- The bound on the entropy behind Bernstein's inequality. -/
lemma mul_entropy_le (h : SeminormsLE f M J) (hf : BddMeasurable f) (hJ : 0 < J) (ht : 0 < t)
    (hct : (M / 3 + J / 2) * t < 1) :
    (1 - (M / 3 + J / 2) * t) ^ 2 * entropy (fun x ↦ exp (t * f x)) (Measure.pi μ) ≤
      t ^ 2 / 2 * efronStein μ f * mgf f (Measure.pi μ) t := by
  have hD : 0 < 1 - t * M / 3 := by linarith [mul_pos hJ ht]
  obtain ⟨θ, hθ₀, hθ⟩ : ∃ θ > 0, t / (1 - t * M / 3) = J * θ :=
    ⟨t / (1 - t * M / 3) / J, by positivity, (mul_div_cancel₀ _ hJ.ne').symm⟩
  have htθ := (div_eq_iff hD.ne').1 hθ
  have hη : 1 - (M / 3 + J / 2) * t = (1 - t * M / 3) * (1 - J ^ 2 / 2 * θ) := by
    linear_combination -J / 2 * htθ
  have h₁ := h.entropy_le_integral_sum_coordVariance (μ := μ) hf ht.le (by linarith)
  rw [hθ, show (J * θ) ^ 2 / 2 = J ^ 2 / 2 * θ * θ by ring] at h₁
  have hV : BddMeasurable fun x ↦ ∑ k, coordVariance μ k f x := by fun_prop
  have hle := decouple (m := efronStein μ f) (by positivity)
    (sub_nonneg.1 (nonneg_of_mul_nonneg_right (hη ▸ sub_nonneg.2 hct.le) hD)) mgf_nonneg h₁
    (hf.mul_integral_sub_le_entropy hV t θ)
    ((h.isSelfBounding_sum_coordVariance hf).mul_cgf_le hV hθ₀)
  rw [hη, mul_pow, mul_assoc, congrArg (· ^ 2) htθ]
  exact (mul_le_mul_of_nonneg_left hle (sq_nonneg _)).trans_eq (by ring)

/-- **Bernstein's inequality** for a function of independent variables. -/
theorem hasSubgammaMGF (h : SeminormsLE f M J) (hf : Measurable f) :
    HasSubgammaMGF (fun x ↦ f x - ∫ y, f y ∂Measure.pi μ) (efronStein μ f) (M / 3 + J / 2)
      (Measure.pi μ) := by
  have hf := h.bddMeasurable hf
  refine .of_forall_gt (by linarith [h.1, h.2]) fun c hc ↦ ?_
  obtain ⟨J', rfl⟩ : ∃ J', c = M / 3 + J' / 2 := ⟨2 * (c - M / 3), by ring⟩
  exact hf.hasSubgammaMGF_of_entropy_le efronStein_nonneg (by linarith [h.1, h.2]) fun t ↦
    (h.mono le_rfl (by linarith)).mul_entropy_le hf (by linarith [h.2])

/-- Bernstein's inequality in terms of the variance. -/
theorem hasSubgammaMGF_variance (h : SeminormsLE f M J) (hf : Measurable f) :
    HasSubgammaMGF (fun x ↦ f x - ∫ y, f y ∂Measure.pi μ) (Var[f; Measure.pi μ] + J ^ 2 / 16)
      (M / 3 + J / 2) (Measure.pi μ) :=
  (h.hasSubgammaMGF hf).mono (h.efronStein_le hf)

/-- Inequality (4) of Maurer and Pontil, with the numerator `t ^ 2`. Here `K` is `J ^ 2 / 8`, or
anything larger. -/
theorem measureReal_gt_le (h : SeminormsLE f M J) (hf : Measurable f) {K : ℝ} (hK : J ^ 2 / 8 ≤ K)
    (ht : 0 ≤ t) : (Measure.pi μ).real {x | t < f x - ∫ y, f y ∂Measure.pi μ} ≤
      exp (-t ^ 2 / (2 * Var[f; Measure.pi μ] + K + (2 * M / 3 + J) * t)) :=
  (((h.hasSubgammaMGF_variance hf).mono (v' := Var[f; Measure.pi μ] + K / 2)
    (by linarith)).measureReal_gt_le ht).trans_eq (by congr 2; ring)

/-- Inequality (9) of Maurer and Pontil. It is strict, and has twice the linear term of
`SeminormsLE.hasSubgammaMGF`. -/
theorem measureReal_gt_lt (h : SeminormsLE f M J) (hf : Measurable f) (hδ : 0 < δ) :
    (Measure.pi μ).real {x | √(2 * efronStein μ f * log (1 / δ)) + (2 * M / 3 + J) * log (1 / δ) <
      f x - ∫ y, f y ∂Measure.pi μ} < δ := by
  obtain hδ₁ | rfl | hδ₁ := lt_trichotomy 1 δ
  · exact measureReal_le_one.trans_lt hδ₁
  · simpa using measureReal_gt_integral_lt_one (μ := Measure.pi μ) (h.bddMeasurable hf)
  have hL := log_one_div_pos hδ hδ₁
  have hJ := h.right_nonneg
  obtain rfl | hM := h.left_nonneg.eq_or_lt
  · have hconst x y : f y = f x := by
      simpa [sub_eq_zero] using h.hasBoundedDifferences.norm_sub_le y x
    refine ((failsWithProbLE_le_iff le_rfl).1 (.of_forall fun x ↦ ?_)).trans_lt hδ
    rw [integral_congr_ae (.of_forall (hconst x)), integral_const_eq, sub_self]
    positivity
  · exact (h.hasSubgammaMGF hf).measureReal_gt_lt hδ
      (by linarith [mul_pos hM hL, mul_nonneg hJ hL.le])

end SeminormsLE

end Concentration
