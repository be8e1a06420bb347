"""Forms and changes teams. The database enforces their size, and one team for each person.

Who is in a team decides only whom later uploads are for, so nothing here moves a mark. Whatever
changes teams takes the course's lock first: see `lock_marks`.
"""

import unicodedata
from collections.abc import Collection
from itertools import count

from sqlalchemy import ColumnElement, delete, exists, or_, select, update
from sqlalchemy.orm import Session

from core.course.admission import FREE_VERDICTS
from core.course.credits import counts_for
from core.course.errors import RuleError
from core.course.written_reports import has_report
from core.db.assignments import Assignment, Item, Team, TeamInvitation, TeamPlace
from core.db.grading import Run, Submission
from core.db.locks import lock_row, lock_rows
from core.db.people import Membership
from core.db.written_reports import WrittenReport
from core.text.display import listed


def name_key(name: str) -> str:
    """Gives one form to all names that differ only in case, spacing or invisible characters."""
    letters = unicodedata.normalize("NFKC", name).casefold()
    visible = "".join(each for each in letters if unicodedata.category(each) != "Cf")
    return " ".join(visible.split())


def teams_like(db: Session, assignment: Assignment, name: str) -> list[Team]:
    """Finds the teams with this name's `name_key`. Only stored data can hold several."""
    key = name_key(name)
    if not key:
        raise RuleError("Give a team name that can be seen.")
    names = db.execute(select(Team.id, Team.name).filter_by(assignment_id=assignment.id))
    return [db.get_one(Team, team_id) for team_id, each in names.all() if name_key(each) == key]


def team_named(db: Session, assignment: Assignment, name: str) -> Team:
    """The team of that name, whatever its case. It is made if there is none."""
    alike = teams_like(db, assignment, name)
    meant = [team for team in alike if team.name == name] or alike
    if len(meant) > 1:
        names = listed([f"“{team.name}”" for team in meant], "or")
        raise RuleError(f"“{name}” could be {names}. Type one of those exactly, or rename one.")
    if meant:
        return meant[0]
    team = Team(assignment_id=assignment.id, name=name)
    db.add(team)
    db.flush()
    return team


def unused_name(db: Session, assignment: Assignment) -> str:
    """Gives the first of "Team 1", "Team 2" and so on that no team has."""
    taken = set(map(name_key, db.scalars(select(Team.name).filter_by(assignment_id=assignment.id))))
    names = (f"Team {number}" for number in count(1))
    return next(name for name in names if name_key(name) not in taken)


def place_of(db: Session, assignment: Assignment, user_id: int) -> TeamPlace | None:
    """The person's place in a team of this assignment, if they have one."""
    return db.scalar(select(TeamPlace).filter_by(assignment_id=assignment.id, user_id=user_id))


def members_of(db: Session, team: Team) -> list[int]:
    """The user ids of the team's members."""
    query = select(TeamPlace.user_id).filter_by(team_id=team.id)
    return list(db.scalars(query.order_by(TeamPlace.number)))


def hold_uploads(
    db: Session, assignment: Assignment, user_ids: Collection[int], *teams: Team
) -> None:
    """Waits for uploads by these people, their teams and `teams`, and holds more until the commit.

    People are locked before teams, as an upload locks them, or the two could wait for each other.
    """
    for user_id in sorted(user_ids):
        lock_rows(db, Membership, course_id=assignment.course_id, user_id=user_id)
    theirs = select(TeamPlace.team_id).filter_by(assignment_id=assignment.id)
    team_ids = set(db.scalars(theirs.where(TeamPlace.user_id.in_(user_ids))))
    for team_id in sorted(team_ids | {team.id for team in teams}):
        lock_row(db, Team, team_id)


def join(db: Session, assignment: Assignment, team: Team, user_id: int) -> None:
    """Puts the person into the team's first free place. Raises if it is full."""
    taken = set(db.scalars(select(TeamPlace.number).filter_by(team_id=team.id)))
    if len(taken) >= assignment.team_size:
        raise RuleError(
            f"{team.name} is full: the largest team is {assignment.team_size}. "
            "Take somebody out of it, or allow larger teams."
        )
    db.add(
        TeamPlace(
            assignment_id=assignment.id,
            team_size=assignment.team_size,
            team_id=team.id,
            number=min(set(range(len(taken) + 1)) - taken),
            user_id=user_id,
        )
    )
    db.execute(delete(TeamInvitation).filter_by(team_id=team.id, user_id=user_id))
    db.flush()


def leave(db: Session, place: TeamPlace) -> None:
    """Frees the place. A team that is left with no member and no work is deleted."""
    team_id = place.team_id
    freed = place.number
    db.delete(place)
    db.flush()
    # The last member moves up, so that a smaller team size can later be set.
    rest = select(TeamPlace).filter_by(team_id=team_id).order_by(TeamPlace.number.desc())
    if last := db.scalar(rest.limit(1)):
        last.number = min(last.number, freed)
    else:
        db.execute(delete(TeamInvitation).filter_by(team_id=team_id))
        has_submission = exists().where(Submission.team_id == team_id)
        if not db.scalar(select(has_submission | exists().where(WrittenReport.team_id == team_id))):
            db.execute(delete(Team).filter_by(id=team_id))
    db.flush()


def rename_team(db: Session, assignment: Assignment, team: Team, name: str) -> None:
    """Renames a team. Raises if another has a name like the new one."""
    others = [each for each in teams_like(db, assignment, name) if each.id != team.id]
    if others and name != team.name:
        raise RuleError(f"Another team is called {others[0].name}. Choose another name.")
    team.name = name


def delete_team(db: Session, assignment: Assignment, team: Team) -> None:
    """Deletes a team, unless it has handed in work.

    Its members are then in no team. Uploads that cost no attempt stay with their people.
    """
    hold_uploads(db, assignment, [], team)
    if holds_work(db, assignment, team):
        raise RuleError(f"{team.name} has submitted work, so it cannot be deleted.")
    db.execute(update(Submission).filter_by(team_id=team.id).values(team_id=None))
    for belonging in (TeamInvitation, TeamPlace):
        db.execute(delete(belonging).filter_by(team_id=team.id))
    db.execute(delete(Team).filter_by(id=team.id))


def holds_work(db: Session, assignment: Assignment, team: Team) -> bool:
    """Whether an attempt or a written report was sent for the team."""
    has_attempt = _has_attempt(db, assignment, Submission.team_id == team.id)
    return has_attempt or has_report(db, assignment, [], team.id)


def has_submitted(db: Session, assignment: Assignment, user_id: int) -> bool:
    """Whether an attempt or a written report counts for the person."""
    return _has_attempt(db, assignment, counts_for(user_id)) or has_report(
        db, assignment, [user_id]
    )


def is_locked(db: Session, assignment: Assignment, team: Team) -> bool:
    """Whether only staff can change the team, since it or one of its members has handed in work.

    Otherwise changing teams would bring fresh attempts, and carry one team's code to another.
    """
    members = members_of(db, team)
    theirs = or_(Submission.team_id == team.id, *map(counts_for, members))
    return _has_attempt(db, assignment, theirs) or has_report(db, assignment, members, team.id)


def submitted_to(assignment: Assignment) -> ColumnElement[bool]:
    """A condition on submissions: those to this assignment."""
    items = select(Item.id).filter_by(assignment_id=assignment.id)
    return Submission.item_id.in_(items.correlate(None))


def _has_attempt(db: Session, assignment: Assignment, whose: ColumnElement[bool]) -> bool:
    """Whether any of these submissions to the assignment is an attempt.

    A rejection or a system error is no attempt. One that is still being graded is.
    """
    query = select(Submission.id).join(Run).where(submitted_to(assignment), whose, Run.is_current)
    query = query.where(or_(Run.verdict.is_(None), Run.verdict.not_in(FREE_VERDICTS)))
    return db.scalar(query.limit(1)) is not None
