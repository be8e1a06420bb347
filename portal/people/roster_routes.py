"""The routes that preview and import a roster."""

from fastapi import APIRouter, Request, Response
from sqlalchemy.orm import Session

from core.course.seat import Seat
from core.settings import Settings
from portal.access.dependencies import Instructor
from portal.credentials.sessions import COOKIE
from portal.people import roster_import
from portal.people.forms import RosterFileForm, RosterPreviewForm
from portal.people.pages import render_people
from portal.people.roster_import import Imported, Previewed, Refused, Unclear
from portal.people.roster_selects import choices_from, column_selects, file_selects
from portal.people.shown import PeopleFilter
from portal.web.context import AppServices, Db
from portal.web.pages import redirect, render
from portal.web.paths import PATHS
from portal.web.posted import Posted
from portal.web.urls import url_for

router = APIRouter()

ROWS_SHOWN = 300


@router.post(PATHS["preview_roster"])
def preview_roster(
    request: Request,
    db: Db,
    services: AppServices,
    seat: Instructor,
    form: Posted[RosterPreviewForm],
    upload: Posted[RosterFileForm],
) -> Response:
    """Previews a file that is uploaded with the form, or the stored one under other choices."""
    sent = form.validated()
    if sent.blob is None:
        step = roster_import.preview_upload(db, services.blobs, seat, upload, sent)
    else:
        step = roster_import.preview_again(db, services.blobs, seat, sent, _secret(request, seat))
    return _render_step(request, db, services.settings, seat, sent, step)


@router.post(PATHS["import_roster"])
def import_roster(
    request: Request,
    db: Db,
    services: AppServices,
    seat: Instructor,
    form: Posted[RosterPreviewForm],
) -> Response:
    """Imports the file that was previewed."""
    sent = form.validated()
    step = roster_import.import_previewed(db, services.blobs, seat, sent, _secret(request, seat))
    if not isinstance(step, Imported):
        return _render_step(request, db, services.settings, seat, sent, step)
    db.commit()
    return redirect(url_for("people", seat.course), step.message)


def _secret(request: Request, seat: Seat) -> str:
    """Gives the key that signs a preview, which ties it to this browser session and course."""
    return f"{request.cookies[COOKIE]} {seat.course.id}"


def _render_step(
    request: Request,
    db: Session,
    settings: Settings,
    seat: Seat,
    form: RosterPreviewForm,
    step: Previewed | Unclear | Refused,
) -> Response:
    """Shows a preview, or only the choices for an unclear file, or People with a refusal."""
    if isinstance(step, Refused):
        return render_people(
            request, db, settings, seat, PeopleFilter(), step.status, error=step.error
        )
    if isinstance(step, Unclear):
        preview = None
        layout = step.layout
        status = 422
    else:
        preview = step
        layout = step.roster.layout
        status = 409 if step.error else 200
    choices = choices_from(form)
    return render(
        request,
        "people/roster.html",
        status,
        seat=seat,
        form=form,
        error=step.error,
        blob=step.proof.blob,
        proof=step.proof.signed(_secret(request, seat)),
        plan=preview.plan if preview else None,
        warnings=preview.roster.warnings if preview else [],
        file_selects=file_selects(layout, choices),
        column_selects=column_selects(layout, choices),
        rows_shown=ROWS_SHOWN,
    )
