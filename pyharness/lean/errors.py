"""The two ways in which work on a Lean project stops early."""


class SetupError(Exception):
    """The work could not start. The message names the cause and what to do."""


class LeanError(Exception):
    """Lean ran and rejected its input. The message is Lean's own."""
