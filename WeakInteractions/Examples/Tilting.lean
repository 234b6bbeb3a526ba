module

public import Mathlib.Analysis.Calculus.ParametricIntegral
public import Mathlib.Analysis.SpecialFunctions.Log.Deriv
public import Mathlib.MeasureTheory.Measure.Tilted
public import WeakInteractions.Examples.Cumulants

/-!
# Derivatives along a line of exponential tilts

Under the measures `ρ.tilted (ψ + t • u)`, the derivative in `t` of the log-partition function is
the mean of `u`, that of a mean is a covariance with `u`, and that of a covariance a third cumulant.

## Main definitions

* `WeakInteractions.logPartition ρ ψ`: the logarithm of the integral of `exp ψ`.
* `WeakInteractions.tiltEntropy ρ ψ`: the relative entropy of `ρ.tilted ψ`, in closed form.
-/

open Concentration MeasureTheory ProbabilityTheory Real

@[expose] public noncomputable section

namespace WeakInteractions

variable {Ω : Type*} [MeasurableSpace Ω] {ρ : Measure Ω} {ψ u v p q : Ω → ℝ}

/-- The logarithm of the normalizing constant of `ρ.tilted ψ`. -/
def logPartition (ρ : Measure Ω) (ψ : Ω → ℝ) : ℝ := log (∫ ω, exp (ψ ω) ∂ρ)

/-- The relative entropy of `ρ.tilted ψ` with respect to a probability measure `ρ`. -/
def tiltEntropy (ρ : Measure Ω) (ψ : Ω → ℝ) : ℝ := ∫ ω, ψ ω ∂ρ.tilted ψ - logPartition ρ ψ

lemma bddMeasurable_add_smul (hψ : BddMeasurable ψ) (hu : BddMeasurable u) (t : ℝ) :
    BddMeasurable (ψ + t • u) :=
  hψ.add ((BddMeasurable.const t).mul hu)

lemma integral_tilted_eq_div (ψ p : Ω → ℝ) :
    ∫ ω, p ω ∂ρ.tilted ψ = (∫ ω, p ω * exp (ψ ω) ∂ρ) / ∫ ω, exp (ψ ω) ∂ρ := by
  simp only [integral_tilted, smul_eq_mul, div_mul_eq_mul_div, integral_div, mul_comm (p _)]

variable [IsFiniteMeasure ρ]

lemma hasDerivAt_integral_mul_exp (hψ : BddMeasurable ψ) (hu : BddMeasurable u)
    (hp : BddMeasurable p) (t : ℝ) :
    HasDerivAt (fun t : ℝ ↦ ∫ ω, p ω * exp ((ψ + t • u) ω) ∂ρ)
      (∫ ω, p ω * u ω * exp ((ψ + t • u) ω) ∂ρ) t := by
  have hi {p : Ω → ℝ} (hp : BddMeasurable p) (t : ℝ) :
      Integrable (fun ω ↦ p ω * exp (ψ ω + t * u ω)) ρ := by bdd_integrable
  refine (hasDerivAt_integral_of_dominated_loc_of_deriv_le
    (F' := fun t ω ↦ p ω * u ω * exp (ψ ω + t * u ω))
    (bound := fun ω ↦ |p ω * u ω| * exp (ψ ω + (|t| + 1) * |u ω|)) (Metric.ball_mem_nhds t one_pos)
    (.of_forall fun t ↦ (hi hp t).1) (hi hp t) (hi (hp.mul hu) t).1 (ae_of_all _ fun ω s hs ↦ ?_)
    (by bdd_integrable) (ae_of_all _ fun ω s _ ↦ ?_)).2
  · have h : s * u ω ≤ (|t| + 1) * |u ω| := (le_abs_self _).trans ((abs_mul _ _).trans_le
      (mul_le_mul_of_nonneg_right (norm_lt_of_mem_ball hs).le (abs_nonneg _)))
    rw [norm_eq_abs, abs_mul _ (exp _), abs_exp]
    exact mul_le_mul_of_nonneg_left (exp_le_exp.2 (by linarith)) (abs_nonneg _)
  · exact (((hasDerivAt_mul_const (u ω)).const_add (ψ ω)).exp.const_mul (p ω)).congr_deriv (by ring)

lemma hasDerivAt_integral_exp (hψ : BddMeasurable ψ) (hu : BddMeasurable u) (t : ℝ) :
    HasDerivAt (fun t : ℝ ↦ ∫ ω, exp ((ψ + t • u) ω) ∂ρ) (∫ ω, u ω * exp ((ψ + t • u) ω) ∂ρ) t := by
  simpa only [one_mul] using hasDerivAt_integral_mul_exp (ρ := ρ) hψ hu (.const 1) t

variable [NeZero ρ]

lemma isProbabilityMeasure_tilted_of_bdd (ρ : Measure Ω) [IsFiniteMeasure ρ] [NeZero ρ]
    (hψ : BddMeasurable ψ) : IsProbabilityMeasure (ρ.tilted ψ) :=
  isProbabilityMeasure_tilted hψ.exp.integrable

/-- The derivative of the log-partition function is a mean. -/
theorem hasDerivAt_logPartition (hψ : BddMeasurable ψ) (hu : BddMeasurable u) (t : ℝ) :
    HasDerivAt (fun t : ℝ ↦ logPartition ρ (ψ + t • u)) (∫ ω, u ω ∂ρ.tilted (ψ + t • u)) t := by
  rw [integral_tilted_eq_div]
  exact (hasDerivAt_integral_exp hψ hu t).log
    (integral_exp_pos (bddMeasurable_add_smul hψ hu t).exp.integrable).ne'

/-- The derivative of a mean is a covariance. -/
theorem hasDerivAt_integral_tilted (hψ : BddMeasurable ψ) (hu : BddMeasurable u)
    (hp : BddMeasurable p) (t : ℝ) :
    HasDerivAt (fun t : ℝ ↦ ∫ ω, p ω ∂ρ.tilted (ψ + t • u)) cov[p, u; ρ.tilted (ψ + t • u)] t := by
  have hb := bddMeasurable_add_smul hψ hu t
  have := isProbabilityMeasure_tilted_of_bdd ρ hb
  have hZ := (integral_exp_pos (μ := ρ) hb.exp.integrable).ne'
  simp only [covariance_eq_integral_mul_sub hp hu, integral_tilted_eq_div]
  refine ((hasDerivAt_integral_mul_exp hψ hu hp t).fun_div (hasDerivAt_integral_exp hψ hu t)
    hZ).congr_deriv ?_
  rw [sub_div, sq, mul_div_mul_right _ _ hZ, mul_div_mul_comm]

/-- The derivative of a covariance is a third cumulant. -/
theorem hasDerivAt_covariance_tilted (hψ : BddMeasurable ψ) (hu : BddMeasurable u)
    (hp : BddMeasurable p) (hq : BddMeasurable q) (t : ℝ) :
    HasDerivAt (fun t : ℝ ↦ cov[p, q; ρ.tilted (ψ + t • u)])
      (thirdCumulant (ρ.tilted (ψ + t • u)) p q u) t := by
  have (t : ℝ) := isProbabilityMeasure_tilted_of_bdd ρ (bddMeasurable_add_smul hψ hu t)
  simp only [covariance_eq_integral_mul_sub hp hq, thirdCumulant_eq_covariance_sub hp hq hu]
  exact (hasDerivAt_integral_tilted hψ hu (hp.mul hq) t).fun_sub
    ((hasDerivAt_integral_tilted hψ hu hp t).fun_mul (hasDerivAt_integral_tilted hψ hu hq t))

/-- The derivative of the relative entropy of a tilt. -/
theorem hasDerivAt_tiltEntropy (hψ : BddMeasurable ψ) (hu : BddMeasurable u) (t : ℝ) :
    HasDerivAt (fun t : ℝ ↦ tiltEntropy ρ (ψ + t • u)) cov[ψ + t • u, u; ρ.tilted (ψ + t • u)]
      t := by
  have (t : ℝ) := isProbabilityMeasure_tilted_of_bdd ρ (bddMeasurable_add_smul hψ hu t)
  have h (t : ℝ) : ∫ ω, (ψ + t • u) ω ∂ρ.tilted (ψ + t • u) =
      ∫ ω, ψ ω ∂ρ.tilted (ψ + t • u) + t * ∫ ω, u ω ∂ρ.tilted (ψ + t • u) := by
    rw [← integral_const_mul]
    exact integral_add hψ.integrable (hu.integrable.const_mul t)
  simp only [tiltEntropy, h, covariance_add_smul_left hψ hu hu]
  exact (((hasDerivAt_integral_tilted hψ hu hψ t).fun_add ((hasDerivAt_id' t).fun_mul
    (hasDerivAt_integral_tilted hψ hu hu t))).fun_sub (hasDerivAt_logPartition hψ hu t)).congr_deriv
      (by ring)

/-- The second derivative of the relative entropy of a tilt. -/
theorem hasDerivAt_covariance_self_tilted (hψ : BddMeasurable ψ) (hu : BddMeasurable u)
    (hv : BddMeasurable v) (t : ℝ) :
    HasDerivAt (fun t : ℝ ↦ cov[ψ + t • v, u; ρ.tilted (ψ + t • v)])
      (cov[v, u; ρ.tilted (ψ + t • v)] + thirdCumulant (ρ.tilted (ψ + t • v)) (ψ + t • v) u v)
      t := by
  have (t : ℝ) := isProbabilityMeasure_tilted_of_bdd ρ (bddMeasurable_add_smul hψ hv t)
  rw [thirdCumulant, covariance_add_smul_left hψ hv (by fun_prop), ← thirdCumulant, ← thirdCumulant]
  simp only [covariance_add_smul_left hψ hv hu]
  exact ((hasDerivAt_covariance_tilted hψ hv hψ hu t).fun_add ((hasDerivAt_id' t).fun_mul
    (hasDerivAt_covariance_tilted hψ hv hv hu t))).congr_deriv (by ring)

end WeakInteractions
