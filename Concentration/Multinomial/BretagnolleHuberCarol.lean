module

public import Concentration.Multinomial.Frequency
public import Concentration.SampleMean

/-!
# The Bretagnolle–Huber–Carol inequality

The total variation distance between the frequencies and the probabilities of `K` cells is attained
by one of the `2 ^ K` unions of cells, and Hoeffding's inequality applies to each union.

## Main statements

* `Concentration.IsPartition.measureReal_le_sum_abs_le`: the inequality.
* `Concentration.IsPartition.measure_lt_cellDistance_le`: its form at a given confidence.

## References

* A. W. van der Vaart and J. A. Wellner, *Weak Convergence and Empirical Processes* (1996),
  Proposition A.6.6
-/

open MeasureTheory Real Set

@[expose] public noncomputable section

namespace Concentration

/-- The bound on the `ℓ¹` deviation of `K` cell frequencies, at confidence `1 - δ`. -/
def deviation (K n : ℕ) (δ : ℝ) : ℝ := √((2 * K * log 2 + 2 * log (1 / δ)) / n)

theorem deviation_nonneg (K n : ℕ) (δ : ℝ) : 0 ≤ deviation K n δ := sqrt_nonneg _

theorem two_pow_mul_exp_deviation_le (K : ℕ) {n : ℕ} {δ : ℝ} (hn : 0 < n) (hδ : 0 < δ) :
    2 ^ K * exp (-(n * deviation K n δ ^ 2) / 2) ≤ δ := by
  have h : (2 * K * log 2 + 2 * log (1 / δ)) / n ≤ deviation K n δ ^ 2 :=
    (le_max_left _ 0).trans_eq sq_sqrt'.symm
  rw [div_le_iff₀ (by positivity), one_div, log_inv] at h
  rw [← log_le_log_iff (by positivity) hδ, log_mul (by positivity) (exp_ne_zero _), log_pow,
    log_exp]
  linarith

namespace IsPartition

variable {Z κ : Type*} [MeasurableSpace Z] {μ : Measure Z} [IsProbabilityMeasure μ] {n : ℕ}
  {C : κ → Set Z} {t δ : ℝ}

/-- Hoeffding's inequality for a union of cells. -/
theorem measureReal_le_sum_frequency_sub_le (hC : IsPartition C) (hn : 0 < n) (T : Finset κ)
    (ht : 0 ≤ t) :
    (Measure.pi fun _ : Fin n ↦ μ).real {s | t ≤ ∑ k ∈ T, (frequency s (C k) - μ.real (C k))} ≤
      exp (-2 * n * t ^ 2) := by
  have hT := T.measurableSet_biUnion fun k _ ↦ hC.1 k
  have hd : (T : Set κ).PairwiseDisjoint C := hC.2.1.set_pairwise _
  have h (s : Fin n → Z) : ∑ k ∈ T, frequency s (C k) = frequency s (⋃ k ∈ T, C k) := by
    have : NeZero n := ⟨hn.ne'⟩
    simp only [← empiricalMeasure_real s hT, ← empiricalMeasure_real s (hC.1 _)]
    exact (measureReal_biUnion_finset hd fun k _ ↦ hC.1 k).symm
  simp only [Finset.sum_sub_distrib, h, ← measureReal_biUnion_finset (μ := μ) hd fun k _ ↦ hC.1 k]
  simpa only [frequency_eq_sum, integral_indicator_one hT] using
    measureReal_le_mean_sub_le (μ := μ) hn (measurable_one.indicator hT)
      (indicator_one_mem_Icc _) ht

variable [Fintype κ]

/-- The **Bretagnolle–Huber–Carol inequality**. -/
theorem measureReal_le_sum_abs_le (hC : IsPartition C) (hn : 0 < n) (ht : 0 ≤ t) :
    (Measure.pi fun _ : Fin n ↦ μ).real {s | t ≤ ∑ k, |frequency s (C k) - μ.real (C k)|} ≤
      2 ^ Fintype.card κ * exp (-(n * t ^ 2) / 2) := by
  have hsub : {s : Fin n → Z | t ≤ ∑ k, |frequency s (C k) - μ.real (C k)|} ⊆
      ⋃ T : Finset κ, {s | t / 2 ≤ ∑ k ∈ T, (frequency s (C k) - μ.real (C k))} := fun s hs ↦ by
    refine mem_iUnion.2 ⟨Finset.univ.filter fun k ↦ 0 ≤ frequency s (C k) - μ.real (C k), ?_⟩
    have h : t / 2 ≤ cellDistance μ C s := div_le_div_of_nonneg_right hs zero_le_two
    rw [mem_ofPred_eq, Finset.sum_filter]
    simpa only [hC.cellDistance_eq_sum_excess hn, max_def'] using h
  refine (measureReal_mono hsub).trans <| (measureReal_iUnion_fintype_le _).trans <|
    (Finset.sum_le_sum fun T _ ↦
      hC.measureReal_le_sum_frequency_sub_le hn T (by positivity)).trans_eq ?_
  rw [Finset.sum_const, Finset.card_univ, Fintype.card_finset, nsmul_eq_mul]
  push_cast
  ring_nf

/-- With probability at least `1 - δ`, the total variation distance between the frequencies and the
probabilities of `K` cells is at most `deviation K n δ / 2`. -/
theorem measure_lt_cellDistance_le (hC : IsPartition C) (hn : 0 < n) (hδ : 0 < δ) :
    Measure.pi (fun _ : Fin n ↦ μ) {s | deviation (Fintype.card κ) n δ / 2 < cellDistance μ C s} ≤
      ENNReal.ofReal δ := by
  rw [ENNReal.le_ofReal_iff_toReal_le (measure_ne_top _ _) hδ.le]
  refine le_trans ?_ <| (hC.measureReal_le_sum_abs_le (μ := μ) hn (deviation_nonneg _ n δ)).trans
    (two_pow_mul_exp_deviation_le _ hn hδ)
  exact measureReal_mono fun s hs ↦ ((div_lt_div_iff_of_pos_right (zero_lt_two' ℝ)).1 hs).le

end IsPartition

end Concentration
