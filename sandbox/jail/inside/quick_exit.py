"""Ends a script that has finished well, without the time that taking Python apart would take."""

import atexit
import gc
import io
import posix
import sys


def exit_if_nothing_is_left(made_before: "list[object]") -> None:
    """Does what Python does at exit, and ends the process unless some object would act when freed.

    Such an object is an open file with unwritten text, for one. Python then exits in its own way.
    `made_before` is any list that was made after our `gc.freeze`, and before the script began.
    """
    try:
        atexit._run_exitfuncs()  # before Python 3.10, this raises a function's error again
        if _is_something_left(made_before):
            return
        for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
            if stream is not None and not stream.closed:
                stream.flush()
    except BaseException:  # such as a lack of memory for our own search
        return
    posix._exit(0)


def _is_something_left(made_before: "list[object]") -> bool:
    if "ctypes" in sys.modules:  # compiled code may have left text in the C library's buffers
        return True
    objects = gc.get_objects()  # only the script's, since those that were there before are frozen
    if id(made_before) not in map(id, objects):  # the script has frozen its own objects too
        return True
    finalised = {each for each in set(map(type, objects)) if hasattr(each, "__del__")}
    return bool(finalised) and any(type(each) in finalised and _may_act(each) for each in objects)


def _may_act(value: object) -> bool:
    is_plain_file = type(value).__module__ == "_io" and isinstance(value, io.IOBase)
    return not (is_plain_file and value.closed)  # type: ignore[attr-defined]
