"""Tierney: orderings of asymptotic variances."""

from collections.abc import Iterator

import numpy as np

from ..formulas import Array, Values
from . import chains
from .cases import Case, Context, Instances, Wrong, check
from .detailed_balance import LIBRARY


def _problems(context: Context) -> Iterator[tuple[Array, Array, Array]]:
    """Targets, proposals and centred functions. Independent proposals attain Barker's bound."""
    yield np.full(2, 0.5), np.full((2, 2), 0.5), np.array([1.0, -1])
    yield np.array([1e-4, 1 - 1e-4]), np.full((2, 2), 0.5), np.array([1 - 1e-4, -1e-4])
    for _ in context.repeats(30):
        law = chains.random_law(context.rng)
        f = context.rng.normal(size=len(law))
        yield law, chains.random_proposal(context.rng, len(law)), f - law @ f


def _witnesses(context: Context) -> Values:
    """An irreducible finite chain has the asymptotic variance that the checks supply."""
    return {name: True for name in context.statement.inputs if name.startswith("HasAsymptotic")}


def _ordering(context: Context, law: Array, first: Array, second: Array, f: Array) -> Values:
    return {
        **_witnesses(context),
        "v₁": chains.asymptotic_variance(law, first, f),
        "v₂": chains.asymptotic_variance(law, second, f),
    }


def _pair(law: Array, first: Array, second: Array) -> Values:
    return {
        "IsReversible P₁": chains.is_reversible(law, first),
        "IsReversible P₂": chains.is_reversible(law, second),
        "OffDiagDominates P₁ P₂": chains.dominates(first, second),
    }


@check(LIBRARY, "Theorem4")
def peskun(context: Context) -> Instances:
    def case(law: Array, first: Array, second: Array, f: Array) -> Case:
        values = {**_pair(law, first, second), **_ordering(context, law, first, second, f)}
        return Case(f"two chains on {len(law)} states", values)

    reversed_order = []
    for law, proposal, f in _problems(context):
        best = chains.metropolis_acceptance(law, proposal)
        first = chains.kernel(proposal, best)
        for worse in (0.9999 * best, chains.thinned(context.rng, best)):
            yield case(law, first, chains.kernel(proposal, worse), f)
        reversed_order.append(case(law, chains.kernel(proposal, best / 2), first, f))
    yield Wrong("the order reversed", reversed_order)
    turn, f = np.roll(np.eye(6), 1, axis=1), np.array([2.0, 1, -1, -2, -1, 1])
    drifting = case(np.full(6, 1 / 6), (turn + turn.T) / 2, (turn + np.eye(6)) / 2, f)
    yield Wrong("P₂ not reversible", [drifting])


@check(LIBRARY, "FiniteSumsNotOrdered")
def four_states(_: Context) -> Instances:
    law, f = np.full(4, 0.25), np.array([1.0, -1, -3, 3])
    first = np.array([[0, 2, 8, 0], [2, 0, 0, 8], [8, 0, 2, 0], [0, 8, 0, 2]]) / 10
    second = np.array([[1, 1, 8, 0], [1, 1, 0, 8], [8, 0, 2, 0], [0, 8, 0, 2]]) / 10
    values = {
        **_pair(law, first, second),
        "IsCenteredL2": law @ f == 0,
        "sumVariance P₁": lambda steps: chains.sum_variance(law, first, f, int(steps)),
        "sumVariance P₂": lambda steps: chains.sum_variance(law, second, f, int(steps)),
    }
    variances = (f"{chains.sum_variance(law, kernel, f, 3):.6g}" for kernel in (first, second))
    remark = f"sums of three terms have the variances {' and '.join(variances)}"
    yield Case("Tierney's four states", values, remark=remark)


@check(LIBRARY, "MetropolisHastingsOptimal")
def optimality(context: Context) -> Instances:
    def case(law: Array, proposal: Array, f: Array, acceptance: Array) -> Case:
        best = chains.kernel(proposal, chains.metropolis_acceptance(law, proposal))
        rival = chains.kernel(proposal, acceptance)
        values = {
            "IsReversible mhKernel Q": chains.is_reversible(law, best),
            "IsReversible mhKernel Q'": chains.is_reversible(law, rival),
            **_ordering(context, law, best, rival, f),
        }
        return Case(f"a proposal on {len(law)} states", values)

    for law, proposal, f in _problems(context):
        best = chains.metropolis_acceptance(law, proposal)
        yield case(law, proposal, f, best)
        yield case(law, proposal, f, chains.thinned(context.rng, best))
    turn, f = np.roll(np.eye(6), 1, axis=1), np.array([2.0, 1, -1, -2, -1, 1])
    drifting = case(np.full(6, 1 / 6), (turn + turn.T) / 2, f, turn)
    unchecked = Case(drifting.label, {**drifting.values, "IsReversible mhKernel Q'": True})
    yield Wrong("a rule that is not reversible", [unchecked])


@check(LIBRARY, "BarkerComparison")
def barker(context: Context) -> Instances:
    for law, proposal, f in _problems(context):
        v, w = (
            chains.asymptotic_variance(law, chains.kernel(proposal, rule(law, proposal)), f)
            for rule in (chains.metropolis_acceptance, chains.barker_acceptance)
        )
        values = {**_witnesses(context), "v": v, "w": w, "integral f": law @ f**2}
        yield Case(f"a proposal on {len(law)} states", values)


@check(LIBRARY, "Proposition5")
def mixtures(context: Context) -> Instances:
    def sampler(law: Array, proposal: Array) -> Array:
        return chains.kernel(proposal, chains.metropolis_acceptance(law, proposal))

    reversed_order = []
    for law, proposal, f in _problems(context):
        for other in (proposal, chains.random_proposal(context.rng, len(law))):
            share = context.rng.uniform(0.1, 0.9)
            mixed_proposals = sampler(law, share * proposal + (1 - share) * other)
            mixed_kernels = share * sampler(law, proposal) + (1 - share) * sampler(law, other)
            label, total = f"two proposals on {len(law)} states", {"tsum β unconditional": 1}
            yield Case(
                label, {**total, **_ordering(context, law, mixed_proposals, mixed_kernels, f)}
            )
            swapped = _ordering(context, law, mixed_kernels, mixed_proposals, f)
            reversed_order.append(Case(label, {**total, **swapped}))
    yield Wrong("the order reversed", reversed_order)
