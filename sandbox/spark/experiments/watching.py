"""Notes what a program does that may be a mistake. It changes nothing."""

import io
from types import ModuleType
from typing import Any

from pyspark import SparkContext
from pyspark.serializers import CloudPickleSerializer
from pyspark.sql import SparkSession, SQLContext

from .calls import RDD, Call, DataFrame, Program, Site, methods_of
from .captures import Capture, captures_of
from .repairs import FOR_EACH_ROW, PER_PARTITION

_DRIVER_ONLY = {
    SparkContext: "context",
    SQLContext: "session",
    SparkSession: "session",
    RDD: "rdd",
    DataFrame: "dataframe",
}
_CHANGEABLE = (list, dict, set, int, float, str, io.IOBase)
_MOST_FOLLOWED = 200


def watch(program: Program) -> None:
    watcher = _Watcher(program)
    program.intercept(RDD, methods_of(RDD), watcher.on_call)
    program.intercept(DataFrame, methods_of(DataFrame), watcher.on_call)
    _watch_pickling(program)


class _Watcher:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._followed: list[tuple[Site, Capture, Any]] = []
        """Each variable that a function has captured, with the value that it had then."""

    def on_call(self, call: Call) -> Any:
        self._note_new_values()
        captures = captures_of(call.arguments, self._program)
        if call.name in FOR_EACH_ROW and any(isinstance(c.value, _CHANGEABLE) for c in captures):
            self._program.note("may-change-state", call.site)
        if call.name in PER_PARTITION and isinstance(call.target, RDD):
            self._program.note("per-partition", call.site, name=call.name)
        result = call.proceed()
        if isinstance(result, RDD) and len(self._followed) < _MOST_FOLLOWED:
            self._followed += [(call.site, each, each.value) for each in captures]
        is_new = isinstance(result, RDD | DataFrame) and result is not call.target
        if is_new and call.is_thrown_away:
            self._program.note("unused", call.site, name=call.name)
        return result

    def _note_new_values(self) -> None:
        for site, capture, value in self._followed:
            if capture.value is not value:
                self._program.note("set-later", site, name=capture.name)


def _watch_pickling(program: Program) -> None:
    """Notes what a function holds that only the driver may, when it cannot be sent to a task."""
    dumps = CloudPickleSerializer.dumps

    def watched(serializer: Any, command: Any) -> Any:
        try:
            return dumps(serializer, command)
        except Exception:
            for capture in captures_of(command if isinstance(command, tuple) else (), program):
                if sort := _driver_only_sort(capture.value):
                    program.note("driver-only", capture.site, name=capture.name, sort=sort)
            raise

    CloudPickleSerializer.dumps = watched


def _driver_only_sort(value: Any) -> str | None:
    for owner, sort in _DRIVER_ONLY.items():
        if isinstance(value, owner):
            return sort
    # A module or a class is sent by its name, without what it holds.
    members = {} if isinstance(value, ModuleType | type) else getattr(value, "__dict__", {})
    is_a_holder = any(isinstance(each, tuple(_DRIVER_ONLY)) for each in members.values())
    return "holder" if is_a_holder else None
