"""Finds text that looks the same but is written with other characters."""

import re
import string
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate

from rapidfuzz.distance import LCSseq

# Unicode files these under marks and letters, but they leave no trace on a page.
_BLANK = re.compile("[\u034f\u115f\u1160\u180b-\u180d\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# The last two are how a diff draws a tab and a space.
_DRAWN_AS = {"\u2800": " ", "\u3164": " ", "\u201e": '"', "\u201a": "'", "→": "\t", "·": " "}
_WORD_OR_SIGN = re.compile(rf"[^\s{re.escape(string.punctuation)}]+|.", re.DOTALL)


@dataclass(frozen=True)
class LookAlike:
    """Where two rows look the same but differ.

    One range is empty where the other holds something invisible.
    """

    left: range
    right: range


def appearance(text: str) -> str:
    """Gives one form to all texts that a reader could not tell apart. ASCII is left as it is."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFD", "".join(map(_appearance_of, text)))


def appearance_of_bytes(data: bytes) -> bytes:
    """Gives the `appearance` of bytes. Those that are not UTF-8 look as in a Western editor."""
    if data.isascii():
        return data
    try:
        return appearance(data.decode()).encode()
    except UnicodeDecodeError:
        return appearance(data.decode("cp1252", errors="replace")).encode()


def look_alikes(left: str, right: str) -> Iterator[LookAlike]:
    """Finds where two rows differ within words that look the same. Other words are left out."""
    if left.isascii() and right.isascii():
        return
    left_words, right_words = _Words(left), _Words(right)
    shared = LCSseq.editops(left_words.looks, right_words.looks).as_matching_blocks()
    for block in shared:
        one = left_words.place(block.a, block.size)
        other = right_words.place(block.b, block.size)
        one_text, other_text = text_at(left, one), text_at(right, other)
        if one_text != other_text and appearance(one_text) == appearance(other_text):
            for here, there in _spelt_otherwise(one_text, other_text):
                yield LookAlike(one[here], other[there])


def text_at(row: str, place: range) -> str:
    return row[place.start : place.stop]


def _spelt_otherwise(one: str, other: str) -> Iterator[tuple[slice, slice]]:
    """Cuts two texts that look the same into the least pieces that do. Gives those that differ."""
    here = there = 0
    while here < len(one) or there < len(other):
        start, other_start = here, there
        if one[here : here + 1] == other[there : there + 1]:
            here += 1
            there += 1
            continue
        # An invisible character is a piece by itself. Otherwise the side that is behind catches up.
        if there < len(other) and not _appearance_of(other[there]):
            there += 1
        else:
            ahead = len(_appearance_of(one[here]))
            here += 1
            while ahead:
                if ahead > 0:
                    ahead -= len(_appearance_of(other[there]))
                    there += 1
                else:
                    ahead += len(_appearance_of(one[here]))
                    here += 1
        yield slice(start, here), slice(other_start, there)


class _Words:
    """A row cut into words and signs, each as it looks."""

    def __init__(self, row: str) -> None:
        pieces = [_appearance_of(char) for char in row]
        self._offsets = list(accumulate(map(len, pieces), initial=0))
        self._found = list(_WORD_OR_SIGN.finditer("".join(pieces)))
        self.looks = [unicodedata.normalize("NFD", word[0]) for word in self._found]

    def place(self, first: int, count: int) -> range:
        """Where some words stand in the row, with anything invisible just before or after them."""
        if count == 0:
            return range(0)
        start, end = self._found[first].start(), self._found[first + count - 1].end()
        return range(bisect_left(self._offsets, start), bisect_right(self._offsets, end) - 1)


@lru_cache(maxsize=20_000)
def _appearance_of(char: str) -> str:
    if char.isascii():
        return char
    if char in _DRAWN_AS:
        return _DRAWN_AS[char]
    category = unicodedata.category(char)
    if category in ("Cc", "Cf") or _BLANK.match(char):
        return ""
    if category.startswith("Z"):
        return " "
    if category == "Pd":
        return "-"
    # Plain forms come first, since the table takes a wide `1` for an `l`. But the plain form of a
    # free-standing accent is a space that bears it, and people type that accent as an apostrophe.
    plain = unicodedata.normalize("NFD" if category == "Sk" else "NFKD", char)
    return unicodedata.normalize("NFD", "".join(map(_usual_form, plain)))


def _usual_form(char: str) -> str:
    if char.isascii():
        return char
    usual = _confusables().get(char, char)
    if usual == "l" and char.isupper():  # the table does not tell `I` from `l`
        return "I"
    return {"''": '"', "rn": "m"}.get(usual, usual)


@cache
def _confusables() -> dict[str, str]:
    """Unicode's table of confusable characters: each one, and the usual text that it resembles."""
    # Imported here, since reading the table takes time and most outputs are ASCII.
    from confusable_homoglyphs.confusables import confusables_data

    table = {}
    for text, others in confusables_data.items():
        # The library lists each pair both ways round. The usual text has the most look-alikes.
        usual = max(
            text,
            others[0]["c"],
            key=lambda each: (len(confusables_data[each]), each.isascii(), each),
        )
        # It also wraps right-to-left letters in direction marks.
        table[text.strip("\u200e")] = usual.strip("\u200e")
    return table
