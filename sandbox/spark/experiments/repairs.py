"""Makes the calls on some lines do what their author may have thought that they do."""

import io
from dataclasses import replace
from itertools import chain
from types import FunctionType
from typing import Any

from pyspark import cloudpickle

from .calls import RDD, Call, DataFrame, Handler, Program, Site, methods_of
from .captures import captures_of

FOR_EACH_ROW = ("foreach", "foreachPartition", "map", "flatMap", "filter")
PER_PARTITION = (
    "mapPartitions",
    "mapPartitionsWithIndex",
    "glom",
    "reduce",
    "reduceByKey",
    "fold",
    "foldByKey",
    "aggregate",
    "aggregateByKey",
    "combineByKey",
    "treeAggregate",
    "treeReduce",
)
"""The methods of an RDD that show a program how its rows are divided."""


def bind_early(program: Program, sites: set[Site]) -> None:
    """Gives a function the values that its variables have when it is handed over."""

    def copy_of(value: Any) -> Any:
        is_a_function = isinstance(value, FunctionType)
        return cloudpickle.loads(cloudpickle.dumps(value)) if is_a_function else value

    def bound(call: Call) -> Any:
        options = {name: copy_of(value) for name, value in call.options.items()}
        return replace(call, args=tuple(map(copy_of, call.args)), options=options).proceed()

    program.intercept(RDD, methods_of(RDD), _only_at(sites, bound))


def keep_results(program: Program, sites: set[Site]) -> None:
    """Lets a transformation change the RDD or DataFrame that its line begins with."""
    first_targets: dict[int, tuple[Any, Any]] = {}

    def kept(call: Call) -> Any:
        result = call.proceed()
        if not isinstance(result, RDD | DataFrame):
            return result
        # In `rows.filter(f).sort(g)`, the second call is made on what the first one gave.
        _, first = first_targets.get(id(call.target), (None, call.target))
        first_targets[id(result)] = (result, first)
        if call.is_thrown_away and isinstance(first, RDD) == isinstance(result, RDD):
            first.__class__ = result.__class__
            first.__dict__ = dict(result.__dict__)
        return result

    for owner in (RDD, DataFrame):
        program.intercept(owner, methods_of(owner), _only_at(sites, kept))


def run_in_driver(program: Program, sites: set[Site]) -> None:
    """Calls a task's function in the driver, and notes which of the driver's variables change."""

    def in_driver(call: Call) -> Any:
        captures = captures_of(call.arguments, program)
        before = [each.state for each in captures]
        result = _applied(call.name, call.arguments[0], call.target.collect())
        for capture, state in zip(captures, before, strict=True):
            if capture.state != state or isinstance(capture.value, io.IOBase):
                program.note("changed", call.site, name=capture.name)
        return None if result is None else call.target.context.parallelize(result)

    program.intercept(RDD, FOR_EACH_ROW, _only_at(sites, in_driver))
    program.intercept(DataFrame, ("foreach", "foreachPartition"), _only_at(sites, in_driver))


def _applied(method: str, function: Any, rows: list[Any]) -> list[Any] | None:
    """Does with a list what one of `FOR_EACH_ROW` does with an RDD."""
    if method == "foreachPartition":
        function(iter(rows))
        return None
    results = [function(row) for row in rows]
    if method == "filter":
        return [row for row, is_kept in zip(rows, results, strict=True) if is_kept]
    if method == "flatMap":
        return list(chain.from_iterable(results))
    return results if method == "map" else None


def gather_before(program: Program, sites: set[Site]) -> None:
    """Gives a method all its rows in one partition."""

    def gathered(call: Call) -> Any:
        return call.on(call.target.coalesce(1)).proceed()

    program.intercept(RDD, PER_PARTITION, _only_at(sites, gathered))


def gather_after(program: Program, sites: set[Site]) -> None:
    """Puts a method's result in one partition. If that helps, the mistake comes after it."""

    def gathered(call: Call) -> Any:
        result = call.proceed()
        return result.coalesce(1) if isinstance(result, RDD) else result

    program.intercept(RDD, PER_PARTITION, _only_at(sites, gathered))


def _only_at(sites: set[Site], handler: Handler) -> Handler:
    return lambda call: handler(call) if call.site in sites else call.proceed()
