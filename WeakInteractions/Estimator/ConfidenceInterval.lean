module

public import Concentration.McDiarmid
public import WeakInteractions.Estimator.EmpiricalBernstein

/-!
# A confidence interval for the mean of a symmetric statistic

The interval is centred on the mean of the leave-one-out values, so it does not depend on the order
of the observations. By Jensen's inequality that mean obeys the same bounds on the moment generating
function as the statistic.

McDiarmid's radius and Bernstein's are both fixed before sampling, so taking the smaller costs
nothing. The two tails and the estimate of the variance take `δ / 3` each.

## Main statements

* `WeakInteractions.IsSymmetric.confidence_interval`
-/

open Concentration MeasureTheory ProbabilityTheory Real

public section

namespace WeakInteractions

variable {X : Type*} [MeasurableSpace X] {μ : Measure X} [IsProbabilityMeasure μ] {n : ℕ}
  {f : (Fin n → X) → ℝ} {a b v c δ : ℝ}

/-- The leave-one-out mean of a sub-gamma statistic is sub-gamma. -/
lemma hasSubgammaMGF_leaveOneOutMean {θ : ℝ} (hf : Measurable f)
    (h : HasSubgammaMGF (fun x ↦ f x - θ) v c (Measure.pi fun _ ↦ μ)) :
    HasSubgammaMGF (fun x ↦ leaveOneOutMean f x - θ) v c (Measure.pi fun _ ↦ μ) := by
  convert HasSubgammaMGF.average (Y := fun j (x : Fin (n + 1) → X) ↦ f (Fin.removeNth j x) - θ)
    (fun j ↦ (hf.comp (measurable_removeNth j)).sub_const θ)
    fun j ↦ h.comp (measurePreserving_removeNth μ j) using 2 with x
  rw [leaveOneOutMean, Finset.sum_sub_distrib, Fin.sum_const, Fintype.card_fin, nsmul_eq_mul,
    Nat.cast_succ]
  field_simp

/-- McDiarmid's inequality for the leave-one-out mean. -/
lemma failsWithProbLE_leaveOneOutMean_sub_le (hn : 0 < n) (hf : Measurable f)
    (h : SeminormsLE f (a / n) (b / n)) (hδ : 0 < δ) :
    FailsWithProbLE (Measure.pi fun _ ↦ μ) δ fun x ↦
      leaveOneOutMean f x - ∫ y, f y ∂(Measure.pi fun _ ↦ μ) ≤ a * √(log (1 / δ) / (2 * n)) := by
  have ha := ((hasWeakInteractions_fin_iff.2 h).nonneg hn).1
  have hsub := (h.bddMeasurable hf).hasSubgammaMGF_of_mgf_le (μ := Measure.pi fun _ ↦ μ)
    (v := n * (a / n) ^ 2 / 4) (by positivity) fun t ↦
    (h.hasBoundedDifferences.mgf_le hf t).trans_eq (by rw [Fin.sum_const, nsmul_eq_mul]; ring_nf)
  refine ((hasSubgammaMGF_leaveOneOutMean hf hsub).failsWithProbLE hδ).mono fun x hx ↦
    hx.trans_eq ?_
  rw [zero_mul, add_zero,
    show 2 * (n * (a / n) ^ 2 / 4) * log (1 / δ) = a ^ 2 * (log (1 / δ) / (2 * n)) by
      field_simp; ring, sqrt_mul (sq_nonneg a), sqrt_sq ha]

private lemma failsWithProbLE_leaveOneOutMean_sub_le_min (hn : 0 < n) (hf : Measurable f)
    (h : SeminormsLE f (a / n) (b / n)) (hδ : 0 < δ) :
    FailsWithProbLE (Measure.pi fun _ ↦ μ) δ fun x ↦
      leaveOneOutMean f x - ∫ y, f y ∂(Measure.pi fun _ ↦ μ) ≤ min (a * √(log (1 / δ) / (2 * n)))
        (√(2 * efronStein (fun _ ↦ μ) f * log (1 / δ)) +
          (a / n / 3 + b / n / 2) * log (1 / δ)) := by
  rw [min_def]
  split_ifs
  · exact failsWithProbLE_leaveOneOutMean_sub_le hn hf h hδ
  · exact (hasSubgammaMGF_leaveOneOutMean hf (h.hasSubgammaMGF hf)).failsWithProbLE hδ

/-- A **confidence interval** for the mean of a symmetric statistic with `(a, b)`-weak interactions.
Its radius is the smaller of McDiarmid's and the empirical Bernstein radius. -/
theorem IsSymmetric.confidence_interval (hs : IsSymmetric f) (hn : 0 < n) (hf : Measurable f)
    (h : HasWeakInteractions f a b) (hδ : δ ∈ Set.Ioo 0 1) :
    FailsWithProbLE (Measure.pi fun _ ↦ μ) δ fun x ↦
      |leaveOneOutMean f x - ∫ y, f y ∂Measure.pi fun _ ↦ μ| ≤ min (a * √(log (3 / δ) / (2 * n)))
        (√(2 * estimator f x * log (3 / δ)) + (7 / 4 * a + 2 * b) * log (3 / δ) / n) := by
  rw [hasWeakInteractions_fin_iff] at h
  have hδ₀ : 0 < δ / 3 := by linarith [hδ.1]
  rw [← one_div_div δ 3]
  refine ((failsWithProbLE_leaveOneOutMean_sub_le_min hn hf h hδ₀).and_third
    (failsWithProbLE_leaveOneOutMean_sub_le_min hn hf.fun_neg h.neg hδ₀)
    (hs.failsWithProbLE_le_sqrt_estimator hn hf h hδ₀) hδ.1.le).mono
    fun x ⟨h₁, h₂, h₃⟩ ↦ (abs_le'.2 ⟨h₁, ?_⟩).trans (min_le_min_left _ ?_)
  · rwa [leaveOneOutMean_neg, integral_neg, efronStein_neg, ← neg_sub'] at h₂
  · linear_combination sqrt_two_mul_le_of_sqrt_le (C := 17 / 12 * (a / n) + 3 / 2 * (b / n)) h₃
      (log_one_div_pos hδ₀ (by linarith [hδ.2])).le (by linarith [h.1, h.2])
      (by linarith [mul_nonneg h.1 h.2, sq_nonneg (a / n), sq_nonneg (b / n)])

end WeakInteractions
