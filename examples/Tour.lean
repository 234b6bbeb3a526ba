module

public import Concentration.McDiarmid
public import TierneyMH.Reversibility.Kernel
public import WeakInteractions.Estimator.Jackknife
public import XuMannorRobust.Standard.Generalization

/-! # A tour: one small result from each library -/

open Concentration MeasureTheory ProbabilityTheory Real

public section

namespace Tour

variable {X : Type*} {n : ℕ}

/-- `Concentration`: the upper tail of a function that no argument moves by more than `1`. -/
theorem tail_le [MeasurableSpace X] (μ : Measure X) [IsProbabilityMeasure μ]
    {f : (Fin n → X) → ℝ} (hf : Measurable f) (h : HasBoundedDifferences f fun _ ↦ 1) {t : ℝ}
    (ht : 0 ≤ t) :
    (Measure.pi fun _ ↦ μ).real {x | t ≤ f x - ∫ y, f y ∂Measure.pi fun _ ↦ μ} ≤
      exp (-2 * t ^ 2 / n) := by
  simpa using h.measureReal_ge_le (μ := fun _ ↦ μ) hf ht

open XuMannorRobust in
/-- `XuMannorRobust`: a learned loss in `[0, 1]` that is constant on `K` fixed cells generalizes. -/
theorem gap_le [MeasurableSpace X] (μ : Measure X) [IsProbabilityMeasure μ] {H : Type*} {K : ℕ}
    {l : H → X → ℝ} {A : (Fin n → X) → H} (hl : IsLoss l 1) (hA : IsRobust l A K 0) (hn : 0 < n)
    {δ : ℝ} (hδ : 0 < δ) :
    FailsWithProbLE (sampleLaw μ n) δ fun s ↦ gap μ l (A s) s ≤ deviation K n δ / 2 :=
  (hA.gap_le hl hn hδ).mono fun s hs ↦ by
    rw [Pi.zero_apply] at hs
    linarith

open TierneyMH in
/-- `TierneyMH`: a sampler that rejects every proposal is reversible for every target. -/
theorem isReversible_reject [MeasurableSpace X] (ν : Measure X) [IsFiniteMeasure ν]
    (Q : Kernel X X) [IsMarkovKernel Q] : (mhKernel Q 0).IsReversible ν :=
  (isReversible_mhKernel_iff_map_swap (α := 0) ⟨measurable_const, by simp⟩).2 (by simp)

open WeakInteractions in
/-- `WeakInteractions`: the variance estimator of a symmetric statistic vanishes if leaving out an
observation always gives the same value. -/
theorem estimator_eq_zero {f : (Fin n → X) → ℝ} (hf : IsSymmetric f) {x : Fin (n + 1) → X}
    (h : ∀ j, f (Fin.removeNth j x) = leaveOneOutMean f x) : estimator f x = 0 := by
  simp [hf.estimator_eq, h]

end Tour
