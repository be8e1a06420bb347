"""What one marking scores: the points of each rubric part, less lateness, with its adjustment."""

from collections.abc import Iterable
from typing import NamedTuple

from core.course.terms import Lateness, less_percent
from core.db.rubrics import Rubric


class ScalePart(NamedTuple):
    """A rubric part, with just what a score needs."""

    id: int
    title: str
    out_of: float
    is_for_report: bool


class HandScore(NamedTuple):
    """What one marking scores, and how."""

    parts: list[ScalePart]
    earned: list[float]
    """The points of each part, before lateness. One for work that is missing gives none."""
    code_lateness: Lateness | None
    """None without code, as `report_lateness` is without a report."""
    report_lateness: Lateness | None
    lost_on_code: float
    """The points that lateness takes off the parts for the code."""
    lost_on_report: float
    adjustment: float
    """As much of the marker's adjustment as keeps the points within the rubric's range."""
    points: float


class Scale:
    """A rubric as plain numbers. It counts in hundredths of a point, so every sum is exact."""

    def __init__(self, rubric: Rubric) -> None:
        parts = rubric.parts
        self._parts = [ScalePart(p.id, p.title, p.out_of, p.is_for_report) for p in parts]
        self._ranges = [(_hundredths(part.out_of), part.is_for_report) for part in parts]
        self._starts = [_hundredths(part.out_of) if part.starts_full else 0 for part in parts]
        self._out_of = _hundredths(rubric.out_of)
        self._ticks = {
            each.id: (at, _hundredths(each.points))
            for at, part in enumerate(parts)
            for each in part.items
        }

    def score(
        self,
        ticked_ids: Iterable[int],
        adjustment: float,
        code: Lateness | None,
        report: Lateness | None,
    ) -> HandScore:
        """Scores a marking, given how late its work was. None says that there is no such work."""
        sums = self._starts.copy()
        for ticked_id in ticked_ids:
            if ticked_id in self._ticks:  # it may have been added since the rubric was read
                at, points = self._ticks[ticked_id]
                sums[at] += points
        earned = []
        on_code = on_report = 0
        for points, (out_of, is_for_report) in zip(sums, self._ranges, strict=True):
            is_handed_in = report if is_for_report else code
            given = _within(points, out_of) if is_handed_in else 0
            earned.append(given / 100)
            if is_for_report:
                on_report += given
            else:
                on_code += given
        lost_on_code, lost_on_report = _lost(on_code, code), _lost(on_report, report)
        unadjusted = on_code + on_report - lost_on_code - lost_on_report
        whole = _within(unadjusted + _hundredths(adjustment), self._out_of)
        figures = (
            lost_on_code / 100,
            lost_on_report / 100,
            (whole - unadjusted) / 100,
            whole / 100,
        )
        return HandScore(self._parts, earned, code, report, *figures)


def _hundredths(points: float) -> int:
    return round(points * 100)


def _within(points: int, out_of: int) -> int:
    if points > out_of:
        return out_of
    return points if points > 0 else 0


def _lost(points: int, lateness: Lateness | None) -> int:
    if lateness is None or not lateness.percent_off:
        return 0
    return points - _hundredths(less_percent(points / 100, lateness.percent_off))
