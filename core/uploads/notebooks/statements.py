"""Finds where a statement of Python ends, by its brackets and quotes alone."""

import re

_MARK = re.compile(
    r"""
      \#[^\n]*
    | \"\"\" (?:\\.|[^\\])*? (?:\"\"\"|\\?\Z)
    | ''' (?:\\.|[^\\])*? (?:'''|\\?\Z)
    | " (?:\\.|[^"\\\n])* "?
    | ' (?:\\.|[^'\\\n])* '?
    | \\\n
    | (?P<open> [(\[{] ) | (?P<close> [)\]}] ) | (?P<end> \n )
    """,
    re.DOTALL | re.VERBOSE,
)
_CONTINUED_LINES = re.compile(r"(?:\\\n|[^\n])*")


def end_of_statement(text: str, start: int) -> int:
    """Finds the line end that is in no bracket or string, and follows no backslash."""
    depth = 0
    for mark in _MARK.finditer(text, start):
        if mark["open"]:
            depth += 1
        elif mark["close"]:
            depth = max(0, depth - 1)
        elif mark["end"] and not depth:
            return mark.start()
    return len(text)


def end_of_command(text: str, start: int) -> int:
    """Finds the end of a magic or a shell line, in which only a backslash joins lines."""
    lines = _CONTINUED_LINES.match(text, start)
    assert lines is not None
    return lines.end()
