module

public import WeakInteractions.Estimator.Defs
public import WeakInteractions.Examples.Additive
public import WeakInteractions.Examples.Tilting

/-!
# The free energy of the Gibbs algorithm

## Main definitions

* `WeakInteractions.energy l β x`: `-β` times the empirical risk, as a function of the model.
* `WeakInteractions.freeEnergy ρ l β x`: the free energy of finitely many models.

## Main statements

* `WeakInteractions.hasWeakInteractions_logPartition`: for losses of range `R`, the free energy has
  `(β R, β² R²)`-weak interactions.

## References

* A. Maurer and M. Pontil, *Empirical bounds for functions with weak interactions* (2018)
-/

open Concentration Function MeasureTheory ProbabilityTheory Real Set

@[expose] public noncomputable section

namespace WeakInteractions

variable {X Ω : Type*} {n K : ℕ} {l : Ω → X → ℝ} {β lo hi : ℝ}

/-- The empirical risk of the model `ω`, times `-β`. -/
def energy (l : Ω → X → ℝ) (β : ℝ) (x : Fin n → X) (ω : Ω) : ℝ := -β * ((∑ i, l ω (x i)) / n)

/-- The free energy at inverse temperature `β` of `K` models with prior `ρ` and losses `l`. -/
def freeEnergy (ρ : Fin K → ℝ) (l : Fin K → X → ℝ) (β : ℝ) (x : Fin n → X) : ℝ :=
  log (∑ k, ρ k * exp (energy l β x k))

lemma energy_update (l : Ω → X → ℝ) (β : ℝ) (x : Fin n → X) (k : Fin n) (y y' : X) :
    energy l β (update x k y) = energy l β (update x k y') + fun ω ↦ β * (l ω y' - l ω y) / n := by
  ext ω
  simp only [energy, Pi.add_apply, ← sum_update_sub_sum_update (l ω) x k y' y]
  ring

lemma isSymmetric_freeEnergy (ρ : Fin K → ℝ) (l : Fin K → X → ℝ) (β : ℝ) :
    IsSymmetric (freeEnergy (n := n) ρ l β) := fun σ x ↦ by
  simp only [freeEnergy, energy, comp_apply, fun k ↦ Equiv.sum_comp σ fun i ↦ l k (x i)]

lemma measurable_freeEnergy [MeasurableSpace X] (ρ : Fin K → ℝ) {l : Fin K → X → ℝ}
    (hl : ∀ k, Measurable (l k)) (β : ℝ) : Measurable (freeEnergy (n := n) ρ l β) := by
  unfold freeEnergy energy
  fun_prop

variable [MeasurableSpace Ω]

lemma increment_mem_boundedBy (hβ : 0 ≤ β) (hm : ∀ z, Measurable (l · z))
    (hl : ∀ ω z, l ω z ∈ Icc lo hi) (y y' : X) :
    (fun ω ↦ β * (l ω y' - l ω y) / n) ∈ boundedBy Ω (β * (hi - lo) / n) := by
  refine ⟨(((hm y').sub (hm y)).const_mul β).div_const _, fun ω ↦ ?_⟩
  rw [abs_div, abs_mul, abs_of_nonneg hβ, Nat.abs_cast]
  gcongr β * ?_ / n
  exact abs_sub_le_of_mem_Icc (hl ω y') (hl ω y)

lemma bddMeasurable_energy (hm : ∀ z, Measurable (l · z)) (hl : ∀ ω z, l ω z ∈ Icc lo hi) (β : ℝ)
    (x : Fin n → X) : BddMeasurable (energy l β x) :=
  (BddMeasurable.const (-β)).mul <|
    .div_const (.sum _ fun i ↦ .of_mem_Icc (hm (x i)) (hl · (x i))) _

/-- For losses of range `R`, the free energy has `(β R, β² R²)`-weak interactions. -/
theorem hasWeakInteractions_logPartition (ρ : Measure Ω) [IsFiniteMeasure ρ] [NeZero ρ] (hn : 0 < n)
    (hβ : 0 ≤ β) (h : lo ≤ hi) (hm : ∀ z, Measurable (l · z)) (hl : ∀ ω z, l ω z ∈ Icc lo hi) :
    HasWeakInteractions (fun x : Fin n → X ↦ logPartition ρ (energy l β x)) (β * (hi - lo))
      (β ^ 2 * (hi - lo) ^ 2) := by
  refine hasWeakInteractions_comp_additive (S := {ψ | BddMeasurable ψ}) (Φ := logPartition ρ)
    (fun u ψ ↦ ∫ ω, u ω ∂ρ.tilted ψ) (fun u v ψ ↦ cov[u, v; ρ.tilted ψ]) hn
    (mul_nonneg hβ (sub_nonneg.2 h)) (by positivity)
    (fun _ hp _ hq a b _ _ _ ↦ bddMeasurable_add_smul ((BddMeasurable.const a).mul hp) hq b)
    (bddMeasurable_energy hm hl β) (increment_mem_boundedBy (n := n) hβ hm hl) (energy_update l β)
    (fun u hu ψ hψ ↦ ?_) fun u hu v hv ψ hψ ↦ ?_ <;> have := isProbabilityMeasure_tilted_of_bdd ρ hψ
  · exact ⟨abs_integral_le_of_abs_le hu.2, hasDerivAt_logPartition hψ (bddMeasurable_of_mem hu)⟩
  · exact ⟨(abs_covariance_le hu hv).trans_eq (by ring),
      hasDerivAt_integral_tilted hψ (bddMeasurable_of_mem hv) (bddMeasurable_of_mem hu)⟩

/-- The constants of the free energy of finitely many models. -/
theorem hasWeakInteractions_freeEnergy {ρ : Fin K → ℝ} {l : Fin K → X → ℝ} (hn : 0 < n) (hK : 0 < K)
    (hβ : 0 ≤ β) (h : lo ≤ hi) (hρ : ∀ k, 0 < ρ k) (hl : ∀ k z, l k z ∈ Icc lo hi) :
    HasWeakInteractions (freeEnergy (n := n) ρ l β) (β * (hi - lo)) (β ^ 2 * (hi - lo) ^ 2) := by
  obtain ⟨ν, _, hν⟩ : ∃ ν : Measure (Fin K), IsFiniteMeasure ν ∧ ∀ k, ν.real {k} = ρ k :=
    ⟨∑ k, (ρ k).toNNReal • Measure.dirac k, inferInstance, fun k ↦ by
      simp [Measure.real, Pi.single_apply, (hρ k).le]⟩
  have : NeZero ν := ⟨fun h0 ↦ (hρ ⟨0, hK⟩).ne (by simp [← hν, h0])⟩
  have key := hasWeakInteractions_logPartition ν hn hβ h (fun _ ↦ .of_discrete) hl
  simp only [logPartition, integral_fintype .of_finite, hν] at key
  exact key

end WeakInteractions
