"""The time by the database's clock, so that machines whose own clocks differ agree.

With SQLite that is this machine's clock. PostgreSQL is asked every few seconds, and the time in
between is counted by the monotonic clock, which nobody can set.
"""

import math
import time
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import Engine, event
from sqlalchemy.exc import DisconnectionError

ASK_SECONDS = 2
AGREEING_SECONDS = 1
"""A clock that is this near to the database's is used as it is, since it never jitters."""
_ASKING = "SELECT extract(epoch FROM clock_timestamp())"


class _DatabaseClock:
    """What was last heard of the database's clock."""

    def __init__(self) -> None:
        self.forget()

    def forget(self, *_: object) -> None:
        self._ahead_of_monotonic: float | None = None
        self._asked_at = -math.inf

    def seconds(self) -> float:
        own, ahead = time.time(), self._ahead_of_monotonic
        if ahead is None:
            return own
        theirs = time.monotonic() + ahead
        return own if abs(own - theirs) < AGREEING_SECONDS else theirs

    def ask_if_due(self, connection: Any, *_: object) -> None:
        """Asks on a connection that has just left the pool, and so is in no transaction."""
        asked_at = time.monotonic()
        if asked_at - self._asked_at < ASK_SECONDS:
            return
        try:
            told = connection.execute(_ASKING).fetchone()[0]
            answered_at = time.monotonic()
            connection.rollback()
        except connection.Error as error:  # the pool then tries another connection
            raise DisconnectionError(str(error)) from error
        if answered_at - asked_at < AGREEING_SECONDS:  # a slow answer does not say when it held
            self._ahead_of_monotonic = float(told) - (asked_at + answered_at) / 2
            self._asked_at = asked_at


_clock = _DatabaseClock()


def database_time() -> datetime:
    return datetime.fromtimestamp(_clock.seconds(), UTC)


def follow_clock_of(engine: Engine) -> None:
    """Has this process take its time from a PostgreSQL database, until the engine is disposed."""
    event.listen(engine, "checkout", _clock.ask_if_due)
    event.listen(engine, "engine_disposed", _clock.forget)
