"""Tells the workers that rows are waiting."""

import functools
import logging
import os
import ssl
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import cast

from celery import Celery
from kombu.exceptions import OperationalError
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry
from sqlalchemy.orm import Session

from core.db.work import Lane, Work
from core.settings import Settings

SOCKET = "redis.sock"
MOST_WOKEN = 4
_TIMEOUTS = {"socket_timeout": 2, "socket_connect_timeout": 2}

log = logging.getLogger(__name__)


@functools.cache
def socket_path(folder: Path) -> str:
    """Returns a short path to Redis's socket in this folder.

    It goes by way of an open descriptor, since a socket's path may have no more than 107 bytes.
    """
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return f"/proc/self/fd/{os.open(folder, os.O_PATH)}/{SOCKET}"


def celery_app(settings: Settings) -> Celery:
    """Configures Celery, whose messages only wake workers and carry no work."""
    # They belong to some other program, and Celery puts them above what it is told here.
    for name in [name for name in os.environ if name.startswith("CELERY_")]:
        del os.environ[name]
    app = Celery("mapgrade", set_as_current=False)
    app.conf.update(
        broker_url=settings.broker_url or f"redis+socket://{socket_path(settings.sockets)}",
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        task_ignore_result=True,
        # Together these keep a busy worker from holding a message that an idle one could take.
        task_acks_late=True,
        worker_prefetch_multiplier=1,
        # A message is acknowledged in the worker alone. If that took Redis, and Redis were down
        # just then, the message would count as held for ever, and its slot would get no other.
        broker_transport_options={"ack_emulation": False},
        worker_enable_remote_control=False,
        worker_hijack_root_logger=False,
    )
    if (settings.broker_url or "").startswith("rediss:"):
        app.conf.broker_use_ssl = {"ssl_cert_reqs": ssl.CERT_REQUIRED}
    return app


class Queue:
    """The sending end of the broker. The work itself waits in the database."""

    def __init__(self, settings: Settings) -> None:
        self._url = settings.broker_url or f"unix://{socket_path(settings.sockets)}"
        self._kept_client = self._client()
        self._app = celery_app(settings)
        # The sweeper makes up for a message that fails, so nobody should wait for one.
        self._app.conf.broker_transport_options = {"max_retries": 0, **_TIMEOUTS}
        self._down_until = self._unasked_until = 0.0

    def commit_and_send(self, db: Session, *rows: Work) -> None:
        """Commits and then wakes workers, so that none is woken for a row that it cannot see."""
        db.commit()
        self.send(*rows)

    def send(self, *rows: Work) -> None:
        """Wakes workers for rows that are committed."""
        for lane, count in Counter(row.lane for row in rows).items():
            self.wake(lane, count)

    def wake(self, lane: Lane, count: int) -> None:
        """Wakes slots of a lane for `count` new rows.

        A slot that is woken works until nothing is left, so a few messages do for many rows.
        """
        if time.monotonic() <= self._down_until:
            return
        try:
            for _ in range(min(count, MOST_WOKEN)):
                self._app.send_task("work", queue=lane.value, retry=False)
        except (OperationalError, RedisError, OSError) as error:
            log.warning("Redis is down, so the %s lane waits: %s", lane, error)
            self._down_until = time.monotonic() + 1

    def length(self, lane: Lane) -> int | None:
        """How many messages wait, or None while the broker is down."""
        try:
            return self._length(lane)
        except RedisError:
            return None

    def has_messages(self, lanes: Sequence[Lane]) -> bool:
        """Whether any of these lanes has one. It is cheap enough to ask many times a second."""
        if time.monotonic() <= self._unasked_until:
            return False
        try:
            return bool(self._kept_client.exists(*(lane.value for lane in lanes)))
        except RedisError:
            self._unasked_until = time.monotonic() + 1
            return False

    def fault(self) -> str | None:
        """Says why the broker is down, or returns None while it is up."""
        try:
            self._length(Lane.SAMPLE)
        except RedisError as error:
            return str(error)
        return None

    def close(self) -> None:
        self._app.close()
        self._kept_client.close()

    def _length(self, lane: Lane) -> int:
        with self._client() as broker:  # a new one, since an old connection may have gone stale
            return cast(int, broker.llen(lane.value))

    def _client(self) -> Redis:
        return Redis.from_url(self._url, retry=Retry(NoBackoff(), 0), **_TIMEOUTS)
