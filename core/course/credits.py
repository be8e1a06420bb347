"""Who a submission is for. That is settled at upload, and only staff can change it, by asking.

Marks, attempts, mail and the right to see a submission go by this, and not by today's teams.
"""

from collections.abc import Iterable

from sqlalchemy import BindParameter, ColumnElement, or_, select, update
from sqlalchemy.orm import Session, selectinload

from core.db.grading import Credit, Submission


def credits_for(user_ids: Iterable[int]) -> list[Credit]:
    """The credits of a new submission that is for these people."""
    return [Credit(user_id=user_id) for user_id in user_ids]


def credits_like(submission: Submission) -> list[Credit]:
    """The credits of a new submission that stands in for this one, on the same terms."""
    return [
        Credit(user_id=each.user_id, counts=each.counts, sets_terms=each.sets_terms)
        for each in submission.credits
    ]


def counts_for(user_id: int | BindParameter[int]) -> ColumnElement[bool]:
    """A condition on submissions: those that count for this person."""
    credited = select(Credit.submission_id).filter_by(user_id=user_id, counts=True)
    return Submission.id.in_(credited.correlate(None))


def belongs_to(user_id: int | BindParameter[int]) -> ColumnElement[bool]:
    """A condition on submissions: those that this person sent, or that count for them."""
    return or_(Submission.user_id == user_id, counts_for(user_id))


def people_of(submission: Submission) -> set[int]:
    """Its sender, and those whom it counts for."""
    return {submission.user_id} | {each.user_id for each in submission.credits if each.counts}


def give_submissions(db: Session, user_id: int, which: ColumnElement[bool]) -> int:
    """Makes these submissions count for the person too, and returns how many were new to them.

    They keep their terms: the person's extension does not reach back to them.
    """
    query = select(Submission).where(which, Submission.item_id.is_not(None), ~counts_for(user_id))
    submissions = db.scalars(query.options(selectinload(Submission.credits))).all()
    for submission in submissions:
        credit = next((each for each in submission.credits if each.user_id == user_id), None)
        if credit:  # it was taken from them earlier
            credit.counts = True
        else:
            submission.credits.append(Credit(user_id=user_id, sets_terms=False))
    db.flush()
    return len(submissions)


def take_submissions(db: Session, user_id: int, which: ColumnElement[bool]) -> int:
    """Stops these submissions counting for the person, and returns how many did.

    What the person sent stays theirs. The rest keep their terms, so nobody else's mark moves.
    """
    from_others = select(Submission.id).where(which, Submission.user_id != user_id)
    theirs = update(Credit).filter_by(user_id=user_id, counts=True)
    theirs = theirs.where(Credit.submission_id.in_(from_others.correlate(None)))
    return len(db.scalars(theirs.values(counts=False).returning(Credit.id)).all())
