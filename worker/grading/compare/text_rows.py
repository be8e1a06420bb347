"""Finds the numbers in a row of text, and which of them have the tolerance."""

import re
from collections.abc import Collection, Iterator
from decimal import Decimal
from functools import lru_cache

from worker.grading.compare.reading import A_NUMBER, NUMBER, Reading, is_whole

# What stands for the problem's separator in a shape. No row holds it.
A_SEPARATOR = b"\r"
_FIELD_END = re.compile(rb"[\r\t]")
# As in `0.3ms`. A whole number before letters is more often a name, such as `3rd` or `7f3a`.
_DECIMAL_BEFORE_UNIT = r"[-+]?\d{1,400}\.\d{1,400}(?=[A-Za-z]+\b)"
_NUMBER_IN_TEXT = re.compile(rf"(?<![\w.])({NUMBER}(?!\w|\.\d)|{_DECIMAL_BEFORE_UNIT})".encode())
_NUMBERS_AND_PUNCTUATION = re.compile(rb"[\n\r ,;|()\[\]{}]*")
_LEADING_NUMBERS = re.compile(
    rb"""
    [ \t(\[]*+                                # brackets,
    (?: \{ [ ]* ["'] \w+ ["'] [ ]* : [ ]* )?  # a first member's name
    ["']?                                     # or a quote may stand before
    \n                                        # the number. With it goes the rest of
    (?: [^\t]*+ (?=\t)                        # Hadoop's key,
      | [^\r]*+ (?=\r)                        # the first field
      | (?: [-/] \n ){2}                      # or a date.
    )?
    """,
    re.VERBOSE,
)


def read_text(
    row: bytes, separator: bytes | None, finds_numbers: bool, inexact: Collection[int | str] | None
) -> Reading:
    """Takes a row of text apart. Without `inexact`, it guesses which numbers are keys."""
    if separator:
        row = A_SEPARATOR.join([field.strip() for field in row.split(separator)])
    if not finds_numbers:
        return Reading(row)
    pieces = _NUMBER_IN_TEXT.split(row)
    shape = A_NUMBER.join(pieces[::2])
    spellings = tuple(pieces[1::2])
    if inexact is None:
        whole = tuple([at for at, spelling in enumerate(spellings) if is_whole(spelling)])
        as_written = _guess_keys(shape, whole, separator is not None) if whole else ()
    else:
        fields = _fields_of_numbers(shape)
        as_written = tuple([at for at, field, _ in fields if field not in inexact])
    numbers = tuple([Decimal(spelling.decode()) for spelling in spellings])
    return Reading(shape, numbers, spellings, as_written)


@lru_cache(maxsize=4)  # rows that are keyed by numbers share one shape
def _guess_keys(shape: bytes, whole: tuple[int, ...], has_fields: bool) -> tuple[int, ...]:
    """Finds the positions of the numbers that are keys.

    They are whole numbers that lead the row, or stand among the words of Hadoop's key or of a
    field.
    """
    leading = _LEADING_NUMBERS.match(shape) if whole[0] == 0 else None
    keys = leading[0].count(A_NUMBER) if leading else 0
    hadoop_key, tab, _ = shape.partition(b"\t")
    if tab and A_NUMBER in hadoop_key and not _NUMBERS_AND_PUNCTUATION.fullmatch(hadoop_key):
        keys = hadoop_key.count(A_NUMBER)
    among_words = set()
    if has_fields and whole[-1] >= keys:
        among_words = {at for at, _, has_words in _fields_of_numbers(shape) if has_words}
    return tuple([at for at in whole if at < keys or at in among_words])


def _fields_of_numbers(shape: bytes) -> Iterator[tuple[int, int, bool]]:
    """Each number's position, its field's number, and whether that field holds other text."""
    position = 0
    for field_number, field in enumerate(_FIELD_END.split(shape), 1):
        has_words = not _NUMBERS_AND_PUNCTUATION.fullmatch(field)
        for _ in range(field.count(A_NUMBER)):
            yield position, field_number, has_words
            position += 1
