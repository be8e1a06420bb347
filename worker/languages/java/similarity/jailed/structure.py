"""Features of a program's normal form: the shape, to several depths, of each value that matters."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from worker.languages.jailed.features import NamedPart

from .classes import OwnClass
from .library import VIEWS
from .statements import Tracer
from .values import ASSIGNMENT, EACH, GUARD, ITEM, LOGIC, MEMBER, UNORDERED, VARIABLE, Value

DEPTHS = 3
MOST_PARTS = 30
_LONGEST_CHAIN = 100


def structure_of(tracer: Tracer) -> tuple[dict[int, int], list[NamedPart]]:
    """Gives the line of each feature, and the features of each class that is a part of the work.

    Only what reaches the output counts, so dead code and a driver's setting up have none.
    """
    for container, change in tracer.changes:
        for origin in _origins(container):
            origin.changes.append(change)
    live = _reachable(tracer.outputs)
    shaped = [value for value in live if value.operation not in (GUARD, ASSIGNMENT)]
    operands = {value: _operands(value) for value in shaped if _settled(value) is value}
    shapes = {value: _label(value) for value in operands}
    features: dict[int, int] = {}
    of_value: dict[Value, list[int]] = defaultdict(list)
    for _ in range(DEPTHS):
        shapes = {value: _shape(value, own, shapes) for value, own in operands.items()}
        for value, shape in shapes.items():
            if (value.operands or value.changes) and value.operation != LOGIC:
                features.setdefault(shape, live[value])
                of_value[value].append(shape)
    return features, _parts(live, of_value)


def _parts(live: Iterable[Value], of_value: Mapping[Value, list[int]]) -> list[NamedPart]:
    """Gives each mapper, reducer, writable and driver its features, with those of its helpers."""
    owned: dict[OwnClass, list[Value]] = defaultdict(list)
    for value in live:
        own = value.owner
        is_output_of_driver = own and value.operation == GUARD and "main" in own.methods
        if own and (own.is_framework_class or is_output_of_driver):
            owned[own].append(value)
    parts: list[NamedPart] = []
    for own in sorted(owned, key=lambda each: -len(owned[each]))[:MOST_PARTS]:
        values = _reachable(owned[own], within=own)
        if features := {shape for value in values for shape in of_value.get(value, ())}:
            parts.append((own.name[:100], own.line, features))
    return parts


def _reachable(starts: list[Value], within: OwnClass | None = None) -> dict[Value, int]:
    """Finds the values that some depend on, each with its line or else its user's.

    With `within`, it stops at any other class that the framework calls.
    """
    lines = {value: value.line for value in starts}
    waiting = list(lines)
    while waiting:
        value = waiting.pop()
        for each in (*value.operands, *value.changes, value.guard):
            if each is None or each in lines:
                continue
            own = each.owner
            if not (within and own and own is not within and own.is_framework_class):
                lines[each] = each.line or lines[value]
                waiting.append(each)
    return lines


def _origins(container: Value) -> Iterator[Value]:
    """Finds the values that a store into `container` may land in."""
    found = [container]
    for value in found:  # it grows as it is walked
        sources = _taken_from(value)
        if not sources:
            yield value
        elif len(found) < _LONGEST_CHAIN:
            found += [each for each in dict.fromkeys(sources) if each not in found]


def _taken_from(value: Value) -> list[Value]:
    """Lists the values of which this one is a choice, a piece or a field."""
    if value.operation == VARIABLE:
        return [assignment.operands[0] for assignment in value.operands]
    if value.operation == MEMBER:
        return value.operands[-1:]
    is_view = value.operation in (ITEM, EACH) or value.operation in VIEWS
    return value.operands[:1] if is_view else []


def _settled(value: Value) -> Value:
    """Gives what a variable holds if it is assigned only once, as a temporary is."""
    settled = value
    for _ in range(_LONGEST_CHAIN):
        if settled.operation != VARIABLE or len(settled.operands) != 1:
            return settled
        settled = settled.operands[0].operands[0]
    return value


def _operands(value: Value) -> list[Value]:
    operands = _taken_from(value) if value.operation == VARIABLE else value.operands
    return [_settled(each) for each in operands]


def _label(value: Value) -> int:
    """Hashes a value by itself, without its operands."""
    return hash((value.operation, value.detail))


def _shape(value: Value, operands: list[Value], shapes: Mapping[Value, int]) -> int:
    """Hashes a value one level deeper, from the shapes of its operands and its changes."""
    pieces = [shapes[each] for each in operands]
    if value.operation in UNORDERED:
        pieces = sorted(set(pieces))
    return hash((_label(value), *pieces, *sorted({shapes[each] for each in value.changes})))
