module

public import WeakInteractions.Estimator.ConfidenceInterval
public import WeakInteractions.Examples.Parameters
public import WeakInteractions.Intervals.Claims

/-!
# From weak interactions to coverage

## Main statements

* `WeakInteractions.Intervals.covers`: the confidence interval for a symmetric statistic.
* `WeakInteractions.Intervals.covers_of_ae_mem_Icc`: the same for a statistic on the real line that
  has weak interactions only on an interval in which the observations lie almost surely.
-/

open Concentration Function MeasureTheory Set

public section

namespace WeakInteractions.Intervals

variable {X : Type*} {n : ℕ} {a b δ : ℝ}

lemma estimator_comp {Y : Type*} (f : (Fin n → X) → ℝ) (T : Y → X) (x : Fin (n + 1) → Y) :
    estimator (fun x ↦ f (T ∘ x)) x = estimator f (T ∘ x) := by
  simp only [estimator, comp_apply, ← comp_update]
  rfl

lemma ae_comp_eq_self [MeasurableSpace X] {μ : Measure X} [SigmaFinite μ] {T : X → X}
    (h : ∀ᵐ z ∂μ, T z = z) (n : ℕ) : ∀ᵐ x ∂Measure.pi fun _ : Fin n ↦ μ, T ∘ x = x :=
  Measure.ae_eq_pi (f := fun _ ↦ T) (f' := fun _ z ↦ z) fun _ ↦ h

/-- The interval around the leave-one-out mean of a symmetric statistic covers its expectation. -/
theorem covers [MeasurableSpace X] (μ : Measure X) [IsProbabilityMeasure μ] {f : (Fin n → X) → ℝ}
    (hn : 0 < n) (hδ : δ ∈ Ioo 0 1) (hs : IsSymmetric f) (hf : Measurable f)
    (h : HasWeakInteractions f a b) :
    Claims.Covers μ n f (leaveOneOutMean f) (∫ x, f x ∂Measure.pi fun _ ↦ μ) a b δ :=
  hs.confidence_interval hn hf h hδ

/-- It is enough to have weak interactions on an interval that carries the law. -/
theorem covers_of_ae_mem_Icc {μ : Measure ℝ} [IsProbabilityMeasure μ] {f : (Fin n → ℝ) → ℝ}
    {lo hi : ℝ} (hμ : ∀ᵐ z ∂μ, z ∈ Icc lo hi) (hn : 0 < n) (hδ : δ ∈ Ioo 0 1) (hs : IsSymmetric f)
    (hf : Measurable f)
    (h : HasWeakInteractions (fun x : Fin n → Icc lo hi ↦ f (Subtype.val ∘ x)) a b) :
    Claims.Covers μ n f (leaveOneOutMean f) (∫ x, f x ∂Measure.pi fun _ ↦ μ) a b δ := by
  have hle := le_of_ae_mem_Icc hμ
  let T (z : ℝ) : ℝ := projIcc lo hi hle z
  have hm : Measurable T := measurable_const.max (measurable_const.min measurable_id)
  have hT : ∀ᵐ z ∂μ, T z = z := hμ.mono fun z hz ↦ congrArg Subtype.val (projIcc_of_mem hle hz)
  have key := IsSymmetric.confidence_interval (μ := μ) (f := fun x ↦ f (T ∘ x))
    (fun σ x ↦ hs σ (T ∘ x)) hn (hf.comp (by fun_prop))
    (hasWeakInteractions_comp h (projIcc lo hi hle)) hδ
  rw [integral_congr_ae ((ae_comp_eq_self hT n).mono fun _ ↦ congrArg f)] at key
  refine le_trans (measure_mono_ae (μ := Measure.pi fun _ ↦ μ) ?_) key
  filter_upwards [ae_comp_eq_self hT (n + 1)] with x hx h₁ h₂
  refine h₁ ?_
  have hloo : leaveOneOutMean (fun x ↦ f (T ∘ x)) x = leaveOneOutMean f (T ∘ x) := rfl
  simp only [hloo, estimator_comp, hx] at h₂
  exact h₂

end WeakInteractions.Intervals
