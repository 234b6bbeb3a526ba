module

public import WeakInteractions.Challenge
public import WeakInteractions.Normal.Chatterjee
public import WeakInteractions.Normal.Empirical

/-!
# Proofs of the claims about normal approximation

Throughout, $M$ and $J$ bound the two seminorms of $f$, $\sigma^2$ is its variance, and $d$ is the
Wasserstein distance between $(f - \mathbb{E} f)/\sigma$ and the standard normal law.
-/

open Concentration MeasureTheory Real

public section

namespace WeakInteractions.Solution

universe u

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

/-- With probability at least $1 - \delta$: if the variance estimate $v$ satisfies
$\sqrt v / 2 \ge K_- \sqrt{\ln(1/\delta)} / n$, then the distance of $f$ from the normal law is at
most $4(a^2 + ab) / (v n^{3/2}) + 4a^3 / (v^{3/2} n^2)$. -/
theorem theorem6 : Challenge.Theorem6.{u} := by
  intro X _ n μ _ f a b δ hn hf h hδ ha
  have h := hasWeakInteractions_fin_iff.2 (seminormsLE_fin_iff.2 h)
  have hb := (nonneg_of_hasWeakInteractions hn h).2
  have hK : a + b ≤ Challenge.kMinus a b := le_add_of_nonneg_of_le (by positivity) <|
    le_sqrt_of_sq_le (by linarith [sq_nonneg (a - b), sq_nonneg b])
  exact (failsWithProbLE_normalDistLE_of_le_half (μ := μ) hn hf h hδ ha hK).mono fun x hx htest ↦
    (hx htest).mono (le_add_of_nonneg_right (by positivity))

end WeakInteractions.Solution
