module

public import WeakInteractions.Intervals.Claims
import WeakInteractions.Examples.FreeEnergy
import WeakInteractions.Examples.LStatistic
import WeakInteractions.Intervals.Coverage

/-!
# Proofs of the claims about the intervals that `pyharness` computes

One theorem for each proposition of `WeakInteractions.Intervals.Claims`. There are `n + 1`
observations, and `a` and `b` are the constants in the radius.
-/

open Concentration MeasureTheory ProbabilityTheory

namespace WeakInteractions.Intervals.Solution

universe u

private lemma hasOscillations {X : Type u} [MeasurableSpace X] {κ : X → X → ℝ} {ω₁ ω₂ : ℝ}
    (h : Claims.IsKernel κ ω₁ ω₂) : HasOscillations κ ω₁ ω₂ :=
  ⟨h.2.1, h.2.2.1, by simpa only [sub_add] using h.2.2.2⟩

private lemma covers_uStatistic {X : Type u} [MeasurableSpace X] (μ : Measure X)
    [IsProbabilityMeasure μ] {n : ℕ} {κ : X → X → ℝ} {ω₁ ω₂ δ : ℝ} (hn : 1 < n)
    (hδ : δ ∈ Set.Ioo 0 1) (hm : Measurable (Function.uncurry κ)) (h : HasOscillations κ ω₁ ω₂) :
    Claims.Covers μ n (uStatistic κ) (uStatistic κ) (∫ y, ∫ z, κ y z ∂μ ∂μ) (2 * ω₁)
      (2 * ω₂ * n / (n - 1)) δ := by
  have := nonempty_of_isProbabilityMeasure μ
  rw [← leaveOneOutMean_uStatistic hn, ← integral_uStatistic hn (h.integrable hm)]
  exact covers μ (by omega) hδ (isSymmetric_uStatistic κ) (measurable_uStatistic hm)
    (h.hasWeakInteractions_uStatistic hn)

public section

/-- With probability at least $1 - \delta$, a statistic with $(a, b)$-weak interactions is within
$\sqrt{2 v_f \ln(4/\delta)} + (13a/6 + 21b/10) \ln(4/\delta) / n$ of its expectation. -/
theorem twoSidedInterval : Claims.TwoSidedInterval.{u} := fun _ _ _ _ _ _ _ _ _ hn hf h hδ ↦
  empirical_bernstein_two_sided hn hf (hasWeakInteractions_fin_iff.2 (seminormsLE_fin_iff.2 h)) hδ

/-- For a law on an interval of length $R$, the interval around the sample mean with $a = R$ and
$b = 0$ covers the mean with probability at least $1 - \delta$. -/
theorem meanInterval : Claims.MeanInterval := by
  intro μ _ n lo hi δ hn hδ hμ
  have h := covers_of_ae_mem_Icc hμ hn hδ isSymmetric_sampleMean (by unfold sampleMean; fun_prop)
    (hasWeakInteractions_mean (g := Subtype.val) hn (sub_nonneg.2 (le_of_ae_mem_Icc hμ))
      fun y z ↦ abs_sub_le_of_mem_Icc y.2 z.2)
  rw [leaveOneOutMean_sampleMean hn,
    integral_sampleMean hn (.of_mem_Icc lo hi aemeasurable_id hμ)] at h
  exact ⟨integral_mem_Icc aemeasurable_id hμ, h⟩

/-- For a law on an interval of length $R$, the interval around the unbiased variance with $a = R^2$
and $b = 2 R^2 n / (n - 1)$ covers the variance with probability at least $1 - \delta$. -/
theorem varianceInterval : Claims.VarianceInterval := by
  intro μ _ n lo hi δ hn hδ hμ
  have e := sampleVariance_eq_uStatistic (zero_lt_one.trans hn)
  have h := covers_of_ae_mem_Icc hμ (by omega) hδ (e ▸ isSymmetric_uStatistic _)
    (e ▸ measurable_uStatistic (by fun_prop))
    (hasWeakInteractions_sampleVariance hn (le_of_ae_mem_Icc hμ))
  rw [leaveOneOutMean_sampleVariance hn,
    integral_sampleVariance hn (memLp_of_bounded hμ aestronglyMeasurable_id 2)] at h
  exact ⟨⟨variance_nonneg _ _, (variance_le_sq_of_bounded hμ aemeasurable_id).trans_eq (by ring)⟩,
    h⟩

/-- For a law on an interval of length $R$, the interval around Gini's mean difference with $a = 2R$
and $b = 4 R n / (n - 1)$ covers $E|X - X'|$ with probability at least $1 - \delta$. -/
theorem giniInterval : Claims.GiniInterval := by
  intro μ _ n lo hi δ hn hδ hμ
  have h := covers_of_ae_mem_Icc hμ (by omega) hδ (isSymmetric_uStatistic fun y z ↦ |y - z|)
    (measurable_uStatistic (by fun_prop)) (hasWeakInteractions_gini hn (le_of_ae_mem_Icc hμ))
  rw [leaveOneOutMean_uStatistic hn, integral_uStatistic hn (integrable_abs_sub hμ)] at h
  exact ⟨⟨integral_nonneg fun _ ↦ integral_nonneg fun _ ↦ abs_nonneg _,
    integral_integral_abs_sub_le hμ⟩, h⟩

/-- For any law on the plane, the interval around Kendall's $\tau_a$ with $a = 4$ and
$b = 8 n / (n - 1)$ covers the population value with probability at least $1 - \delta$. -/
theorem kendallInterval : Claims.KendallInterval := by
  intro μ _ n δ hn hδ
  have h := covers_uStatistic μ hn hδ measurable_concordance hasOscillations_concordance
  rw [show (2 : ℝ) * 2 = 4 by norm_num, show (2 : ℝ) * 4 = 8 by norm_num] at h
  exact ⟨abs_le.1 (abs_integral_le_of_abs_le fun y ↦ abs_integral_le_of_abs_le fun z ↦
    abs_le.2 (concordance_mem_Icc y z)), h⟩

/-- For a symmetric kernel $\kappa$ with the oscillations $\omega_1$ and $\omega_2$, the interval
around the U-statistic with $a = 2 \omega_1$ and $b = 2 \omega_2 n / (n - 1)$ covers
$E \kappa(X, X')$ with probability at least $1 - \delta$. -/
theorem uStatisticInterval : Claims.UStatisticInterval.{u} := fun _ _ μ _ _ _ _ _ _ hn hδ h ↦
  covers_uStatistic μ hn hδ h.1 (hasOscillations h)

/-- For a symmetric kernel with the oscillations $\omega_1$ and $\omega_2$, the interval with
$a = 2 \omega_1$ and $b = 2 \omega_2$ covers the expectation of the V-statistic of $n$ observations
with probability at least $1 - \delta$. -/
theorem vStatisticInterval : Claims.VStatisticInterval.{u} := fun _ _ μ _ _ κ _ _ _ hn hδ h ↦
  have := nonempty_of_isProbabilityMeasure μ
  covers μ hn hδ (isSymmetric_vStatistic κ) (measurable_vStatistic h.1)
    ((hasOscillations h).hasWeakInteractions_vStatistic hn)

/-- For data in an interval of length $R$, and weights at most $w_1$ with steps at most $w_2$, the
interval with $a = n R w_1$ and $b = n^2 R w_2$ covers the expectation of the L-statistic of $n$
observations with probability at least $1 - \delta$. -/
theorem lStatisticInterval : Claims.LStatisticInterval :=
  fun _ _ _ w _ _ _ _ _ hn hδ h₂ hμ hw₁ hw₂ ↦
  covers_of_ae_mem_Icc hμ hn hδ (isSymmetric_lStatistic w) (measurable_lStatistic w)
    (hasWeakInteractions_lStatistic hn (le_of_ae_mem_Icc hμ) h₂ hw₁ hw₂)

/-- For finitely many models with losses of range $R$, the interval with $a = \beta R$ and
$b = \beta^2 R^2$ covers the expected free energy at $n$ observations with probability at least
$1 - \delta$. -/
theorem freeEnergyInterval : Claims.FreeEnergyInterval.{u} := by
  intro X _ μ _ n K ρ l β lo hi δ hn hK hδ hβ hρ hm hl
  obtain ⟨z⟩ := nonempty_of_isProbabilityMeasure μ
  exact covers μ hn hδ (isSymmetric_freeEnergy ρ l β) (measurable_freeEnergy ρ hm β)
    (hasWeakInteractions_freeEnergy hn hK hβ ((hl ⟨0, hK⟩ z).1.trans (hl _ z).2) hρ hl)

end

end WeakInteractions.Intervals.Solution
