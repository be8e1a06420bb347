"""Recognises the mistakes that a Spark program's exception gives away."""

import re

from core.results.report import Finding
from sandbox.spark.reply import PythonError
from worker.kinds.program.diagnosis import paths
from worker.kinds.program.diagnosis.places import NOWHERE
from worker.kinds.program.diagnosis.wording import as_code
from worker.kinds.spark.diagnosis.case import SparkCase
from worker.kinds.spark.diagnosis.hints import hint

_DRIVER_ONLY = re.compile(
    r"SPARK-5063|ONLY_VALID_ON_DRIVER|This RDD lacks a SparkContext"
    r"|SparkContext should only be created and accessed on the driver"
    r"|NotSerializableException: org\.apache\.spark\.(?:api\.java\.Java)?SparkContext\b"
)
_SORTS = {
    "context": "the SparkContext",
    "session": "the session",
    "rdd": "an RDD",
    "dataframe": "a DataFrame",
    "holder": "an object that holds the session, the context, an RDD or a DataFrame",
}
_ALSO_IN_SPARK = (
    "abs",
    "ascii",
    "bin",
    "filter",
    "hash",
    "hex",
    "max",
    "min",
    "pow",
    "round",
    "sum",
)
_FUNCTIONS_IMPORT = r"\bfrom\s+pyspark\.sql\.functions\s+import\s++(?:\*|\(?[\w\s,]{0,2000}?\b%s\b)"


def own_path(case: SparkCase) -> Finding | None:
    stages = [stage for job in case.reply.jobs for stage in job.stages]
    has_written = any(stage.output_records for stage in stages)
    return paths.own_path(case, case.exceptions, has_written)


def spark_in_a_task(case: SparkCase) -> Finding | None:
    """Finds the variable that could not be sent to a task, or else goes by Spark's own error."""
    if not case.has_crashed:
        return None
    said = " ".join(f"{name}: {message}" for name, message in case.exceptions)
    is_unsendable = "PicklingError" in said
    notes = [note for note in case.notes("driver-only") if note["sort"] in _SORTS]
    if notes and is_unsendable:
        note = notes[0]
        name = as_code(note["name"])
        return hint("spark-in-a-task/named", note.place, name=name, sort=_SORTS[note["sort"]])
    if _DRIVER_ONLY.search(said):
        # A function is sent when an action runs it, which may be far from where it was written.
        return hint("spark-in-a-task", NOWHERE if is_unsendable else case.crash_place)
    return None


def hidden_builtin(case: SparkCase) -> Finding | None:
    """Finds a `sum`, say, that is Spark's where Python's was meant, or the reverse."""
    error = case.reply.task_error or case.reply.error
    place = case.crash_place
    if error is None or place.file is None:
        return None
    is_in_a_task = case.reply.task_error is not None
    for name in _ALSO_IN_SPARK:
        if not re.search(rf"(?<![\w.]){name}\s*\(", case.sources.line_at(place)):
            continue
        imports = case.sources.codes[place.file].places(_FUNCTIONS_IMPORT % name)
        if imports and _is_raised_by(name, error) and (is_in_a_task or "TypeError" in error.type):
            line = case.sources.words_for(imports[0])
            return hint("hidden-builtin", place, name=f"`{name}`", line=line)
        if (
            not imports
            and name in ("max", "min", "sum")
            and "Column is not iterable" in error.message
        ):
            return hint("hidden-builtin/meant", place, name=f"`{name}`")
    return None


def _is_raised_by(name: str, error: PythonError) -> bool:
    """Whether Spark's function of this name failed, or refused its arguments."""
    frames = [frame for frame in error.frames if not frame.is_own and "/sql/" in frame.file]
    return any(frame.function == name for frame in frames) or error.message.startswith(f"{name}() ")
