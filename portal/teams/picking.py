"""Puts the students whom an instructor picked into one team. The caller commits."""

import re

from sqlalchemy.orm import Session

from core.course import teams
from core.course.changes import lock_marks
from core.course.participation import Participation
from core.course.seat import Seat
from core.course.team_moves import fill_team
from core.db.assignments import Assignment, Team
from core.db.people import Membership
from core.text.display import counted, listed
from portal.access.members import students_of
from portal.audit.log import Topic, named, record
from portal.preview.marks import MarkPreview
from portal.teams.forms import PickForm
from portal.teams.shown import marks_changed
from portal.web.exceptions import FormError


def place_picked(
    db: Session, seat: Seat, assignment: Assignment, form: PickForm, preview: MarkPreview, back: str
) -> str:
    """Puts all of them into the chosen team or a new one, or none if any cannot go there."""
    lock_marks(db, seat.course.id)
    db.refresh(assignment)
    students = _picked_students(db, seat, assignment, form.picked)
    team = chosen_team(db, assignment, form.team) if form.team else None
    _check_room(db, assignment, team, len(students))
    name = team.name if team else _new_name(db, assignment, form.name)
    whom = listed([named(each) for each in students])
    with preview.of([assignment], f"Put {whom} into {name}", back) as moved:
        team = team or teams.team_named(db, assignment, name)
        fill_team(db, assignment, team, [each.user_id for each in students], form.give)
    detail = f"Put {whom} into {name}, in {assignment.title}."
    if form.give:
        detail += " Shared earlier submissions within the team."
    record(db, seat, Topic.MARKS, f"{detail} {moved.summary}", [*students, *moved.user_ids])
    names = listed([each.user.name for each in students])
    return f"Put {names} into {name}. {marks_changed(moved)}"


def chosen_team(db: Session, assignment: Assignment, name: str) -> Team:
    """Finds the team that was chosen from a list, which may be out of date.

    It goes by name, since SQLite gives a deleted team's id to the next.
    """
    for team in teams.teams_like(db, assignment, name):
        if team.name == name:
            return team
    raise FormError(f"The team {name} was renamed or deleted meanwhile. Choose again.", 409)


def _picked_students(
    db: Session, seat: Seat, assignment: Assignment, picked: list[str]
) -> list[Membership]:
    if not picked:
        raise FormError("Tick the students to put into the team.")
    user_ids = {int(each) if re.fullmatch(r"[0-9]{1,9}", each) else 0 for each in picked}
    _check_room(db, assignment, None, len(user_ids))
    students = students_of(db, seat.course, Membership.user_id.in_(user_ids))
    if len(students) < len(user_ids):
        raise FormError("One of those is no longer a student of this course. Pick again.", 409)
    team_of = Participation(db, assignment).team_of
    for student in students:
        if student.user_id in team_of:
            team = db.get_one(Team, team_of[student.user_id])
            raise FormError(
                f"{student.user.name} is now in {team.name}, so nobody was placed. Pick again.", 409
            )
    return students


def _check_room(db: Session, assignment: Assignment, team: Team | None, wanted: int) -> None:
    room = assignment.team_size - (len(teams.members_of(db, team)) if team else 0)
    if wanted > room:
        raise FormError(
            f"{team.name if team else 'A team'} has {counted(room, 'free place')}, and you picked "
            f"{wanted:,}. Pick fewer, or allow larger teams."
        )


def _new_name(db: Session, assignment: Assignment, typed: str) -> str:
    """Checks the name of a new team or, if none was typed, makes one."""
    if not typed:
        return teams.unused_name(db, assignment)
    if alike := teams.teams_like(db, assignment, typed):
        raise FormError(
            f"A team is called {alike[0].name}. Choose it in the list, or give another name."
        )
    return typed
