"""Turns calls into values. One of the program's own methods is followed, as if written in place."""

from collections.abc import Sequence

from tree_sitter import Node

from . import library, spark
from .classes import CONSTRUCTOR, Method
from .scopes import Scopes
from .values import EITHER, EMPTY, MEMBER, NAME, OWN, VARIABLE, Value

_MOST_TARGETS = 5


def call(at: Scopes, node: Node, name: str, receiver: Value | None, given: list[Value]) -> Value:
    """Gives the value of a call, and notes what it stores or writes."""
    if receiver and receiver.type in library.BOILERPLATE_TYPES:
        return Value(NAME, detail="boilerplate")
    if methods := own_methods(at, name, receiver, len(given)):
        result = follow(at, methods, given)
        if receiver is None or receiver.operation == OWN:
            return result
        member = at.value(MEMBER, node, receiver, result)
        member.type = result.type
        return member
    if at.classes.is_on_spark and (known := spark.call(at, node, name, receiver, given)):
        return known
    if receiver is None or receiver.operation == NAME:
        return _static_call(at, node, name, receiver.detail if receiver else "", given)

    value = at.value(f"{name}()", node, receiver, *given)
    is_reused = receiver.operation == VARIABLE and receiver.type in library.WRITABLES
    if is_reused and name == "set":
        receiver.assign(at.value(f"new {receiver.type}", node, *given), at.guard)
    elif name.startswith(library.OUTPUTS) or (name == "collect" and len(given) == 2):
        at.output(value)
    elif name.startswith(library.CHANGES) and not _is_about_text(name, given):
        at.change(receiver, at.value(f"{name}()", node, *given))
    return value


def _is_about_text(name: str, given: Sequence[Value]) -> bool:
    """Whether this is a string's `replaceAll`, which unlike a list's changes nothing."""
    return name == "replaceAll" and len(given) == 2


def _static_call(at: Scopes, node: Node, name: str, on: str, given: list[Value]) -> Value:
    """Leaves the class out of the call's shape, since a static import would."""
    name = library.SAME_AS.get(f"{on}.{name}", name)
    value = at.value(f"{name}()", node, *given)
    if name.startswith("print"):
        # What a task prints is never its answer, and what a driver prints once is progress.
        if on == "out" and at.loops and not at.owner.is_task:
            at.output(value)
    elif name.startswith(library.OUTPUTS):
        at.output(value)
    elif name in library.CHANGES_ARGUMENT and given:
        at.change(given[0], at.value(f"{name}()", node, *given[1:]))
    return value


def construct(at: Scopes, node: Node, type_name: str, given: list[Value]) -> Value:
    """Gives the value of `new`."""
    if type_name in library.BOILERPLATE_TYPES:
        return Value(NAME, detail="boilerplate", type=type_name)
    if session := spark.session(type_name):
        return session
    if type_name in library.WRITABLES and not given:
        return Value(EMPTY, type=type_name)
    own = at.classes.named(type_name, at.owner)
    if own:
        follow(at, _taking(own.methods.get(CONSTRUCTOR, []), len(given)), given)
    value = at.value("new" if own else f"new {type_name}", node, *given)
    value.type = own or type_name
    return value


def own_methods(at: Scopes, name: str, receiver: Value | None, count: int | None) -> list[Method]:
    """Finds the program's methods that a call with `count` arguments may mean."""
    named = _taking(at.classes.methods.get(name, []), count)
    if not named:
        return []
    own = at.class_of(receiver) if receiver else None
    if receiver is None or own:
        in_view = at.classes.lineage(own) if own else at.classes.in_view_from(at.owner)
        for each in in_view:
            if found := _taking(each.methods.get(name, []), count):
                return found
    elif receiver.type or receiver.operation == NAME:
        return []
    is_doubtful = name in library.USUAL_METHODS or len(named) > _MOST_TARGETS
    return [] if is_doubtful else named


def _taking(methods: Sequence[Method], count: int | None) -> list[Method]:
    return [each for each in methods if count in (None, len(each.parameters))]


def follow(at: Scopes, methods: Sequence[Method], given: Sequence[Value]) -> Value:
    """Passes arguments to some of the program's methods, and gives what they return."""
    for method in methods:
        at.reached[method] = None
        method.guard.operands.append(at.guard)
        for parameter, argument in zip(method.parameters, given, strict=False):
            parameter.assign(argument, None)
    results = [method.result for method in methods]
    return results[0] if len(results) == 1 else Value(EITHER, results)


def member(at: Scopes, node: Node, name: str, receiver: Value) -> tuple[Value, Value | None]:
    """Gives the value of `receiver.name`, and the field if it is one of the program's."""
    found = None
    if own := at.class_of(receiver):
        fields = (each.fields.get(name) for each in at.classes.lineage(own))
        found = next(filter(None, fields), None)
    elif receiver.operation != NAME and name != "length":
        named = at.classes.fields.get(name, [])
        found = named[0] if len(named) == 1 else None
    if receiver.operation in (NAME, OWN):
        return found or at.class_named(name), found
    if found is None:
        return at.value("length" if name == "length" else MEMBER, node, receiver), None
    value = at.value(MEMBER, node, receiver, found)
    value.type = found.type
    return value, found
