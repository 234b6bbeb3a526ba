"""Judge a probability bound by simulation."""

import numpy as np
from scipy.special import betaincinv

from ..formulas import Array, Evaluation, Statement, for_all
from .cases import Simulation
from .exact import hypotheses_met
from .variants import FACTOR, Variant

FACTORS = np.array([1, 0.7, 0.5, 0.3, 0.1, 0.01, 1e-4])
CHUNK = 1 << 19
"""The random numbers held at once."""


def lower_confidence_limit(count: Array, trials: int, level: float) -> Array:
    """The least probability that the exact one-sided binomial test at `level` does not reject."""
    return np.where(count > 0, betaincinv(np.maximum(count, 1), trials - count + 1, level), 0)


def simulate(
    statement: Statement,
    variant: Variant,
    simulation: Simulation,
    rng: np.random.Generator,
    trials: int,
    false_alarm: float,
) -> tuple[bool, Array]:
    """Whether the hypotheses were met, and whether the bound is rejected at each of `FACTORS`.

    If the statement is true, the bound itself is rejected with probability at most `false_alarm`.
    """
    events = [node for node in variant.conclusion.walk() if node.op == "prob"]
    uniform = np.empty((max(1, min(trials, CHUNK // simulation.width)), simulation.width))
    evaluation = None
    met = True
    counts: list[Array] = [np.zeros(1, int) for _ in events]
    for start in range(0, trials, len(uniform)):
        size = min(len(uniform), trials - start)
        random = simulation.outcomes(rng.random(out=uniform[:size]))
        if evaluation is None:
            fixed = {**simulation.values, FACTOR: FACTORS[:, None, None]}
            evaluation = Evaluation(fixed, volatile=random)
        evaluation.values.update(random)
        met &= bool(hypotheses_met(statement, evaluation).all())
        for index, node in enumerate(events):
            occurs = evaluation(node.args[0], assumed=True, in_event=True)
            occurs = np.broadcast_to(occurs, (*occurs.shape[:-1], size))
            counts[index] = counts[index] + np.count_nonzero(occurs, axis=-1, keepdims=True)
    assert evaluation is not None
    tests = sum(count.size // len(FACTORS) for count in counts)
    for node, count in zip(events, counts, strict=True):
        evaluation.known[node] = lower_confidence_limit(count, trials, false_alarm / tests)
    holds = for_all(evaluation(variant.conclusion))
    return met, ~for_all(holds.reshape(len(FACTORS), -1))[:, 0]
