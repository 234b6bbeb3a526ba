module

public import Concentration.SelfBounding.Defs
public import Mathlib.Algebra.BigOperators.Field
public import Mathlib.Algebra.Order.Chebyshev
public import WeakInteractions.Estimator.Defs

/-!
# The variance estimator is self-bounding

When the observation `r` changes, a term of the estimator that involves `r` can drop to zero, and
any other term moves by a mixed difference of `f`. We bound the two contributions separately.

The constants differ from those in Section 5.1 of Maurer and Pontil, which are refuted in
`WeakInteractions.Errata.SelfBound`.

## Main statements

* `WeakInteractions.isSelfBounding_estimator`: the constant is `2 * (M + J) ^ 2`.
* `WeakInteractions.estimator_sub_update_le`: one observation moves the estimator by at most
  `M * (M + J)`.
-/

open Concentration Finset Function

public section

namespace WeakInteractions

/-- Minkowski's inequality, for two families whose sums of squares are bounded on one scale. -/
lemma sum_add_sq_le {ι : Type*} [Fintype ι] {p q : ι → ℝ} {M J s : ℝ} (hM : 0 ≤ M) (hJ : 0 ≤ J)
    (hs : 0 ≤ s) (hp : ∑ i, p i ^ 2 ≤ M ^ 2 * s) (hq : ∑ i, q i ^ 2 ≤ J ^ 2 * s) :
    ∑ i, (p i + q i) ^ 2 ≤ (M + J) ^ 2 * s := by
  have h : ∑ i, p i * q i ≤ M * J * s := le_of_sq_le_sq ((sum_mul_sq_le_sq_mul_sq ..).trans <|
    (mul_le_mul hp hq (by positivity) (by positivity)).trans_eq (by ring)) (by positivity)
  simp only [add_sq, sum_add_distrib, mul_assoc, ← mul_sum]
  linarith

private lemma sum_sum_eq_add {n : ℕ} (b : Fin (n + 1) → Fin (n + 1) → ℝ) (r : Fin (n + 1))
    (hr : b r r = 0) : ∑ j, ∑ i, b j i =
      ∑ i, (b r i + b i r) + ∑ p : Fin n × Fin n, b (r.succAbove p.1) (r.succAbove p.2) := by
  simp only [Fin.sum_univ_succAbove _ r, sum_add_distrib, Fintype.sum_prod_type, hr]
  ring

variable {X : Type*} {n : ℕ} {f : (Fin n → X) → ℝ} {M J : ℝ} (x : Fin (n + 1) → X)

/-- The part of the estimator that involves the observation `r`. -/
private noncomputable def touching (f : (Fin n → X) → ℝ) (r : Fin (n + 1)) : ℝ :=
  (∑ i, (exchangeDiff f x r i ^ 2 + exchangeDiff f x i r ^ 2)) / (2 * (n + 1))

/-- The most that the observation `r` can lower the rest of the estimator. -/
private noncomputable def missing (f : (Fin n → X) → ℝ) (J : ℝ) (r : Fin (n + 1)) : ℝ :=
  J / n / (n + 1) * ∑ p : Fin n × Fin n, |exchangeDiff f x (r.succAbove p.1) (r.succAbove p.2)|

private lemma estimator_eq_touching_add (r : Fin (n + 1)) : estimator f x = touching x f r +
    (∑ p : Fin n × Fin n, exchangeDiff f x (r.succAbove p.1) (r.succAbove p.2) ^ 2) /
      (2 * (n + 1)) := by
  rw [estimator_eq_sum, sum_sum_eq_add _ r (by simp), add_div, touching]

private lemma touching_nonneg (r : Fin (n + 1)) : 0 ≤ touching x f r := by
  unfold touching
  positivity

private lemma touching_le (h : SeminormsLE f M J) (r : Fin (n + 1)) : touching x f r ≤ M ^ 2 := by
  rw [touching, div_le_iff₀ (by positivity)]
  refine (sum_le_sum fun i _ ↦
    add_le_add (exchangeDiff_sq_le h x r i) (exchangeDiff_sq_le h x i r)).trans_eq ?_
  rw [Fin.sum_const, nsmul_eq_mul, Nat.cast_succ]
  ring

private lemma sum_touching_sq_le (h : SeminormsLE f M J) :
    ∑ r, touching x f r ^ 2 ≤ M ^ 2 * (2 * estimator f x) := by
  have hsum : ∑ r, touching x f r = 2 * estimator f x := by
    simp only [touching, ← sum_div, sum_add_distrib, estimator_eq_sum]
    rw [sum_comm (f := fun r i ↦ exchangeDiff f x i r ^ 2)]
    ring
  rw [← hsum, mul_sum]
  exact sum_le_sum fun r _ ↦ (sq _).trans_le
    (mul_le_mul_of_nonneg_right (touching_le x h r) (touching_nonneg x r))

private lemma missing_le (hn : 0 < n) (h : SeminormsLE f M J) (r : Fin (n + 1)) :
    missing x f J r ≤ M * J := by
  have hM := h.left_nonneg
  have hJ := h.right_nonneg
  calc _ ≤ J / n / n * ∑ _p : Fin n × Fin n, M := by
        unfold missing
        gcongr
        exacts [by linarith, abs_exchangeDiff_le h x _ _]
    _ = M * J := by
        simp only [sum_const, card_univ, Fintype.card_prod, Fintype.card_fin, nsmul_eq_mul,
          Nat.cast_mul]
        field_simp

private lemma sum_missing_sq_le (hn : 0 < n) :
    ∑ r, missing x f J r ^ 2 ≤ J ^ 2 * (2 * estimator f x) := by
  have h r : missing x f J r ^ 2 ≤
      (J / n / (n + 1)) ^ 2 * (n * n * (estimator f x * (2 * (n + 1)))) := by
    rw [missing, mul_pow]
    refine mul_le_mul_of_nonneg_left (sq_sum_le_card_mul_sum_sq.trans ?_) (sq_nonneg _)
    simp only [sq_abs, card_univ, Fintype.card_prod, Fintype.card_fin, Nat.cast_mul]
    refine mul_le_mul_of_nonneg_left ((div_le_iff₀ (by positivity)).1 ?_) (by positivity)
    linarith [estimator_eq_touching_add (f := f) x r, touching_nonneg (f := f) x r]
  refine (sum_le_sum fun r _ ↦ h r).trans_eq ?_
  rw [Fin.sum_const, nsmul_eq_mul, Nat.cast_succ]
  field_simp

private lemma sq_le_sq_add {a b γ : ℝ} (h : |a - b| ≤ γ) : a ^ 2 ≤ b ^ 2 + 2 * γ * |a| := by
  linarith [le_of_abs_le ((abs_mul a _).trans_le (mul_le_mul_of_nonneg_left h (abs_nonneg a))),
    sq_nonneg (a - b)]

private lemma estimator_sub_update_le_add (h : SeminormsLE f M J) (r : Fin (n + 1)) (y : X) :
    estimator f x - estimator f (update x r y) ≤ touching x f r + missing x f J r := by
  have hle := div_le_div_of_nonneg_right (sum_le_sum (s := univ) fun (p : Fin n × Fin n) _ ↦
    sq_le_sq_add (abs_exchangeDiff_sub_le h x (r.succAbove_ne p.1) (r.succAbove_ne p.2) y))
    (by positivity : (0 : ℝ) ≤ 2 * (n + 1))
  rw [sum_add_distrib, ← mul_sum, add_div, mul_div_right_comm,
    mul_div_mul_left _ _ two_ne_zero] at hle
  rw [estimator_eq_touching_add x r, estimator_eq_touching_add (update x r y) r, missing]
  linarith [touching_nonneg (f := f) (update x r y) r]

/-- One observation moves the estimator by at most `M * (M + J)`. -/
theorem estimator_sub_update_le (hn : 0 < n) (h : SeminormsLE f M J) (r : Fin (n + 1)) (y : X) :
    estimator f x - estimator f (update x r y) ≤ M * (M + J) := by
  linarith [estimator_sub_update_le_add x h r y, touching_le x h r, missing_le x hn h r]

/-- The estimator is self-bounding. -/
theorem isSelfBounding_estimator (hn : 0 < n) (h : SeminormsLE f M J) :
    IsSelfBounding (estimator f) (2 * (M + J) ^ 2) :=
  ⟨by positivity, estimator_nonneg, fun x ↦ ⟨_, estimator_sub_update_le_add x h,
    (sum_add_sq_le h.1 h.2 (mul_nonneg zero_le_two (estimator_nonneg x)) (sum_touching_sq_le x h)
      (sum_missing_sq_le x hn)).trans_eq (by ring)⟩⟩

end WeakInteractions
