module

public import Concentration.Confidence
public import Mathlib.Probability.Moments.Basic

/-!
# Sub-gamma random variables

A variable is sub-gamma on the right, with variance factor `v` and scale `c`, if its cumulant
generating function is at most `v * t ^ 2 / (2 * (1 - c * t))` for `0 < t < 1 / c`. Either parameter
may be zero.

## Main definitions

* `Concentration.HasSubgammaMGF`

## Main statements

* `Concentration.HasSubgammaMGF.failsWithProbLE`: the confidence form of the tail bound.
* `Concentration.HasSubgammaMGF.measureReal_gt_le`: Bernstein's form of the tail bound.
* `Concentration.HasSubgammaMGF.average`: an average of sub-gamma variables, however dependent, is
  sub-gamma.

## References

* S. Boucheron, G. Lugosi and P. Massart, *Concentration Inequalities* (2013)
-/

open Filter MeasureTheory ProbabilityTheory Real Topology

@[expose] public section

namespace Concentration

variable {Ω : Type*} [MeasurableSpace Ω] {μ : Measure Ω} {Y : Ω → ℝ} {v v' c δ L r t : ℝ}

lemma log_one_div_pos (hδ₀ : 0 < δ) (hδ₁ : δ < 1) : 0 < log (1 / δ) :=
  log_pos (one_lt_one_div hδ₀ hδ₁)

lemma exp_neg_log_one_div (hδ : 0 < δ) : exp (-log (1 / δ)) = δ := by
  rw [one_div, log_inv, neg_neg, exp_log hδ]

/-- A tail bound beyond every higher level holds strictly beyond the level itself. -/
lemma measure_gt_le_of_forall_gt {b : ENNReal} (h : ∀ s > r, μ {x | s ≤ Y x} ≤ b) :
    μ {x | r < Y x} ≤ b := by
  obtain ⟨s, hanti, hgt, hlim⟩ := exists_seq_strictAnti_tendsto r
  have hmono : Monotone fun n ↦ {x | s n ≤ Y x} := fun _ _ hmn _ ↦ (hanti.antitone hmn).trans
  refine (measure_mono fun x hx ↦ ?_).trans
    (hmono.measure_iUnion.trans_le (iSup_le fun n ↦ h _ (hgt n)))
  exact Set.mem_iUnion.2 (hlim.eventually_le_const hx).exists

/-- `Y` is sub-gamma on the right, with variance factor `v` and scale `c`. -/
structure HasSubgammaMGF (Y : Ω → ℝ) (v c : ℝ) (μ : Measure Ω) : Prop where
  variance_nonneg : 0 ≤ v
  scale_nonneg : 0 ≤ c
  integrable_exp_mul : ∀ t, 0 < t → c * t < 1 → Integrable (fun x ↦ exp (t * Y x)) μ
  mgf_le : ∀ t, 0 < t → c * t < 1 → mgf Y μ t ≤ exp (v * t ^ 2 / (2 * (1 - c * t)))

namespace HasSubgammaMGF

lemma mono (h : HasSubgammaMGF Y v c μ) (hv : v ≤ v') : HasSubgammaMGF Y v' c μ :=
  ⟨h.1.trans hv, h.2, h.3, fun t ht hct ↦ (h.4 t ht hct).trans <| by
    have := sub_pos.2 hct
    gcongr⟩

/-- The admissible scales form a closed set. -/
lemma of_forall_gt (hc : 0 ≤ c) (h : ∀ c' > c, HasSubgammaMGF Y v c' μ) :
    HasSubgammaMGF Y v c μ := by
  have hev {t : ℝ} (hct : c * t < 1) : ∀ᶠ c' in 𝓝[>] c, c < c' ∧ c' * t < 1 :=
    eventually_mem_nhdsWithin.and
      (nhdsWithin_le_nhds ((tendsto_id.mul_const t).eventually_lt_const hct))
  refine ⟨(h _ (lt_add_one c)).1, hc, fun t ht hct ↦ ?_, fun t ht hct ↦ ?_⟩
  · obtain ⟨c', hc', hct'⟩ := (hev hct).exists
    exact (h c' hc').3 t ht hct'
  · have hne : 2 * (1 - c * t) ≠ 0 := by linarith
    have hcont : ContinuousAt (fun c ↦ exp (v * t ^ 2 / (2 * (1 - c * t)))) c := by
      fun_prop (disch := assumption)
    exact ge_of_tendsto (hcont.mono_left nhdsWithin_le_nhds)
      ((hev hct).mono fun c' hc' ↦ (h c' hc'.1).4 t ht hc'.2)

protected lemma comp {Ω' : Type*} [MeasurableSpace Ω'] {ν : Measure Ω'} {T : Ω' → Ω}
    (h : HasSubgammaMGF Y v c μ) (hT : MeasurePreserving T ν μ) :
    HasSubgammaMGF (fun x ↦ Y (T x)) v c ν := by
  obtain ⟨hT, rfl⟩ := hT
  exact ⟨h.1, h.2, fun t ht hct ↦ (h.3 t ht hct).comp_measurable hT, fun t ht hct ↦
    (mgf_map hT.aemeasurable (h.3 t ht hct).aestronglyMeasurable).ge.trans (h.4 t ht hct)⟩

/-- An average of sub-gamma variables is sub-gamma, whatever their joint law. -/
lemma average {κ : Type*} [Fintype κ] [Nonempty κ] {Y : κ → Ω → ℝ} (hY : ∀ j, Measurable (Y j))
    (h : ∀ j, HasSubgammaMGF (Y j) v c μ) :
    HasSubgammaMGF (fun x ↦ (∑ j, Y j x) / Fintype.card κ) v c μ := by
  have hN : (0 : ℝ) < Fintype.card κ := Nat.cast_pos.2 Fintype.card_pos
  have hle (t : ℝ) (x : Ω) : exp (t * ((∑ j, Y j x) / Fintype.card κ)) ≤
      (∑ j, exp (t * Y j x)) / Fintype.card κ := by
    have := convexOn_exp.map_sum_le (t := .univ) (w := fun _ : κ ↦ (Fintype.card κ : ℝ)⁻¹)
      (p := fun j ↦ t * Y j x) (fun _ _ ↦ by positivity) (by simp) (by simp)
    simpa only [smul_eq_mul, ← Finset.mul_sum, inv_mul_eq_div, ← Finset.sum_div, mul_div_assoc]
      using this
  have hint t ht hct := (integrable_finsetSum .univ fun j _ ↦ (h j).3 t ht hct).div_const
    (Fintype.card κ : ℝ)
  obtain ⟨j₀⟩ := ‹Nonempty κ›
  refine ⟨(h j₀).1, (h j₀).2, fun t ht hct ↦ ?_, fun t ht hct ↦ ?_⟩
  · exact (hint t ht hct).mono' (Measurable.aestronglyMeasurable (by fun_prop))
      (.of_forall fun x ↦ (abs_exp _).trans_le (hle t x))
  · refine (integral_mono_of_nonneg (.of_forall fun _ ↦ exp_nonneg _) (hint t ht hct)
      (.of_forall (hle t))).trans ?_
    rw [integral_div, integral_finsetSum _ fun j _ ↦ (h j).3 t ht hct, div_le_iff₀' hN,
      ← nsmul_eq_mul]
    exact Finset.sum_le_card_nsmul _ _ _ fun j _ ↦ (h j).4 t ht hct

variable [IsProbabilityMeasure μ]

/-- Chernoff's bound at the best parameter. -/
lemma measureReal_ge_le (h : HasSubgammaMGF Y v c μ) (hL : 0 < L) (hr : √(2 * v * L) + c * L < r) :
    μ.real {x | r ≤ Y x} ≤ exp (-L) := by
  obtain ⟨w, rfl⟩ : ∃ w, r = w * L + c * L := ⟨r / L - c, by field_simp; ring⟩
  have hr := lt_of_add_lt_add_right hr
  have hwL := (sqrt_nonneg _).trans_lt hr
  have hw : 0 < w := pos_of_mul_pos_left hwL hL.le
  have hv : v ≤ w ^ 2 * L / 2 := le_of_mul_le_mul_right (by linarith [(sqrt_lt' hwL).1 hr]) hL
  have hc := h.scale_nonneg
  have ht : 0 < 2 / (w + 2 * c) := by positivity
  have heq : 1 - c * (2 / (w + 2 * c)) = w / (w + 2 * c) := by field_simp; ring
  have hct : c * (2 / (w + 2 * c)) < 1 := sub_pos.1 (by rw [heq]; positivity)
  refine (measure_ge_le_exp_mul_mgf _ ht.le (h.3 _ ht hct)).trans <|
    (mul_le_mul_of_nonneg_left ((h.mono hv).4 _ ht hct) (exp_nonneg _)).trans_eq ?_
  rw [← exp_add, heq]
  congr 1
  field_simp
  ring

/-- With probability at least `1 - δ`, a sub-gamma variable is at most
`√(2 * v * log (1 / δ)) + c * log (1 / δ)`. -/
theorem failsWithProbLE (h : HasSubgammaMGF Y v c μ) (hδ : 0 < δ) :
    FailsWithProbLE μ δ fun x ↦ Y x ≤ √(2 * v * log (1 / δ)) + c * log (1 / δ) := by
  obtain hδ₁ | hδ₁ := le_or_gt 1 δ
  · exact .of_one_le hδ₁
  simp only [FailsWithProbLE, not_le]
  refine measure_gt_le_of_forall_gt fun r hr ↦
    (ENNReal.le_ofReal_iff_toReal_le (measure_ne_top _ _) hδ.le).2 ?_
  exact (h.measureReal_ge_le (log_one_div_pos hδ hδ₁) hr).trans_eq (exp_neg_log_one_div hδ)

/-- Beyond any level higher than that of `HasSubgammaMGF.failsWithProbLE`, the bound is strict. -/
lemma measureReal_gt_lt (h : HasSubgammaMGF Y v c μ) (hδ : 0 < δ)
    (hr : √(2 * v * log (1 / δ)) + c * log (1 / δ) < r) : μ.real {x | r < Y x} < δ := by
  have hcont : ContinuousAt (fun δ ↦ √(2 * v * log (1 / δ)) + c * log (1 / δ)) δ := by
    fun_prop (disch := positivity)
  obtain ⟨ε, hεδ, hε, hεr⟩ := ((eventually_gt_nhds hδ).and (hcont.eventually_lt_const hr)).exists_lt
  exact ((failsWithProbLE_le_iff hε.le).1
    ((h.failsWithProbLE hε).mono fun _ hx ↦ hx.trans hεr.le)).trans_lt hεδ

/-- The tail of a sub-gamma variable, in Bernstein's form. -/
theorem measureReal_gt_le (h : HasSubgammaMGF Y v c μ) (ht : 0 ≤ t) :
    μ.real {x | t < Y x} ≤ exp (-t ^ 2 / (2 * v + 2 * c * t)) := by
  have hv := h.variance_nonneg
  have hc := h.scale_nonneg
  obtain h₀ | hpos := (by positivity : 0 ≤ 2 * v + 2 * c * t).eq_or_lt
  · simp [← h₀]
  obtain rfl | ht := ht.eq_or_lt
  · simp
  obtain ⟨L, hL⟩ : ∃ L, t ^ 2 / (2 * v + 2 * c * t) = L := ⟨_, rfl⟩
  have hL₀ : 0 ≤ L := by rw [← hL]; positivity
  have hLt := (div_eq_iff hpos.ne').1 hL
  have hcL : c * L ≤ t / 2 := le_of_mul_le_mul_right (by linarith [mul_nonneg hv hL₀]) ht
  have hsqrt : √(2 * v * L) ≤ t - c * L :=
    sqrt_le_iff.2 ⟨by linarith, by linarith [sq_nonneg (c * L)]⟩
  rw [neg_div, hL, ← failsWithProbLE_le_iff (exp_nonneg _)]
  refine (h.failsWithProbLE (exp_pos (-L))).mono fun x hx ↦ ?_
  rw [one_div, log_inv, log_exp, neg_neg] at hx
  linarith

end HasSubgammaMGF

end Concentration
