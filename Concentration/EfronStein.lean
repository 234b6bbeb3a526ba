module

public import Concentration.Averaging
public import Concentration.Variance

/-!
# The Efron–Stein inequality and its reverse

The variance of a function of independent variables is at most the expected sum of its variances in
one coordinate at a time. The gap is controlled by the mixed second differences. Both bounds come
from one induction, in which a coordinate is averaged out and Pythagoras' theorem is applied.

## Main definitions

* `Concentration.coordVariance μ k f`: the variance of `f` in its `k`-th argument.
* `Concentration.efronStein μ f`: the expected sum of these.

## Main statements

* `Concentration.variance_le_efronStein`: the Efron–Stein inequality.
* `Concentration.SeminormsLE.efronStein_le`: the gap is at most `J ^ 2 / 16`.

## References

* B. Efron and C. Stein, *The jackknife estimate of variance* (1981)
* A. Maurer and M. Pontil, *Empirical bounds for functions with weak interactions* (2018)
-/

open Function MeasureTheory ProbabilityTheory Real

@[expose] public noncomputable section

namespace Concentration

variable {ι : Type*} [DecidableEq ι] {X : ι → Type*} [∀ i, MeasurableSpace (X i)]
  {μ : ∀ i, Measure (X i)} {f : (∀ i, X i) → ℝ} {k l : ι} {M J : ℝ}

/-- The variance of `f` in its `k`-th argument, the others being held at `x`. -/
def coordVariance (μ : ∀ i, Measure (X i)) (k : ι) (f : (∀ i, X i) → ℝ) (x : ∀ i, X i) : ℝ :=
  (∫ y, ∫ y', diff k y y' f x ^ 2 ∂μ k ∂μ k) / 2

/-- The expected sum of the variances of `f` in one argument at a time. -/
def efronStein [Fintype ι] (μ : ∀ i, Measure (X i)) (f : (∀ i, X i) → ℝ) : ℝ :=
  ∫ x, ∑ k, coordVariance μ k f x ∂Measure.pi μ

/-- What is left of `f` when its mean over the `k`-th argument is taken away. -/
def coordCentre (μ : ∀ i, Measure (X i)) (k : ι) (f : (∀ i, X i) → ℝ) (x : ∀ i, X i) : ℝ :=
  f x - coordAvg μ k f x

lemma coordVariance_nonneg (x : ∀ i, X i) : 0 ≤ coordVariance μ k f x :=
  div_nonneg (integral_nonneg fun _ ↦ integral_nonneg fun _ ↦ sq_nonneg _) zero_le_two

@[simp]
lemma coordVariance_update (x : ∀ i, X i) (y : X k) :
    coordVariance μ k f (update x k y) = coordVariance μ k f x := by
  simp only [coordVariance, diff, update_idem]

lemma efronStein_nonneg [Fintype ι] : 0 ≤ efronStein μ f :=
  integral_nonneg fun x ↦ Finset.sum_nonneg fun _ _ ↦ coordVariance_nonneg x

@[simp]
lemma efronStein_neg [Fintype ι] : efronStein μ (fun x ↦ -f x) = efronStein μ f := by
  simp only [efronStein, coordVariance, diff_neg, neg_sq]

variable [∀ i, IsProbabilityMeasure (μ i)]

lemma coordVariance_eq_variance (hf : BddMeasurable f) (x : ∀ i, X i) :
    coordVariance μ k f x = Var[fun y ↦ f (update x k y); μ k] :=
  div_eq_of_eq_mul two_ne_zero <|
    (integral_integral_sub_sq (hf.comp_update x k).memLp).trans (mul_comm ..)

lemma coordVariance_eq_coordAvg (hf : BddMeasurable f) :
    coordVariance μ k f = coordAvg μ k fun x ↦ coordCentre μ k f x ^ 2 := by
  ext x
  rw [coordVariance_eq_variance hf,
    variance_eq_integral (hf.comp_update x k).measurable.aemeasurable]
  simp only [coordCentre, coordAvg, update_idem]

@[fun_prop]
protected lemma BddMeasurable.coordCentre (hf : BddMeasurable f) :
    BddMeasurable (coordCentre μ k f) :=
  hf.sub hf.coordAvg

@[fun_prop]
protected lemma BddMeasurable.coordVariance (hf : BddMeasurable f) :
    BddMeasurable (coordVariance μ k f) := by
  rw [coordVariance_eq_coordAvg hf]
  exact (hf.coordCentre.pow 2).coordAvg

lemma coordVariance_le {d : ℝ} {x : ∀ i, X i} (hf : BddMeasurable f)
    (h : ∀ y y', diff k y y' f x ≤ d) : coordVariance μ k f x ≤ d ^ 2 / 4 :=
  (coordVariance_eq_variance hf x).trans_le
    (variance_le_of_sub_le (hf.comp_update x k).measurable.aemeasurable h)

lemma coordCentre_coordAvg (hf : BddMeasurable f) :
    coordCentre μ l (coordAvg μ k f) = coordAvg μ k (coordCentre μ l f) := by
  ext x
  rw [coordCentre, coordAvg_comm hf]
  exact (coordAvg_sub hf hf.coordAvg x).symm

variable [Fintype ι]

lemma integral_coordVariance (hf : BddMeasurable f) (k : ι) :
    ∫ x, coordVariance μ k f x ∂Measure.pi μ = ∫ x, coordCentre μ k f x ^ 2 ∂Measure.pi μ := by
  rw [coordVariance_eq_coordAvg hf, integral_coordAvg (hf.coordCentre.pow 2)]

lemma efronStein_eq_sum (hf : BddMeasurable f) :
    efronStein μ f = ∑ k, ∫ x, coordCentre μ k f x ^ 2 ∂Measure.pi μ := by
  rw [efronStein, integral_finsetSum _ fun _ _ ↦ hf.coordVariance.integrable]
  simp only [integral_coordVariance hf]

/-- The mean square change in `f` when one coordinate is resampled. -/
lemma integral_integral_sub_update_sq (hf : BddMeasurable f) (k : ι) :
    ∫ x, ∫ y, (f x - f (update x k y)) ^ 2 ∂μ k ∂Measure.pi μ =
      2 * ∫ x, coordCentre μ k f x ^ 2 ∂Measure.pi μ := by
  have h : BddMeasurable fun x ↦ ∫ y, (f x - f (update x k y)) ^ 2 ∂μ k :=
    (((hf.comp measurable_fst).sub (hf.comp_update_prod k)).pow 2).integral_prod_right (μ k)
  rw [← integral_coordVariance hf, ← integral_coordAvg h k]
  simp only [coordAvg, coordVariance, diff, update_idem, integral_div]
  ring

/-- **Pythagoras' theorem** for the average over one coordinate. -/
lemma integral_sq_eq_add (hf : BddMeasurable f) (k : ι) : ∫ x, f x ^ 2 ∂Measure.pi μ =
    ∫ x, coordAvg μ k f x ^ 2 ∂Measure.pi μ + ∫ x, coordCentre μ k f x ^ 2 ∂Measure.pi μ := by
  rw [← integral_coordVariance hf, ← integral_coordAvg (hf.pow 2) k,
    ← integral_add (hf.coordAvg.pow 2).integrable hf.coordVariance.integrable]
  congr 1 with x
  rw [coordVariance_eq_variance hf, variance_eq_sub (hf.comp_update x k).memLp]
  exact (add_sub_cancel ..).symm

lemma integral_coordAvg_sq_le (hf : BddMeasurable f) (k : ι) :
    ∫ x, coordAvg μ k f x ^ 2 ∂Measure.pi μ ≤ ∫ x, f x ^ 2 ∂Measure.pi μ := by
  rw [integral_sq_eq_add hf k]
  exact le_add_of_nonneg_right (integral_nonneg fun _ ↦ sq_nonneg _)

/-- The law of total variance for one coordinate. -/
lemma variance_eq_add (hf : BddMeasurable f) (k : ι) : Var[f; Measure.pi μ] =
    Var[coordAvg μ k f; Measure.pi μ] + ∫ x, coordCentre μ k f x ^ 2 ∂Measure.pi μ := by
  rw [variance_eq_sub hf.memLp, variance_eq_sub hf.coordAvg.memLp, integral_coordAvg hf]
  simp only [Pi.pow_apply]
  linarith [integral_sq_eq_add (μ := μ) hf k]

/-- The Efron–Stein gap over the coordinates in `s`. -/
private def gap (μ : ∀ i, Measure (X i)) (s : Finset ι) (f : (∀ i, X i) → ℝ) : ℝ :=
  ∑ l ∈ s, ∫ x, coordCentre μ l f x ^ 2 ∂Measure.pi μ - Var[f; Measure.pi μ]

private lemma gap_empty (hf : DependsOn f (∅ : Finset ι)) : gap μ ∅ f = 0 := by
  obtain ⟨x₀⟩ := nonempty_of_isProbabilityMeasure (Measure.pi μ)
  rw [Finset.coe_empty] at hf
  rw [funext fun x ↦ hf.empty x x₀, gap, variance_eq_integral aemeasurable_const]
  simp

private lemma gap_insert (hf : BddMeasurable f) {s : Finset ι} (hk : k ∉ s) :
    gap μ (insert k s) f = gap μ s (coordAvg μ k f) +
      ∑ l ∈ s, ∫ x, coordCentre μ k (coordCentre μ l f) x ^ 2 ∂Measure.pi μ := by
  rw [gap, gap, Finset.sum_insert hk, variance_eq_add hf k,
    Finset.sum_congr rfl fun l _ ↦ integral_sq_eq_add (hf.coordCentre (μ := μ) (k := l)) k]
  simp only [Finset.sum_add_distrib, coordCentre_coordAvg hf]
  ring

private lemma gap_nonneg (hf : BddMeasurable f) {s : Finset ι} (hs : DependsOn f s) :
    0 ≤ gap μ s f := by
  induction s using Finset.induction_on generalizing f with
  | empty => exact (gap_empty hs).ge
  | insert k s hk ih =>
    rw [Finset.coe_insert] at hs
    rw [gap_insert hf hk]
    exact add_nonneg (ih hf.coordAvg (dependsOn_coordAvg hs))
      (Finset.sum_nonneg fun _ _ ↦ integral_nonneg fun _ ↦ sq_nonneg _)

private lemma gap_le (hf : BddMeasurable f) {s : Finset ι} (hs : DependsOn f s) {c : ℝ} (hc : 0 ≤ c)
    (h : ∀ k l, k ≠ l → ∫ x, coordCentre μ k (coordCentre μ l f) x ^ 2 ∂Measure.pi μ ≤ c) :
    gap μ s f ≤ s.card ^ 2 * c / 2 := by
  induction s using Finset.induction_on generalizing f with
  | empty => simp [gap_empty hs]
  | insert k s hk ih =>
    rw [Finset.coe_insert] at hs
    have ih := ih (hf.coordAvg (μ := μ) (k := k)) (dependsOn_coordAvg hs) fun i j hij ↦ by
      rw [coordCentre_coordAvg hf, coordCentre_coordAvg hf.coordCentre]
      exact (integral_coordAvg_sq_le hf.coordCentre.coordCentre k).trans (h i j hij)
    have hsum := Finset.sum_le_card_nsmul s _ c fun l hl ↦ h k l (ne_of_mem_of_not_mem hl hk).symm
    rw [nsmul_eq_mul] at hsum
    rw [gap_insert hf hk, Finset.card_insert_of_notMem hk, Nat.cast_succ]
    linarith

/-- The **Efron–Stein inequality**. -/
theorem variance_le_efronStein (hf : BddMeasurable f) : Var[f; Measure.pi μ] ≤ efronStein μ f := by
  rw [efronStein_eq_sum hf, ← sub_nonneg]
  exact gap_nonneg hf (by simpa only [Finset.coe_univ] using dependsOn_univ f)

lemma integral_coordCentre_sq_le {d : ℝ} (hf : BddMeasurable f)
    (h : ∀ y y' x, diff k y y' f x ≤ d) :
    ∫ x, coordCentre μ k f x ^ 2 ∂Measure.pi μ ≤ d ^ 2 / 4 := by
  rw [← integral_coordVariance hf, ← integral_const_eq (μ := Measure.pi μ) (d ^ 2 / 4)]
  exact integral_mono_of_bddMeasurable fun x ↦ coordVariance_le hf fun y y' ↦ h y y' x

namespace SeminormsLE

lemma integral_coordCentre_coordCentre_sq_le (h : SeminormsLE f M J) (hf : BddMeasurable f)
    (hkl : k ≠ l) : ∫ x, coordCentre μ k (coordCentre μ l f) x ^ 2 ∂Measure.pi μ ≤
      (J / Fintype.card ι) ^ 2 / 8 := by
  have hF := hf.coordCentre (μ := μ) (k := l)
  have hy (y : X k) : ∫ x, (coordCentre μ l f x - coordCentre μ l f (update x k y)) ^ 2
      ∂Measure.pi μ ≤ (J / Fintype.card ι) ^ 2 / 4 := by
    have hg : BddMeasurable fun x ↦ f (update x k y) := hf.comp measurable_update_left
    refine le_of_eq_of_le ?_
      (integral_coordCentre_sq_le (μ := μ) (k := l) (hf.sub hg) fun z z' x ↦ ?_)
    · congr 1 with x
      simp only [coordCentre, coordAvg_sub hf hg]
      simp only [coordAvg, update_comm hkl]
      ring
    · simpa only [diff, update_idem] using le_of_abs_le (h.norm_sub_sub_le hkl (update x l z) y z')
  have hswap := integral_integral_sub_update_sq (μ := μ) hF k
  rw [integral_integral_swap
    (f := fun x y ↦ (coordCentre μ l f x - coordCentre μ l f (update x k y)) ^ 2)
    (((hF.comp measurable_fst).sub (hF.comp_update_prod k)).pow 2).integrable] at hswap
  have hle := le_of_abs_le <| abs_integral_le_of_abs_le (μ := μ k) fun y ↦
    (abs_of_nonneg (integral_nonneg fun _ ↦ sq_nonneg _)).trans_le (hy y)
  linarith

/-- The **reverse Efron–Stein inequality**. -/
theorem efronStein_le (h : SeminormsLE f M J) (hf : Measurable f) :
    efronStein μ f ≤ Var[f; Measure.pi μ] + J ^ 2 / 16 := by
  have hf := h.bddMeasurable hf
  have hgap := gap_le (μ := μ) (s := .univ) hf
    (by simpa only [Finset.coe_univ] using dependsOn_univ f) (by positivity)
    fun _ _ ↦ h.integral_coordCentre_coordCentre_sq_le hf
  have hJ := pow_le_pow_left₀ (by have := h.right_nonneg; positivity) h.card_mul_div_le 2
  rw [gap, ← efronStein_eq_sum hf, Finset.card_univ] at hgap
  linarith

/-- The reverse Efron–Stein inequality for the standard deviation. -/
lemma sqrt_efronStein_le (h : SeminormsLE f M J) (hf : Measurable f) :
    √(efronStein μ f) ≤ √Var[f; Measure.pi μ] + J / 4 := by
  have hJ := h.right_nonneg
  refine sqrt_le_iff.2 ⟨by positivity, ?_⟩
  linarith [h.efronStein_le (μ := μ) hf, sq_sqrt (variance_nonneg f (Measure.pi μ)),
    mul_nonneg (sqrt_nonneg Var[f; Measure.pi μ]) hJ]

/-- The Efron–Stein bound is at most `n * M ^ 2 / 4`. -/
lemma efronStein_le_card_mul (h : SeminormsLE f M J) (hf : Measurable f) :
    efronStein μ f ≤ Fintype.card ι * (M ^ 2 / 4) := by
  rw [efronStein_eq_sum (h.bddMeasurable hf), ← nsmul_eq_mul]
  exact Finset.sum_le_card_nsmul _ _ _ fun k _ ↦ integral_coordCentre_sq_le (h.bddMeasurable hf)
    fun y y' x ↦ le_of_abs_le (h.norm_diff_le k y y' x)

end SeminormsLE

end Concentration
