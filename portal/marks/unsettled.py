"""Submissions that the marks do not yet reflect, which staff must know of before they export."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from core.course.points import worth_by_id
from core.db.assignments import Item
from core.db.grading import Run, Submission
from core.db.work import WorkState
from core.storage.blobs import BlobStore
from problems.revisions import grade_alike


@dataclass(frozen=True)
class UnsettledSubmissions:
    item: Item
    waiting: int
    failed: int
    outdated: int
    """Graded on a version with other data, rules or points than the current one has."""


def unsettled_submissions(
    db: Session, blobs: BlobStore, items: Iterable[Item]
) -> list[UnsettledSubmissions]:
    by_id = {item.id: item for item in items if item.problem.published}
    outdated = {item.id: outdated_versions(item, blobs) for item in by_id.values()}
    groups = (Submission.item_id, Run.version_id, Run.state)
    query = select(*groups, func.count()).join(Run).group_by(*groups)
    counts: Counter[tuple[int | None, str]] = Counter()
    for item_id, version_id, state, count in db.execute(
        query.where(Run.is_current, Submission.item_id.in_(by_id))
    ):
        if state is not WorkState.DONE:
            counts[item_id, "failed" if state is WorkState.FAILED else "waiting"] += count
        elif version_id in outdated[item_id or 0]:
            counts[item_id, "outdated"] += count
    return [
        UnsettledSubmissions(item, *numbers)
        for item in by_id.values()
        if any(numbers := [counts[item.id, kind] for kind in ("waiting", "failed", "outdated")])
    ]


def outdated_versions(item: Item, blobs: BlobStore) -> list[int]:
    """The ids of the versions on which a submission may score otherwise than it would now."""
    current = item.problem.current
    return [
        version.id
        for version in item.problem.published
        if not grade_alike(version, current, blobs)
        or worth_by_id(item, version) != worth_by_id(item, current)
    ]
