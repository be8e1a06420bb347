"""Follows an mrjob job: what its steps yield is output, whatever its methods are called."""

import ast
from collections.abc import Mapping, Sequence

from .expressions import FUNCTION
from .library import NAME
from .state import Binding
from .statements import Tracer
from .values import Value, constant, when

_JOB = "job"
_LAUNCHES = (".run", ".run_job", ".execute", ".make_runner")
_ARGUMENTS = {"mapper": "line", "mapper_raw": "address", "combiner": "values", "reducer": "values"}
_ROLES = [
    role
    for phase in ("mapper", "combiner", "reducer")
    for role in (f"{phase}_init", phase, f"{phase}_raw", f"{phase}_final")
]


class MrjobTracer(Tracer):
    """A tracer that knows mrjob. A job's attributes are variables, so their names do not count."""

    def __init__(self, tree: ast.Module, modules: Mapping[str, ast.Module]) -> None:
        self._job = Value(_JOB)
        self._is_launched = False
        super().__init__(tree, modules)

    def attribute(self, owner: Value, name: str) -> Value:
        binding = self.state.variables.get((0, f".{name}"))
        if binding and owner.operation in (_JOB, "class"):
            return binding.value
        return super().attribute(owner, name)

    def assign(self, target: ast.expr, value: Value) -> None:
        if isinstance(target, ast.Attribute) and self.value(target.value).operation == _JOB:
            self._set(target.attr, value, target.lineno)
        else:
            super().assign(target, value)

    def library_call(
        self, called: Value, given: Sequence[Value], named: Mapping[str, Value], line: int
    ) -> Value:
        name = called.detail if called.operation == NAME else called.operation
        if name in _LAUNCHES and not self._is_launched:
            self._launch()
        elif name.endswith(("MRStep", ".mr")):
            self._follow_step({**dict(zip(("mapper", "reducer"), given, strict=False)), **named})
        else:
            return super().library_call(called, given, named, line)
        return constant(None)

    def _declaration(self, node: ast.stmt) -> None:
        super()._declaration(node)
        for each in node.body if isinstance(node, ast.ClassDef) else ():
            if isinstance(each, ast.Assign) and isinstance(each.targets[0], ast.Name):
                self._set(each.targets[0].id, self.value(each.value), each.lineno)

    def _value(self, node: ast.expr) -> Value:
        if not isinstance(node, ast.YieldFrom):
            return super()._value(node)
        guard = self.state.guard
        item = self.take_from(self.value(node.value))
        self.frame.yields.append(when(item, self.state.guard, node.lineno))
        self.state.guard = guard
        return constant(None)

    def _set(self, attribute: str, value: Value, line: int) -> None:
        """Adds to what an attribute may hold, since a method runs again and again."""
        known = self.state.variables.get((0, f".{attribute}"))
        assignments = [*(known.assignments if known else ()), when(value, self.state.guard, line)]
        self.state.variables[0, f".{attribute}"] = Binding(assignments)

    def _launch(self) -> None:
        self._is_launched = True
        if "__init__" in self.methods:
            self.inline(self.methods["__init__"], [self._job], {})
        if "steps" in self.methods:
            self.inline(self.methods["steps"], [self._job], {})
        else:
            self._follow_step({role: Value(f".{role}", self._job) for role in _ROLES})

    def _follow_step(self, functions: Mapping[str, Value]) -> None:
        for role in _ROLES:
            function = functions.get(role)
            if function is None:
                continue
            given = [Value("key"), Value(_ARGUMENTS[role])] if role in _ARGUMENTS else []
            if method := self.methods.get(function.operation[1:]):
                produced = self.inline(method, [self._job, *given], {})
            elif function.operation == FUNCTION:
                produced = self.inline(function, given, {})
            else:
                continue
            if produced.operation == "generator":
                self.outputs += produced.operands
            elif role in _ARGUMENTS:
                self.outputs.append(when(produced, None, produced.line))
