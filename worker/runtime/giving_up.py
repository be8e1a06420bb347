"""Has a slot give up a flood's run as soon as somebody else has work.

That frees the slot as well as the cores. The run goes back into the queue with no fault, and later
goes on from the dataset that it had reached, so only time that nobody else wanted is lost.
"""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sqlalchemy import bindparam, select
from sqlalchemy.exc import SQLAlchemyError

from core.db.floods import MARK_LANES, must_give_way
from core.db.grading import Run
from sandbox.errors import CancelledError
from sandbox.jail.warden_folder import cancel_scripts
from sandbox.jvm.pool import cancel_programs
from sandbox.sandbox import Sandbox
from worker.runtime.leases import Lease

LOOK_SECONDS = 0.25
_OWNER = select(Run.owner).where(Run.id == bindparam("id"), Run.lane.in_(MARK_LANES))

log = logging.getLogger(__name__)


@contextmanager
def giving_up_floods(lease: Lease, sandbox: Callable[[], Sandbox | None]) -> Iterator[None]:
    """Cancels the jobs of the task in the block, and so ends it, if its run must give way.

    `sandbox` gives the slot's, or None while that is not ready.
    """
    if lease.table is not Run:
        yield
        return
    finished = threading.Event()
    watcher = threading.Thread(target=_watch, args=(lease, sandbox, finished), daemon=True)
    watcher.start()
    try:
        yield
    except CancelledError:  # the task has given its row back
        log.info("Put back for now, since its owner floods the queue")
    finally:
        finished.set()
        watcher.join()


def _watch(lease: Lease, sandbox: Callable[[], Sandbox | None], finished: threading.Event) -> None:
    owner: str | None = None
    while not finished.wait(LOOK_SECONDS):
        try:
            with lease.services.session() as db:
                owner = owner or db.scalar(_OWNER, {"id": lease.id})
                is_in_the_way = must_give_way(db, owner)
        except SQLAlchemyError:  # the lease's renewal logs it
            continue
        if is_in_the_way and (ready := sandbox()):
            cancel_scripts(ready.workspace.path)
            cancel_programs(ready)
