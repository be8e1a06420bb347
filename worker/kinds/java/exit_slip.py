"""Recognises `System.exit(job.waitForCompletion(true) ? 1 : 0)`, which exits with 1 on success.

Under `hadoop jar` nothing shows this slip, so a program that has it is judged by its answer.
"""

import re

from sandbox.java.trace import Trace
from worker.kinds.java.building import JavaBuilt
from worker.languages.java.crash_stacks import Stacks

_SUCCESS = rb"\b(?:waitForCompletion|isSuccessful)\s*\(\s*\w*\s*\)"
_REVERSED = rb"\s*\)?\s*\?\s*1\s*:\s*0\b"
_AT_ONCE = re.compile(rb"(?<![!\w.])[\w.]{0,100}" + _SUCCESS + _REVERSED)
_KEPT = re.compile(rb"\b(\w{1,100})\s*=\s*[\w.]{0,100}" + _SUCCESS)
_TESTED = re.compile(rb"(?<![!\w])(\w{1,100})" + _REVERSED)
_ON_PURPOSE = re.compile(r"exit\s*\(\s*1\s*\)")


def has_exited_by_the_slip(trace: Trace, built: JavaBuilt) -> bool:
    """Whether the run's exit code is a 1 that its source makes of a job's success."""
    if trace.exit_code != 1 or not trace.jobs:
        return False
    place = Stacks(built.files, built.source_of).own_place([trace.exit_frames])
    if _ON_PURPOSE.search(str(place.get("source", ""))):
        return False
    return any(has_the_slip(built.files[name]) for name in built.scripts)


def has_the_slip(source: bytes) -> bool:
    """Whether a job's success is turned into 1, at once or by way of a variable."""
    by_a_variable = set(_KEPT.findall(source)) & set(_TESTED.findall(source))
    return bool(by_a_variable or _AT_ONCE.search(source))
