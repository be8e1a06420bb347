"""Claims a row for one worker at a time, and lets only that worker write its result."""

import functools
import logging
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from sqlalchemy import ColumnElement, Update, bindparam, case, select, update
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.orm import Session

from core.db.base import now, now_plus
from core.db.grading import Run
from core.db.lanes import is_due
from core.db.notices import Mail, MailType
from core.db.runtimes import NoRuntimeError
from core.db.tryouts import Tryout
from core.db.work import Lane, Work, WorkState
from core.logs import add_log_ids, clear_log_ids
from core.results.report import Verdict
from core.services import Services
from core.storage.blobs import DamagedBlobError, MissingBlobError

# The wait before each retry, in leases. After the last, the row is given up.
RETRY_WAITS = (0.1, 0.1, 0.5, 1.5, 5, 15, 40)

FurtherChanges = Callable[[Session], object]
# For a change in a new session, which has no objects to bring up to date.
_NOTHING_IS_LOADED: dict[str, Any] = {"synchronize_session": False}

log = logging.getLogger(__name__)


class LeaseLostError(Exception):
    """The row has been handed to another worker."""


class ForAnotherWorkerError(Exception):
    """This worker lacks the row's runtime. The row waits for one that has it."""


@dataclass(frozen=True)
class Lease:
    """One worker's claim on a row. It holds while the row is running at this `claim_number`."""

    services: Services
    table: type[Work]
    id: int
    claim_number: int
    faults: int

    def write(
        self,
        *conditions: ColumnElement[bool],
        in_same_transaction: FurtherChanges | None = None,
        **values: Any,
    ) -> None:
        """Updates the row. Raises `LeaseLostError` unless the lease and the conditions hold.

        `in_same_transaction` makes further changes, which stand or fall with this one.
        """
        table = self.table
        held = (
            table.id == self.id,
            table.claim_number == self.claim_number,
            table.state == WorkState.RUNNING,
        )
        with self.services.session.begin() as db:
            turn = None
            if "state" in values:
                turn = db.execute(select(table.owner, table.lane).where(*held)).first()
            change = update(table).where(*held, *conditions).values(values).returning(table.id)
            if db.scalar(change, execution_options=_NOTHING_IS_LOADED) is None:
                raise LeaseLostError
            if turn and turn.owner:
                db.execute(_sending_to_the_back(table, turn.lane), {"whose": turn.owner})
            if in_same_transaction:
                in_same_transaction(db)

    def has_faulted(self) -> bool:
        """Whether a fault has been recorded on the row since it was claimed."""
        with self.services.session() as db:
            return (db.scalar(select(self.table.faults).filter_by(id=self.id)) or 0) > self.faults

    def renew(self) -> None:
        """Extends the lease by its full length."""
        self.write(due_at=now() + timedelta(seconds=self.services.settings.lease_seconds))

    def finish(self, in_same_transaction: FurtherChanges | None = None, **values: Any) -> None:
        """Stores the result, and ends the row as done."""
        done: dict[str, Any] = {"state": WorkState.DONE, "finished_at": now(), "error": None}
        self.write(in_same_transaction=in_same_transaction, **done | values)

    def release(self, **values: Any) -> None:
        """Puts the row back as if it had never been claimed."""
        self.write(state=WorkState.QUEUED, due_at=now(), **values)

    def fault(self, error: str, *conditions: ColumnElement[bool]) -> None:
        """Records a failure of ours, and queues the row for later. Too many give it up.

        A tryout is given up at once, since its owner would rather press again than wait.
        """
        if self.faults >= len(RETRY_WAITS) or self.table is Tryout:
            self.give_up(error, *conditions)
            return
        wait = timedelta(seconds=RETRY_WAITS[self.faults] * self.services.settings.lease_seconds)
        self.write(*conditions, state=WorkState.QUEUED, due_at=now() + wait, **self._faulted(error))

    def give_up(self, error: str, *conditions: ColumnElement[bool]) -> None:
        """Ends the row as failed through our fault. A run gets the verdict of a system error."""
        values = self._faulted(error)
        values |= {"state": WorkState.FAILED, "finished_at": now()}
        if self.table is Run:
            values.update(verdict=Verdict.SYSTEM_ERROR, visible_verdict=Verdict.SYSTEM_ERROR)
            values.update(report=None, staff_report=None)
        if self.table is Mail:  # a link is a secret; any other text is kept for sending again
            values["body"] = case((Mail.kind == MailType.NOTICE, Mail.body), else_="")
        self.write(*conditions, **values)

    def _faulted(self, error: str) -> dict[str, Any]:
        return {"faults": self.faults + 1, "error": error.replace("\0", "")}


def claim(services: Services, table: type[Work], row_id: int, lane: Lane) -> Lease | None:
    """Takes a lease on a row. Returns None unless it still waits in that lane."""
    ends = now() + timedelta(seconds=services.settings.lease_seconds)
    with services.session.begin() as db:
        claimed = db.execute(_claiming(table, lane), {"row": row_id, "ends": ends}).first()
    return Lease(services, table, row_id, *claimed) if claimed else None


@functools.cache
def _claiming(table: type[Work], lane: Lane) -> Update:
    """Builds the statement that claims a `row` until its lease `ends`."""
    change = update(table).filter_by(id=bindparam("row"), lane=lane, state=WorkState.QUEUED)
    change = change.where(is_due(table)).values(
        state=WorkState.RUNNING, claim_number=table.claim_number + 1, due_at=bindparam("ends")
    )
    change = change.execution_options(**_NOTHING_IS_LOADED)
    return change.returning(table.claim_number, table.faults)


@functools.cache
def _sending_to_the_back(table: type[Work], lane: Lane) -> Update:
    """Builds the statement that moves an owner's other rows behind all that wait, after a turn."""
    theirs = select(table.id).filter_by(owner=bindparam("whose"), lane=lane, state=WorkState.QUEUED)
    theirs = theirs.where(is_due(table)).with_for_update(skip_locked=True)
    change = update(table).where(table.id.in_(theirs.correlate(None))).values(due_at=now_plus())
    return change.execution_options(**_NOTHING_IS_LOADED)


@contextmanager
def holding(lease: Lease) -> Iterator[None]:
    """Renews the lease while the block runs, and settles the row if the block fails."""
    clear_log_ids()
    add_log_ids(**{lease.table.task_name: lease.id})
    finished = threading.Event()
    renewer = threading.Thread(target=_renew_until, args=(lease, finished), daemon=True)
    renewer.start()
    try:
        try:
            yield
        except LeaseLostError:
            raise
        except ForAnotherWorkerError:
            lease.release()
        except MissingBlobError as error:  # its disk may only be away for a while
            log.error("%s", error)
            lease.fault(str(error))
        except (DamagedBlobError, NoRuntimeError) as error:
            log.error("%s", error)
            lease.give_up(str(error))
        except Exception:
            log.exception("The task failed")
            lease.fault(traceback.format_exc()[-8000:])
        except BaseException:  # the worker is stopping
            lease.release()
            raise
    except LeaseLostError:
        log.warning("The task went to another worker, so this result is dropped")
    finally:
        finished.set()
        renewer.join()


def last_fault_was(row: Work, error: type[Exception]) -> bool:
    """Whether the row's latest fault was this exception, by the traceback that `holding` stored."""
    return error.__name__ in (row.error or "")


def _renew_until(lease: Lease, finished: threading.Event) -> None:
    while not finished.wait(lease.services.settings.lease_seconds / 4):
        try:
            lease.renew()
        except LeaseLostError:
            return
        except SQLAlchemyError:
            log.exception("A lease could not be renewed")
