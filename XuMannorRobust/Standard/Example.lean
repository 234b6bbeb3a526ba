module

public import XuMannorRobust.Standard.Generalization

/-!
# A robust algorithm: the majority vote on the sign

The algorithm predicts the sign that most of the sample has, and pays `1` for a wrong prediction.
It is `(2, 0)`-robust. From `1400` observations on, its generalization gap is at most `1 / 20` with
probability at least `31 / 32`, where the trivial bound is `1`.

## Main statements

* `XuMannorRobust.isRobust_majoritySign`
* `XuMannorRobust.gap_majoritySign_le`
-/

open Concentration MeasureTheory Real Set

@[expose] public noncomputable section

namespace XuMannorRobust

variable {n : ℕ}

/-- The negative and the nonnegative reals. -/
def halfLine (k : Fin 2) : Set ℝ := if k = 0 then Iio 0 else Ici 0

/-- The half-line that holds most of the sample. -/
def majoritySign (s : Fin n → ℝ) : Fin 2 :=
  if cellCount s (halfLine 0) ≤ cellCount s (halfLine 1) then 1 else 0

/-- The loss is `0` on the predicted half-line and `1` on the other. -/
def signLoss (k : Fin 2) : ℝ → ℝ := (halfLine k)ᶜ.indicator 1

theorem mem_halfLine {k : Fin 2} {z : ℝ} : z ∈ halfLine k ↔ k = if z < 0 then 0 else 1 := by
  rcases lt_or_ge z 0 with h | h
  · fin_cases k <;> simp [halfLine, h]
  · fin_cases k <;> simp [halfLine, h, h.not_gt]

theorem isPartition_halfLine : IsPartition halfLine := by
  refine ⟨fun k ↦ ?_, fun j k hjk ↦ disjoint_left.2 fun z hj hk ↦ ?_,
    iUnion_eq_univ_iff.2 fun z ↦ ⟨_, mem_halfLine.2 rfl⟩⟩
  · unfold halfLine
    split_ifs
    exacts [measurableSet_Iio, measurableSet_Ici]
  · exact hjk ((mem_halfLine.1 hj).trans (mem_halfLine.1 hk).symm)

/-- The output depends on the sample. -/
theorem majoritySign_const (hn : 0 < n) (z : ℝ) :
    majoritySign (fun _ : Fin n ↦ z) = if z < 0 then 0 else 1 := by
  by_cases h : z < 0 <;> simp [majoritySign, cellCount, mem_halfLine, h, hn.ne']

/-- No hypothesis has a constant loss. -/
theorem signLoss_one_ne (k : Fin 2) : signLoss k 1 ≠ signLoss k (-1) := by
  fin_cases k <;> simp [signLoss, halfLine]

theorem isLoss_signLoss : IsLoss signLoss 1 :=
  ⟨fun k ↦ measurable_one.indicator (isPartition_halfLine.1 k).compl,
    fun _ ↦ indicator_one_mem_Icc _⟩

theorem closeOnCell_signLoss (h : Fin 2) (x : ℝ) : CloseOnCell halfLine (signLoss h) x 0 := by
  intro k hx z hz
  have : x ∈ halfLine h ↔ z ∈ halfLine h := by
    rw [mem_halfLine, mem_halfLine, ← mem_halfLine.1 hx, ← mem_halfLine.1 hz]
  by_cases hz : z ∈ halfLine h <;> simp [signLoss, this, hz]

/-- The majority vote is `(2, 0)`-robust. -/
theorem isRobust_majoritySign : IsRobust signLoss (majoritySign (n := n)) 2 0 :=
  ⟨halfLine, isPartition_halfLine, fun _ _ ↦ closeOnCell_signLoss _ _⟩

theorem deviation_two_le (hn : 1400 ≤ n) : deviation 2 n (1 / 32) ≤ 1 / 10 := by
  have hn' : (1400 : ℝ) ≤ n := mod_cast hn
  rw [deviation, sqrt_le_left (by norm_num), div_le_iff₀ (by linarith),
    (by norm_num : (1 / (1 / 32) : ℝ) = 2 ^ 5), log_pow]
  push_cast
  linarith [log_le_sub_one_of_pos two_pos]

/-- Theorem 1 bounds the gap of the majority vote by a twentieth of the trivial bound. -/
theorem gap_majoritySign_le (μ : Measure ℝ) [IsProbabilityMeasure μ] (hn : 1400 ≤ n) :
    FailsWithProbLE (sampleLaw μ n) (1 / 32) fun s ↦
      gap μ signLoss (majoritySign s) s ≤ 1 / 20 := by
  refine (isRobust_majoritySign.gap_le isLoss_signLoss (by omega) (by norm_num)).mono fun s hs ↦ ?_
  rw [Pi.zero_apply] at hs
  linarith [deviation_two_le hn]

end XuMannorRobust
