"""What any member of staff may do to a marking. The caller commits.

Each step takes the course's lock, so it waits for a preview or a release under way. None works out
anybody's marks: a marker's own tick is the asking. The audit log holds the completing of a marking,
and every change to a complete one.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from sqlalchemy.orm import Session

from core.course import markings, rubric_editing
from core.course.changes import lock_marks
from core.course.errors import RuleError
from core.course.hand_marks import StudentWork
from core.course.rubrics import required_rubric
from core.course.seat import Seat
from core.db.assignments import Item
from core.db.people import Membership
from core.db.rubrics import Marking, RubricItem
from core.text.display import listed
from portal.access.members import members_query
from portal.audit.log import Topic, named, record
from portal.rubrics.wording import quoted
from portal.web.cleaning import one_line, paragraph


def start_marking(
    db: Session, seat: Seat, item: Item, submission_id: int | None, report_id: int | None
) -> Marking:
    """Finds the marking of a submission and a report, or else begins one."""
    _lock(db, seat)
    return markings.start_marking(db, item, StudentWork(submission_id, report_id), seat.user.id)


def set_ticks(db: Session, seat: Seat, marking: Marking, ticked_ids: Collection[int]) -> None:
    """Ticks exactly these rubric items."""
    with _changing(db, seat, marking) as changes:
        changes += _set_ticks(db, marking, set(ticked_ids))


def adjust(db: Session, seat: Seat, marking: Marking, points: float, reason: str) -> None:
    """Gives or takes points for this work alone. 0 removes the adjustment."""
    reason = one_line(reason, "a reason") if points and reason.strip() else ""
    with _changing(db, seat, marking) as changes:
        before = marking.adjustment
        if (points, reason) != (before, marking.adjustment_reason):
            markings.adjust(db, marking, points, reason)
            why = f" ({reason})" if reason else ""
            changes.append(f"changed the adjustment from {before:g} to {points:g}{why}")


def set_remark(db: Session, seat: Seat, marking: Marking, text: str) -> None:
    """Sets the remark on the work as a whole."""
    remark = paragraph(text, "the remark")
    with _changing(db, seat, marking) as changes:
        if remark != marking.remark:
            marking.remark = remark
            changes.append("changed the remark")


def set_complete(db: Session, seat: Seat, marking: Marking, is_complete: bool) -> None:
    """Finishes a marking, so that its points count, or opens it again."""
    with _changing(db, seat, marking) as changes:
        if is_complete != marking.is_complete:
            markings.set_complete(db, marking, is_complete)
            changes.append(_completed(db, marking) if is_complete else "opened it again")


def keep_marking(db: Session, seat: Seat, marking: Marking, work: StudentWork) -> None:
    """Lets a marking stand for work that has come to count since."""
    _lock(db, seat)
    before = marking.kept_for
    markings.keep_marking(db, marking, work)
    if marking.kept_for != before:
        _log(db, seat, marking, [f"let it stand for {_in_words(work)}"])


def move_marking(db: Session, seat: Seat, marking: Marking, work: StudentWork) -> Marking:
    """Carries a marking over to work that has come to count since, and returns it there."""
    _lock(db, seat)
    before = StudentWork(marking.submission_id, marking.report_id)
    moved = markings.move_marking(db, marking, work)
    if before != work:
        markings.note_marker(moved, seat.user.id)
        _log(db, seat, moved, [f"carried it over from {_in_words(before)}"])
    return moved


def add_rubric_item(
    db: Session, seat: Seat, item: Item, part_id: int, text: str, points: float
) -> RubricItem:
    """Adds a rubric item, which is ticked nowhere and so moves no mark."""
    text = one_line(text, "the rubric item's text")
    _lock(db, seat)
    part = rubric_editing.find_part(db, item, part_id)
    existing = list(part.items)
    added = rubric_editing.add_rubric_item(db, part, text, points)
    if added not in existing:
        done = f"Added {quoted(added)} to “{part.title}” in the rubric of {item.label}."
        record(db, seat, Topic.MARKS, done)
    return added


def _lock(db: Session, seat: Seat) -> None:
    if not seat.is_staff:
        raise RuleError("Only staff can mark.")
    lock_marks(db, seat.course.id)
    db.flush()
    db.expire_all()  # another marker may have changed anything during the wait


@contextmanager
def _changing(db: Session, seat: Seat, marking: Marking) -> Iterator[list[str]]:
    """Wraps a change, which adds what it did to the list, if it did anything."""
    _lock(db, seat)
    was_complete = marking.is_complete
    changes: list[str] = []
    yield changes
    if changes:
        markings.note_marker(marking, seat.user.id)
        if was_complete or marking.is_complete:
            _log(db, seat, marking, changes)
        db.flush()


def _set_ticks(db: Session, marking: Marking, ticked_ids: set[int]) -> list[str]:
    before = marking.ticked_ids
    markings.set_ticks(db, marking, ticked_ids)
    return [
        f"{'ticked' if each.id in ticked_ids else 'unticked'} {quoted(each)}"
        for each in _rubric_items(db, marking, before ^ ticked_ids)
    ]


def _completed(db: Session, marking: Marking) -> str:
    ticked = [quoted(each) for each in _rubric_items(db, marking, marking.ticked_ids)]
    adjusted = f" and an adjustment of {marking.adjustment:+g}" if marking.adjustment else ""
    return f"completed it, with {listed(ticked) or 'nothing'} ticked{adjusted}"


def _rubric_items(db: Session, marking: Marking, ids: set[int]) -> list[RubricItem]:
    parts = required_rubric(db, marking.item).parts
    return [each for part in parts for each in part.items if each.id in ids]


def _log(db: Session, seat: Seat, marking: Marking, changes: list[str]) -> None:
    user_ids = markings.people_of_marking(marking)
    people = db.scalars(members_query(seat.course).where(Membership.user_id.in_(user_ids))).all()
    work = _in_words(StudentWork(marking.submission_id, marking.report_id))
    whose = f"{listed([named(each) for each in people])} in {marking.item.label}"
    detail = f"In the marking of {work}, for {whose}: {'; '.join(changes)}."
    record(db, seat, Topic.MARKS, detail, about=user_ids)


def _in_words(work: StudentWork) -> str:
    named_ids = zip(("submission", "report"), work, strict=True)
    return listed([f"{what} #{number}" for what, number in named_ids if number])
