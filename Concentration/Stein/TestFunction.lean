module

public import Concentration.Variance
public import Mathlib.Analysis.Calculus.MeanValue
public import Mathlib.Analysis.Convex.Integral

/-!
# Test functions for Stein's method

## Main definitions

* `Concentration.IsTestFunction L g g'`: `g` is bounded, and has a bounded derivative `g'` that is
  `2 * L`-Lipschitz.

## Main statements

* `Concentration.IsTestFunction.abs_sub_sub_mul_le`: Taylor's formula, with the derivative taken at
  any point.
* `Concentration.IsTestFunction.abs_integral_sub_covariance_mul_le`: the covariance of `G` and
  `g ∘ F` is close to `cov[F, G] * E (g' ∘ F)` if `F` has a small oscillation.
-/

open MeasureTheory ProbabilityTheory Set

public section

namespace Concentration

/-- `g` is bounded, and has a bounded derivative `g'` that is `2 * L`-Lipschitz. -/
structure IsTestFunction (L : ℝ) (g g' : ℝ → ℝ) : Prop where
  nonneg : 0 ≤ L
  hasDerivAt : ∀ x, HasDerivAt g (g' x) x
  bddMeasurable : BddMeasurable g
  bddMeasurable_deriv : BddMeasurable g'
  abs_deriv_sub_le : ∀ x y, |g' x - g' y| ≤ 2 * L * |x - y|

variable {Ω : Type*} [MeasurableSpace Ω] {P : Measure Ω} [IsProbabilityMeasure P] {F G : Ω → ℝ}
  {g g' : ℝ → ℝ} {L M a u : ℝ}

/-- The mean distance from a point of an interval is largest for a law on the end points. -/
theorem mul_integral_abs_sub_le (hF : BddMeasurable F) (h : ∀ y, F y ∈ Icc a (a + M))
    (hu : u ∈ Icc a (a + M)) : M * ∫ y, |F y - u| ∂P ≤
      (M - 2 * (u - a)) * ((∫ y, F y ∂P) - a) + M * (u - a) := by
  have key (y) : M * |F y - u| ≤ (M - 2 * (u - a)) * (F y - a) + M * (u - a) := by
    rcases abs_choice (F y - u) with e | e <;> rw [e]
    · linarith [mul_nonneg (sub_nonneg.2 hu.1) (sub_nonneg.2 (h y).2)]
    · linarith [mul_nonneg (sub_nonneg.2 hu.2) (sub_nonneg.2 (h y).1)]
  rw [← integral_const_mul]
  refine (integral_mono_of_bddMeasurable key).trans_eq ?_
  rw [integral_add (by bdd_integrable) (integrable_const _), integral_const_mul,
    integral_sub hF.integrable (integrable_const a), integral_const_eq, integral_const_eq]

/-- For a variable of oscillation at most `M`, the mean distances from its mean and from one of its
values add up to at most `9 / 8 * M`. -/
theorem integral_abs_sub_add_le (hF : BddMeasurable F) (hM : 0 < M) (h : ∀ x y, F x - F y ≤ M)
    (x : Ω) : (∫ y, |F y - ∫ z, F z ∂P| ∂P) + ∫ y, |F y - F x| ∂P ≤ 9 / 8 * M := by
  obtain ⟨a, ha⟩ := exists_forall_mem_Icc_of_sub_le h
  have hw : ∫ z, F z ∂P ∈ Icc a (a + M) :=
    (convex_Icc _ _).integral_mem isClosed_Icc (.of_forall ha) hF.integrable
  have h₁ := mul_integral_abs_sub_le (P := P) hF ha hw
  have h₂ := mul_integral_abs_sub_le (P := P) hF ha (ha x)
  generalize ∫ z, F z ∂P = w at *
  refine le_of_mul_le_mul_left ?_ hM
  rcases le_total (2 * (w - a)) M with hp | hp
  · linarith [mul_nonneg (sub_nonneg.2 hp) (sub_nonneg.2 (ha x).2), sq_nonneg (w - a - M / 4)]
  · linarith [mul_nonneg (sub_nonneg.2 hp) (sub_nonneg.2 (ha x).1), sq_nonneg (w - a - 3 * M / 4)]

namespace IsTestFunction

/-- **Taylor's formula** between `b` and `a`, with the derivative taken at any point `c`. -/
theorem abs_sub_sub_mul_le (hg : IsTestFunction L g g') (a b c : ℝ) :
    |g a - g b - (a - b) * g' c| ≤ L * |a - b| * (|c - b| + |c - a|) := by
  have hd (t : ℝ) : HasDerivAt (fun t ↦ g (b + t * (a - b)) - g b - t * ((a - b) * g' c))
      ((a - b) * (g' (b + t * (a - b)) - g' c)) t :=
    ((((hg.hasDerivAt _).comp t ((hasDerivAt_mul_const (a - b)).const_add b)).sub_const
      (g b)).fun_sub (hasDerivAt_mul_const _)).congr_deriv (by ring)
  have hB (t : ℝ) : HasDerivAt (fun t ↦ L * |a - b| * (t * (2 * |c - b| + t * (|c - a| - |c - b|))))
      (|a - b| * (2 * L * ((1 - t) * |c - b| + t * |c - a|))) t :=
    (((hasDerivAt_id' t).fun_mul ((hasDerivAt_mul_const _).const_add _)).const_mul _).congr_deriv
      (by ring)
  have key := image_norm_le_of_norm_deriv_right_le_deriv_boundary (a := 0) (b := 1)
    (fun t _ ↦ (hd t).continuousAt.continuousWithinAt) (fun t _ ↦ (hd t).hasDerivWithinAt)
    (by simp) hB (fun t ht ↦ ?_) (right_mem_Icc.2 zero_le_one)
  · simp only [one_mul, add_sub_cancel, Real.norm_eq_abs] at key
    linarith
  rw [Real.norm_eq_abs, abs_mul]
  refine mul_le_mul_of_nonneg_left ((hg.abs_deriv_sub_le _ _).trans
    (mul_le_mul_of_nonneg_left ?_ (mul_nonneg zero_le_two hg.nonneg))) (abs_nonneg _)
  rw [abs_sub_comm, (by ring : c - (b + t * (a - b)) = (1 - t) * (c - b) + t * (c - a))]
  refine (abs_add_le _ _).trans_eq ?_
  rw [abs_mul, abs_mul, abs_of_nonneg ht.1, abs_of_pos (sub_pos.2 ht.2)]

/-- Taylor's formula about the mean of `F`, with the derivative averaged over the values of `F`. -/
theorem abs_sub_sub_mul_integral_le (hg : IsTestFunction L g g') (hF : BddMeasurable F)
    (hM : 0 < M) (h : ∀ x y, F x - F y ≤ M) (x : Ω) :
    |g (F x) - g (∫ z, F z ∂P) - (F x - ∫ z, F z ∂P) * ∫ y, g' (F y) ∂P| ≤
      L * |F x - ∫ z, F z ∂P| * (9 / 8 * M) := by
  have hsum := integral_abs_sub_add_le (P := P) hF hM h x
  generalize ∫ z, F z ∂P = w at *
  have key := norm_integral_le_of_norm_le (μ := P)
    (f := fun y ↦ g (F x) - g w - (F x - w) * g' (F y))
    (g := fun y ↦ L * |F x - w| * (|F y - w| + |F y - F x|)) (by bdd_integrable)
    (.of_forall fun y ↦ hg.abs_sub_sub_mul_le (F x) w (F y))
  rw [integral_sub (integrable_const _)
    ((hg.bddMeasurable_deriv.comp hF.measurable).integrable.const_mul _), integral_const_eq,
    integral_const_mul, integral_const_mul, integral_add (by bdd_integrable) (by bdd_integrable)]
    at key
  exact key.trans (mul_le_mul_of_nonneg_left hsum (mul_nonneg hg.nonneg (abs_nonneg _)))

/-- If `F` oscillates by at most `M`, then the covariance of `G` and `g ∘ F` is close to the
covariance of `F` and `G` times the mean of `g' ∘ F`. -/
theorem abs_integral_sub_covariance_mul_le (hg : IsTestFunction L g g') (hF : BddMeasurable F)
    (hG : BddMeasurable G) (hM : 0 < M) (h : ∀ x y, F x - F y ≤ M) :
    |∫ y, (G y - ∫ z, G z ∂P) * g (F y) - cov[F, G; P] * g' (F y) ∂P| ≤
      ∫ y, L * (9 / 8 * M) * |(F y - ∫ z, F z ∂P) * (G y - ∫ z, G z ∂P)| ∂P := by
  have key := hg.abs_sub_sub_mul_integral_le (P := P) hF hM h
  have hD : ∫ y, G y - ∫ z, G z ∂P ∂P = 0 := by simp [integral_sub hG.integrable]
  rw [covariance]
  generalize ∫ z, F z ∂P = w at *
  generalize ∫ z, G z ∂P = m at *
  have hi := ((hG.sub (.const m)).mul (hg.bddMeasurable.comp hF.measurable)).integrable (μ := P)
  rw [integral_sub hi ((hg.bddMeasurable_deriv.comp hF.measurable).integrable.const_mul _),
    integral_const_mul]
  generalize ∫ y, g' (F y) ∂P = d at *
  refine le_of_eq_of_le (congrArg abs ?_) (norm_integral_le_of_norm_le (f := fun y ↦
    (G y - m) * g (F y) - ((G y - m) * g w + (F y - w) * (G y - m) * d)) (by bdd_integrable)
    (.of_forall fun y ↦ ?_))
  · rw [integral_sub hi (by bdd_integrable), integral_add (by bdd_integrable) (by bdd_integrable),
      integral_mul_const, integral_mul_const, hD, zero_mul, zero_add]
  · calc _ = |G y - m| * |g (F y) - g w - (F y - w) * d| := by
          rw [← abs_mul]
          exact congrArg abs (by ring)
      _ ≤ _ := (mul_le_mul_of_nonneg_left (key y) (abs_nonneg _)).trans_eq (by rw [abs_mul]; ring)

end IsTestFunction

end Concentration
