"""Run the checks, and reach a verdict on each target."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from ..formulas import Statement, load, short_name
from .cases import CHECKS, Case, Check, Context, Simulation, Wrong
from .exact import Judged
from .monte_carlo import FACTORS, simulate
from .variants import all_bounds, one_bound_each

FALSE_ALARM_BUDGET = 1e-6
"""The most that the chance can be that a run of every check rejects a true statement."""

TRIALS = 20_000
THOROUGH_EFFORT = 20


@dataclass
class Result:
    """What the check of one target found."""

    target: str
    expected: Literal["holds", "refuted"]
    replay: str
    """The command that repeats the check."""
    cases: int = 0
    trials: int = 0
    methods: list[str] = field(default_factory=list)
    witness: str | None = None
    factors: list[float] = field(default_factory=list)
    """For each bound in the statement, the mildest factor on it that an exact case rejects."""
    simulated_factor: float | None = None
    rejected: list[str] = field(default_factory=list)
    """The other wrong variants that were rejected."""
    remarks: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    """Reasons why the check shows nothing."""
    points: list[tuple[int, float, float]] = field(default_factory=list)
    """Which bound, its size, and the least that it could be, for each exact case."""

    @property
    def verdict(self) -> str:
        if self.witness is not None:
            return "refuted"
        return "inconclusive" if self.problems else "holds"

    @property
    def passed(self) -> bool:
        return self.verdict == self.expected and not self.problems

    @property
    def slack(self) -> list[float]:
        """For each bound, its ratio to the worst value seen."""
        return [1 / factor for factor in self.factors if factor]


def _judge_exactly(statement: Statement, check: Check, cases: list[Case], result: Result) -> None:
    variants = one_bound_each(statement, check.bound)
    result.factors = [0.0] * len(variants)
    for case in cases:
        judged = Judged(statement, case)
        result.cases += int(judged.met.sum())
        result.remarks += [case.remark] if case.remark else []
        if result.witness is None and (judged.met & ~judged.holds).any():
            result.witness = judged.witness()
        for index, variant in enumerate(variants):
            factor = judged.mildest_factor(variant)
            result.factors[index] = max(result.factors[index], float(factor.max()))
            sizes = judged.size(variant)[factor > 0].tolist()
            for size, ratio in zip(sizes, factor[factor > 0].tolist(), strict=True):
                result.points.append((index, size, size * ratio))
    if not result.cases:
        result.problems.append("no exact case met the hypotheses")
    for index, mildest in enumerate(result.factors, 1):
        if not mildest:
            result.problems.append(f"no factor on bound {index} changes the verdict")


def _simulate(
    context: Context, check: Check, simulations: list[Simulation], result: Result
) -> None:
    variant = all_bounds(context.statement, check.bound)
    trials = TRIALS * context.effort
    share = FALSE_ALARM_BUDGET / len(CHECKS) / len(simulations)
    result.simulated_factor = 0.0
    for simulation in simulations:
        met, rejected = simulate(context.statement, variant, simulation, context.rng, trials, share)
        result.trials += trials
        result.simulated_factor = max(
            result.simulated_factor, float(FACTORS[rejected].max(initial=0))
        )
        if not met:
            result.problems.append(f"{simulation.label}: the hypotheses were not met")
        elif rejected[0] and result.witness is None:
            result.witness = f"{simulation.label}: the binomial test rejects the bound"
    if not result.simulated_factor:
        result.problems.append("no simulation rejects any factor on the bound")


def _judge(context: Context, check: Check, result: Result) -> None:
    statement = context.statement
    instances = list(check.instances(context))
    _judge_exactly(statement, check, [i for i in instances if isinstance(i, Case)], result)
    random = any(node.op == "prob" for node in statement.conclusion.walk())
    result.methods = ["enumeration" if random else "finite instances"]
    if simulations := [i for i in instances if isinstance(i, Simulation)]:
        result.methods.append("Monte Carlo")
        _simulate(context, check, simulations, result)
    elif random and not statement.negated:
        result.problems.append("a probability bound needs a simulation too")
    for wrong in (i for i in instances if isinstance(i, Wrong)):
        if all(Judged(statement, case).holds.all() for case in wrong.cases):
            result.problems.append(f"a wrong variant passes: {wrong.label}")
        else:
            result.rejected.append(wrong.label)
    if not (result.factors or result.rejected):
        result.problems.append("no wrong variant was rejected")


def run_check(statement: Statement, seed: int = 0, *, thorough: bool = False) -> Result:
    """Check one statement. The result depends on nothing but the arguments."""
    target = short_name(statement.name)
    replay = f"pyharness sanity {target} --seed {seed}{' --thorough' * thorough}"
    result = Result(target, "refuted" if statement.negated else "holds", replay)
    if target not in CHECKS:
        result.problems.append("it has no check")
        return result
    rng = np.random.default_rng([seed, zlib.crc32(target.encode())])
    try:
        _judge(Context(statement, rng, THOROUGH_EFFORT if thorough else 1), CHECKS[target], result)
    except KeyError as missing:
        text = statement.inputs.get(missing.args[0], "a variable")
        result.problems.append(f"the check gives no value for {missing}, which is {text}")
    return result


def select(
    names: Sequence[str], statements: Mapping[str, Statement] | None = None
) -> list[Statement]:
    """The statements with the given names, of targets or of libraries. All, if there is none."""
    statements = load() if statements is None else statements
    aliases = {key: {key, s.name, *key.split(".")} for key, s in statements.items()}
    for name in names:
        if not any(name in known for known in aliases.values()):
            raise ValueError(f"no target is called {name!r}. They are: {', '.join(statements)}")
    return [s for key, s in statements.items() if not names or aliases[key].intersection(names)]


def run(
    statements: Sequence[Statement], seed: int = 0, *, thorough: bool = False, workers: int = -1
) -> Iterator[Result]:
    """Check each statement in turn. A thorough run uses `workers` processes, by default all."""
    if not thorough:
        yield from (run_check(statement, seed) for statement in statements)
        return
    from joblib import Parallel, delayed

    jobs = (delayed(run_check)(statement, seed, thorough=True) for statement in statements)
    yield from Parallel(workers, return_as="generator")(jobs)
