"""Prints one line of features for each line of stdin, which holds a script."""

import ast
import gc
import json
import re
import sys
import warnings
from array import array
from base64 import b64encode
from contextlib import suppress
from itertools import islice
from textwrap import dedent

from .structure import structure_of
from .surface import surface_of

MAX_FEATURES = 5000
MAX_TRAITS = 500
LINES_PER_FILE = 1 << 20
"""The lines of a script's first module are numbered from here, the second's from twice this."""

_PRINT_STATEMENT = re.compile(r"^([ \t]*+)print\b(?![ \t]*+[(>])([^\n]*+)", re.MULTILINE)


def main() -> None:
    warnings.simplefilter("ignore")
    gc.set_threshold(50_000)  # or each tree is walked many times while it is built
    for source, is_starter, modules, is_imported in map(json.loads, sys.stdin):
        try:
            structure = structure_of(_parsed(source), is_starter, _trees(modules), is_imported)
        except Exception:  # whatever one script does, the rest of the class is compared
            structure = None
        runs, traits = surface_of(source)
        listed = [[*trait, line] for trait, line in islice(traits.items(), MAX_TRAITS)]
        packed = None if structure is None else _packed(structure)
        print(json.dumps([packed, _packed(runs), listed]), flush=True)


def _trees(modules: dict[str, str]) -> dict[str, ast.Module]:
    trees = {}
    for number, (name, source) in enumerate(modules.items(), 1):
        with suppress(SyntaxError, ValueError):  # then the script is read without it
            trees[name] = ast.increment_lineno(_parsed(source), number * LINES_PER_FILE)
    return trees


def _parsed(source: str) -> ast.Module:
    """Last year's solution is often Python 2, and often only in its `print`."""
    source = dedent(source)
    try:
        return ast.parse(source)
    except SyntaxError:
        return ast.parse(_PRINT_STATEMENT.sub(r"\1print(\2)", source))


def _packed(lines: dict[int, int]) -> list[str]:
    columns = (
        array("q", islice(lines, MAX_FEATURES)),
        array("I", islice(lines.values(), MAX_FEATURES)),
    )
    return [b64encode(column).decode() for column in columns]
