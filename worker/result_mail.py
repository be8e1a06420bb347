"""Tells those who asked for it that a result is ready."""

from sqlalchemy import or_, select

from core.course.withholding import Withholding
from core.db.assignments import TeamPlace
from core.db.grading import CourseProblem, Run
from core.db.notices import Mail
from core.db.people import User
from core.report import Report
from core.services import Services


def result_mails(services: Services, run: Run, report: Report, is_whole: bool) -> list[Mail] | None:
    """The mails about a report whose visible datasets have run. None if they wait for the rest.

    Where hidden results are withheld they do not wait, since the delay would tell of those.
    """
    submission, settings = run.submission, services.settings
    if not settings.smtp_url or not run.is_current:
        return []
    team = select(TeamPlace.user_id).where(TeamPlace.team_id == (submission.team_id or 0))
    is_author = or_(User.id == submission.user_id, User.id.in_(team))
    with services.session() as db:
        readers = db.scalars(
            select(User).where(is_author, User.wants_mail, ~User.is_disabled)
        ).all()
        rule = Withholding(db, db.get_one(CourseProblem, submission.problem_id).course_id)
        is_withheld = submission.item_id is not None and any(
            rule.withholds(submission.problem_id, reader.id) for reader in readers
        )
    if not (is_whole or is_withheld):
        return None
    verdict = report.without_hidden().verdict if is_withheld else report.verdict
    return [
        Mail(
            address=reader.email,
            subject=f"{run.version.title}: {verdict.label}",
            body=f"Your result is ready:\n{settings.public_url}/submissions/{submission.id}\n",
        )
        for reader in readers
        if reader.email
    ]
