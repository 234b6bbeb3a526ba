module

public import Mathlib.Dynamics.Ergodic.MeasurePreserving
public import Mathlib.MeasureTheory.Measure.Real

/-!
# Statements that hold with high probability

`Concentration.FailsWithProbLE μ δ p` says that `p` holds with probability at least `1 - δ`. It is
phrased with the outer measure of the set where `p` fails, so `p` need not be measurable.
-/

open MeasureTheory

@[expose] public section

namespace Concentration

variable {Ω : Type*} [MeasurableSpace Ω] {μ : Measure Ω} {p q : Ω → Prop} {δ ε : ℝ}

/-- `p` fails on a set of outer measure at most `δ`. -/
def FailsWithProbLE (μ : Measure Ω) (δ : ℝ) (p : Ω → Prop) : Prop :=
  μ {x | ¬p x} ≤ ENNReal.ofReal δ

lemma failsWithProbLE_iff [IsFiniteMeasure μ] (hδ : 0 ≤ δ) :
    FailsWithProbLE μ δ p ↔ μ.real {x | ¬p x} ≤ δ :=
  ENNReal.le_ofReal_iff_toReal_le (measure_ne_top _ _) hδ

lemma failsWithProbLE_le_iff [IsFiniteMeasure μ] {f g : Ω → ℝ} (hδ : 0 ≤ δ) :
    FailsWithProbLE μ δ (fun x ↦ f x ≤ g x) ↔ μ.real {x | g x < f x} ≤ δ := by
  simp only [failsWithProbLE_iff hδ, not_le]

namespace FailsWithProbLE

lemma of_forall (h : ∀ x, p x) : FailsWithProbLE μ δ p := by simp [FailsWithProbLE, h]

lemma of_one_le [IsProbabilityMeasure μ] (hδ : 1 ≤ δ) : FailsWithProbLE μ δ p :=
  prob_le_one.trans (ENNReal.one_le_ofReal.2 hδ)

lemma mono (h : FailsWithProbLE μ δ p) (hpq : ∀ x, p x → q x) : FailsWithProbLE μ δ q :=
  (measure_mono fun x ↦ mt (hpq x)).trans h

lemma of_le (h : FailsWithProbLE μ δ p) (hδε : δ ≤ ε) : FailsWithProbLE μ ε p :=
  h.trans (ENNReal.ofReal_le_ofReal hδε)

/-- The **union bound**. -/
protected lemma and (hp : FailsWithProbLE μ δ p) (hq : FailsWithProbLE μ ε q) (hδ : 0 ≤ δ)
    (hε : 0 ≤ ε) : FailsWithProbLE μ (δ + ε) fun x ↦ p x ∧ q x := by
  simp only [FailsWithProbLE, not_and_or, ENNReal.ofReal_add hδ hε]
  exact (measure_union_le {x | ¬p x} {x | ¬q x}).trans (add_le_add hp hq)

/-- The union bound, with `δ` split evenly. -/
lemma and_half (hp : FailsWithProbLE μ (δ / 2) p) (hq : FailsWithProbLE μ (δ / 2) q) (hδ : 0 ≤ δ) :
    FailsWithProbLE μ δ fun x ↦ p x ∧ q x :=
  (hp.and hq (by positivity) (by positivity)).of_le (add_halves δ).le

/-- The union bound, with `δ` split in three. -/
lemma and_third {r : Ω → Prop} (hp : FailsWithProbLE μ (δ / 3) p) (hq : FailsWithProbLE μ (δ / 3) q)
    (hr : FailsWithProbLE μ (δ / 3) r) (hδ : 0 ≤ δ) : FailsWithProbLE μ δ fun x ↦ p x ∧ q x ∧ r x :=
  (hp.and (hq.and hr (by positivity) (by positivity)) (by positivity) (by positivity)).of_le
    (by linarith)

lemma of_map {Ω' : Type*} [MeasurableSpace Ω'] {ν : Measure Ω'} {T : Ω' → Ω}
    (h : FailsWithProbLE (ν.map T) δ p) (hT : AEMeasurable T ν) :
    FailsWithProbLE ν δ fun x ↦ p (T x) :=
  (Measure.le_map_apply hT _).trans h

protected lemma comp {Ω' : Type*} [MeasurableSpace Ω'] {ν : Measure Ω'} {T : Ω' → Ω}
    (h : FailsWithProbLE μ δ p) (hT : MeasurePreserving T ν μ) :
    FailsWithProbLE ν δ fun x ↦ p (T x) :=
  of_map (T := T) (p := p) (by rwa [hT.map_eq]) hT.aemeasurable

end FailsWithProbLE

end Concentration
