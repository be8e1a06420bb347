"""The first process of a shared jail, which forks a child for each script, one after another.

As the jail's init it takes no signal from a script. It never reads a request: each child reads its
own, so the next one starts with nothing of it in memory but its exit status and its usage.
"""

import _signal  # type: ignore[import-not-found]
import gc
import marshal
import posix
import sys

from sandbox.jail.inside.layout import MAX_REQUEST, WORKING_FOLDER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_PR_SET_SECCOMP = 22
_SECCOMP_MODE_FILTER = 2
_INSTRUCTION_BYTES = 8
_STREAMS_AND_CHANNEL = 4
_ARCHIVES = (".zip", ".egg", ".whl", ".pyz", ".jar", ".mod")


def wait_for_a_script(control: int, narrow: int, modules: "list[str]") -> "tuple[int, list[str]]":
    """Returns in each child, once it is as a script's own jail would have made it.

    `narrow` is a file with the scripts' filter of system calls. It gives the channel to the warden
    and the script's variables, and sets `sys.argv`.
    """
    at_start = set(sys.modules)
    for name in modules:
        __import__(name)
    preloaded = set(sys.modules) - at_start
    narrow_the_filter = _filter_from(narrow)
    requests = __import__("_socket").socket(fileno=control)
    __import__("resource")  # which `wait4` needs
    # The first call makes the classes of syntax trees, which takes as long as all else in a child.
    compile("", "", "exec")
    only_ours = set(sys.modules) - at_start - preloaded
    _fork_children(control)

    request, attached, _, _ = requests.recvmsg(MAX_REQUEST, 256)
    if not request:
        posix._exit(0)
    requests.close()
    narrow_the_filter()
    *streams, channel = memoryview(attached[0][2]).cast("i")[:_STREAMS_AND_CHANNEL]
    for number, stream in enumerate(streams):
        posix.dup2(stream, number)
        posix.close(stream)
    sys.argv[:], variables = marshal.loads(request)
    posix.chdir(WORKING_FOLDER)
    posix.environ.pop(b"PWD", None)  # the warden sends the right one
    _forget(only_ours)
    # A module of the script's own comes before the standard library's module of that name.
    if _may_hold_any(preloaded):
        _forget(preloaded)
    return channel, variables


def _may_hold_any(modules: "set[str]") -> bool:
    """Whether the working folder may have such a module, in any place that can go on `sys.path`."""
    folders = ["."]
    for folder in folders:
        for entry in list(posix.scandir(folder)):
            if entry.name.partition(".")[0] in modules or entry.name.endswith(_ARCHIVES):
                return True
            if entry.is_dir():
                folders.append(entry.path)
    return False


def _fork_children(control: int) -> None:
    """Forks again each time that a child ends, and reports its ending. Returns only in a child."""
    on_interrupt = _signal.signal(_signal.SIGINT, _signal.SIG_DFL)
    gc.freeze()
    posix.write(control, b".")
    while child := posix.fork():
        _, status, usage = posix.wait4(child, 0)
        ending = (status, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024)
        posix.write(control, marshal.dumps(ending))
    _signal.signal(_signal.SIGINT, on_interrupt)


def _filter_from(descriptor: int) -> "Callable[[], None]":
    """Gives a function that adds the filter in this file to those of the calling process."""
    import ctypes

    class FilterProgram(ctypes.Structure):
        _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))

    with open(descriptor, "rb") as file:
        instructions = file.read()
    program = FilterProgram(len(instructions) // _INSTRUCTION_BYTES, instructions)
    prctl = ctypes.CDLL(None).prctl
    arguments = (_PR_SET_SECCOMP, ctypes.c_ulong(_SECCOMP_MODE_FILTER), ctypes.byref(program))

    def narrow() -> None:
        if prctl(*arguments) != 0:
            posix._exit(1)

    _forgotten.append(narrow)
    return narrow


_forgotten: "list[Any]" = []
"""Keeps objects alive, since freeing them would copy the pages that a child shares."""


def _forget(names: "Any") -> None:
    """Takes these modules out of `sys.modules`."""
    _forgotten.extend(sys.modules.pop(name, None) for name in names)
