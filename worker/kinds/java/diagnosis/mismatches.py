"""Recognises, by its exception, a job whose parts disagree about the class of keys or values."""

import re

from core.results.report import Finding
from sandbox.java.trace import JobTrace
from sandbox.jvm.thrown import Cause
from worker.kinds.java.diagnosis.case import ReproducedCase
from worker.kinds.java.diagnosis.combiners import reducer_hint
from worker.kinds.java.diagnosis.hints import class_named, hint
from worker.kinds.program.diagnosis.places import NOWHERE, Place

_FROM_MAP = re.compile(r"Type mismatch in (key|value) from map: expected (\S+), received (\S+)")
_WRONG_CLASS = re.compile(r"wrong (key|value) class: (?:class )?(\S+) is not class (\S+)")
_CAST = re.compile(r"class (\S+) cannot be cast to class (\S+)")
_DEFAULTS = {"key": "org.apache.hadoop.io.LongWritable", "value": "org.apache.hadoop.io.Text"}
_HADOOPS_MAPPER = "org.apache.hadoop.mapreduce.Mapper"


def type_mismatch(case: ReproducedCase) -> Finding | None:
    """Explains each of the exceptions that such a job can end in."""
    job = case.crashed_job
    if job is None:
        return None
    for cause in case.causes:
        for explain in (_written_by_mapper, _written_later, _taken, _unwritable):
            if finding := explain(case, job, cause):
                return finding
    return None


def _written_by_mapper(case: ReproducedCase, job: JobTrace, cause: Cause) -> Finding | None:
    found = _FROM_MAP.match(cause.message)
    if found is None:
        return None
    part, wanted, actual = found.groups()
    if "mapper" not in job.classes:
        return hint("type-mismatch/no-mapper", part=part, **_named(actual, wanted))
    place = _setting_at_fault(case, job, part, actual)
    return hint("type-mismatch/written", place, part=part, **_named(actual, wanted))


def _setting_at_fault(case: ReproducedCase, job: JobTrace, part: str, actual: str) -> Place:
    """Finds the driver's line, if the reducer sides with the mapper against it."""
    if not any(each.takes[part] == actual for each in case.classes_of(job, "reduce")):
        return NOWHERE
    # The output's class may be right as it is, so only the setting for the mapper's is blamed.
    setter = f"setMapOutput{part.capitalize()}Class"
    set_to = job.classes.get(f"map_{part}")
    return (case.sources.call_with_class(setter, set_to) if set_to else None) or NOWHERE


def _written_later(case: ReproducedCase, job: JobTrace, cause: Cause) -> Finding | None:
    found = _WRONG_CLASS.match(cause.message)
    if found is None or not cause.frames:
        return None
    part, actual, wanted = found.groups()
    evidence = {"part": part, **_named(actual, wanted)}
    if "SequenceFile" in cause.frames[0].class_name:
        return hint("type-mismatch/stored", **evidence)
    combiner = job.classes.get("combiner")
    if combiner is None:
        return None
    if combiner == job.classes.get("reducer"):
        return reducer_hint(case, "reducer-as-combiner/classes", combiner, **evidence)
    return hint("type-mismatch/combined", case.sources.class_place(combiner), **evidence)


def _taken(case: ReproducedCase, job: JobTrace, cause: Cause) -> Finding | None:
    """Explains a cast that the compiler added, where a task class takes in a key or a value."""
    found = _CAST.match(cause.message)
    if found is None or len(cause.frames) < 2:
        return None
    actual, wanted = found.groups()
    top, caller = cause.frames[:2]
    for task in case.classes_of(job, top.method):
        parts = [part for part, taken in task.takes.items() if taken == wanted]
        if task.phase == "map":
            is_input = bool(parts) and caller.class_name == _HADOOPS_MAPPER
        else:
            is_input = any(_map_output_class(job, part) == actual for part in parts)
        if task.name == top.class_name and is_input:
            return hint(
                "type-mismatch/taken",
                case.sources.class_place(task.name),
                name=class_named(task.name),
                giver="the job's input format" if task.phase == "map" else "the mapper",
                **_named(actual, wanted),
            )
    return None


def _unwritable(case: ReproducedCase, job: JobTrace, cause: Cause) -> Finding | None:
    """Explains a job that fails before any record, because Hadoop cannot sort or store a class."""
    if not cause.message.startswith("Initialization of all the collectors failed"):
        return None
    key = _map_output_class(job, "key")
    value = _map_output_class(job, "value")
    if cause.message.endswith((f"ClassCastException: class {key}", f"interface {key}")):
        actual = class_named(key, beside="" if case.sources.has_class(key) else key)
        wanted = "`WritableComparable`"
        return hint("type-mismatch/unwritable", part="key", actual=actual, wanted=wanted)
    if value.startswith("java."):
        actual = class_named(value)
        return hint("type-mismatch/unwritable", part="value", actual=actual, wanted="`Writable`")
    return None


def _map_output_class(job: JobTrace, part: str) -> str:
    return job.classes.get(f"map_{part}") or job.classes.get(f"output_{part}") or _DEFAULTS[part]


def _named(actual: str, wanted: str) -> dict[str, str]:
    return {"actual": class_named(actual, wanted), "wanted": class_named(wanted, actual)}
