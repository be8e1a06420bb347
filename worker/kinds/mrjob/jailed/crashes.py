"""Makes a traceback point at the student's method and line, and leaves mrjob's own calls out."""

from __future__ import annotations

import os
import sys
from types import TracebackType

from sandbox.jail.inside.crash_report import report_crash

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_MRJOB_FOLDER = os.path.dirname(os.path.dirname(__file__)) + "/"
_DEEPEST = 2000


def has_crashed(work: Callable[[], object]) -> bool:
    """Does some work, and reports its crash here, where no `except` of the script can hide it."""
    try:
        work()
    except MemoryError:
        raise  # only the jail's launcher has kept the room to report it
    except BaseException as error:
        if isinstance(error, SystemExit) and error.code in (None, 0):
            return False
        report_crash(error)
        show_traceback(type(error), error, error.__traceback__)
        return True
    return False


def show_traceback(kind: Any, error: BaseException, calls: TracebackType | None) -> None:
    """Prints a traceback without mrjob's calls. It is a `sys.excepthook`."""
    import traceback

    kept = None
    for call in reversed(_listed(calls)):
        if not _is_mrjobs(call):
            kept = TracebackType(kept, call.tb_frame, call.tb_lasti, call.tb_lineno or 0)
    traceback.print_exception(kind, error, kept)


def place_of(method: Any, produced: Any = None) -> tuple[str, int, str] | None:
    """Gives the file, line and name at which a method has just yielded, or else is defined."""
    while getattr(getattr(produced, "gi_yieldfrom", None), "gi_frame", None):
        produced = produced.gi_yieldfrom
    frame = getattr(produced, "gi_frame", None)
    code = frame.f_code if frame else getattr(method, "__code__", None)
    if code is None or code.co_filename.startswith(_MRJOB_FOLDER):
        return None
    return code.co_filename, frame.f_lineno if frame else code.co_firstlineno, code.co_name


def blame(error: BaseException, method: Any, produced: Any) -> None:
    """Places in a method an error that came of what it gave, or of what it was to be given.

    Such an error is raised while none of the student's code is running.
    """
    place = place_of(method, produced)
    calls = _listed(error.__traceback__)
    outside = [each for each in calls if not _is_mrjobs(each) and not _is_pythons(each)]
    if place is None or outside:
        return
    file, line, name = place
    # A traceback needs a frame, and only running code has one.
    code = compile("\n" * (line - 1) + "frame()", file, "eval").replace(co_name=name)
    frame = eval(code, {"frame": sys._getframe})
    error.__traceback__ = TracebackType(None, frame, -1, line)


def _listed(call: TracebackType | None) -> list[TracebackType]:
    calls: list[TracebackType] = []
    while call and len(calls) < _DEEPEST:
        calls.append(call)
        call = call.tb_next
    return calls


def _is_mrjobs(call: TracebackType) -> bool:
    return call.tb_frame.f_code.co_filename.startswith(_MRJOB_FOLDER)


def _is_pythons(call: TracebackType) -> bool:
    return call.tb_frame.f_code.co_filename.startswith((os.path.dirname(os.__file__), "<"))
