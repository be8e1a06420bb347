"""What a class is getting wrong on one problem, so that a fault in the statement shows early."""

from collections import defaultdict
from dataclasses import dataclass

from fastapi import APIRouter, Request, Response
from sqlalchemy import select

from core.db.grading import Run, Submission
from core.db.people import User
from core.results.report import DatasetReport, Report, Verdict
from portal.access.dependencies import OfferInPath, Staff
from portal.web.context import Db
from portal.web.pages import render
from portal.web.paths import PATHS

router = APIRouter()

GROUPS_SHOWN = 10

Authors = dict[int, tuple[str, int]]
"""The name and the latest such submission of each person, by their id."""


@dataclass(frozen=True)
class Group:
    authors: Authors
    report: DatasetReport


@router.get(PATHS["common_mistakes"])
def mistakes_page(request: Request, db: Db, seat: Staff, offer: OfferInPath) -> Response:
    problem = offer.problem
    columns = (Run.id, Run.verdict, Run.codes, Run.fingerprint, Submission.id, User.id, User.name)
    query = select(*columns).join(Run.submission).join(Submission.user).order_by(Run.id)
    query = query.where(
        Run.version_id == problem.current.id, Run.is_current, Run.verdict.is_not(None)
    )
    by_code: dict[str, Authors] = defaultdict(dict)
    by_output: dict[str, Authors] = defaultdict(dict)
    example_runs, tried, solved = {}, set(), set()
    for run_id, verdict, codes, fingerprint, submission_id, user_id, name in db.execute(query):
        tried.add(user_id)
        solved.update([user_id] * (verdict is Verdict.ACCEPTED))
        for code in codes:
            by_code[code][user_id] = (name, submission_id)
        if fingerprint:
            by_output[fingerprint][user_id] = (name, submission_id)
            example_runs[fingerprint] = run_id

    shared = [key for key in _commonest(by_output) if len(by_output[key]) > 1][:GROUPS_SHOWN]
    wanted = select(Run.id, Run.staff_report).where(Run.id.in_(example_runs[key] for key in shared))
    reports = {
        run_id: Report.model_validate_json(text or "") for run_id, text in db.execute(wanted)
    }
    groups = [Group(by_output[key], _first_wrong(reports[example_runs[key]])) for key in shared]
    page = {"findings": {code: by_code[code] for code in _commonest(by_code)}, "groups": groups}
    counts = {"tried": len(tried), "solved": solved}
    return render(
        request, "problems/mistakes.html", 200, seat=seat, problem=problem, **page, **counts
    )


def _commonest(authors: dict[str, Authors]) -> list[str]:
    return sorted(authors, key=lambda key: -len(authors[key]))


def _first_wrong(report: Report) -> DatasetReport:
    return next(each for each in report.datasets if each.verdict is Verdict.WRONG_ANSWER)
