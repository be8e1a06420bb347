"""Whether reports are in: one student's for a list of items, and a whole class's."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from core.course.participation import Participation
from core.course.terms import Terms
from core.course.written_reports import HandedIn, handed_in_reports, report_briefs
from core.db.assignments import Item
from core.db.people import CourseRole, Membership
from core.db.written_reports import ReportCredit, WrittenReport
from portal.search.class_list import Person, enrolled_students, narrowed
from portal.search.lists import ListFilter, Page, page_of

STUDENTS_SHOWN = 100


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


@dataclass(frozen=True)
class ReportFilter(ListFilter):
    """What the list of a class's reports is narrowed to."""

    show: str = ""
    """Empty for everybody, or "missing" or "late"."""

    def keeps(self, status: ReportStatus) -> bool:
        return {"missing": status.is_missing, "late": status.days_late > 0}.get(self.show, True)


def class_statuses(
    db: Session, item: Item, asked: ReportFilter
) -> Page[tuple[Person, ReportStatus]]:
    """Gives a page of the course's students, each with where their report for the item stands."""
    reports = handed_in_reports(db, [item])
    terms = Participation(db, item.assignment).usual_terms
    rows = []
    for student in narrowed(enrolled_students(db, item.assignment.course), asked.search):
        status = _status_of(terms, reports.get((item.id, student.user_id), []))
        if asked.keeps(status):
            rows.append((student, status))
    return page_of(rows, asked.page, STUDENTS_SHOWN)


def students_with_reports(db: Session, course_id: int, items: Iterable[Item]) -> Counter[int]:
    """By item, how many of the course's students have a report."""
    counts = select(WrittenReport.item_id, func.count(ReportCredit.user_id.distinct()))
    counts = counts.join(WrittenReport.credits).where(ReportCredit.counts)
    counts = counts.where(WrittenReport.item_id.in_([item.id for item in items]))
    enrolled = select(Membership.id).filter_by(
        course_id=course_id, user_id=ReportCredit.user_id, role=CourseRole.STUDENT, is_dropped=False
    )
    counts = counts.where(enrolled.exists()).group_by(WrittenReport.item_id)
    return Counter(dict(db.execute(counts).all()))


def _status_of(terms: Terms, versions: list[HandedIn]) -> ReportStatus:
    if not versions:
        return ReportStatus()
    current = versions[-1]
    return ReportStatus(
        current, current.days_late(terms), current.percent_off(terms), len(versions)
    )
