"""Tells a full disk, a damaged file and a lost database from a bug, and says so."""

import errno

from sqlalchemy.exc import DBAPIError, OperationalError, TimeoutError

from core.storage.blobs import DamagedBlobError

_FULL = (
    "The server's disk is full, so nothing was stored. Tell your instructor, and try again soon."
)
_DAMAGED = (
    "A stored file that this needs is damaged, which is our fault. "
    "Tell your instructor: the admin can mend it with `mapgrade repair`."
)
_AWAY = "The database is not answering. Try again in a moment."
OUR_FAULT = "Something failed on our side. Please try again."
_SQLITE_DISK_FULL = ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE")
_POSTGRESQL_DISK_FULL = "53100"


def outage(error: BaseException | None) -> tuple[int, str] | None:
    """Gives the status and message for an outage behind this error, or None for a bug."""
    if isinstance(error, DamagedBlobError):
        return 500, _DAMAGED
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return 507, _FULL
    if isinstance(error, DBAPIError):
        sqlite_code = getattr(error.orig, "sqlite_errorname", "")
        postgresql_code = getattr(error.orig, "sqlstate", "")
        if sqlite_code in _SQLITE_DISK_FULL or postgresql_code == _POSTGRESQL_DISK_FULL:
            return 507, _FULL
    if isinstance(error, OperationalError | TimeoutError):
        return 503, _AWAY
    return outage(error.__cause__) if error else None
