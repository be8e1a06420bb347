"""Parses the benchmark's own Java, and edits it node by node."""

from collections.abc import Callable, Iterator

import tree_sitter_java
from tree_sitter import Language, Node, Parser

Work = dict[str, str]
"""One author's files, by name."""

_PARSER = Parser(Language(tree_sitter_java.language()))


def parse(source: str) -> Node:
    return _PARSER.parse(source.encode()).root_node


def walk(node: Node, *types: str) -> Iterator[Node]:
    """Gives a node and all below it, or those of some types."""
    if not types or node.type in types:
        yield node
    for child in node.children:
        yield from walk(child, *types)


def text(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""


def field(node: Node, name: str) -> str:
    return text(node.child_by_field_name(name))


def parent_type(node: Node) -> str:
    return node.parent.type if node.parent else ""


def rewritten(
    work: Work, change: Callable[[Node, Callable[[Node | None], str]], str | None]
) -> Work:
    """Writes each file again, with what `change` gives in place of a node, unless that is None.

    `change` is also given the function that writes any node below.
    """

    def write(node: Node | None) -> str:
        if node is None:
            return ""
        changed = change(node, write)
        return around_children(node, write) if changed is None else changed

    return {name: write(parse(source)) for name, source in work.items()}


def around_children(node: Node, write: Callable[[Node], str]) -> str:
    """Writes a node as it stands, but for its children, which `write` gives."""
    source = node.text or b""
    pieces = []
    end = 0
    for child in node.children:
        pieces += [source[end : child.start_byte - node.start_byte].decode(), write(child)]
        end = child.end_byte - node.start_byte
    return "".join([*pieces, source[end:].decode()])
