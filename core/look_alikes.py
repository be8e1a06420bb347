"""Finds text that looks the same but is written with other characters."""

import re
import string
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache, lru_cache
from itertools import accumulate

# Unicode files these under marks and letters, but they leave no trace on a page.
_BLANK = re.compile("[\u034f\u115f\u1160\u180b-\u180d\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# The last two are how a diff draws a tab and a space.
_DRAWN_AS = {"\u2800": " ", "\u3164": " ", "\u201e": '"', "\u201a": "'", "→": "\t", "·": " "}
_WORD_OR_SIGN = re.compile(rf"[^\s{re.escape(string.punctuation)}]+|.", re.DOTALL)


@dataclass(frozen=True)
class LookAlike:
    """A place in each of two rows. One is empty where the other holds something invisible."""

    left: range
    right: range


def appearance(text: str) -> str:
    """The same for two texts that a reader could not tell apart. ASCII is left as it is."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFD", "".join(map(_appearance_of, text)))


def appearance_of_bytes(data: bytes) -> bytes:
    """As `appearance`. Bytes that are not UTF-8 look as they do in a Western editor."""
    if data.isascii():
        return data
    try:
        return appearance(data.decode()).encode()
    except UnicodeDecodeError:
        return appearance(data.decode("cp1252", errors="replace")).encode()


def look_alikes(left: str, right: str) -> Iterator[LookAlike]:
    """Where the rows differ within words that look the same. Other words are left out."""
    if left.isascii() and right.isascii():
        return
    left_words, right_words = _Words(left), _Words(right)
    by_words = SequenceMatcher(None, left_words.looks, right_words.looks, autojunk=False)
    for left_first, right_first, count in by_words.get_matching_blocks():
        one, other = left_words.place(left_first, count), right_words.place(right_first, count)
        one_text, other_text = text_at(left, one), text_at(right, other)
        if one_text == other_text or appearance(one_text) != appearance(other_text):
            continue
        by_characters = SequenceMatcher(None, one_text, other_text, autojunk=False)
        for kind, start, end, other_start, other_end in by_characters.get_opcodes():
            if kind != "equal":
                yield LookAlike(one[start:end], other[other_start:other_end])


def text_at(row: str, place: range) -> str:
    return row[place.start : place.stop]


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
        within = [at for at, offset in enumerate(self._offsets) if start <= offset <= end]
        return range(within[0], within[-1]) if within else range(0)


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
    return "".join(map(_usual_form, plain))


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
