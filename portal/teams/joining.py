"""A student's changes to their own team: starting, inviting, joining and leaving."""

from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.course import own_teams
from core.course.changes import lock_marks
from core.course.seat import Seat
from core.db.assignments import Assignment, Team
from core.db.base import now
from core.db.notices import Mail
from core.db.people import Membership
from core.settings import Settings
from portal.access.members import find_student, students_of
from portal.search.class_list import enrolled_students
from portal.search.words import words_of
from portal.teams.forms import OwnTeamForm
from portal.web.cleaning import one_line
from portal.web.exceptions import FormError
from portal.web.urls import url_for


@dataclass(frozen=True)
class TeamChange:
    """What a student's action came to."""

    message: str
    mail: Mail | None = None
    """To be sent once the change is committed."""


def change_own_team(
    db: Session, settings: Settings, seat: Seat, assignment: Assignment, form: OwnTeamForm
) -> TeamChange:
    """Does what the form's button asks for. The caller commits."""
    lock_marks(db, seat.course.id)
    db.refresh(assignment)
    user = seat.user
    match form.action:
        case "create":
            team = own_teams.start_team(db, assignment, user.id, one_line(form.name, "a team name"))
            return TeamChange(f"You started {team.name}. Invite the others before anyone submits.")
        case "invite":
            return _invite(db, settings, seat, assignment, form.who)
        case "withdraw":
            own_teams.withdraw(db, assignment, user.id, form.invited)
            return TeamChange("You withdrew the invitation.")
        case "accept":
            team = own_teams.accept(db, assignment, user, form.team)
            return TeamChange(f"You joined {team.name}.")
        case "decline":
            own_teams.decline(db, assignment, user.id, form.team)
            return TeamChange("You declined the invitation.")
        case "leave":
            own_teams.leave_team(db, assignment, user.id)
            return TeamChange("You left the team.")
        case _:
            raise FormError("Press one of the form’s buttons.")


def _invite(
    db: Session, settings: Settings, seat: Seat, assignment: Assignment, who: str
) -> TeamChange:
    classmate = _find_classmate(db, seat, who)
    team = own_teams.invite(db, assignment, seat.user.id, classmate.user)
    mail = _invitation_mail(db, settings, seat, assignment, team, classmate)
    if mail:
        db.add(mail)
    done = f"You invited {classmate.user.name}, who sees that on the course’s page."
    return TeamChange(done, mail)


def _find_classmate(db: Session, seat: Seat, who: str) -> Membership:
    """Finds a student by their address, id or full name.

    Part of a name finds nobody, so that students cannot read the class list off the answers.
    """
    words = words_of(who)
    named = [each for each in enrolled_students(db, seat.course) if words_of(each.name) == words]
    if len(named) > 1:
        raise FormError("Several students have that name. Give their email address or id.")
    if named and words:
        return students_of(db, seat.course, Membership.user_id == named[0].user_id)[0]
    try:
        return find_student(db, seat.course, who)
    except FormError as error:
        raise FormError(f"{error} A name works only in full.") from error


def _invitation_mail(
    db: Session, settings: Settings, by: Seat, assignment: Assignment, team: Team, to: Membership
) -> Mail | None:
    """Writes the mail about a new invitation, for a student who wants mail.

    There is one a day from each classmate, so that withdrawing and inviting cannot flood anybody.
    """
    if not (settings.smtp_url and to.user.wants_mail and to.email):
        return None
    subject = f"{by.user.name} invites you to a team for {assignment.title}"
    earlier = select(Mail.id).filter_by(user_id=to.user_id, course_id=by.course.id, subject=subject)
    if db.scalar(earlier.where(Mail.created_at > now() - timedelta(days=1)).limit(1)):
        return None
    return Mail(
        user_id=to.user_id,
        course_id=by.course.id,
        address=to.email,
        subject=subject,
        body=f"The team is called {team.name}. Join it or decline here:\n"
        f"{settings.public_url}{url_for('assignment', assignment)}\n",
    )
