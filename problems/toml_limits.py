"""Refuses TOML that would take a parser far more time or memory than its size suggests."""

import re
from collections.abc import Iterator

from problems.errors import ProblemError
from problems.problem import MANIFEST

MAX_MANIFEST = 256 << 10
# No key of a problem lies deeper than 5. A parser's memory grows with the square of the depth.
MAX_DEPTH = 16

# A string that is not closed runs to the end, so that nothing is scanned twice.
_TOKEN = re.compile(
    r'''
      """ (?: [^"\\] | \\. | "(?!"") )*+ "{0,5}
    | \'\'\' (?: [^'] | '(?!'') )*+ '{0,5}
    | " (?: [^"\\\n] | \\. )*+ "?
    | ' [^'\n]*+ '?
    | \# [^\n]*+
    | (?P<mark> [.,=\n\[\]{}] )
    ''',
    re.VERBOSE | re.DOTALL,
)


def refuse_deep_toml(text: str) -> None:
    """Raises if a `problem.toml` is nested too deeply."""
    if found := depth_fault(text):
        line, complaint = found
        raise ProblemError(f"{MANIFEST}, line {line}: {complaint}")


def depth_fault(text: str) -> tuple[int, str] | None:
    """Finds the line at which a dotted key has too many parts, or too many brackets are open."""
    parts = 1
    open_brackets = 0
    for token in _TOKEN.finditer(text):
        mark = token["mark"]
        if mark is None:  # a string or a comment
            continue
        parts = parts + 1 if mark == "." else 1
        if mark in "[{":
            open_brackets += 1
        elif mark in "]}":
            open_brackets = max(0, open_brackets - 1)
        if parts > MAX_DEPTH:
            complaint = f"a name has over {MAX_DEPTH} parts with dots between them. Shorten it"
            return _fault(text, token, f"{complaint}, or if it is text put it in quotes.")
        if open_brackets > MAX_DEPTH:
            complaint = f"over {MAX_DEPTH} brackets are open at once. Close those that have ended."
            return _fault(text, token, complaint)
    return None


def statements_in(text: str) -> Iterator[tuple[int, str]]:
    """Cuts valid TOML at each line end outside brackets and strings. Each comes with its line."""
    line = 1
    start = 0
    open_brackets = 0
    for token in _TOKEN.finditer(f"{text}\n"):
        if token["mark"] in ("[", "{"):
            open_brackets += 1
        elif token["mark"] in ("]", "}"):
            open_brackets -= 1
        elif token["mark"] == "\n" and not open_brackets:
            statement = text[start : token.start()]
            yield line, statement
            line += statement.count("\n") + 1
            start = token.end()


def _fault(text: str, token: re.Match[str], complaint: str) -> tuple[int, str]:
    return text.count("\n", 0, token.start()) + 1, complaint
