module

public import Mathlib.InformationTheory.KullbackLeibler.Basic
public import Mathlib.MeasureTheory.Integral.Prod
public import WeakInteractions.Examples.FreeEnergy

/-!
# The divergence of the Gibbs posterior from a fixed Gibbs measure

## Main statements

* `WeakInteractions.hasWeakInteractions_klDiv`: for losses in `[0, 1]`, the divergence has
  `(β², β² + β³)`-weak interactions. The fixed measure may come from any risk with values in
  `[0, 1]`, such as the true one.

## References

* A. Maurer and M. Pontil, *Empirical bounds for functions with weak interactions* (2018)
-/

open Concentration Function InformationTheory MeasureTheory ProbabilityTheory Real Set

public section

namespace WeakInteractions

variable {X Ω : Type*} [MeasurableSpace Ω] {ρ : Measure Ω} {n : ℕ} {l : Ω → X → ℝ} {β : ℝ}
  {ψ φ r : Ω → ℝ}

lemma toReal_klDiv_tilted_self [IsProbabilityMeasure ρ] (hψ : BddMeasurable ψ) :
    (klDiv (ρ.tilted ψ) ρ).toReal = tiltEntropy ρ ψ := by
  have := isProbabilityMeasure_tilted_of_bdd ρ hψ
  have hac := tilted_absolutelyContinuous ρ ψ
  rw [toReal_klDiv_of_measure_eq hac (by simp only [measure_univ]), llr_def,
    integral_congr_ae (hac.ae_eq (log_rnDeriv_tilted_left_self hψ.exp.integrable)),
    integral_sub hψ.integrable (integrable_const _), integral_const_eq]
  rfl

lemma energy_sub_mem_boundedBy (hn : 0 < n) (hβ : 0 ≤ β) (hm : ∀ z, Measurable (l · z))
    (hl : ∀ ω z, l ω z ∈ Icc 0 1) (hr : Measurable r) (hr' : ∀ ω, r ω ∈ Icc 0 1) (x : Fin n → X) :
    energy l β x - (fun ω ↦ -β * r ω) ∈ boundedBy Ω β := by
  refine ⟨(bddMeasurable_energy hm hl β x).measurable.sub (hr.const_mul _), fun ω ↦ ?_⟩
  have h := mean_mem_Icc hn fun i ↦ hl ω (x i)
  rw [Pi.sub_apply, energy, ← mul_sub, abs_mul, abs_neg, abs_of_nonneg hβ]
  exact mul_le_of_le_one_right hβ ((abs_sub_le_of_mem_Icc h (hr' ω)).trans (sub_zero _).le)

variable [IsFiniteMeasure ρ]

section Measurable

variable {Y : Type*} [MeasurableSpace Y] {Ψ : Y → Ω → ℝ}

lemma measurable_logPartition (hΨ : Measurable (uncurry Ψ)) :
    Measurable fun y ↦ logPartition ρ (Ψ y) :=
  (hΨ.exp.stronglyMeasurable.integral_prod_right' (ν := ρ)).measurable.log

lemma measurable_tiltEntropy (hΨ : Measurable (uncurry Ψ)) :
    Measurable fun y ↦ tiltEntropy ρ (Ψ y) := by
  simp only [tiltEntropy, integral_tilted_eq_div]
  exact (((hΨ.mul hΨ.exp).stronglyMeasurable.integral_prod_right' (ν := ρ)).measurable.div
    (hΨ.exp.stronglyMeasurable.integral_prod_right' (ν := ρ)).measurable).sub
      (measurable_logPartition hΨ)

lemma measurable_energy [MeasurableSpace X] (hl : Measurable (uncurry l)) (β : ℝ) :
    Measurable (uncurry (energy (n := n) l β)) :=
  ((Finset.measurable_sum _ fun i _ ↦
    hl.comp (f := fun p : (Fin n → X) × Ω ↦ (p.2, p.1 i)) (by fun_prop)).div_const _).const_mul _

end Measurable

variable [NeZero ρ]

lemma toReal_klDiv_tilted_tilted (hψ : BddMeasurable ψ) (hφ : BddMeasurable φ) :
    (klDiv (ρ.tilted ψ) (ρ.tilted φ)).toReal = tiltEntropy (ρ.tilted φ) (ψ - φ) := by
  have := isProbabilityMeasure_tilted_of_bdd ρ hφ
  rw [← toReal_klDiv_tilted_self (ψ := ψ - φ) (hψ.sub hφ), tilted_tilted hφ.exp.integrable,
    add_sub_cancel]

lemma toReal_klDiv_energy (hm : ∀ z, Measurable (l · z)) (hl : ∀ ω z, l ω z ∈ Icc 0 1)
    (hr : BddMeasurable r) (x : Fin n → X) :
    (klDiv (ρ.tilted (energy l β x)) (ρ.tilted fun ω ↦ -β * r ω)).toReal =
      tiltEntropy (ρ.tilted fun ω ↦ -β * r ω) (energy l β x - fun ω ↦ -β * r ω) :=
  toReal_klDiv_tilted_tilted (bddMeasurable_energy hm hl β x) (by fun_prop)

theorem measurable_klDiv_energy [MeasurableSpace X] (hm : Measurable (uncurry l))
    (hl : ∀ ω z, l ω z ∈ Icc 0 1) (hr : BddMeasurable r) :
    Measurable fun x : Fin n → X ↦
      (klDiv (ρ.tilted (energy l β x)) (ρ.tilted fun ω ↦ -β * r ω)).toReal := by
  simp only [toReal_klDiv_energy (fun _ ↦ hm.of_uncurry_right) hl hr]
  exact measurable_tiltEntropy
    ((measurable_energy hm β).sub ((hr.measurable.comp measurable_snd).const_mul (-β)))

/-- The divergence of the Gibbs posterior from the Gibbs measure of a risk `r`. -/
theorem hasWeakInteractions_klDiv (hn : 0 < n) (hβ : 0 < β) (hm : ∀ z, Measurable (l · z))
    (hl : ∀ ω z, l ω z ∈ Icc 0 1) (hr : Measurable r) (hr' : ∀ ω, r ω ∈ Icc 0 1) :
    HasWeakInteractions (fun x : Fin n → X ↦
      (klDiv (ρ.tilted (energy l β x)) (ρ.tilted fun ω ↦ -β * r ω)).toReal) (β ^ 2)
      (β ^ 2 + β ^ 3) := by
  have hb := BddMeasurable.of_mem_Icc hr hr'
  have := isProbabilityMeasure_tilted_of_bdd ρ ((BddMeasurable.const (-β)).mul hb)
  have hε : 0 < β * (1 - 0) / n := by rw [sub_zero]; positivity
  simp only [toReal_klDiv_energy hm hl hb]
  generalize (ρ.tilted fun ω ↦ -β * r ω) = ν at this
  refine hasWeakInteractions_comp_additive (Φ := tiltEntropy ν) (fun u ψ ↦ cov[ψ, u; ν.tilted ψ])
    (fun u v ψ ↦ cov[v, u; ν.tilted ψ] + thirdCumulant (ν.tilted ψ) ψ u v) hn (by positivity)
    (by positivity) convex_boundedBy (energy_sub_mem_boundedBy hn hβ.le hm hl hr hr')
    (increment_mem_boundedBy (n := n) hβ.le hm hl)
    (fun x k y y' ↦ by rw [energy_update l β x k y y', add_sub_right_comm]) (fun u hu ψ hψ ↦ ?_)
    fun u hu v hv ψ hψ ↦ ?_ <;>
    have := isProbabilityMeasure_tilted_of_bdd ν (bddMeasurable_of_mem hψ)
  · exact ⟨(abs_covariance_le hψ hu).trans_eq (by ring),
      hasDerivAt_tiltEntropy (bddMeasurable_of_mem hψ) (bddMeasurable_of_mem hu)⟩
  · exact ⟨((abs_add_le _ _).trans (add_le_add (abs_covariance_le hv hu)
      (abs_thirdCumulant_le hβ hε hε hψ hu hv))).trans_eq (by ring),
      hasDerivAt_covariance_self_tilted (bddMeasurable_of_mem hψ) (bddMeasurable_of_mem hu)
        (bddMeasurable_of_mem hv)⟩

end WeakInteractions
