"""How staff arrange teams. A move changes a mark only if it gives or takes submissions."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import and_, or_
from sqlalchemy.orm import Session

from core.course import teams
from core.course.credits import give_submissions, take_submissions
from core.course.errors import RuleError
from core.course.participation import Participation
from core.course.written_reports import give_reports, take_reports
from core.db.assignments import Assignment, Team
from core.db.grading import Submission
from core.db.people import Membership


def move_student(
    db: Session, assignment: Assignment, student: Membership, name: str, give: bool, take: bool
) -> Team | None:
    """Puts the student into the team of that name, or with no name into none, and returns it.

    `give` makes that team's earlier submissions count for them. `take` stops those that other
    people sent for other teams from counting. Both also work for a student who is there already.
    """
    user_id = student.user_id
    if name and student.is_dropped:
        raise RuleError(f"{student.user.name} was dropped, so can only be taken out of a team.")
    if give and not name:
        raise RuleError("Name the team whose earlier submissions they are to be given.")
    team = teams.team_named(db, assignment, name) if name else None
    if team:
        teams.hold_uploads(db, assignment, [user_id], team)
    else:
        teams.hold_uploads(db, assignment, [user_id])

    place = teams.place_of(db, assignment, user_id)
    stays = place is not None and team is not None and place.team_id == team.id
    if place and not stays:
        teams.leave(db, place)
    if team and not stays:
        teams.join(db, assignment, team, user_id)

    if take:
        earlier = teams.submitted_to(assignment)
        if team:
            earlier = and_(earlier, Submission.team_id.is_distinct_from(team.id))
        take_submissions(db, user_id, earlier)
        take_reports(db, assignment, user_id, team.id if team else None)
    if give and team:
        _give_earlier_work(db, assignment, team, user_id)
    return team


def teams_from_roster(
    db: Session, assignment: Assignment, students: Sequence[Membership], give: bool
) -> list[Membership]:
    """Puts those who are in no team into the one that the roster names, and returns them.

    `give` makes the earlier submissions of each of those teams count for all of its members.
    """
    placed = Participation(db, assignment).team_of
    newcomers = [each for each in students if each.team and each.user_id not in placed]
    if not newcomers:
        raise RuleError(
            "Nobody without a team has one in the roster. Import a Team or Group column."
        )
    by_name: dict[str, list[int]] = defaultdict(list)
    for student in newcomers:
        by_name[student.team or ""].append(student.user_id)
    for name, user_ids in by_name.items():
        fill_team(db, assignment, teams.team_named(db, assignment, name), user_ids, give)
    return newcomers


def fill_team(
    db: Session, assignment: Assignment, team: Team, user_ids: list[int], give: bool
) -> None:
    """Puts students who are in no team into this one.

    `give` makes the earlier work of the team, and of each member, count for all of its members.
    """
    teams.hold_uploads(db, assignment, user_ids, team)
    for user_id in user_ids:
        teams.join(db, assignment, team, user_id)
    if give:
        for user_id in teams.members_of(db, team):
            _give_earlier_work(db, assignment, team, user_id)


def _give_earlier_work(db: Session, assignment: Assignment, team: Team, user_id: int) -> None:
    """Gives what was sent for the team, and what its members sent while they were in none."""
    members = teams.members_of(db, team)
    sent_alone = and_(Submission.team_id.is_(None), Submission.user_id.in_(members))
    earlier = or_(Submission.team_id == team.id, sent_alone)
    give_submissions(db, user_id, and_(teams.submitted_to(assignment), earlier))
    give_reports(db, assignment, user_id, team.id, members)
