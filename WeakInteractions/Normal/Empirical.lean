module

public import WeakInteractions.Estimator.StandardDeviation
public import WeakInteractions.Normal.Rates

/-!
# An empirical bound on the distance to the normal law

The variance estimator gives a lower confidence bound for the Efron–Stein bound, and so an upper
confidence bound for the distance to the normal law.

## Main statements

* `WeakInteractions.failsWithProbLE_normalDistLE`: the bound, for any positive lower confidence
  limit.
* `WeakInteractions.failsWithProbLE_normalDistLE_of_le_half`: Theorem 6 of Maurer and Pontil,
  without its second term.

## References

* A. Maurer and M. Pontil, *Empirical bounds for functions with weak interactions* (2018)
-/

open Concentration MeasureTheory Real

public section

namespace WeakInteractions

variable {X : Type*} {n : ℕ} {f : (Fin n → X) → ℝ} {a b δ : ℝ}

theorem sqrt_estimator_mul_sqrt_le (hn : 0 < n) (h : HasWeakInteractions f a b)
    (x : Fin (n + 1) → X) : √(estimator f x) * √n ≤ a := by
  rw [← sqrt_mul' _ n.cast_nonneg, sqrt_le_left (h.nonneg hn).1]
  calc _ ≤ n * (a / n) ^ 2 / 2 * n :=
        mul_le_mul_of_nonneg_right (estimator_le (hasWeakInteractions_fin_iff.1 h) x) n.cast_nonneg
    _ = a ^ 2 / 2 := by field
    _ ≤ a ^ 2 := half_le_self (sq_nonneg a)

variable [MeasurableSpace X] {μ : Measure X} [IsProbabilityMeasure μ]

/-- With probability at least `1 - δ`, the distance to the normal law is at most
`3 * (2 * a + b) / (4 * n * s)` for every `s > 0` below the lower confidence limit. -/
theorem failsWithProbLE_normalDistLE (hn : 0 < n) (hf : Measurable f)
    (h : HasWeakInteractions f a b) (hδ : 0 < δ) :
    FailsWithProbLE (Measure.pi fun _ ↦ μ) δ fun x ↦
      ∀ s > 0, s ≤ √(estimator f x) - (a + b) * √(log (1 / δ)) / n →
        NormalDistLE (Measure.pi fun _ ↦ μ) f (3 * (2 * a + b) / (4 * n * s)) := by
  obtain ⟨ha, hb⟩ := h.nonneg hn
  refine (failsWithProbLE_neg_sqrt_sub_le_div hn hf h hδ).mono fun x hx s hs hle ↦ ?_
  have hS : s ≤ √(efronStein (fun _ ↦ μ) f) := by linarith
  refine (normalDistLE_div_sqrt_efronStein (hasWeakInteractions_fin_iff.1 h) hf
    (hs.trans_le hS)).mono ?_
  calc _ ≤ 3 * (2 * (a / n) + b / n) / (4 * s) := by gcongr
    _ = _ := by ring

/-- Theorem 6 of Maurer and Pontil, without its second term. The paper takes
`K = b / 2 + √(2 * a ^ 2 + 8 * b ^ 2)`. -/
theorem failsWithProbLE_normalDistLE_of_le_half (hn : 0 < n) (hf : Measurable f)
    (h : HasWeakInteractions f a b) (hδ : δ ∈ Set.Ioo 0 1) (ha : 0 < a) {K : ℝ} (hK : a + b ≤ K) :
    FailsWithProbLE (Measure.pi fun _ ↦ μ) δ fun x ↦
      K * √(log (1 / δ)) / n ≤ √(estimator f x) / 2 → NormalDistLE (Measure.pi fun _ ↦ μ) f
        (4 * (a ^ 2 + a * b) / (estimator f x * √n ^ 3)) := by
  have hb := (h.nonneg hn).2
  have hL := log_pos (one_lt_one_div hδ.1 hδ.2)
  refine (failsWithProbLE_normalDistLE hn hf h hδ.1).mono fun x hx htest ↦ ?_
  have hle : (a + b) * √(log (1 / δ)) / n ≤ √(estimator f x) / 2 := le_trans (by gcongr) htest
  have hs : 0 < √(estimator f x) / 2 := lt_of_lt_of_le (by positivity) hle
  have hv : 0 < estimator f x := sqrt_pos.1 (by linarith)
  refine (hx _ hs (by linarith)).mono ?_
  calc _ = 3 / 2 * (2 * a + b) * (√(estimator f x) * √n) / (estimator f x * √n ^ 3) := by
        rw [div_eq_div_iff (by positivity) (by positivity), pow_succ, sq_sqrt n.cast_nonneg]
        linear_combination -3 * (2 * a + b) * n * √n * sq_sqrt hv.le
    _ ≤ _ := by
      refine div_le_div_of_nonneg_right ?_ (by positivity)
      grw [sqrt_estimator_mul_sqrt_le hn h x]
      linarith [sq_nonneg a, mul_nonneg ha.le hb]

end WeakInteractions
