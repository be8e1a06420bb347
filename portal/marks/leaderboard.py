"""The quickest right answers on visible data, under aliases."""

import hashlib
from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from core.course.credits import counts_for
from core.course.participation import Participation
from core.db.assignments import Item
from core.db.grading import Credit, Run, Submission
from core.db.people import CourseRole, Membership
from core.results.report import Verdict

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
    # A team counts once: by its id, where a person alone counts by the negative of theirs.
    owner = func.coalesce(Submission.team_id, -Submission.user_id)
    quickest, for_viewer = func.min(Run.cpu_seconds), func.count().filter(counts_for(viewer_id))
    is_enrolled = select(Membership.id).filter_by(
        course_id=participation.assignment.course_id,
        user_id=Credit.user_id,
        role=CourseRole.STUDENT,
        is_dropped=False,
    )
    is_for_a_student = Submission.credits.any(Credit.counts & is_enrolled.exists())
    query = select(owner, quickest, for_viewer).select_from(Submission).join(Run)
    query = query.where(Submission.item_id == item.id, is_for_a_student)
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
