module

public import XuMannorRobust.Challenge
public import XuMannorRobust.Lasso.Robust
public import XuMannorRobust.Quantile.Bracket
public import XuMannorRobust.Standard.Occupied
public import XuMannorRobust.WeakRobust.Basic

/-!
# Proofs of the claims about algorithmic robustness

One theorem for each proposition of `XuMannorRobust.Challenge`. Below, $n$ is the sample size, $K$
the number of cells, $M$ the bound on the loss, and
$\lambda = \sqrt{(2K \ln 2 + 2 \ln(1/\delta))/n}$.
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

/-- If the sample occupies $t$ cells then, with probability at least $1 - \delta$, the gap of a
robust algorithm is at most
$\epsilon(s) + M \left(\frac12 \sqrt{t/n} + \frac{t}{2n} + \sqrt{2 \ln(1/\delta)/n}\right)$,
however many cells there are. -/
theorem theorem1Occupied : Challenge.Theorem1Occupied.{u, v} := by
  intro Z H _ μ _ n K l A ε C M δ hn hδ hl hC hA
  exact gap_le_occupied hl hC hA hn hδ

/-- If an algorithm is robust at $\hat n$ of its $n$ training points then, with probability at least
$1 - \delta$, its gap is at most
$\frac{\hat n}{n} \epsilon(s) + M \left(\frac{n - \hat n}{n} + \frac\lambda2\right)$, where
$\lambda = \sqrt{(2K \ln 2 + 2 \ln(1/\delta))/n}$. -/
theorem theorem4Sharp : Challenge.Theorem4Sharp.{u, v} := by
  intro Z H _ μ _ n K l A ε good M δ hδ hl hA
  exact IsPseudoRobust.gap_le hA hl hδ

/-! ### Quantiles and truncated means -/

private theorem theorem5With {c : ℝ} (hc : 1 / 2 ≤ c) : Challenge.Theorem5With.{u, v} c := by
  intro Z H _ μ _ n K l A ε good M β δ _ hδ hl hA
  refine (IsPseudoRobust.brackets (μ := μ) hA hl hδ).mono fun s h ↦
    h β (c * deviation K n δ + (n - good s) / n) ?_
  linarith [mul_le_mul_of_nonneg_right hc (deviation_nonneg K n δ)]

/-- With probability at least $1 - \delta$, the $\beta$-quantile and the $\beta$-truncated mean of
the test loss of a pseudo-robust algorithm lie, up to $\epsilon(s)$, between those of the training
loss at the levels $\beta \pm d$, where
$d = \frac12 \sqrt{(2K \ln 2 + 2 \ln(1/\delta))/n} + (n - \hat n)/n$. -/
theorem theorem5Sharp : Challenge.Theorem5Sharp.{u, v} := theorem5With le_rfl

/-- With probability at least $1 - \delta$, the $\beta$-quantile and the $\beta$-truncated mean of
the test loss of a pseudo-robust algorithm lie, up to $\epsilon(s)$, between those of the training
loss at the levels $\beta \pm d$, where
$d = \sqrt{(2K \ln 2 + 2 \ln(1/\delta))/n} + (n - \hat n)/n$. -/
theorem theorem5 : Challenge.Theorem5.{u, v} := theorem5With (by norm_num)

/-! ### Covering numbers and the Lasso -/

/-- If the learned loss moves by at most $\epsilon(s)$ within distance $\gamma$ of each training
point, then the algorithm is $(\mathcal N(\gamma/2), \epsilon)$-robust, where $\mathcal N$ is the
covering number of the sample space. -/
theorem theorem6 : Challenge.Theorem6.{u, v} := by
  intro Z H _ S n l A ε γ hγ hS h
  exact isRobustOn_coveringNumber hγ.le hS h

/-- For every sample and every $c > 0$, the Lasso objective
$\frac1n \sum_i (y_i - w \cdot x_i)^2 + c \|w\|_1$ has a minimizer. -/
theorem lassoExists : Challenge.LassoExists := fun _ _ _ s hc ↦ exists_isLassoSolution hc s

private theorem example6With {κ : ℝ} (hκ : 1 / 2 ≤ κ) : Challenge.Example6With κ := by
  intro m n S c γ A hS hc hγ hA
  refine (isRobustOn_lasso hS hc hγ hA).mono fun s ↦ mul_le_mul_of_nonneg_right ?_ hγ.le
  rw [add_comm, ← div_div]
  refine add_le_add (div_le_div_of_nonneg_right (?_ : _ ≤ κ * meanSquare s) hc.le) le_rfl
  linarith [mul_le_mul_of_nonneg_right hκ (meanSquare_nonneg s)]

/-- On a compact sample space, the Lasso with penalty $c$ is
$(\mathcal N(\gamma/2), (Y/(2c) + 1)\gamma)$-robust for every $\gamma > 0$, where $Y$ is the mean
squared response. -/
theorem example6Sharp : Challenge.Example6Sharp := example6With le_rfl

/-- On a compact sample space, the Lasso with penalty $c$ is
$(\mathcal N(\gamma/2), (Y/c + 1)\gamma)$-robust for every $\gamma > 0$, where $Y$ is the mean
squared response. -/
theorem example6 : Challenge.Example6 := example6With (by norm_num)

/-- For observations in a compact set of radius $\rho$, with probability at least $1 - \delta$ every
Lasso solution for every penalty $c$ has a gap of at most
$(1 + Y/(2c)) \left(\gamma + \frac\rho2 \sqrt{(2K \ln 2 + 2 \ln(1/\delta))/n}\right)$, where
$K = \mathcal N(\gamma/2)$ and $Y$ is the mean squared response. -/
theorem lassoGeneralization : Challenge.LassoGeneralization := by
  intro m n μ _ S ρ γ δ hn hS hμ hρ hγ hδ
  exact gap_lasso_le hn hS ((mem_ae_iff_prob_eq_one hS.measurableSet).2 hμ) hρ hγ hδ

/-! ### Weak robustness -/

/-- For a bounded loss, a learning method generalizes along a training sequence if and only if it is
weakly robust along it. -/
theorem theorem8 : Challenge.Theorem8.{u, v} := by
  intro Z H _ μ _ l M A s hl
  exact generalizes_iff_isWeaklyRobust hl

end XuMannorRobust.Solution
