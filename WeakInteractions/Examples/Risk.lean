module

public import Concentration.BddMeasurable
public import WeakInteractions.Examples.Basic

/-!
# The true and empirical risks of a stable algorithm

Let `ψ z x` be the loss at `z` of the hypothesis learned from the sample `x`. If every `ψ z` has
weak interactions and the losses have a bounded range, both risks have weak interactions.

## Main statements

* `WeakInteractions.hasWeakInteractions_integral`, `WeakInteractions.hasWeakInteractions_empirical`
-/

open Concentration Finset Function MeasureTheory

public section

namespace WeakInteractions

variable {X Z : Type*} {n : ℕ} {ψ : X → (Fin n → X) → ℝ} {a b c D R : ℝ} {k l : Fin n}

/-- An average of functions with the same constants has those constants. -/
theorem hasWeakInteractions_integral [MeasurableSpace Z] {μ : Measure Z} [IsProbabilityMeasure μ]
    {ψ : Z → (Fin n → X) → ℝ} (hn : 0 < n) (ha : 0 ≤ a) (hb : 0 ≤ b)
    (hi : ∀ x, Integrable (ψ · x) μ) (h : ∀ z, HasWeakInteractions (ψ z) a b) :
    HasWeakInteractions (fun x ↦ ∫ z, ψ z x ∂μ) a b := by
  have key {ψ : Z → (Fin n → X) → ℝ} (hi : ∀ x, Integrable (ψ · x) μ) (k : Fin n) (y y' : X) :
      diff k y y' (fun x ↦ ∫ z, ψ z x ∂μ) = fun x ↦ ∫ z, diff k y y' (ψ z) x ∂μ :=
    funext fun _ ↦ (integral_sub (hi _) (hi _)).symm
  refine hasWeakInteractions_of_le hn ha hb (fun k y y' x ↦ ?_) fun k l hkl y y' z z' x ↦ ?_
  · rw [key hi]
    exact abs_integral_le_of_abs_le fun v ↦ norm_diff_le (h v) k y y' x
  · rw [key hi, key (ψ := fun v ↦ diff k y y' (ψ v)) fun _ ↦ (hi _).sub (hi _)]
    exact abs_integral_le_of_abs_le fun v ↦ norm_diff_diff_le (h v) hkl y y' z z' x

lemma diff_diff_apply_self_le (h : ∀ v, HasBoundedDifferences (ψ v) fun _ ↦ c) (hkl : k ≠ l)
    (y y' z z' : X) (x : Fin n → X) :
    diff l z z' (diff k y y' fun x : Fin n → X ↦ ψ (x l) x) x ≤ 2 * c := by
  have h₁ := (abs_le.1 (h z k y y' (update x l z))).2
  have h₂ := (abs_le.1 (h z' k y y' (update x l z'))).1
  simp only [diff, update_of_ne hkl.symm, update_self] at h₁ h₂ ⊢
  linarith

/-- In a sum over the sample, the two terms whose own observation changes need only first
differences. -/
lemma diff_diff_sum_le (hD : 0 ≤ D) (h : ∀ v, HasBoundedDifferences (ψ v) fun _ ↦ c) (hkl : k ≠ l)
    {y y' z z' : X} {x : Fin n → X} (h₂ : ∀ v, diff l z z' (diff k y y' (ψ v)) x ≤ D) :
    diff l z z' (diff k y y' fun x : Fin n → X ↦ ∑ i, ψ (x i) x) x ≤ n * D + 4 * c := by
  simp only [diff_finsetSum]
  refine (sum_le_sum (g := fun i ↦ D + (if i = k then 2 * c else 0) + if i = l then 2 * c else 0)
    fun i _ ↦ ?_).trans_eq ?_
  · obtain rfl | hk := eq_or_ne i k
    · rw [diff_diff_comm hkl, if_pos rfl, if_neg hkl]
      linarith [diff_diff_apply_self_le h hkl.symm z z' y y' x]
    obtain rfl | hl := eq_or_ne i l
    · rw [if_neg hk, if_pos rfl]
      linarith [diff_diff_apply_self_le h hkl y y' z z' x]
    · simpa [diff, hk, hl] using h₂ (x i)
  · simp only [sum_add_distrib, sum_const, card_fin, nsmul_eq_mul, Fintype.sum_ite_eq']
    ring

lemma norm_diff_sum_le (h : ∀ v, HasBoundedDifferences (ψ v) fun _ ↦ c)
    (hR : ∀ v v' x, |ψ v x - ψ v' x| ≤ R) (k : Fin n) (y y' : X) (x : Fin n → X) :
    ‖diff k y y' (fun x : Fin n → X ↦ ∑ i, ψ (x i) x) x‖ ≤ n * c + R := by
  simp only [diff_finsetSum]
  refine (norm_sum_le_of_le (n := fun i ↦ c + if i = k then R else 0) _ fun i _ ↦ ?_).trans_eq
    (by simp [sum_add_distrib])
  obtain rfl | hk := eq_or_ne i k
  · simp only [diff, update_self, ↓reduceIte]
    exact (abs_sub_le _ (ψ y (update x i y')) _).trans (add_le_add (h y i y y' x) (hR ..))
  · simpa [diff, hk] using h (x i) k y y' x

/-- The constants of the empirical risk, for losses of range `R`. -/
theorem hasWeakInteractions_empirical (hn : 0 < n) (ha : 0 ≤ a) (hb : 0 ≤ b) (hR₀ : 0 ≤ R)
    (h : ∀ v, HasWeakInteractions (ψ v) a b) (hR : ∀ v v' x, |ψ v x - ψ v' x| ≤ R) :
    HasWeakInteractions (fun x : Fin n → X ↦ (∑ i, ψ (x i) x) / n) (a + R) (b + 4 * a) := by
  have h₁ (v : X) : HasBoundedDifferences (ψ v) fun _ ↦ a / n := norm_diff_le (h v)
  refine hasWeakInteractions_div hn (by positivity) (by positivity) (by positivity)
    (fun k y y' x ↦ (norm_diff_sum_le h₁ hR k y y' x).trans_eq (by field_simp))
    fun k l hkl y y' z z' x ↦ ?_
  have key (z z' : X) := diff_diff_sum_le (by positivity) h₁ hkl fun v ↦
    le_of_abs_le (norm_diff_diff_le (h v) hkl y y' z z' x)
  exact (abs_sub_le_iff.2 ⟨key z z', key z' z⟩).trans_eq (by field_simp)

end WeakInteractions
