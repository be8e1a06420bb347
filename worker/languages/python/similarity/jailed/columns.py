"""The values of a Spark program's columns and views, and of its SQL."""

from collections.abc import Callable, Iterator

from worker.languages.jailed import sql

from . import text, values
from .values import COLUMN, EITHER, LIST, TEXT, WHEN, Value, constant

_COMPARISONS = {"=": "Eq", "<>": "NotEq", "<": "Lt", "<=": "LtE", ">": "Gt", ">=": "GtE"}
_ARITHMETIC = {"+": "+", "-": "-", "*": "*", "/": "Div", "%": "Mod"}
# SQL may pass through these on its way to Spark.
_HOLDING_TEXT = (EITHER, WHEN, LIST, "each", "dedent()", "textwrap.dedent()", ".strip()")
_MAX_DEPTH = 6


class Columns:
    """One value for each name. A name that the program makes up stands for what it was given to.

    So renaming a column or a view changes nothing, as renaming a variable does not.
    """

    def __init__(self, spend: Callable[[int], None]) -> None:
        self._spend = spend
        self._by_name: dict[str, Value] = {}

    def named(self, name: str) -> Value:
        name = name.rpartition(".")[2].lower()
        return self._by_name.setdefault(name, Value(COLUMN, detail=name))

    def of(self, value: Value) -> Value:
        """Takes a string for the column of that name."""
        return self.named(value.detail) if text.is_string(value) else value

    def define(self, name: Value, meaning: Value) -> None:
        if text.is_string(name):
            column = self.named(name.detail)
            column.detail = None
            column.line = meaning.line
            column.operands.append(meaning)

    def of_sql(self, code: Value, line: int) -> Value:
        """Gives the value of a query or an expression, if it is written out. Else gives `code`."""
        read = []
        for written in self._texts_in(code, _MAX_DEPTH):
            pieces = written.operands if written.operation == TEXT else [written]
            whole = "".join(each.detail if text.is_string(each) else "0" for each in pieces)
            self._spend(len(whole) // 4)
            read.append(self._value(sql.read_sql(whole), written.line or line))
        return (read[0] if len(read) == 1 else Value(LIST, *read)) if read else code

    def _texts_in(self, code: Value, depth: int) -> Iterator[Value]:
        self._spend(1)
        if text.is_text(code):
            yield code
        elif code.operation in _HOLDING_TEXT and depth:
            for each in code.operands[:1] if code.operation == WHEN else code.operands:
                yield from self._texts_in(each, depth - 1)

    def _value(self, term: sql.Term, line: int) -> Value:
        self._spend(1)
        value = self._of_term(term, [self._value(each, line) for each in term.operands])
        value.line = value.line or line + term.below
        return value

    def _of_term(self, term: sql.Term, operands: list[Value]) -> Value:
        """Gives an expression the shape that it has when it is written with columns."""
        match term.operation, operands:
            case sql.NAME, _:
                return self.named(term.text)
            case sql.NUMBER, _:
                return constant(float(term.text))
            case sql.STRING, _:
                return constant(term.text)
            case sql.ALIAS, [meaning]:
                self.define(constant(term.text), meaning)
                return meaning
            case "and", _:
                return values.all_of(operands)
            case "or", _:
                return values.any_of(operands)
            case "not", [test]:
                return values.negated(test)
            case "from", [_, *tables]:  # its views count where they are used
                return tables[0] if len(tables) == 1 else Value("from", *tables)
            case sign, [left, right] if sign in _COMPARISONS:
                return compared(_COMPARISONS[sign], left, right)
            case sign, [left, right] if sign in _ARITHMETIC:
                return values.arithmetic(_ARITHMETIC[sign], left, right)
        return Value(term.operation, *operands)


def compared(sign: str, left: Value, right: Value) -> Value:
    """Compares two columns. Those of one name are of different tables, and so may differ."""
    return values.comparison(sign, left, Value(COLUMN, right) if left is right else right)
