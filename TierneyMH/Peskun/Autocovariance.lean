module

public import Mathlib.Analysis.SpecificLimits.Normed

/-!
# Cesàro and Abel sums of the autocovariances of a reversible chain

For a reversible chain, the blocks `γ (2m) + 2 γ (2m + 1) + γ (2m + 2)` of the autocovariances `γ`
are nonnegative. Up to a small remainder, the variance of a sum and the Abel sum of `γ` are both
weighted sums of the blocks. So both converge in `[0, ∞]` to the sum of the blocks, and no spectral
measure is needed.

## Main definitions

* `TierneyMH.IsReversibleAutocov`: the three properties of `γ` that are used.
* `TierneyMH.fejerSum`, `TierneyMH.abelSum`, `TierneyMH.blockSum`.

## Main statements

* `TierneyMH.IsReversibleAutocov.tendsto_fejerSum`, `TierneyMH.IsReversibleAutocov.tendsto_abelSum`.
-/

open Filter Finset Topology
open scoped ENNReal

@[expose] public noncomputable section

namespace TierneyMH

section Weights

variable {ι : Type*} {l : Filter ι}

lemma tendsto_tsum_of_le {a : ℕ → ℝ≥0∞} {b : ι → ℕ → ℝ≥0∞}
    (hb : ∀ m, Tendsto (b · m) l (𝓝 (a m))) (hle : ∀ᶠ i in l, ∀ m, b i m ≤ a m) :
    Tendsto (fun i ↦ ∑' m, b i m) l (𝓝 (∑' m, a m)) := by
  refine tendsto_order.2 ⟨fun c hc ↦ ?_,
    fun c hc ↦ hle.mono fun i hi ↦ (ENNReal.tsum_le_tsum hi).trans_lt hc⟩
  rw [ENNReal.tsum_eq_iSup_sum, lt_iSup_iff] at hc
  obtain ⟨s, hs⟩ := hc
  filter_upwards [(tendsto_finsetSum s fun m _ ↦ hb m).eventually_const_lt hs] with i hi
  exact hi.trans_le (ENNReal.sum_le_tsum s)

/-- A sum of nonnegative terms with weights that tend to `1` from below, plus a vanishing
remainder, tends to the unweighted sum. -/
lemma tendsto_ofReal_of_hasSum {a : ℕ → ℝ} {w : ι → ℕ → ℝ} {F ρ : ι → ℝ} (ha : ∀ m, 0 ≤ a m)
    (hw : ∀ m, Tendsto (w · m) l (𝓝 1)) (hρ : Tendsto ρ l (𝓝 0))
    (h : ∀ᶠ i in l, (∀ m, w i m ∈ Set.Icc 0 1) ∧ 0 ≤ ρ i ∧
      HasSum (fun m ↦ w i m * a m) (F i - ρ i)) :
    Tendsto (fun i ↦ ENNReal.ofReal (F i)) l (𝓝 (∑' m, ENNReal.ofReal (a m))) := by
  have h₁ := tendsto_tsum_of_le (l := l) (a := fun m ↦ .ofReal (a m))
    (b := fun i m ↦ .ofReal (w i m * a m))
    (fun m ↦ ENNReal.tendsto_ofReal (by simpa using (hw m).mul_const (a m)))
    (h.mono fun i hi m ↦ ENNReal.ofReal_le_ofReal (mul_le_of_le_one_left (ha m) (hi.1 m).2))
  have h₂ := h₁.add (ENNReal.tendsto_ofReal hρ)
  rw [ENNReal.ofReal_zero, add_zero] at h₂
  refine h₂.congr' (h.mono fun i ⟨hw, hρ, hs⟩ ↦ ?_)
  have h0 (m : ℕ) : 0 ≤ w i m * a m := mul_nonneg (hw m).1 (ha m)
  dsimp only
  rw [← ENNReal.ofReal_tsum_of_nonneg h0 hs.summable, hs.tsum_eq,
    ← ENNReal.ofReal_add (hs.nonneg h0) hρ, sub_add_cancel]

end Weights

variable {γ : ℕ → ℝ} {t : ℝ}

/-- The `m`-th block of autocovariances. For a reversible chain it is `‖Hᵐ f + Hᵐ⁺¹ f‖ ^ 2`. -/
def block (γ : ℕ → ℝ) (m : ℕ) : ℝ := γ (2 * m) + 2 * γ (2 * m + 1) + γ (2 * m + 2)

/-- The sum of the blocks, in `[0, ∞]`. -/
def blockSum (γ : ℕ → ℝ) : ℝ≥0∞ := ∑' m, ENNReal.ofReal (block γ m)

/-- The variance of a sum of `n` consecutive terms of a sequence with autocovariances `γ`. -/
def fejerSum (γ : ℕ → ℝ) (n : ℕ) : ℝ := n * γ 0 + 2 * ∑ k ∈ Icc 1 n, (n - k : ℝ) * γ k

/-- The sum of `t ^ |k| * γ |k|` over all integers `k`. -/
def abelSum (γ : ℕ → ℝ) (t : ℝ) : ℝ := 2 * ∑' k, t ^ k * γ k - γ 0

/-- Properties of the autocovariances of a reversible chain. -/
structure IsReversibleAutocov (γ : ℕ → ℝ) : Prop where
  abs_le : ∀ k, |γ k| ≤ γ 0
  even_nonneg : ∀ m, 0 ≤ γ (2 * m)
  block_nonneg : ∀ m, 0 ≤ block γ m

lemma blockSum_geometric {c ρ : ℝ} (hc : 0 ≤ c) (hρ : ρ ^ 2 < 1) :
    blockSum (fun k ↦ ρ ^ k * c) = ENNReal.ofReal ((1 + ρ) ^ 2 * c / (1 - ρ ^ 2)) := by
  have hb (m : ℕ) : block (fun k ↦ ρ ^ k * c) m = (1 + ρ) ^ 2 * c * (ρ ^ 2) ^ m := by
    simp only [block]
    ring
  have hs := (hasSum_geometric_of_lt_one (sq_nonneg ρ) hρ).mul_left ((1 + ρ) ^ 2 * c)
  simp only [blockSum, hb]
  rw [← ENNReal.ofReal_tsum_of_nonneg (fun _ ↦ by positivity) hs.summable, hs.tsum_eq,
    div_eq_mul_inv]

/-! ### Finite sums -/

lemma fejerSum_succ (γ : ℕ → ℝ) (n : ℕ) :
    fejerSum γ (n + 1) = fejerSum γ n + γ 0 + 2 * ∑ k ∈ Icc 1 n, γ k := by
  simp only [fejerSum, sum_Icc_succ_top (Nat.le_add_left 1 n), Nat.cast_succ, sub_mul, add_mul,
    sum_sub_distrib, sum_add_distrib, one_mul]
  ring

lemma sum_sum_eq_fejerSum {C : ℕ → ℕ → ℝ} (hsymm : ∀ i j, C i j = C j i)
    (hC : ∀ i k, C i (i + k) = γ k) (n : ℕ) :
    ∑ i ∈ Icc 1 n, ∑ j ∈ Icc 1 n, C i j = fejerSum γ n := by
  induction n with
  | zero => simp [fejerSum]
  | succ n ih =>
    have h : ∑ i ∈ Icc 1 n, C i (n + 1) = ∑ k ∈ Icc 1 n, γ k := by
      refine sum_nbij' (n + 1 - ·) (n + 1 - ·) ?_ ?_ ?_ ?_ fun i hi ↦ ?_
      iterate 4 simp only [mem_Icc]; omega
      rw [← hC i, Nat.add_sub_cancel' (Nat.le_succ_of_le (mem_Icc.1 hi).2)]
    have h0 : C (n + 1) (n + 1) = γ 0 := hC (n + 1) 0
    simp only [sum_Icc_succ_top (Nat.le_add_left 1 n), sum_add_distrib, fejerSum_succ]
    rw [ih, sum_congr rfl fun j _ ↦ hsymm (n + 1) j, h, h0]
    ring

lemma sum_range_block (γ : ℕ → ℝ) (M : ℕ) :
    ∑ m ∈ range M, block γ m = γ 0 + 2 * ∑ k ∈ Icc 1 (2 * M), γ k - γ (2 * M) := by
  induction M with
  | zero => simp
  | succ M ih =>
    rw [sum_range_succ, ih, block, show 2 * (M + 1) = 2 * M + 1 + 1 from rfl,
      sum_Icc_succ_top (Nat.le_add_left 1 _), sum_Icc_succ_top (Nat.le_add_left 1 _)]
    ring

/-- What is left of `fejerSum γ n` after its blocks. -/
def fejerRemainder (γ : ℕ → ℝ) (n : ℕ) : ℝ := if n % 2 = 0 then γ 0 - γ n else γ 0

lemma fejerSum_succ_sub_fejerRemainder (γ : ℕ → ℝ) (n : ℕ) :
    fejerSum γ (n + 1) - fejerRemainder γ (n + 1) =
      fejerSum γ n - fejerRemainder γ n + ∑ m ∈ range ((n + 1) / 2), block γ m := by
  rw [fejerSum_succ, sum_range_block, fejerRemainder, fejerRemainder]
  by_cases h : n % 2 = 0
  · rw [if_pos h, if_neg (by omega), show 2 * ((n + 1) / 2) = n by omega]
    ring
  · rw [if_neg h, if_pos (by omega), show 2 * ((n + 1) / 2) = n + 1 by omega,
      sum_Icc_succ_top (Nat.le_add_left 1 n)]
    ring

lemma hasSum_fejerSum (γ : ℕ → ℝ) (n : ℕ) :
    HasSum (fun m ↦ (n - (2 * m + 1) : ℕ) * block γ m) (fejerSum γ n - fejerRemainder γ n) := by
  induction n with
  | zero => simp [fejerSum, fejerRemainder]
  | succ n ih =>
    have h : HasSum (fun m ↦ if m < (n + 1) / 2 then block γ m else 0)
        (∑ m ∈ range ((n + 1) / 2), if m < (n + 1) / 2 then block γ m else 0) :=
      hasSum_sum_of_ne_finset_zero fun m hm ↦ if_neg (mt mem_range.2 hm)
    rw [sum_congr rfl fun m hm ↦ if_pos (mem_range.1 hm)] at h
    rw [fejerSum_succ_sub_fejerRemainder]
    refine (ih.add h).congr_fun fun m ↦ ?_
    split_ifs with hm
    · rw [show n + 1 - (2 * m + 1) = n - (2 * m + 1) + 1 by omega, Nat.cast_succ, add_one_mul]
    · rw [show n + 1 - (2 * m + 1) = n - (2 * m + 1) by omega, add_zero]

lemma tendsto_natCast_sub_div (k : ℕ) :
    Tendsto (fun n : ℕ ↦ ((n - k : ℕ) : ℝ) / n) atTop (𝓝 1) := by
  have h := (tendsto_const_div_atTop_nhds_zero_nat (k : ℝ)).const_sub 1
  rw [sub_zero] at h
  refine h.congr' ((eventually_gt_atTop k).mono fun n hn ↦ ?_)
  dsimp only
  rw [Nat.cast_sub hn.le, sub_div, div_self (Nat.cast_ne_zero.2 (by omega))]

namespace IsReversibleAutocov

lemma fejerRemainder_mem (hγ : IsReversibleAutocov γ) (n : ℕ) :
    fejerRemainder γ n ∈ Set.Icc 0 (γ 0) := by
  unfold fejerRemainder
  split_ifs with h
  · obtain ⟨m, rfl⟩ := Nat.dvd_of_mod_eq_zero h
    exact ⟨sub_nonneg.2 (le_of_abs_le (hγ.abs_le _)), sub_le_self _ (hγ.even_nonneg m)⟩
  · exact ⟨hγ.even_nonneg 0, le_rfl⟩

/-- The variance per term converges in `[0, ∞]` to the sum of the blocks. -/
theorem tendsto_fejerSum (hγ : IsReversibleAutocov γ) :
    Tendsto (fun n ↦ ENNReal.ofReal (fejerSum γ n / n)) atTop (𝓝 (blockSum γ)) := by
  have h0 (n : ℕ) : 0 ≤ fejerRemainder γ n / n :=
    div_nonneg (hγ.fejerRemainder_mem n).1 n.cast_nonneg
  refine tendsto_ofReal_of_hasSum (ρ := fun n ↦ fejerRemainder γ n / n) hγ.block_nonneg
    (fun m ↦ tendsto_natCast_sub_div (2 * m + 1)) ?_ (.of_forall fun n ↦ ⟨fun m ↦ ?_, h0 n, ?_⟩)
  · exact squeeze_zero h0
      (fun n ↦ div_le_div_of_nonneg_right (hγ.fejerRemainder_mem n).2 n.cast_nonneg)
      (tendsto_const_div_atTop_nhds_zero_nat (γ 0))
  · exact ⟨by positivity, div_le_one_of_le₀ (Nat.cast_le.2 (Nat.sub_le _ _)) n.cast_nonneg⟩
  · simpa only [div_mul_eq_mul_div, sub_div] using (hasSum_fejerSum γ n).div_const (n : ℝ)

/-! ### Abel sums -/

lemma exists_hasSum_odd_pow (hγ : IsReversibleAutocov γ) (ht : t ∈ Set.Ico 0 1) (φ : ℕ → ℕ) :
    ∃ C, HasSum (fun m ↦ t ^ (2 * m + 1) * γ (φ m)) C ∧ (1 - t) * C ≤ γ 0 := by
  have hg := (hasSum_geometric_of_lt_one ht.1 ht.2).mul_right (γ 0)
  have hle (m : ℕ) : ‖t ^ (2 * m + 1) * γ (φ m)‖ ≤ t ^ m * γ 0 := by
    rw [norm_mul, norm_pow, Real.norm_of_nonneg ht.1]
    exact mul_le_mul (pow_le_pow_of_le_one ht.1 ht.2.le (by omega)) (hγ.abs_le _) (norm_nonneg _)
      (pow_nonneg ht.1 _)
  have hs := (hg.summable.of_norm_bounded hle).hasSum
  exact ⟨_, hs, (le_inv_mul_iff₀ (sub_pos.2 ht.2)).1
    (hasSum_le (fun m ↦ (Real.le_norm_self _).trans (hle m)) hs hg)⟩

lemma exists_hasSum_abelSum (hγ : IsReversibleAutocov γ) (ht : t ∈ Set.Ico 0 1) :
    ∃ ρ ∈ Set.Icc 0 ((1 - t) * γ 0),
      HasSum (fun m ↦ t ^ (2 * m + 1) * block γ m) (abelSum γ t - ρ) := by
  obtain ⟨O, hO, -⟩ := hγ.exists_hasSum_odd_pow ht fun m ↦ 2 * m + 1
  obtain ⟨C, hC, hle⟩ := hγ.exists_hasSum_odd_pow ht fun m ↦ 2 * (m + 1)
  have hC0 : 0 ≤ C := hC.nonneg fun m ↦ mul_nonneg (pow_nonneg ht.1 _) (hγ.even_nonneg _)
  have h1 : 0 ≤ 1 - t := sub_nonneg.2 ht.2.le
  have hE : HasSum (fun m ↦ t ^ (2 * m) * γ (2 * m)) (t ^ 0 * γ 0 + t * C) :=
    HasSum.zero_add (f := fun m ↦ t ^ (2 * m) * γ (2 * m))
      ((hC.mul_left t).congr_fun fun m ↦ by ring)
  have hsum : abelSum γ t - (1 - t) * (γ 0 - (1 - t) * C) =
      t * (t ^ 0 * γ 0 + t * C) + 2 * O + C := by
    rw [abelSum, (HasSum.even_add_odd (f := fun k ↦ t ^ k * γ k) hE hO).tsum_eq]
    ring
  refine ⟨(1 - t) * (γ 0 - (1 - t) * C), ⟨mul_nonneg h1 (sub_nonneg.2 hle),
    mul_le_mul_of_nonneg_left (sub_le_self _ (mul_nonneg h1 hC0)) h1⟩, hsum ▸ ?_⟩
  refine (((hE.mul_left t).add (hO.mul_left 2)).add hC).congr_fun fun m ↦ ?_
  rw [block, mul_add_one 2 m]
  ring

lemma abelSum_nonneg (hγ : IsReversibleAutocov γ) (ht : t ∈ Set.Ico 0 1) : 0 ≤ abelSum γ t := by
  obtain ⟨ρ, hρ, h⟩ := hγ.exists_hasSum_abelSum ht
  exact hρ.1.trans (sub_nonneg.1 (h.nonneg fun m ↦
    mul_nonneg (pow_nonneg ht.1 _) (hγ.block_nonneg m)))

/-- The Abel sums converge in `[0, ∞]` to the sum of the blocks. -/
theorem tendsto_abelSum (hγ : IsReversibleAutocov γ) :
    Tendsto (fun t ↦ ENNReal.ofReal (abelSum γ t)) (𝓝[<] 1) (𝓝 (blockSum γ)) := by
  choose! ρ hρ hs using fun t ↦ hγ.exists_hasSum_abelSum (t := t)
  have hI : ∀ᶠ t in 𝓝[<] (1 : ℝ), t ∈ Set.Ico 0 1 := Ico_mem_nhdsLT one_pos
  have hid : Tendsto (fun t : ℝ ↦ t) (𝓝[<] 1) (𝓝 1) := nhdsWithin_le_nhds
  refine tendsto_ofReal_of_hasSum (w := fun t m ↦ t ^ (2 * m + 1)) (ρ := ρ) hγ.block_nonneg
    (fun m ↦ by simpa using hid.pow (2 * m + 1)) ?_ (hI.mono fun t ht ↦
      ⟨fun m ↦ ⟨pow_nonneg ht.1 _, pow_le_one₀ ht.1 ht.2.le⟩, (hρ t ht).1, hs t ht⟩)
  exact squeeze_zero' (hI.mono fun t ht ↦ (hρ t ht).1) (hI.mono fun t ht ↦ (hρ t ht).2)
    (by simpa using (hid.const_sub 1).mul_const (γ 0))

end IsReversibleAutocov

end TierneyMH
