module

public import Concentration.Confidence
public import Concentration.Multinomial.Frequency

/-!
# Algorithmic robustness

A learning algorithm is robust if the sample space can be cut, before the sample is seen, into cells
on which the learned loss is close to its value at any training point of the cell.

## Main definitions

* `XuMannorRobust.expectedLoss`, `XuMannorRobust.empiricalLoss`, and their distance
  `XuMannorRobust.gap`.
* `XuMannorRobust.IsRobust`, `XuMannorRobust.IsRobustOn`, `XuMannorRobust.IsPseudoRobust`.

## References

* H. Xu and S. Mannor, *Robustness and Generalization*, Machine Learning 86 (2012)
-/

open Concentration Function MeasureTheory Set

@[expose] public noncomputable section

namespace XuMannorRobust

variable {Z H κ : Type*} {n K : ℕ}

/-- The average loss of `h` on the sample `s`. -/
def empiricalLoss (l : H → Z → ℝ) (h : H) (s : Fin n → Z) : ℝ := (∑ i, l h (s i)) / n

/-- At every point that shares a cell with `x`, the function `loss` is within `ε` of `loss x`. -/
def CloseOnCell (C : κ → Set Z) (loss : Z → ℝ) (x : Z) (ε : ℝ) : Prop :=
  ∀ k, x ∈ C k → ∀ z ∈ C k, |loss x - loss z| ≤ ε

/-- Robustness on a subset `S` of the sample space, with cells that need not be measurable. -/
def IsRobustOn (S : Set Z) (l : H → Z → ℝ) (A : (Fin n → Z) → H) (K : ℕ)
    (ε : (Fin n → Z) → ℝ) : Prop :=
  ∃ C : Fin K → Set Z, Pairwise (Disjoint on C) ∧ ⋃ k, C k = S ∧
    ∀ s, (∀ i, s i ∈ S) → ∀ i, CloseOnCell C (l (A s)) (s i) (ε s)

theorem IsRobustOn.mono {S : Set Z} {l : H → Z → ℝ} {A : (Fin n → Z) → H}
    {ε ε' : (Fin n → Z) → ℝ} (h : IsRobustOn S l A K ε) (hε : ∀ s, ε s ≤ ε' s) :
    IsRobustOn S l A K ε' :=
  let ⟨C, hd, hS, hC⟩ := h
  ⟨C, hd, hS, fun s hs i k hk z hz ↦ (hC s hs i k hk z hz).trans (hε s)⟩

variable [MeasurableSpace Z]

/-- The expected loss of `h` on a fresh draw from `μ`. -/
def expectedLoss (μ : Measure Z) (l : H → Z → ℝ) (h : H) : ℝ := ∫ z, l h z ∂μ

/-- The distance between the expected loss of `h` and its average loss on `s`. -/
def gap (μ : Measure Z) (l : H → Z → ℝ) (h : H) (s : Fin n → Z) : ℝ :=
  |expectedLoss μ l h - empiricalLoss l h s|

/-- A measurable loss with values in `[0, M]`. -/
def IsLoss (l : H → Z → ℝ) (M : ℝ) : Prop := (∀ h, Measurable (l h)) ∧ ∀ h z, l h z ∈ Icc 0 M

/-- `(K, ε)`-robustness. The cells are chosen before the sample. -/
def IsRobust (l : H → Z → ℝ) (A : (Fin n → Z) → H) (K : ℕ) (ε : (Fin n → Z) → ℝ) : Prop :=
  ∃ C : Fin K → Set Z, IsPartition C ∧ ∀ s i, CloseOnCell C (l (A s)) (s i) (ε s)

/-- `(K, ε, good)`-pseudo robustness: the condition holds at `good s ≥ 1` of the sample points. -/
def IsPseudoRobust (l : H → Z → ℝ) (A : (Fin n → Z) → H) (K : ℕ) (ε : (Fin n → Z) → ℝ)
    (good : (Fin n → Z) → ℕ) : Prop :=
  ∃ C : Fin K → Set Z, IsPartition C ∧ ∀ s, 1 ≤ good s ∧
    ∃ G : Finset (Fin n), G.card = good s ∧ ∀ i ∈ G, CloseOnCell C (l (A s)) (s i) (ε s)

/-- The law of `n` independent draws from `μ`. -/
abbrev sampleLaw (μ : Measure Z) (n : ℕ) : Measure (Fin n → Z) := Measure.pi fun _ ↦ μ

variable {μ : Measure Z} {l : H → Z → ℝ} {A : (Fin n → Z) → H} {ε : (Fin n → Z) → ℝ} {M : ℝ}

theorem CloseOnCell.nonneg {C : κ → Set Z} {loss : Z → ℝ} {x : Z} {ε : ℝ}
    (h : CloseOnCell C loss x ε) (hC : IsPartition C) : 0 ≤ ε :=
  let ⟨k, hk⟩ := hC.exists_mem x
  (abs_nonneg _).trans (h k hk x hk)

theorem IsLoss.nonneg (hl : IsLoss l M) (h : H) (z : Z) : 0 ≤ M := (hl.2 h z).1.trans (hl.2 h z).2

theorem IsLoss.abs_sub_le (hl : IsLoss l M) (h : H) (x z : Z) : |l h x - l h z| ≤ M :=
  abs_sub_le_of_nonneg_of_le (hl.2 h x).1 (hl.2 h x).2 (hl.2 h z).1 (hl.2 h z).2

theorem IsLoss.memLp [IsFiniteMeasure μ] (hl : IsLoss l M) (h : H) (p : ENNReal) :
    MemLp (l h) p μ :=
  memLp_of_bounded (.of_forall (hl.2 h)) (hl.1 h).aestronglyMeasurable p

theorem IsRobust.isPseudoRobust (h : IsRobust l A K ε) (hn : 0 < n) :
    IsPseudoRobust l A K ε fun _ ↦ n :=
  let ⟨C, hC, h⟩ := h
  ⟨C, hC, fun s ↦ ⟨hn, .univ, Finset.card_fin n, fun i _ ↦ h s i⟩⟩

/-- A pseudo-robust algorithm has a good point, so its samples are not empty. -/
theorem IsPseudoRobust.pos {good : (Fin n → Z) → ℕ} (h : IsPseudoRobust l A K ε good) : 0 < n := by
  refine Nat.pos_of_ne_zero fun hn ↦ ?_
  obtain ⟨C, -, h⟩ := h
  obtain ⟨h₁, G, hG, -⟩ := h fun i ↦ (i.cast hn).elim0
  obtain ⟨i, -⟩ := Finset.card_pos.1 (hG ▸ h₁)
  exact (i.cast hn).elim0

end XuMannorRobust
