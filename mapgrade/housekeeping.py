"""What `mapgrade serve` does in the background, on the machine that holds the blobs."""

import logging
import time

from core.db.base import now
from core.services import Services
from core.settings import Settings
from core.storage.blob_collector import collect_blobs
from core.text.display import counted
from mapgrade.stopping import has_had_sigterm

FIRST_COLLECTION_SECONDS = 60
COLLECTION_SECONDS = 6 * 3600
RECONNECT_SECONDS = 5

log = logging.getLogger(__name__)


def keep_house(settings: Settings) -> None:
    """Stays connected to the database, and collects unnamed blobs every few hours."""
    services = Services(settings)
    next_collection = time.monotonic() + FIRST_COLLECTION_SECONDS
    while not has_had_sigterm():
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
        time.sleep(RECONNECT_SECONDS)
