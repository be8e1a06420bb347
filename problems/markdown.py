"""Reads Markdown. Whoever draws a statement, or asks which pictures it shows, reads it here."""

import functools
import posixpath
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token


def parser_for(markdown: str) -> MarkdownIt:
    """Gives the parser for a text. It takes no HTML, and knows formulas if there may be any."""
    return _parser(with_formulas="$" in markdown)


@functools.cache
def _parser(with_formulas: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    if with_formulas:
        from problems.formulas import find_formulas

        parser.use(find_formulas)
    return parser


def inline_tokens(tokens: Sequence[Token]) -> Iterator[Token]:
    """Goes through the pieces of every paragraph, heading and cell."""
    for token in tokens:
        yield from token.children or ()


def path_in(address: str) -> str | None:
    """Gives the path within the problem that an address means, or None if it leads outside."""
    path = unquote(address.partition("#")[0].partition("?")[0]).replace("\\", "/")
    if not path or ":" in path.partition("/")[0] or path.startswith("/"):
        return None
    return posixpath.normpath(path)


@functools.lru_cache(32)
def addresses_in(markdown: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Lists the addresses of a text's pictures, and those of its links."""
    pieces = list(inline_tokens(parser_for(markdown).parse(markdown)))
    pictures = [str(each.attrs["src"]) for each in pieces if each.type == "image"]
    links = [str(each.attrs["href"]) for each in pieces if each.type == "link_open"]
    return tuple(dict.fromkeys(pictures)), tuple(dict.fromkeys(links))
