module

public import Concentration.Stein.Equation
public import Concentration.Stein.TestFunction

/-!
# Stein's method for the Wasserstein distance to the normal law

A Stein kernel of `f` is a variable `τ` such that `E[(f - E f) * g f] = E[τ * g' f]` for all test
functions `g`. It is constant exactly for a normal `f`. We allow an error in this identity.

## Main definitions

* `Concentration.NormalDistLE P f d`: once standardized, `f` lies within Wasserstein distance `d` of
  the standard normal law.
* `Concentration.IsSteinKernel P f τ R`: `τ` is a Stein kernel of `f` up to the error `R`.

## Main statements

* `Concentration.IsSteinKernel.normalDistLE`: the distance is bounded by the standard deviation of
  the kernel and its error.
* `Concentration.normalDistLE_of_variance_pos`: the distance is never more than `17 / 12`.
-/

open MeasureTheory ProbabilityTheory Real

@[expose] public noncomputable section

namespace Concentration

variable {Ω : Type*} [MeasurableSpace Ω] {P : Measure Ω} {f τ : Ω → ℝ} {h : ℝ → ℝ} {d d' R : ℝ}

/-- `f` less its mean, in units of its standard deviation. -/
def standardize (P : Measure Ω) (f : Ω → ℝ) (x : Ω) : ℝ := (f x - ∫ y, f y ∂P) / √Var[f; P]

/-- `f` is not almost surely constant and, once standardized, lies within Wasserstein distance `d`
of the standard normal law. -/
def NormalDistLE (P : Measure Ω) (f : Ω → ℝ) (d : ℝ) : Prop :=
  0 < √Var[f; P] ∧ ∀ h : ℝ → ℝ, LipschitzWith 1 h →
    |(∫ x, h (standardize P f x) ∂P) - ∫ z, h z ∂gaussianReal 0 1| ≤ d

/-- `τ` is a Stein kernel of `f`, up to an error of `R` times half the Lipschitz constant of the
derivative of the test function. -/
def IsSteinKernel (P : Measure Ω) (f τ : Ω → ℝ) (R : ℝ) : Prop :=
  ∀ ⦃L g g'⦄, IsTestFunction L g g' →
    |(∫ x, (f x - ∫ y, f y ∂P) * g (f x) ∂P) - ∫ x, τ x * g' (f x) ∂P| ≤ L * R

theorem NormalDistLE.mono (hf : NormalDistLE P f d) (hd : d ≤ d') : NormalDistLE P f d' :=
  ⟨hf.1, fun h hh ↦ (hf.2 h hh).trans hd⟩

/-- The solution of Stein's equation, moved to the location `m` and the scale `σ`. -/
theorem isTestFunction_steinSolution (hh : LipschitzWith 1 h) (m : ℝ) {σ : ℝ} (hσ : 0 < σ) :
    IsTestFunction σ⁻¹ (fun u ↦ σ * steinSolution h ((u - m) / σ))
      fun u ↦ steinDeriv h ((u - m) / σ) where
  nonneg := by positivity
  hasDerivAt u := (((hasDerivAt_steinSolution hh _).comp u
    (((hasDerivAt_id' u).sub_const m).div_const σ)).const_mul σ).congr_deriv (by field)
  bddMeasurable := (BddMeasurable.const σ).mul <| .comp (f := steinSolution h)
    ⟨(Differentiable.continuous fun x ↦
      (hasDerivAt_steinSolution hh x).differentiableAt).measurable, 1, abs_steinSolution_le hh⟩
    (by fun_prop)
  bddMeasurable_deriv := .comp (f := steinDeriv h)
    ⟨(lipschitzWith_steinDeriv hh).continuous.measurable, _, abs_steinDeriv_le hh⟩ (by fun_prop)
  abs_deriv_sub_le x y := ((lipschitzWith_steinDeriv hh).dist_le_mul _ _).trans_eq <| by
    rw [Real.dist_eq, ← sub_div, sub_sub_sub_cancel_right, abs_div, abs_of_pos hσ, NNReal.coe_ofNat]
    ring

theorem BddMeasurable.integrable_mul_comp {g : ℝ → ℝ} (hg : BddMeasurable g) (hτ : Integrable τ P)
    (hf : AEMeasurable f P) : Integrable (fun x ↦ τ x * g (f x)) P :=
  let ⟨C, hC⟩ := hg.exists_abs_le
  hτ.mul_bdd (c := C) (hg.measurable.comp_aemeasurable hf).aestronglyMeasurable
    (.of_forall fun _ ↦ hC _)

variable [IsProbabilityMeasure P]

theorem integral_abs_sub_le_sqrt_variance (hf : MemLp f 2 P) :
    ∫ x, |f x - ∫ y, f y ∂P| ∂P ≤ √Var[f; P] := by
  have h := variance_eq_sub (X := fun x ↦ |f x - ∫ y, f y ∂P|) (hf.sub (memLp_const _)).abs
  simp only [Pi.pow_apply, sq_abs, ← variance_eq_integral hf.aemeasurable] at h
  exact le_sqrt_of_sq_le (sub_nonneg.1 (h ▸ variance_nonneg _ P))

/-- Replacing `τ` by its mean, against a bounded weight, costs at most its standard deviation. -/
theorem abs_integral_mul_sub_le {w : Ω → ℝ} {C : ℝ} (hτ : MemLp τ 2 P)
    (hw : Integrable w P) (hC : ∀ x, |w x| ≤ C) :
    |(∫ x, τ x * w x ∂P) - (∫ x, τ x ∂P) * ∫ x, w x ∂P| ≤ C * √Var[τ; P] := by
  obtain ⟨x₀⟩ := nonempty_of_isProbabilityMeasure P
  have hi := hτ.integrable one_le_two
  refine le_trans ?_ (mul_le_mul_of_nonneg_left (integral_abs_sub_le_sqrt_variance hτ)
    ((abs_nonneg _).trans (hC x₀)))
  rw [← integral_const_mul, ← integral_const_mul,
    ← integral_sub (hi.mul_bdd (c := C) hw.1 (.of_forall hC)) (hw.const_mul _), ← norm_eq_abs]
  refine norm_integral_le_of_norm_le ((hi.sub (integrable_const _)).abs.const_mul C)
    (.of_forall fun x ↦ ?_)
  rw [← sub_mul, norm_eq_abs, abs_mul, mul_comm]
  exact mul_le_mul_of_nonneg_right (hC x) (abs_nonneg _)

/-- Stein's equation, integrated. -/
theorem integral_sub_integral_gaussianReal (hh : LipschitzWith 1 h) (hf : Integrable f P) :
    (∫ x, h (f x) ∂P) - ∫ z, h z ∂gaussianReal 0 1 =
      (∫ x, steinDeriv h (f x) ∂P) - ∫ x, f x * steinSolution h (f x) ∂P := by
  have hi := integrable_comp_of_lipschitzWith_one hh hf
  have hg : Integrable (fun x ↦ f x * steinSolution h (f x)) P := by
    simpa using (isTestFunction_steinSolution hh 0 one_pos).bddMeasurable.integrable_mul_comp hf
      hf.aemeasurable
  simp only [steinDeriv]
  rw [integral_add hg (hi.sub' (integrable_const _)), integral_sub hi (integrable_const _),
    integral_const_eq, add_sub_cancel_left]

/-- **Stein's method.** A variable is close to normal if it has a Stein kernel with a small variance
and a small error. -/
theorem IsSteinKernel.normalDistLE (hK : IsSteinKernel P f τ R) (hf : Integrable f P)
    (hτ : MemLp τ 2 P) (hmean : ∫ x, τ x ∂P = Var[f; P]) (hσ : 0 < √Var[f; P]) :
    NormalDistLE P f (√(2 / π) * √Var[τ; P] / √Var[f; P] ^ 2 + R / √Var[f; P] ^ 3) := by
  refine ⟨hσ, fun h hh ↦ ?_⟩
  have hg := isTestFunction_steinSolution hh (∫ y, f y ∂P) hσ
  have h₁ := hK hg
  have h₂ := abs_integral_mul_sub_le hτ
    (hg.bddMeasurable_deriv.integrable.comp_aemeasurable hf.aemeasurable)
    fun x ↦ abs_steinDeriv_le hh _
  rw [hmean.trans (sq_sqrt (variance_nonneg f P)).symm] at h₂
  simp only [standardize, Function.comp_apply] at h₂ ⊢
  rw [integral_sub_integral_gaussianReal hh ((hf.sub' (integrable_const _)).div_const _)]
  generalize √Var[f; P] = σ at *
  have e (u v : ℝ) : u * (σ * v) = σ ^ 2 * (u / σ * v) := by field
  simp only [e] at h₁
  rw [integral_const_mul] at h₁
  have h₃ := (abs_sub_le _ _ _).trans (add_le_add h₁ h₂)
  rw [← mul_sub, abs_mul, abs_sq, abs_sub_comm, ← le_div_iff₀' (by positivity)] at h₃
  exact h₃.trans_eq (by field)

theorem abs_sub_integral_gaussianReal_le (hh : LipschitzWith 1 h) (w : ℝ) :
    |h w - ∫ z, h z ∂gaussianReal 0 1| ≤ w ^ 2 / 3 + 13 / 12 := by
  have hi : Integrable (fun z ↦ (z - w) ^ 2 / 3) (gaussianReal 0 1) :=
    (memLp_two_gaussianReal.sub (memLp_const w)).integrable_sq.div_const 3
  have key := norm_integral_le_of_norm_le (f := fun z ↦ h z - h w)
    (hi.fun_add (integrable_const (3 / 4))) <| .of_forall fun z ↦
      (abs_sub_le_of_lipschitzWith_one hh z w).trans <| by
        linarith [sq_nonneg (|z - w| - 3 / 2), sq_abs (z - w)]
  rw [integral_sub (integrable_gaussianReal_of_lipschitzWith_one hh) (integrable_const _),
    integral_add hi (integrable_const _), integral_div,
    integral_sub_const_sq memLp_two_gaussianReal, variance_fun_id_gaussianReal,
    integral_id_gaussianReal, integral_const_eq, integral_const_eq,
    norm_eq_abs, abs_sub_comm, NNReal.coe_one] at key
  linarith

/-- Every standardized variable is within distance `17 / 12` of the standard normal law. -/
theorem normalDistLE_of_variance_pos (hf : MemLp f 2 P) (hσ : 0 < √Var[f; P]) :
    NormalDistLE P f (17 / 12) := by
  refine ⟨hσ, fun h hh ↦ ?_⟩
  have hW : MemLp (standardize P f) 2 P := (hf.sub (memLp_const _)).mul_const _
  have hsq : ∫ x, standardize P f x ^ 2 ∂P = 1 := by
    simp only [standardize, div_pow, integral_div, ← variance_eq_integral hf.aemeasurable]
    rw [sq_sqrt (variance_nonneg f P), div_self (sqrt_pos.1 hσ).ne']
  have hi := hW.integrable_sq.div_const 3
  have key := norm_integral_le_of_norm_le
    (f := fun x ↦ h (standardize P f x) - ∫ z, h z ∂gaussianReal 0 1)
    (hi.fun_add (integrable_const (13 / 12)))
    (.of_forall fun x ↦ abs_sub_integral_gaussianReal_le hh _)
  rw [integral_sub (integrable_comp_of_lipschitzWith_one hh (hW.integrable one_le_two))
    (integrable_const _), integral_add hi (integrable_const _), integral_div, hsq,
    integral_const_eq, integral_const_eq] at key
  exact key.trans (by norm_num)

end Concentration
