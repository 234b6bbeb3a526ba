module

public import XuMannorRobust.Standard.Example
public import XuMannorRobust.WeakRobust.Basic

/-!
# A learning method that generalizes, and one that does not

Both depend on the sample, and both are judged under the uniform law on `[-1 / 2, 1 / 2]` along the
training sequence `1 / 2, -1 / 2, 1 / 2, …`.

## Main statements

* `XuMannorRobust.isWeaklyRobust_majoritySign`: the majority vote on the sign generalizes, and so is
  weakly robust.
* `XuMannorRobust.not_isWeaklyRobust_memorize`: a method that learns its sample by heart is neither.
-/

open Concentration Filter MeasureTheory Set Topology

@[expose] public noncomputable section

namespace XuMannorRobust

variable {n : ℕ}

/-- The uniform law on `[-1 / 2, 1 / 2]`. -/
def centeredUniform : Measure ℝ := volume.restrict (Icc (-1 / 2 : ℝ) (1 / 2))

instance : IsProbabilityMeasure centeredUniform := ⟨by norm_num [centeredUniform]⟩

instance : NullSingletonClass centeredUniform := by
  unfold centeredUniform
  infer_instance

theorem centeredUniform_halfLine (k : Fin 2) : centeredUniform.real (halfLine k) = 1 / 2 := by
  have h₀ : Iio 0 ∩ Icc (-1 / 2 : ℝ) (1 / 2) = Ico (-1 / 2) 0 := by grind
  have h₁ : Ici 0 ∩ Icc (-1 / 2 : ℝ) (1 / 2) = Icc 0 (1 / 2) := by grind
  rw [centeredUniform, measureReal_restrict_apply' measurableSet_Icc, halfLine]
  split_ifs <;> simp only [h₀, h₁] <;> norm_num

/-! ### The majority vote -/

theorem indicator_halfLine_alternating (k : Fin 2) (i : ℕ) :
    (halfLine k).indicator (1 : ℝ → ℝ) ((-1) ^ i / 2) = (1 - (-1) ^ (k : ℕ) * (-1) ^ i) / 2 := by
  rcases neg_one_pow_eq_or ℝ i with h | h <;> fin_cases k <;>
    norm_num [h, halfLine, indicator_apply]

theorem abs_frequency_alternating_sub_le (hn : 0 < n) (k : Fin 2) :
    |frequency (fun i : Fin n ↦ ((-1) ^ (i : ℕ) / 2 : ℝ)) (halfLine k) - 1 / 2| ≤ 1 / 2 / n := by
  have h : frequency (fun i : Fin n ↦ ((-1) ^ (i : ℕ) / 2 : ℝ)) (halfLine k) - 1 / 2 =
      -((-1) ^ (k : ℕ) * ∑ i ∈ Finset.range n, (-1) ^ i) / 2 / n := by
    simp only [frequency_eq_sum, indicator_halfLine_alternating, ← Finset.sum_div,
      Finset.sum_sub_distrib, ← Finset.mul_sum, Finset.sum_range, Finset.sum_const, Finset.card_fin,
      nsmul_eq_mul]
    field_simp
    ring
  rw [h, neg_one_geom_sum]
  split_ifs <;> simp [abs_div, div_nonneg]

/-- The majority vote generalizes along a sequence whose signs alternate. -/
theorem generalizes_majoritySign :
    Generalizes centeredUniform signLoss (fun _ ↦ majoritySign) fun i ↦ (-1) ^ i / 2 := by
  refine squeeze_zero' (.of_forall fun _ ↦ abs_nonneg _)
    ((eventually_gt_atTop 0).mono fun n hn ↦ ?_) (tendsto_const_div_atTop_nhds_zero_nat (1 / 2 : ℝ))
  refine (gap_le_of_closeOnCell isLoss_signLoss isPartition_halfLine hn
    fun _ ↦ closeOnCell_signLoss _ _).trans ?_
  simp only [cellDistance, Fin.sum_univ_two, centeredUniform_halfLine]
  linarith [abs_frequency_alternating_sub_le hn 0, abs_frequency_alternating_sub_le hn 1]

/-- The majority vote is weakly robust along a sequence whose signs alternate. -/
theorem isWeaklyRobust_majoritySign :
    IsWeaklyRobust centeredUniform signLoss (fun _ ↦ majoritySign) fun i ↦ (-1) ^ i / 2 :=
  generalizes_majoritySign.isWeaklyRobust isLoss_signLoss

/-! ### Learning by heart -/

/-- The method that returns the set of its sample points. -/
def memorize (n : ℕ) (s : Fin n → ℝ) : Finset ℝ := Finset.univ.image s

/-- The loss is `0` at a memorized point and `1` elsewhere. -/
def recallLoss (h : Finset ℝ) : ℝ → ℝ := (h : Set ℝ)ᶜ.indicator 1

theorem isLoss_recallLoss : IsLoss recallLoss 1 :=
  ⟨fun h ↦ measurable_one.indicator h.measurableSet.compl, fun _ ↦ indicator_one_mem_Icc _⟩

variable {μ : Measure ℝ} [IsProbabilityMeasure μ] [NullSingletonClass μ]

theorem gap_memorize (s : Fin n → ℝ) : gap μ recallLoss (memorize n s) s = 1 := by
  have h : expectedLoss μ recallLoss (memorize n s) = 1 := by
    rw [expectedLoss, recallLoss, integral_indicator_one (Finset.measurableSet _).compl,
      probReal_compl_eq_one_sub (Finset.measurableSet _), measureReal_def, Finset.measure_zero]
    simp
  rw [gap, h]
  simp [empiricalLoss, recallLoss, memorize]

/-- Under a law without atoms, learning by heart generalizes along no sequence. -/
theorem not_generalizes_memorize (s : ℕ → ℝ) : ¬Generalizes μ recallLoss memorize s := by
  simp [Generalizes, gap_memorize]

/-- Under a law without atoms, learning by heart is weakly robust along no sequence. -/
theorem not_isWeaklyRobust_memorize (s : ℕ → ℝ) : ¬IsWeaklyRobust μ recallLoss memorize s :=
  fun h ↦ not_generalizes_memorize s (h.generalizes isLoss_recallLoss)

end XuMannorRobust
