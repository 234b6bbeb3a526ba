module

public import Concentration.EfronStein
public import WeakInteractions.Estimator.Defs

/-!
# The variance estimator is unbiased for the Efron–Stein bound

The observation that is left out is independent of the others, so each term of the estimator is a
squared change of `f` under resampling.

## Main statements

* `WeakInteractions.integral_estimator`
-/

open Concentration Function MeasureTheory

public section

namespace WeakInteractions

variable {X : Type*} [MeasurableSpace X] {μ : Measure X} [IsProbabilityMeasure μ] {n : ℕ}
  {f : (Fin n → X) → ℝ}

lemma measurable_removeNth (j : Fin (n + 1)) :
    Measurable fun x : Fin (n + 1) → X ↦ Fin.removeNth j x :=
  measurable_pi_lambda _ fun _ ↦ measurable_pi_apply _

/-- One observation is independent of the others. -/
lemma measurePreserving_removeNth_prod (μ : Measure X) [IsProbabilityMeasure μ] (j : Fin (n + 1)) :
    MeasurePreserving (fun x : Fin (n + 1) → X ↦ (Fin.removeNth j x, x j)) (Measure.pi fun _ ↦ μ)
      ((Measure.pi fun _ : Fin n ↦ μ).prod μ) :=
  Measure.measurePreserving_swap.comp (measurePreserving_piFinSuccAbove (fun _ ↦ μ) j)

lemma measurePreserving_removeNth (μ : Measure X) [IsProbabilityMeasure μ] (j : Fin (n + 1)) :
    MeasurePreserving (fun x : Fin (n + 1) → X ↦ Fin.removeNth j x) (Measure.pi fun _ ↦ μ)
      (Measure.pi fun _ : Fin n ↦ μ) :=
  measurePreserving_fst.comp (measurePreserving_removeNth_prod μ j)

lemma integral_removeNth {F : (Fin n → X) × X → ℝ} (hF : BddMeasurable F) (j : Fin (n + 1)) :
    ∫ x : Fin (n + 1) → X, F (Fin.removeNth j x, x j) ∂(Measure.pi fun _ ↦ μ) =
      ∫ x, ∫ y, F (x, y) ∂μ ∂Measure.pi fun _ ↦ μ := by
  have h := measurePreserving_removeNth_prod μ j
  rw [← integral_prod _ hF.integrable, ← h.map_eq,
    integral_map h.aemeasurable hF.measurable.aestronglyMeasurable]

lemma bddMeasurable_exchangeDiff (hf : BddMeasurable f) (j i : Fin (n + 1)) :
    BddMeasurable fun x ↦ exchangeDiff f x j i :=
  (hf.comp (measurable_removeNth j)).sub (hf.comp ((measurable_removeNth j).comp
    ((measurable_update' (a := i)).comp (measurable_id.prodMk (measurable_pi_apply j)))))

lemma bddMeasurable_estimator (hf : BddMeasurable f) : BddMeasurable (estimator f) :=
  (BddMeasurable.sum _ fun j ↦ .sum _ fun i ↦ (bddMeasurable_exchangeDiff hf j i).pow 2).div_const _

lemma integral_exchangeDiff_sq (hf : BddMeasurable f) (j : Fin (n + 1)) (k : Fin n) :
    ∫ x, exchangeDiff f x j (j.succAbove k) ^ 2 ∂(Measure.pi fun _ ↦ μ) =
      2 * ∫ x, coordCentre (fun _ ↦ μ) k f x ^ 2 ∂Measure.pi fun _ ↦ μ := by
  simp only [exchangeDiff_succAbove]
  exact (integral_removeNth (((hf.comp measurable_fst).sub (hf.comp_update_prod k)).pow 2) j).trans
    (integral_integral_sub_update_sq (μ := fun _ ↦ μ) hf k)

/-- The estimator is unbiased for the Efron–Stein bound. -/
theorem integral_estimator (hf : BddMeasurable f) :
    ∫ x, estimator f x ∂(Measure.pi fun _ ↦ μ) = efronStein (fun _ ↦ μ) f := by
  have h j i := (bddMeasurable_exchangeDiff hf j i).pow 2
  have hrow (j : Fin (n + 1)) : ∫ x, ∑ k, exchangeDiff f x j (j.succAbove k) ^ 2
      ∂(Measure.pi fun _ ↦ μ) = 2 * efronStein (fun _ ↦ μ) f := by
    rw [integral_finsetSum _ fun k _ ↦ (h j _).integrable, efronStein_eq_sum hf, Finset.mul_sum]
    simp only [integral_exchangeDiff_sq hf]
  simp only [estimator_eq_sum_succAbove, integral_div]
  rw [integral_finsetSum _ fun j _ ↦ (BddMeasurable.sum _ fun k ↦ h j _).integrable]
  simp only [hrow, Fin.sum_const, nsmul_eq_mul, Nat.cast_succ]
  field_simp

end WeakInteractions
