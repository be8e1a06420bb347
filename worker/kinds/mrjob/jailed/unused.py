"""Finds methods that no step runs. mrjob says nothing of a `reduce` that was meant as `reducer`."""

from __future__ import annotations

import ast
import sys
from typing import Any

_MOST = 5


def unused_methods(steps: Any) -> list[tuple[str, int]]:
    """Gives the name and line of the script's methods that yield, and that nothing refers to."""
    try:
        path = str(sys.modules["__main__"].__file__)
        with open(path, "rb") as file:
            nodes = list(ast.walk(ast.parse(file.read())))
    except (AttributeError, OSError, RecursionError):  # a job can run without this advice
        return []
    methods = [each for step in steps for each in getattr(step, "_steps", {}).values()]
    codes = [each.__code__ for each in methods if hasattr(each, "__code__")]
    if any(code.co_filename != path for code in codes):
        return []  # a class in another file may call any of them
    lines_run = {code.co_firstlineno for code in codes}
    mentioned = set(map(_name_mentioned_by, nodes))
    return [
        (node.name, node.lineno)
        for node in nodes
        if isinstance(node, ast.FunctionDef)
        and _could_be_a_phase(node)
        and node.lineno not in lines_run
        and node.name not in mentioned
    ][:_MOST]


def _could_be_a_phase(function: ast.FunctionDef) -> bool:
    # mrjob or Python itself calls `map_pairs`, `__iter__` and the like.
    if function.decorator_list or function.name.endswith(("_pairs", "_")):
        return False
    takes_self = [each.arg for each in function.args.args[:1]] == ["self"]
    is_named_so = any(word in function.name.lower() for word in ("map", "red", "comb", "step"))
    yields = any(isinstance(node, (ast.Yield, ast.YieldFrom)) for node in ast.walk(function))
    return takes_self and is_named_so and yields


def _name_mentioned_by(node: ast.AST) -> object:
    if isinstance(node, ast.Attribute):
        return node.attr
    if isinstance(node, ast.Name):
        return node.id
    return node.value if isinstance(node, ast.Constant) else None
