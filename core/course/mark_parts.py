"""A mark as a list of parts that add up to it. Every page, mail and export takes them from here."""

from enum import StrEnum
from typing import NamedTuple

from sqlalchemy.orm import Session

from core.course.hand_marks import HandMark
from core.course.hand_scores import HandScore, Scale
from core.course.mark import Mark
from core.course.participation import Participation
from core.course.points import sum_of
from core.course.rubrics import required_rubric
from core.course.terms import Lateness, Score
from core.course.written_reports import as_handed_in
from core.db.rubrics import Marking
from core.text.display import counted


class PartKind(StrEnum):
    """Where a part of a mark comes from. Parts are listed in this order."""

    AUTOMATIC = "automatic"
    RUBRIC = "rubric"
    LATE = "late"
    ADJUSTMENT = "adjustment"
    OVERRIDE = "override"
    SIMILARITY = "similarity"


class MarkPart(NamedTuple):
    """One line in the sum that makes a mark."""

    kind: PartKind
    label: str
    points: float | None
    """None where nothing has been given yet."""
    out_of: float | None = None
    """None for a penalty, an adjustment or an override, which add to or take from the rest."""
    note: str = ""
    part_id: int | None = None
    """That of its rubric part."""

    @property
    def figure(self) -> str:
        """Its points in words, such as "4 of 5" or "-1.2"."""
        if self.out_of is None:
            return f"{self.points:+.10g}" if self.points else "0"
        points = "–" if self.points is None else f"{self.points:.10g}"
        return f"{points} of {self.out_of:.10g}"


class _LateLoss(NamedTuple):
    """The points that lateness took off one thing."""

    what: str
    lateness: Lateness
    points: float


def parts_of(mark: Mark, automatic_out_of: float) -> list[MarkPart]:
    """Lists a mark's parts."""
    parts = []
    losses = []
    if score := mark.score:
        earned = _earned(score)
        parts.append(MarkPart(PartKind.AUTOMATIC, "Automatic points", earned, automatic_out_of))
        lateness = Lateness(score.days_late, score.percent_off)
        losses.append(_LateLoss("automatic points", lateness, earned - score.points))
    elif not mark.override:
        note = "Nothing graded"
        parts.append(MarkPart(PartKind.AUTOMATIC, "Automatic points", None, automatic_out_of, note))
    parts += _by_hand_and_late(mark.by_hand, losses, is_overridden=mark.is_set_whole)
    if override := mark.override:
        if override.keeps_marks_by_hand:
            what = "the automatic points"
            change = sum_of([override.points, -score.points if score else 0])
        else:
            what, change = "the mark", _up_to(override.points, parts)
        note = f"Staff set {what} to {override.points:.10g}: {override.reason}"
        parts.append(MarkPart(PartKind.OVERRIDE, "Override", change, None, note))
    if mark.penalty and mark.points is not None:
        lost, note = _up_to(mark.points, parts), f"{mark.penalty:g}% off"
        parts.append(MarkPart(PartKind.SIMILARITY, "Similarity penalty", lost, None, note))
    return parts


def marking_parts(db: Session, participation: Participation, marking: Marking) -> list[MarkPart]:
    """Lists what one marking gives as it stands, whether or not it is complete."""
    code = report = None
    if submission := marking.submission:
        code = participation.terms_for(submission).lateness(submission.created_at)
    if marking.report_id:
        read = as_handed_in(db, [marking.report_id])[marking.report_id]
        report = participation.usual_terms.lateness(read.uploaded_at, read.extended_to)
    rubric = required_rubric(db, marking.item)
    score = Scale(rubric).score(marking.ticked_ids, marking.adjustment, code, report)
    return _scored_parts(score, marking.adjustment, marking.adjustment_reason, [])


def awaited_part(out_of: float, note: str) -> MarkPart:
    """The part that stands for marks by hand which have not been given."""
    return MarkPart(PartKind.RUBRIC, "Marks by hand", None, out_of, note)


def _earned(score: Score) -> float:
    return round(score.earned, 2) if score.percent_off else score.points


def _up_to(points: float, parts: list[MarkPart]) -> float:
    """What must be added to these parts to make that many points."""
    return sum_of([points, *(-each.points for each in parts if each.points)])


def _by_hand_and_late(
    by_hand: HandMark | None, losses: list[_LateLoss], is_overridden: bool
) -> list[MarkPart]:
    if by_hand and by_hand.marking and by_hand.score:
        marking = by_hand.marking
        return _scored_parts(by_hand.score, marking.adjustment, marking.adjustment_reason, losses)
    if by_hand and not is_overridden:
        return [awaited_part(by_hand.out_of, by_hand.state.label), *_late_parts(losses)]
    return _late_parts(losses)


def _scored_parts(
    score: HandScore, adjustment: float, reason: str, other_losses: list[_LateLoss]
) -> list[MarkPart]:
    losses = list(other_losses)
    if score.code_lateness:
        losses.append(_LateLoss("marks by hand", score.code_lateness, score.lost_on_code))
    if score.report_lateness:
        losses.append(_LateLoss("the report", score.report_lateness, score.lost_on_report))
    parts = [*_rubric_parts(score), *_late_parts(losses)]
    if adjustment:
        if adjustment != score.adjustment:
            reason += f" ({adjustment:+.10g}, cut to stay within the rubric's range)"
        parts.append(MarkPart(PartKind.ADJUSTMENT, "Adjustment", score.adjustment, None, reason))
    return parts


def _rubric_parts(score: HandScore) -> list[MarkPart]:
    parts = []
    for part, points in zip(score.parts, score.earned, strict=True):
        note = ""
        if part.is_for_report and score.report_lateness is None:
            note = "No report was handed in to mark"
        elif not part.is_for_report and score.code_lateness is None:
            note = "No code was handed in to mark"
        parts.append(MarkPart(PartKind.RUBRIC, part.title, points, part.out_of, note, part.id))
    return parts


def _late_parts(losses: list[_LateLoss]) -> list[MarkPart]:
    """Gives one part if everything was equally late, and otherwise one for each thing."""
    if len({each.lateness for each in losses}) == 1:
        labelled = [("Late penalty", losses[0].lateness, sum(each.points for each in losses))]
    else:
        labelled = [(f"Late penalty on {what}", late, lost) for what, late, lost in losses]
    parts = []
    for label, late, lost in labelled:
        if points := sum_of([-lost]):
            note = f"{counted(late.days, 'day')} late, {late.percent_off:g}% off"
            parts.append(MarkPart(PartKind.LATE, label, points, None, note))
    return parts
