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
    tracer_type: type[Tracer] = Tracer,
) -> dict[int, int]:
    """Gives the line of each feature. Only what reaches the output counts, so dead code has none.

    The functions of a file that `is_imported` count where they are called, and not here.
    """
    tracer = tracer_type(tree, modules)
    if keep_unused or not (tracer.outputs or is_imported):
        tracer.call_the_rest()
    for container, change in tracer.changes:
        for origin in _origins(container, tracer):
            origin.changes.append(change)
    live = _reachable(tracer)
    labels = {value: _label(value) for value in live}
    inner = {value: _operands(value) for value in live if value.operands or value.changes}
    leaves = {value: hash((label,)) for value, label in labels.items() if value not in inner}
    shapes = labels
    features: dict[int, int] = {}
    for _ in range(DEPTHS):
        deeper = {value: _shape(value, labels[value], own, shapes) for value, own in inner.items()}
        for value, shape in deeper.items():
            features.setdefault(shape, live[value])
        shapes = leaves | deeper
    return features


def _origins(container: Value, tracer: Tracer) -> Iterator[Value]:
    """Finds the values that a store into `container` may land in."""
    waiting = [container]
    seen = {container}
    while waiting:
        value = waiting.pop()
        tracer.spend(1)
        sources = _taken_from(value)
        if not sources:
            yield value
        waiting += [each for each in sources if each not in seen]
        seen.update(sources)


def _taken_from(value: Value) -> list[Value]:
    """Lists the values of which this one is a choice, a part or an attribute."""
    if value.operation == EITHER:
        return value.operands
    is_attribute = value.operation.startswith(".") and not value.operation.endswith((".", ")"))
    if value.operation == WHEN or value.operation in _VIEWS or is_attribute:
        return value.operands[:1]
    return []


def _reachable(tracer: Tracer) -> dict[Value, int]:
    """Finds the values that the output depends on, each with its line or else its user's."""
    lines = {output: output.line for output in tracer.outputs}
    waiting = list(lines)
    guards = set()
    while waiting:
        value = waiting.pop()
        if value.operation == EITHER:
            value.operands = _assignments(value, tracer)
        needed = [*map(_settled, value.operands), *value.changes]
        guard = value.guard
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
    """Finds the assignments that a value can come from, through any loops and copies."""
    waiting = list(choice.operands)
    seen = {choice}
    found = []
    while waiting:
        assignment = waiting.pop()
        tracer.spend(1)
        if assignment not in seen:
            source = assignment.operands[0]
            if source.operation != EITHER or (assignment.guard and source is not choice):
                found.append(assignment)
            elif source not in seen:
                waiting += source.operands
                seen.add(source)
            seen.add(assignment)
    return found


def _settled(value: Value) -> Value:
    """Gives the one value of a variable that a loop turns out not to change, or else `value`."""
    if value.operation == EITHER:
        others = {each for each in value.operands if each.operands[0] is not value}
        if len(others) == 1:
            only = others.pop().operands[0]
            if only.operation != EITHER:
                return only
    return value


def _operands(value: Value) -> list[Value]:
    return [_settled(each) for each in value.operands]


def _label(value: Value) -> int:
    """Hashes a value by itself, without its operands."""
    detail = value.detail
    if value.operation == CONSTANT:  # 100 and 100.0 are alike, and None has no steady hash
        return hash((CONSTANT, detail if isinstance(detail, str | int | float) else repr(detail)))
    return hash((value.operation, detail if isinstance(detail, str) else ""))


def _shape(value: Value, label: int, operands: list[Value], shapes: dict[Value, int]) -> int:
    """Hashes a value one level deeper, from the shapes of its operands and its changes."""
    parts = [shapes[each] for each in operands]
    if value.operation in UNORDERED:
        parts = sorted(set(parts))
    if value.changes:
        parts += sorted({shapes[each] for each in value.changes})
    return hash((label, *parts))
