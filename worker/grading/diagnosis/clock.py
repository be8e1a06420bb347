"""A budget of time for looking into a failure."""

import time
from dataclasses import dataclass

BUDGET_SECONDS = 90


class OutOfTimeError(Exception):
    """The budget is used up. What has been found so far stands."""


@dataclass(frozen=True)
class Clock:
    """A deadline, which long searches check between their steps."""

    deadline: float

    @classmethod
    def of(cls, seconds: float) -> "Clock":
        """Starts a clock that runs out in this many seconds."""
        return cls(time.monotonic() + seconds)

    def check(self) -> None:
        """Raises `OutOfTimeError` once the deadline has passed."""
        if time.monotonic() > self.deadline:
            raise OutOfTimeError
