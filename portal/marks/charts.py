"""The figures behind an assignment's charts."""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.course.markbook import Markbook, total
from core.course.points import dataset_ids
from core.db.assignments import Item
from core.db.people import CourseRole, Membership

BANDS = 10
MAX_BARS = 30


@dataclass(frozen=True)
class Charts:
    students: int
    scores: dict[str, int]
    """How many students fall in each tenth of the points."""
    passes: dict[tuple[str, str], int]
    """How many students' counted submission passes each problem's dataset."""
    uploads: dict[str, int]


def charts_of(db: Session, book: Markbook) -> Charts:
    enrolled = select(Membership.user_id).filter_by(
        course_id=book.assignment.course_id, role=CourseRole.STUDENT, is_dropped=False
    )
    students, out_of = db.scalars(enrolled).all(), book.out_of()
    bands: Counter[int] = Counter()
    titles = [item.problem.current.title for item in book.items]
    passes = {
        (t, name): 0
        for t, item in zip(titles, book.items, strict=True)
        for name in book.worth(item)
    }
    results: Counter[tuple[str, Item, int, str]] = Counter()
    for user_id in students:
        marks = book.marks(user_id)
        if (points := total(marks)) is not None and out_of:
            bands[max(0, min(BANDS - 1, int(BANDS * points / out_of + 1e-9)))] += 1
        for title, item, mark in zip(titles, book.items, marks, strict=True):
            if mark.counted:
                results[title, item, mark.counted.version_id, mark.counted.passed] += 1
    for (title, item, version_id, passed), count in results.items():
        for name in _by_present_names(item, version_id, passed.split()):
            passes[title, name] += count
    scores = {f"{100 * band // BANDS}%": bands[band] for band in range(BANDS)}
    return Charts(len(students), scores, passes, _uploads(book))


def _by_present_names(item: Item, version_id: int, names: list[str]) -> list[str]:
    """What these datasets of that version are called now, if the problem still has them."""
    version = next(each for each in item.problem.published if each.id == version_id)
    ids_then = dataset_ids(version)
    ids = {ids_then.get(name) for name in names}
    return [name for name, own in dataset_ids(item.problem.current).items() if own in ids]


def _uploads(book: Markbook) -> dict[str, int]:
    """By day, or by a few days at a time over a long term."""
    zone = book.participation.usual_terms.zone
    days = Counter(attempt.uploaded_at.astimezone(zone).date() for attempt in book.every_attempt())
    if not days:
        return {}
    span = (max(days) - min(days)).days + 1
    step = -(-span // MAX_BARS)
    starts = [min(days) + timedelta(days=offset) for offset in range(0, span, step)]
    return {
        f"{start.day} {start:%b}": sum(days[start + timedelta(days=n)] for n in range(step))
        for start in starts
    }
