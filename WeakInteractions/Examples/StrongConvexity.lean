module

public import Mathlib.Analysis.InnerProductSpace.Continuous

/-!
# Minimizers of strongly convex functions on a Hilbert space

## Main definitions

* `WeakInteractions.IsStrongGradient Φ Γ c`: the graph of `Φ` lies above each of its tangents, of
  slope `Γ w`, by `c` times the squared distance.

## Main statements

* `WeakInteractions.IsStrongGradient.exists_eq_zero`: the gradient vanishes somewhere.
* `WeakInteractions.IsStrongGradient.lt_of_eq_zero`: that point is the only minimizer.
* `WeakInteractions.IsStrongGradient.norm_sub_le`: the gradient bounds the distance to it.
-/

open Filter Set Topology
open scoped RealInnerProductSpace

@[expose] public section

namespace WeakInteractions

variable {H : Type*} [NormedAddCommGroup H] [InnerProductSpace ℝ H] {Φ : H → ℝ} {Γ : H → H} {c : ℝ}
  {g w : H}

/-- `Φ` is strongly convex with modulus `c`, and `Γ` is a subgradient. -/
def IsStrongGradient (Φ : H → ℝ) (Γ : H → H) (c : ℝ) : Prop :=
  ∀ w d, Φ w + ⟪Γ w, d⟫ + c * ‖d‖ ^ 2 ≤ Φ (w + d)

lemma le_of_mul_sq_le {a b x : ℝ} (hx : 0 ≤ x) (hb : 0 ≤ b) (h : a * x ^ 2 ≤ b * x) :
    a * x ≤ b := by
  obtain rfl | hx := hx.eq_or_lt
  · rwa [mul_zero]
  · exact le_of_mul_le_mul_right (by linarith) hx

namespace IsStrongGradient

variable (h : IsStrongGradient Φ Γ c)
include h

lemma le (w w' : H) : Φ w + ⟪Γ w, w' - w⟫ + c * ‖w' - w‖ ^ 2 ≤ Φ w' := by
  simpa only [add_sub_cancel] using h w (w' - w)

theorem lt_of_eq_zero (hc : 0 < c) (hg : Γ g = 0) (hw : w ≠ g) : Φ g < Φ w := by
  have h₁ := h.le g w
  rw [hg, inner_zero_left] at h₁
  linarith [mul_pos hc (pow_pos (norm_pos_iff.2 (sub_ne_zero.2 hw)) 2)]

theorem norm_sub_le (hg : Γ g = 0) (w : H) : 2 * c * ‖g - w‖ ≤ ‖Γ w‖ := by
  have h₁ := h.le g w
  rw [hg, inner_zero_left, norm_sub_rev] at h₁
  refine le_of_mul_sq_le (norm_nonneg _) (norm_nonneg _) ?_
  linarith [h.le w g, neg_le_of_abs_le (abs_real_inner_le_norm (Γ w) (g - w))]

lemma bddBelow (hc : 0 < c) : BddBelow (range Φ) := by
  refine ⟨Φ 0 - ‖Γ 0‖ ^ 2 / (4 * c), forall_mem_range.2 fun w ↦ ?_⟩
  have h₁ := h 0 w
  have h₂ : ‖Γ 0‖ * ‖w‖ - c * ‖w‖ ^ 2 ≤ ‖Γ 0‖ ^ 2 / (4 * c) :=
    (le_div_iff₀ (by positivity)).2 (by linarith [sq_nonneg (‖Γ 0‖ - 2 * c * ‖w‖)])
  rw [zero_add] at h₁
  linarith [neg_le_of_abs_le (abs_real_inner_le_norm (Γ 0) w)]

lemma mul_dist_sq_le {m : ℝ} (hm : ∀ w, m ≤ Φ w) (u v : H) :
    c * dist u v ^ 2 ≤ 2 * (Φ u + Φ v - 2 * m) := by
  obtain ⟨w, d, rfl, rfl⟩ : ∃ w d : H, u = w + d ∧ v = w + -d :=
    ⟨(2⁻¹ : ℝ) • (u + v), (2⁻¹ : ℝ) • (u - v), by module, by module⟩
  have h₁ := h w (-d)
  rw [inner_neg_right, norm_neg] at h₁
  rw [dist_eq_norm, show w + d - (w + -d) = (2 : ℝ) • d by module, norm_smul, Real.norm_two]
  linarith [h w d, hm w]

lemma exists_forall_le [CompleteSpace H] (hc : 0 < c) (hΦ : Continuous Φ) :
    ∃ g, ∀ w, Φ g ≤ Φ w := by
  obtain ⟨a, ha, hlim, hmem⟩ := exists_seq_tendsto_sInf (range_nonempty Φ) (h.bddBelow hc)
  choose u hu using hmem
  have hm (w : H) : sInf (range Φ) ≤ Φ w := csInf_le (h.bddBelow hc) (mem_range_self w)
  have hC : CauchySeq u := by
    refine cauchySeq_of_le_tendsto_0 (fun N ↦ √(4 * (a N - sInf (range Φ)) / c))
      (fun i j N hi hj ↦ Real.le_sqrt_of_sq_le ((le_div_iff₀ hc).2 ?_)) ?_
    · linarith [h.mul_dist_sq_le hm (u i) (u j), hu i, hu j, ha hi, ha hj]
    · simpa using (((hlim.sub_const (sInf (range Φ))).const_mul 4).div_const c).sqrt
  obtain ⟨g, hg⟩ := cauchySeq_tendsto_of_complete hC
  exact ⟨g, tendsto_nhds_unique hlim (((hΦ.tendsto g).comp hg).congr hu) ▸ hm⟩

theorem exists_eq_zero [CompleteSpace H] (hc : 0 < c) (hΦ : Continuous Φ) (hΓ : Continuous Γ) :
    ∃ g, Γ g = 0 := by
  obtain ⟨g, hg⟩ := h.exists_forall_le hc hΦ
  have hcont : Continuous fun t : ℝ ↦ ⟪Γ (g - t • Γ g), Γ g⟫ := by fun_prop
  refine ⟨g, real_inner_self_nonpos.1 (le_of_tendsto (x := 𝓝[>] (0 : ℝ))
    ((hcont.tendsto' 0 _ (by rw [zero_smul, sub_zero])).mono_left nhdsWithin_le_nhds) ?_)⟩
  filter_upwards [self_mem_nhdsWithin] with t (ht : 0 < t)
  have h₁ := h (g - t • Γ g) (t • Γ g)
  rw [sub_add_cancel, real_inner_smul_right] at h₁
  refine le_of_mul_le_mul_left ?_ ht
  linarith [hg (g - t • Γ g), mul_nonneg hc.le (sq_nonneg ‖t • Γ g‖)]

end IsStrongGradient

end WeakInteractions
