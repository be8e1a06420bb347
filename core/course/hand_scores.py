"""What one marking scores: the points of each rubric part, less lateness, with its adjustment."""

from collections.abc import Collection
from typing import NamedTuple

from core.course.points import sum_of
from core.course.terms import Lateness, less_percent
from core.db.rubrics import Rubric, RubricPart


class PartScore(NamedTuple):
    """What one rubric part gives, before lateness."""

    part_id: int
    title: str
    out_of: float
    is_for_report: bool
    points: float
    is_missing: bool
    """The code or the report that it marks was not handed in, so it gives nothing."""


class HandScore(NamedTuple):
    """What one marking scores, and how."""

    parts: tuple[PartScore, ...]
    code_lateness: Lateness | None
    """None without code, as `report_lateness` is without a report."""
    report_lateness: Lateness | None
    lost_on_code: float
    """The points that lateness takes off the parts for the code."""
    lost_on_report: float
    adjustment: float
    """As much of the marker's adjustment as keeps the points within the rubric's range."""
    points: float


def hand_score(
    rubric: Rubric,
    ticked_ids: Collection[int],
    adjustment: float,
    code_lateness: Lateness | None,
    report_lateness: Lateness | None,
) -> HandScore:
    """Scores a marking. A lateness of None says that there is no such work."""
    parts = []
    for part in rubric.parts:
        is_missing = (report_lateness if part.is_for_report else code_lateness) is None
        points = 0 if is_missing else part_points(part, ticked_ids)
        parts.append(
            PartScore(part.id, part.title, part.out_of, part.is_for_report, points, is_missing)
        )
    on_code = sum_of(part.points for part in parts if not part.is_for_report)
    on_report = sum_of(part.points for part in parts if part.is_for_report)
    lost_on_code = _lost(on_code, code_lateness)
    lost_on_report = _lost(on_report, report_lateness)
    unadjusted = sum_of([on_code, on_report, -lost_on_code, -lost_on_report])
    points = _within(unadjusted + adjustment, rubric.out_of)
    return HandScore(
        parts=tuple(parts),
        code_lateness=code_lateness,
        report_lateness=report_lateness,
        lost_on_code=lost_on_code,
        lost_on_report=lost_on_report,
        adjustment=sum_of([points, -unadjusted]),
        points=points,
    )


def part_points(part: RubricPart, ticked_ids: Collection[int]) -> float:
    """Adds the ticked rubric items to where the part starts, and keeps the sum within its range."""
    start = part.out_of if part.starts_full else 0
    ticked = sum(each.points for each in part.items if each.id in ticked_ids)
    return _within(start + ticked, part.out_of)


def _within(points: float, out_of: float) -> float:
    return round(max(0, min(out_of, points)), 2)


def _lost(points: float, lateness: Lateness | None) -> float:
    if lateness is None:
        return 0
    return sum_of([points, -less_percent(points, lateness.percent_off)])
