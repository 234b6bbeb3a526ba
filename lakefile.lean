import Lake

open Lake DSL

package finiteSample where
  description := "Finite-sample statistics: robustness, Metropolis–Hastings and weak interactions"
  license := "Apache-2.0"
  leanOptions := #[
    ⟨`pp.unicode.fun, true⟩,
    ⟨`autoImplicit, false⟩,
    ⟨`maxSynthPendingDepth, .ofNat 3⟩,
    ⟨`weak.linter.mathlibStandardSet, true⟩,
    -- The licence is stated once, in `LICENSE`, and not at the head of each file.
    ⟨`weak.linter.style.header, false⟩]

require "leanprover-community" / "mathlib" @ git "93594942ef3b93fae5272d7bf368676ff40f8eb1"

@[default_target]
lean_lib Concentration

@[default_target]
lean_lib XuMannorRobust

@[default_target]
lean_lib TierneyMH

@[default_target]
lean_lib WeakInteractions

@[default_target]
lean_lib examples where
  globs := #[.submodules `examples]
