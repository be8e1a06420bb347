"""The health checks of docker-compose.yml. Each says what is wrong, or nothing."""

import json
import socket
import sys
from contextlib import closing
from http.client import HTTPConnection


def portal() -> str | None:
    """Asks the portal whether its database, its queue and its disk are up.

    Workers do not count, since they wait for this check before they start.
    """
    with closing(HTTPConnection("127.0.0.1", 8000, timeout=20)) as connection:
        connection.request("GET", "/healthz")
        parts = json.load(connection.getresponse())
    down = [name for name in ("database", "queue", "disk") if not parts[name]]
    return f"Down: {', '.join(down)}." if down else None


def worker() -> str | None:
    """Checks that the worker in this container has a slot for every lane that is in use."""
    from sqlalchemy import NullPool
    from sqlalchemy.orm import Session

    from core.db.connect import connect
    from core.db.lanes import live_workers, slots_of
    from core.db.work import Lane
    from core.settings import Settings

    settings = Settings()
    here = f"@{socket.gethostname()}"
    with Session(connect(settings, poolclass=NullPool)) as db:
        slots = slots_of([each for each in live_workers(db, settings) if each.name.endswith(here)])
    wanted = [lane for lane in Lane if lane is not Lane.MAIL or settings.smtp_url]
    unserved = [lane for lane in wanted if not slots[lane]]
    return f"No slot for: {', '.join(unserved)}." if unserved else None


if __name__ == "__main__":
    sys.exit(portal() if sys.argv[1] == "portal" else worker())
