module

public import Mathlib.MeasureTheory.Measure.Lebesgue.Basic
public import TierneyMH.Reversibility.Samplers

/-! # Random-walk Metropolis on `ℝᵈ` -/

open MeasureTheory ProbabilityTheory TierneyMH
open scoped ENNReal

/-- Add a step with the even density `q`, and accept with probability `min 1 (p y / p x)`. -/
public theorem isReversible_randomWalk {d : ℕ} {p q : (Fin d → ℝ) → ℝ≥0∞} (hp : Measurable p)
    (hq : Measurable q) (hfin : ∀ x, p x ≠ ∞) (heven : ∀ x, q (-x) = q x)
    (Q : Kernel (Fin d → ℝ) (Fin d → ℝ)) [IsMarkovKernel Q]
    (hQ : ∀ x, Q x = volume.withDensity fun y ↦ q (y - x)) :
    (mhKernel Q fun (x, y) ↦ min 1 (p y / p x)).IsReversible (volume.withDensity p) :=
  isReversible_metropolis (q := fun z ↦ q (z.2 - z.1)) hp (by fun_prop) hQ hfin
    fun x y ↦ by rw [← heven, neg_sub]
