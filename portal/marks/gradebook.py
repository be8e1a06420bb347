"""Gathers one page of the gradebook."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.course.markbook import Mark, Markbook
from core.course.participation import Participation
from core.db.people import Course, Membership
from core.storage.blobs import BlobStore
from portal.access.assignments import assignments_of
from portal.access.members import students_of
from portal.marks.unsettled import unsettled_submissions
from portal.search.people import person_matches

PAGE_SIZE = 50

MarkTest = Callable[[Mark], bool]
_MARK_TESTS: dict[str, MarkTest] = {
    "missing": lambda mark: mark.points is None,
    "late": lambda mark: mark.score is not None and mark.score.days_late > 0,
    "penalised": lambda mark: mark.penalty > 0,
    "overridden": lambda mark: mark.override is not None,
}


@dataclass(frozen=True)
class GradebookFilter:
    """What staff narrowed the gradebook to. An empty field narrows nothing."""

    search: str
    section: str
    show: str
    """Keeps the students who have such a mark: "missing", "late", "penalised" or "overridden"."""
    assignment: str
    """An assignment's id."""


def gradebook_page(
    db: Session, blobs: BlobStore, course: Course, asked: GradebookFilter, page: int
) -> dict[str, Any]:
    """Gathers the variables of `marks/gradebook.html`. Pages are counted from 1."""
    assignments = assignments_of(db, course)
    chosen = [each for each in assignments if asked.assignment in ("", str(each.id))]
    students = _matching_students(db, course, asked)
    on_page = slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)
    if test := _MARK_TESTS.get(asked.show):
        # Only a filter on marks needs everybody's.
        books = [Markbook(db, Participation(db, each)) for each in chosen]
        students = [student for student in students if _has_such_a_mark(student, books, test)]
    else:
        user_ids = [student.user_id for student in students[on_page]]
        books = [Markbook(db, Participation(db, each), user_ids) for each in chosen]
    items = [item for book in books for item in book.items]
    return {
        "books": books,
        "unsettled": unsettled_submissions(db, blobs, items),
        "assignments": assignments,
        "students": students[on_page],
        "found": len(students),
        "page": page,
        "has_more": len(students) > page * PAGE_SIZE,
        "sections": _sections(db, course),
        "asked": asdict(asked),
    }


def _matching_students(db: Session, course: Course, asked: GradebookFilter) -> list[Membership]:
    conditions = [person_matches(db, asked.search, course)]
    if asked.section:
        # PostgreSQL refuses text that holds a NUL.
        conditions.append(Membership.section == asked.section.replace("\0", ""))
    return students_of(db, course, *conditions)


def _has_such_a_mark(student: Membership, books: list[Markbook], test: MarkTest) -> bool:
    return any(test(mark) for book in books for mark in book.marks(student.user_id))


def _sections(db: Session, course: Course) -> list[str]:
    query = select(Membership.section).filter_by(course_id=course.id).distinct()
    return sorted(section for section in db.scalars(query) if section)
