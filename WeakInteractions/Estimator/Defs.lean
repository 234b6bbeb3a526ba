module

public import Concentration.Seminorms
public import Mathlib.Algebra.BigOperators.Fin

/-!
# The variance estimator of Maurer and Pontil

For a statistic `f` of `n` observations, the estimator takes `n + 1` observations. It leaves one
out, puts it in the place of each of the others in turn, and adds up the squared changes in `f`.

## Main definitions

* `WeakInteractions.estimator`: the estimator, equation (10) of the paper.
* `WeakInteractions.exchangeDiff`: the changes in `f` whose squares it adds up.
* `WeakInteractions.leaveOneOutMean`: the mean of the `n + 1` leave-one-out values of `f`.
* `WeakInteractions.IsSymmetric`: `f` ignores the order of its arguments.

## References

* A. Maurer and M. Pontil, *Empirical bounds for functions with weak interactions* (2018)
-/

open Concentration Finset Function

@[expose] public noncomputable section

namespace WeakInteractions

variable {X : Type*} {n : ℕ} {f : (Fin n → X) → ℝ} {M J : ℝ}

/-- `f` ignores the order of its arguments. -/
def IsSymmetric (f : (Fin n → X) → ℝ) : Prop := ∀ (σ : Equiv.Perm (Fin n)) x, f (x ∘ σ) = f x

/-- The change in `f` when the observation `j`, which was left out, replaces the observation `i`. -/
def exchangeDiff (f : (Fin n → X) → ℝ) (x : Fin (n + 1) → X) (j i : Fin (n + 1)) : ℝ :=
  f (Fin.removeNth j x) - f (Fin.removeNth j (update x i (x j)))

/-- The variance estimator. It needs one observation more than `f` does. -/
def estimator (f : (Fin n → X) → ℝ) (x : Fin (n + 1) → X) : ℝ :=
  (∑ j, ∑ i ∈ univ.erase j,
    (f (Fin.removeNth j x) - f (Fin.removeNth j (update x i (x j)))) ^ 2) / (2 * (n + 1))

/-- The mean of the `n + 1` leave-one-out values of `f`. -/
def leaveOneOutMean (f : (Fin n → X) → ℝ) (x : Fin (n + 1) → X) : ℝ :=
  (∑ j, f (Fin.removeNth j x)) / (n + 1)

@[simp]
lemma exchangeDiff_self (x : Fin (n + 1) → X) (j : Fin (n + 1)) : exchangeDiff f x j j = 0 := by
  rw [exchangeDiff, update_eq_self, sub_self]

lemma exchangeDiff_succAbove (x : Fin (n + 1) → X) (j : Fin (n + 1)) (k : Fin n) :
    exchangeDiff f x j (j.succAbove k) =
      f (Fin.removeNth j x) - f (update (Fin.removeNth j x) k (x j)) := by
  rw [exchangeDiff, Fin.removeNth_update_succAbove]

lemma estimator_eq_sum (x : Fin (n + 1) → X) :
    estimator f x = (∑ j, ∑ i, exchangeDiff f x j i ^ 2) / (2 * (n + 1)) := by
  rw [estimator]
  congr 1
  exact sum_congr rfl fun j _ ↦ sum_erase _ (by simp)

lemma estimator_eq_sum_succAbove (x : Fin (n + 1) → X) :
    estimator f x = (∑ j, ∑ k, exchangeDiff f x j (j.succAbove k) ^ 2) / (2 * (n + 1)) := by
  rw [estimator_eq_sum]
  congr 1
  refine sum_congr rfl fun j _ ↦ ?_
  simp [Fin.sum_univ_succAbove _ j]

lemma estimator_nonneg (x : Fin (n + 1) → X) : 0 ≤ estimator f x := by
  rw [estimator_eq_sum]
  exact div_nonneg (sum_nonneg fun _ _ ↦ sum_nonneg fun _ _ ↦ sq_nonneg _) (by positivity)

@[simp]
lemma estimator_neg : estimator (fun x ↦ -f x) = estimator f := by
  ext x
  simp only [estimator, ← neg_sub', neg_sq]

@[simp]
lemma leaveOneOutMean_neg (x : Fin (n + 1) → X) :
    leaveOneOutMean (fun x ↦ -f x) x = -leaveOneOutMean f x := by
  simp only [leaveOneOutMean, sum_neg_distrib, neg_div]

lemma abs_exchangeDiff_le (h : SeminormsLE f M J) (x : Fin (n + 1) → X) (j i : Fin (n + 1)) :
    |exchangeDiff f x j i| ≤ M := by
  obtain rfl | hij := eq_or_ne i j
  · simpa using h.left_nonneg
  obtain ⟨k, rfl⟩ := Fin.exists_succAbove_eq hij
  rw [exchangeDiff_succAbove, abs_sub_comm]
  exact h.hasBoundedDifferences.norm_update_sub_le k _ _

lemma exchangeDiff_sq_le (h : SeminormsLE f M J) (x : Fin (n + 1) → X) (j i : Fin (n + 1)) :
    exchangeDiff f x j i ^ 2 ≤ M ^ 2 :=
  sq_le_sq.2 ((abs_exchangeDiff_le h x j i).trans (le_abs_self M))

/-- A third observation moves `exchangeDiff` by a mixed difference of `f`. -/
lemma abs_exchangeDiff_sub_le (h : SeminormsLE f M J) (x : Fin (n + 1) → X) {r j i : Fin (n + 1)}
    (hj : j ≠ r) (hi : i ≠ r) (y : X) :
    |exchangeDiff f x j i - exchangeDiff f (update x r y) j i| ≤ J / n := by
  obtain rfl | hij := eq_or_ne i j
  · simpa using div_nonneg h.right_nonneg n.cast_nonneg
  obtain ⟨k, rfl⟩ := Fin.exists_succAbove_eq hij
  obtain ⟨l, rfl⟩ := Fin.exists_succAbove_eq hj.symm
  rw [exchangeDiff_succAbove, exchangeDiff_succAbove, Fin.removeNth_update_succAbove,
    update_of_ne hj]
  simpa only [Fintype.card_fin, Real.norm_eq_abs] using
    h.norm_sub_sub_le (ne_of_apply_ne _ hi) (Fin.removeNth j x) (x j) y

/-- The estimator is at most `n * M ^ 2 / 2`. -/
lemma estimator_le (h : SeminormsLE f M J) (x : Fin (n + 1) → X) :
    estimator f x ≤ n * M ^ 2 / 2 := by
  rw [estimator_eq_sum_succAbove, div_le_iff₀ (by positivity)]
  refine (sum_le_sum fun j _ ↦ sum_le_sum fun k _ ↦ exchangeDiff_sq_le h x j _).trans_eq ?_
  simp only [sum_const, card_univ, Fintype.card_fin, nsmul_eq_mul, Nat.cast_succ]
  ring

end WeakInteractions
