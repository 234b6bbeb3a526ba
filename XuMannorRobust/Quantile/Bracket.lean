module

public import Concentration.Quantile
public import XuMannorRobust.Standard.Generalization

/-!
# Quantiles and truncated means of the test loss

For a pseudo-robust algorithm, the quantiles and truncated means of the test loss lie between those
of the training loss at shifted levels, up to the robustness tolerance.

## Main definitions

* `XuMannorRobust.Brackets`: the conclusion of Theorems 2 and 5 of Xu and Mannor.

## Main statements

* `XuMannorRobust.brackets_of_closeOnCell_on`: the deterministic step.
* `XuMannorRobust.IsPseudoRobust.brackets`: Theorem 5, for all levels at once and with half the
  printed deviation term.
* `XuMannorRobust.IsRobust.brackets`: Theorem 2.

## References

* H. Xu and S. Mannor, *Robustness and Generalization*, Machine Learning 86 (2012)
-/

open Concentration MeasureTheory Set

@[expose] public section

namespace XuMannorRobust

/-- The `β`-quantile and the `β`-truncated mean of `test` lie between those of `train` at the levels
`β - d` and `β + d`, up to `ε`. -/
def Brackets (train test : Measure ℝ) (β d ε : ℝ) : Prop :=
  quantile test β ∈ Icc (quantile train (β - d) - ε) (quantile train (β + d) + ε) ∧
    truncatedMean test β ∈ Icc (truncatedMean train (β - d) - ε) (truncatedMean train (β + d) + ε)

/-- Laws on `[0, M]` whose distribution functions agree up to `ε` in the argument and `d` in the
value bracket each other. -/
theorem brackets_of_measureReal_Iic_le {ν ν' : Measure ℝ} [IsProbabilityMeasure ν]
    [IsProbabilityMeasure ν'] {M β d ε : ℝ} (hν : ∀ᵐ x ∂ν, x ∈ Icc 0 M)
    (hν' : ∀ᵐ x ∂ν', x ∈ Icc 0 M) (hε : 0 ≤ ε) (hd : 0 ≤ d) (h₀ : 0 ≤ β - d) (h₁ : β + d ≤ 1)
    (h : ∀ x, ν.real (Iic x) ≤ ν'.real (Iic (x + ε)) + d)
    (h' : ∀ x, ν'.real (Iic x) ≤ ν.real (Iic (x + ε)) + d) : Brackets ν ν' β d ε := by
  have p : ∀ᵐ x ∂ν, 0 ≤ x := hν.mono fun _ h ↦ h.1
  have p' : ∀ᵐ x ∂ν', 0 ≤ x := hν'.mono fun _ h ↦ h.1
  have r : ReachesLevel ν (β + d) := reachesLevel_of_ae_le h₁ (hν.mono fun _ h ↦ h.2)
  have r' : ReachesLevel ν' β := reachesLevel_of_ae_le (by linarith) (hν'.mono fun _ h ↦ h.2)
  have up (x) : β - ν'.real (Iic (x + ε)) ≤ β + d - ν.real (Iic x) := by linarith [h x]
  have low (x) : β - d - ν.real (Iic (x + ε)) ≤ β - ν'.real (Iic x) := by linarith [h' x]
  refine ⟨⟨sub_le_iff_le_add.2 (quantile_le_add p' p r' hε low), quantile_le_add p p' r hε up⟩,
    ?_, ?_⟩
  · linarith [truncatedMean_le_add p' p r' hε h₀ low,
      mul_le_of_le_one_left hε (by linarith : β - d ≤ 1)]
  · linarith [truncatedMean_le_add p p' r hε (by linarith) up,
      mul_le_of_le_one_left hε (by linarith : β ≤ 1)]

variable {Z H κ : Type*} [MeasurableSpace Z] [Fintype κ] {μ : Measure Z} [IsProbabilityMeasure μ]
  {n K : ℕ} {C : κ → Set Z} {l : H → Z → ℝ} {M δ : ℝ}

section Deterministic

variable {f : Z → ℝ} {s : Fin n → Z} {G : Finset (Fin n)} {β d ε : ℝ}

/-- The distribution function of the test loss is at most that of the training loss, shifted. -/
theorem measureReal_map_Iic_le (hC : IsPartition C) (hn : 0 < n) (hf : Measurable f)
    (hG : ∀ i ∈ G, CloseOnCell C f (s i) ε) (x : ℝ) :
    (μ.map f).real (Iic x) ≤ ((empiricalMeasure s).map f).real (Iic (x + ε)) +
      (cellDistance μ C s + (n - G.card) / n) := by
  simp only [map_measureReal_apply hf measurableSet_Iic,
    empiricalMeasure_real s (hf measurableSet_Iic)]
  refine hC.measureReal_le_frequency_add hn (hf measurableSet_Iic) fun i hi k hk z hz hx ↦ ?_
  simp only [mem_preimage, mem_Iic] at hx ⊢
  linarith [(abs_le.1 (hG i hi k hk z hz)).2]

/-- The upper tail of the test loss is at most that of the training loss, shifted. -/
theorem measureReal_map_Ioi_le (hC : IsPartition C) (hn : 0 < n) (hf : Measurable f)
    (hG : ∀ i ∈ G, CloseOnCell C f (s i) ε) (x : ℝ) :
    (μ.map f).real (Ioi (x + ε)) ≤
      ((empiricalMeasure s).map f).real (Ioi x) + (cellDistance μ C s + (n - G.card) / n) := by
  simp only [map_measureReal_apply hf measurableSet_Ioi,
    empiricalMeasure_real s (hf measurableSet_Ioi)]
  refine hC.measureReal_le_frequency_add hn (hf measurableSet_Ioi) fun i hi k hk z hz hx ↦ ?_
  simp only [mem_preimage, mem_Ioi] at hx ⊢
  linarith [(abs_le.1 (hG i hi k hk z hz)).1]

/-- The deterministic step of Theorem 5: any shift `d` of the level will do that is at least the
total variation distance plus the fraction of the sample points that are not good. -/
theorem brackets_of_closeOnCell_on {h : H} (hl : IsLoss l M) (hC : IsPartition C)
    (hne : G.Nonempty) (hG : ∀ i ∈ G, CloseOnCell C (l h) (s i) ε)
    (hd : cellDistance μ C s + (n - G.card) / n ≤ d) (h₀ : 0 ≤ β - d) (h₁ : β + d ≤ 1) :
    Brackets ((empiricalMeasure s).map (l h)) (μ.map (l h)) β d ε := by
  obtain ⟨i, hi⟩ := hne
  have : NeZero n := ⟨i.pos.ne'⟩
  have := μ.isProbabilityMeasure_map (hl.1 h).aemeasurable
  have := (empiricalMeasure s).isProbabilityMeasure_map (hl.1 h).aemeasurable
  have hM (ν : Measure Z) : ∀ᵐ x ∂ν.map (l h), x ∈ Icc 0 M :=
    (ae_map_iff (hl.1 h).aemeasurable measurableSet_Icc).2 (.of_forall (hl.2 h))
  have hr : (0 : ℝ) ≤ (n - G.card) / n :=
    div_nonneg (sub_nonneg.2 (by simpa using G.card_le_univ)) n.cast_nonneg
  refine brackets_of_measureReal_Iic_le (hM _) (hM _) ((hG i hi).nonneg hC)
    (by linarith [cellDistance_nonneg μ C s]) h₀ h₁ (fun x ↦ ?_) fun x ↦ ?_
  · have hx := measureReal_map_Ioi_le (μ := μ) hC i.pos (hl.1 h) hG x
    simp only [← compl_Iic, probReal_compl_eq_one_sub measurableSet_Iic] at hx
    linarith
  · linarith [measureReal_map_Iic_le (μ := μ) hC i.pos (hl.1 h) hG x]

end Deterministic

variable {A : (Fin n → Z) → H} {ε : (Fin n → Z) → ℝ}

/-- Theorem 5 of Xu and Mannor, for all levels and shifts at once and with half the printed
deviation term. -/
theorem IsPseudoRobust.brackets {good : (Fin n → Z) → ℕ} (hA : IsPseudoRobust l A K ε good)
    (hl : IsLoss l M) (hδ : 0 < δ) :
    FailsWithProbLE (sampleLaw μ n) δ fun s ↦ ∀ β d : ℝ,
      deviation K n δ / 2 + (n - good s) / n ≤ d → 0 ≤ β - d → β + d ≤ 1 →
      Brackets ((empiricalMeasure s).map (l (A s))) (μ.map (l (A s))) β d (ε s) := by
  have hn := hA.pos
  obtain ⟨C, hC, hA⟩ := hA
  refine (cellDistance_le_deviation hC hn hδ).mono fun s hs β d hd ↦ ?_
  obtain ⟨hpos, G, hcard, hG⟩ := hA s
  rw [← hcard] at hpos hd
  exact brackets_of_closeOnCell_on hl hC (Finset.card_pos.1 hpos) hG (by linarith)

/-- Theorem 2 of Xu and Mannor, for all levels and shifts at once. The paper takes
`d = deviation K n δ`, twice what is needed. -/
theorem IsRobust.brackets (hA : IsRobust l A K ε) (hl : IsLoss l M) (hn : 0 < n) (hδ : 0 < δ) :
    FailsWithProbLE (sampleLaw μ n) δ fun s ↦ ∀ β d : ℝ,
      deviation K n δ / 2 ≤ d → 0 ≤ β - d → β + d ≤ 1 →
      Brackets ((empiricalMeasure s).map (l (A s))) (μ.map (l (A s))) β d (ε s) :=
  ((hA.isPseudoRobust hn).brackets hl hδ).mono fun _ h β d hd ↦ h β d (by simpa using hd)

end XuMannorRobust
