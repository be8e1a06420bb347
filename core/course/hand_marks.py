"""Which marking counts for a student, what it gives them, and whether it is finished."""

from collections.abc import Callable
from enum import StrEnum
from functools import cache, partial
from typing import NamedTuple

from core.course.attempts import Attempt
from core.course.hand_scores import HandScore, hand_score
from core.course.marking_rows import MarkingRow
from core.course.terms import Lateness, Terms
from core.course.written_reports import HandedIn
from core.db.rubrics import Rubric


class StudentWork(NamedTuple):
    """What there is to mark for a student: the submission that counts, and their current report."""

    submission_id: int | None
    report_id: int | None

    @property
    def key(self) -> str:
        """How a marking notes that it stands for this work."""
        return f"{self.submission_id or ''}+{self.report_id or ''}"


class MarkingState(StrEnum):
    """How far the marking of one student's work has got."""

    NOTHING_TO_MARK = "nothing"
    UNMARKED = "unmarked"
    PARTIAL = "partial"
    MARKED = "marked"
    OUTDATED = "outdated"
    """The marking counts, but is of another submission or report than the student's present one."""

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    MarkingState.NOTHING_TO_MARK: "Nothing to mark",
    MarkingState.UNMARKED: "Not marked yet",
    MarkingState.PARTIAL: "Half marked",
    MarkingState.MARKED: "Marked",
    MarkingState.OUTDATED: "Marked on other work",
}
UNFINISHED = (MarkingState.UNMARKED, MarkingState.PARTIAL)


class HandMark(NamedTuple):
    """What one student has by hand for one item."""

    state: MarkingState
    out_of: float
    report: HandedIn | None
    """Their current written report."""
    marking: MarkingRow | None = None
    """The one that counts or, with none complete, one that has been begun."""
    score: HandScore | None = None
    """None until a marking is complete."""

    @property
    def points(self) -> float | None:
        return self.score.points if self.score else None


class HandMarker:
    """Works out students' marks by hand under one rubric."""

    def __init__(
        self, rubric: Rubric, usual_terms: Terms, leading: Callable[[list[Attempt]], Attempt]
    ) -> None:
        """`leading` picks the attempt that would count among some, by the assignment's rule."""
        self._out_of = rubric.out_of
        self._terms = usual_terms
        self._leading = leading
        # Only to save time: many markings have the same ticks and lateness.
        self._score = cache(partial(_score_ticks, rubric))

    def mark(
        self,
        work: StudentWork,
        report: HandedIn | None,
        markings: list[MarkingRow],
        attempts: Callable[[], list[Attempt]],
    ) -> HandMark:
        """Works out a student's mark from the markings that are for them, earliest first."""
        complete = [each for each in markings if each.is_complete]
        if complete:
            marking = complete[0] if len(complete) == 1 else self._counted(complete, attempts())
            state = MarkingState.MARKED if _stands_for(marking, work) else MarkingState.OUTDATED
            return HandMark(state, self._out_of, report, marking, self.score(marking))
        if markings:
            of_the_work = [each for each in markings if each.submission_id == work.submission_id]
            begun = (of_the_work or markings)[-1]
            return HandMark(MarkingState.PARTIAL, self._out_of, report, begun)
        state = MarkingState.UNMARKED if any(work) else MarkingState.NOTHING_TO_MARK
        return HandMark(state, self._out_of, report)

    def score(self, marking: MarkingRow) -> HandScore:
        return self._score(marking.ticks, marking.adjustment, *marking.lateness(self._terms))

    def _counted(self, markings: list[MarkingRow], attempts: list[Attempt]) -> MarkingRow:
        """Picks the marking of the submission that would count if only marked ones competed.

        So an upload, which nobody has marked, never changes which marking counts.
        """
        by_submission = {each.submission_id: each for each in markings}
        if marked := [each for each in attempts if each.id in by_submission]:
            return by_submission[self._leading(marked).id]
        return max(markings, key=lambda each: (each.submission_id or 0, each.report_id or 0))


def _score_ticks(
    rubric: Rubric, ticks: str, adjustment: float, code: Lateness | None, report: Lateness | None
) -> HandScore:
    return hand_score(rubric, set(map(int, ticks.split())), adjustment, code, report)


def _stands_for(marking: MarkingRow, work: StudentWork) -> bool:
    """Whether all of the work is what the marker read, or staff have let the marking stand."""
    was_code_read = work.submission_id in (None, marking.submission_id)
    was_report_read = work.report_id in (None, marking.report_id)
    return (was_code_read and was_report_read) or work.key in marking.kept_for.split()
