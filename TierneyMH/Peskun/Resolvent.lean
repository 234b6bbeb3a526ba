module

public import Mathlib.Analysis.InnerProductSpace.LinearMap
public import TierneyMH.Peskun.Autocovariance

/-!
# Comparing the resolvents of two contractions of a Hilbert space

## Main statements

* `TierneyMH.isReversibleAutocov_inner_pow`: the moments `⟪f, Tᵏ f⟫` of a symmetric contraction.
* `TierneyMH.abelSum_add_le_mul`: a comparison of the forms `⟪u, u - T u⟫`, up to a factor, gives
  the opposite comparison of the Abel sums of the moments.
-/

open scoped RealInnerProductSpace

public section

namespace TierneyMH

variable {F : Type*} [NormedAddCommGroup F] [InnerProductSpace ℝ F] {T T₁ T₂ : F →L[ℝ] F} {t C : ℝ}

lemma pow_succ_apply (T : F →L[ℝ] F) (k : ℕ) (f : F) : (T ^ (k + 1)) f = T ((T ^ k) f) := by
  rw [pow_succ']
  rfl

lemma norm_pow_apply_le (hT : ∀ u, ‖T u‖ ≤ ‖u‖) (k : ℕ) (f : F) : ‖(T ^ k) f‖ ≤ ‖f‖ := by
  induction k with
  | zero => exact le_rfl
  | succ k ih => exact (pow_succ_apply T k f ▸ hT _).trans ih

lemma inner_pow_pow (hs : ∀ u v, ⟪T u, v⟫ = ⟪u, T v⟫) (f : F) (i j : ℕ) :
    ⟪(T ^ i) f, (T ^ j) f⟫ = ⟪f, (T ^ (i + j)) f⟫ := by
  induction i generalizing j with
  | zero => rw [zero_add]; rfl
  | succ i ih => rw [pow_succ_apply, hs, ← pow_succ_apply, ih, add_assoc, add_comm 1]

theorem isReversibleAutocov_inner_pow (hT : ∀ u, ‖T u‖ ≤ ‖u‖) (hs : ∀ u v, ⟪T u, v⟫ = ⟪u, T v⟫)
    (f : F) : IsReversibleAutocov fun k ↦ ⟪f, (T ^ k) f⟫ where
  abs_le k := (abs_real_inner_le_norm _ _).trans <|
    (mul_le_mul_of_nonneg_left (norm_pow_apply_le hT k f) (norm_nonneg f)).trans_eq
      (real_inner_self_eq_norm_mul_norm f).symm
  even_nonneg m := by
    rw [two_mul, ← inner_pow_pow hs]
    exact real_inner_self_nonneg
  block_nonneg m := by
    have h := real_inner_self_nonneg (x := (T ^ m) f + (T ^ (m + 1)) f)
    rwa [real_inner_add_add_self, inner_pow_pow hs, inner_pow_pow hs, inner_pow_pow hs,
      show m + 1 + (m + 1) = 2 * m + 2 by ring, ← add_assoc m, ← two_mul m] at h

lemma inner_apply_le_inner_self (hT : ∀ u, ‖T u‖ ≤ ‖u‖) (u : F) : ⟪u, T u⟫ ≤ ⟪u, u⟫ :=
  (real_inner_le_norm _ _).trans <| (mul_le_mul_of_nonneg_left (hT u) (norm_nonneg u)).trans_eq
    (real_inner_self_eq_norm_mul_norm u).symm

/-- The comparison, for any solutions of the two resolvent equations. -/
lemma inner_le_mul_inner_of_resolvent (hT : ∀ u, ‖T₂ u‖ ≤ ‖u‖) (hs : ∀ u v, ⟪T₂ u, v⟫ = ⟪u, T₂ v⟫)
    (hC : 1 ≤ C) (hD : ∀ u, ⟪u, u⟫ - ⟪u, T₂ u⟫ ≤ C * (⟪u, u⟫ - ⟪u, T₁ u⟫)) (ht : t ∈ Set.Ico 0 1)
    {f u v : F} (hu : u - t • T₁ u = f) (hv : v - t • T₂ v = f) : ⟪u, f⟫ ≤ C * ⟪v, f⟫ := by
  have h1 : 0 ≤ 1 - t := sub_nonneg.2 ht.2.le
  have hpos (w : F) : t * ⟪w, T₂ w⟫ ≤ ⟪w, w⟫ :=
    (mul_le_mul_of_nonneg_left (inner_apply_le_inner_self hT w) ht.1).trans
      (mul_le_of_le_one_left real_inner_self_nonneg ht.2.le)
  have h₀ := hpos (C • v - u)
  have h₁ := congrArg (C * ⟪u, ·⟫) hu
  have h₂ := congrArg (C * ⟪u, ·⟫) hv
  have h₃ := congrArg (C ^ 2 * ⟪v, ·⟫) hv
  have hvu : ⟪v, T₂ u⟫ = ⟪u, T₂ v⟫ := by rw [← hs, real_inner_comm]
  simp only [map_sub, map_smul, inner_sub_left, inner_sub_right, real_inner_smul_left,
    real_inner_smul_right, hvu, real_inner_comm u v] at h₀ h₁ h₂ h₃
  refine le_of_mul_le_mul_left ?_ (one_pos.trans_le hC)
  linarith [mul_le_mul_of_nonneg_left (hD u) ht.1,
    mul_nonneg (mul_nonneg h1 (sub_nonneg.2 hC)) (real_inner_self_nonneg (x := u))]

variable [CompleteSpace F]

/-- The Neumann series solves the resolvent equation. -/
lemma exists_resolvent (hT : ∀ u, ‖T u‖ ≤ ‖u‖) (ht : t ∈ Set.Ico 0 1) (f : F) :
    ∃ u, u - t • T u = f ∧ ∑' k, t ^ k * ⟪f, (T ^ k) f⟫ = ⟪u, f⟫ := by
  obtain ⟨u, hu⟩ : Summable fun k ↦ t ^ k • (T ^ k) f := by
    refine ((summable_geometric_of_lt_one ht.1 ht.2).mul_right ‖f‖).of_norm_bounded fun k ↦ ?_
    rw [norm_smul, norm_pow, Real.norm_of_nonneg ht.1]
    exact mul_le_mul_of_nonneg_left (norm_pow_apply_le hT k f) (pow_nonneg ht.1 k)
  have hshift : HasSum (fun k ↦ t ^ (k + 1) • (T ^ (k + 1)) f) (t • T u) :=
    ((hu.mapL T).const_smul t).congr_fun fun k ↦ by
      rw [pow_succ_apply, map_smul, smul_smul, pow_succ']
  refine ⟨u, sub_eq_of_eq_add ?_, ?_⟩
  · simpa using hu.unique (HasSum.zero_add (f := fun k ↦ t ^ k • (T ^ k) f) hshift)
  · rw [real_inner_comm f u]
    exact ((hu.mapL (innerSL ℝ f)).congr_fun fun k ↦ (real_inner_smul_right _ _ _).symm).tsum_eq

/-- If the Dirichlet form of `T₂` is at most `C` times that of `T₁`, the resolvents compare the
other way. Only `T₂` has to be symmetric. -/
theorem abelSum_add_le_mul (hT₁ : ∀ u, ‖T₁ u‖ ≤ ‖u‖) (hT₂ : ∀ u, ‖T₂ u‖ ≤ ‖u‖)
    (hs : ∀ u v, ⟪T₂ u, v⟫ = ⟪u, T₂ v⟫) (hC : 1 ≤ C)
    (hD : ∀ u, ⟪u, u⟫ - ⟪u, T₂ u⟫ ≤ C * (⟪u, u⟫ - ⟪u, T₁ u⟫)) (ht : t ∈ Set.Ico 0 1) (f : F) :
    abelSum (fun k ↦ ⟪f, (T₁ ^ k) f⟫) t + ⟪f, f⟫ ≤
      C * (abelSum (fun k ↦ ⟪f, (T₂ ^ k) f⟫) t + ⟪f, f⟫) := by
  obtain ⟨u, hu, hu'⟩ := exists_resolvent hT₁ ht f
  obtain ⟨v, hv, hv'⟩ := exists_resolvent hT₂ ht f
  have h0 (T : F →L[ℝ] F) : (T ^ 0) f = f := rfl
  simp only [abelSum, hu', hv', h0]
  linarith [inner_le_mul_inner_of_resolvent hT₂ hs hC hD ht hu hv]

end TierneyMH
