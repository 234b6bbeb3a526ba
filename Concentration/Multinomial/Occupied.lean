module

public import Concentration.Confidence
public import Concentration.McDiarmid
public import Concentration.Multinomial.Frequency
public import Concentration.SampleMean

/-!
# A bound on the total variation distance in terms of the occupied cells

The expected excess of a cell count `N` over its mean is at most the expectation of
`(min N 1 + √N) / 2`, which vanishes on empty cells. The sum over the cells of the difference of
these two terms has bounded differences, so McDiarmid's inequality gives a bound in which the number
of cells does not appear.

## Main statements

* `Concentration.integral_countExcess_nonpos`: the estimate for one cell.
* `Concentration.IsPartition.cellDistance_le_sum_sqrt`: the bound in terms of the counts.
* `Concentration.IsPartition.cellDistance_le_occupied`: the bound in terms of the number of occupied
  cells.
-/

open Function MeasureTheory ProbabilityTheory Real Set

@[expose] public noncomputable section

namespace Concentration

/-- The excess of a count `N` over `m`, less an allowance that vanishes at `N = 0`. -/
def countExcess (m : ℝ) (N : ℕ) : ℝ := max (N - m) 0 - (min (N : ℝ) 1 + √N) / 2

theorem abs_countExcess_succ_sub_le (m : ℝ) (N : ℕ) :
    |countExcess m (N + 1) - countExcess m N| ≤ 1 := by
  have h₁ : √N ≤ √(N + 1) := sqrt_le_sqrt (by simp)
  have h₂ : √(N + 1) ≤ √N + 1 := (sqrt_le_left (by positivity)).2 <| by
    linarith [sq_sqrt N.cast_nonneg, sqrt_nonneg N]
  simp only [countExcess, Nat.cast_succ]
  generalize (N : ℝ) = x at *
  grind

/-! ### A quadratic majorant

Each of the three parts of `countExcess m N` is bounded by a combination of `1`, `N - m` and
`(N - m) ^ 2 - m`. -/

private theorem max_le_quadratic {r : ℝ} (hr : 0 < r) (D : ℝ) :
    max D 0 ≤ r / 2 + D / 2 + (4 * r)⁻¹ * (D ^ 2 - r ^ 2) := by
  refine max_le ?_ ?_ <;> rw [← sub_nonneg]
  · exact (by positivity : 0 ≤ (D - r) ^ 2 / (4 * r)).trans_eq (by field)
  · exact (by positivity : 0 ≤ (D + r) ^ 2 / (4 * r)).trans_eq (by field)

private theorem quadratic_le_sqrt {r x : ℝ} (hr : 0 < r) (hx : 0 ≤ x) :
    r - r⁻¹ / 2 + r⁻¹ / 2 * (x - r ^ 2) - r⁻¹ ^ 3 / 2 * ((x - r ^ 2) ^ 2 - r ^ 2) ≤ √x := by
  obtain ⟨y, hy, rfl⟩ : ∃ y, 0 ≤ y ∧ y ^ 2 = x := ⟨√x, sqrt_nonneg x, sq_sqrt hx⟩
  rw [sqrt_sq hy, ← sub_nonneg]
  exact (by positivity : 0 ≤ y * (y - r) ^ 2 * (y + 2 * r) / (2 * r ^ 3)).trans_eq (by field)

private theorem quadratic_le_min {m : ℝ} (hm : 0 ≤ m) (N : ℕ) :
    1 - (1 + m)⁻¹ - (1 + m)⁻¹ ^ 2 * ((N - m) ^ 2 - m - 2 * (N - m)) ≤ min (N : ℝ) 1 := by
  refine le_of_eq_of_le (b := 1 - ((N - 1 - m) / (1 + m)) ^ 2) (by field) ?_
  rcases N with _ | N
  · exact le_of_eq_of_le (b := 0) (by push_cast; field) (by simp)
  · rw [min_eq_right (by simp)]
    exact sub_le_self _ (sq_nonneg _)

private theorem countExcess_le_of_le_one {m : ℝ} (hm : 0 ≤ m) (hm₁ : m ≤ 1) (N : ℕ) :
    countExcess m N ≤ (1 - 2 * (1 + m)⁻¹) * (N - m) + (1 + m)⁻¹ * ((N - m) ^ 2 - m) := by
  have h : countExcess m N ≤ N - (1 + m) * min (N : ℝ) 1 := by
    rcases N.eq_zero_or_pos with rfl | hN
    · simp [countExcess, hm]
    · have hN : (1 : ℝ) ≤ N := mod_cast hN
      rw [countExcess, min_eq_right hN, max_eq_left (by linarith)]
      linarith [one_le_sqrt.2 hN]
  refine h.trans <| (sub_le_sub_left
    (mul_le_mul_of_nonneg_left (quadratic_le_min hm N) (by positivity)) _).trans_eq ?_
  field

private theorem exists_countExcess_le {m : ℝ} (hm : 0 ≤ m) :
    ∃ a b : ℝ, 0 ≤ b ∧ ∀ N : ℕ, countExcess m N ≤ a * (N - m) + b * ((N - m) ^ 2 - m) := by
  rcases le_total m 1 with h | h
  · exact ⟨_, _, by positivity, countExcess_le_of_le_one hm h⟩
  obtain ⟨r, hr, rfl⟩ : ∃ r, 1 ≤ r ∧ r ^ 2 = m := ⟨√m, one_le_sqrt.2 h, sq_sqrt hm⟩
  have hr₀ : 0 < r := one_pos.trans_le hr
  have hc : (1 + r ^ 2)⁻¹ ≤ 2⁻¹ := inv_anti₀ two_pos (by linarith)
  refine ⟨1 / 2 - r⁻¹ / 4 - (1 + r ^ 2)⁻¹ ^ 2, (4 * r)⁻¹ + r⁻¹ ^ 3 / 4 + (1 + r ^ 2)⁻¹ ^ 2 / 2,
    by positivity, fun N ↦ ?_⟩
  rw [countExcess]
  linarith [max_le_quadratic hr₀ (N - r ^ 2), quadratic_le_sqrt hr₀ N.cast_nonneg,
    quadratic_le_min hm N, inv_le_one_of_one_le₀ hr]

/-- If the variance of a count is at most its mean `m`, then its expected excess over `m` is at most
the expectation of `(min N 1 + √N) / 2`. -/
theorem integral_countExcess_nonpos {Ω : Type*} [MeasurableSpace Ω] {P : Measure Ω}
    [IsProbabilityMeasure P] {N : Ω → ℕ} {m : ℝ} (hN : BddMeasurable fun ω ↦ (N ω : ℝ))
    (hm : ∫ ω, (N ω : ℝ) ∂P = m) (hv : Var[fun ω ↦ (N ω : ℝ); P] ≤ m) :
    ∫ ω, countExcess m (N ω) ∂P ≤ 0 := by
  obtain ⟨a, b, hb, h⟩ := exists_countExcess_le ((variance_nonneg _ _).trans hv)
  have h₁ := hN.sub (.const m)
  have h₂ := (h₁.pow 2).sub (.const m)
  rw [variance_eq_integral hN.measurable.aemeasurable, hm] at hv
  refine (integral_mono_of_bddMeasurable (fun ω ↦ h (N ω))
    (hN.continuous_comp (φ := fun x ↦ max (x - m) 0 - (min x 1 + √x) / 2) (by fun_prop))
    (((BddMeasurable.const a).mul h₁).add ((BddMeasurable.const b).mul h₂))).trans ?_
  rw [integral_add (h₁.integrable.const_mul a) (h₂.integrable.const_mul b), integral_const_mul,
    integral_const_mul, integral_sub hN.integrable (integrable_const m),
    integral_sub (h₁.pow 2).integrable (integrable_const m), hm, integral_const_eq]
  linarith [mul_le_mul_of_nonneg_left hv hb]

/-! ### Cell counts -/

variable {Z κ : Type*} {n : ℕ} {S : Set Z}

theorem cellCount_update (s : Fin n → Z) (i : Fin n) (y : Z) (S : Set Z) :
    cellCount (update s i y) S = ∑ j ∈ .univ \ {i}, S.indicator 1 (s j) + S.indicator 1 y := by
  rw [← Nat.cast_id (cellCount _ _), cast_cellCount, add_comm,
    ← Finset.sum_update_of_mem (Finset.mem_univ i)]
  exact Finset.sum_congr rfl fun j _ ↦ apply_update (fun _ ↦ S.indicator (1 : Z → ℕ)) s i y j

theorem abs_countExcess_update_sub_le (m : ℝ) (s : Fin n → Z) (i : Fin n) (y y' : Z) :
    |countExcess m (cellCount (update s i y) S) - countExcess m (cellCount (update s i y') S)| ≤
      S.indicator 1 y + S.indicator 1 y' := by
  rw [cellCount_update, cellCount_update]
  generalize ∑ j ∈ .univ \ {i}, S.indicator (1 : Z → ℕ) (s j) = N
  have h := abs_countExcess_succ_sub_le m N
  have h' := (abs_sub_comm _ _).trans_le h
  by_cases hy : y ∈ S <;> by_cases hy' : y' ∈ S <;> simp [hy, hy', h, h']

/-- The sum of the allowances, in terms of the number of occupied cells. -/
theorem sum_min_cellCount [Fintype κ] (C : κ → Set Z) (s : Fin n → Z) :
    ∑ k, min (cellCount s (C k) : ℝ) 1 = {k | ∃ i, s i ∈ C k}.ncard := by
  classical
  simp only [← cellCount_ne_zero, ncard_eq_toFinset_card', toFinset_ofPred, Finset.card_filter,
    Nat.cast_sum]
  refine Finset.sum_congr rfl fun k _ ↦ ?_
  cases cellCount s (C k) <;> simp

variable [MeasurableSpace Z] {μ : Measure Z} [IsProbabilityMeasure μ]

theorem variance_sum_comp_eval {f : Z → ℝ} (hf : MemLp f 2 μ) :
    Var[fun s : Fin n → Z ↦ ∑ i, f (s i); Measure.pi fun _ ↦ μ] = n * Var[f; μ] := by
  simpa [Finset.sum_fn] using variance_sum_pi (μ := fun _ : Fin n ↦ μ) fun _ ↦ hf

theorem bddMeasurable_indicator_one (hS : MeasurableSet S) : BddMeasurable (S.indicator 1) :=
  ⟨measurable_one.indicator hS, 1, fun z ↦ by by_cases h : z ∈ S <;> simp [h]⟩

theorem bddMeasurable_cellCount (hS : MeasurableSet S) :
    BddMeasurable fun s : Fin n → Z ↦ (cellCount s S : ℝ) := by
  simp only [cast_cellCount]
  exact .sum _ fun i ↦ (bddMeasurable_indicator_one hS).comp (measurable_pi_apply i)

theorem bddMeasurable_countExcess (m : ℝ) (hS : MeasurableSet S) :
    BddMeasurable fun s : Fin n → Z ↦ countExcess m (cellCount s S) :=
  (bddMeasurable_cellCount hS).continuous_comp
    (φ := fun x ↦ max (x - m) 0 - (min x 1 + √x) / 2) (by fun_prop)

theorem integral_countExcess_cellCount_nonpos (hS : MeasurableSet S) :
    ∫ s, countExcess (n * μ.real S) (cellCount s S) ∂Measure.pi (fun _ : Fin n ↦ μ) ≤ 0 := by
  have h := bddMeasurable_indicator_one hS
  refine integral_countExcess_nonpos (bddMeasurable_cellCount hS) ?_ ?_ <;>
    simp only [cast_cellCount]
  · rw [integral_sum_comp_eval h.integrable, integral_indicator_one hS]
  · have hv := variance_le_sub_mul_sub (μ := μ) (.of_forall (indicator_one_mem_Icc S))
      h.measurable.aemeasurable
    rw [integral_indicator_one hS] at hv
    rw [variance_sum_comp_eval h.memLp]
    exact mul_le_mul_of_nonneg_left (by linarith [sq_nonneg (μ.real S)]) n.cast_nonneg

namespace IsPartition

variable [Fintype κ] {C : κ → Set Z} {δ : ℝ}

theorem hasBoundedDifferences_sum_countExcess (hC : IsPartition C) (m : κ → ℝ) :
    HasBoundedDifferences (fun s : Fin n → Z ↦ ∑ k, countExcess (m k) (cellCount s (C k)))
      fun _ ↦ 2 := fun i y y' s ↦ by
  rw [Concentration.diff, ← Finset.sum_sub_distrib]
  refine (norm_sum_le_of_le _ fun k _ ↦ abs_countExcess_update_sub_le (m k) s i y y').trans_eq ?_
  simp only [Finset.sum_add_distrib, hC.sum_indicator, Pi.one_apply, one_add_one_eq_two]

theorem sum_countExcess_le (hC : IsPartition C) (hn : 0 < n) (hδ : 0 < δ) :
    FailsWithProbLE (Measure.pi fun _ : Fin n ↦ μ) δ fun s ↦
      ∑ k, countExcess (n * μ.real (C k)) (cellCount s (C k)) ≤ n * √(2 * log (1 / δ) / n) := by
  have hn' : (0 : ℝ) < n := by positivity
  have hb (k) := bddMeasurable_countExcess (n := n) (n * μ.real (C k)) (hC.1 k)
  have h := (hC.hasBoundedDifferences_sum_countExcess fun k ↦ n * μ.real (C k)).measureReal_ge_le
    (μ := fun _ ↦ μ) (BddMeasurable.sum _ hb).measurable
    (mul_nonneg hn'.le (sqrt_nonneg (2 * log (1 / δ) / n)))
  rw [integral_finsetSum _ fun k _ ↦ (hb k).integrable] at h
  refine (failsWithProbLE_le_iff hδ.le).2 <| le_trans ?_ (h.trans ?_)
  · exact measureReal_mono fun s hs ↦ (le_of_lt hs).trans <| (le_sub_self_iff _).2 <|
      Finset.sum_nonpos fun k _ ↦ integral_countExcess_cellCount_nonpos (hC.1 k)
  have ht := (div_le_iff₀ hn').1 ((le_max_left (2 * log (1 / δ) / n) 0).trans_eq sq_sqrt'.symm)
  generalize √(2 * log (1 / δ) / n) = t at ht
  rw [one_div, log_inv] at ht
  rw [← le_log_iff_exp_le hδ, Finset.sum_const, Finset.card_fin, nsmul_eq_mul,
    div_le_iff₀ (by positivity)]
  linarith [mul_le_mul_of_nonneg_left ht hn'.le]

/-- With probability at least `1 - δ`, the total variation distance is bounded in terms of the
counts of the occupied cells. -/
theorem cellDistance_le_sum_sqrt (hC : IsPartition C) (hn : 0 < n) (hδ : 0 < δ) :
    FailsWithProbLE (Measure.pi fun _ : Fin n ↦ μ) δ fun s ↦ cellDistance μ C s ≤
      (∑ k, √(cellCount s (C k)) + {k | ∃ i, s i ∈ C k}.ncard) / (2 * n) +
        √(2 * log (1 / δ) / n) := by
  have hn' : (0 : ℝ) < n := by positivity
  refine (hC.sum_countExcess_le hn hδ).mono fun s hs ↦ ?_
  have h : n * cellDistance μ C s = ∑ k, max (cellCount s (C k) - n * μ.real (C k)) 0 := by
    simp only [hC.cellDistance_eq_sum_excess hn, Finset.mul_sum, mul_max_of_nonneg _ _ hn'.le,
      frequency, mul_sub, mul_div_cancel₀ _ hn'.ne', mul_zero]
  simp only [countExcess, Finset.sum_sub_distrib, ← Finset.sum_div, Finset.sum_add_distrib, ← h,
    sum_min_cellCount] at hs
  rw [← sub_le_iff_le_add, le_div_iff₀ (by positivity)]
  linarith

theorem sum_sqrt_cellCount_le (hC : IsPartition C) (s : Fin n → Z) :
    ∑ k, √(cellCount s (C k)) ≤ √{k | ∃ i, s i ∈ C k}.ncard * √n := by
  rw [← sum_min_cellCount, ← hC.sum_cellCount s]
  refine le_of_eq_of_le (Finset.sum_congr rfl fun k _ ↦ ?_)
    (sum_sqrt_mul_sqrt_le _ (fun _ ↦ by positivity) fun _ ↦ by positivity)
  cases cellCount s (C k) <;> simp

/-- With probability at least `1 - δ`, the total variation distance is bounded in terms of the
number `t` of occupied cells. -/
theorem cellDistance_le_occupied (hC : IsPartition C) (hn : 0 < n) (hδ : 0 < δ) :
    FailsWithProbLE (Measure.pi fun _ : Fin n ↦ μ) δ fun s ↦
      let t : ℝ := {k | ∃ i, s i ∈ C k}.ncard
      cellDistance μ C s ≤ √(t / n) / 2 + t / (2 * n) + √(2 * log (1 / δ) / n) := by
  refine (hC.cellDistance_le_sum_sqrt hn hδ).mono fun s hs ↦ hs.trans ?_
  rw [add_div, add_le_add_iff_right, add_le_add_iff_right]
  refine (div_le_div_of_nonneg_right (hC.sum_sqrt_cellCount_le s) (by positivity)).trans_eq ?_
  rw [mul_div_mul_comm, sqrt_div_self, sqrt_div' _ n.cast_nonneg]
  ring

end IsPartition

end Concentration
