module

public import XuMannorRobust.Challenge
public import XuMannorRobust.Lasso.Basic
public import XuMannorRobust.Lasso.Covering
public import XuMannorRobust.Lasso.Robust
public import XuMannorRobust.Quantile.Bracket
public import XuMannorRobust.Quantile.Example
public import XuMannorRobust.Solution
public import XuMannorRobust.Standard.Defs
public import XuMannorRobust.Standard.Deterministic
public import XuMannorRobust.Standard.Example
public import XuMannorRobust.Standard.Generalization
public import XuMannorRobust.Standard.Occupied
public import XuMannorRobust.WeakRobust.Basic
public import XuMannorRobust.WeakRobust.Example

/-! # Xu and Mannor: robustness and generalization -/
