"""The routes of the marker's page, but for its comments."""

from fastapi import APIRouter, Request, Response
from sqlalchemy.orm import Session

from core.course.rubric_editing import find_part
from core.course.seat import Seat
from core.db.assignments import Item
from core.db.people import Membership
from portal.access.dependencies import Staff, StudentInPath
from portal.marking import answering, claims, forms, other_work, saving
from portal.marking.dependencies import AskedPapers, FromScript, ItemToMark
from portal.marking.marker_page import marker_page
from portal.preview.dependencies import Preview
from portal.rubrics.forms import signed_points
from portal.rubrics.markers import add_rubric_item
from portal.web.context import AppServices, Db, Id
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.posted import Posted
from portal.web.urls import url_for

router = APIRouter()


@router.get(PATHS["mark_student"])
def show_paper(
    request: Request,
    db: Db,
    services: AppServices,
    seat: Staff,
    item: ItemToMark,
    student: StudentInPath,
    asked: AskedPapers,
) -> Response:
    """Shows a student's work beside the rubric, and claims it if it waits to be marked."""
    page = marker_page(db, services.blobs, seat, item, student, asked)
    db.commit()
    template = "marking/marker.html" if any(page["paper"].read) else "marking/nothing.html"
    return render(request, template, **page)


@router.post(PATHS["mark_student"])
def save_marking(
    request: Request,
    db: Db,
    seat: Staff,
    item: ItemToMark,
    student: StudentInPath,
    form: Posted[forms.MarkingForm],
    asked: AskedPapers,
    from_script: FromScript,
) -> Response:
    """Saves the rubric's panel, and for "Done" goes on to the next unmarked paper."""
    saved = saving.save_marking(db, seat, item, student, form)
    if from_script:
        # Read under the lock, so that the new stamp vouches for nobody else's change.
        state = saving.panel_state(db, seat, item, student, saved.work)
        answer = render(request, "marking/saved.html", **state)
        db.commit()
        return answer
    if saved.done:
        return _go_to_next(db, seat, item, student.user_id, said=f"Marked {student.user.name}.")
    db.commit()
    page = url_for("mark_student", item, user_id=student.user_id, query=asked.query())
    return redirect(page, "Saved.")


@router.post(PATHS["next_unmarked"])
def next_unmarked(db: Db, seat: Staff, item: ItemToMark, form: Posted[forms.NextForm]) -> Response:
    """Hands the marker a paper that nobody else has open."""
    wanted = form.validated()
    return _go_to_next(db, seat, item, wanted.after, helps=wanted.helps)


@router.post(PATHS["take_over_marking"])
def take_over(
    db: Db, seat: Staff, item: ItemToMark, student: StudentInPath, form: Posted[forms.WorkForm]
) -> Response:
    """Takes a paper from the marker who has it open."""
    work = form.validated().work
    saving.require_own_work(db, item, student, work)
    claims.take_over(db, item, work, seat.user.id)
    return _commit(db, item, student, "It is yours now.")


@router.post(PATHS["settle_other_work"])
def settle_other_work(
    db: Db,
    services: AppServices,
    seat: Staff,
    item: ItemToMark,
    student: StudentInPath,
    form: Posted[forms.OtherWorkForm],
    preview: Preview,
) -> Response:
    """Keeps a marking, or carries it over to the work that has come to count."""
    wanted = form.validated()
    done = other_work.settle_other_work(db, services.blobs, seat, item, student, wanted, preview)
    return _commit(db, item, student, done)


@router.post(PATHS["add_while_marking"])
def add_while_marking(
    db: Db,
    seat: Staff,
    item: ItemToMark,
    student: StudentInPath,
    form: Posted[forms.RubricItemForm],
) -> Response:
    """Adds a rubric item for everybody to use."""
    wanted = form.validated()
    part = find_part(db, item, wanted.part or 0)
    points = signed_points(wanted.points, part.starts_full)
    add_rubric_item(db, seat, item, part.id, wanted.text, points)
    return _commit(db, item, student, "The rubric item is added. Tick it where it applies.")


@router.post(PATHS["answer_second_look"])
def answer_second_look(
    db: Db,
    services: AppServices,
    seat: Staff,
    item: ItemToMark,
    student: StudentInPath,
    request_id: Id,
    form: Posted[forms.AnswerForm],
) -> Response:
    """Answers a request for a second look."""
    text = form.validated().answer
    done, mails = answering.answer_request(db, services.settings, seat, item, request_id, text)
    services.queue.commit_and_send(db, *mails)
    return redirect(url_for("mark_student", item, user_id=student.user_id), done)


def _commit(db: Session, item: Item, student: Membership, done: str) -> Response:
    db.commit()
    return redirect(url_for("mark_student", item, user_id=student.user_id), done)


def _go_to_next(
    db: Session, seat: Seat, item: Item, after: int | None, helps: bool = False, said: str = ""
) -> Response:
    found = claims.claim_next(db, item, seat.user.id, after, helps)
    db.commit()
    if isinstance(found, str):
        return redirect(url_for("marking_overview", item), f"{said} {found}".strip())
    return redirect(url_for("mark_student", item, user_id=found.user_id), said)
