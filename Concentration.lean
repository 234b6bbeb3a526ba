module

public import Concentration.Averaging
public import Concentration.BddMeasurable
public import Concentration.Confidence
public import Concentration.Cover
public import Concentration.McDiarmid
public import Concentration.Multinomial.BretagnolleHuberCarol
public import Concentration.Multinomial.Frequency
public import Concentration.Multinomial.Occupied
public import Concentration.Multinomial.Transport
public import Concentration.Oscillation
public import Concentration.Quantile
public import Concentration.SampleMean
public import Concentration.Seminorms
public import Concentration.Variance

/-! # General theory of concentration that Mathlib lacks -/
