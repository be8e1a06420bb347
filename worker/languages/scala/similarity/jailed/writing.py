"""Builds Python's syntax tree, one statement after another."""

import ast
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count


def name(identifier: str) -> ast.Name:
    return ast.Name(identifier, ast.Load())


def call(function: ast.expr | str, *given: ast.expr) -> ast.Call:
    return ast.Call(name(function) if isinstance(function, str) else function, list(given), [])


def method(owner: ast.expr, member: str, *given: ast.expr) -> ast.Call:
    return call(ast.Attribute(owner, member, ast.Load()), *given)


def item(container: ast.expr, position: int) -> ast.expr:
    return ast.Subscript(container, ast.Constant(position), ast.Load())


def as_tuple(elements: Sequence[ast.expr]) -> ast.expr:
    return ast.Tuple(list(elements), ast.Load())


def function(title: str, parameters: Sequence[str], body: list[ast.stmt]) -> ast.FunctionDef:
    listed = ast.arguments([], [ast.arg(each) for each in parameters], None, [], [], None, [])
    return ast.FunctionDef(name=title, args=listed, body=body, decorator_list=[])


class Writer:
    """Holds the block that is being written.

    A block or a `match` may stand within one of Scala's expressions. Its statements are written
    first, and the expression then reads their result from a temporary.
    """

    def __init__(self) -> None:
        self.block: list[ast.stmt] = []
        self.line = 1
        self._numbers = count()

    def write(self, statement: ast.stmt) -> None:
        statement.lineno = self.line
        self.block.append(statement)

    def assign(self, identifier: str, value: ast.expr) -> None:
        self.write(ast.Assign([ast.Name(identifier, ast.Store())], value))

    def new_name(self) -> str:
        return f"<{next(self._numbers)}>"

    def held(self, value: ast.expr) -> ast.expr:
        """Puts a value in a temporary, so that using it often does not compute it often."""
        temporary = self.new_name()
        self.assign(temporary, value)
        return name(temporary)

    def closure(self, parameters: Sequence[str], body: list[ast.stmt]) -> ast.expr:
        title = self.new_name()
        self.write(function(title, parameters, body))
        return name(title)

    @contextmanager
    def within(self, inner: list[ast.stmt]) -> Iterator[list[ast.stmt]]:
        """Writes into another block for a while."""
        outer, self.block = self.block, inner
        try:
            yield inner
        finally:
            self.block = outer
