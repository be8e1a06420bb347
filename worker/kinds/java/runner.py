"""The runner for `kind = "java"`."""

from worker.kinds.java.program_runner import ProgramRunner


class JavaRunner(ProgramRunner):
    """Runs Java programs."""
