module

public import TierneyMH.Challenge

/-! # Tierney: Metropolis–Hastings kernels on general state spaces -/
