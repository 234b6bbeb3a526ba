module

public import Concentration.Multinomial.Frequency
public import Mathlib.Topology.MetricSpace.CoveringNumbers

/-!
# From covers to partitions

A set whose `r`-covering number is `K` splits into `K` cells of diameter at most `2 * r`.

## Main statements

* `Concentration.coveringNumber_ne_top`: a compact set has finite covering numbers.
* `Concentration.exists_cells_dist_le`: a partition of the set.
* `Concentration.exists_isPartition_dist_le`: a measurable partition of the whole space.
-/

open Function Metric Set
open scoped NNReal

public section

namespace Concentration

variable {Z : Type*} [PseudoMetricSpace Z] {S : Set Z} {r : ℝ≥0}

/-- A compact set has a finite covering number at every positive radius. -/
theorem coveringNumber_ne_top (hS : IsCompact S) (hr : r ≠ 0) : coveringNumber r S ≠ ⊤ :=
  let ⟨_, hsub, hfin, hN⟩ := exists_finite_isCover_of_isCompact hr hS
  ((hN.coveringNumber_le_encard hsub).trans_lt hfin.encard_lt_top).ne

/-- The centres of a minimal cover, enumerated. -/
theorem exists_centers (h : coveringNumber r S ≠ ⊤) :
    ∃ c : Fin (coveringNumber r S).toNat → Z, ∀ z ∈ S, ∃ k, z ∈ closedBall (c k) r := by
  obtain ⟨N, -, hfin, hN, hcard⟩ := exists_set_encard_eq_coveringNumber h
  have := hfin.to_subtype
  have e : N ≃ Fin (coveringNumber r S).toNat :=
    Finite.equivFinOfCardEq (by rw [Nat.card_coe_set_eq, ncard_def, hcard])
  refine ⟨fun k ↦ e.symm k, fun z hz ↦ ?_⟩
  obtain ⟨y, hy, hzy⟩ := mem_iUnion₂.1 (isCover_iff_subset_iUnion_closedBall.1 hN hz)
  exact ⟨e ⟨y, hy⟩, by simpa using hzy⟩

theorem dist_le_of_mem_closedBall {c x y : Z} {r : ℝ} (hx : x ∈ closedBall c r)
    (hy : y ∈ closedBall c r) : dist x y ≤ 2 * r := by
  linarith [dist_triangle_right x y c, mem_closedBall.1 hx, mem_closedBall.1 hy]

/-- A set splits into as many cells of diameter at most `2 * r` as its `r`-covering number. -/
theorem exists_cells_dist_le (h : coveringNumber r S ≠ ⊤) :
    ∃ C : Fin (coveringNumber r S).toNat → Set Z, Pairwise (Disjoint on C) ∧ ⋃ k, C k = S ∧
      ∀ k, ∀ x ∈ C k, ∀ y ∈ C k, dist x y ≤ 2 * r := by
  obtain ⟨c, hc⟩ := exists_centers h
  refine ⟨disjointed fun k ↦ S ∩ closedBall (c k) r, disjoint_disjointed _, ?_, fun k x hx y hy ↦
    dist_le_of_mem_closedBall (disjointed_subset _ k hx).2 (disjointed_subset _ k hy).2⟩
  rw [iUnion_disjointed, ← inter_iUnion, inter_eq_left]
  exact fun z hz ↦ mem_iUnion.2 (hc z hz)

/-- For a nonempty measurable set the cells extend to a measurable partition of the whole space. -/
theorem exists_isPartition_dist_le [MeasurableSpace Z] [OpensMeasurableSpace Z]
    (hS : MeasurableSet S) (hne : S.Nonempty) (h : coveringNumber r S ≠ ⊤) :
    ∃ C : Fin (coveringNumber r S).toNat → Set Z, IsPartition C ∧
      ∀ k, ∀ x ∈ C k ∩ S, ∀ y ∈ C k ∩ S, dist x y ≤ 2 * r := by
  obtain ⟨c, hc⟩ := exists_centers h
  let B (k) := Sᶜ ∪ closedBall (c k) r
  have hB (k) : MeasurableSet (B k) := hS.compl.union measurableSet_closedBall
  have hmem {k x} (hx : x ∈ disjointed B k ∩ S) : x ∈ closedBall (c k) r :=
    (disjointed_subset B k hx.1).resolve_left (not_not_intro hx.2)
  refine ⟨disjointed B, ⟨fun k ↦ disjointedRec (fun _ j ht ↦ ht.diff (hB j)) (hB k),
    disjoint_disjointed B, ?_⟩, fun k x hx y hy ↦ dist_le_of_mem_closedBall (hmem hx) (hmem hy)⟩
  rw [iUnion_disjointed, iUnion_eq_univ_iff]
  intro z
  by_cases hz : z ∈ S
  exacts [(hc z hz).imp fun _ ↦ Or.inr, (hc _ hne.some_mem).imp fun _ _ ↦ Or.inl hz]

end Concentration
