"""Gathers what a submission's page shows, while it is graded and afterwards."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy.orm import Session

from core.course.seat import Seat
from core.course.visibility import ResultVisibility
from core.db.grading import Submission
from core.db.work import WorkState
from core.results.report import ExampleFile, Report
from core.services import Services
from core.storage.run_details import details_of
from core.uploads.languages import PYTHON
from core.uploads.submitted import language_of_submission
from portal.access.offers import Offer
from portal.submissions.counting import standing_of
from portal.submissions.links import ReportLinks
from portal.submissions.mending import mend_offer
from portal.submissions.scripts import (
    changed_scripts,
    files_to_plan,
    listings_of,
    main_class_of,
    previous_submission,
)
from portal.submissions.steps import steps_of
from portal.submissions.waiting import Wait, wait_of
from portal.web.exceptions import NotFoundError
from problems.stored import stored_manifest


@dataclass(frozen=True)
class GradingProgress:
    """How far a submission's grading has got, as one person may see it."""

    visibility: ResultVisibility
    wait: Wait | None
    """None unless it is queued."""
    stamp: str
    """Changes whenever the page would. A page that polls sends it back."""


def progress_of(
    db: Session, services: Services, seat: Seat, submission: Submission
) -> GradingProgress:
    """Reads the little that a poll needs. Call it before the report is read, to miss no change."""
    visibility = ResultVisibility(db, seat)
    wait = None
    if visibility.status(submission) is WorkState.QUEUED:
        wait = wait_of(db, services.settings, submission.run)
    return GradingProgress(visibility, wait, _stamp(submission, visibility, wait))


def result_page(
    db: Session, services: Services, seat: Seat, submission: Submission, progress: GradingProgress
) -> dict[str, Any]:
    """Gathers the variables of `submissions/progress.html`."""
    run = submission.run
    blobs = services.blobs
    visibility = progress.visibility
    offer = Offer(submission.problem, submission.item)
    manifest = stored_manifest(run.version.files, blobs)
    steps = steps_of(submission, manifest, visibility)
    details = details_of(run, blobs)
    previous = previous_submission(db, seat, submission)
    status = visibility.status(submission)
    is_diagnosing = visibility.is_diagnosing(submission)
    return {
        "seat": seat,
        "submission": submission,
        "offer": offer,
        "run": run,
        "run_status": status,
        "is_diagnosing": is_diagnosing,
        "is_live": not visibility.verdict(submission) or is_diagnosing,
        "withholds": visibility.withholds(submission),
        "visibility": visibility,
        "mend": mend_offer(db, seat, submission),
        "manifest": manifest,
        "steps": steps,
        "stamp": progress.stamp,
        "wait": progress.wait,
        "flow": details.flow,
        "example_flow": details.example_flow,
        "links": ReportLinks(submission),
        "standing": standing_of(db, seat, submission, visibility),
        "plan": manifest.describe_plan(files_to_plan(blobs, submission)),
        "listings": listings_of(blobs, submission, manifest, details, steps.report),
        "main_class": main_class_of(blobs, submission),
        "is_in_python": language_of_submission(submission.scripts) is PYTHON,
        "previous": previous,
        "changed": changed_scripts(blobs, previous, submission) if previous else None,
    }


def example_file(submission: Submission, name: str) -> ExampleFile:
    """Finds one input of the small example on which the submission goes wrong."""
    stored = submission.run.report
    example = Report.model_validate_json(stored).counterexample if stored else None
    if example is None or name not in example.inputs:
        raise NotFoundError
    return example.inputs[name]


def _stamp(submission: Submission, visibility: ResultVisibility, wait: Wait | None) -> str:
    run = submission.run
    step = ""
    if not visibility.verdict(submission):
        step = f"{run.claim_number}.{run.dataset or ''}"
    if wait:
        step += f".{wait.place}.{wait.is_stopped}.{wait.gives_way}"
    return f"{run.id}.{visibility.status(submission)}.{step}.{visibility.is_diagnosing(submission)}"
