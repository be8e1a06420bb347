"""Ends a script that has finished well, without the time that taking Python apart would take."""

import atexit
import gc
import io
import posix
import sys


def exit_if_nothing_is_left() -> None:
    """Does what Python does at exit, and ends the process unless some object would act when freed.

    Such an object is an open file with unwritten text, for one. Python then exits in its own way.
    """
    atexit._run_exitfuncs()
    objects = gc.get_objects()  # only the script's, since those that were there before are frozen
    finalised = {each for each in set(map(type, objects)) if hasattr(each, "__del__")}
    try:
        if finalised and any(type(each) in finalised and _may_act(each) for each in objects):
            return
        for stream in (sys.stdout, sys.stderr, sys.__stdout__, sys.__stderr__):
            if stream is not None and not stream.closed:
                stream.flush()
    except Exception:  # Python will meet it again, and report it
        return
    posix._exit(0)


def _may_act(value: object) -> bool:
    is_plain_file = type(value).__module__ == "_io" and isinstance(value, io.IOBase)
    return not (is_plain_file and value.closed)  # type: ignore[attr-defined]
