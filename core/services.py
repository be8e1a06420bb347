"""The database, the blobs and the queue of one data folder."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from sqlalchemy.orm import sessionmaker

from core.db import tables  # noqa: F401 - every table, so that keys resolve
from core.db.connect import connect
from core.settings import Settings
from core.storage.blobs import BlobStore

if TYPE_CHECKING:
    from core.queue import Queue


class Services:
    """Opens what the portal, the workers and the commands share. Call `close` when done."""

    def __init__(self, settings: Settings, **database_options: Any) -> None:
        self.settings = settings
        settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.database = connect(settings, **database_options)
        self.session = sessionmaker(self.database, expire_on_commit=False)
        self.blobs = BlobStore(settings.blobs)
        if settings.portal_url:
            from core.storage.remote_blobs import RemoteBlobs

            secret = settings.worker_secret or ""
            self.blobs = RemoteBlobs(settings.blobs, settings.portal_url, secret)

    @cached_property
    def queue(self) -> "Queue":
        """Opened at first use, since Celery takes longer to import than most commands to run."""
        from core.queue import Queue

        return Queue(self.settings)

    def close(self) -> None:
        if "queue" in vars(self):
            self.queue.close()
        self.blobs.close()
        self.database.dispose()
