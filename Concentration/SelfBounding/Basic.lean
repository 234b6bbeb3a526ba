module

public import Concentration.Herbst
public import Concentration.SelfBounding.Defs

/-!
# The upper tail of a self-bounding function

The modified logarithmic Sobolev inequality compares a function with its infimum over one argument.
That infimum need not be measurable in the other arguments, so we use the essential infimum, which
is. The result is a differential inequality for the cumulant generating function.

## Main statements

* `Concentration.IsSelfBounding.hasSubgammaMGF`: `Z` is sub-gamma on the right.
* `Concentration.IsSelfBounding.failsWithProbLE_sqrt_le`: the upper tail of `√Z`.

## References

* A. Maurer and M. Pontil, *Empirical bounds for functions with weak interactions* (2018),
  Theorem 8 and Corollary 9
-/

open Filter Function MeasureTheory ProbabilityTheory Real

public section

namespace Concentration

/-- A bounded measurable function of two variables has a bounded measurable essential infimum over
the second. -/
lemma BddMeasurable.exists_essInf {α β : Type*} [MeasurableSpace α] [MeasurableSpace β]
    {F : α × β → ℝ} (hF : BddMeasurable F) (ν : Measure β) [IsProbabilityMeasure ν] :
    ∃ u, BddMeasurable u ∧ ∀ x c, c ≤ u x ↔ ∀ᵐ y ∂ν, c ≤ F (x, y) := by
  obtain ⟨C, hC⟩ := hF.exists_abs_le
  have key (x : α) (c : ℝ) : c ≤ essInf (fun y ↦ F (x, y)) ν ↔ ∀ᵐ y ∂ν, c ≤ F (x, y) :=
    ⟨fun h ↦ (ae_essInf_le (isBoundedUnder_of ⟨-C, fun y ↦ neg_le_of_abs_le (hC (x, y))⟩)).mono
      fun _ ↦ h.trans, fun h ↦ le_essInf_of_ae_le c h
      (isCoboundedUnder_ge_of_le _ fun y ↦ le_of_abs_le (hC (x, y)))⟩
  refine ⟨_, ⟨measurable_of_Ici fun c ↦ ?_, C, fun x ↦ abs_le.2 ⟨?_, ?_⟩⟩, key⟩
  · convert measurable_measure_prodMk_left (ν := ν)
      (measurableSet_le (measurable_const (a := c)) hF.measurable).compl
      (measurableSet_singleton 0) using 1
    exact Set.ext fun x ↦ key x c
  · exact (key x _).2 (.of_forall fun _ ↦ neg_le_of_abs_le (hC _))
  · obtain ⟨y, hy⟩ := ((key x _).1 le_rfl).exists
    exact hy.trans (le_of_abs_le (hC _))

variable {ι : Type*} [Fintype ι] [DecidableEq ι] {X : ι → Type*} {Z : (∀ i, X i) → ℝ}
  {A B C δ t : ℝ}
  [∀ i, MeasurableSpace (X i)] {μ : ∀ i, Measure (X i)} [∀ i, IsProbabilityMeasure (μ i)]

omit [Fintype ι] in
lemma BddMeasurable.sub_update_le_sub_iInf (hZ : BddMeasurable Z) (k : ι) (x : ∀ i, X i) (y : X k) :
    Z x - Z (update x k y) ≤ Z x - ⨅ y, Z (update x k y) :=
  let ⟨C, hC⟩ := hZ.exists_abs_le
  sub_le_sub_left (ciInf_le ⟨-C, Set.forall_mem_range.2 fun _ ↦ neg_le_of_abs_le (hC _)⟩ y) _

/-- A measurable substitute for the infimum of `Z` over its `k`-th argument. -/
lemma BddMeasurable.exists_coordInf (hZ : BddMeasurable Z) (μ : ∀ i, Measure (X i))
    [∀ i, IsProbabilityMeasure (μ i)] (k : ι) :
    ∃ u, BddMeasurable u ∧ (∀ x y, u (update x k y) = u x) ∧ (∀ᵐ x ∂Measure.pi μ, u x ≤ Z x) ∧
      ∀ x d, (∀ y, Z x - Z (update x k y) ≤ d) → Z x - u x ≤ d := by
  obtain ⟨u, hu, hle⟩ := (hZ.comp_update_prod k).exists_essInf (μ k)
  have hupd x y : u (update x k y) = u x :=
    eq_of_forall_le_iff fun c ↦ by simp only [hle, update_idem]
  refine ⟨u, hu, hupd, ae_pi_of_ae_update (k := k) (measurableSet_le hu.measurable hZ.measurable)
    fun x ↦ ?_, fun x d hd ↦ sub_le_comm.1 ((hle x _).2 (.of_forall fun y ↦ sub_le_comm.1 (hd y)))⟩
  simpa only [hupd] using (hle x _).1 le_rfl

namespace IsSelfBounding

/-- The usual definition of a self-bounding function, through infima. -/
lemma of_iInf (hZ : BddMeasurable Z) (hA : 0 < A)
    (h : ∀ x, ∑ k, (Z x - ⨅ y, Z (update x k y)) ^ 2 ≤ A * Z x) : IsSelfBounding Z A :=
  ⟨hA.le, fun x ↦ nonneg_of_mul_nonneg_right (le_trans (by positivity) (h x)) hA,
    fun x ↦ ⟨_, fun k ↦ hZ.sub_update_le_sub_iInf k x, h x⟩⟩

/-- The differential inequality for the cumulant generating function, for either sign of `t`. -/
lemma mul_deriv_cgf_sub_le (h : IsSelfBounding Z A) (hZ : BddMeasurable Z)
    (hB : ∀ k x y, Z x - Z (update x k y) ≤ B) (hC : 0 ≤ C)
    (hrem : ∀ d ∈ Set.Icc 0 B, expRem (-(t * d)) ≤ C * d ^ 2) :
    t * deriv (cgf Z (Measure.pi μ)) t - cgf Z (Measure.pi μ) t ≤
      C * A * deriv (cgf Z (Measure.pi μ)) t := by
  choose u hu hupd hle hge using hZ.exists_coordInf μ
  refine le_of_mul_le_mul_right ?_ (hZ.mgf_pos (μ := Measure.pi μ) t)
  rw [← hZ.entropy_exp_mul, mul_assoc, hZ.deriv_cgf_mul_mgf, ← integral_const_mul]
  refine (entropy_exp_le_integral_sum_expRem (u := fun k x ↦ t * u k x) (by fun_prop)
    (fun k ↦ by fun_prop) fun k x y ↦ by rw [hupd]).trans
    (integral_mono_ae (by bdd_integrable) (by bdd_integrable) ?_)
  filter_upwards [ae_all_iff.2 hle] with x hx
  obtain ⟨d, hd, hsum⟩ := h.exists_sum_sq_le x
  have hk k : expRem (t * u k x - t * Z x) ≤ C * d k ^ 2 := by
    have h₀ := sub_nonneg.2 (hx k)
    rw [← neg_sub, ← mul_sub]
    exact (hrem _ ⟨h₀, hge k x B (hB k x)⟩).trans
      (mul_le_mul_of_nonneg_left (pow_le_pow_left₀ h₀ (hge k x _ (hd k)) 2) hC)
  calc _ ≤ ∑ k, exp (t * Z x) * (C * d k ^ 2) := by gcongr with k; exact hk k
    _ ≤ exp (t * Z x) * (C * (A * Z x)) := by rw [← Finset.mul_sum, ← Finset.mul_sum]; gcongr
    _ = _ := by ring

lemma mul_cgf_le (h : IsSelfBounding Z A) (hZ : BddMeasurable Z) (ht : 0 < t) :
    (1 - A / 2 * t) * cgf Z (Measure.pi μ) t ≤ t * ∫ x, Z x ∂Measure.pi μ := by
  obtain ⟨B, hB⟩ := hZ.exists_abs_le
  have hle := hZ.cgf_le_of_deriv_le (μ := Measure.pi μ) ht
    (fun s _ ↦ (hZ.hasDerivAt_cgf (μ := Measure.pi μ) s).const_mul (A / 2)) fun s hs ↦
    (h.mul_deriv_cgf_sub_le (C := s ^ 2 / 2) hZ
      (fun k x y ↦ (sub_le_self _ (h.nonneg _)).trans (le_of_abs_le (hB x))) (by positivity)
      fun d hd ↦ (expRem_neg_le (mul_nonneg hs.1.le hd.1)).trans_eq (by ring)).trans_eq (by ring)
  rw [cgf_zero] at hle
  linarith

/-- A self-bounding function is sub-gamma on the right. -/
theorem hasSubgammaMGF (h : IsSelfBounding Z A) (hZ : BddMeasurable Z) :
    HasSubgammaMGF (fun x ↦ Z x - ∫ y, Z y ∂Measure.pi μ) (A * ∫ y, Z y ∂Measure.pi μ) (A / 2)
      (Measure.pi μ) := by
  refine hZ.hasSubgammaMGF_of_cgf_le (mul_nonneg h.1 (integral_nonneg h.2))
    (div_nonneg h.1 zero_le_two) fun t ht hAt ↦ ?_
  rw [← sub_le_iff_le_add, le_div_iff₀ (by linarith)]
  linarith [h.mul_cgf_le (μ := μ) hZ ht]

/-- The upper tail of a self-bounding function. -/
theorem measureReal_gt_le (h : IsSelfBounding Z A) (hZ : BddMeasurable Z) (ht : 0 ≤ t) :
    (Measure.pi μ).real {x | t < Z x - ∫ y, Z y ∂Measure.pi μ} ≤
      exp (-t ^ 2 / (2 * A * (∫ y, Z y ∂Measure.pi μ) + A * t)) :=
  ((h.hasSubgammaMGF hZ).measureReal_gt_le ht).trans_eq (by congr 2; ring)

/-- The square root of a self-bounding function has a Gaussian upper tail. -/
theorem failsWithProbLE_sqrt_le (h : IsSelfBounding Z A) (hZ : BddMeasurable Z) (hδ : 0 < δ) :
    FailsWithProbLE (Measure.pi μ) δ fun x ↦
      √(Z x) ≤ √(∫ y, Z y ∂Measure.pi μ) + √(A / 2 * log (1 / δ)) := by
  obtain hδ₁ | hδ₁ := le_or_gt 1 δ
  · exact .of_one_le hδ₁
  have hm : 0 ≤ ∫ y, Z y ∂Measure.pi μ := integral_nonneg h.2
  have hL := mul_nonneg (div_nonneg h.1 zero_le_two) (log_one_div_pos hδ hδ₁).le
  have hsqrt : √(2 * (A * ∫ y, Z y ∂Measure.pi μ) * log (1 / δ)) ≤
      2 * √(∫ y, Z y ∂Measure.pi μ) * √(A / 2 * log (1 / δ)) :=
    sqrt_le_iff.2 ⟨by positivity, by rw [mul_pow, mul_pow, sq_sqrt hm, sq_sqrt hL]; linarith⟩
  refine ((h.hasSubgammaMGF hZ).failsWithProbLE hδ).mono fun x hx ↦
    sqrt_le_iff.2 ⟨by positivity, ?_⟩
  linarith [sq_sqrt hm, sq_sqrt hL]

end IsSelfBounding

end Concentration
