"""Where tracing stands in a program, and what each name means there."""

from collections import ChainMap
from collections.abc import Iterator
from contextlib import contextmanager

from tree_sitter import Node

from .classes import Method, OwnClass, OwnClasses
from .values import GUARD, NAME, OWN, VARIABLE, Value


class Scopes:
    """The state of tracing one program, and what has been found so far."""

    def __init__(self, classes: OwnClasses) -> None:
        self.classes = classes
        self.outputs: list[Value] = []
        self.changes: list[tuple[Value, Value]] = []
        """Each store into a container, after the container."""
        self.reached: dict[Method, None] = {}
        """The methods that can run, in the order in which they were met."""
        self.columns: dict[str, Value] = {}
        """Spark's columns and views, by name."""
        self.owner = OwnClass("", None, 0)
        self.locals: ChainMap[str, Value] = ChainMap()
        self.guard = Value(GUARD)
        self.loops = 0

    def value(self, operation: str, node: Node, *operands: Value, detail: str = "") -> Value:
        """Makes a value that stands at a node of the class being traced."""
        line = self.owner.first_line + node.start_point[0]
        return Value(operation, list(operands), detail, line=line, owner=self.owner)

    def output(self, value: Value) -> None:
        """Notes that a value leaves the program."""
        self.outputs.append(Value(GUARD, [value, self.guard], line=value.line, owner=self.owner))

    def change(self, container: Value, change: Value) -> None:
        change.guard = self.guard
        self.changes.append((container, change))

    def declare(self, name: str, type_name: str, node: Node) -> Value:
        variable = self.locals[name] = self.value(VARIABLE, node)
        variable.type = type_name
        return variable

    def look_up(self, name: str) -> Value:
        """Finds the variable or the field of a bare name, or else takes it for a class."""
        if name in self.locals:
            return self.locals[name]
        for own in self.classes.in_view_from(self.owner):
            if name in own.fields:
                return own.fields[name]
        if len(self.classes.fields.get(name, ())) == 1:  # by a static import
            return self.classes.fields[name][0]
        return self.class_named(name)

    def class_named(self, name: str) -> Value:
        if own := self.classes.named(name, self.owner):
            return Value(OWN, type=own)
        return Value(NAME, detail=name, type=name)

    def class_of(self, value: Value) -> OwnClass | None:
        """Gives a value's class, if that is known to be one of the program's."""
        if isinstance(value.type, str):
            return self.classes.named(value.type, value.owner or self.owner)
        return value.type

    @contextmanager
    def inner_scope(self, *tests: Value) -> Iterator[None]:
        """Opens a scope for names, in which all is done only as `tests` decide."""
        names = self.locals
        guard = self.guard
        self.locals = names.new_child()
        self.guard = Value(GUARD, [guard, *tests])
        try:
            yield
        finally:
            self.locals = names
            self.guard = guard
