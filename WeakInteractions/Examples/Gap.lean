module

public import Mathlib.Analysis.Calculus.IteratedDeriv.Defs
public import Mathlib.MeasureTheory.Integral.Prod
public import WeakInteractions.Examples.Regularization

/-!
# The generalization gap of `ℓ²`-regularization

## Main statements

* `WeakInteractions.IsSmoothLoss.hasWeakInteractions_gap`: the true risk minus the empirical risk
  has weak interactions, of the orders `1 / lam` and `1 / lam ^ 3`.
* `WeakInteractions.isSmoothLoss_of_iteratedDeriv`: bounds on three derivatives suffice.

## References

* A. Maurer and M. Pontil, *Empirical bounds for functions with weak interactions* (2018)
-/

open Concentration MeasureTheory Metric Set
open scoped RealInnerProductSpace

@[expose] public noncomputable section

namespace WeakInteractions

variable {H : Type*} [NormedAddCommGroup H] [InnerProductSpace ℝ H] {n : ℕ} {l l' l'' : ℝ → ℝ}
  {lam r L₁ L₂ L₃ : ℝ} {g : (Fin n → closedBall (0 : H) 1) → H}

lemma isSmoothLoss_of_iteratedDeriv {L : ℕ → ℝ} (hr : 0 ≤ r) (hc : ConvexOn ℝ univ l)
    (h₂ : ContDiff ℝ 2 l) (h₃ : Differentiable ℝ (iteratedDeriv 2 l))
    (hL : ∀ k ∈ Icc 1 3, ∀ t, |t| ≤ r → |iteratedDeriv k l t| ≤ L k) :
    IsSmoothLoss l (iteratedDeriv 1 l) (iteratedDeriv 2 l) r (L 1) (L 2) (L 3) := by
  have hd {k : ℕ} (h : Differentiable ℝ (iteratedDeriv k l)) (t : ℝ) :
      HasDerivAt (iteratedDeriv k l) (iteratedDeriv (k + 1) l t) t :=
    iteratedDeriv_succ (f := l) ▸ (h t).hasDerivAt
  have hb (k : ℕ) (hk : k ∈ Icc 1 3) (t : ℝ) (ht : t ∈ Icc (-r) r) := hL k hk t (abs_le.2 ht)
  have hd₀ := hd (h₂.differentiable_iteratedDeriv 0 (by norm_num))
  rw [iteratedDeriv_zero] at hd₀
  exact ⟨hc, hd₀, hd (h₂.differentiable_iteratedDeriv 1 (by norm_num)), hr, hb 1 (by simp),
    hb 2 (by simp), (abs_nonneg _).trans (hL 3 (by simp) 0 (by simpa using hr)),
    abs_sub_le_of_hasDerivAt (hd h₃) (hb 3 (by simp))⟩

/-- The true risk of the weights `g x` minus their risk on the sample `x`. -/
def generalizationGap [MeasurableSpace H] (μ : Measure (closedBall (0 : H) 1)) (l : ℝ → ℝ)
    (g : (Fin n → closedBall (0 : H) 1) → H) (x : Fin n → closedBall (0 : H) 1) : ℝ :=
  ∫ z, l ⟪(z : H), g x⟫ ∂μ - (∑ i, l ⟪(x i : H), g x⟫) / n

lemma measurable_generalizationGap [MeasurableSpace H] [BorelSpace H] [SecondCountableTopology H]
    (μ : Measure (closedBall (0 : H) 1)) [SFinite μ] (hl : Continuous l) (hg : Continuous g) :
    Measurable (generalizationGap μ l g) := by
  have h : Continuous fun p : (Fin n → closedBall (0 : H) 1) × closedBall (0 : H) 1 ↦
      l ⟪(p.2 : H), g p.1⟫ := by fun_prop
  exact (h.stronglyMeasurable.integral_prod_right' (ν := μ)).measurable.sub
    (Continuous.measurable (by fun_prop))

namespace IsSmoothLoss

variable (h : IsSmoothLoss l l' l'' r L₁ L₂ L₃)
include h

lemma abs_sub_le {s t : ℝ} (hs : s ∈ Icc (-r) r) (ht : t ∈ Icc (-r) r) :
    |l s - l t| ≤ L₁ * (2 * r) :=
  (abs_sub_le_of_hasDerivAt h.hasDerivAt₁ h.abs_le₁ s hs t ht).trans (mul_le_mul_of_nonneg_left
    ((abs_sub_le_of_mem_Icc hs ht).trans_eq (by ring)) h.nonneg₁)

/-- The chain rule for the loss at a fixed point. -/
lemma hasWeakInteractions_loss {A B : ℝ} (hn : 0 < n) (hg : HasWeakInteractions g A B)
    (z : closedBall (0 : H) 1) (hz : ∀ x, ⟪(z : H), g x⟫ ∈ Icc (-r) r) :
    HasWeakInteractions (fun x ↦ l ⟪(z : H), g x⟫) (L₁ * A) (L₂ * A ^ 2 + L₁ * B) := by
  obtain ⟨hA, hB, h₁, h₂⟩ := seminormsLE_fin_iff.1 (hasWeakInteractions_fin_iff.1 hg)
  have hp : SeminormsLE (fun x ↦ ⟪(z : H), g x⟫) (A / n) (B / n) := by
    simp only [seminormsLE_fin_iff, diff_inner]
    exact ⟨hA, hB, fun k y y' x ↦ (abs_inner_le_norm z _).trans (h₁ k y y' x),
      fun i j hij y y' v v' x ↦ (mul_le_mul_of_nonneg_left (abs_inner_le_norm z _)
        n.cast_nonneg).trans (h₂ i j hij y y' v v' x)⟩
  exact hasWeakInteractions_fin_iff.2 <| (seminormsLE_comp (convex_Icc (-r) r)
    (fun t _ ↦ (h.hasDerivAt₁ t).hasFDerivAt.hasFDerivWithinAt) h.nonneg₁ h.nonneg₂
    (by simpa only [ContinuousLinearMap.norm_toSpanSingleton, Real.norm_eq_abs] using h.abs_le₁)
    (by simpa only [norm_toSpanSingleton_sub, Real.norm_eq_abs] using
      abs_sub_le_of_hasDerivAt h.hasDerivAt₂ h.abs_le₂) hz hp).mono
    (le_of_eq (by ring)) (le_of_eq (by field_simp))

variable [MeasurableSpace H] [BorelSpace H] (μ : Measure (closedBall (0 : H) 1))
  [IsProbabilityMeasure μ] (hlam : 0 < lam) (hg : ∀ x, regularizedGradient l' lam x (g x) = 0)
  (hn : 0 < n)
include hlam hg hn

/-- The constants of the generalization gap of `ℓ²`-regularization. -/
theorem hasWeakInteractions_gap (hr : |l' 0| ≤ 2 * lam * r) :
    HasWeakInteractions (generalizationGap μ l g) (2 * L₁ ^ 2 / lam + 2 * r * L₁)
      (4 * L₁ ^ 2 / lam + 6 * L₁ ^ 2 * L₂ / lam ^ 2 + L₁ ^ 3 * L₃ / lam ^ 3) := by
  obtain ⟨h₀, h₁, h₂, h₃⟩ : 0 ≤ r ∧ 0 ≤ L₁ ∧ 0 ≤ L₂ ∧ 0 ≤ L₃ :=
    ⟨h.radius_nonneg, h.nonneg₁, h.nonneg₂, h.nonneg₃⟩
  have hm := h.inner_mem hlam hg hn hr
  have hψ (z : closedBall (0 : H) 1) :=
    h.hasWeakInteractions_loss hn (h.hasWeakInteractions_minimizer hlam hg hn hr) z (hm z)
  have hi (x) : Integrable (fun z : closedBall (0 : H) 1 ↦ l ⟪(z : H), g x⟫) μ :=
    .of_bound (h.continuous.comp (by fun_prop)).aestronglyMeasurable (|l 0| + L₁ * (2 * r))
      (ae_of_all _ fun z ↦ sub_le_iff_le_add'.1
        ((abs_sub_abs_le_abs_sub _ _).trans (h.abs_sub_le (hm z x) h.zero_mem)))
  exact ((hasWeakInteractions_integral hn (by positivity) (by positivity) hi hψ).add
    (hasWeakInteractions_empirical hn (by positivity) (by positivity) (by positivity) hψ
      fun v v' x ↦ h.abs_sub_le (hm v x) (hm v' x)).neg).mono (le_of_eq (by ring))
    (le_of_eq (by ring))

/-- For `lam ≤ 1`, the constants are of the orders `1 / lam` and `1 / lam ^ 3`. -/
theorem hasWeakInteractions_gap_of_le_one (h1 : lam ≤ 1) (hr : r = |l' 0| / (2 * lam)) :
    HasWeakInteractions (generalizationGap μ l g) (3 * L₁ ^ 2 / lam)
      ((4 * L₁ ^ 2 + 6 * L₁ ^ 2 * L₂ + L₁ ^ 3 * L₃) / lam ^ 3) := by
  have h₂ := h.nonneg₂
  rw [eq_div_iff (by positivity)] at hr
  refine (h.hasWeakInteractions_gap μ hlam hg hn (by linarith)).mono ?_ ?_
  · rw [div_add' _ _ _ hlam.ne', div_le_div_iff_of_pos_right hlam]
    linarith [mul_le_mul_of_nonneg_left (hr.trans_le (h.abs_le₁ 0 h.zero_mem)) h.nonneg₁]
  · rw [add_div, add_div]
    refine add_le_add (add_le_add ?_ ?_) le_rfl <;>
      refine div_le_div_of_nonneg_left (by positivity) (by positivity) ?_
    exacts [pow_le_of_le_one hlam.le h1 three_ne_zero, pow_le_pow_of_le_one hlam.le h1 (by decide)]

end IsSmoothLoss

end WeakInteractions
