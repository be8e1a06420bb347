"""Whether reports are in: one student's for a list of items, and a whole class's."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.course.participation import Participation
from core.course.terms import Terms
from core.course.written_reports import HandedIn, handed_in_reports, report_briefs
from core.db.assignments import Item
from core.db.people import CourseRole, Membership
from core.db.written_reports import ReportCredit, WrittenReport
from portal.access.members import students_of


@dataclass(frozen=True)
class ReportStatus:
    """Where one person's report for one item stands."""

    current: HandedIn | None = None
    days_late: int = 0
    percent_off: float = 0
    versions: int = 0

    @property
    def is_missing(self) -> bool:
        return self.current is None


def report_statuses(db: Session, items: Iterable[Item], user_id: int) -> dict[int, ReportStatus]:
    """By the id of each item that asks for a report, where this person's stands."""
    by_id = {item.id: item for item in items}
    asking = [by_id[item_id] for item_id in report_briefs(db, by_id.values())]
    if not asking:
        return {}
    reports = handed_in_reports(db, asking, [user_id])
    statuses = {item.id: ReportStatus() for item in asking}
    for (item_id, _), versions in reports.items():
        terms = Participation(db, by_id[item_id].assignment).usual_terms
        statuses[item_id] = _status_of(terms, versions)
    return statuses


def class_statuses(db: Session, item: Item) -> list[tuple[Membership, ReportStatus]]:
    """Lists the course's students by name, each with where their report for the item stands."""
    reports = handed_in_reports(db, [item])
    terms = Participation(db, item.assignment).usual_terms
    return [
        (student, _status_of(terms, reports.get((item.id, student.user_id), [])))
        for student in students_of(db, item.assignment.course)
    ]


def students_with_reports(db: Session, course_id: int, items: Iterable[Item]) -> Counter[int]:
    """By item, how many of the course's students have a report."""
    students = select(Membership.user_id).filter_by(
        course_id=course_id, role=CourseRole.STUDENT, is_dropped=False
    )
    pairs = select(WrittenReport.item_id, ReportCredit.user_id).join(WrittenReport.credits)
    pairs = pairs.where(WrittenReport.item_id.in_([item.id for item in items]))
    pairs = pairs.where(ReportCredit.counts, ReportCredit.user_id.in_(students))
    return Counter(db.scalars(pairs.distinct()))


def _status_of(terms: Terms, versions: list[HandedIn]) -> ReportStatus:
    if not versions:
        return ReportStatus()
    current = versions[-1]
    return ReportStatus(
        current, current.days_late(terms), current.percent_off(terms), len(versions)
    )
