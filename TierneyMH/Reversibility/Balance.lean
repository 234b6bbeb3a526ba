module

public import TierneyMH.Reversibility.Split

/-!
# Acceptance probabilities that make a measure symmetric

Let `μ` be the joint law of the current state and the proposal. This file describes the functions
`α` for which `μ.withDensity α`, the law of the accepted moves, is symmetric.

## Main definitions

* `TierneyMH.mhAcceptance`, `TierneyMH.barkerAcceptance`: the Metropolis–Hastings and Barker rules.

## Main statements

* `TierneyMH.map_swap_withDensity_eq_iff`: Theorem 2, for measures.
* `TierneyMH.le_withDensity_mhAcceptance`: the Metropolis–Hastings rule gives the largest symmetric
  measure below `μ`.

## References

* L. Tierney, *A Note on Metropolis–Hastings Kernels for General State Spaces* (1998)
-/

open MeasureTheory Set
open scoped ENNReal

@[expose] public noncomputable section

namespace TierneyMH

variable {E : Type*} {R : Set (E × E)} {α r : E × E → ℝ≥0∞}

/-- The Metropolis–Hastings acceptance probability. -/
def mhAcceptance (R : Set (E × E)) (r : E × E → ℝ≥0∞) : E × E → ℝ≥0∞ :=
  R.indicator fun p ↦ min 1 (r p.swap)

/-- Barker's acceptance probability. -/
def barkerAcceptance (R : Set (E × E)) (r : E × E → ℝ≥0∞) : E × E → ℝ≥0∞ :=
  R.indicator fun p ↦ r p.swap / (1 + r p.swap)

lemma mhAcceptance_le_two_mul_barkerAcceptance (p : E × E) (hp : r p.swap ≠ ∞) :
    mhAcceptance R r p ≤ 2 * barkerAcceptance R r p := by
  by_cases h : p ∈ R
  · rw [mhAcceptance, barkerAcceptance, indicator_of_mem h, indicator_of_mem h, ← mul_div_assoc,
      ENNReal.le_div_iff_mul_le (.inl (by simp)) (.inl (by simpa using hp)), mul_add, mul_one,
      two_mul]
    exact add_le_add (min_le_right _ _) (mul_le_of_le_one_left' (min_le_left _ _))
  · simp [mhAcceptance, h]

variable [MeasurableSpace E] {μ m : Measure (E × E)}

/-- An acceptance probability: a measurable function of the state and the proposal, at most `1`. -/
@[mk_iff]
structure IsAcceptance (α : E × E → ℝ≥0∞) : Prop where
  measurable : Measurable α
  le_one : ∀ p, α p ≤ 1

lemma isAcceptance_min_one (hr : Measurable r) : IsAcceptance fun p ↦ min 1 (r p) :=
  ⟨measurable_const.min hr, fun _ ↦ min_le_left _ _⟩

lemma IsAcceptance.indicator (hα : IsAcceptance α) (hR : MeasurableSet R) :
    IsAcceptance (R.indicator α) :=
  ⟨hα.measurable.indicator hR, fun p ↦ (indicator_le_self R α p).trans (hα.le_one p)⟩

lemma IsAcceptance.withDensity_le (hα : IsAcceptance α) : μ.withDensity α ≤ μ :=
  (withDensity_mono (g := 1) (ae_of_all _ hα.le_one)).trans_eq withDensity_one

lemma isAcceptance_mhAcceptance (hR : MeasurableSet R) (hr : Measurable r) :
    IsAcceptance (mhAcceptance R r) :=
  (isAcceptance_min_one (hr.comp measurable_swap)).indicator hR

lemma isAcceptance_barkerAcceptance (hR : MeasurableSet R) (hr : Measurable r) :
    IsAcceptance (barkerAcceptance R r) :=
  .indicator ⟨by fun_prop, fun _ ↦ ENNReal.div_le_of_le_mul (by simp)⟩ hR

lemma IsSymmetricSplit.withDensity_restrict_compl_eq_iff (hR : IsSymmetricSplit μ R)
    (hα : Measurable α) :
    (μ.restrict Rᶜ).withDensity α =
      ((μ.map Prod.swap).restrict Rᶜ).withDensity (fun p ↦ α p.swap) ↔
      ∀ᵐ p ∂μ.restrict Rᶜ, α p = 0 := by
  refine ⟨fun h ↦ (withDensity_eq_zero_iff hα.aemeasurable).1 ?_, fun h ↦ ?_⟩
  · exact Measure.eq_zero_of_absolutelyContinuous_of_mutuallySingular
      (Measure.absolutelyContinuous_of_eq h) (hR.mutuallySingular.mono_ac
        (withDensity_absolutelyContinuous _ _) (withDensity_absolutelyContinuous _ _))
  · rw [Measure.restrict_map measurable_swap hR.measurableSet.compl, preimage_compl,
      hR.preimage_swap, ← map_swap_withDensity _ hα, (withDensity_eq_zero_iff hα.aemeasurable).2 h,
      Measure.map_zero]

variable [SigmaFinite μ]

lemma IsSymmetricSplit.withDensity_restrict_eq_iff (hR : IsSymmetricSplit μ R)
    (hr : IsRatioVersion μ R r) (hα : Measurable α) :
    (μ.restrict R).withDensity α = ((μ.map Prod.swap).restrict R).withDensity (fun p ↦ α p.swap) ↔
      ∀ᵐ p ∂μ.restrict R, α p * r p = α p.swap := by
  rw [le_antisymm hR.absolutelyContinuous.ae_le hR.absolutelyContinuous_swap.ae_le, hr.restrict_eq,
    ← withDensity_mul _ hr.measurable hα, mul_comm r α]
  exact withDensity_eq_iff_of_sigmaFinite (hα.mul hr.measurable).aemeasurable
    (hα.comp measurable_swap).aemeasurable

/-- **Theorem 2**, for measures: the accepted moves have a symmetric law exactly when `α` vanishes
outside `R` and balances `r` on it. -/
theorem map_swap_withDensity_eq_iff (hR : IsSymmetricSplit μ R) (hr : IsRatioVersion μ R r)
    (hα : Measurable α) :
    (μ.withDensity α).map Prod.swap = μ.withDensity α ↔
      (∀ᵐ p ∂μ.restrict Rᶜ, α p = 0) ∧ ∀ᵐ p ∂μ.restrict R, α p * r p = α p.swap := by
  have hm := hR.measurableSet
  rw [← hR.withDensity_restrict_compl_eq_iff hα, ← hR.withDensity_restrict_eq_iff hr hα]
  simp only [← restrict_withDensity hm, ← restrict_withDensity hm.compl,
    ← map_swap_withDensity μ hα]
  refine ⟨fun h ↦ by simp only [h, and_self], fun h ↦ ?_⟩
  rw [← Measure.restrict_add_restrict_compl (μ := (μ.withDensity α).map Prod.swap) hm, ← h.1, ← h.2,
    Measure.restrict_add_restrict_compl hm]

lemma map_swap_withDensity_indicator (hR : IsSymmetricSplit μ R) (hr : IsRatioVersion μ R r)
    (hα : Measurable (R.indicator α)) (h : ∀ p, α p * r p = α p.swap) :
    (μ.withDensity (R.indicator α)).map Prod.swap = μ.withDensity (R.indicator α) := by
  refine (map_swap_withDensity_eq_iff hR hr hα).2 ⟨?_, ?_⟩
  · exact ae_restrict_of_forall_mem hR.measurableSet.compl fun p hp ↦ indicator_of_notMem hp _
  · filter_upwards [ae_restrict_mem hR.measurableSet] with p hp
    rw [indicator_of_mem hp, indicator_of_mem (hR.swap_mem hp), h]

lemma map_swap_withDensity_mhAcceptance (hR : IsSymmetricSplit μ R) (hr : IsRatioVersion μ R r) :
    (μ.withDensity (mhAcceptance R r)).map Prod.swap = μ.withDensity (mhAcceptance R r) := by
  refine map_swap_withDensity_indicator hR hr
    (isAcceptance_mhAcceptance hR.measurableSet hr.measurable).measurable fun p ↦ ?_
  rw [min_mul, one_mul, hr.apply_swap_mul, Prod.swap_swap, min_comm]

lemma map_swap_withDensity_barkerAcceptance (hR : IsSymmetricSplit μ R)
    (hr : IsRatioVersion μ R r) :
    (μ.withDensity (barkerAcceptance R r)).map Prod.swap =
      μ.withDensity (barkerAcceptance R r) := by
  refine map_swap_withDensity_indicator hR hr
    (isAcceptance_barkerAcceptance hR.measurableSet hr.measurable).measurable fun p ↦ ?_
  rw [← ENNReal.mul_div_mul_right (r p.swap) _ (hr.ne_zero p) (hr.ne_top p), add_mul,
    hr.apply_swap_mul, one_mul, one_div, Prod.swap_swap, ENNReal.div_eq_inv_mul, add_comm]

/-- No balanced rule accepts more readily than the Metropolis–Hastings rule. -/
theorem ae_le_mhAcceptance (hR : IsSymmetricSplit μ R) (hr : IsRatioVersion μ R r)
    (hα : IsAcceptance α) (h : (μ.withDensity α).map Prod.swap = μ.withDensity α) :
    ∀ᵐ p ∂μ, α p ≤ mhAcceptance R r p := by
  obtain ⟨h₁, h₂⟩ := (map_swap_withDensity_eq_iff hR hr hα.measurable).1 h
  refine ae_of_ae_restrict_of_ae_restrict_compl R ?_ (h₁.mono fun p hp ↦ hp.trans_le bot_le)
  filter_upwards [h₂, ae_restrict_mem hR.measurableSet] with p hp hpR
  rw [mhAcceptance, indicator_of_mem hpR, hr.apply_swap]
  exact le_min (hα.le_one p) (ENNReal.le_inv_iff_mul_le.2 (hp.trans_le (hα.le_one _)))

/-- The Metropolis–Hastings rule gives the largest symmetric measure below `μ`. -/
theorem le_withDensity_mhAcceptance (hR : IsSymmetricSplit μ R) (hr : IsRatioVersion μ R r)
    (hle : m ≤ μ) (hm : m.map Prod.swap = m) : m ≤ μ.withDensity (mhAcceptance R r) := by
  obtain ⟨α, hα, hα1, rfl⟩ := exists_withDensity_eq_of_le hle
  exact withDensity_mono (ae_le_mhAcceptance hR hr ⟨hα, hα1⟩ hm)

end TierneyMH
