module

public import TierneyMH.Reversibility.Samplers

/-! # The accept–reject step of Hamiltonian Monte Carlo -/

open MeasureTheory ProbabilityTheory Real TierneyMH

/-- Move by a volume-preserving involution `T`, such as leapfrog steps followed by a flip of the
momentum, and accept with probability `min 1 (exp (H x - H y))`, where `H` is the energy. -/
public theorem isReversible_hamiltonian {E : Type*} [MeasureSpace E] [SFinite (volume : Measure E)]
    {H : E → ℝ} {T : E → E} (hH : Measurable H) (hT : MeasurePreserving T) (hinv : T.Involutive) :
    (mhKernel (Kernel.deterministic T hT.measurable)
      fun (x, y) ↦ min 1 (.ofReal (exp (H x - H y)))).IsReversible
        (volume.withDensity fun x ↦ .ofReal (exp (-H x))) := by
  simpa only [← ENNReal.ofReal_div_of_pos (exp_pos _), ← exp_sub, neg_sub_neg] using
    isReversible_involution (p := fun x ↦ .ofReal (exp (-H x))) hT hinv (by fun_prop) (by simp)
