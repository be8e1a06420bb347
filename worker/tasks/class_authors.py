"""Forms a similarity report's authors from whom each submission is for."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from sqlalchemy import select
from sqlalchemy.orm import Session, selectinload

from core.course.credits import people_of
from core.course.participation import Participation
from core.db.assignments import Item
from core.db.grading import Submission
from core.db.people import CourseRole, Membership
from core.db.similarity import TEAM, USER
from core.storage.blobs import BlobStore
from worker.similarity.authors import Attempt, Author


def class_of(db: Session, item: Item, blobs: BlobStore) -> list[Author]:
    """Lists the students and teams that have submitted to an item, with their attempts in order."""
    submissions = _submissions(db, item)
    author_of = _author_keys(submissions)
    read = cache(blobs.read)
    participation = Participation(db, item.assignment)
    worked_with: dict[int, set[int]] = defaultdict(set)
    attempts: dict[str, dict[object, Attempt]] = defaultdict(dict)
    for submission in submissions:
        sent_for = _sent_for(submission)
        credited = people_of(submission)
        for person in sent_for:
            worked_with[person] |= sent_for
        teammates = set[int]().union(*(worked_with[person] for person in sent_for))
        if submission.team_id is None:
            # Teams are often entered after their members have begun to submit.
            teammates.update(participation.partners(submission.user_id))
        attempt = Attempt(
            submission.id,
            {role: read(blob) for role, blob in submission.scripts.items()},
            submission.created_at,
            owner=_owner(submission),
            people=sent_for & credited,
            given_to=frozenset(credited - sent_for),
            teammates=frozenset(teammates),
        )
        # The same scripts sent again for the same people count from when they were first sent.
        work = (frozenset(submission.scripts.values()), attempt.people, attempt.given_to)
        attempts[author_of[submission.id]].setdefault(work, attempt)
    return [Author(key, list(own.values())) for key, own in attempts.items()]


def _submissions(db: Session, item: Item) -> Sequence[Submission]:
    """Reads the students' submissions to an item, oldest first."""
    students = select(Membership.user_id).filter_by(
        course_id=item.assignment.course_id, role=CourseRole.STUDENT
    )
    query = select(Submission).filter_by(item_id=item.id).where(Submission.user_id.in_(students))
    query = query.options(selectinload(Submission.credits))
    return db.scalars(query.order_by(Submission.created_at, Submission.id)).all()


def _author_keys(submissions: Sequence[Submission]) -> dict[int, str]:
    """Gives the author of each submission, by its id.

    What a team's members sent alone is the team's too. Counted once for each of them, the team's
    code would seem usual, and a copy of it would score less.
    """
    team_of: dict[int, str] = {}
    for submission in submissions:
        if submission.team_id:
            for person in _sent_for(submission):
                team_of.setdefault(person, _owner(submission))
    keys: dict[int, str] = {}
    first_owner: dict[frozenset[int], str] = {}
    for submission in submissions:
        if submission.team_id:
            keys[submission.id] = _owner(submission)
        elif submission.user_id in team_of:
            keys[submission.id] = team_of[submission.user_id]
        else:
            people = frozenset(people_of(submission))
            keys[submission.id] = first_owner.setdefault(people, _owner(submission))
    return keys


def _owner(submission: Submission) -> str:
    """Gives the key of the team or the student that sent a submission."""
    if submission.team_id:
        return f"{TEAM}:{submission.team_id}"
    return f"{USER}:{submission.user_id}"


def _sent_for(submission: Submission) -> frozenset[int]:
    """Gives those whom it was for when it was uploaded, whatever staff have changed since."""
    credited = {credit.user_id for credit in submission.credits if credit.sets_terms}
    return frozenset(credited | {submission.user_id})
