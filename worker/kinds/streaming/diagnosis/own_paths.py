"""Recognises a script that looks for its input in a file, as it did on the student's computer."""

import re

from core.results.failure import Failure
from core.results.report import Finding
from core.text.display import listed
from worker.grading.execution import Execution
from worker.kinds.streaming.built import plan_of
from worker.kinds.streaming.narrowing import dataset_of

_MISSING_FILE = re.compile(r"FileNotFoundError: \[Errno 2\] [^:]*: b?(['\"])(.+?)\1")
_LAST_PART = re.compile(r"[^/\\]*$")
_MOST_FILES_LISTED = 8
_READ_STDIN = "A script is given its input on standard input: read it with `for line in sys.stdin`."


def own_path_hint(execution: Execution, failure: Failure) -> Finding | None:
    """Explains a crash that comes of opening a file which only the student's computer has."""
    if failure.script not in execution.files:  # an instructor's script
        return None
    advice = _missing_file_advice(execution, failure) or _argument_advice(execution, failure)
    if advice is None:
        return None
    return Finding(
        code="own-path", severity="hint", file=failure.script, line=failure.line, message=advice
    )


def _missing_file_advice(execution: Execution, failure: Failure) -> str | None:
    missing = _MISSING_FILE.search(failure.message)
    if missing is None:
        return None
    path = missing[2].replace("\\\\", "\\")  # the exception shows it as a literal
    name = _LAST_PART.findall(path)[0]
    side_files = _side_files(execution, failure)
    for side_file in side_files:
        if side_file == path:  # so the script removed it, or left the working folder
            return None
        if side_file.casefold() == name.casefold():
            return (
                f"There is no `{path}` where the script runs. `{side_file}` is in its working "
                f'folder, so open it by that name alone: `open("{side_file}")`.'
            )
    if name.casefold() in {file.name.casefold() for file in execution.inputs.values()}:
        return f"`{name}` is the input, and is not there as a file. {_READ_STDIN}"
    shown = [f"`{each}`" for each in side_files[:_MOST_FILES_LISTED]]
    if len(side_files) > len(shown):
        shown.append(f"{len(side_files) - len(shown):,} more")
    given = f"Its working folder holds {listed(shown)}." if shown else "It is given no data files."
    return (
        f"There is no `{path}` where the script runs: the files and folders of your own computer "
        f"do not travel with it. {given} {_READ_STDIN} Its answer is what it prints."
    )


def _argument_advice(execution: Execution, failure: Failure) -> str | None:
    """Advises a script that expects its input's path as an argument."""
    opens_argument = re.search(r"\bopen\(\s*(sys\.)?argv\[", failure.source or "")
    if not opens_argument or "IndexError" not in failure.message:
        return None
    stages = plan_of(execution).stages
    if dataset_of(execution).args or any(stage.args or stage.phase_args for stage in stages):
        return None
    return f"The script is started with no arguments. {_READ_STDIN}"


def _side_files(execution: Execution, failure: Failure) -> list[str]:
    """Lists the data files in the working folder of the stage that failed."""
    names = list(execution.problem.manifest.side_files_of(execution.dataset))
    for stage in plan_of(execution).stages:
        if stage.name == failure.stage.partition(", round ")[0]:
            break
        names += stage.made_files
    return names
