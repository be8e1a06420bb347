"""Tries a program's combining functions on its own values, against what Spark asks of them."""

import copy
import inspect
import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from .calls import RDD, Call, Program

Combine = Callable[[Any, Any], Any]

_REDUCERS = {"reduce": "f", "treeReduce": "f", "reduceByKey": "func", "reduceByKeyLocally": "func"}
"""The methods that take a function which must be associative, with that parameter's name."""
_WITH_A_ZERO = {
    "fold": "op",
    "foldByKey": "func",
    "aggregate": "combOp",
    "treeAggregate": "combOp",
    "aggregateByKey": "combFunc",
}
_ROWS_READ = 500
_MOST_TRIPLES = 100
_SHOWN = 100


def try_functions(program: Program) -> None:
    tried = set()

    def try_one(call: Call) -> Any:
        if (call.site, call.name) not in tried:
            tried.add((call.site, call.name))
            # If the program's function fails here, the real call will say so.
            with suppress(Exception):
                check = _check_grouping if call.name in _REDUCERS else _check_zero
                check(call, program)
        return call.proceed()

    program.intercept(RDD, [*_REDUCERS, *_WITH_A_ZERO], try_one)


def _check_grouping(call: Call, program: Program) -> None:
    combine = _on_copies(_argument(call, _REDUCERS[call.name]))
    for first, second, third in islice(_triples(call), _MOST_TRIPLES):
        left = combine(combine(first, second), third)
        try:
            right = combine(first, combine(second, third))
        except Exception as error:
            shown = type(error).__name__
        else:
            if not differ(left, right):
                continue
            shown = _shown(right)
        values = ", ".join(map(_shown, (first, second, third)))
        program.note(
            "grouping", call.site, name=call.name, values=values, left=_shown(left), right=shown
        )
        return


def _check_zero(call: Call, program: Program) -> None:
    zero = _argument(call, "zeroValue")
    doubled = _on_copies(_argument(call, _WITH_A_ZERO[call.name]))(zero, zero)
    if differ(zero, doubled):
        program.note("zero", call.site, name=call.name, zero=_shown(zero), doubled=_shown(doubled))


def _triples(call: Call) -> Iterator[tuple[Any, ...]]:
    """Gives runs of three values that the call would combine."""
    groups = defaultdict(list)
    for row in call.target.take(_ROWS_READ):
        key, value = row if "ByKey" in call.name else (None, row)
        groups[key].append(value)
    for values in groups.values():
        yield from zip(values, values[1:], values[2:], strict=False)


def differ(one: Any, other: Any) -> bool:
    """Whether two values surely differ, by more than a float's error or the order of a list."""
    if isinstance(one, int | float) and isinstance(other, int | float):
        is_known = not (math.isnan(one) or math.isnan(other))
        return is_known and not math.isclose(one, other, rel_tol=1e-9, abs_tol=1e-9)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) != len(other)
    if isinstance(one, tuple) and isinstance(other, tuple):
        return len(one) != len(other) or any(map(differ, one, other))
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() != other.keys() or any(differ(one[key], other[key]) for key in one)
    return isinstance(one, str | set) and isinstance(other, str | set) and one != other


def _argument(call: Call, name: str) -> Any:
    bound = inspect.signature(call.method).bind(call.target, *call.args, **call.options)
    return bound.arguments[name]


def _on_copies(combine: Combine) -> Combine:
    """Spark lets a function change what it is given."""
    return lambda one, other: combine(copy.deepcopy(one), copy.deepcopy(other))


def _shown(value: Any) -> str:
    return f"{value:.6g}" if isinstance(value, float) else repr(value)[:_SHOWN]
