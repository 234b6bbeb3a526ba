module

public import Concentration.Seminorms

/-!
# Additive functions

A sum of functions of one argument each has no mixed differences.
-/

open Function

public section

namespace Concentration

variable {ι E : Type*} [Fintype ι] [DecidableEq ι] {X : ι → Type*} [SeminormedAddCommGroup E]

lemma sum_apply_update (g : ∀ i, X i → E) (x : ∀ i, X i) (k : ι) (y : X k) :
    ∑ i, g i (update x k y i) = ∑ i, g i (x i) + (g k y - g k (x k)) := by
  rw [← sub_eq_iff_eq_add', ← Finset.sum_sub_distrib,
    Fintype.sum_eq_single k fun i hi ↦ by rw [update_of_ne hi, sub_self], update_self]

lemma diff_sum_apply (g : ∀ i, X i → E) (k : ι) (y y' : X k) :
    diff k y y' (fun x ↦ ∑ i, g i (x i)) = fun _ ↦ g k y - g k y' := by
  ext x
  simp only [diff, sum_apply_update, add_sub_add_left_eq_sub, sub_sub_sub_cancel_right]

/-- The second seminorm of an additive function vanishes. -/
lemma seminormsLE_sum_apply {M : ℝ} (g : ∀ i, X i → E) (hM : 0 ≤ M)
    (h : ∀ i y y', ‖g i y - g i y'‖ ≤ M) : SeminormsLE (fun x : ∀ i, X i ↦ ∑ i, g i (x i)) M 0 :=
  ⟨hM, le_rfl, fun k y y' _ ↦ by simpa only [diff_sum_apply] using h k y y',
    by simp [diff_sum_apply, diff_const]⟩

end Concentration
