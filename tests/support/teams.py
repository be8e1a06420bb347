"""Arranges teams through the forms of staff and of students."""

from sqlalchemy import select

from core.db.assignments import Team


def move(instructor, assignment, login, name, **ticks):
    """Moves a student into a team, or with no name out of one. It stops at a preview of marks."""
    who = f"{login}@example.edu"
    return instructor.propose(assignment.teams_url, who=who, name=name, **ticks)


def put_in_team(instructor, assignment, name, *logins):
    """Moves these students into a team, which must succeed."""
    for login in logins:
        response = instructor.post(assignment.teams_url, who=f"{login}@example.edu", name=name)
        assert response.status_code == 200, response.text


def team_up(instructor, assignment):
    """Puts `student` and `classmate` into one team, whose name looks like a formula."""
    put_in_team(instructor, assignment, "=Pair", "student", "classmate")


def invite(student, assignment, login="classmate"):
    """Invites somebody into the student's own team, and returns the answer."""
    return student.post(assignment.own_team_url, action="invite", who=f"{login}@example.edu")


def stored_teams(portal):
    """The names of each team's members, by the team's name."""
    with portal.services.session() as db:
        found = db.scalars(select(Team))
        return {team.name: [place.user.name for place in team.places] for team in found}
