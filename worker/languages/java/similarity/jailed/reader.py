"""Prints one line of features for each line of stdin, which holds a program's files."""

import gc
import json
import signal
import sys
from collections.abc import Sequence

import tree_sitter_java
from tree_sitter import Language, Parser

from worker.languages.jailed.features import NamedPart, print_features
from worker.languages.java.jailed.tokens import Token, tokens_of

from .classes import OwnClasses
from .statements import Tracer
from .structure import structure_of
from .surface import surface_of

# Recovering from syntax errors can take minutes. The timer's signal ends the reader even in native
# code, and the rest of the class then goes to a new one.
CPU_SECONDS = 10

_PARSER = Parser(Language(tree_sitter_java.language()))


def main() -> None:
    gc.set_threshold(50_000)  # or each graph is walked many times while it is built
    for sources, is_starter, lines_per_file in map(json.loads, sys.stdin):
        signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS)
        try:
            files = [list(tokens_of(source)) for source in sources]
            runs, traits = surface_of(files, lines_per_file)
            structure, parts = normal_form(files, is_starter, lines_per_file)
        except Exception:  # whatever one program does, the rest of the class is compared
            print_features(None, {}, {})
        else:
            print_features(structure, runs, traits, parts)


def normal_form(
    files: Sequence[Sequence[Token]], is_starter: bool, lines_per_file: int
) -> tuple[dict[int, int] | None, list[NamedPart]]:
    """Gives the line of each feature of a program's structure, and the program's parts.

    What stands around a syntax error is still read. With nothing left, there is no structure.
    """
    classes = OwnClasses()
    has_errors = False
    for number, tokens in enumerate(files):
        root = _PARSER.parse(_without_comments(tokens)).root_node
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
