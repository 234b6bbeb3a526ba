module

public import TierneyMH.Peskun.MarkovOperator

/-!
# Dirichlet forms and off-diagonal domination

## Main definitions

* `TierneyMH.dirichletForm m u`: half the mean square jump of `u` under a law `m` of pairs.
* `TierneyMH.OffDiagDominates π P₁ P₂`: Peskun's order.

## Main statements

* `TierneyMH.dirichletForm_compProd`: the form of `π ⊗ₘ H` is `⟪u, u - H u⟫`.
* `TierneyMH.OffDiagDominates.integral_mul_le`: Lemma 3.

## References

* L. Tierney, *A Note on Metropolis–Hastings Kernels for General State Spaces* (1998)
-/

open MeasureTheory ProbabilityTheory Set
open scoped ENNReal NNReal RealInnerProductSpace

@[expose] public noncomputable section

namespace TierneyMH

variable {E : Type*} [MeasurableSpace E] {π : Measure E} {H P₁ P₂ Q : Kernel E E} {u : E → ℝ}

/-- Half the mean square jump of `u`, when the states before and after have the joint law `m`. -/
def dirichletForm (m : Measure (E × E)) (u : E → ℝ) : ℝ≥0∞ :=
  ∫⁻ p, ENNReal.ofReal ((u p.1 - u p.2) ^ 2 / 2) ∂m

/-- From almost every state, `P₁` moves to each set at least as readily as `P₂`. -/
def OffDiagDominates (π : Measure E) (P₁ P₂ : Kernel E E) : Prop :=
  ∀ᵐ x ∂π, ∀ A, MeasurableSet A → P₂ x (A \ {x}) ≤ P₁ x (A \ {x})

lemma dirichletForm_mono {m m' : Measure (E × E)} (h : m ≤ m') :
    dirichletForm m u ≤ dirichletForm m' u :=
  lintegral_mono' h le_rfl

lemma dirichletForm_smul (c : ℝ≥0∞) (m : Measure (E × E)) :
    dirichletForm (c • m) u = c * dirichletForm m u :=
  lintegral_smul_measure _ _

lemma dirichletForm_sum_smul {ι : Type*} (β : ι → ℝ≥0∞) (m : ι → Measure (E × E)) :
    dirichletForm (Measure.sum fun i ↦ β i • m i) u = ∑' i, β i * dirichletForm (m i) u :=
  (lintegral_sum_measure _ _).trans (tsum_congr fun _ ↦ dirichletForm_smul _ _)

lemma lintegral_le_of_sdiff_singleton {μ ν : Measure E} {x : E} {g : E → ℝ≥0∞} (hg : Measurable g)
    (hx : g x = 0) (h : ∀ A, MeasurableSet A → μ (A \ {x}) ≤ ν (A \ {x})) :
    ∫⁻ y, g y ∂μ ≤ ∫⁻ y, g y ∂ν := by
  have hS : MeasurableSet (Function.support g) := hg (measurableSet_singleton 0).compl
  rw [← setLIntegral_eq_of_support_subset (μ := μ) (f := g) subset_rfl]
  refine lintegral_mono' (le_trans (Measure.le_iff.2 fun A hA ↦ ?_)
    (Measure.restrict_le_self (s := Function.support g))) le_rfl
  have hA' := h _ (hA.inter hS)
  rwa [sdiff_singleton_eq_self fun h ↦ h.2 hx, ← Measure.restrict_apply hA,
    ← Measure.restrict_apply hA] at hA'

variable [IsFiniteMeasure π]

/-- Only the accepted moves count in the Dirichlet form of a Metropolis–Hastings kernel. -/
lemma dirichletForm_mhKernel [IsMarkovKernel Q] {α : E × E → ℝ≥0∞} (hα : IsAcceptance α)
    (hu : Measurable u) :
    dirichletForm (π ⊗ₘ mhKernel Q α) u = dirichletForm ((π ⊗ₘ Q).withDensity α) u := by
  rw [dirichletForm, compProd_mhKernel hα, lintegral_add_measure,
    lintegral_map (by fun_prop) (by fun_prop)]
  simp [dirichletForm]

/-- The Dirichlet form of a kernel is `⟪u, u - H u⟫`. -/
theorem dirichletForm_compProd [IsMarkovKernel H] (hH : H.Invariant π) (u : Lp ℝ 2 π) :
    dirichletForm (π ⊗ₘ H) u = ENNReal.ofReal (⟪u, u⟫ - ⟪u, markovOp hH u⟫) := by
  have hu := Lp.memLp u
  have h₁ := measurePreserving_fst_compProd (π := π) (H := H)
  have h₂ := measurePreserving_snd_compProd hH
  have i₁ : Integrable (fun p : E × E ↦ u p.1 ^ 2) (π ⊗ₘ H) :=
    (hu.comp_measurePreserving h₁).integrable_sq
  have i₂ : Integrable (fun p : E × E ↦ u p.2 ^ 2) (π ⊗ₘ H) :=
    (hu.comp_measurePreserving h₂).integrable_sq
  have i₃ := integrable_mul_compProd hH hu hu
  have i₄ : Integrable (fun p : E × E ↦ (u p.1 ^ 2 + u p.2 ^ 2) / 2) (π ⊗ₘ H) :=
    (i₁.add i₂).div_const 2
  have hsq (a b : ℝ) : (a - b) ^ 2 / 2 = (a ^ 2 + b ^ 2) / 2 - a * b := by ring
  rw [dirichletForm, ← ofReal_integral_eq_lintegral_ofReal (by simp only [hsq]; exact i₄.sub i₃)
    (ae_of_all _ fun p ↦ div_nonneg (sq_nonneg _) zero_le_two)]
  simp only [hsq]
  rw [integral_sub i₄ i₃, integral_div, integral_add i₁ i₂, inner_markovOp,
    integral_comp_of_measurePreserving h₁ hu.integrable_sq.1,
    integral_comp_of_measurePreserving h₂ hu.integrable_sq.1, add_self_div_two,
    inner_eq_integral (u := u) (v := u) .rfl .rfl]
  simp only [sq]

variable [IsMarkovKernel P₁] [IsMarkovKernel P₂]

lemma inner_sub_le_mul_of_dirichletForm_le (h₁ : P₁.Invariant π) (h₂ : P₂.Invariant π) {C : ℝ≥0}
    (h : ∀ u, Measurable u → dirichletForm (π ⊗ₘ P₂) u ≤ C * dirichletForm (π ⊗ₘ P₁) u)
    (u : Lp ℝ 2 π) : ⟪u, u⟫ - ⟪u, markovOp h₂ u⟫ ≤ C * (⟪u, u⟫ - ⟪u, markovOp h₁ u⟫) := by
  have hu := h u (Lp.stronglyMeasurable u).measurable
  rwa [dirichletForm_compProd h₁, dirichletForm_compProd h₂, ← ENNReal.ofReal_coe_nnreal,
    ← ENNReal.ofReal_mul C.coe_nonneg, ENNReal.ofReal_le_ofReal_iff (mul_nonneg C.coe_nonneg
      (sub_nonneg.2 (inner_apply_le_inner_self (norm_markovOp_apply_le h₁) u)))] at hu

/-- Off-diagonal domination orders Dirichlet forms. Singletons need not be measurable. -/
theorem OffDiagDominates.dirichletForm_le (h : OffDiagDominates π P₁ P₂) (hu : Measurable u) :
    dirichletForm (π ⊗ₘ P₂) u ≤ dirichletForm (π ⊗ₘ P₁) u := by
  rw [dirichletForm, dirichletForm, Measure.lintegral_compProd (by fun_prop),
    Measure.lintegral_compProd (by fun_prop)]
  exact lintegral_mono_ae (h.mono fun x hx ↦
    lintegral_le_of_sdiff_singleton (by fun_prop) (by simp) hx)

/-- **Lemma 3**: if `P₁` dominates `P₂` off the diagonal, then `P₂ - P₁` is a positive operator. -/
theorem OffDiagDominates.integral_mul_le (h : OffDiagDominates π P₁ P₂) (h₁ : P₁.Invariant π)
    (h₂ : P₂.Invariant π) (hu : MemLp u 2 π) :
    ∫ x, u x * ∫ y, u y ∂P₁ x ∂π ≤ ∫ x, u x * ∫ y, u y ∂P₂ x ∂π := by
  have key := inner_sub_le_mul_of_dirichletForm_le h₁ h₂ (C := 1)
    (fun _ hu ↦ by simpa using h.dirichletForm_le hu) (hu.toLp u)
  rwa [NNReal.coe_one, one_mul, sub_le_sub_iff_left,
    inner_eq_integral hu.coeFn_toLp (markovOp_ae_eq h₁ hu.coeFn_toLp),
    inner_eq_integral hu.coeFn_toLp (markovOp_ae_eq h₂ hu.coeFn_toLp)] at key

end TierneyMH
