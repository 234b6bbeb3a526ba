module

public import TierneyMH.Challenge
public import TierneyMH.Peskun.Autocovariance
public import TierneyMH.Peskun.Chain
public import TierneyMH.Peskun.Dirichlet
public import TierneyMH.Peskun.FourStates
public import TierneyMH.Peskun.MarkovOperator
public import TierneyMH.Peskun.Optimality
public import TierneyMH.Peskun.Ordering
public import TierneyMH.Peskun.Resolvent
public import TierneyMH.Reversibility.Balance
public import TierneyMH.Reversibility.Kernel
public import TierneyMH.Reversibility.Samplers
public import TierneyMH.Reversibility.Split
public import TierneyMH.Solution

/-! # Tierney: Metropolis–Hastings kernels on general state spaces -/
