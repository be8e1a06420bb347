"""Gives each expression its value in the normal form."""

import ast
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from . import library, text, values
from .state import Frame, State
from .values import LIST, Guard, Value, constant, when

FUNCTION = "function"
KEYWORDS = "keywords"
MODULE = "module"
MAX_STEPS = 50_000
_SIGNS = {"Add": "+", "Sub": "-", "Mult": "*"}


class TooComplexError(Exception):
    """Following a script has taken more than `MAX_STEPS`."""


class Evaluator(ABC):
    """Evaluates expressions to `Value`s without running them. Subclasses add statements."""

    def __init__(self) -> None:
        self.state = State()
        self.frame = Frame(0, None)
        self.steps = 0
        self.outputs: list[Value] = []
        self.changes: list[tuple[Value, Value]] = []
        """Each container, with something that is stored in it."""
        self.methods: dict[str, Value] = {}
        self.file = ""
        """The module that is being imported, if any."""

    @abstractmethod
    def assign(self, target: ast.expr, value: Value) -> None: ...

    @abstractmethod
    def inline(self, function: Value, given: Sequence[Value], named: Mapping[str, Value]) -> Value:
        """Runs one of the script's own functions in place."""

    @abstractmethod
    def member(self, module: str, name: str) -> Value:
        """Gives what a name stands for in one of the author's own modules."""

    def spend(self, steps: int) -> None:
        """Counts work done, and gives up on a script that needs too much."""
        self.steps += steps
        if self.steps > MAX_STEPS:
            raise TooComplexError

    def value(self, node: ast.expr | None) -> Value:
        """Evaluates an expression, and notes the line that its value comes from."""
        if node is None:
            return constant(None)
        self.spend(1)
        value = self._value(node)
        self.spend(len(value.operands) // 8)
        value.line = value.line or node.lineno
        return value

    def change(self, container: Value, what: Value, line: int) -> None:
        """Notes that something is stored in a container, under the current guard."""
        self.changes.append((container, when(what, self.state.guard, line)))

    def _value(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant():
                return constant(node.value)
            case ast.Name(id="__name__"):
                return constant(self.file or "__main__")
            case ast.Name():
                binding = self.state.variables.get(self.frame.variable(node.id, self.state))
                return binding.value if binding else library.outside(node.id)
            case ast.Attribute():
                return self.attribute(self.value(node.value), node.attr)
            case ast.Call():
                return self._call(node)
            case ast.Subscript():
                return self.subscript(self.value(node.value), self.value(node.slice))
            case ast.Slice():
                start = self.value(node.lower) if node.lower else constant(0)
                return Value("slice", start, self.value(node.upper))
            case ast.BinOp():
                return self.binary(node.op, self.value(node.left), self.value(node.right))
            case ast.UnaryOp(op=ast.Not()):
                return values.negated(self.value(node.operand))
            case ast.UnaryOp(op=ast.USub()):
                return values.arithmetic("-", constant(0), self.value(node.operand))
            case ast.BoolOp():
                join = values.all_of if isinstance(node.op, ast.And) else values.any_of
                return join(map(self.value, node.values))
            case ast.Compare():
                sides = [self.value(side) for side in (node.left, *node.comparators)]
                signs = [type(sign).__name__ for sign in node.ops]
                return values.all_of(map(values.comparison, signs, sides, sides[1:]))
            case ast.IfExp():
                return self._choice(node)
            case ast.JoinedStr():
                return text.text(map(self.value, node.values))
            case ast.FormattedValue():
                specification = self.value(node.format_spec).detail
                return text.field(self.value(node.value), str(specification or ""))
            case ast.Tuple() | ast.List() | ast.Set():
                shape = tuple if isinstance(node, ast.Tuple) else None
                return Value(LIST, *map(self.value, node.elts), detail=shape)
            case ast.Dict():
                return Value("{", *map(self.value, [*node.keys, *node.values]))
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp() | ast.DictComp():
                return self._comprehension(node)
            case ast.Lambda():
                return Value(FUNCTION, detail=(node, self.frame))
            case ast.NamedExpr():
                value = self.value(node.value)
                self.assign(node.target, value)
                return value
            case ast.Yield():
                self.frame.yields.append(
                    when(self.value(node.value), self.state.guard, node.lineno)
                )
                return constant(None)
        parts = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
        return Value(type(node).__name__, *map(self.value, parts))

    def attribute(self, owner: Value, name: str) -> Value:
        if owner.operation == MODULE:
            return self.member(owner.detail, name)
        return library.attribute(owner, name)

    def subscript(self, container: Value, key: Value) -> Value:
        return values.item(container, key)

    def callee(self, node: ast.expr) -> Value:
        """Evaluates what is called."""
        return self.value(node)

    def binary(self, operator: ast.operator, left: Value, right: Value) -> Value:
        """Gives the value of a binary operator, which for strings is a way to build text."""
        if isinstance(operator, ast.Mod) and text.is_string(left):
            return text.by_percent(left.detail, right)
        if isinstance(operator, ast.Add) and (text.is_text(left) or text.is_text(right)):
            return text.text([left, right])
        name = type(operator).__name__
        return values.arithmetic(_SIGNS.get(name, name), left, right)

    def _choice(self, node: ast.IfExp) -> Value:
        test = self.value(node.test)
        outer = self.state.guard
        return values.either(
            when(self.value(branch), Guard(holds, outer), node.lineno)
            for branch, holds in ((node.body, test), (node.orelse, values.negated(test)))
            if values.truth(holds) is not False
        )

    def _comprehension(
        self, node: ast.ListComp | ast.SetComp | ast.GeneratorExp | ast.DictComp
    ) -> Value:
        """Evaluates a comprehension as the loop that it stands for."""
        before = self.state
        self.state = before.copy()
        self.spend(len(before.variables) // 16)
        for loop in node.generators:
            self.assign(loop.target, self.take_from(self.value(loop.iter)))
            for test in loop.ifs:
                self.state.guard = Guard(self.value(test), self.state.guard)
        if isinstance(node, ast.DictComp):
            made = Value("{")
            added = Value("store", self.value(node.key), self.value(node.value))
        else:
            made = Value(LIST)
            added = Value(".append()", self.value(node.elt))
        self.change(made, added, node.lineno)
        self.state = before
        return made

    def take_from(self, source: Value) -> Value:
        """Enters a loop over `source`, and gives the value that each round takes."""
        if source.operation == "generator" and len(source.operands) == 1:
            self.state.guard = source.operands[0].guard
            return source.operands[0].operands[0]
        self.state.guard = Guard(Value("each", source), self.state.guard)
        return library.element(source)

    def _call(self, node: ast.Call) -> Value:
        """Evaluates a call. One of the script's own functions is run in place."""
        called = self.callee(node.func)
        given, named = self._arguments(node)
        method = called.operation[1:] if called.operation.startswith(".") else None
        if called.operation == FUNCTION:
            return self.inline(called, given, named)
        if called.operation == "class":
            made = Value("object")
            if "__init__" in self.methods:
                self.inline(self.methods["__init__"], [made, *given], named)
            return made
        if method in self.methods:
            return self.inline(self.methods[method], [*called.operands, *given], named)
        return self.library_call(called, given, named, node.lineno)

    def library_call(
        self, called: Value, given: Sequence[Value], named: Mapping[str, Value], line: int
    ) -> Value:
        """Evaluates any other call, and notes anything that it prints or changes."""
        method = called.operation[1:] if called.operation.startswith(".") else None
        given = [self.applied(each) for each in given]
        named = {name: self.applied(each) for name, each in named.items()}
        if output := library.printed(called, given, named):
            self.outputs.append(when(Value("print", output), self.state.guard, line))
        elif method in library.CHANGERS:
            what = Value(f".{method}()", *given, *named.values())
            self.change(called.operands[0], what, line)
        elif (
            called.operation == library.NAME
            and called.detail in library.CHANGING_FUNCTIONS
            and given
        ):
            self.change(given[0], Value(f"{called.detail}()", *given[1:]), line)
        elif called.operation == library.NAME and called.detail in library.EXITS:
            self.state.has_left = True
        return library.result(called, given, named)

    def _arguments(self, node: ast.Call) -> tuple[list[Value], dict[str, Value]]:
        """Evaluates a call's arguments, spreading `*` and `**` where their content is known."""
        given: list[Value] = []
        named: dict[str, Value] = {}
        for value in map(self.value, node.args):
            held = value.operands[0] if value.operation == "Starred" else None
            given += held.operands if held and held.detail is tuple else [value]
        for each in node.keywords:
            value = self.value(each.value)
            if value.operation == KEYWORDS and not each.arg:
                named |= value.detail
            else:
                named[each.arg or ""] = value
        self.spend(len(given) // 8)
        return given, named

    def applied(self, argument: Value) -> Value:
        """Replaces a function that is handed to the library, as a sort key is, by its result."""
        return self.inline(argument, [], {}) if argument.operation == FUNCTION else argument
