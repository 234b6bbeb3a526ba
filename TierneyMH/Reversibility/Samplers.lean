module

public import TierneyMH.Reversibility.Kernel

/-!
# Proposals with a density, and deterministic proposals

## Main statements

* `TierneyMH.isReversible_mhKernel_iff_of_density`, `TierneyMH.isReversible_deterministic_iff`:
  detailed balance in the two cases.
* `TierneyMH.isReversible_hastings`, `TierneyMH.isReversible_metropolis`,
  `TierneyMH.isReversible_involution`: the textbook acceptance probabilities are correct. The
  density of the target need not be normalized.

## References

* L. Tierney, *A Note on Metropolis–Hastings Kernels for General State Spaces* (1998)
-/

open MeasureTheory ProbabilityTheory
open scoped ENNReal

public section

namespace TierneyMH

variable {E : Type*} [MeasurableSpace E] {ν π : Measure E} {p : E → ℝ≥0∞} {q α : E × E → ℝ≥0∞}

lemma mul_min_one_div {a : ℝ≥0∞} (ha : a ≠ ∞) (b : ℝ≥0∞) : a * min 1 (b / a) = min a b := by
  obtain rfl | h := eq_or_ne a 0
  · simp
  · rw [mul_min, mul_one, ENNReal.mul_div_cancel h ha]

section Density

variable {Q : Kernel E E} [IsMarkovKernel Q]

lemma withDensity_compProd_eq [SFinite ν] (hp : Measurable p) (hq : Measurable q)
    (hQ : ∀ x, Q x = ν.withDensity fun y ↦ q (x, y)) :
    ν.withDensity p ⊗ₘ Q = (ν.prod ν).withDensity fun z ↦ p z.1 * q z := by
  refine Measure.ext_of_lintegral _ fun f hf ↦ ?_
  rw [Measure.lintegral_compProd hf,
    lintegral_withDensity_eq_lintegral_mul _ hp (hf.lintegral_kernel_prod_right' (κ := Q)),
    lintegral_withDensity_eq_lintegral_mul _ (by fun_prop) hf, lintegral_prod _ (by fun_prop)]
  refine lintegral_congr fun x ↦ ?_
  simp only [Pi.mul_apply, hQ, mul_assoc]
  rw [lintegral_withDensity_eq_lintegral_mul _ (by fun_prop) (by fun_prop),
    ← lintegral_const_mul _ (by fun_prop)]
  rfl

/-- When the target and the proposal have densities, detailed balance is the textbook identity. -/
theorem isReversible_mhKernel_iff_of_density [SigmaFinite ν] [IsFiniteMeasure (ν.withDensity p)]
    (hp : Measurable p) (hq : Measurable q) (hQ : ∀ x, Q x = ν.withDensity fun y ↦ q (x, y))
    (hα : IsAcceptance α) :
    (mhKernel Q α).IsReversible (ν.withDensity p) ↔
      ∀ᵐ z ∂ν.prod ν, p z.1 * q z * α z = p z.2 * q z.swap * α z.swap := by
  have hm := hα.measurable
  rw [isReversible_mhKernel_iff_map_swap hα, withDensity_compProd_eq hp hq hQ,
    ← withDensity_mul _ (by fun_prop) hm, map_swap_withDensity _ (by fun_prop), Measure.prod_swap,
    eq_comm]
  exact withDensity_eq_iff_of_sigmaFinite (by fun_prop) (by fun_prop)

/-- With densities, the symmetric split is the set of moves that are possible both ways, and the
ratio on it is the Hastings ratio. -/
theorem isSymmetricSplit_of_density [SFinite ν] [IsFiniteMeasure (ν.withDensity p)]
    (hp : Measurable p) (hq : Measurable q) (hQ : ∀ x, Q x = ν.withDensity fun y ↦ q (x, y)) :
    let μ := ν.withDensity p ⊗ₘ Q
    let g (z : E × E) := p z.1 * q z
    IsSymmetricSplit μ (twoWay g) ∧ μ.restrict (twoWay g) =
      ((μ.map Prod.swap).restrict (twoWay g)).withDensity fun z ↦ g z / g z.swap := by
  have hg : Measurable fun z : E × E ↦ p z.1 * q z := by fun_prop
  have hfin := measure_ne_top (ν.withDensity p ⊗ₘ Q) Set.univ
  simp only [withDensity_compProd_eq hp hq hQ] at hfin ⊢
  rw [withDensity_apply _ .univ, Measure.restrict_univ] at hfin
  exact ⟨isSymmetricSplit_withDensity Measure.prod_swap hg,
    restrict_twoWay_eq_withDensity Measure.prod_swap hg ((ae_lt_top hg hfin).mono fun _ h ↦ h.ne)⟩

variable [SFinite ν]

/-- The textbook identity implies detailed balance, whatever the mass of the target. -/
theorem isReversible_of_density (hp : Measurable p) (hq : Measurable q)
    (hQ : ∀ x, Q x = ν.withDensity fun y ↦ q (x, y)) (hα : IsAcceptance α)
    (h : ∀ x y, p x * q (x, y) * α (x, y) = p y * q (y, x) * α (y, x)) :
    (mhKernel Q α).IsReversible (ν.withDensity p) := by
  have hm := hα.measurable
  refine isReversible_mhKernel_of_map_swap hα ?_
  rw [withDensity_compProd_eq hp hq hQ, ← withDensity_mul _ (by fun_prop) hm,
    map_swap_withDensity _ (by fun_prop), Measure.prod_swap]
  exact congrArg _ (funext fun z ↦ h z.2 z.1)

/-- **Hastings' rule** is reversible. -/
theorem isReversible_hastings (hp : Measurable p) (hq : Measurable q)
    (hQ : ∀ x, Q x = ν.withDensity fun y ↦ q (x, y)) (hp' : ∀ x, p x ≠ ∞) (hq' : ∀ z, q z ≠ ∞) :
    (mhKernel Q fun z ↦ min 1 (p z.2 * q z.swap / (p z.1 * q z))).IsReversible
      (ν.withDensity p) := by
  refine isReversible_of_density hp hq hQ (isAcceptance_min_one (by fun_prop)) fun x y ↦ ?_
  simp only [mul_min_one_div (ENNReal.mul_ne_top (hp' _) (hq' _))]
  exact min_comm _ _

/-- **Metropolis' rule** is reversible for a symmetric proposal density. -/
theorem isReversible_metropolis (hp : Measurable p) (hq : Measurable q)
    (hQ : ∀ x, Q x = ν.withDensity fun y ↦ q (x, y)) (hp' : ∀ x, p x ≠ ∞)
    (hsymm : ∀ x y, q (x, y) = q (y, x)) :
    (mhKernel Q fun z ↦ min 1 (p z.2 / p z.1)).IsReversible (ν.withDensity p) := by
  refine isReversible_of_density hp hq hQ (isAcceptance_min_one (by fun_prop)) fun x y ↦ ?_
  simp only [mul_right_comm _ (q _), mul_min_one_div (hp' _)]
  rw [min_comm, hsymm]

end Density

section Involution

variable {T : E → E}

lemma map_swap_withDensity_deterministic_iff [SFinite π] (hT : Measurable T)
    (hinv : Function.Involutive T) (hα : Measurable α) :
    ((π ⊗ₘ Kernel.deterministic T hT).withDensity α).map Prod.swap =
        (π ⊗ₘ Kernel.deterministic T hT).withDensity α ↔
      (π.withDensity fun x ↦ α (x, T x)).map T = π.withDensity fun x ↦ α (x, T x) := by
  have he : Measurable fun x ↦ (x, T x) := by fun_prop
  have hswap : Prod.swap ∘ (fun x ↦ (x, T x)) = (fun x ↦ (x, T x)) ∘ T :=
    funext fun x ↦ Prod.ext rfl (hinv x).symm
  have hinj : Function.LeftInverse (Measure.map Prod.fst) (Measure.map fun x ↦ (x, T x)) :=
    fun m ↦ (Measure.map_map measurable_fst he).trans Measure.map_id
  rw [Measure.compProd_deterministic, withDensity_map _ he hα, Measure.map_map measurable_swap he,
    hswap, ← Measure.map_map he hT, hinj.injective.eq_iff]

/-- The proposal of an involution is reversible exactly when the involution preserves the accepted
part of the target. -/
theorem isReversible_deterministic_iff [IsFiniteMeasure π] (hT : Measurable T)
    (hinv : Function.Involutive T) (hα : IsAcceptance α) :
    (mhKernel (Kernel.deterministic T hT) α).IsReversible π ↔
      (π.withDensity fun x ↦ α (x, T x)).map T = π.withDensity fun x ↦ α (x, T x) :=
  (isReversible_mhKernel_iff_map_swap hα).trans
    (map_swap_withDensity_deterministic_iff hT hinv hα.measurable)

/-- Metropolis' rule is reversible for an involution that preserves the reference measure. -/
theorem isReversible_involution [SFinite ν] (hT : MeasurePreserving T ν ν)
    (hinv : Function.Involutive T) (hp : Measurable p) (hp' : ∀ x, p x ≠ ∞) :
    (mhKernel (Kernel.deterministic T hT.measurable) fun z ↦ min 1 (p z.2 / p z.1)).IsReversible
      (ν.withDensity p) := by
  have hm := hT.measurable
  have hα : IsAcceptance fun z : E × E ↦ min 1 (p z.2 / p z.1) := isAcceptance_min_one (by fun_prop)
  refine isReversible_mhKernel_of_map_swap hα
    ((map_swap_withDensity_deterministic_iff hm hinv hα.measurable).2 ?_)
  have h := withDensity_map ν (g := fun x ↦ min (p (T x)) (p x)) hm (by fun_prop)
  rw [← withDensity_mul _ hp (by fun_prop)]
  simp only [Pi.mul_def, mul_min_one_div (hp' _), hinv _, hT.map_eq] at h ⊢
  exact h.symm.trans (congrArg _ (funext fun _ ↦ min_comm _ _))

end Involution

end TierneyMH
