"""Runs a script with every rounding pushed a hair one way. Only a tie can notice.

This is put in the script's place in its jail, so it keeps to Python 3.8.
"""

from __future__ import annotations

import ast
import re
from typing import Any

_FIXED_POINT = re.compile(r"\.(\d+)[fF%]$")
_PERCENT_FIELD = re.compile(r"%[^a-zA-Z%]*[a-zA-Z%]")


def run_nudged(source: bytes, path: str, direction: int, namespace: dict[str, Any]) -> None:
    """Runs a script in `namespace`, so that it rounds every tie up (1) or down (-1)."""
    # Not among the built-ins: Spark sends a function to its tasks with the globals that it uses.
    namespace.update(_nudging_names(direction))
    tree = ast.parse(source, path)
    for node in list(ast.walk(tree)):
        _rewrite(node)
    exec(compile(ast.fix_missing_locations(tree), path, "exec", dont_inherit=True), namespace)


def _nudging_names(direction: int) -> dict[str, Any]:
    """Makes what stands in for `round` and `format`, and what rewritten code calls."""

    def push(value: Any, places: int) -> Any:
        if not isinstance(value, float):
            return value
        # More than a long sum's error, and never a noticeable part of the last digit.
        return value + direction * min(abs(value) * 1e-11, 10.0 ** (-places - 6))

    def nudge(value: Any, spec: str) -> Any:
        found = _FIXED_POINT.search(spec)
        if not found:
            return value
        places = int(found[1])
        if spec.endswith("%"):  # which shows the value times 100
            places += 2
        return push(value, places)

    class Field(float):
        def __format__(self, spec: str) -> str:
            return format(nudge(float(self), spec), spec)

    def for_percent(template: str, values: Any) -> Any:
        specs = [spec for spec in _PERCENT_FIELD.findall(template) if spec != "%%"]
        given = values if isinstance(values, tuple) else (values,)
        if len(specs) != len(given) or isinstance(values, dict):
            return values
        return tuple(map(nudge, given, specs))

    return {
        "round": lambda number, ndigits=None: round(push(number, ndigits or 0), ndigits),
        "format": lambda value, spec="": format(nudge(value, spec), spec),
        "_as_field": lambda value: Field(value) if type(value) is float else value,
        "_for_percent": for_percent,
    }


def _rewrite(node: ast.AST) -> None:
    """Passes the values of an f-string, a `%` or a `.format` through those functions."""

    def call(name: str, *arguments: ast.expr) -> ast.expr:
        return ast.Call(ast.Name(name, ast.Load()), list(arguments), [])

    if isinstance(node, ast.FormattedValue) and node.format_spec:
        node.value = call("_as_field", node.value)
    elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mod):
        if isinstance(node.left, ast.Constant) and isinstance(node.left.value, str):
            node.right = call("_for_percent", node.left, node.right)
    elif isinstance(node, ast.Call) and getattr(node.func, "attr", None) == "format":
        node.args = [a if isinstance(a, ast.Starred) else call("_as_field", a) for a in node.args]
        for keyword in node.keywords:
            keyword.value = call("_as_field", keyword.value)
