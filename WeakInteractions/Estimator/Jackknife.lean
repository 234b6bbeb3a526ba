module

public import WeakInteractions.Estimator.SelfBounding
public import WeakInteractions.Estimator.SumSqDev

/-!
# The variance estimator of a symmetric statistic

For a symmetric statistic the estimator is the sum of squared deviations of the leave-one-out
values. It takes `n + 1` evaluations of `f`, and is self-bounding with half the general constant.

## Main statements

* `WeakInteractions.IsSymmetric.estimator_eq`
* `WeakInteractions.IsSymmetric.isSelfBounding_estimator`
-/

open Concentration Finset Function

public section

namespace WeakInteractions.IsSymmetric

variable {X : Type*} {n : ℕ} {f : (Fin n → X) → ℝ} {M J : ℝ}

lemma neg (hs : IsSymmetric f) : IsSymmetric fun x ↦ -f x := fun σ x ↦ congrArg Neg.neg (hs σ x)

/-- A symmetric statistic of all observations but one depends only on which is left out. -/
lemma apply_comp_eq (hs : IsSymmetric f) (x : Fin (n + 1) → X) {g : Fin n → Fin (n + 1)}
    (hg : Injective g) {i : Fin (n + 1)} (hi : ∀ k, g k ≠ i) :
    f (x ∘ g) = f (Fin.removeNth i x) := by
  choose σ hσ using fun k ↦ Fin.exists_succAbove_eq (hi k)
  obtain rfl : i.succAbove ∘ σ = g := funext hσ
  exact hs (.ofBijective σ hg.of_comp.bijective_of_finite) (Fin.removeNth i x)

lemma exchangeDiff_eq (hs : IsSymmetric f) (x : Fin (n + 1) → X) (j i : Fin (n + 1)) :
    exchangeDiff f x j i = f (Fin.removeNth j x) - f (Fin.removeNth i x) := by
  rw [exchangeDiff, ← hs.apply_comp_eq x (i := i) ((Equiv.swap i j).injective.comp
    j.succAbove_right_injective) fun k ↦ by simp [Equiv.swap_apply_eq_iff]]
  congr 2 with k
  simp only [Fin.removeNth, comp_apply, update_apply, Equiv.swap_apply_def, j.succAbove_ne k,
    if_false, apply_ite x]

lemma estimator_eq_sumSqDev (hs : IsSymmetric f) (x : Fin (n + 1) → X) :
    estimator f x = sumSqDev fun j ↦ f (Fin.removeNth j x) := by
  simp only [estimator_eq_sum, hs.exchangeDiff_eq]
  rw [sum_sum_sub_sq, Nat.cast_succ, mul_div_cancel_left₀ _ (by positivity)]

/-- For a symmetric statistic the estimator is a jackknife. -/
theorem estimator_eq (hs : IsSymmetric f) (x : Fin (n + 1) → X) :
    estimator f x = ∑ j, (f (Fin.removeNth j x) - leaveOneOutMean f x) ^ 2 := by
  simp only [hs.estimator_eq_sumSqDev, sumSqDev, dev, leaveOneOutMean, Nat.cast_succ]

private lemma estimator_sub_update_le (hs : IsSymmetric f) (hn : 0 < n) (h : SeminormsLE f M J)
    (x : Fin (n + 1) → X) (r : Fin (n + 1)) (y : X) :
    estimator f x - estimator f (update x r y) ≤
      (n + 1) / n * dev (fun j ↦ f (Fin.removeNth j x)) r ^ 2 +
        J / n * ∑ k, |dev (fun k ↦ f (Fin.removeNth (r.succAbove k) x)) k| := by
  have hle := sumSqDev_sub_le (γ := J / n) (F := fun k ↦ f (Fin.removeNth (r.succAbove k) x))
    (G := fun k ↦ f (Fin.removeNth (r.succAbove k) (update x r y))) fun k l ↦ by
      have := le_of_abs_le (abs_exchangeDiff_sub_le h x (r.succAbove_ne k) (r.succAbove_ne l) y)
      simp only [hs.exchangeDiff_eq] at this
      linarith
  have h₀ : 0 ≤ (n + 1) / n * dev (fun j ↦ f (Fin.removeNth j (update x r y))) r ^ 2 := by
    positivity
  simp only [hs.estimator_eq_sumSqDev, sumSqDev_eq_removeNth_add hn _ r]
  linarith

/-- The estimator of a symmetric statistic is self-bounding with the constant `(M + J) ^ 2`. -/
theorem isSelfBounding_estimator (hs : IsSymmetric f) (hn : 0 < n) (h : SeminormsLE f M J) :
    IsSelfBounding (estimator f) ((M + J) ^ 2) := by
  refine ⟨sq_nonneg _, estimator_nonneg, fun x ↦ ⟨_, estimator_sub_update_le hs hn h x, ?_⟩⟩
  rw [hs.estimator_eq_sumSqDev]
  refine sum_add_sq_le h.1 h.2 (sumSqDev_nonneg _) (sum_mul_dev_sq_sq_le hn fun j i ↦
    hs.exchangeDiff_eq x j i ▸ abs_exchangeDiff_le h x j i) ?_
  simp only [mul_pow, ← mul_sum]
  refine (mul_le_mul_of_nonneg_left (sum_sum_abs_dev_sq_le hn fun j ↦ f (Fin.removeNth j x))
    (sq_nonneg _)).trans_eq ?_
  field_simp

end WeakInteractions.IsSymmetric
