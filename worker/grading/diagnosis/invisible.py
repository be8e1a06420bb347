"""Says what the difference is between rows that look the same."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from core.results.diff import Diff
from core.results.diff_view import STRAY_BYTE, related_rows, subject_of
from core.results.report import Finding
from core.text.display import code_points, listed, printable
from core.text.look_alikes import appearance, look_alikes, text_at
from worker.grading.diagnosis.hints import SPARK

# An encoding is named only if reading a row in it gives words that the other side has.
_ENCODINGS = {
    "latin-1": "Latin-1",
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250",
    "iso8859-2": "Latin-2",
    "cp1251": "Windows-1251",
    "cp1253": "Windows-1253",
    "cp1254": "Windows-1254",
    "cp1255": "Windows-1255",
    "cp1256": "Windows-1256",
    "cp850": "DOS code page 850",
    "mac-roman": "Mac Roman",
    "gbk": "GBK",
    "cp932": "Shift JIS",
    "cp949": "EUC-KR",
    "big5": "Big5",
}
_WORD = re.compile(r"[A-Za-z\x80-\U0010ffff]+")
_CHARACTERS_NAMED = 4


class Cause(Enum):
    """Why two rows that look the same are not."""

    EXPECTED_ENCODING = auto()
    ACTUAL_ENCODING = auto()
    ENCODED_TWICE = auto()
    ESCAPED_BYTE = auto()
    ACCENTS = auto()
    BYTE_ORDER_MARK = auto()
    ZERO_WIDTH = auto()
    SPACE = auto()
    LOOK_ALIKE = auto()


@dataclass(frozen=True)
class InvisibleDifference:
    """A difference that is hard to see, with the evidence for it."""

    cause: Cause
    evidence: str
    """What each side holds, in words that suit a student and an instructor alike."""


_KEEP_THE_INPUT = "Print text as the input has it, unless the statement asks for a change."
_FOR_PYTHON = {
    Cause.EXPECTED_ENCODING: "Use `sys.stdin` and `print`, which pass such bytes on unchanged.",
    Cause.ACTUAL_ENCODING: "Print UTF-8, as `print` does when no encoding is set.",
    Cause.ENCODED_TWICE: "Look at the encoding in which the input and any side file are read.",
    Cause.ESCAPED_BYTE: "Look at how such bytes are read, and at any `repr` of them.",
    Cause.ACCENTS: f"`unicodedata.normalize` turns one form into the other. {_KEEP_THE_INPUT}",
    Cause.BYTE_ORDER_MARK: "A file may start with one, and the encoding `utf-8-sig` writes one.",
    Cause.ZERO_WIDTH: f"Such a character may have been pasted into a script. {_KEEP_THE_INPUT}",
    Cause.SPACE: "`split()` and `strip()` take every kind of space for one, and `split(' ')` does "
    "not. Text pasted into a script may hold one too.",
    Cause.LOOK_ALIKE: f"If it was pasted into a script, type it again. {_KEEP_THE_INPUT}",
}
_FOR_JAVA = {
    Cause.EXPECTED_ENCODING: "`Text.toString` reads its bytes as UTF-8, and loses any that are "
    "not. `Text.getBytes` and `getLength` give them unchanged.",
    Cause.ACTUAL_ENCODING: "Write UTF-8, as `Text` does with a `String`.",
    Cause.ENCODED_TWICE: "Look at the encoding in which the input and any side file are read.",
    Cause.ESCAPED_BYTE: "Look at how such bytes are read and written.",
    Cause.ACCENTS: f"`java.text.Normalizer` turns one form into the other. {_KEEP_THE_INPUT}",
    Cause.BYTE_ORDER_MARK: "A file may start with one, and Java's readers pass it on.",
    Cause.ZERO_WIDTH: f"Such a character may have been pasted into the code. {_KEEP_THE_INPUT}",
    Cause.SPACE: "`trim()` and `\\s` know only ASCII's spaces. Text pasted into the code may hold "
    "another kind too.",
    Cause.LOOK_ALIKE: f"If it was pasted into the code, type it again. {_KEEP_THE_INPUT}",
}
_FOR_SPARK = _FOR_JAVA | {
    Cause.EXPECTED_ENCODING: "Spark reads text as UTF-8, and loses any bytes that are not.",
    Cause.ACTUAL_ENCODING: "Write UTF-8, as Spark does when no encoding is set.",
    Cause.ACCENTS: f"Unicode normalisation turns one form into the other. {_KEEP_THE_INPUT}",
    Cause.BYTE_ORDER_MARK: "A file may start with one, and some ways to read it pass it on.",
    Cause.SPACE: "Ways to split and trim text differ in which spaces they know. Text pasted into "
    "the code may hold another kind too.",
}
_ADVICE_BY_LEXER = {
    "python": _FOR_PYTHON,
    "java": _FOR_JAVA,
    "scala": _FOR_SPARK,
    SPARK: _FOR_SPARK,
}


def invisible_difference(diff: Diff, lexer: str = "python") -> Finding | None:
    """Words such a difference as a hint, for a student of the language that has this lexer.

    It names no script, since the diff does not tell which is at fault.
    """
    found = find_invisible(diff)
    if found is None:
        return None
    message = f"{found.evidence} {_ADVICE_BY_LEXER[lexer][found.cause]}"
    return Finding(code="invisible-difference", severity="hint", message=message)


def find_invisible(diff: Diff) -> InvisibleDifference | None:
    """Finds the first such difference in a diff: of encoding, or else of single characters."""
    return next(_encodings(diff), None) or next(_characters(diff), None)


def _encodings(diff: Diff) -> Iterator[InvisibleDifference]:
    """Finds words that both sides have, but in different encodings."""
    expected = [row.expected for row in diff.rows if row.expected]
    actual = [row.actual for row in diff.rows if row.actual]
    for rows, others, cause, this, that in (
        (expected, actual, Cause.EXPECTED_ENCODING, "The expected output", "the printed one"),
        (actual, expected, Cause.ACTUAL_ENCODING, "The printed output", "the expected one"),
    ):
        known = {word for row in others for word in _foreign_words(row)}
        for row in rows:
            if STRAY_BYTE.search(row) and (found := _read_otherwise(row, known)):
                word, encoding = found
                evidence = f"{this} has `{word}` in {encoding}, and {that} has it in UTF-8."
                yield InvisibleDifference(cause, evidence)
            elif found := _encoded_twice(row, known):
                evidence = (
                    f"{this} has `{printable(found[0])}` where {that} has `{found[1]}`. That is "
                    "what UTF-8 turns into when it is read as Latin-1 or Windows-1252."
                )
                yield InvisibleDifference(Cause.ENCODED_TWICE, evidence)
    for pair in diff.rows:
        if pair.expected == pair.actual and (stray := STRAY_BYTE.search(pair.actual or "")):
            evidence = (
                f"One row has the byte `{stray[0]}`, which is not UTF-8, where the other has a "
                "backslash and three more characters."
            )
            yield InvisibleDifference(Cause.ESCAPED_BYTE, evidence)


def _foreign_words(text: str) -> list[str]:
    return [word for word in _WORD.findall(text) if not word.isascii()]


def _read_otherwise(row: str, known: set[str]) -> tuple[str, str] | None:
    """Finds a known word that the row's bytes spell in another encoding, and names that."""
    escaped = STRAY_BYTE.sub(lambda byte: chr(0xDC00 + int(byte[0][2:], 16)), row.strip("…"))
    data = escaped.encode(errors="surrogateescape")
    for codec, name in _ENCODINGS.items():
        words = _foreign_words(data.decode(codec, errors="replace"))
        if words and known.issuperset(words):
            return printable(words[0]), name
    return None


def _encoded_twice(row: str, known: set[str]) -> tuple[str, str] | None:
    """Finds a word of the row, and the known word of which it is the garbled form."""
    for word in _foreign_words(row):
        for codec in ("latin-1", "cp1252"):
            meant = word.encode(codec, errors="replace").decode(errors="replace")
            if meant != word and meant in known and "\ufffd" not in meant:
                return word, printable(meant)
    return None


def _characters(diff: Diff) -> Iterator[InvisibleDifference]:
    """Finds characters that look alike, or cannot be seen, in rows that belong together."""
    in_expected = {subject_of(row.expected) for row in diff.rows if row.expected}
    on_both_sides = in_expected & {subject_of(row.actual) for row in diff.rows if row.actual}
    for expected, actual in related_rows(diff):
        subjects = {subject_of(expected), subject_of(actual)}
        if len(subjects) == 2 and subjects <= on_both_sides:
            continue  # the data has both spellings, and so has the output
        for found in look_alikes(expected, actual):
            wanted = text_at(expected, found.left)
            got = text_at(actual, found.right)
            if (wanted + got).isascii():
                continue
            cause = _cause(wanted, got, expected, actual)
            lead = "Two rows differ in a way that is hard to see"
            if cause is Cause.ACCENTS:
                lead = "The same letter is written in two ways"
            what = f"where the expected row has {_named(wanted)}, the printed one has {_named(got)}"
            yield InvisibleDifference(cause, f"{lead}: {what}.")


def _cause(wanted: str, got: str, expected: str, actual: str) -> Cause:
    both = wanted + got
    if "\ufeff" in both:
        return Cause.BYTE_ORDER_MARK
    if not appearance(both):
        return Cause.ZERO_WIDTH
    if both.isspace():
        return Cause.SPACE
    for one, other in ((wanted, got), (expected, actual)):
        if unicodedata.normalize("NFC", one) == unicodedata.normalize("NFC", other):
            return Cause.ACCENTS
    return Cause.LOOK_ALIKE


def _named(text: str) -> str:
    """Names characters, as in: U+0065 (latin small letter e) and U+0009 (tab)."""
    special = {"\t": "tab", "\ufeff": "byte-order mark"}
    names = [
        f"{code_points(char)} ({special.get(char) or unicodedata.name(char, 'control').lower()})"
        for char in text[:_CHARACTERS_NAMED]
    ]
    if len(text) > _CHARACTERS_NAMED:
        names.append("more")
    return listed(names) or "nothing"
