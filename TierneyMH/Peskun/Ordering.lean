module

public import TierneyMH.Peskun.Chain
public import TierneyMH.Peskun.Dirichlet

/-!
# The asymptotic variance and Peskun's theorem

## Main definitions

* `TierneyMH.asymptoticVariance π H f`: the series `∑ₘ ‖Hᵐ f + Hᵐ⁺¹ f‖ ^ 2`, in `[0, ∞]`.
* `TierneyMH.vLam π H f t`: the discounted variance `⟪f, f⟫ + 2 ∑ₖ tᵏ ⟪f, Hᵏ f⟫`, over `k ≥ 1`.

## Main statements

* `TierneyMH.tendsto_sumVariance_div`, `TierneyMH.tendsto_vLam`: for a reversible kernel, the
  variance per step and the discounted variance both tend to `asymptoticVariance`.
* `TierneyMH.asymptoticVariance_add_le_mul`: the comparison, for Dirichlet forms with a factor.
* `TierneyMH.OffDiagDominates.asymptoticVariance_le`: Theorem 4.

## References

* L. Tierney, *A Note on Metropolis–Hastings Kernels for General State Spaces* (1998)
-/

open Filter MeasureTheory ProbabilityTheory Set Topology
open scoped ENNReal NNReal

@[expose] public noncomputable section

namespace TierneyMH

variable {E : Type*} [MeasurableSpace E] {π : Measure E} {H P₁ P₂ : Kernel E E} {f : E → ℝ}
  {C : ℝ≥0} {t : ℝ}

/-- The asymptotic variance of `f` under a reversible kernel, as a series of nonnegative terms. See
`TierneyMH.tendsto_sumVariance_div` for its meaning. -/
def asymptoticVariance (π : Measure E) (H : Kernel E E) (f : E → ℝ) : ℝ≥0∞ :=
  blockSum (lagInner π H f)

/-- The asymptotic variance with lag `k` discounted by `t ^ k`. -/
def vLam (π : Measure E) (H : Kernel E E) (f : E → ℝ) (t : ℝ) : ℝ := abelSum (lagInner π H f) t

variable [IsMarkovKernel H] [IsMarkovKernel P₁] [IsMarkovKernel P₂]

/-- The asymptotic variance of a reversible chain exists in `[0, ∞]`. -/
theorem tendsto_sumVariance_div [IsProbabilityMeasure π] (hH : H.IsReversible π)
    (hf : IsCenteredL2 π f) :
    Tendsto (fun n ↦ sumVariance π H f n / n) atTop (𝓝 (asymptoticVariance π H f)) :=
  (isReversibleAutocov_lagInner hH hf.measurable hf.memLp).tendsto_fejerSum.congr'
    ((eventually_gt_atTop 0).mono fun _ hn ↦ (sumVariance_div hH.invariant hf hn).symm)

variable [IsFiniteMeasure π]

/-- The discounted variance tends to the asymptotic variance, finite or not. -/
theorem tendsto_vLam (hH : H.IsReversible π) (hm : Measurable f) (hf : MemLp f 2 π) :
    Tendsto (fun t ↦ ENNReal.ofReal (vLam π H f t)) (𝓝[<] 1) (𝓝 (asymptoticVariance π H f)) :=
  (isReversibleAutocov_lagInner hH hm hf).tendsto_abelSum

lemma vLam_nonneg (hH : H.IsReversible π) (hm : Measurable f) (hf : MemLp f 2 π)
    (ht : t ∈ Ico 0 1) : 0 ≤ vLam π H f t :=
  (isReversibleAutocov_lagInner hH hm hf).abelSum_nonneg ht

/-- The comparison of discounted variances. The better kernel need not be reversible. -/
theorem vLam_add_le_mul (h₁ : P₁.Invariant π) (h₂ : P₂.IsReversible π) (hC : 1 ≤ C)
    (h : ∀ u, Measurable u → dirichletForm (π ⊗ₘ P₂) u ≤ C * dirichletForm (π ⊗ₘ P₁) u)
    (hm : Measurable f) (hf : MemLp f 2 π) (ht : t ∈ Ico 0 1) :
    vLam π P₁ f t + ∫ x, f x ^ 2 ∂π ≤ C * (vLam π P₂ f t + ∫ x, f x ^ 2 ∂π) := by
  simp only [vLam, lagInner_eq_inner h₁ hm hf, lagInner_eq_inner h₂.invariant hm hf, sq,
    ← inner_eq_integral hf.coeFn_toLp hf.coeFn_toLp]
  exact abelSum_add_le_mul (norm_markovOp_apply_le _) (norm_markovOp_apply_le _)
    (inner_markovOp_comm h₂) hC (inner_sub_le_mul_of_dirichletForm_le h₁ h₂.invariant h) ht _

/-- Off-diagonal domination orders the discounted variances. -/
theorem OffDiagDominates.vLam_le (h : OffDiagDominates π P₁ P₂) (h₁ : P₁.Invariant π)
    (h₂ : P₂.IsReversible π) (hm : Measurable f) (hf : MemLp f 2 π) (ht : t ∈ Ico 0 1) :
    vLam π P₁ f t ≤ vLam π P₂ f t := by
  simpa using
    vLam_add_le_mul h₁ h₂ le_rfl (fun _ hu ↦ by simpa using h.dirichletForm_le hu) hm hf ht

/-- If the Dirichlet form of `P₂` is at most `C` times that of `P₁`, then
`v(f, P₁) + ‖f‖² ≤ C (v(f, P₂) + ‖f‖²)`. -/
theorem asymptoticVariance_add_le_mul (h₁ : P₁.IsReversible π) (h₂ : P₂.IsReversible π) (hC : 1 ≤ C)
    (h : ∀ u, Measurable u → dirichletForm (π ⊗ₘ P₂) u ≤ C * dirichletForm (π ⊗ₘ P₁) u)
    (hm : Measurable f) (hf : MemLp f 2 π) :
    asymptoticVariance π P₁ f + .ofReal (∫ x, f x ^ 2 ∂π) ≤
      C * (asymptoticVariance π P₂ f + .ofReal (∫ x, f x ^ 2 ∂π)) := by
  have h0 : 0 ≤ ∫ x, f x ^ 2 ∂π := integral_nonneg fun _ ↦ sq_nonneg _
  refine le_of_tendsto_of_tendsto ((tendsto_vLam h₁ hm hf).add_const _)
    (ENNReal.Tendsto.const_mul ((tendsto_vLam h₂ hm hf).add_const _) (.inr ENNReal.coe_ne_top)) ?_
  filter_upwards [Ico_mem_nhdsLT (zero_lt_one' ℝ)] with t ht
  rw [← ENNReal.ofReal_add (vLam_nonneg h₁ hm hf ht) h0,
    ← ENNReal.ofReal_add (vLam_nonneg h₂ hm hf ht) h0, ← ENNReal.ofReal_coe_nnreal,
    ← ENNReal.ofReal_mul C.coe_nonneg]
  exact ENNReal.ofReal_le_ofReal (vLam_add_le_mul h₁.invariant h₂ hC h hm hf ht)

/-- A larger Dirichlet form gives a smaller asymptotic variance. -/
theorem asymptoticVariance_le_of_dirichletForm_le (h₁ : P₁.IsReversible π) (h₂ : P₂.IsReversible π)
    (h : ∀ u, Measurable u → dirichletForm (π ⊗ₘ P₂) u ≤ dirichletForm (π ⊗ₘ P₁) u)
    (hm : Measurable f) (hf : MemLp f 2 π) :
    asymptoticVariance π P₁ f ≤ asymptoticVariance π P₂ f := by
  have key := asymptoticVariance_add_le_mul h₁ h₂ le_rfl (by simpa using h) hm hf
  rwa [ENNReal.coe_one, one_mul, ENNReal.add_le_add_iff_right ENNReal.ofReal_ne_top] at key

/-- **Theorem 4** (Peskun, Tierney): off-diagonal domination orders the asymptotic variances of
reversible kernels. -/
theorem OffDiagDominates.asymptoticVariance_le (h : OffDiagDominates π P₁ P₂)
    (h₁ : P₁.IsReversible π) (h₂ : P₂.IsReversible π) (hm : Measurable f) (hf : MemLp f 2 π) :
    asymptoticVariance π P₁ f ≤ asymptoticVariance π P₂ f :=
  asymptoticVariance_le_of_dirichletForm_le h₁ h₂ (fun _ ↦ h.dirichletForm_le) hm hf

end TierneyMH
