"""Counts who has handed in and who waits for a marker, without working out any mark.

That is quick enough for all of a course's assignments at once.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Select, select
from sqlalchemy.orm import Session

from core.course.admission import FREE_VERDICTS
from core.db.assignments import Override
from core.db.grading import Credit, Run, Submission
from core.db.rubrics import Marking
from core.db.written_reports import ReportCredit, WrittenReport


@dataclass(frozen=True)
class ClassProgress:
    """How many students have got how far with one item."""

    handed_in: int
    """Those with a graded submission that was not rejected."""
    with_report: int
    marked: int
    unmarked: int
    """Those with code or a report, and neither a complete marking nor an override."""


def class_progress(
    db: Session, item_ids: Collection[int], students: set[int]
) -> dict[int, ClassProgress]:
    """By item, how far these students have got."""

    def people(query: Select[Any], item_id: Any) -> dict[int, set[int]]:
        found: dict[int, set[int]] = defaultdict(set)
        rows = db.connection().execute(query.add_columns(item_id).where(item_id.in_(item_ids)))
        for user_id, item in rows.all():
            if user_id in students:
                found[item].add(user_id)
        return found

    for_code = select(Credit.user_id).where(Credit.counts).distinct()
    for_report = select(ReportCredit.user_id).where(ReportCredit.counts).distinct()
    graded = for_code.join(Submission).join(Run)
    graded = graded.where(Run.is_current, Run.verdict.not_in(FREE_VERDICTS))
    code_read = for_code.join(Marking, Marking.submission_id == Credit.submission_id)
    report_read = for_report.join(Marking, Marking.report_id == ReportCredit.report_id)
    report_read = report_read.where(Marking.submission_id.is_(None))

    with_code = people(graded, Submission.item_id)
    with_report = people(for_report.join(WrittenReport), WrittenReport.item_id)
    marked_on_code = people(code_read.where(Marking.is_complete), Marking.item_id)
    marked_on_report = people(report_read.where(Marking.is_complete), Marking.item_id)
    overridden = people(select(Override.user_id), Override.item_id)

    progress = {}
    for item_id in item_ids:
        marked = marked_on_code[item_id] | marked_on_report[item_id]
        unmarked = (with_code[item_id] | with_report[item_id]) - marked - overridden[item_id]
        progress[item_id] = ClassProgress(
            len(with_code[item_id]), len(with_report[item_id]), len(marked), len(unmarked)
        )
    return progress
