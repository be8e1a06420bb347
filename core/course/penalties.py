"""Sets, changes and undoes penalties for copied work. Each belongs to one confirmed case."""

from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session, joinedload

from core.course.errors import RuleError
from core.db.people import User
from core.db.similarity import CaseRuling, Decision, Penalty


def penalties_in(db: Session, case: Decision | None) -> list[Penalty]:
    """Lists the penalties of one case. A pair that nobody has decided on has none."""
    if case is None:
        return []
    query = select(Penalty).filter_by(decision_id=case.id).order_by(Penalty.id)
    return list(db.scalars(query.options(joinedload(Penalty.user))))


def add_penalties(
    db: Session, case: Decision | None, users: Sequence[User], percent: float
) -> None:
    """Gives each of these people a penalty in the case. It never replaces one."""
    if case is None or case.ruling != CaseRuling.CONFIRMED:
        raise RuleError("Confirm the pair first.")
    if not users:
        raise RuleError("Tick whom the penalty is for.")
    existing = {each.user_id: each for each in penalties_in(db, case)}
    for user in users:
        if penalty := existing.get(user.id):
            raise RuleError(
                f"{user.name} has a penalty of {penalty.percent:g}% in this case already. "
                "Use Change beside it to set another."
            )
    for user in users:
        db.add(Penalty(item_id=case.item_id, user_id=user.id, decision=case, percent=percent))


def change_penalty(db: Session, case: Decision | None, user: User, percent: float) -> float:
    """Sets the person's penalty in the case to another size, and returns the size that it had."""
    penalty = next((each for each in penalties_in(db, case) if each.user_id == user.id), None)
    if penalty is None:
        raise RuleError(f"{user.name} has no penalty in this case any more.")
    before = penalty.percent
    penalty.percent = percent
    return before


def undo_penalty(db: Session, item_id: int, case_id: int | None, user: User) -> Penalty:
    """Removes the person's penalty in one case, or the one that has no case, and returns it."""
    query = select(Penalty).filter_by(item_id=item_id, decision_id=case_id, user_id=user.id)
    penalty = db.scalar(query)
    if penalty is None:
        raise RuleError(f"That penalty for {user.name} has been undone already.")
    db.delete(penalty)
    return penalty
