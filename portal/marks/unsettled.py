"""Submissions that the marks do not yet reflect, which staff must know of before they export."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from core.course.points import worth_by_id
from core.db.assignments import Item
from core.db.grading import Run, Submission
from core.db.work import NOT_DONE, WorkState
from core.storage.blobs import BlobStore
from problems.revisions import grade_alike


@dataclass(frozen=True)
class UnsettledSubmissions:
    """How many of an item's submissions keep its marks from being final."""

    item: Item
    waiting: int
    failed: int
    """Those that ended in a system error."""
    outdated: int
    """Graded on a version with other data, rules or points than the current one has."""


def unsettled_submissions(
    db: Session, blobs: BlobStore, items: Iterable[Item]
) -> list[UnsettledSubmissions]:
    """Counts the unsettled submissions of each of these items that has any."""
    by_id = {item.id: item for item in items if item.problem.published}
    outdated_ids = {item.id: outdated_versions(item, blobs) for item in by_id.values()}
    groups = (Submission.item_id, Run.version_id, Run.state)
    query = select(*groups, func.count()).join(Run).group_by(*groups)
    # Nearly all runs are settled, so the few others are found first, by the index of their state.
    is_unsettled: ColumnElement[bool] = Run.state.in_(NOT_DONE)
    if versions := [each for ids in outdated_ids.values() for each in ids]:
        is_unsettled |= Run.version_id.in_(versions)
    unsettled = select(Run.submission_id).where(is_unsettled).correlate(None)
    query = query.where(Run.is_current, Submission.id.in_(unsettled), Submission.item_id.in_(by_id))

    waiting: Counter[int] = Counter()
    failed: Counter[int] = Counter()
    outdated: Counter[int] = Counter()
    for item_id, version_id, state, count in db.execute(query):
        assert item_id is not None  # the query leaves out practice
        if state is WorkState.FAILED:
            failed[item_id] += count
        elif state is not WorkState.DONE:
            waiting[item_id] += count
        elif version_id in outdated_ids[item_id]:
            outdated[item_id] += count
    return [
        UnsettledSubmissions(item, waiting[item.id], failed[item.id], outdated[item.id])
        for item in by_id.values()
        if waiting[item.id] or failed[item.id] or outdated[item.id]
    ]


def outdated_versions(item: Item, blobs: BlobStore) -> list[int]:
    """Lists the ids of the versions on which a submission may score differently than today."""
    current = item.problem.current
    return [
        version.id
        for version in item.problem.published
        if not grade_alike(version, current, blobs)
        or worth_by_id(item, version) != worth_by_id(item, current)
    ]
