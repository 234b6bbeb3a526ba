"""Results as text. Nothing is read as markup, and no cell is cut short."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from ..formulas import short_name
from ..lean.audit import Audit, Finding, Target

if TYPE_CHECKING:
    from ..sanity import Result
    from .verification import Verification

_MOST_FINDINGS = 50


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in [rows[0], ["-" * width for width in widths], *rows[1:]]:
        yield "  ".join(map(str.ljust, row, widths)).rstrip()
    yield ""


def numbers(values: Iterable[float], digits: int = 3) -> str:
    """Up to two values, or else their range."""
    shown = [f"{value:.{digits}g}" for value in sorted(values)]
    shown = list(dict.fromkeys(shown))
    return f"{shown[0]} to {shown[-1]}" if len(shown) > 2 else ", ".join(shown) or "-"


def _finding(finding: Finding) -> str:
    place = ":".join(str(part) for part in (finding.file, finding.line) if part)
    text = " ".join(filter(None, [place and f"{place}:", finding.declaration, finding.message]))
    return text + (f"\n    {' → '.join(finding.chain)}" if len(finding.chain) > 1 else "")


def tally(statuses: Iterable[tuple[str, str]]) -> str:
    """How many targets are proved, from each one's Lean name and status."""
    counts: dict[str, Counter[str]] = {"": Counter(), " interval corollaries": Counter()}
    for name, status in statuses:
        counts[" interval corollaries" if ".Claims." in name else ""][status] += 1
    return "; ".join(
        f"{count['proved']} of {count.total()}{kind} proved"
        + "".join(f", {count[status]} {status}" for status in ("refuted", "open") if count[status])
        for kind, count in counts.items()
        if count
    )


def _target_row(target: Target) -> list[str]:
    axioms = ", ".join(target.axioms) or ("none" if target.theorem else "-")
    return [short_name(target.name), target.status, axioms]


def _audit_notes(audit: Audit, *, unaudited: bool) -> Iterator[str]:
    yield from (f"Note: {departure}" for departure in audit.departures)
    if unaudited and audit.not_audited:
        yield f"Note: in no library, and so not audited: {', '.join(audit.not_audited)}"
    yield from map(_finding, audit.findings[:_MOST_FINDINGS])
    if len(audit.findings) > _MOST_FINDINGS:
        yield f"... and {len(audit.findings) - _MOST_FINDINGS} more, which --json lists"
    if "replay" in audit.seconds:
        yield (
            f"{audit.declarations} declarations in {audit.modules} modules: "
            "build {build:.1f} s, axiom audit {axioms:.1f} s, kernel replay {replay:.1f} s"
        ).format(**audit.seconds)
    if audit.targets:
        yield tally((target.name, target.status) for target in audit.targets)


def audit_report(audit: Audit) -> Iterator[str]:
    if audit.targets:
        yield from _table([["Target", "Status", "Axioms"], *map(_target_row, audit.targets)])
    yield from _audit_notes(audit, unaudited=True)
    count = len(audit.findings)
    yield "Sound." if audit.sound else f"NOT SOUND: {count} finding{'s' * (count > 1)}."


def check_verdict(check: "Result") -> str:
    """A verdict that stands out unless it is the expected one."""
    if not check.passed:
        return f"FAILED ({check.verdict})"
    return "holds" if check.verdict == "holds" else "printed claim refuted"


def verification_report(verification: "Verification") -> Iterator[str]:
    audit = verification.audit
    checks = {c.target: [check_verdict(c), numbers(c.slack)] for c in verification.checks}
    rows = [
        _target_row(t) + checks.get(short_name(t.name), ["not run", "-"]) for t in audit.targets
    ]
    if rows:
        yield from _table([["Target", "Status", "Axioms", "Numerical check", "Slack"], *rows])
    yield from _audit_notes(audit, unaudited=False)
    yield from verification.problems
    if verification.unchanged:
        yield "Nothing has changed since the verification that gave these results."
    yield "Verified." if verification.passed else "NOT VERIFIED."


def sanity_report(checks: Sequence["Result"]) -> Iterator[str]:
    rows = [["Target", "Cases", "Method", "Verdict", "Slack", "Rejected variant"]]
    for check in checks:
        cases = f"{check.cases}" + (f" + {check.trials} trials" if check.trials else "")
        factors = [f"bound × {numbers(check.factors, 4)}"] if check.factors else []
        verdict = check.verdict if check.passed else check_verdict(check)
        variants = "; ".join(factors + check.rejected)
        rows.append(
            [check.target, cases, ", ".join(check.methods), verdict, numbers(check.slack), variants]
        )
    yield from _table(rows)
    for check in checks:
        if check.witness:
            yield f"{check.target}: the witness is {check.witness}"
        yield from (f"{check.target}: {note}" for note in check.remarks + check.problems)
        if not check.passed:
            yield f"  Replay with: {check.replay}"
    yield f"{sum(check.passed for check in checks)} of {len(checks)} verdicts are as expected."
