module

public import TierneyMH.Challenge
import TierneyMH.Peskun.FourStates
import TierneyMH.Peskun.Optimality
import TierneyMH.Reversibility.Samplers

/-!
# Proofs of the claims about Metropolis–Hastings kernels

One theorem for each proposition of `TierneyMH.Challenge`.
-/

open MeasureTheory ProbabilityTheory

namespace TierneyMH.Solution

universe u

section Translation

variable {E : Type u} [MeasurableSpace E] {π : Measure E} {μ : Measure (E × E)} {R : Set (E × E)}
  {α r : E × E → ENNReal} {f : E → ℝ}

private lemma acceptance (h : Challenge.IsAcceptance α) : IsAcceptance α := ⟨h.1, h.2⟩

private lemma split_iff : Challenge.IsSymmetricSplit μ R ↔ IsSymmetricSplit μ R :=
  (isSymmetricSplit_iff μ R).symm

private lemma ratio_iff : Challenge.IsRatioVersion μ R r ↔ IsRatioVersion μ R r :=
  (isRatioVersion_iff μ R r).symm

private lemma hasAsymptoticVariance [IsProbabilityMeasure π] {H : Kernel E E}
    (hM : IsMarkovKernel H) (hH : H.IsReversible π) (hf : Challenge.IsCenteredL2 π f) :
    Challenge.HasAsymptoticVariance π H f (asymptoticVariance π H f) :=
  ⟨hM, tendsto_sumVariance_div hH ⟨hf.1, hf.2.1, hf.2.2⟩⟩

private lemma hasAsymptoticVariance_mhAcceptance [IsProbabilityMeasure π] {Q : Kernel E E}
    [IsMarkovKernel Q] (hR : IsSymmetricSplit (π ⊗ₘ Q) R) (hr : IsRatioVersion (π ⊗ₘ Q) R r)
    (hf : Challenge.IsCenteredL2 π f) :
    Challenge.HasAsymptoticVariance π (mhKernel Q (mhAcceptance R r)) f
      (asymptoticVariance π (mhKernel Q (mhAcceptance R r)) f) :=
  hasAsymptoticVariance ((isAcceptance_mhAcceptance hR.1 hr.1).isMarkovKernel Q)
    (isReversible_mhAcceptance hR hr) hf

end Translation

public section

/-- For a $\sigma$-finite measure $\mu$ on $E \times E$, there is a symmetric set $R$ on which $\mu$
and its transpose are equivalent and outside which they are singular. It is unique up to null sets,
and on it $d\mu / d\mu^T$ has a version with $0 < r < \infty$ and $r(x, y) = 1 / r(y, x)$. -/
theorem proposition1 : Challenge.Proposition1.{u} := fun E _ μ _ ↦ by
  simp only [split_iff, ratio_iff, measure_symmDiff_eq_zero_iff]
  obtain ⟨R, -, hR, -⟩ := exists_isSymmetricSplit μ
  exact ⟨⟨R, hR⟩, fun _ _ h h' ↦ ⟨h.ae_eq h', h.map_swap.ae_eq h'.map_swap⟩,
    fun _ h ↦ h.exists_isRatioVersion⟩

/-- A Metropolis–Hastings kernel satisfies detailed balance if and only if, almost everywhere,
$\alpha = 0$ outside $R$ and $\alpha(x, y) r(x, y) = \alpha(y, x)$ on $R$. -/
theorem theorem2 : Challenge.Theorem2.{u} := fun _ _ _ _ _ _ _ _ _ hα hR hr ↦
  isReversible_mhKernel_iff (acceptance hα) (split_iff.1 hR) (ratio_iff.1 hr)

/-- If the target and the proposal have densities $p$ and $q$, then $R$ is the set of moves that are
possible both ways and $r$ is the Hastings ratio. Detailed balance says that
$p(x) q(x, y) \alpha(x, y)$ is symmetric almost everywhere. -/
theorem densityCase : Challenge.DensityCase.{u} := by
  rintro E _ ν π _ _ Q _ p q α hp hq hα rfl hQ
  obtain ⟨hR, hr⟩ := isSymmetricSplit_of_density hp hq hQ
  exact ⟨split_iff.2 hR, hr, isReversible_mhKernel_iff_of_density hp hq hQ (acceptance hα)⟩

/-- If the proposal is an involution $T$, the kernel is reversible if and only if $T$ preserves the
measure $\alpha(x, Tx) \, \pi(dx)$. -/
theorem involutionCase : Challenge.InvolutionCase.{u} := fun _ _ _ _ _ hT _ hinv hα ↦
  isReversible_deterministic_iff hT hinv (acceptance hα)

/-- If $P_1$ and $P_2$ are reversible and $P_1$ dominates $P_2$ off the diagonal, then for every
$f \in L^2_0(\pi)$ both asymptotic variances exist in $[0, \infty]$, and
$v(f, P_1) \le v(f, P_2)$. -/
theorem theorem4 : Challenge.Theorem4.{u} := fun _ _ _ _ _ _ _ m₁ m₂ _ h₁ h₂ hf h ↦
  ⟨_, _, hasAsymptoticVariance m₁ h₁ hf, hasAsymptoticVariance m₂ h₂ hf,
    OffDiagDominates.asymptoticVariance_le h h₁ h₂ hf.1 hf.2.1⟩

open FourStates in
/-- On four states there are reversible kernels, $P_1$ dominating $P_2$ off the diagonal, for which
a sum of three terms has the variance $15.4$ under $P_1$ and only $14.8$ under $P_2$. -/
theorem finiteSumsNotOrdered : Challenge.FiniteSumsNotOrdered :=
  ⟨uniform, inferInstance, eager.kernel, sticky.kernel, inferInstance, inferInstance, score,
    eager.isReversible, sticky.isReversible, (isCenteredL2_iff _ _).1 isCenteredL2_score,
    offDiagDominates_eager_sticky, sumVariance_eager, sumVariance_sticky⟩

/-- The rule $\alpha(x, y) = \min(1, r(y, x))$ on $R$ is reversible, and no reversible rule for the
same proposal gives any $f \in L^2_0(\pi)$ a smaller asymptotic variance. -/
theorem metropolisHastingsOptimal : Challenge.MetropolisHastingsOptimal.{u} := by
  intro E _ π _ Q _ r R hR hr
  rw [split_iff] at hR
  rw [ratio_iff] at hr
  exact ⟨isReversible_mhAcceptance hR hr, fun α f hα h hf ↦
    ⟨_, _, hasAsymptoticVariance_mhAcceptance hR hr hf,
      hasAsymptoticVariance ((acceptance hα).isMarkovKernel Q) h hf,
      asymptoticVariance_mhAcceptance_le hR hr hf.1 hf.2.1 (acceptance hα) h⟩⟩

/-- The asymptotic variances $v$ of the Metropolis–Hastings rule and $w$ of Barker's rule satisfy
$v \le w \le 2 v + \|f\|^2$. -/
theorem barkerComparison : Challenge.BarkerComparison.{u} := by
  intro E _ π _ Q _ r R f hR hr hf
  rw [split_iff] at hR
  rw [ratio_iff] at hr
  have hα := isAcceptance_barkerAcceptance hR.1 hr.1
  have h := isReversible_barkerAcceptance hR hr
  exact ⟨_, _, hasAsymptoticVariance_mhAcceptance hR hr hf,
    hasAsymptoticVariance (hα.isMarkovKernel Q) h hf,
    asymptoticVariance_mhAcceptance_le hR hr hf.1 hf.2.1 hα h,
    asymptoticVariance_barkerAcceptance_le hR hr hf.1 hf.2.1⟩

/-- The Metropolis–Hastings kernel of the mixed proposal $\sum_i \beta_i Q_i$ has an asymptotic
variance no larger than that of $\sum_i \beta_i P_i$, where $P_i$ is any reversible kernel with the
proposal $Q_i$. -/
theorem proposition5 : Challenge.Proposition5.{u} := by
  intro E _ π _ β Qs _ αs Q P _ r R f hβ h hQ hP hR hr hf
  rw [split_iff] at hR
  rw [ratio_iff] at hr
  have hα (i : ℕ) := acceptance (h i).1
  have (i : ℕ) := (hα i).isMarkovKernel (Qs i)
  have hM := isMarkovKernel_of_mixture (Ps := fun i ↦ mhKernel (Qs i) (αs i)) hβ hP
  have hrev := isReversible_of_mixture (Ps := fun i ↦ mhKernel (Qs i) (αs i)) hP fun i ↦ (h i).2
  exact ⟨_, _, hasAsymptoticVariance_mhAcceptance hR hr hf, hasAsymptoticVariance hM hrev hf,
    asymptoticVariance_mhAcceptance_le_mixture hR hr hf.1 hf.2.1 hα (fun i ↦ (h i).2) hQ hP⟩

end

end TierneyMH.Solution
