"""Functions of independent variables whose laws and seminorms are known exactly."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import combinations, permutations

import numpy as np
from scipy.stats import binom

from ..formulas import Array, Values
from .cases import Context


def binomial_law(n: int, p: float) -> tuple[Array, Array]:
    """The counts whose probabilities do not underflow, and those probabilities."""
    counts = np.arange(n + 1)
    weights = binom.pmf(counts, n, p)
    return counts[weights > 1e-200], weights[weights > 1e-200]


def largest_differences(table: Array) -> tuple[float, float]:
    """The largest first and mixed second difference of a function with one axis an argument."""
    first = max(np.ptp(table, axis=k).max() for k in range(table.ndim))
    second = 0.0
    for pair in combinations(range(table.ndim), 2):
        front = np.moveaxis(table, pair, (0, 1))
        second = max(second, np.ptp(front[:, None] - front, axis=2).max())
    return float(first), float(second)


@dataclass(frozen=True)
class Model:
    """A function of `n` independent variables, as far as the statements see it."""

    label: str
    n: int
    first: float
    second: float
    mean: float
    variance: float
    efron_stein: float
    symmetric: bool

    def inputs(self) -> Values:
        """The variables and inputs that are not random, with the least seminorm bounds."""
        n, first, second = self.n, self.first, self.second
        return {
            "n": n,
            "M": first,
            "J": n * second,
            "a": n * first,
            "b": n * n * second,
            "diff f": first,
            "diff diff f": second,
            "integral f": self.mean,
            "variance f": self.variance,
            "sd f": np.sqrt(self.variance),
            "efronStein f": self.efron_stein,
            "IsSymmetric f": self.symmetric,
        }


@dataclass(frozen=True)
class Samples:
    """What the statements see of `n + 1` observations, for each outcome."""

    weights: Array
    of_first_rows: Array
    estimator: Array
    leave_one_out_mean: Array

    def inputs(self) -> Values:
        return {
            "f init": self.of_first_rows,
            "estimator f": self.estimator,
            "leaveOneOutMean f": self.leave_one_out_mean,
        }


class Table:
    """Any function on a small product space, with one axis an argument."""

    def __init__(self, label: str, table: Array, laws: Sequence[Array]) -> None:
        self.label, self.table, self.laws = label, table, laws
        self.values = table.ravel()
        self.weights: Array = reduce(np.multiply.outer, laws).ravel()

    @cached_property
    def model(self) -> Model:
        table, mean = self.table, float(self.weights @ self.values)
        centred = (
            table - np.expand_dims(np.tensordot(table, law, (k, 0)), k)
            for k, law in enumerate(self.laws)
        )
        efron_stein = sum(self.weights @ part.ravel() ** 2 for part in centred)
        symmetric = all(np.allclose(table, table.swapaxes(0, k)) for k in range(table.ndim))
        variance = float(self.weights @ (self.values - mean) ** 2)
        first, second = largest_differences(table)
        return Model(self.label, table.ndim, first, second, mean, variance, efron_stein, symmetric)

    def drops(self) -> tuple[Array, Array]:
        """The sum of the squared drops, and the largest drop, at each outcome."""
        drops = drops_of(self.table)
        return (drops**2).sum(axis=0), drops.max(axis=0)

    def leave_one_out(self) -> tuple[Array, Array]:
        """The values without each observation, and the estimator straight from its definition."""
        size = self.table.ndim + 1
        x = list(np.indices((len(self.table),) * size).reshape(size, -1))

        def without(j: int, rows: list[Array]) -> Array:
            return np.asarray(self.table[(*rows[:j], *rows[j + 1 :])])

        squares = [
            (without(j, x) - without(j, [*x[:i], x[j], *x[i + 1 :]])) ** 2
            for j, i in permutations(range(size), 2)
        ]
        return np.array([without(j, x) for j in range(size)]), np.sum(squares, 0) / (2 * size)

    def samples(self) -> Samples:
        """For identical laws."""
        values, estimator = self.leave_one_out()
        weights = np.outer(self.weights, self.laws[0]).ravel()
        return Samples(weights, values[-1], estimator, values.mean(axis=0))


def drops_of(table: Array) -> Array:
    """How far each argument can lower a function, at each outcome."""
    return np.array([(table - table.min(k, keepdims=True)).ravel() for k in range(table.ndim)])


class Count:
    """A function `g` of the number of successes in `n` trials, which allows large `n`."""

    def __init__(self, name: str, g: Callable[[Array], Array], n: int, p: float) -> None:
        self.label, self.n, self.p = f"{name} of {n} Bernoulli({p:.4g})", n, p
        self._g = np.asarray(g(np.arange(n + 1.0)), float)
        self._counts, self.weights = binomial_law(n, p)
        self.values = self._g[self._counts]
        self._steps = np.concatenate([[0], np.diff(self._g), [0]])  # g(k) - g(k - 1)

    @cached_property
    def model(self) -> Model:
        n, p, steps = self.n, self.p, self._steps[1:-1]
        others, weights = binomial_law(n - 1, p)
        mean = self.weights @ self.values
        variance = float(self.weights @ (self.values - mean) ** 2)
        efron_stein = n * p * (1 - p) * (weights @ steps[others] ** 2)
        first, second = np.abs(steps).max(), np.abs(np.diff(steps)).max(initial=0)
        return Model(self.label, n, first, second, mean, variance, efron_stein, True)

    def drops(self) -> tuple[Array, Array]:
        """As `Table.drops`."""
        k = self._counts
        down, up = np.maximum(self._steps[k], 0), np.maximum(-self._steps[k + 1], 0)
        return k * down**2 + (self.n - k) * up**2, np.maximum(down, up)

    def samples(self) -> Samples:
        """The outcomes are the count in the first `n` rows, and the last row."""
        size = self.n + 1
        ones = np.concatenate([self._counts, self._counts + 1])
        weights = np.outer([1 - self.p, self.p], self.weights).ravel()
        without_one, without_zero = self._g[ones - 1], self._g[ones % size]
        mean = (ones * without_one + (size - ones) * without_zero) / size
        estimator = ones * (size - ones) / size * self._steps[ones] ** 2
        return Samples(weights, np.tile(self.values, 2), estimator, mean)


def random_table(rng: np.random.Generator, *, identical: bool, symmetric: bool = False) -> Table:
    """A sum of one-argument terms, plus an interaction of random strength."""
    n, points = [(1, 3), (2, 2), (2, 4), (3, 3), (4, 2)][rng.integers(5)]
    table = reduce(np.add.outer, rng.normal(size=(n, points)))
    table = table + rng.choice([0, 0.1, 1, 10]) * rng.normal(size=table.shape)
    if symmetric:
        table = np.mean([table.transpose(order) for order in permutations(range(n))], axis=0)
    laws = 0.01 + rng.dirichlet(np.full(points, 0.5), n)
    laws /= laws.sum(axis=1, keepdims=True)
    return Table(
        f"a random function on {points}^{n} points",
        table,
        list(laws[:1]) * n if identical else list(laws),
    )


def functions(context: Context, *, identical: bool = False) -> Iterator[Table | Count]:
    """Fair and skewed sums, interactions of each strength, and random functions."""
    for n, p in [
        (1, 0.5),
        (5, 0.1),
        (40, 0.5),
        (3000, 0.5),
        (3000, 0.002),
        (3000, 0.998),
        (20000, 0.01),
    ]:
        yield Count("the sum", lambda k: k, n, p)
    yield Count("the squared sum", np.square, 400, 0.3)
    yield Count("the squared centred sum", lambda k: (k - 150) ** 2, 300, 0.5)
    yield Count("the parity", lambda k: k % 2, 2, 0.5)
    yield Count("the parity", lambda k: k % 2, 12, 0.2)
    for index in context.repeats(8):
        yield random_table(context.rng, identical=identical, symmetric=index % 2 == 0)


def _row_sums(*factors: Array) -> Array:
    return np.asarray(np.einsum(",".join(["ij"] * len(factors)) + "->i", *factors))


@dataclass(frozen=True)
class Uniform:
    """A statistic of uniform variables, with a row of them for each trial."""

    model: Model
    value: Callable[[Array], Array]
    jackknife: Callable[[Array], tuple[Array, Array]]
    """The variance estimator and the leave-one-out mean, from `n + 1` columns."""

    def sample_inputs(self, x: Array) -> Values:
        """As `Samples.inputs`."""
        return Samples(np.ones(1), self.value(x[:, :-1]), *self.jackknife(x)).inputs()


def uniform_mean(n: int) -> Uniform:
    """The mean of `n` uniform variables."""

    def jackknife(x: Array) -> tuple[Array, Array]:
        mean = _row_sums(x) / (n + 1)
        return (_row_sums(x, x) - (n + 1) * mean**2) / n**2, mean

    variance = 1 / (12 * n)
    model = Model(f"the mean of {n} uniforms", n, 1 / n, 0, 1 / 2, variance, variance, True)
    return Uniform(model, lambda x: _row_sums(x) / n, jackknife)


def uniform_products(n: int) -> Uniform:
    """The U-statistic with kernel `y z` of `n` uniform variables."""
    pairs = n * (n - 1)

    def jackknife(x: Array) -> tuple[Array, Array]:
        sums = _row_sums(x)[:, None] - x
        sums *= x
        mean = _row_sums(sums) / (n + 1)
        return 4 * (_row_sums(sums, sums) - (n + 1) * mean**2) / pairs**2, mean / n

    # The variances of the two parts of the Hoeffding decomposition.
    linear, quadratic = 1 / (12 * n), 1 / (72 * pairs)
    label = f"the mean product of two of {n} uniforms"
    model = Model(
        label, n, 2 / n, 2 / pairs, 1 / 4, linear + quadratic, linear + 2 * quadratic, True
    )
    return Uniform(model, lambda x: (_row_sums(x) ** 2 - _row_sums(x, x)) / pairs, jackknife)
