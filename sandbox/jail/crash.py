"""Reads why a script ended badly from what its jail wrote to stderr.

A script can write the same, so these are its own claims. They decide how a message is worded, and
never lift a limit.
"""

import re
from dataclasses import dataclass, replace
from enum import StrEnum

from sandbox.jail.inside.layout import CODE_FOLDER, OUR_FILE_NAME

STDERR_KEPT = 4096
DEEP_CALLS = 100
"""Only recursion goes this deep. After a fatal signal, Python lists no more calls than this."""

_FAULT_FRAMES_SHOWN = 8
_RECORD = re.compile(r"(exit|exception)\t([a-z-]*)\t(\d{1,12})\t(\d{1,9})\t([^\t]*)\t(.*)")
# Within an exception group, each line has a bar before it.
_OUR_FRAME = re.compile(rf'^[ |]{{0,60}}File "{OUR_FILE_NAME}".*\n'.encode(), re.MULTILINE)
_FAULT_STACK = re.compile(rb"\(most recent call first\):\n((?:  .*\n)+)")
# After a fatal signal Python names every compiled module of a package, which may be hundreds.
_EXTENSION_MODULES = re.compile(rb"^\nExtension modules: .*\n", re.MULTILINE)
# How a package in C++ ends when it is refused a thread.
_THREAD_REFUSED = b"'std::system_error'\n  what():  Operation not permitted\n"
_SCRIPT_FRAME = re.compile(rf'File "{CODE_FOLDER}/([^"\n]+)", line (\d{{1,9}})'.encode())


class Rule(StrEnum):
    """A rule of the jail that shows as an exception."""

    MEMORY = "memory"
    THREADS = "threads"
    PROCESSES = "processes"
    NETWORK = "network"
    SHARED_MEMORY = "shared-memory"
    SCRATCH = "scratch"
    OPEN_FILES = "open-files"
    READ_ONLY = "read-only"
    LIMITS = "limits"
    LOCALE = "locale"
    SYSTEM_CALL = "system-call"


@dataclass(frozen=True)
class Crash:
    """The exception, the call of `sys.exit` or the fatal signal that ended a script."""

    summary: str = ""
    """On one line: the exception and its text, or the text that `sys.exit` was given."""
    is_exit: bool = False
    rule: Rule | None = None
    file: str = ""
    """With `line`, the innermost of the script's own lines that was running."""
    line: int = 0
    depth: int = 0
    """How many calls were in progress."""

    @property
    def is_deep(self) -> bool:
        return self.depth >= DEEP_CALLS


def read_crash(record: bytes) -> Crash | None:
    """Parses the line that `inside.crash_report` wrote. Returns None for any other."""
    fields = _RECORD.fullmatch(record.decode(errors="replace"))
    if fields is None:
        return None
    cause, rule, depth, line, file, summary = fields.groups()
    known_rule = Rule(rule) if rule in tuple(Rule) else None
    return Crash(summary, cause == "exit", known_rule, file, int(line), int(depth))


def read_fault(stderr: bytes) -> tuple[Crash | None, bytes]:
    """Finds where a fatal signal struck, and shortens stderr's list of calls to the innermost."""
    stacks = list(_FAULT_STACK.finditer(stderr))
    if not stacks:
        return None, stderr
    stack = stacks[-1]
    frames = stack[1].splitlines(keepends=True)
    crash = Crash(depth=len(frames), rule=Rule.THREADS if _THREAD_REFUSED in stderr else None)
    if place := _SCRIPT_FRAME.search(stack[1]):
        crash = replace(crash, file=place[1].decode(errors="replace"), line=int(place[2]))
    shown = b"".join(frames[:_FAULT_FRAMES_SHOWN])
    if len(frames) > _FAULT_FRAMES_SHOWN:
        shown += b"  ...\n"
    shortened = stderr[: stack.start(1)] + shown + stderr[stack.end(1) :]
    return crash, _EXTENSION_MODULES.sub(b"", shortened)


def without_our_frames(stderr: bytes) -> bytes:
    """Removes the launcher's own lines from the tracebacks in stderr."""
    return _OUR_FRAME.sub(b"", stderr)
