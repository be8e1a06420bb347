"""Finds the variables that a program's function takes from outside itself."""

import dis
import pickle
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from types import CodeType, FunctionType, MethodType
from typing import Any

from .calls import Program, Site

_USES = ("LOAD_GLOBAL", "LOAD_DEREF", "STORE_GLOBAL", "STORE_DEREF")
_DATA = (int, float, str, bytes, tuple, list, dict, set, frozenset)


@dataclass(frozen=True)
class Capture:
    """A global of a function, or a variable of a function around it, and where it is first used."""

    function: FunctionType
    name: str
    site: Site

    @property
    def value(self) -> Any:
        """What the variable holds now, or None if it is not set."""
        free_names = self.function.__code__.co_freevars
        if self.name not in free_names:
            return self.function.__globals__.get(self.name)
        with suppress(ValueError):
            return (self.function.__closure__ or ())[free_names.index(self.name)].cell_contents
        return None

    @property
    def state(self) -> bytes | None:
        """Gives bytes that change when the variable does, if it holds plain data."""
        if isinstance(self.value, _DATA):
            with suppress(Exception):  # a list may hold anything
                return pickle.dumps(self.value)
        return None


@dataclass(frozen=True)
class _Self(Capture):
    """The object that a method is bound to, which goes to the tasks with it."""

    owner: Any

    @property
    def value(self) -> Any:
        return self.owner


def captures_of(values: Iterable[Any], program: Program) -> list[Capture]:
    """Lists what the program's functions among `values` capture, and those that they call."""
    found: list[Capture] = []
    waiting = list(values)
    visited = set()
    while waiting:
        function = waiting.pop()
        if isinstance(function, MethodType):
            found += _bound_to(function, program)
            function = function.__func__
        if not isinstance(function, FunctionType) or function in visited:
            continue
        visited.add(function)
        if program.owns(function.__code__):
            own = list(_own_captures(function, program))
            found += own
            waiting += [each.value for each in own]
        else:  # PySpark wraps a function in several of its own
            waiting += _closed_over(function)
    return found


def _bound_to(method: MethodType, program: Program) -> Iterator[Capture]:
    function = method.__func__
    if isinstance(function, FunctionType):
        code = function.__code__
        if site := program.site_in(code, code.co_firstlineno):
            yield _Self(function, "self", site, method.__self__)


def _own_captures(function: FunctionType, program: Program) -> Iterator[Capture]:
    named = set()
    for instruction, code in _instructions(function.__code__):
        name = instruction.argval
        if instruction.opname not in _USES or name in named:
            continue
        if instruction.opname.endswith("DEREF") and name not in function.__code__.co_freevars:
            continue  # its own variable, which a function within it uses
        line = instruction.positions and instruction.positions.lineno
        if site := program.site_in(code, line or code.co_firstlineno):
            named.add(name)
            yield Capture(function, name, site)


def _instructions(code: CodeType) -> Iterator[tuple[dis.Instruction, CodeType]]:
    """Goes through a function's instructions, and those of the functions within it."""
    for instruction in dis.get_instructions(code):
        yield instruction, code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)


def _closed_over(function: FunctionType) -> Iterator[Any]:
    for cell in function.__closure__ or ():
        with suppress(ValueError):
            yield cell.cell_contents
