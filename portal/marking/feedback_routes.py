"""The routes of a student's feedback. Each answers 404 until marks by hand are shown to them."""

from fastapi import APIRouter, Request, Response

from core.course.visibility import ResultVisibility
from portal.access.dependencies import ItemInPath, Member
from portal.marking import feedback
from portal.marking.forms import RequestForm, WithdrawalForm
from portal.web.context import AppServices, Db
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.posted import Posted
from portal.web.urls import url_for

router = APIRouter()


@router.get(PATHS["feedback"])
def show_feedback(
    request: Request, db: Db, services: AppServices, seat: Member, item: ItemInPath
) -> Response:
    """Shows the rubric as it was ticked, and the comments in the work that was read."""
    page = feedback.feedback_page(db, services.blobs, seat, item)
    db.commit()
    return render(request, "marking/feedback.html", **page)


@router.post(PATHS["feedback"])
def ask_for_second_look(
    db: Db, seat: Member, item: ItemInPath, form: Posted[RequestForm]
) -> Response:
    """Asks staff to look at the marking again."""
    marking = feedback.shown_marking_of(db, ResultVisibility(db, seat), item)
    feedback.ask(db, seat, item, marking, form.validated())
    db.commit()
    return redirect(url_for("feedback", item), "Your request is sent. The answer will stand here.")


@router.post(PATHS["withdraw_second_look"])
def withdraw_second_look(
    db: Db, seat: Member, item: ItemInPath, form: Posted[WithdrawalForm]
) -> Response:
    """Takes back a request that has no answer yet."""
    feedback.shown_marking_of(db, ResultVisibility(db, seat), item)
    feedback.withdraw(db, seat, item, form.validated().request)
    db.commit()
    return redirect(url_for("feedback", item), "Your request is withdrawn.")
