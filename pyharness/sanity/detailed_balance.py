"""Tierney: when a Metropolis–Hastings kernel is reversible."""

from collections.abc import Callable, Iterator
from itertools import product

import numpy as np

from ..formulas import Array
from . import chains
from .cases import Case, Context, Instances, Wrong, check

LIBRARY = "TierneyMH"


def _is_split(flow: Array, region: Array) -> bool:
    forward, backward = flow > 0, flow.T > 0
    equivalent, singular = forward == backward, ~(forward & backward)
    return bool((region == region.T).all() and np.where(region, equivalent, singular).all())


def _is_ratio(flow: Array, region: Array, ratio: Array) -> bool:
    inverted = (ratio > 0).all() and np.allclose(ratio * ratio.T, 1)
    return bool(inverted and np.allclose(flow[region], (ratio * flow.T)[region]))


def _split_case(flow: Array, is_split: Callable[[Array, Array], bool]) -> Case:
    subsets = np.reshape(list(product([False, True], repeat=flow.size)), (-1, *flow.shape))
    splits = [region for region in subsets if (region == region.T).all() and is_split(flow, region)]
    differences = np.array([first ^ second for first in splits for second in splits])
    ratio = chains.split_and_ratio(flow)[1]
    values = {
        "IsSymmetricSplit": bool(splits),
        "coe symmDiff": (differences * flow).sum(axis=(1, 2)).max(),
        "coe symmDiff'": (differences * flow.T).sum(axis=(1, 2)).max(),
        "IsRatioVersion r": all(_is_ratio(flow, region, ratio) for region in splits),
    }
    return Case(f"the measure {flow.round(2).tolist()}", values)


@check(LIBRARY, "Proposition1")
def splits(context: Context) -> Instances:
    for _ in context.repeats(12):
        flow = context.rng.random((3, 3)) * (context.rng.random((3, 3)) < 0.6)
        yield _split_case(flow, _is_split)
    any_symmetric_set = _split_case(np.ones((2, 2)), lambda *_: True)
    yield Wrong("any symmetric set as a split", [any_symmetric_set])


def _samplers(context: Context) -> Iterator[tuple[Array, Array, Array]]:
    """Targets, proposals and acceptance probabilities, of which some give reversible chains."""
    rng = context.rng
    yield np.array([0.25, 0.75]), np.full((2, 2), 0.5), np.array([[1, 1], [1 / 3, 1]])
    yield np.full(2, 0.5), np.eye(2), np.ones((2, 2))
    for _ in context.repeats(15):
        law = chains.random_law(rng)
        proposal = chains.random_proposal(rng, len(law), holes=True)
        best = chains.metropolis_acceptance(law, proposal)
        yield law, proposal, chains.thinned(rng, best)
        yield law, proposal, np.where(best > 0, best, 0.5)
        yield law, proposal, best * rng.random(best.shape)


def _balance_case(
    law: Array, proposal: Array, acceptance: Array, *, inverted: bool = False
) -> Case:
    flow = law[:, None] * proposal
    region, ratio = chains.split_and_ratio(flow)
    ratio = ratio.T if inverted else ratio
    values = {
        "IsSymmetricSplit": _is_split(flow, region),
        "IsRatioVersion r": _is_ratio(flow, region, ratio),
        "IsReversible mhKernel Q": chains.is_reversible(law, chains.kernel(proposal, acceptance)),
        "Eventually Eq α": not (acceptance * flow)[~region].any(),
        "Eventually Eq α'": np.allclose((acceptance * ratio)[region], acceptance.T[region]),
    }
    return Case(f"a sampler on {len(law)} states", values)


@check(LIBRARY, "Theorem2")
def balance(context: Context) -> Instances:
    samplers = list(_samplers(context))
    yield from (_balance_case(*sampler) for sampler in samplers)
    yield Wrong("the ratio inverted", [_balance_case(*s, inverted=True) for s in samplers])


def _density_case(law: Array, proposal: Array, acceptance: Array, *, textbook: bool = True) -> Case:
    base = 1.0 + np.arange(len(law))
    flow, g = law[:, None] * proposal, (law / base)[:, None] * (proposal / base)
    region, ratio = chains.split_and_ratio(g)
    balanced = chains.is_symmetric(g * acceptance)
    values = {
        "IsSymmetricSplit R": _is_split(flow, region),
        "Eq''": _is_ratio(flow, region, ratio),
        "IsReversible mhKernel Q": chains.is_reversible(law, chains.kernel(proposal, acceptance)),
        "Eventually Eq g": balanced and (textbook or not acceptance[~region].any()),
    }
    return Case(f"a sampler on {len(law)} states", values)


@check(LIBRARY, "DensityCase")
def densities(context: Context) -> Instances:
    samplers = list(_samplers(context))
    yield from (_density_case(*sampler) for sampler in samplers)
    stricter = [_density_case(*sampler, textbook=False) for sampler in samplers]
    yield Wrong("no acceptance at all outside R", stricter)


def _deterministic_case(law: Array, image: Array, accept: Array) -> Case:
    transition = chains.kernel(np.eye(len(law))[image], accept[:, None])
    accepted = law * accept
    values = {
        "Involutive T": (image[image] == np.arange(len(law))).all(),
        "IsReversible mhKernel deterministic": chains.is_reversible(law, transition),
        "Eq": np.allclose(np.bincount(image, accepted), accepted),
    }
    return Case(f"the map {image}", values)


@check(LIBRARY, "InvolutionCase")
def involutions(context: Context) -> Instances:
    for _ in context.repeats(20):
        law = chains.random_law(context.rng)
        image = np.arange(len(law))[::-1]
        yield _deterministic_case(law, image, np.minimum(1, law[image] / law))
        yield _deterministic_case(law, image, context.rng.random(len(law)))
    cycle = _deterministic_case(np.full(3, 1 / 3), np.array([1, 2, 0]), np.ones(3))
    yield Wrong("a cycle in place of an involution", [cycle])
