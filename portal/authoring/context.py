"""What every authoring page shares."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

from anyio import to_thread
from fastapi import Depends, Request, Response
from starlette.datastructures import FormData

from core.course.seat import Seat
from core.db.grading import CourseProblem
from core.db.people import Course
from core.services import Services
from portal.access.dependencies import Instructor, ProblemInPath
from portal.access.seats import seat_in
from portal.audit.log import Topic, record
from portal.authoring import attachments, forms, shown
from portal.authoring.draft import Draft, editing
from portal.authoring.items import find_item, identity
from portal.web.context import AppServices, Db, Id, database_session
from portal.web.exceptions import NotFoundError
from portal.web.pages import redirect, render
from portal.web.raw_forms import WholeForm
from portal.web.senders import sender_of
from portal.web.sent import note_move
from portal.web.stamps import ShownValues, compare_stamp
from portal.web.urls import url_for
from problems.consistency import FILED_VERDICTS
from problems.package import MAX_PACKAGE


@dataclass(frozen=True)
class ProblemEditor:
    """One request to one problem's authoring pages."""

    request: Request
    db: Db
    services: Services
    seat: Seat
    problem: CourseProblem
    form: FormData

    @property
    def home(self) -> str:
        return url_for("editor", self.problem)

    @property
    def typed(self) -> dict[str, str]:
        return {name: value for name, value in self.form.items() if isinstance(value, str)}

    def draft(self) -> Draft:
        return Draft(self.problem.draft, self.services.blobs)

    def page(self, section: str, **context: Any) -> Response:
        draft = self.draft()
        shared = {
            "seat": self.seat,
            "problem": self.problem,
            "home": self.home,
            "section": section,
            "draft": draft,
            "manifest": draft.manifest,
            "forms": forms,
            "shown": shown,
            "attachments": attachments,
            "identity": identity,
            "filed_verdicts": FILED_VERDICTS,
        }
        return render(self.request, f"authoring/{section}.html", 200, **shared | context)

    def record(self, change: str) -> None:
        record(self.db, self.seat, Topic.PROBLEMS, change)

    def save(
        self, section: str, change: Callable[[Draft], object], success: str = "Saved to the draft."
    ) -> Response:
        with editing(self.db, self.services.blobs, self.problem) as draft:
            self.apply(change, draft)
            self.record(f"Edited the {section} of the draft of {self.problem.slug}")
        return redirect(f"{self.home}/{section}", success)

    def apply(self, change: Callable[[Draft], object], draft: Draft) -> None:
        """Makes a change, unless it would drop or replace a file that the form did not show."""
        before = shown.files(draft, draft.files)
        change(draft)
        after = shown.files(draft, draft.files)
        lost = [name for name in before if after.get(name) != before[name]]
        compare_stamp(self.typed, before, only=lost)

    def refuse_if_stale(self, values: ShownValues) -> None:
        """For use within a change, where the draft is locked."""
        compare_stamp(self.typed, values, only=values)

    def find(self, draft: Draft, kind: str, number: int, ending: str = "") -> int:
        """The number that the stage or dataset of this request's form has by now."""
        tables = draft.table.get(kind, [])
        number = find_item(tables, kind, number, self.typed)
        note_move(self.request, f"{self.home}/{kind}s/{number}{ending}", identity(tables, number))
        return number


def _editor(
    request: Request,
    db: Db,
    services: AppServices,
    seat: Instructor,
    problem: ProblemInPath,
    form: WholeForm,
) -> ProblemEditor:
    return ProblemEditor(request, db, services, seat, problem, form)


Editor = Annotated[ProblemEditor, Depends(_editor)]


async def allow_large_upload(request: Request, services: AppServices, course_id: Id) -> None:
    """Runs before the body is read, so only instructors can send this much.

    It has a database session of its own, since a route's would be held while the body arrives.
    """
    user = await sender_of(request, services)
    async with database_session(services) as db:
        seat = await to_thread.run_sync(lambda: seat_in(db, user, db.get(Course, course_id)))
    if not seat.is_instructor:
        raise NotFoundError
    request.state.body_limit = MAX_PACKAGE
