"""One shape for f-strings, `%`, `format`, `+`, `join` and the commas of `print`."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from string import Formatter

from .values import LIST, TEXT, Value, constant, flattened, is_constant

_LONGEST = 10_000
"""Enough for a query in SQL."""
_PERCENT = re.compile(r"%([-+ #0]*\d*(?:\.\d+)?[a-zA-Z%])")


def is_string(value: Value) -> bool:
    return is_constant(value) and isinstance(value.detail, str)


def is_text(value: Value) -> bool:
    return value.operation == TEXT or is_string(value)


def text(pieces: Iterable[Value]) -> Value:
    """Joins pieces into one text, with neighbouring constants merged."""
    merged: list[Value] = []
    for piece in flattened(pieces, TEXT):
        if not is_constant(piece):
            merged.append(piece)
        elif merged and is_constant(merged[-1]):
            merged[-1] = constant((merged[-1].detail + str(piece.detail))[:_LONGEST])
        elif piece.detail != "":
            merged.append(constant(str(piece.detail)))
    if all(map(is_constant, merged)):
        return merged[0] if merged else constant("")
    return Value(TEXT, *merged[:100])


def field(value: Value, specification: str) -> Value:
    """Gives a value as a format's field shows it."""
    is_plain = specification in ("", "s", "d", "i", "r")
    return value if is_plain else Value("format", value, detail=specification)


def joined(separator: Value, parts: Sequence[Value]) -> Value:
    """Gives the text of `separator.join(parts)`."""
    return text([piece for part in parts for piece in (separator, part)][1:])


def by_percent(template: str, given: Value) -> Value:
    """Gives the text of `template % given`."""
    values = iter(given.operands if given.operation == LIST else [given])

    def pieces() -> Iterator[Value]:
        for at, part in enumerate(_PERCENT.split(template)):
            is_literal = at % 2 == 0 or part == "%"
            yield constant(part) if is_literal else field(next(values, given), part)

    return text(pieces())


def by_format(template: str, values: Sequence[Value], named: Mapping[str, Value]) -> Value:
    """Gives the text of `template.format(...)`."""
    by_name = {str(at): value for at, value in enumerate(values)} | dict(named)
    numbers = count()
    pieces = []
    try:
        for literal, name, specification, _ in Formatter().parse(template):
            pieces.append(constant(literal))
            if name is not None:
                pieces.append(field(by_name[name or str(next(numbers))], specification or ""))
    except (ValueError, KeyError):
        return Value(".format()", constant(template), *by_name.values())
    return text(pieces)
