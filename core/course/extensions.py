"""Giving one student more time."""

from datetime import datetime

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from core.course.errors import RuleError
from core.course.participation import Participation
from core.db.assignments import Assignment, Extension
from core.text.times import with_zone


def extension_of(db: Session, assignment: Assignment, user_id: int) -> Extension | None:
    return db.scalar(select(Extension).filter_by(assignment_id=assignment.id, user_id=user_id))


def give_extension(
    db: Session, assignment: Assignment, user_id: int, due_at: datetime, reason: str
) -> None:
    """Gives a student a later deadline.

    Replaces any that the student has. Raises if it would give them no more than the class.
    """
    usual = Participation(db, assignment).usual_terms
    if usual.extended_to(due_at) == usual:
        ends = [usual.due_at, usual.closes_at, *(end for _, end in usual.windows)]
        usual_end = next((end for end in ends if end is not None), None)
        raise RuleError(_why_no_use(assignment, due_at, usual_end))
    own = {"assignment_id": assignment.id, "user_id": user_id}
    db.execute(delete(Extension).filter_by(**own))
    db.add(Extension(due_at=due_at, reason=reason, **own))


def remove_extension(db: Session, assignment: Assignment, user_id: int) -> None:
    """Takes a student's extension away. Raises if they have none."""
    extension = extension_of(db, assignment, user_id)
    if extension is None:
        raise RuleError("Give the new deadline. This student has no extension to remove.")
    db.delete(extension)


def _why_no_use(assignment: Assignment, due_at: datetime, usual_end: datetime | None) -> str:
    """Explains why an extension to `due_at` would change nothing."""
    if usual_end is None:
        return f"{assignment.title} has no deadline and never closes, so there is none to extend."
    zone = assignment.course.time_zone
    if due_at > usual_end:
        return (
            f"Everyone can submit on {with_zone(due_at, zone)}, within a window, so this "
            "extension would change nothing. Choose a time after that window ends."
        )
    return (
        f"Everyone has until {with_zone(usual_end, zone)}, so an extension to "
        f"{with_zone(due_at, zone)} would change nothing. Choose a later time."
    )
