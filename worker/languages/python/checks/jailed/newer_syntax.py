"""Syntax that is newer than a problem's Python, where `ast.parse` does not say so itself.

Each fact is (line, what it is, the minor version that brought it).
"""

from __future__ import annotations

import ast
import io
import re
import tokenize
from collections.abc import Iterator

from .names import subscript_of

_F_STRING = "the same quotes, a backslash or a line break inside an f-string's braces"
# An older Python calls each of these "invalid syntax" and no more.
_SIGNS = (
    (r"^\s*match\s.*:\s*$", "the `match` statement", 10),
    (r"^\s*except\s*\*", "`except*`", 11),
    (r"^[^\"'#]*\w\[\s*\*\w", "`*` inside square brackets", 11),
    (r"^\s*type\s+\w+.*=", "the `type` statement", 12),
    (r"^\s*(async\s+)?(def|class)\s+\w+\s*\[", "type parameters", 12),
)
_F_STRING_SIGN = (
    r"""\b[fF][rR]?(["'])(?:\\.|\{\{|\{[^{}"'\\]*\}|(?!\1)[^{\\])*"""  # up to a brace
    r"""\{(?!\{)(?:(?!\1)[^{}\\])*(?:\\|[\[(]\1|\1\W*\1\.)[^{}]*\}"""  # that holds such a thing
)


def why_it_fails(error: Exception, line: str, minor: int) -> tuple[str, int] | None:
    """Names the newer syntax that a line which does not parse seems to use, and its version."""
    if isinstance(error, IndentationError):
        return None
    if minor < 12 and re.search(_F_STRING_SIGN, line[:300]):
        return _F_STRING, 12
    for pattern, feature, since in _SIGNS:
        if since > minor and re.search(pattern, line[:300]):
            return feature, since
    return None


def newer_than(nodes: list[ast.AST], text: str, minor: int) -> Iterator[tuple[int, str, int]]:
    """Finds what a newer Python accepts even when it is asked to parse as an older one."""
    if minor < 11:
        for node in nodes:
            if isinstance(node, ast.Subscript) and _has_bare_star(subscript_of(node)):
                yield node.lineno, "`*` inside square brackets", 11
    if minor < 12 and hasattr(tokenize, "FSTRING_START"):
        yield from ((line, _F_STRING, 12) for line in _modern_f_strings(text))


def _has_bare_star(index: ast.AST) -> bool:
    if not isinstance(index, ast.Tuple) or not index.elts:
        return False
    parenthesised = index.col_offset < index.elts[0].col_offset
    return not parenthesised and any(isinstance(item, ast.Starred) for item in index.elts)


def _modern_f_strings(text: str) -> Iterator[int]:
    """Finds the lines whose f-strings only Python 3.12 or later can read."""
    quotes: list[str] = []
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        token_type = tokenize.tok_name[token.type]
        if token_type == "FSTRING_END":
            quotes.pop()
            continue
        # The text of an f-string lies inside the braces of the enclosing ones only.
        around = quotes[:-1] if token_type == "FSTRING_MIDDLE" else quotes
        if around and (
            "\\" in token.string
            or token_type == "COMMENT"
            or any(quote in token.string for quote in around)
            or (token_type == "NL" and any(len(quote) == 1 for quote in around))
        ):
            yield token.start[0]
        if token_type == "FSTRING_START":
            quotes.append(token.string.lstrip("fFrR"))
