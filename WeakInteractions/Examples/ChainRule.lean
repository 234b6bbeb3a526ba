module

public import Mathlib.Analysis.Calculus.Deriv.MeanValue
public import Mathlib.Analysis.Calculus.MeanValue
public import WeakInteractions.Examples.Basic

/-!
# The chain rule for weak interactions

The outer function needs a Lipschitz derivative on a convex set. The set need not be open, nor the
space complete.

## Main statements

* `WeakInteractions.exists_abs_mixed_sub_le`: a mean value theorem for four points.
* `WeakInteractions.seminormsLE_comp`: Lemma 7.

## References

* A. Maurer and M. Pontil, *Empirical bounds for functions with weak interactions* (2018)
-/

open Concentration Function Set

public section

namespace WeakInteractions

variable {X B : Type*} [NormedAddCommGroup B] [NormedSpace ℝ B] {U : Set B} {F : B → ℝ}
  {F' : B → B →L[ℝ] ℝ} {a b c d : B} {C c₁ c₂ η M J : ℝ} {n : ℕ} {k l : Fin n}

lemma hasDerivWithinAt_segment (hU : Convex ℝ U) (hF : ∀ w ∈ U, HasFDerivWithinAt F (F' w) U w)
    (ha : a ∈ U) (hb : b ∈ U) {t : ℝ} (ht : t ∈ Icc 0 1) :
    HasDerivWithinAt (fun t : ℝ ↦ F (b + t • (a - b))) (F' (b + t • (a - b)) (a - b)) (Icc 0 1) t :=
  (hF _ (hU.add_smul_sub_mem hb ha ht)).comp_hasDerivWithinAt (f := fun t : ℝ ↦ b + t • (a - b)) t
    (by simpa using ((hasDerivWithinAt_id t (Icc 0 1)).smul_const (a - b)).const_add b)
    fun _ ht ↦ hU.add_smul_sub_mem hb ha ht

/-- A mixed difference of `F` is a derivative of `F` at the mixed difference of the four points, up
to an error of second order. -/
theorem exists_abs_mixed_sub_le (hU : Convex ℝ U) (hF : ∀ w ∈ U, HasFDerivWithinAt F (F' w) U w)
    (hC : 0 ≤ C) (hL : ∀ u ∈ U, ∀ v ∈ U, ‖F' u - F' v‖ ≤ C * ‖u - v‖) (ha : a ∈ U) (hb : b ∈ U)
    (hc : c ∈ U) (hd : d ∈ U) (hcd : ‖c - d‖ ≤ η) (hac : ‖a - c‖ ≤ η) (hbd : ‖b - d‖ ≤ η) :
    ∃ p ∈ U, |F a - F b - (F c - F d) - F' p (a - b - (c - d))| ≤ C * η ^ 2 := by
  have hg (t : ℝ) (ht : t ∈ Icc 0 1) :=
    (hasDerivWithinAt_segment hU hF ha hb ht).fun_sub (hasDerivWithinAt_segment hU hF hc hd ht)
  obtain ⟨t, ht, h⟩ := exists_hasDerivAt_eq_slope _ _ zero_lt_one
    (fun t ht ↦ (hg t ht).continuousWithinAt)
    fun t ht ↦ (hg t (Ioo_subset_Icc_self ht)).hasDerivAt (Icc_mem_nhds ht.1 ht.2)
  simp only [one_smul, add_sub_cancel, zero_smul, add_zero, sub_zero, div_one] at h
  replace ht := Ioo_subset_Icc_self ht
  have hpq : ‖b + t • (a - b) - (d + t • (c - d))‖ ≤ η := by
    rw [show b + t • (a - b) - (d + t • (c - d)) = b - d + t • (a - c - (b - d)) by module]
    exact mem_closedBall_zero_iff.1 ((convex_closedBall 0 η).add_smul_sub_mem
      (mem_closedBall_zero_iff.2 hbd) (mem_closedBall_zero_iff.2 hac) ht)
  have hp := hU.add_smul_sub_mem hb ha ht
  have hle := ContinuousLinearMap.le_of_opNorm_le_of_le _
    ((hL _ hp _ (hU.add_smul_sub_mem hd hc ht)).trans (mul_le_mul_of_nonneg_left hpq hC)) hcd
  refine ⟨_, hp, le_of_eq_of_le (congrArg abs ?_) (hle.trans_eq (by ring))⟩
  rw [map_sub _ (a - b), sub_apply]
  linarith

variable {f : (Fin n → X) → B}

lemma exists_abs_diff_diff_comp_sub_le (hU : Convex ℝ U)
    (hF : ∀ w ∈ U, HasFDerivWithinAt F (F' w) U w) (hC : 0 ≤ C)
    (hL : ∀ u ∈ U, ∀ v ∈ U, ‖F' u - F' v‖ ≤ C * ‖u - v‖) (hf : ∀ x, f x ∈ U)
    (h : HasBoundedDifferences f fun _ ↦ η) (hkl : k ≠ l) (y y' z z' : X) (x : Fin n → X) :
    ∃ p ∈ U, |diff l z z' (diff k y y' (F ∘ f)) x - F' p (diff l z z' (diff k y y' f) x)| ≤
      C * η ^ 2 := by
  refine exists_abs_mixed_sub_le hU hF hC hL (hf _) (hf _) (hf _) (hf _) (h k y y' _) ?_ ?_ <;>
    rw [update_comm hkl.symm, update_comm hkl.symm] <;> exact h l z z' _

/-- **Lemma 7**, for an outer function with a bounded and Lipschitz derivative. -/
theorem seminormsLE_comp (hU : Convex ℝ U) (hF : ∀ w ∈ U, HasFDerivWithinAt F (F' w) U w)
    (h₁ : 0 ≤ c₁) (h₂ : 0 ≤ c₂) (hB : ∀ w ∈ U, ‖F' w‖ ≤ c₁)
    (hL : ∀ u ∈ U, ∀ v ∈ U, ‖F' u - F' v‖ ≤ c₂ * ‖u - v‖) (hf : ∀ x, f x ∈ U)
    (h : SeminormsLE f M J) : SeminormsLE (F ∘ f) (c₁ * M) (n * c₂ * M ^ 2 + c₁ * J) := by
  obtain ⟨hM, hJ, hd, hdd⟩ := seminormsLE_fin_iff.1 h
  refine seminormsLE_fin_iff.2 ⟨by positivity, by positivity, fun k y y' x ↦ ?_,
    fun k l hkl y y' z z' x ↦ ?_⟩
  · exact (hU.norm_image_sub_le_of_norm_hasFDerivWithin_le hF hB (hf _) (hf _)).trans
      (mul_le_mul_of_nonneg_left (hd k y y' x) h₁)
  obtain ⟨p, hp, he⟩ := exists_abs_diff_diff_comp_sub_le hU hF h₂ hL hf hd hkl y y' z z' x
  have hlin := (F' p).le_of_opNorm_le (hB p hp) (diff l z z' (diff k y y' f) x)
  have hsum := add_le_add ((abs_sub_abs_le_abs_sub _ _).trans he) hlin
  rw [Real.norm_eq_abs] at hsum ⊢
  linarith [mul_le_mul_of_nonneg_left hsum n.cast_nonneg,
    mul_le_mul_of_nonneg_left (hdd k l hkl y y' z z' x) h₁]

lemma norm_toSpanSingleton_sub (a b : ℝ) :
    ‖ContinuousLinearMap.toSpanSingleton ℝ a - .toSpanSingleton ℝ b‖ = |a - b| := by
  rw [← Real.norm_eq_abs, ← ContinuousLinearMap.norm_toSpanSingleton (𝕜 := ℝ) (a - b)]
  exact congrArg _ (ContinuousLinearMap.ext fun t ↦ (smul_sub t a b).symm)

end WeakInteractions
