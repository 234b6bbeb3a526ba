module

public import Mathlib.Data.Fintype.Order
public import WeakInteractions.Errata.Pair

/-!
# A counterexample to the printed self-bounding inequality

The proof of Theorem 1 of Maurer and Pontil states that the variance estimator is self-bounding with
the constant `M ^ 2 + 4 * J ^ 2`, and in (16) that one observation lowers it by at most
`M ^ 2 / 2 + M * J`. Both fail for an additive statistic of two pairs of bits, with `M = 1`.

## Main statements

* `WeakInteractions.Errata.le_estimator_sub_iInf`: each observation lowers the estimator by `2 / 3`.
* `WeakInteractions.Errata.estimator_lt_sum_sq`: the self-bounding inequality fails.
-/

open Concentration Function

@[expose] public noncomputable section

namespace WeakInteractions.Errata

/-- The first bit of one observation plus the second bit of the other. -/
def bitSum (x : Fin 2 → Bool × Bool) : ℝ := (if (x 0).1 then 1 else 0) + if (x 1).2 then 1 else 0

/-- The sample `(00, 10, 11)`. -/
def bitSample : Fin 3 → Bool × Bool := ![(false, false), (true, false), (true, true)]

lemma seminormsLE_bitSum : SeminormsLE bitSum 1 0 := by
  refine seminormsLE_pair (fun y z : Bool × Bool ↦ (if y.1 then 1 else 0) + if z.2 then 1 else 0)
    zero_le_one le_rfl (fun y y' z ↦ ?_) (fun z z' y ↦ ?_) (by simp)
  all_goals split_ifs <;> norm_num

lemma estimator_bitSample : estimator bitSum bitSample = 1 := by
  refine (estimator_pair (fun y z ↦ bitSum ![y, z]) _).trans ?_
  simp only [bitSample, Matrix.cons_val]
  norm_num [bitSum]

lemma exists_estimator_update_bitSample (k : Fin 3) :
    ∃ y, estimator bitSum (update bitSample k y) = 1 / 3 := by
  use ![(true, true), (false, true), (false, false)] k
  refine (estimator_pair (fun y z ↦ bitSum ![y, z]) _).trans ?_
  obtain rfl | rfl | rfl : k = 0 ∨ k = 1 ∨ k = 2 := by omega
  all_goals
    simp only [update_apply, Fin.reduceEq, if_true, if_false, bitSample, Matrix.cons_val]
    norm_num [bitSum]

/-- Each observation lowers the estimator by at least `2 / 3`, where (16) allows `1 / 2`. -/
theorem le_estimator_sub_iInf (k : Fin 3) :
    2 / 3 ≤ estimator bitSum bitSample - ⨅ y, estimator bitSum (update bitSample k y) := by
  obtain ⟨y, hy⟩ := exists_estimator_update_bitSample k
  rw [estimator_bitSample, le_sub_comm]
  exact (Finite.ciInf_le _ y).trans (by rw [hy]; norm_num)

/-- The printed self-bounding inequality, with `M = 1` and `J = 0`, fails. -/
theorem estimator_lt_sum_sq : (1 ^ 2 + 4 * 0 ^ 2) * estimator bitSum bitSample <
    ∑ k, (estimator bitSum bitSample - ⨅ y, estimator bitSum (update bitSample k y)) ^ 2 := by
  refine lt_of_lt_of_le ?_
    (Finset.sum_le_sum fun k _ ↦ pow_le_pow_left₀ (by norm_num) (le_estimator_sub_iInf k) 2)
  norm_num [estimator_bitSample]

end WeakInteractions.Errata
