"""Lists the members and the full names that a Python program uses, for the bans on Spark."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from worker.languages.jailed.spark_bans import TEXT, UNKNOWN, Use, banned_uses, extended

from .imports import imports_in
from .names import OWN, Names

_MAX_DEPTH = 60
_MAKE_GETTERS = {"operator.attrgetter", "operator.methodcaller"}
_GET_MEMBERS = ("__getattr__", "__getattribute__")


def banned_in(
    tree: ast.AST, names: Names, bans: Sequence[Sequence[str]]
) -> list[tuple[int, str, str]]:
    """Gives the line, the word and the name that is used, for each ban that a file breaks."""
    dotted = [(line, module) for line, module, _ in imports_in(names)]
    for node in names.nodes:
        if isinstance(node, (ast.Name, ast.Attribute)):
            dotted += [(node.lineno, meaning) for meaning in names.meanings(node)]
    full_names = [(line, tuple(name.split("."))) for line, name in dotted]
    return banned_uses(bans, _Members(tree, names).uses_in(tree), full_names)


class _Members:
    """Finds what one file asks for members, and the chain that leads to each receiver."""

    def __init__(self, tree: ast.AST, names: Names) -> None:
        self._names = names
        self._chains: dict[ast.AST, tuple[str, ...]] = {}
        self._sources: dict[str, ast.expr] = {}
        """For each variable, its annotation or else the first thing that it is given."""
        for node in sorted(ast.walk(tree), key=lambda each: getattr(each, "lineno", 0)):
            for name, source in _bindings(node):
                self._sources.setdefault(name, source)

    def uses_in(self, tree: ast.AST, is_nested: bool = False) -> Iterator[Use]:
        parents = {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}
        for node, parent in parents.items():
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load):
                yield self._use(node, parent, node.value, node.attr)
            elif isinstance(node, ast.Call) and node.args:
                yield from self._uses_by_name(node, parent)
                if not is_nested:
                    yield from self._uses_in_text(node)

    def _uses_by_name(self, call: ast.Call, parent: ast.AST) -> Iterator[Use]:
        """Finds a member that a string names, as for `getattr`."""
        called = self._names.meanings(call.func)
        if "getattr" in called and len(call.args) > 1:
            yield self._use(call, parent, call.args[0], self._names.text(call.args[1]) or "")
        elif isinstance(call.func, ast.Attribute) and call.func.attr in _GET_MEMBERS:
            yield self._use(call, parent, call.func.value, self._names.text(call.args[0]) or "")
        elif called & _MAKE_GETTERS:
            name = self._names.text(call.args[0]) or ""
            argument = UNKNOWN if call.args[1:] else ()
            may_be_own = self._names.is_member(name)
            yield Use(call.lineno, name, UNKNOWN, argument=argument, may_be_own=may_be_own)

    def _uses_in_text(self, call: ast.Call) -> Iterator[Use]:
        """Finds those of the code that is spelt out for `eval` or `exec`."""
        if self._names.meanings(call.func) & {"compile", "eval", "exec"}:
            with suppress(SyntaxError, ValueError):
                code = ast.parse((self._names.text(call.args[0]) or "").strip())
                for use in self.uses_in(code, is_nested=True):
                    yield replace(use, line=call.lineno)

    def _use(self, node: ast.expr, parent: ast.AST, owner: ast.expr, name: str) -> Use:
        given = None
        if isinstance(parent, ast.Call) and parent.func is node:
            given = [*parent.args, *(keyword.value for keyword in parent.keywords)]
        receiver = self._chain(owner)
        is_own = self._names.meanings(node) == {OWN}
        return Use(
            line=node.end_lineno or node.lineno,
            name=name,
            receiver=receiver,
            is_called=given is not None,
            argument=self._chain(given[0]) if given else (),
            following=parent.attr if isinstance(parent, ast.Attribute) else "",
            is_static=self._is_static(owner),
            may_be_own=is_own or self._names.is_member(name) or "parse_args" in receiver,
        )

    def _is_static(self, node: ast.expr) -> bool:
        """Whether it is a library's module or class. A student's module may hold a DataFrame."""
        root = node
        while isinstance(root, ast.Attribute):
            root = root.value
        if not (isinstance(root, ast.Name) and root.id in self._names.imported):
            return False
        return not any(each.startswith(OWN) for each in self._names.meanings(node))

    def _chain(self, node: ast.expr, depth: int = 0) -> tuple[str, ...]:
        if node not in self._chains and depth < _MAX_DEPTH:
            self._chains[node] = UNKNOWN  # for variables that are defined by each other
            self._chains[node] = self._find_chain(node, depth + 1)
        return self._chains.get(node, UNKNOWN)

    def _find_chain(self, node: ast.expr, depth: int) -> tuple[str, ...]:
        if isinstance(node, ast.Name):
            if node.id in self._names.imported:
                return tuple(self._names.imported[node.id].split("."))
            source = self._sources.get(node.id)
            chain = self._chain(source, depth) if source else UNKNOWN
            return (node.id,) if chain == UNKNOWN else chain
        if isinstance(node, ast.Attribute):
            return extended(self._chain(node.value, depth), node.attr)
        if isinstance(node, ast.Call):
            is_cast = isinstance(node.func, ast.Name) and node.func.id == "int" and node.args
            return self._chain(node.args[0] if is_cast else node.func, depth)
        return TEXT if isinstance(node, (ast.Constant, ast.JoinedStr)) else UNKNOWN


def _bindings(node: ast.AST) -> Iterator[tuple[str, ast.expr]]:
    """Gives each name that a node binds, with what tells most about its value."""
    targets: list[ast.expr | None] = []
    source = None
    if isinstance(node, ast.arg) and node.annotation:
        targets, source = [ast.Name(node.arg)], node.annotation
    elif isinstance(node, (ast.AnnAssign, ast.NamedExpr)):
        targets, source = [node.target], node.value
    elif isinstance(node, ast.Assign):
        targets, source = [*node.targets], node.value
    elif isinstance(node, ast.withitem):
        targets, source = [node.optional_vars], node.context_expr
    if source is None or (isinstance(source, ast.Constant) and not _is_separator(source.value)):
        return  # `None` or a path is often only the first thing that a variable holds
    yield from ((each.id, source) for each in targets if isinstance(each, ast.Name))


def _is_separator(value: object) -> bool:
    return isinstance(value, str) and not any(map(str.isalnum, value))
