"""Sets and removes overrides. Each step returns what to tell staff, and the caller commits."""

from sqlalchemy.orm import Session

from core.course import overrides
from core.course.changes import lock_marks
from core.course.mark import SetMark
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
    mark = SetMark(wanted.points, one_line(wanted.reason, "a reason"), wanted.automatic)
    return _set(db, seat, item, people, preview, back, mark, wanted.bonus)


def _set(
    db: Session,
    seat: Seat,
    item: Item,
    people: list[Membership],
    preview: MarkPreview,
    back: str,
    mark: SetMark,
    is_bonus: bool,
) -> str:
    what = "automatic points" if mark.keeps_marks_by_hand else "mark"
    action = f"Set the {what} of {_whose(people, item)} to {mark.points:g}"
    user_ids = [each.user_id for each in people]
    with preview.of([item.assignment], action, back) as moved:
        overrides.set_override(db, item, user_ids, mark, is_bonus=is_bonus)
    detail = f"{action}. Reason: {mark.reason}. {moved.summary}"
    record(db, seat, Topic.MARKS, detail, about=people)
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
