"""The quickest right answers on visible data, under aliases."""

import hashlib
from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from core.course.enrolled import enrolled_student_ids
from core.course.participation import Participation
from core.db.assignments import Item
from core.db.grading import Credit, Run, Submission
from core.results.report import Verdict

SHOWN = 10
_COLOURS = ("Amber", "Azure", "Coral", "Indigo", "Ivory", "Jade", "Ochre", "Scarlet")
_BIRDS = ("Crane", "Finch", "Heron", "Kestrel", "Myna", "Plover", "Swift", "Wren")


class Leader(NamedTuple):
    """One row of a leaderboard: a team, or a student who is in none."""

    rank: int
    alias: str
    cpu_seconds: float
    is_you: bool


def leaderboard(
    db: Session, participation: Participation, item: Item, viewer_id: int
) -> list[Leader]:
    """Lists the quickest few, and the viewer wherever they stand. Only visible data counts."""
    # A team counts once: by its id, where a person alone counts by the negative of theirs.
    owner = func.coalesce(Submission.team_id, -Submission.user_id)
    quickest = func.min(Run.cpu_seconds)
    for_viewer = func.count().filter(Credit.user_id == viewer_id)
    enrolled = enrolled_student_ids(participation.assignment.course_id)
    query = (
        select(owner, quickest, for_viewer)
        .select_from(Submission)
        .join(Run)
        .join(Submission.credits)
    )
    # The sum keeps SQLite from looking up every student's credit for each submission.
    query = query.where(Submission.item_id == item.id, Credit.counts)
    query = query.where((Credit.user_id + 0).in_(enrolled))
    query = query.where(Run.is_current, Run.visible_verdict == Verdict.ACCEPTED)
    query = query.where(Run.version_id == item.problem.current.id)
    rows = db.execute(query.group_by(owner).order_by(quickest, owner))
    salt = participation.assignment.alias_salt
    leaders = []
    for rank, (owner_id, seconds, viewers_submissions) in enumerate(rows, 1):
        is_you = viewers_submissions > 0
        if rank <= SHOWN or is_you:
            leaders.append(Leader(rank, _alias(f"{salt}{owner_id}"), seconds, is_you))
    return leaders


def _alias(secret: str) -> str:
    """Makes a name such as "Jade Heron 41", which is always the same for one secret."""
    digest = hashlib.sha256(secret.encode()).digest()
    colour = _COLOURS[digest[0] % len(_COLOURS)]
    bird = _BIRDS[digest[1] % len(_BIRDS)]
    return f"{colour} {bird} {digest[2]}"
