"""Checks whether a submission made now would be graded."""

from sqlalchemy.exc import SQLAlchemyError

from core.db.lanes import live_workers, slots_of
from core.db.work import Lane
from core.services import Services


def health(services: Services) -> dict[str, bool]:
    """Says of the queue, the database and the workers whether each is up."""
    is_queue_up = services.queue.length(Lane.SAMPLE) is not None
    try:
        with services.session() as db:
            slots = slots_of(live_workers(db, services.settings))
    except SQLAlchemyError:
        return {"queue": is_queue_up, "database": False, "worker": False}
    has_worker = Lane.SAMPLE in slots and Lane.LARGE in slots
    return {"queue": is_queue_up, "database": True, "worker": has_worker}
