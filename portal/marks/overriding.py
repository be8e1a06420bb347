"""Sets and removes overrides. Each step returns what to tell staff, and the caller commits."""

from sqlalchemy.orm import Session

from core.course import overrides
from core.course.changes import lock_marks
from core.course.participation import Participation
from core.course.seat import Seat
from core.db.assignments import Item
from core.db.people import Membership
from core.text.display import listed
from portal.audit.log import Topic, named, record
from portal.marks.forms import OverrideForm
from portal.marks.shown import shown_override, team_of
from portal.preview.marks import MarkPreview
from portal.web.cleaning import one_line
from portal.web.exceptions import NotFoundError
from portal.web.forms import FormInput
from portal.web.stamps import compare_stamp
from portal.web.urls import url_for


def change_override(
    db: Session,
    seat: Seat,
    item: Item,
    student: Membership,
    form: FormInput[OverrideForm],
    preview: MarkPreview,
) -> str:
    """Sets or removes an override, unless somebody else changed it while the form was open."""
    if not item.problem.published:
        raise NotFoundError
    lock_marks(db, seat.course.id)
    team = team_of(db, Participation(db, item.assignment), student)
    compare_stamp(form.typed, shown_override(db, item, team))
    wanted = form.validated()
    people = team if wanted.team else [student]
    back = url_for("student", student)
    if wanted.points is None:
        return _remove(db, seat, item, people, preview, back)
    reason = one_line(wanted.reason, "a reason")
    return _set(db, seat, item, people, preview, back, wanted.points, reason, wanted.bonus)


def _set(
    db: Session,
    seat: Seat,
    item: Item,
    people: list[Membership],
    preview: MarkPreview,
    back: str,
    points: float,
    reason: str,
    is_bonus: bool,
) -> str:
    action = f"Set the mark of {_whose(people, item)} to {points:g}"
    user_ids = [each.user_id for each in people]
    with preview.of([item.assignment], action, back) as moved:
        overrides.set_override(db, item, user_ids, points, reason, is_bonus=is_bonus)
    record(db, seat, Topic.MARKS, f"{action}. Reason: {reason}. {moved.summary}", about=people)
    return f"{action}."


def _remove(
    db: Session, seat: Seat, item: Item, people: list[Membership], preview: MarkPreview, back: str
) -> str:
    whose = _whose(people, item)
    user_ids = [each.user_id for each in people]
    with preview.of([item.assignment], f"Remove the override of {whose}", back) as moved:
        overrides.remove_override(db, item, user_ids)
    done = f"Removed the override of {whose}."
    record(db, seat, Topic.MARKS, f"{done} {moved.summary}", about=people)
    return done


def _whose(people: list[Membership], item: Item) -> str:
    return f"{listed([named(each) for each in people])} in {item.label}"
