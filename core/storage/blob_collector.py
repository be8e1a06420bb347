"""Deletes the blobs that no row names any more, such as the replaced files of a draft."""

import json
from datetime import datetime, timedelta
from pathlib import Path

from sqlalchemy import func, select

from core.db.blob_columns import named_blobs
from core.db.connect import transaction
from core.db.people import User
from core.services import Services
from core.storage.drafts import LEFT_FOR_SECONDS, remove_abandoned_drafts

KEPT_FOR = timedelta(days=7)
"""Far longer than any request, task or backup holds a blob that no row names."""

_UNNAMED = "unnamed.json"


def collect_blobs(services: Services, moment: datetime) -> int:
    """Deletes each blob that has been neither named nor stored for `KEPT_FOR`. Says how many."""
    blobs = services.blobs
    remove_abandoned_drafts(blobs.folder, moment.timestamp() - LEFT_FOR_SECONDS)
    with transaction(services.database, only_reads=True) as connection:
        named = named_blobs(connection)
        first_account_at = connection.scalar(select(func.min(User.created_at)))
    if first_account_at is None or not blobs.folder.exists():
        return 0
    record = blobs.folder / _UNNAMED
    earlier = _read_record(record)
    unnamed_since = {
        digest: earlier.get(digest, moment.timestamp())
        for digest in blobs.digests()
        if digest not in named
    }
    long_ago = (moment - KEPT_FOR).timestamp()
    deleted = 0
    for digest, since in list(unnamed_since.items()):
        if since > long_ago:
            continue
        # A blob from before this database's first account belongs to another database, as when
        # the portal is started without MAPGRADE_DATABASE_URL by mistake.
        if blobs.delete_if_stored_between(digest, first_account_at.timestamp(), long_ago):
            del unnamed_since[digest]
            deleted += 1
    record.write_text(json.dumps(unnamed_since))
    return deleted


def _read_record(path: Path) -> dict[str, float]:
    """Reads when each blob was first seen unnamed. Losing this only delays their deletion."""
    try:
        return dict(json.loads(path.read_text()))
    except (FileNotFoundError, ValueError):
        return {}
