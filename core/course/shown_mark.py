"""A student's mark as that student is told it, by every page, by mail and by the API."""

from dataclasses import dataclass

from core.course.markbook import Mark
from core.course.points import hidden_ids, total_of
from core.course.terms import Score
from core.db.assignments import CountingRule, Item

ON_VISIBLE_DATA = "on visible data"


@dataclass(frozen=True)
class ShownMark:
    """A mark without anything that would tell of withheld results."""

    points: float | None
    """None with nothing graded and no override."""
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
        return f"{text} {ON_VISIBLE_DATA}" if self.is_on_visible_data else text


def shown_mark(item: Item, mark: Mark, is_withheld: bool) -> ShownMark:
    """Turns a mark into what its student is told.

    `mark` is from a markbook that was told whether the item's hidden results are withheld.
    """
    is_partial = is_withheld and any(hidden_ids(each) for each in item.problem.published)
    is_certain = not is_partial or mark.attempts < 2 or item.assignment.counts is CountingRule.LAST
    is_on_visible_data = is_partial and mark.override is None  # staff mark the whole problem
    return ShownMark(
        points=mark.points,
        out_of=total_of(item, with_hidden=not is_on_visible_data),
        is_on_visible_data=is_on_visible_data,
        leading_id=mark.counted.id if mark.counted else None,
        is_certain=is_certain,
        score=mark.score if is_certain else None,
        override_reason=mark.override.reason if mark.override else None,
        penalty=mark.penalty,
    )
