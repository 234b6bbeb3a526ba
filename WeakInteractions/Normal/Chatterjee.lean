module

public import Concentration.Resampling
public import Concentration.Seminorms
public import Concentration.Stein.Distance

/-!
# Chatterjee's normal approximation for a function of independent variables

The conditional expectation of Chatterjee's variable `T` given the sample is a Stein kernel, whose
error is bounded by the third moments of the increments. The function need not be bounded.

## Main statements

* `WeakInteractions.normalDistLE_chatterjee`: Theorem 10 of Maurer and Pontil, with an extra factor
  `√(2 / π)` in the first term.

## References

* S. Chatterjee, *A new method of normal approximation* (2008)
* A. Maurer and M. Pontil, *Empirical bounds for functions with weak interactions* (2018)
-/

open Concentration Function MeasureTheory ProbabilityTheory Real

@[expose] public noncomputable section

namespace WeakInteractions

variable {ι X : Type*} [DecidableEq ι] {f : (ι → X) → ℝ} {g g' : ℝ → ℝ} {L : ℝ} {A : Finset ι}
  {j : ι}

theorem diff_piecewise (hj : j ∉ A) (x x' : ι → X) :
    diff j (x j) (x' j) f (A.piecewise x' x) = increment f j A (x, x') := by
  rw [diff, increment, Finset.piecewise_insert, A.update_piecewise_of_notMem _ _ hj, update_eq_self]

theorem diff_eq_increment (x x' : ι → X) : diff j (x j) (x' j) f x = increment f j ∅ (x, x') := by
  rw [diff, increment_empty, update_eq_self]

/-- Taylor's formula and Young's inequality, for one term of `incrementForm`. -/
theorem abs_increment_comp_mul_sub_le (hg : IsTestFunction L g g') (p : (ι → X) × (ι → X)) (v : ℝ) :
    |increment (fun x ↦ g (f x)) j ∅ p * v - increment f j ∅ p * v * g' (f p.1)| ≤
      L / 3 * (2 * |increment f j ∅ p| ^ 3 + |v| ^ 3) := by
  simp only [increment_empty]
  generalize f p.1 = a, f (update p.1 j (p.2 j)) = b
  have h := hg.abs_sub_sub_mul_le a b a
  rw [sub_self, abs_zero, add_zero] at h
  rw [mul_right_comm, ← sub_mul, abs_mul]
  have hL := hg.nonneg
  have : 0 ≤ L * ((|a - b| - |v|) ^ 2 * (2 * |a - b| + |v|)) := by positivity
  linarith [mul_le_mul_of_nonneg_right h (abs_nonneg v)]

variable [Fintype ι]

theorem abs_incrementForm_comp_sub_le (hg : IsTestFunction L g g') (p : (ι → X) × (ι → X)) :
    |incrementForm (fun x ↦ g (f x)) f p - incrementForm f f p * g' (f p.1)| ≤
      ∑ q ∈ insertions ι, shapleyWeight q.1 *
        (L / 6 * (2 * |increment f q.2 ∅ p| ^ 3 + |increment f q.2 q.1 p| ^ 3)) := by
  rw [incrementForm, incrementForm, Finset.sum_mul, ← Finset.sum_sub_distrib]
  refine (Finset.abs_sum_le_sum_abs _ _).trans (Finset.sum_le_sum fun q _ ↦ ?_)
  rw [mul_assoc, ← mul_sub, abs_mul, abs_of_nonneg (shapleyWeight_nonneg _)]
  have h := abs_le.1
    (abs_increment_comp_mul_sub_le (f := f) (j := q.2) hg p (increment f q.2 q.1 p))
  exact mul_le_mul_of_nonneg_left (abs_le.2 ⟨by linarith [h.1], by linarith [h.2]⟩)
    (shapleyWeight_nonneg _)

variable [MeasurableSpace X]

/-- The conditional expectation of Chatterjee's variable `T` given the sample `x`. -/
def chatterjeeKernel (μ : ι → Measure X) (f : (ι → X) → ℝ) (x : ι → X) : ℝ :=
  ∫ x', incrementForm f f (x, x') ∂Measure.pi μ

/-- The kernel as Maurer and Pontil write it. -/
theorem chatterjeeKernel_eq (μ : ι → Measure X) (f : (ι → X) → ℝ) :
    chatterjeeKernel μ f = fun x ↦ ∫ x', (∑ A : Finset ι,
      (∑ j ∈ Aᶜ, diff j (x j) (x' j) f x * diff j (x j) (x' j) f (A.piecewise x' x)) /
        ((Fintype.card ι).choose A.card * (Fintype.card ι - A.card) : ℝ)) / 2 ∂Measure.pi μ := by
  refine funext fun x ↦ integral_congr_ae (.of_forall fun x' ↦ ?_)
  simp only [incrementForm, insertions, Finset.sum_sigma, Finset.sum_div]
  refine Finset.sum_congr rfl fun A _ ↦ Finset.sum_congr rfl fun j hj ↦ ?_
  rw [diff_piecewise (Finset.mem_compl.1 hj), diff_eq_increment, shapleyWeight, inv_mul_eq_div,
    div_right_comm]

variable {μ : ι → Measure X} [∀ i, IsProbabilityMeasure (μ i)]

local notation "P" => Measure.pi μ
local notation "Q" => Measure.prod (Measure.pi μ) (Measure.pi μ)

theorem integral_chatterjeeKernel (hf : MemLp f 2 P) :
    ∫ x, chatterjeeKernel μ f x ∂P = Var[f; P] := by
  simp only [chatterjeeKernel]
  rw [← integral_prod _ (integrable_incrementForm hf hf), integral_incrementForm hf hf,
    integral_sub_mul_self hf]

theorem integrable_abs_increment_pow (hf : MemLp f 3 P) (j : ι) (A : Finset ι) :
    Integrable (fun p ↦ |increment f j A p| ^ 3) Q :=
  MemLp.integrable_norm_pow' (p := 3) (memLp_increment hf j A)

/-- An increment has the same third moment whichever coordinates were resampled before. -/
theorem integral_abs_increment_pow (hf : MemLp f 3 P) (hj : j ∉ A) :
    ∫ p, |increment f j A p| ^ 3 ∂Q = ∫ x, ∫ x', |diff j (x j) (x' j) f x| ^ 3 ∂P ∂P := by
  simp only [← increment_empty_exchange hj, diff_eq_increment]
  rw [integral_comp_exchange A fun p ↦ |increment f j ∅ p| ^ 3,
    integral_prod _ (integrable_abs_increment_pow hf j ∅)]

theorem isSteinKernel_chatterjeeKernel (hm : Measurable f) (hf : MemLp f 3 P) :
    IsSteinKernel P f (chatterjeeKernel μ f)
      ((∑ j, ∫ x, ∫ x', |diff j (x j) (x' j) f x| ^ 3 ∂P ∂P) / 2) := by
  intro L g g' hg
  have hf₂ : MemLp f 2 P := hf.mono_exponent (by norm_num)
  have hg₂ : MemLp (fun x ↦ g (f x)) 2 P := (hg.bddMeasurable.comp hm).memLp
  have hT : Integrable (fun p ↦ incrementForm f f p * g' (f p.1)) Q :=
    hg.bddMeasurable_deriv.integrable_mul_comp (integrable_incrementForm hf₂ hf₂)
      (hm.comp measurable_fst).aemeasurable
  have hc := integrable_abs_increment_pow hf
  have hi (q : Σ _ : Finset ι, ι) (_ : q ∈ insertions ι) := ((((hc q.2 ∅).const_mul 2).fun_add
    (hc q.2 q.1)).const_mul (L / 6)).const_mul (shapleyWeight q.1)
  have e : ∫ x, chatterjeeKernel μ f x * g' (f x) ∂P =
      ∫ p, incrementForm f f p * g' (f p.1) ∂Q := by
    simp only [integral_prod _ hT, integral_mul_const, chatterjeeKernel]
  rw [e, ← integral_incrementForm hg₂ hf₂, ← integral_sub (integrable_incrementForm hg₂ hf₂) hT,
    ← norm_eq_abs]
  refine (norm_integral_le_of_norm_le (integrable_finsetSum _ hi)
    (.of_forall (abs_incrementForm_comp_sub_le hg))).trans_eq ?_
  rw [integral_finsetSum _ hi, ← sum_shapleyWeight_mul, Finset.sum_div, Finset.mul_sum]
  refine Finset.sum_congr rfl fun q hq ↦ ?_
  rw [integral_const_mul, integral_const_mul, integral_add ((hc _ _).const_mul 2) (hc _ _),
    integral_const_mul, integral_abs_increment_pow hf (Finset.notMem_empty _),
    integral_abs_increment_pow hf (mem_insertions.1 hq)]
  ring

/-- **Chatterjee's theorem**, Theorem 10 of Maurer and Pontil, with an extra factor `√(2 / π)` in
the first term. -/
theorem normalDistLE_chatterjee (hm : Measurable f) (hf : MemLp f 3 P)
    (ht : MemLp (chatterjeeKernel μ f) 2 P) (hσ : 0 < √Var[f; P]) :
    NormalDistLE P f (√(2 / π) * √Var[chatterjeeKernel μ f; P] / √Var[f; P] ^ 2 +
      (∑ j, ∫ x, ∫ x', |diff j (x j) (x' j) f x| ^ 3 ∂P ∂P) / (2 * √Var[f; P] ^ 3)) := by
  rw [← div_div]
  exact (isSteinKernel_chatterjeeKernel hm hf).normalDistLE (hf.integrable (by norm_num)) ht
    (integral_chatterjeeKernel (hf.mono_exponent (by norm_num))) hσ

end WeakInteractions
