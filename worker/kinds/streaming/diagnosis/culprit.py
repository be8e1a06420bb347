"""Finds the input line on which a script crashes."""

import os
from pathlib import Path

from sandbox.files.lines import read_lines
from sandbox.jail.crash import Crash
from sandbox.jail.program import Ending, ScriptRun
from sandbox.jail.running import run_program
from sandbox.sandbox import Sandbox
from sandbox.streaming.local.recorder import FailedTask
from worker.grading.diagnosis.clock import Clock
from worker.grading.diagnosis.minimiser import InputFiles, Minimiser

MAX_LINES = 3


def culprit_lines(failed: FailedTask, sandbox: Sandbox, folder: Path, clock: Clock) -> list[bytes]:
    """The few lines that make it crash in the same place, unless it does so with no input too."""

    def crash_on(path: Path) -> tuple[object, ...]:
        job, printed = failed.job, Path(os.devnull)
        task = run_program(
            failed.program,
            job.python,
            job.limits,
            sandbox.workspace,
            printed,
            read_lines(path),
            failed.variables,
            is_students=True,
        )
        return _signature(task)

    def shows_fault(files: InputFiles) -> bool:
        return crash_on(files["input"]) == crash

    crash = crash_on(failed.input)
    if crash[0] is not Ending.CRASH:
        return []
    minimiser = Minimiser({"input": failed.input}, shows_fault, folder, clock)
    minimiser.shrink(most=4 * MAX_LINES)
    if minimiser.line_count > MAX_LINES:
        return []
    return minimiser.files["input"].read_bytes().splitlines()


def _signature(task: ScriptRun) -> tuple[object, ...]:
    """How and where it ended. An exception's text is left out, since it may quote the input."""
    crash = task.crash or Crash()
    kind = "" if crash.is_exit else crash.summary.partition(":")[0]
    return task.ending, task.exit_code, crash.file, crash.line, kind
