"""Prints one line of features for each line of stdin, which holds a program's files."""

from collections.abc import Sequence

import tree_sitter_java
from tree_sitter import Language, Parser

from worker.languages.jailed.features import NamedPart
from worker.languages.java.jailed.tokens import Token

from .classes import OwnClasses
from .programs import read_programs
from .statements import Tracer
from .structure import structure_of

_PARSER = Parser(Language(tree_sitter_java.language()))


def main() -> None:
    read_programs(normal_form)


def normal_form(
    files: Sequence[Sequence[Token]], is_starter: bool, lines_per_file: int
) -> tuple[dict[int, int] | None, list[NamedPart]]:
    """Gives the line of each feature of a program's structure, and the program's parts.

    What stands around a syntax error is still read. With nothing left, there is no structure.
    """
    classes = OwnClasses()
    has_errors = False
    for number, tokens in enumerate(files):
        source = _without_comments(tokens)
        classes.is_on_spark |= b"org.apache.spark" in source
        root = _PARSER.parse(source).root_node
        has_errors |= root.has_error
        classes.add_file(root, first_line=number * lines_per_file + 1)
    structure, parts = structure_of(Tracer(classes, keep_unused=is_starter))
    return (None if has_errors and not structure else structure), parts


def _without_comments(tokens: Sequence[Token]) -> bytes:
    """Writes the source again, with its escapes undone and every token still on its line."""
    pieces = (
        " " + "\n" * token.text.count("\n") if token.type == "comment" else token.text
        for token in tokens
    )
    return "".join(pieces).encode(errors="replace")
