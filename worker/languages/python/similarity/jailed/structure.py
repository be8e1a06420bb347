"""Features of a script's normal form: the shape, to several depths, of each value that matters."""

import ast
from collections.abc import Iterator, Mapping

from .statements import Tracer
from .values import CONSTANT, EITHER, UNORDERED, WHEN, Value

DEPTHS = 3
# A store into one of these lands in whatever it was taken from.
_VIEWS = ("item", "each", ".get()", ".setdefault()", ".values()")


def structure_of(
    tree: ast.Module,
    keep_unused: bool = False,
    modules: Mapping[str, ast.Module] = {},
    is_imported: bool = False,
) -> dict[int, int]:
    """The line of each feature. Only what reaches the output counts, so dead code has none.

    The functions of a file that `is_imported` count where they are called, and not here.
    """
    tracer = Tracer(tree, modules)
    if keep_unused or not (tracer.outputs or is_imported):
        tracer.call_the_rest()
    for container, change in tracer.changes:
        for origin in _origins(container, tracer):
            origin.changes.append(change)
    live = _reachable(tracer)
    operands = {value: _operands(value) for value in live}
    shapes = {value: _label(value) for value in live}
    features: dict[int, int] = {}
    for _ in range(DEPTHS):
        shapes = {value: _shape(value, parts, shapes) for value, parts in operands.items()}
        for value, line in live.items():
            if value.operands or value.changes:
                features.setdefault(shapes[value], line)
    return features


def _origins(container: Value, tracer: Tracer) -> Iterator[Value]:
    waiting, seen = [container], {container}
    while waiting:
        value = waiting.pop()
        tracer.spend(1)
        is_view = value.kind in (WHEN, *_VIEWS) or value.kind[0] == "." != value.kind[-1] != ")"
        sources = value.operands if value.kind == EITHER else value.operands[:is_view]
        if not sources:
            yield value
        waiting += [each for each in sources if each not in seen]
        seen.update(sources)


def _reachable(tracer: Tracer) -> dict[Value, int]:
    """With the line of each, which for a value that has none is that of its user."""
    lines = {output: output.line for output in tracer.outputs}
    waiting, guards = list(lines), set()
    while waiting:
        value = waiting.pop()
        if value.kind == EITHER:
            value.operands = _assignments(value, tracer)
        needed, guard = [*map(_settled, value.operands), *value.changes], value.guard
        while guard and guard not in guards:
            guards.add(guard)
            needed.append(guard.test)
            guard = guard.outer
        for each in needed:
            if each not in lines:
                lines[each] = each.line or lines[value]
                waiting.append(each)
    return lines


def _assignments(choice: Value, tracer: Tracer) -> list[Value]:
    """Those that it can come from, however many loops and copies lie between."""
    waiting, seen, found = list(choice.operands), {choice}, []
    while waiting:
        assignment = waiting.pop()
        tracer.spend(1)
        if assignment not in seen:
            source = assignment.operands[0]
            if source.kind != EITHER or (assignment.guard and source is not choice):
                found.append(assignment)
            elif source not in seen:
                waiting += source.operands
                seen.add(source)
            seen.add(assignment)
    return found


def _settled(value: Value) -> Value:
    """A variable that a loop turns out not to change is simply its one value."""
    if value.kind == EITHER:
        others = {each for each in value.operands if each.operands[0] is not value}
        if len(others) == 1 and (only := others.pop().operands[0]).kind != EITHER:
            return only
    return value


def _operands(value: Value) -> list[Value]:
    return [_settled(each) for each in value.operands]


def _label(value: Value) -> int:
    detail = value.detail
    if value.kind == CONSTANT:  # 100 and 100.0 are alike, and None has no steady hash
        return hash((CONSTANT, detail if isinstance(detail, str | int | float) else repr(detail)))
    return hash((value.kind, detail if isinstance(detail, str) else ""))


def _shape(value: Value, operands: list[Value], shapes: dict[Value, int]) -> int:
    parts = [shapes[each] for each in operands]
    if value.kind in UNORDERED:
        parts = sorted(set(parts))
    return hash((_label(value), *parts, *sorted({shapes[each] for each in value.changes})))
