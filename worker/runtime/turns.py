"""The conditions under which a row that is due must still wait, so that others get their turn."""

from collections.abc import Collection
from datetime import timedelta

from sqlalchemy import Boolean, ColumnElement, and_, bindparam, func, or_, select
from sqlalchemy.orm import aliased

from core.db.base import now_plus
from core.db.grading import Diagnosis, Run, Submission
from core.db.tryouts import Tryout
from core.db.work import UNFINISHED, Lane, Work, WorkState

QUICK_HINT_PATIENCE = timedelta(minutes=1)
SLOW_HINT_PATIENCE = timedelta(minutes=30)


def share_of(slot_count: int) -> int:
    """Gives the most slots of a lane that one owner holds.

    With a third of them gone, the others' waits grow by half. The rest stay free even if nobody
    waits, since whoever comes a second later could not have a slot back from an endless loop.
    Only a flood gives its slots back, as `core.db.floods` says.
    """
    return max(1, slot_count // 3)


def is_within_share(table: type[Work], lane: Lane, share: int) -> ColumnElement[bool]:
    """Builds the condition that a row's owner holds fewer of the lane's slots than `share`.

    So must whoever handed in a run, since a student has a team in each assignment.
    """
    held = aliased(table)
    is_running = and_(held.state == WorkState.RUNNING, held.lane == lane)
    owners = select(held.owner).where(is_running, held.owner.is_not(None)).group_by(held.owner)
    has_all = func.count() >= share
    condition = or_(table.owner.is_(None), table.owner.not_in(owners.having(has_all)))
    if table is not Run:
        return condition
    run, sent = aliased(Run), aliased(Submission)
    senders = select(sent.user_id).join(run, run.submission_id == sent.id).group_by(sent.user_id)
    senders = senders.where(run.state == WorkState.RUNNING, run.lane == lane).having(has_all)
    return condition & Run.submission.has(Submission.user_id.not_in(senders))


def is_slow_diagnosis() -> ColumnElement[bool]:
    """Builds the condition that a diagnosis is of a failure that was met in the large lane."""
    return Diagnosis.run.has(Run.visible_large_seconds > 0)


def who_waits(owners: Collection[str | None]) -> dict[str, object]:
    """Gives the parameters of `may_diagnose`. Of the owners whose runs wait, two are enough."""
    sole_owner = next(iter(owners)) if len(owners) == 1 else None
    return {"nobody_waits": not owners, "sole_owner": sole_owner}


def may_diagnose(share: int) -> ColumnElement[bool]:
    """Builds the condition that a diagnosis may start. `who_waits` gives its parameters.

    Marks go first, so it starts only if no run waits, or it has run out of patience. The owner's
    own runs are left out, or a hint's delay would tell of their hidden datasets.

    Slow ones hold at most `share` slots together, so that they keep back no sample's hint. So do
    quick ones while runs wait.
    """
    is_quiet = or_(
        bindparam("nobody_waits", type_=Boolean), Diagnosis.owner == bindparam("sole_owner")
    )
    busy, its_run = aliased(Diagnosis), aliased(Run)
    running = select(func.count(busy.id)).join(its_run, its_run.id == busy.run_id)
    running = running.where(busy.state == WorkState.RUNNING, busy.lane == Lane.DIAGNOSIS)
    slow_has_room = running.where(its_run.visible_large_seconds > 0).scalar_subquery() < share
    quick_has_room = running.where(its_run.visible_large_seconds == 0).scalar_subquery() < share
    slow_may = slow_has_room & (is_quiet | (Diagnosis.created_at < now_plus(-SLOW_HINT_PATIENCE)))
    has_waited = Diagnosis.created_at < now_plus(-QUICK_HINT_PATIENCE)
    quick_may = is_quiet | (quick_has_room & has_waited)
    return (is_slow_diagnosis() & slow_may) | (~is_slow_diagnosis() & quick_may)


def may_try_out() -> ColumnElement[bool]:
    """Builds the condition that a tryout may start: one at a time while large runs are graded."""
    is_unfinished = Run.state.in_(UNFINISHED)
    large_runs = select(Run.id).where(Run.lane == Lane.LARGE, is_unfinished)
    others = select(aliased(Tryout)).filter_by(state=WorkState.RUNNING)
    return ~large_runs.exists() | ~others.exists()
