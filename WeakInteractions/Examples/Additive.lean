module

public import Mathlib.Analysis.Calculus.MeanValue
public import WeakInteractions.Examples.Basic

/-!
# Smooth functions of an additive statistic

A chain rule for an inner function without interactions. Its values lie in a vector space that needs
no topology, since the outer function is differentiated along lines only.

## Main statements

* `WeakInteractions.hasWeakInteractions_comp_additive`
-/

open Concentration Function Set

public section

namespace WeakInteractions

variable {X V : Type*} [AddCommGroup V] [Module ℝ V] {S D : Set V} {n : ℕ} {ψ u v : V} {a b C : ℝ}

lemma norm_sub_le_of_hasDerivAt_line {Φ Φ' : V → ℝ} (hS : Convex ℝ S) (h₀ : ψ ∈ S) (h₁ : ψ + u ∈ S)
    (hΦ : ∀ t, HasDerivAt (fun t : ℝ ↦ Φ (ψ + t • u)) (Φ' (ψ + t • u)) t)
    (hC : ∀ ψ ∈ S, |Φ' ψ| ≤ C) : ‖Φ (ψ + u) - Φ ψ‖ ≤ C := by
  simpa only [one_smul, zero_smul, add_zero] using
    norm_image_sub_le_of_norm_deriv_le_segment_01' (fun t _ ↦ (hΦ t).hasDerivWithinAt)
      fun t ht ↦ hC _ (hS.add_smul_mem h₀ h₁ (Ico_subset_Icc_self ht))

lemma norm_mixed_le_of_hasDerivAt_line {Φ Φ' Φ'' : V → ℝ} (hS : Convex ℝ S) (h₀ : ψ ∈ S)
    (hu : ψ + u ∈ S) (hv : ψ + v ∈ S) (huv : ψ + v + u ∈ S)
    (hΦ : ∀ ψ ∈ S, ∀ t, HasDerivAt (fun t : ℝ ↦ Φ (ψ + t • u)) (Φ' (ψ + t • u)) t)
    (hΦ' : ∀ ψ ∈ S, ∀ t, HasDerivAt (fun t : ℝ ↦ Φ' (ψ + t • v)) (Φ'' (ψ + t • v)) t)
    (hC : ∀ ψ ∈ S, |Φ'' ψ| ≤ C) : ‖Φ (ψ + v + u) - Φ (ψ + v) - (Φ (ψ + u) - Φ ψ)‖ ≤ C := by
  have h := norm_image_sub_le_of_norm_deriv_le_segment_01' (C := C)
    (fun t _ ↦ ((hΦ _ hv t).fun_sub (hΦ _ h₀ t)).hasDerivWithinAt) fun t ht ↦ by
      have h₁ := hS.add_smul_mem h₀ hu (Ico_subset_Icc_self ht)
      have h₂ := hS.add_smul_mem hv huv (Ico_subset_Icc_self ht)
      rw [add_right_comm] at h₂ ⊢
      exact norm_sub_le_of_hasDerivAt_line hS h₁ h₂ (hΦ' _ h₁) hC
  rw [sub_sub_sub_comm]
  simpa only [one_smul, zero_smul, add_zero] using h

/-- Let `Ψ` take values in a convex set `S`, and move by an element of `D` that depends only on the
observations exchanged. Bounds on the first two derivatives of `Φ`, on `S` and in the directions of
`D`, are then the constants of `Φ ∘ Ψ`. -/
theorem hasWeakInteractions_comp_additive {Ψ : (Fin n → X) → V} {d : X → X → V} {Φ : V → ℝ}
    (Φ' : V → V → ℝ) (Φ'' : V → V → V → ℝ) (hn : 0 < n) (ha : 0 ≤ a) (hb : 0 ≤ b) (hS : Convex ℝ S)
    (hΨ : ∀ x, Ψ x ∈ S) (hd : ∀ y y', d y y' ∈ D)
    (hadd : ∀ x k y y', Ψ (update x k y) = Ψ (update x k y') + d y y')
    (h₁ : ∀ u ∈ D, ∀ ψ ∈ S, |Φ' u ψ| ≤ a / n ∧
      ∀ t, HasDerivAt (fun t : ℝ ↦ Φ (ψ + t • u)) (Φ' u (ψ + t • u)) t)
    (h₂ : ∀ u ∈ D, ∀ v ∈ D, ∀ ψ ∈ S, |Φ'' u v ψ| ≤ b / n ^ 2 ∧
      ∀ t, HasDerivAt (fun t : ℝ ↦ Φ' u (ψ + t • v)) (Φ'' u v (ψ + t • v)) t) :
    HasWeakInteractions (fun x ↦ Φ (Ψ x)) a b := by
  refine hasWeakInteractions_of_le hn ha hb (fun k y y' x ↦ ?_) fun k l hkl y y' z z' x ↦ ?_
  · rw [diff, hadd x k y y']
    exact norm_sub_le_of_hasDerivAt_line hS (hΨ _) (hadd x k y y' ▸ hΨ _)
      (h₁ _ (hd y y') _ (hΨ _)).2 fun ψ hψ ↦ (h₁ _ (hd y y') ψ hψ).1
  have e₁ := hadd (update x l z') k y y'
  have e₂ := hadd (update x k y') l z z'
  rw [update_comm hkl, update_comm hkl] at e₂
  have e₃ := hadd (update x l z) k y y'
  rw [e₂] at e₃
  simp only [diff]
  rw [e₁, e₂, e₃]
  exact norm_mixed_le_of_hasDerivAt_line hS (hΨ _) (e₁ ▸ hΨ _) (e₂ ▸ hΨ _) (e₃ ▸ hΨ _)
    (fun ψ hψ ↦ (h₁ _ (hd y y') ψ hψ).2) (fun ψ hψ ↦ (h₂ _ (hd y y') _ (hd z z') ψ hψ).2)
    fun ψ hψ ↦ (h₂ _ (hd y y') _ (hd z z') ψ hψ).1

end WeakInteractions
