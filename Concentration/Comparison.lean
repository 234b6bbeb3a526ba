module

public import Mathlib.Analysis.Calculus.Deriv.MeanValue

/-!
# Integrating a differential inequality

A function with nonpositive derivative lies below its initial value. In Herbst's argument the
function is singular at `0`, and the initial value is a limit.
-/

open Filter Set Topology

public section

namespace Concentration

variable {f f' : ℝ → ℝ} {a b l : ℝ}

lemma le_of_hasDerivAt_nonpos (hab : a ≤ b) (hf : ∀ t ∈ Icc a b, HasDerivAt f (f' t) t)
    (hf' : ∀ t ∈ Icc a b, f' t ≤ 0) : f b ≤ f a :=
  antitoneOn_of_hasDerivWithinAt_nonpos (convex_Icc a b)
    (fun t ht ↦ (hf t ht).continuousAt.continuousWithinAt)
    (fun t ht ↦ (hf t (interior_subset ht)).hasDerivWithinAt)
    (fun t ht ↦ hf' t (interior_subset ht)) (left_mem_Icc.2 hab) (right_mem_Icc.2 hab) hab

lemma le_of_hasDerivAt_nonpos_of_tendsto (hab : a < b) (hf : ∀ t ∈ Ioc a b, HasDerivAt f (f' t) t)
    (hf' : ∀ t ∈ Ioc a b, f' t ≤ 0) (hl : Tendsto f (𝓝[>] a) (𝓝 l)) : f b ≤ l := by
  refine ge_of_tendsto hl ?_
  filter_upwards [Ioo_mem_nhdsGT hab] with s hs
  exact le_of_hasDerivAt_nonpos hs.2.le (fun t ht ↦ hf t ⟨hs.1.trans_le ht.1, ht.2⟩)
    fun t ht ↦ hf' t ⟨hs.1.trans_le ht.1, ht.2⟩

lemma tendsto_div_self_of_hasDerivAt (hf : HasDerivAt f l 0) (h₀ : f 0 = 0) :
    Tendsto (fun t ↦ f t / t) (𝓝[>] 0) (𝓝 l) := by
  simpa only [zero_add, h₀, sub_zero, smul_eq_mul, inv_mul_eq_div] using hf.tendsto_slope_zero_right

end Concentration
