"""Recognises PySpark code that was written as if Spark did everything at once, in the driver."""

from core.results.report import Finding
from worker.kinds.program.diagnosis.wording import as_code
from worker.kinds.spark.diagnosis.case import Note, SparkCase, at
from worker.kinds.spark.diagnosis.hints import hint

_LINES_TRIED = 4


def captured_late(case: SparkCase) -> Finding | None:
    note = _needed(case, "bind-early", case.notes("set-later"))
    return hint("captured-late", note.place, name=as_code(note["name"])) if note else None


def result_unused(case: SparkCase) -> Finding | None:
    note = _needed(case, "keep-result", case.notes("unused"))
    return hint("result-unused", note.place, name=as_code(note["name"])) if note else None


def changed_in_a_task(case: SparkCase) -> Finding | None:
    """Runs the functions that could change a variable in the driver, and sees that one does."""
    suspects = case.notes("may-change-state")
    if not suspects:
        return None
    judged = case.judged_with(*at("in-driver", suspects))
    changes = case.notes("changed", judged) if judged.passed else []
    # Running in the driver mends other mistakes too, so only a line that changes something counts.
    note = _needed(case, "in-driver", changes)
    return hint("changed-in-a-task", note.place, name=as_code(note["name"])) if note else None


def _needed(case: SparkCase, experiment: str, notes: list[Note]) -> Note | None:
    """Finds a line without whose repair the answer is wrong, and with which it can be right."""
    notes = notes[-_LINES_TRIED:]
    for note in notes:
        if case.judged_with(*at(experiment, [note])).passed:
            return note
    if len(notes) < 2 or not case.judged_with(*at(experiment, notes)).passed:
        return None
    for note in notes:
        others = [each for each in notes if each is not note]
        if len(others) == 1 or not case.judged_with(*at(experiment, others)).passed:
            return note
    return None
