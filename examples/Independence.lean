module

public import TierneyMH.Reversibility.Samplers

/-! # The independence sampler -/

open MeasureTheory ProbabilityTheory TierneyMH
open scoped ENNReal

/-- Draw `y` from the density `q`, whatever the state `x`, and accept with probability
`min 1 (p y * q x / (p x * q y))`. -/
public theorem isReversible_independence {E : Type*} [MeasurableSpace E] {ν : Measure E} [SFinite ν]
    {p q : E → ℝ≥0∞} [IsProbabilityMeasure (ν.withDensity q)] (hp : Measurable p)
    (hq : Measurable q) (hp' : ∀ x, p x ≠ ∞) (hq' : ∀ x, q x ≠ ∞) :
    (mhKernel (Kernel.const E (ν.withDensity q))
      fun (x, y) ↦ min 1 (p y * q x / (p x * q y))).IsReversible (ν.withDensity p) :=
  isReversible_hastings (q := fun z ↦ q z.2) hp (by fun_prop) (fun _ ↦ rfl) hp' fun z ↦ hq' z.2
