module

public import Concentration.Multinomial.BretagnolleHuberCarol
public import XuMannorRobust.Standard.Deterministic

/-!
# Robustness implies generalization

The random event concerns only the numbers of sample points in the cells, so no measurability of
the algorithm is needed.

## Main statements

* `XuMannorRobust.sum_abs_frequency_sub_le`: Equation (3) of Xu and Mannor.
* `XuMannorRobust.IsPseudoRobust.gap_le`: Theorem 4, with half the printed deviation term.
* `XuMannorRobust.IsRobust.gap_le`: Theorem 1, with half the printed deviation term.

## References

* H. Xu and S. Mannor, *Robustness and Generalization*, Machine Learning 86 (2012)
-/

open Concentration MeasureTheory

public section

namespace XuMannorRobust

variable {Z H : Type*} [MeasurableSpace Z] {μ : Measure Z} [IsProbabilityMeasure μ] {n K : ℕ}
  {C : Fin K → Set Z} {l : H → Z → ℝ} {A : (Fin n → Z) → H} {ε : (Fin n → Z) → ℝ} {M δ : ℝ}

/-- Equation (3) of Xu and Mannor, for the total variation distance. -/
theorem cellDistance_le_deviation (hC : IsPartition C) (hn : 0 < n) (hδ : 0 < δ) :
    FailsWithProbLE (sampleLaw μ n) δ fun s ↦ cellDistance μ C s ≤ deviation K n δ / 2 := by
  simpa only [FailsWithProbLE, not_le, Fintype.card_fin] using
    hC.measure_lt_cellDistance_le (μ := μ) hn hδ

/-- Equation (3) of Xu and Mannor, which is also the event `𝓔` of their Appendix C. -/
theorem sum_abs_frequency_sub_le (hC : IsPartition C) (hn : 0 < n) (hδ : 0 < δ) :
    FailsWithProbLE (sampleLaw μ n) δ fun s ↦
      ∑ k, |frequency s (C k) - μ.real (C k)| ≤ deviation K n δ :=
  (cellDistance_le_deviation hC hn hδ).mono fun _ ↦ (div_le_div_iff_of_pos_right two_pos).1

/-- Theorem 4 of Xu and Mannor, with half the printed deviation term. -/
theorem IsPseudoRobust.gap_le {good : (Fin n → Z) → ℕ} (hA : IsPseudoRobust l A K ε good)
    (hl : IsLoss l M) (hδ : 0 < δ) :
    FailsWithProbLE (sampleLaw μ n) δ fun s ↦
      gap μ l (A s) s ≤ good s / n * ε s + M * ((n - good s) / n + deviation K n δ / 2) := by
  have hn := hA.pos
  obtain ⟨C, hC, hA⟩ := hA
  refine (cellDistance_le_deviation hC hn hδ).mono fun s hs ↦ ?_
  obtain ⟨-, G, hcard, hG⟩ := hA s
  rw [← hcard]
  linarith [gap_le_of_closeOnCell_on (μ := μ) hl hC hn hG,
    mul_le_mul_of_nonneg_left hs (hl.nonneg (A s) (s ⟨0, hn⟩))]

/-- Theorem 1 of Xu and Mannor, with half the printed deviation term. -/
theorem IsRobust.gap_le (hA : IsRobust l A K ε) (hl : IsLoss l M) (hn : 0 < n) (hδ : 0 < δ) :
    FailsWithProbLE (sampleLaw μ n) δ fun s ↦
      gap μ l (A s) s ≤ ε s + 1 / 2 * M * deviation K n δ :=
  ((hA.isPseudoRobust hn).gap_le hl hδ).mono fun s hs ↦ hs.trans_eq <| by
    rw [div_self (by positivity : (n : ℝ) ≠ 0)]
    ring

end XuMannorRobust
