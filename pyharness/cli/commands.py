"""One function a subcommand. Each returns whether all is well, and imports only what it needs."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from ..lean.errors import LeanError, SetupError
from .progress import progress


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=2))


def _print(args: Namespace, value: Any, lines: Iterable[str]) -> None:
    if args.json:
        print_json(value)
    else:
        print(*lines, sep="\n")


def _check_as_dict(check: Any) -> dict[str, Any]:
    fields = {name: value for name, value in vars(check).items() if name != "points"}
    return {**fields, "verdict": check.verdict, "passed": check.passed, "slack": check.slack}


def interval(args: Namespace) -> bool:
    """Compute a proved confidence interval from a file."""
    from ..stats import NAMED, BadRowError, confidence_interval
    from ..stats.files import read_columns

    needed = 2 if args.statistic == "kendall_tau" else 1
    if len(args.column) != needed:
        raise ValueError(
            f"{args.statistic} takes {needed} --column name(s); got {len(args.column)}"
        )
    NAMED[args.statistic].check_bounds(args.bounds)
    piped = args.file == "-"
    source = "standard input" if piped else args.file
    content = sys.stdin.buffer.read() if piped else Path(args.file).read_bytes()
    try:
        columns = read_columns(content, args.column, encoding=args.encoding, decimal=args.decimal)
    except ValueError as error:
        raise ValueError(f"{source}: {error}") from None
    data = tuple(columns.values) if needed == 2 else columns.values[0]
    try:
        result = confidence_interval(
            data, args.statistic, bounds=args.bounds, confidence_level=args.confidence_level
        )
    except BadRowError as error:
        raise ValueError(f"{source}: row {columns.rows[error.row]} {error.problem}") from None
    if columns.blank:
        print(
            f"{source}: skipped {columns.blank} row(s) in which every cell is empty",
            file=sys.stderr,
        )
    fields = {**asdict(result), "confidence_interval": result.confidence_interval._asdict()}
    _print(args, fields, [str(result)])
    return True


def verify(args: Namespace) -> bool:
    """Build, audit and lint a checkout of this library, and check its constants."""
    from ..lean.project import Project
    from ..report import tables, verification

    with progress() as show:
        result = verification.verify(Project(args.path, show))
    fields = {**vars(result), "audit": asdict(result.audit), "passed": result.passed}
    fields["checks"] = [_check_as_dict(check) for check in result.checks]
    _print(args, fields, tables.verification_report(result))
    return result.passed


def audit(args: Namespace) -> bool:
    """Build any Lake project, trace its axioms and replay it through the kernel."""
    from ..lean import audit
    from ..lean.project import Project
    from ..report.tables import audit_report

    with progress() as show:
        result = audit.audit(Project(args.path, show))
    _print(args, {"sound": result.sound, **asdict(result)}, audit_report(result))
    return result.sound


def sanity(args: Namespace) -> bool:
    """Check the constants of the statements numerically. Needs no Lean."""
    from .. import sanity
    from ..report.tables import sanity_report

    statements = sanity.select(args.targets)
    if args.plot:
        args.plot.mkdir(parents=True, exist_ok=True)
    checks = []
    with progress() as show:
        for check in sanity.run(statements, args.seed, thorough=args.thorough):
            checks.append(check)
            show(f"[{len(checks)}/{len(statements)}] Checked {check.target}")
            if args.plot:
                from ..report.plots import plot_check

                plot_check(check, args.plot)
    _print(args, [_check_as_dict(check) for check in checks], sanity_report(checks))
    return all(check.passed for check in checks)


def export(args: Namespace) -> bool:
    """Write the formulas of a checkout's statements into its Python package."""
    from ..lean.project import Project
    from ..report.verification import update_formulas

    with progress() as show:
        path = update_formulas(Project(args.path, show))
    print(f"Wrote {path}")
    return True


def site(args: Namespace) -> bool:
    """Verify a checkout, and build its blueprint."""
    from ..lean.project import Project
    from ..report import dependencies, tables, verification

    try:
        from ..report.site import Blueprint
    except ModuleNotFoundError as error:
        raise SetupError(
            f"the site needs {error.name}: run `pip install '.[site]'` in the checkout"
        ) from None
    dependencies.require_graphviz()
    directory = args.output or args.path / "site"
    with progress() as show:
        project = Project(args.path, show)
        result = verification.verify(project)
        if not result.passed:
            raise LeanError("\n".join(["no site is built", *tables.verification_report(result)]))
        Blueprint(project, result).write(directory)
    print(f"Wrote {directory / 'index.html'}")
    return True


def doctor(args: Namespace) -> bool:
    """Say whether Lean and the compiled packages are in place, and build nothing."""
    from ..lean.project import Project

    with progress() as show:
        project = Project(args.path, show)
        project.check_packages()
    print(
        *project.departures(),
        f"Lean {project.toolchain.version} and its packages are ready.",
        sep="\n",
    )
    return True


def record(args: Namespace) -> bool:
    """Check that the record of the last verification covers the sources. Rechecks no proof."""
    from ..report.record import RECORD, recorded_statuses
    from ..report.tables import tally

    try:
        statuses = recorded_statuses(args.path)
    except ValueError as error:
        print(error)
        return False
    print(f"{RECORD} covers these sources, and says: {tally(statuses.items())}.")
    return True
