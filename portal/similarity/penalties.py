"""The forms that set, change and undo a penalty. Each goes through the preview of marks."""

from typing import Annotated

from fastapi import APIRouter, Form, Response
from sqlalchemy.orm import Session

from core.course.penalties import add_penalties, change_penalty, undo_penalty
from core.db.similarity import Decision, SimilarPair
from core.text.display import listed
from portal.assignments.offers import OwnItem
from portal.audit import Topic, named, record
from portal.courses.access import Instructor
from portal.marks.preview import Moved, Preview
from portal.marks.student import Student
from portal.similarity.authors import members_among
from portal.similarity.reports import REPORT, report_url
from portal.similarity.review import PAIR, OwnPair, case_title, pair_url
from portal.similarity.standing import SUPERSEDED, people_in, standing_of
from portal.web.context import Db, TypedForm
from portal.web.forms import FormError, number
from portal.web.pages import redirect
from portal.web.stamps import compare_stamp

router = APIRouter(prefix=REPORT)

OptionalId = Annotated[int | None, Form(ge=1, lt=2**31)]


@router.post(PAIR + "/penalty")
def penalise(
    db: Db, seat: Instructor, row: OwnPair, typed: TypedForm, preview: Preview
) -> Response:
    item, percent = row.report.item, _percent(typed)
    chosen = members_among(db, item, [each for each in people_in(row) if f"user:{each}" in typed])
    whom = listed([named(member) for member in chosen])
    what = f"a penalty of {percent:g}% for {whom} in {case_title(db, row)}"
    with preview.of([item.assignment], f"Set {what}", pair_url(row)) as moved:
        add_penalties(db, _current_case(db, row), [member.user for member in chosen], percent)
    record(db, seat, Topic.MARKS, f"Set {what}, {item.label}. {moved.summary}", about=chosen)
    db.commit()
    return redirect(pair_url(row), _success(f"Set {what}.", moved))


@router.post(PAIR + "/penalties/{user_id}")
def change(
    db: Db, seat: Instructor, row: OwnPair, student: Student, typed: TypedForm, preview: Preview
) -> Response:
    item, percent = row.report.item, _percent(typed)
    what = f"the penalty for {named(student)} in {case_title(db, row)}"
    action = f"Change {what} to {percent:g}%"
    with preview.of([item.assignment], action, pair_url(row)) as moved:
        before = change_penalty(db, _current_case(db, row), student.user, percent)
        compare_stamp(typed, {"percent": f"{before:g}"})
    done = f"Changed {what} from {before:g}% to {percent:g}%"
    record(db, seat, Topic.MARKS, f"{done}, {item.label}. {moved.summary}", about=[student])
    db.commit()
    return redirect(pair_url(row), _success(f"{done}.", moved))


@router.post("/penalties/{user_id}/undo")
def undo(
    db: Db,
    seat: Instructor,
    item: OwnItem,
    student: Student,
    typed: TypedForm,
    preview: Preview,
    case: OptionalId = None,
    pair: OptionalId = None,
) -> Response:
    """`case` says which of the student's penalties, and `pair` is the page to go back to."""
    back = report_url(item, f"/pairs/{pair}" if pair else "")
    what = f"the penalty for {named(student)}"
    if (decision := db.get(Decision, case) if case else None) and decision.item_id == item.id:
        what += f" in {case_title(db, decision.pair)}"
    with preview.of([item.assignment], f"Undo {what}", back) as moved:
        penalty = undo_penalty(db, item.id, case, student.user)
        compare_stamp(typed, {"The penalty": f"{penalty.percent:g}%"})
    record(db, seat, Topic.MARKS, f"Undid {what}, {item.label}. {moved.summary}", about=[student])
    db.commit()
    return redirect(back, _success(f"Undid {what}.", moved))


def _percent(typed: dict[str, str]) -> float:
    return number(typed.get("percent", "").strip("% "), "the penalty", 1, 100)


def _current_case(db: Session, row: SimilarPair) -> Decision | None:
    standing = standing_of(db, row)
    if standing.superseded_by:
        raise FormError(SUPERSEDED, 409)
    return standing.decision


def _success(done: str, moved: Moved) -> str:
    return done if moved.changes else f"{done} No mark moved."
