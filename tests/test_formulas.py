"""The evaluator follows Lean's conventions, and the exporter keeps or refuses every term."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pyharness.formulas import Evaluation, Node, Statement, evaluate
from pyharness.lean.errors import LeanError
from pyharness.lean.export import export_statements
from pyharness.lean.project import Project


def apply(op, *operands):
    names = [f"x{index}" for index in range(len(operands))]
    tree = Node.parse([op, *(["var", name] for name in names)])
    return evaluate(tree, dict(zip(names, operands, strict=True)))


@pytest.mark.parametrize(
    ("op", "operands", "expected"),
    [
        ("div", ([1, 0, -1, 6], [0, 0, 0, 3]), [0, 0, 0, 2]),
        ("sqrt", ([-4, 0, 4],), [0, 0, 2]),
        ("log", ([0, -math.e, 1],), [0, 1, 0]),
        ("tsub", ([2, 5], 3), [0, 2]),
        ("floordiv", (7, [2, 0]), [3, 0]),
        ("pow", ([0, 0, -2, -2, -4, 4], [0, -1, 2, 3, 0.5, -0.5]), [1, 0, 4, -8, 0, 0.5]),
        ("emul", ([0, 2], math.inf), [0, math.inf]),
        ("ediv", ([0, 1, math.inf], [0, 0, math.inf]), [0, math.inf, 0]),
        ("finite", ([3, math.inf],), [3, 0]),
    ],
)
def test_junk_values(op, operands, expected):
    np.testing.assert_allclose(apply(op, *operands), expected, atol=1e-15)


@given(st.integers(0, 10**6), st.integers(0, 1000))
def test_division_of_naturals(x, y):
    assert apply("floordiv", x, y) == (x // y if y else 0)


def test_a_tiny_probability_is_compared_without_an_absolute_tolerance():
    event = ["lt", ["num", 0], ["var", "x"]]
    claim = Node.parse(["le", ["prob", event], ["var", "δ"]])
    holds = Evaluation({"x": [0, 1], "δ": [[1e-40], [1e-20]]}, [1, 1e-30])(claim)
    assert holds.tolist() == [[False], [True]]


def test_a_predicate_is_assumed_as_a_hypothesis_but_never_as_a_conclusion():
    claim = Node.parse(["implies", ["pred", "p"], ["pred", "q"]])
    assert not evaluate(claim, {"q": False})
    assert evaluate(claim, {"p": False, "q": False})
    with pytest.raises(KeyError, match="q"):
        evaluate(claim, {})


def test_the_export_computes_what_lean_does_and_refuses_the_rest(toy):
    source = """
        def Real := Nat
        instance : OfNat Real n := ⟨n⟩
        namespace Toy
        def bound (n k : Nat) : Nat := (n - k) / 3 + n / (k - k) + 2 ^ k
        def Understood : Prop := ∀ n k : Nat, 0 < n → n ≤ bound n (k + 1)
        def Unknown : Prop := ∀ n : Nat, n % 2 ≤ 1
        def Hidden : Prop := ∀ size : (Unit → Real) → Nat, size (fun _ ↦ 7) ≤ 1
        example : bound 20 3 = 13 ∧ bound 1 3 = 8 := by decide
    """
    project = Project(toy({"Toy.lean": source}))
    project.build()
    [exported] = export_statements(project, ["Toy"], ["Toy.Understood"]).values()
    [comparison] = Statement("Toy.Understood", exported).comparisons
    assert evaluate(comparison.args[1], {"n": [20, 1], "k": 2}).tolist() == [13, 8]
    with pytest.raises(LeanError, match=r"cannot export Toy\.Unknown: unknown arithmetic"):
        export_statements(project, ["Toy"], ["Toy.Unknown"])
    with pytest.raises(LeanError, match="a constant is hidden"):
        export_statements(project, ["Toy"], ["Toy.Hidden"])
