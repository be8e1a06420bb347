"""Asks an instructor's script whether an answer is right, for answers with several right forms."""

from dataclasses import dataclass
from pathlib import Path

from core.jobs.limits import Limits
from core.text.display import decoded, printable
from core.uploads.mend import runnable
from problems.problem import ProblemError
from sandbox.engine import Engine
from sandbox.job import Ending, Program
from sandbox.single import run_program
from worker.grading.compare.rows import rows_of
from worker.grading.validator import input_files
from worker.kinds.streaming.failures import explain_ending
from worker.kinds.streaming.pipeline import Trial

CHECKER_LIMITS = Limits(memory_mb=2048, cpu_seconds=120, output_mb=1)
UNREADABLE = (
    "The problem's checker could not read this output. Compare its form with the statement."
)


@dataclass(frozen=True)
class Ruling:
    accepted: bool
    message: str


def ask_checker(trial: Trial, expected: Path, actual: Path, engine: Engine) -> Ruling:
    try:
        return _run(trial, expected, actual, engine)
    except ProblemError:
        # A checker that can judge the expected output was tripped by this one. Otherwise the
        # error is raised again, and is ours: a broken checker must cost no student a mark.
        if actual == expected or not _run(trial, expected, expected, engine).accepted:
            raise
        return Ruling(False, UNREADABLE)


def _run(trial: Trial, expected: Path, actual: Path, engine: Engine) -> Ruling:
    problem, name = trial.problem, trial.problem.manifest.compare.checker
    assert name
    with engine.workspace.folder() as folder:
        files: dict[str, bytes | Path] = {
            **{
                side: problem.files[path]
                for side, path in problem.manifest.side_files_of(trial.dataset).items()
            },
            "_checker.py": runnable(problem.files[name].read_bytes()),
        }
        data = {
            "_actual": _tidied(actual, folder / "a"),
            "_expected": _tidied(expected, folder / "e"),
        }
        data |= input_files(trial, folder)
        program = Program("_checker.py", {**files, **data}, tuple(data))
        python = engine.python(problem.manifest.python)
        task = run_program(program, python, CHECKER_LIMITS, engine.workspace, folder / "ruling")
        word, _, message = decoded((folder / "ruling").read_bytes()).strip().partition("\n")
    if task.ending is not Ending.OK:
        raise ProblemError(f"{name} failed. {explain_ending(task, CHECKER_LIMITS)}")
    if word.strip().lower() not in ("accept", "reject"):
        raise ProblemError(
            f"{name} printed `{word[:50]}`. Its first line must be accept or reject."
        )
    return Ruling(word.strip().lower() == "accept", printable(message.strip()[:1000]))


def _tidied(path: Path, target: Path) -> Path:
    """Without trailing tabs, blank rows or CRs, so that no checker has to allow for them."""
    with target.open("wb") as file:
        file.writelines(row + b"\n" for row in rows_of(path))
    return target
