"""An admin's changes to what the workers take. Each says what was done, and the caller commits."""

from sqlalchemy import delete
from sqlalchemy.orm import Session

from core.db.lanes import live_workers
from core.db.people import User
from core.db.runtimes import runtime_of, stranded_versions
from core.db.work import Lane, PausedLane
from core.settings import Settings
from portal.access.seats import seat_in
from portal.audit.log import Topic, record


def set_paused(db: Session, admin: User, lane: Lane, is_paused: bool) -> str:
    """Pauses or resumes a lane. What is running finishes, and uploads are still accepted."""
    db.execute(delete(PausedLane).filter_by(lane=lane))
    if is_paused:
        db.add(PausedLane(lane=lane))
        done = f"Paused the {lane} lane"
    else:
        done = f"Resumed the {lane} lane"
    record(db, admin, Topic.SERVER, done)
    return f"{done}."


def unpin_version(db: Session, settings: Settings, admin: User, version_id: int) -> str | None:
    """Lets a version that no worker can run take the best runtime that they do have.

    Gives None, and changes nothing, if a worker can run it by now.
    """
    stranded = stranded_versions(db, live_workers(db, settings))
    version = next((each for each in stranded if each.id == version_id), None)
    if version is None:
        return None
    which = f"version {version.number}" if version.number else "the draft"
    done = f"Took {which} of {version.problem.slug} off {runtime_of(version)}"
    record(db, seat_in(db, admin, version.problem.course), Topic.SERVER, done)
    version.engine = None
    version.python = None
    return f"{done}."
