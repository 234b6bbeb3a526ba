module

public import WeakInteractions.Normal.Kernel

/-!
# Rates of normal approximation under weak interactions

Below, `σ ^ 2` is the variance of `f`, `S ^ 2` its Efron–Stein bound, and `d` the Wasserstein
distance between the standardized `f` and the standard normal law.

## Main statements

* `WeakInteractions.normalDistLE_div_sqrt_variance`: `d ≤ 2 * (2 * M + J) / (3 * σ)`.
* `WeakInteractions.normalDistLE_div_sqrt_efronStein`: `d ≤ 3 * (2 * M + J) / (4 * S)`.
* `WeakInteractions.normalDistLE_sqrt_card`: the first term of Theorem 3 of Maurer and Pontil is a
  bound on its own.
* `WeakInteractions.normalDistLE_of_rpow_le`: the same for their Corollary 4.
* `WeakInteractions.eventually_normalDistLE`: `d` tends to `0` if `σ ≥ C * n ^ (-p)` with `p < 1`.
  Corollary 4 gives this for `p < 2 / 3` only.

## References

* A. Maurer and M. Pontil, *Empirical bounds for functions with weak interactions* (2018)
-/

open Concentration Filter MeasureTheory ProbabilityTheory Real

public section

namespace WeakInteractions

section Fintype

variable {ι : Type*} [Fintype ι] [DecidableEq ι] {X : ι → Type*} [∀ i, MeasurableSpace (X i)]
  {μ : ∀ i, Measure (X i)} [∀ i, IsProbabilityMeasure (μ i)] {f : (∀ i, X i) → ℝ} {M J : ℝ}

/-- A function is close to normal as soon as its standard deviation dominates its seminorms. -/
theorem normalDistLE_div_sqrt_variance (h : SeminormsLE f M J) (hf : Measurable f)
    (hσ : 0 < √Var[f; Measure.pi μ]) :
    NormalDistLE (Measure.pi μ) f (2 * (2 * M + J) / (3 * √Var[f; Measure.pi μ])) := by
  have hM := h.left_nonneg
  have hJ := h.right_nonneg
  rcases le_total (9 / 4 * √Var[f; Measure.pi μ]) J with hle | hle
  · exact (normalDistLE_of_variance_pos (h.bddMeasurable hf).memLp hσ).mono
      ((le_div_iff₀ (by positivity)).2 (by linarith))
  have hS : √(efronStein μ f) ≤ 7 / 6 * √Var[f; Measure.pi μ] := by
    rw [sqrt_le_left (by positivity)]
    linarith [h.efronStein_le (μ := μ) hf, pow_le_pow_left₀ hJ hle 2,
      sq_sqrt (variance_nonneg f (Measure.pi μ)), variance_nonneg f (Measure.pi μ)]
  refine (normalDistLE_efronStein h hf hσ).mono ?_
  grw [hS]
  rw [div_le_div_iff₀ (by positivity) (by positivity)]
  linarith [mul_nonneg hM (sq_nonneg √Var[f; Measure.pi μ])]

/-- A function whose Efron–Stein bound is positive is not almost surely constant. -/
theorem variance_pos_of_efronStein_pos (hf : BddMeasurable f) (hS : 0 < efronStein μ f) :
    0 < Var[f; Measure.pi μ] := by
  contrapose! hS
  rw [efronStein_eq_sum hf]
  refine Finset.sum_nonpos fun k _ ↦ ?_
  linarith [variance_eq_add (μ := μ) hf k, variance_nonneg (coordAvg μ k f) (Measure.pi μ)]

/-- The distance to the normal law in terms of the Efron–Stein bound, which can be estimated. -/
theorem normalDistLE_div_sqrt_efronStein (h : SeminormsLE f M J) (hf : Measurable f)
    (hS : 0 < √(efronStein μ f)) :
    NormalDistLE (Measure.pi μ) f (3 * (2 * M + J) / (4 * √(efronStein μ f))) := by
  have hM := h.left_nonneg
  have hJ := h.right_nonneg
  have hσ := sqrt_pos.2 (variance_pos_of_efronStein_pos (h.bddMeasurable hf) (sqrt_pos.1 hS))
  rcases le_total (17 / 9 * √(efronStein μ f)) J with hle | hle
  · exact (normalDistLE_of_variance_pos (h.bddMeasurable hf).memLp hσ).mono
      ((le_div_iff₀ (by positivity)).2 (by linarith))
  have hsq : √(efronStein μ f) ^ 2 ≤ 21 / 16 * √Var[f; Measure.pi μ] ^ 2 := by
    linarith [h.efronStein_le (μ := μ) hf, pow_le_pow_left₀ hJ hle 2,
      sq_sqrt (variance_nonneg f (Measure.pi μ)), variance_nonneg f (Measure.pi μ),
      sq_sqrt (efronStein_nonneg (μ := μ) (f := f))]
  refine (normalDistLE_efronStein h hf hσ).mono ?_
  rw [div_le_div_iff₀ (by positivity) (by positivity)]
  linarith [mul_le_mul_of_nonneg_left hsq hM, mul_le_mul_of_nonneg_left hsq hJ,
    mul_nonneg hM (sq_nonneg √Var[f; Measure.pi μ])]

/-- Theorem 3 of Maurer and Pontil, without its second term. -/
theorem normalDistLE_sqrt_card (h : SeminormsLE f M J) (hf : Measurable f)
    (hσ : 0 < √Var[f; Measure.pi μ]) :
    NormalDistLE (Measure.pi μ) f
      (√(Fintype.card ι) * M * (J + M) / √Var[f; Measure.pi μ] ^ 2) := by
  have hM := h.left_nonneg
  have hJ := h.right_nonneg
  have hS : √(efronStein μ f) ≤ √(Fintype.card ι) * (M / 2) := by
    rw [sqrt_le_left (by positivity), mul_pow, sq_sqrt (Nat.cast_nonneg _)]
    linarith [h.efronStein_le_card_mul (μ := μ) hf]
  refine (normalDistLE_efronStein h hf hσ).mono (div_le_div_of_nonneg_right ?_ (sq_nonneg _))
  grw [hS]
  have : 0 ≤ √(Fintype.card ι) * M := by positivity
  linarith [mul_nonneg this hM, mul_nonneg this hJ]

end Fintype

variable {X : Type*} [MeasurableSpace X] {a b C p : ℝ}

section Fin

variable {n : ℕ} {μ : Fin n → Measure X} [∀ i, IsProbabilityMeasure (μ i)] {f : (Fin n → X) → ℝ}
  {M J : ℝ}

/-- Corollary 4 of Maurer and Pontil, without its second term and with `1 / 2 ≤ p` explicit. -/
theorem normalDistLE_of_rpow_le (h : SeminormsLE f M J) (hf : Measurable f) (hn : 0 < n)
    (hC : 0 < C) (hp : 1 / 2 ≤ p) (hσ : C * (n : ℝ) ^ (-p) ≤ √Var[f; Measure.pi μ]) :
    NormalDistLE (Measure.pi μ) f
      (C * (n * M) * (n * M + n * J) / (C ^ 3 * (n : ℝ) ^ (2 - 3 * p))) := by
  have hM := h.left_nonneg
  have hJ := h.right_nonneg
  have hn' : (0 : ℝ) < n := by positivity
  have hq : √n ≤ (n : ℝ) ^ p :=
    (sqrt_eq_rpow _).trans_le (rpow_le_rpow_of_exponent_le (mod_cast hn) hp)
  refine (normalDistLE_sqrt_card h hf (lt_of_lt_of_le (by positivity) hσ)).mono ?_
  calc _ ≤ (n : ℝ) ^ p * M * (J + M) / (C * (n : ℝ) ^ (-p)) ^ 2 := by
        rw [Fintype.card_fin]
        gcongr
    _ = _ := by
      rw [rpow_sub hn', mul_comm 3 p, rpow_mul hn'.le, rpow_neg hn'.le, rpow_ofNat, rpow_ofNat]
      field

/-- If `σ ≥ C * n ^ (-p)`, then the distance to the normal law is of order `n ^ (p - 1)`. -/
theorem normalDistLE_mul_rpow (h : HasWeakInteractions f a b) (hf : Measurable f) (hn : 0 < n)
    (hC : 0 < C) (hσ : C * (n : ℝ) ^ (-p) ≤ √Var[f; Measure.pi μ]) :
    NormalDistLE (Measure.pi μ) f (2 * (2 * a + b) / (3 * C) * (n : ℝ) ^ (p - 1)) := by
  have h := hasWeakInteractions_fin_iff.1 h
  have hn' : (0 : ℝ) < n := by positivity
  refine (normalDistLE_div_sqrt_variance h hf (lt_of_lt_of_le (by positivity) hσ)).mono <|
    (div_le_div_of_nonneg_left (by linarith [h.1, h.2]) (by positivity)
      (mul_le_mul_of_nonneg_left hσ zero_le_three)).trans_eq ?_
  rw [rpow_sub_one hn'.ne', rpow_neg hn'.le]
  field

end Fin

/-- **A central limit theorem.** For a sequence of functions with `(a, b)`-weak interactions whose
standard deviations are at least `C * n ^ (-p)` with `p < 1`, the Wasserstein distance to the normal
law tends to `0`. -/
theorem eventually_normalDistLE {μ : ∀ n, Fin n → Measure X} [∀ n i, IsProbabilityMeasure (μ n i)]
    {f : ∀ n, (Fin n → X) → ℝ} (h : ∀ᶠ n in atTop, HasWeakInteractions (f n) a b)
    (hf : ∀ n, Measurable (f n)) (hC : 0 < C) (hp : p < 1)
    (hσ : ∀ᶠ n : ℕ in atTop, C * (n : ℝ) ^ (-p) ≤ √Var[f n; Measure.pi (μ n)]) {ε : ℝ}
    (hε : 0 < ε) : ∀ᶠ n in atTop, NormalDistLE (Measure.pi (μ n)) (f n) ε := by
  have hlim := ((tendsto_rpow_neg_atTop (sub_pos.2 hp)).comp tendsto_natCast_atTop_atTop).const_mul
    (2 * (2 * a + b) / (3 * C))
  rw [mul_zero, neg_sub] at hlim
  filter_upwards [h, hσ, eventually_gt_atTop 0, hlim.eventually_le_const hε] with n h hσ hn hle
  exact (normalDistLE_mul_rpow h (hf n) hn hC hσ).mono hle

end WeakInteractions
