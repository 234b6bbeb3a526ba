module

public import WeakInteractions.Challenge
import WeakInteractions.Errata.Binomial
import WeakInteractions.Errata.LowerBound
import WeakInteractions.Errata.SelfBound
import WeakInteractions.Estimator.ConfidenceInterval
import WeakInteractions.Examples.Counting
import WeakInteractions.Examples.Divergence
import WeakInteractions.Examples.Gap
import WeakInteractions.Examples.LStatistic
import WeakInteractions.Examples.Parameters
import WeakInteractions.Normal.Chatterjee
import WeakInteractions.Normal.Empirical

/-!
# Proofs of the claims about functions with weak interactions

One theorem for each proposition of `WeakInteractions.Challenge`. Throughout, $M$ and $J$ bound the
two seminorms of $f$, $m$ is its Efron–Stein bound, $\sigma^2$ its variance, and $v$ the variance
estimator.
-/

open Concentration MeasureTheory Real

public section

namespace WeakInteractions.Solution

universe u v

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
theorem corollary2LowerFails : Challenge.Corollary2LowerFails := fun h ↦ by
  have h := h ℝ 2 Errata.uniform _ 4 8 (9999 / 10000) two_pos Errata.measurable_orderSign
    (seminormsLE_fin_iff.1 (Errata.seminormsLE_orderSign.mono (by norm_num) (by norm_num)))
    (by norm_num) (by norm_num)
  simp only [Challenge.FailsWithProbLE, Challenge.kMinus, Challenge.kPlus, Challenge.sd,
    Challenge.iid, Nat.cast_ofNat] at h
  exact Errata.not_failsWithProbLE_le_sd h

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

/-! ### Normal approximation -/

/-- Chatterjee's theorem: the Wasserstein distance of the standardized $f$ from the normal law is at
most $\sqrt{\operatorname{Var} \mathbb{E}[T \mid X]} / \sigma^2 +
\sum_j \mathbb{E} |\Delta_j f|^3 / (2\sigma^3)$, where $\Delta_j f$ is the change in $f$ when its
$j$-th argument is resampled and $T$ is a weighted sum of products of such changes. -/
theorem theorem10 : Challenge.Theorem10.{u} := by
  intro X _ n μ _ f P t hm hf ht hσ
  have e : chatterjeeKernel μ f = t := by
    rw [chatterjeeKernel_eq, Fintype.card_fin]
    rfl
  refine (normalDistLE_chatterjee hm hf (e ▸ ht) hσ).mono
    (add_le_add (div_le_div_of_nonneg_right ?_ (sq_nonneg _)) le_rfl)
  rw [e]
  exact mul_le_of_le_one_left (sqrt_nonneg _) (sqrt_two_div_pi_le.trans (by norm_num))

/-- The Wasserstein distance of the standardized $f$ from the normal law is at most
$\sqrt n M (J + M) / \sigma^2 + n M^3 / (2\sigma^3)$. -/
theorem theorem3 : Challenge.Theorem3.{u} := by
  intro X _ n μ _ f M J _ hf h σ hσ
  have hM := h.1
  refine (normalDistLE_sqrt_card (μ := μ) (seminormsLE_fin_iff.2 h) hf hσ).mono ?_
  rw [Fintype.card_fin]
  exact le_add_of_nonneg_right (by positivity)

/-- The Wasserstein distance of the standardized $f$ from the normal law is at most
$2(2M + J) / (3\sigma)$. -/
theorem theorem3Sharp : Challenge.Theorem3Sharp.{u} := fun _ _ _ _ _ _ _ _ _ hf h ↦
  normalDistLE_div_sqrt_variance (seminormsLE_fin_iff.2 h) hf

/-- If $f$ has $(a, b)$-weak interactions and $\sigma \ge C n^{-p}$ with $p \ge 1/2$, then its
distance from the normal law is at most $(Ca(a + b) + a^3) / (C^3 n^{2 - 3p})$. -/
theorem corollary4 : Challenge.Corollary4.{u} := by
  intro X _ n μ _ f M J hn hf h C hC p hp a b hσ
  exact (normalDistLE_of_rpow_le (μ := μ) (seminormsLE_fin_iff.2 h) hf hn hC hp hσ).mono <|
    div_le_div_of_nonneg_right
      (le_add_of_nonneg_right (pow_nonneg (mul_nonneg n.cast_nonneg h.1) 3)) (by positivity)

/-- For $a > 0$, with probability at least $1 - \delta$: if the variance estimate $v$ satisfies
$\sqrt v / 2 \ge K_- \sqrt{\ln(1/\delta)} / n$, then the distance of $f$ from the normal law is at
most $4(a^2 + ab) / (v n^{3/2}) + 4a^3 / (v^{3/2} n^2)$. -/
theorem theorem6 : Challenge.Theorem6.{u} := by
  intro X _ n μ _ f a b δ hn hf h hδ ha
  have h := hasWeakInteractions_fin_iff.2 (seminormsLE_fin_iff.2 h)
  have hb := (h.nonneg hn).2
  have hK : a + b ≤ Challenge.kMinus a b := le_add_of_nonneg_of_le (by positivity) <|
    le_sqrt_of_sq_le (by linarith [sq_nonneg (a - b), sq_nonneg b])
  exact (failsWithProbLE_normalDistLE_of_le_half (μ := μ) hn hf h hδ ha hK).mono fun x hx htest ↦
    (hx htest).mono (le_add_of_nonneg_right (by positivity))

/-! ### Examples -/

private lemma weak {X : Type u} {n : ℕ} {f : (Fin n → X) → ℝ} {a b : ℝ}
    (h : HasWeakInteractions f a b) : Challenge.HasWeakInteractions f a b :=
  seminormsLE_fin_iff.1 (hasWeakInteractions_fin_iff.1 h)

private lemma abs_sub_le_two {a b : ℝ} (ha : |a| ≤ 1) (hb : |b| ≤ 1) : |a - b| ≤ 2 :=
  (abs_sub a b).trans (by linarith)

/-- A V-statistic of order $m$ whose kernels take values in $[-1, 1]$ has $(2m, 4m(m - 1))$-weak
interactions. -/
theorem vStatistic : Challenge.VStatistic.{u} := fun _ _ _ _ hm hmn hκ ↦
  weak <| (hasWeakInteractions_sum_tuples (by omega) hm zero_le_two fun j x x' ↦
    abs_sub_le_two (hκ j x) (hκ j x')).mono le_rfl (le_of_eq (by ring))

/-- A U-statistic of order $m$ whose kernels take values in $[-1, 1]$ has
$(2m, 4m(m - 1) n / (n - 1))$-weak interactions. -/
theorem uStatistic : Challenge.UStatistic.{u} := fun _ _ _ _ hm hmn hκ ↦
  weak <| (hasWeakInteractions_sum_strictMono (by omega) hm hmn.le zero_le_two (by simp)
    fun j x x' ↦ abs_sub_le_two (hκ j x) (hκ j x')).mono le_rfl (le_of_eq (by ring))

/-- If $|F| \le a$ and $F$ is $b$-Lipschitz, the L-statistic $\frac1n \sum_i F(i/n) x_{(i)}$ of data
in $[0, 1]$ has $(a, b)$-weak interactions. A mixed difference is at most $b / n^2$ times the length
of the overlap of the two moves. -/
theorem theorem11 : Challenge.Theorem11 := by
  intro n F a b hn ha hb f
  have hf : f = fun x ↦ lStatistic (gridWeights F n) (Subtype.val ∘ x) := funext fun x ↦ by
    rw [lStatistic_comp_of_monotone (α := Set.Icc (0 : ℝ) 1) fun _ _ h ↦ h]
    simp only [f, gridWeights, Finset.sum_div, div_mul_eq_mul_div]
  have h₁ := abs_gridWeights_le (n := n) ha
  have h₂ := abs_gridWeights_sub_le (n := n) hb
  rw [hf]
  refine ⟨(measurable_lStatistic _).comp (by fun_prop), weak <|
    (hasWeakInteractions_lStatistic hn zero_le_one (by positivity) h₁ h₂).mono
      (le_of_eq (by field_simp; ring)) (le_of_eq (by field_simp; ring)),
    fun k y y' x ↦ ?_, fun k l hkl y y' z z' x ↦ ?_⟩
  · simpa only [Challenge.diff, diff, Function.comp_update, div_mul_eq_mul_div] using
      abs_diff_lStatistic_le h₁ k y y' (Subtype.val ∘ x)
  · simpa only [Challenge.diff, diff, Function.comp_update, div_mul_eq_mul_div] using
      abs_diff_diff_lStatistic_le h₂ hkl y y' z z' (Subtype.val ∘ x)

/-- If $f$ has the seminorms $M$ and $J$ and takes values in a convex set on which $\|F'\| \le c_1$
and $\|F''\| \le c_2$, then $F \circ f$ has the seminorms $c_1 M$ and $n c_2 M^2 + c_1 J$. -/
theorem lemma7 : Challenge.Lemma7.{u, v} := fun _ _ _ _ _ _ _ _ _ _ _ _ c₁ c₂ hU hf h₁ h₂ h ↦
  seminormsLE_fin_iff.1 <| seminormsLE_comp hU (fun w hw ↦ (h₁ w hw).1) c₁.coe_nonneg c₂.coe_nonneg
    (fun w hw ↦ (h₁ w hw).2) (fun _ hu _ hv ↦ hU.norm_image_sub_le_of_norm_hasFDerivWithin_le
      (fun w hw ↦ (h₂ w hw).1) (fun w hw ↦ (h₂ w hw).2) hv hu) hf (seminormsLE_fin_iff.2 h)

/-- For losses in $[0, 1]$, the free energy of the Gibbs algorithm has $(\beta, \beta^2)$-weak
interactions. The divergence of its posterior from the Gibbs measure of the true risk has
$(\beta^2, \beta^2 + \beta^3)$-weak interactions. -/
theorem gibbsSharp : Challenge.GibbsSharp.{u, v} := by
  intro X Ω _ _ μ _ ρ _ _ n l β hn hβ hm hl
  have hz (z : X) : Measurable (l · z) := hm.of_uncurry_right
  have hr := (hm.stronglyMeasurable.integral_prod_right (ν := μ)).measurable
  have hr' (ω : Ω) := integral_mem_Icc (μ := μ) hm.of_uncurry_left.aemeasurable (ae_of_all _ (hl ω))
  exact ⟨measurable_logPartition (measurable_energy hm β),
    weak ((hasWeakInteractions_logPartition ρ hn hβ.le zero_le_one hz hl).mono (by simp) (by simp)),
    measurable_klDiv_energy hm hl (BddMeasurable.of_mem_Icc hr hr'),
    weak (hasWeakInteractions_klDiv hn hβ hz hl hr hr')⟩

/-- For $0 < \lambda < 1$ and a convex loss whose $k$-th derivative is at most $L_k$, the
$\ell^2$-regularized risk has a unique minimizer. Its generalization gap has $(a, b)$-weak
interactions, with $a = 3 L_1^2 / \lambda$ and
$b = (4 L_1^2 + 6 L_1^2 L_2 + L_1^3 L_3) / \lambda^3$. -/
theorem regularizationSharp : Challenge.RegularizationSharp.{u} := by
  intro H _ _ _ _ _ μ _ n l L lam hn ⟨hlam, h1⟩ hc h₂ h₃ hL
  have h := isSmoothLoss_of_iteratedDeriv (by positivity) hc h₂ h₃ hL
  choose g hg using h.exists_minimizer (H := H) (n := n) hlam
  exact ⟨g, fun x _ ↦ (h.isStrongGradient lam x).lt_of_eq_zero hlam (hg x),
    fun _ ↦ measurable_generalizationGap μ h.continuous (h.continuous_minimizer hlam hg),
    weak (h.hasWeakInteractions_gap_of_le_one μ hlam hg hn h1.le (by rw [iteratedDeriv_one]))⟩

end WeakInteractions.Solution
