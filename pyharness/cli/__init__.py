"""The `pyharness` command: argument handling only."""

from .main import main

__all__ = ["main"]
