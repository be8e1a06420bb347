"""Finds every way in which a script's text imports a module.

Each fact is (line, module, how). The module is "" where the text does not spell it out.
"""

from __future__ import annotations

import ast
import io
import re
import tokenize
from collections.abc import Iterator
from contextlib import suppress

from .names import Names, subscript_of

_IMPORTERS = {"__import__", "importlib.__import__", "importlib.import_module"}
_LOOKUPS = {"sys.modules.get", "sys.modules.pop", "sys.modules.__getitem__"}
_RUNNERS = {"exec", "eval", "compile"}
_FILE_RUNNERS = {"run_path", "run_module", "spec_from_file_location", "SourceFileLoader"}
_MAX_NESTING = 5
_MAX_NEEDED = 500


def imports_in(names: Names, nesting: int = 0) -> Iterator[tuple[int, str, str]]:
    """Finds the imports in a file: statements, calls, `sys.modules`, and code in strings."""
    explained: set[ast.AST] = set()
    for node in names.nodes:
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            yield from ((node.lineno, module, "") for module in _modules_of(node))
        elif isinstance(node, ast.Subscript) and "sys.modules" in names.meanings(node.value):
            explained.update([node, node.value])
            key = subscript_of(node)
            if not (isinstance(key, ast.Name) and key.id == "__name__"):
                yield node.lineno, names.text(key) or "", "sys.modules"
        elif isinstance(node, ast.Call) and (node.args or node.keywords):
            argument = node.args[0] if node.args else node.keywords[0].value
            called = names.meanings(node.func)
            if called & (_IMPORTERS | _LOOKUPS):
                explained.update([node.func, getattr(node.func, "value", node.func)])
                how = "sys.modules" if called & _LOOKUPS else min(called & _IMPORTERS)
                yield node.lineno, names.text(argument) or "", how
            elif called & _RUNNERS and nesting < _MAX_NESTING:
                for module in _modules_in_code(argument, names, nesting):
                    yield node.lineno, module, min(called & _RUNNERS)
        # An importer that is handed around could import anything.
        if isinstance(node, ast.expr) and node not in explained and not _is_target(node):
            for how in names.meanings(node) & (_IMPORTERS | {"sys.modules"}):
                yield node.lineno, "", how


def may_run_files(names: Names) -> bool:
    """Whether it has a way to run a file without importing it, as `exec(open(name).read())`."""
    for node in names.nodes:
        if not isinstance(node, ast.Call):
            continue
        for called in names.meanings(node.func):
            if called in ("exec", "compile") or called.rpartition(".")[2] in _FILE_RUNNERS:
                return True
    return False


def needed_imports(tree: ast.Module, names: Names) -> list[str]:
    """Lists the modules without which a script is sure to crash.

    Those are what its outermost statements import, until one of them may bring modules in.
    """
    needed = []
    for statement in tree.body:
        if isinstance(statement, (ast.Import, ast.ImportFrom)):
            needed += _modules_of(statement)
        elif any(_may_add_modules(node, names) for node in ast.walk(statement)):
            break
    return [module[:200] for module in needed[:_MAX_NEEDED]]


def _may_add_modules(node: ast.AST, names: Names) -> bool:
    if isinstance(node, ast.Attribute) and node.attr in ("addPyFile", "addArtifacts", "write"):
        return True
    return not names.meanings(node).isdisjoint(("sys.path", "sys.modules", "sys.meta_path"))


def _is_target(node: ast.expr) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Store)


def _modules_of(statement: ast.Import | ast.ImportFrom) -> list[str]:
    if isinstance(statement, ast.Import):
        return [alias.name for alias in statement.names]
    package = "." * statement.level + (f"{statement.module}." if statement.module else "")
    return [package + alias.name for alias in statement.names]


def _modules_in_code(code: ast.expr, names: Names, nesting: int) -> list[str]:
    """Lists the modules imported by code that is given to `exec` or the like."""
    text = names.text(code)
    if text is None:
        # `eval(line)` is how many right answers parse their input. `exec("import " + x)` is not.
        pieces = (names.text(piece) or "" for piece in ast.walk(code))
        pattern = r"(^|[;\n])\s*(from\s+\S+\s+)?import\s|__import__\s*\("
        return [""] if any(re.search(pattern, piece[:1000]) for piece in pieces) else []
    try:
        tree = ast.parse(text.strip())
    except (SyntaxError, ValueError):
        return []
    return [module for _, module, _ in imports_in(Names(tree), nesting + 1)]


def import_statements_in_broken(text: str) -> Iterator[tuple[int, str, str]]:
    """Finds the import statements of a script that does not parse.

    Its author then learns of both faults at once.
    """
    statement: list[tokenize.TokenInfo] = []
    with suppress(tokenize.TokenError, SyntaxError):
        for token in tokenize.generate_tokens(io.StringIO(text).readline):
            if token.type in (tokenize.NAME, tokenize.OP) and token.string != ";":
                statement.append(token)
            elif token.type == tokenize.NEWLINE or token.string == ";":
                for module in _modules_in_tokens(statement):
                    yield statement[0].start[0], module, ""
                statement = []


def _modules_in_tokens(statement: list[tokenize.TokenInfo]) -> list[str]:
    """Lists the modules that a statement imports, if it is an import and parses by itself."""
    if not statement or statement[0].string not in ("import", "from"):
        return []
    try:
        node = ast.parse(" ".join(each.string for each in statement)).body[0]
    except SyntaxError:
        return []
    return _modules_of(node) if isinstance(node, (ast.Import, ast.ImportFrom)) else []
