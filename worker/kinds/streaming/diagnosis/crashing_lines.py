"""Finds the input line on which a script crashes."""

import os
from pathlib import Path

from sandbox.files.lines import read_lines
from sandbox.jail.crash import Crash
from sandbox.jail.program import Ending, ScriptRun
from sandbox.jail.running import run_program
from sandbox.kills import again_if_killed
from sandbox.sandbox import Sandbox
from sandbox.streaming.local.recorder import FailedTask
from worker.grading.diagnosis.clock import Clock
from worker.grading.diagnosis.minimiser import InputFiles, Minimiser

MAX_LINES = 3


def lines_that_crash(
    failed: FailedTask, sandbox: Sandbox, folder: Path, clock: Clock
) -> list[bytes]:
    """Finds the few lines on which a script crashes in the same place, if it needs any."""

    def run_on(path: Path) -> ScriptRun:
        job = failed.job
        return run_program(
            failed.program,
            job.python,
            job.limits,
            sandbox.workspace,
            Path(os.devnull),
            read_lines(path),
            failed.variables,
            is_student_code=True,
        )

    def crash_on(path: Path) -> tuple[object, ...]:
        return _signature(again_if_killed(lambda: run_on(path), lambda tried: tried.was_killed))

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


def _signature(script_run: ScriptRun) -> tuple[object, ...]:
    """Says how and where a script ended, without the exception's text, which may quote input."""
    crash = script_run.crash or Crash()
    exception = "" if crash.is_exit else crash.summary.partition(":")[0]
    return script_run.ending, script_run.exit_code, crash.file, crash.line, exception
