module

public import Concentration.Additive

/-!
# Tools for showing that a statistic has weak interactions

## Main statements

* `WeakInteractions.hasWeakInteractions_of_le`: the two bounds that have to be checked.
* `WeakInteractions.hasWeakInteractions_comp`: transforming each observation keeps the constants.
* `WeakInteractions.hasWeakInteractions_mean`: the mean of a function of range `R` has
  `(R, 0)`-weak interactions.

## References

* A. Maurer and M. Pontil, *Empirical bounds for functions with weak interactions* (2018)
-/

open Concentration Finset Function

public section

namespace WeakInteractions

variable {X Y A E : Type*} [SeminormedAddCommGroup E] {n : ℕ} {f : (Fin n → X) → E} {a b R : ℝ}
  {k l : Fin n}

lemma hasWeakInteractions_of_le (hn : 0 < n) (ha : 0 ≤ a) (hb : 0 ≤ b)
    (h₁ : ∀ (k : Fin n) (y y' : X) x, ‖diff k y y' f x‖ ≤ a / n)
    (h₂ : ∀ k l : Fin n, k ≠ l → ∀ (y y' z z' : X) x,
      ‖diff l z z' (diff k y y' f) x‖ ≤ b / n ^ 2) : HasWeakInteractions f a b := by
  refine hasWeakInteractions_fin_iff.2 (seminormsLE_fin_iff.2
    ⟨by positivity, by positivity, h₁, fun k l hkl y y' z z' x ↦ ?_⟩)
  rw [← le_div_iff₀' (Nat.cast_pos.2 hn), div_div, ← sq]
  exact h₂ k l hkl y y' z z' x

lemma norm_diff_le (h : HasWeakInteractions f a b) (k : Fin n) (y y' : X) (x : Fin n → X) :
    ‖diff k y y' f x‖ ≤ a / n :=
  (hasWeakInteractions_fin_iff.1 h).norm_diff_le k y y' x

lemma norm_diff_diff_le (h : HasWeakInteractions f a b) (hkl : k ≠ l) (y y' z z' : X)
    (x : Fin n → X) : ‖diff l z z' (diff k y y' f) x‖ ≤ b / n ^ 2 := by
  simpa only [Fintype.card_fin, div_div, sq] using h.seminormsLE.norm_diff_diff_le hkl y y' z z' x

lemma diff_comp (T : Y → X) (k : Fin n) (y y' : Y) :
    diff k y y' (fun x : Fin n → Y ↦ f (T ∘ x)) = fun x ↦ diff k (T y) (T y') f (T ∘ x) :=
  funext fun _ ↦ by simp only [diff, comp_update]

/-- Transforming each observation keeps the constants. -/
lemma hasWeakInteractions_comp (h : HasWeakInteractions f a b) (T : Y → X) :
    HasWeakInteractions (fun x : Fin n → Y ↦ f (T ∘ x)) a b := by
  refine ⟨h.seminormsLE.1, h.seminormsLE.2, fun k y y' x ↦ ?_, fun k l hkl y y' z z' x ↦ ?_⟩
  · rw [diff_comp]
    exact h.seminormsLE.3 ..
  · rw [diff_comp, diff_comp]
    exact h.seminormsLE.4 k l hkl ..

lemma diff_finsetSum (s : Finset A) (g : A → (Fin n → X) → E) (k : Fin n) (y y' : X) :
    diff k y y' (fun x ↦ ∑ j ∈ s, g j x) = fun x ↦ ∑ j ∈ s, diff k y y' (g j) x :=
  funext fun _ ↦ (sum_sub_distrib ..).symm

lemma diff_div_const (g : (Fin n → X) → ℝ) (c : ℝ) (k : Fin n) (y y' : X) :
    diff k y y' (fun x ↦ g x / c) = fun x ↦ diff k y y' g x / c :=
  funext fun _ ↦ (sub_div ..).symm

lemma diff_diff_comm (hkl : k ≠ l) (y y' z z' : X) (x : Fin n → X) :
    diff l z z' (diff k y y' f) x = diff k y y' (diff l z z' f) x := by
  simp only [diff, update_comm hkl]
  exact sub_sub_sub_comm ..

/-- The form of `hasWeakInteractions_of_le` for a real function divided by a normalizer. -/
lemma hasWeakInteractions_div {g : (Fin n → X) → ℝ} {N : ℝ} (hn : 0 < n) (hN : 0 < N) (ha : 0 ≤ a)
    (hb : 0 ≤ b) (h₁ : ∀ (k : Fin n) (y y' : X) x, ‖diff k y y' g x‖ ≤ a / n * N)
    (h₂ : ∀ k l : Fin n, k ≠ l → ∀ (y y' z z' : X) x,
      ‖diff l z z' (diff k y y' g) x‖ ≤ b / n ^ 2 * N) :
    HasWeakInteractions (fun x ↦ g x / N) a b := by
  refine hasWeakInteractions_of_le hn ha hb ?_ ?_ <;>
    simpa only [diff_div_const, norm_div, Real.norm_of_nonneg hN.le, div_le_iff₀ hN]

lemma sum_update_sub_sum_update (g : X → E) (x : Fin n → X) (k : Fin n) (y y' : X) :
    ∑ i, g (update x k y i) - ∑ i, g (update x k y' i) = g y - g y' :=
  congrFun (diff_sum_apply (fun _ ↦ g) k y y') x

/-- The mean of a function of range `R` has `(R, 0)`-weak interactions. -/
theorem hasWeakInteractions_mean {g : X → ℝ} (hn : 0 < n) (hR : 0 ≤ R)
    (hg : ∀ y y', |g y - g y'| ≤ R) :
    HasWeakInteractions (fun x : Fin n → X ↦ (∑ i, g (x i)) / n) R 0 := by
  have hn' : (0 : ℝ) < n := Nat.cast_pos.2 hn
  refine hasWeakInteractions_div hn hn' hR le_rfl (fun k y y' x ↦ ?_) fun k l _ y y' z z' x ↦ ?_
  · rw [diff, sum_update_sub_sum_update, div_mul_cancel₀ _ hn'.ne']
    exact hg y y'
  · simp only [diff, sum_update_sub_sum_update, sub_self, norm_zero, zero_div, zero_mul, le_refl]

lemma mean_mem_Icc {u : Fin n → ℝ} {lo hi : ℝ} (hn : 0 < n) (h : ∀ i, u i ∈ Set.Icc lo hi) :
    (∑ i, u i) / n ∈ Set.Icc lo hi := by
  have hn' : (0 : ℝ) < n := Nat.cast_pos.2 hn
  rw [Set.mem_Icc, le_div_iff₀' hn', div_le_iff₀' hn']
  exact ⟨by simpa using sum_le_sum (s := univ) fun i _ ↦ (h i).1,
    by simpa using sum_le_sum (s := univ) fun i _ ↦ (h i).2⟩

lemma abs_sub_le_of_mem_Icc {lo hi y z : ℝ} (hy : y ∈ Set.Icc lo hi) (hz : z ∈ Set.Icc lo hi) :
    |y - z| ≤ hi - lo :=
  abs_sub_le_of_le_of_le hy.1 hy.2 hz.1 hz.2

end WeakInteractions
