module

public import Mathlib.Data.Nat.Choose.Cast
public import WeakInteractions.Examples.Basic

/-!
# V- and U-statistics of any order

A difference in one argument sees only the terms in which that argument occurs, and a mixed
difference only those in which both occur. It remains to count them. The kernels may depend on the
tuple of indices and need not be symmetric.

## Main statements

* `WeakInteractions.hasWeakInteractions_sum_tuples`: V-statistics.
* `WeakInteractions.hasWeakInteractions_sum_strictMono`: U-statistics.

## References

* A. Maurer and M. Pontil, *Empirical bounds for functions with weak interactions* (2018)
-/

open Concentration Finset Function

public section

namespace WeakInteractions

variable {X A : Type*} {n m : ℕ} {κ : (Fin m → Fin n) → (Fin m → X) → ℝ} {R : ℝ}
  {s : Finset (Fin m → Fin n)}

lemma diff_eq_zero_of_notMem {j : Fin m → Fin n} {k : Fin n} (hk : k ∉ univ.image j)
    (g : (Fin m → X) → ℝ) (y y' : X) : diff k y y' (fun x : Fin n → X ↦ g (x ∘ j)) = fun _ ↦ 0 := by
  have h (p : Fin m) : j p ≠ k := fun h ↦ hk (h ▸ mem_image_of_mem j (mem_univ p))
  ext x
  simp only [diff, update_comp_eq_of_forall_ne _ _ h, sub_self]

lemma norm_sum_le_card_filter_mul {s : Finset A} {g : A → ℝ} (p : A → Prop) [DecidablePred p]
    (h0 : ∀ j, ¬p j → g j = 0) (h : ∀ j, ‖g j‖ ≤ R) : ‖∑ j ∈ s, g j‖ ≤ #{j ∈ s | p j} * R := by
  rw [← sum_filter_of_ne (p := p) fun j _ ↦ not_imp_comm.1 (h0 j), ← nsmul_eq_mul, ← sum_const]
  exact norm_sum_le_of_le _ fun j _ ↦ h j

/-- The counting lemma: `a / n` and `b / n ^ 2` bound the shares of the terms in which one and two
given observations occur. -/
theorem hasWeakInteractions_of_card_le {N a b : ℝ} (hn : 0 < n) (hN : 0 < N) (hR : 0 ≤ R)
    (ha : 0 ≤ a) (hb : 0 ≤ b) (hκ : ∀ j x x', |κ j x - κ j x'| ≤ R)
    (h₁ : ∀ k, (#{j ∈ s | {k} ⊆ univ.image j} : ℝ) * n ≤ a * N)
    (h₂ : ∀ k l, k ≠ l → (#{j ∈ s | {k, l} ⊆ univ.image j} : ℝ) * n ^ 2 ≤ b * N) :
    HasWeakInteractions (fun x : Fin n → X ↦ (∑ j ∈ s, κ j (x ∘ j)) / N) (R * a) (2 * R * b) := by
  refine hasWeakInteractions_div hn hN (by positivity) (by positivity) (fun k y y' x ↦ ?_)
    fun k l hkl y y' z z' x ↦ ?_ <;> simp only [diff_finsetSum]
  · refine (norm_sum_le_card_filter_mul (R := R) (fun j ↦ {k} ⊆ univ.image j)
      (fun j hj ↦ ?_) fun j ↦ by exact hκ ..).trans ?_
    · rw [diff_eq_zero_of_notMem (mt singleton_subset_iff.2 hj)]
    · rw [div_mul_eq_mul_div, le_div_iff₀ (by positivity)]
      linarith [mul_le_mul_of_nonneg_left (h₁ k) hR]
  · refine (norm_sum_le_card_filter_mul (R := R + R) (fun j ↦ {k, l} ⊆ univ.image j)
      (fun j hj ↦ ?_) fun j ↦ by exact norm_sub_le_of_le (hκ ..) (hκ ..)).trans ?_
    · rw [insert_subset_iff, singleton_subset_iff, not_and_or] at hj
      obtain hj | hj := hj
      · rw [diff_eq_zero_of_notMem hj, diff_const]
      · rw [diff_diff_comm hkl, diff_eq_zero_of_notMem hj, diff_const]
    · rw [div_mul_eq_mul_div, le_div_iff₀ (by positivity)]
      linarith [mul_le_mul_of_nonneg_left (h₂ k l hkl) hR]

/-! ### V-statistics -/

lemma card_piFinset_mul_pow (S : Finset (Fin m)) (c : Fin m → Fin n) :
    #(Fintype.piFinset fun p ↦ if p ∈ S then {c p} else univ) * n ^ #S = n ^ m := by
  rw [Fintype.card_piFinset, ← prod_const, ← Fintype.prod_ite_mem S, ← prod_mul_distrib]
  refine (prod_congr rfl (g := fun _ ↦ n) fun p _ ↦ ?_).trans (by simp)
  split_ifs <;> simp

/-- A union bound over the ways of prescribing `r` entries of a tuple. -/
lemma card_mul_pow_le {r : ℕ} (t : Finset A) (S : A → Finset (Fin m)) (c : A → Fin m → Fin n)
    (hS : ∀ b ∈ t, #(S b) = r) (h : ∀ j ∈ s, ∃ b ∈ t, ∀ p ∈ S b, j p = c b p) :
    #s * n ^ r ≤ #t * n ^ m := by
  have hsub : s ⊆ t.biUnion fun b ↦ Fintype.piFinset fun p ↦ if p ∈ S b then {c b p} else univ := by
    intro j hj
    obtain ⟨b, hb, h⟩ := h j hj
    refine mem_biUnion.2 ⟨b, hb, Fintype.mem_piFinset.2 fun p ↦ ?_⟩
    split_ifs with hp
    exacts [mem_singleton.2 (h p hp), mem_univ _]
  refine (Nat.mul_le_mul_right _ ((card_le_card hsub).trans card_biUnion_le)).trans_eq ?_
  rw [sum_mul]
  exact sum_const_nat fun b hb ↦ hS b hb ▸ card_piFinset_mul_pow (S b) (c b)

/-- A V-statistic of order `m`, with kernels of range `R`. -/
theorem hasWeakInteractions_sum_tuples (hn : 0 < n) (hm : 1 ≤ m) (hR : 0 ≤ R)
    (hκ : ∀ j x x', |κ j x - κ j x'| ≤ R) :
    HasWeakInteractions (fun x : Fin n → X ↦ (∑ j, κ j (x ∘ j)) / n ^ m) (R * m)
      (2 * R * (m * (m - 1))) := by
  refine hasWeakInteractions_of_card_le hn (by positivity) hR m.cast_nonneg
    (mul_nonneg m.cast_nonneg (by simpa using hm)) hκ (fun k ↦ ?_) fun k l hkl ↦ ?_
  · have h := card_mul_pow_le (s := {j : Fin m → Fin n | {k} ⊆ univ.image j}) (r := 1) univ
      (fun p ↦ {p}) (fun _ _ ↦ k) (by simp) (by simp)
    rw [pow_one, card_fin] at h
    exact_mod_cast h
  · have h := card_mul_pow_le (s := {j : Fin m → Fin n | {k, l} ⊆ univ.image j}) (r := 2)
      univ.offDiag (fun p ↦ {p.1, p.2}) (fun p q ↦ if q = p.1 then k else l)
      (fun p hp ↦ card_pair (mem_offDiag.1 hp).2.2) fun j hj ↦ by
        obtain ⟨⟨p, rfl⟩, q, rfl⟩ : (∃ p, j p = k) ∧ ∃ q, j q = l := by
          simpa [insert_subset_iff] using hj
        have hpq := ne_of_apply_ne j hkl
        exact ⟨(p, q), by simpa using hpq, by simp [hpq.symm]⟩
    rw [offDiag_card, card_fin, ← Nat.mul_sub_one] at h
    rw [← Nat.cast_pred hm]
    exact_mod_cast h

/-! ### U-statistics -/

lemma card_filter_subset_image_mul_choose_le (hs : ∀ j ∈ s, StrictMono j) (T : Finset (Fin n)) :
    #{j ∈ s | T ⊆ univ.image j} * n.choose #T ≤ n.choose m * m.choose #T := by
  have hcard (j) (hj : j ∈ s) : #(univ.image j) = m := by
    rw [card_image_of_injective _ (hs j hj).injective, card_fin]
  obtain he | ⟨j₀, hj₀⟩ := ({j ∈ s | T ⊆ univ.image j} : Finset _).eq_empty_or_nonempty
  · simp [he]
  have hT : #T ≤ m := (card_le_card (mem_filter.1 hj₀).2).trans (hcard _ (mem_filter.1 hj₀).1).le
  have h := card_filter_powersetCard_subset T univ m (subset_univ T) hT
  rw [card_fin] at h
  rw [Nat.choose_mul hT, mul_comm, ← h]
  refine Nat.mul_le_mul_left _ (card_le_card_of_injOn (fun j ↦ univ.image j) (fun j hj ↦ ?_)
    fun i hi j hj hij ↦ ?_)
  · obtain ⟨hj, hT⟩ := mem_filter.1 hj
    exact mem_filter.2 ⟨mem_powersetCard.2 ⟨subset_univ _, hcard j hj⟩, hT⟩
  · refine ((hs i (mem_filter.1 hi).1).range_inj (hs j (mem_filter.1 hj).1)).1 ?_
    simpa using coe_inj.2 hij

/-- A U-statistic of order `m`, with kernels of range `R`. It may omit some of the tuples. -/
theorem hasWeakInteractions_sum_strictMono (hn : 1 < n) (hm : 1 ≤ m) (hmn : m ≤ n) (hR : 0 ≤ R)
    (hs : ∀ j ∈ s, StrictMono j) (hκ : ∀ j x x', |κ j x - κ j x'| ≤ R) :
    HasWeakInteractions (fun x : Fin n → X ↦ (∑ j ∈ s, κ j (x ∘ j)) / n.choose m) (R * m)
      (2 * R * (m * (m - 1) * n / (n - 1))) := by
  have hn' : (0 : ℝ) < n - 1 := by simpa using hn
  have hm' : (0 : ℝ) ≤ m - 1 := by simpa using hm
  have h (T : Finset (Fin n)) := (Nat.cast_le (α := ℝ)).2
    (card_filter_subset_image_mul_choose_le hs T)
  simp only [Nat.cast_mul] at h
  refine hasWeakInteractions_of_card_le (by omega) (Nat.cast_pos.2 (Nat.choose_pos hmn)) hR
    m.cast_nonneg (by positivity) hκ (fun k ↦ ?_) fun k l hkl ↦ ?_
  · simpa only [card_singleton, Nat.choose_one_right, mul_comm (m : ℝ)] using h {k}
  · have h₂ := mul_le_mul_of_nonneg_left (h {k, l}) n.cast_nonneg
    rw [card_pair hkl, Nat.cast_choose_two, Nat.cast_choose_two] at h₂
    rw [div_mul_eq_mul_div, le_div_iff₀ hn']
    linarith

end WeakInteractions
