module

public import Mathlib.Analysis.Convex.Deriv
public import WeakInteractions.Examples.ChainRule
public import WeakInteractions.Examples.Risk
public import WeakInteractions.Examples.StrongConvexity

/-!
# The minimizer of an `ℓ²`-regularized risk

The data lie in the unit ball of a Hilbert space, and the loss is a convex function of the inner
product with the weight vector.

## Main definitions

* `WeakInteractions.regularizedRisk`, `WeakInteractions.regularizedGradient`.
* `WeakInteractions.IsSmoothLoss`: the hypotheses on the loss.

## Main statements

* `WeakInteractions.IsSmoothLoss.exists_minimizer`: the gradient has a zero for every sample.
* `WeakInteractions.IsSmoothLoss.hasWeakInteractions_minimizer`: that zero has weak interactions.

## References

* A. Maurer and M. Pontil, *Empirical bounds for functions with weak interactions* (2018)
-/

open Concentration Filter Function Metric Set
open scoped RealInnerProductSpace

@[expose] public noncomputable section

namespace WeakInteractions

variable {H : Type*} [NormedAddCommGroup H] [InnerProductSpace ℝ H] {n : ℕ} {l l' l'' : ℝ → ℝ}
  {lam r L₁ L₂ L₃ s t : ℝ} {g : (Fin n → closedBall (0 : H) 1) → H}

/-- The empirical risk of the weights `w`, plus `lam` times their squared norm. -/
def regularizedRisk (l : ℝ → ℝ) (lam : ℝ) (x : Fin n → closedBall (0 : H) 1) (w : H) : ℝ :=
  (∑ i, l ⟪(x i : H), w⟫) / n + lam * ‖w‖ ^ 2

/-- The gradient of `regularizedRisk`, where `l'` is the derivative of the loss. -/
def regularizedGradient (l' : ℝ → ℝ) (lam : ℝ) (x : Fin n → closedBall (0 : H) 1) (w : H) : H :=
  (n : ℝ)⁻¹ • ∑ i, l' ⟪(x i : H), w⟫ • (x i : H) + (2 * lam) • w

/-- A convex loss with the derivatives `l'` and `l''`. On `[-r, r]` they are bounded by `L₁` and
`L₂`, and the second is `L₃`-Lipschitz. -/
structure IsSmoothLoss (l l' l'' : ℝ → ℝ) (r L₁ L₂ L₃ : ℝ) : Prop where
  convexOn : ConvexOn ℝ univ l
  hasDerivAt₁ : ∀ t, HasDerivAt l (l' t) t
  hasDerivAt₂ : ∀ t, HasDerivAt l' (l'' t) t
  radius_nonneg : 0 ≤ r
  abs_le₁ : ∀ t ∈ Icc (-r) r, |l' t| ≤ L₁
  abs_le₂ : ∀ t ∈ Icc (-r) r, |l'' t| ≤ L₂
  nonneg₃ : 0 ≤ L₃
  lipschitz₃ : ∀ s ∈ Icc (-r) r, ∀ t ∈ Icc (-r) r, |l'' s - l'' t| ≤ L₃ * |s - t|

lemma abs_inner_le_norm (z : closedBall (0 : H) 1) (w : H) : |⟪(z : H), w⟫| ≤ ‖w‖ :=
  (abs_real_inner_le_norm _ _).trans
    (mul_le_of_le_one_left (norm_nonneg w) (mem_closedBall_zero_iff.1 z.2))

lemma norm_smul_le_abs (c : ℝ) (z : closedBall (0 : H) 1) : ‖c • (z : H)‖ ≤ |c| :=
  (norm_smul _ _).trans_le (mul_le_of_le_one_right (abs_nonneg c) (mem_closedBall_zero_iff.1 z.2))

lemma diff_inner {X : Type*} (v : H) (f : (Fin n → X) → H) (k : Fin n) (y y' : X) :
    diff k y y' (fun x ↦ ⟪v, f x⟫) = fun x ↦ ⟪v, diff k y y' f x⟫ :=
  funext fun _ ↦ (inner_sub_right ..).symm

lemma inner_regularizedGradient (x : Fin n → closedBall (0 : H) 1) (w d : H) :
    ⟪regularizedGradient l' lam x w, d⟫ =
      (∑ i, l' ⟪(x i : H), w⟫ * ⟪(x i : H), d⟫) / n + 2 * lam * ⟪w, d⟫ := by
  simp only [regularizedGradient, inner_add_left, real_inner_smul_left, sum_inner, inv_mul_eq_div]

lemma abs_sub_le_of_hasDerivAt {f f' : ℝ → ℝ} {L : ℝ} (hf : ∀ t, HasDerivAt f (f' t) t)
    (h : ∀ t ∈ Icc (-r) r, |f' t| ≤ L) (s : ℝ) (hs : s ∈ Icc (-r) r) (t : ℝ) (ht : t ∈ Icc (-r) r) :
    |f s - f t| ≤ L * |s - t| :=
  (convex_Icc _ _).norm_image_sub_le_of_norm_hasDerivWithin_le
    (fun t _ ↦ (hf t).hasDerivWithinAt) h ht hs

namespace IsSmoothLoss

variable (h : IsSmoothLoss l l' l'' r L₁ L₂ L₃)
include h

lemma zero_mem : 0 ∈ Icc (-r) r := ⟨neg_nonpos.2 h.radius_nonneg, h.radius_nonneg⟩

lemma nonneg₁ : 0 ≤ L₁ := (abs_nonneg _).trans (h.abs_le₁ 0 h.zero_mem)

lemma nonneg₂ : 0 ≤ L₂ := (abs_nonneg _).trans (h.abs_le₂ 0 h.zero_mem)

lemma continuous : Continuous l :=
  continuous_iff_continuousAt.2 fun t ↦ (h.hasDerivAt₁ t).continuousAt

lemma continuous_deriv : Continuous l' :=
  continuous_iff_continuousAt.2 fun t ↦ (h.hasDerivAt₂ t).continuousAt

lemma add_mul_le (s d : ℝ) : l s + l' s * d ≤ l (s + d) := by
  obtain hd | rfl | hd := lt_trichotomy d 0
  · have h₁ := h.convexOn.slope_le_of_hasDerivAt (mem_univ (s + d)) (mem_univ s) (by linarith)
      (h.hasDerivAt₁ s)
    rw [slope_def_field, div_le_iff₀ (by linarith)] at h₁
    linarith
  · simp
  · have h₁ := h.convexOn.le_slope_of_hasDerivAt (mem_univ s) (mem_univ (s + d)) (by linarith)
      (h.hasDerivAt₁ s)
    rw [slope_def_field, le_div_iff₀ (by linarith)] at h₁
    linarith

lemma second_deriv_nonneg (t : ℝ) : 0 ≤ l'' t :=
  (h.hasDerivAt₂ t).nonneg_of_monotone fun a b hab ↦ by
    simpa only [(h.hasDerivAt₁ _).deriv] using h.convexOn.monotoneOn_deriv
      (fun t _ ↦ (h.hasDerivAt₁ t).differentiableAt) (mem_univ a) (mem_univ b) hab

lemma isStrongGradient (lam : ℝ) (x : Fin n → closedBall (0 : H) 1) :
    IsStrongGradient (regularizedRisk l lam x) (regularizedGradient l' lam x) lam := fun w d ↦ by
  have h₁ := div_le_div_of_nonneg_right (Finset.sum_le_sum (s := .univ) fun i _ ↦
    h.add_mul_le ⟪(x i : H), w⟫ ⟪(x i : H), d⟫) n.cast_nonneg
  rw [Finset.sum_add_distrib, add_div] at h₁
  simp only [regularizedRisk, inner_regularizedGradient, inner_add_right, norm_add_sq_real]
  linarith

/-- For every sample the gradient of the regularized risk has a zero. -/
theorem exists_minimizer [CompleteSpace H] (hlam : 0 < lam) (x : Fin n → closedBall (0 : H) 1) :
    ∃ w, regularizedGradient l' lam x w = 0 := by
  have := h.continuous
  have := h.continuous_deriv
  exact (h.isStrongGradient lam x).exists_eq_zero hlam (by unfold regularizedRisk; fun_prop)
    (by unfold regularizedGradient; fun_prop)

variable (hlam : 0 < lam) (hg : ∀ x, regularizedGradient l' lam x (g x) = 0)
include hlam hg

lemma continuous_minimizer : Continuous g := by
  have := h.continuous_deriv
  refine continuous_iff_continuousAt.2 fun x ↦ tendsto_iff_norm_sub_tendsto_zero.2 ?_
  have hc : Continuous fun x' : Fin n → closedBall (0 : H) 1 ↦
      ‖regularizedGradient l' lam x' (g x)‖ / (2 * lam) := by
    unfold regularizedGradient
    fun_prop
  exact squeeze_zero (fun _ ↦ norm_nonneg _) (fun x' ↦ (le_div_iff₀' (by positivity)).2
    ((h.isStrongGradient lam x').norm_sub_le (hg x') (g x))) (hc.tendsto' x 0 (by simp [hg]))

variable (hn : 0 < n) (hr : |l' 0| ≤ 2 * lam * r)
include hn hr

/-- The predictions stay in `[-r, r]`. -/
lemma inner_mem (z : closedBall (0 : H) 1) (x : Fin n → closedBall (0 : H) 1) :
    ⟪(z : H), g x⟫ ∈ Icc (-r) r := by
  have h₁ := (h.isStrongGradient lam x).norm_sub_le (hg x) 0
  simp only [regularizedGradient, sub_zero, inner_zero_right, smul_zero, add_zero] at h₁
  rw [norm_smul, norm_inv, Real.norm_natCast, le_inv_mul_iff₀ (by positivity)] at h₁
  have h₂ := h₁.trans (norm_sum_le_of_le _ fun i _ ↦ (norm_smul_le_abs (l' 0) (x i)).trans hr)
  rw [Finset.sum_const, Finset.card_fin, nsmul_eq_mul, mul_le_mul_iff_right₀ (by positivity),
    mul_le_mul_iff_right₀ (by positivity)] at h₂
  exact abs_le.1 ((abs_inner_le_norm z _).trans h₂)

lemma hasBoundedDifferences_minimizer : HasBoundedDifferences g fun _ ↦ L₁ / lam / n := by
  intro k y y' x
  have h₁ := ((h.isStrongGradient lam _).norm_sub_le (hg (update x k y))
    (g (update x k y'))).trans_eq (congrArg norm (sub_eq_self.2 (hg (update x k y'))).symm)
  rw [regularizedGradient, regularizedGradient, add_sub_add_right_eq_sub, ← smul_sub,
    sum_update_sub_sum_update
      (fun z : closedBall (0 : H) 1 ↦ l' ⟪(z : H), g (update x k y')⟫ • (z : H)),
    norm_smul, norm_inv, Real.norm_natCast, le_inv_mul_iff₀ (by positivity)] at h₁
  have hb (z : closedBall (0 : H) 1) := (norm_smul_le_abs _ z).trans
    (h.abs_le₁ _ (h.inner_mem hlam hg hn hr z (update x k y')))
  rw [div_div, le_div_iff₀ (by positivity), diff]
  linarith [h₁.trans (norm_sub_le_of_le (hb y) (hb y'))]

lemma hasBoundedDifferences_inner (z : closedBall (0 : H) 1) :
    HasBoundedDifferences (fun x ↦ ⟪(z : H), g x⟫) fun _ ↦ L₁ / lam / n := fun k y y' x ↦ by
  rw [diff_inner]
  exact (abs_inner_le_norm z _).trans (h.hasBoundedDifferences_minimizer hlam hg hn hr k y y' x)

/-- By convexity, the slope of the loss moves the same way as the prediction, to first order. -/
lemma diff_diff_slope_le {i j : Fin n} (hij : i ≠ j) (v y y' z z' : closedBall (0 : H) 1)
    (x : Fin n → closedBall (0 : H) 1) :
    -(diff j z z' (diff i y y' fun x ↦ l' ⟪(v : H), g x⟫) x *
        ⟪(v : H), diff j z z' (diff i y y' g) x⟫) ≤
      L₃ * (L₁ / lam / n) ^ 2 * ‖diff j z z' (diff i y y' g) x‖ := by
  obtain ⟨p, -, hp⟩ := exists_abs_diff_diff_comp_sub_le (convex_Icc (-r) r)
    (fun t _ ↦ (h.hasDerivAt₂ t).hasFDerivAt.hasFDerivWithinAt) h.nonneg₃
    (by simpa only [norm_toSpanSingleton_sub, Real.norm_eq_abs] using h.lipschitz₃)
    (h.inner_mem hlam hg hn hr v) (h.hasBoundedDifferences_inner hlam hg hn hr v) hij y y' z z' x
  simp only [diff_inner, comp_def, ContinuousLinearMap.toSpanSingleton_apply, smul_eq_mul] at hp
  have h₁ := mul_le_mul hp (abs_inner_le_norm v (diff j z z' (diff i y y' g) x)) (abs_nonneg _)
    ((abs_nonneg _).trans hp)
  rw [← abs_mul] at h₁
  linarith [neg_le_of_abs_le h₁, mul_nonneg (h.second_deriv_nonneg p)
    (sq_nonneg ⟪(v : H), diff j z z' (diff i y y' g) x⟫)]

lemma hasBoundedDifferences_slope (e : H) (v : closedBall (0 : H) 1) :
    HasBoundedDifferences (fun x ↦ -(l' ⟪(v : H), g x⟫ * ⟪(v : H), e⟫))
      fun _ ↦ L₂ * (L₁ / lam / n) * ‖e‖ := by
  refine HasBoundedDifferences.neg fun k y y' x ↦ ?_
  have hm := h.inner_mem hlam hg hn hr v
  rw [diff, ← sub_mul]
  exact norm_mul_le_of_le ((abs_sub_le_of_hasDerivAt h.hasDerivAt₂ h.abs_le₂ _ (hm _) _
    (hm _)).trans (mul_le_mul_of_nonneg_left
      (h.hasBoundedDifferences_inner hlam hg hn hr v k y y' x) h.nonneg₂)) (abs_inner_le_norm v e)

/-- The minimizer of the regularized risk has weak interactions. -/
theorem hasWeakInteractions_minimizer :
    HasWeakInteractions g (L₁ / lam) ((L₃ * (L₁ / lam) ^ 2 + 4 * L₂ * (L₁ / lam)) / (2 * lam)) := by
  obtain ⟨h₁, h₂, h₃⟩ : 0 ≤ L₁ ∧ 0 ≤ L₂ ∧ 0 ≤ L₃ := ⟨h.nonneg₁, h.nonneg₂, h.nonneg₃⟩
  refine hasWeakInteractions_of_le hn (by positivity) (by positivity)
    (h.hasBoundedDifferences_minimizer hlam hg hn hr) fun i j hij y y' z z' x ↦ ?_
  obtain ⟨e, he⟩ : ∃ e, diff j z z' (diff i y y' g) x = e := ⟨_, rfl⟩
  have hsum (x : Fin n → closedBall (0 : H) 1) :
      ∑ k, -(l' ⟪(x k : H), g x⟫ * ⟪(x k : H), e⟫) = ⟪(2 * lam * n) • e, g x⟫ := by
    have h0 := inner_regularizedGradient (l' := l') (lam := lam) x (g x) e
    rw [hg, inner_zero_left, ← sub_eq_iff_eq_add, eq_div_iff (by positivity)] at h0
    rw [Finset.sum_neg_distrib, ← h0, real_inner_smul_left, real_inner_comm (g x)]
    ring
  have key := diff_diff_sum_le (D := L₃ * (L₁ / lam / n) ^ 2 * ‖e‖) (y := y) (y' := y') (z := z)
    (z' := z') (x := x) (by positivity) (h.hasBoundedDifferences_slope hlam hg hn hr e) hij
    fun v ↦ le_of_eq_of_le (by rw [he]; simp only [diff]; ring)
      ((h.diff_diff_slope_le hlam hg hn hr hij v y y' z z' x).trans_eq (by rw [he]))
  simp only [hsum, diff_inner, he] at key
  rw [real_inner_smul_left, real_inner_self_eq_norm_sq] at key
  rw [he, ← mul_le_mul_iff_right₀ (a := 2 * lam * n) (by positivity)]
  exact le_of_mul_sq_le (norm_nonneg e) (by positivity) (key.trans_eq (by field_simp))

end IsSmoothLoss

end WeakInteractions
