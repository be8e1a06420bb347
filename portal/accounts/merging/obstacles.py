"""What a person has to decide before two accounts can be merged."""

from collections.abc import Iterator

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.db.assignments import Assignment, Item, Override, Team, TeamPlace
from core.db.people import Membership, User
from core.db.similarity import SimilarityReport
from core.db.work import WorkState
from portal.accounts.merging.rows import clashes


def obstacles(db: Session, kept: User, other: User) -> list[str]:
    """Lists what stands in the way of a merge. Each sentence also says what to do about it."""
    if kept.id == other.id:
        return ["An account cannot be merged with itself. Choose another."]
    return [*_of_accounts(kept, other), *_of_courses(db, kept, other)]


def _of_accounts(kept: User, other: User) -> Iterator[str]:
    if other.is_admin:
        yield "The account to be deleted is an admin’s. Keep that one, or take the role from it."
    if kept.is_disabled != other.is_disabled:
        yield "Only one of the accounts is disabled. Enable it, or disable both."


def _of_courses(db: Session, kept: User, other: User) -> Iterator[str]:
    for ours, theirs in clashes(db, Membership.user_id, kept, other):
        if ours.role != theirs.role:
            yield (
                f"In {ours.course.title}, one account’s role is {ours.role} and the other’s is "
                f"{theirs.role}. Give both the same role."
            )
    for ours, theirs in clashes(db, TeamPlace.user_id, kept, other):
        if ours.team_id != theirs.team_id:
            one = db.get_one(Team, ours.team_id).name
            another = db.get_one(Team, theirs.team_id).name
            assignment = db.get_one(Assignment, ours.assignment_id)
            yield (
                f"In {assignment.title} of {assignment.course.title}, one account is in the team "
                f"{one} and the other in {another}. Take one out of its team."
            )
    for ours, theirs in clashes(db, Override.user_id, kept, other):
        if (ours.points, ours.keeps_marks_by_hand) != (theirs.points, theirs.keeps_marks_by_hand):
            item = db.get_one(Item, ours.item_id)
            yield (
                f"In {item.label} of {item.assignment.course.title}, one account has an override "
                f"of {ours.points:g} and the other of {theirs.points:g}. Remove one."
            )
    # A running report has read who wrote what, and would store the account that is gone.
    running = select(Item).join(SimilarityReport).where(SimilarityReport.state == WorkState.RUNNING)
    courses = select(Membership.course_id).filter_by(user_id=other.id)
    for item in db.scalars(running.join(Assignment).where(Assignment.course_id.in_(courses))):
        yield f"A similarity report on {item.label} is being made. Wait until it is ready."
