"""Asks an instructor's script whether an input keeps to the statement."""

from pathlib import Path

from core.jobs.limits import Limits
from core.text.display import decoded, printable
from core.uploads.mend import runnable
from sandbox.jail.program import Ending, Program
from sandbox.jail.running import run_program
from sandbox.sandbox import Sandbox
from worker.grading.execution import Execution
from worker.packages.provided import packages_of

VALIDATOR_LIMITS = Limits(memory_mb=2048, cpu_seconds=300, output_mb=1)


def why_invalid(execution: Execution, sandbox: Sandbox) -> str | None:
    """Gives the validator's complaint, or None if it has none or the problem has no validator."""
    problem = execution.problem
    name = problem.manifest.validator
    if name is None:
        return None
    files: dict[str, bytes | Path] = {"_validator.py": runnable(problem.files[name].read_bytes())}
    with sandbox.workspace.folder() as folder:
        inputs = input_files(execution, folder)
        python = sandbox.python(problem.manifest.python)
        packages = packages_of(problem, python)
        program = Program("_validator.py", {**files, **inputs}, tuple(inputs), packages=packages)
        script_run = run_program(
            program,
            python,
            VALIDATOR_LIMITS,
            sandbox.workspace,
            folder / "printed",
            is_student_code=False,
        )
    if script_run.ending is Ending.OK:
        return None
    last_words = b"".join(script_run.stderr.strip().splitlines()[-1:])
    return printable(decoded(last_words)) or script_run.ending


def input_files(execution: Execution, folder: Path) -> dict[str, Path]:
    """Writes out each input as one file of the lines that a job reads.

    Their names are ones that no side file can have.
    """
    return {
        f"+{name}": each.as_lines(folder / f"+{name}") for name, each in execution.inputs.items()
    }
