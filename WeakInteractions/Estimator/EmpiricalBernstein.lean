module

public import Concentration.Bernstein
public import WeakInteractions.Estimator.Deviation

/-!
# The empirical Bernstein inequality

Bernstein's inequality and the lower tail of the variance estimator give a bound on the mean of a
statistic that can be computed from `n + 1` observations. The statistic is evaluated on the first
`n` of them, and need not be symmetric.

## Main statements

* `WeakInteractions.empirical_bernstein`: Theorem 5 of Maurer and Pontil, with a smaller linear
  term.
* `WeakInteractions.empirical_bernstein_abs`: both sides at once, with `log (3 / δ)`.
* `WeakInteractions.empirical_bernstein_two_sided`: the same with `log (4 / δ)`, which is what the
  one-sided bound gives for `f` and `-f` at `δ / 2` each.

## References

* A. Maurer and M. Pontil, *Empirical bounds for functions with weak interactions* (2018)
-/

open Concentration MeasureTheory ProbabilityTheory Real

public section

namespace WeakInteractions

variable {X : Type*} [MeasurableSpace X] {μ : Measure X} [IsProbabilityMeasure μ] {n : ℕ}
  {f : (Fin n → X) → ℝ} {a b p q M J δ : ℝ}

/-- Replacing a variance by its estimate costs a term that is linear in `L`. -/
lemma sqrt_two_mul_le_of_sqrt_le {m v κ C L : ℝ} (h : √m ≤ √v + √(κ * L)) (hL : 0 ≤ L) (hC : 0 ≤ C)
    (hκ : 2 * κ ≤ C ^ 2) : √(2 * m * L) ≤ √(2 * v * L) + C * L := by
  have hmul (x : ℝ) : √(2 * x * L) = √x * √(2 * L) := by
    rw [← sqrt_mul' _ (by positivity), mul_comm 2, mul_assoc]
  have hle : √(2 * (κ * L) * L) ≤ C * L :=
    sqrt_le_iff.2 ⟨by positivity, by linarith [mul_le_mul_of_nonneg_right hκ (sq_nonneg L)]⟩
  simp only [hmul] at hle ⊢
  linarith [mul_le_mul_of_nonneg_right h (sqrt_nonneg (2 * L))]

/-- With high probability the empirical radius is at least Bernstein's. -/
private lemma failsWithProbLE_radius_le (hn : 0 < n) (hf : Measurable f)
    (h : SeminormsLE f (a / n) (b / n)) (hδ₀ : 0 < δ) (hδ₁ : δ < 1) :
    FailsWithProbLE (Measure.pi fun _ ↦ μ) δ fun x ↦
      √(2 * efronStein (fun _ ↦ μ) f * log (1 / δ)) + (a / n / 3 + b / n / 2) * log (1 / δ) ≤
        √(2 * estimator f x * log (1 / δ)) + (13 / 6 * a + 21 / 10 * b) * log (1 / δ) / n := by
  refine (failsWithProbLE_le_sqrt_estimator hn hf h hδ₀).mono fun x hx ↦ ?_
  linear_combination sqrt_two_mul_le_of_sqrt_le (C := 11 / 6 * (a / n) + 8 / 5 * (b / n)) hx
    (log_one_div_pos hδ₀ hδ₁).le (by linarith [h.1, h.2])
    (by linarith [mul_nonneg h.1 h.2, sq_nonneg (a / n), sq_nonneg (b / n)])

private lemma failsWithProbLE_init_sub_le (hf : Measurable f) (h : SeminormsLE f M J) (hδ : 0 < δ) :
    FailsWithProbLE (Measure.pi fun _ : Fin (n + 1) ↦ μ) δ fun x ↦
      f (Fin.init x) - ∫ y, f y ∂(Measure.pi fun _ ↦ μ) ≤
        √(2 * efronStein (fun _ ↦ μ) f * log (1 / δ)) + (M / 3 + J / 2) * log (1 / δ) := by
  simpa only [Fin.removeNth_last] using
    ((h.hasSubgammaMGF hf).failsWithProbLE hδ).comp (measurePreserving_removeNth μ (.last n))

/-- The **empirical Bernstein inequality**, with the linear term `p * a + q * b`. Theorem 5 of
Maurer and Pontil has `p = 8 / 3` and `q = 5`. -/
theorem empirical_bernstein (hn : 0 < n) (hf : Measurable f) (h : HasWeakInteractions f a b)
    (hδ : δ ∈ Set.Ioo 0 1) (hp : 13 / 6 ≤ p) (hq : 21 / 10 ≤ q) :
    FailsWithProbLE (Measure.pi fun _ ↦ μ) δ fun x ↦
      f (Fin.init x) ≤ (∫ y, f y ∂Measure.pi fun _ ↦ μ) + √(2 * estimator f x * log (2 / δ)) +
        (p * a + q * b) * log (2 / δ) / n := by
  rw [hasWeakInteractions_fin_iff] at h
  have hδ₁ : δ / 2 < 1 := by linarith [hδ.2]
  have hlin := mul_le_mul_of_nonneg_right (add_le_add (mul_le_mul_of_nonneg_right hp h.1)
    (mul_le_mul_of_nonneg_right hq h.2)) (log_one_div_pos (half_pos hδ.1) hδ₁).le
  rw [← one_div_div δ 2]
  exact ((failsWithProbLE_init_sub_le hf h (half_pos hδ.1)).and_half
    (failsWithProbLE_radius_le hn hf h (half_pos hδ.1) hδ₁) hδ.1.le).mono fun x hx ↦ by
    linear_combination hx.1 + hx.2 + hlin

/-- The empirical Bernstein inequality on both sides. They share the event on which the variance is
underestimated. -/
theorem empirical_bernstein_abs (hn : 0 < n) (hf : Measurable f) (h : HasWeakInteractions f a b)
    (hδ : δ ∈ Set.Ioo 0 1) : FailsWithProbLE (Measure.pi fun _ ↦ μ) δ fun x ↦
      |f (Fin.init x) - ∫ y, f y ∂Measure.pi fun _ ↦ μ| ≤
        √(2 * estimator f x * log (3 / δ)) + (13 / 6 * a + 21 / 10 * b) * log (3 / δ) / n := by
  rw [hasWeakInteractions_fin_iff] at h
  have hδ₀ : 0 < δ / 3 := by linarith [hδ.1]
  rw [← one_div_div δ 3]
  refine ((failsWithProbLE_init_sub_le hf h hδ₀).and_third
    (failsWithProbLE_init_sub_le hf.fun_neg h.neg hδ₀)
    (failsWithProbLE_radius_le hn hf h hδ₀ (by linarith [hδ.2])) hδ.1.le).mono
    fun x ⟨h₁, h₂, h₃⟩ ↦ (abs_le'.2 ⟨h₁, ?_⟩).trans h₃
  rwa [integral_neg, efronStein_neg, ← neg_sub'] at h₂

/-- The empirical Bernstein inequality for `f` and `-f`, at `δ / 2` each. -/
theorem empirical_bernstein_two_sided (hn : 0 < n) (hf : Measurable f)
    (h : HasWeakInteractions f a b) (hδ : δ ∈ Set.Ioo 0 1) :
    FailsWithProbLE (Measure.pi fun _ ↦ μ) δ fun x ↦
      |f (Fin.init x) - ∫ y, f y ∂Measure.pi fun _ ↦ μ| ≤
        √(2 * estimator f x * log (4 / δ)) + (13 / 6 * a + 21 / 10 * b) * log (4 / δ) / n := by
  have := empirical_bernstein_abs (μ := μ) (δ := 3 / 4 * δ) hn hf h
    ⟨by linarith [hδ.1], by linarith [hδ.2]⟩
  rw [show 3 / (3 / 4 * δ) = 4 / δ by ring] at this
  exact this.of_le (by linarith [hδ.1])

end WeakInteractions
