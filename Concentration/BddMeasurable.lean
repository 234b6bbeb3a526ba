module

public import Mathlib.MeasureTheory.Integral.Bochner.Basic

/-!
# Bounded measurable functions

The bounded measurable real functions form an algebra, closed under continuous maps, whose members
are integrable against every finite measure. The arithmetic rules are known to `fun_prop`.

## Main definitions

* `Concentration.BddMeasurable f`: `f` is bounded and measurable.
* The tactic `bdd_integrable` proves that such a function is integrable.
-/

open MeasureTheory Real

@[expose] public section

namespace Concentration

variable {α β : Type*} [MeasurableSpace α] [MeasurableSpace β] {f g : α → ℝ} {μ : Measure α}

/-- A real function is bounded and measurable. -/
@[fun_prop]
structure BddMeasurable (f : α → ℝ) : Prop where
  measurable : Measurable f
  exists_abs_le : ∃ C, ∀ x, |f x| ≤ C

namespace BddMeasurable

lemma memLp [IsFiniteMeasure μ] (hf : BddMeasurable f) {p : ENNReal} : MemLp f p μ :=
  let ⟨C, hC⟩ := hf.exists_abs_le
  .of_bound hf.measurable.aestronglyMeasurable C (.of_forall hC)

lemma integrable [IsFiniteMeasure μ] (hf : BddMeasurable f) : Integrable f μ :=
  memLp_one_iff_integrable.1 hf.memLp

lemma of_mem_Icc {lo hi : ℝ} (hf : Measurable f) (h : ∀ x, f x ∈ Set.Icc lo hi) : BddMeasurable f :=
  ⟨hf, _, fun x ↦ abs_le_max_abs_abs (h x).1 (h x).2⟩

lemma of_finite [Finite α] [MeasurableSingletonClass α] (f : α → ℝ) : BddMeasurable f :=
  ⟨.of_discrete, Finite.exists_le fun x ↦ |f x|⟩

@[fun_prop]
protected lemma const (c : ℝ) : BddMeasurable fun _ : α ↦ c :=
  ⟨measurable_const, |c|, fun _ ↦ le_rfl⟩

@[fun_prop]
protected lemma comp {g : β → α} (hf : BddMeasurable f) (hg : Measurable g) :
    BddMeasurable fun x ↦ f (g x) :=
  ⟨hf.measurable.comp hg, hf.exists_abs_le.imp fun _ h x ↦ h (g x)⟩

lemma continuous_comp {φ : ℝ → ℝ} (hf : BddMeasurable f) (hφ : Continuous φ) :
    BddMeasurable fun x ↦ φ (f x) := by
  obtain ⟨C, hC⟩ := hf.exists_abs_le
  obtain ⟨D, hD⟩ := (isCompact_Icc (a := -C) (b := C)).exists_bound_of_continuousOn hφ.continuousOn
  exact ⟨hφ.measurable.comp hf.measurable, D, fun x ↦ hD _ (abs_le.1 (hC x))⟩

@[fun_prop]
protected lemma add (hf : BddMeasurable f) (hg : BddMeasurable g) :
    BddMeasurable fun x ↦ f x + g x :=
  let ⟨C, hC⟩ := hf.exists_abs_le
  let ⟨D, hD⟩ := hg.exists_abs_le
  ⟨hf.measurable.add hg.measurable, C + D, fun x ↦ (abs_add_le ..).trans (add_le_add (hC x) (hD x))⟩

@[fun_prop]
protected lemma mul (hf : BddMeasurable f) (hg : BddMeasurable g) :
    BddMeasurable fun x ↦ f x * g x :=
  let ⟨C, hC⟩ := hf.exists_abs_le
  let ⟨D, hD⟩ := hg.exists_abs_le
  ⟨hf.measurable.mul hg.measurable, C * D, fun x ↦ norm_mul_le_of_le (a₁ := f x) (hC x) (hD x)⟩

@[fun_prop]
protected lemma neg (hf : BddMeasurable f) : BddMeasurable fun x ↦ -f x :=
  hf.continuous_comp continuous_neg

@[fun_prop]
protected lemma sub (hf : BddMeasurable f) (hg : BddMeasurable g) :
    BddMeasurable fun x ↦ f x - g x := by
  simpa only [sub_eq_add_neg] using hf.add hg.neg

@[fun_prop]
protected lemma div_const (hf : BddMeasurable f) (c : ℝ) : BddMeasurable fun x ↦ f x / c :=
  hf.continuous_comp (continuous_id.div_const c)

@[fun_prop]
protected lemma pow (hf : BddMeasurable f) (n : ℕ) : BddMeasurable fun x ↦ f x ^ n :=
  hf.continuous_comp (continuous_pow n)

@[fun_prop]
protected lemma abs (hf : BddMeasurable f) : BddMeasurable fun x ↦ |f x| :=
  hf.continuous_comp continuous_abs

@[fun_prop]
protected lemma exp (hf : BddMeasurable f) : BddMeasurable fun x ↦ exp (f x) :=
  hf.continuous_comp continuous_exp

@[fun_prop]
protected lemma sqrt (hf : BddMeasurable f) : BddMeasurable fun x ↦ √(f x) :=
  hf.continuous_comp continuous_sqrt

@[fun_prop]
protected lemma sum {ι : Type*} (s : Finset ι) {f : ι → α → ℝ} (hf : ∀ i, BddMeasurable (f i)) :
    BddMeasurable fun x ↦ ∑ i ∈ s, f i x := by
  induction s using Finset.cons_induction with
  | empty => exact .const 0
  | cons i s hi ih => simpa only [Finset.sum_cons] using (hf i).add ih

end BddMeasurable

/-- Proves `Integrable f μ`, for a finite measure `μ`, by showing with `fun_prop` that `f` is
bounded and measurable. -/
macro (name := bddIntegrable) "bdd_integrable" : tactic =>
  `(tactic| (apply BddMeasurable.integrable; fun_prop))

/-- A bound on a function is a bound on its mean. -/
lemma abs_integral_le_of_abs_le [IsProbabilityMeasure μ] {C : ℝ} (h : ∀ x, |f x| ≤ C) :
    |∫ x, f x ∂μ| ≤ C := by
  simpa using norm_integral_le_of_norm_le_const (μ := μ) (f := f) (.of_forall h)

/-- The integral is monotone on bounded measurable functions. -/
lemma integral_mono_of_bddMeasurable [IsFiniteMeasure μ] (h : ∀ x, f x ≤ g x)
    (hf : BddMeasurable f := by fun_prop) (hg : BddMeasurable g := by fun_prop) :
    ∫ x, f x ∂μ ≤ ∫ x, g x ∂μ :=
  integral_mono hf.integrable hg.integrable h

/-- The mean of a constant. -/
lemma integral_const_eq [IsProbabilityMeasure μ] (c : ℝ) : ∫ _, c ∂μ = c := by simp

end Concentration
