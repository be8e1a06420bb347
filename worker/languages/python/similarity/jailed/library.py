"""What calls into the standard library mean, where several mean the same."""

from collections.abc import Mapping, Sequence

from .text import by_format, field, is_string, joined, text
from .values import LIST, Value, constant, item

NAME = "name"
# These methods change their object.
CHANGERS = {
    "add",
    "append",
    "appendleft",
    "clear",
    "discard",
    "extend",
    "extendleft",
    "insert",
    "pop",
    "popleft",
    "remove",
    "reverse",
    "setdefault",
    "sort",
    "subtract",
    "update",
}
# These change their first argument.
CHANGING_FUNCTIONS = {
    "bisect.insort",
    "bisect.insort_left",
    "bisect.insort_right",
    "heapq.heapify",
    "heapq.heappop",
    "heapq.heappush",
    "heapq.heappushpop",
    "heapq.heapreplace",
}
EXITS = ("exit", "quit", "sys.exit")


def outside(name: str) -> Value:
    """Gives the value of a built-in, or of something imported, by its full name."""
    return Value(NAME, detail=name)


def attribute(owner: Value, name: str) -> Value:
    return (
        outside(f"{owner.detail}.{name}") if owner.operation == NAME else Value(f".{name}", owner)
    )


def element(source: Value) -> Value:
    """Gives the value that each round of a loop over `source` takes."""
    if source.operation == ".items()":
        key = Value("each", source.operands[0])
        return Value(LIST, key, item(source.operands[0], key), detail=tuple)
    if source.operation == "enumerate()" and source.operands:
        return Value(LIST, Value("position"), element(source.operands[0]), detail=tuple)
    return Value("each", source)


def printed(called: Value, given: Sequence[Value], named: Mapping[str, Value]) -> Value | None:
    """Gives what a call writes, unless it writes nothing or only a remark on stderr."""
    name = called.detail if called.operation == NAME else called.operation
    if any(each.detail == "sys.stderr" for each in (*given, *named.values())):
        return None
    if name == "json.dump" and given:
        options = {key: each for key, each in named.items() if key != "fp"}
        return text([result(outside("json.dumps"), given[:1], options)])
    if name in ("print", "pprint.pprint"):
        line = joined(named.get("sep") or constant(" "), given)
        return text([line, named.get("end") or constant("\n")])
    is_write = name.endswith((".write", ".writelines", ".writerow", ".writerows"))
    return text(given) if is_write and not name.startswith("sys.stderr") else None


def result(called: Value, given: Sequence[Value], named: Mapping[str, Value]) -> Value:
    """Gives what a call returns, in one shape for calls that mean the same."""
    if called.operation == NAME:
        name = called.detail
        arguments = list(given)
    else:
        name = called.operation
        arguments = [*called.operands, *given]
    match name, arguments:
        case "sys.stdin.readlines", []:
            return outside("sys.stdin")
        case ".keys" | "bool" | "iter", [same]:
            return same
        case "str" | "repr", [value]:
            return text([value])
        case "format", [value, specification] if is_string(specification):
            return text([field(value, specification.detail)])
        case "list" | "tuple", []:
            return Value(LIST)
        case "dict", [] if not named:
            return Value("{")
        case "len", [value] if is_string(value):
            return constant(len(value.detail))
        case ".join", [separator, parts] if parts.operation == LIST and parts.operands:
            return joined(separator, parts.operands)
        case ".format", [template, *values] if is_string(template):
            return by_format(template.detail, values, named)
    return Value(f"{name}()", *arguments, *(named[key] for key in sorted(named)))
