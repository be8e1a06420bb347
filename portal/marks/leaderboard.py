"""The quickest right answers on visible data, under aliases."""

import hashlib
from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from core.course.participation import Participation
from core.db.assignments import Item
from core.db.grading import Credit, Run, Submission
from core.db.people import Membership, Role
from core.report import Verdict

SHOWN = 10
_COLOURS = ("Amber", "Azure", "Coral", "Indigo", "Ivory", "Jade", "Ochre", "Scarlet")
_BIRDS = ("Crane", "Finch", "Heron", "Kestrel", "Myna", "Plover", "Swift", "Wren")


class Leader(NamedTuple):
    rank: int
    alias: str
    cpu_seconds: float
    is_you: bool


def leaderboard(
    db: Session, participation: Participation, item: Item, viewer_id: int
) -> list[Leader]:
    """The first few, and the viewer. Hidden datasets have no part in it."""
    enrolled = select(Membership.user_id).filter_by(
        course_id=participation.assignment.course_id, role=Role.STUDENT, is_dropped=False
    )
    # A team counts once: by its id, where a person alone counts by the negative of theirs.
    owner = func.coalesce(Submission.team_id, -Submission.user_id)
    quickest = func.min(Run.cpu_seconds)
    for_viewer = func.count().filter(Credit.user_id == viewer_id)
    query = select(owner, quickest, for_viewer).select_from(Submission)
    query = query.join(Submission.runs).join(Submission.credits)
    query = query.where(Submission.item_id == item.id, Credit.counts, Credit.user_id.in_(enrolled))
    query = query.where(Run.is_current, Run.visible_verdict == Verdict.ACCEPTED)
    query = query.where(Run.version_id == item.problem.current.id)
    rows = db.execute(query.group_by(owner).order_by(quickest, owner))
    salt = participation.assignment.alias_salt
    return [
        Leader(rank, _alias(f"{salt}{who}"), seconds, is_you=viewers > 0)
        for rank, (who, seconds, viewers) in enumerate(rows, 1)
        if rank <= SHOWN or viewers
    ]


def _alias(secret: str) -> str:
    first, second, third, *_ = hashlib.sha256(secret.encode()).digest()
    return f"{_COLOURS[first % 8]} {_BIRDS[second % 8]} {third}"
