module

public import Mathlib.Algebra.BigOperators.Ring.Finset
public import Mathlib.Data.Fintype.BigOperators
public import Mathlib.Data.Real.Basic
public import Mathlib.Tactic.FieldSimp
public import Mathlib.Tactic.Ring

/-!
# Shapley weights

If the elements of a finite type are added to the empty set in a random order, then the step from
`A` to `insert j A` occurs with probability `shapleyWeight A`. So the increments of a set function,
with these weights, telescope.

## Main statements

* `Concentration.sum_shapleyWeight_mul_sub`: the telescoping sum.
* `Concentration.sum_shapleyWeight_mul`: the steps that add a given element have total weight `1`.
-/

open Finset

@[expose] public noncomputable section

namespace Concentration

variable {ι : Type*} [Fintype ι]

/-- The probability that a random order lists the elements of `A` and then a given other one. -/
def shapleyWeight (A : Finset ι) : ℝ := ((Fintype.card ι).choose #A * (Fintype.card ι - #A) : ℝ)⁻¹

theorem shapleyWeight_nonneg (A : Finset ι) : 0 ≤ shapleyWeight A :=
  inv_nonneg.2 (mul_nonneg (Nat.cast_nonneg _) (sub_nonneg.2 (mod_cast A.card_le_univ)))

variable [DecidableEq ι]

/-- The pairs of a set and an element outside it. -/
def insertions (ι : Type*) [Fintype ι] [DecidableEq ι] : Finset (Σ _ : Finset ι, ι) :=
  univ.sigma fun A ↦ Aᶜ

@[simp]
theorem mem_insertions {q : Σ _ : Finset ι, ι} : q ∈ insertions ι ↔ q.2 ∉ q.1 := by
  simp [insertions]

private theorem sum_shapleyWeight_mul_fst (Θ : Finset ι → ℝ) :
    ∑ q ∈ insertions ι, shapleyWeight q.1 * Θ q.1 =
      ∑ A, Θ A / (Fintype.card ι).choose #A - Θ univ := by
  rw [insertions, sum_sigma, ← Fintype.sum_ite_eq' univ Θ, ← sum_sub_distrib]
  refine sum_congr rfl fun A _ ↦ ?_
  split_ifs with hA
  · simp [hA]
  have : (Fintype.card ι - #A : ℝ) ≠ 0 :=
    sub_ne_zero.2 (mod_cast ((card_lt_iff_ne_univ A).2 hA).ne')
  simp only [sum_const, card_compl, nsmul_eq_mul, Nat.cast_sub A.card_le_univ, shapleyWeight,
    sub_zero]
  field_simp

theorem shapleyWeight_eq_of_notMem {A : Finset ι} {j : ι} (hj : j ∉ A) :
    shapleyWeight A = ((Fintype.card ι).choose #(insert j A) * #(insert j A) : ℝ)⁻¹ := by
  rw [shapleyWeight, card_insert_of_notMem hj, ← Nat.cast_sub A.card_le_univ, ← Nat.cast_mul,
    ← Nat.cast_mul, Nat.choose_succ_right_eq]

private theorem sum_shapleyWeight_mul_insert (Θ : Finset ι → ℝ) :
    ∑ q ∈ insertions ι, shapleyWeight q.1 * Θ (insert q.2 q.1) =
      ∑ A, Θ A / (Fintype.card ι).choose #A - Θ ∅ := by
  trans ∑ q ∈ univ.sigma fun B : Finset ι ↦ B, ((Fintype.card ι).choose #q.1 * #q.1 : ℝ)⁻¹ * Θ q.1
  · refine sum_nbij' (fun q ↦ ⟨insert q.2 q.1, q.2⟩) (fun q ↦ ⟨q.1.erase q.2, q.2⟩) (by simp)
      (by simp) (by simp +contextual) (by simp +contextual) fun q hq ↦ ?_
    rw [shapleyWeight_eq_of_notMem (mem_insertions.1 hq)]
  rw [sum_sigma, ← Fintype.sum_ite_eq' ∅ Θ, ← sum_sub_distrib]
  refine sum_congr rfl fun A _ ↦ ?_
  split_ifs with hA
  · simp [hA]
  have : (#A : ℝ) ≠ 0 := by simpa
  simp only [sum_const, nsmul_eq_mul, sub_zero]
  field_simp

/-- The increments of a set function, with the Shapley weights, telescope. -/
theorem sum_shapleyWeight_mul_sub (Θ : Finset ι → ℝ) :
    ∑ q ∈ insertions ι, shapleyWeight q.1 * (Θ q.1 - Θ (insert q.2 q.1)) = Θ ∅ - Θ univ := by
  simp only [mul_sub, sum_sub_distrib, sum_shapleyWeight_mul_fst, sum_shapleyWeight_mul_insert,
    sub_sub_sub_cancel_left]

/-- The steps that add a given element have total weight `1`. -/
theorem sum_shapleyWeight_mul (c : ι → ℝ) :
    ∑ q ∈ insertions ι, shapleyWeight q.1 * c q.2 = ∑ j, c j := by
  refine (sum_congr rfl fun q hq ↦ ?_).trans
    ((sum_shapleyWeight_mul_sub fun A ↦ -∑ j ∈ A, c j).trans (by simp))
  rw [sum_insert (mem_insertions.1 hq)]
  ring

end Concentration
