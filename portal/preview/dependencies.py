"""Hands a route its `MarkPreview`, and renders the page that asks for a yes."""

from typing import Annotated, NoReturn

from fastapi import Depends, Request, Response
from sqlalchemy.orm import Session

from core.course.changes import MarkChange, digest_of
from core.course.seat import Seat
from core.db.people import Course
from portal.access.seats import seat_in
from portal.preview.marks import CONFIRMATION_FIELD, MarkPreview
from portal.web.context import Db
from portal.web.forms import Form
from portal.web.hidden_fields import CSRF_TOKEN
from portal.web.pages import render
from portal.web.posted import Posted


class NotConfirmedError(Exception):
    """The action was undone. The request is answered with the page that asks for a yes."""

    def __init__(self, page: Response) -> None:
        super().__init__()
        self.page = page


def show_preview(_: Request, error: Exception) -> Response:
    """Answers a `NotConfirmedError` with its page."""
    assert isinstance(error, NotConfirmedError)
    return error.page


async def _preview(request: Request, db: Db, form: Posted[Form]) -> MarkPreview:
    def ask_to_confirm(changes: list[MarkChange], action: str, back: str) -> NoReturn:
        """Renders the page at once, since the database session is closed before a handler runs."""
        sent_again = [
            (name, value)
            for name, value in form.sent.texts
            if name not in (CONFIRMATION_FIELD, CSRF_TOKEN)
        ]
        page = render(
            request,
            "preview/preview.html",
            seat=_seat_for_header(request, db),
            action=action,
            back=back,
            changes=changes,
            fields=[*sent_again, (CONFIRMATION_FIELD, digest_of(changes))],
            has_changed=CONFIRMATION_FIELD in form.typed,
        )
        raise NotConfirmedError(page)

    return MarkPreview(db, form.typed.get(CONFIRMATION_FIELD), ask_to_confirm)


Preview = Annotated[MarkPreview, Depends(_preview)]


def _seat_for_header(request: Request, db: Session) -> Seat | None:
    """Finds the seat in the course of the address. An admin's action may be about no one course."""
    course_id = request.path_params.get("course_id")
    if course_id is None:
        return None
    return seat_in(db, request.state.user, db.get(Course, int(course_id)))
