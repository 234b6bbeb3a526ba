"""Timing shared by the benchmarks. Each prints a Markdown table of ratios from one run."""

import resource
import time
from collections.abc import Callable


def _cpu() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """The least CPU time of `work`, its child processes included."""
    times = []
    for _ in range(repeats):
        start = _cpu()
        work()
        times.append(_cpu() - start)
    return min(times)


def header() -> None:
    print("| Work | Time | Reference | Time | Ratio |\n|---|---|---|---|---|")


def compare(
    name: str,
    ours: Callable[[], object],
    other: str,
    theirs: Callable[[], object],
    repeats: int = 5,
) -> None:
    """Print a row of the table."""
    first, second = seconds(ours, repeats), seconds(theirs, repeats)
    print(
        f"| {name} | {show(first)} | {other} | {show(second)} | {first / second:.3g} |", flush=True
    )


def show(duration: float) -> str:
    return f"{duration:.3g} s" if duration >= 1 else f"{1000 * duration:.3g} ms"
