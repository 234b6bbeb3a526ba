module

public import Mathlib.Algebra.BigOperators.Field
public import WeakInteractions.Estimator.Defs
public import WeakInteractions.Examples.Basic

/-!
# The mean, and U- and V-statistics of order two

## Main definitions

* `WeakInteractions.uStatistic`, `WeakInteractions.vStatistic`: the averages of a kernel over the
  pairs of distinct observations, and over all pairs.
* `WeakInteractions.HasOscillations κ ω₁ ω₂`: bounds on the first and mixed differences of `κ`.

## Main statements

* `WeakInteractions.HasOscillations.hasWeakInteractions_uStatistic` and
  `WeakInteractions.HasOscillations.hasWeakInteractions_vStatistic`: the constants.
* `WeakInteractions.leaveOneOutMean_uStatistic`: the leave-one-out mean of a U-statistic is the
  U-statistic of the whole sample.
-/

open Concentration Finset Function

@[expose] public noncomputable section

namespace WeakInteractions

variable {X : Type*} {n : ℕ} {κ : X → X → ℝ} {ω₁ ω₂ : ℝ} {k l : Fin n}

/-- The sample mean. -/
def sampleMean (x : Fin n → ℝ) : ℝ := (∑ i, x i) / n

/-- The unbiased sample variance. -/
def sampleVariance (x : Fin n → ℝ) : ℝ := (∑ i, (x i - sampleMean x) ^ 2) / (n - 1)

/-- The average of `κ` over pairs of distinct observations. -/
def uStatistic (κ : X → X → ℝ) (x : Fin n → X) : ℝ :=
  (∑ i, ∑ j ∈ univ.erase i, κ (x i) (x j)) / (n * (n - 1))

/-- The average of `κ` over all pairs of observations. -/
def vStatistic (κ : X → X → ℝ) (x : Fin n → X) : ℝ := (∑ i, ∑ j, κ (x i) (x j)) / n ^ 2

lemma uStatistic_eq (κ : X → X → ℝ) (x : Fin n → X) :
    uStatistic κ x = (∑ i, ∑ j, κ (x i) (x j) - ∑ i, κ (x i) (x i)) / (n * (n - 1)) := by
  simp only [uStatistic, sum_erase_eq_sub (mem_univ _), sum_sub_distrib]

/-- The unbiased variance is a U-statistic. -/
lemma sampleVariance_eq_uStatistic (hn : 0 < n) :
    sampleVariance (n := n) = uStatistic fun y z ↦ (y - z) ^ 2 / 2 := by
  ext x
  rw [uStatistic_eq, sampleVariance, ← div_div]
  congr 1
  simp only [sub_self, sub_sq, ← sum_div, sum_add_distrib, sum_sub_distrib, sum_const, card_fin,
    nsmul_eq_mul, ← mul_sum, ← sum_mul, sampleMean]
  field_simp
  ring

/-! ### Symmetry and leave-one-out means -/

lemma isSymmetric_sampleMean : IsSymmetric (sampleMean (n := n)) :=
  fun σ x ↦ congrArg (· / (n : ℝ)) (Equiv.sum_comp σ x)

lemma sum_sum_comp_perm (κ : X → X → ℝ) (σ : Equiv.Perm (Fin n)) (x : Fin n → X) :
    ∑ i, ∑ j, κ (x (σ i)) (x (σ j)) = ∑ i, ∑ j, κ (x i) (x j) :=
  Fintype.sum_equiv σ _ _ fun i ↦ Equiv.sum_comp σ fun j ↦ κ (x (σ i)) (x j)

lemma isSymmetric_uStatistic (κ : X → X → ℝ) : IsSymmetric (uStatistic (n := n) κ) := fun σ x ↦ by
  simp only [uStatistic_eq, comp_apply, sum_sum_comp_perm, Equiv.sum_comp σ fun i ↦ κ (x i) (x i)]

lemma isSymmetric_vStatistic (κ : X → X → ℝ) : IsSymmetric (vStatistic (n := n) κ) :=
  fun σ x ↦ congrArg (· / (n : ℝ) ^ 2) (sum_sum_comp_perm κ σ x)

/-- The leave-one-out mean of the mean is the mean of the whole sample. -/
theorem leaveOneOutMean_sampleMean (hn : 0 < n) :
    leaveOneOutMean (sampleMean (n := n)) = sampleMean := by
  ext x
  have h (j : Fin (n + 1)) : ∑ i, Fin.removeNth j x i = ∑ i, x i - x j :=
    eq_sub_of_add_eq' (Fin.sum_univ_succAbove x j).symm
  simp only [leaveOneOutMean, sampleMean, h, ← sum_div, sum_sub_distrib, sum_const, card_fin,
    nsmul_eq_mul, Nat.cast_succ]
  field_simp
  ring

/-- The leave-one-out mean of a U-statistic is the U-statistic of the whole sample. -/
theorem leaveOneOutMean_uStatistic (hn : 1 < n) (κ : X → X → ℝ) :
    leaveOneOutMean (uStatistic (n := n) κ) = uStatistic κ := by
  ext x
  have hn' : (n : ℝ) - 1 ≠ 0 := sub_ne_zero.2 (Nat.cast_ne_one.2 hn.ne')
  have h (p : Fin (n + 1)) : uStatistic κ (Fin.removeNth p x) =
      (∑ i, ∑ j, κ (x i) (x j) - ∑ i, κ (x i) (x i) - ∑ j, κ (x p) (x j) - ∑ i, κ (x i) (x p) +
        2 * κ (x p) (x p)) / (n * (n - 1)) := by
    simp only [uStatistic_eq, Fin.removeNth, Fin.sum_univ_succAbove _ p, sum_add_distrib]
    ring
  rw [uStatistic_eq κ x]
  simp only [leaveOneOutMean, h, ← sum_div, sum_add_distrib, sum_sub_distrib, sum_const, card_fin,
    nsmul_eq_mul, Nat.cast_succ, ← mul_sum, add_sub_cancel_right]
  rw [sum_comm (f := fun p i ↦ κ (x i) (x p))]
  field_simp
  ring

/-- The leave-one-out mean of the unbiased variance is the variance of the whole sample. -/
theorem leaveOneOutMean_sampleVariance (hn : 1 < n) :
    leaveOneOutMean (sampleVariance (n := n)) = sampleVariance := by
  rw [sampleVariance_eq_uStatistic (by omega), sampleVariance_eq_uStatistic n.succ_pos,
    leaveOneOutMean_uStatistic hn]

/-! ### Weak interactions -/

/-- A symmetric kernel whose first and mixed differences are at most `ω₁` and `ω₂`. -/
structure HasOscillations (κ : X → X → ℝ) (ω₁ ω₂ : ℝ) : Prop where
  symm : ∀ y z, κ y z = κ z y
  first : ∀ y y' z, |κ y z - κ y' z| ≤ ω₁
  mixed : ∀ y y' z z', |κ y z - κ y' z - (κ y z' - κ y' z')| ≤ ω₂

namespace HasOscillations

lemma of_mem_Icc {lo hi : ℝ} (hs : ∀ y z, κ y z = κ z y) (h : ∀ y z, κ y z ∈ Set.Icc lo hi) :
    HasOscillations κ (hi - lo) (2 * (hi - lo)) :=
  have h₁ (y y' z : X) := abs_sub_le_of_mem_Icc (h y z) (h y' z)
  ⟨hs, h₁, fun _ _ _ _ ↦ (abs_sub _ _).trans ((add_le_add (h₁ ..) (h₁ ..)).trans (two_mul _).ge)⟩

variable (h : HasOscillations κ ω₁ ω₂)
include h

lemma abs_sub_le (y y' z z' : X) : |κ y z - κ y' z'| ≤ ω₁ + ω₁ :=
  (_root_.abs_sub_le _ (κ y' z) _).trans
    (add_le_add (h.first ..) (by rw [h.symm y', h.symm y']; exact h.first ..))

lemma norm_diff_le (i j k : Fin n) (y y' : X) (x : Fin n → X) :
    ‖diff k y y' (fun x : Fin n → X ↦ κ (x i) (x j)) x‖ ≤
      (if i = k then ω₁ else 0) + if j = k then ω₁ else 0 := by
  simp only [diff, update_apply]
  split_ifs
  · exact h.abs_sub_le ..
  · simpa using h.first y y' (x j)
  · simpa [h.symm (x i)] using h.first y y' (x i)
  · simp

lemma norm_diff_diff_le (hkl : k ≠ l) (i j : Fin n) (y y' z z' : X) (x : Fin n → X) :
    ‖diff l z z' (diff k y y' fun x : Fin n → X ↦ κ (x i) (x j)) x‖ ≤
      (if j = l then if i = k then ω₂ else 0 else 0) +
        if j = k then if i = l then ω₂ else 0 else 0 := by
  have hc (i : Fin n) : i = k ∨ i = l ∨ i ≠ k ∧ i ≠ l := by tauto
  have h₁ := h.mixed y y' z z'
  have h₂ : |κ z y - κ z y' - (κ z' y - κ z' y')| ≤ ω₂ := by
    rwa [h.symm z, h.symm z, h.symm z', h.symm z']
  obtain hi | hi | hi := hc i <;> obtain hj | hj | hj := hc j <;>
    simp [diff, hi, hj, hkl, hkl.symm, h₁, h₂]

lemma norm_diff_diff_sum_le (t : Fin n → Finset (Fin n)) (hkl : k ≠ l) (y y' z z' : X)
    (x : Fin n → X) :
    ‖diff l z z' (diff k y y' fun x : Fin n → X ↦ ∑ i, ∑ j ∈ t i, κ (x i) (x j)) x‖ ≤ 2 * ω₂ := by
  simp only [diff_finsetSum]
  refine (norm_sum_le_of_le _ fun i _ ↦ (norm_sum_le _ _).trans <|
    (sum_le_univ_sum_of_nonneg fun _ ↦ norm_nonneg _).trans <|
      sum_le_sum fun j _ ↦ h.norm_diff_diff_le hkl i j y y' z z' x).trans ?_
  simp [sum_add_distrib, two_mul]

variable [Nonempty X]

lemma left_nonneg : 0 ≤ ω₁ := ‹Nonempty X›.elim fun y ↦ (abs_nonneg _).trans (h.first y y y)

lemma right_nonneg : 0 ≤ ω₂ := ‹Nonempty X›.elim fun y ↦ (abs_nonneg _).trans (h.mixed y y y y)

/-- The constants of a U-statistic of order two. -/
theorem hasWeakInteractions_uStatistic (hn : 1 < n) :
    HasWeakInteractions (uStatistic (n := n) κ) (2 * ω₁) (2 * ω₂ * n / (n - 1)) := by
  have hn' : (0 : ℝ) < n - 1 := by simpa using hn
  have h₁ := h.left_nonneg
  have h₂ := h.right_nonneg
  refine hasWeakInteractions_div (by omega) (by positivity) (by positivity) (by positivity)
    (fun k y y' x ↦ ?_) fun k l hkl y y' z z' x ↦
      (h.norm_diff_diff_sum_le _ hkl y y' z z' x).trans_eq (by field_simp)
  simp only [diff_finsetSum]
  refine (norm_sum_le_of_le _ fun i _ ↦ norm_sum_le_of_le _ fun j _ ↦
    h.norm_diff_le i j k y y' x).trans_eq ?_
  simp only [sum_erase_eq_sub (mem_univ _), sum_sub_distrib, sum_add_distrib, sum_const, card_fin,
    nsmul_eq_mul, ← mul_sum, Fintype.sum_ite_eq']
  field_simp
  ring

/-- The constants of a V-statistic of order two. -/
theorem hasWeakInteractions_vStatistic (hn : 0 < n) :
    HasWeakInteractions (vStatistic (n := n) κ) (2 * ω₁) (2 * ω₂) := by
  have h₁ := h.left_nonneg
  have h₂ := h.right_nonneg
  refine hasWeakInteractions_div hn (by positivity) (by positivity) (by positivity)
    (fun k y y' x ↦ ?_) fun k l hkl y y' z z' x ↦
      (h.norm_diff_diff_sum_le _ hkl y y' z z' x).trans_eq (by field_simp)
  simp only [diff_finsetSum]
  refine (norm_sum_le_of_le _ fun i _ ↦ norm_sum_le_of_le _ fun j _ ↦
    h.norm_diff_le i j k y y' x).trans_eq ?_
  simp only [sum_add_distrib, sum_const, card_fin, nsmul_eq_mul, ← mul_sum, Fintype.sum_ite_eq']
  field_simp
  ring

end HasOscillations

end WeakInteractions
