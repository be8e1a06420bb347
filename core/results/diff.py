"""What a report says of a wrong output."""

from core.base import Frozen


class DiffRow(Frozen):
    """One row that differs.

    A missing row has no `actual`, and an extra one no `expected`. Long rows are clipped.
    """

    expected: str | None
    actual: str | None


class Diff(Frozen):
    """How an output differs from the expected one: the counts, and the first few wrong rows."""

    matching: int
    changed: int = 0
    missing: int = 0
    extra: int = 0
    rows: tuple[DiffRow, ...] = ()
    reordered: bool = False
    """Every row is there, and `changed` counts the places that hold the wrong one."""
    truncated: bool = False
    """The output was so long that its end was counted as extra without being compared."""

    @property
    def differences(self) -> int:
        return self.changed + self.missing + self.extra
