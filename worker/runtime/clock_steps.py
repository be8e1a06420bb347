"""Keeps the queue going when the database's clock is set back or forward."""

import math
import time
from datetime import timedelta

from sqlalchemy import select, update

from core.db.base import now
from core.db.notices import Mail, MailConnection
from core.db.tables import WORK_TABLES
from core.db.work import UNFINISHED, Work, WorkState
from core.services import Services
from worker.mail.sending import MAIL_WAITS, SERVER_WAITS, server_wait_after
from worker.runtime.leases import RETRY_WAITS

SLACK = timedelta(seconds=3)
"""By this much a time may be later than it should, since machines agree only so far."""
_TABLES: tuple[type[Work], ...] = (*WORK_TABLES, MailConnection)
_ONE_PLACE = timedelta(microseconds=1)


class ForwardSteps:
    """Notices that the clock was set forward, which makes every lease seem to have ended."""

    def __init__(self, lease_seconds: float) -> None:
        self._lease_seconds = lease_seconds
        self._lead = math.inf
        self._stepped_at = -math.inf

    def is_one_recent(self) -> bool:
        """Looks at the clock, and says whether holders may have yet to renew since a step."""
        moment = time.monotonic()
        lead = now().timestamp() - moment
        if lead - self._lead > self._lease_seconds / 4:
            self._stepped_at = moment
        self._lead = lead
        return moment - self._stepped_at < self._lease_seconds


def bring_back_from_the_future(services: Services) -> None:
    """Mends each `due_at` that is later than any wait could make it, as after a step back.

    It needs no memory of the step, so it also mends one that was made while no worker ran. Rows
    keep their order, ahead of those that come from now on.
    """
    lease = timedelta(seconds=services.settings.lease_seconds)
    for table in _TABLES:
        unfinished = select(table).where(table.state.in_(UNFINISHED))
        latest_first = unfinished.order_by(table.due_at.desc(), table.id.desc())
        with services.session.begin() as db:
            rows = db.scalars(latest_first.where(table.due_at > now() + SLACK)).all()
            moment = now()  # after the reading, so that no row was written later
            for place, row in enumerate(rows):
                latest = moment + _longest_wait(row, lease)
                if row.due_at > latest + SLACK:
                    unchanged = select(table.id).filter_by(id=row.id, due_at=row.due_at)
                    free = unchanged.with_for_update(skip_locked=True).correlate(None)
                    change = update(table).where(table.id.in_(free))
                    db.execute(change.values(due_at=latest - place * _ONE_PLACE))


def _longest_wait(row: Work, lease: timedelta) -> timedelta:
    """Gives the furthest ahead that this row's `due_at` can have been set."""
    if row.state is WorkState.RUNNING:
        return 4 * lease  # its holder may have been set to longer leases than this worker
    if isinstance(row, MailConnection):
        return server_wait_after(row.faults - 1) if row.faults else timedelta()
    waits = [timedelta()]
    if row.faults:
        waits.append(RETRY_WAITS[min(row.faults, len(RETRY_WAITS)) - 1] * lease)
    if isinstance(row, Mail) and row.claim_number:
        waits += [SERVER_WAITS[-1] + MAIL_WAITS[0], *MAIL_WAITS[: row.deferrals]]
    return max(waits)
