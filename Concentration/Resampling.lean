module

public import Concentration.Shapley
public import Mathlib.MeasureTheory.Integral.Prod

/-!
# Resampling sets of coordinates

A point `p` of the product of two copies of a product space is a sample `p.1` and an independent
copy `p.2`. Exchanging their coordinates in a set `A` preserves the law of the pair.

## Main definitions

* `Concentration.exchange A`: the exchange of the coordinates in `A`.
* `Concentration.increment f j A`: the fall in `f` when the `j`-th coordinate is resampled after
  those in `A`.
* `Concentration.incrementForm g f`: the weighted sum of the products of increments of `g` and `f`.

## Main statements

* `Concentration.measurePreserving_exchange`
* `Concentration.integral_incrementForm`: the mean of `incrementForm g f` is the covariance.

## References

* S. Chatterjee, *A new method of normal approximation* (2008)
-/

open Function MeasureTheory

@[expose] public noncomputable section

namespace Concentration

variable {ι X : Type*} [DecidableEq ι] {f g : (ι → X) → ℝ} {A : Finset ι} {j : ι}

/-- The exchange of the coordinates in `A` between two samples. -/
def exchange (A : Finset ι) (p : (ι → X) × (ι → X)) : (ι → X) × (ι → X) :=
  (A.piecewise p.2 p.1, A.piecewise p.1 p.2)

/-- The fall in `f` when the `j`-th coordinate is resampled after those in `A`. -/
def increment (f : (ι → X) → ℝ) (j : ι) (A : Finset ι) (p : (ι → X) × (ι → X)) : ℝ :=
  f (A.piecewise p.2 p.1) - f ((insert j A).piecewise p.2 p.1)

theorem exchange_involutive (A : Finset ι) : Involutive (exchange (X := X) A) := fun p ↦ by
  simp [exchange, Finset.piecewise_same]

theorem increment_empty (f : (ι → X) → ℝ) (j : ι) (p : (ι → X) × (ι → X)) :
    increment f j ∅ p = f p.1 - f (update p.1 j (p.2 j)) := by
  rw [increment, Finset.piecewise_insert, Finset.piecewise_empty]

theorem increment_empty_exchange (hj : j ∉ A) (p : (ι → X) × (ι → X)) :
    increment f j ∅ (exchange A p) = increment f j A p := by
  rw [increment_empty, increment, Finset.piecewise_insert]
  simp [exchange, hj]

theorem increment_exchange_singleton (hj : j ∉ A) (p : (ι → X) × (ι → X)) :
    increment f j A (exchange {j} p) = -increment f j A p := by
  rw [increment, increment, neg_sub]
  congr 2 <;> ext i <;> by_cases hi : i = j <;> simp [exchange, Finset.piecewise, hi, hj]

variable [Fintype ι]

/-- The weighted sum of the products of increments of `g` and `f`. For `g = f` it is the variable
`T` of Chatterjee. -/
def incrementForm (g f : (ι → X) → ℝ) (p : (ι → X) × (ι → X)) : ℝ :=
  ∑ q ∈ insertions ι, shapleyWeight q.1 * (increment g q.2 ∅ p * increment f q.2 q.1 p / 2)

variable [MeasurableSpace X] {μ : ι → Measure X} [∀ i, IsProbabilityMeasure (μ i)]

local notation "P" => Measure.pi μ
local notation "Q" => Measure.prod (Measure.pi μ) (Measure.pi μ)

/-- Exchanging a set of coordinates between two independent samples preserves their joint law. -/
theorem measurePreserving_exchange (A : Finset ι) : MeasurePreserving (exchange A) Q Q := by
  have e := measurePreserving_arrowProdEquivProdArrow X X ι μ μ
  have h := measurePreserving_pi (fun i ↦ (μ i).prod (μ i)) (fun i ↦ (μ i).prod (μ i))
    (f := fun i ↦ if i ∈ A then Prod.swap else id) fun i ↦ by
      split_ifs
      exacts [Measure.measurePreserving_swap, .id _]
  convert e.comp (h.comp e.symm) using 1
  ext p i <;> by_cases hi : i ∈ A <;>
    simp [exchange, MeasurableEquiv.arrowProdEquivProdArrow, Equiv.arrowProdEquivProdArrow, hi]

theorem integral_comp_exchange (A : Finset ι) (F : (ι → X) × (ι → X) → ℝ) :
    ∫ p, F (exchange A p) ∂Q = ∫ p, F p ∂Q :=
  have h := measurePreserving_exchange (μ := μ) A
  h.integral_comp (MeasurableEquiv.ofInvolutive _ (exchange_involutive A)
    h.measurable).measurableEmbedding F

theorem memLp_comp_piecewise {r : ENNReal} (hf : MemLp f r P) (A : Finset ι) :
    MemLp (fun p : (ι → X) × (ι → X) ↦ f (A.piecewise p.2 p.1)) r Q :=
  hf.comp_measurePreserving (measurePreserving_fst.comp (measurePreserving_exchange A))

theorem memLp_increment {r : ENNReal} (hf : MemLp f r P) (j : ι) (A : Finset ι) :
    MemLp (increment f j A) r Q :=
  (memLp_comp_piecewise hf A).sub (memLp_comp_piecewise hf _)

theorem integrable_increment_mul (hg : MemLp g 2 P) (hf : MemLp f 2 P) (j : ι) (A : Finset ι) :
    Integrable (fun p ↦ increment g j ∅ p * increment f j A p) Q :=
  (memLp_increment hg j ∅).integrable_mul (memLp_increment hf j A)

theorem integrable_incrementForm (hg : MemLp g 2 P) (hf : MemLp f 2 P) :
    Integrable (incrementForm g f) Q :=
  integrable_finsetSum _ fun _ _ ↦ ((integrable_increment_mul hg hf _ _).div_const 2).const_mul _

theorem integrable_mul_increment (hg : MemLp g 2 P) (hf : MemLp f 2 P) (j : ι) (A : Finset ι) :
    Integrable (fun p ↦ g p.1 * increment f j A p) Q :=
  (hg.comp_measurePreserving measurePreserving_fst).integrable_mul (memLp_increment hf j A)

/-- Symmetrization in the `j`-th coordinate. -/
theorem integral_increment_mul (hg : MemLp g 2 P) (hf : MemLp f 2 P) (hj : j ∉ A) :
    ∫ p, increment g j ∅ p * increment f j A p / 2 ∂Q = ∫ p, g p.1 * increment f j A p ∂Q := by
  have h := integral_comp_exchange (μ := μ) {j} fun p ↦ g p.1 * increment f j A p
  have e (p : (ι → X) × (ι → X)) : g (exchange {j} p).1 * increment f j A (exchange {j} p) =
      increment g j ∅ p * increment f j A p - g p.1 * increment f j A p := by
    simp only [increment_exchange_singleton hj, increment_empty]
    simp only [exchange, Finset.piecewise_singleton]
    ring
  simp only [e] at h
  rw [integral_sub (integrable_increment_mul hg hf j A) (integrable_mul_increment hg hf j A)] at h
  rw [integral_div]
  linarith

/-- **Chatterjee's covariance identity.** -/
theorem integral_incrementForm (hg : MemLp g 2 P) (hf : MemLp f 2 P) :
    ∫ p, incrementForm g f p ∂Q = ∫ x, (f x - ∫ y, f y ∂P) * g x ∂P := calc
  _ = ∫ p, ∑ q ∈ insertions ι, shapleyWeight q.1 * (g p.1 * increment f q.2 q.1 p) ∂Q := by
    simp only [incrementForm]
    rw [integral_finsetSum _ fun _ _ ↦ (integrable_mul_increment hg hf _ _).const_mul _,
      integral_finsetSum _ fun _ _ ↦ ((integrable_increment_mul hg hf _ _).div_const 2).const_mul _]
    exact Finset.sum_congr rfl fun q hq ↦ by
      simp only [integral_const_mul, integral_increment_mul hg hf (mem_insertions.1 hq)]
  _ = ∫ p, g p.1 * (f p.1 - f p.2) ∂Q := by
    congr 1 with p
    simp only [mul_left_comm _ (g p.1), ← Finset.mul_sum, increment,
      sum_shapleyWeight_mul_sub fun A ↦ f (A.piecewise p.2 p.1), Finset.piecewise_empty,
      Finset.piecewise_univ]
  _ = _ := by
    rw [integral_prod (fun p ↦ g p.1 * (f p.1 - f p.2))
      ((hg.comp_measurePreserving measurePreserving_fst).integrable_mul
      ((hf.comp_measurePreserving measurePreserving_fst).sub
        (hf.comp_measurePreserving measurePreserving_snd)))]
    congr 1 with x
    dsimp only
    rw [integral_const_mul, integral_sub (integrable_const _) (hf.integrable one_le_two)]
    simp [mul_comm]

end Concentration
