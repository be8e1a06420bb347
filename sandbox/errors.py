"""The sandbox's errors."""

KILL_SIGNALS = (9, 15)
"""SIGKILL and SIGTERM: with these an admin, or a machine that lacks memory, ends a process."""
KILLED_EXIT_CODES = tuple(128 + number for number in KILL_SIGNALS)
"""How a jail reports them."""


class SandboxError(Exception):
    """The sandbox or an engine failed. It is never a script's fault."""


class KilledError(SandboxError):
    """A process met a kill that was not ours, as when the host runs out of memory."""


class TooMuchOutputError(Exception):
    """A job printed more than an experiment has room for. It says nothing of a verdict."""


class CancelledError(BaseException):
    """A job was stopped from outside, so nothing can be said of how it went.

    It is no `Exception`, so that nothing takes it for a fault or a result, and goes on.
    """
