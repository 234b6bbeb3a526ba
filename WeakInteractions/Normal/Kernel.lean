module

public import Concentration.CoordCovariance
public import Concentration.Stein.Distance
public import Mathlib.Algebra.Order.Chebyshev

/-!
# A Stein kernel for functions with weak interactions

The kernel is the sum over `j` of the covariance, in the `j`-th coordinate, of `f` and its `j`-th
martingale difference. The first seminorm `M` bounds its error, and the second seminorm `J` its
variance.

## Main statements

* `WeakInteractions.isSteinKernel_doobKernel`, `WeakInteractions.variance_doobKernel_le`.
* `WeakInteractions.normalDistLE_efronStein`: the resulting bound on the distance to the normal law.
-/

open Concentration Function MeasureTheory ProbabilityTheory Real

@[expose] public noncomputable section

namespace WeakInteractions

variable {ι : Type*} [Fintype ι] [DecidableEq ι] {X : ι → Type*} [∀ i, MeasurableSpace (X i)]
  {μ : ∀ i, Measure (X i)} {f : (∀ i, X i) → ℝ} {F : ι → (∀ i, X i) → ℝ} {M J : ℝ}

/-- The sum over `j` of the covariance of `f` and `F j` in the `j`-th coordinate. -/
def doobKernel (μ : ∀ i, Measure (X i)) (f : (∀ i, X i) → ℝ) (F : ι → (∀ i, X i) → ℝ)
    (x : ∀ i, X i) : ℝ :=
  ∑ j, coordCovariance μ j f (F j) x

variable [∀ i, IsProbabilityMeasure (μ i)]

theorem bddMeasurable_doobKernel (hf : BddMeasurable f) (hF : IsDoobDecomposition μ f F) :
    BddMeasurable (doobKernel μ f F) :=
  .sum _ fun j ↦ hf.coordCovariance (hF.1 j)

theorem integral_doobKernel (hf : BddMeasurable f) (hF : IsDoobDecomposition μ f F) :
    ∫ x, doobKernel μ f F x ∂Measure.pi μ = Var[f; Measure.pi μ] := by
  simp only [doobKernel]
  rw [integral_finsetSum _ fun j _ ↦ (hf.coordCovariance (hF.1 j)).integrable]
  simp only [integral_coordCovariance hf (hF.1 _)]
  rw [← integral_finsetSum _ fun j _ ↦ (hf.mul (hF.1 j).coordCentre).integrable]
  simp only [← Finset.mul_sum, hF.sum_coordCentre]
  simpa only [mul_comm] using integral_sub_mul_self (μ := Measure.pi μ) hf.memLp

theorem variance_doobKernel_le (h : SeminormsLE f M J) (hf : BddMeasurable f)
    (hF : IsDoobDecomposition μ f F) (h' : ∀ j, SeminormsLE (F j) M J) :
    Var[doobKernel μ f F; Measure.pi μ] ≤ J ^ 2 / 4 * (Var[f; Measure.pi μ] + efronStein μ f) := by
  have hc := BddMeasurable.const (α := ∀ i, X i) (Fintype.card ι * ((J / Fintype.card ι) ^ 2 / 2))
  refine (variance_le_of_sub_update_sq_le (bddMeasurable_doobKernel hf hF)
    (hc.mul (.sum .univ fun j ↦ (hF.1 j).coordVariance (μ := μ) (k := j)))
    (hc.mul (.sum .univ fun j ↦ hf.coordVariance (μ := μ) (k := j))) fun k x y ↦ ?_).trans ?_
  · rw [doobKernel, doobKernel, ← Finset.sum_sub_distrib, ← mul_add, ← Finset.sum_add_distrib,
      mul_assoc, Finset.mul_sum]
    exact sq_sum_le_card_mul_sum_sq.trans <| mul_le_mul_of_nonneg_left (Finset.sum_le_sum fun j _ ↦
      h.coordCovariance_sub_sq_le (h' j) hf (hF.1 j) j k x y) (Nat.cast_nonneg _)
  · rw [integral_const_mul, integral_const_mul, ← efronStein,
      integral_finsetSum _ fun j _ ↦ (hF.1 j).coordVariance.integrable]
    simp only [integral_coordVariance (hF.1 _), hF.sum_integral_sq]
    have hJ := pow_le_pow_left₀ (by have := h.right_nonneg; positivity) h.card_mul_div_le 2
    linarith [mul_le_mul_of_nonneg_right hJ
      (add_nonneg (variance_nonneg f (Measure.pi μ)) (efronStein_nonneg (μ := μ) (f := f)))]

/-- The error of the kernel in one coordinate. -/
theorem abs_integral_sub_coordCovariance_mul_le {G : (∀ i, X i) → ℝ} {L : ℝ} {g g' : ℝ → ℝ}
    (hg : IsTestFunction L g g') (h : SeminormsLE f M J) (hf : BddMeasurable f)
    (hG : BddMeasurable G) (hM : 0 < M) (j : ι) :
    |(∫ x, coordCentre μ j G x * g (f x) ∂Measure.pi μ) -
        ∫ x, coordCovariance μ j f G x * g' (f x) ∂Measure.pi μ| ≤
      L * (9 / 8 * M) * ∫ x, |coordCentre μ j f x * coordCentre μ j G x| ∂Measure.pi μ := by
  have h₁ := (hG.coordCentre (μ := μ) (k := j)).mul (hg.bddMeasurable.comp hf.measurable)
  have h₂ := (hf.coordCovariance (μ := μ) (k := j) hG).mul
    (hg.bddMeasurable_deriv.comp hf.measurable)
  have h₃ := (BddMeasurable.const (L * (9 / 8 * M))).mul
    ((hf.coordCentre (μ := μ) (k := j)).mul (hG.coordCentre (μ := μ) (k := j))).abs
  rw [← integral_sub h₁.integrable h₂.integrable, ← integral_const_mul,
    ← integral_coordAvg (h₁.sub h₂) j, ← integral_coordAvg h₃ j, ← norm_eq_abs]
  refine norm_integral_le_of_norm_le h₃.coordAvg.integrable (.of_forall fun x ↦ ?_)
  simp only [coordCovariance, coordCentre, coordAvg, update_idem, norm_eq_abs]
  exact hg.abs_integral_sub_covariance_mul_le (hf.comp_update x j) (hG.comp_update x j) hM
    fun y y' ↦ le_of_abs_le (h.norm_diff_le j y y' x)

/-- The Cauchy–Schwarz inequality, over the coordinates and the sample at once. -/
theorem sum_integral_abs_mul_le (hf : BddMeasurable f) (hF : IsDoobDecomposition μ f F) :
    ∑ j, ∫ x, |coordCentre μ j f x * coordCentre μ j (F j) x| ∂Measure.pi μ ≤
      √(efronStein μ f) * √Var[f; Measure.pi μ] := by
  rw [efronStein_eq_sum hf, ← hF.sum_integral_sq]
  refine (Finset.sum_le_sum fun j _ ↦ ?_).trans (sum_sqrt_mul_sqrt_le _
    (fun _ ↦ integral_nonneg fun _ ↦ sq_nonneg _) fun _ ↦ integral_nonneg fun _ ↦ sq_nonneg _)
  simpa only [abs_mul, norm_eq_abs, rpow_two, sq_abs, ← sqrt_eq_rpow] using
    integral_mul_norm_le_Lp_mul_Lq (μ := Measure.pi μ) HolderConjugate.two_two
      (hf.coordCentre (μ := μ) (k := j)).memLp ((hF.1 j).coordCentre (μ := μ) (k := j)).memLp

theorem isSteinKernel_doobKernel (h : SeminormsLE f M J) (hf : BddMeasurable f)
    (hF : IsDoobDecomposition μ f F) (hM : 0 < M) :
    IsSteinKernel (Measure.pi μ) f (doobKernel μ f F)
      (9 / 8 * M * (√(efronStein μ f) * √Var[f; Measure.pi μ])) := by
  intro L g g' hg
  simp only [← hF.sum_coordCentre, doobKernel, Finset.sum_mul]
  rw [integral_finsetSum _ fun j _ ↦
      ((hF.1 j).coordCentre.mul (hg.bddMeasurable.comp hf.measurable)).integrable,
    integral_finsetSum _ fun j _ ↦
      ((hf.coordCovariance (hF.1 j)).mul (hg.bddMeasurable_deriv.comp hf.measurable)).integrable,
    ← Finset.sum_sub_distrib, ← mul_assoc L]
  refine (Finset.abs_sum_le_sum_abs _ _).trans <| (Finset.sum_le_sum fun j _ ↦
    abs_integral_sub_coordCovariance_mul_le hg h hf (hF.1 j) hM j).trans ?_
  rw [← Finset.mul_sum]
  exact mul_le_mul_of_nonneg_left (sum_integral_abs_mul_le hf hF)
    (mul_nonneg hg.nonneg (by positivity))

/-- The distance to the normal law is at most `(9 * M / 8 + 4 * J / 7) * S / σ ^ 2`, where `S ^ 2`
is the Efron–Stein bound on the variance `σ ^ 2`. -/
theorem normalDistLE_efronStein (h : SeminormsLE f M J) (hf : Measurable f)
    (hσ : 0 < √Var[f; Measure.pi μ]) :
    NormalDistLE (Measure.pi μ) f
      ((9 / 8 * M + 4 / 7 * J) * √(efronStein μ f) / √Var[f; Measure.pi μ] ^ 2) := by
  obtain ⟨F, hF, h'⟩ := h.exists_isDoobDecomposition (μ := μ) hf
  have hb := h.bddMeasurable hf
  have hS := variance_le_efronStein (μ := μ) hb
  have hJ := h.right_nonneg
  have hM : 0 < M := h.left_nonneg.lt_of_ne' fun h₀ ↦ (sqrt_pos.1 hσ).not_ge <| by
    simpa [h₀] using hS.trans (h.efronStein_le_card_mul hf)
  have hτ : √Var[doobKernel μ f F; Measure.pi μ] ≤ 5 / 7 * J * √(efronStein μ f) := by
    rw [sqrt_le_left (by positivity), mul_pow, sq_sqrt efronStein_nonneg]
    linarith [variance_doobKernel_le h hb hF h', mul_le_mul_of_nonneg_left hS (sq_nonneg J),
      mul_nonneg (sq_nonneg J) (efronStein_nonneg (μ := μ) (f := f))]
  refine ((isSteinKernel_doobKernel h hb hF hM).normalDistLE hb.integrable
    (bddMeasurable_doobKernel hb hF).memLp (integral_doobKernel hb hF) hσ).mono ?_
  grw [hτ, sqrt_two_div_pi_le]
  exact le_of_eq (by field)

end WeakInteractions
