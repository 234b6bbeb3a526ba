module

public import TierneyMH.Peskun.Ordering

/-!
# Chains on four states

Symmetric stochastic matrices whose entries are tenths, with the uniform target.

## Main statements

* `TierneyMH.FourStates.sumVariance_eager`, `TierneyMH.FourStates.sumVariance_sticky`: off-diagonal
  domination does not order the variances of sums of three terms.
* `TierneyMH.FourStates.asymptoticVariance_brisk`, `TierneyMH.FourStates.asymptoticVariance_lazy`:
  two kernels whose asymptotic variances are finite and strictly ordered.

## References

* L. Tierney, *A Note on Metropolis–Hastings Kernels for General State Spaces* (1998)
-/

open MeasureTheory ProbabilityTheory
open scoped ENNReal

@[expose] public noncomputable section

namespace TierneyMH.FourStates

/-- The measure that gives the mass `w i / d` to the state `i`. -/
def ofCounts (w : Fin 4 → ℕ) (d : ℕ) : Measure (Fin 4) :=
  ∑ i, ((w i : ℝ≥0∞) / d) • Measure.dirac i

lemma ofCounts_apply (w : Fin 4 → ℕ) (d : ℕ) (A : Set (Fin 4)) :
    ofCounts w d A = ∑ i, (w i : ℝ≥0∞) / d * A.indicator 1 i := by
  simp [ofCounts]

lemma ofCounts_singleton (w : Fin 4 → ℕ) (d : ℕ) (i : Fin 4) : ofCounts w d {i} = w i / d := by
  simp [ofCounts_apply, Pi.single_apply]

lemma isProbabilityMeasure_ofCounts {w : Fin 4 → ℕ} {d : ℕ} (hd : d ≠ 0) (h : ∑ i, w i = d) :
    IsProbabilityMeasure (ofCounts w d) := by
  constructor
  simp only [ofCounts_apply, Set.indicator_univ, Pi.one_apply, mul_one, div_eq_mul_inv]
  rw [← Finset.sum_mul, ← Nat.cast_sum, h, ENNReal.mul_inv_cancel (by simpa) (by simp)]

lemma integral_ofCounts (w : Fin 4 → ℕ) (d : ℕ) [IsFiniteMeasure (ofCounts w d)] (f : Fin 4 → ℝ) :
    ∫ i, f i ∂ofCounts w d = ∑ i, w i / d * f i := by
  rw [integral_fintype .of_finite]
  simp [Measure.real, ofCounts_singleton]

/-- The uniform law on four states. -/
abbrev uniform : Measure (Fin 4) := ofCounts (fun _ ↦ 1) 4

instance : IsProbabilityMeasure uniform := isProbabilityMeasure_ofCounts (by decide) (by decide)

/-- A symmetric stochastic matrix whose entries are tenths. -/
structure Tenths where
  /-- Ten times the probability of each move. -/
  count : Fin 4 → Fin 4 → ℕ
  symm : ∀ i j, count i j = count j i := by decide
  sum_eq : ∀ i, ∑ j, count i j = 10 := by decide

namespace Tenths

variable (P : Tenths)

/-- The kernel of the matrix. -/
def kernel : Kernel (Fin 4) (Fin 4) := .ofFunOfCountable fun i ↦ ofCounts (P.count i) 10

lemma kernel_apply (i : Fin 4) : P.kernel i = ofCounts (P.count i) 10 := rfl

instance : IsMarkovKernel P.kernel :=
  ⟨fun i ↦ isProbabilityMeasure_ofCounts (by decide) (P.sum_eq i)⟩

lemma integral_kernel (f : Fin 4 → ℝ) (i : Fin 4) :
    ∫ j, f j ∂P.kernel i = ∑ j, P.count i j / 10 * f j := by
  have := isProbabilityMeasure_ofCounts (by decide) (P.sum_eq i)
  rw [kernel_apply, integral_ofCounts, Nat.cast_ofNat]

lemma isReversible : P.kernel.IsReversible uniform := by
  refine isReversible_of_map_swap (Measure.ext_of_singleton fun ⟨i, j⟩ ↦ ?_)
  rw [← Set.singleton_prod_singleton, map_swap_compProd_apply_prod (.singleton i) (.singleton j),
    Measure.compProd_apply_prod (.singleton i) (.singleton j)]
  simp only [lintegral_singleton, kernel_apply, ofCounts_singleton, P.symm i j]

lemma offDiagDominates {P₁ P₂ : Tenths} (h : ∀ i j, j ≠ i → P₂.count i j ≤ P₁.count i j) :
    OffDiagDominates uniform P₁.kernel P₂.kernel := by
  refine ae_of_all _ fun i A _ ↦ ?_
  simp only [kernel_apply, ofCounts_apply]
  refine Finset.sum_le_sum fun j _ ↦ ?_
  obtain rfl | hj := eq_or_ne j i
  · simp
  · gcongr
    exact h i j hj

lemma integral_pow (f : Fin 4 → ℝ) (k : ℕ) (i : Fin 4) :
    ∫ j, f j ∂(P.kernel ^ k) i = (fun g i ↦ ∑ j, (P.count i j : ℝ) / 10 * g j)^[k] f i := by
  induction k generalizing i with
  | zero => exact integral_pow_zero .of_discrete i
  | succ k ih => simp only [integral_pow_succ .of_finite, integral_kernel, ih,
      Function.iterate_succ_apply']

end Tenths

/-- A centred function of the state. -/
def score : Fin 4 → ℝ := ![1, -1, -3, 3]

lemma isCenteredL2_score : IsCenteredL2 uniform score :=
  ⟨.of_discrete, .of_discrete, by
    rw [integral_ofCounts]
    simp [Fin.sum_univ_four, score]⟩

/-! ### Sums of three terms are not ordered -/

/-- Tierney's matrix `P₁`. -/
def eager : Tenths where count := ![![0, 2, 8, 0], ![2, 0, 0, 8], ![8, 0, 2, 0], ![0, 8, 0, 2]]

/-- Tierney's matrix `P₂`, which moves half as often between the states `0` and `1`. -/
def sticky : Tenths where count := ![![1, 1, 8, 0], ![1, 1, 0, 8], ![8, 0, 2, 0], ![0, 8, 0, 2]]

lemma offDiagDominates_eager_sticky : OffDiagDominates uniform eager.kernel sticky.kernel :=
  Tenths.offDiagDominates (by decide)

lemma sumVariance_three (P : Tenths) {a : ℝ} (h : 3 * lagInner uniform P.kernel score 0 +
    4 * lagInner uniform P.kernel score 1 + 2 * lagInner uniform P.kernel score 2 = a / 5) :
    sumVariance uniform P.kernel score 3 = ENNReal.ofReal a / 5 := by
  rw [sumVariance_eq P.isReversible.invariant isCenteredL2_score, ← ENNReal.ofReal_ofNat 5,
    ← ENNReal.ofReal_div_of_pos (by norm_num), ← h, fejerSum,
    show Finset.Icc 1 3 = {1, 2, 3} from rfl]
  congr 1
  norm_num
  ring

theorem sumVariance_eager : sumVariance uniform eager.kernel score 3 = 77 / 5 := by
  refine (sumVariance_three eager (a := 77) ?_).trans (by simp)
  simp only [lagInner, Tenths.integral_pow, integral_ofCounts, Function.iterate_succ_apply',
    Function.iterate_zero_apply, Fin.sum_univ_four, eager, score, Matrix.cons_val]
  norm_num

theorem sumVariance_sticky : sumVariance uniform sticky.kernel score 3 = 74 / 5 := by
  refine (sumVariance_three sticky (a := 74) ?_).trans (by simp)
  simp only [lagInner, Tenths.integral_pow, integral_ofCounts, Function.iterate_succ_apply',
    Function.iterate_zero_apply, Fin.sum_univ_four, sticky, score, Matrix.cons_val]
  norm_num

/-! ### Theorem 4 can be strict -/

/-- Move to each other state with probability `3 / 10`. -/
def brisk : Tenths where count i j := if i = j then 1 else 3

/-- Move to each other state with probability `2 / 10`. -/
def lazy : Tenths where count i j := if i = j then 4 else 2

lemma offDiagDominates_brisk_lazy : OffDiagDominates uniform brisk.kernel lazy.kernel :=
  Tenths.offDiagDominates (by decide)

lemma asymptoticVariance_of_eigenvalue (P : Tenths) (ρ : ℝ) (hρ : ρ ^ 2 < 1)
    (h : ∀ i, ∫ j, score j ∂P.kernel i = ρ * score i) :
    asymptoticVariance uniform P.kernel score = .ofReal ((1 + ρ) ^ 2 * 5 / (1 - ρ ^ 2)) := by
  have hk (k : ℕ) (i : Fin 4) : ∫ j, score j ∂(P.kernel ^ k) i = ρ ^ k * score i := by
    induction k generalizing i with
    | zero => rw [integral_pow_zero .of_discrete, pow_zero, one_mul]
    | succ k ih =>
      rw [integral_pow_succ .of_finite]
      simp only [ih, integral_const_mul, h, pow_succ, mul_assoc]
  rw [← blockSum_geometric (by norm_num) hρ]
  refine congrArg blockSum (funext fun k ↦ ?_)
  simp only [lagInner, hk, integral_ofCounts]
  simp only [Fin.sum_univ_four, score, Matrix.cons_val]
  ring

theorem asymptoticVariance_brisk :
    asymptoticVariance uniform brisk.kernel score = .ofReal (10 / 3) := by
  refine (asymptoticVariance_of_eigenvalue brisk (-1 / 5) (by norm_num) fun i ↦ ?_).trans
    (congrArg _ (by norm_num))
  rw [Tenths.integral_kernel]
  fin_cases i <;> simp [Fin.sum_univ_four, brisk, score] <;> norm_num

theorem asymptoticVariance_lazy :
    asymptoticVariance uniform lazy.kernel score = .ofReal (15 / 2) := by
  refine (asymptoticVariance_of_eigenvalue lazy (1 / 5) (by norm_num) fun i ↦ ?_).trans
    (congrArg _ (by norm_num))
  rw [Tenths.integral_kernel]
  fin_cases i <;> simp [Fin.sum_univ_four, lazy, score] <;> norm_num

/-- The inequality of Theorem 4 can be strict, with both sides finite. -/
theorem asymptoticVariance_brisk_lt_lazy :
    asymptoticVariance uniform brisk.kernel score < asymptoticVariance uniform lazy.kernel score ∧
      asymptoticVariance uniform lazy.kernel score < ∞ := by
  rw [asymptoticVariance_brisk, asymptoticVariance_lazy]
  exact ⟨(ENNReal.ofReal_lt_ofReal_iff (by norm_num)).2 (by norm_num), ENNReal.ofReal_lt_top⟩

end TierneyMH.FourStates
