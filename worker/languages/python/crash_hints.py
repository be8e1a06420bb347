"""Hints for the crashes that many students meet. They need no experiment, only the failure."""

import re

from core.results.failure import Failure
from core.results.report import Finding
from worker.languages.python.python2_crashes import python2_advice

_RECURSED = re.compile(r"^It stopped with RecursionError|calls deep in recursion")
_RECURSION = (
    "The calls went too deep. Look for a function that calls itself and never reaches its last "
    "case. If it goes one call deeper for each line or item, use a loop: a higher "
    "`sys.setrecursionlimit` helps only until the stack or the memory is full."
)


def crash_hint(failure: Failure, source: bytes) -> Finding | None:
    """Names the likely cause of a runtime error or a memory limit, if it is a common one."""
    if advice := python2_advice(failure, source):
        return _hint("python-2", failure, advice)
    if _recursed_too_deep(failure, source):
        return _hint("deep-recursion", failure, _RECURSION)
    return None


def _hint(code: str, failure: Failure, message: str) -> Finding:
    return Finding(
        code=code, severity="hint", file=failure.script, line=failure.line, message=message
    )


def _recursed_too_deep(failure: Failure, source: bytes) -> bool:
    if _RECURSED.search(failure.message):
        return True
    # Recursion inside Python itself, as in pickling a long chain, leaves few frames to count.
    return failure.message.startswith("It was ended by SIGSEGV") and b"setrecursionlimit" in source
