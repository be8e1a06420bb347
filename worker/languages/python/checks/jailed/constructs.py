"""Finds uses of the keywords, functions and methods that a problem forbids."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from .names import OWN, Names

_KEYWORDS = {
    "assert": ("Assert",),
    "break": ("Break",),
    "class": ("ClassDef",),
    "continue": ("Continue",),
    "def": ("FunctionDef", "AsyncFunctionDef"),
    "del": ("Delete",),
    "for": ("For", "AsyncFor", "ListComp", "SetComp", "DictComp", "GeneratorExp"),
    "global": ("Global",),
    "if": ("If", "IfExp"),
    "lambda": ("Lambda",),
    "match": ("Match",),
    "nonlocal": ("Nonlocal",),
    "raise": ("Raise",),
    "return": ("Return",),
    "try": ("Try", "TryStar"),
    "while": ("While",),
    "with": ("With", "AsyncWith"),
    "yield": ("Yield", "YieldFrom"),
}


def forbidden_uses(names: Names, forbid: list[str]) -> Iterator[tuple[int, str]]:
    """Gives the line and the word of each use of something in `forbid`."""
    if not forbid:
        return
    called = {node.func for node in names.nodes if isinstance(node, ast.Call)}
    for node in names.nodes:
        for word in forbid:
            if word in _KEYWORDS:
                used = type(node).__name__ in _KEYWORDS[word]
            else:
                used = _refers_to(word, node, names, node in called)
            if used:
                yield getattr(node, "lineno", 1), word


def _refers_to(word: str, node: ast.AST, names: Names, is_called: bool) -> bool:
    """Whether a node uses the function or the method called `word`.

    A script's own function, or its variable `sum`, is not the built-in of that name.
    """
    if isinstance(getattr(node, "ctx", None), (ast.Store, ast.Del)):
        return False
    if isinstance(node, ast.Attribute) and node.attr == word and not names.is_defined(word):
        if names.meanings(node) == {OWN}:
            return False
        owner = node.value
        return is_called or (isinstance(owner, ast.Name) and owner.id in ("list", *names.imported))
    if isinstance(node, ast.Name) and node.id not in names.imported:
        if node.id in names.defined or (node.id in names.variables and not is_called):
            return False
        return word in names.meanings(node)
    meanings = names.meanings(node)
    if isinstance(node, ast.Name):
        return any(word in (meaning, meaning.rpartition(".")[2]) for meaning in meanings)
    return word in meanings
