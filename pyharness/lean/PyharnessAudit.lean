import Lean.DeclarationRange
import Lean.Data.Json.FromToJson
import Lean.Data.Json.Printer
import Lean.Util.FoldConsts
import Lean.Util.Path

/-!
# The dependency graph of a project's declarations

Reads compiled modules and writes, as JSON, what each of their declarations refers to. No code of
those modules is run. The terms of the project are always traversed. For a declaration of another
package, the table of axioms that Lean stored with it is used, and the term is traversed only if
that table is absent or lists an axiom that is not allowed.
-/

open Lean

namespace PyharnessAudit

/-- A declaration, with the edges that leave it. -/
structure Node where
  name : String
  module : String
  kind : String
  line : Option Nat
  /-- The other nodes that it refers to. -/
  uses : Array String
  /-- Bit `i` is set if it reaches the `i`-th allowed axiom through something that is not a node. -/
  allowed : Nat
  /-- Whether it is a closed proposition. -/
  isClaim : Bool
  /-- The constant that is its type, at every universe. -/
  proves : Option String
  /-- The constant whose negation is its type. -/
  refutes : Option String
  deriving ToJson

/-- For each module, the axioms that Lean recorded for its declarations, sorted by name. -/
unsafe def axiomTables (env : Environment) : Array (Array (Name × Array Name)) :=
  env.header.moduleData.map fun data =>
    match data.entries.find? fun (name, _) => name matches .str _ "exportedAxiomsExt" with
    | some (_, entries) => unsafeCast entries
    | none => #[]

def kind : ConstantInfo → String
  | .axiomInfo _ => "axiom"
  | .thmInfo _ => "theorem"
  | _ => "definition"

/-- A generated declaration has no position, and takes that of the one that it is named after. -/
def line (env : Environment) (name : Name) : Option Nat :=
  match declRangeExt.find? (level := .server) env name, name with
  | some ranges, _ => ranges.selectionRange.pos.line
  | none, .str parent _ | none, .num parent _ => line env parent
  | none, .anonymous => none

def proves : ConstantInfo → Option String
  | .thmInfo { type, .. } => do
    let .const claim levels := type.consumeMData | none
    guard <| levels.all (·.isParam) && levels.eraseDups.length == levels.length
    return claim.toString
  | _ => none

def refutes : ConstantInfo → Option String
  | .thmInfo { type, .. } =>
    match type.consumeMData with
    | .app (.const ``Not _) claim | .forallE _ claim (.const ``False _) _ =>
      claim.consumeMData.constName?.map toString
    | _ => none
  | _ => none

def references (info : ConstantInfo) : Array Name :=
  info.type.getUsedConstants ++ match info with
    | .inductInfo type => type.ctors.toArray
    | _ => (info.value? (allowOpaque := true)).elim #[] (·.getUsedConstants)

/-- The nodes of the modules `own` that `env` has, and of the suspect declarations they reach. -/
unsafe def graph (env : Environment) (own allowed : Array Name) : Array Node := Id.run do
  let tables := axiomTables env
  let modules := env.header.moduleNames
  let mut pending : Array (Name × ConstantInfo) := #[]
  -- `none` for a node, and otherwise the bits of the allowed axioms that the name reaches.
  let mut known : Std.HashMap Name (Option Nat) := {}
  for module in modules, data in env.header.moduleData do
    if own.contains module then
      -- Two modules may hold the same theorem with different proofs, and `env` keeps only one.
      for info in data.constants do
        pending := pending.push (module, info)
        known := known.insert info.name none
  let mut nodes := #[]
  while !pending.isEmpty do
    let (module, info) := pending.back!
    pending := pending.pop
    let mut uses := #[]
    let mut bits := 0
    for name in references info do
      match known[name]? with
      | some (some reached) => bits := bits ||| reached
      | some none => uses := uses.push name.toString
      | none =>
        let reached : Option Nat := do
          let table ← tables[(← env.getModuleIdxFor? name).toNat]?
          let (_, axioms) ← table.binSearch (name, #[]) (·.1.quickLt ·.1)
          axioms.foldlM (fun bits a => (allowed.idxOf? a).map (bits ||| 1 <<< ·)) 0
        known := known.insert name reached
        if let some reached := reached then
          bits := bits ||| reached
        else
          uses := uses.push name.toString
          if let (some index, some info) := (env.getModuleIdxFor? name, env.find? name) then
            pending := pending.push (modules[index.toNat]!, info)
    nodes := nodes.push {
      name := info.name.toString, module := module.toString, kind := kind info
      line := line env info.name, uses, allowed := bits
      isClaim := info matches .defnInfo _ && info.type.consumeMData.isProp && !info.name.isInternal
      proves := proves info, refutes := refutes info }
  return nodes

/-- `main output allowed own imports` writes the graph to the file `output`. The other arguments are
lists of names, one to a line. The exit code is 3 if `imports` cannot be imported together. -/
unsafe def main (args : List String) : IO UInt32 := do
  let [output, allowed, own, imports] := args | return 2
  let names (text : String) := (text.splitOn "\n").toArray.map (·.toName)
  initSearchPath (← findSysroot)
  match ← (importModules ((names imports).map ({ module := · })) {} (leakEnv := true)).toBaseIO with
  | .error error => IO.eprintln error; return 3
  | .ok env =>
    IO.FS.writeFile output (toJson (graph env (names own) (names allowed))).compress
    return 0

end PyharnessAudit
