"""The figures behind an assignment's charts."""

import math
from collections import Counter
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy.orm import Session

from core.course.enrolled import enrolled_student_ids
from core.course.markbook import Mark, Markbook, total
from core.course.points import dataset_ids
from core.db.assignments import Item

BANDS = 10
MAX_BARS = 30
# Keeps a total that is exactly on the edge of a band from being rounded into the one below.
_ROUNDING_SLACK = 1e-9


@dataclass(frozen=True)
class Charts:
    """The figures of one assignment. Each dict is a chart, by the labels of its bars."""

    students: int
    scores: dict[str, int]
    """How many students fall in each tenth of the points."""
    passes: dict[tuple[str, str], int]
    """How many students' counted submission passes each problem's dataset."""
    uploads: dict[str, int]
    """How many submissions came in on each day."""


def charts_of(db: Session, book: Markbook) -> Charts:
    """Works out an assignment's charts, from the marks of the students who are enrolled."""
    enrolled = enrolled_student_ids(book.assignment.course_id)
    marks_by_student = [book.marks(user_id) for user_id in db.scalars(enrolled).all()]
    return Charts(
        students=len(marks_by_student),
        scores=_scores(book, marks_by_student),
        passes=_passes(book, marks_by_student),
        uploads=_uploads(book),
    )


def _scores(book: Markbook, marks_by_student: list[list[Mark]]) -> dict[str, int]:
    """Counts the students in each band. A bonus or a deduction stays in the outermost one."""
    out_of = book.out_of()
    bands: Counter[int] = Counter()
    for marks in marks_by_student:
        points = total(marks)
        if points is not None and out_of:
            band = int(BANDS * points / out_of + _ROUNDING_SLACK)
            bands[max(0, min(BANDS - 1, band))] += 1
    return {f"{100 * band // BANDS}%": bands[band] for band in range(BANDS)}


def _passes(book: Markbook, marks_by_student: list[list[Mark]]) -> dict[tuple[str, str], int]:
    """Counts the students who pass each dataset, by its problem's title and its own name."""
    # Many students have the same result, whose datasets are then looked up once.
    results: Counter[tuple[Item, int, str]] = Counter()
    for marks in marks_by_student:
        for item, mark in zip(book.items, marks, strict=True):
            if mark.counted:
                results[item, mark.counted.version_id, mark.counted.passed] += 1
    titles = {item: item.problem.current.title for item in book.items}
    passes = {(titles[item], name): 0 for item in book.items for name in book.worth(item)}
    for (item, version_id, passed), count in results.items():
        for name in _by_present_names(item, version_id, passed.split()):
            passes[titles[item], name] += count
    return passes


def _by_present_names(item: Item, version_id: int, names: list[str]) -> list[str]:
    """Gives today's names of these datasets of that version, if the problem still has them."""
    version = next(each for each in item.problem.published if each.id == version_id)
    ids_then = dataset_ids(version)
    ids = {ids_then.get(name) for name in names}
    return [name for name, own in dataset_ids(item.problem.current).items() if own in ids]


def _uploads(book: Markbook) -> dict[str, int]:
    """Counts submissions by day, or over a long term by a few days at a time."""
    days = book.uploads_by_day()
    if not days:
        return {}
    first_day = min(days)
    span = (max(days) - first_day).days + 1
    days_per_bar = math.ceil(span / MAX_BARS)
    bars = {}
    for offset in range(0, span, days_per_bar):
        start = first_day + timedelta(days=offset)
        covered = [start + timedelta(days=later) for later in range(days_per_bar)]
        bars[f"{start.day} {start:%b}"] = sum(days[day] for day in covered)
    return bars
