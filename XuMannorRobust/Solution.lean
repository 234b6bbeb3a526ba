module

public import XuMannorRobust.Challenge
public import XuMannorRobust.Standard.Generalization

/-!
# Proofs of the claims about algorithmic robustness

One theorem for each proposition of `XuMannorRobust.Challenge` that is proved.
-/

open Concentration MeasureTheory

public section

namespace XuMannorRobust.Solution

universe u v

/-! ### Robustness implies generalization -/

/-- The $\ell^1$ distance between the frequencies of $K$ cells in an i.i.d. sample of size $n$ and
their probabilities is at least $t$ with probability at most $2^K e^{-nt^2/2}$. -/
theorem bretagnolleHuberCarol : Challenge.BretagnolleHuberCarol.{u} := by
  intro Z _ μ _ n K C t hn hC ht
  exact (IsPartition.measureReal_le_sum_abs_le hC hn ht).trans_eq (by rw [Fintype.card_fin])

/-- With probability at least $1 - \delta$, the generalization gap of a $(K, \epsilon)$-robust
algorithm with loss in $[0, M]$ is at most
$\epsilon(s) + \frac M2 \sqrt{(2K \ln 2 + 2 \ln(1/\delta))/n}$. -/
theorem theorem1Sharp : Challenge.Theorem1Sharp.{u, v} := by
  intro Z H _ μ _ n K l A ε M δ hn hδ hl hA
  exact IsRobust.gap_le hA hl hn hδ

/-- With probability at least $1 - \delta$, the generalization gap of a $(K, \epsilon)$-robust
algorithm with loss in $[0, M]$ is at most
$\epsilon(s) + M \sqrt{(2K \ln 2 + 2 \ln(1/\delta))/n}$. -/
theorem theorem1 : Challenge.Theorem1.{u, v} := by
  intro Z H _ μ _ n K l A ε M δ hn hδ hl hA
  refine FailsWithProbLE.mono (theorem1Sharp Z H μ n K l A ε M δ hn hδ hl hA) fun s hs ↦ ?_
  have : 0 ≤ M * Challenge.deviation K n δ :=
    mul_nonneg (IsLoss.nonneg hl (A s) (s ⟨0, hn⟩)) (Real.sqrt_nonneg _)
  linarith

end XuMannorRobust.Solution
