"""Hints for the crashes whose exception alone shows the cause."""

import re

from core.results.failure import Failure
from core.results.report import Finding
from core.text.display import listed
from worker.grading.execution import Execution
from worker.kinds.mrjob.diagnosis.hints import Place, hint
from worker.kinds.mrjob.refusals import code

_NOT_JSON = re.compile(r"TypeError: Object of type (\w+) is not JSON serializable")
_NOT_A_JSON_KEY = re.compile(r"TypeError: keys must be str, .{0,40}, not (\w+)")
_NOT_A_LIST = re.compile(
    r"object of type 'generator' has no len|'generator' object (is not subscriptable|has no attr)"
)
_MISSING_FILE = re.compile(r"FileNotFoundError: \[Errno 2\] [^:]*: '([^']+)'")
_WRONG_ARGUMENTS = re.compile(r"TypeError: (?:\w+\.)?(\w+)\(\) (?:takes|missing) \d")
_MOST_FILES_LISTED = 8


def crash_hint(execution: Execution, failure: Failure) -> Finding | None:
    """Names the cause of a crash, if it is one of mrjob's usual ones."""
    place = Place(failure.script, failure.line)
    # A job may call `json.dumps` for reasons of its own.
    if "dump" not in (failure.source or ""):
        if found := _NOT_JSON.search(failure.message):
            return hint("not-json", place, what=f"a value of type {code(found[1])}")
        if found := _NOT_A_JSON_KEY.search(failure.message):
            return hint("not-json", place, what=f"a dict with keys of type {code(found[1])}")
    if failure.phase in ("combine", "reduce") and _NOT_A_LIST.search(failure.message):
        return hint("values-not-a-list", place)
    if found := _WRONG_ARGUMENTS.search(failure.message):
        source = "".join((failure.source or "").split())
        # A crash stands at a `def` only when mrjob itself made the call.
        if source.startswith(f"def{found[1]}("):
            return hint("method-arguments", place)
        if re.search(rf"(mapper|combiner|reducer)(_init|_final|_raw)?=self\.{found[1]}\(", source):
            return hint("method-called", place, name=code(f"self.{found[1]}"))
    if found := _MISSING_FILE.search(failure.message):
        side_files = list(execution.problem.manifest.side_files_of(execution.dataset))
        names = [code(name) for name in side_files[:_MOST_FILES_LISTED]]
        files = f"It may open {listed(names)}, without a folder." if names else ""
        return hint("own-path", place, path=code(found[1]), files=files)
    return None
