module

public import Concentration.Confidence
public import Concentration.Cover
public import Concentration.Multinomial.BretagnolleHuberCarol
public import Concentration.Multinomial.Frequency
public import Concentration.Multinomial.Transport
public import Concentration.SampleMean

/-! # General theory of concentration that Mathlib lacks -/
