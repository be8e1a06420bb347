"""Steps in between a program and the methods of RDDs and DataFrames that it calls."""

import dis
import functools
import os
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from types import CodeType, FrameType
from typing import Any, NamedTuple

from pyspark import RDD
from pyspark.sql.classic.dataframe import DataFrame

Note = dict[str, Any]
MOST_NOTES_OF_A_SORT = 20

__all__ = ["RDD", "Call", "DataFrame", "Note", "Program", "Site", "methods_of"]


class Site(NamedTuple):
    """A line of the program."""

    file: str
    line: int


@dataclass(frozen=True)
class Call:
    """One call by the program's own code, which has not been made yet."""

    method: Callable[..., Any]
    name: str
    target: Any
    args: tuple[Any, ...]
    options: dict[str, Any]
    site: Site
    caller: FrameType

    @property
    def arguments(self) -> list[Any]:
        return [*self.args, *self.options.values()]

    @property
    def is_thrown_away(self) -> bool:
        """Whether it ends a statement, so that nothing gets its result."""
        return self.caller.f_lasti in _offsets_before_a_pop(self.caller.f_code)

    def on(self, target: Any) -> "Call":
        """Gives the same call on another RDD or DataFrame."""
        return replace(self, target=target)

    def proceed(self) -> Any:
        return self.method(self.target, *self.args, **self.options)


Handler = Callable[[Call], Any]


class Program:
    """The program under experiment: which code is its own, and what has been noted of it."""

    def __init__(self, folder: str, send: Callable[[Note], None]) -> None:
        self._prefix = folder.rstrip("/") + "/"
        self._send = send
        self._noted: dict[str, set[Site]] = {}

    def site_in(self, code: CodeType, line: int) -> Site | None:
        """Names a line of some code, if that is the program's own."""
        path = os.path.normpath(code.co_filename)
        return Site(path.removeprefix(self._prefix), line) if self.owns(code) else None

    def owns(self, code: CodeType) -> bool:
        return code.co_filename.startswith(self._prefix)

    def note(self, seen: str, site: Site, **details: str) -> None:
        """Sends a note, but only one of each sort for a line, since lines run again and again."""
        sites = self._noted.setdefault(seen, set())
        if site not in sites and len(sites) < MOST_NOTES_OF_A_SORT:
            sites.add(site)
            self._send({"seen": seen, "file": site.file, "line": site.line, **details})

    def intercept(self, owner: type, names: Iterable[str], handler: Handler) -> None:
        """Hands to `handler` the program's calls of these methods. PySpark's own go on as ever."""
        for name in names:
            setattr(owner, name, self._intercepted(getattr(owner, name), name, handler))

    def _intercepted(
        self, method: Callable[..., Any], name: str, handler: Handler
    ) -> Callable[..., Any]:
        @functools.wraps(method)
        def intercepted(target: Any, /, *args: Any, **options: Any) -> Any:
            caller = sys._getframe(1)
            site = self.site_in(caller.f_code, caller.f_lineno)
            if site is None:
                return method(target, *args, **options)
            return handler(Call(method, name, target, args, options, site, caller))

        return intercepted


def methods_of(owner: type) -> list[str]:
    """Lists the public methods that a class defines."""
    members = vars(owner).items()
    return [name for name, each in members if callable(each) and not name.startswith("_")]


@functools.cache
def _offsets_before_a_pop(code: CodeType) -> set[int]:
    """Lists where a frame may stand whose next instruction drops a value.

    An instruction may be followed by room for a cache, and the frame may stand anywhere in that.
    """
    offsets: set[int] = set()
    previous = 0
    for instruction in dis.get_instructions(code):
        if instruction.opname == "POP_TOP":
            offsets.update(range(previous, instruction.offset))
        previous = instruction.offset
    return offsets
