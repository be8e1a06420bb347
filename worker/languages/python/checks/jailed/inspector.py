"""Prints one line of JSON facts for each script that it is asked about."""

from __future__ import annotations

import ast
import json
import sys
import warnings
from collections.abc import Sequence
from typing import Any

from .constructs import forbidden_uses
from .encoding import decode
from .imports import import_statements_in_broken, imports_in, may_run_files, needed_imports
from .mistakes import mistakes_in
from .names import Names
from .newer_syntax import newer_than, why_it_fails
from .own_modules import OwnModules

MAX_FACTS = 500


def main() -> None:
    """Answers each request on stdin. The one argument is the problem's minor version of Python."""
    warnings.simplefilter("ignore")
    minor = int(sys.argv[1])
    for request in map(json.loads, sys.stdin):
        with open(request["path"], "rb") as file:
            source = file.read()
        modules = OwnModules(request["modules"])
        try:
            facts = inspect(
                source, minor, request["forbid"], modules, request["name"], request["bans"]
            )
        except (RecursionError, MemoryError):
            facts = {"too_complex": True}
        # A string in a script may hold half of a surrogate pair, which is not valid JSON.
        print(json.dumps(facts, ensure_ascii=False).encode(errors="replace").decode(), flush=True)


def inspect(
    source: bytes,
    minor: int,
    forbid: list[str],
    modules: OwnModules | None = None,
    name: str = "",
    bans: Sequence[Sequence[str]] = (),
) -> dict[str, Any]:
    """Gives the facts about the file `name`, whose imports may lead to `modules`."""
    text, encoding_facts = decode(source)
    if text is None:
        return encoding_facts
    try:
        tree = ast.parse(text, feature_version=(3, minor))
        compile(source, "script", "exec", dont_inherit=True)  # `return` outside a function, say
    except (SyntaxError, ValueError) as error:
        return {**encoding_facts, **_why_it_does_not_parse(text, error, minor)}
    names = Names(tree, name, modules)
    return {
        **encoding_facts,
        "newer": _first(newer_than(names.nodes, text, minor)),
        "imports": _first(imports_in(names)),
        "may_run_files": may_run_files(names),
        "forbidden": _first(forbidden_uses(names, forbid)),
        "banned": _banned(tree, names, bans),
        "needed": needed_imports(tree, names),
        "bound": None if names.starred else sorted(names.bound),
        "stdlib": sorted(getattr(sys, "stdlib_module_names", ())),
    }


def _banned(tree: ast.AST, names: Names, bans: Sequence[Sequence[str]]) -> list[Any]:
    if not bans:
        return []
    from .spark_uses import banned_in  # what that imports is in the jail only if there are bans

    return banned_in(tree, names, bans)


def _why_it_does_not_parse(text: str, error: Exception, minor: int) -> dict[str, Any]:
    line = getattr(error, "lineno", None) or 1
    syntax = {
        "exception": type(error).__name__,
        "line": line,
        "reason": str(getattr(error, "msg", error))[:200],
        "newer": why_it_fails(error, "".join(text.split("\n")[line - 1 : line]), minor),
    }
    return {
        "syntax": syntax,
        "mistakes": mistakes_in(text, error),
        "imports": _first(import_statements_in_broken(text)),
    }


def _first(facts: Any) -> list[Any]:
    """Keeps each distinct fact at its first line. A fact is a tuple that starts with its line."""
    clipped = [(line, name[:200], *more) for line, name, *more in facts]
    earliest = {fact[1:]: fact for fact in sorted(clipped, reverse=True)}
    return sorted(earliest.values())[:MAX_FACTS]
