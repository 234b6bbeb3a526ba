module

public import Concentration.BddMeasurable
public import Concentration.Variance

/-!
# Second and third cumulants of bounded variables

## Main statements

* `WeakInteractions.abs_covariance_le`, `WeakInteractions.abs_thirdCumulant_le`: a joint cumulant of
  order two or three is at most the product of the bounds on the variables.
-/

open Concentration MeasureTheory ProbabilityTheory Set

@[expose] public noncomputable section

namespace WeakInteractions

variable {Ω : Type*} [MeasurableSpace Ω] {μ : Measure Ω} {p q s : Ω → ℝ} {P Q S : ℝ}

/-- The measurable functions that are at most `B` in absolute value. -/
def boundedBy (Ω : Type*) [MeasurableSpace Ω] (B : ℝ) : Set (Ω → ℝ) :=
  {p | Measurable p ∧ ∀ ω, |p ω| ≤ B}

lemma bddMeasurable_of_mem (hp : p ∈ boundedBy Ω P) : BddMeasurable p := ⟨hp.1, P, hp.2⟩

lemma convex_boundedBy : Convex ℝ (boundedBy Ω P) := fun _ hp _ hq a b ha hb hab ↦
  ⟨(hp.1.const_mul a).add (hq.1.const_mul b), fun ω ↦
    abs_le.2 (convex_Icc (-P) P (abs_le.1 (hp.2 ω)) (abs_le.1 (hq.2 ω)) ha hb hab)⟩

/-- The joint cumulant of three variables: the mean of the product of their centred versions. -/
def thirdCumulant (μ : Measure Ω) (p q s : Ω → ℝ) : ℝ :=
  cov[p, fun ω ↦ (q ω - ∫ ω, q ω ∂μ) * (s ω - ∫ ω, s ω ∂μ); μ]

lemma abs_sub_pow_three_le {x m : ℝ} (hx : |x| ≤ 1) (hm : |m| ≤ 1) :
    |x - m| ^ 3 ≤ (1 + x) / 2 * (1 - m) ^ 3 + (1 - x) / 2 * (1 + m) ^ 3 := by
  wlog h : m ≤ x generalizing x m
  · have h' := this (x := -x) (m := -m) (by rwa [abs_neg]) (by rwa [abs_neg]) (by linarith)
    rw [neg_sub_neg, abs_sub_comm] at h'
    linarith
  rw [abs_le] at hx hm
  have h₀ := sub_nonneg.2 h
  have h₁ : 0 ≤ 1 - x := by linarith
  have h₂ : 0 ≤ 1 + m := by linarith
  have h₃ : (x - m) ^ 2 ≤ (1 - m) ^ 2 := pow_le_pow_left₀ h₀ (by linarith) 2
  rw [abs_of_nonneg h₀]
  linarith [mul_le_mul_of_nonneg_left h₃ h₀, mul_nonneg (mul_nonneg h₁ h₂) (sq_nonneg (1 - m)),
    mul_nonneg h₁ (pow_nonneg h₂ 3)]

lemma abs_mul_mul_le (x y z : ℝ) : |x * (y * z)| ≤ (|x| ^ 3 + |y| ^ 3 + |z| ^ 3) / 3 := by
  have h : 0 ≤ (|x| + |y| + |z|) * ((|x| - |y|) ^ 2 + (|y| - |z|) ^ 2 + (|z| - |x|) ^ 2) := by
    positivity
  rw [abs_mul, abs_mul]
  linarith

variable [IsProbabilityMeasure μ]

lemma covariance_eq_integral_mul_sub (hp : BddMeasurable p) (hq : BddMeasurable q) :
    cov[p, q; μ] = ∫ ω, p ω * q ω ∂μ - (∫ ω, p ω ∂μ) * ∫ ω, q ω ∂μ :=
  covariance_eq_sub hp.memLp hq.memLp

lemma covariance_add_smul_left (hp : BddMeasurable p) (hq : BddMeasurable q) (hs : BddMeasurable s)
    (t : ℝ) : cov[p + t • q, s; μ] = cov[p, s; μ] + t * cov[q, s; μ] := by
  rw [covariance_add_left hp.memLp (hq.memLp.const_smul t) hs.memLp, covariance_smul_left]

lemma abs_covariance_le (hp : p ∈ boundedBy Ω P) (hq : q ∈ boundedBy Ω Q) :
    |cov[p, q; μ]| ≤ P * Q := by
  obtain ⟨ω⟩ := nonempty_of_isProbabilityMeasure μ
  have h {p : Ω → ℝ} {P : ℝ} (hp : p ∈ boundedBy Ω P) : Var[p; μ] ≤ P ^ 2 :=
    (variance_le_sq_of_bounded (ae_of_all _ fun ω ↦ abs_le.1 (hp.2 ω)) hp.1.aemeasurable).trans_eq
      (by ring)
  refine abs_le_of_sq_le_sq ?_
    (mul_nonneg ((abs_nonneg _).trans (hp.2 ω)) ((abs_nonneg _).trans (hq.2 ω)))
  rw [mul_pow]
  exact (covariance_sq_le (bddMeasurable_of_mem hp).memLp (bddMeasurable_of_mem hq).memLp).trans
    (mul_le_mul (h hp) (h hq) (variance_nonneg _ _) (sq_nonneg P))

lemma thirdCumulant_eq_covariance_sub (hp : BddMeasurable p) (hq : BddMeasurable q)
    (hs : BddMeasurable s) : thirdCumulant μ p q s = cov[fun ω ↦ p ω * q ω, s; μ] -
      (cov[p, s; μ] * ∫ ω, q ω ∂μ + (∫ ω, p ω ∂μ) * cov[q, s; μ]) := by
  have h (a b : ℝ) : ∫ ω, p ω * ((q ω - a) * (s ω - b)) ∂μ = ∫ ω, p ω * q ω * s ω ∂μ -
      b * ∫ ω, p ω * q ω ∂μ - a * ∫ ω, p ω * s ω ∂μ + a * b * ∫ ω, p ω ∂μ := by
    simp only [← integral_const_mul]
    rw [← integral_sub, ← integral_sub, ← integral_add]
    · exact integral_congr_ae (ae_of_all _ fun ω ↦ by ring)
    all_goals bdd_integrable
  rw [thirdCumulant, covariance_eq_integral_mul_sub hp (by fun_prop), h, ← covariance,
    covariance_eq_integral_mul_sub (hp.mul hq) hs, covariance_eq_integral_mul_sub hp hs]
  ring

lemma thirdCumulant_eq_integral (hp : BddMeasurable p) (hq : BddMeasurable q)
    (hs : BddMeasurable s) : thirdCumulant μ p q s =
      ∫ ω, (p ω - ∫ ω, p ω ∂μ) * ((q ω - ∫ ω, q ω ∂μ) * (s ω - ∫ ω, s ω ∂μ)) ∂μ := by
  rw [thirdCumulant, covariance_eq_integral_mul_sub hp (by fun_prop),
    ← integral_const_mul (∫ ω, p ω ∂μ), ← integral_sub (by bdd_integrable) (by bdd_integrable)]
  simp only [← sub_mul]

/-- The third absolute central moment of a variable in `[-P, P]` is at most `P ^ 3`. -/
lemma integral_abs_sub_div_pow_three_le (hP : 0 < P) (hp : p ∈ boundedBy Ω P) :
    ∫ ω, |(p ω - ∫ ω, p ω ∂μ) / P| ^ 3 ∂μ ≤ 1 := by
  have hb := bddMeasurable_of_mem hp
  have h₁ (ω : Ω) : |p ω / P| ≤ 1 := by
    rw [abs_div, abs_of_pos hP, div_le_one hP]
    exact hp.2 ω
  obtain ⟨m, hm⟩ : ∃ m, ∫ ω, p ω / P ∂μ = m := ⟨_, rfl⟩
  simp only [sub_div, ← integral_div, hm]
  refine (integral_mono_of_bddMeasurable
    (g := fun ω ↦ 1 + 3 * m ^ 2 - (3 * m + m ^ 3) * (p ω / P)) fun ω ↦
    (abs_sub_pow_three_le (h₁ ω) (hm ▸ abs_integral_le_of_abs_le h₁)).trans_eq (by ring)).trans ?_
  rw [integral_sub (integrable_const _) (by bdd_integrable), integral_const_eq, integral_const_mul,
    hm]
  linarith [sq_nonneg (m ^ 2)]

theorem abs_thirdCumulant_le (hP : 0 < P) (hQ : 0 < Q) (hS : 0 < S) (hp : p ∈ boundedBy Ω P)
    (hq : q ∈ boundedBy Ω Q) (hs : s ∈ boundedBy Ω S) : |thirdCumulant μ p q s| ≤ P * (Q * S) := by
  have bp := bddMeasurable_of_mem hp
  have bq := bddMeasurable_of_mem hq
  have bs := bddMeasurable_of_mem hs
  have h0 : 0 < P * (Q * S) := by positivity
  rw [← div_le_one h0, ← abs_of_pos h0, ← abs_div, thirdCumulant_eq_integral bp bq bs,
    ← integral_div]
  simp only [mul_div_mul_comm]
  refine abs_integral_le_integral_abs.trans ((integral_mono (by bdd_integrable) ?_
    fun ω ↦ abs_mul_mul_le _ _ _).trans ?_)
  · bdd_integrable
  rw [integral_div, integral_add (by bdd_integrable) (by bdd_integrable),
    integral_add (by bdd_integrable) (by bdd_integrable)]
  linarith [integral_abs_sub_div_pow_three_le (μ := μ) hP hp,
    integral_abs_sub_div_pow_three_le (μ := μ) hQ hq,
    integral_abs_sub_div_pow_three_le (μ := μ) hS hs]

end WeakInteractions
