module

public import WeakInteractions.Challenge
public import WeakInteractions.Errata.Binomial
public import WeakInteractions.Errata.LowerBound
public import WeakInteractions.Errata.Pair
public import WeakInteractions.Errata.SelfBound
public import WeakInteractions.Estimator.ConfidenceInterval
public import WeakInteractions.Estimator.Defs
public import WeakInteractions.Estimator.Deviation
public import WeakInteractions.Estimator.EmpiricalBernstein
public import WeakInteractions.Estimator.Jackknife
public import WeakInteractions.Estimator.SelfBounding
public import WeakInteractions.Estimator.SquaredMean
public import WeakInteractions.Estimator.StandardDeviation
public import WeakInteractions.Estimator.SumSqDev
public import WeakInteractions.Estimator.Unbiased
public import WeakInteractions.Examples.Additive
public import WeakInteractions.Examples.Basic
public import WeakInteractions.Examples.ChainRule
public import WeakInteractions.Examples.Counting
public import WeakInteractions.Examples.Cumulants
public import WeakInteractions.Examples.Divergence
public import WeakInteractions.Examples.FreeEnergy
public import WeakInteractions.Examples.Gap
public import WeakInteractions.Examples.LStatistic
public import WeakInteractions.Examples.Pairs
public import WeakInteractions.Examples.Parameters
public import WeakInteractions.Examples.Regularization
public import WeakInteractions.Examples.Risk
public import WeakInteractions.Examples.StrongConvexity
public import WeakInteractions.Examples.Tilting
public import WeakInteractions.Intervals.Claims
public import WeakInteractions.Intervals.Coverage
public import WeakInteractions.Intervals.Ranges
public import WeakInteractions.Intervals.Solution
public import WeakInteractions.Normal.Chatterjee
public import WeakInteractions.Normal.Empirical
public import WeakInteractions.Normal.Kernel
public import WeakInteractions.Normal.Rates
public import WeakInteractions.Solution

/-! # Maurer and Pontil: functions with weak interactions -/
