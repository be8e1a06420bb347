"""A student's mark as that student is told it, by every page, by mail and by the API."""

from dataclasses import dataclass

from core.course.hand_marks import UNFINISHED
from core.course.mark import Mark
from core.course.mark_parts import MarkPart, PartKind, awaited_part, parts_of
from core.course.points import has_hidden, sum_of, total_of
from core.course.terms import Score
from core.db.assignments import CountingRule, Item
from core.db.rubrics import Rubric

ON_VISIBLE_DATA = "on visible data"
BEFORE_MARKS_BY_HAND = "before marks by hand"


@dataclass(frozen=True)
class ShownMark:
    """A mark without anything that would tell of withheld results or unreleased markings."""

    points: float | None
    """None with nothing graded, nothing marked and no override."""
    out_of: float
    is_on_visible_data: bool
    """Hidden results are withheld, so the points and the total leave the hidden datasets out."""
    leading_id: int | None
    """The submission that counts, as far as the results that are shown can say."""
    is_certain: bool
    """No withheld result can make another submission the one that counts."""
    score: Score | None
    """That of the submission that counts, if it is certain."""
    override_reason: str | None
    penalty: float
    parts: list[MarkPart]
    """They add up to `points`."""
    to_come: float
    """What the marks by hand are out of, while they are in neither `points` nor `out_of`."""
    marking_id: int | None
    """That of the marking which counts, once it is shown."""

    @property
    def counted_id(self) -> int | None:
        """The submission that counts, or None while withheld results may decide that."""
        return self.leading_id if self.is_certain else None

    @property
    def text(self) -> str:
        """The mark in words, such as "8 of 10"."""
        if self.is_on_visible_data and not self.out_of:
            return "Not released yet"
        points = "–" if self.points is None else f"{self.points:.10g}"
        text = f"{points} of {self.out_of:.10g}"
        if self.is_on_visible_data:
            return f"{text} {ON_VISIBLE_DATA}"
        return f"{text} {BEFORE_MARKS_BY_HAND}" if self.to_come else text

    @property
    def in_lines(self) -> str:
        """The mark with its parts, if it has several, as a mail gives it."""
        lines = [f"Your mark for this problem: {self.text}"]
        for part in self.parts if len(self.parts) > 1 else ():
            note = f" ({part.note})" if part.note else ""
            lines.append(f"  {part.label}: {part.figure}{note}")
        return "".join(f"{line}\n" for line in lines)


def shown_mark(item: Item, mark: Mark, is_withheld: bool, rubric: Rubric | None) -> ShownMark:
    """Turns a mark into what its student is told.

    `mark` is from a markbook for students, which was told whether the item's hidden results are
    withheld.
    """
    is_partial = is_withheld and has_hidden(item)
    is_certain = not is_partial or mark.attempts < 2 or item.assignment.counts is CountingRule.LAST
    is_on_visible_data = is_partial and mark.override is None  # staff mark the whole problem
    by_hand = mark.by_hand
    by_hand_out_of = rubric.out_of if rubric else 0
    is_awaited = not mark.is_set_whole and (by_hand is None or by_hand.state in UNFINISHED)
    to_come = by_hand_out_of if is_awaited else 0
    automatic_out_of = total_of(item, with_hidden=not is_on_visible_data)

    parts = parts_of(_with_what_is_known(mark, is_partial, is_certain), automatic_out_of)
    if is_on_visible_data:
        parts[0] = parts[0]._replace(label=f"{parts[0].label} {ON_VISIBLE_DATA}")
    if to_come and by_hand is None:
        parts.append(awaited_part(to_come, "Not released yet"))
    return ShownMark(
        points=mark.points,
        out_of=sum_of([automatic_out_of, by_hand_out_of - to_come]),
        is_on_visible_data=is_on_visible_data,
        leading_id=mark.counted.id if mark.counted else None,
        is_certain=is_certain,
        score=mark.score if is_certain else None,
        override_reason=mark.override.reason if mark.override else None,
        penalty=mark.penalty,
        parts=sorted(parts, key=lambda part: list(PartKind).index(part.kind)),
        to_come=to_come,
        marking_id=by_hand.marking.id if by_hand and by_hand.marking else None,
    )


def _with_what_is_known(mark: Mark, is_partial: bool, is_certain: bool) -> Mark:
    """Leaves out of a mark the details that withheld results could make untrue."""
    if is_partial and mark.override:
        return mark._replace(score=None)
    if mark.score and not is_certain:
        return mark._replace(score=Score(mark.score.points, 0, 0, mark.score.points))
    return mark
