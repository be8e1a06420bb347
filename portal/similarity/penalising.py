"""Gives, changes and undoes penalties, each through the preview of marks.

Each returns what to tell the instructor, and the caller commits. `back` is where the preview's
Cancel leads. `core.course.penalties` has the rules.
"""

from sqlalchemy.orm import Session

from core.course import penalties
from core.course.seat import Seat
from core.db.assignments import Item
from core.db.people import Membership
from core.db.similarity import Decision, SimilarPair
from core.text.display import listed
from portal.audit.log import Topic, named, record
from portal.preview.marks import MarkPreview, MovedMarks
from portal.similarity.authors import case_title, members_among
from portal.similarity.forms import NewPenaltyForm, PenaltyForm, UndoPenaltyForm
from portal.similarity.pair_status import SUPERSEDED, people_in, status_of_pair
from portal.web.exceptions import FormError
from portal.web.forms import FormInput
from portal.web.stamps import compare_stamp


def give_penalty(
    db: Session, seat: Seat, row: SimilarPair, form: NewPenaltyForm, preview: MarkPreview, back: str
) -> str:
    """Gives a penalty in a pair's confirmed case, to those of its people who were ticked."""
    item = row.report.item
    ticked = [user_id for user_id in people_in(row) if str(user_id) in form.ticked_users]
    students = members_among(db, item, ticked)
    whom = listed([named(student) for student in students])
    what = f"a penalty of {form.percent:g}% for {whom} in {case_title(db, row)}"
    with preview.of([item.assignment], f"Set {what}", back) as moved:
        case = _current_case(db, row)
        penalties.add_penalties(db, case, [student.user for student in students], form.percent)
    record(db, seat, Topic.MARKS, f"Set {what}, {item.label}. {moved.summary}", about=students)
    return _message(f"Set {what}.", moved)


def change_penalty(
    db: Session,
    seat: Seat,
    row: SimilarPair,
    student: Membership,
    form: FormInput[PenaltyForm],
    preview: MarkPreview,
    back: str,
) -> str:
    """Changes a student's penalty in a pair's case, unless somebody else did meanwhile."""
    item = row.report.item
    percent = form.validated().percent
    what = f"the penalty for {named(student)} in {case_title(db, row)}"
    with preview.of([item.assignment], f"Change {what} to {percent:g}%", back) as moved:
        before = penalties.change_penalty(db, _current_case(db, row), student.user, percent)
        compare_stamp(form.typed, {"percent": f"{before:g}"})
    done = f"Changed {what} from {before:g}% to {percent:g}%"
    record(db, seat, Topic.MARKS, f"{done}, {item.label}. {moved.summary}", about=[student])
    return _message(f"{done}.", moved)


def undo_penalty(
    db: Session,
    seat: Seat,
    item: Item,
    student: Membership,
    form: FormInput[UndoPenaltyForm],
    preview: MarkPreview,
    back: str,
) -> str:
    """Undoes one of a student's penalties, unless somebody else changed it meanwhile."""
    chosen = form.validated()
    what = f"the penalty for {named(student)}"
    case = db.get(Decision, chosen.decision_id) if chosen.decision_id else None
    if case and case.item_id == item.id:
        what += f" in {case_title(db, case.pair)}"
    with preview.of([item.assignment], f"Undo {what}", back) as moved:
        penalty = penalties.undo_penalty(db, item.id, chosen.decision_id, student.user)
        compare_stamp(form.typed, {"The penalty": f"{penalty.percent:g}%"})
    record(db, seat, Topic.MARKS, f"Undid {what}, {item.label}. {moved.summary}", about=[student])
    return _message(f"Undid {what}.", moved)


def _current_case(db: Session, row: SimilarPair) -> Decision | None:
    """Finds the decision in a pair's case. Refuses a pair whose report is superseded."""
    status = status_of_pair(db, row)
    if status.superseded_by:
        raise FormError(SUPERSEDED, 409)
    return status.decision


def _message(done: str, moved: MovedMarks) -> str:
    return done if moved.changes else f"{done} No mark moved."
