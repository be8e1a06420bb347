"""Prints one line of features for each line of stdin, which holds a program's files."""

import ast
from collections.abc import Mapping, Sequence

from worker.languages.jailed.spark_calls import WRITERS
from worker.languages.java.jailed.tokens import Token
from worker.languages.java.similarity.jailed.programs import read_programs
from worker.languages.python.similarity.jailed.library import NAME, outside
from worker.languages.python.similarity.jailed.spark import SparkTracer
from worker.languages.python.similarity.jailed.structure import structure_of
from worker.languages.python.similarity.jailed.values import Value
from worker.languages.scala.jailed.syntax import parse, parts

from .declarations import Declarations
from .statements import Statements
from .writing import call, name

_PRINTING = ("print", "printf", "println")
_FIELDS = (*WRITERS, "na", "rdd", "value")
"""Members of Spark's that are attributes in Python."""


def main() -> None:
    read_programs(normal_form)


def normal_form(
    files: Sequence[Sequence[Token]], is_starter: bool, lines_per_file: int
) -> tuple[dict[int, int] | None, None]:
    """Gives the line of each feature of a program's structure. The program is one part."""
    sources = ["".join(token.text for token in tokens) for tokens in files]
    tree = as_python(sources, lines_per_file)
    return structure_of(tree, is_starter, tracer_type=ScalaTracer) or None, None


def as_python(sources: Sequence[str], lines_per_file: int) -> ast.Module:
    """Writes the members of every object as those of one module, which then calls `main`."""
    roots = list(map(parse, sources))
    statements = Statements(Declarations(roots))
    tops = [(number, node) for number, root in enumerate(roots) for node in parts(root)]
    # The body of an `App` runs at once, so it must come after all that it uses.
    tops.sort(key=lambda top: top[1].child_by_field_name("extend") is not None)
    for number, node in tops:
        statements.first_line = number * lines_per_file
        statements.run(node, statements.discard)
    for title in statements.mains:
        statements.discard(call(title, name("args")))
    return ast.fix_missing_locations(ast.Module(statements.block, []))


class ScalaTracer(SparkTracer):
    """Tells apart what Scala writes alike: a call, an index and a field."""

    def library_call(
        self, called: Value, given: Sequence[Value], named: Mapping[str, Value], line: int
    ) -> Value:
        is_method = called.operation.startswith(".") and not called.operation.endswith(")")
        if called.operation == NAME:
            member = called.detail.rpartition(".")[2]
        elif is_method:
            member = called.operation[1:]
        else:
            return self.subscript(called, given[0]) if given else called
        if member in _PRINTING:
            is_remark = is_method and called.operands[0].operation.endswith("err()")
            return super().library_call(outside("log" if is_remark else "print"), given, {}, line)
        if is_method and member in _FIELDS and not given:
            return self.attribute(called.operands[0], member)
        result = super().library_call(called, given, named, line)
        return called.operands[0] if is_method and member == "append" else result
