"""Replay compiled modules through Lean's kernel."""

import contextlib
import os
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

import psutil

from .errors import SetupError
from .process import run_all
from .project import Project

MEMORY_PER_REPLAY = 3 << 30


def _workers() -> int:
    memory = psutil.virtual_memory().available
    with contextlib.suppress(OSError, ValueError):  # no control group, or no limit
        memory = min(memory, int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return max(1, min(os.cpu_count() or 1, memory // MEMORY_PER_REPLAY))


def replay(project: Project, modules: Sequence[str]) -> dict[str, str]:
    """The modules that the kernel rejects, each with the kernel's message."""
    rejected = {}
    with tempfile.TemporaryDirectory(dir=project.scratch) as scratch:
        # Given a module, leanchecker loads every module below that name at once. A copy under a
        # name of its own is replayed alone, which bounds the memory.
        commands = []
        for index, module in enumerate(modules):
            directory = Path(scratch, str(index))
            directory.mkdir()
            for part in project.compiled(module):
                shutil.copy(
                    part, directory / f"PyharnessReplay{part.name[part.name.rindex('.olean') :]}"
                )
            commands.append(project.tool("leanchecker", "PyharnessReplay", extra=[directory]))
        with contextlib.closing(run_all(commands, workers=_workers())) as results:
            for count, (index, done) in enumerate(results, 1):
                project.progress(f"[{count}/{len(modules)}] Replayed {modules[index]}")
                if done.code < 0:
                    raise SetupError(
                        f"leanchecker was killed by signal {-done.code} in {modules[index]}; "
                        "the machine may be out of memory"
                    )
                if done.code:
                    rejected[modules[index]] = done.output.split("uncaught exception:")[-1].strip()
    return rejected
