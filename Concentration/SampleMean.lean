module

public import Mathlib.Analysis.Convex.SpecificFunctions.Basic
public import Mathlib.MeasureTheory.Integral.Pi

/-!
# The mean of an i.i.d. sample

The sample mean of a bounded function is unbiased and satisfies Hoeffding's inequality. The
moment generating function of a Bernoulli variable is bounded by tilting it in many small steps.

## Main statements

* `Concentration.measureReal_le_mean_sub_le`: Hoeffding's inequality.
* `Concentration.measureReal_le_abs_mean_sub_le`: its two-sided form.
-/

open Filter MeasureTheory Real Set Topology

public section

namespace Concentration

variable {Z : Type*} [MeasurableSpace Z] {μ : Measure Z} [IsProbabilityMeasure μ] {n : ℕ}
  {f : Z → ℝ} {B x : ℝ}

theorem integral_sum_comp_eval (hf : Integrable f μ) :
    ∫ s : Fin n → Z, ∑ i, f (s i) ∂Measure.pi (fun _ ↦ μ) = n * ∫ z, f z ∂μ := by
  rw [integral_finsetSum _ fun i _ ↦ integrable_comp_eval (μ := fun _ ↦ μ) (i := i) hf]
  simp [integral_comp_eval (μ := fun _ : Fin n ↦ μ) hf.1]

/-- The sample mean is unbiased. -/
theorem integral_mean (hn : 0 < n) (hf : Integrable f μ) :
    ∫ s : Fin n → Z, (∑ i, f (s i)) / n ∂Measure.pi (fun _ ↦ μ) = ∫ z, f z ∂μ := by
  rw [integral_div, integral_sum_comp_eval hf, mul_div_cancel_left₀ _ (by positivity)]

/-- Tilting a Bernoulli law by the factor `1 + d` raises its parameter by at most `d / 4`. -/
private theorem bernoulli_pow_le {p d : ℝ} (hp : p ∈ Icc 0 1) (hd : 0 ≤ d) (k : ℕ) :
    1 - p + p * (1 + d) ^ k ≤ exp (k * d * (p + k * d / 8)) := by
  induction k generalizing p with
  | zero => simp
  | succ k ih =>
    obtain ⟨h₀, h₁⟩ := hp
    have hpos : 0 < p * d + 1 := by positivity
    have hq : p * (1 + d) / (p * d + 1) ≤ p + d / 4 := (div_le_iff₀ hpos).2 <| by
      linarith [mul_nonneg hd (sq_nonneg (p - 1 / 2)), mul_nonneg h₀ (sq_nonneg d)]
    have ih := ih (p := p * (1 + d) / (p * d + 1))
      ⟨by positivity, (div_le_one hpos).2 (by linarith)⟩
    refine le_of_eq_of_le (by field) <| (mul_le_mul_of_nonneg_left ih hpos.le).trans <|
      (mul_le_mul_of_nonneg_right (add_one_le_exp _) (exp_nonneg _)).trans ?_
    rw [← exp_add, exp_le_exp, Nat.cast_succ]
    linarith [mul_le_mul_of_nonneg_left hq (mul_nonneg k.cast_nonneg hd), sq_nonneg d]

private theorem bernoulli_mgf_le {p : ℝ} (hp : p ∈ Icc 0 1) (hx : 0 ≤ x) :
    1 - p + p * exp x ≤ exp (x * (p + x / 8)) := by
  have hc : Continuous fun h ↦ exp (x * exp h * (p + x * exp h / 8)) := by fun_prop
  refine ge_of_tendsto ((hc.tendsto' 0 _ (by simp)).comp (tendsto_const_div_atTop_nhds_zero_nat x))
    ((eventually_gt_atTop 0).mono fun k hk ↦ ?_)
  have hkx : k * (x / k) = x := by field
  have hd : 0 ≤ exp (x / k) - 1 := sub_nonneg.2 (one_le_exp (by positivity))
  have hle : k * (exp (x / k) - 1) ≤ x * exp (x / k) := by
    have h := mul_le_mul_of_nonneg_right (add_one_le_exp (-(x / k))) (exp_nonneg (x / k))
    rw [← exp_add, neg_add_cancel, exp_zero] at h
    linarith [mul_le_mul_of_nonneg_left h k.cast_nonneg, congrArg (· * exp (x / k)) hkx]
  have key := bernoulli_pow_le hp hd k
  rw [add_sub_cancel, ← exp_nat_mul, hkx] at key
  exact key.trans <| exp_le_exp.2 <| mul_le_mul hle (by linarith)
    (add_nonneg hp.1 (by positivity)) (by positivity)

private theorem integral_exp_le (hf : Measurable f) (h : ∀ z, f z ∈ Icc 0 1) (hx : 0 ≤ x) :
    ∫ z, exp (x * f z) ∂μ ≤ exp (x * ((∫ z, f z ∂μ) + x / 8)) := by
  have hi := Integrable.of_mem_Icc (μ := μ) 0 1 hf.aemeasurable (.of_forall h)
  have hc (z : Z) : exp (x * f z) ≤ 1 + f z * (exp x - 1) := by
    have := convexOn_exp.2 (mem_univ x) (mem_univ 0) (h z).1 (sub_nonneg.2 (h z).2) (by ring)
    simp only [smul_eq_mul, mul_zero, add_zero, exp_zero, mul_comm (f z) x] at this
    linarith
  refine le_trans ?_ (bernoulli_mgf_le ⟨integral_nonneg fun z ↦ (h z).1,
    by simpa using integral_mono hi (integrable_const 1) fun z ↦ (h z).2⟩ hx)
  refine (integral_mono_of_nonneg (.of_forall fun _ ↦ exp_nonneg _)
    ((integrable_const 1).fun_add (hi.mul_const _)) (.of_forall hc)).trans_eq ?_
  rw [integral_add (integrable_const 1) (hi.mul_const _), integral_mul_const, integral_const,
    probReal_univ, one_smul]
  ring

/-- **Hoeffding's inequality** for the sample mean. -/
theorem measureReal_le_mean_sub_le (hn : 0 < n) (hf : Measurable f) (h : ∀ z, f z ∈ Icc 0 1)
    (hx : 0 ≤ x) :
    (Measure.pi fun _ : Fin n ↦ μ).real {s | x ≤ (∑ i, f (s i)) / n - ∫ z, f z ∂μ} ≤
      exp (-2 * n * x ^ 2) := by
  have ht : 0 ≤ 4 * x := by positivity
  have hi : Integrable (fun z ↦ exp (4 * x * f z)) μ :=
    .of_mem_Icc 0 (exp (4 * x)) (continuous_exp.measurable.comp (hf.const_mul _)).aemeasurable
      (.of_forall fun z ↦ ⟨exp_nonneg _, exp_le_exp.2 (mul_le_of_le_one_right ht (h z).2)⟩)
  have key := mul_meas_ge_le_integral_of_nonneg (.of_forall fun _ ↦ by positivity)
    (Integrable.fintype_prod (μ := fun _ : Fin n ↦ μ) fun _ ↦ hi)
    (exp (4 * x * ((x + ∫ z, f z ∂μ) * n)))
  rw [integral_fintype_prod_eq_pow fun z ↦ exp (4 * x * f z), Fintype.card_fin] at key
  replace key := key.trans <|
    pow_le_pow_left₀ (integral_nonneg fun _ ↦ exp_nonneg _) (integral_exp_le hf h ht) n
  rw [← le_div_iff₀' (exp_pos _), ← exp_nat_mul, ← exp_sub] at key
  refine (measureReal_mono fun s hs ↦ ?_).trans (key.trans_eq (congrArg exp (by ring)))
  rw [mem_ofPred_eq, ← exp_sum, exp_le_exp, ← Finset.mul_sum]
  exact mul_le_mul_of_nonneg_left ((le_div_iff₀ (by positivity)).1 (le_sub_iff_add_le.1 hs)) ht

/-- **Hoeffding's inequality** for the sample mean, on both sides. -/
theorem measureReal_le_abs_mean_sub_le (hn : 0 < n) (hf : Measurable f) (hB : 0 < B)
    (h : ∀ z, f z ∈ Icc 0 B) (hx : 0 ≤ x) :
    (Measure.pi fun _ : Fin n ↦ μ).real {s | x ≤ |(∑ i, f (s i)) / n - ∫ z, f z ∂μ|} ≤
      2 * exp (-2 * n * (x / B) ^ 2) := by
  have hi := Integrable.of_mem_Icc (μ := μ) 0 B hf.aemeasurable (.of_forall h)
  have hI {y : ℝ} (hy : y ∈ Icc 0 B) : y / B ∈ Icc 0 1 :=
    ⟨div_nonneg hy.1 hB.le, div_le_one_of_le₀ hy.2 hB.le⟩
  have h₁ := measureReal_le_mean_sub_le (μ := μ) hn (hf.div_const B) (fun z ↦ hI (h z))
    (div_nonneg hx hB.le)
  have h₂ := measureReal_le_mean_sub_le (μ := μ) hn ((hf.const_sub B).div_const B)
    (fun z ↦ hI ⟨sub_nonneg.2 (h z).2, sub_le_self B (h z).1⟩) (div_nonneg hx hB.le)
  simp only [← Finset.sum_div, integral_div, div_right_comm _ B (n : ℝ), ← sub_div,
    div_le_div_iff_of_pos_right hB] at h₁ h₂
  rw [two_mul]
  refine le_trans (measureReal_mono fun s hs ↦ ?_)
    ((measureReal_union_le _ _).trans (add_le_add h₁ h₂))
  simpa [integral_sub (integrable_const B) hi, sub_div, hn.ne', le_abs] using hs

end Concentration
