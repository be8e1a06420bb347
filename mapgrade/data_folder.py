"""Opens a data folder for a command."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from sqlalchemy.exc import DBAPIError

from core.db.connect import NewerDataError, WrongEncodingError
from core.services import Services
from core.settings import Settings
from core.storage.backup import BackupError
from mapgrade import options


@contextmanager
def opened(settings: Settings, **database_options: Any) -> Iterator[Services]:
    """Yields a portal's services, and ends the command with a plain message if they fail."""
    if settings.portal_url:
        options.fail("MAPGRADE_PORTAL_URL is for workers. Run this on the portal's machine.")
    os.umask(0o077)  # what is written holds marks, hidden datasets and password hashes
    try:
        with options.plain_errors(), closing(Services(settings, **database_options)) as services:
            yield services
    except (BackupError, NewerDataError, WrongEncodingError) as error:
        options.fail(str(error))
    except DBAPIError as error:
        options.fail(f"The database failed: {error.orig}", options.Exit.SYSTEM_ERROR)


@contextmanager
def exclusively(settings: Settings, **database_options: Any) -> Iterator[Services]:
    """Opens a data folder and locks it, or ends the command if it is being served."""
    with opened(settings, **database_options) as services, settings.lock_file.open("wb") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            options.fail(f"{settings.data} is being served already. Stop that first.")
        os.register_at_fork(after_in_child=file.close)  # or the lock would outlast this process
        yield services
