"""Runs one jailed program, on any of the Pythons that a problem may name."""

import pytest

from core.jobs.limits import Limits
from sandbox.errors import SandboxError
from sandbox.jail.running import run_program
from sandbox.runtimes.python import find_interpreter


def _is_installed(version):
    try:
        return find_interpreter(version).version.startswith(f"{version}.")
    except SandboxError:
        return False


every_python = pytest.mark.parametrize(
    "version", [f"3.{minor}" for minor in range(8, 15) if _is_installed(f"3.{minor}")]
)


def run_alone(engine, program, version="3.10", **limits):
    """Runs a program in a jail. Returns its script run, and what it printed."""
    python = engine.python(version)
    with engine.workspace.folder() as folder:
        printed = folder / "printed"
        task = run_program(
            program, python, Limits(**limits), engine.workspace, printed, is_student_code=True
        )
        return task, printed.read_bytes()
