module

public import Concentration.Multinomial.Transport
public import XuMannorRobust.Standard.Defs

/-!
# The generalization gap on a fixed sample

The gap is at most the robustness tolerance plus `M` times the total variation distance between the
frequencies and the probabilities of the cells.

## Main statements

* `XuMannorRobust.gap_le_of_closeOnCell_on`: the bound when only some sample points are good.
* `XuMannorRobust.gap_le_of_closeOnCell`: the bound when all are.
* `XuMannorRobust.gap_le_add_mul_sum_abs`: Equation (4) of Xu and Mannor.
-/

open Concentration MeasureTheory

public section

namespace XuMannorRobust

variable {Z H κ : Type*} [MeasurableSpace Z] [Fintype κ] {μ : Measure Z} [IsProbabilityMeasure μ]
  {n : ℕ} {C : κ → Set Z} {l : H → Z → ℝ} {h : H} {s : Fin n → Z} {M ε : ℝ}

/-- The deterministic step for a pseudo-robust algorithm, whose good points are indexed by `G`. -/
theorem gap_le_of_closeOnCell_on (hl : IsLoss l M) (hC : IsPartition C) (hn : 0 < n)
    {G : Finset (Fin n)} (hG : ∀ i ∈ G, CloseOnCell C (l h) (s i) ε) :
    gap μ l h s ≤ G.card / n * ε + M * ((n - G.card) / n + cellDistance μ C s) := by
  have hc (i : Fin n) : CloseOnCell C (l h) (s i) (if i ∈ G then ε else M) := by
    split_ifs with hi
    exacts [hG i hi, fun _ _ z _ ↦ hl.abs_sub_le h _ z]
  rw [mul_add, ← add_assoc, ← sum_ite_mem_div]
  exact hC.abs_integral_sub_mean_le hn (hl.1 h).aemeasurable (.of_forall (hl.2 h))
    (fun i ↦ hl.2 h (s i)) (fun i ↦ (hc i).nonneg hC) fun i k hk ↦ .of_forall (hc i k hk)

/-- Equation (4) of Xu and Mannor, with half the printed deviation term. -/
theorem gap_le_of_closeOnCell (hl : IsLoss l M) (hC : IsPartition C) (hn : 0 < n)
    (hs : ∀ i, CloseOnCell C (l h) (s i) ε) : gap μ l h s ≤ ε + M * cellDistance μ C s := by
  simpa [hn.ne'] using gap_le_of_closeOnCell_on (μ := μ) (G := .univ) hl hC hn fun i _ ↦ hs i

/-- Equation (4) of Xu and Mannor. -/
theorem gap_le_add_mul_sum_abs (hl : IsLoss l M) (hC : IsPartition C) (hn : 0 < n)
    (hs : ∀ i, CloseOnCell C (l h) (s i) ε) :
    gap μ l h s ≤ ε + M * ∑ k, |frequency s (C k) - μ.real (C k)| :=
  (gap_le_of_closeOnCell hl hC hn hs).trans <| add_le_add le_rfl <|
    mul_le_mul_of_nonneg_left (half_le_self (by positivity)) (hl.nonneg h (s ⟨0, hn⟩))

end XuMannorRobust
