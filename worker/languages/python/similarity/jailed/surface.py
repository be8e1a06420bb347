"""What can be read from any text, even one that does not parse: tokens, comments and names."""

import builtins
import keyword
import re
from itertools import islice

from worker.languages.jailed.features import MAX_TOKENS, Trait, comment_traits, runs_of

# `tokenize` gives up at the first bad indent or unclosed bracket, and these files have them.
_TOKEN = re.compile(
    r"""(?P<comment>\#[^\n]*|\"{3}.*?(?:\"{3}|\Z)|'{3}.*?(?:'{3}|\Z))"""
    r"""|[rbfuRBFU]{0,2}(?P<string>"(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])*+'?)"""
    r"""|(?P<name>\.?[^\W\d]\w*)|(?P<newline>\n)|[\w.]+|[^\s(),:;]""",
    re.DOTALL,
)
_QUERY = re.compile(r"""(?i)["']{3}\s*+(?:select|with|create)\s(?=[\s\S]{0,2000}?\sfrom\s)""")
_FIXED = frozenset((*keyword.kwlist, *dir(builtins), "sys", "json")) - {"id", "sum", "max", "min"}


def surface_of(source: str) -> tuple[dict[int, int], dict[Trait, int]]:
    """Gives the line of each run of tokens, with names blanked, and of each trait."""
    tokens: list[str] = []
    lines: list[int] = []
    traits: dict[Trait, int] = {}
    line = 1
    for match in islice(_TOKEN.finditer(source), MAX_TOKENS):
        token_type = match.lastgroup
        token = match[0]
        if token_type == "comment" and _QUERY.match(token):  # it is code, though in triple quotes
            words = token.lower().split()
            tokens += words
            lines += [line] * len(words)
        elif token_type == "comment":
            for trait, below in comment_traits(token, "#\"'"):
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
    return runs_of(tokens, lines), traits
