"""A submission as the API shows it."""

from sqlalchemy.orm import Session

from core.api import CountedMark, SubmissionStatus
from core.course.seat import Seat
from core.course.shown_mark import ShownMark
from core.course.visibility import ResultVisibility
from core.db.grading import Submission
from core.services import Services
from core.uploads.left_out import with_left_out
from portal.submissions.waiting import wait_of


def status_of(
    db: Session, services: Services, seat: Seat, submission: Submission
) -> SubmissionStatus:
    run, visibility = submission.run, ResultVisibility(db, seat)
    verdict = visibility.verdict(submission)
    # Before the report is read, or a diagnosis that ends in between would be missed.
    state = (
        "diagnosing"
        if visibility.is_diagnosing(submission)
        else "done"
        if verdict
        else run.state.value
    )
    wait = wait_of(db, services.settings, run) if state == "queued" else None
    status = SubmissionStatus.model_validate(
        dict(visibility.report(submission) or {})
        | {
            "id": submission.id,
            "problem": submission.problem.slug,
            "uploaded_at": submission.created_at,
            "state": state,
            "running": (run.dataset or "checks") if state == "running" else None,
            "place": wait and wait.place,
            "wait_seconds": wait and wait.seconds,
            "verdict": verdict,
            "is_on_visible_data": visibility.is_partial(submission),
            "label": verdict and visibility.label(submission),
            "mark": _counted_mark(visibility.mark_beside(submission)),
            "unused": submission.unused,
            "ignored": submission.ignored,
        }
    )
    return with_left_out(status, submission.unused, submission.ignored)


def _counted_mark(mark: ShownMark | None) -> CountedMark | None:
    if mark is None:
        return None
    return CountedMark(
        points=mark.points,
        out_of=mark.out_of,
        is_on_visible_data=mark.is_on_visible_data,
        submission=mark.counted_id,
        is_override=mark.override_reason is not None,
        text=mark.text,
    )
