"""Who may ask for a second look at a marking, and who sees the request and its answer."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, or_, select
from sqlalchemy.orm import Session

from core.course.changes import lock_marks
from core.course.errors import RuleError
from core.course.markbook import Markbook
from core.course.participation import Participation
from core.db.assignments import Item
from core.db.base import now
from core.db.marking import SecondLook, SecondLookRule
from core.text.times import with_zone

MOST_REQUESTS = 10
"""For one student or team, in one item."""


def rule_of(db: Session, item: Item) -> SecondLookRule:
    """The item's rule. Where none is stored it is a new row, which allows requests without end."""
    stored = db.scalar(select(SecondLookRule).filter_by(item_id=item.id))
    return stored or SecondLookRule(item_id=item.id, is_allowed=True, until=None)


def concerns(user_ids: Collection[int], marking_ids: Collection[int]) -> ColumnElement[bool]:
    """A condition on requests: these people's own, and their teammates' about these markings."""
    return or_(SecondLook.user_id.in_(user_ids), SecondLook.marking_id.in_(marking_ids))


def requests_about(
    db: Session, item: Item, user_ids: Collection[int], marking_id: int | None
) -> list[SecondLook]:
    """Lists the requests in an item that concern these people, oldest first."""
    query = select(SecondLook).filter_by(item_id=item.id).order_by(SecondLook.id)
    return list(db.scalars(query.where(concerns(user_ids, [marking_id] if marking_id else []))))


def why_cannot_ask(item: Item, rule: SecondLookRule, earlier: list[SecondLook]) -> str | None:
    """Why somebody with these requests may not make another now, or None if they may."""
    if any(each.is_open for each in earlier):
        return "A request is waiting for its answer. You can ask again once it has one."
    if not rule.is_allowed:
        return "Staff take no requests for a second look at this problem."
    if rule.until and now() > rule.until:
        closed = with_zone(rule.until, item.assignment.course.time_zone)
        return f"Requests for a second look closed on {closed}."
    if len(earlier) >= MOST_REQUESTS:
        return f"You have asked {MOST_REQUESTS} times, which is the most. Speak to your instructor."
    return None


def ask(db: Session, item: Item, user_id: int, marking_id: int, about: str, reason: str) -> None:
    """Makes a request about a marking that the student is shown. The caller commits."""
    lock_marks(db, item.assignment.course_id)
    db.expire_all()
    earlier = requests_about(db, item, [user_id], marking_id)
    if refusal := why_cannot_ask(item, rule_of(db, item), earlier):
        raise RuleError(refusal)
    db.add(
        SecondLook(
            item_id=item.id,
            user_id=user_id,
            marking_id=marking_id,
            about=about,
            reason=reason,
            points_before=_points_of(db, item, user_id),
        )
    )


def locked_request(db: Session, item: Item, request_id: int) -> SecondLook:
    """Finds an open request, which nobody else can end until the transaction does."""
    lock_marks(db, item.assignment.course_id)
    db.expire_all()
    request = db.scalar(select(SecondLook).filter_by(id=request_id, item_id=item.id))
    if request is None or not request.is_open:
        raise RuleError("That request has been answered or withdrawn meanwhile.")
    return request


def answer(db: Session, request: SecondLook, answerer_id: int, text: str) -> None:
    """Answers a request, and notes the asker's mark as it stands now."""
    request.points_after = _points_of(db, request.item, request.user_id)
    request.answer, request.answerer_id, request.answered_at = text, answerer_id, now()


def _points_of(db: Session, item: Item, user_id: int) -> float | None:
    book = Markbook(db, Participation(db, item.assignment), [user_id], items=[item])
    return book.mark(item, user_id).points
