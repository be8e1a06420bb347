"""Gathers what the editor shows of a tryout."""

from typing import Any

from sqlalchemy.orm import Session

from core.db.base import now
from core.db.grading import Submission
from core.db.tryouts import Tryout
from core.db.work import WorkState
from core.results import job_view
from core.results.tryout import TryoutAnswer
from core.services import Services
from portal.submissions.flow import FIRST_LINES, stages_of
from portal.submissions.links import ReportLinks
from portal.tryouts.queueing import is_stopped

MIN_POLL_SECONDS = 0.25
MAX_POLL_SECONDS = 5


def answer_of(tryout: Tryout | None) -> TryoutAnswer | None:
    return TryoutAnswer.model_validate_json(tryout.answer) if tryout and tryout.answer else None


def answer_part(
    db: Session, services: Services, submission: Submission, tryout: Tryout | None
) -> dict[str, Any]:
    """Gathers the variables of `tryouts/answer.html`."""
    answer = answer_of(tryout)
    waited = (now() - tryout.created_at).total_seconds() if tryout else 0
    is_queued = tryout is not None and tryout.state is WorkState.QUEUED
    return {
        "submission": submission,
        "tryout": tryout,
        "answer": answer,
        "stages": stages_of(answer.flow) if answer and answer.flow else [],
        "first_lines": FIRST_LINES,
        "job_view": job_view,
        "links": ReportLinks(
            submission, tryout_id=tryout.id if tryout else None, is_in_editor=True
        ),
        "is_stopped": tryout and is_queued and is_stopped(db, services, tryout),
        # The longer it has waited, the more seldom it asks.
        "poll_ms": round(1000 * min(max(MIN_POLL_SECONDS, waited / 5), MAX_POLL_SECONDS)),
    }
