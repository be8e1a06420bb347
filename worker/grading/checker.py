"""Asks an instructor's script whether an answer is right, for answers with several right forms."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from core.jobs.limits import Limits
from core.text.display import decoded, printable
from core.uploads.mend import runnable
from problems.errors import ProblemError
from sandbox.jail.program import Ending, Program
from sandbox.jail.running import run_program
from sandbox.sandbox import Sandbox
from worker.grading.compare.rows import rows_of
from worker.grading.execution import Execution
from worker.grading.validator import input_files
from worker.languages.python.failures import explain_ending
from worker.packages.provided import packages_of

CHECKER_LIMITS = Limits(memory_mb=2048, cpu_seconds=120, output_mb=1)
UNREADABLE = (
    "The problem's checker could not read this output. Compare its form with the statement."
)


@dataclass(frozen=True)
class CheckerAnswer:
    """A checker's ruling, and what it has to say to the student."""

    accepted: bool
    message: str


def ask_checker(
    execution: Execution,
    expected: Path,
    actual: Path,
    sandbox: Sandbox,
    values: Mapping[str, Path] | None = None,
) -> CheckerAnswer:
    """Asks whether `actual` is right. Raises `ProblemError` if the checker itself is broken.

    `values` are the job's files for the problem's criteria, by name.
    """
    try:
        return _run(execution, expected, actual, sandbox, values or {})
    except ProblemError:
        # A checker that can judge the expected output was tripped by this one. Otherwise the
        # error is raised again, and is ours: a broken checker must cost no student a mark.
        right = execution.expected_values
        if actual == expected or not _run(execution, expected, expected, sandbox, right).accepted:
            raise
        return CheckerAnswer(False, UNREADABLE)


def _run(
    execution: Execution, expected: Path, actual: Path, sandbox: Sandbox, values: Mapping[str, Path]
) -> CheckerAnswer:
    """Runs the checker in a jail, and reads its ruling from the first line that it prints."""
    problem = execution.problem
    name = problem.manifest.compare.checker
    assert name
    with sandbox.workspace.folder() as folder:
        files: dict[str, bytes | Path] = {
            **problem.side_files_of(execution.dataset),
            **_criteria_files(execution, values, folder),
            "_checker.py": runnable(problem.files[name].read_bytes()),
        }
        data = {
            "_actual": _tidied(actual, folder / "a"),
            "_expected": _tidied(expected, folder / "e"),
        }
        data |= input_files(execution, folder)
        python = sandbox.python(problem.manifest.python)
        packages = packages_of(problem, python)
        program = Program("_checker.py", {**files, **data}, tuple(data), packages=packages)
        script_run = run_program(
            program,
            python,
            CHECKER_LIMITS,
            sandbox.workspace,
            folder / "ruling",
            is_student_code=False,
        )
        word, _, message = decoded((folder / "ruling").read_bytes()).strip().partition("\n")
    if script_run.ending is not Ending.OK:
        raise ProblemError(f"{name} failed. {explain_ending(script_run, CHECKER_LIMITS)}")
    if word.strip().lower() not in ("accept", "reject"):
        raise ProblemError(
            f"{name} printed `{word[:50]}`. Its first line must be accept or reject."
        )
    return CheckerAnswer(word.strip().lower() == "accept", printable(message.strip()[:1000]))


def _criteria_files(
    execution: Execution, values: Mapping[str, Path], folder: Path
) -> dict[str, Path]:
    """Gives two files for each criterion. The job's is empty if it did not get so far."""
    nothing = folder / "nothing"
    nothing.touch()
    files = {}
    for name, expected in execution.expected_values.items():
        for side, path in (("actual", values.get(name, nothing)), ("expected", expected)):
            files[f"_criteria.{name}.{side}"] = _tidied(path, folder / f"{name}.{side}")
    return files


def _tidied(path: Path, target: Path) -> Path:
    """Copies an output without trailing tabs, blank rows or CRs, so no checker has to mind them."""
    with target.open("wb") as file:
        file.writelines(row + b"\n" for row in rows_of(path))
    return target
