"""Gives the calls of a Spark program their values: its writes are output, and its SQL is code."""

from tree_sitter import Node

from worker.languages.jailed import spark_calls as calls
from worker.languages.jailed import sql

from .scopes import Scopes
from .values import CONSTANT, LOGIC, NAME, VARIABLE, Value

_SESSION = "session"
_MAX_PIECES = 1000


def call(at: Scopes, node: Node, name: str, on: Value | None, given: list[Value]) -> Value | None:
    """Gives the value of a call, or None if it means no more than in any program."""
    if name == "sql" and given:
        return _value(at, node, sql.read_sql(_text_of(given[0])))
    if on is None:
        return _column(at, _text_of(given[0])) if name == "col" and given else None
    if on.type in calls.SESSION_CLASSES:
        if name.startswith(calls.SETTING_UP):
            return Value(_SESSION, type=on.type)
        return at.value("input" if name in calls.READING else f"{name}()", node, *given[:1])
    if name in calls.CHANGING_NOTHING:
        return on
    if name in calls.NAMING_VIEWS and given:
        _define(at, _text_of(given[0]), on)
        return on
    is_print = name.startswith("print") and on.operation == NAME and on.detail == "out"
    if name.startswith(calls.OUTPUTS) or name in calls.LOOPS or is_print:
        value = at.value(f"{name}()", node, *([] if is_print else [on]), *given)
        at.output(value)
        return value
    if name in calls.SAME_AS and on.operation != NAME:
        return at.value(f"{calls.SAME_AS[name]}()", node, on, *given)
    return None


def session(type_name: str) -> Value | None:
    """Gives the value of `new`, if it starts Spark."""
    return Value(_SESSION, type=type_name) if type_name in calls.SESSION_CLASSES else None


def _text_of(value: Value) -> str:
    """Puts a string together from its pieces. Whatever is not spelt out becomes a number."""
    pieces = []
    waiting = [value]
    for _ in range(_MAX_PIECES):
        if not waiting:
            break
        piece = waiting.pop()
        if piece.operation == CONSTANT:
            pieces.append(piece.detail.removeprefix("'").removeprefix('""').removesuffix('""'))
        elif piece.operation == "+":
            waiting += reversed(piece.operands)
        elif piece.operation == VARIABLE and len(piece.operands) == 1:
            waiting.append(piece.operands[0].operands[0])
        else:
            pieces.append("0")
    return "".join(pieces).replace("\\n", " ")[: 20 * sql.MAX_TOKENS]


def _column(at: Scopes, name: str) -> Value:
    name = name.lower()
    return at.columns.setdefault(name, Value(VARIABLE, detail=name))


def _define(at: Scopes, name: str, meaning: Value) -> None:
    """Makes a name that the program gives to a column or a view a variable like any other."""
    column = _column(at, name)
    column.detail = ""
    column.assign(meaning, None)


def _value(at: Scopes, node: Node, term: sql.Term) -> Value:
    operands = [_value(at, node, each) for each in term.operands]
    if term.operation == sql.NAME:
        return _column(at, term.text)
    if term.operation == sql.ALIAS:
        _define(at, term.text, operands[0])
        return operands[0]
    operation = LOGIC if term.operation in ("and", "or") else term.operation
    return at.value(operation, node, *operands, detail=term.text)
