"""Follows a script's statements once, with its functions in place, to build its normal form."""

import ast
from collections.abc import Mapping, Sequence
from itertools import count

from . import values
from .expressions import FUNCTION, KEYWORDS
from .imports import Importer
from .state import Binding, Frame, State, Variable, merged
from .values import EITHER, LIST, Guard, Value, constant, when

MAX_CALL_DEPTH = 8


class Tracer(Importer):
    """Follows a whole script as it is made. `outputs` then holds all that the script prints."""

    def __init__(self, tree: ast.Module, modules: Mapping[str, ast.Module]) -> None:
        super().__init__(modules)
        self._numbers = count(1)
        self._line = 0
        self._calling: list[ast.AST] = []
        self._loops: list[tuple[list[State], list[State]]] = []
        """For each loop that is running, the states at `continue` and at `break`."""
        self._shared: set[str] = set()
        self._uncalled: dict[ast.AST, Value] = {}
        self.block(tree.body)

    def call_the_rest(self) -> None:
        """Counts uncalled functions and all variables as output.

        This is for a script that prints nothing by itself: a helper module, or starter code.
        """
        self.state.has_left = False
        for function in list(self._uncalled.values()):
            self.outputs.append(when(self.inline(function, [], {}), None, 0))
        for binding in self.state.variables.values():
            self.outputs += binding.assignments

    def block(self, statements: Sequence[ast.stmt]) -> None:
        for statement in statements:
            if not self.state.has_left:
                self.spend(1 + len(self.state.variables) // 16)
                self._line = statement.lineno
                self._statement(statement)

    def assign(self, target: ast.expr, value: Value) -> None:
        match target:
            case ast.Name():
                self._bind(target.id, value)
            case ast.Tuple() | ast.List():
                if value.operation == LIST and len(value.operands) == len(target.elts):
                    value = Value(LIST, *value.operands, detail=tuple)
                for at, part in enumerate(target.elts):
                    self.assign(part, values.item(value, constant(at)))
            case ast.Starred():
                self.assign(target.value, value)
            case ast.Subscript():
                stored = Value("store", self.value(target.slice), value)
                self.change(self.value(target.value), stored, target.lineno)
            case ast.Attribute():
                self.change(self.value(target.value), Value("store", value), target.lineno)

    def inline(self, function: Value, given: Sequence[Value], named: Mapping[str, Value]) -> Value:
        node, home = function.detail
        if node in self._calling or len(self._calling) >= MAX_CALL_DEPTH:
            return Value("recursion", *given)
        self._uncalled.pop(node, None)
        self._calling.append(node)
        caller_frame = self.frame
        caller_loops = self._loops
        caller_line = self._line
        guard = self.state.guard
        frame = Frame(next(self._numbers), home)
        self.frame = frame
        self._loops = []
        self._pass(node.args, given, named)
        if isinstance(node, ast.Lambda):
            frame.returns.append(when(self.value(node.body), guard, node.lineno))
        else:
            self.block(node.body)
        after = merged([*frame.exits, self.state], guard)
        kept = {key: each for key, each in after.variables.items() if key[0] != frame.number}
        self.state = State(kept, guard) if kept else State(self.state.variables, guard)
        self.frame = caller_frame
        self._loops = caller_loops
        self._line = caller_line
        self._calling.pop()
        if frame.yields:
            return Value("generator", *frame.yields)
        return values.either(frame.returns) if frame.returns else constant(None)

    def _pass(self, to: ast.arguments, given: Sequence[Value], named: Mapping[str, Value]) -> None:
        """Binds a function's parameters to a call's arguments, and to their defaults."""
        names = [each.arg for each in to.posonlyargs + to.args]
        keywords = {each.arg: d for each, d in zip(to.kwonlyargs, to.kw_defaults, strict=True)}
        passed = dict(zip(names[::-1], map(self.value, to.defaults[::-1]), strict=False))
        passed |= {name: self.value(default) for name, default in keywords.items() if default}
        passed |= dict(zip(names, given, strict=False)) | dict(named)
        for name in (*names, *keywords):
            self._bind(name, passed.get(name) or Value("argument"))
        if to.vararg:
            self._bind(to.vararg.arg, Value(LIST, *given[len(names) :], detail=tuple))
        if to.kwarg:
            rest = {name: each for name, each in named.items() if name not in (*names, *keywords)}
            self._bind(to.kwarg.arg, Value(KEYWORDS, *rest.values(), detail=rest))

    def _bind(self, name: str, value: Value) -> None:
        variable = self.frame.target(name, self.state)
        known = self.state.variables.get(variable)
        if known is None or known.value is not value:  # `x = x` is nothing
            value.line = value.line or self._line
            self.state.variables[variable] = Binding([when(value, self.state.guard, self._line)])

    def _statement(self, node: ast.stmt) -> None:
        match node:
            case ast.Assign():
                value = self.value(node.value)
                for target in node.targets:
                    self.assign(target, value)
            case ast.AnnAssign() if node.value:
                self.assign(node.target, self.value(node.value))
            case ast.AugAssign():
                left = self.value(node.target)
                right = self.value(node.value)
                self.assign(node.target, self.binary(node.op, left, right))
            case ast.Expr():
                self.value(node.value)
            case ast.If():
                self._if(node)
            case ast.For() | ast.While():
                self._loop(node)
            case ast.Try():
                self._try(node)
            case ast.With():
                for each in node.items:
                    self.assign(
                        each.optional_vars or ast.Constant(0), self.value(each.context_expr)
                    )
                self.block(node.body)
            case ast.Match():
                subject = self.value(node.subject)
                self._branches([(Value("case", subject), case.body) for case in node.cases])
            case ast.Continue() | ast.Break() if self._loops:
                continued, broken = self._loops[-1]
                self._leave(broken if isinstance(node, ast.Break) else continued)
            case ast.Return():
                if node.value:
                    returned = when(self.value(node.value), self.state.guard, node.lineno)
                    self.frame.returns.append(returned)
                self._leave(self.frame.exits)
            case ast.Raise():
                self._leave([])
            case _:
                self._declaration(node)

    def _declaration(self, node: ast.stmt) -> None:
        match node:
            case ast.FunctionDef():
                self._bind(node.name, self._function(node))
            case ast.ClassDef():
                methods = [each for each in node.body if isinstance(each, ast.FunctionDef)]
                self.methods |= {method.name: self._function(method) for method in methods}
                self._bind(node.name, Value("class"))
            case ast.Global() | ast.Nonlocal():
                self.frame.shared.update(node.names)
            case ast.Import() | ast.ImportFrom():
                for name, value in self.imported(node).items():
                    self._bind(name, value)

    def _function(self, node: ast.FunctionDef) -> Value:
        for each in node.body:
            if isinstance(each, ast.Global | ast.Nonlocal):
                self._shared.update(each.names)
        return self._uncalled.setdefault(node, Value(FUNCTION, detail=(node, self.frame)))

    def _leave(self, destination: list[State]) -> None:
        """Ends the block, and sends its state to where the script goes on."""
        destination.append(self.state.copy())
        self.state.has_left = True

    def _if(self, node: ast.If) -> None:
        test = self.value(node.test)
        if (is_true := values.truth(test)) is None:
            self._branches([(test, node.body), (values.negated(test), node.orelse)])
        else:
            self.block(node.body if is_true else node.orelse)

    def _branches(self, branches: list[tuple[Value, list[ast.stmt]]]) -> None:
        before = self.state
        line = self._line
        ends = []
        for test, body in branches:
            test.line = test.line or line
            self.state = before.copy(test)
            self.block(body)
            ends.append(self.state)
        self.state = merged(ends, before.guard)

    def _try(self, node: ast.Try) -> None:
        before = self.state.copy()
        self.block([*node.body, *node.orelse])
        ends = [self.state]
        for handler in node.handlers:
            self.state = before.copy(Value("except"))
            self.block(handler.body)
            ends.append(self.state)
        self.state = merged(ends, before.guard)
        self.block(node.finalbody)

    def _loop(self, node: ast.For | ast.While) -> None:
        """Follows a loop's body once, and feeds what it sets back into the loop's start."""
        source = self.value(node.iter) if isinstance(node, ast.For) else None
        carried = {variable: self._open(variable) for variable in self._set_within(node)}
        head = self.state
        self.state = head.copy()
        if isinstance(node, ast.While):
            test = self.value(node.test)
            self.state.guard = Guard(test, head.guard)
            self.state.has_left = values.truth(test) is False
        elif source:
            self.assign(node.target, self.take_from(source))
            self.state.has_left = _is_empty(node.iter, source)
        self._loops.append(([], []))
        self.block(node.body)
        continued, broken = self._loops.pop()
        again = merged([*continued, self.state], None)
        for variable, pending in carried.items():
            pending.operands += again.variables.get(variable, head.variables[variable]).assignments
        self.state = head
        self.block(node.orelse)
        self.state = merged([self.state, *broken], head.guard)

    def _open(self, variable: Variable) -> Value:
        """Gives a variable a value that stands for earlier rounds. The loop's end fills it in."""
        known = self.state.variables.get(variable)
        pending = Value(EITHER, *(known.assignments if known else ()))
        pending.line = self._line
        self.state.variables[variable] = Binding([when(pending, None, self._line)])
        return pending

    def _set_within(self, loop: ast.AST) -> set[Variable]:
        """Finds the variables that a loop, or a function that it calls, may set."""
        nodes = list(ast.walk(loop))
        self.spend(len(nodes) // 4)
        names = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        shared = {self.frame.variable(name, self.state) for name in self._shared}
        return shared | {self.frame.target(name, self.state) for name in names}


def _is_empty(written: ast.expr, source: Value) -> bool:
    """Whether a loop is sure never to run.

    A list in a variable may have been filled since, so only one written in place counts.
    """
    if source.operation == "range()":
        return len(source.operands) == 1 and values.is_constant(source.operands[0], 0)
    is_display = isinstance(written, ast.List | ast.Tuple | ast.Dict)
    return values.is_constant(source, "") or (is_display and not source.operands)
