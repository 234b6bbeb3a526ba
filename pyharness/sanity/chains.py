"""Markov chains on finite spaces, by brute force."""

import numpy as np

from ..formulas import Array


def random_proposal(rng: np.random.Generator, states: int, *, holes: bool = False) -> Array:
    """A transition matrix. With `holes`, some moves are impossible and some cannot be undone."""
    proposal = rng.uniform(0.1, 1, (states, states))
    if holes:
        proposal *= (rng.random(proposal.shape) < 0.7) | np.eye(states, dtype=bool)
    return np.asarray(proposal / proposal.sum(axis=1, keepdims=True))


def random_law(rng: np.random.Generator) -> Array:
    """A positive law on two to six states."""
    weights = rng.uniform(0.1, 1, rng.integers(2, 7))
    return np.asarray(weights / weights.sum())


def split_and_ratio(flow: Array) -> tuple[Array, Array]:
    """The moves that can be undone, and on them the ratio of a flow to its transpose."""
    both_ways = (flow > 0) & (flow.T > 0)
    return both_ways, np.divide(flow, flow.T, out=np.ones_like(flow), where=both_ways)


def metropolis_acceptance(law: Array, proposal: Array) -> Array:
    both_ways, ratio = split_and_ratio(law[:, None] * proposal)
    return np.asarray(both_ways * np.minimum(1, ratio.T))


def barker_acceptance(law: Array, proposal: Array) -> Array:
    both_ways, ratio = split_and_ratio(law[:, None] * proposal)
    return np.asarray(both_ways * ratio.T / (1 + ratio.T))


def thinned(rng: np.random.Generator, acceptance: Array) -> Array:
    """A smaller acceptance probability that keeps detailed balance."""
    factors = rng.uniform(0.3, 1, acceptance.shape)
    return np.asarray(acceptance * factors * factors.T)


def kernel(proposal: Array, acceptance: Array) -> Array:
    """Propose, accept, and otherwise stay."""
    moves = proposal * acceptance
    return np.asarray(moves + np.diag(1 - moves.sum(axis=1)))


def is_symmetric(matrix: Array) -> bool:
    return bool(np.allclose(matrix, matrix.T, rtol=0, atol=1e-12))


def is_reversible(law: Array, transition: Array) -> bool:
    return is_symmetric(law[:, None] * transition)


def dominates(first: Array, second: Array) -> bool:
    """Whether `first` is at least `second` off the diagonal."""
    return bool(((first >= second - 1e-12) | np.eye(len(first), dtype=bool)).all())


def asymptotic_variance(law: Array, transition: Array, f: Array) -> float:
    """For an irreducible chain and a centred `f`, through the fundamental matrix."""
    solution = np.linalg.solve(np.eye(len(f)) - transition + law, f)
    return float(law @ (f * (2 * solution - f)))


def sum_variance(law: Array, transition: Array, f: Array, steps: int) -> float:
    """The variance of the sum of a centred `f` over every path of `steps` states."""
    paths = np.indices((len(f),) * steps).reshape(steps, -1)
    weights = law[paths[0]] * transition[paths[:-1], paths[1:]].prod(axis=0)
    return float(weights @ f[paths].sum(axis=0) ** 2)
