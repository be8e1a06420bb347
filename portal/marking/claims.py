"""Who has which paper open, and which one a marker is handed next. The caller commits.

A marker holds one claim in an item, which ends when they finish the paper, open another that
waits, or do nothing for `LASTS`. Claims change only under the item's lock.
"""

from datetime import timedelta

from sqlalchemy import ColumnElement, delete, or_, select
from sqlalchemy.orm import Session

from core.course.hand_marks import MarkingState, StudentWork
from core.db.assignments import Item
from core.db.base import now
from core.db.locks import lock_row
from core.db.marking import MarkingClaim
from portal.marking.papers import Paper, place_of, subject_of
from portal.marking.shares import MarkingClass

LASTS = timedelta(minutes=30)
_RENEWED_AFTER = timedelta(minutes=2)


def live_claims(db: Session, item: Item) -> dict[StudentWork, MarkingClaim]:
    """The item's claims that have not ended, by `subject_of` their work."""
    live = select(MarkingClaim).filter_by(item_id=item.id).where(MarkingClaim.expires_at > now())
    claims = db.scalars(live.execution_options(populate_existing=True))
    return {StudentWork(each.submission_id, each.report_id): each for each in claims}


def claim_if_free(db: Session, item: Item, work: StudentWork, marker_id: int) -> str | None:
    """Claims the work, or renews the claim. If another marker has it, returns their name."""
    claim = live_claims(db, item).get(subject_of(work))
    is_fresh = claim is not None and claim.expires_at > now() + LASTS - _RENEWED_AFTER
    if claim and claim.marker_id == marker_id and is_fresh:
        return None
    lock_row(db, Item, item.id)
    claim = live_claims(db, item).get(subject_of(work))
    if claim and claim.marker_id != marker_id:
        return claim.marker.name
    take_over(db, item, work, marker_id)
    return None


def take_over(db: Session, item: Item, work: StudentWork, marker_id: int) -> None:
    """Claims the work, whoever has it."""
    lock_row(db, Item, item.id)
    ending = or_(MarkingClaim.marker_id == marker_id, _is_on(work))
    db.execute(delete(MarkingClaim).where(MarkingClaim.item_id == item.id, ending))
    subject = subject_of(work)._asdict()
    db.add(MarkingClaim(item_id=item.id, marker_id=marker_id, expires_at=now() + LASTS, **subject))
    db.flush()


def end_claim(db: Session, item: Item, work: StudentWork) -> None:
    lock_row(db, Item, item.id)
    db.execute(delete(MarkingClaim).where(_is_on(work)))


def claim_next(
    db: Session, item: Item, marker_id: int, after: int | None, helps: bool
) -> Paper | str:
    """Claims the next paper that waits, after a student's. Without one, says why there is none.

    The marker's own share comes first, and then what is nobody's. Others' shares follow if the
    marker `helps`, or has just come from a paper in one. What another has half marked comes last.
    """
    lock_row(db, Item, item.id)
    marking_class = MarkingClass(db, item)
    papers = marking_class.papers
    own_or_nobodys = (marker_id, None)
    place = place_of(papers, after)
    skipped = papers[place] if place is not None else None
    if place is not None:
        helps = helps or marking_class.owner_of(papers[place]) not in own_or_nobodys
        papers = papers[place + 1 :] + papers[:place]
    taken = {work for work, each in live_claims(db, item).items() if each.marker_id != marker_id}
    waiting = [each for each in papers if each.waits]
    free = [each for each in waiting if subject_of(each.read) not in taken]
    offered = [each for each in free if helps or marking_class.owner_of(each) in own_or_nobodys]

    def rank(paper: Paper) -> tuple[bool, bool, bool]:
        owner, marking = marking_class.owner_of(paper), paper.by_hand.marking
        is_anothers = marking is not None and marking.marker_id != marker_id
        return owner not in own_or_nobodys, owner != marker_id, is_anothers

    if offered:
        paper = min(offered, key=rank)
        take_over(db, item, paper.read, marker_id)
        return paper
    if skipped and skipped.waits:
        return f"Nothing else is free for you to mark, but {skipped.title} is not done yet."
    if free:
        return "Your share is marked. You can help with the others’ shares."
    if waiting:
        return "Other markers have open all that is left to mark."
    if any(each.state is MarkingState.OUTDATED for each in marking_class.papers):
        return "Everything is marked, though some of it on work that no longer counts."
    return "Everything that has been handed in is marked."


def _is_on(work: StudentWork) -> ColumnElement[bool]:
    if work.submission_id:
        return MarkingClaim.submission_id == work.submission_id
    return MarkingClaim.report_id == work.report_id
