"""Turns a user's bytes into text that is safe to show, with every difference visible."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import groupby

_SYMBOLS = {"\t": "→", " ": "·"}
# Below this, two rows have too little in common for highlights within them to help.
_RELATED = 0.5
_UNUSUAL = re.compile(r"[^ -~\n\t]+")


@dataclass(frozen=True)
class Span:
    """A piece of a row, which is highlighted if it differs from the other row."""

    text: str
    differs: bool


def decoded(data: bytes) -> str:
    """Decodes UTF-8, and writes any other byte as an escape."""
    return data.decode(errors="backslashreplace")


def printable(text: str) -> str:
    """Escapes control and invisible characters, so that none acts on a terminal or hides."""
    return _UNUSUAL.sub(lambda found: one_row(found[0]), text)


def one_row(text: str) -> str:
    """Escapes as `printable` does, and tabs and line ends too, so that a name stays in its cell."""
    return "".join(map(_escaped, text))


def visible(text: str) -> str:
    """Draws each tab and space as a symbol, and what is invisible as an escape or code point."""
    return "".join(map(_visible, text))


def highlighted(row: str, other: str | None, doubtful: Collection[int] = ()) -> list[Span]:
    """Cuts `row`, in visible form, into the parts that `other` has too and those that it lacks.

    At the `doubtful` places, anything but printable ASCII is highlighted and shown by its code
    point.
    """
    differing = set() if other is None else _places_that_differ(row, other)
    pieces = []
    for place, char in enumerate(row):
        is_plain = char == "\t" or " " <= char <= "~"
        if place in doubtful and not is_plain:
            pieces.append(Span(f"<{code_points(char)}>", True))
        else:
            pieces.append(Span(_visible(char), place in differing))
    return [
        Span("".join(piece.text for piece in run), differs)
        for differs, run in groupby(pieces, key=lambda piece: piece.differs)
    ]


def code_points(text: str) -> str:
    return " ".join(f"U+{ord(char):04X}" for char in text)


def counted(number: int, noun: str) -> str:
    """Writes a number with its noun: "1 file", "2,000 files"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def duration(seconds: float) -> str:
    """Writes a rough length of time: "90 seconds", "3 hours"."""
    for size, unit in ((86_400, "day"), (3600, "hour"), (60, "minute")):
        if seconds >= 2 * size:
            return counted(round(seconds / size), unit)
    return counted(max(1, round(seconds)), "second")


def listed(words: list[str], conjunction: str = "and") -> str:
    """Joins words as a sentence does: "a, b and c"."""
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def _places_that_differ(row: str, other: str) -> set[int]:
    matcher = SequenceMatcher(None, row, other, autojunk=False)
    places = set(range(len(row)))
    if matcher.ratio() >= _RELATED:
        for start, _, size in matcher.get_matching_blocks():
            places.difference_update(range(start, start + size))
    return places


def _visible(char: str) -> str:
    if _is_invisible(char) and not char.isascii():
        # As an escape, a no-break space could not be told from the byte `\xa0`.
        return f"<{code_points(char)}>"
    return _SYMBOLS.get(char) or _escaped(char)


def _is_invisible(char: str) -> bool:
    return char != " " and unicodedata.category(char)[0] in "CZ"


def _escaped(char: str) -> str:
    return char.encode("unicode_escape").decode() if _is_invisible(char) else char
