module

public import WeakInteractions.Estimator.Defs

/-!
# Statistics of two observations

The seminorms and the variance estimator, written out for `n = 2`.
-/

open Concentration Function

public section

namespace WeakInteractions.Errata

variable {X : Type*} (F : X → X → ℝ) {M J : ℝ}

lemma seminormsLE_pair (hM : 0 ≤ M) (hJ : 0 ≤ J) (h₀ : ∀ y y' z, |F y z - F y' z| ≤ M)
    (h₁ : ∀ z z' y, |F y z - F y z'| ≤ M)
    (h : ∀ y y' z z', 2 * |F y z - F y' z - (F y z' - F y' z')| ≤ J) :
    SeminormsLE (fun x : Fin 2 → X ↦ F (x 0) (x 1)) M J := by
  refine seminormsLE_fin_iff.2 ⟨hM, hJ, fun k y y' x ↦ ?_, fun k l hkl y y' z z' x ↦ ?_⟩
  · fin_cases k
    · simpa [diff] using h₀ y y' (x 1)
    · simpa [diff] using h₁ y y' (x 0)
  · obtain ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩ : k = 0 ∧ l = 1 ∨ k = 1 ∧ l = 0 := by omega
    · simpa [diff] using h y y' z z'
    · rw [show diff 0 z z' (diff 1 y y' fun x : Fin 2 → X ↦ F (x 0) (x 1)) x =
        F z y - F z y' - (F z' y - F z' y') from rfl, sub_sub_sub_comm]
      exact h z z' y y'

lemma estimator_pair (x : Fin 3 → X) : estimator (fun x : Fin 2 → X ↦ F (x 0) (x 1)) x =
    ((F (x 1) (x 2) - F (x 0) (x 2)) ^ 2 + (F (x 1) (x 2) - F (x 1) (x 0)) ^ 2 +
      ((F (x 0) (x 2) - F (x 1) (x 2)) ^ 2 + (F (x 0) (x 2) - F (x 0) (x 1)) ^ 2) +
      ((F (x 0) (x 1) - F (x 2) (x 1)) ^ 2 + (F (x 0) (x 1) - F (x 0) (x 2)) ^ 2)) / 6 := by
  rw [estimator_eq_sum_succAbove, Fin.sum_univ_three]
  simp only [Fin.sum_univ_two]
  exact congrArg₂ _ rfl (by norm_num)

end WeakInteractions.Errata
