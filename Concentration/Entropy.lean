module

public import Concentration.Averaging
public import Concentration.ExpRemainder

/-!
# Entropy and its tensorization

## Main definitions

* `Concentration.entropy F μ`: the entropy `μ[F * log F] - μ[F] * log μ[F]` of a positive function.
* `Concentration.coordEntropy μ k F`: the entropy of `F` in its `k`-th argument.

## Main statements

All are for `F = exp ∘ h` with `h` bounded and measurable.

* `Concentration.integral_exp_mul_sub_le_entropy`, `Concentration.entropy_exp_le_integral`: the two
  variational inequalities.
* `Concentration.entropy_exp_le_sum`: tensorization.
* `Concentration.entropy_exp_le_integral_sum_expRem`: the modified logarithmic Sobolev inequality.

## References

* S. Boucheron, G. Lugosi and P. Massart, *Concentration Inequalities* (2013)
-/

open Function MeasureTheory Real

@[expose] public noncomputable section

namespace Concentration

section OneSpace

variable {Ω : Type*} [MeasurableSpace Ω] {μ : Measure Ω} {g h : Ω → ℝ}

/-- The entropy of a positive function. -/
def entropy (F : Ω → ℝ) (μ : Measure Ω) : ℝ :=
  ∫ x, F x * log (F x) ∂μ - (∫ x, F x ∂μ) * log (∫ x, F x ∂μ)

lemma entropy_exp (h : Ω → ℝ) (μ : Measure Ω) : entropy (fun x ↦ exp (h x)) μ =
    ∫ x, exp (h x) * h x ∂μ - (∫ x, exp (h x) ∂μ) * log (∫ x, exp (h x) ∂μ) := by
  simp only [entropy, log_exp]

@[fun_prop]
protected lemma BddMeasurable.expRem (hh : BddMeasurable h) : BddMeasurable fun x ↦ expRem (h x) :=
  hh.continuous_comp continuous_expRem

variable [IsProbabilityMeasure μ]

lemma BddMeasurable.integral_exp_pos (hh : BddMeasurable h) : 0 < ∫ x, exp (h x) ∂μ :=
  MeasureTheory.integral_exp_pos hh.exp.integrable

lemma abs_log_integral_exp_le (hh : BddMeasurable h) {C : ℝ} (hC : ∀ x, |h x| ≤ C) :
    |log (∫ x, exp (h x) ∂μ)| ≤ C := by
  rw [abs_le, le_log_iff_exp_le hh.integral_exp_pos, log_le_iff_le_exp hh.integral_exp_pos]
  exact ⟨(integral_const_eq (μ := μ) _).ge.trans
      (integral_mono_of_bddMeasurable fun x ↦ exp_le_exp.2 (neg_le_of_abs_le (hC x))),
    (integral_mono_of_bddMeasurable fun x ↦ exp_le_exp.2 (le_of_abs_le (hC x))).trans
      (integral_const_eq (μ := μ) _).le⟩

private lemma exp_mul_sub_log_le (a b : ℝ) {F G : ℝ} (hF : 0 < F) (hG : 0 < G) :
    exp a * (b - log G) ≤ exp a * a - (log F + 1) * exp a + F / G * exp b := by
  have h := mul_le_mul_of_nonneg_left (add_one_le_exp (b - a + log (F / G))) (exp_nonneg a)
  rw [exp_add, exp_log (div_pos hF hG), log_div hF.ne' hG.ne', ← mul_assoc, ← exp_add,
    add_sub_cancel] at h
  linarith

/-- The **duality inequality** between entropy and the logarithm of an exponential moment. -/
theorem integral_exp_mul_sub_le_entropy (hh : BddMeasurable h) (hg : BddMeasurable g) :
    ∫ x, exp (h x) * (g x - log (∫ y, exp (g y) ∂μ)) ∂μ ≤ entropy (fun x ↦ exp (h x)) μ := by
  have hG := hg.integral_exp_pos (μ := μ)
  refine (integral_mono_of_bddMeasurable fun x ↦
    exp_mul_sub_log_le (h x) (g x) (hh.integral_exp_pos (μ := μ)) hG).trans_eq ?_
  rw [integral_add (by bdd_integrable) (by bdd_integrable),
    integral_sub (by bdd_integrable) (by bdd_integrable), integral_const_mul, integral_const_mul,
    div_mul_cancel₀ _ hG.ne', entropy_exp]
  ring

/-- The entropy is at most the mean Bregman divergence from any constant. -/
theorem entropy_exp_le_integral (hh : BddMeasurable h) (u : ℝ) :
    entropy (fun x ↦ exp (h x)) μ ≤ ∫ x, exp (h x) * expRem (u - h x) ∂μ := by
  have hu := mul_nonneg (exp_nonneg (log (∫ x, exp (h x) ∂μ)))
    (expRem_nonneg (u - log (∫ x, exp (h x) ∂μ)))
  rw [exp_mul_expRem_sub, exp_log hh.integral_exp_pos] at hu
  simp only [exp_mul_expRem_sub]
  rw [integral_add (by bdd_integrable) (by bdd_integrable),
    integral_sub (by bdd_integrable) (by bdd_integrable), integral_const_mul, integral_const_eq,
    entropy_exp]
  linarith

end OneSpace

variable {ι : Type*} [DecidableEq ι] {X : ι → Type*} [∀ i, MeasurableSpace (X i)]
  {μ : ∀ i, Measure (X i)} [∀ i, IsProbabilityMeasure (μ i)] {g h : (∀ i, X i) → ℝ} {k : ι}

/-- The entropy of `F` in its `k`-th argument, the others being held at `x`. -/
def coordEntropy (μ : ∀ i, Measure (X i)) (k : ι) (F : (∀ i, X i) → ℝ) (x : ∀ i, X i) : ℝ :=
  entropy (fun y ↦ F (update x k y)) (μ k)

lemma BddMeasurable.log_coordAvg_exp (hh : BddMeasurable h) :
    BddMeasurable fun x ↦ log (coordAvg μ k (fun x ↦ exp (h x)) x) :=
  ⟨hh.exp.coordAvg.measurable.log, hh.exists_abs_le.imp fun _ hC x ↦
    abs_log_integral_exp_le (hh.comp_update x k) fun _ ↦ hC _⟩

lemma BddMeasurable.coordEntropy_exp (hh : BddMeasurable h) :
    BddMeasurable (coordEntropy μ k fun x ↦ exp (h x)) := by
  unfold coordEntropy
  simp only [entropy_exp]
  exact ((hh.exp.mul hh).coordAvg (μ := μ) (k := k)).sub
    ((hh.exp.coordAvg (μ := μ) (k := k)).mul (hh.log_coordAvg_exp (μ := μ) (k := k)))

variable [Fintype ι]

private lemma integral_exp_mul_sub_log_coordAvg_le (hh : BddMeasurable h) (hg : BddMeasurable g) :
    ∫ x, exp (h x) * (h x - log (coordAvg μ k (fun x ↦ exp (g x)) x)) ∂Measure.pi μ ≤
      ∫ x, coordEntropy μ k (fun x ↦ exp (h x)) x ∂Measure.pi μ +
        ∫ x, exp (h x) * (h x - g x) ∂Measure.pi μ := by
  have hb := hh.exp.mul (hg.sub (hg.log_coordAvg_exp (μ := μ) (k := k)))
  have hle := integral_mono (μ := Measure.pi μ) (hb.coordAvg (μ := μ) (k := k)).integrable
    (hh.coordEntropy_exp (μ := μ) (k := k)).integrable fun x ↦ by
      simpa only [coordAvg, coordEntropy, update_idem] using
        integral_exp_mul_sub_le_entropy (μ := μ k) (hh.comp_update x k) (hg.comp_update x k)
  rw [integral_coordAvg hb] at hle
  refine le_of_eq_of_le ?_ (add_le_add hle le_rfl)
  rw [← integral_add hb.integrable (by bdd_integrable)]
  congr 1 with x
  ring

/-- The induction behind tensorization: `exp g` is the mean of `exp h` over the coordinates in
`s`. -/
private lemma exists_integral_exp_mul_sub_le (hh : BddMeasurable h) (s : Finset ι) :
    ∃ g, BddMeasurable g ∧ DependsOn g {i | i ∉ s} ∧
      ∫ x, exp (g x) ∂Measure.pi μ = ∫ x, exp (h x) ∂Measure.pi μ ∧
      ∫ x, exp (h x) * (h x - g x) ∂Measure.pi μ ≤
        ∑ k ∈ s, ∫ x, coordEntropy μ k (fun x ↦ exp (h x)) x ∂Measure.pi μ := by
  induction s using Finset.induction_on with
  | empty => exact ⟨h, hh, by simpa using dependsOn_univ h, rfl, by simp⟩
  | insert k s hk ih =>
    obtain ⟨g, hg, hdep, hmean, hle⟩ := ih
    have hdep' : DependsOn (fun x ↦ exp (g x)) (insert k {i | i ∉ insert k s}) := fun x y hxy ↦
      congrArg exp (hdep fun i hi ↦ hxy i (by grind))
    refine ⟨_, hg.log_coordAvg_exp (μ := μ) (k := k),
      fun x y hxy ↦ congrArg log (dependsOn_coordAvg hdep' hxy), ?_, ?_⟩
    · rw [← hmean, ← integral_coordAvg hg.exp k]
      congr 1 with x
      exact exp_log (hg.comp_update x k).integral_exp_pos
    · rw [Finset.sum_insert hk]
      exact (integral_exp_mul_sub_log_coordAvg_le hh hg).trans (add_le_add le_rfl hle)

/-- **Tensorization of entropy**. -/
theorem entropy_exp_le_sum (hh : BddMeasurable h) : entropy (fun x ↦ exp (h x)) (Measure.pi μ) ≤
    ∑ k, ∫ x, coordEntropy μ k (fun x ↦ exp (h x)) x ∂Measure.pi μ := by
  obtain ⟨g, -, hdep, hmean, hle⟩ := exists_integral_exp_mul_sub_le (μ := μ) hh .univ
  obtain ⟨x₀⟩ := nonempty_of_isProbabilityMeasure (Measure.pi μ)
  obtain ⟨c, rfl⟩ : ∃ c, g = fun _ ↦ c := ⟨g x₀, funext fun x ↦ hdep (by simp)⟩
  rw [integral_const_eq] at hmean
  simp only [mul_sub] at hle
  rw [integral_sub (by bdd_integrable) (by bdd_integrable), integral_mul_const, ← hmean] at hle
  rwa [entropy_exp, ← hmean, log_exp]

/-- Tensorization, combined with a bound on the entropy in each coordinate. -/
lemma entropy_exp_le_integral_sum (hh : BddMeasurable h) {b : ι → (∀ i, X i) → ℝ}
    (hb : ∀ k, BddMeasurable (b k))
    (hle : ∀ k x, coordEntropy μ k (fun x ↦ exp (h x)) x ≤ coordAvg μ k (b k) x) :
    entropy (fun x ↦ exp (h x)) (Measure.pi μ) ≤ ∫ x, ∑ k, b k x ∂Measure.pi μ := by
  rw [integral_finsetSum _ fun k _ ↦ (hb k).integrable]
  refine (entropy_exp_le_sum hh).trans (Finset.sum_le_sum fun k _ ↦ ?_)
  rw [← integral_coordAvg (hb k) k]
  exact integral_mono hh.coordEntropy_exp.integrable (hb k).coordAvg.integrable (hle k)

/-- The **modified logarithmic Sobolev inequality**. Each `u k` ignores the `k`-th coordinate. -/
theorem entropy_exp_le_integral_sum_expRem (hh : BddMeasurable h) {u : ι → (∀ i, X i) → ℝ}
    (hu : ∀ k, BddMeasurable (u k)) (hupd : ∀ k x y, u k (update x k y) = u k x) :
    entropy (fun x ↦ exp (h x)) (Measure.pi μ) ≤
      ∫ x, ∑ k, exp (h x) * expRem (u k x - h x) ∂Measure.pi μ := by
  refine entropy_exp_le_integral_sum hh (fun k ↦ hh.exp.mul ((hu k).sub hh).expRem) fun k x ↦ ?_
  simp only [coordAvg, hupd]
  exact entropy_exp_le_integral (hh.comp_update x k) _

end Concentration
