"""Child processes that never outlive their caller."""

import contextlib
import os
import selectors
import signal
import subprocess
from collections.abc import Callable, Generator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from .errors import SetupError

Progress = Callable[[str], None]
"""Receives a line that says what is being done."""


def silent(_: str) -> None:
    """Discard a progress message."""


@dataclass(frozen=True)
class Command:
    """A program with its arguments, working directory and environment."""

    args: Sequence[str | Path]
    cwd: Path | None = None
    env: Mapping[str, str] | None = None


@dataclass(frozen=True)
class Completed:
    """The exit code of a command, and its standard output and error as one text."""

    code: int
    output: str


def _start(command: Command) -> subprocess.Popen[bytes]:
    try:
        return subprocess.Popen(
            command.args,
            cwd=command.cwd,
            env=command.env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
    except OSError as error:
        raise SetupError(f"cannot run {command.args[0]}: {error.strerror}") from error


def _kill_group(child: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(child.pid, signal.SIGKILL)
    child.communicate()


def run_all(
    commands: Sequence[Command],
    *,
    workers: int = 1,
    on_output: Progress = silent,
    patience: float | None = None,
) -> Generator[tuple[int, Completed], None, None]:
    """Run `workers` commands at a time, and yield each one's index and result as it ends.

    Raises `SetupError` after `patience` seconds without output. On any exception, Ctrl-C included,
    each command is killed with all of its descendants.
    """
    waiting = list(enumerate(commands))[::-1]
    with selectors.DefaultSelector() as running:
        try:
            while waiting or running.get_map():
                while waiting and len(running.get_map()) < workers:
                    index, command = waiting.pop()
                    child = _start(command)
                    assert child.stdout is not None
                    running.register(child.stdout, selectors.EVENT_READ, (index, child, []))
                ready = running.select(patience)
                if not ready:
                    stalled = " ".join(map(str, command.args))
                    raise SetupError(f"`{stalled}` printed nothing for {patience:g} s; stopped it")
                for key, _ in ready:
                    index, child, chunks = key.data
                    if chunk := os.read(key.fd, 1 << 16):
                        chunks.append(chunk)
                        on_output(chunk.decode(errors="replace"))
                    else:
                        child.wait()
                        running.unregister(key.fileobj)
                        _kill_group(child)
                        output = b"".join(chunks).decode(errors="replace")
                        yield index, Completed(child.returncode, output)
        finally:
            for key in running.get_map().values():
                _kill_group(key.data[1])


def run(
    command: Command, *, on_output: Progress = silent, patience: float | None = None
) -> Completed:
    """Run one command to its end. See `run_all`."""
    [(_, completed)] = run_all([command], on_output=on_output, patience=patience)
    return completed
