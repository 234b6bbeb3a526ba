module

public import WeakInteractions.Challenge
public import WeakInteractions.Errata.Binomial
public import WeakInteractions.Errata.LowerBound
public import WeakInteractions.Errata.SelfBound
public import WeakInteractions.Estimator.ConfidenceInterval
public import WeakInteractions.Estimator.StandardDeviation

/-!
# Proofs of the claims about functions with weak interactions

One theorem for each proposition of `WeakInteractions.Challenge`. Throughout, $M$ and $J$ bound the
two seminorms of $f$, $m$ is its Efron–Stein bound, $\sigma^2$ its variance, and $v$ the variance
estimator.
-/

open Concentration MeasureTheory Real

public section

namespace WeakInteractions.Solution

universe u

/-! ### Concentration for independent variables -/

/-- McDiarmid's inequality: if no argument moves $f$ by more than $M$, then
$\Pr(f - \mathbb{E} f > t) \le \exp(-2t^2 / (nM^2))$. -/
theorem mcDiarmid : Challenge.McDiarmid.{u} := fun _ _ n μ _ f M _ _ hf h t ht ↦ by
  have := (seminormsLE_fin_iff.2 h).hasBoundedDifferences.measureReal_ge_le (μ := μ) hf ht
  rw [Fin.sum_const, nsmul_eq_mul] at this
  exact (measureReal_mono fun x (hx : t < _) ↦ hx.le).trans this

/-- The Efron–Stein inequality and its reverse: the expected sum $m$ of the conditional variances
satisfies $\sigma^2 \le m \le \sigma^2 + J^2/16$. -/
theorem efronSteinSharp : Challenge.EfronSteinSharp.{u} := fun _ _ _ _ _ _ _ _ _ hf h ↦
  have h := seminormsLE_fin_iff.2 h
  ⟨variance_le_efronStein (h.bddMeasurable hf), h.efronStein_le hf⟩

/-- Bernstein's inequality as printed: $f - \mathbb{E} f$ exceeds
$\sqrt{2m \ln(1/\delta)} + (2M/3 + J) \ln(1/\delta)$ with probability less than $\delta$. -/
theorem bernstein : Challenge.Bernstein.{u} := fun _ _ _ _ _ _ _ _ _ hf h _ hδ ↦
  (seminormsLE_fin_iff.2 h).measureReal_gt_lt hf hδ

/-- Bernstein's inequality with half the linear term: $f - \mathbb{E} f$ exceeds
$\sqrt{2m \ln(1/\delta)} + (M/3 + J/2) \ln(1/\delta)$ with probability at most $\delta$. -/
theorem bernsteinSharp : Challenge.BernsteinSharp.{u} := fun _ _ _ μ _ _ _ _ _ hf h _ hδ ↦
  (failsWithProbLE_le_iff hδ.le).1
    (((seminormsLE_fin_iff.2 h).hasSubgammaMGF (μ := μ) hf).failsWithProbLE hδ)

/-- Inequality (4), corrected:
$\Pr(f - \mathbb{E} f > t) \le \exp(-t^2 / (2\sigma^2 + J^2/2 + (2M/3 + J)t))$. -/
theorem inequality4 : Challenge.Inequality4.{u} := fun _ _ _ _ _ _ _ J _ hf h t ht ↦ by
  rw [one_mul]
  exact (seminormsLE_fin_iff.2 h).measureReal_gt_le hf (by linarith [sq_nonneg J]) ht.le

/-- Inequality (4) is false with the printed numerator $2t^2$. The number of heads in five tosses of
a coin of bias $1/10$ violates it at $t = 2.49$. -/
theorem inequality4Fails : Challenge.Inequality4Fails := fun h ↦
  Errata.exp_lt_measureReal_heads.not_ge <| h Bool 5 (fun _ ↦ Errata.coin) Errata.heads 1 0
    (by norm_num) .of_discrete (seminormsLE_fin_iff.1 (Errata.seminormsLE_heads 5)) _ (by norm_num)

/-- If the squares of the amounts by which each argument can lower $f$ add up to at most $af$, then
$\Pr(f - \mathbb{E} f > t) \le \exp(-t^2 / (2a \mathbb{E} f + at))$. If each amount is also at most
$1$, then $\Pr(\mathbb{E} f - f > t) \le \exp(-t^2 / (2 \max(a, 1) \mathbb{E} f))$. -/
theorem theorem8 : Challenge.Theorem8.{u} := fun _ _ _ _ _ _ _ _ _ hf h _ ha _ ht hdrop ↦
  have hf := (seminormsLE_fin_iff.2 h).bddMeasurable hf
  have hself := IsSelfBounding.of_iInf hf ha hdrop
  ⟨hself.measureReal_gt_le hf ht.le, fun hB ↦ hself.measureReal_lt_le hf one_pos
    (fun k x y ↦ (hf.sub_update_le_sub_iInf k x y).trans (hB k x)) ht.le⟩

/-- For a self-bounding $f$ with constants $a$ and $b$, each of
$\sqrt{f} \le \sqrt{\mathbb{E} f} + \sqrt{(a/2) \ln(1/\delta)}$ and
$\sqrt{\mathbb{E} f} \le \sqrt{f} + \sqrt{\max(a, b) \ln(1/\delta)}$ holds with probability at least
$1 - \delta$. -/
theorem corollary9Sharp : Challenge.Corollary9Sharp.{u} :=
  fun _ _ _ _ _ _ _ _ _ hf h _ ha _ hb _ hδ hdrop hB ↦
  have hf := (seminormsLE_fin_iff.2 h).bddMeasurable hf
  have hself := IsSelfBounding.of_iInf hf ha hdrop
  ⟨hself.failsWithProbLE_sqrt_le hf hδ, hself.failsWithProbLE_le_sqrt hf hb
    (fun k x y ↦ (hf.sub_update_le_sub_iInf k x y).trans (hB k x)) hδ⟩

/-! ### Variance estimation and empirical bounds -/

/-- The variance estimator is unbiased for the Efron–Stein bound: $\mathbb{E} v = m$. -/
theorem unbiased : Challenge.Unbiased.{u} := fun _ _ _ _ _ _ _ _ _ _ hf h _ ↦
  integral_estimator ((seminormsLE_fin_iff.2 h).bddMeasurable hf)

/-- For a symmetric statistic with leave-one-out values $F_j$, the variance estimator is the
jackknife $\sum_j (F_j - \bar F)^2$. -/
theorem jackknife : Challenge.Jackknife.{u} := fun _ _ _ x hs ↦ IsSymmetric.estimator_eq hs x

/-- The variance estimator need not be self-bounding with the printed constant $M^2 + 4J^2$. An
additive statistic of two pairs of bits has $M = 1$, $J = 0$, $v = 1$ and $D^2 v \ge 4/3$. -/
theorem estimatorSelfBoundFails : Challenge.EstimatorSelfBoundFails := fun h ↦
  Errata.estimator_lt_sum_sq.not_ge <|
    h _ 2 _ 1 0 one_lt_two (seminormsLE_fin_iff.1 Errata.seminormsLE_bitSum) Errata.bitSample

/-- With probability at least $1 - \delta$,
$|\sqrt{m} - \sqrt{v}| \le \sqrt{(2M^2 + 8J^2) \ln(2/\delta)}$. Each side alone holds with
$\ln(1/\delta)$. -/
theorem theorem1 : Challenge.Theorem1.{u} := fun _ _ _ _ _ _ _ _ _ hn hf h hδ ↦
  have h := seminormsLE_fin_iff.2 h
  ⟨failsWithProbLE_abs_sqrt_sub_le hn hf h hδ, failsWithProbLE_sqrt_sub_le hn hf h hδ,
    failsWithProbLE_neg_sqrt_sub_le hn hf h hδ.1⟩

/-- Under $(a, b)$-weak interactions, each of
$\sqrt{m} - \sqrt{v} \le \sqrt{\frac{5}{12}(a + b)(4a + 3b) \ln(1/\delta)} / n$ and
$\sqrt{v} - \sqrt{m} \le (a + b) \sqrt{\ln(1/\delta)} / n$ holds with probability at least
$1 - \delta$. -/
theorem theorem1Sharp : Challenge.Theorem1Sharp.{u} := fun _ _ _ _ _ _ _ _ _ hn hf h hδ ↦
  have h := hasWeakInteractions_fin_iff.2 (seminormsLE_fin_iff.2 h)
  ⟨failsWithProbLE_sqrt_sub_le_div hn hf h hδ.1, failsWithProbLE_neg_sqrt_sub_le_div hn hf h hδ.1⟩

/-- With probability at least $1 - \delta$, the standard deviation lies between
$\sqrt{v} - K_- \sqrt{\ln(2/\delta)} / n$ and $\sqrt{v} + K_+ \sqrt{\ln(2/\delta)} / n$. The upper
bound alone holds with $\ln(1/\delta)$. -/
theorem corollary2 : Challenge.Corollary2.{u} := fun _ _ _ _ _ _ _ _ _ hn hf h hδ ↦
  have h := hasWeakInteractions_fin_iff.2 (seminormsLE_fin_iff.2 h)
  ⟨failsWithProbLE_sd_mem_Icc hn hf h hδ, failsWithProbLE_sd_le hn hf h hδ⟩

/-- For $\delta \le e^{-1/36}$, the lower bound $\sqrt{v} - K_- \sqrt{\ln(1/\delta)} / n \le \sigma$
holds with probability at least $1 - \delta$. -/
theorem corollary2Lower : Challenge.Corollary2Lower.{u} := fun _ _ _ _ _ _ _ _ _ hn hf h hδ ↦
  failsWithProbLE_le_sd hn hf (hasWeakInteractions_fin_iff.2 (seminormsLE_fin_iff.2 h)) hδ.1

/-- The lower side of Corollary 2 does not hold alone for every $\delta < 1$. For the order of two
uniform observations and $\delta = 0.9999$, it fails almost surely. -/
theorem corollary2LowerFails : Challenge.Corollary2LowerFails := fun h ↦
  Errata.not_failsWithProbLE_le_sd <| h ℝ 2 Errata.uniform _ 4 8 _ two_pos
    Errata.measurable_orderSign
    (seminormsLE_fin_iff.1 (Errata.seminormsLE_orderSign.mono (by norm_num) (by norm_num)))
    (by norm_num) (by norm_num)

/-- The empirical Bernstein inequality: with probability at least $1 - \delta$,
$f \le \mathbb{E} f + \sqrt{2v \ln(2/\delta)} + (8a/3 + 5b) \ln(2/\delta) / n$. -/
theorem theorem5 : Challenge.Theorem5.{u} := fun _ _ _ _ _ _ _ _ _ hn hf h hδ ↦
  empirical_bernstein hn hf (hasWeakInteractions_fin_iff.2 (seminormsLE_fin_iff.2 h)) hδ
    (by norm_num) (by norm_num)

/-- The empirical Bernstein inequality with a smaller linear term: with probability at least
$1 - \delta$,
$f \le \mathbb{E} f + \sqrt{2v \ln(2/\delta)} + (13a/6 + 21b/10) \ln(2/\delta) / n$. -/
theorem theorem5Sharp : Challenge.Theorem5Sharp.{u} := fun _ _ _ _ _ _ _ _ _ hn hf h hδ ↦
  empirical_bernstein hn hf (hasWeakInteractions_fin_iff.2 (seminormsLE_fin_iff.2 h)) hδ le_rfl
    le_rfl

/-- For a symmetric statistic and $L = \ln(3/\delta)$, with probability at least $1 - \delta$ the
leave-one-out mean is within $\min(a \sqrt{L / (2n)}, \sqrt{2vL} + (7a/4 + 2b) L / n)$ of
$\mathbb{E} f$. -/
theorem confidenceInterval : Challenge.ConfidenceInterval.{u} :=
  fun _ _ _ _ _ _ _ _ _ hn hf h hδ hs ↦ IsSymmetric.confidence_interval hs hn hf
    (hasWeakInteractions_fin_iff.2 (seminormsLE_fin_iff.2 h)) hδ

end WeakInteractions.Solution
