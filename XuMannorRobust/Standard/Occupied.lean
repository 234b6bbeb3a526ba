module

public import Concentration.Multinomial.Occupied
public import XuMannorRobust.Standard.Deterministic

/-!
# A generalization bound that counts only the occupied cells

The number of cells does not appear in the bound, which therefore stays useful when the partition is
huge and the sample lies in a small part of it.
-/

open Concentration MeasureTheory Real

public section

namespace XuMannorRobust

variable {Z H κ : Type*} [MeasurableSpace Z] [Finite κ] {μ : Measure Z} [IsProbabilityMeasure μ]
  {n : ℕ} {C : κ → Set Z} {l : H → Z → ℝ} {A : (Fin n → Z) → H} {ε : (Fin n → Z) → ℝ} {M δ : ℝ}

/-- Theorem 1 of Xu and Mannor with the number `t` of occupied cells in place of `K`. -/
theorem gap_le_occupied (hl : IsLoss l M) (hC : IsPartition C)
    (hA : ∀ s i, CloseOnCell C (l (A s)) (s i) (ε s)) (hn : 0 < n) (hδ : 0 < δ) :
    FailsWithProbLE (sampleLaw μ n) δ fun s ↦
      let t : ℝ := {k | ∃ i, s i ∈ C k}.ncard
      gap μ l (A s) s ≤ ε s + M * (√(t / n) / 2 + t / (2 * n) + √(2 * log (1 / δ) / n)) :=
  have := Fintype.ofFinite κ
  (hC.cellDistance_le_occupied hn hδ).mono fun s hs ↦ (gap_le_of_closeOnCell hl hC hn (hA s)).trans
    (add_le_add le_rfl (mul_le_mul_of_nonneg_left hs (hl.nonneg (A s) (s ⟨0, hn⟩))))

end XuMannorRobust
