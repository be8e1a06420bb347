"""Writes Scala's expressions as Python's."""

import ast
import re
from abc import ABC, abstractmethod
from collections.abc import Callable

from tree_sitter import Node

from worker.languages.scala.jailed.syntax import field_text, line_of, parts, text_of, type_names

from . import literals
from .declarations import Declarations
from .writing import Writer, as_tuple, call, item, method, name

_OPERATORS = {"+": ast.Add, "-": ast.Sub, "*": ast.Mult, "/": ast.Div, "%": ast.Mod, "++": ast.Add}
_COMPARISONS = {"<": ast.Lt, "<=": ast.LtE, ">": ast.Gt, ">=": ast.GtE}
_COMPARISONS |= dict.fromkeys(("==", "===", "equals", "equalTo"), ast.Eq)
_COMPARISONS |= dict.fromkeys(("!=", "=!=", "!==", "notEqual"), ast.NotEq)
_LOGIC = {"&&": ast.And, "and": ast.And, "||": ast.Or, "or": ast.Or}
_AS_FUNCTIONS = {
    "length": "len",
    "size": "len",
    "toDouble": "float",
    "toFloat": "float",
    "toInt": "int",
    "toLong": "int",
    "toString": "str",
}
_SAME_ITEMS = ("iterator", "stripMargin", "toArray", "toList", "toSeq", "toVector")
_LISTS = ("Array", "ArrayBuffer", "List", "ListBuffer", "Seq", "Vector")
_PACKAGE = re.compile(r"(java|scala|org|collection|mutable|immutable|functions|F)(\.[a-z]\w*)*")
_POSITION = re.compile(r"_(\d\d?)")


class Expressions(Writer, ABC):
    """Each method `_TYPE` reads the nodes of that type in tree-sitter's grammar."""

    def __init__(self, declared: Declarations) -> None:
        super().__init__()
        self.declared = declared
        self.first_line = 0
        """What is added to the lines of the file that is being read."""
        self.own_methods: set[str] = set()
        """Those of the class that is being read, which it calls by their bare names."""
        self._placeholders: list[str] = []

    @abstractmethod
    def compound(self, node: Node) -> ast.expr:
        """Gives the value of a block, a branch, a loop or a declaration."""

    def expression(self, node: Node | None) -> ast.expr:
        if node is None:
            return ast.Constant(None)
        read: Callable[[Node], ast.expr] = getattr(self, f"_{node.type}", self.compound)
        made = literals.literal(node) or read(node)
        # A call's line is that of its name, which in a chain lies below its start.
        if not hasattr(made, "lineno"):
            made.lineno = self.first_line + line_of(_head_of(node))
        return made

    def whole(self, node: Node) -> ast.expr:
        """Reads an argument or a statement. With `_` in it, it is a function."""
        if node.type == "wildcard":
            return self.expression(node)
        outer, self._placeholders = self._placeholders, []
        with self.within([]) as before:
            value = self.expression(node)
        placeholders, self._placeholders = self._placeholders, outer
        if placeholders:
            return self.closure(placeholders, [*before, ast.Return(value)])
        self.block += before
        return value

    def _wildcard(self, node: Node) -> ast.expr:
        self._placeholders.append(self.new_name())
        return name(self._placeholders[-1])

    def _identifier(self, node: Node) -> ast.expr:
        return self._named(text_of(node), None)

    def _parenthesized_expression(self, node: Node) -> ast.expr:
        return self.expression(next(iter(parts(node)), None))

    _ascription_expression = _generic_function = _method_value = _parenthesized_expression
    _vararg = _parenthesized_expression

    def _tuple_expression(self, node: Node) -> ast.expr:
        return as_tuple(list(map(self.expression, parts(node))))

    def _quote_expression(self, node: Node) -> ast.expr:
        return call("col", ast.Constant(text_of(node)[1:]))

    def _interpolated_string_expression(self, node: Node) -> ast.expr:
        string = literals.interpolated(parts(node)[-1], self.expression)
        return call("col", string) if field_text(node, "interpolator") == "$" else string

    def _prefix_expression(self, node: Node) -> ast.expr:
        operator = ast.USub() if node.children[0].type == "-" else ast.Not()
        return ast.UnaryOp(operator, self._parenthesized_expression(node))

    def _field_expression(self, node: Node) -> ast.expr:
        owner, *_, member = parts(node)
        return self._member(owner, text_of(member), None)

    _postfix_expression = _field_expression

    def _infix_expression(self, node: Node) -> ast.expr:
        left, operator, *_, right = parts(node)
        sign = text_of(operator)
        if sign.endswith("=") and sign[:-1] in _OPERATORS:
            changed = ast.BinOp(self.expression(left), _OPERATORS[sign[:-1]](), self.whole(right))
            return self._store(left, changed)
        is_method = sign.isidentifier() and sign not in _LOGIC
        return self._member(
            left, sign, [self.whole(right) if is_method else self.expression(right)]
        )

    def _assignment_expression(self, node: Node) -> ast.expr:
        target, *_, value = parts(node)
        return self._store(target, self.whole(value))

    def _store(self, target: Node, value: ast.expr) -> ast.expr:
        if target.type == "identifier":
            self.write(ast.Nonlocal([text_of(target)]))
            self.assign(text_of(target), value)
        elif pieces := parts(target):
            key = as_tuple(self._given_to(target) if target.type == "call_expression" else [])
            self.write(ast.Assign([ast.Subscript(self.expression(pieces[0]), key)], value))
        return ast.Constant(None)

    def _instance_expression(self, node: Node) -> ast.expr:
        # The methods of an anonymous class are handed on as lambdas would be.
        bodies = [each for each in parts(node) if each.type == "template_body"]
        members = [each for body in bodies for each in parts(body)]
        given = [*self._given_to(node), *map(self.compound, members)]
        return self._named(type_names(next(iter(parts(node)), None))[-1], given)

    def _call_expression(self, node: Node) -> ast.expr:
        called = _without_types(parts(node)[0])
        given = self._given_to(node)
        if called.type == "call_expression":
            inner = _without_types(parts(called)[0])
            if text_of(_head_of(inner)) in self.declared.curried:
                called, given = inner, [*self._given_to(called), *given]
        if called.type == "identifier":
            return self._named(text_of(called), given)
        if called.type == "field_expression":
            return self._member(parts(called)[0], field_text(called, "field"), given)
        return call(self.expression(called), *given)

    def _given_to(self, node: Node) -> list[ast.expr]:
        listed = node.child_by_field_name("arguments")
        given = parts(listed) if listed is None or listed.type == "arguments" else [listed]
        # An argument with a name is read as one without.
        values = [parts(e)[-1] if e.type == "assignment_expression" else e for e in given]
        return list(map(self.whole, values))

    def _named(self, identifier: str, given: list[ast.expr] | None) -> ast.expr:
        """Reads a bare name, which is called if anything is `given`."""
        if identifier in self.own_methods:
            return method(name("this"), identifier, *given or ())
        if given is None:
            is_call = identifier in self.declared.without_parameters
            return call(identifier) if is_call else name(identifier)
        if identifier in self.declared.classes:
            return as_tuple(given)
        return ast.List(given, ast.Load()) if identifier in _LISTS else call(identifier, *given)

    def _member(self, owner: Node, member: str, given: list[ast.expr] | None) -> ast.expr:
        """Reads a field, a method or an operator, which Scala's syntax does not tell apart."""
        written = text_of(owner) if owner.end_byte - owner.start_byte < 100 else ""
        if written in self.declared.objects or _PACKAGE.fullmatch(written):
            return self._named(member, given)
        on = self.expression(owner)
        position = _POSITION.fullmatch(member)
        if position or (member in self.declared.fields and given is None):
            field = item(on, int(position[1]) - 1 if position else self.declared.fields[member])
            return call(field, *given) if given else field
        if not given:
            if member in _AS_FUNCTIONS:
                return call(_AS_FUNCTIONS[member], on)
            return on if member in _SAME_ITEMS else method(on, member)
        if member == "format" and isinstance(on, ast.Constant):
            return ast.BinOp(on, ast.Mod(), as_tuple(given))
        return (len(given) == 1 and _operated(member, on, given[0])) or method(on, member, *given)


def _operated(sign: str, left: ast.expr, right: ast.expr) -> ast.expr | None:
    if sign in _OPERATORS:
        return ast.BinOp(left, _OPERATORS[sign](), right)
    if sign in _COMPARISONS:
        return ast.Compare(left, [_COMPARISONS[sign]()], [right])
    if sign in _LOGIC:
        return ast.BoolOp(_LOGIC[sign](), [left, right])
    if sign == "mkString":
        return method(right, "join", left)
    return as_tuple([left, right]) if sign == "->" else None


def _without_types(node: Node) -> Node:
    return parts(node)[0] if node.type == "generic_function" else node


def _head_of(node: Node) -> Node:
    """Finds the name that is called or asked for last in an expression."""
    called = node.child_by_field_name("function") or node
    return called.child_by_field_name("field") or called
