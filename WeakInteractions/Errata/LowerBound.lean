module

public import Concentration.Averaging
public import Concentration.Confidence
public import Concentration.Variance
public import WeakInteractions.Errata.Pair

/-!
# A counterexample to the lower side of Corollary 2

Maurer and Pontil state that each side of their Corollary 2 holds alone, with `log (1 / δ)`, for all
`δ` in `(0, 1)`. As `δ` tends to `1` the margin vanishes, and the lower side says that the estimator
is sometimes at most about the variance. But the estimator is unbiased for the Efron–Stein bound,
which is larger. For the order of two uniform observations it is almost surely at least `4 / 3`,
while the variance is at most `1`.

## Main statements

* `WeakInteractions.Errata.not_failsWithProbLE_le_sd`
-/

open Concentration Function MeasureTheory ProbabilityTheory Real

@[expose] public noncomputable section

namespace WeakInteractions.Errata

/-- The uniform law on `[0, 1]`. -/
def uniform : Measure ℝ := volume.restrict (Set.Icc 0 1)

instance : IsProbabilityMeasure uniform := ⟨by simp [uniform]⟩

/-- `-1` if `y < z`, and `1` otherwise. -/
def orderSign (y z : ℝ) : ℝ := if y < z then -1 else 1

lemma measurable_orderSign : Measurable fun x : Fin 2 → ℝ ↦ orderSign (x 0) (x 1) :=
  .ite (measurableSet_lt (measurable_pi_apply 0) (measurable_pi_apply 1)) measurable_const
    measurable_const

lemma abs_orderSign_sub_le (y z y' z' : ℝ) : |orderSign y z - orderSign y' z'| ≤ 2 := by
  unfold orderSign
  split_ifs <;> norm_num

lemma seminormsLE_orderSign : SeminormsLE (fun x : Fin 2 → ℝ ↦ orderSign (x 0) (x 1)) 2 4 := by
  refine seminormsLE_pair _ zero_le_two zero_le_four (fun _ _ _ ↦ abs_orderSign_sub_le ..)
    (fun _ _ _ ↦ abs_orderSign_sub_le ..) fun y y' z z' ↦ ?_
  unfold orderSign
  split_ifs <;> norm_num <;> linarith

lemma orderSign_swap {y z : ℝ} (h : y ≠ z) : orderSign z y = -orderSign y z := by
  obtain h | h := h.lt_or_gt <;> simp [orderSign, h, h.not_gt]

lemma le_estimator_orderSign {x : Fin 3 → ℝ} (h₁ : x 0 ≠ x 1) (h₂ : x 1 ≠ x 2) :
    4 / 3 ≤ estimator (fun x : Fin 2 → ℝ ↦ orderSign (x 0) (x 1)) x := by
  rw [estimator_pair, orderSign_swap h₁, orderSign_swap h₂]
  unfold orderSign
  split_ifs <;> norm_num

lemma ae_apply_ne {i j : Fin 3} (hij : i ≠ j) : ∀ᵐ x ∂Measure.pi fun _ ↦ uniform, x i ≠ x j := by
  refine ae_pi_of_ae_update (k := i)
    (measurableSet_eq_fun (measurable_pi_apply i) (measurable_pi_apply j)).compl fun x ↦ ?_
  simp only [update_self, update_of_ne hij.symm]
  exact ae_restrict_of_ae (volume.ae_ne (x j))

/-- The margin of Corollary 2 at `(a, b) = (4, 8)`, `n = 2` and `δ = 0.9999`. -/
private lemma margin_le : (8 / 2 + √(2 * 4 ^ 2 + 8 * 8 ^ 2)) / 2 * √(log (1 / (9999 / 10000))) ≤
    137 / 10 * (101 / 10000) := by
  have hK : √(2 * 4 ^ 2 + 8 * 8 ^ 2) ≤ 234 / 10 := sqrt_le_iff.2 (by norm_num)
  refine mul_le_mul (by linarith) (sqrt_le_iff.2 ⟨by norm_num, ?_⟩) (sqrt_nonneg _) (by norm_num)
  exact (log_le_sub_one_of_pos (by norm_num)).trans (by norm_num)

/-- At `δ = 0.9999`, the lower side of Corollary 2 fails almost surely. -/
theorem not_failsWithProbLE_le_sd :
    ¬FailsWithProbLE (Measure.pi fun _ ↦ uniform) (9999 / 10000) fun x ↦
      √(estimator (fun x : Fin 2 → ℝ ↦ orderSign (x 0) (x 1)) x) -
        (8 / 2 + √(2 * 4 ^ 2 + 8 * 8 ^ 2)) / 2 * √(log (1 / (9999 / 10000))) ≤
          √Var[fun x : Fin 2 → ℝ ↦ orderSign (x 0) (x 1); Measure.pi fun _ ↦ uniform] := by
  have hsd := sqrt_le_one.2 <| (variance_le_of_sub_le (μ := Measure.pi fun _ ↦ uniform)
    measurable_orderSign.aemeasurable fun _ _ ↦ le_of_abs_le (abs_orderSign_sub_le ..)).trans
    (by norm_num)
  refine fun h ↦ absurd (le_trans (measure_mono_ae (s := Set.univ) ?_) h) (by norm_num)
  filter_upwards [ae_apply_ne (i := 0) (j := 1) (by decide),
    ae_apply_ne (i := 1) (j := 2) (by decide)] with x h₁ h₂ _ hx
  linarith [margin_le,
    le_sqrt_of_sq_le (x := 23 / 20) (le_trans (by norm_num) (le_estimator_orderSign h₁ h₂))]

end WeakInteractions.Errata
