module

public import Mathlib.MeasureTheory.Measure.Decomposition.RadonNikodym

/-!
# Comparing a measure on a square with its transpose

The transpose of a measure `μ` on `E × E` is `μ.map Prod.swap`. If `μ` is σ-finite, the two are
equivalent on a symmetric set and singular outside it.

## Main definitions

* `TierneyMH.IsSymmetricSplit μ R`: `R` is such a set.
* `TierneyMH.IsRatioVersion μ R r`: `r` is a density on `R` of `μ` against its transpose.

## Main statements

* `TierneyMH.exists_isSymmetricSplit`, `TierneyMH.IsSymmetricSplit.ae_eq` and
  `TierneyMH.IsSymmetricSplit.exists_isRatioVersion`: the three parts of Proposition 1.

## References

* L. Tierney, *A Note on Metropolis–Hastings Kernels for General State Spaces* (1998)
-/

open MeasureTheory Set
open scoped ENNReal

@[expose] public section

namespace TierneyMH

variable {E F : Type*} [MeasurableSpace E] [MeasurableSpace F] {μ ν : Measure (E × E)}
  {R R' : Set (E × E)} {g r : E × E → ℝ≥0∞}

lemma withDensity_map (μ : Measure E) {f : E → F} {g : F → ℝ≥0∞} (hf : Measurable f)
    (hg : Measurable g) : (μ.map f).withDensity g = (μ.withDensity fun x ↦ g (f x)).map f := by
  ext s hs
  rw [withDensity_apply _ hs, setLIntegral_map hs hg hf, Measure.map_apply hf hs,
    withDensity_apply _ (hf hs)]

lemma exists_withDensity_eq_of_le {μ ν : Measure E} [SigmaFinite ν] (h : μ ≤ ν) :
    ∃ g : E → ℝ≥0∞, Measurable g ∧ (∀ x, g x ≤ 1) ∧ ν.withDensity g = μ := by
  have : SigmaFinite μ := Measure.sigmaFinite_of_le ν h
  refine ⟨fun x ↦ min 1 (μ.rnDeriv ν x), measurable_const.min (μ.measurable_rnDeriv ν),
    fun _ ↦ min_le_left _ _, ?_⟩
  refine (withDensity_congr_ae ?_).trans (Measure.withDensity_rnDeriv_eq μ ν h.absolutelyContinuous)
  filter_upwards [Measure.rnDeriv_le_one_of_le h] with x hx using min_eq_right hx

lemma map_swap_map_swap (μ : Measure (E × E)) : (μ.map Prod.swap).map Prod.swap = μ := by
  rw [Measure.map_map measurable_swap measurable_swap, Prod.swap_swap_eq, Measure.map_id]

lemma map_swap_withDensity (μ : Measure (E × E)) (hg : Measurable g) :
    (μ.withDensity g).map Prod.swap = (μ.map Prod.swap).withDensity fun p ↦ g p.swap :=
  (withDensity_map μ (g := fun p : E × E ↦ g p.swap) measurable_swap (hg.comp measurable_swap)).symm

instance sigmaFinite_map_swap [SigmaFinite μ] : SigmaFinite (μ.map Prod.swap) :=
  (MeasurableEquiv.prodComm : E × E ≃ᵐ E × E).sigmaFinite_map

/-- `μ` and its transpose are equivalent on the symmetric set `R` and singular outside it. -/
@[mk_iff]
structure IsSymmetricSplit (μ : Measure (E × E)) (R : Set (E × E)) : Prop where
  measurableSet : MeasurableSet R
  preimage_swap : Prod.swap ⁻¹' R = R
  absolutelyContinuous : μ.restrict R ≪ (μ.map Prod.swap).restrict R
  absolutelyContinuous_swap : (μ.map Prod.swap).restrict R ≪ μ.restrict R
  mutuallySingular : μ.restrict Rᶜ ⟂ₘ (μ.map Prod.swap).restrict Rᶜ

/-- A density on `R` of `μ` against its transpose that is everywhere positive, finite and inverted
by transposition. -/
@[mk_iff]
structure IsRatioVersion (μ : Measure (E × E)) (R : Set (E × E)) (r : E × E → ℝ≥0∞) : Prop where
  measurable : Measurable r
  pointwise : ∀ p, 0 < r p ∧ r p < ∞ ∧ r p = (r p.swap)⁻¹
  restrict_eq : μ.restrict R = ((μ.map Prod.swap).restrict R).withDensity r

namespace IsRatioVersion

lemma ne_zero (hr : IsRatioVersion μ R r) (p : E × E) : r p ≠ 0 := (hr.pointwise p).1.ne'

lemma ne_top (hr : IsRatioVersion μ R r) (p : E × E) : r p ≠ ∞ := (hr.pointwise p).2.1.ne

lemma apply_swap (hr : IsRatioVersion μ R r) (p : E × E) : r p.swap = (r p)⁻¹ :=
  (hr.pointwise p.swap).2.2

lemma apply_swap_mul (hr : IsRatioVersion μ R r) (p : E × E) : r p.swap * r p = 1 := by
  rw [hr.apply_swap, ENNReal.inv_mul_cancel (hr.ne_zero p) (hr.ne_top p)]

end IsRatioVersion

namespace IsSymmetricSplit

lemma swap_mem (h : IsSymmetricSplit μ R) {p : E × E} (hp : p ∈ R) : p.swap ∈ R :=
  h.preimage_swap.superset hp

lemma map_swap (h : IsSymmetricSplit μ R) : IsSymmetricSplit (μ.map Prod.swap) R := by
  refine ⟨h.measurableSet, h.preimage_swap, ?_, ?_, ?_⟩ <;> rw [map_swap_map_swap]
  exacts [h.absolutelyContinuous_swap, h.absolutelyContinuous, h.mutuallySingular.symm]

lemma measure_sdiff (h : IsSymmetricSplit μ R) (h' : IsSymmetricSplit μ R') : μ (R \ R') = 0 := by
  have h0 : (μ.restrict R).restrict R'ᶜ = 0 :=
    Measure.eq_zero_of_absolutelyContinuous_of_mutuallySingular (h.absolutelyContinuous.restrict _)
      (h'.mutuallySingular.mono_ac (Measure.absolutelyContinuous_restrict.restrict _)
        (Measure.absolutelyContinuous_restrict.restrict _))
  rwa [Measure.restrict_restrict h'.measurableSet.compl, Measure.restrict_eq_zero, inter_comm] at h0

/-- **Proposition 1**, uniqueness: two symmetric splits differ by a null set. -/
theorem ae_eq (h : IsSymmetricSplit μ R) (h' : IsSymmetricSplit μ R') : R =ᵐ[μ] R' :=
  ae_eq_set.2 ⟨h.measure_sdiff h', h'.measure_sdiff h⟩

end IsSymmetricSplit

/-! ### Measures with a density against a symmetric measure -/

/-- The pairs at which `g` is positive in both orders. -/
def twoWay {E : Type*} (g : E × E → ℝ≥0∞) : Set (E × E) := {p | 0 < g p ∧ 0 < g p.swap}

lemma swap_mem_twoWay {E : Type*} {g : E × E → ℝ≥0∞} {p : E × E} :
    p.swap ∈ twoWay g ↔ p ∈ twoWay g :=
  and_comm

lemma measurableSet_twoWay (hg : Measurable g) : MeasurableSet (twoWay g) :=
  (hg measurableSet_Ioi).inter (hg.comp measurable_swap measurableSet_Ioi)

lemma mutuallySingular_restrict_compl_twoWay (hg : Measurable g) :
    (ν.withDensity g).restrict (twoWay g)ᶜ ⟂ₘ
      (ν.withDensity fun p ↦ g p.swap).restrict (twoWay g)ᶜ := by
  have hR := (measurableSet_twoWay hg).compl
  rw [restrict_withDensity hR, restrict_withDensity hR]
  refine .mk (s := {p | g p = 0}) (t := {p | g p ≠ 0}) ?_ ?_ fun p _ ↦ em (g p = 0)
  · exact measure_eq_zero_iff_ae_notMem.2 ((ae_withDensity_iff hg).2 (ae_of_all _ fun _ h ↦ h))
  · refine measure_eq_zero_iff_ae_notMem.2 ((ae_withDensity_iff (by fun_prop)).2 ?_)
    filter_upwards [ae_restrict_mem hR] with p hp h h'
    exact hp ⟨pos_iff_ne_zero.2 h', pos_iff_ne_zero.2 h⟩

/-- If `μ` has the density `g` against a symmetric measure, then `twoWay g` splits `μ`. -/
theorem isSymmetricSplit_withDensity (hν : ν.map Prod.swap = ν) (hg : Measurable g) :
    IsSymmetricSplit (ν.withDensity g) (twoWay g) := by
  have hR := measurableSet_twoWay hg
  have key (a b : E × E → ℝ≥0∞) (hb : Measurable b) (h : ∀ p ∈ twoWay g, 0 < b p) :
      (ν.withDensity a).restrict (twoWay g) ≪ (ν.withDensity b).restrict (twoWay g) := by
    rw [restrict_withDensity hR, restrict_withDensity hR]
    exact (withDensity_absolutelyContinuous _ _).trans (withDensity_absolutelyContinuous'
      hb.aemeasurable (ae_restrict_of_forall_mem hR fun p hp ↦ (h p hp).ne'))
  refine ⟨hR, Set.ext fun _ ↦ swap_mem_twoWay, ?_, ?_, ?_⟩ <;> rw [map_swap_withDensity _ hg, hν]
  exacts [key _ _ (by fun_prop) fun _ hp ↦ hp.2, key _ _ hg fun _ hp ↦ hp.1,
    mutuallySingular_restrict_compl_twoWay hg]

/-- On `twoWay g`, the quotient of `g` by its transpose is a density against the transpose. -/
theorem restrict_twoWay_eq_withDensity (hν : ν.map Prod.swap = ν) (hg : Measurable g)
    (hfin : ∀ᵐ p ∂ν, g p ≠ ∞) :
    (ν.withDensity g).restrict (twoWay g) =
      (((ν.withDensity g).map Prod.swap).restrict (twoWay g)).withDensity
        fun p ↦ g p / g p.swap := by
  have hR := measurableSet_twoWay hg
  have hfin' := (MeasurePreserving.mk measurable_swap hν).quasiMeasurePreserving.ae hfin
  rw [map_swap_withDensity _ hg, hν, restrict_withDensity hR, restrict_withDensity hR,
    ← withDensity_mul _ (by fun_prop) (by fun_prop)]
  refine withDensity_congr_ae ?_
  filter_upwards [ae_restrict_mem hR, ae_restrict_of_ae hfin'] with p hp h
  exact (ENNReal.mul_div_cancel hp.2.ne' h).symm

lemma exists_isRatioVersion_withDensity (hν : ν.map Prod.swap = ν) (hg : Measurable g)
    (hfin : ∀ p, g p ≠ ∞) : ∃ r, IsRatioVersion (ν.withDensity g) (twoWay g) r := by
  classical
  have hR := measurableSet_twoWay hg
  refine ⟨fun p ↦ if p ∈ twoWay g then g p / g p.swap else 1,
    .ite hR (by fun_prop) measurable_const, fun p ↦ ?_, ?_⟩
  · by_cases hp : p ∈ twoWay g
    · simp only [swap_mem_twoWay, hp, ↓reduceIte, Prod.swap_swap]
      exact ⟨ENNReal.div_pos hp.1.ne' (hfin _), ENNReal.div_lt_top (hfin _) hp.2.ne',
        (ENNReal.inv_div (.inl (hfin _)) (.inl hp.1.ne')).symm⟩
    · simp [swap_mem_twoWay, hp]
  · refine (restrict_twoWay_eq_withDensity hν hg (ae_of_all _ hfin)).trans (withDensity_congr_ae ?_)
    filter_upwards [ae_restrict_mem hR] with p hp using (if_pos hp).symm

/-- **Proposition 1**, existence: a σ-finite measure has a symmetric split and a ratio on it. -/
theorem exists_isSymmetricSplit (μ : Measure (E × E)) [SigmaFinite μ] :
    ∃ R r, IsSymmetricSplit μ R ∧ IsRatioVersion μ R r := by
  have hν : (μ + μ.map Prod.swap).map Prod.swap = μ + μ.map Prod.swap := by
    rw [Measure.map_add _ _ measurable_swap, map_swap_map_swap, add_comm]
  obtain ⟨g, hg, hle, hμ⟩ :=
    exists_withDensity_eq_of_le (Measure.le_add_right le_rfl : μ ≤ μ + μ.map Prod.swap)
  obtain ⟨r, hr⟩ := exists_isRatioVersion_withDensity hν hg fun p ↦
    ne_top_of_le_ne_top ENNReal.one_ne_top (hle p)
  have hR := isSymmetricSplit_withDensity hν hg
  rw [hμ] at hr hR
  exact ⟨_, r, hR, hr⟩

/-- **Proposition 1**, the ratio: every symmetric split has a ratio version. -/
theorem IsSymmetricSplit.exists_isRatioVersion [SigmaFinite μ] (h : IsSymmetricSplit μ R) :
    ∃ r, IsRatioVersion μ R r := by
  obtain ⟨R', r, h', hr⟩ := exists_isSymmetricSplit μ
  refine ⟨r, hr.measurable, hr.pointwise, ?_⟩
  rw [Measure.restrict_congr_set (h.ae_eq h'),
    Measure.restrict_congr_set (h.map_swap.ae_eq h'.map_swap), hr.restrict_eq]

end TierneyMH
