import Lean

/-!
# Statements as expression trees

`statement` turns a closed proposition into JSON that `pyharness.formulas` evaluates. Logic and
arithmetic are kept. The project's own definitions are unfolded, but for those in `named`. What is
left (an integral, a variance, a predicate) becomes an *input*, whose numeric arguments are again
trees. A real constant inside an input, or a function of numbers that is not listed here, is an
error. Mathlib's names are not resolved, so this file needs no Mathlib.
-/

open Lean Meta

namespace PyharnessExport

/-- The last components of the project's definitions that stay folded. -/
def named : List String := [
  "gap", "quantile", "truncatedMean", "absoluteError", "meanSquare", "IsPartition",
  "IsLassoSolution", "Generalizes", "IsWeaklyRobust",
  "IsAcceptance", "IsSymmetricSplit", "IsRatioVersion", "OffDiagDominates", "IsCenteredL2",
  "sumVariance", "HasAsymptoticVariance",
  "diff", "drop", "IsSymmetric", "estimator", "leaveOneOutMean", "sd", "efronStein",
  "sampleMean", "sampleVariance", "uStatistic"]

/-- Operations that mean the same in every numeric type, with their numbers of operands. -/
def operations : List (Name × String × Nat) := [
  (``HAdd.hAdd, "add", 2), (``Neg.neg, "neg", 1), (``HPow.hPow, "pow", 2), (``Min.min, "min", 2),
  (``Max.max, "max", 2), (`abs, "abs", 1), (`Real.sqrt, "sqrt", 1), (`Real.log, "log", 1),
  (`Real.exp, "exp", 1), (`ENNReal.ofReal, "pos", 1), (`Real.toNNReal, "pos", 1),
  (`ENat.toNat, "finite", 1)]

/-- Coercions that keep the value. -/
def casts : List Name := [``Nat.cast, `NNReal.toReal, `ENNReal.ofNNReal]

/-- Heads that say nothing about which input is meant. -/
def unspoken : List Name :=
  casts ++ operations.map (·.1) ++ [``HSub.hSub, ``HMul.hMul, ``HDiv.hDiv, ``OfNat.ofNat,
    `Finset.univ, `DFunLike.coe]

structure State where
  /-- The name of each input, by its Lean text. -/
  inputs : Array (String × String) := #[]
  /-- Local functions that hold a constant, such as `t` in Chatterjee's theorem. -/
  definitions : Array (String × Json) := #[]

abbrev ExportM := ReaderT Name (StateRefT State MetaM)

def node (op : String) (args : List Json) : Json := .arr (.str op :: args).toArray

def numericType? (type : Expr) : Option String :=
  [(``Nat, "ℕ"), (`Real, "ℝ"), (`NNReal, "ℝ≥0"), (`ENNReal, "ℝ≥0∞"), (`ENat, "ℕ∞")].lookup
    (type.cleanupAnnotations.constName?.getD .anonymous)

def typeOf? (e : Expr) : MetaM (Option String) := return numericType? (← inferType e).headBeta

def isNumeric (e : Expr) : MetaM Bool := return (← typeOf? e).isSome

def shortName : Name → String
  | .str _ last => last
  | name => name.toString

def localName (id : FVarId) : MetaM String := return (← id.getUserName).eraseMacroScopes.toString

/-- The explicit arguments of an application, but for types and proofs. -/
def operands (e : Expr) : MetaM (Array Expr) := do
  let info ← getFunInfoNArgs e.getAppFn e.getAppNumArgs
  let explicit := e.getAppArgs.zipIdx.filter fun (_, i) => (info.paramInfo[i]?).all (·.isExplicit)
  (explicit.map (·.1)).filterM fun a => do
    return !(← isProof a) && (!(← isType a) || (← isProp a))

/-- Whether `e` is a number, a point, an index or a tuple, as opposed to a function or a set. -/
def isPoint (e : Expr) : MetaM Bool := do
  match (← inferType e).cleanupAnnotations with
  | .forallE _ domain .. => return domain.isAppOf ``Fin
  | type => return !type.getAppFn.isConstOf `ProbabilityTheory.Kernel

/-- The heads in `e`, from left to right, but for arithmetic, points and anonymous measures. -/
partial def words (e : Expr) (top := false) : MetaM (Array String) := do
  let e := e.consumeMData.headBeta
  if e.isLambda then return ← lambdaTelescope e fun _ body => words body
  let head := e.getAppFn
  if let .fvar id := head then
    if (← id.getDecl).isLet then return #[← localName id]
  if (← inferType e).isAppOf `MeasureTheory.Measure then return #[]
  let rest ← if e.isApp then (← operands e).flatMapM (words ·) else pure #[]
  match head with
  | .fvar id => if !top && (← isPoint head) then return rest else return #[← localName id] ++ rest
  | .const name _ =>
    return if !top && unspoken.contains name then rest else #[shortName name] ++ rest
  | _ => return if top then #["holds"] else rest

def isRealConstant (e : Expr) : Bool :=
  e.isAppOfArity ``OfScientific.ofScientific 5 ||
    e.isAppOfArity ``OfNat.ofNat 3 && (e.getArg! 0).isConstOf `Real && e.nat?.any (· > 1)

/-- Whether a real constant stands in `e`, types apart. -/
partial def holdsConstant (e : Expr) : MetaM Bool := do
  if (e.find? isRealConstant).isNone then return false
  if isRealConstant e then return true
  if e.isLambda then lambdaTelescope e fun _ body => holdsConstant body
  else if e.isApp then (← operands e).anyM holdsConstant
  else return true

/-- Renames the bound variables by their depth, so that equal terms print alike. -/
def sameBinders (e : Expr) (depth := 0) : Expr :=
  match e with
  | .app f a => .app (sameBinders f depth) (sameBinders a depth)
  | .lam _ type body info =>
    .lam (.appendIndexAfter `u (depth + 1)) type (sameBinders body (depth + 1)) info
  | _ => e

mutual

/-- An input: up to three of its words, with a prime for each earlier input that has the same. -/
partial def input (kind : String) (e : Expr) : ExportM Json := do
  let numbers ← if e.isApp then (← operands e).filterM (isNumeric ·) else pure #[]
  let placeholder (a : Expr) : MetaM Expr := do
    if numbers.contains a then mkFreshExprMVar (← inferType a) else pure a
  let shape := mkAppN e.getAppFn (← e.getAppArgs.mapM (placeholder ·))
  if ← holdsConstant shape then
    throwError "a constant is hidden in the input{indentExpr e}"
  let options (o : Options) := o.setBool `pp.mvars false |>.setBool `pp.unicode.fun true
  let text := (← withOptions options (ppExpr (sameBinders shape))).pretty (width := 100000)
  let mut name := ""
  if let some (_, known) := (← get).inputs.find? (·.1 == text) then
    name := known
  else
    name := " ".intercalate ((← words shape (top := true)).toList.take 3)
    while (← get).inputs.any (·.2 == name) do name := name ++ "'"
    modify fun s => { s with inputs := s.inputs.push (text, name) }
  return node kind (.str name :: (← numbers.toList.mapM number))

/-- Unfolds one of the project's definitions, and records its numeric arguments. -/
partial def unfold? (e : Expr) (k : Expr → ExportM Json) : ExportM (Option Json) := do
  let .const name levels := e.getAppFn | return none
  unless name.getRoot == (← read) && !named.contains (shortName name) do return none
  let info ← getConstInfo name
  let mut bound := []
  for binder in info.type.getForallBinderNames, argument in e.getAppArgs do
    if ← isNumeric argument then bound := bound ++ [(binder.toString, ← number argument)]
  let body ← k ((← instantiateValueLevelParams info levels).beta e.getAppArgs)
  return if bound.isEmpty then body else node "def" [shortName name, Json.mkObj bound, body]

/-- Inlines a local number, and keeps the name of any other local definition. -/
partial def withLet (name : Name) (type value body : Expr) (k : Expr → ExportM Json) :
    ExportM Json := do
  if ← isNumeric value then return ← k (body.instantiate1 value)
  lambdaTelescope value fun _ result => do
    if result.isAppOf `MeasureTheory.integral && (← holdsConstant result) then
      let tree ← lambdaTelescope result.appArg! fun _ integrand => number integrand
      modify fun s => { s with definitions := s.definitions.push (name.toString, tree) }
  withLetDecl name type value fun x => k (body.instantiate1 x)

/-- The probability of `set`, if it is given by a condition. -/
partial def probability? (set : Expr) : ExportM (Option Json) := do
  let some condition@(.lam ..) := set.getAppArgs.back? | return none
  unless set.getAppNumArgs == 2 && set.getAppFn.isConst do return none
  lambdaTelescope condition fun _ event => return node "prob" [← proposition event]

partial def number (e : Expr) : ExportM Json := do
  let e := e.consumeMData.headBeta
  let some type ← typeOf? e | throwError "not a number of a known type{indentExpr e}"
  if let .letE name type value body _ := e then return ← withLet name type value body number
  if let some n := e.rawNatLit? <|> e.nat? then return node "num" [toJson n]
  if let .fvar id := e.getAppFn then
    if let some value ← id.getValue? then return ← number (value.beta e.getAppArgs)
    return ← if e.isFVar then pure (node "var" [← localName id]) else input "input" e
  let .const head _ := e.getAppFn | throwError "unknown arithmetic{indentExpr e}"
  let args := e.getAppArgs.toList
  let apply (op : String) (arity : Nat) : ExportM Json := do
    return node op (← (args.drop (args.length - arity)).mapM number)
  -- An operation on functions, such as `(-f) x`, is applied to more than its operands.
  if e.getAppNumArgs > (← getConstInfo head).type.getForallBinderNames.length &&
      unspoken.contains head && head != `DFunLike.coe then
    return ← input "input" e
  if casts.contains head then return ← number e.appArg!
  if let some (op, arity) := operations.lookup head then return ← apply op arity
  if head == `Norm.norm then if ← isNumeric e.appArg! then return ← apply "abs" 1
  match head, type with
  | ``HMul.hMul, _ => apply (if type == "ℝ≥0∞" || type == "ℕ∞" then "emul" else "mul") 2
  | ``HSub.hSub, "ℝ" => apply "sub" 2
  | ``HSub.hSub, "ℕ" | ``HSub.hSub, "ℝ≥0" => apply "tsub" 2
  | ``HDiv.hDiv, "ℝ" | ``HDiv.hDiv, "ℝ≥0" => apply "div" 2
  | ``HDiv.hDiv, "ℕ" => apply "floordiv" 2
  | ``HDiv.hDiv, "ℝ≥0∞" => apply "ediv" 2
  | `Top.top, _ => return node "top" []
  | _, _ =>
    if let some tree ← unfold? e number then return tree
    if head == `DFunLike.coe || head == `MeasureTheory.Measure.real then
      if let some tree ← probability? e.appArg! then return tree
    if ← (← operands e).allM (isNumeric ·) then throwError "unknown arithmetic{indentExpr e}"
    input "input" e

partial def quantifier (op : String) (name : Name) (info : BinderInfo) (type body : Expr) :
    ExportM Json :=
  withLocalDecl name info type fun x => do
    let rest := proposition (body.instantiate1 x)
    if info.isInstImplicit || (← isClass? type).isSome then rest
    else if ← isProp type then
      return node (if op == "forall" then "implies" else "and") [← proposition type, ← rest]
    else
      return node op [← localName x.fvarId!, (numericType? type).getD "object", ← rest]

partial def proposition (e : Expr) : ExportM Json := do
  let e := e.consumeMData.headBeta
  let compare (op : String) (a b : Expr) : ExportM Json := do
    if ← isNumeric a then return node op [← number a, ← number b] else input "pred" e
  match e with
  | .forallE name type body info => quantifier "forall" name info type body
  | .letE name type value body _ => withLet name type value body proposition
  | _ =>
    match e.getAppFn.constName?.getD .anonymous, e.getAppArgs with
    | ``Exists, #[_, .lam name type body _] => quantifier "exists" name .default type body
    | ``And, #[p, q] => return node "and" [← proposition p, ← proposition q]
    | ``Or, #[p, q] => return node "or" [← proposition p, ← proposition q]
    | ``Iff, #[p, q] => return node "iff" [← proposition p, ← proposition q]
    | ``Not, #[p] => return node "not" [← proposition p]
    | ``LE.le, #[_, _, a, b] | ``GE.ge, #[_, _, b, a] => compare "le" a b
    | ``LT.lt, #[_, _, a, b] | ``GT.gt, #[_, _, b, a] => compare "lt" a b
    | ``Eq, #[_, a, b] => compare "eq" a b
    | ``Ne, #[_, a, b] => compare "ne" a b
    | ``Membership.mem, #[_, _, _, set, x] =>
      let op := [(`Set.Icc, "le"), (`Set.Ioo, "lt")].lookup (set.getAppFn.constName?.getD .anonymous)
      let (some op, true) := (op, ← isNumeric x) | input "pred" e
      return node "and" [← compare op set.appFn!.appArg! x, ← compare op x set.appArg!]
    | _, _ =>
      if let some tree ← unfold? e proposition then return tree
      input "pred" e

end

/-- The tree of the closed proposition `name`, with the Lean text of each of its inputs. -/
def statement (name : Name) : MetaM Json := do
  let some value := (← getConstInfo name).value? | throwError "{name} is not a definition"
  try
    let (tree, state) ← (proposition value).run name.getRoot |>.run {}
    return Json.mkObj [
      ("tree", tree),
      ("inputs", Json.mkObj (state.inputs.toList.map fun (text, name) => (name, .str text))),
      ("definitions", Json.mkObj state.definitions.toList)]
  catch error => throwError "cannot export {name}: {error.toMessageData}"

/-- Where `name` is declared and what its docstring says, or `null` if there is no such name. -/
def describe (name : Name) : MetaM Json := do
  let env ← getEnv
  let some index := env.getModuleIdxFor? name | return .null
  let range := (← findDeclarationRanges? name).map (·.range)
  return Json.mkObj [
    ("module", toJson env.header.moduleNames[index.toNat]!),
    ("first", toJson (range.map (·.pos.line))),
    ("last", toJson (range.map (·.endPos.line))),
    ("doc", toJson (← findDocString? env name))]

/-- Reads `{"statements": [...], "names": [...]}` from one file, and answers in another. -/
def answer (request reply : System.FilePath) : MetaM Unit := do
  let request ← ofExcept (Json.parse (← IO.FS.readFile request))
  let each (key : String) (f : Name → MetaM Json) : MetaM (String × Json) := do
    let names ← ofExcept (request.getObjValAs? (List String) key)
    return (key, Json.mkObj (← names.mapM fun name => return (name, ← f name.toName)))
  IO.FS.writeFile reply
    (Json.mkObj [← each "statements" statement, ← each "names" describe]).compress

end PyharnessExport
