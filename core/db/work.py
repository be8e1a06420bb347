"""Rows that a worker claims. The database is the queue; Redis only wakes the workers."""

from datetime import datetime
from enum import StrEnum
from typing import Any, ClassVar

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from core.db.base import Row, now


class WorkState(StrEnum):
    """Where a row of work is on its way through the queue."""

    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"


UNFINISHED = (WorkState.QUEUED, WorkState.RUNNING)
NOT_DONE = tuple(state for state in WorkState if state is not WorkState.DONE)
"""For a query that is to use the index of states, which `!=` would not."""


class Lane(StrEnum):
    """One of the queues. They are kept apart so that slow work never holds up a sample."""

    SAMPLE = "sample"
    LARGE = "large"
    MAIL = "mail"
    DIAGNOSIS = "diagnosis"
    PUBLISHING = "publishing"
    REGRADE = "regrade"
    TRYOUT = "tryout"


class Work(Row):
    """The base of every table whose rows wait in a lane until a worker claims them."""

    __abstract__ = True

    task_name: ClassVar[str]
    usual_lane: ClassVar[Lane]

    lane: Mapped[Lane]
    state: Mapped[WorkState] = mapped_column(default=WorkState.QUEUED, index=True)
    owner: Mapped[str | None] = mapped_column(index=True)
    """The student or team whose turn it takes."""
    claim_number: Mapped[int] = mapped_column("attempt", default=0)
    """Rises with each claim. Only the holder of the current one may write."""
    faults: Mapped[int] = mapped_column(default=0)
    """How often it has failed through a fault of ours."""
    error: Mapped[str | None]
    due_at: Mapped[datetime] = mapped_column(default=now)
    """When a queued row may start, which is its place in its lane; or when a lease ends."""
    finished_at: Mapped[datetime | None]

    def __init__(self, **values: Any) -> None:
        super().__init__(**{"lane": self.usual_lane} | values)

    @property
    def is_finished(self) -> bool:
        return self.state in (WorkState.DONE, WorkState.FAILED)


class WorkerBeat(Row):
    """A worker's heartbeat: when it was last heard from, and what it can run."""

    __tablename__ = "worker_beats"

    name: Mapped[str] = mapped_column(unique=True)
    seen_at: Mapped[datetime]
    slots: Mapped[dict[str, Any]]
    """How many it has for each lane."""
    engines: Mapped[list[str]] = mapped_column(server_default="[]")
    pythons: Mapped[list[str]] = mapped_column(server_default="[]")
    """Such as "3.11". It can run each of these on each of its `engines`."""


class PausedLane(Row):
    """A lane from which workers take nothing until it is resumed."""

    __tablename__ = "paused_lanes"

    lane: Mapped[Lane] = mapped_column(unique=True)


class ClearedFault(Row):
    """Takes work that was given up off the admins' list. The work itself stays as it is.

    It covers only a failure from before it was made, so work that fails again is listed again.
    """

    __tablename__ = "cleared_faults"
    __table_args__ = (UniqueConstraint("task_name", "work_id"),)

    task_name: Mapped[str]
    work_id: Mapped[int]
