"""The normal form: a graph of the values that a script computes.

It has no names and no order of statements. The functions here give one shape to the many ways of
writing one test or one sum.
"""

import operator
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

CONSTANT = "constant"
NOT = "not"
AND = "and"
EITHER = "either"
WHEN = "when"
LIST = "["
TEXT = '"'
COLUMN = "column"
"""One of Spark's columns or views. Its operands are all that the program gives that name to."""
UNORDERED = frozenset((AND, COLUMN, EITHER, "==", "+", "*"))

_FOLDED: dict[str, Callable[[Any, Any], object]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "==": operator.eq,
    "<": operator.lt,
}


class Value:
    """A node of the graph: an operation on other values, or a constant or a name in `detail`."""

    __slots__ = ("changes", "detail", "guard", "line", "operands", "operation")

    def __init__(self, operation: str, *operands: "Value", detail: Any = None) -> None:
        self.operation = operation
        self.operands = list(operands)
        self.detail = detail
        self.line = 0
        self.changes: list[Value] = []
        """What is later stored in it."""
        self.guard: Guard | None = None


class Guard:
    """A test that must hold, or a loop that must be running, within any others."""

    __slots__ = ("outer", "test")

    def __init__(self, test: Value, outer: "Guard | None") -> None:
        self.test = test
        self.outer = outer


def constant(value: object) -> Value:
    return Value(CONSTANT, detail=value)


def is_constant(value: Value, *among: object) -> bool:
    """Whether a value is a constant, and one of `among` if any are given."""
    return value.operation == CONSTANT and (not among or value.detail in among)


def truth(test: Value) -> bool | None:
    """Says whether a test holds, or None unless that is the same on every run."""
    return bool(test.detail) if test.operation == CONSTANT else None


def when(value: Value, guard: Guard | None, line: int) -> Value:
    """Wraps a value that is assigned, stored or printed only under its guard."""
    guarded = Value(WHEN, value, guard.test) if guard else Value(WHEN, value)
    guarded.guard = guard
    guarded.line = line
    return guarded


def either(choices: Iterable[Value]) -> Value:
    """Makes a choice among guarded values. With only one it is that value, so temporaries go."""
    options = list(choices)
    return options[0].operands[0] if len(options) == 1 else Value(EITHER, *options)


def negated(test: Value) -> Value:
    if test.operation == CONSTANT:
        return constant(not test.detail)
    return test.operands[0] if test.operation == NOT else Value(NOT, test)


def flattened(values: Iterable[Value], operation: str) -> Iterator[Value]:
    """Gives the values, with each one of this operation replaced by its operands."""
    for value in values:
        if value.operation == operation:
            yield from value.operands
        else:
            yield value


def all_of(tests: Iterable[Value]) -> Value:
    """Gives the `and` of some tests, without those that always hold."""
    parts = list(flattened(tests, AND))
    if any(truth(part) is False for part in parts):
        return constant(False)
    parts = [part for part in parts if truth(part) is None] or [constant(True)]
    return parts[0] if len(parts) == 1 else Value(AND, *parts)


def any_of(tests: Iterable[Value]) -> Value:
    """Gives the `or` of some tests, written with `and` and `not`."""
    return negated(all_of(map(negated, tests)))


def comparison(sign: str, left: Value, right: Value) -> Value:
    """Gives a comparison in terms of `==`, `<`, `in` and `not`. `sign` is its name in `ast`."""
    match sign:
        case "NotEq" | "IsNot":
            return negated(comparison("Eq", left, right))
        case "NotIn":
            return negated(comparison("In", left, right))
        case "Gt":
            return comparison("Lt", right, left)
        case "GtE":
            return negated(comparison("Lt", left, right))
        case "LtE":
            return negated(comparison("Lt", right, left))
        case "Lt":
            is_filled = is_constant(left, 0) and right.operation == "len()"
            return right.operands[0] if is_filled else arithmetic("<", left, right)
        case "In" if right.operation == LIST and right.operands:
            return any_of(comparison("Eq", left, each) for each in right.operands)
        case "In":
            return Value("in", left, right)
    for one, other in ((left, right), (right, left)):
        if is_constant(other, "") or (other.detail is False and is_constant(other)):
            return negated(one)
        if one.operation == "len()" and is_constant(other, 0):
            return negated(one.operands[0])
        if other.detail is True and is_constant(other):
            return one
    return constant(True) if left is right else arithmetic("==", left, right)


def arithmetic(sign: str, left: Value, right: Value) -> Value:
    """Gives an operation's value, working out constants and dropping `+ 0` and `* 1`."""
    if sign in _FOLDED and _is_small_number(left) and _is_small_number(right):
        return constant(_FOLDED[sign](left.detail, right.detail))
    if sign == "==" and is_constant(left) and is_constant(right):
        return constant(left.detail == right.detail)
    neutral = {"+": 0, "-": 0, "*": 1}.get(sign)
    if neutral is not None and is_constant(right, neutral):
        return left
    if sign in ("+", "*") and is_constant(left, neutral):
        return right
    return Value(sign, left, right)


def item(container: Value, key: Value) -> Value:
    """Gives the value of `container[key]`."""
    if container.operation == LIST and container.detail is tuple and is_constant(key):
        with suppress(IndexError, TypeError):  # packed only to be unpacked
            return container.operands[key.detail]  # type: ignore[no-any-return]
    return Value("item", container, key)


def _is_small_number(value: Value) -> bool:
    return is_constant(value) and isinstance(value.detail, int | float) and abs(value.detail) < 1e9
