module

public import Concentration.Cover
public import Concentration.Multinomial.Transport
public import XuMannorRobust.Standard.Defs

/-!
# Robustness from continuity of the loss

## Main statements

* `XuMannorRobust.isRobustOn_coveringNumber`: Theorem 6 of Xu and Mannor.
* `XuMannorRobust.gap_le_of_dist_le`: the gap of a hypothesis whose loss is Lipschitz, and bounded
  on the support of the law only.

## References

* H. Xu and S. Mannor, *Robustness and Generalization*, Machine Learning 86 (2012)
-/

open Concentration MeasureTheory Metric Set

public section

namespace XuMannorRobust

variable {Z H κ : Type*} [PseudoMetricSpace Z] {S : Set Z} {n : ℕ} {l : H → Z → ℝ} {γ : ℝ}

theorem two_mul_toNNReal_half (hγ : 0 ≤ γ) : 2 * ((γ / 2).toNNReal : ℝ) = γ := by
  rw [Real.coe_toNNReal _ (by positivity)]
  ring

/-- Theorem 6 of Xu and Mannor: if the learned loss moves by at most `ε s` within distance `γ` of
each training point, then the algorithm is robust, with the `γ / 2`-covering number of cells. -/
theorem isRobustOn_coveringNumber {A : (Fin n → Z) → H} {ε : (Fin n → Z) → ℝ} (hγ : 0 ≤ γ)
    (hS : coveringNumber (γ / 2).toNNReal S ≠ ⊤)
    (h : ∀ s, (∀ i, s i ∈ S) → ∀ i, ∀ z ∈ S, dist (s i) z ≤ γ → |l (A s) (s i) - l (A s) z| ≤ ε s) :
    IsRobustOn S l A (coveringNumber (γ / 2).toNNReal S).toNat ε :=
  let ⟨C, hd, hC, hdist⟩ := exists_cells_dist_le hS
  ⟨C, hd, hC, fun s hs i k hk z hz ↦ h s hs i z (hC.subset (mem_iUnion.2 ⟨k, hz⟩))
    ((hdist k _ hk z hz).trans_eq (two_mul_toNNReal_half hγ))⟩

/-- The gap of a hypothesis whose loss is `L`-Lipschitz, and at most `M` on a set `S` of full
measure, if the cells have diameter at most `γ` within `S`. -/
theorem gap_le_of_dist_le [MeasurableSpace Z] [Fintype κ] {μ : Measure Z} [IsProbabilityMeasure μ]
    {C : κ → Set Z} {h : H} {s : Fin n → Z} {L M : ℝ} (hC : IsPartition C) (hn : 0 < n)
    (hγ : 0 ≤ γ) (hL : 0 ≤ L) (hdist : ∀ k, ∀ x ∈ C k ∩ S, ∀ y ∈ C k ∩ S, dist x y ≤ γ)
    (hμ : ∀ᵐ z ∂μ, z ∈ S) (hs : ∀ i, s i ∈ S) (hm : AEMeasurable (l h) μ)
    (hM : ∀ z ∈ S, l h z ∈ Icc 0 M) (hl : ∀ x y, |l h x - l h y| ≤ L * dist x y) :
    gap μ l h s ≤ L * γ + M * cellDistance μ C s := by
  refine (hC.abs_integral_sub_mean_le (u := fun _ ↦ L * γ) hn hm (hμ.mono hM) (fun i ↦ hM _ (hs i))
    (fun _ ↦ mul_nonneg hL hγ) fun i k hk ↦ hμ.mono fun z hS hz ↦ (hl _ z).trans
      (mul_le_mul_of_nonneg_left (hdist k _ ⟨hk, hs i⟩ z ⟨hz, hS⟩) hL)).trans_eq ?_
  simp [hn.ne']

end XuMannorRobust
