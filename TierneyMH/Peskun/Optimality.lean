module

public import TierneyMH.Peskun.Ordering

/-!
# The Metropolis–Hastings rule has the least asymptotic variance

## Main statements

* `TierneyMH.asymptoticVariance_mhAcceptance_le`: no reversible rule for the same proposal is more
  efficient.
* `TierneyMH.asymptoticVariance_barkerAcceptance_le`: Barker's rule loses at most a factor of two
  and the second moment of `f`.
* `TierneyMH.asymptoticVariance_mhAcceptance_le_mixture`: Proposition 5.

## References

* L. Tierney, *A Note on Metropolis–Hastings Kernels for General State Spaces* (1998)
-/

open MeasureTheory ProbabilityTheory
open scoped ENNReal

public section

namespace TierneyMH

variable {E ι : Type*} [MeasurableSpace E] {π : Measure E} {P Q : Kernel E E} {R : Set (E × E)}
  {α r : E × E → ℝ≥0∞} {f : E → ℝ} {β : ι → ℝ≥0∞} {Ps Qs : ι → Kernel E E}

lemma map_swap_sum_smul {m : ι → Measure (E × E)} (h : ∀ i, (m i).map Prod.swap = m i) :
    (Measure.sum fun i ↦ β i • m i).map Prod.swap = Measure.sum fun i ↦ β i • m i := by
  simp only [Measure.map_sum measurable_swap.aemeasurable, Measure.map_smul, h]

lemma isMarkovKernel_of_mixture [∀ i, IsMarkovKernel (Ps i)] (hβ : ∑' i, β i = 1)
    (hP : ∀ x, P x = Measure.sum fun i ↦ β i • Ps i x) : IsMarkovKernel P :=
  ⟨fun x ↦ ⟨by simp [hP, hβ]⟩⟩

variable [IsFiniteMeasure π] [Countable ι]

lemma compProd_mixture [IsMarkovKernel P] [∀ i, IsMarkovKernel (Ps i)]
    (hP : ∀ x, P x = Measure.sum fun i ↦ β i • Ps i x) :
    π ⊗ₘ P = Measure.sum fun i ↦ β i • (π ⊗ₘ Ps i) := by
  ext s hs
  have hm (i : ι) := Kernel.measurable_kernel_prodMk_left (κ := Ps i) hs
  simp only [Measure.compProd_apply hs, hP, Measure.sum_apply_of_countable, Measure.smul_apply,
    smul_eq_mul]
  rw [lintegral_tsum fun i ↦ ((hm i).const_mul _).aemeasurable]
  exact tsum_congr fun i ↦ lintegral_const_mul _ (hm i)

/-- A mixture of reversible kernels is reversible. -/
theorem isReversible_of_mixture [IsMarkovKernel P] [∀ i, IsMarkovKernel (Ps i)]
    (hP : ∀ x, P x = Measure.sum fun i ↦ β i • Ps i x) (h : ∀ i, (Ps i).IsReversible π) :
    P.IsReversible π := by
  rw [isReversible_iff_map_swap, compProd_mixture hP]
  exact map_swap_sum_smul fun i ↦ isReversible_iff_map_swap.1 (h i)

variable [IsMarkovKernel Q] (hR : IsSymmetricSplit (π ⊗ₘ Q) R) (hr : IsRatioVersion (π ⊗ₘ Q) R r)
  (hm : Measurable f) (hf : MemLp f 2 π)
include hR hr hm hf

/-- The Metropolis–Hastings kernel is at least as efficient as any reversible kernel whose moves
have a symmetric law `m` below that of the proposals. -/
theorem asymptoticVariance_mhAcceptance_le_of_le [IsMarkovKernel P] (hP : P.IsReversible π)
    {m : Measure (E × E)} (hle : m ≤ π ⊗ₘ Q) (hsymm : m.map Prod.swap = m)
    (h : ∀ u, Measurable u → dirichletForm (π ⊗ₘ P) u = dirichletForm m u) :
    asymptoticVariance π (mhKernel Q (mhAcceptance R r)) f ≤ asymptoticVariance π P f := by
  have hα := isAcceptance_mhAcceptance hR.measurableSet hr.measurable
  have := hα.isMarkovKernel Q
  refine asymptoticVariance_le_of_dirichletForm_le (isReversible_mhAcceptance hR hr) hP
    (fun u hu ↦ ?_) hm hf
  rw [h u hu, dirichletForm_mhKernel hα hu]
  exact dirichletForm_mono (le_withDensity_mhAcceptance hR hr hle hsymm)

/-- For a given proposal, no reversible rule is more efficient than the Metropolis–Hastings rule. -/
theorem asymptoticVariance_mhAcceptance_le (hα : IsAcceptance α)
    (h : (mhKernel Q α).IsReversible π) :
    asymptoticVariance π (mhKernel Q (mhAcceptance R r)) f ≤
      asymptoticVariance π (mhKernel Q α) f :=
  have := hα.isMarkovKernel Q
  asymptoticVariance_mhAcceptance_le_of_le hR hr hm hf h hα.withDensity_le
    ((isReversible_mhKernel_iff_map_swap hα).1 h) fun _ ↦ dirichletForm_mhKernel hα

/-- Barker's rule loses at most a factor of two and the second moment of `f`. -/
theorem asymptoticVariance_barkerAcceptance_le :
    asymptoticVariance π (mhKernel Q (barkerAcceptance R r)) f ≤
      2 * asymptoticVariance π (mhKernel Q (mhAcceptance R r)) f + .ofReal (∫ x, f x ^ 2 ∂π) := by
  have hM := isAcceptance_mhAcceptance hR.measurableSet hr.measurable
  have hB := isAcceptance_barkerAcceptance hR.measurableSet hr.measurable
  have := hM.isMarkovKernel Q
  have := hB.isMarkovKernel Q
  have key := asymptoticVariance_add_le_mul (isReversible_barkerAcceptance hR hr)
    (isReversible_mhAcceptance hR hr) one_le_two (fun u hu ↦ ?_) hm hf
  · rwa [ENNReal.coe_two, mul_add, two_mul (ENNReal.ofReal _), ← add_assoc,
      ENNReal.add_le_add_iff_right ENNReal.ofReal_ne_top] at key
  rw [dirichletForm_mhKernel hM hu, dirichletForm_mhKernel hB hu, ← dirichletForm_smul,
    ← withDensity_smul _ hB.measurable]
  exact dirichletForm_mono (withDensity_mono (ae_of_all _ fun p ↦
    mhAcceptance_le_two_mul_barkerAcceptance p (hr.ne_top _)))

/-- **Proposition 5**: the Metropolis–Hastings kernel of a mixture of proposals is at least as
efficient as the same mixture of reversible kernels, one for each proposal. -/
theorem asymptoticVariance_mhAcceptance_le_mixture [IsMarkovKernel P] [∀ i, IsMarkovKernel (Qs i)]
    {αs : ι → E × E → ℝ≥0∞} (hα : ∀ i, IsAcceptance (αs i))
    (hrev : ∀ i, (mhKernel (Qs i) (αs i)).IsReversible π)
    (hQ : ∀ x, Q x = Measure.sum fun i ↦ β i • Qs i x)
    (hP : ∀ x, P x = Measure.sum fun i ↦ β i • mhKernel (Qs i) (αs i) x) :
    asymptoticVariance π (mhKernel Q (mhAcceptance R r)) f ≤ asymptoticVariance π P f := by
  have (i : ι) := (hα i).isMarkovKernel (Qs i)
  refine asymptoticVariance_mhAcceptance_le_of_le hR hr hm hf (isReversible_of_mixture hP hrev)
    (m := Measure.sum fun i ↦ β i • (π ⊗ₘ Qs i).withDensity (αs i)) (fun s ↦ ?_)
    (map_swap_sum_smul fun i ↦ (isReversible_mhKernel_iff_map_swap (hα i)).1 (hrev i)) fun u hu ↦ ?_
  · simp only [compProd_mixture hQ, Measure.sum_apply_of_countable, Measure.smul_apply, smul_eq_mul]
    exact ENNReal.tsum_le_tsum fun i ↦ mul_le_mul' le_rfl ((hα i).withDensity_le s)
  · simp only [compProd_mixture hP, dirichletForm_sum_smul, dirichletForm_mhKernel (hα _) hu]

end TierneyMH
