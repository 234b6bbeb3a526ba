module

public import Mathlib.MeasureTheory.Integral.Bochner.Set
public import Mathlib.Tactic.Positivity.Finset

/-!
# Frequencies of a sample on the cells of a partition

## Main definitions

* `Concentration.IsPartition`: a partition into measurable cells, some of which may be empty.
* `Concentration.cellCount`, `Concentration.frequency`: the number and the fraction of the sample
  points that lie in a set.
* `Concentration.empiricalMeasure`: the empirical distribution of a sample.
* `Concentration.cellDistance`: the total variation distance between the frequencies of the cells
  and their probabilities.
-/

open Function MeasureTheory Set
open scoped ENNReal

@[expose] public noncomputable section

namespace Concentration

variable {Z κ : Type*} {n : ℕ}

/-- The number of points of the sample `s` that lie in `S`. -/
def cellCount (s : Fin n → Z) (S : Set Z) : ℕ := {i | s i ∈ S}.ncard

/-- The fraction of the sample `s` that lies in `S`. -/
def frequency (s : Fin n → Z) (S : Set Z) : ℝ := cellCount s S / n

theorem cellCount_eq_card (s : Fin n → Z) (S : Set Z) [DecidablePred (· ∈ S)] :
    cellCount s S = (Finset.univ.filter fun i ↦ s i ∈ S).card := by
  rw [cellCount, ← ncard_coe_finset]
  simp

theorem cast_cellCount (R : Type*) [AddCommMonoidWithOne R] (s : Fin n → Z) (S : Set Z) :
    (cellCount s S : R) = ∑ i, S.indicator 1 (s i) := by
  classical
  simp [cellCount_eq_card, indicator_apply]

theorem cellCount_ne_zero {s : Fin n → Z} {S : Set Z} : cellCount s S ≠ 0 ↔ ∃ i, s i ∈ S := by
  classical
  simp [cellCount_eq_card]

theorem frequency_eq_sum (s : Fin n → Z) (S : Set Z) :
    frequency s S = (∑ i, S.indicator 1 (s i)) / n := by
  rw [frequency, cast_cellCount]

theorem frequency_nonneg (s : Fin n → Z) (S : Set Z) : 0 ≤ frequency s S :=
  div_nonneg (Nat.cast_nonneg _) n.cast_nonneg

theorem indicator_one_mem_Icc (S : Set Z) (z : Z) : S.indicator (1 : Z → ℝ) z ∈ Icc 0 1 := by
  by_cases h : z ∈ S <;> simp [h]

/-- Two vectors with the same sum differ by as much in one direction as in the other. -/
theorem sum_max_sub_zero [Fintype κ] {p q : κ → ℝ} (h : ∑ k, p k = ∑ k, q k) :
    ∑ k, max (p k - q k) 0 = (∑ k, |p k - q k|) / 2 := by
  have (x : ℝ) : max x 0 = (|x| + x) / 2 := by grind
  simp only [this, ← Finset.sum_div, Finset.sum_add_distrib, Finset.sum_sub_distrib, h, sub_self,
    add_zero]

variable [MeasurableSpace Z]

/-- The empirical distribution of a sample. -/
def empiricalMeasure (s : Fin n → Z) : Measure Z := (n : ℝ≥0∞)⁻¹ • ∑ i, Measure.dirac (s i)

instance [NeZero n] (s : Fin n → Z) : IsProbabilityMeasure (empiricalMeasure s) :=
  ⟨by simp [empiricalMeasure, ENNReal.inv_mul_cancel, NeZero.ne n]⟩

theorem empiricalMeasure_real (s : Fin n → Z) {S : Set Z} (hS : MeasurableSet S) :
    (empiricalMeasure s).real S = frequency s S := by
  simp only [measureReal_def, empiricalMeasure, Measure.smul_apply, Measure.finsetSum_apply,
    Measure.dirac_apply' _ hS, ← cast_cellCount]
  simp [frequency, div_eq_inv_mul]

/-- A partition into measurable cells, some of which may be empty. -/
def IsPartition (C : κ → Set Z) : Prop :=
  (∀ k, MeasurableSet (C k)) ∧ Pairwise (Disjoint on C) ∧ ⋃ k, C k = univ

/-- The total variation distance between the frequencies of the cells `C` in the sample `s` and
their probabilities under `μ`. -/
def cellDistance [Fintype κ] (μ : Measure Z) (C : κ → Set Z) (s : Fin n → Z) : ℝ :=
  (∑ k, |frequency s (C k) - μ.real (C k)|) / 2

theorem cellDistance_nonneg [Fintype κ] (μ : Measure Z) (C : κ → Set Z) (s : Fin n → Z) :
    0 ≤ cellDistance μ C s := by
  unfold cellDistance
  positivity

namespace IsPartition

variable {C : κ → Set Z} {μ : Measure Z}

protected theorem measurableSet (hC : IsPartition C) (k : κ) : MeasurableSet (C k) := hC.1 k

theorem exists_mem (hC : IsPartition C) (z : Z) : ∃ k, z ∈ C k :=
  mem_iUnion.1 (hC.2.2 ▸ mem_univ z)

variable [Fintype κ]

theorem sum_indicator (hC : IsPartition C) (f : Z → ℝ) (z : Z) :
    ∑ k, (C k).indicator f z = f z := by
  obtain ⟨k, hk⟩ := hC.exists_mem z
  rw [Fintype.sum_eq_single k, indicator_of_mem hk]
  exact fun j hj ↦ indicator_of_notMem (disjoint_right.1 (hC.2.1 hj) hk) f

theorem sum_setIntegral (hC : IsPartition C) {f : Z → ℝ} (hf : Integrable f μ) :
    ∑ k, ∫ z in C k, f z ∂μ = ∫ z, f z ∂μ := by
  rw [← integral_iUnion_fintype hC.1 hC.2.1 fun _ ↦ hf.integrableOn, hC.2.2, Measure.restrict_univ]

theorem sum_measureReal [IsProbabilityMeasure μ] (hC : IsPartition C) :
    ∑ k, μ.real (C k) = 1 := by
  rw [← measureReal_iUnion_fintype hC.2.1 hC.1, hC.2.2, probReal_univ]

theorem sum_cellCount (hC : IsPartition C) (s : Fin n → Z) :
    ∑ k, (cellCount s (C k) : ℝ) = n := by
  simp only [cast_cellCount]
  rw [Finset.sum_comm]
  simp [hC.sum_indicator]

theorem sum_frequency (hC : IsPartition C) (hn : 0 < n) (s : Fin n → Z) :
    ∑ k, frequency s (C k) = 1 := by
  simp [frequency, ← Finset.sum_div, hC.sum_cellCount, hn.ne']

variable [IsProbabilityMeasure μ]

/-- The distance is the total excess of the frequencies over the probabilities. -/
theorem cellDistance_eq_sum_excess (hC : IsPartition C) (hn : 0 < n) (s : Fin n → Z) :
    cellDistance μ C s = ∑ k, max (frequency s (C k) - μ.real (C k)) 0 :=
  (sum_max_sub_zero ((hC.sum_frequency hn s).trans hC.sum_measureReal.symm)).symm

/-- The distance is the total shortfall of the frequencies below the probabilities. -/
theorem cellDistance_eq_sum_shortfall (hC : IsPartition C) (hn : 0 < n) (s : Fin n → Z) :
    cellDistance μ C s = ∑ k, max (μ.real (C k) - frequency s (C k)) 0 := by
  rw [sum_max_sub_zero (hC.sum_measureReal.trans (hC.sum_frequency hn s).symm)]
  simp only [cellDistance, abs_sub_comm]

end IsPartition

end Concentration
