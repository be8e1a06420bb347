"""Turns a `%sql` cell into calls of `spark.sql`. Every line keeps its number."""

import re
from collections.abc import Iterator

_PIECE = re.compile(
    r"""
      (?P<comment> --[^\n]* | /\* .*? (?:\*/|\Z) )
    | ' (?:\\.|[^'\\])* '? | " (?:\\.|[^"\\])* "? | ` [^`]* `?
    | [^\s'"`;/-]+ | \S
    """,
    re.DOTALL | re.VERBOSE,
)
_CHANGES = re.compile(r"(create|drop|alter|insert|load|use|set|cache)\b", re.IGNORECASE)


def changes_anything(sql: str) -> bool:
    """Whether later cells could depend on it. A cell that only shows rows need not be run."""
    return any(_CHANGES.match(sql, start) for start, _ in _statements(sql))


def python_for(sql: str) -> str:
    """Writes a call for each statement, on the statement's own lines."""
    code = []
    done = 0
    for start, end in _statements(sql):
        line_ends = "\n" * sql.count("\n", done, start)
        code.append(line_ends or ("; " if done else ""))
        lines = re.findall(r"[^\n]*\n|[^\n]+", sql[start:end] + " ")
        code.append("spark.sql(" + "\n".join(map(repr, lines)) + ")")
        done = end
    return "".join(code) + "\n" * sql.count("\n", done)


def _statements(sql: str) -> Iterator[tuple[int, int]]:
    """Gives where each statement starts and ends, without the comments around it."""
    span = None
    for piece in _PIECE.finditer(sql):
        if piece[0] == ";":
            if span:
                yield span
            span = None
        elif not piece["comment"]:
            span = (span[0] if span else piece.start(), piece.end())
    if span:
        yield span
