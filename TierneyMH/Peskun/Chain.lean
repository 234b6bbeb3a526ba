module

public import Mathlib.Probability.Kernel.IonescuTulcea.Traj
public import TierneyMH.Peskun.MarkovOperator

/-!
# The stationary Markov chain and the variance of its sums

## Main definitions

* `TierneyMH.chainMeasure π H`: the law of the chain on paths `ℕ → E`.
* `TierneyMH.sumVariance π H f n`: the variance of `f X₁ + ⋯ + f Xₙ`.

## Main statements

* `TierneyMH.measurePreserving_state`, `TierneyMH.measurePreserving_state_pair`: the laws of one
  state and of two.
* `TierneyMH.sumVariance_eq`: the variance in terms of the moments `⟪f, Hᵏ f⟫`.
-/

open Finset MeasureTheory Preorder ProbabilityTheory
open scoped ENNReal

@[expose] public noncomputable section

namespace TierneyMH

variable {E : Type*} [MeasurableSpace E] {π : Measure E} {H : Kernel E E} {f : E → ℝ}

/-- A measurable representative of an element of `L²₀(π)`. -/
@[mk_iff]
structure IsCenteredL2 (π : Measure E) (f : E → ℝ) : Prop where
  measurable : Measurable f
  memLp : MemLp f 2 π
  integral_eq_zero : ∫ x, f x ∂π = 0

/-- The law of the next state given the path up to time `n`. -/
abbrev stepKernel (H : Kernel E E) (n : ℕ) : Kernel (Iic n → E) E :=
  H.comap (fun path ↦ path ⟨n, mem_Iic.2 le_rfl⟩) (measurable_pi_apply _)

/-- The law of the Markov chain with initial distribution `π` and transition kernel `H`. -/
def chainMeasure (π : Measure E) (H : Kernel E E) [IsMarkovKernel H] : Measure (ℕ → E) :=
  Kernel.trajMeasure (X := fun _ ↦ E) π (stepKernel H)

/-- The variance of `f X₁ + ⋯ + f Xₙ` along the chain. -/
def sumVariance (π : Measure E) (H : Kernel E E) [IsMarkovKernel H] (f : E → ℝ) (n : ℕ) : ℝ≥0∞ :=
  evariance (fun path ↦ ∑ i ∈ Icc 1 n, f (path i)) (chainMeasure π H)

variable [IsMarkovKernel H]

lemma map_eval_zero_chainMeasure : (chainMeasure π H).map (fun ω ↦ ω 0) = π := by
  have h : (chainMeasure π H).map (frestrictLe 0) =
      π.map (MeasurableEquiv.piUnique fun _ : Iic 0 ↦ E).symm := by
    rw [chainMeasure, Kernel.trajMeasure, Measure.map_comp _ _ (measurable_frestrictLe 0),
      Kernel.traj_map_frestrictLe, Kernel.partialTraj_self, Measure.id_comp]
  have h' := congrArg (Measure.map (MeasurableEquiv.piUnique fun _ : Iic 0 ↦ E)) h
  rw [MeasurableEquiv.map_map_symm] at h'
  exact (Measure.map_map (MeasurableEquiv.piUnique fun _ : Iic 0 ↦ E).measurable
    (measurable_frestrictLe (X := fun _ : ℕ ↦ E) 0)).symm.trans h'

variable [IsProbabilityMeasure π]

instance : IsProbabilityMeasure (chainMeasure π H) := by
  unfold chainMeasure
  infer_instance

/-- The Markov property, for one earlier state. -/
lemma lintegral_chainMeasure_succ {g : E × E → ℝ≥0∞} (hg : Measurable g) {i j : ℕ} (hij : i ≤ j) :
    ∫⁻ ω, g (ω i, ω (j + 1)) ∂chainMeasure π H =
      ∫⁻ ω, ∫⁻ y, g (ω i, y) ∂H (ω j) ∂chainMeasure π H := by
  have hG : Measurable fun p : (Iic j → E) × E ↦ g (p.1 ⟨i, mem_Iic.2 hij⟩, p.2) := by fun_prop
  have h := congrArg (fun m ↦ ∫⁻ p : (Iic j → E) × E, g (p.1 ⟨i, mem_Iic.2 hij⟩, p.2) ∂m)
    (Kernel.map_frestrictLe_trajMeasure_compProd_eq_map_trajMeasure (X := fun _ ↦ E) (μ₀ := π)
      (κ := stepKernel H) (a := j))
  rw [Measure.lintegral_compProd hG, lintegral_map hG (by fun_prop),
    lintegral_map (hG.lintegral_kernel_prod_right' (κ := stepKernel H j)) (by fun_prop)] at h
  exact h.symm

lemma lintegral_chainMeasure_add {g : E × E → ℝ≥0∞} (hg : Measurable g) (i k : ℕ) :
    ∫⁻ ω, g (ω i, ω (i + k)) ∂chainMeasure π H =
      ∫⁻ ω, ∫⁻ y, g (ω i, y) ∂(H ^ k) (ω i) ∂chainMeasure π H := by
  induction k generalizing g with
  | zero =>
    exact lintegral_congr fun ω ↦
      (lintegral_dirac' (f := fun y ↦ g (ω i, y)) (ω i) (by fun_prop)).symm
  | succ k ih =>
    have hG : Measurable fun p : E × E ↦ ∫⁻ y, g (p.1, y) ∂H p.2 :=
      Measurable.lintegral_kernel_prod_right' (κ := H.comap Prod.snd measurable_snd)
        (f := fun q : (E × E) × E ↦ g (q.1.1, q.2)) (by fun_prop)
    rw [← add_assoc, lintegral_chainMeasure_succ hg (Nat.le_add_right i k), ih hG, pow_succ']
    exact lintegral_congr fun ω ↦
      (Kernel.lintegral_comp H (H ^ k) (ω i) (g := fun y ↦ g (ω i, y)) (by fun_prop)).symm

/-- Every state of the stationary chain has the law `π`. -/
theorem measurePreserving_state (hH : H.Invariant π) (i : ℕ) :
    MeasurePreserving (fun ω ↦ ω i) (chainMeasure π H) π := by
  induction i with
  | zero => exact ⟨measurable_pi_apply 0, map_eval_zero_chainMeasure⟩
  | succ i ih =>
    refine ⟨measurable_pi_apply _, Measure.ext_of_lintegral _ fun g hg ↦ ?_⟩
    rw [lintegral_map hg (measurable_pi_apply _),
      lintegral_chainMeasure_succ (g := fun p ↦ g p.2) (by fun_prop) (le_refl i),
      ih.lintegral_comp (hg.lintegral_kernel (κ := H)),
      ← Measure.lintegral_bind H.aemeasurable hg.aemeasurable, hH.def]

/-- Two states of the stationary chain at lag `k` have the law `π ⊗ₘ H ^ k`. -/
theorem measurePreserving_state_pair (hH : H.Invariant π) (i k : ℕ) :
    MeasurePreserving (fun ω ↦ (ω i, ω (i + k))) (chainMeasure π H) (π ⊗ₘ (H ^ k)) := by
  refine ⟨by fun_prop, Measure.ext_of_lintegral _ fun g hg ↦ ?_⟩
  rw [lintegral_map hg (by fun_prop), lintegral_chainMeasure_add hg, Measure.lintegral_compProd hg]
  exact (measurePreserving_state hH i).lintegral_comp (hg.lintegral_kernel_prod_right' (κ := H ^ k))

lemma covariance_chainMeasure (hH : H.Invariant π) (hf : IsCenteredL2 π f) (i k : ℕ) :
    cov[fun ω ↦ f (ω i), fun ω ↦ f (ω (i + k)); chainMeasure π H] = lagInner π H f k := by
  have hk := invariant_pow hH k
  simp only [covariance, hf.integral_eq_zero, sub_zero,
    integral_comp_of_measurePreserving (measurePreserving_state hH _) hf.memLp.1]
  exact (integral_comp_of_measurePreserving (measurePreserving_state_pair hH i k)
    (integrable_mul_compProd hk hf.memLp hf.memLp).1).trans
      (integral_mul_compProd hk hf.memLp hf.memLp)

/-- The variance of `f X₁ + ⋯ + f Xₙ` is `n ⟪f, f⟫ + 2 ∑ₖ (n - k) ⟪f, Hᵏ f⟫`. -/
theorem sumVariance_eq (hH : H.Invariant π) (hf : IsCenteredL2 π f) (n : ℕ) :
    sumVariance π H f n = ENNReal.ofReal (fejerSum (lagInner π H f) n) := by
  have h (i : ℕ) (_ : i ∈ Icc 1 n) : MemLp (fun ω : ℕ → E ↦ f (ω i)) 2 (chainMeasure π H) :=
    hf.memLp.comp_measurePreserving (measurePreserving_state hH i)
  rw [sumVariance, ← ofReal_variance (memLp_finsetSum _ h), variance_fun_sum' h]
  exact congrArg _ (sum_sum_eq_fejerSum (fun _ _ ↦ covariance_comm _ _)
    (covariance_chainMeasure hH hf) n)

/-- The variance identity, divided by the number of terms. -/
theorem sumVariance_div (hH : H.Invariant π) (hf : IsCenteredL2 π f) {n : ℕ} (hn : 0 < n) :
    sumVariance π H f n / n = ENNReal.ofReal (fejerSum (lagInner π H f) n / n) := by
  rw [sumVariance_eq hH hf, ENNReal.ofReal_div_of_pos (Nat.cast_pos.2 hn), ENNReal.ofReal_natCast]

end TierneyMH
