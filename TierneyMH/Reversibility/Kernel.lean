module

public import Mathlib.Probability.Kernel.Invariance
public import Mathlib.Probability.Kernel.WithDensity
public import TierneyMH.Reversibility.Balance

/-!
# The Metropolis–Hastings kernel and detailed balance

## Main definitions

* `TierneyMH.mhKernel Q α`: propose from `Q`, accept with probability `α`, and otherwise stay.

## Main statements

* `TierneyMH.isReversible_iff_map_swap`: reversibility is the symmetry of `π ⊗ₘ P`.
* `TierneyMH.isReversible_mhKernel_iff_map_swap`: equations (2) and (3) are equivalent.
* `TierneyMH.isReversible_mhKernel_iff`: Theorem 2.

## References

* L. Tierney, *A Note on Metropolis–Hastings Kernels for General State Spaces* (1998)
-/

open MeasureTheory ProbabilityTheory Set
open scoped ENNReal

@[expose] public noncomputable section

namespace TierneyMH

variable {E : Type*} [MeasurableSpace E] {π : Measure E} {P Q : Kernel E E} {R : Set (E × E)}
  {α r : E × E → ℝ≥0∞}

lemma map_swap_compProd_apply_prod [SFinite π] [IsSFiniteKernel P] {A B : Set E}
    (hA : MeasurableSet A) (hB : MeasurableSet B) :
    (π ⊗ₘ P).map Prod.swap (A ×ˢ B) = ∫⁻ x in B, P x A ∂π := by
  rw [Measure.map_apply measurable_swap (hA.prod hB), preimage_swap_prod,
    Measure.compProd_apply_prod hB hA]

lemma isReversible_of_map_swap [SFinite π] [IsSFiniteKernel P]
    (h : (π ⊗ₘ P).map Prod.swap = π ⊗ₘ P) : P.IsReversible π := fun A B hA hB ↦ by
  rw [← map_swap_compProd_apply_prod hA hB, h, Measure.compProd_apply_prod hA hB]

/-- Detailed balance is equation (2): the law of two consecutive states is symmetric. -/
theorem isReversible_iff_map_swap [IsFiniteMeasure π] [IsFiniteKernel P] :
    P.IsReversible π ↔ (π ⊗ₘ P).map Prod.swap = π ⊗ₘ P := by
  refine ⟨fun h ↦ Measure.ext_prod fun hA hB ↦ ?_, isReversible_of_map_swap⟩
  rw [map_swap_compProd_apply_prod hA hB, Measure.compProd_apply_prod hA hB, h hA hB]

lemma map_swap_map_diag (ν : Measure E) :
    (ν.map fun x ↦ (x, x)).map Prod.swap = ν.map fun x ↦ (x, x) :=
  Measure.map_map measurable_swap (measurable_id.prodMk measurable_id)

/-- The probability of rejecting the proposal at `x`. -/
def rejection (Q : Kernel E E) (α : E × E → ℝ≥0∞) (x : E) : ℝ≥0∞ := ∫⁻ y, (1 - α (x, y)) ∂Q x

/-- Propose from `Q`, accept with probability `α`, and otherwise stay. -/
def mhKernel (Q : Kernel E E) [IsSFiniteKernel Q] (α : E × E → ℝ≥0∞) : Kernel E E :=
  Q.withDensity (fun x y ↦ α (x, y)) + Kernel.withDensity Kernel.id fun x _ ↦ rejection Q α x

variable [IsMarkovKernel Q]

lemma measurable_rejection (hα : Measurable α) : Measurable (rejection Q α) :=
  Measurable.lintegral_kernel_prod_right' (f := fun p ↦ 1 - α p) (measurable_const.sub hα)

lemma mhKernel_apply (hα : Measurable α) (x : E) :
    mhKernel Q α x =
      (Q x).withDensity (fun y ↦ α (x, y)) + rejection Q α x • Measure.dirac x := by
  refine congrArg₂ (· + ·) (Kernel.withDensity_apply Q (f := fun x y ↦ α (x, y)) hα x) ?_
  rw [Kernel.withDensity_apply Kernel.id (f := fun x _ : E ↦ rejection Q α x)
    ((measurable_rejection hα).comp measurable_fst), withDensity_const, Kernel.id_apply]

lemma lintegral_mhKernel (hα : Measurable α) {f : E → ℝ≥0∞} (hf : Measurable f) (x : E) :
    ∫⁻ y, f y ∂mhKernel Q α x = ∫⁻ y, α (x, y) * f y ∂Q x + rejection Q α x * f x := by
  rw [mhKernel_apply hα, lintegral_add_measure, lintegral_smul_measure, lintegral_dirac' _ hf,
    lintegral_withDensity_eq_lintegral_mul _ (by fun_prop) hf]
  rfl

/-- The Metropolis–Hastings kernel is a Markov kernel. -/
theorem IsAcceptance.isMarkovKernel (hα : IsAcceptance α) (Q : Kernel E E) [IsMarkovKernel Q] :
    IsMarkovKernel (mhKernel Q α) := by
  have hm := hα.measurable
  refine ⟨fun x ↦ ⟨?_⟩⟩
  rw [← lintegral_one, lintegral_mhKernel hm measurable_const]
  simp only [mul_one]
  rw [rejection, ← lintegral_add_left (by fun_prop)]
  simp [add_tsub_cancel_of_le (hα.le_one _)]

/-- The law of a step is that of the accepted moves plus a measure carried by the diagonal. -/
lemma compProd_mhKernel [SFinite π] (hα : IsAcceptance α) :
    π ⊗ₘ mhKernel Q α =
      (π ⊗ₘ Q).withDensity α + (π.withDensity (rejection Q α)).map fun x ↦ (x, x) := by
  have := hα.isMarkovKernel Q
  have hm := hα.measurable
  have hj := measurable_rejection (Q := Q) hm
  refine Measure.ext_of_lintegral _ fun f hf ↦ ?_
  rw [lintegral_add_measure, lintegral_map hf (by fun_prop), Measure.lintegral_compProd hf,
    lintegral_withDensity_eq_lintegral_mul _ hm hf, Measure.lintegral_compProd (by fun_prop),
    lintegral_withDensity_eq_lintegral_mul _ hj (by fun_prop),
    ← lintegral_add_right _ (by fun_prop)]
  exact lintegral_congr fun x ↦ lintegral_mhKernel hm (by fun_prop) x

/-- Equation (3) implies detailed balance. The target need not be normalized, or even finite. -/
theorem isReversible_mhKernel_of_map_swap [SFinite π] (hα : IsAcceptance α)
    (h : ((π ⊗ₘ Q).withDensity α).map Prod.swap = (π ⊗ₘ Q).withDensity α) :
    (mhKernel Q α).IsReversible π := by
  have := hα.isMarkovKernel Q
  refine isReversible_of_map_swap ?_
  rw [compProd_mhKernel hα, Measure.map_add _ _ measurable_swap, h, map_swap_map_diag]

variable [IsFiniteMeasure π]

/-- Equations (2) and (3) are equivalent: rejections play no part in detailed balance. -/
theorem isReversible_mhKernel_iff_map_swap (hα : IsAcceptance α) :
    (mhKernel Q α).IsReversible π ↔
      ((π ⊗ₘ Q).withDensity α).map Prod.swap = (π ⊗ₘ Q).withDensity α := by
  have := hα.isMarkovKernel Q
  have : IsFiniteMeasure ((π.withDensity (rejection Q α)).map fun x ↦ (x, x)) :=
    isFiniteMeasure_of_le (π ⊗ₘ mhKernel Q α)
      ((Measure.le_add_left le_rfl).trans (compProd_mhKernel hα).ge)
  rw [isReversible_iff_map_swap, compProd_mhKernel hα, Measure.map_add _ _ measurable_swap,
    map_swap_map_diag, Measure.add_left_inj]

/-- **Theorem 2**: the kernel is reversible exactly when `α` vanishes outside `R` and balances `r`
on it. -/
theorem isReversible_mhKernel_iff (hα : IsAcceptance α) (hR : IsSymmetricSplit (π ⊗ₘ Q) R)
    (hr : IsRatioVersion (π ⊗ₘ Q) R r) :
    (mhKernel Q α).IsReversible π ↔
      (∀ᵐ p ∂(π ⊗ₘ Q).restrict Rᶜ, α p = 0) ∧ ∀ᵐ p ∂(π ⊗ₘ Q).restrict R, α p * r p = α p.swap :=
  (isReversible_mhKernel_iff_map_swap hα).trans (map_swap_withDensity_eq_iff hR hr hα.measurable)

/-- The Metropolis–Hastings rule is reversible. -/
theorem isReversible_mhAcceptance (hR : IsSymmetricSplit (π ⊗ₘ Q) R)
    (hr : IsRatioVersion (π ⊗ₘ Q) R r) : (mhKernel Q (mhAcceptance R r)).IsReversible π :=
  isReversible_mhKernel_of_map_swap (isAcceptance_mhAcceptance hR.measurableSet hr.measurable)
    (map_swap_withDensity_mhAcceptance hR hr)

/-- Barker's rule is reversible. -/
theorem isReversible_barkerAcceptance (hR : IsSymmetricSplit (π ⊗ₘ Q) R)
    (hr : IsRatioVersion (π ⊗ₘ Q) R r) : (mhKernel Q (barkerAcceptance R r)).IsReversible π :=
  isReversible_mhKernel_of_map_swap (isAcceptance_barkerAcceptance hR.measurableSet hr.measurable)
    (map_swap_withDensity_barkerAcceptance hR hr)

end TierneyMH
