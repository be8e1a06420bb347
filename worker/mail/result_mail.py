"""Tells those who asked for it that a result is ready, in the words of their own result page."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.course.credits import people_of
from core.course.seat import Seat
from core.course.visibility import ResultVisibility
from core.db.grading import Run, Submission
from core.db.notices import Mail
from core.db.people import CourseRole, Membership, User
from core.settings import Settings


def add_result_mails(db: Session, settings: Settings, run_id: int) -> list[Mail]:
    """Adds the mails that are due, in the transaction that writes a run's visible or whole verdict.

    Whoever is shown only the visible verdict is mailed as soon as there is one, since a wait would
    tell of the hidden datasets. The others are mailed when the run ends.
    """
    if not settings.smtp_url:
        return []
    run = db.get_one(Run, run_id)
    if not run.is_current:
        return []
    submission = run.submission
    mails = []
    for seat, address in _readers(db, submission):
        visibility = ResultVisibility(db, seat)
        is_told = run.is_mailed and visibility.withholds(submission)
        if visibility.verdict(submission) and not is_told:
            mails.append(
                Mail(
                    user_id=seat.user.id,
                    course_id=seat.course.id,
                    address=address,
                    subject=f"{run.version.title}: {visibility.label(submission)}",
                    body=_body(settings, submission, visibility),
                )
            )
    if mails:
        run.is_mailed = True
    db.add_all(mails)
    return mails


def _readers(db: Session, submission: Submission) -> list[tuple[Seat, str]]:
    """Those of its people who want mail and are still in the course, with their addresses."""
    course = submission.problem.course
    people = people_of(submission)
    in_course = select(Membership).filter_by(course_id=course.id, is_dropped=False)
    members = {m.user_id: m for m in db.scalars(in_course.where(Membership.user_id.in_(people)))}
    wanting = select(User).where(User.id.in_(people), User.wants_mail, ~User.is_disabled)
    readers = []
    for user in db.scalars(wanting.order_by(User.id)):
        member = members.get(user.id)
        if user.is_admin and user.email:
            readers.append((Seat(user, course, CourseRole.INSTRUCTOR), user.email))
        elif member and member.email:
            readers.append((Seat(user, course, member.role), member.email))
    return readers


def _body(settings: Settings, submission: Submission, visibility: ResultVisibility) -> str:
    body = f"Your result is ready:\n{settings.public_url}/submissions/{submission.id}\n"
    mark = visibility.mark_beside(submission)
    if mark and mark.points is not None:
        body += f"\n{mark.in_lines}"
    return body
