module

public import Mathlib.Algebra.Order.BigOperators.Group.Finset
public import Mathlib.Data.Real.Basic

/-!
# Self-bounding functions

A nonnegative function `Z` of several variables is self-bounding with constant `A` if the squares of
the amounts by which each argument can lower it add up to at most `A * Z`. We use upper bounds on
these amounts, so that no infimum has to be attained or measurable.

## Main definitions

* `Concentration.IsSelfBounding Z A`
-/

open Function

public section

namespace Concentration

variable {ι : Type*} [Fintype ι] [DecidableEq ι] {X : ι → Type*} {Z : (∀ i, X i) → ℝ} {A A' : ℝ}

/-- `Z` is nonnegative, and at each point `x` a change of the `k`-th argument lowers it by at most
some `d k`, where `∑ k, d k ^ 2 ≤ A * Z x`. -/
structure IsSelfBounding (Z : (∀ i, X i) → ℝ) (A : ℝ) : Prop where
  const_nonneg : 0 ≤ A
  nonneg : ∀ x, 0 ≤ Z x
  exists_sum_sq_le : ∀ x, ∃ d : ι → ℝ,
    (∀ k y, Z x - Z (update x k y) ≤ d k) ∧ ∑ k, d k ^ 2 ≤ A * Z x

lemma IsSelfBounding.mono (h : IsSelfBounding Z A) (hA : A ≤ A') : IsSelfBounding Z A' :=
  ⟨h.1.trans hA, h.2, fun x ↦ (h.3 x).imp fun _ hd ↦
    ⟨hd.1, hd.2.trans (mul_le_mul_of_nonneg_right hA (h.2 x))⟩⟩

end Concentration
