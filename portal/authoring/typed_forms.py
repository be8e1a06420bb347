"""Keeps a row for each form that is being typed into. The caller locks the problem, and commits."""

from collections.abc import Mapping
from datetime import timedelta

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from core.db.base import now
from core.db.drafts import TypedForm
from core.db.grading import CourseProblem
from core.db.people import User
from portal.web.exceptions import FormError

RESUMES = "resumes"
"""The hidden field by which a form names the unsaved text that it holds."""
KEPT = timedelta(days=30)
"""For how long a form with nothing unsaved is remembered. A browser keeps its requests as long."""
MAX_UNSAVED = 50


def typed_form_of(db: Session, problem: CourseProblem, user: User, writer: str) -> TypedForm:
    """Gives the row of a browser tab's form, which its first request makes."""
    row = db.scalar(select(TypedForm).filter_by(problem_id=problem.id, writer=writer))
    if row is not None:
        if row.user_id != user.id:
            raise FormError("This form is somebody else’s. Reload its page.", 409)
        return row
    all_saved = delete(TypedForm).filter_by(problem_id=problem.id, reason=None)
    db.execute(all_saved.where(TypedForm.changed_at < now() - KEPT))
    row = TypedForm(problem_id=problem.id, user=user, writer=writer, sequence=0, form="")
    row.identity, row.written, row.unsaved, row.seen = {}, {}, {}, {}
    db.add(row)
    db.flush()
    own = [each for each in with_unsaved_text(db, problem) if each.user_id == user.id]
    for oldest in own[MAX_UNSAVED - 1 :]:
        _clear(oldest)
    return row


def with_unsaved_text(db: Session, problem: CourseProblem) -> list[TypedForm]:
    """Lists the forms whose text could not be saved, the latest first."""
    rows = select(TypedForm).filter_by(problem_id=problem.id).where(TypedForm.reason.is_not(None))
    return list(db.scalars(rows.order_by(TypedForm.changed_at.desc(), TypedForm.id.desc())))


def name_of(row: TypedForm) -> str:
    """Names a row's unsaved text as it is now, so that text typed later is not taken for it."""
    return f"{row.id}.{row.sequence}"


def forget_resumed(db: Session, problem: CourseProblem, typed: Mapping[str, str]) -> bool:
    """Forgets the unsaved text that a form held when it was sent. Returns whether there was any."""
    if name := typed.get(RESUMES):
        for row in with_unsaved_text(db, problem):
            if name_of(row) == name:
                _clear(row)
                return True
    return False


def _clear(row: TypedForm) -> None:
    row.unsaved, row.seen, row.reason = {}, {}, None
