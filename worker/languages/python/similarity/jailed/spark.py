"""Follows a Spark program: its writes are output, and what it does with data has one shape."""

import ast
from collections.abc import Mapping, Sequence

from worker.languages.jailed import spark_calls as calls

from . import text, values
from .columns import Columns, compared
from .expressions import FUNCTION, MODULE
from .library import NAME
from .statements import Tracer
from .values import COLUMN, EITHER, LIST, Value, constant, when

SESSION = "session"
"""A session, a context, their settings, or a reader of files."""
_WRITER = "writer"
_BROADCAST = "broadcast"
_READY_MADE = ("sc", "spark", "sqlContext")
_SAME_DATA = ("na", "rdd", "stat")
_NOT_COLUMNS = ("columns", "dtypes", "schema")
_OPERATORS = {"add": "+", "operator.add": "+", "mul": "*", "operator.mul": "*"}
_NOT_OF_COLUMNS = ("exit", "float", "format", "int", "len", "open", "print", "str")


class SparkTracer(Tracer):
    """A tracer that knows Spark. Whatever it does not know is traced as in any script."""

    def __init__(self, tree: ast.Module, modules: Mapping[str, ast.Module]) -> None:
        self._columns = Columns(self.spend)
        self._data: set[Value] = set()
        """The values that are known to be RDDs or DataFrames."""
        super().__init__(tree, modules)

    def callee(self, node: ast.expr) -> Value:
        if not isinstance(node, ast.Attribute):
            return self.value(node)
        return super().attribute(self.value(node.value), node.attr)

    def attribute(self, owner: Value, name: str) -> Value:
        if owner.operation == SESSION:
            return owner
        if name in calls.WRITERS and owner.operation not in (NAME, MODULE, "open()"):
            return Value(_WRITER, owner)
        if owner.operation == _BROADCAST and name == "value":
            return owner.operands[0]
        if self._is_data(owner) and name not in _NOT_COLUMNS:
            return owner if name in _SAME_DATA else self._columns.named(name)
        return super().attribute(owner, name)

    def subscript(self, container: Value, key: Value) -> Value:
        if self._is_data(container) and text.is_string(key):
            return self._columns.of(key)
        return super().subscript(container, key)

    def binary(self, operator: ast.operator, left: Value, right: Value) -> Value:
        if isinstance(operator, ast.BitAnd | ast.BitOr):
            join = values.all_of if isinstance(operator, ast.BitAnd) else values.any_of
            return join([left, right])
        return super().binary(operator, left, right)

    def _value(self, node: ast.expr) -> Value:
        match node:
            case ast.UnaryOp(op=ast.Invert()):
                return values.negated(self.value(node.operand))
            case ast.Compare(ops=[sign], comparators=[other]):
                left, right = self.value(node.left), self.value(other)
                compare = compared if left.operation == COLUMN else values.comparison
                return compare(type(sign).__name__, left, right)
        value = super()._value(node)
        return Value(SESSION) if value.operation == NAME and value.detail in _READY_MADE else value

    def applied(self, argument: Value) -> Value:
        if argument.operation == NAME and argument.detail in _OPERATORS:
            return Value(_OPERATORS[argument.detail], Value("argument"), Value("argument"))
        return super().applied(argument)

    def library_call(
        self, called: Value, given: Sequence[Value], named: Mapping[str, Value], line: int
    ) -> Value:
        arguments = [*given, *(named[key] for key in sorted(named))]
        result = None
        if called.operation == NAME:
            result = self._function_call(called.detail, arguments, line)
        elif called.operation.startswith(".") and len(called.operands) == 1:
            name = calls.SAME_AS.get(called.operation[1:], called.operation[1:])
            result = self._method_call(called.operands[0], name, arguments, line)
        return result or super().library_call(called, given, named, line)

    def _function_call(self, dotted: str, given: list[Value], line: int) -> Value | None:
        """Gives the value of one of Spark's functions, however it was imported."""
        *path, name = dotted.split(".")
        if not calls.SESSION_CLASSES.isdisjoint((*path, name)):
            return Value(SESSION)
        if name == "display" or (path and name.startswith(calls.OUTPUTS)):
            return self._output(Value(LIST, *given), line)
        if name in _NOT_OF_COLUMNS or (path and path[0] not in ("pyspark", "Window")):
            return None
        match name, given:
            case "col" | "column" | "asc", [column]:
                return self._columns.of(column)
            case "lit" | "broadcast", [same]:
                return same
            case "udf" | "pandas_udf", [function, *_]:
                return function
            case "expr", [code]:
                return self._columns.of_sql(code, line)
        if path or any(each.operation == COLUMN or text.is_string(each) for each in given):
            return Value(f"{calls.SAME_AS.get(name, name)}()", *self._as_columns(given))
        return None

    def _method_call(self, on: Value, name: str, given: list[Value], line: int) -> Value | None:
        match name, given:
            case "sql", [code, *_]:
                return self._as_data(self._columns.of_sql(code, line))
            case _ if on.operation == SESSION:
                return self._session_call(on, name, given)
            case _, [function] if name in calls.LOOPS:
                return self._loop_over(on, function, line)
            case _ if on.operation == _WRITER:  # one that is made is as good as used
                self._output(on.operands[0], line)
                return on
            case _ if name.startswith(calls.OUTPUTS) or name == "save":
                return self._output(on, line)
            case _ if name in calls.CHANGING_NOTHING:
                return on
            case _, [view] if name in calls.NAMING_VIEWS:
                self._columns.define(view, on)
                return on
        return self._call_on_data(on, name, given, line) or self._call_on_column(on, name, given)

    def _session_call(self, session: Value, name: str, given: list[Value]) -> Value:
        match name, given:
            case "broadcast", [shared]:
                return Value(_BROADCAST, shared)
            case "register", [title, function, *_]:
                self._columns.define(title, self.applied(function))
            case "table", [view]:
                return self._as_data(self._columns.of(view))
            case _ if name in calls.READING:
                return self._as_data(Value("input"))
            case _ if not name.startswith(calls.SETTING_UP):
                made = Value(f"{name}()", *given[:1])
                return made if "ccumulator" in name else self._as_data(made)
        return session

    def _call_on_data(self, on: Value, name: str, given: list[Value], line: int) -> Value | None:
        if not self._is_data(on):
            return None
        match name, given:
            case "alias" | "toDF", _:
                for position, title in enumerate(given if name == "toDF" else ()):
                    self._columns.define(title, constant(position))
                return on
            case "withColumnRenamed", [old, new]:
                self._columns.define(new, self._columns.of(old))
                return on
            case "withColumn", [title, meaning]:
                self._columns.define(title, meaning)
                given = [meaning]
            case "filter", [test]:
                given = [self._columns.of_sql(self.applied(test), line)]
                # Two in a row are one with `and`.
                if on.operation == "filter()" and len(on.operands) == 2:
                    on, earlier = on.operands
                    given = [values.all_of([earlier, *given])]
            case "selectExpr", _:
                name, given = "select", [self._columns.of_sql(each, line) for each in given]
            case "sort", _:
                name = "orderBy"
        made = Value(f"{name}()", on, *self._as_columns(given))
        return made if name in calls.ACTIONS else self._as_data(made)

    def _call_on_column(self, on: Value, name: str, given: list[Value]) -> Value | None:
        match name, given:
            case "alias", [title]:
                self._columns.define(title, on)
                return on
            case "between", [low, high]:
                return values.all_of([compared("GtE", on, low), compared("LtE", on, high)])
            case "desc" | "orderBy" | "partitionBy", _:
                return Value(f"{name}()", on, *self._as_columns(given))
        return None

    def _as_columns(self, given: Sequence[Value]) -> list[Value]:
        """Gives the arguments of a call that takes columns: as such, by name, or in a list."""
        listed = (part for each in given for part in _spread(each))
        kept = (each for each in listed if not values.is_constant(each, "inner"))
        return [self._columns.of(self.applied(each)) for each in kept]

    def _loop_over(self, source: Value, function: Value, line: int) -> Value:
        """Follows `foreach` as the loop that it stands for."""
        guard = self.state.guard
        each = self.take_from(source)
        if function.operation == FUNCTION:
            self.inline(function, [each], {})
        else:
            self.library_call(function, [each], {}, line)
        self.state.guard = guard
        return constant(None)

    def _output(self, data: Value, line: int) -> Value:
        self.outputs.append(when(Value("print", data), self.state.guard, line))
        return constant(None)

    def _as_data(self, value: Value) -> Value:
        self._data.add(value)
        return value

    def _is_data(self, value: Value) -> bool:
        """Whether it is an RDD or a DataFrame, or a variable that may hold one."""
        choices = [value]
        seen = {value}
        for each in choices:  # it grows as it is walked
            if each in self._data:
                return True
            if each.operation == EITHER:
                self.spend(1 + len(each.operands) // 8)
                held = {assignment.operands[0] for assignment in each.operands} - seen
                choices += held
                seen |= held
        return False


def _spread(argument: Value) -> list[Value]:
    is_list = argument.operation == LIST and argument.detail is not tuple and argument.operands
    return argument.operands if is_list else [argument]
