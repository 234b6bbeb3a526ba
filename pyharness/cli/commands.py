"""One function a subcommand. Each returns whether all is well, and imports only what it needs."""

import json
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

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
