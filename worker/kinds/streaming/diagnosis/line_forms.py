"""Tells the fields of the lines that scripts pass on, whatever form a student has given them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

# Likeliest first. The first two are a tab that was mistyped.
_DELIMITERS = (b"\\t", b"/t", b"::", b",", b";", b"|", b":", b" ")
_NUMBER = re.compile(rb"\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?\s*")
_MOST_FIELDS = 20
_LONGEST_NUMBER = 100


class Form(NamedTuple):
    """What the lines of one sort of record have in common."""

    has_key: bool
    numeric_values: tuple[bool, ...]
    """For each field after the key, whether it is a number."""


def form_of(line: bytes, delimiter: bytes) -> Form:
    """Gives the form of one line."""
    key, *values = line.split(delimiter, _MOST_FIELDS)
    return Form(bool(key.strip()), tuple(map(is_number, values)))


def is_number(field: bytes) -> bool:
    return len(field) <= _LONGEST_NUMBER and _NUMBER.fullmatch(field) is not None


def delimiters_in(lines: Sequence[bytes]) -> list[bytes]:
    """Lists the usual delimiters, other than a tab, that every one of the lines holds."""
    return [each for each in _DELIMITERS if lines and all(each in line for line in lines)]


def delimiter_of(lines: Sequence[bytes], separator: bytes) -> bytes:
    """Picks Hadoop's separator if any line has a value after it, or else what most lines hold."""
    if any(separator in line.removesuffix(separator) for line in lines):
        return separator
    common = (each for each in _DELIMITERS if 2 * sum(each in x for x in lines) > len(lines))
    return next(common, separator)
