module

public import Concentration.Oscillation
public import Mathlib.Algebra.BigOperators.Field
public import Mathlib.Algebra.BigOperators.Fin
public import Mathlib.Algebra.Order.Chebyshev

/-!
# The sum of squared deviations of finitely many numbers

## Main definitions

* `WeakInteractions.dev F j`: the deviation of `F j` from the mean of `F`.
* `WeakInteractions.sumSqDev F`: the sum of the squared deviations.

## Main statements

* `WeakInteractions.sumSqDev_eq_removeNth_add`: the effect of removing one number.
* `WeakInteractions.sumSqDev_sub_le`: the effect of a perturbation of small oscillation.
-/

open Concentration Finset

@[expose] public noncomputable section

namespace WeakInteractions

variable {n : ℕ} {M γ : ℝ}

/-- The deviation of `F j` from the mean of `F`. -/
def dev (F : Fin n → ℝ) (j : Fin n) : ℝ := F j - (∑ i, F i) / n

/-- The sum of the squared deviations from the mean. -/
def sumSqDev (F : Fin n → ℝ) : ℝ := ∑ j, dev F j ^ 2

lemma sumSqDev_nonneg (F : Fin n → ℝ) : 0 ≤ sumSqDev F := sum_nonneg fun _ _ ↦ sq_nonneg _

lemma sum_dev (F : Fin n → ℝ) : ∑ j, dev F j = 0 := by
  obtain rfl | hn := n.eq_zero_or_pos
  · simp
  simp only [dev, sum_sub_distrib, Fin.sum_const, nsmul_eq_mul]
  rw [mul_div_cancel₀ _ (by positivity), sub_self]

lemma sum_sub_sq (F : Fin n → ℝ) (c : ℝ) :
    ∑ j, (F j - c) ^ 2 = sumSqDev F + n * (c - (∑ i, F i) / n) ^ 2 := by
  have h j : F j - c = dev F j - (c - (∑ i, F i) / n) := by rw [dev]; ring
  generalize c - (∑ i, F i) / n = d at h ⊢
  simp only [h, sub_sq, sum_add_distrib, sum_sub_distrib, ← sum_mul, ← mul_sum, sum_dev,
    Fin.sum_const, nsmul_eq_mul, sumSqDev]
  ring

lemma sum_sum_sub_sq (F : Fin n → ℝ) : ∑ j, ∑ i, (F j - F i) ^ 2 = 2 * n * sumSqDev F := by
  have h j : ∑ i, (F j - F i) ^ 2 = sumSqDev F + n * dev F j ^ 2 := by
    simp only [sub_sq_comm (F j) (F _)]
    exact sum_sub_sq F (F j)
  simp only [h, sum_add_distrib, Fin.sum_const, nsmul_eq_mul, ← mul_sum]
  rw [← sumSqDev]
  ring

lemma abs_sub_mean_le (hn : 0 < n) {F : Fin n → ℝ} {c : ℝ} (h : ∀ i, |c - F i| ≤ M) :
    |c - (∑ i, F i) / n| ≤ M := by
  have hn : (0 : ℝ) < n := by positivity
  rw [sub_div' hn.ne', abs_div, abs_of_pos hn, div_le_iff₀ hn]
  simpa [mul_comm] using (abs_sum_le_sum_abs _ univ).trans (sum_le_sum fun i _ ↦ h i)

lemma dev_eq_mul (hn : 0 < n) (F : Fin (n + 1) → ℝ) (r : Fin (n + 1)) :
    dev F r = n / (n + 1) * (F r - (∑ k, F (r.succAbove k)) / n) := by
  rw [dev, Fin.sum_univ_succAbove _ r, Nat.cast_succ]
  field_simp
  ring

/-- The effect of removing one number on the sum of squared deviations. -/
lemma sumSqDev_eq_removeNth_add (hn : 0 < n) (F : Fin (n + 1) → ℝ) (r : Fin (n + 1)) :
    sumSqDev F = sumSqDev (fun k ↦ F (r.succAbove k)) + (n + 1) / n * dev F r ^ 2 := by
  rw [sumSqDev, Fin.sum_univ_succAbove _ r]
  simp only [dev]
  rw [sum_sub_sq, Fin.sum_univ_succAbove _ r, Nat.cast_succ]
  field_simp
  ring

/-- A perturbation that oscillates by at most `γ` lowers the sum of squared deviations by at most
`γ` times the sum of absolute deviations. -/
lemma sumSqDev_sub_le {F G : Fin n → ℝ} (h : ∀ j i, F j - G j - (F i - G i) ≤ γ) :
    sumSqDev F - sumSqDev G ≤ γ * ∑ j, |dev F j| := by
  obtain ⟨a, ha⟩ := exists_forall_mem_Icc_of_sub_le h
  obtain ⟨c, hc⟩ : ∃ c, ∀ j, |dev F j - dev G j - c| ≤ γ / 2 :=
    ⟨a + γ / 2 - (∑ i, F i) / n + (∑ i, G i) / n, fun j ↦ by
      rw [abs_le, dev, dev]
      constructor <;> linarith [(ha j).1, (ha j).2]⟩
  have hj j : dev F j ^ 2 - dev G j ^ 2 ≤ γ * |dev F j| + 2 * c * dev F j := by
    linarith [sq_nonneg (dev F j - dev G j), le_of_abs_le ((abs_mul (dev F j) _).trans_le
      (mul_le_mul_of_nonneg_left (hc j) (abs_nonneg _)))]
  simpa only [sumSqDev, sum_sub_distrib, sum_add_distrib, ← mul_sum, sum_dev, mul_zero, add_zero]
    using sum_le_sum (s := univ) fun j _ ↦ hj j

lemma mul_dev_sq_le (hn : 0 < n) {F : Fin (n + 1) → ℝ} (h : ∀ j i, |F j - F i| ≤ M)
    (r : Fin (n + 1)) : (n + 1) / n * dev F r ^ 2 ≤ n / (n + 1) * M ^ 2 := by
  have hle := sq_le_sq.2 ((abs_sub_mean_le hn fun k ↦ h r (r.succAbove k)).trans (le_abs_self M))
  refine le_of_eq_of_le ?_ (mul_le_mul_of_nonneg_left hle (by positivity))
  rw [dev_eq_mul hn]
  field_simp

lemma sum_mul_dev_sq_sq_le (hn : 0 < n) {F : Fin (n + 1) → ℝ} (h : ∀ j i, |F j - F i| ≤ M) :
    ∑ r, ((n + 1) / n * dev F r ^ 2) ^ 2 ≤ M ^ 2 * sumSqDev F := by
  rw [sumSqDev, mul_sum]
  refine sum_le_sum fun r _ ↦ (sq _).trans_le <|
    (mul_le_mul_of_nonneg_right (mul_dev_sq_le hn h r) (by positivity)).trans_eq ?_
  field_simp

lemma sum_sum_abs_dev_sq_le (hn : 0 < n) (F : Fin (n + 1) → ℝ) :
    ∑ r : Fin (n + 1), (∑ k, |dev (fun k ↦ F (r.succAbove k)) k|) ^ 2 ≤ n ^ 2 * sumSqDev F := by
  have h (r : Fin (n + 1)) : (∑ k, |dev (fun k ↦ F (r.succAbove k)) k|) ^ 2 ≤
      n * sumSqDev F - (n + 1) * dev F r ^ 2 := by
    refine sq_sum_le_card_mul_sum_sq.trans_eq ?_
    rw [sumSqDev_eq_removeNth_add hn F r]
    simp only [sq_abs, card_univ, Fintype.card_fin, sumSqDev]
    field_simp
    ring
  refine (sum_le_sum fun r _ ↦ h r).trans ?_
  rw [sum_sub_distrib, Fin.sum_const, ← mul_sum, ← sumSqDev, nsmul_eq_mul, Nat.cast_succ]
  linarith [sumSqDev_nonneg F]

end WeakInteractions
