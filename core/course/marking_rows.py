"""Reads the markings that marks are worked out from."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Text, cast, func, select
from sqlalchemy.orm import Session

from core.course.terms import Lateness, Terms
from core.course.written_reports import HandedIn, as_handed_in
from core.db.grading import Credit, Submission
from core.db.rubrics import Marking, Tick
from core.db.written_reports import ReportCredit


class MarkingRow(NamedTuple):
    """A marking, with just what a mark needs."""

    id: int
    submission_id: int | None
    report_id: int | None
    marker_id: int
    is_complete: bool
    adjustment: float
    adjustment_reason: str
    kept_for: str
    ticks: str
    """The ids of its ticked rubric items, with spaces between."""
    uploaded_at: datetime | None
    """That of its submission, as `extended_to` is."""
    extended_to: datetime | None
    report: HandedIn | None

    def lateness(self, usual_terms: Terms) -> tuple[Lateness | None, Lateness | None]:
        """How late its code and its report were. None stands for one that it lacks."""
        code = report = None
        if self.uploaded_at:
            code = usual_terms.lateness(self.uploaded_at, self.extended_to)
        if self.report:
            report = usual_terms.lateness(self.report.uploaded_at, self.report.extended_to)
        return code, report


def markings_by_person(
    db: Session,
    item_ids: Collection[int],
    user_ids: Collection[int] | None,
    extensions: Mapping[int, datetime],
    only_complete: bool,
) -> dict[tuple[int, int], list[MarkingRow]]:
    """By item and person, the markings that are for them, earliest first.

    `extensions` holds, by submission, the longest extension that covers it.
    """
    person = func.coalesce(Credit.user_id, ReportCredit.user_id)
    ticks = select(func.aggregate_strings(cast(Tick.rubric_item_id, Text), " "))
    query = select(
        Marking.item_id,
        person,
        Marking.id,
        Marking.submission_id,
        Marking.report_id,
        Marking.marker_id,
        Marking.is_complete,
        Marking.adjustment,
        Marking.adjustment_reason,
        Marking.kept_for,
        func.coalesce(ticks.filter_by(marking_id=Marking.id).scalar_subquery(), ""),
        Submission.created_at,
    )
    query = query.select_from(Marking).outerjoin(Marking.submission)
    query = query.outerjoin(Credit, (Credit.submission_id == Marking.submission_id) & Credit.counts)
    of_report_alone = Marking.submission_id.is_(None) & (
        ReportCredit.report_id == Marking.report_id
    )
    query = query.outerjoin(ReportCredit, of_report_alone & ReportCredit.counts)
    query = query.where(Marking.item_id.in_(item_ids))
    query = query.where(person.is_not(None) if user_ids is None else person.in_(user_ids))
    if only_complete:
        query = query.where(Marking.is_complete)
    rows = db.connection().execute(query.order_by(Marking.id)).all()
    reports = as_handed_in(db, {row[4] for row in rows} - {None})

    found: dict[tuple[int, int], list[MarkingRow]] = defaultdict(list)
    for row in rows:
        submission_id, report_id = row[3:5]
        marking = (*row[2:], extensions.get(submission_id), reports.get(report_id))
        found[row[:2]].append(MarkingRow._make(marking))
    return found
