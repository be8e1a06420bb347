"""What calls into the standard library mean, where several mean the same."""

from collections.abc import Mapping, Sequence

from .text import by_format, field, is_string, joined, text
from .values import LIST, Value, constant, item

NAME = "name"
CHANGERS = frozenset(
    ("append", "add", "extend", "insert", "update", "setdefault", "sort", "reverse", "clear")
) | {"pop", "remove", "discard", "appendleft", "extendleft", "popleft", "subtract"}
# These change their first argument.
CHANGING_FUNCTIONS = frozenset(
    f"heapq.heap{ending}" for ending in ("push", "pop", "pushpop", "replace", "ify")
) | {"bisect.insort", "bisect.insort_left", "bisect.insort_right"}
EXITS = ("exit", "quit", "sys.exit")


def outside(name: str) -> Value:
    """A built-in, or something imported, by its full name."""
    return Value(NAME, detail=name)


def attribute(owner: Value, name: str) -> Value:
    return outside(f"{owner.detail}.{name}") if owner.kind == NAME else Value(f".{name}", owner)


def element(source: Value) -> Value:
    """What a loop over it takes each time."""
    if source.kind == ".items()":
        key = Value("each", source.operands[0])
        return Value(LIST, key, item(source.operands[0], key), detail=tuple)
    if source.kind == "enumerate()" and source.operands:
        return Value(LIST, Value("position"), element(source.operands[0]), detail=tuple)
    return Value("each", source)


def printed(called: Value, given: Sequence[Value], named: Mapping[str, Value]) -> Value | None:
    """What the call writes, unless it writes nothing or only a remark on stderr."""
    name = called.detail if called.kind == NAME else called.kind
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
    if called.kind == NAME:
        name, arguments = called.detail, list(given)
    else:
        name, arguments = called.kind, [*called.operands, *given]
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
        case ".join", [separator, parts] if parts.kind == LIST and parts.operands:
            return joined(separator, parts.operands)
        case ".format", [template, *values] if is_string(template):
            return by_format(template.detail, values, named)
    return Value(f"{name}()", *arguments, *(named[key] for key in sorted(named)))
