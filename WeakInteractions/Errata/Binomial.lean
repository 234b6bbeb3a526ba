module

public import Concentration.Additive
public import WeakInteractions.Estimator.Unbiased

/-!
# A counterexample to inequality (4)

Maurer and Pontil print the numerator `2 * t ^ 2` in their Bernstein inequality (4). The number of
heads in five tosses of a coin of bias `1 / 10` exceeds that bound at `t = 2.49`.

## Main statements

* `WeakInteractions.Errata.exp_lt_measureReal_heads`
-/

open Concentration MeasureTheory ProbabilityTheory Real

@[expose] public noncomputable section

namespace WeakInteractions.Errata

/-- A coin that shows heads with probability `1 / 10`. -/
def coin : Measure Bool := (9 / 10 : NNReal) • .dirac false + (1 / 10 : NNReal) • .dirac true

instance : IsProbabilityMeasure coin where
  measure_univ := by
    simp only [coin, Measure.add_apply, Measure.smul_apply, measure_univ, ← add_smul]
    norm_num

lemma integral_coin (g : Bool → ℝ) : ∫ y, g y ∂coin = 9 / 10 * g false + 1 / 10 * g true := by
  rw [coin, integral_add_measure .of_finite .of_finite, integral_smul_nnreal_measure,
    integral_smul_nnreal_measure]
  simp [NNReal.smul_def]

/-- The number of heads. -/
def heads {n : ℕ} (x : Fin n → Bool) : ℝ := ∑ i, if x i then 1 else 0

lemma seminormsLE_heads (n : ℕ) : SeminormsLE (heads (n := n)) 1 0 :=
  seminormsLE_sum_apply (fun _ (y : Bool) ↦ if y then (1 : ℝ) else 0) zero_le_one (by simp)

/-- The mean of a function of the number of heads in `n` tosses. -/
private def mean (n : ℕ) (φ : ℝ → ℝ) : ℝ := ∫ x, φ (heads x) ∂Measure.pi fun _ : Fin n ↦ coin

private lemma mean_zero (φ : ℝ → ℝ) : mean 0 φ = φ 0 := by
  simp only [mean, heads, Finset.univ_eq_empty, Finset.sum_empty, integral_const_eq]

private lemma mean_succ (n : ℕ) (φ : ℝ → ℝ) :
    mean (n + 1) φ = mean n fun s ↦ 9 / 10 * φ s + 1 / 10 * φ (s + 1) := by
  have h := integral_removeNth (μ := coin) (n := n)
    (.of_finite fun p ↦ φ (heads p.1 + if p.2 then 1 else 0)) (.last n)
  have hsum (x : Fin (n + 1) → Bool) :
      heads (Fin.removeNth (.last n) x) + (if x (.last n) then 1 else 0) = heads x := by
    simp only [heads, Fin.sum_univ_castSucc, Fin.removeNth_last, Fin.init]
  simp only [hsum] at h
  simpa [mean, integral_coin] using h

lemma integral_heads : ∫ x, heads x ∂(Measure.pi fun _ : Fin 5 ↦ coin) = 1 / 2 := by
  change mean 5 (fun s ↦ s) = _
  simp only [mean_succ, mean_zero]
  norm_num

lemma variance_heads : Var[heads; Measure.pi fun _ : Fin 5 ↦ coin] = 9 / 20 := by
  rw [variance_eq_integral Measurable.of_discrete.aemeasurable, integral_heads]
  change mean 5 (fun s ↦ (s - 1 / 2) ^ 2) = _
  simp only [mean_succ, mean_zero]
  norm_num

lemma measureReal_heads :
    (Measure.pi fun _ : Fin 5 ↦ coin).real {x | 249 / 100 < heads x - 1 / 2} = 107 / 12500 := by
  rw [← integral_indicator_one .of_discrete]
  simp only [Set.indicator_apply, Set.mem_ofPred_eq, Pi.one_apply]
  change mean 5 (fun s ↦ if 249 / 100 < s - 1 / 2 then 1 else 0) = _
  simp only [mean_succ, mean_zero]
  norm_num

/-- The printed bound (4), with `M = 1` and `J = 0`, is below the probability that it bounds. -/
theorem exp_lt_measureReal_heads :
    exp (-(2 * (249 / 100) ^ 2) / (2 * Var[heads; Measure.pi fun _ : Fin 5 ↦ coin] + 0 ^ 2 / 2 +
      (2 * 1 / 3 + 0) * (249 / 100))) < (Measure.pi fun _ : Fin 5 ↦ coin).real
        {x | 249 / 100 < heads x - ∫ y, heads y ∂Measure.pi fun _ : Fin 5 ↦ coin} := by
  rw [integral_heads, variance_heads, measureReal_heads]
  refine (exp_le_exp.2 (by norm_num : _ ≤ -(24 / 5 : ℝ))).trans_lt ?_
  rw [exp_neg]
  refine inv_lt_of_inv_lt₀ (by norm_num) (lt_of_lt_of_le ?_ (sum_le_exp_of_nonneg (by norm_num) 10))
  norm_num [Finset.sum_range_succ, Nat.factorial]

end WeakInteractions.Errata
