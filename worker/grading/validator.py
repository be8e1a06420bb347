"""Asks an instructor's script whether an input keeps to the statement."""

from pathlib import Path

from core.jobs.limits import Limits
from core.text.display import decoded, printable
from core.uploads.mend import runnable
from sandbox.engine import Engine
from sandbox.job import Ending, Program
from sandbox.single import run_program
from worker.kinds.streaming.pipeline import Trial

VALIDATOR_LIMITS = Limits(memory_mb=2048, cpu_seconds=300, output_mb=1)


def why_invalid(trial: Trial, engine: Engine) -> str | None:
    """None if the input is valid, or the problem has no validator."""
    problem, name = trial.problem, trial.problem.manifest.validator
    if name is None:
        return None
    files: dict[str, bytes | Path] = {"_validator.py": runnable(problem.files[name].read_bytes())}
    with engine.workspace.folder() as folder:
        inputs = input_files(trial, folder)
        program = Program("_validator.py", {**files, **inputs}, tuple(inputs))
        python = engine.python(problem.manifest.python)
        task = run_program(program, python, VALIDATOR_LIMITS, engine.workspace, folder / "printed")
    last_words = b"".join(task.stderr.strip().splitlines()[-1:])
    return None if task.ending is Ending.OK else printable(decoded(last_words)) or task.ending


def input_files(trial: Trial, folder: Path) -> dict[str, Path]:
    """As mappers see them, in the dataset's order, under names that no side file can have."""
    return {f"+{name}": file.as_lines(folder / f"+{name}") for name, file in trial.inputs.items()}
