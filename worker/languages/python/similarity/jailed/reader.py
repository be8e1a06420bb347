"""Prints one line of features for each line of stdin, which holds a script."""

import ast
import gc
import json
import re
import sys
import warnings
from contextlib import suppress
from textwrap import dedent

from worker.languages.jailed.features import print_features

from .statements import Tracer
from .structure import structure_of
from .surface import surface_of

_PRINT_STATEMENT = re.compile(r"^([ \t]*+)print\b(?![ \t]*+[(>])([^\n]*+)", re.MULTILINE)
# A notebook may have a session and a context without importing anything.
_SPARK = re.compile(
    r"spark(?:(?<=pyspark)|\.(?:read|sql|create|table|spark))|sc\.(?:textF|paral|whole)"
)


def main() -> None:
    warnings.simplefilter("ignore")
    gc.set_threshold(50_000)  # or each tree is walked many times while it is built
    for source, is_starter, modules, is_imported, lines_per_file in map(json.loads, sys.stdin):
        try:
            tree = _parsed(source)
            trees = _trees(modules, lines_per_file)
            tracer_type = _tracer_for([source, *modules.values()])
            structure = structure_of(tree, is_starter, trees, is_imported, tracer_type)
        except Exception:  # whatever one script does, the rest of the class is compared
            structure = None
        print_features(structure, *surface_of(source))


def _tracer_for(sources: list[str]) -> type[Tracer]:
    if any("mrjob" in source and "MRJob" in source for source in sources):
        from .mrjob import MrjobTracer

        return MrjobTracer
    if not any(map(_SPARK.search, sources)):
        return Tracer
    from .spark import SparkTracer  # compiling it would slow every class of streaming scripts

    return SparkTracer


def _trees(modules: dict[str, str], lines_per_file: int) -> dict[str, ast.Module]:
    """Parses a script's modules, numbering each one's lines in a range of its own."""
    trees = {}
    for number, (name, source) in enumerate(modules.items(), 1):
        with suppress(SyntaxError, ValueError):  # then the script is read without it
            trees[name] = ast.increment_lineno(_parsed(source), number * lines_per_file)
    return trees


def _parsed(source: str) -> ast.Module:
    """Parses a script, mending any `print` statements: an old solution is often Python 2."""
    source = dedent(source)
    try:
        return ast.parse(source)
    except SyntaxError:
        return ast.parse(_PRINT_STATEMENT.sub(r"\1print(\2)", source))
