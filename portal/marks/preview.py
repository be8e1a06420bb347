"""Shows staff the marks that an action would move, and lets it go ahead only after a yes."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import Depends, Request, Response
from sqlalchemy.orm import Session
from starlette.datastructures import FormData

from core.course.changes import MarkChange, MarkWatch, digest_of, summary_of
from core.db.assignments import Assignment
from core.db.people import Course
from portal.courses.access import Seat, seat_in
from portal.web import csrf
from portal.web.context import Db, WholeForm
from portal.web.pages import render

FIELD = "confirmed_marks"


class NotConfirmedError(Exception):
    """The action was undone. The request is answered with the page that asks for a yes."""

    def __init__(self, page: Response) -> None:
        super().__init__()
        self.page = page


@dataclass
class Moved:
    """The marks that an action moved. It is filled in when the action's block ends."""

    changes: list[MarkChange] = field(default_factory=list)

    @property
    def summary(self) -> str:
        return summary_of(self.changes)

    @property
    def user_ids(self) -> set[int]:
        return {each.student.user_id for each in self.changes if each.student}


@dataclass(frozen=True)
class MarkPreview:
    request: Request
    db: Session
    form: FormData

    @contextmanager
    def of(self, assignments: Iterable[Assignment], action: str, back: str) -> Iterator[Moved]:
        """Wraps an action that may move marks of these assignments. It must not commit.

        If it moves any, and the form does not say yes to exactly those, the transaction is rolled
        back and the request ends in the preview. `action` says there what was asked for, such as
        "Move Ada to Blue", and `back` is where Cancel leads.
        """
        watch, moved = MarkWatch(self.db, assignments), Moved()
        yield moved
        moved.changes = watch.changes()
        if moved.changes and self.form.get(FIELD) != digest_of(moved.changes):
            self.db.rollback()
            raise NotConfirmedError(self._page(moved.changes, action, back))

    def _page(self, changes: list[MarkChange], action: str, back: str) -> Response:
        sent_again = [
            (name, value)
            for name, value in self.form.multi_items()
            if isinstance(value, str) and name not in (FIELD, csrf.FIELD)
        ]
        return render(
            self.request,
            "marks/preview.html",
            seat=self._seat(),
            action=action,
            back=back,
            changes=changes,
            fields=[*sent_again, (FIELD, digest_of(changes))],
            has_changed=FIELD in self.form,
        )

    def _seat(self) -> Seat | None:
        """For the page's header. An admin's action may be about no one course."""
        course_id = self.request.path_params.get("course_id")
        if course_id is None:
            return None
        return seat_in(self.db, self.request.state.user, self.db.get(Course, int(course_id)))


async def _preview(request: Request, db: Db, form: WholeForm) -> MarkPreview:
    return MarkPreview(request, db, form)


Preview = Annotated[MarkPreview, Depends(_preview)]


def ask_for_a_yes(_: Request, error: Exception) -> Response:
    """The application's handler for `NotConfirmedError`."""
    assert isinstance(error, NotConfirmedError)
    return error.page
