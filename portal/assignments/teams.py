"""Forms and changes teams. The database holds their size, and one team for each person."""

from sqlalchemy import delete, exists, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from core.course.participation import Participation
from core.db.assignments import Assignment, Team, TeamInvitation, TeamPlace
from core.db.grading import Submission
from core.db.people import Membership
from portal.web.forms import FormError, one_line


def team_named(db: Session, assignment: Assignment, name: str, must_be_new: bool = False) -> Team:
    name = one_line(name, "a team name")
    team = db.scalar(select(Team).filter_by(assignment_id=assignment.id, name=name))
    if team is None or must_be_new:
        db.add(team := Team(assignment_id=assignment.id, name=name))
        _flush(db, "Another team has that name.")
    return team


def place_of(db: Session, assignment: Assignment, user_id: int) -> TeamPlace | None:
    return db.scalar(select(TeamPlace).filter_by(assignment_id=assignment.id, user_id=user_id))


def join(db: Session, assignment: Assignment, team: Team, user_id: int) -> None:
    # The lock lets two people take two free places at once. The constraints would refuse one.
    db.execute(update(Team).filter_by(id=team.id).values(name=Team.name))
    taken = set(db.scalars(select(TeamPlace.number).filter_by(team_id=team.id)))
    db.add(
        TeamPlace(
            assignment_id=assignment.id,
            team_size=assignment.team_size,
            team_id=team.id,
            number=min(set(range(len(taken) + 1)) - taken),
            user_id=user_id,
        )
    )
    is_full = len(taken) >= assignment.team_size
    _flush(db, f"{team.name} is full." if is_full else "That person is in a team already.")
    db.execute(delete(TeamInvitation).filter_by(team_id=team.id, user_id=user_id))


def leave(db: Session, place: TeamPlace) -> None:
    team_id, freed = place.team_id, place.number
    db.delete(place)
    db.flush()
    # The last member moves up, so that a smaller team size can later be set.
    rest = select(TeamPlace).filter_by(team_id=team_id).order_by(TeamPlace.number.desc())
    if last := db.scalar(rest.limit(1)):
        last.number = min(last.number, freed)
    else:
        db.execute(delete(TeamInvitation).filter_by(team_id=team_id))
        if not db.scalar(select(exists().where(Submission.team_id == team_id))):
            db.execute(delete(Team).filter_by(id=team_id))
    db.flush()


def require_no_submissions(
    db: Session, assignment: Assignment, user_id: int, team_id: int | None
) -> None:
    """Or changing teams would bring fresh attempts, and carry one team's code to another."""
    own = update(Membership).filter_by(course_id=assignment.course_id, user_id=user_id)
    db.execute(own.values(user_id=user_id))  # waits for an upload of theirs that is under way
    theirs = (
        Participation(db, assignment).attempts_of(user_id)
        if team_id
        else Submission.user_id == user_id
    )
    in_it = Submission.item_id.in_([item.id for item in assignment.items])
    if db.scalar(select(exists().where(theirs, in_it))):
        raise FormError("Work has been submitted already, so only staff can change this now.")


def _flush(db: Session, if_refused: str) -> None:
    try:
        db.flush()
    except IntegrityError as error:
        raise FormError(if_refused) from error


def invitations_to(db: Session, assignment: Assignment, user_id: int) -> list[TeamInvitation]:
    here = TeamInvitation.team.has(assignment_id=assignment.id)
    return list(db.scalars(select(TeamInvitation).where(here).filter_by(user_id=user_id)))
