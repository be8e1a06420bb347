"""What every authoring page shares."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

from anyio import to_thread
from fastapi import Depends, Request, Response
from starlette.datastructures import FormData, UploadFile

from core.db.grading import CourseProblem
from core.db.people import Course
from core.services import Services
from core.uploads.archive import UploadError
from portal.audit import Topic, record
from portal.authoring import forms
from portal.authoring.draft import Draft, editing
from portal.courses.access import AnyProblem, Instructor, Seat, seat_in
from portal.web.context import Db, Id, ServicesOf, WholeForm, database_session, not_found
from portal.web.forms import FormError
from portal.web.pages import redirect, render
from portal.web.senders import sender_of
from problems.consistency import FILED_VERDICTS
from problems.package import MAX_PACKAGE
from problems.problem import ProblemError

PREFIX = "/courses/{course_id}/problems/{slug}/edit"
Refusal = (FormError, ProblemError, UploadError)


class StaleFormError(FormError):
    """What was typed belongs to something else by now, so it is not shown again."""


@dataclass(frozen=True)
class Desk:
    """One request to one problem's authoring pages."""

    request: Request
    db: Db
    services: Services
    seat: Seat
    problem: CourseProblem
    form: FormData

    @property
    def home(self) -> str:
        return PREFIX.format(course_id=self.seat.course.id, slug=self.problem.slug)

    @property
    def typed(self) -> dict[str, str]:
        return {name: value for name, value in self.form.items() if isinstance(value, str)}

    def draft(self) -> Draft:
        return Draft(self.problem.draft, self.services.blobs)

    def page(self, section: str, error: Exception | None = None, **context: Any) -> Response:
        """After an error, the form that was sent shows what was typed into it."""
        draft, keeps = self.draft(), error and not isinstance(error, StaleFormError)
        shared = {
            "seat": self.seat,
            "problem": self.problem,
            "home": self.home,
            "section": section,
            "draft": draft,
            "manifest": draft.manifest,
            "forms": forms,
            "stamp": stamp,
            "filed_verdicts": FILED_VERDICTS,
            "error": error and str(error),
            "typed": {self.request.url.path: self.typed} if keeps else {},
        }
        status = 422 if error else 200
        return render(self.request, f"authoring/{section}.html", status, **shared | context)

    def record(self, change: str) -> None:
        record(self.db, self.seat, Topic.PROBLEMS, f"{self.problem.slug}: {change}")

    def save(self, section: str, change: Callable[[Draft], object]) -> Response:
        try:
            with editing(self.db, self.services.blobs, self.problem) as draft:
                change(draft)
                self.record(f"{section} edited in the draft")
        except Refusal as error:
            return self.page(section, error)
        return redirect(f"{self.home}/{section}?saved")


def _desk(
    request: Request,
    db: Db,
    services: ServicesOf,
    seat: Instructor,
    problem: AnyProblem,
    form: WholeForm,
) -> Desk:
    return Desk(request, db, services, seat, problem, form)


AtDesk = Annotated[Desk, Depends(_desk)]


async def allow_large_upload(request: Request, services: ServicesOf, course_id: Id) -> None:
    """Runs before the body is read, so only instructors can send this much.

    It has a database session of its own, since a route's would be held while the body arrives.
    """
    user = await sender_of(request, services)
    async with database_session(services) as db:
        seat = await to_thread.run_sync(lambda: seat_in(db, user, db.get(Course, course_id)))
    if not seat.is_instructor:
        raise not_found()
    request.state.body_limit = MAX_PACKAGE


def uploaded(form: FormData) -> UploadFile:
    file = form.get("file")
    if not isinstance(file, UploadFile) or not file.filename:
        raise FormError("Choose a file.")
    return file


def item(draft: Draft, kind: str, number: int, typed: dict[str, str]) -> Any:
    """A stage or a dataset, provided that it is the one for which the form was drawn."""
    items = draft.document.get(kind, [])
    if number >= len(items) or typed.get("of") != stamp(items[number].unwrap()):
        raise StaleFormError(f"The {kind}s were changed in another window. Make your change again.")
    return items[number]


def stamp(table: object) -> str:
    return hashlib.sha256(repr(table).encode()).hexdigest()[:16]
