"""What can be read from any text, even one that does not parse: tokens, comments and names."""

import builtins
import keyword
import re
from collections.abc import Iterator
from itertools import islice

RUN = 7
MAX_TOKENS = 20_000

# `tokenize` gives up at the first bad indent or unclosed bracket, and these files have them.
_TOKEN = re.compile(
    r"""(?P<comment>\#[^\n]*|\"{3}.*?(?:\"{3}|\Z)|'{3}.*?(?:'{3}|\Z))"""
    r"""|[rbfuRBFU]{0,2}(?P<string>"(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])*+'?)"""
    r"""|(?P<name>\.?[^\W\d]\w*)|(?P<newline>\n)|[\w.]+|[^\s(),:;]""",
    re.DOTALL,
)
_FIXED = frozenset((*keyword.kwlist, *dir(builtins), "sys", "json")) - {"id", "sum", "max", "min"}
_WORD = re.compile(r"[A-Z]?[^\W\d_A-Z]{3,}")

Trait = tuple[str, str]
"""A type (comment, name or word) and its text."""


def surface_of(source: str) -> tuple[dict[int, int], dict[Trait, int]]:
    """Gives the line of each run of tokens, with names blanked, and of each trait."""
    tokens: list[str] = []
    lines: list[int] = []
    traits: dict[Trait, int] = {}
    line = 1
    for match in islice(_TOKEN.finditer(source), MAX_TOKENS):
        token_type = match.lastgroup
        token = match[0]
        if token_type == "comment":
            for trait, below in _comment_traits(token):
                traits.setdefault(trait, line + below)
        elif token_type != "newline":
            if token_type == "string":
                token = re.sub(r"\{\w+", "{", match["string"][1:-1]).replace("\\", "")
            elif token_type == "name" and token[0] != "." and token not in _FIXED:
                traits.setdefault(("name", token[:60]), line)
                token = ""
            tokens.append(token)
            lines.append(line)
        line += match[0].count("\n")
    runs = map(hash, zip(*(tokens[start:] for start in range(RUN)), strict=False))
    return dict(zip(runs, lines[RUN // 2 :], strict=False)), traits


def _comment_traits(comment: str) -> Iterator[tuple[Trait, int]]:
    """Gives a comment's lines and words as traits, each with how far below its start it is."""
    for below, row in enumerate(comment.split("\n")[:50]):
        words = " ".join(row.strip("#\"' \t\r").split())[:120]
        if len(words) > 7 and not words.startswith(("!", "-*-")):
            yield ("comment", words.lower()), below
            yield from ((("word", word.lower()), below) for word in _WORD.findall(words))
