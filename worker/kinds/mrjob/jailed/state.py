"""Finds the variables in which a job could keep something from one call of a method to the next."""

from __future__ import annotations

import dis
import sys
from collections import deque
from types import CodeType
from typing import Any

_DATA = (int, float, str, list, dict, set, tuple, deque, type(None))
_LOADS_OF_SELF = ("LOAD_FAST", "LOAD_DEREF")


def state_of(job: Any) -> dict[str, str]:
    """Writes out the data in a job's object, in its class and in that class's module."""
    variables = {**vars(sys.modules[type(job).__module__]), **vars(type(job)), **vars(job)}
    return {
        name: repr(value)
        for name, value in variables.items()
        if isinstance(value, _DATA) and not name.startswith("__")
    }


def names_read_by(method: Any, job: Any) -> dict[str, tuple[str, int, str]]:
    """Finds where a method first reads each global, or each attribute of its job, that is data."""
    code = getattr(method, "__code__", None)
    if code is None:
        return {}
    state = state_of(job)
    found: dict[str, tuple[str, int, str]] = {}
    codes = [code]
    for each in codes:  # the list grows as it is read
        codes += [constant for constant in each.co_consts if isinstance(constant, CodeType)]
        starts = dict(dis.findlinestarts(each))
        line = each.co_firstlineno
        is_after_self = False
        for step in dis.get_instructions(each):
            line = starts.get(step.offset) or line
            name = step.argval
            if step.opname in ("LOAD_ATTR", "LOAD_GLOBAL"):
                # An attribute that only another task sets is not here at all.
                is_unset = is_after_self and step.opname == "LOAD_ATTR" and not hasattr(job, name)
                if name in state or is_unset:
                    found.setdefault(name, (each.co_filename, line, code.co_name))
            loaded = name[-1] if isinstance(name, tuple) and name else name
            is_after_self = step.opname.startswith(_LOADS_OF_SELF) and loaded == "self"
    return found
