"""Recognises classes that Hadoop cannot call, make or copy as their author meant."""

import re

from core.results.report import Finding
from worker.kinds.java.diagnosis.case import ReproducedCase
from worker.kinds.java.diagnosis.hints import class_named, hint
from worker.kinds.java.diagnosis.places import method_place
from worker.kinds.program.diagnosis.wording import as_code

_PARAMETERS = {
    "map": "a key, a value and a `Context`",
    "reduce": "a key, an `Iterable` of values and a `Context`",
}
_NO_CONSTRUCTOR = re.compile(r"(?<![\w.$])([\w.$]+)\.<init>\(\)")


def overrides_nothing(case: ReproducedCase) -> Finding | None:
    """Finds a method that was meant to be `map` or `reduce`, and that nothing calls."""
    for task in case.task_classes:
        code = case.sources.of_class(task.name)
        if not task.near_miss or code is None:
            continue
        # A helper has a second mention: where it is called.
        mentions = re.findall(rf"(?<![\w.]){re.escape(task.near_miss)}\s*\(", code.text)
        if len(mentions) == 1:
            return hint(
                "overrides-nothing",
                method_place(code, task.near_miss),
                method=as_code(task.near_miss),
                name=class_named(task.name),
                phase=task.phase,
                parameters=_PARAMETERS[task.phase],
            )
    return None


def no_empty_constructor(case: ReproducedCase) -> Finding | None:
    """Finds in the exception a class of the program's that Hadoop could not make."""
    for cause in case.causes:
        found = _NO_CONSTRUCTOR.search(cause.message)
        is_missing = "NoSuchMethodException" in cause.type + cause.message
        if not (found and is_missing and case.sources.has_class(found[1])):
            continue
        name = found[1]
        code = case.sources.of_class(name)
        if code is None:
            return None
        outer = case.sources.of_class(name.rpartition("$")[0]) if "$" in name else None
        short = re.escape(name.rpartition("$")[2])
        is_inner = outer and not outer.places(rf"\bstatic\s+(?:\w+\s+){{0,2}}class\s+{short}\b")
        wording = "no-empty-constructor/inner" if is_inner else "no-empty-constructor"
        return hint(wording, code.start, name=class_named(name))
    return None


def out_of_step(case: ReproducedCase) -> Finding | None:
    """Finds a writable that did not survive being written and read back."""
    return _round_trip_hint(case, ("reads-more", "reads-otherwise"))


def unread_bytes(case: ReproducedCase) -> Finding | None:
    """Finds a writable that reads less than it wrote. That is harmless if nobody needs the rest."""
    return _round_trip_hint(case, ("reads-less",))


def _round_trip_hint(case: ReproducedCase, mistakes: tuple[str, ...]) -> Finding | None:
    for record in case.trace.records("out-of-step"):
        name = record.get("name", "")
        if case.sources.has_class(name) and record.get("fault") in mistakes:
            place = case.sources.class_place(name, "readFields")
            return hint(f"writable-out-of-step/{record['fault']}", place, name=class_named(name))
    return None
