module

public import Concentration.Additive
public import Concentration.Averaging
public import Concentration.BddMeasurable
public import Concentration.Bernstein
public import Concentration.Comparison
public import Concentration.Confidence
public import Concentration.CoordCovariance
public import Concentration.Cover
public import Concentration.EfronStein
public import Concentration.Entropy
public import Concentration.ExpRemainder
public import Concentration.Herbst
public import Concentration.Independent
public import Concentration.McDiarmid
public import Concentration.Multinomial.BretagnolleHuberCarol
public import Concentration.Multinomial.Frequency
public import Concentration.Multinomial.Occupied
public import Concentration.Multinomial.Transport
public import Concentration.Oscillation
public import Concentration.Quantile
public import Concentration.Resampling
public import Concentration.SampleMean
public import Concentration.SelfBounding.Basic
public import Concentration.SelfBounding.Defs
public import Concentration.SelfBounding.LowerTail
public import Concentration.SelfBounding.Subsolution
public import Concentration.Seminorms
public import Concentration.Shapley
public import Concentration.Stein.Distance
public import Concentration.Stein.Equation
public import Concentration.Stein.Gaussian
public import Concentration.Stein.TestFunction
public import Concentration.Subgamma
public import Concentration.Variance

/-! # General theory of concentration that Mathlib lacks -/
