"""The sandbox's errors."""


class SandboxError(Exception):
    """The sandbox or an engine failed. It is never a script's fault."""


class KilledError(SandboxError):
    """A process met SIGKILL that was not ours, as when the host runs out of memory."""


class TooMuchOutputError(Exception):
    """A job printed more than an experiment has room for. It says nothing of a verdict."""
