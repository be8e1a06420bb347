"""The routes that preview a copy of a course, and make it. Only admins create courses."""

from fastapi import APIRouter, Request, Response

from portal.access.dependencies import Member
from portal.course_copy import copying, planning
from portal.course_copy.forms import CopyForm
from portal.courses.creation import time_zones
from portal.web.context import Admin, AppServices, Db
from portal.web.exceptions import FormError
from portal.web.forms import FormInput, SentFields
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.posted import Posted
from portal.web.urls import url_for

router = APIRouter()


@router.get(PATHS["copy_course"])
def copy_page(request: Request, db: Db, _: Admin, seat: Member) -> Response:
    """Asks for the new term and, once that is given, shows what the copy would hold."""
    sent = SentFields(request.query_params.multi_items())
    plan = error = None
    if "preview" in sent.typed:
        try:
            plan = planning.plan_copy(db, seat.course, FormInput(CopyForm, sent).validated())
        except FormError as refusal:
            error = str(refusal)
    choices = {name: text for name, text in sent.typed.items() if name != "preview"}
    return render(
        request,
        "course_copy/preview.html" if plan else "course_copy/choices.html",
        422 if error else 200,
        seat=seat,
        error=error,
        plan=plan,
        choices=choices or planning.usual_choices(db, seat.course),
        staff=planning.staff_of(db, seat.course),
        zones=time_zones(),
    )


@router.post(PATHS["copy_course"])
def copy_course(
    db: Db, services: AppServices, _: Admin, seat: Member, form: Posted[CopyForm]
) -> Response:
    copied = copying.copy_course(db, seat, form)
    services.queue.commit_and_send(db, *copied.to_prepare)
    done = f"{copied.summary} Add its students under People."
    return redirect(url_for("course", copied.course), done)
