module

public import Concentration.Bernstein
public import Concentration.McDiarmid
public import Concentration.SelfBounding.LowerTail

/-!
# Concentration for a family of independent random variables

The inequalities of this library are proved on a product of probability spaces. Here they are
restated for `f (Y₁, …, Yₙ)`, where the `Y i` are independent random variables on any probability
space. They need not be identically distributed.

## Main statements

* `Concentration.HasBoundedDifferences.measureReal_ge_le_of_iIndepFun`: McDiarmid's inequality.
* `Concentration.variance_le_efronStein_of_iIndepFun`: the Efron–Stein inequality.
* `Concentration.SeminormsLE.measureReal_gt_le_of_iIndepFun`: Bernstein's inequality.
* `Concentration.IsSelfBounding.hasSubgammaMGF_of_iIndepFun` and
  `Concentration.IsSelfBounding.hasSubgammaMGF_neg_of_iIndepFun`: self-bounding functions.
-/

open Function MeasureTheory ProbabilityTheory Real

public section

namespace Concentration

variable {Ω ι : Type*} [MeasurableSpace Ω] {P : Measure Ω} [Fintype ι] {X : ι → Type*}
  [∀ i, MeasurableSpace (X i)] {Y : ∀ i, Ω → X i} {f : (∀ i, X i) → ℝ} {A B M J t : ℝ}

/-- The joint law of independent variables is the product of their laws. -/
lemma measurePreserving_of_iIndepFun (hY : ∀ i, Measurable (Y i)) (hind : iIndepFun Y P) :
    MeasurePreserving (fun ω i ↦ Y i ω) P (Measure.pi fun i ↦ P.map (Y i)) :=
  ⟨measurable_pi_lambda _ hY, hind.map_fun_eq_pi_map fun i ↦ (hY i).aemeasurable⟩

lemma integral_comp_of_iIndepFun (hY : ∀ i, Measurable (Y i)) (hind : iIndepFun Y P)
    (hf : Measurable f) : ∫ ω, f (Y · ω) ∂P = ∫ x, f x ∂Measure.pi fun i ↦ P.map (Y i) := by
  have h := measurePreserving_of_iIndepFun hY hind
  rw [← h.map_eq, integral_map h.aemeasurable hf.aestronglyMeasurable]

variable [DecidableEq ι] [IsProbabilityMeasure P]

/-- **McDiarmid's inequality** for independent random variables. -/
theorem HasBoundedDifferences.measureReal_ge_le_of_iIndepFun {c : ι → ℝ}
    (h : HasBoundedDifferences f c) (hf : Measurable f) (hY : ∀ i, Measurable (Y i))
    (hind : iIndepFun Y P) (ht : 0 ≤ t) :
    P.real {ω | t ≤ f (Y · ω) - ∫ ω', f (Y · ω') ∂P} ≤ exp (-2 * t ^ 2 / ∑ k, c k ^ 2) := by
  have (i : ι) := Measure.isProbabilityMeasure_map (μ := P) (hY i).aemeasurable
  rw [integral_comp_of_iIndepFun hY hind hf]
  exact ((measurePreserving_of_iIndepFun hY hind).measureReal_preimage
    (measurableSet_le measurable_const (hf.sub_const _)).nullMeasurableSet).trans_le
    (h.measureReal_ge_le hf ht)

/-- The **Efron–Stein inequality** for independent random variables. -/
theorem variance_le_efronStein_of_iIndepFun (hf : BddMeasurable f) (hY : ∀ i, Measurable (Y i))
    (hind : iIndepFun Y P) : Var[fun ω ↦ f (Y · ω); P] ≤ efronStein (fun i ↦ P.map (Y i)) f := by
  have (i : ι) := Measure.isProbabilityMeasure_map (μ := P) (hY i).aemeasurable
  rw [(measurePreserving_of_iIndepFun hY hind).variance_fun_comp hf.measurable.aemeasurable]
  exact variance_le_efronStein hf

/-- The **reverse Efron–Stein inequality** for independent random variables. -/
theorem SeminormsLE.efronStein_le_of_iIndepFun (h : SeminormsLE f M J) (hf : Measurable f)
    (hY : ∀ i, Measurable (Y i)) (hind : iIndepFun Y P) :
    efronStein (fun i ↦ P.map (Y i)) f ≤ Var[fun ω ↦ f (Y · ω); P] + J ^ 2 / 16 := by
  have (i : ι) := Measure.isProbabilityMeasure_map (μ := P) (hY i).aemeasurable
  rw [(measurePreserving_of_iIndepFun hY hind).variance_fun_comp hf.aemeasurable]
  exact h.efronStein_le hf

/-- A function of independent random variables with seminorms at most `M` and `J` is sub-gamma. -/
theorem SeminormsLE.hasSubgammaMGF_of_iIndepFun (h : SeminormsLE f M J) (hf : Measurable f)
    (hY : ∀ i, Measurable (Y i)) (hind : iIndepFun Y P) :
    HasSubgammaMGF (fun ω ↦ f (Y · ω) - ∫ ω', f (Y · ω') ∂P) (efronStein (fun i ↦ P.map (Y i)) f)
      (M / 3 + J / 2) P := by
  have (i : ι) := Measure.isProbabilityMeasure_map (μ := P) (hY i).aemeasurable
  rw [integral_comp_of_iIndepFun hY hind hf]
  exact (h.hasSubgammaMGF hf).comp (measurePreserving_of_iIndepFun hY hind)

/-- **Bernstein's inequality** for a function of independent random variables. -/
theorem SeminormsLE.measureReal_gt_le_of_iIndepFun (h : SeminormsLE f M J) (hf : Measurable f)
    (hY : ∀ i, Measurable (Y i)) (hind : iIndepFun Y P) (ht : 0 ≤ t) :
    P.real {ω | t < f (Y · ω) - ∫ ω', f (Y · ω') ∂P} ≤
      exp (-t ^ 2 / (2 * Var[fun ω ↦ f (Y · ω); P] + J ^ 2 / 8 + (2 * M / 3 + J) * t)) :=
  (((h.hasSubgammaMGF_of_iIndepFun hf hY hind).mono
    (h.efronStein_le_of_iIndepFun hf hY hind)).measureReal_gt_le ht).trans_eq (by congr 2; ring)

/-- A self-bounding function of independent random variables is sub-gamma on the right. -/
theorem IsSelfBounding.hasSubgammaMGF_of_iIndepFun (h : IsSelfBounding f A) (hf : BddMeasurable f)
    (hY : ∀ i, Measurable (Y i)) (hind : iIndepFun Y P) :
    HasSubgammaMGF (fun ω ↦ f (Y · ω) - ∫ ω', f (Y · ω') ∂P) (A * ∫ ω, f (Y · ω) ∂P) (A / 2) P := by
  have (i : ι) := Measure.isProbabilityMeasure_map (μ := P) (hY i).aemeasurable
  rw [integral_comp_of_iIndepFun hY hind hf.measurable]
  exact (h.hasSubgammaMGF hf).comp (measurePreserving_of_iIndepFun hY hind)

/-- A self-bounding function of independent random variables is sub-Gaussian on the left. -/
theorem IsSelfBounding.hasSubgammaMGF_neg_of_iIndepFun (h : IsSelfBounding f A)
    (hf : BddMeasurable f) (hB₀ : 0 < B) (hB : ∀ k x y, f x - f (update x k y) ≤ B)
    (hY : ∀ i, Measurable (Y i)) (hind : iIndepFun Y P) :
    HasSubgammaMGF (fun ω ↦ ∫ ω', f (Y · ω') ∂P - f (Y · ω)) (max A B * ∫ ω, f (Y · ω) ∂P) 0 P := by
  have (i : ι) := Measure.isProbabilityMeasure_map (μ := P) (hY i).aemeasurable
  rw [integral_comp_of_iIndepFun hY hind hf.measurable]
  simpa only [integral_neg, neg_sub_neg] using
    (h.hasSubgammaMGF_neg hf hB₀ hB).comp (measurePreserving_of_iIndepFun hY hind)

end Concentration
