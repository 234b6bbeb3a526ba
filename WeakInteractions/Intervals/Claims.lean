module

public import Mathlib.Data.Real.Sign
public import WeakInteractions.Challenge

/-!
# What is claimed about the intervals that `pyharness` computes

One proposition for each statistic, in the vocabulary of `WeakInteractions.Challenge`.
`WeakInteractions.Intervals.Solution` proves each one, and `pyharness` evaluates the formulas that
it exports from this file. There are `n + 1` observations throughout.
-/

open MeasureTheory ProbabilityTheory Real Set WeakInteractions.Challenge

@[expose] public noncomputable section

namespace WeakInteractions.Intervals.Claims

universe u

section Definitions

variable {X : Type u} {n : ℕ}

/-- The radius in `ConfidenceInterval`, where `v` is the value of the variance estimator. -/
def radius (n : ℕ) (a b δ v : ℝ) : ℝ :=
  min (a * √(log (3 / δ) / (2 * n)))
    (√(2 * v * log (3 / δ)) + (7 / 4 * a + 2 * b) * log (3 / δ) / n)

/-- The sample mean. -/
def sampleMean (x : Fin n → ℝ) : ℝ := (∑ i, x i) / n

/-- The unbiased sample variance. -/
def sampleVariance (x : Fin n → ℝ) : ℝ := (∑ i, (x i - sampleMean x) ^ 2) / (n - 1)

/-- The average of `κ` over pairs of distinct observations. -/
def uStatistic (κ : X → X → ℝ) (x : Fin n → X) : ℝ :=
  (∑ i, ∑ j ∈ Finset.univ.erase i, κ (x i) (x j)) / (n * (n - 1))

/-- The average of `κ` over all pairs of observations. -/
def vStatistic (κ : X → X → ℝ) (x : Fin n → X) : ℝ := (∑ i, ∑ j, κ (x i) (x j)) / n ^ 2

/-- The kernel of Kendall's `τₐ`: `1` for a concordant pair, `-1` for a discordant one, and `0` for
a tie in either coordinate. -/
def concordance (y z : ℝ × ℝ) : ℝ := Real.sign (y.1 - z.1) * Real.sign (y.2 - z.2)

/-- A weighted sum of order statistics. -/
def lStatistic (w x : Fin n → ℝ) : ℝ := ∑ i, w i * x (Tuple.sort x i)

/-- The free energy at inverse temperature `β` of `K` models with prior `ρ` and losses `l`. -/
def freeEnergy {K : ℕ} (ρ : Fin K → ℝ) (l : Fin K → X → ℝ) (β : ℝ) (x : Fin n → X) : ℝ :=
  log (∑ k, ρ k * exp (-β * ((∑ i, l k (x i)) / n)))

variable [MeasurableSpace X]

/-- A measurable symmetric kernel whose first and mixed differences are at most `ω₁` and `ω₂`. -/
def IsKernel (κ : X → X → ℝ) (ω₁ ω₂ : ℝ) : Prop :=
  Measurable (Function.uncurry κ) ∧ (∀ y z, κ y z = κ z y) ∧ (∀ y y' z, |κ y z - κ y' z| ≤ ω₁) ∧
    ∀ y y' z z', |κ y z - κ y' z - κ y z' + κ y' z'| ≤ ω₂

/-- With probability at least `1 - δ`, the parameter `θ` is within `radius` of `centre`. -/
def Covers (μ : Measure X) (n : ℕ) (f : (Fin n → X) → ℝ) (centre : (Fin (n + 1) → X) → ℝ)
    (θ a b δ : ℝ) : Prop :=
  FailsWithProbLE (iid μ (n + 1)) δ fun x ↦ |centre x - θ| ≤ radius n a b δ (estimator f x)

end Definitions

/-- `Theorem5Sharp` on both sides, for a statistic that need not be symmetric. -/
def TwoSidedInterval : Prop := ForIID.{u} fun n μ f a b δ ↦
  FailsWithProbLE (iid μ (n + 1)) δ fun x ↦ |f (Fin.init x) - ∫ y, f y ∂iid μ n| ≤
    √(2 * estimator f x * log (4 / δ)) + (13 / 6 * a + 21 / 10 * b) * log (4 / δ) / n

/-- The mean of a law on `[lo, hi]`. -/
def MeanInterval : Prop :=
  ∀ (μ : Measure ℝ) [IsProbabilityMeasure μ] (n : ℕ) (lo hi δ : ℝ), 0 < n → δ ∈ Ioo 0 1 →
    (∀ᵐ z ∂μ, z ∈ Icc lo hi) →
    let θ := ∫ z, z ∂μ
    θ ∈ Icc lo hi ∧ Covers μ n sampleMean sampleMean θ (hi - lo) 0 δ

/-- The variance of a law on `[lo, hi]`. -/
def VarianceInterval : Prop :=
  ∀ (μ : Measure ℝ) [IsProbabilityMeasure μ] (n : ℕ) (lo hi δ : ℝ), 1 < n → δ ∈ Ioo 0 1 →
    (∀ᵐ z ∂μ, z ∈ Icc lo hi) →
    let θ := variance id μ
    θ ∈ Icc 0 ((hi - lo) ^ 2 / 4) ∧ Covers μ n sampleVariance sampleVariance θ
      ((hi - lo) ^ 2) (2 * (hi - lo) ^ 2 * n / (n - 1)) δ

/-- Gini's mean difference of a law on `[lo, hi]`. -/
def GiniInterval : Prop :=
  ∀ (μ : Measure ℝ) [IsProbabilityMeasure μ] (n : ℕ) (lo hi δ : ℝ), 1 < n → δ ∈ Ioo 0 1 →
    (∀ᵐ z ∂μ, z ∈ Icc lo hi) →
    let θ := ∫ y, ∫ z, |y - z| ∂μ ∂μ
    θ ∈ Icc 0 ((hi - lo) / 2) ∧
      Covers μ n (uStatistic fun y z ↦ |y - z|) (uStatistic fun y z ↦ |y - z|) θ
        (2 * (hi - lo)) (4 * (hi - lo) * n / (n - 1)) δ

/-- Kendall's `τₐ` of any law on the plane. -/
def KendallInterval : Prop :=
  ∀ (μ : Measure (ℝ × ℝ)) [IsProbabilityMeasure μ] (n : ℕ) (δ : ℝ), 1 < n → δ ∈ Ioo 0 1 →
    let θ := ∫ y, ∫ z, concordance y z ∂μ ∂μ
    θ ∈ Icc (-1) 1 ∧
      Covers μ n (uStatistic concordance) (uStatistic concordance) θ 4 (8 * n / (n - 1)) δ

/-- The mean of a symmetric kernel at two independent draws. -/
def UStatisticInterval : Prop :=
  ∀ (X : Type u) [MeasurableSpace X] (μ : Measure X) [IsProbabilityMeasure μ] (n : ℕ)
    (κ : X → X → ℝ) (ω₁ ω₂ δ : ℝ), 1 < n → δ ∈ Ioo 0 1 → IsKernel κ ω₁ ω₂ →
    let θ := ∫ y, ∫ z, κ y z ∂μ ∂μ
    Covers μ n (uStatistic κ) (uStatistic κ) θ (2 * ω₁) (2 * ω₂ * n / (n - 1)) δ

/-- The expectation of a V-statistic of `n` observations. -/
def VStatisticInterval : Prop :=
  ∀ (X : Type u) [MeasurableSpace X] (μ : Measure X) [IsProbabilityMeasure μ] (n : ℕ)
    (κ : X → X → ℝ) (ω₁ ω₂ δ : ℝ), 0 < n → δ ∈ Ioo 0 1 → IsKernel κ ω₁ ω₂ →
    let θ := ∫ x, vStatistic κ x ∂iid μ n
    Covers μ n (vStatistic κ) (leaveOneOutMean (vStatistic κ)) θ (2 * ω₁) (2 * ω₂) δ

/-- The expectation of an L-statistic of `n` observations in `[lo, hi]`, whose weights are at most
`w₁` in size and differ from their neighbours by at most `w₂`. -/
def LStatisticInterval : Prop :=
  ∀ (μ : Measure ℝ) [IsProbabilityMeasure μ] (n : ℕ) (w : Fin n → ℝ) (w₁ w₂ lo hi δ : ℝ), 0 < n →
    δ ∈ Ioo 0 1 → 0 ≤ w₂ → (∀ᵐ z ∂μ, z ∈ Icc lo hi) → (∀ i, |w i| ≤ w₁) →
    (∀ i j : Fin n, (j : ℕ) = i + 1 → |w j - w i| ≤ w₂) →
    let θ := ∫ x, lStatistic w x ∂iid μ n
    Covers μ n (lStatistic w) (leaveOneOutMean (lStatistic w)) θ
      (n * (hi - lo) * w₁) (n ^ 2 * (hi - lo) * w₂) δ

/-- The expected free energy of finitely many models at `n` observations, for losses in
`[lo, hi]`. -/
def FreeEnergyInterval : Prop :=
  ∀ (X : Type u) [MeasurableSpace X] (μ : Measure X) [IsProbabilityMeasure μ] (n K : ℕ)
    (ρ : Fin K → ℝ) (l : Fin K → X → ℝ) (β lo hi δ : ℝ), 0 < n → 0 < K → δ ∈ Ioo 0 1 → 0 ≤ β →
    (∀ k, 0 < ρ k) → (∀ k, Measurable (l k)) → (∀ k z, l k z ∈ Icc lo hi) →
    let θ := ∫ x, freeEnergy ρ l β x ∂iid μ n
    Covers μ n (freeEnergy ρ l β) (leaveOneOutMean (freeEnergy ρ l β)) θ
      (β * (hi - lo)) (β ^ 2 * (hi - lo) ^ 2) δ

end WeakInteractions.Intervals.Claims
