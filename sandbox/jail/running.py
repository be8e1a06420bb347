"""Runs one jailed program outside any job: a generator, a parser, the jail's self-test."""

import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path

from core.jobs.limits import Limits
from sandbox.errors import KilledError
from sandbox.jail.program import Program, ScriptRun
from sandbox.jail.warden_folder import WardenFolder
from sandbox.jail.workspace import Workspace
from sandbox.runtimes.python import Interpreter


def run_program(
    program: Program,
    python: Interpreter,
    limits: Limits,
    workspace: Workspace,
    output: Path,
    lines: Iterable[bytes] = (),
    variables: Mapping[str, str] = {},
    *,
    is_student_code: bool,
) -> ScriptRun:
    """Runs a program in a jail on `lines`, and writes what it prints to `output`.

    Raises `KilledError` if it met a kill, unless it is a student's, which may have sent that
    itself.
    """
    with workspace.folder() as path, output.open("wb") as stdout:
        folder = WardenFolder(path, {"program": program}, python, limits)
        error = workspace.wardens.run(
            folder,
            "program",
            dict(variables),
            lines,
            lambda printed: shutil.copyfileobj(printed, stdout),
        )
        run = folder.script_runs(error)[0]
    if run.was_killed and not is_student_code:
        raise KilledError(f"Something killed {run.script}.")
    return run
