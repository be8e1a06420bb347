"""Follows a key through the lines of a data flow, however it was typed or pasted."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from core.results.diff_view import as_printed
from core.text.display import printable
from core.text.look_alikes import appearance

MAX_KEY = 200
MOST_OTHER_KEYS = 5

Pieces = list[str]
"""A line, cut so that every second piece is the key or one of its words."""

_ROW_HEADING = re.compile(r"^(changed|missing|extra)\s*(Follow)?\t")
_QUOTED = re.compile(r"""(["'])((?:\\.|(?!\1)[^\\])*)\1(\s*:)?""")
_NUMBER = r"-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?"
_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})")
_WORD = re.compile(r"(?:\\u[0-9a-fA-F]{4}|[\w\u0300-\u036f]|(?<=\d)\.(?=\d))+")


@dataclass(frozen=True)
class Found:
    """The lines of one step that hold a key."""

    lines: list[Pieces]
    is_loose: bool
    """None holds it as it is. These have its words, in another form or order."""


def key_in(typed: str, lines: Sequence[str]) -> str:
    """Works out which key is meant by a key or a row, which may be as a diff shows it.

    `lines` are those before the last step. Text that stands in one of them is a key by itself.
    """
    typed = _ROW_HEADING.sub("", typed.strip("\r\n "))
    if "\t" not in typed and _holds(lines, typed):
        return typed[:MAX_KEY]  # its `·` or `→` may be the data's own
    row = printable(as_printed(typed)).removesuffix("…").lstrip("\t")
    key, tab, _ = row.partition("\t")
    is_a_record = key.lstrip().startswith(("{", "[", "("))
    if not _holds(lines, key) and (is_a_record or not tab):
        key = _subject_of(key, is_a_record) or key
    return key[:MAX_KEY]


def follow(key: str, lines: Sequence[str]) -> Found:
    """Finds the lines that hold the key or, if there are none, all of its words."""
    pattern = _whole(key)
    if exact := [pattern.split(line) for line in lines if pattern.search(line)]:
        return Found(exact, is_loose=False)
    words = _words(key)
    loose = [_cut_at(words, line) for line in lines if words and words <= _words(line)]
    return Found(loose, is_loose=bool(loose))


def other_keys(key: str, shuffled: Iterable[Found]) -> list[str]:
    """Lists the keys under which a reducer read the text, if it was only ever a value there.

    That is how to go on from a row whose key a join has put in, such as a title for an id.
    """
    keys: dict[str, None] = {}
    for found in shuffled:
        own = ["".join(pieces).partition("\t")[0] for pieces in found.lines]
        if not any(_words(each) & _words(key) for each in own):
            keys |= dict.fromkeys(filter(None, own))
    return list(keys)[:MOST_OTHER_KEYS]


def _subject_of(row: str, is_a_record: bool) -> str:
    """Gives what a row without a tab is about: a record's strings, or all but the last numbers."""
    if is_a_record:
        strings = [text for _, text, colon in _QUOTED.findall(row) if not colon]
        number = re.search(_NUMBER, _QUOTED.sub("", row))
        return " ".join(strings) or (number[0] if number else "")
    pieces = re.split(r"([\s,;:|]+)", row.strip())
    while len(pieces) > 1 and re.fullmatch(f"({_NUMBER})?", pieces[-1]):
        del pieces[-2:]
    return "".join(pieces)


def _holds(lines: Sequence[str], key: str) -> bool:
    return bool(key) and any(map(_whole(key).search, lines))


def _whole(key: str) -> re.Pattern[str]:
    """Matches the key as a whole word, so that following 12 does not bring 120 or 0.12."""
    before = r"(?<![\w.])" if re.match(r"\w", key) else ""
    after = r"(?!\w|\.\d)" if re.match(r"\w", key[-1:]) else ""
    return re.compile(f"{before}({re.escape(key)}){after}")


def _words(text: str) -> set[str]:
    return set(map(_look_of, _WORD.findall(text)))


@lru_cache(maxsize=4096)
def _look_of(word: str) -> str:
    """Gives one form to a word in any case, with look-alikes, or with JSON's escapes."""
    unescaped = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), word)
    return appearance(unescaped).casefold()


def _cut_at(words: set[str], line: str) -> Pieces:
    pieces = []
    at = 0
    for found in _WORD.finditer(line):
        if _look_of(found[0]) in words:
            pieces += [line[at : found.start()], found[0]]
            at = found.end()
    return [*pieces, line[at:]]
