"""Writes Scala's blocks, branches, patterns, loops and declarations as Python's statements."""

import ast
from collections.abc import Callable, Sequence
from functools import partial

from tree_sitter import Node

from worker.languages.scala.jailed.syntax import field_text, line_of, parts, text_of

from . import literals
from .declarations import Declarations, parameters_of
from .expressions import Expressions
from .writing import function, item, method, name

Sink = Callable[[ast.expr], None]
"""Writes the statement that takes a construct's value."""

_IGNORED = ("import_declaration", "type_definition", "package_identifier")
_DECLARED_FIRST = ("function_definition", "class_definition")


class Statements(Expressions):
    """Translates one program. `block` then holds it, and `mains` names its main methods."""

    def __init__(self, declared: Declarations) -> None:
        super().__init__(declared)
        self.mains: list[str] = []

    def compound(self, node: Node) -> ast.expr:
        result = self.new_name()
        self._construct(node, partial(self.assign, result))
        return name(result)

    def run(self, node: Node | None, sink: Sink) -> None:
        """Writes a statement, and hands its value to `sink`."""
        if node is not None and node.type not in _IGNORED:
            self.line = self.first_line + line_of(node)
            if hasattr(self, f"_{node.type}") or literals.literal(node):
                sink(self.whole(node))
            else:
                self._construct(node, sink)

    def discard(self, value: ast.expr) -> None:
        self.write(ast.Expr(value))

    def _return(self, value: ast.expr) -> None:
        self.write(ast.Return(value))

    def _construct(self, node: Node, sink: Sink) -> None:
        field = node.child_by_field_name
        match node.type:
            case "val_definition" | "var_definition":
                value = self.whole(field("value") or node.children[0])
                self._bind(field("pattern"), self.held(value))
            case "function_definition":
                sink(self._define(node))
            case "class_definition":
                self._define_class(node)
            case "object_definition" | "trait_definition" | "package_clause":
                self.run(field("body"), self.discard)
            case "if_expression":
                test = self.expression(field("condition"))
                branches = (
                    self._body([field(each)], sink) for each in ("consequence", "alternative")
                )
                self.write(ast.If(test, *branches))
            case "match_expression":
                self._cases(self.held(self.expression(field("value"))), parts(field("body")), sink)
            case "case_block":
                subject = self.new_name()
                with self.within([]) as body:
                    self._cases(name(subject), parts(node), self._return)
                sink(self.closure([subject], body))
            case "lambda_expression":
                self._lambda(node, [], sink)
            # The grammar ends a lambda where its indentation does, and Scala 2 at the brace.
            case "block" if parts(node) and parts(node)[0].type == "lambda_expression":
                self._lambda(parts(node)[0], parts(node)[1:], sink)
            case "for_expression":
                self._for(node, sink)
            case "while_expression" | "do_while_expression":
                test = self.expression(field("condition"))
                self.write(ast.While(test, self._body([field("body")], self.discard), []))
            case "try_expression":
                self._try(node, sink)
            case "return_expression":
                self._return(self.expression(next(iter(parts(node)), None)))
            case "throw_expression":
                self.write(ast.Raise())
            case _:
                self._sequence(parts(node), sink)

    def _sequence(self, nodes: Sequence[Node | None], sink: Sink) -> None:
        """Writes statements, of which the last gives the value. Functions are known throughout."""
        present = [each for each in nodes if each is not None]
        for node in sorted(present, key=lambda each: each.type not in _DECLARED_FIRST):
            self.run(node, sink if node == present[-1] else self.discard)

    def _body(self, nodes: Sequence[Node | None], sink: Sink) -> list[ast.stmt]:
        with self.within([]) as body:
            self._sequence(nodes, sink)
        return body

    def _lambda(self, node: Node, rest: Sequence[Node], sink: Sink) -> None:
        code = [each for each in parts(node) if each != node.child_by_field_name("parameters")]
        sink(self.closure(parameters_of(node), self._body([*code, *rest], self._return)))

    def _define(self, node: Node) -> ast.expr:
        title = field_text(node, "name")
        if title == "main":  # several objects may have one
            title = self.new_name()
            self.mains.append(title)
        body = self._body([node.child_by_field_name("body")], self._return)
        self.write(function(title, parameters_of(node), body))
        return name(title)

    def _define_class(self, node: Node) -> None:
        """Writes a class, each of whose methods starts by unpacking its fields."""
        members = parts(node.child_by_field_name("body"))
        methods = [each for each in members if each.type == "function_definition"]
        outer, self.own_methods = self.own_methods, {field_text(m, "name") for m in methods}
        with self.within([]) as start:
            for position, field in enumerate(parameters_of(node, "class_parameters")):
                self.assign(field, item(name("this"), position))
            self._sequence([each for each in members if each not in methods], self.discard)
        written: list[ast.stmt] = []
        for each in methods:
            body = [*start, *self._body([each.child_by_field_name("body")], self._return)]
            written.append(function(field_text(each, "name"), ["this", *parameters_of(each)], body))
        self.own_methods = outer
        self.write(ast.ClassDef(self.new_name(), [], [], written, []))

    def _bind(self, pattern: Node | None, subject: ast.expr) -> list[ast.expr]:
        """Assigns the variables of a pattern, and gives the tests by which it matches."""
        if pattern is None:
            return []
        pieces = parts(pattern)
        if pattern.type == "identifier" and not text_of(pattern)[0:1].isupper():
            self.assign(text_of(pattern), subject)
        elif pattern.type in ("identifier", "stable_identifier") or literals.literal(pattern):
            value = literals.literal(pattern) or name(text_of(pattern))
            return [ast.Compare(subject, [ast.Eq()], [value])]
        elif pattern.type == "alternative_pattern":
            return [ast.BoolOp(ast.Or(), [t for each in pieces for t in self._bind(each, subject)])]
        elif pattern.type in ("tuple_pattern", "case_class_pattern", "infix_pattern"):
            inner = [each for each in pieces if not each.type.endswith("_identifier")]
            if len(inner) == 1 and text_of(pieces[0]) == "Some":
                return [subject, *self._bind(inner[0], method(subject, "get"))]
            return [t for at, each in enumerate(inner) for t in self._bind(each, item(subject, at))]
        elif pattern.type in ("typed_pattern", "capture_pattern", "identifiers"):
            bound = pieces[:1] if pattern.type == "typed_pattern" else pieces
            return [test for each in bound for test in self._bind(each, subject)]
        return []

    def _cases(self, subject: ast.expr, clauses: Sequence[Node], sink: Sink) -> None:
        """Writes `case` clauses as a chain of `if`s."""
        block = self.block
        for clause in clauses:
            with self.within(block):
                tests = self._bind(clause.child_by_field_name("pattern"), subject)
                guards = [each for each in parts(clause) if each.type == "guard"]
                tests += [self.expression(each.child_by_field_name("condition")) for each in guards]
                code = [each for each in clause.children_by_field_name("body") if each.is_named]
                block = []
                self.write(ast.If(ast.BoolOp(ast.And(), tests), self._body(code, sink), block))

    def _for(self, node: Node, sink: Sink) -> None:
        is_yield = any(each.type == "yield" for each in node.children)
        made = self.held(ast.List([], ast.Load()))
        block = self.block
        for enumerator in parts(next((e for e in parts(node) if e.type == "enumerators"), None)):
            first, last = parts(enumerator)[0], parts(enumerator)[-1]
            with self.within(block):
                if first.type == "guard":
                    test = self.expression(first.child_by_field_name("condition"))
                    self.write(ast.If(test, block := [], []))
                    continue
                value = self.expression(last)
                if any(each.type == "<-" for each in enumerator.children):
                    each_round = self.new_name()
                    self.write(ast.For(ast.Name(each_round, ast.Store()), value, block := [], []))
                    value = name(each_round)
            with self.within(block):
                self._bind(first, value)
        with self.within(block):
            keep = (lambda value: self.discard(method(made, "append", value))) if is_yield else None
            self.run(parts(node)[-1], keep or self.discard)
        sink(made)

    def _try(self, node: Node, sink: Sink) -> None:
        tried, *clauses = parts(node)
        handlers = []
        last: list[ast.stmt] = []
        for clause in clauses:
            if clause.type == "finally_clause":
                last = self._body(parts(clause), self.discard)
            else:
                for case in parts(next(iter(parts(clause)), None)):
                    code = [each for each in case.children_by_field_name("body") if each.is_named]
                    handlers.append(ast.ExceptHandler(None, None, self._body(code, sink)))
        self.write(ast.Try(self._body([tried], sink), handlers, [], last))
