"""The cost of a Monte Carlo check beside the drawing of its random numbers."""

from functools import partial

import numpy as np
from timing import compare, header

from pyharness.formulas import statement
from pyharness.sanity.cases import CHECKS, Context, Simulation
from pyharness.sanity.monte_carlo import CHUNK, simulate
from pyharness.sanity.variants import all_bounds

TRIALS = 200_000
rng = np.random.default_rng(0)


def draw(width: int) -> None:
    chunk = np.empty(CHUNK)
    for start in range(0, TRIALS * width, CHUNK):
        rng.random(out=chunk[: TRIALS * width - start])


if __name__ == "__main__":
    header()
    for target in [
        "WeakInteractions.McDiarmid",
        "WeakInteractions.BernsteinSharp",
        "WeakInteractions.Theorem5Sharp",
        "WeakInteractions.MeanInterval",
        "XuMannorRobust.Theorem1Sharp",
    ]:
        claim, check = statement(target), CHECKS[target]
        instances = check.instances(Context(claim, rng))
        simulation = next(instance for instance in instances if isinstance(instance, Simulation))
        run = partial(
            simulate, claim, all_bounds(claim, check.bound), simulation, rng, TRIALS, 1e-6
        )
        compare(
            f"{target.split('.')[1]}: {simulation.label}",
            run,
            "drawing",
            partial(draw, simulation.width),
            3,
        )
