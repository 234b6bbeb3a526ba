module

public import Concentration.EfronStein
public import WeakInteractions.Examples.FreeEnergy
public import WeakInteractions.Examples.LStatistic
public import WeakInteractions.Examples.Parameters

/-!
# The ranges to which the intervals are cut

An interval keeps its coverage when it is cut to the values that its parameter can take. For the
mean, the variance, Gini's mean difference and Kendall's `τₐ`, those are part of the claim. Here are
the others.

## Main statements

* `WeakInteractions.integral_integral_mem_Icc`, `WeakInteractions.integral_vStatistic_mem_Icc`:
  kernels.
* `WeakInteractions.integral_lStatistic_mem_Icc`: L-statistics.
* `WeakInteractions.integral_freeEnergy_mem_Icc`: the free energy.
* `WeakInteractions.sqrt_variance_le`: the standard deviation of a statistic.
-/

open Concentration Function MeasureTheory ProbabilityTheory Real Set

public section

namespace WeakInteractions

variable {n : ℕ} {lo hi A B : ℝ}

/-! ### The values of the statistics -/

/-- **Abel's inequality**: against decreasing factors, only the partial sums of `w` matter. -/
lemma sum_mul_le_of_antitone {w d : Fin n → ℝ} {R : ℝ} (hR : 0 ≤ R) (hd : Antitone d)
    (hdR : ∀ i, d i ∈ Icc 0 R) (hw : ∀ j : ℕ, ∑ i : Fin n with i.val < j, w i ≤ B) :
    ∑ i, w i * d i ≤ R * B := by
  have hB : 0 ≤ B := by simpa using hw 0
  induction n generalizing R B with
  | zero => simpa using mul_nonneg hR hB
  | succ n ih =>
    have hw' (j : ℕ) : ∑ i : Fin n with i.val < j, w i.succ ≤ B - w 0 := by
      simpa [Finset.sum_filter, Fin.sum_univ_succ, le_sub_iff_add_le'] using hw (j + 1)
    have h := ih (d := fun i ↦ d i.succ) (hdR 0).1 (hd.comp_monotone Fin.strictMono_succ.monotone)
      (fun i ↦ ⟨(hdR _).1, hd (Fin.zero_le _)⟩) hw' (by simpa using hw' 0)
    rw [Fin.sum_univ_succ]
    linarith [mul_le_mul_of_nonneg_right (hdR 0).2 hB]

lemma lStatistic_mem_Icc {w x : Fin n → ℝ} (h : lo ≤ hi) (hx : ∀ i, x i ∈ Icc lo hi)
    (hw : ∀ j : ℕ, ∑ i : Fin n with i.val < j, w i ∈ Icc A B) :
    lStatistic w x ∈ Icc (hi * ∑ i, w i - (hi - lo) * B) (hi * ∑ i, w i - (hi - lo) * A) := by
  have key {w : Fin n → ℝ} {B : ℝ} := sum_mul_le_of_antitone (w := w) (B := B)
    (d := fun i ↦ hi - x (Tuple.sort x i)) (sub_nonneg.2 h)
    (fun _ _ hij ↦ sub_le_sub_left (Tuple.monotone_sort x hij) hi)
    fun i ↦ ⟨sub_nonneg.2 (hx _).2, sub_le_sub_left (hx _).1 hi⟩
  have h₁ := key fun j ↦ (hw j).2
  have h₂ := key (w := fun i ↦ -w i) (B := -A) fun j ↦ by simpa using (hw j).1
  simp only [neg_mul, Finset.sum_neg_distrib, mul_sub (w _), Finset.sum_sub_distrib,
    ← Finset.sum_mul] at h₁ h₂
  rw [lStatistic]
  constructor <;> linarith

variable {X : Type*} {κ : X → X → ℝ} {K : ℕ} {ρ : Fin K → ℝ} {l : Fin K → X → ℝ} {β : ℝ}

lemma vStatistic_mem_Icc (hn : 0 < n) (h : ∀ y z, κ y z ∈ Icc lo hi) (x : Fin n → X) :
    vStatistic κ x ∈ Icc lo hi := by
  simpa only [vStatistic, sq, ← Finset.sum_div, div_div] using
    mean_mem_Icc hn fun i ↦ mean_mem_Icc hn fun j ↦ h (x i) (x j)

lemma freeEnergy_mem_Icc (hn : 0 < n) (hK : 0 < K) (hβ : 0 ≤ β) (hρ : ∀ k, 0 < ρ k)
    (hl : ∀ k z, l k z ∈ Icc lo hi) (x : Fin n → X) :
    freeEnergy ρ l β x ∈ Icc (log (∑ k, ρ k) - β * hi) (log (∑ k, ρ k) - β * lo) := by
  have : Nonempty (Fin K) := ⟨⟨0, hK⟩⟩
  have hmono {u v : Fin K → ℝ} (h : ∀ k, v k ≤ u k) :
      log (∑ k, ρ k * exp (-β * u k)) ≤ log (∑ k, ρ k * exp (-β * v k)) :=
    log_le_log (Finset.sum_pos (fun k _ ↦ mul_pos (hρ k) (exp_pos _)) Finset.univ_nonempty) <|
      Finset.sum_le_sum fun k _ ↦ mul_le_mul_of_nonneg_left
        (exp_le_exp.2 (mul_le_mul_of_nonpos_left (h k) (neg_nonpos.2 hβ))) (hρ k).le
  have hconst (c : ℝ) : log (∑ k, ρ k) - β * c = log (∑ k, ρ k * exp (-β * c)) := by
    rw [← Finset.sum_mul, log_mul (Finset.sum_pos (fun k _ ↦ hρ k) Finset.univ_nonempty).ne'
      (exp_ne_zero _), log_exp, neg_mul, sub_eq_add_neg]
  have h (k : Fin K) := mean_mem_Icc hn fun i ↦ hl k (x i)
  rw [hconst, hconst]
  exact ⟨hmono fun k ↦ (h k).2, hmono fun k ↦ (h k).1⟩

/-! ### The parameters -/

variable [MeasurableSpace X] {μ : Measure X} [IsProbabilityMeasure μ]

/-- The mean of a kernel at two independent draws lies in the range of the kernel. -/
theorem integral_integral_mem_Icc (hκ : Measurable (uncurry κ)) (h : ∀ y z, κ y z ∈ Icc lo hi) :
    ∫ y, ∫ z, κ y z ∂μ ∂μ ∈ Icc lo hi :=
  integral_mem_Icc (hκ.stronglyMeasurable.integral_prod_right (ν := μ)).aemeasurable <|
    ae_of_all _ fun y ↦ integral_mem_Icc hκ.of_uncurry_left.aemeasurable (ae_of_all _ (h y))

/-- The expectation of a V-statistic lies in the range of its kernel. -/
theorem integral_vStatistic_mem_Icc (hn : 0 < n) (hκ : Measurable (uncurry κ))
    (h : ∀ y z, κ y z ∈ Icc lo hi) :
    ∫ x : Fin n → X, vStatistic κ x ∂Measure.pi (fun _ ↦ μ) ∈ Icc lo hi :=
  integral_mem_Icc (measurable_vStatistic hκ).aemeasurable (ae_of_all _ (vStatistic_mem_Icc hn h))

/-- The range of an expected L-statistic, if the partial sums of its weights lie in `[A, B]`. -/
theorem integral_lStatistic_mem_Icc {μ : Measure ℝ} [IsProbabilityMeasure μ] {w : Fin n → ℝ}
    (hμ : ∀ᵐ z ∂μ, z ∈ Icc lo hi) (hw : ∀ j : ℕ, ∑ i : Fin n with i.val < j, w i ∈ Icc A B) :
    ∫ x, lStatistic w x ∂Measure.pi (fun _ ↦ μ) ∈
      Icc (hi * ∑ i, w i - (hi - lo) * B) (hi * ∑ i, w i - (hi - lo) * A) :=
  integral_mem_Icc (measurable_lStatistic w).aemeasurable <|
    (ae_forall_eval hμ n).mono fun _ hx ↦ lStatistic_mem_Icc (le_of_ae_mem_Icc hμ) hx hw

/-- The range of the expected free energy. -/
theorem integral_freeEnergy_mem_Icc (hn : 0 < n) (hK : 0 < K) (hβ : 0 ≤ β) (hρ : ∀ k, 0 < ρ k)
    (hm : ∀ k, Measurable (l k)) (hl : ∀ k z, l k z ∈ Icc lo hi) :
    ∫ x : Fin n → X, freeEnergy ρ l β x ∂Measure.pi (fun _ ↦ μ) ∈
      Icc (log (∑ k, ρ k) - β * hi) (log (∑ k, ρ k) - β * lo) :=
  integral_mem_Icc (measurable_freeEnergy ρ hm β).aemeasurable
    (ae_of_all _ (freeEnergy_mem_Icc hn hK hβ hρ hl))

/-- Under `(a, b)`-weak interactions the standard deviation is at most `a / (2 * √n)`. -/
theorem sqrt_variance_le {f : (Fin n → X) → ℝ} {a b : ℝ} (hn : 0 < n) (hf : Measurable f)
    (h : HasWeakInteractions f a b) : √Var[f; Measure.pi fun _ ↦ μ] ≤ a / (2 * √n) := by
  have ha := (h.nonneg hn).1
  rw [hasWeakInteractions_fin_iff] at h
  refine sqrt_le_iff.2 ⟨by positivity, (variance_le_efronStein (h.bddMeasurable hf)).trans <|
    (h.efronStein_le_card_mul hf).trans_eq ?_⟩
  rw [div_pow a (2 * _), mul_pow, sq_sqrt n.cast_nonneg, Fintype.card_fin]
  field

end WeakInteractions
