module

public import Mathlib.Probability.Kernel.Composition.IntegralCompProd
public import Mathlib.Probability.Moments.Variance
public import TierneyMH.Peskun.Resolvent
public import TierneyMH.Reversibility.Kernel

/-!
# The operator of a Markov kernel on `L²`

## Main definitions

* `TierneyMH.markovOp`: the operator `f ↦ (x ↦ ∫ y, f y ∂H x)` on `L²(π)`, for an invariant `π`.
* `TierneyMH.lagInner π H f k`: the moment `⟪f, Hᵏ f⟫`.

## Main statements

* `TierneyMH.norm_markovOp_apply_le`: the operator is a contraction.
* `TierneyMH.inner_markovOp_comm`: it is self-adjoint if the kernel is reversible.
-/

open MeasureTheory ProbabilityTheory
open scoped RealInnerProductSpace

@[expose] public noncomputable section

namespace TierneyMH

variable {E : Type*} [MeasurableSpace E] {π : Measure E} {H : Kernel E E} {f g : E → ℝ}

/-- The moment `⟪f, Hᵏ f⟫`. For a centred `f` it is the autocovariance at lag `k`. -/
def lagInner (π : Measure E) (H : Kernel E E) (f : E → ℝ) (k : ℕ) : ℝ :=
  ∫ x, f x * ∫ y, f y ∂(H ^ k) x ∂π

lemma integral_pow_zero (hf : Measurable f) (x : E) : ∫ y, f y ∂(H ^ 0) x = f x :=
  integral_dirac' f x hf.stronglyMeasurable

lemma integral_pow_succ {k : ℕ} {x : E} (hf : Integrable f ((H ^ (k + 1)) x)) :
    ∫ y, f y ∂(H ^ (k + 1)) x = ∫ z, ∫ y, f y ∂(H ^ k) z ∂H x := by
  rw [pow_succ] at hf ⊢
  exact Kernel.integral_comp hf

lemma lagInner_zero (hf : Measurable f) : lagInner π H f 0 = ∫ x, f x ^ 2 ∂π := by
  simp only [lagInner, integral_pow_zero hf, sq]

lemma invariant_pow (hH : H.Invariant π) (k : ℕ) : (H ^ k).Invariant π := by
  induction k with
  | zero => exact Measure.id_comp
  | succ k ih => exact pow_succ H k ▸ ih.comp hH

lemma ae_ae_of_invariant (hH : H.Invariant π) {p : E → Prop} (h : ∀ᵐ x ∂π, p x) :
    ∀ᵐ x ∂π, ∀ᵐ y ∂H x, p y :=
  Measure.ae_ae_of_ae_comp (by rwa [hH.def])

lemma inner_eq_integral {u v : Lp ℝ 2 π} (hu : u =ᵐ[π] f) (hv : v =ᵐ[π] g) :
    ⟪u, v⟫ = ∫ x, f x * g x ∂π := by
  refine (L2.inner_def u v).trans (integral_congr_ae ?_)
  filter_upwards [hu, hv] with x hu hv
  simp [hu, hv, mul_comm]

variable [IsMarkovKernel H]

instance isMarkovKernel_pow (k : ℕ) : IsMarkovKernel (H ^ k) := by
  induction k with
  | zero => exact inferInstanceAs (IsMarkovKernel Kernel.id)
  | succ k ih => exact pow_succ H k ▸ inferInstanceAs (IsMarkovKernel ((H ^ k) ∘ₖ H))

variable [IsFiniteMeasure π]

lemma measurePreserving_fst_compProd : MeasurePreserving Prod.fst (π ⊗ₘ H) π :=
  ⟨measurable_fst, Measure.fst_compProd π H⟩

lemma measurePreserving_snd_compProd (hH : H.Invariant π) : MeasurePreserving Prod.snd (π ⊗ₘ H) π :=
  ⟨measurable_snd, (Measure.snd_compProd π H).trans hH⟩

lemma integrable_mul_compProd (hH : H.Invariant π) (hf : MemLp f 2 π) (hg : MemLp g 2 π) :
    Integrable (fun p ↦ f p.1 * g p.2) (π ⊗ₘ H) :=
  (hf.comp_measurePreserving measurePreserving_fst_compProd).integrable_mul
    (hg.comp_measurePreserving (measurePreserving_snd_compProd hH))

lemma integral_mul_compProd (hH : H.Invariant π) (hf : MemLp f 2 π) (hg : MemLp g 2 π) :
    ∫ p, f p.1 * g p.2 ∂(π ⊗ₘ H) = ∫ x, f x * ∫ y, g y ∂H x ∂π := by
  simp only [Measure.integral_compProd (integrable_mul_compProd hH hf hg), integral_const_mul]

lemma integral_comp_of_measurePreserving {Ω : Type*} [MeasurableSpace Ω] {μ : Measure Ω}
    {ν : Measure E} {X : Ω → E} (hX : MeasurePreserving X μ ν) (hf : AEStronglyMeasurable f ν) :
    ∫ ω, f (X ω) ∂μ = ∫ x, f x ∂ν := by
  obtain ⟨hX, rfl⟩ := hX
  exact (integral_map hX.aemeasurable hf).symm

/-- Averaging over a step of the chain preserves integrability and the integral. -/
lemma integrable_integral_of_invariant (hH : H.Invariant π) (hf : Integrable f π) :
    (∀ᵐ x ∂π, Integrable f (H x)) ∧ Integrable (fun x ↦ ∫ y, ‖f y‖ ∂H x) π ∧
      ∫ x, ∫ y, f y ∂H x ∂π = ∫ x, f x ∂π := by
  have hs := measurePreserving_snd_compProd hH
  have hi : Integrable (fun p : E × E ↦ f p.2) (π ⊗ₘ H) := hs.integrable_comp_of_integrable hf
  have h := (Measure.integrable_compProd_iff hi.1).1 hi
  exact ⟨h.1, h.2, (Measure.integral_compProd hi).symm.trans
    (integral_comp_of_measurePreserving hs hf.1)⟩

lemma ae_integrable_of_invariant (hH : H.Invariant π) (hf : MemLp f 2 π) :
    ∀ᵐ x ∂π, Integrable f (H x) :=
  (integrable_integral_of_invariant hH (hf.integrable one_le_two)).1

lemma ae_sq_integral_le (hH : H.Invariant π) (u : Lp ℝ 2 π) :
    ∀ᵐ x ∂π, (∫ y, u y ∂H x) ^ 2 ≤ ∫ y, u y ^ 2 ∂H x := by
  filter_upwards [(integrable_integral_of_invariant hH (Lp.memLp u).integrable_sq).1] with x hx
  have h := (memLp_two_iff_integrable_sq (Lp.stronglyMeasurable u).aestronglyMeasurable).2 hx
  exact sub_nonneg.1 ((variance_nonneg _ _).trans_eq (variance_eq_sub h))

lemma integrable_integral_sq (hH : H.Invariant π) (u : Lp ℝ 2 π) :
    Integrable (fun x ↦ ∫ y, u y ^ 2 ∂H x) π := by
  simpa using (integrable_integral_of_invariant hH (Lp.memLp u).integrable_sq).2.1

lemma memLp_integral_kernel (hH : H.Invariant π) (u : Lp ℝ 2 π) :
    MemLp (fun x ↦ ∫ y, u y ∂H x) 2 π := by
  have hm := ((Lp.stronglyMeasurable u).integral_kernel (κ := H)).aestronglyMeasurable (μ := π)
  refine (memLp_two_iff_integrable_sq hm).2 ((integrable_integral_sq hH u).mono' (hm.pow 2) ?_)
  filter_upwards [ae_sq_integral_le hH u] with x hx
  rwa [Real.norm_of_nonneg (sq_nonneg _)]

lemma toLp_integral_kernel_ae_eq (hH : H.Invariant π) {u : Lp ℝ 2 π} (hu : u =ᵐ[π] f) :
    (memLp_integral_kernel hH u).toLp _ =ᵐ[π] fun x ↦ ∫ y, f y ∂H x :=
  (MemLp.coeFn_toLp _).trans ((ae_ae_of_invariant hH hu).mono fun _ h ↦ integral_congr_ae h)

/-- The operator of `H` on `L²(π)`, as a linear map. -/
def markovLinearMap (hH : H.Invariant π) : Lp ℝ 2 π →ₗ[ℝ] Lp ℝ 2 π where
  toFun u := (memLp_integral_kernel hH u).toLp _
  map_add' u v := by
    rw [← MemLp.toLp_add]
    refine Lp.ext ((toLp_integral_kernel_ae_eq hH (Lp.coeFn_add u v)).trans
      (.trans ?_ (MemLp.coeFn_toLp _).symm))
    filter_upwards [ae_integrable_of_invariant hH (Lp.memLp u),
      ae_integrable_of_invariant hH (Lp.memLp v)] with x hu hv using integral_add hu hv
  map_smul' c u := by
    rw [RingHom.id_apply, ← MemLp.toLp_const_smul]
    exact Lp.ext ((toLp_integral_kernel_ae_eq hH (Lp.coeFn_smul c u)).trans
      (.trans (ae_of_all _ fun _ ↦ integral_smul c _) (MemLp.coeFn_toLp _).symm))

lemma norm_markovLinearMap_apply_le (hH : H.Invariant π) (u : Lp ℝ 2 π) :
    ‖markovLinearMap hH u‖ ≤ ‖u‖ := by
  have h : markovLinearMap hH u =ᵐ[π] fun x ↦ ∫ y, u y ∂H x := toLp_integral_kernel_ae_eq hH .rfl
  refine le_of_sq_le_sq ?_ (norm_nonneg u)
  rw [← real_inner_self_eq_norm_sq, ← real_inner_self_eq_norm_sq, inner_eq_integral h h,
    inner_eq_integral (u := u) (v := u) .rfl .rfl]
  simp only [← sq]
  rw [← (integrable_integral_of_invariant hH (Lp.memLp u).integrable_sq).2.2]
  exact integral_mono_ae (memLp_integral_kernel hH u).integrable_sq (integrable_integral_sq hH u)
    (ae_sq_integral_le hH u)

/-- The operator of `H` on `L²(π)`. -/
def markovOp (hH : H.Invariant π) : Lp ℝ 2 π →L[ℝ] Lp ℝ 2 π :=
  (markovLinearMap hH).mkContinuous 1 fun u ↦
    (norm_markovLinearMap_apply_le hH u).trans (one_mul _).ge

lemma markovOp_ae_eq (hH : H.Invariant π) {u : Lp ℝ 2 π} (hu : u =ᵐ[π] f) :
    markovOp hH u =ᵐ[π] fun x ↦ ∫ y, f y ∂H x :=
  toLp_integral_kernel_ae_eq hH hu

/-- A Markov kernel is a contraction of `L²(π)`, for every invariant `π`. -/
theorem norm_markovOp_apply_le (hH : H.Invariant π) (u : Lp ℝ 2 π) : ‖markovOp hH u‖ ≤ ‖u‖ :=
  norm_markovLinearMap_apply_le hH u

lemma inner_markovOp (hH : H.Invariant π) (u v : Lp ℝ 2 π) :
    ⟪u, markovOp hH v⟫ = ∫ p, u p.1 * v p.2 ∂(π ⊗ₘ H) := by
  rw [integral_mul_compProd hH (Lp.memLp u) (Lp.memLp v),
    inner_eq_integral .rfl (markovOp_ae_eq hH .rfl)]

/-- A reversible kernel is self-adjoint on `L²(π)`. -/
theorem inner_markovOp_comm (hH : H.IsReversible π) (u v : Lp ℝ 2 π) :
    ⟪markovOp hH.invariant u, v⟫ = ⟪u, markovOp hH.invariant v⟫ := by
  rw [real_inner_comm, inner_markovOp, inner_markovOp,
    ← integral_comp_of_measurePreserving ⟨measurable_swap, isReversible_iff_map_swap.1 hH⟩
      (integrable_mul_compProd hH.invariant (Lp.memLp u) (Lp.memLp v)).1]
  simp only [Prod.fst_swap, Prod.snd_swap, mul_comm]

lemma markovOp_pow_ae_eq (hH : H.Invariant π) (hm : Measurable f) (hf : MemLp f 2 π) (k : ℕ) :
    (markovOp hH ^ k) (hf.toLp f) =ᵐ[π] fun x ↦ ∫ y, f y ∂(H ^ k) x := by
  induction k with
  | zero => exact hf.coeFn_toLp.trans (ae_of_all _ fun x ↦ (integral_pow_zero hm x).symm)
  | succ k ih =>
    rw [pow_succ_apply]
    filter_upwards [markovOp_ae_eq hH ih, ae_integrable_of_invariant (invariant_pow hH (k + 1)) hf]
      with x hx hi using hx.trans (integral_pow_succ hi).symm

lemma lagInner_eq_inner (hH : H.Invariant π) (hm : Measurable f) (hf : MemLp f 2 π) :
    lagInner π H f = fun k ↦ ⟪hf.toLp f, (markovOp hH ^ k) (hf.toLp f)⟫ :=
  funext fun k ↦ (inner_eq_integral hf.coeFn_toLp (markovOp_pow_ae_eq hH hm hf k)).symm

lemma isReversibleAutocov_lagInner (hH : H.IsReversible π) (hm : Measurable f) (hf : MemLp f 2 π) :
    IsReversibleAutocov (lagInner π H f) := by
  rw [lagInner_eq_inner hH.invariant hm hf]
  exact isReversibleAutocov_inner_pow (norm_markovOp_apply_le _) (inner_markovOp_comm hH) _

end TierneyMH
