"""Renders a problem's page, which also answers a refused upload and previews a draft."""

from functools import partial

from fastapi import Request, Response
from sqlalchemy.orm import Session

from core.course.admission import allowance_of
from core.course.points import worth_of
from core.course.seat import Seat
from core.course.visibility import ResultVisibility
from core.db.base import now
from core.db.grading import ProblemVersion, Submission
from core.jobs.frameworks import FRAMEWORKS
from core.services import Services
from core.storage.blobs import DamagedBlobError
from portal.access.offers import Offer
from portal.history.counted import counted_among
from portal.history.queries import list_submissions, submission_filters
from portal.problems.pictures import draft_pictures, published_pictures
from portal.problems.visible_files import download_groups, visible_files
from portal.web.pages import render
from portal.written_reports.box import report_box
from problems.criteria import criteria_of, scored_criteria
from problems.problem import Problem
from problems.stored import stored_problem, time_limits_of
from problems.student_copy import can_be_checked_offline

SUBMISSIONS_SHOWN = 5


def _statement(problem: Problem) -> str:
    """Reads the statement, or if it is damaged gives a note, so that uploads are still taken."""
    try:
        return problem.statement
    except DamagedBlobError:
        return "Our copy of the statement is damaged. Please tell your instructor."


def render_problem(
    request: Request,
    db: Session,
    services: Services,
    seat: Seat,
    offer: Offer,
    status: int = 200,
    error: str | None = None,
    previewing: ProblemVersion | None = None,
) -> Response:
    """Renders a problem's page, with the `error` of an upload, or `previewing` a draft."""
    problem = offer.problem
    item = offer.item
    visibility = ResultVisibility(db, seat)
    allowance = None
    if item and (participation := visibility.participation(item.assignment)):
        allowance = allowance_of(db, participation, item, seat.user.id, now())
    version = previewing or problem.current
    stored = stored_problem(version.files, services.blobs)
    visible = visible_files(version, services.blobs)
    own = submission_filters(seat.course, seat.user.id)
    own += [Submission.problem_id == problem.id, Submission.item_id == (item.id if item else None)]
    history = list_submissions(db, *own, size=SUBMISSIONS_SHOWN)
    return render(
        request,
        "problems/problem.html",
        status,
        error=error,
        seat=seat,
        problem=problem,
        offer=offer,
        visibility=visibility,
        allowance=allowance,
        worth=worth_of(item, version) if item else {},
        manifest=stored.manifest,
        time_limits=time_limits_of(stored.manifest, version.datasets),
        criteria=criteria_of(stored.manifest),
        scored_criteria=partial(scored_criteria, stored.manifest),
        job=stored.manifest.describe_job(),
        statement=_statement(stored),
        pictures=draft_pictures(problem) if previewing else published_pictures(offer, stored),
        downloads={name: download_groups(files) for name, files in visible.items()},
        awaited=FRAMEWORKS.get(version.engine or ""),
        version=version,
        works_offline=can_be_checked_offline(stored.manifest),
        previewing=previewing is not None,
        history=history,
        counted=counted_among(db, seat, visibility, history.submissions),
        report_box=None if previewing else report_box(db, seat, offer),
    )
