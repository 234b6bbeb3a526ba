module

public import Concentration.Multinomial.Frequency

/-!
# Transporting an integral to a sample, cell by cell

A measure and a sample can be coupled within the cells of a partition, except for a mass
`cellDistance μ C s`. So bounds on a function over the cells of the sample points bound its
integral. Nothing here is random: the sample is fixed.

## Main statements

* `Concentration.IsPartition.integral_le_mean_add`: the transport lemma.
* `Concentration.IsPartition.abs_integral_sub_mean_le`: its two-sided form, with a tolerance for
  each sample point.
* `Concentration.IsPartition.measureReal_le_frequency_add`: its form for sets.
-/

open MeasureTheory Set

public section

namespace Concentration

variable {Z κ : Type*} [MeasurableSpace Z] [Fintype κ] {n : ℕ} {μ : Measure Z} {C : κ → Set Z}
  {s : Fin n → Z} {f : Z → ℝ} {B : ℝ} {u : Fin n → ℝ}

/-- The transport lemma on a single cell. -/
theorem setIntegral_le_mean_add [IsFiniteMeasure μ] {S : Set Z} (hS : MeasurableSet S)
    (hf : Integrable f μ) (hB₀ : 0 ≤ B) (hB : ∀ᵐ z ∂μ, f z ∈ Icc 0 B) (hu₀ : ∀ i, 0 ≤ u i)
    (hu : ∀ i, s i ∈ S → ∀ᵐ z ∂μ, z ∈ S → f z ≤ u i) :
    ∫ z in S, f z ∂μ ≤
      (∑ i, u i * S.indicator 1 (s i)) / n + B * max (μ.real S - frequency s S) 0 := by
  -- The mean of `f` over `S`, which is `0` if `S` is null.
  set m := (∫ z in S, f z ∂μ) / μ.real S
  have hm₀ : 0 ≤ m :=
    div_nonneg (setIntegral_nonneg_of_ae (hB.mono fun _ h ↦ h.1)) measureReal_nonneg
  have hm {c : ℝ} (hc : 0 ≤ c) (h : ∀ᵐ z ∂μ, z ∈ S → f z ≤ c) : m ≤ c := by
    refine div_le_of_le_mul₀ measureReal_nonneg hc ?_
    simpa [mul_comm] using setIntegral_mono_on_ae hf.integrableOn (integrable_const c) hS h
  have hI : ∫ z in S, f z ∂μ = m * μ.real S := (div_mul_cancel_of_imp fun h ↦
    setIntegral_measure_zero f ((measureReal_eq_zero_iff).1 h)).symm
  have hq : m * frequency s S ≤ (∑ i, u i * S.indicator 1 (s i)) / n := by
    rw [frequency_eq_sum, ← mul_div_assoc, Finset.mul_sum]
    refine div_le_div_of_nonneg_right (Finset.sum_le_sum fun i _ ↦ ?_) n.cast_nonneg
    by_cases hi : s i ∈ S
    exacts [by simpa [hi] using hm (hu₀ i) (hu i hi), by simp [hi]]
  linarith [mul_le_mul_of_nonneg_left (le_max_left (μ.real S - frequency s S) 0) hm₀,
    mul_le_mul_of_nonneg_right (hm hB₀ (hB.mono fun _ h _ ↦ h.2))
      (le_max_right (μ.real S - frequency s S) 0)]

/-- The mean of a vector that equals `a` on `G` and `b` elsewhere. -/
theorem sum_ite_mem_div (G : Finset (Fin n)) (a b : ℝ) :
    (∑ i, if i ∈ G then a else b) / n = G.card / n * a + b * ((n - G.card) / n) := by
  have (i : Fin n) : (if i ∈ G then a else b) = (if i ∈ G then a - b else 0) + b := by
    split_ifs <;> ring
  simp only [this, Finset.sum_add_distrib, Finset.sum_ite_mem, Finset.univ_inter, Finset.sum_const,
    Finset.card_fin, nsmul_eq_mul]
  ring

namespace IsPartition

variable [IsProbabilityMeasure μ]

/-- **The transport lemma.** If `f` takes values in `[0, B]` and is at most `u i` on the cell of
`s i`, then its integral is at most the mean of `u` plus `B` times the total variation distance. -/
theorem integral_le_mean_add (hC : IsPartition C) (hn : 0 < n) (hf : AEMeasurable f μ)
    (hB : ∀ᵐ z ∂μ, f z ∈ Icc 0 B) (hu₀ : ∀ i, 0 ≤ u i)
    (hu : ∀ i k, s i ∈ C k → ∀ᵐ z ∂μ, z ∈ C k → f z ≤ u i) :
    ∫ z, f z ∂μ ≤ (∑ i, u i) / n + B * cellDistance μ C s := by
  have hi := Integrable.of_mem_Icc 0 B hf hB
  obtain ⟨z, hz⟩ := hB.exists
  rw [← hC.sum_setIntegral hi]
  refine (Finset.sum_le_sum fun k _ ↦
    setIntegral_le_mean_add (hC.1 k) hi (hz.1.trans hz.2) hB hu₀ (hu · k)).trans_eq ?_
  rw [Finset.sum_add_distrib, ← Finset.sum_div, Finset.sum_comm]
  simp only [← Finset.mul_sum, hC.sum_indicator, Pi.one_apply, mul_one,
    hC.cellDistance_eq_sum_shortfall hn]

/-- If `f` takes values in `[0, B]` and is within `u i` of `f (s i)` on the cell of `s i`, then its
integral and its sample mean differ by at most the mean of `u` plus `B` times the total variation
distance. -/
theorem abs_integral_sub_mean_le (hC : IsPartition C) (hn : 0 < n) (hf : AEMeasurable f μ)
    (hB : ∀ᵐ z ∂μ, f z ∈ Icc 0 B) (hs : ∀ i, f (s i) ∈ Icc 0 B) (hu₀ : ∀ i, 0 ≤ u i)
    (hu : ∀ i k, s i ∈ C k → ∀ᵐ z ∂μ, z ∈ C k → |f (s i) - f z| ≤ u i) :
    |(∫ z, f z ∂μ) - (∑ i, f (s i)) / n| ≤ (∑ i, u i) / n + B * cellDistance μ C s := by
  have h₁ := hC.integral_le_mean_add (s := s) (u := fun i ↦ f (s i) + u i) hn hf hB
    (fun i ↦ add_nonneg (hs i).1 (hu₀ i))
    fun i k hk ↦ (hu i k hk).mono fun z h hz ↦ by linarith [(abs_le.1 (h hz)).1]
  have h₂ := hC.integral_le_mean_add (s := s) (f := fun z ↦ B - f z) (B := B)
    (u := fun i ↦ B - f (s i) + u i) hn (hf.const_sub B)
    (hB.mono fun z h ↦ ⟨sub_nonneg.2 h.2, sub_le_self _ h.1⟩)
    (fun i ↦ add_nonneg (sub_nonneg.2 (hs i).2) (hu₀ i))
    fun i k hk ↦ (hu i k hk).mono fun z h hz ↦ by linarith [(abs_le.1 (h hz)).2]
  rw [integral_sub (integrable_const B) (.of_mem_Icc 0 B hf hB)] at h₂
  simp only [Finset.sum_add_distrib, Finset.sum_sub_distrib, add_div, sub_div, Finset.sum_const,
    Finset.card_fin, nsmul_eq_mul, mul_div_cancel_left₀ B (Nat.cast_ne_zero.2 hn.ne'),
    integral_const, probReal_univ, one_smul] at h₁ h₂
  exact abs_le.2 ⟨by linarith, by linarith⟩

/-- If `T` contains each sample point indexed by `G` whose cell meets `S`, then the probability of
`S` exceeds the frequency of `T` by at most the total variation distance plus the fraction of the
indices outside `G`. -/
theorem measureReal_le_frequency_add (hC : IsPartition C) (hn : 0 < n) {S T : Set Z}
    (hS : MeasurableSet S) {G : Finset (Fin n)}
    (h : ∀ i ∈ G, ∀ k, s i ∈ C k → ∀ z ∈ C k, z ∈ S → s i ∈ T) :
    μ.real S ≤ frequency s T + (cellDistance μ C s + (n - G.card) / n) := by
  have h₀ (i) : 0 ≤ T.indicator (1 : Z → ℝ) (s i) + if i ∈ G then 0 else 1 :=
    add_nonneg (indicator_one_mem_Icc T _).1 (by split_ifs <;> simp)
  have := hC.integral_le_mean_add (μ := μ) (s := s) hn (measurable_one.indicator hS).aemeasurable
    (.of_forall (indicator_one_mem_Icc S)) h₀ fun i k hk ↦ .of_forall fun z hz ↦ by
      by_cases hzS : z ∈ S
      · by_cases hi : i ∈ G
        · simp [hzS, hi, h i hi k hk z hz hzS]
        · simpa [hzS, hi] using (indicator_one_mem_Icc T (s i)).1
      · exact (indicator_of_notMem hzS _).trans_le (h₀ i)
  rw [integral_indicator_one hS, Finset.sum_add_distrib, add_div, sum_ite_mem_div,
    ← frequency_eq_sum] at this
  linarith

end IsPartition

end Concentration
