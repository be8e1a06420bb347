"""An instructor's changes to teams. Each returns what to tell them, and the caller commits.

`back` is where Cancel leads, if marks would move.
"""

from sqlalchemy.orm import Session

from core.course import teams
from core.course.changes import lock_marks
from core.course.seat import Seat
from core.course.team_moves import move_student, teams_from_roster
from core.db.assignments import Assignment, Team
from core.db.people import CourseRole, Membership
from core.text.display import counted
from portal.access.members import find_student, members_query, students_of
from portal.audit.log import Topic, named, record
from portal.preview.marks import MarkPreview
from portal.teams.forms import ArrangeTeamsForm, RenameTeamForm
from portal.teams.picking import chosen_team
from portal.teams.shown import marks_changed, shown_members, shown_name, team_members
from portal.web.exceptions import FormError
from portal.web.forms import Form, FormInput
from portal.web.stamps import refuse_if_stale


def arrange(
    db: Session,
    seat: Seat,
    assignment: Assignment,
    form: ArrangeTeamsForm,
    preview: MarkPreview,
    back: str,
) -> str:
    """Makes teams from the roster, or moves one student, as the form asks."""
    if form.action == "roster":
        return _make_from_roster(db, seat, assignment, preview, back, form.give)
    lock_marks(db, seat.course.id)
    student = _student_to_move(db, seat, form)
    name = chosen_team(db, assignment, form.team).name if form.team else form.name
    return _move(db, seat, assignment, preview, back, student, name, form.give, form.take)


def remove_member(
    db: Session,
    seat: Seat,
    assignment: Assignment,
    team: Team,
    user_id: int,
    preview: MarkPreview,
    back: str,
) -> str:
    """Takes a student out of a team. They keep their mark so far."""
    lock_marks(db, seat.course.id)
    for member in team_members(db, seat.course, team):
        if member.user_id == user_id:
            return _move(db, seat, assignment, preview, back, member, "", give=False, take=False)
    raise FormError(f"That person is no longer in {team.name}.", 409)


def rename(
    db: Session, seat: Seat, assignment: Assignment, team: Team, form: FormInput[RenameTeamForm]
) -> str:
    """Renames a team, unless somebody else did while the form was open."""
    lock_marks(db, seat.course.id)
    refuse_if_stale(db, form.typed, team, lambda: shown_name(team))
    old_name = team.name
    teams.rename_team(db, assignment, team, form.validated().name)
    done = f"Renamed the team {old_name} to {team.name}"
    record(db, seat, Topic.COURSES, f"{done}, in {assignment.title}", teams.members_of(db, team))
    return f"{done}."


def delete(
    db: Session, seat: Seat, assignment: Assignment, team: Team, form: FormInput[Form]
) -> str:
    """Deletes a team, unless its members changed while the form was open."""
    lock_marks(db, seat.course.id)
    refuse_if_stale(db, form.typed, team, lambda: shown_members(db, seat.course, team))
    done = f"Deleted the team {team.name}"
    members = teams.members_of(db, team)
    teams.delete_team(db, assignment, team)
    record(db, seat, Topic.COURSES, f"{done}, in {assignment.title}", members)
    return f"{done}."


def _student_to_move(db: Session, seat: Seat, form: ArrangeTeamsForm) -> Membership:
    if form.member is None:
        return find_student(db, seat.course, form.who, with_dropped=True)
    students = members_query(seat.course).where(Membership.role == CourseRole.STUDENT)
    student = db.scalar(students.where(Membership.user_id == form.member))
    if student is None:
        raise FormError("That person is no longer a student of this course.", 409)
    return student


def _move(
    db: Session,
    seat: Seat,
    assignment: Assignment,
    preview: MarkPreview,
    back: str,
    student: Membership,
    team_name: str,
    give: bool,
    take: bool,
) -> str:
    action = f"Move {named(student)} to {team_name or 'no team'}"
    with preview.of([assignment], action, back) as moved:
        team = move_student(db, assignment, student, team_name, give, take)
    where = team.name if team else "no team"
    detail = f"Moved {named(student)} to {where}, in {assignment.title}."
    if give:
        detail += " Gave them its earlier submissions."
    if take:
        detail += " Took from them what earlier teammates sent."
    record(db, seat, Topic.MARKS, f"{detail} {moved.summary}", [student, *moved.user_ids])
    return f"{student.user.name} is now in {where}. {marks_changed(moved)}"


def _make_from_roster(
    db: Session, seat: Seat, assignment: Assignment, preview: MarkPreview, back: str, give: bool
) -> str:
    with preview.of([assignment], "Make teams from the roster", back) as moved:
        placed = teams_from_roster(db, assignment, students_of(db, seat.course), give)
        user_ids = [each.user_id for each in placed]
    done = f"Put {counted(len(placed), 'student')} into their teams from the roster"
    detail = f"{done}, in {assignment.title}. {moved.summary}"
    record(db, seat, Topic.MARKS, detail, [*user_ids, *moved.user_ids])
    return f"{done}. {marks_changed(moved)}"
