module

public import WeakInteractions.Challenge
import WeakInteractions.Examples.Counting
import WeakInteractions.Examples.Divergence
import WeakInteractions.Examples.Gap
import WeakInteractions.Examples.LStatistic
import WeakInteractions.Examples.Parameters

/-!
# Proofs of the claims about examples of weak interactions

One theorem for each proposition in the last section of `WeakInteractions.Challenge`.
-/

open Concentration MeasureTheory

namespace WeakInteractions.Solution

universe u v

private lemma weak {X : Type u} {n : ℕ} {f : (Fin n → X) → ℝ} {a b : ℝ}
    (h : HasWeakInteractions f a b) : Challenge.HasWeakInteractions f a b :=
  seminormsLE_fin_iff.1 (hasWeakInteractions_fin_iff.1 h)

private lemma abs_sub_le_two {a b : ℝ} (ha : |a| ≤ 1) (hb : |b| ≤ 1) : |a - b| ≤ 2 :=
  (abs_sub a b).trans (by linarith)

public section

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
    simp only [f, lStatistic_comp_of_monotone (Subtype.mono_coe _), gridWeights, Finset.sum_div,
      div_mul_eq_mul_div]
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
    measurable_klDiv_energy hm hl (bddMeasurable_of_mem_Icc hr hr'),
    weak (hasWeakInteractions_klDiv hn hβ hz hl hr hr')⟩

/-- For a convex loss whose $k$-th derivative is at most $L_k$, the $\ell^2$-regularized risk has a
unique minimizer. Its generalization gap has $(a, b)$-weak interactions, with
$a = 3 L_1^2 / \lambda$ and $b = (4 L_1^2 + 6 L_1^2 L_2 + L_1^3 L_3) / \lambda^3$. -/
theorem regularizationSharp : Challenge.RegularizationSharp.{u} := by
  intro H _ _ _ _ _ μ _ n l L lam hn ⟨hlam, h1⟩ hc h₂ h₃ hL
  have h := isSmoothLoss_of_iteratedDeriv (by positivity) hc h₂ h₃ hL
  choose g hg using h.exists_minimizer (H := H) (n := n) hlam
  exact ⟨g, fun x _ ↦ (h.isStrongGradient lam x).lt_of_eq_zero hlam (hg x),
    fun _ ↦ measurable_generalizationGap μ h.continuous (h.continuous_minimizer hlam hg),
    weak (h.hasWeakInteractions_gap_of_le_one μ hlam hg hn h1.le (by rw [iteratedDeriv_one]))⟩

end

end WeakInteractions.Solution
