module

public import Mathlib.Algebra.BigOperators.Field
public import Mathlib.Analysis.Normed.Module.Basic
public import Mathlib.Tactic.Positivity.Finset

/-!
# The Lasso

An observation is a pair `(response, features)`, with the supremum norm.

## Main definitions

* `XuMannorRobust.absoluteError`, `XuMannorRobust.lassoObjective`, `XuMannorRobust.IsLassoSolution`.

## Main statements

* `XuMannorRobust.exists_isLassoSolution`: the objective has a minimizer.
* `XuMannorRobust.IsLassoSolution.sum_abs_le`: every minimizer has `ℓ¹` norm at most `Y / (2 * c)`,
  where `Y` is the mean squared response.
* `XuMannorRobust.IsLassoSolution.abs_absoluteError_sub_le`: Lemma 3 of Xu and Mannor, with half the
  printed data-dependent term.

## References

* H. Xu and S. Mannor, *Robustness and Generalization*, Machine Learning 86 (2012)
-/

open Filter Set Topology

@[expose] public noncomputable section

namespace XuMannorRobust

variable {ι : Type*} {n : ℕ} {c : ℝ} {s : Fin n → ℝ × (ι → ℝ)} {w : ι → ℝ}

/-- The mean squared response. -/
def meanSquare (s : Fin n → ℝ × (ι → ℝ)) : ℝ := (∑ i, (s i).1 ^ 2) / n

theorem meanSquare_nonneg (s : Fin n → ℝ × (ι → ℝ)) : 0 ≤ meanSquare s := by
  unfold meanSquare
  positivity

variable [Fintype ι]

/-- The absolute error of the linear predictor `w` at `z = (response, features)`. -/
def absoluteError (w : ι → ℝ) (z : ℝ × (ι → ℝ)) : ℝ := |z.1 - ∑ j, w j * z.2 j|

/-- The objective that the Lasso minimizes. -/
def lassoObjective (c : ℝ) (s : Fin n → ℝ × (ι → ℝ)) (w : ι → ℝ) : ℝ :=
  (∑ i, absoluteError w (s i) ^ 2) / n + c * ∑ j, |w j|

/-- `w` is one of the minimizers of the Lasso objective. -/
def IsLassoSolution (c : ℝ) (s : Fin n → ℝ × (ι → ℝ)) (w : ι → ℝ) : Prop :=
  ∀ w', lassoObjective c s w ≤ lassoObjective c s w'

theorem continuous_absoluteError (w : ι → ℝ) : Continuous (absoluteError w) := by
  unfold absoluteError
  fun_prop

theorem absoluteError_le (w : ι → ℝ) (z : ℝ × (ι → ℝ)) :
    absoluteError w z ≤ (1 + ∑ j, |w j|) * ‖z‖ := by
  rw [add_mul, one_mul, Finset.sum_mul]
  refine (abs_sub _ _).trans <| add_le_add (norm_fst_le z) <|
    (Finset.abs_sum_le_sum_abs _ _).trans <| Finset.sum_le_sum fun j _ ↦ ?_
  rw [abs_mul]
  exact mul_le_mul_of_nonneg_left ((norm_le_pi_norm z.2 j).trans (norm_snd_le z)) (abs_nonneg _)

/-- The absolute error is Lipschitz in the observation, with constant `1 + ‖w‖₁`. -/
theorem abs_absoluteError_sub_le (w : ι → ℝ) (z z' : ℝ × (ι → ℝ)) :
    |absoluteError w z - absoluteError w z'| ≤ (1 + ∑ j, |w j|) * dist z z' := by
  rw [dist_eq_norm]
  refine (abs_abs_sub_abs_le_abs_sub _ _).trans (le_of_eq_of_le ?_ (absoluteError_le w (z - z')))
  simp only [absoluteError, Prod.fst_sub, Prod.snd_sub, Pi.sub_apply, mul_sub,
    Finset.sum_sub_distrib]
  rw [sub_sub_sub_comm]

/-- The Lasso objective has a minimizer. -/
theorem exists_isLassoSolution (hc : 0 < c) (s : Fin n → ℝ × (ι → ℝ)) :
    ∃ w, IsLassoSolution c s w := by
  have hcont : Continuous (lassoObjective c s) := by
    unfold lassoObjective absoluteError
    fun_prop
  refine hcont.exists_forall_le_of_isBounded 0 <|
    isBounded_iff_forall_norm_le.2 ⟨lassoObjective c s 0 / c, fun w hw ↦ ?_⟩
  have h : ‖w‖ ≤ ∑ j, |w j| := (pi_norm_le_iff_of_nonneg (by positivity)).2 fun j ↦
    Finset.single_le_sum (fun j _ ↦ abs_nonneg (w j)) (Finset.mem_univ j)
  exact h.trans <| (le_div_iff₀' hc).2 <| le_trans (le_add_of_nonneg_left (by positivity)) hw

/-- Along the ray through `w` the mean squared error is a quadratic polynomial. -/
theorem exists_quadratic_mean_sq (s : Fin n → ℝ × (ι → ℝ)) (w : ι → ℝ) :
    ∃ a b : ℝ, ∀ τ : ℝ,
      (∑ i, absoluteError (τ • w) (s i) ^ 2) / n = meanSquare s - 2 * τ * a + τ ^ 2 * b := by
  refine ⟨(∑ i, (s i).1 * ∑ j, w j * (s i).2 j) / n, (∑ i, (∑ j, w j * (s i).2 j) ^ 2) / n,
    fun τ ↦ ?_⟩
  have (i : Fin n) : absoluteError (τ • w) (s i) ^ 2 = (s i).1 ^ 2 -
      2 * τ * ((s i).1 * ∑ j, w j * (s i).2 j) + τ ^ 2 * (∑ j, w j * (s i).2 j) ^ 2 := by
    simp only [absoluteError, sq_abs, Pi.smul_apply, smul_eq_mul, mul_assoc, ← Finset.mul_sum]
    ring
  simp only [this, Finset.sum_add_distrib, Finset.sum_sub_distrib, ← Finset.mul_sum, meanSquare]
  ring

namespace IsLassoSolution

/-- The `ℓ¹` norm of a Lasso solution is at most half the bound in the proof of Lemma 3 of Xu and
Mannor. The solution is compared with its multiples `τ • w` as `τ` increases to `1`. -/
theorem sum_abs_le (hw : IsLassoSolution c s w) (hc : 0 < c) :
    ∑ j, |w j| ≤ meanSquare s / (2 * c) := by
  obtain ⟨a, b, hab⟩ := exists_quadratic_mean_sq s w
  have h (τ) (hτ : τ ∈ Ioo (0 : ℝ) 1) : c * ∑ j, |w j| ≤ 2 * a - (1 + τ) * b := by
    have h₁ := hab 1
    have h₂ := hw (τ • w)
    rw [one_smul] at h₁
    simp only [lassoObjective, h₁, hab τ, Pi.smul_apply, smul_eq_mul, abs_mul, abs_of_pos hτ.1,
      ← Finset.mul_sum] at h₂
    exact le_of_mul_le_mul_left (by linarith) (sub_pos.2 hτ.2)
  have h₁ : c * ∑ j, |w j| ≤ 2 * a - (1 + 1) * b :=
    ge_of_tendsto (f := fun τ ↦ 2 * a - (1 + τ) * b) (Continuous.continuousWithinAt (by fun_prop))
      (mem_of_superset (Ioo_mem_nhdsLT one_pos) h)
  have h₂ : 0 ≤ meanSquare s - 2 * 2 * a + 2 ^ 2 * b := le_of_le_of_eq (by positivity) (hab 2)
  rw [le_div_iff₀ (by positivity)]
  linarith

/-- Lemma 3 of Xu and Mannor, with half the printed data-dependent term. -/
protected theorem abs_absoluteError_sub_le (hw : IsLassoSolution c s w) (hc : 0 < c)
    (z z' : ℝ × (ι → ℝ)) :
    |absoluteError w z - absoluteError w z'| ≤ (1 + meanSquare s / (2 * c)) * dist z z' :=
  (abs_absoluteError_sub_le w z z').trans <|
    mul_le_mul_of_nonneg_right (add_le_add le_rfl (hw.sum_abs_le hc)) dist_nonneg

end IsLassoSolution

end XuMannorRobust
