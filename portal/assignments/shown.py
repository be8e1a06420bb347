"""What an assignment's page shows of withheld results and leaderboards."""

from dataclasses import dataclass

from sqlalchemy.orm import Session

from core.course.participation import Participation
from core.course.points import worth_of
from core.course.visibility import ResultVisibility
from core.db.assignments import Assignment, Item
from portal.marks.leaderboard import Leader, leaderboard


@dataclass(frozen=True)
class ShownLeaderboard:
    """The fastest solutions to one problem."""

    slug: str
    leaders: list[Leader]
    has_visible_dataset: bool
    """Without one, nobody can be ranked."""


def leaderboards(
    db: Session, participation: Participation, items: list[Item], user_id: int
) -> list[ShownLeaderboard]:
    """Ranks the solutions to each problem, if the assignment has a leaderboard."""
    if not participation.assignment.has_leaderboard:
        return []
    return [
        ShownLeaderboard(
            item.problem.slug,
            leaderboard(db, participation, item, user_id),
            has_visible_dataset=bool(worth_of(item, item.problem.current, with_hidden=False)),
        )
        for item in items
    ]


def withheld_elsewhere(
    visibility: ResultVisibility, participation: Participation, items: list[Item], user_id: int
) -> dict[Item, list[Assignment]]:
    """Finds, by item, the other assignments that hold back hidden results which this one shows."""
    if not items or participation.withholds_hidden(user_id):
        return {}
    found = {}
    for item in items:
        if others := visibility.withholding.withheld_by(item.problem_id, user_id):
            found[item] = others
    return found
