"""Limits on what one upload may unpack to, in all of its archives together."""

from dataclasses import dataclass

from core.jobs.limits import MB
from core.uploads.errors import OverBudgetError


@dataclass
class Budget:
    """How many files and bytes an upload may unpack to, and how many it has so far."""

    max_entries: int
    max_bytes: int
    entries: int = 0
    size: int = 0

    def spend(self, archive: str, entries: int = 0, size: int = 0) -> None:
        """Counts files and unpacked bytes. Call it before the work that they cost."""
        self.entries += entries
        self.size += size
        if self.entries > self.max_entries:
            raise OverBudgetError(
                f"With {archive}, this upload holds more than {self.max_entries:,} files. "
                "Pack only what is needed."
            )
        if self.size > self.max_bytes:
            raise OverBudgetError(
                f"With {archive}, this upload unpacks to more than {self.max_bytes // MB:,} MB. "
                "Pack only what is needed."
            )
