"""What verifying a problem finds."""

from typing import Literal

from core.base import Frozen
from core.results.diff import Diff
from core.results.failure import Failure


class Remark(Frozen):
    """One thing that an instructor is told. A fault makes the problem unsound, and a note not."""

    message: str
    severity: Literal["fault", "note"] = "fault"
    diff: Diff | None = None
    failure: Failure | None = None
    advice: tuple[str, ...] = ()
    """The cause and the remedy, to be read after the diff or the failure."""

    @property
    def is_fault(self) -> bool:
        return self.severity == "fault"
