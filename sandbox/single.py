"""Runs one jailed program outside any job: a generator, a parser, the jail's self-test."""

import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path

from core.jobs.limits import Limits
from sandbox.errors import KilledError
from sandbox.interpreter import Interpreter
from sandbox.job import Program, ScriptRun
from sandbox.job_folder import JobFolder
from sandbox.workspace import Workspace


def run_program(
    program: Program,
    python: Interpreter,
    limits: Limits,
    workspace: Workspace,
    output: Path,
    lines: Iterable[bytes] = (),
    variables: Mapping[str, str] = {},
    is_students: bool = False,
) -> ScriptRun:
    """Runs it on `lines`, and writes what it prints to `output`."""
    with workspace.folder() as path, output.open("wb") as stdout:
        folder = JobFolder(path, {"program": program}, python, limits)
        error = workspace.wardens.run(
            folder,
            "program",
            dict(variables),
            lines,
            lambda printed: shutil.copyfileobj(printed, stdout),
        )
        task = folder.result(error).tasks[0]
    if task.was_killed and not is_students:
        raise KilledError(f"Something killed {task.script}.")
    return task
