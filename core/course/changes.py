"""Finds the marks that a change moves, by working them out before it and after it."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session, joinedload

from core.course.mark import Mark
from core.course.mark_parts import MarkPart, parts_of
from core.course.markbook import Markbook
from core.course.participation import Participation
from core.db.assignments import Assignment, Item
from core.db.base import now
from core.db.grading import Run, Submission
from core.db.locks import lock_row
from core.db.people import Course, CourseRole, Membership


@dataclass(frozen=True)
class Student:
    """A student as a list of changed marks names them."""

    user_id: int
    name: str
    identifier: str
    """An email address or a student id, which tells two of one name apart."""
    is_dropped: bool


@dataclass(frozen=True)
class PartChange:
    """One part of a mark that a change moves. None stands for no such part, or no points."""

    label: str
    before: float | None
    after: float | None


@dataclass(frozen=True)
class MarkChange:
    """One mark or total that a change moves. None stands for no mark."""

    item_id: int
    label: str
    """That of the item."""
    student: Student | None
    """None where it is the item's total that changes, which every mark in it is out of."""
    before: float | None
    after: float | None
    parts: tuple[PartChange, ...] = ()
    """Which of its parts move, where it has marks by hand."""


@dataclass(frozen=True)
class _Figure:
    """A mark or a total at one moment."""

    label: str
    student: Student | None
    points: float
    matters: bool = True
    """False for a total that nobody has a mark out of, in an assignment that is yet to open."""
    mark: Mark | None = None


class MarkWatch:
    """Notes the marks of some assignments, so that it can say after a change which have moved.

    It locks their courses: until the transaction ends, no other watch can be made on them.
    """

    def __init__(self, db: Session, assignments: Iterable[Assignment]) -> None:
        self._db = db
        watched = list(assignments)
        self._assignment_ids = [each.id for each in watched]
        for course_id in sorted({each.course_id for each in watched}):
            lock_marks(db, course_id)
        # A verdict that a worker writes meanwhile is no part of the change.
        graded = select(Submission.id).join(Run).where(Run.verdict.is_not(None))
        graded = graded.join(Submission.item).where(Item.assignment_id.in_(self._assignment_ids))
        self._graded = set(db.scalars(graded))
        self._before = self._figures()

    def changes(self) -> list[MarkChange]:
        """Lists what has moved, by item: its total first, then its students by name."""
        before = self._before
        after = self._figures()
        changes = []
        for key, figure in (before | after).items():
            old = before[key].points if key in before else None
            new = after[key].points if key in after else None
            if old != new and figure.matters:
                item_id, _ = key
                parts = _moved_parts(before.get(key), after.get(key))
                changes.append(MarkChange(item_id, figure.label, figure.student, old, new, parts))
        return sorted(changes, key=_order)

    def _figures(self) -> dict[tuple[int, int | None], _Figure]:
        """Works out every mark, by item and student. An item's total is under the student None."""
        db = self._db
        db.flush()
        db.expire_all()  # rows may have been changed by a statement, or before the lock was ours
        watched = select(Assignment).where(Assignment.id.in_(self._assignment_ids))
        figures: dict[tuple[int, int | None], _Figure] = {}
        for assignment in db.scalars(watched).all():
            book = Markbook(db, Participation(db, assignment), only=self._graded)
            students = _students(db, assignment.course_id)
            has_opened = book.participation.usual_terms.has_opened(now())
            for item in book.items:
                label = item.label
                has_marks = False
                for student in students:
                    mark = book.mark(item, student.user_id)
                    if mark.points is not None:
                        figure = _Figure(label, student, mark.points, mark=mark)
                        figures[item.id, student.user_id] = figure
                        has_marks = True
                out_of = book.out_of(item)
                figures[item.id, None] = _Figure(label, None, out_of, has_opened or has_marks)
        return figures


def lock_marks(db: Session, course_id: int) -> None:
    """Takes the course's lock.

    Until the transaction ends, whoever else would change this course's marks waits.
    """
    lock_row(db, Course, course_id)


def digest_of(changes: list[MarkChange]) -> str:
    """Hashes exactly these changes, so that confirming them confirms no others."""
    facts = []
    for change in changes:
        user_id = change.student.user_id if change.student else None
        facts.append(f"{change.item_id} {user_id} {_moved(change)}")
    return hashlib.sha256("\n".join(facts).encode()).hexdigest()


def summary_of(changes: list[MarkChange]) -> str:
    """The changes in words, for the audit log."""
    by_label: dict[str, list[str]] = {}
    for each in changes:
        who = f"{each.student.name} ({each.student.identifier})" if each.student else "the total"
        by_label.setdefault(each.label, []).append(f"{who} {_moved(each)}")
    moved = [f"Marks moved in {label}: {'; '.join(own)}." for label, own in by_label.items()]
    return " ".join(moved) or "No mark moved."


def _moved_parts(before: _Figure | None, after: _Figure | None) -> tuple[PartChange, ...]:
    marks = [figure.mark if figure else None for figure in (before, after)]
    if not any(mark and mark.by_hand for mark in marks):
        return ()
    old, new = (_parts_by_name(mark) for mark in marks)
    changes = []
    for name, part in (old | new).items():
        figures = [parts[name].points if name in parts else None for parts in (old, new)]
        if figures[0] != figures[1]:
            changes.append(PartChange(part.label, *figures))
    return tuple(changes)


def _parts_by_name(mark: Mark | None) -> dict[int | str, MarkPart]:
    """A mark's parts, by what stays the same when a rubric part is given another title."""
    parts = parts_of(mark, automatic_out_of=0) if mark else []  # only their points are compared
    return {part.part_id or part.label: part for part in parts}


def _moved(change: MarkChange) -> str:
    return f"from {_in_figures(change.before)} to {_in_figures(change.after)}"


def _in_figures(points: float | None) -> str:
    return "nothing" if points is None else f"{points:.10g}"


def _order(change: MarkChange) -> tuple[int, str, int]:
    student = change.student
    return (change.item_id, student.name, student.user_id) if student else (change.item_id, "", 0)


def _students(db: Session, course_id: int) -> list[Student]:
    """Lists the course's students, the dropped too: they have their marks again if they return."""
    query = select(Membership).filter_by(course_id=course_id, role=CourseRole.STUDENT)
    return [
        Student(
            user_id=each.user_id,
            name=each.user.name,
            identifier=each.email or each.student_id or f"account {each.user_id}",
            is_dropped=each.is_dropped,
        )
        for each in db.scalars(query.options(joinedload(Membership.user)))
    ]
