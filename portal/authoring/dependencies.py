"""What an authoring route can ask for: the problem's editor, and room for a large upload."""

from functools import partial
from typing import Annotated

from anyio import to_thread
from fastapi import Depends, Request

from core.db.people import Course
from portal.access.dependencies import Instructor, ProblemInPath
from portal.access.seats import seat_in
from portal.authoring.editor import ProblemEditor
from portal.web.context import AppServices, Db, Id, database_session
from portal.web.exceptions import NotFoundError
from portal.web.senders import sender_of
from portal.web.sent import note_move
from problems.package import MAX_PACKAGE


def _editor(
    request: Request, db: Db, services: AppServices, seat: Instructor, problem: ProblemInPath
) -> ProblemEditor:
    return ProblemEditor(db, services, seat, problem, partial(note_move, request))


Editor = Annotated[ProblemEditor, Depends(_editor)]


async def allow_large_upload(request: Request, services: AppServices, course_id: Id) -> None:
    """Raises the limit on the request's body, for an instructor, before the body is read.

    It has a database session of its own, since a route's would be held while the body arrives.
    """
    user = await sender_of(request, services)
    async with database_session(services) as db:
        seat = await to_thread.run_sync(lambda: seat_in(db, user, db.get(Course, course_id)))
    if not seat.is_instructor:
        raise NotFoundError
    request.state.body_limit = MAX_PACKAGE
