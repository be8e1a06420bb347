"""Reads Scala's numbers and strings."""

import ast
import re
from collections.abc import Callable
from contextlib import suppress

from tree_sitter import Node

from worker.languages.scala.jailed.syntax import parts, text_of

_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}
_SPECIFICATION = re.compile(r"%([-+ #0,]*\d*(?:\.\d+)?[a-zA-Z])")
_MARGIN = re.compile(r"^[ \t]*\|", re.MULTILINE)


def literal(node: Node) -> ast.expr | None:
    """Gives a literal's value, or None for any other node."""
    text = text_of(node)
    if node.type in ("string", "character_literal"):
        quotes = 3 if text.startswith('"""') else 1
        return ast.Constant(_content(text[quotes:-quotes], is_raw=quotes == 3))
    if node.type in ("integer_literal", "floating_point_literal"):
        with suppress(ValueError):
            number = float(text.rstrip("lLfFdD"))
            return ast.Constant(int(number) if number.is_integer() else number)
        return ast.Constant(text)
    if node.type in ("boolean_literal", "null_literal", "unit"):
        return ast.Constant({"true": True, "false": False}.get(text))
    return None


def interpolated(string: Node, expression: Callable[[Node], ast.expr]) -> ast.expr:
    """Gives `s"..."` or `f"..."` as an f-string."""
    source = string.text or b""
    quotes = 3 if source.startswith(b'"""') else 1
    holes = [each for each in parts(string) if each.type == "interpolation" and parts(each)]
    starts = [quotes, *(hole.end_byte - string.start_byte for hole in holes)]
    ends = [*(hole.start_byte - string.start_byte for hole in holes), len(source) - quotes]
    pieces: list[ast.expr] = []
    for hole, start, end in zip([None, *holes], starts, ends, strict=True):
        text = source[start:end].decode(errors="replace")
        if hole:
            found = _SPECIFICATION.match(text)
            specification = ast.Constant(found[1]) if found else None
            pieces.append(ast.FormattedValue(expression(parts(hole)[0]), -1, specification))
            text = text[found.end() :] if found else text
        pieces.append(ast.Constant(_content(text, is_raw=False)))
    return ast.JoinedStr(pieces)


def _content(text: str, is_raw: bool) -> str:
    """Undoes a string's escapes, and takes off the margins that `stripMargin` would."""
    text = _MARGIN.sub("", text) if "\n" in text else text
    return text if is_raw else re.sub(r"\\(.)", lambda at: _ESCAPES.get(at[1], at[1]), text)
