"""Where a script's keywords, strings, numbers and comments are, for the portal to colour."""

from __future__ import annotations

import builtins
import io
import keyword
import tokenize
from collections.abc import Iterator
from contextlib import suppress

MAX_LINES = 1000
MAX_COLUMN = 500


def marks_in(text: str) -> Iterator[tuple[int, int, int, str]]:
    with suppress(tokenize.TokenError, SyntaxError):  # the rest stays plain
        for token in tokenize.generate_tokens(io.StringIO(text).readline):
            (first, start), (last, end), kind = token.start, token.end, _kind(token)
            if first > MAX_LINES:
                return
            for line in range(first, min(last, MAX_LINES) + 1) if kind else ():
                yield line, start if line == first else 0, end if line == last else MAX_COLUMN, kind


def _kind(token: tokenize.TokenInfo) -> str:
    name = tokenize.tok_name[token.type]
    if name == "NAME":
        is_builtin = hasattr(builtins, token.string)
        return "keyword" if keyword.iskeyword(token.string) else "builtin" if is_builtin else ""
    return "string" if "STRING" in name else name.lower() if name in ("NUMBER", "COMMENT") else ""
