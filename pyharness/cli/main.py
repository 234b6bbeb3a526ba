"""Parse the command line, and turn each failure into a message and an exit code."""

import argparse
import io
import os
import re
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from ..lean.errors import LeanError, SetupError
from ..stats import NAMED
from . import commands


def _seed(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError("it must be a whole number, 0 or more")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="pyharness",
        description="Confidence intervals proved in Lean, and the checks of those proofs.",
        epilog="Exit codes: 0, all is well; 1, a check failed; 2, the command could not run.",
    )
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(name: str, *, path: bool = True, json: bool = False) -> argparse.ArgumentParser:
        function = getattr(commands, name)
        command = subparsers.add_parser(name, help=function.__doc__, description=function.__doc__)
        command.set_defaults(function=function)
        if path:
            command.add_argument(
                "path",
                nargs="?",
                type=Path,
                default=Path(),
                metavar="PATH",
                help="the project (default: here)",
            )
        if json:
            command.add_argument("--json", action="store_true", help="print JSON")
        return command

    interval = add("interval", path=False, json=True)
    # argparse knows -5 and -0.5 as numbers, but takes -1e3 for an option.
    interval._negative_number_matcher = re.compile(r"^-(\.?\d|inf)")
    interval.add_argument("file", metavar="FILE", help="CSV, TSV or Parquet; - for standard input")
    interval.add_argument(
        "--column",
        nargs="+",
        action="extend",
        required=True,
        metavar="NAME",
        help="two for kendall_tau",
    )
    interval.add_argument("--statistic", required=True, choices=list(NAMED))
    interval.add_argument(
        "--bounds",
        nargs=2,
        type=float,
        metavar=("LO", "HI"),
        help="the range that the values could take; kendall_tau takes none",
    )
    interval.add_argument(
        "--confidence-level", type=float, default=0.95, metavar="P", help="default: 0.95"
    )
    interval.add_argument(
        "--decimal",
        choices=[".", ","],
        metavar="MARK",
        help="the decimal mark, . or , where it is ambiguous",
    )
    interval.add_argument("--encoding", default="utf-8-sig", help="default: UTF-8")

    add("verify", json=True)
    add("audit", json=True)

    sanity = add("sanity", path=False, json=True)
    sanity.add_argument(
        "targets",
        nargs="*",
        metavar="TARGET",
        help="such as Theorem1Sharp, TierneyMH or TierneyMH.Theorem4 (default: all)",
    )
    sanity.add_argument("--seed", type=_seed, default=0, metavar="N", help="default: 0")
    sanity.add_argument(
        "--thorough", action="store_true", help="20 times the random work, on all cores"
    )
    sanity.add_argument(
        "--plot", type=Path, metavar="DIR", help="draw each bound against the truth"
    )

    add("export")
    add("site").add_argument("--output", type=Path, metavar="DIR", help="default: PATH/site")
    add("doctor")
    add("record")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit code."""
    args = _parser().parse_args(argv)
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) == signal.SIG_DFL:
            signal.signal(number, signal.default_int_handler)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        passed = args.function(args)
        sys.stdout.flush()
    except KeyboardInterrupt:
        print("pyharness: interrupted", file=sys.stderr)
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 2
    except (LeanError, SetupError, ValueError, OSError) as error:
        print(f"pyharness: {error}", file=sys.stderr)
        if getattr(args, "json", False):
            commands.print_json({"error": str(error)})
        return 1 if isinstance(error, LeanError) else 2
    return 0 if passed else 1
