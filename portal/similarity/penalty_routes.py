"""The forms that set, change and undo a penalty. Each goes through the preview of marks."""

from typing import Annotated

from fastapi import APIRouter, Form, Response
from sqlalchemy.orm import Session

from core.course.penalties import add_penalties, change_penalty, undo_penalty
from core.db.similarity import Decision, SimilarPair
from core.text.display import listed
from portal.access.dependencies import Instructor, ItemInPath, StudentInPath
from portal.audit.log import Topic, named, record
from portal.preview.dependencies import Preview
from portal.preview.marks import MovedMarks
from portal.similarity.authors import members_among
from portal.similarity.pair_routes import OwnPair, case_title, pair_url
from portal.similarity.pair_status import SUPERSEDED, people_in, status_of_pair
from portal.similarity.report_routes import report_url
from portal.web.cleaning import number
from portal.web.context import Db
from portal.web.exceptions import FormError
from portal.web.pages import redirect
from portal.web.paths import PATHS
from portal.web.raw_forms import TypedForm
from portal.web.stamps import compare_stamp

router = APIRouter()

OptionalId = Annotated[int | None, Form(ge=1, lt=2**31)]


@router.post(PATHS["set_penalty"])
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


@router.post(PATHS["change_penalty"])
def change(
    db: Db,
    seat: Instructor,
    row: OwnPair,
    student: StudentInPath,
    typed: TypedForm,
    preview: Preview,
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


@router.post(PATHS["undo_penalty"])
def undo(
    db: Db,
    seat: Instructor,
    item: ItemInPath,
    student: StudentInPath,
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
    pair_status = status_of_pair(db, row)
    if pair_status.superseded_by:
        raise FormError(SUPERSEDED, 409)
    return pair_status.decision


def _success(done: str, moved: MovedMarks) -> str:
    return done if moved.changes else f"{done} No mark moved."
