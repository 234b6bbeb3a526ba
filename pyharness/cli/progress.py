"""Progress on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_SECONDS_BETWEEN_LINES = 5


@contextmanager
def progress() -> Iterator[Callable[[str], None]]:
    """A spinner on a terminal. In a log, a line for each stage, and now and then for its steps."""
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.text import Text

        with Console(stderr=True).status("") as status:
            yield lambda message: status.update(Text(message.strip().split("\n")[-1]))
        return
    last = 0.0

    def show(message: str) -> None:
        nonlocal last
        if not message.startswith("[") or time.monotonic() > last + _SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            print(message.strip(), file=sys.stderr, flush=True)

    yield show
