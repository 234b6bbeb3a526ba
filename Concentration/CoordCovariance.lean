module

public import Concentration.EfronStein

/-!
# Martingale differences and covariances in one coordinate

## Main definitions

* `Concentration.coordCovariance μ k f g`: the covariance of `f` and `g` in their `k`-th argument.
* `Concentration.IsDoobDecomposition μ f F`: the functions `coordCentre μ j (F j)` add up to `f`
  less its mean, and their second moments add up to its variance.

## Main statements

* `Concentration.SeminormsLE.exists_isDoobDecomposition`: averaging out the coordinates one after
  another gives such a decomposition, and does not increase the seminorms.
* `Concentration.SeminormsLE.coordCovariance_sub_sq_le`: the covariance in one coordinate depends
  little on each of the others.
-/

open Function MeasureTheory ProbabilityTheory

@[expose] public noncomputable section

namespace Concentration

/-- The change in a covariance when both variables are perturbed by terms of oscillation `d`. -/
theorem covariance_sub_covariance_sq_le {Ω : Type*} [MeasurableSpace Ω] {P : Measure Ω}
    [IsProbabilityMeasure P] {f f' g g' : Ω → ℝ} {d : ℝ} (hf : MemLp f 2 P) (hf' : MemLp f' 2 P)
    (hg : MemLp g 2 P) (hg' : MemLp g' 2 P) (h₁ : ∀ x y, f x - f' x - (f y - f' y) ≤ d)
    (h₂ : ∀ x y, g x - g' x - (g y - g' y) ≤ d) :
    (cov[f, g; P] - cov[f', g'; P]) ^ 2 ≤ d ^ 2 / 2 * (Var[g; P] + Var[f'; P]) := by
  have e₁ := (covariance_sq_le (hf.sub hf') hg).trans <| mul_le_mul_of_nonneg_right
    (variance_le_of_sub_le (hf.sub hf').aemeasurable h₁) (variance_nonneg g P)
  have e₂ := (covariance_sq_le hf' (hg.sub hg')).trans <| mul_le_mul_of_nonneg_left
    (variance_le_of_sub_le (hg.sub hg').aemeasurable h₂) (variance_nonneg f' P)
  rw [covariance_sub_left hf hf' hg] at e₁
  rw [covariance_sub_right hf' hg hg'] at e₂
  linarith [sq_nonneg (cov[f, g; P] - 2 * cov[f', g; P] + cov[f', g'; P])]

variable {ι : Type*} [DecidableEq ι] {X : ι → Type*} [∀ i, MeasurableSpace (X i)]
  {μ : ∀ i, Measure (X i)} {f g : (∀ i, X i) → ℝ} {k : ι} {M M' J : ℝ}

/-- The covariance of `f` and `g` in their `k`-th argument, the others being held at `x`. -/
def coordCovariance (μ : ∀ i, Measure (X i)) (k : ι) (f g : (∀ i, X i) → ℝ) (x : ∀ i, X i) : ℝ :=
  cov[fun y ↦ f (update x k y), fun y ↦ g (update x k y); μ k]

theorem coordCovariance_eq_coordAvg :
    coordCovariance μ k f g = coordAvg μ k fun x ↦ coordCentre μ k f x * coordCentre μ k g x := by
  ext x
  simp only [coordCovariance, covariance, coordCentre, coordAvg, update_idem]

/-- The functions `coordCentre μ j (F j)` add up to `f` less its mean, and their second moments add
up to its variance. -/
structure IsDoobDecomposition [Fintype ι] (μ : ∀ i, Measure (X i)) (f : (∀ i, X i) → ℝ)
    (F : ι → (∀ i, X i) → ℝ) : Prop where
  bddMeasurable : ∀ j, BddMeasurable (F j)
  sum_coordCentre : ∀ x, ∑ j, coordCentre μ j (F j) x = f x - ∫ y, f y ∂Measure.pi μ
  sum_integral_sq : ∑ j, ∫ x, coordCentre μ j (F j) x ^ 2 ∂Measure.pi μ = Var[f; Measure.pi μ]

variable [∀ i, IsProbabilityMeasure (μ i)]

@[fun_prop]
protected theorem BddMeasurable.coordCovariance (hf : BddMeasurable f) (hg : BddMeasurable g) :
    BddMeasurable (coordCovariance μ k f g) := by
  rw [coordCovariance_eq_coordAvg]
  exact (hf.coordCentre.mul hg.coordCentre).coordAvg

theorem diff_coordAvg_of_ne (hf : BddMeasurable f) {j : ι} (hjk : j ≠ k) (y y' : X j) :
    diff j y y' (coordAvg μ k f) = coordAvg μ k (diff j y y' f) := by
  ext x
  simp only [diff, coordAvg, ← update_comm hjk]
  exact (integral_sub (hf.comp_update _ k).integrable (hf.comp_update _ k).integrable).symm

variable [Fintype ι]

theorem integral_coordCovariance (hf : BddMeasurable f) (hg : BddMeasurable g) :
    ∫ x, coordCovariance μ k f g x ∂Measure.pi μ =
      ∫ x, f x * coordCentre μ k g x ∂Measure.pi μ := by
  rw [← integral_coordAvg (hf.mul hg.coordCentre) k]
  congr 1 with x
  have hF := hf.comp_update x k
  have hG := (hg.comp_update x k).sub (.const (∫ y, g (update x k y) ∂μ k))
  simp only [coordCovariance, covariance, coordCentre, coordAvg, update_idem, sub_mul]
  rw [integral_sub (hF.mul hG).integrable (hG.integrable.const_mul _), integral_const_mul,
    integral_sub (hg.comp_update x k).integrable (integrable_const _), integral_const_eq, sub_self,
    mul_zero, sub_zero]

/-- The Efron–Stein inequality, for a function whose squared change under the resampling of one
coordinate is bounded by a term at the old point plus a term at the new point. -/
theorem variance_le_of_sub_update_sq_le {A B : (∀ i, X i) → ℝ} (hf : BddMeasurable f)
    (hA : BddMeasurable A) (hB : BddMeasurable B)
    (h : ∀ k x y, (f x - f (update x k y)) ^ 2 ≤ A x + B (update x k y)) :
    Var[f; Measure.pi μ] ≤
      Fintype.card ι * (((∫ x, A x ∂Measure.pi μ) + ∫ x, B x ∂Measure.pi μ) / 2) := by
  refine (variance_le_efronStein hf).trans ?_
  rw [efronStein_eq_sum hf, ← nsmul_eq_mul]
  refine Finset.sum_le_card_nsmul _ _ _ fun k _ ↦ ?_
  rw [le_div_iff₀' two_pos, ← integral_integral_sub_update_sq hf, ← integral_coordAvg hB k,
    ← integral_add hA.integrable hB.coordAvg.integrable]
  refine integral_mono_of_nonneg (.of_forall fun _ ↦ integral_nonneg fun _ ↦ sq_nonneg _)
    (hA.add hB.coordAvg).integrable (.of_forall fun x ↦ ?_)
  refine (integral_mono_of_nonneg (.of_forall fun _ ↦ sq_nonneg _)
    ((BddMeasurable.const _).add (hB.comp_update x k)).integrable (.of_forall (h k x))).trans_eq ?_
  rw [integral_add (integrable_const _) (hB.comp_update x k).integrable, integral_const_eq]
  rfl

namespace SeminormsLE

/-- Averaging over a coordinate does not increase the seminorms. -/
theorem seminormsLE_coordAvg (h : SeminormsLE f M J) (hf : BddMeasurable f) (k : ι) :
    SeminormsLE (coordAvg μ k f) M J := by
  refine ⟨h.1, h.2, h.hasBoundedDifferences.coordAvg hf k, fun j l _ y y' z z' x ↦ ?_⟩
  obtain rfl | hjk := eq_or_ne j k
  · simpa [diff] using h.2
  have hd : HasBoundedDifferences (diff j y y' f) fun _ ↦ J / Fintype.card ι := fun l z z' x ↦ by
    obtain rfl | hjl := eq_or_ne j l
    · simpa [diff] using div_nonneg h.2 (Nat.cast_nonneg _)
    · exact h.norm_diff_diff_le hjl y y' z z' x
  rw [diff_coordAvg_of_ne hf hjk]
  exact (mul_le_mul_of_nonneg_left (hd.coordAvg ((hf.comp measurable_update_left).sub
    (hf.comp measurable_update_left)) k l z z' x) (Nat.cast_nonneg _)).trans h.card_mul_div_le

private theorem exists_decomposition (h : SeminormsLE f M J) (hf : BddMeasurable f) {s : Finset ι}
    (hs : DependsOn f s) :
    ∃ F : ι → (∀ i, X i) → ℝ, (∀ j, BddMeasurable (F j) ∧ SeminormsLE (F j) M J) ∧
      (∀ x, ∑ j ∈ s, coordCentre μ j (F j) x = f x - ∫ y, f y ∂Measure.pi μ) ∧
      ∑ j ∈ s, ∫ x, coordCentre μ j (F j) x ^ 2 ∂Measure.pi μ = Var[f; Measure.pi μ] := by
  induction s using Finset.induction_on generalizing f with
  | empty =>
    obtain ⟨x₀⟩ := nonempty_of_isProbabilityMeasure (Measure.pi μ)
    rw [Finset.coe_empty] at hs
    refine ⟨fun _ ↦ f, fun _ ↦ ⟨hf, h⟩, ?_⟩
    simp [variance_eq_integral hf.measurable.aemeasurable, fun x ↦ hs.empty x x₀]
  | insert k s hk ih =>
    rw [Finset.coe_insert] at hs
    obtain ⟨F, hF, h₁, h₂⟩ := ih (h.seminormsLE_coordAvg (μ := μ) hf k) hf.coordAvg
      (dependsOn_coordAvg hs)
    have e (j) (hj : j ∈ s) : update F k f j = F j := update_of_ne (ne_of_mem_of_not_mem hj hk) ..
    refine ⟨update F k f, (forall_update_iff F fun _ G ↦ BddMeasurable G ∧ SeminormsLE G M J).2
      ⟨⟨hf, h⟩, fun j _ ↦ hF j⟩, ?_⟩
    simp +contextual only [Finset.sum_insert hk, update_self, e, h₁, h₂]
    exact ⟨fun x ↦ by rw [integral_coordAvg hf, coordCentre, sub_add_sub_cancel],
      by rw [variance_eq_add hf k, add_comm]⟩

/-- The martingale differences of `f` come from functions whose seminorms are no larger. -/
theorem exists_isDoobDecomposition (h : SeminormsLE f M J) (hf : Measurable f) :
    ∃ F, IsDoobDecomposition μ f F ∧ ∀ j, SeminormsLE (F j) M J :=
  let ⟨F, hF, h₁, h₂⟩ := exists_decomposition (μ := μ) (s := .univ) h (h.bddMeasurable hf)
    (by simpa only [Finset.coe_univ] using dependsOn_univ f)
  ⟨F, ⟨fun j ↦ (hF j).1, h₁, h₂⟩, fun j ↦ (hF j).2⟩

/-- The covariance in the `j`-th coordinate depends little on the `k`-th. -/
theorem coordCovariance_sub_sq_le (h : SeminormsLE f M J) (h' : SeminormsLE g M' J)
    (hf : BddMeasurable f) (hg : BddMeasurable g) (j k : ι) (x : ∀ i, X i) (y : X k) :
    (coordCovariance μ j f g x - coordCovariance μ j f g (update x k y)) ^ 2 ≤
      (J / Fintype.card ι) ^ 2 / 2 *
        (coordVariance μ j g x + coordVariance μ j f (update x k y)) := by
  obtain rfl | hkj := eq_or_ne k j
  · simp only [coordCovariance, update_idem, sub_self, zero_pow two_ne_zero]
    exact mul_nonneg (by positivity) (add_nonneg (coordVariance_nonneg _) (coordVariance_nonneg _))
  rw [coordVariance_eq_variance hf, coordVariance_eq_variance hg]
  refine covariance_sub_covariance_sq_le (hf.comp_update _ j).memLp (hf.comp_update _ j).memLp
    (hg.comp_update _ j).memLp (hg.comp_update _ j).memLp (fun z z' ↦ ?_) fun z z' ↦ ?_
  · simpa only [update_idem, update_comm hkj] using
      le_of_abs_le (h.norm_sub_sub_le hkj (update x j z) y z')
  · simpa only [update_idem, update_comm hkj] using
      le_of_abs_le (h'.norm_sub_sub_le hkj (update x j z) y z')

end SeminormsLE

end Concentration
