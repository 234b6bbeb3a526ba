module

public import Mathlib.MeasureTheory.Integral.Layercake
public import Mathlib.Probability.CDF

/-!
# Quantiles and truncated means

Lower quantiles and truncated means of a law on `[0, ∞)`. For such a law the value `0` that the
quantile takes at level `0` is the natural one. At level `1` the quantile is meaningful only for a
bounded law; `Concentration.ReachesLevel` covers this and the levels below `1` at once.

## Main definitions

* `Concentration.quantile`, `Concentration.truncatedMean`.

## Main statements

* `Concentration.quantile_le_iff`: the Galois property.
* `Concentration.truncatedMean_eq_integral`: the truncated mean is the area between the level and
  the distribution function.
* `Concentration.quantile_le_add`, `Concentration.truncatedMean_le_add`: comparison of two laws
  whose distribution functions are ordered up to a shift of the argument and of the level.
* `Concentration.quantile_mono`, `Concentration.truncatedMean_mono`: monotonicity in the level.
* `Concentration.quantile_le_of_dominated`, `Concentration.truncatedMean_le_of_dominated`:
  monotonicity in the stochastic order.
-/

open Filter MeasureTheory ProbabilityTheory Set Topology

@[expose] public noncomputable section

namespace Concentration

/-- The lower `β`-quantile of a law on `ℝ`. It is `0` at level `0`. -/
def quantile (ν : Measure ℝ) (β : ℝ) : ℝ := sInf {c | β ≤ ν.real (Iic c)}

/-- What the lowest `β` of the mass of `ν` contributes to its mean. -/
def truncatedMean (ν : Measure ℝ) (β : ℝ) : ℝ :=
  (∫ x in Iio (quantile ν β), x ∂ν) + (β - ν.real (Iio (quantile ν β))) * quantile ν β

/-- The distribution function of `ν` reaches the level `β`, so that the quantile is finite. -/
def ReachesLevel (ν : Measure ℝ) (β : ℝ) : Prop := ∃ c, β ≤ ν.real (Iic c)

variable {ν ν' : Measure ℝ} {β β' x ε : ℝ}

theorem quantile_of_nonpos (hβ : β ≤ 0) : quantile ν β = 0 := by
  simp [quantile, hβ.trans measureReal_nonneg]

theorem nonneg_of_measureReal_Iic_pos (hν : ∀ᵐ x ∂ν, 0 ≤ x) (h : 0 < ν.real (Iic x)) : 0 ≤ x := by
  by_contra! hx
  have : ν (Iic x) = 0 := measure_mono_null (fun y hy ↦ (lt_of_le_of_lt hy hx).not_ge) (ae_iff.1 hν)
  simp [measureReal_def, this] at h

theorem quantile_nonneg (hν : ∀ᵐ x ∂ν, 0 ≤ x) (β : ℝ) : 0 ≤ quantile ν β := by
  rcases le_or_gt β 0 with hβ | hβ
  · exact (quantile_of_nonpos hβ).ge
  · exact Real.sInf_nonneg fun x hx ↦ nonneg_of_measureReal_Iic_pos hν (hβ.trans_le hx)

theorem quantile_le (hν : ∀ᵐ x ∂ν, 0 ≤ x) (hx : 0 ≤ x) (h : β ≤ ν.real (Iic x)) :
    quantile ν β ≤ x := by
  rcases le_or_gt β 0 with hβ | hβ
  · exact (quantile_of_nonpos hβ).trans_le hx
  · exact csInf_le ⟨0, fun y hy ↦ nonneg_of_measureReal_Iic_pos hν (hβ.trans_le hy)⟩ h

variable [IsProbabilityMeasure ν] [IsProbabilityMeasure ν']

theorem reachesLevel_of_lt_one (hβ : β < 1) : ReachesLevel ν β := by
  simpa only [ReachesLevel, cdf_eq_real] using ((tendsto_cdf_atTop ν).eventually_const_le hβ).exists

theorem reachesLevel_of_ae_le (hβ : β ≤ 1) (h : ∀ᵐ y ∂ν, y ≤ x) : ReachesLevel ν β :=
  ⟨x, by simpa [measureReal_def, (mem_ae_iff_prob_eq_one measurableSet_Iic).1 h]⟩

/-- The distribution function is continuous from the right. -/
theorem le_measureReal_Iic_of_forall_gt (h : ∀ y > x, β ≤ ν.real (Iic y)) :
    β ≤ ν.real (Iic x) := by
  simp only [← cdf_eq_real] at h ⊢
  exact ge_of_tendsto (((cdf ν).right_continuous x).mono Ioi_subset_Ici_self)
    (eventually_nhdsWithin_of_forall h)

theorem ReachesLevel.le_measureReal_Iic (h : ReachesLevel ν β) (hx : quantile ν β ≤ x) :
    β ≤ ν.real (Iic x) :=
  le_measureReal_Iic_of_forall_gt fun _ hy ↦
    let ⟨_, hc, hcy⟩ := exists_lt_of_csInf_lt h (hx.trans_lt hy)
    le_trans hc (measureReal_mono (Iic_subset_Iic.2 hcy.le))

/-- The **Galois property** of the quantile and the distribution function. -/
theorem quantile_le_iff (hν : ∀ᵐ x ∂ν, 0 ≤ x) (hβ : 0 < β) (h : ReachesLevel ν β) :
    quantile ν β ≤ x ↔ β ≤ ν.real (Iic x) :=
  ⟨h.le_measureReal_Iic,
    fun hx ↦ quantile_le hν (nonneg_of_measureReal_Iic_pos hν (hβ.trans_le hx)) hx⟩

theorem monotone_measureReal_Iic : Monotone fun x ↦ ν.real (Iic x) :=
  fun _ _ h ↦ measureReal_mono (Iic_subset_Iic.2 h)

theorem intervalIntegrable_sub_measureReal_Iic {a b : ℝ} :
    IntervalIntegrable (fun x ↦ β - ν.real (Iic x)) volume a b :=
  intervalIntegrable_const.sub monotone_measureReal_Iic.intervalIntegrable

/-- The layer cake formula for the shortfall below `x`. -/
theorem setIntegral_Iio_sub (hν : ∀ᵐ x ∂ν, 0 ≤ x) (hx : 0 ≤ x) :
    ∫ y in Iio x, x - y ∂ν = ∫ t in 0..x, ν.real (Iic t) := by
  have hb : ∀ᵐ y ∂ν.restrict (Iio x), x - y ∈ Icc 0 x := by
    filter_upwards [ae_restrict_of_ae hν, ae_restrict_mem measurableSet_Iio] with y h₀ h₁
    exact ⟨sub_nonneg.2 (le_of_lt h₁), sub_le_self x h₀⟩
  rw [(Integrable.of_mem_Icc 0 x (by fun_prop) hb).integral_eq_integral_Ioc_meas_le (M := x)
    (hb.mono fun _ h ↦ h.1) (hb.mono fun _ h ↦ h.2)]
  trans ∫ t in 0..x, ν.real (Iic (x - t))
  · rw [intervalIntegral.integral_of_le hx]
    refine setIntegral_congr_fun measurableSet_Ioc fun t ht ↦ ?_
    simp only [measureReal_restrict_apply' measurableSet_Iio]
    congr 1
    grind
  · simp [intervalIntegral.integral_comp_sub_left fun t ↦ ν.real (Iic t)]

/-- The truncated mean is the area between the level and the distribution function. -/
theorem truncatedMean_eq_integral (hν : ∀ᵐ x ∂ν, 0 ≤ x) (β : ℝ) :
    truncatedMean ν β = ∫ t in 0..quantile ν β, β - ν.real (Iic t) := by
  have hi : Integrable (fun y ↦ y) (ν.restrict (Iio (quantile ν β))) := by
    refine .of_mem_Icc 0 (quantile ν β) aemeasurable_id ?_
    filter_upwards [ae_restrict_of_ae hν, ae_restrict_mem measurableSet_Iio] with y h₀ h₁
    exact ⟨h₀, le_of_lt h₁⟩
  rw [intervalIntegral.integral_sub intervalIntegrable_const
    monotone_measureReal_Iic.intervalIntegrable, ← setIntegral_Iio_sub hν (quantile_nonneg hν β),
    integral_sub (integrable_const _) hi, truncatedMean, setIntegral_const,
    intervalIntegral.integral_const, smul_eq_mul, smul_eq_mul]
  ring

theorem integral_le_truncatedMean (hν : ∀ᵐ x ∂ν, 0 ≤ x) (hx : x ∈ Icc 0 (quantile ν β)) :
    ∫ t in 0..x, β - ν.real (Iic t) ≤ truncatedMean ν β := by
  rw [truncatedMean_eq_integral hν, ← sub_nonneg, intervalIntegral.integral_interval_sub_left
    intervalIntegrable_sub_measureReal_Iic intervalIntegrable_sub_measureReal_Iic]
  refine intervalIntegral.integral_zero.ge.trans <| intervalIntegral.integral_mono_on_of_le_Ioo hx.2
    intervalIntegrable_const intervalIntegrable_sub_measureReal_Iic fun t ht ↦ ?_
  by_contra! h
  exact ht.2.not_ge (quantile_le hν (hx.1.trans ht.1.le) (sub_neg.1 h).le)

theorem truncatedMean_nonneg (hν : ∀ᵐ x ∂ν, 0 ≤ x) (β : ℝ) : 0 ≤ truncatedMean ν β := by
  simpa only [intervalIntegral.integral_same] using
    integral_le_truncatedMean hν ⟨le_rfl, quantile_nonneg hν β⟩

/-! ### Comparison of two laws -/

omit [IsProbabilityMeasure ν'] in
/-- If, after a shift by `ε`, the distribution function of `ν'` is as close to the level `β'` as
that of `ν` is to `β`, then the quantiles are ordered up to `ε`. -/
theorem quantile_le_add (hν : ∀ᵐ x ∂ν, 0 ≤ x) (hν' : ∀ᵐ x ∂ν', 0 ≤ x) (hβ : ReachesLevel ν β)
    (hε : 0 ≤ ε) (h : ∀ x, β' - ν'.real (Iic (x + ε)) ≤ β - ν.real (Iic x)) :
    quantile ν' β' ≤ quantile ν β + ε :=
  quantile_le hν' (add_nonneg (quantile_nonneg hν β) hε) <| by
    linarith [h (quantile ν β), hβ.le_measureReal_Iic le_rfl]

/-- Under the hypothesis of `quantile_le_add`, the truncated means are ordered up to `β' * ε`. -/
theorem truncatedMean_le_add (hν : ∀ᵐ x ∂ν, 0 ≤ x) (hν' : ∀ᵐ x ∂ν', 0 ≤ x)
    (hβ : ReachesLevel ν β) (hε : 0 ≤ ε) (hβ' : 0 ≤ β')
    (h : ∀ x, β' - ν'.real (Iic (x + ε)) ≤ β - ν.real (Iic x)) :
    truncatedMean ν' β' ≤ truncatedMean ν β + β' * ε := by
  have hi {a b : ℝ} := intervalIntegrable_sub_measureReal_Iic (ν := ν') (β := β') (a := a) (b := b)
  have head {x : ℝ} (hx : 0 ≤ x) : ∫ t in 0..x, β' - ν'.real (Iic t) ≤ β' * x :=
    (intervalIntegral.integral_mono_on hx hi intervalIntegrable_const
      fun _ _ ↦ sub_le_self β' measureReal_nonneg).trans_eq (by simp [mul_comm])
  rw [truncatedMean_eq_integral hν']
  rcases le_total (quantile ν' β') ε with hq | hq
  · linarith [head (quantile_nonneg hν' β'), truncatedMean_nonneg hν β,
      mul_le_mul_of_nonneg_left hq hβ']
  have tail := intervalIntegral.integral_mono_on (sub_nonneg.2 hq)
    (Antitone.intervalIntegrable fun _ _ h ↦
      sub_le_sub_left (monotone_measureReal_Iic (add_le_add h le_rfl)) β')
    intervalIntegrable_sub_measureReal_Iic fun x _ ↦ h x
  rw [intervalIntegral.integral_comp_add_right (fun t ↦ β' - ν'.real (Iic t)), zero_add,
    sub_add_cancel] at tail
  rw [← intervalIntegral.integral_add_adjacent_intervals (b := ε) hi hi]
  linarith [head hε, integral_le_truncatedMean hν
    ⟨sub_nonneg.2 hq, sub_le_iff_le_add.2 (quantile_le_add hν hν' hβ hε h)⟩]

/-- The quantile is monotone in the level. -/
theorem quantile_mono (hν : ∀ᵐ x ∂ν, 0 ≤ x) (hβ : ReachesLevel ν β) (h : β' ≤ β) :
    quantile ν β' ≤ quantile ν β :=
  quantile_le hν (quantile_nonneg hν β) (h.trans (hβ.le_measureReal_Iic le_rfl))

/-- The truncated mean is monotone in the level. -/
theorem truncatedMean_mono (hν : ∀ᵐ x ∂ν, 0 ≤ x) (hβ : ReachesLevel ν β) (hβ' : 0 ≤ β')
    (h : β' ≤ β) : truncatedMean ν β' ≤ truncatedMean ν β := by
  simpa using truncatedMean_le_add hν hν hβ le_rfl hβ' fun x ↦ by simpa using h

theorem measureReal_Iic_le_of_dominated (h : ∀ a, ν'.real (Ici a) ≤ ν.real (Ici a)) (x : ℝ) :
    ν.real (Iic x) ≤ ν'.real (Iic x) := by
  refine le_measureReal_Iic_of_forall_gt fun y hy ↦ ?_
  have := h y
  simp only [← compl_Iio, probReal_compl_eq_one_sub measurableSet_Iio] at this
  linarith [measureReal_mono (μ := ν) (Iic_subset_Iio.2 hy),
    measureReal_mono (μ := ν') (Iio_subset_Iic_self (a := y))]

/-- The quantile is monotone in the stochastic order. -/
theorem quantile_le_of_dominated (hν : ∀ᵐ x ∂ν, 0 ≤ x) (hν' : ∀ᵐ x ∂ν', 0 ≤ x)
    (hβ : ReachesLevel ν β) (h : ∀ a, ν'.real (Ici a) ≤ ν.real (Ici a)) :
    quantile ν' β ≤ quantile ν β :=
  quantile_le hν' (quantile_nonneg hν β)
    ((hβ.le_measureReal_Iic le_rfl).trans (measureReal_Iic_le_of_dominated h _))

/-- The truncated mean is monotone in the stochastic order. -/
theorem truncatedMean_le_of_dominated (hν : ∀ᵐ x ∂ν, 0 ≤ x) (hν' : ∀ᵐ x ∂ν', 0 ≤ x)
    (hβ : ReachesLevel ν β) (hβ₀ : 0 ≤ β) (h : ∀ a, ν'.real (Ici a) ≤ ν.real (Ici a)) :
    truncatedMean ν' β ≤ truncatedMean ν β := by
  simpa using truncatedMean_le_add hν hν' hβ le_rfl hβ₀ fun x ↦
    sub_le_sub_left (by simpa using measureReal_Iic_le_of_dominated h x) β

end Concentration
