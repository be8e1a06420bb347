"""What the names in a script stand for, as far as its text alone can tell."""

from __future__ import annotations

import ast
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .own_modules import OwnModules

OWN = "<own>"
"""The meaning of a function, class or variable that another file of the submission defines."""

_BUILTINS = ("builtins.", "__builtins__.")
_MAX_DEPTH = 20
_MAX_TEXT = 10_000
_MAX_MEANINGS = 8


class Names:
    """The names that one file imports, defines and assigns, and what expressions mean by them."""

    def __init__(self, tree: ast.AST, file: str = "", modules: OwnModules | None = None) -> None:
        self._file = file
        self._modules = modules
        self.imported: dict[str, str] = {}
        self.starred: list[str] = []
        self.assigned: dict[str, list[ast.expr]] = {}
        self.defined: set[str] = set()
        """Functions and classes."""
        self.variables: set[str] = set()
        self.attributes: set[str] = set()
        """The methods and fields of its classes."""
        self._meanings: dict[ast.AST, set[str]] = {}
        self._texts: dict[ast.AST, str | None] = {}
        self._members: dict[str, ast.Name] = {}
        self.nodes = list(ast.walk(tree))
        """All of the file's nodes, parents before their children."""
        for node in self.nodes:
            self._learn(node)
        self.bound = {*self.imported, *self.defined, *self.variables}

    def is_defined(self, word: str) -> bool:
        """Whether this file, or one that runs with it, has such a function, method or class."""
        return word in self.defined or bool(self._modules and self._modules.define(word))

    def is_member(self, word: str) -> bool:
        """Whether a class of this file, or of one that runs with it, has such a method or field."""
        return word in self.attributes or bool(self._modules and self._modules.have_member(word))

    def _learn(self, node: ast.AST) -> None:
        """Notes the names that one node binds."""
        if isinstance(node, ast.Import):
            for alias in node.names:
                top = alias.name.split(".")[0]
                self.imported[alias.asname or top] = alias.name if alias.asname else top
        elif isinstance(node, ast.ImportFrom):
            package = self._file.split("/")[: -node.level] if node.level else []
            module = ".".join(filter(None, [*package, node.module]))
            for alias in node.names:
                if alias.name == "*":
                    self.starred.append(module)
                else:
                    self.imported[alias.asname or alias.name] = f"{module}.{alias.name}"
        elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            self.defined.add(node.name)
            if isinstance(node, ast.ClassDef):
                self.attributes.update(map(_declared_by, node.body))
        elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            self.attributes.add(node.attr)
        elif isinstance(node, ast.arg):
            self.variables.add(node.arg)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            self.variables.add(node.id)
        elif isinstance(node, ast.Assign):
            for target in node.targets:
                if isinstance(target, ast.Name):
                    self.assigned.setdefault(target.id, []).append(node.value)

    def meanings(self, node: ast.AST, depth: int = 0) -> set[str]:
        """Gives the dotted names that an expression may refer to, through any aliases."""
        if node not in self._meanings and depth < _MAX_DEPTH:
            self._meanings[node] = set()  # for names that are defined by each other
            found = sorted(self._find_meanings(node, depth + 1), key=len)[:_MAX_MEANINGS]
            followed = {each for name in found for each in self._follow(name, depth + 1)}
            self._meanings[node] = {_without_builtins(name) for name in followed}
        return self._meanings.get(node, set())

    def _follow(self, dotted: str, depth: int) -> set[str]:
        """Follows a dotted name into the submission's other files.

        `util.pick` is `heapq.nsmallest`, if util.py imports that function as `pick`.
        """
        found = self._modules.split(dotted) if self._modules and "." in dotted else None
        if not found or not found[1]:
            return {dotted}
        module, (member, *rest) = found
        return {".".join([meaning, *rest]) for meaning in module.member(member, depth)}

    def member(self, name: str, depth: int) -> set[str]:
        """Says what one of this file's names means to a file that imports it."""
        node = self._members.setdefault(name, ast.Name(name, ast.Load()))
        meanings = self.meanings(node, depth)
        if name in self.bound and name not in self.imported:
            return meanings - {name} | {OWN}
        return meanings

    def _find_meanings(self, node: ast.AST, depth: int) -> set[str]:
        if isinstance(node, ast.Name):
            if node.id in self.imported:
                return {self.imported[node.id]}
            if node.id in self.assigned:
                values = self.assigned[node.id][:_MAX_MEANINGS]
                return {node.id}.union(*(self.meanings(value, depth) for value in values))
            if node.id in self.variables or node.id in self.defined:
                return {node.id}
            starred = {f"{module}.{node.id}" for module in self.starred}
            own = {name for name in starred if OWN in self._follow(name, depth)}
            return own or {node.id, *starred}
        member: str | None
        if isinstance(node, ast.Attribute):
            owner = node.value
            member = node.attr
        elif isinstance(node, ast.Subscript):
            owner = node.value
            member = self.text(subscript_of(node))
        elif isinstance(node, ast.Call) and node.args:
            called = self.meanings(node.func, depth)
            if "vars" in called:
                return self.meanings(node.args[0], depth)
            if "__import__" in called:
                module = self.text(node.args[0])
                return {module} if module else set()
            if "getattr" not in called or len(node.args) < 2:
                return set()
            owner = node.args[0]
            member = self.text(node.args[1])
        else:
            return set()
        owners = self.meanings(owner, depth)
        if member == "__dict__":
            return owners
        return {f"{name}.{member}" for name in owners if member}

    def text(self, node: ast.AST, depth: int = 0) -> str | None:
        """Works out the value of a string that is spelt out, joined from such, or named once."""
        if node not in self._texts and depth < _MAX_DEPTH:
            self._texts[node] = None
            text = self._find_text(node, depth + 1)
            self._texts[node] = None if text is None else text[:_MAX_TEXT]
        return self._texts.get(node)

    def _find_text(self, node: ast.AST, depth: int) -> str | None:
        parts: list[ast.expr]
        if isinstance(node, ast.Constant):
            if isinstance(node.value, bytes):
                return node.value.decode(errors="replace")
            return node.value if isinstance(node.value, str) else None
        if isinstance(node, ast.Name) and len(self.assigned.get(node.id, ())) == 1:
            parts = self.assigned[node.id]
        elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
            parts = [node.left, node.right]
        elif isinstance(node, ast.JoinedStr):
            parts = node.values
        elif isinstance(node, ast.FormattedValue):
            parts = [node.value]
        else:
            return None
        texts = [self.text(part, depth) for part in parts]
        return None if None in texts else "".join(filter(None, texts))


def _declared_by(statement: ast.stmt) -> str:
    """Gives the name of a method, or of a field that is annotated, as a dataclass's is."""
    declared = statement.target if isinstance(statement, ast.AnnAssign) else statement
    return getattr(declared, "name", getattr(declared, "id", ""))


def subscript_of(node: ast.Subscript) -> ast.AST:
    """Gives what stands in the brackets. Python 3.8 wraps it in an `Index`."""
    wrapped = type(node.slice).__name__ == "Index"
    return next(ast.iter_child_nodes(node.slice)) if wrapped else node.slice


def _without_builtins(name: str) -> str:
    return name.split(".", 1)[1] if name.startswith(_BUILTINS) else name
