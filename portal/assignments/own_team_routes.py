"""The form with which a student starts, joins or leaves a team, and invites others to it."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from core.course import own_teams
from core.course.changes import lock_marks
from portal.assignments.offers import ASSIGNMENT, ShownAssignment, url_of
from portal.assignments.own_team import invitation_mail
from portal.courses.access import Member
from portal.courses.students import find_student
from portal.web.context import Db, ServicesOf, not_found
from portal.web.forms import FormError, Typed, one_line
from portal.web.pages import redirect

router = APIRouter(prefix=ASSIGNMENT)

HiddenId = Annotated[int, Form(ge=0, lt=2**31)]


@router.post("/team")
def change_own_team(
    db: Db,
    services: ServicesOf,
    seat: Member,
    assignment: ShownAssignment,
    action: Typed = "",
    name: Typed = "",
    who: Typed = "",
    team: HiddenId = 0,
    invited: HiddenId = 0,
) -> Response:
    if seat.is_staff:
        raise not_found()
    lock_marks(db, seat.course.id)
    db.refresh(assignment)
    user, mail = seat.user, None
    match action:
        case "create":
            started = own_teams.start_team(db, assignment, user.id, one_line(name, "a team name"))
            done = f"You started {started.name}. Invite the others before anyone submits."
        case "invite":
            other = find_student(db, seat.course, who)
            own = own_teams.invite(db, assignment, user.id, other.user)
            mail = invitation_mail(db, services.settings, seat, assignment, own, other)
            done = f"You invited {other.user.name}, who sees that on the course’s page."
        case "withdraw":
            own_teams.withdraw(db, assignment, user.id, invited)
            done = "You withdrew the invitation."
        case "accept":
            done = f"You joined {own_teams.accept(db, assignment, user, team).name}."
        case "decline":
            own_teams.decline(db, assignment, user.id, team)
            done = "You declined the invitation."
        case "leave":
            own_teams.leave_team(db, assignment, user.id)
            done = "You left the team."
        case _:
            raise FormError("Press one of the form’s buttons.")
    if mail:
        db.add(mail)
        services.queue.commit_and_send(db, mail)
    else:
        db.commit()
    return redirect(url_of(assignment), done)
