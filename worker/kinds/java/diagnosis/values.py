"""Finds wrong beliefs about what Hadoop hands a task, by making each of them true in turn."""

import re

from core.results.report import Finding
from worker.kinds.java.diagnosis.case import ReproducedCase, TaskClass
from worker.kinds.java.diagnosis.hints import class_named, hint
from worker.kinds.java.schedules import ORDERS, experiment, in_order
from worker.kinds.program.diagnosis.places import NOWHERE, Code, Place, sole

# By phase and part. The names are those of `Watching.Change`.
_COPIES = {
    ("reduce", "value"): "COPY_REDUCE_VALUES",
    ("reduce", "key"): "COPY_REDUCE_KEYS",
    ("map", "value"): "COPY_MAP_VALUES",
}
_VARIABLE = r"(?:final\s+)?[\w.]+\s+(\w+)"
# What declares the variables that hold the reused objects.
_DECLARATIONS = {
    ("reduce", "value"): (
        rf"\bfor\s*\(\s*{_VARIABLE}\s*:\s*VALUES\s*\)",
        r"\b(\w+)\s*=\s*\w+\.next\(\)\s*;",
    ),
    ("reduce", "key"): (rf"\bvoid\s+reduce\s*\(\s*{_VARIABLE}",),
    ("map", "value"): (rf"\bvoid\s+map\s*\(\s*[^,()]{{1,80}},\s*{_VARIABLE}",),
}
_VALUES_PARAMETER = re.compile(r"\bIterable\s*<[^<>]{1,80}>\s*(\w+)")
_MOST_VARIABLES = 10
_LONGEST_LINE_NUMBER = 7


def values_read_twice(case: ReproducedCase) -> Finding | None:
    """Lets a reducer read its values again, if it was seen to try."""
    places = []
    for record in case.trace.records("second-loop"):
        line = record.get("line", "")
        if line.isdecimal() and len(line) <= _LONGEST_LINE_NUMBER:
            places.append(case.sources.line_in_class(record.get("name", ""), int(line)))
    place = next(filter(None, places), None)
    if place and case.is_right_with(experiment("Watching", changes="REPLAY_VALUES")):
        return hint("values-read-twice", place)
    return None


def reused_object(case: ReproducedCase) -> Finding | None:
    """Gives tasks a new object for each record, and then finds which task needs that."""
    everything = ",".join(_COPIES.values())
    # A secondary sort may rightly rely on its key changing as the values go by.
    values_only = ",".join(change for (_, part), change in _COPIES.items() if part == "value")
    if not case.task_classes or not any(
        case.is_right_with(experiment("Watching", changes=changes))
        for changes in (everything, values_only)
    ):
        return None
    for (phase, part), change in _COPIES.items():
        for name, tasks in _by_configured_class(case, phase).items():
            if case.is_right_with(experiment("Watching", changes=change, only=name)):
                who = class_named(tasks[0].name) if len(tasks) == 1 else "each mapper"
                return hint("reused-object", _place(case, tasks, part), name=who, part=part)
    return hint("reused-object", name="each mapper and reducer", part="key and value")


def value_order(case: ReproducedCase) -> Finding | None:
    """Looks for an order of values in which a wrong answer comes right."""
    if not any(job.reducers for job in case.trace.jobs):
        return None
    for order, words in ORDERS.items():
        if case.is_right_with(*in_order(order)):
            return hint("value-order", order=words)
    return None


def _by_configured_class(case: ReproducedCase, phase: str) -> dict[str, list[TaskClass]]:
    """Groups task classes by the class that their job names. With several inputs, one is shared."""
    groups: dict[str, dict[str, TaskClass]] = {}
    for job in case.trace.jobs:
        configured = job.classes.get("mapper" if phase == "map" else "reducer", "")
        for task in case.classes_of(job, phase):
            groups.setdefault(configured, {})[task.name] = task
    return {name: list(tasks.values()) for name, tasks in groups.items()}


def _place(case: ReproducedCase, tasks: list[TaskClass], part: str) -> Place:
    """Finds the one line that keeps the object, or else the method that is given it."""
    keeping = []
    for task in tasks:
        if code := case.sources.of_class(task.name):
            keeping += _lines_that_keep(code, task.phase, part)
    if place := sole(keeping):
        return place
    if len(tasks) == 1:
        return case.sources.class_place(tasks[0].name, tasks[0].phase)
    return NOWHERE


def _lines_that_keep(code: Code, phase: str, part: str) -> list[Place]:
    """Lists the lines that put the object itself into a collection, or into an older variable."""
    values = _VALUES_PARAMETER.search(code.text)
    variables: set[str] = set()
    for pattern in _DECLARATIONS[phase, part]:
        variables.update(
            re.findall(pattern.replace("VALUES", values[1] if values else ""), code.text)
        )
    places = []
    for name in sorted(variables)[:_MOST_VARIABLES]:
        stored = (
            rf"\.(?:add|put|offer|push)\w*\(\s*(?:{name}\s*[,)]|[^;]{{1,200}},\s*{name}\s*\)\s*;)"
        )
        declared = code.places(rf"\b(?!else\b)\w+[ \t]+\w+\s*=\s*{name}\s*;")
        assigned = code.places(rf"(?<![=!<>])=\s*{name}\s*;")
        places += code.places(stored) + [each for each in assigned if each not in declared]
    return places
