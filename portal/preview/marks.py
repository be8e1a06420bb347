"""Lets an action that moves marks go ahead only after a yes to exactly those moves."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NoReturn

from sqlalchemy.orm import Session

from core.course.changes import MarkChange, MarkWatch, digest_of, summary_of
from core.db.assignments import Assignment

CONFIRMATION_FIELD = "confirmed_marks"


@dataclass
class MovedMarks:
    """The marks that an action moved. It is filled in when the action's block ends."""

    changes: list[MarkChange] = field(default_factory=list)

    @property
    def summary(self) -> str:
        """The moves in a sentence, for the audit log."""
        return summary_of(self.changes)

    @property
    def user_ids(self) -> set[int]:
        """The students whose marks moved."""
        return {each.student.user_id for each in self.changes if each.student}


@dataclass(frozen=True)
class MarkPreview:
    """Guards the actions of one request that may move marks."""

    db: Session
    confirmed_digest: str | None
    """The digest of the moves that the form says yes to."""
    ask_to_confirm: Callable[[list[MarkChange], str, str], NoReturn]
    """Ends the request with the preview. It is given the moves, `action` and `back`."""

    @contextmanager
    def of(self, assignments: Iterable[Assignment], action: str, back: str) -> Iterator[MovedMarks]:
        """Wraps an action that may move marks of these assignments. It must not commit.

        If it moves any, and the form does not say yes to exactly those, the transaction is rolled
        back and the request ends in the preview. `action` says there what was asked for, such as
        "Move Ada to Blue", and `back` is where Cancel leads.
        """
        watch = MarkWatch(self.db, assignments)
        moved = MovedMarks()
        yield moved
        moved.changes = watch.changes()
        if moved.changes and self.confirmed_digest != digest_of(moved.changes):
            self.db.rollback()
            self.ask_to_confirm(moved.changes, action, back)
