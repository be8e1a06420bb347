"""Describes an exception as the fields of a record."""

import reprlib
import traceback
from collections.abc import Iterator
from contextlib import suppress
from types import FrameType

from py4j.protocol import Py4JJavaError
from pyspark.errors import PySparkException
from pyspark.errors.exceptions.captured import CapturedException
from pyspark.sql import DataFrame, Row
from pyspark.util import fail_on_stopiteration

_MOST_FRAMES = 60
_MOST_CAUSES = 10
_MOST_ARGUMENTS = 8
_LONGEST_TEXT = 2000
_CALLER_OF_FUNCTIONS = fail_on_stopiteration(len).__code__
"""PySpark calls a program's function for a record through this."""

Fields = Iterator[tuple[str, object]]


class _ShortRepr(reprlib.Repr):
    """Shows enough of a record to know it by, at a bounded cost."""

    def __init__(self) -> None:
        super().__init__()
        self.maxlevel = 4
        self.maxstring = self.maxother = 300
        self.maxtuple = self.maxlist = self.maxdict = self.maxset = 30

    def repr_Row(self, row: Row, level: int) -> str:  # noqa: N802
        return repr(row)

    def repr_ResultIterable(self, values: Row, level: int) -> str:  # noqa: N802
        return self.repr1(values.data, level)


def describe(error: BaseException) -> Fields:
    yield "type", type(error).__name__
    yield "message", _message(error)[:_LONGEST_TEXT]
    calls = list(traceback.walk_tb(error.__traceback__))
    if len(calls) > _MOST_FRAMES:
        calls = calls[: _MOST_FRAMES // 2] + calls[-_MOST_FRAMES // 2 :]
    for frame, line in calls:
        code = frame.f_code
        yield "frame", f"{line} {code.co_name.replace(' ', '')} {code.co_filename}"[:600]
    if isinstance(error, SyntaxError) and error.filename:
        yield "frame", f"{error.lineno} <module> {error.filename}"[:600]
    if calls:
        yield from _columns_asked(calls[-1][0])
    for cause in chain_of(error):
        # The JVM tells of its own.
        is_pysparks = isinstance(cause, PySparkException) and not is_from_jvm(cause)
        if is_pysparks and (condition := getattr(cause, "_errorClass", None)):
            yield "condition", condition
            for key, value in (getattr(cause, "_messageParameters", None) or {}).items():
                yield "key", key
                yield "value", str(value)[:_LONGEST_TEXT]
            break


def record_in_hand(error: BaseException) -> Fields:
    """Finds the arguments with which PySpark called the function that raised this."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    # Not `is`: the driver may have made the function, and sent a copy of its code.
    callers = [frame for frame in frames if frame.f_code == _CALLER_OF_FUNCTIONS]
    if callers:
        yield from _arguments(callers[-1])


def chain_of(error: BaseException) -> Iterator[BaseException]:
    """Yields an exception, and those that led to it."""
    cause: BaseException | None = error
    for _ in range(_MOST_CAUSES):
        if cause is None:
            return
        yield cause
        cause = cause.__cause__ or cause.__context__


def is_from_jvm(error: BaseException) -> bool:
    return isinstance(error, CapturedException | Py4JJavaError)


def _columns_asked(frame: FrameType) -> Fields:
    """Gives the name in `table.name` or `row["name"]` that raised, and the names that there are."""
    owner = frame.f_locals.get("self")
    if frame.f_code.co_name in ("__getattr__", "__getitem__") and isinstance(
        owner, DataFrame | Row
    ):
        with suppress(Exception):  # a row may have no names, and the JVM may have gone
            columns = owner.__fields__ if isinstance(owner, Row) else owner.columns
            name = frame.f_locals[frame.f_code.co_varnames[1]]
            if isinstance(name, str):
                yield from (("key", "column"), ("value", name[:_LONGEST_TEXT]))
                yield from (("key", "columns"), ("value", "\n".join(columns)[:_LONGEST_TEXT]))


def _arguments(caller: FrameType) -> Fields:
    arguments = caller.f_locals.get("args", ())[:_MOST_ARGUMENTS]
    # A function that takes a whole partition has no one record in hand.
    if not any(isinstance(each, Iterator) for each in arguments):
        with suppress(Exception):  # the class may be the student's
            shown = [_ShortRepr().repr(each)[:_LONGEST_TEXT] for each in arguments]
            yield from (("argument", each) for each in shown)


def _message(error: BaseException) -> str:
    try:
        if isinstance(error, CapturedException):
            return str(error._desc)  # without the JVM's stack
        if isinstance(error, Py4JJavaError):
            return str(error.java_exception.toString())
        return str(error)
    except Exception:  # the class may be the student's, or the JVM may have gone
        return ""
