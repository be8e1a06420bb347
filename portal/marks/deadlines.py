"""Gives one student more time, by an extension or by lifting a pause."""

from datetime import datetime

from sqlalchemy.orm import Session

from core.course import extensions
from core.course.participation import Participation
from core.course.seat import Seat
from core.db.assignments import Assignment, PauseLift
from core.db.people import Membership
from core.text.times import with_zone
from portal.audit.log import Topic, named, record
from portal.marks.forms import ExtensionForm
from portal.marks.shown import shown_extension
from portal.preview.marks import MarkPreview
from portal.web.cleaning import one_line
from portal.web.forms import FormInput
from portal.web.stamps import refuse_if_stale
from portal.web.urls import url_for


def change_extension(
    db: Session,
    seat: Seat,
    assignment: Assignment,
    student: Membership,
    form: FormInput[ExtensionForm],
    preview: MarkPreview,
) -> str:
    """Gives or removes an extension, commits, and returns what to tell staff.

    It refuses if somebody else changed the extension while the form was open.
    """
    refuse_if_stale(db, form.typed, seat.course, lambda: shown_extension(db, assignment, student))
    zone = seat.course.time_zone
    wanted = form.validated(zone=zone)
    if wanted.due_at:
        reason = one_line(wanted.reason, "a reason")
        done = _extend(db, seat, assignment, student, preview, wanted.due_at, reason)
    else:
        done = _remove_extension(db, seat, assignment, student, preview)
    db.commit()

    terms = Participation(db, assignment).terms(student.user_id)
    if terms.due_at and terms.is_extended and terms.due_at != wanted.due_at:
        done += f" A teammate’s extension gives the team until {with_zone(terms.due_at, zone)}."
    return done


def lift_pause(db: Session, seat: Seat, assignment: Assignment, student: Membership) -> str:
    """Lets a paused student submit again, and returns what to tell staff. The caller commits."""
    db.add(PauseLift(assignment_id=assignment.id, user_id=student.user_id))
    done = f"Lifted the pause of {_whose(student, assignment)}."
    record(db, seat, Topic.DEADLINES, done, about=[student])
    return done


def _extend(
    db: Session,
    seat: Seat,
    assignment: Assignment,
    student: Membership,
    preview: MarkPreview,
    due_at: datetime,
    reason: str,
) -> str:
    until = with_zone(due_at, seat.course.time_zone)
    change = f"the deadline of {_whose(student, assignment)} to {until}"
    with preview.of([assignment], f"Extend {change}", url_for("student", student)) as moved:
        extensions.give_extension(db, assignment, student.user_id, due_at, reason)
    done = f"Extended {change}."
    detail = f"{done} Reason: {reason}. {moved.summary}"
    record(db, seat, Topic.DEADLINES, detail, about=[student, *moved.user_ids])
    return done


def _remove_extension(
    db: Session, seat: Seat, assignment: Assignment, student: Membership, preview: MarkPreview
) -> str:
    change = f"the extension of {_whose(student, assignment)}"
    with preview.of([assignment], f"Remove {change}", url_for("student", student)) as moved:
        extensions.remove_extension(db, assignment, student.user_id)
    done = f"Removed {change}."
    record(db, seat, Topic.DEADLINES, f"{done} {moved.summary}", about=[student, *moved.user_ids])
    return done


def _whose(student: Membership, assignment: Assignment) -> str:
    return f"{named(student)} in {assignment.title}"
