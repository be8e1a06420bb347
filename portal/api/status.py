"""A problem and a submission, as the API shows them."""

from sqlalchemy.orm import Session

from core.api import (
    CountedMark,
    OpenProblem,
    PartOfMark,
    Standing,
    SubmissionScore,
    SubmissionStatus,
)
from core.course.admission import allowance_of
from core.course.seat import Seat
from core.course.shown_mark import ShownMark
from core.course.visibility import ResultVisibility
from core.db.base import now
from core.db.grading import Submission
from core.db.people import Course
from core.services import Services
from core.uploads.languages import PYTHON
from core.uploads.left_out import with_left_out
from portal.access.offers import Offer
from portal.submissions.waiting import wait_of
from portal.written_reports.strays import stray_report_warning
from problems.stored import stored_manifest


def open_problem(services: Services, course: Course, offer: Offer) -> OpenProblem:
    """Describes an offer. A problem that takes a whole tree of files lists no scripts."""
    version = offer.problem.current
    rules = stored_manifest(version.files, services.blobs).upload_rules
    return OpenProblem(
        id=offer.problem.id,
        slug=offer.problem.slug,
        title=version.title,
        course=course.title,
        assignment=offer.item.assignment.title if offer.item else None,
        assignment_id=offer.item.assignment_id if offer.item else None,
        # An older client would send only the listed scripts, and leave a chain's behind.
        scripts=[] if rules.varying else rules.roles,
        needed_scripts=rules.roles,
        varying_scripts=rules.varying,
        language=rules.language.name,
        languages=[each.name for each in rules.language.choices],
        main=rules.main,
    )


def status_of(
    db: Session, services: Services, seat: Seat, submission: Submission
) -> SubmissionStatus:
    """Reports on a submission, as far as it has got and this person may see."""
    run = submission.run
    visibility = ResultVisibility(db, seat)
    verdict = visibility.verdict(submission)
    # Before the report is read, or a diagnosis that ends in between would be missed.
    state = _state_of(submission, visibility)
    wait = wait_of(db, services.settings, run) if state == "queued" else None
    status = SubmissionStatus.model_validate(
        dict(visibility.report(submission) or {})
        | {
            "id": submission.id,
            "problem": submission.problem.slug,
            "uploaded_at": submission.created_at,
            "state": state,
            "running": (run.dataset or "checks") if state == "running" else None,
            "place": wait.place if wait else None,
            "wait_seconds": wait.seconds if wait else None,
            "gives_way": bool(wait and wait.gives_way),
            "verdict": verdict,
            "is_on_visible_data": visibility.is_partial(submission),
            "label": visibility.label(submission) if verdict else None,
            "mark": _counted_mark(visibility.mark_beside(submission)),
            "score": _score(submission, visibility),
            "standing": _standing(db, seat, submission, visibility),
            "notes": [stray] if (stray := stray_report_warning(db, submission)) else [],
            "unused": submission.unused,
            "ignored": submission.ignored,
        }
    )
    language = PYTHON
    if submission.unused:  # only their note depends on it, and a status is asked for often
        language = stored_manifest(run.version.files, services.blobs).upload_rules.language
    return with_left_out(status, submission.unused, submission.ignored, language)


def _state_of(submission: Submission, visibility: ResultVisibility) -> str:
    if visibility.is_diagnosing(submission):
        return "diagnosing"
    if visibility.verdict(submission):
        return "done"
    return submission.run.state.value


def _score(submission: Submission, visibility: ResultVisibility) -> SubmissionScore | None:
    if scored := visibility.score(submission):
        score, out_of = scored
        return SubmissionScore(points=score.points, out_of=out_of)
    return None


def _standing(
    db: Session, seat: Seat, submission: Submission, visibility: ResultVisibility
) -> Standing | None:
    item = submission.item
    if item is None or seat.is_staff:
        return None
    participation = visibility.participation(item.assignment)
    terms = participation.terms_for(submission)
    return Standing(
        due_at=terms.due_at,
        days_late=terms.days_late(submission.created_at),
        percent_off=terms.percent_off(submission.created_at),
        attempts_left=allowance_of(db, participation, item, seat.user.id, now()).attempts_left,
    )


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
        parts=[PartOfMark.model_validate(part, from_attributes=True) for part in mark.parts],
    )
