module

public import Concentration.ExpRemainder

/-!
# The differential inequality for the lower tail of a self-bounding function

Let `1 ≤ ρ` and `(ρ - 1) / 2 ≤ min 4 (ρ + 1) * β`. If `G` is increasing, `G 0 = 0` and
`G s ≤ (s + ρ * expRem s) * G' s`, then `G s` is at least `G' 0` divided by
`1 / u + (ρ - 1) / 2 + β * u`, where `u = 1 - exp (-s)`. For `ρ = 1` and `β = 0` this is the exact
solution. Keeping the term in `β` is what gives a constant below `ρ` when `ρ ≥ 2`.

## Main statements

* `Concentration.le_mul_of_le_mul_deriv`
-/

open Filter Real Set Topology

public section

namespace Concentration

variable {ρ β s u : ℝ} {G G' : ℝ → ℝ}

private lemma mul_le_of_two_mul_le (hρ : 1 ≤ ρ) (hβ₁ : (ρ - 1) / 2 ≤ 4 * β)
    (hβ₂ : (ρ - 1) / 2 ≤ (ρ + 1) * β) (hu₀ : 0 < u) (hu₁ : u ≤ 1) (hs : 2 * u ≤ s * (2 - u))
    (hD : 0 ≤ ρ * u - (ρ - 1) * s * (1 - u)) :
    (ρ * u - (ρ - 1) * s * (1 - u)) * (1 - β * u ^ 2) ≤ u * (1 + (ρ - 1) / 2 * u + β * u ^ 2) := by
  rw [← sub_nonneg] at hρ hβ₁ hβ₂ hu₁
  have hβ : 0 ≤ β := by linarith
  obtain hneg | hpos := le_total (1 - β * u ^ 2) 0
  · exact (mul_nonpos_of_nonneg_of_nonpos hD hneg).trans (by positivity)
  have hrest : 0 ≤ u ^ 3 * ((1 - u) * (4 * β - (ρ - 1) / 2) + u * ((ρ + 1) * β - (ρ - 1) / 2)) := by
    positivity
  refine le_of_mul_le_mul_right ?_ (by linarith : 0 < 2 - u)
  linarith [mul_le_mul_of_nonneg_left hs (mul_nonneg (mul_nonneg hρ hu₁) hpos)]

private lemma subsolution (hρ : 1 ≤ ρ) (hβ₁ : (ρ - 1) / 2 ≤ 4 * β)
    (hβ₂ : (ρ - 1) / 2 ≤ (ρ + 1) * β) (hs : 0 < s) (hu : u = 1 - exp (-s)) :
    (s + ρ * expRem s) * (exp (-s) / u ^ 2 - β * exp (-s)) ≤ u⁻¹ + (ρ - 1) / 2 + β * u := by
  have hu₀ : 0 < u := hu ▸ sub_pos.2 (exp_lt_one_iff.2 (neg_neg_of_pos hs))
  have he : exp s * exp (-s) = 1 := by rw [← exp_add, add_neg_cancel, exp_zero]
  have hD : ρ * u - (ρ - 1) * s * (1 - u) = (s + ρ * expRem s) * exp (-s) := by
    rw [hu, expRem]
    linear_combination -ρ * he
  have hrem := expRem_nonneg s
  have h := mul_le_of_two_mul_le (s := s) hρ hβ₁ hβ₂ hu₀ (by linarith [exp_pos (-s)])
    (by rw [hu]; linarith [two_mul_one_sub_exp_neg_le hs.le]) (by rw [hD]; positivity)
  rw [hD] at h
  refine le_of_mul_le_mul_right (le_of_eq_of_le ?_ (h.trans_eq ?_)) (pow_pos hu₀ 2) <;> field_simp

private lemma hasDerivAt_one_sub_exp_neg (s : ℝ) :
    HasDerivAt (fun s ↦ 1 - exp (-s)) (exp (-s)) s :=
  ((hasDerivAt_neg' s).exp.const_sub 1).congr_deriv (by ring)

private lemma tendsto_mul_weight {l : ℝ} (hG : HasDerivAt G l 0) (h₀ : G 0 = 0) (α β : ℝ) :
    Tendsto (fun s ↦ G s * ((1 - exp (-s))⁻¹ + α + β * (1 - exp (-s)))) (𝓝[>] 0) (𝓝 l) := by
  have hu := hasDerivAt_one_sub_exp_neg 0
  have h := ((tendsto_div_self_of_hasDerivAt hG h₀).div
    (tendsto_div_self_of_hasDerivAt hu (by simp)) (exp_ne_zero _)).add
    ((hG.continuousAt.tendsto.mul ((hu.continuousAt.tendsto.const_mul β).const_add α)).mono_left
      nhdsWithin_le_nhds)
  simp only [h₀, neg_zero, exp_zero, div_one, zero_mul, add_zero] at h
  refine h.congr' (eventually_nhdsWithin_of_forall fun s hs ↦ ?_)
  simp only [Pi.div_apply, div_div_div_cancel_right₀ (mem_Ioi.1 hs).ne']
  ring

/-- A lower bound on the solutions of `G ≤ (s + ρ * expRem s) * G'`. -/
theorem le_mul_of_le_mul_deriv (hρ : 1 ≤ ρ) (hβ₁ : (ρ - 1) / 2 ≤ 4 * β)
    (hβ₂ : (ρ - 1) / 2 ≤ (ρ + 1) * β) (hG : ∀ s, HasDerivAt G (G' s) s) (h₀ : G 0 = 0)
    (hG' : 0 ≤ G') (h : ∀ s > 0, G s ≤ (s + ρ * expRem s) * G' s) (hs : 0 < s) :
    G' 0 ≤ G s * ((1 - exp (-s))⁻¹ + (ρ - 1) / 2 + β * (1 - exp (-s))) := by
  have hu {t : ℝ} (ht : 0 < t) : 0 < 1 - exp (-t) :=
    sub_pos.2 (exp_lt_one_iff.2 (neg_neg_of_pos ht))
  have hd := hasDerivAt_one_sub_exp_neg
  refine neg_le_neg_iff.1 <| le_of_hasDerivAt_nonpos_of_tendsto
    (f := fun s ↦ -(G s * ((1 - exp (-s))⁻¹ + (ρ - 1) / 2 + β * (1 - exp (-s))))) hs
    (fun t ht ↦ ((hG t).fun_mul ((((hd t).fun_inv (hu ht.1).ne').add_const ((ρ - 1) / 2)).fun_add
      ((hd t).const_mul β))).fun_neg) (fun t ⟨ht, _⟩ ↦ ?_) (tendsto_mul_weight (hG 0) h₀ _ _).neg
  have hGt : 0 ≤ G t := h₀ ▸ monotone_of_hasDerivAt_nonneg hG hG' ht.le
  have hrem := expRem_nonneg t
  have hw : 0 ≤ (1 - exp (-t))⁻¹ + (ρ - 1) / 2 + β * (1 - exp (-t)) := by
    linarith [inv_pos.2 (hu ht), mul_nonneg (by linarith : 0 ≤ β) (hu ht).le]
  refine le_of_mul_le_mul_left ?_ (by positivity : 0 < t + ρ * expRem t)
  rw [neg_div]
  linarith [mul_le_mul_of_nonneg_left (subsolution hρ hβ₁ hβ₂ ht rfl) hGt,
    mul_le_mul_of_nonneg_right (h t ht) hw]

end Concentration
