"""Traces every method that can run, and finds what each stores and writes."""

from collections import ChainMap
from contextlib import suppress

from tree_sitter import Node

from .classes import Method, OwnClass, OwnClasses, declared_name, declared_type, parameters_of
from .expressions import Expressions
from .values import CONSTANT, EACH, GUARD, VARIABLE, Value


class Tracer(Expressions):
    """Traces a program as it is made. With `keep_unused`, all its code counts, used or not."""

    def __init__(self, classes: OwnClasses, keep_unused: bool = False) -> None:
        super().__init__(classes)
        self._keep_unused = keep_unused
        self._result = Value(VARIABLE)
        self._jumps: list[tuple[Value, str]] = []
        """The guard and the type of each `return`, `break` and so on, so far in this method."""
        traced: set[Method] = set()
        for own in classes.all:  # it grows if a method holds a class
            self._enter(own, Value(GUARD), Value(VARIABLE))
            for initializer in own.initializers:
                self._read_if_shallow(initializer)
            for methods in own.methods.values():
                self.reached |= {each: None for each in methods if each.is_entry or keep_unused}
            while waiting := [each for each in self.reached if each not in traced]:
                traced.update(waiting)
                for method in waiting:
                    self._trace(method)

    def _enter(self, own: OwnClass, guard: Value, result: Value) -> None:
        self.owner = own
        self.locals = ChainMap()
        self.guard = guard
        self.loops = 0
        self._result = result
        self._jumps = []

    def _trace(self, method: Method) -> None:
        self._enter(method.owner, method.guard, method.result)
        nodes = parameters_of(method.node)
        for number, (node, parameter) in enumerate(zip(nodes, method.parameters, strict=True)):
            self.locals[declared_name(node)] = parameter
            if method.is_entry:
                parameter.assign(Value(CONSTANT, detail=f"{method.name} {number}"), None)
        if self._keep_unused or (method.is_entry and method.name != "run"):
            self.output(method.result)
        self._read_if_shallow(method.node.child_by_field_name("body"))

    def _read_if_shallow(self, node: Node | None) -> None:
        """Reads a statement, unless it is nested too deeply. That must not hide the others."""
        with suppress(RecursionError):
            self.read(node)

    def value(self, operation: str, node: Node, *operands: Value, detail: str = "") -> Value:
        value = super().value(operation, node, *operands, detail=detail)
        if self._keep_unused:
            self.outputs.append(value)
        return value

    def function(self, node: Node) -> Value:
        outer_result, outer_jumps = self._result, self._jumps
        result = self._result = self.value(VARIABLE, node)
        self._jumps = []
        with self.inner_scope():
            for number, each in enumerate(parameters_of(node)):
                parameter = self.declare(declared_name(each), declared_type(each), each)
                parameter.assign(Value(CONSTANT, detail=f"lambda {number}"), None)
            result.assign(self.read_field(node, "body"), None)
        self._result, self._jumps = outer_result, outer_jumps
        return self.value("lambda", node, result)

    def _block(self, node: Node) -> None:
        with self.inner_scope():
            for statement in node.named_children:
                before = len(self._jumps)
                self._read_if_shallow(statement)
                # What follows `if (bad) return;` depends on `bad`, as it would in an `else`.
                if jumps := [guard for guard, _ in self._jumps[before:]]:
                    self.guard = Value(GUARD, [self.guard, *jumps])

    _constructor_body = _block

    def _class_declaration(self, node: Node) -> None:
        self.classes.add_class(node, self.owner)

    def _local_variable_declaration(self, node: Node) -> None:
        type_name = declared_type(node)
        for declarator in node.children_by_field_name("declarator") or [node]:
            value = self.read_field(declarator, "value")
            variable = self.declare(declared_name(declarator), type_name, declarator)
            variable.assign(value, None)
            if type_name == "var":
                variable.type = value.type

    _resource = _local_variable_declaration

    def _field_declaration(self, node: Node) -> None:
        for declarator in node.children_by_field_name("declarator"):
            field = self.look_up(declared_name(declarator))
            field.assign(self.read_field(declarator, "value"), None)

    _constant_declaration = _field_declaration

    def _if_statement(self, node: Node) -> None:
        test = self.read_field(node, "condition")
        is_never = node.text is not None and node.text.replace(b" ", b"").startswith(b"if(false)")
        for branch in ("alternative",) if is_never else ("consequence", "alternative"):
            with self.inner_scope(test):
                self.read_field(node, branch)

    def _switch_expression(self, node: Node) -> None:
        subject = self.read_field(node, "condition")
        body = node.child_by_field_name("body")
        before = len(self._jumps)
        with self.inner_scope(subject):
            outer = self.guard
            for group in body.named_children if body else ():
                self.guard = Value(GUARD, [outer])
                for each in group.named_children:
                    if each.type != "switch_label":
                        self.read(each)
                    elif each.named_child_count:
                        label = self.read(each.named_child(0))
                        outer.operands.append(self.value("==", each, subject, label))
        self._jumps[before:] = [
            each for each in self._jumps[before:] if each[1] != "break_statement"
        ]

    def _for_statement(self, node: Node) -> None:
        """Reads a `for`, a `while` or a `do`, which differ only in the order of their pieces."""
        with self.inner_scope():
            for each in node.children_by_field_name("init"):
                self.read(each)
            self._loop(node, self.read_field(node, "condition"))

    _while_statement = _do_statement = _for_statement

    def _enhanced_for_statement(self, node: Node) -> None:
        each = self.value(EACH, node, self.read_field(node, "value"))
        with self.inner_scope():
            type_name = declared_type(node).removeprefix("var")
            self.declare(declared_name(node), type_name, node).assign(each, None)
            self._loop(node, each)

    def _loop(self, node: Node, test: Value) -> None:
        before = len(self._jumps)
        self.loops += 1
        with self.inner_scope(test):
            self.read_field(node, "body")
            for update in node.children_by_field_name("update"):
                self.read(update)
            jumps = self._jumps[before:]
            self.guard.operands += [guard for guard, jump in jumps if jump != "continue_statement"]
        self.loops -= 1
        self._jumps[before:] = [each for each in jumps if each[1] == "return_statement"]

    def _catch_clause(self, node: Node) -> None:
        with self.inner_scope():
            self.declare(declared_name(node.named_children[0]), "Exception", node)
            self.read_field(node, "body")

    def _return_statement(self, node: Node) -> None:
        if node.named_child_count:
            self._result.assign(self.read(node.named_child(0)), self.guard)
        self._jump(node)

    def _jump(self, node: Node) -> None:
        self._jumps.append((self.guard, node.type))

    _break_statement = _continue_statement = _jump
