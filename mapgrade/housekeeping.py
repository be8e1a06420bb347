"""What `mapgrade serve` does in the background, on the machine that holds the blobs."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from core.db.base import now
from core.services import Services
from core.storage.blob_collector import collect_blobs
from core.text.display import counted

FIRST_COLLECTION_SECONDS = 60
COLLECTION_SECONDS = 6 * 3600
RECONNECT_SECONDS = 5

log = logging.getLogger(__name__)


@contextmanager
def housekeeping(services: Services) -> Iterator[None]:
    """Collects unnamed blobs every few hours, while the block runs."""
    stopped = threading.Event()
    threading.Thread(target=_keep_house, args=(services, stopped), daemon=True).start()
    try:
        yield
    finally:
        stopped.set()


def _keep_house(services: Services, stopped: threading.Event) -> None:
    next_collection = time.monotonic() + FIRST_COLLECTION_SECONDS
    while not stopped.wait(RECONNECT_SECONDS):
        try:
            # `restore` knows a served database by its connections, and an idle portal would
            # have none once the database server had restarted.
            services.database.connect().close()
            if time.monotonic() > next_collection:
                next_collection = time.monotonic() + COLLECTION_SECONDS
                if deleted := collect_blobs(services, now()):
                    log.info("Deleted %s that nothing names", counted(deleted, "stored file"))
        except Exception as error:  # the next round tries again
            log.warning("Housekeeping failed: %s", error)
