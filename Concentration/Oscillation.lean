module

public import Mathlib.Algebra.Order.Archimedean.Real.Basic
public import Mathlib.Order.ConditionallyCompleteLattice.Indexed

/-!
# Functions of bounded oscillation

A bound on the differences of a real function confines its values to an interval.
-/

open Set

public section

namespace Concentration

/-- A function that oscillates by at most `d` has its values in an interval of length `d`. -/
lemma exists_forall_mem_Icc_of_sub_le {α : Type*} {f : α → ℝ} {d : ℝ} (h : ∀ x y, f x - f y ≤ d) :
    ∃ a, ∀ x, f x ∈ Icc a (a + d) := by
  refine ⟨⨅ y, f y, fun x ↦ ?_⟩
  have : Nonempty α := ⟨x⟩
  have hx y : f x - d ≤ f y := sub_le_comm.1 (h x y)
  exact ⟨ciInf_le ⟨_, forall_mem_range.2 hx⟩ x, sub_le_iff_le_add.1 (le_ciInf hx)⟩

end Concentration
