"""Parses Scala with tree-sitter, and reads the nodes of its trees."""

import re
from collections.abc import Iterator

import tree_sitter_scala
from tree_sitter import Language, Node, Parser

COMMENTS = ("comment", "block_comment")

_INDENTATION = re.compile(r"^[ \t]+", re.MULTILINE)
_PARSER = Parser(Language(tree_sitter_scala.language()))


def parse(source: str) -> Node:
    """Gives a tree for any text. What does not fit the grammar stands in `ERROR` nodes.

    Indentation is taken off first. It means nothing in Spark's Scala 2, but the grammar is also
    Scala 3's, and would misread a program that is indented carelessly.
    """
    return _PARSER.parse(_INDENTATION.sub("", source).encode(errors="replace")).root_node


def walk(root: Node) -> Iterator[tuple[Node, Node]]:
    """Gives each node below one with its parent, in the order of the text.

    Asking tree-sitter for a parent takes time in step with the depth.
    """
    waiting = [(child, root) for child in reversed(root.children)]
    while waiting:
        node, parent = waiting.pop()
        yield node, parent
        waiting += [(child, node) for child in reversed(node.children)]


def parts(node: Node | None) -> list[Node]:
    """Lists a node's named children, without comments."""
    return [each for each in node.named_children if each.type not in COMMENTS] if node else []


def text_of(node: Node | None) -> str:
    """Gives a node's text, and a name without its backticks."""
    return node.text.decode(errors="replace").strip("`") if node is not None and node.text else ""


def field_text(node: Node, name: str) -> str:
    return text_of(node.child_by_field_name(name))


def line_of(node: Node) -> int:
    return node.start_point[0] + 1


def type_names(node: Node | None) -> tuple[str, ...]:
    """Gives a type's dotted name, without its arguments."""
    return tuple(part.strip() for part in text_of(node).partition("[")[0].split("."))
