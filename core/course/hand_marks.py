"""Which marking counts for a student, what it gives them, and whether it is finished."""

from collections.abc import Mapping
from datetime import datetime
from enum import StrEnum
from functools import cache, partial
from typing import NamedTuple

from core.course.attempts import Attempt, time_from
from core.course.counting import Counting
from core.course.hand_scores import HandScore, Scale
from core.course.marking_rows import MarkingRow, Markings
from core.course.points import has_hidden
from core.course.terms import Lateness, Score, Terms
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


class HandMarks:
    """Everybody's marks by hand for one item."""

    def __init__(
        self,
        rubric: Rubric,
        counting: Counting,
        markings: Markings,
        reports: Mapping[tuple[int, int], list[HandedIn]],
        usual_terms: Terms,
        extensions: Mapping[int, datetime],
    ) -> None:
        """`reports` are by item and person, and `extensions` by the submission that they cover."""
        self._item_id = rubric.item_id
        self._out_of = rubric.out_of
        self._counting = counting
        self._markings = markings
        self._reports = reports
        self._terms = usual_terms
        self._extensions = extensions
        # Only to save time: many markings have the same ticks and lateness.
        self._scored = cache(partial(_score_ticks, Scale(rubric)))

    def of(self, user_id: int, counted: Attempt | None, score: Score | None) -> HandMark:
        """Works out a student's mark by hand, given their attempt that counts and its score."""
        own = (self._item_id, user_id)
        report = self._reports[own][-1] if own in self._reports else None
        counted_id = counted.id if counted else None
        markings = self._markings.by_person.get(own)
        if not markings:
            state = MarkingState.UNMARKED if counted or report else MarkingState.NOTHING_TO_MARK
            return HandMark(state, self._out_of, report)
        marking = markings[0] if len(markings) == 1 else self._among(markings, user_id, counted_id)
        if not marking.is_complete:
            return HandMark(MarkingState.PARTIAL, self._out_of, report, marking)

        state = MarkingState.MARKED
        is_code_read = counted_id in (None, marking.submission_id)
        if not is_code_read or (report and report.id != marking.report_id):
            work = StudentWork(counted_id, report.id if report else None)
            if work.key not in marking.kept_for.split():
                state = MarkingState.OUTDATED
        scored = self._score(marking, score if is_code_read else None)
        return HandMark(state, self._out_of, report, marking, scored)

    def _among(
        self, markings: list[MarkingRow], user_id: int, counted_id: int | None
    ) -> MarkingRow:
        """Picks the complete marking whose submission would count if only marked ones competed.

        So an upload, which nobody has marked, never changes which marking counts. With none
        complete, it picks the one that a marker should go on with.
        """
        complete = [each for each in markings if each.is_complete]
        if not complete:
            return max(markings, key=lambda each: (each.submission_id == counted_id, each.id))
        by_submission = {each.submission_id: each for each in complete}
        if leading_id := self._counting.counted_among(user_id, by_submission):
            return by_submission[leading_id]
        return max(complete, key=lambda each: (each.submission_id or 0, each.report_id or 0))

    def _score(self, marking: MarkingRow, of_its_code: Score | None) -> HandScore:
        """Scores a marking. Its submission's score, if that is known, says how late it was."""
        code = report = None
        if of_its_code:
            code = (of_its_code.days_late, of_its_code.percent_off)
        elif marking.submission_id and marking.time:
            extended_to = self._extensions.get(marking.submission_id)
            code = self._terms.lateness(time_from(marking.time), extended_to)
        if marking.report_id:
            read = self._markings.reports[marking.report_id]
            report = self._terms.lateness(read.uploaded_at, read.extended_to)
        return self._scored(marking.ticks, marking.adjustment, code, report)


def is_shown(rubric: Rubric, is_withheld: bool) -> bool:
    """Whether a student is shown their marks by hand, given whether hidden results are withheld.

    Those results decide which submission counts, and so which one was read.
    """
    return rubric.is_released and not (is_withheld and has_hidden(rubric.item))


def _score_ticks(
    scale: Scale,
    ticks: str,
    adjustment: float,
    code: tuple[int, float] | None,
    report: Lateness | None,
) -> HandScore:
    return scale.score(map(int, ticks.split()), adjustment, code and Lateness(*code), report)
