module

public import Concentration.BddMeasurable
public import Concentration.Seminorms
public import Mathlib.MeasureTheory.Integral.Prod

/-!
# Averaging over one coordinate

On a finite product of probability spaces, the conditional expectation given all coordinates but one
is an integral over that coordinate. It is defined at every point, so no null sets occur.

## Main definitions

* `Concentration.coordAvg μ k f`: the mean of `f` over its `k`-th argument.

## Main statements

* `Concentration.measurePreserving_update`: resampling one coordinate preserves the product law.
* `Concentration.integral_coordAvg`: averaging preserves the mean.
* `Concentration.coordAvg_comm`: averages over different coordinates commute.
-/

open Function MeasureTheory

@[expose] public noncomputable section

namespace Concentration

variable {ι : Type*} [DecidableEq ι] {X : ι → Type*} [∀ i, MeasurableSpace (X i)]
  {μ : ∀ i, Measure (X i)} {f g : (∀ i, X i) → ℝ} {k : ι} {c : ι → ℝ} {M J : ℝ}

lemma HasBoundedDifferences.bddMeasurable [Finite ι] (h : HasBoundedDifferences f c)
    (hf : Measurable f) : BddMeasurable f :=
  ⟨hf, h.exists_norm_le⟩

lemma SeminormsLE.bddMeasurable [Fintype ι] (h : SeminormsLE f M J) (hf : Measurable f) :
    BddMeasurable f :=
  ⟨hf, h.exists_norm_le⟩

lemma BddMeasurable.comp_update (hf : BddMeasurable f) (x : ∀ i, X i) (k : ι) :
    BddMeasurable fun y ↦ f (update x k y) :=
  hf.comp (measurable_update x)

lemma BddMeasurable.comp_update_prod (hf : BddMeasurable f) (k : ι) :
    BddMeasurable fun p : (∀ i, X i) × X k ↦ f (update p.1 k p.2) :=
  hf.comp measurable_update'

lemma BddMeasurable.integral_prod_right {α β : Type*} [MeasurableSpace α] [MeasurableSpace β]
    {F : α × β → ℝ} (hF : BddMeasurable F) (ν : Measure β) [IsProbabilityMeasure ν] :
    BddMeasurable fun x ↦ ∫ y, F (x, y) ∂ν :=
  ⟨hF.measurable.stronglyMeasurable.integral_prod_right'.measurable,
    hF.exists_abs_le.imp fun _ h _ ↦ abs_integral_le_of_abs_le fun _ ↦ h _⟩

/-- The mean of `f` over its `k`-th argument, the others being held at `x`. -/
def coordAvg (μ : ∀ i, Measure (X i)) (k : ι) (f : (∀ i, X i) → ℝ) (x : ∀ i, X i) : ℝ :=
  ∫ y, f (update x k y) ∂μ k

@[simp]
lemma coordAvg_update (x : ∀ i, X i) (y : X k) :
    coordAvg μ k f (update x k y) = coordAvg μ k f x := by
  simp only [coordAvg, update_idem]

/-- A factor that ignores the `k`-th coordinate comes out of the average. -/
lemma coordAvg_mul_left (hg : ∀ x y, g (update x k y) = g x) (x : ∀ i, X i) :
    coordAvg μ k (fun x ↦ g x * f x) x = g x * coordAvg μ k f x := by
  simp only [coordAvg, hg, integral_const_mul]

/-- Averaging over a coordinate removes the dependence on it. -/
lemma dependsOn_coordAvg {s : Set ι} (hf : DependsOn f (insert k s)) :
    DependsOn (coordAvg μ k f) s := by
  refine fun x x' h ↦ integral_congr_ae (.of_forall fun y ↦ hf fun i hi ↦ ?_)
  obtain rfl | hik := eq_or_ne i k
  · simp only [update_self]
  · simpa only [update_of_ne hik] using h i (hi.resolve_left hik)

variable [∀ i, IsProbabilityMeasure (μ i)]

@[fun_prop]
protected lemma BddMeasurable.coordAvg (hf : BddMeasurable f) : BddMeasurable (coordAvg μ k f) :=
  (hf.comp_update_prod k).integral_prod_right (μ k)

lemma coordAvg_sub (hf : BddMeasurable f) (hg : BddMeasurable g) (x : ∀ i, X i) :
    coordAvg μ k (fun x ↦ f x - g x) x = coordAvg μ k f x - coordAvg μ k g x :=
  integral_sub (hf.comp_update x k).integrable (hg.comp_update x k).integrable

lemma coordAvg_comm (hf : BddMeasurable f) (k l : ι) :
    coordAvg μ k (coordAvg μ l f) = coordAvg μ l (coordAvg μ k f) := by
  obtain rfl | hkl := eq_or_ne k l
  · rfl
  ext x
  simp only [coordAvg, ← update_comm hkl]
  exact integral_integral_swap ((hf.comp_update_prod l).comp
    ((measurable_update x).prodMap measurable_id)).integrable

/-- Averaging does not increase differences. -/
protected lemma HasBoundedDifferences.coordAvg (h : HasBoundedDifferences f c)
    (hf : BddMeasurable f) (k : ι) : HasBoundedDifferences (coordAvg μ k f) c := by
  intro l z z' x
  obtain rfl | hlk := eq_or_ne l k
  · simpa only [diff, coordAvg_update, sub_self] using h l z z x
  rw [diff, coordAvg, coordAvg,
    ← integral_sub (hf.comp_update _ k).integrable (hf.comp_update _ k).integrable]
  refine abs_integral_le_of_abs_le fun y ↦ ?_
  rw [update_comm hlk, update_comm hlk]
  exact h l z z' (update x k y)

variable [Fintype ι]

/-- Replacing one coordinate by an independent copy preserves the product law. -/
theorem measurePreserving_update (μ : ∀ i, Measure (X i)) [∀ i, IsProbabilityMeasure (μ i)]
    (k : ι) : MeasurePreserving (fun p : (∀ i, X i) × X k ↦ update p.1 k p.2)
      ((Measure.pi μ).prod (μ k)) (Measure.pi μ) := by
  refine ⟨measurable_update', (Measure.pi_eq fun s hs ↦ ?_).symm⟩
  have hpre : (fun p : (∀ i, X i) × X k ↦ update p.1 k p.2) ⁻¹' Set.univ.pi s =
      Set.univ.pi (update s k Set.univ) ×ˢ s k := by
    ext ⟨x, y⟩
    simp only [Set.mem_preimage, Set.mem_prod, Set.mem_univ_pi]
    rw [forall_update_iff x fun i z ↦ z ∈ s i, forall_update_iff s fun i t ↦ x i ∈ t]
    simp only [Set.mem_univ, true_and, and_comm]
  rw [Measure.map_apply measurable_update' (.univ_pi hs), hpre, Measure.prod_prod, Measure.pi_pi,
    ← Finset.prod_erase_mul _ _ (Finset.mem_univ k),
    ← Finset.prod_erase_mul _ _ (Finset.mem_univ k), update_self, measure_univ, mul_one]
  congr 1
  exact Finset.prod_congr rfl fun i hi ↦ by rw [update_of_ne (Finset.ne_of_mem_erase hi)]

/-- Averaging over a coordinate preserves the mean. -/
theorem integral_coordAvg (hf : BddMeasurable f) (k : ι) :
    ∫ x, coordAvg μ k f x ∂Measure.pi μ = ∫ x, f x ∂Measure.pi μ := by
  conv_rhs => rw [← (measurePreserving_update μ k).map_eq]
  rw [integral_map measurable_update'.aemeasurable hf.measurable.aestronglyMeasurable,
    integral_prod _ (hf.comp_update_prod k).integrable]
  rfl

/-- An inequality between integrals may be checked on the fibres of one coordinate. -/
lemma integral_le_of_coordAvg_le (k : ι) (h : ∀ x, coordAvg μ k f x ≤ coordAvg μ k g x)
    (hf : BddMeasurable f := by fun_prop) (hg : BddMeasurable g := by fun_prop) :
    ∫ x, f x ∂Measure.pi μ ≤ ∫ x, g x ∂Measure.pi μ := by
  rw [← integral_coordAvg hf k, ← integral_coordAvg hg k]
  exact integral_mono hf.coordAvg.integrable hg.coordAvg.integrable h

/-- A measurable property that holds almost everywhere on each fibre holds almost everywhere. -/
lemma ae_pi_of_ae_update {p : (∀ i, X i) → Prop} (hp : MeasurableSet {x | p x})
    (h : ∀ x, ∀ᵐ y ∂μ k, p (update x k y)) : ∀ᵐ x ∂Measure.pi μ, p x := by
  rw [← (measurePreserving_update μ k).map_eq, ae_map_iff measurable_update'.aemeasurable hp]
  exact (Measure.ae_prod_iff_ae_ae (measurable_update' hp)).2 (.of_forall h)

end Concentration
