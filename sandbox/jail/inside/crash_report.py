"""Tells the warden which exception ended a script, where, and which rule of the jail it met.

The traceback on stderr cannot say so: a script may print others before it, and Python after it.
"""

import posix
import sys

from sandbox.jail.inside.layout import CODE_FOLDER, CRASH_PREFIX, SHIPPED_FOLDER, WORKING_FOLDER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import TracebackType

_SUMMARY_BYTES = 600
_MOST_CAUSES = 20
# What Python 3.11 and 3.12 raise when they have no memory for one more call.
_NO_ROOM_FOR_A_CALL = "error return without exception set"
_NO_ROOM_FOR_A_LIBRARY = ("failed to map segment from shared object", "cannot map zero-fill pages")
_SCRIPT_FOLDERS = (f"{CODE_FOLDER}/", f"{WORKING_FOLDER}/", f"{SHIPPED_FOLDER}/", "./")
# The same numbers on every architecture that Mapgrade runs on.
_EPERM = 1
_ENOMEM = 12
_ENODEV = 19
_EMFILE = 24
_EFBIG = 27
_ENOSPC = 28
_EROFS = 30
_ENOSYS = 38
_RULES = {
    _EPERM: "processes",
    _ENODEV: "shared-memory",
    _EMFILE: "open-files",
    _EFBIG: "scratch",
    _ENOSPC: "scratch",
    _EROFS: "read-only",
    _ENOSYS: "system-call",
}


def report_crash(error: BaseException) -> None:
    """Writes to stderr the line that `sandbox.jail.crash.read_crash` parses."""
    file, line, depth = _place(error)
    cause = "exit" if isinstance(error, SystemExit) else "exception"
    fields = f"{cause}\t{_rule(error)}\t{depth}\t{line}\t{file}\t".encode(errors="replace")
    summary = " ".join(_summary(error)[:_SUMMARY_BYTES].split()).encode(errors="backslashreplace")
    whole_characters = summary[:_SUMMARY_BYTES].decode(errors="ignore").encode()
    posix.write(2, CRASH_PREFIX + fields + whole_characters + b"\n")


def _summary(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return "" if isinstance(error.code, int) else _text(error.code)
    error_type = type(error)
    name = error_type.__qualname__
    if error_type.__module__ not in ("builtins", "__main__"):
        name = f"{error_type.__module__}.{name}"
    text = _text(error)
    summary = f"{name}: {text}" if text else name
    members = _members(error)
    return f"{summary}, of which the first is {_summary(members[0])}" if members else summary


def _text(value: object) -> str:
    try:
        return str(value)
    except Exception:  # the script's own `__str__` is faulty
        return ""


def _members(error: BaseException) -> "tuple[BaseException, ...]":
    """Returns the exceptions of an exception group, and none for any other exception."""
    group = getattr(sys.modules["builtins"], "BaseExceptionGroup", ())
    return error.exceptions if isinstance(error, group) else ()


def _calls(error: BaseException) -> "Iterator[TracebackType]":
    """Yields the traceback's calls, outermost first. Endless recursion may leave a million."""
    call = error.__traceback__
    while call:
        yield call
        call = call.tb_next


def _script_name(path: str) -> str:
    """Returns a script's name in the working folder, or the empty string for any other code."""
    for folder in _SCRIPT_FOLDERS:
        if path.startswith(folder):
            return path[len(folder) :]
    return ""


def _place(error: BaseException) -> "tuple[str, int, int]":
    """Finds the script's innermost file and line, and how many calls deep the error was raised."""
    own = None
    depth = 0
    for call in _calls(error):
        depth += 1
        if call.tb_frame.f_code.co_filename.startswith(_SCRIPT_FOLDERS):
            own = call
    if isinstance(error, SyntaxError) and (name := _script_name(str(error.filename))):
        return name, error.lineno or 0, depth
    if members := _members(error):
        inner = _place(members[0])
        if inner[0]:
            return inner
    if own is None:
        return "", 0, depth
    return _script_name(own.tb_frame.f_code.co_filename), own.tb_lineno or 0, depth


def _rule(error: BaseException) -> str:
    """Names the rule of the jail that the error or one of its causes met, if any."""
    causes = [error]
    for cause in causes:
        if rule := _rule_of_one(cause):
            return rule
        if len(causes) < _MOST_CAUSES:
            causes += _causes(cause)
    return ""


def _causes(error: BaseException) -> "list[BaseException]":
    """Lists the exceptions that led straight to this one."""
    causes = list(_members(error))
    if isinstance(error, SystemExit) and isinstance(error.code, BaseException):
        causes.append(error.code)
    elif error.__cause__ is not None:
        causes.append(error.__cause__)
    elif (context := error.__context__) is not None:
        # A script that caught a refusal and went on has crashed for a reason of its own.
        caught_at = context.__traceback__
        catcher = caught_at.tb_frame.f_code.co_filename if caught_at else ""
        went_on = _script_name(catcher) != "" and not isinstance(error, SystemExit)
        if not went_on or isinstance(context, MemoryError):
            causes.append(context)
    return causes


def _rule_of_one(error: BaseException) -> str:
    number = error.errno if isinstance(error, OSError) else None
    if isinstance(error, MemoryError) or number == _ENOMEM:
        return "memory"
    if isinstance(error, SystemError) and _text(error) == _NO_ROOM_FOR_A_CALL:
        return "memory"
    if isinstance(error, ImportError) and _text(error).endswith(_NO_ROOM_FOR_A_LIBRARY):
        return "memory"
    if isinstance(error, RuntimeError) and _text(error) == "can't start new thread":
        return "threads"
    if type(error).__module__ == "pyarrow.lib" and "launch worker thread" in _text(error):
        return "threads"
    if isinstance(error, ValueError) and _text(error) == "not allowed to raise maximum limit":
        return "limits"
    if type(error).__module__ == "sqlite3" and _text(error) == "database or disk is full":
        return "scratch"
    if type(error).__module__ == "locale" and _text(error) == "unsupported locale setting":
        return "locale"
    if not isinstance(number, int):
        return ""
    raiser = ""
    for call in _calls(error):
        raiser = str(call.tb_frame.f_globals.get("__name__"))
    # It fails on its locks, which need /dev/shm, before it gets as far as a process.
    if raiser == "multiprocessing.synchronize":
        return "processes"
    if raiser in ("multiprocessing.shared_memory", "multiprocessing.heap"):
        return "shared-memory"
    if type(error).__module__ == "socket" or raiser == "socket":
        return "network"
    return _RULES.get(number, "")
