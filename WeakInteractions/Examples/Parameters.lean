module

public import Concentration.SampleMean
public import Concentration.Variance
public import Mathlib.Analysis.Convex.Integral
public import Mathlib.Data.Real.Sign
public import WeakInteractions.Examples.Pairs

/-!
# The parameters that U-statistics estimate

## Main statements

* `WeakInteractions.integral_uStatistic`: the expectation of a U-statistic is the mean of its kernel
  at two independent draws.
* `WeakInteractions.integral_sampleVariance`: the sample variance is unbiased.
* `WeakInteractions.integral_integral_abs_sub_le`: Gini's mean difference is at most half the range.
-/

open Concentration Function MeasureTheory ProbabilityTheory Set

@[expose] public noncomputable section

namespace WeakInteractions

section Kernel

variable {X : Type*} [MeasurableSpace X] {μ : Measure X} {n : ℕ} {κ : X → X → ℝ} {ω₁ ω₂ : ℝ}

lemma measurable_kernel_eval (hκ : Measurable (uncurry κ)) (i j : Fin n) :
    Measurable fun x : Fin n → X ↦ κ (x i) (x j) :=
  hκ.comp (f := fun x : Fin n → X ↦ (x i, x j)) (by fun_prop)

lemma measurable_uStatistic (hκ : Measurable (uncurry κ)) : Measurable (uStatistic (n := n) κ) :=
  (Finset.measurable_sum _ fun i _ ↦ Finset.measurable_sum _ fun j _ ↦
    measurable_kernel_eval hκ i j).div_const _

lemma measurable_vStatistic (hκ : Measurable (uncurry κ)) : Measurable (vStatistic (n := n) κ) :=
  (Finset.measurable_sum _ fun i _ ↦ Finset.measurable_sum _ fun j _ ↦
    measurable_kernel_eval hκ i j).div_const _

lemma ae_forall_eval [SigmaFinite μ] {p : X → Prop} (h : ∀ᵐ z ∂μ, p z) (n : ℕ) :
    ∀ᵐ x ∂Measure.pi fun _ : Fin n ↦ μ, ∀ i, p (x i) :=
  ae_all_iff.2 fun i ↦ (Measure.tendsto_eval_ae_ae (μ := fun _ : Fin n ↦ μ) (i := i)).eventually h

variable [IsProbabilityMeasure μ]

lemma measurePreserving_eval_pair {i j : Fin n} (hij : i ≠ j) :
    MeasurePreserving (fun x : Fin n → X ↦ (x i, x j)) (Measure.pi fun _ ↦ μ) (μ.prod μ) := by
  have h (i : Fin n) := measurePreserving_eval (fun _ : Fin n ↦ μ) i
  refine ⟨by fun_prop, ((indepFun_iff_map_prod_eq_prod_map_map (h i).aemeasurable
    (h j).aemeasurable).1 ?_).trans (by rw [(h i).map_eq, (h j).map_eq])⟩
  exact (iIndepFun_pi (μ := fun _ : Fin n ↦ μ) (X := fun _ ↦ id) fun _ ↦ aemeasurable_id).indepFun
    hij

lemma integral_kernel_eval (hκ : Integrable (uncurry κ) (μ.prod μ)) {i j : Fin n} (hij : i ≠ j) :
    ∫ x : Fin n → X, κ (x i) (x j) ∂Measure.pi (fun _ ↦ μ) = ∫ y, ∫ z, κ y z ∂μ ∂μ := by
  have h := measurePreserving_eval_pair (μ := μ) hij
  rw [integral_integral hκ, ← h.map_eq]
  exact (integral_map (f := uncurry κ) h.aemeasurable (h.map_eq.symm ▸ hκ.1)).symm

/-- The expectation of a U-statistic is the mean of its kernel at two independent draws. -/
theorem integral_uStatistic (hn : 1 < n) (hκ : Integrable (uncurry κ) (μ.prod μ)) :
    ∫ x : Fin n → X, uStatistic κ x ∂Measure.pi (fun _ ↦ μ) = ∫ y, ∫ z, κ y z ∂μ ∂μ := by
  have hn' : (n : ℝ) - 1 ≠ 0 := sub_ne_zero.2 (Nat.cast_ne_one.2 hn.ne')
  have hi (i j : Fin n) (hj : j ∈ Finset.univ.erase i) :
      Integrable (fun x : Fin n → X ↦ κ (x i) (x j)) (Measure.pi fun _ ↦ μ) :=
    (measurePreserving_eval_pair (Finset.ne_of_mem_erase hj).symm).integrable_comp_of_integrable hκ
  simp only [uStatistic]
  rw [integral_div, integral_finsetSum _ fun i _ ↦ integrable_finsetSum _ (hi i),
    Finset.sum_congr rfl fun i _ ↦ (integral_finsetSum _ (hi i)).trans <|
      Finset.sum_congr rfl fun j hj ↦ integral_kernel_eval hκ (Finset.ne_of_mem_erase hj).symm]
  simp only [Finset.sum_const, Finset.card_erase_of_mem (Finset.mem_univ _), Finset.card_fin,
    nsmul_eq_mul, Nat.cast_pred (zero_lt_one.trans hn)]
  field_simp

lemma HasOscillations.integrable (h : HasOscillations κ ω₁ ω₂) (hκ : Measurable (uncurry κ)) :
    Integrable (uncurry κ) (μ.prod μ) := by
  obtain ⟨y⟩ := nonempty_of_isProbabilityMeasure μ
  exact .of_bound hκ.aestronglyMeasurable (|κ y y| + (ω₁ + ω₁)) (ae_of_all _ fun p ↦
    sub_le_iff_le_add'.1 ((abs_sub_abs_le_abs_sub _ _).trans (h.abs_sub_le p.1 y p.2 y)))

lemma integral_mem_Icc {f : X → ℝ} {lo hi : ℝ} (hf : AEMeasurable f μ)
    (h : ∀ᵐ z ∂μ, f z ∈ Icc lo hi) : ∫ z, f z ∂μ ∈ Icc lo hi :=
  (convex_Icc lo hi).integral_mem isClosed_Icc h (.of_mem_Icc lo hi hf h)

end Kernel

/-! ### The variance and Gini's mean difference -/

section Real

variable {μ : Measure ℝ} [IsProbabilityMeasure μ] {n : ℕ} {lo hi y z : ℝ}

lemma le_of_ae_mem_Icc (h : ∀ᵐ z ∂μ, z ∈ Icc lo hi) : lo ≤ hi :=
  h.exists.elim fun _ hz ↦ hz.1.trans hz.2

/-- The sample mean is unbiased. -/
theorem integral_sampleMean (hn : 0 < n) (h : Integrable (fun z ↦ z) μ) :
    ∫ x : Fin n → ℝ, sampleMean x ∂Measure.pi (fun _ ↦ μ) = ∫ z, z ∂μ :=
  integral_mean hn h

lemma memLp_fst_sub_snd {p : ENNReal} (h : MemLp id p μ) :
    MemLp (fun z : ℝ × ℝ ↦ z.1 - z.2) p (μ.prod μ) :=
  (h.comp_fst μ).sub (h.comp_snd μ)

/-- The sample variance is unbiased. -/
theorem integral_sampleVariance (hn : 1 < n) (h : MemLp id 2 μ) :
    ∫ x : Fin n → ℝ, sampleVariance x ∂Measure.pi (fun _ ↦ μ) = variance id μ := by
  rw [sampleVariance_eq_uStatistic (by omega),
    integral_uStatistic (κ := fun y z ↦ (y - z) ^ 2 / 2) hn
      ((memLp_fst_sub_snd h).integrable_sq.div_const 2)]
  simp only [integral_div]
  exact div_eq_of_eq_mul two_ne_zero ((integral_integral_sub_sq h).trans (mul_comm _ _))

lemma hasWeakInteractions_sampleVariance (hn : 1 < n) (h : lo ≤ hi) :
    HasWeakInteractions (fun x : Fin n → Icc lo hi ↦ sampleVariance fun i ↦ (x i : ℝ))
      ((hi - lo) ^ 2) (2 * (hi - lo) ^ 2 * n / (n - 1)) := by
  have := nonempty_Icc_subtype h
  have hκ := HasOscillations.of_mem_Icc (κ := fun y z : Icc lo hi ↦ ((y : ℝ) - z) ^ 2 / 2) (lo := 0)
    (hi := (hi - lo) ^ 2 / 2) (fun y z ↦ by ring) fun y z ↦ ⟨by positivity,
      div_le_div_of_nonneg_right (sq_le_sq.2 ((abs_sub_le_of_mem_Icc y.2 z.2).trans
        (le_abs_self _))) zero_le_two⟩
  rw [sampleVariance_eq_uStatistic (by omega)]
  exact (hκ.hasWeakInteractions_uStatistic hn).mono (le_of_eq (by ring)) (le_of_eq (by ring))

lemma hasWeakInteractions_gini (hn : 1 < n) (h : lo ≤ hi) :
    HasWeakInteractions
      (fun x : Fin n → Icc lo hi ↦ uStatistic (fun y z ↦ |y - z|) fun i ↦ (x i : ℝ))
      (2 * (hi - lo)) (4 * (hi - lo) * n / (n - 1)) := by
  have := nonempty_Icc_subtype h
  have hκ := HasOscillations.of_mem_Icc (κ := fun y z : Icc lo hi ↦ |(y : ℝ) - z|)
    (fun _ _ ↦ abs_sub_comm _ _) fun y z ↦ ⟨abs_nonneg _, abs_sub_le_of_mem_Icc y.2 z.2⟩
  exact (hκ.hasWeakInteractions_uStatistic hn).mono (le_of_eq (by ring)) (le_of_eq (by ring))

lemma integrable_abs_sub (h : ∀ᵐ z ∂μ, z ∈ Icc lo hi) :
    Integrable (uncurry fun y z : ℝ ↦ |y - z|) (μ.prod μ) :=
  (memLp_one_iff_integrable.1
    (memLp_fst_sub_snd (memLp_of_bounded h aestronglyMeasurable_id 1))).abs

lemma abs_sub_le_half_sub_mul (hy : y ∈ Icc lo hi) (hz : z ∈ Icc lo hi) :
    |y - z| ≤ (hi - lo) / 2 - 2 / (hi - lo) * ((y - (lo + hi) / 2) * (z - (lo + hi) / 2)) := by
  obtain h | h := (sub_nonneg.2 (hy.1.trans hy.2)).eq_or_lt
  · simpa [← h] using abs_sub_le_of_mem_Icc hy hz
  rw [le_sub_comm, div_mul_eq_mul_div, div_le_iff₀ h]
  obtain e | e := abs_choice (y - z) <;> rw [e]
  · linarith [mul_nonneg (sub_nonneg.2 hy.2) (sub_nonneg.2 hz.1)]
  · linarith [mul_nonneg (sub_nonneg.2 hz.2) (sub_nonneg.2 hy.1)]

/-- Gini's mean difference is at most half the range. -/
theorem integral_integral_abs_sub_le (h : ∀ᵐ z ∂μ, z ∈ Icc lo hi) :
    ∫ y, ∫ z, |y - z| ∂μ ∂μ ≤ (hi - lo) / 2 := by
  obtain ⟨z, hz⟩ := h.exists
  have hc : Integrable (fun z ↦ z - (lo + hi) / 2) μ :=
    (Integrable.of_mem_Icc lo hi aemeasurable_id h).sub (integrable_const _)
  have hp := (hc.mul_prod hc).const_mul (2 / (hi - lo))
  rw [integral_integral (integrable_abs_sub h)]
  refine (integral_mono_ae (integrable_abs_sub h) ((integrable_const ((hi - lo) / 2)).sub hp)
    ?_).trans ?_
  · filter_upwards [Measure.quasiMeasurePreserving_fst.ae h,
      Measure.quasiMeasurePreserving_snd.ae h] with p hy hz using abs_sub_le_half_sub_mul hy hz
  · rw [integral_sub' (integrable_const _) hp, integral_const_mul,
      integral_prod_mul (fun z ↦ z - (lo + hi) / 2) fun z ↦ z - (lo + hi) / 2, integral_const,
      probReal_univ, one_smul]
    exact sub_le_self _
      (mul_nonneg (div_nonneg zero_le_two (sub_nonneg.2 (hz.1.trans hz.2))) (mul_self_nonneg _))

end Real

/-! ### Kendall's `τₐ` -/

/-- The kernel of Kendall's `τₐ`: `1` for a concordant pair, `-1` for a discordant one, and `0` for
a tie in either coordinate. -/
def concordance (y z : ℝ × ℝ) : ℝ := Real.sign (y.1 - z.1) * Real.sign (y.2 - z.2)

lemma concordance_mem_Icc (y z : ℝ × ℝ) : concordance y z ∈ Icc (-1) 1 := by
  obtain h | h | h := Real.sign_apply_eq (y.1 - z.1) <;>
    obtain h' | h' | h' := Real.sign_apply_eq (y.2 - z.2) <;> simp [concordance, h, h']

lemma measurable_concordance : Measurable (uncurry concordance) :=
  have h : Measurable Real.sign := .ite measurableSet_Iio measurable_const
    (.ite measurableSet_Ioi measurable_const measurable_const)
  (h.comp (measurable_fst.fst.sub measurable_snd.fst)).mul
    (h.comp (measurable_fst.snd.sub measurable_snd.snd))

lemma hasOscillations_concordance : HasOscillations concordance 2 4 := by
  have h := HasOscillations.of_mem_Icc (fun y z ↦ by
    rw [concordance, ← neg_sub z.1, ← neg_sub z.2, Real.sign_neg, Real.sign_neg, neg_mul_neg,
      concordance]) concordance_mem_Icc
  norm_num at h
  exact h

end WeakInteractions
