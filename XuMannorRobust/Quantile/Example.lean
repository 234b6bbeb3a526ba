module

public import XuMannorRobust.Quantile.Bracket
public import XuMannorRobust.Standard.Example

/-!
# A pseudo-robust algorithm with fewer good points than observations

The majority vote on the sign, with a loss that grows with the size of the error. The loss is
constant on the predicted half-line only, so the good points are those of the majority.

## Main statements

* `XuMannorRobust.isPseudoRobust_majoritySign`
* `XuMannorRobust.brackets_majoritySign`: if nine tenths of the sample agree, then the median of
  the test loss lies between the training quantiles at the levels `0.3` and `0.7`.
* `XuMannorRobust.exists_majorityCount_lt`: such samples exist in which not every point is good.
-/

open Concentration MeasureTheory Set

@[expose] public noncomputable section

namespace XuMannorRobust

variable {n : ℕ}

/-- The loss is `0` on the predicted half-line, and the distance to it, capped at `1`, elsewhere. -/
def rampLoss (k : Fin 2) : ℝ → ℝ := (halfLine k)ᶜ.indicator fun z ↦ min |z| 1

/-- The number of sample points that have the sign of the majority. -/
def majorityCount (s : Fin n → ℝ) : ℕ := cellCount s (halfLine (majoritySign s))

theorem isLoss_rampLoss : IsLoss rampLoss 1 := by
  refine ⟨fun k ↦ .indicator (by fun_prop) (isPartition_halfLine.1 k).compl, fun k z ↦ ?_⟩
  by_cases h : z ∈ halfLine k <;> simp [rampLoss, h]

theorem cellCount_halfLine_add (s : Fin n → ℝ) :
    cellCount s (halfLine 0) + cellCount s (halfLine 1) = n := by
  exact_mod_cast (Fin.sum_univ_two _).symm.trans (isPartition_halfLine.sum_cellCount s)

theorem majorityCount_eq_max (s : Fin n → ℝ) :
    majorityCount s = max (cellCount s (halfLine 0)) (cellCount s (halfLine 1)) := by
  unfold majorityCount majoritySign
  split_ifs <;> omega

/-- With the ramp loss, the majority vote is pseudo robust at the points of the majority. -/
theorem isPseudoRobust_majoritySign (hn : 0 < n) :
    IsPseudoRobust rampLoss (majoritySign (n := n)) 2 0 majorityCount := by
  classical
  refine ⟨halfLine, isPartition_halfLine, fun s ↦
    ⟨?_, _, (cellCount_eq_card s (halfLine (majoritySign s))).symm, fun i hi k hk z hz ↦ ?_⟩⟩
  · have := cellCount_halfLine_add s
    rw [majorityCount_eq_max]
    omega
  · obtain rfl : majoritySign s = k :=
      (mem_halfLine.1 (Finset.mem_filter.1 hi).2).trans (mem_halfLine.1 hk).symm
    simp [rampLoss, hk, hz]

/-- If nine tenths of the sample agree, then the level conditions of Theorem 5 hold for the median,
with the printed deviation term. -/
theorem deviation_add_le_of_majorityCount (hn : 1400 ≤ n) {s : Fin n → ℝ}
    (hs : 9 * n ≤ 10 * majorityCount s) :
    deviation 2 n (1 / 32) + (n - majorityCount s) / n ≤ 1 / 5 := by
  have hs' : (9 * n : ℝ) ≤ 10 * majorityCount s := mod_cast hs
  have : (n - majorityCount s : ℝ) / n ≤ 1 / 10 :=
    div_le_of_le_mul₀ n.cast_nonneg (by norm_num) (by linarith)
  linarith [deviation_two_le hn]

/-- Theorem 5 for the median of the test loss of the majority vote. -/
theorem brackets_majoritySign (μ : Measure ℝ) [IsProbabilityMeasure μ] (hn : 1400 ≤ n) :
    FailsWithProbLE (sampleLaw μ n) (1 / 32) fun s ↦ 9 * n ≤ 10 * majorityCount s →
      Brackets ((empiricalMeasure s).map (rampLoss (majoritySign s)))
        (μ.map (rampLoss (majoritySign s))) (1 / 2) (1 / 5) 0 := by
  refine ((isPseudoRobust_majoritySign (by omega)).brackets isLoss_rampLoss (by norm_num)).mono
    fun s h hs ↦ h _ _ ?_ (by norm_num) (by norm_num)
  linarith [deviation_add_le_of_majorityCount hn hs, deviation_nonneg 2 n (1 / 32)]

/-- A sample with one negative point has a majority of nine tenths that is not unanimous. -/
theorem exists_majorityCount_lt (hn : 10 ≤ n) :
    ∃ s : Fin n → ℝ, 9 * n ≤ 10 * majorityCount s ∧ majorityCount s < n := by
  let s (i : Fin n) : ℝ := if i = ⟨0, by omega⟩ then -1 else 1
  have h₀ : cellCount s (halfLine 0) = 1 := by
    refine ncard_eq_one.2 ⟨⟨0, by omega⟩, Set.ext fun i ↦ ?_⟩
    by_cases h : i = ⟨0, by omega⟩ <;> simp [s, halfLine, h]
  have := cellCount_halfLine_add s
  refine ⟨s, ?_⟩
  rw [majorityCount_eq_max]
  omega

end XuMannorRobust
