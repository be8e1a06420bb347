"""The usual reasons why a script does not parse, found on every line at once.

Python stops at the first such line, and its words seldom name the cause.
"""

from __future__ import annotations

import ast
import re
import unicodedata
from collections.abc import Iterator
from typing import Any

MAX_LINES = 1000

# Not compiled here, since that is slow and a script that parses has no need of it.
_NOT_CODE = r"""(?x)
    (?P<comment> \#.* )
    | (?P<string>
        (?P<triple> "{3} | '{3} ) (?: [^\\] | \\[\s\S] )*? (?: (?P=triple) | (?P<unclosed> \Z ) )
      | " (?: [^"\\\n] | \\[\s\S] )* "
      | ' (?: [^'\\\n] | \\[\s\S] )* '
      # What was meant as a string, and has curly quotes at one end or at both.
      | ["\u201c\u201d\u201e] [^"\u201c\u201d\u201e\n]* ["\u201c\u201d]
      | ['\u2018\u2019\u201a] [^'\u2018\u2019\u201a\n]* ['\u2018\u2019]
    )
    | (?P<open> ["'] ) .*
"""
_QUOTES = "\u2018\u2019\u201a\u201c\u201d\u201e\u00ab\u00bb\u00b4\u2032\u2033"
_STATEMENT = r"(?:^|[;:])\s*"
_OPERATOR = r"(?:if|else|and|or|in|is|not|for)\b"
# Not "print the total", which is a comment that has lost its `#`.
_OPERAND = rf"""(\s*["']|\s+[{{`]|\s+(?!{_OPERATOR})\w+\b(?!\s+(?!{_OPERATOR})\w))"""
# Each is searched for in a line without its strings and comments, and none is valid Python 3.
_PATTERNS = {
    "print": f"{_STATEMENT}print{_OPERAND}",
    "exec": f"{_STATEMENT}exec{_OPERAND}",
    "except": r"^\s*except\b\s*([\w.]+|\([^()]*\))\s*,\s*[a-z_]\w*\s*:",
    "raise": _STATEMENT + r"raise\s+[\w.]+\s*,",
    "unequal": r"<>",
    "backticks": r"(?<!`)`[^`]+`(?!`)",
    "long": r"(?<![\w.])\d+[lL]\b",
    "raw-unicode": r"""\b[uU][rR]["']""",
    "tuple-parameter": r"\blambda\s*\(|\bdef\s+\w+\s*\(([^()=:]*,)?\s*\(",
    "fence": r"^\s*```",
    "prompt": r"^\s*(>>>( |$)|In \[[\d ]*\]:)",
    "magic": r"^(%%?[a-z]+\b|![a-z]+\b)",
    "entity": r"&(gt|lt|quot|amp|nbsp);",
}
_TAB_WIDTHS = (4, 8, 2)


def code_only(text: str, keeps_strings: bool = False) -> str:
    """Removes the comments, and all of each string but its quotes. Lines keep their numbers."""

    def emptied(found: re.Match[str]) -> str:
        if found["comment"]:
            return ""
        if keeps_strings:
            return found[0]
        if found["open"]:
            return found["open"]
        return found[0][0] + "\n" * found[0].count("\n") + found[0][-1]

    return re.sub(_NOT_CODE, emptied, text)


def mistakes_in(text: str, error: Exception) -> list[dict[str, Any]]:
    """Lists each cause that is found, with its lines and any characters at fault."""
    if any(each["unclosed"] is not None for each in re.finditer(_NOT_CODE, text)):
        return []  # there is no telling the code from the docstrings
    lines = code_only(text).split("\n")
    found: dict[str, dict[int, set[str]]] = {}
    for number, line in enumerate(lines, 1):
        for cause, character in _mistakes_in_line(line):
            found.setdefault(cause, {}).setdefault(number, set()).update(character)
    if "fence" in found:  # the prose around the code has mistakes of every sort
        found = {"fence": found["fence"]}
    elif _is_due_to_tabs(text, error):
        cause, numbers = _odd_indentation(lines)
        if numbers:
            found[cause] = {number: set() for number in numbers}
    return [
        {
            "cause": cause,
            "lines": list(by_line)[:MAX_LINES],
            "characters": "".join(sorted(set().union(*by_line.values())))[:10],
        }
        for cause, by_line in found.items()
    ]


def _mistakes_in_line(line: str) -> Iterator[tuple[str, str]]:
    """Gives each cause in a line, with the character at fault or else ""."""
    for cause, pattern in _PATTERNS.items():
        if re.search(pattern, line[:300]):
            yield cause, ""
    indentation = line[: len(line) - len(line.lstrip())]
    for character in set(line):
        is_plain = " " <= character <= "~" or character in "\t\f"
        if not is_plain and not f"a{character}".isidentifier():
            yield _cause_of(character, character in indentation), character


def _cause_of(character: str, is_indentation: bool) -> str:
    """Names the cause for a character that Python does not take in code."""
    category = unicodedata.category(character)
    if category == "Zs":
        return "indentation" if is_indentation else "space"
    if character in _QUOTES:
        return "quote"
    if category == "Pd" or character == "\N{MINUS SIGN}":
        return "dash"
    return "invisible" if category[0] in "CZ" else "symbol"


def _is_due_to_tabs(text: str, error: Exception) -> bool:
    """Whether an error comes of mixing tabs and spaces.

    Python may call it any fault of indentation. It is the tabs if an editor's view parses.
    """
    if isinstance(error, TabError):
        return True
    if not isinstance(error, IndentationError) or "\t" not in text:
        return False
    for width in _TAB_WIDTHS:
        try:
            ast.parse(text.expandtabs(width))
        except SyntaxError as other:
            if isinstance(other, IndentationError) or (other.lineno or 0) < (error.lineno or 0):
                continue
        return True
    return False


def _odd_indentation(lines: list[str]) -> tuple[str, list[int]]:
    """Lists the lines indented with tabs, or those with spaces if they are fewer."""
    tabs = []
    spaces = []
    depth = 0
    for number, line in enumerate(lines, 1):
        indentation = line[: len(line) - len(line.lstrip(" \t"))]
        # Within brackets, indentation means nothing.
        if line.strip() and depth <= 0:
            if "\t" in indentation:
                tabs.append(number)
            if " " in indentation:
                spaces.append(number)
        depth += sum(map(line.count, "([{")) - sum(map(line.count, ")]}"))
    return ("tabs", tabs) if len(tabs) < len(spaces) else ("spaces", spaces)
