module

public import Concentration.SampleMean
public import XuMannorRobust.Standard.Defs

/-!
# Weak robustness characterizes generalization

Along a fixed training sequence, a learning method generalizes if and only if, on most test samples,
its average test loss is close to its training loss.

## Main definitions

* `XuMannorRobust.Generalizes`, `XuMannorRobust.IsWeaklyRobust`.

## Main statements

* `XuMannorRobust.gap_le_of_measureReal_compl_le`: the estimate behind sufficiency.
* `XuMannorRobust.tendsto_measureReal_le_abs_empiricalLoss_sub`: Equation (9) of Xu and Mannor.
* `XuMannorRobust.generalizes_iff_isWeaklyRobust`: Theorem 8.
* `XuMannorRobust.exists_frequently_of_not_isWeaklyRobust`: Lemma 2.

## References

* H. Xu and S. Mannor, *Robustness and Generalization*, Machine Learning 86 (2012)
-/

open Concentration Filter MeasureTheory Set Topology

@[expose] public section

namespace XuMannorRobust

variable {Z H : Type*} [MeasurableSpace Z]

/-- The gap tends to `0` along the fixed training sequence `s`. -/
def Generalizes (μ : Measure Z) (l : H → Z → ℝ) (A : (n : ℕ) → (Fin n → Z) → H) (s : ℕ → Z) :
    Prop :=
  Tendsto (fun n ↦ gap μ l (A n fun i ↦ s i) fun i : Fin n ↦ s i) atTop (𝓝 0)

/-- On sets of test samples whose probability tends to `1`, the average test loss is uniformly
close to the training loss. The sets need not be measurable. -/
def IsWeaklyRobust (μ : Measure Z) (l : H → Z → ℝ) (A : (n : ℕ) → (Fin n → Z) → H) (s : ℕ → Z) :
    Prop :=
  ∃ (D : (n : ℕ) → Set (Fin n → Z)) (η : ℕ → ℝ),
    Tendsto (fun n ↦ sampleLaw μ n (D n)) atTop (𝓝 1) ∧ Tendsto η atTop (𝓝 0) ∧
    ∀ n, ∀ t ∈ D n, |empiricalLoss l (A n fun i ↦ s i) t
      - empiricalLoss l (A n fun i ↦ s i) fun i : Fin n ↦ s i| ≤ η n

variable {μ : Measure Z} [IsProbabilityMeasure μ] {l : H → Z → ℝ} {n : ℕ} {M ε δ : ℝ} {h : H}

theorem IsLoss.measurable_empiricalLoss (hl : IsLoss l M) (h : H) :
    Measurable (empiricalLoss (n := n) l h) :=
  (Finset.measurable_sum _ fun i _ ↦ (hl.1 h).comp (measurable_pi_apply i)).div_const _

theorem IsLoss.empiricalLoss_mem_Icc (hl : IsLoss l M) (hn : 0 < n) (h : H) (t : Fin n → Z) :
    empiricalLoss l h t ∈ Icc 0 M := by
  refine ⟨div_nonneg (Finset.sum_nonneg fun i _ ↦ (hl.2 h _).1) n.cast_nonneg,
    (div_le_iff₀' (by positivity)).2 ?_⟩
  simpa using Finset.sum_le_sum fun i (_ : i ∈ Finset.univ) ↦ (hl.2 h (t i)).2

/-- The average loss on a test sample is unbiased for the expected loss. -/
theorem integral_empiricalLoss (hl : IsLoss l M) (hn : 0 < n) (h : H) :
    ∫ t, empiricalLoss l h t ∂sampleLaw μ n = expectedLoss μ l h :=
  integral_mean hn ((hl.memLp h 1).integrable le_rfl)

/-- The gap is at most `ε` plus `M` times the probability that the test and training losses differ
by more than `ε`. -/
theorem gap_le_add_mul_measureReal (hl : IsLoss l M) (hn : 0 < n) (hε : 0 ≤ ε) (h : H)
    (s : Fin n → Z) : gap μ l h s ≤ ε + M *
      (sampleLaw μ n).real {t | ε < |empiricalLoss l h t - empiricalLoss l h s|} := by
  set B := {t : Fin n → Z | ε < |empiricalLoss l h t - empiricalLoss l h s|}
  have hm := hl.measurable_empiricalLoss (n := n) h
  have hI := hl.empiricalLoss_mem_Icc hn h
  have hB : MeasurableSet B := measurableSet_lt measurable_const (hm.sub_const _).norm
  have hi := (integrable_const (μ := sampleLaw μ n) M).indicator hB
  have key := norm_integral_le_of_norm_le (f := fun t ↦ empiricalLoss l h t - empiricalLoss l h s)
    ((integrable_const ε).fun_add hi) <| .of_forall fun t ↦ by
      by_cases ht : t ∈ B
      · rw [indicator_of_mem ht]
        exact le_add_of_nonneg_of_le hε
          (abs_sub_le_of_nonneg_of_le (hI t).1 (hI t).2 (hI s).1 (hI s).2)
      · rw [indicator_of_notMem ht, add_zero]
        exact not_lt.1 ht
  rw [integral_sub (.of_mem_Icc 0 M hm.aemeasurable (.of_forall hI)) (integrable_const _),
    integral_add (integrable_const _) hi, integral_empiricalLoss hl hn,
    integral_indicator_const _ hB] at key
  simpa [gap, mul_comm] using key

/-- The sufficiency display in the proof of Theorem 8 of Xu and Mannor. -/
theorem gap_le_of_measureReal_compl_le (hl : IsLoss l M) (hn : 0 < n) (hε : 0 ≤ ε) {s : Fin n → Z}
    {D : Set (Fin n → Z)} (hδ : (sampleLaw μ n).real Dᶜ ≤ δ)
    (hD : ∀ t ∈ D, |empiricalLoss l h t - empiricalLoss l h s| ≤ ε) :
    gap μ l h s ≤ δ * M + ε := by
  rw [add_comm, mul_comm]
  refine (gap_le_add_mul_measureReal hl hn hε h s).trans <| add_le_add le_rfl <|
    mul_le_mul_of_nonneg_left (le_trans ?_ hδ) (hl.nonneg h (s ⟨0, hn⟩))
  exact measureReal_mono fun t ht htD ↦ (hD t htD).not_gt ht

/-- The weak law of large numbers for a hypothesis and a tolerance that change with `n`. -/
theorem tendsto_measureReal_of_tendsto_mul_sq (hl : IsLoss l M) (h : ℕ → H) {x : ℕ → ℝ}
    (hx : ∀ n > 0, 0 < x n) (hlim : Tendsto (fun n : ℕ ↦ n * x n ^ 2) atTop atTop) :
    Tendsto (fun n ↦ (sampleLaw μ n).real
      {t | x n ≤ |empiricalLoss l (h n) t - expectedLoss μ l (h n)|}) atTop (𝓝 0) := by
  have hB : 0 < max M 1 := lt_max_of_lt_right one_pos
  refine squeeze_zero' (.of_forall fun _ ↦ measureReal_nonneg) ((eventually_gt_atTop 0).mono
    fun n hn ↦ measureReal_le_abs_mean_sub_le hn (hl.1 (h n)) hB
      (fun z ↦ ⟨(hl.2 _ z).1, le_max_of_le_left (hl.2 _ z).2⟩) (hx n hn).le) ?_
  have := (Real.tendsto_exp_neg_atTop_nhds_zero.comp
    (hlim.const_mul_atTop (by positivity : 0 < 2 / max M 1 ^ 2))).const_mul 2
  rw [mul_zero] at this
  exact this.congr fun n ↦ congrArg (fun u ↦ 2 * Real.exp u) (by ring)

/-- Equation (9) of Xu and Mannor: for any sequence of hypotheses, the average test loss minus the
expected loss tends to `0` in probability. -/
theorem tendsto_measureReal_le_abs_empiricalLoss_sub (hl : IsLoss l M) (h : ℕ → H) (hε : 0 < ε) :
    Tendsto (fun n ↦ (sampleLaw μ n).real
      {t | ε ≤ |empiricalLoss l (h n) t - expectedLoss μ l (h n)|}) atTop (𝓝 0) :=
  tendsto_measureReal_of_tendsto_mul_sq hl h (fun _ _ ↦ hε)
    (tendsto_natCast_atTop_atTop.atTop_mul_const (by positivity))

variable {A : (n : ℕ) → (Fin n → Z) → H} {s : ℕ → Z}

/-- Weak robustness is necessary for generalization. -/
theorem Generalizes.isWeaklyRobust (hA : Generalizes μ l A s) (hl : IsLoss l M) :
    IsWeaklyRobust μ l A s := by
  have hsqrt := Real.tendsto_sqrt_atTop.comp (tendsto_natCast_atTop_atTop (R := ℝ))
  have hlim := tendsto_measureReal_of_tendsto_mul_sq (μ := μ) (x := fun n ↦ (√√n)⁻¹) hl
    (fun n ↦ A n fun i ↦ s i) (fun n hn ↦ by positivity) <| hsqrt.congr fun n ↦ by
      rw [inv_pow, Real.sq_sqrt (Real.sqrt_nonneg _), ← div_eq_mul_inv, Real.div_sqrt]
      rfl
  refine ⟨fun n ↦ {t | (√√n)⁻¹ ≤
      |empiricalLoss l (A n fun i ↦ s i) t - expectedLoss μ l (A n fun i ↦ s i)|}ᶜ,
    fun n ↦ (√√n)⁻¹ + gap μ l (A n fun i ↦ s i) fun i : Fin n ↦ s i, ?_, ?_, fun n t ht ↦
    (abs_sub_le _ (expectedLoss μ l _) _).trans (add_le_add (le_of_not_ge ht) le_rfl)⟩
  · rw [← ENNReal.tendsto_toReal_iff (fun _ ↦ measure_ne_top _ _) ENNReal.one_ne_top,
      ENNReal.toReal_one, ← sub_zero (1 : ℝ)]
    exact (hlim.const_sub 1).congr fun n ↦ (probReal_compl_eq_one_sub <|
      measurableSet_le measurable_const ((hl.measurable_empiricalLoss _).sub_const _).norm).symm
  · simpa using (Real.tendsto_sqrt_atTop.comp hsqrt).inv_tendsto_atTop.add hA

/-- A form of the sufficiency display in which only the outer measure of `D` is large. -/
theorem gap_le_add_mul_one_sub (hl : IsLoss l M) (hn : 0 < n) (hε : 0 ≤ ε) {s : Fin n → Z}
    {D : Set (Fin n → Z)} (hD : ∀ t ∈ D, |empiricalLoss l h t - empiricalLoss l h s| ≤ ε) :
    gap μ l h s ≤ (1 - (sampleLaw μ n).real D) * M + ε := by
  have hm : MeasurableSet {t : Fin n → Z | |empiricalLoss l h t - empiricalLoss l h s| ≤ ε} :=
    measurableSet_le ((hl.measurable_empiricalLoss h).sub_const _).norm measurable_const
  exact gap_le_of_measureReal_compl_le hl hn hε
    ((probReal_compl_eq_one_sub hm).trans_le (sub_le_sub_left (measureReal_mono hD) 1)) fun _ ↦ id

/-- Weak robustness is sufficient for generalization. -/
theorem IsWeaklyRobust.generalizes (hA : IsWeaklyRobust μ l A s) (hl : IsLoss l M) :
    Generalizes μ l A s := by
  obtain ⟨D, η, hD, hη, h⟩ := hA
  refine squeeze_zero' (.of_forall fun _ ↦ abs_nonneg _) ((eventually_gt_atTop 0).mono fun n hn ↦
    gap_le_add_mul_one_sub hl hn (abs_nonneg (η n)) fun t ht ↦ (h n t ht).trans (le_abs_self _)) ?_
  simpa [measureReal_def] using
    ((((ENNReal.tendsto_toReal ENNReal.one_ne_top).comp hD).const_sub 1).mul_const M).add hη.abs

/-- Theorem 8 of Xu and Mannor. -/
theorem generalizes_iff_isWeaklyRobust (hl : IsLoss l M) :
    Generalizes μ l A s ↔ IsWeaklyRobust μ l A s :=
  ⟨fun h ↦ h.isWeaklyRobust hl, fun h ↦ h.generalizes hl⟩

/-- Lemma 2 of Xu and Mannor: if a method is not weakly robust then, infinitely often, its test and
training losses differ by a fixed amount with a fixed probability. -/
theorem exists_frequently_of_not_isWeaklyRobust (hl : IsLoss l M) (hA : ¬IsWeaklyRobust μ l A s) :
    ∃ ε > 0, ∃ δ > 0, ∃ᶠ n in atTop, δ ≤ (sampleLaw μ n).real
      {t | ε ≤ |empiricalLoss l (A n fun i ↦ s i) t
        - empiricalLoss l (A n fun i ↦ s i) fun i : Fin n ↦ s i|} := by
  contrapose! hA
  refine Generalizes.isWeaklyRobust (tendsto_order.2
    ⟨fun a ha ↦ .of_forall fun _ ↦ ha.trans_le (abs_nonneg _), fun a ha ↦ ?_⟩) hl
  obtain ⟨δ, hδ, hδM⟩ := exists_pos_mul_lt (half_pos ha) M
  filter_upwards [hA _ (half_pos ha) δ hδ, eventually_gt_atTop 0] with n h hn
  rw [← compl_compl {t | _}] at h
  linarith [gap_le_of_measureReal_compl_le hl hn (half_pos ha).le h.le
    fun _ ht ↦ le_of_not_ge (α := ℝ) ht]

end XuMannorRobust
