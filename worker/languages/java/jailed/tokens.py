"""Cuts Java into tokens as the compiler does, in linear time, whether or not it compiles."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

_KEYWORDS = """
    abstract assert boolean break byte case catch char class const continue default do double else
    enum extends false final finally float for goto if implements import instanceof int interface
    long native new null package private protected public return short static strictfp super switch
    synchronized this throw throws transient true try void volatile while
"""
KEYWORDS = frozenset(_KEYWORDS.split())

_BACKSLASH = re.compile(r"\\(?:u++([0-9a-fA-F]{4}))?")
_TOKEN = re.compile(
    r"(?P<comment>//[^\r\n]*+|/\*.*?(?:\*/|\Z))"
    r'|(?P<literal>"""(?:\\.|[^"\\]|"(?!""))*+(?:""")?'
    r"""|"(?:\\[^\r\n]|[^"\\\r\n])*+"?|'(?:\\[^\r\n]|[^'\\\r\n])*+'?|[0-9][\w.]*+)"""
    r"|(?P<name>[A-Za-z_$\x80-\U0010ffff][\w$\x00-\x08\x0e-\x1b\x7f-\U0010ffff]*+)"
    r"|(?P<space>\s++)|(?P<symbol>::|\.\.\.|.)",
    re.DOTALL,
)


class Token(NamedTuple):
    """A piece of source, whose type is comment, literal, name, keyword, space or symbol."""

    type: str
    text: str
    line: int


def tokens_of(source: str) -> Iterator[Token]:
    """Gives every token of a text with LF line endings, each at the line that an editor shows."""
    line = 1
    for match in _TOKEN.finditer(_unescaped(source)):
        token_type = match.lastgroup or ""
        text = match[0]
        if token_type == "name":
            text = _without_ignorable(text)
            if text in KEYWORDS:
                token_type = "keyword"
        yield Token(token_type, text, line)
        line += text.count("\n")


def code_tokens(source: str) -> list[Token]:
    """Lists the tokens that are neither comments nor space."""
    return [token for token in tokens_of(source) if token.type not in ("comment", "space")]


def _unescaped(source: str) -> str:
    """Replaces unicode escapes, which Java does before it looks for comments or strings.

    An escaped line feed becomes a carriage return, which ends a comment but starts no new line.
    """
    if "\\u" not in source:
        return source
    pieces = []
    end = 0
    follows_backslash = follows_escape = False
    for match in _BACKSLASH.finditer(source):
        if match.start() > end:
            follows_backslash = follows_escape = False
        is_escape = bool(match[1]) and (follows_escape or not follows_backslash)
        text = chr(int(match[1], 16)).replace("\n", "\r") if is_escape else match[0]
        pieces += [source[end : match.start()], text]
        follows_backslash = text == "\\" and not follows_backslash
        follows_escape = is_escape
        end = match.end()
    # Two escapes may make one character between them, and half of such a pair is no character.
    halves = "".join([*pieces, source[end:]]).encode("utf-16", "surrogatepass")
    return halves.decode("utf-16", "replace")


def _without_ignorable(name: str) -> str:
    """Drops the invisible characters that the compiler ignores in a name."""
    if name.isascii() and name.isprintable():
        return name
    return "".join(each for each in name if unicodedata.category(each) not in ("Cc", "Cf"))
