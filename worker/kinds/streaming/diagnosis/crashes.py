"""Hints for the crashes that many students meet. They need no experiment, only the failure."""

import re

from core.results.report import Failure, Finding
from core.text.display import listed
from worker.grading.crash_messages import SYSTEM_REFUSED
from worker.kinds.streaming.diagnosis.python2 import python2_advice
from worker.kinds.streaming.pipeline import PipelineRun, Trial

_MISSING_FILE = re.compile(r"FileNotFoundError: \[Errno 2\] [^:]*: b?(['\"])(.+?)\1")
_RECURSED = re.compile(r"^It stopped with RecursionError|calls deep in recursion")
_LAST_PART = re.compile(r"[^/\\]*$")
_MOST_FILES_LISTED = 8
_READ_STDIN = "A script is given its input on standard input: read it with `for line in sys.stdin`."
_RECURSION = (
    "The calls went too deep. Look for a function that calls itself and never reaches its last "
    "case. If it goes one call deeper for each line or item, use a loop: a higher "
    "`sys.setrecursionlimit` helps only until the stack or the memory is full."
)


def crash_hint(trial: Trial, failure: Failure) -> Finding | None:
    """The likely cause of a runtime error or a memory limit on visible data, if it is common."""
    source = trial.scripts.get(failure.script)
    if source is None:  # an instructor's script
        return None
    if advice := python2_advice(failure, source):
        code, message = "python-2", advice
    elif advice := _missing_file_advice(trial, failure) or _argument_advice(trial, failure):
        code, message = "own-path", advice
    elif _recursed_too_deep(failure, source):
        code, message = "deep-recursion", _RECURSION
    else:
        return None
    return Finding(
        code=code, severity="hint", file=failure.script, line=failure.line, message=message
    )


def refused_command_hint(trial: Trial, run: PipelineRun) -> Finding | None:
    """For a wrong answer: `os.system` fails with no exception, so the script just goes on."""
    for stage in run.stages:
        for task in stage.result.tasks:
            if task.called_system and task.script in trial.scripts:
                return Finding(
                    code="refused-command",
                    severity="hint",
                    file=task.script,
                    message=SYSTEM_REFUSED,
                )
    return None


def _recursed_too_deep(failure: Failure, source: bytes) -> bool:
    if _RECURSED.search(failure.message):
        return True
    # Recursion inside Python itself, as in pickling a long chain, leaves few frames to count.
    return failure.message.startswith("It was ended by SIGSEGV") and b"setrecursionlimit" in source


def _missing_file_advice(trial: Trial, failure: Failure) -> str | None:
    missing = _MISSING_FILE.search(failure.message)
    if missing is None:
        return None
    path = missing[2].replace("\\\\", "\\")  # the exception shows it as a literal
    name = _LAST_PART.findall(path)[0]
    side_files = _side_files(trial, failure)
    for side_file in side_files:
        if side_file == path:  # so the script removed it, or left the working folder
            return None
        if side_file.casefold() == name.casefold():
            return (
                f"There is no `{path}` where the script runs. `{side_file}` is in its working "
                f'folder, so open it by that name alone: `open("{side_file}")`.'
            )
    if name.casefold() in {file.name.casefold() for file in trial.inputs.values()}:
        return f"`{name}` is the input, and is not there as a file. {_READ_STDIN}"
    shown = [f"`{each}`" for each in side_files[:_MOST_FILES_LISTED]]
    if len(side_files) > len(shown):
        shown.append(f"{len(side_files) - len(shown):,} more")
    given = f"Its working folder holds {listed(shown)}." if shown else "It is given no data files."
    return (
        f"There is no `{path}` where the script runs: the files and folders of your own computer "
        f"do not travel with it. {given} {_READ_STDIN} Its answer is what it prints."
    )


def _argument_advice(trial: Trial, failure: Failure) -> str | None:
    """For a script that expects its input's path as an argument."""
    opens_argument = re.search(r"\bopen\(\s*(sys\.)?argv\[", failure.source or "")
    if not opens_argument or "IndexError" not in failure.message:
        return None
    stages = trial.problem.manifest.stage
    if trial.dataset.args or any(stage.args for stage in stages):
        return None
    return f"The script is started with no arguments. {_READ_STDIN}"


def _side_files(trial: Trial, failure: Failure) -> list[str]:
    """The data files in the working folder of the stage that failed."""
    manifest = trial.problem.manifest
    names = list(manifest.side_files_of(trial.dataset))
    for stage_name, stage in zip(manifest.stage_names, manifest.stage, strict=True):
        if stage_name == failure.stage.partition(", round ")[0]:
            break
        if stage.writes:
            names.append(stage.writes)
    return names
