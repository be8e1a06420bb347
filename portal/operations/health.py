"""Checks whether a submission made now would be graded."""

from sqlalchemy.exc import SQLAlchemyError

from core.db.lanes import live_workers, slots_of
from core.db.work import Lane
from core.services import Services
from core.storage.disk import write_fault


def health(services: Services) -> dict[str, bool]:
    """Says of the queue, the disk, the database and the workers whether each is up."""
    parts = {
        "queue": services.queue.length(Lane.SAMPLE) is not None,
        "disk": write_fault(services.settings.data) is None,
    }
    try:
        with services.session() as db:
            slots = slots_of(live_workers(db, services.settings))
    except SQLAlchemyError:
        return parts | {"database": False, "worker": False}
    has_worker = Lane.SAMPLE in slots and Lane.LARGE in slots
    return parts | {"database": True, "worker": has_worker}
