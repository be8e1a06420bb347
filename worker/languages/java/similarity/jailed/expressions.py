"""Turns expressions into values, with one shape for the several ways to say a thing."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress

from tree_sitter import Node

from . import calls
from .classes import CONSTRUCTOR, declared_name, declared_type, text_of
from .library import CALLED_BY_FRAMEWORK
from .scopes import Scopes
from .values import CONSTANT, EITHER, EMPTY, ITEM, LOGIC, OWN, VARIABLE, Value

# A test and its opposite are one, since the branches can be swapped: `a >= b` is `a < b`.
_OPERATORS = {"!=": "==", ">=": "<", ">": "<", "<=": "<", "&&": LOGIC, "||": LOGIC}
_REVERSED = (">", "<=")
_CHANGES_NOTHING = (("+", "0.0"), ("-", "0.0"), ("*", "1.0"))


class Expressions(Scopes, ABC):
    """Each method `_TYPE` reads the nodes of that type in tree-sitter's grammar."""

    @abstractmethod
    def function(self, node: Node) -> Value:
        """Gives the value of a lambda, or of a method of an anonymous class."""

    def read(self, node: Node | None) -> Value:
        """Gives an expression's value, or traces a statement."""
        if node is None:
            return Value(EMPTY)
        reader: Callable[[Node], Value | None] = getattr(self, f"_{node.type}", self._any_other)
        return reader(node) or Value(EMPTY)

    def read_field(self, node: Node, name: str) -> Value:
        return self.read(node.child_by_field_name(name))

    def _any_other(self, node: Node) -> Value:
        if node.type.endswith(("_integer_literal", "_point_literal")):
            return _number(text_of(node))
        if node.type in ("string_literal", "character_literal"):
            return Value(CONSTANT, detail="'" + text_of(node)[1:-1], type="String")
        if node.type in ("true", "false"):
            return Value(CONSTANT, detail=node.type)
        return self.value(node.type, node, *map(self.read, node.named_children))

    def _identifier(self, node: Node) -> Value:
        return self.look_up(text_of(node))

    def _null_literal(self, node: Node) -> Value:
        return Value(EMPTY)

    def _this(self, node: Node) -> Value:
        return Value(OWN, type=self.owner)

    def _super(self, node: Node) -> Value:
        return self.class_named(next(iter(self.owner.supertypes), ""))

    def _class_literal(self, node: Node) -> Value:
        return Value(CONSTANT, detail="class")

    def _parenthesized_expression(self, node: Node) -> Value:
        return self.read(node.named_child(0))

    def _cast_expression(self, node: Node) -> Value:
        value = self.value("cast", node, self.read_field(node, "value"))
        value.type = declared_type(node)
        return value

    def _instanceof_expression(self, node: Node) -> Value:
        return self.value("instanceof", node, self.read_field(node, "left"))

    def _unary_expression(self, node: Node) -> Value:
        operator = text_of(node.child_by_field_name("operator"))
        operand = self.read_field(node, "operand")
        if operator == "-" and operand.operation == CONSTANT:
            return Value(CONSTANT, detail=f"-{operand.detail}")
        return operand if operator in ("!", "+") else self.value(operator, node, operand)

    def _binary_expression(self, node: Node) -> Value:
        operator = text_of(node.child_by_field_name("operator"))
        return self._apply(operator, node, *(self.read_field(node, s) for s in ("left", "right")))

    def _apply(self, operator: str, node: Node, left: Value, right: Value) -> Value:
        if right.operation == CONSTANT and (operator, right.detail) in _CHANGES_NOTHING:
            return left
        operands = (right, left) if operator in _REVERSED else (left, right)
        return self.value(_OPERATORS.get(operator, operator), node, *operands)

    def _ternary_expression(self, node: Node) -> Value:
        """Reads it as a variable that each branch of an `if` assigns."""
        choice = self.value(VARIABLE, node)
        with self.inner_scope(self.read_field(node, "condition")):
            for branch in ("consequence", "alternative"):
                choice.assign(self.read_field(node, branch), self.guard)
        return choice

    def _assignment_expression(self, node: Node) -> Value:
        operator = text_of(node.child_by_field_name("operator")).removesuffix("=")
        target = node.child_by_field_name("left")
        return self._store(target, operator, self.read_field(node, "right"))

    def _update_expression(self, node: Node) -> Value:
        operator = "+" if any(child.type == "++" for child in node.children) else "-"
        return self._store(node.named_child(0), operator, _number("1"))

    def _store(self, target: Node | None, operator: str, value: Value) -> Value:
        """Stores into a variable, a field or an array. `x += y` is `x = x + y`."""
        if target is None:
            return value
        variable: Value | None
        if target.type == "field_access":
            old, variable = self._field(target)
        else:
            old = variable = self.read(target)
        if operator:
            value = self._apply(operator, target, old, value)
        if old.operation == ITEM:
            array, index = old.operands
            self.change(array, self.value("[]=", target, index, value))
        elif variable and variable.operation == VARIABLE:
            variable.assign(value, self.guard)
        return value

    def _array_access(self, node: Node) -> Value:
        array = self.read_field(node, "array")
        return self.value(ITEM, node, array, self.read_field(node, "index"))

    def _array_creation_expression(self, node: Node) -> Value:
        if initializer := node.child_by_field_name("value"):
            return self.read(initializer)
        return self.value(
            "new []", node, *map(self.read, node.children_by_field_name("dimensions"))
        )

    def _field_access(self, node: Node) -> Value:
        return self._field(node)[0]

    def _field(self, node: Node) -> tuple[Value, Value | None]:
        name = text_of(node.child_by_field_name("field"))
        return calls.member(self, node, name, self.read_field(node, "object"))

    def _method_invocation(self, node: Node) -> Value:
        name = node.child_by_field_name("name")
        written = node.child_by_field_name("object")
        receiver = self.read(written) if written else None
        return calls.call(self, name or node, text_of(name), receiver, self._arguments(node))

    def _object_creation_expression(self, node: Node) -> Value:
        given = self._arguments(node)
        value = calls.construct(self, node, declared_type(node), given)
        body = node.named_children[-1]
        if body.type != "class_body":
            return value
        methods = [each for each in body.named_children if each.type == "method_declaration"]
        used = [each for each in methods if declared_name(each) in CALLED_BY_FRAMEWORK]
        functions = [self.function(method) for method in used or methods]
        # An anonymous class of one method is a lambda written out.
        return functions[0] if len(functions) == 1 else self.value(EITHER, node, *functions)

    def _explicit_constructor_invocation(self, node: Node) -> None:
        on = self.read_field(node, "constructor")
        if on.operation == OWN:
            calls.call(self, node, CONSTRUCTOR, on, self._arguments(node))

    def _arguments(self, node: Node) -> list[Value]:
        listed = node.child_by_field_name("arguments")
        return list(map(self.read, listed.named_children)) if listed else []

    def _method_reference(self, node: Node) -> Value:
        name = text_of(node.children[-1])
        receiver = self.read(node.children[0])
        if methods := calls.own_methods(self, name, receiver, None):
            return self.value("lambda", node, calls.follow(self, methods, []))
        return self.value(f"::{name}", node)

    def _lambda_expression(self, node: Node) -> Value:
        return self.function(node)


def _number(text: str) -> Value:
    """Gives 1, 1L and 1.0f as one constant."""
    with suppress(ValueError):
        text = str(float(text.rstrip("lLfFdD")))
    return Value(CONSTANT, detail=text)
