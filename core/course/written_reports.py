"""Which items ask for a written report, whom a report is for, and how late it is."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, exists, func, or_, select, update
from sqlalchemy.orm import Session, selectinload

from core.course.terms import Terms
from core.db.assignments import Assignment, Extension, Item
from core.db.people import CourseRole, Membership
from core.db.written_reports import HeldReport, ReportCredit, ReportRequest, WrittenReport


class HandedIn(NamedTuple):
    """A written report, with just what a mark needs."""

    id: int
    uploaded_at: datetime
    extended_to: datetime | None
    """The longest extension among those whom it was for at upload."""

    def terms(self, usual_terms: Terms) -> Terms:
        """The assignment's terms, with the extension that covers this report."""
        return usual_terms.extended_to(self.extended_to) if self.extended_to else usual_terms

    def days_late(self, usual_terms: Terms) -> int:
        return self.terms(usual_terms).days_late(self.uploaded_at)

    def percent_off(self, usual_terms: Terms) -> float:
        return self.terms(usual_terms).percent_off(self.uploaded_at)


def report_briefs(db: Session, items: Iterable[Item]) -> dict[int, str]:
    """By the id of each item that asks for a report, the line on what it should hold."""
    requests = select(ReportRequest.item_id, ReportRequest.brief)
    item_ids = [item.id for item in items]
    return dict(db.execute(requests.where(ReportRequest.item_id.in_(item_ids))).all())


def set_report_brief(db: Session, item: Item, brief: str | None) -> None:
    """Makes the item ask for a report, or with None for none. What was handed in stays."""
    db.execute(delete(ReportRequest).filter_by(item_id=item.id))
    if brief is not None:
        db.add(ReportRequest(item_id=item.id, brief=brief))


def handed_in_reports(
    db: Session, items: Iterable[Item], user_ids: Collection[int] | None = None
) -> dict[tuple[int, int], list[HandedIn]]:
    """By item and person, the reports that count for them. The last is their current one."""
    query = select(
        WrittenReport.item_id,
        ReportCredit.user_id,
        WrittenReport.id,
        WrittenReport.created_at,
        _longest_extension(),
    )
    query = query.join(WrittenReport.credits).join(WrittenReport.item).order_by(WrittenReport.id)
    query = query.where(Item.id.in_([item.id for item in items]), ReportCredit.counts)
    if user_ids is not None:
        query = query.where(ReportCredit.user_id.in_(user_ids))
    found: dict[tuple[int, int], list[HandedIn]] = defaultdict(list)
    for item_id, user_id, report_id, uploaded_at, extended_to in db.execute(query):
        found[item_id, user_id].append(HandedIn(report_id, uploaded_at, extended_to))
    return dict(found)


def as_handed_in(db: Session, report_ids: Collection[int]) -> dict[int, HandedIn]:
    """These reports by id, whoever they count for."""
    query = select(WrittenReport.id, WrittenReport.created_at, _longest_extension())
    query = query.join(WrittenReport.item).where(WrittenReport.id.in_(report_ids))
    return {row.id: HandedIn(*row) for row in db.execute(query)}


def _longest_extension() -> ColumnElement[datetime]:
    """A column for a query of reports and their items: the extension that covers each."""
    longest = select(func.max(Extension.due_at))
    longest = longest.join(ReportCredit, ReportCredit.user_id == Extension.user_id)
    longest = longest.where(ReportCredit.report_id == WrittenReport.id, ReportCredit.sets_terms)
    longest = longest.where(Extension.assignment_id == Item.assignment_id)
    return longest.correlate(WrittenReport, Item).scalar_subquery()


def current_report(db: Session, item: Item, user_id: int) -> WrittenReport | None:
    """The last report that was taken for the person."""
    own = select(WrittenReport).where(WrittenReport.item_id == item.id, report_counts_for(user_id))
    return db.scalar(own.order_by(WrittenReport.id.desc()).limit(1))


def report_counts_for(user_id: int) -> ColumnElement[bool]:
    """A condition on written reports: those that count for this person."""
    credited = select(ReportCredit.report_id).filter_by(user_id=user_id, counts=True)
    return WrittenReport.id.in_(credited.correlate(None))


def people_of_report(report: WrittenReport) -> set[int]:
    """Its sender, and those whom it counts for."""
    return {report.user_id} | {each.user_id for each in report.credits if each.counts}


def has_report(
    db: Session, assignment: Assignment, user_ids: Iterable[int], team_id: int | None = None
) -> bool:
    """Whether a report in the assignment counts for one of these people, or was the team's."""
    whose = [report_counts_for(user_id) for user_id in user_ids]
    if team_id is not None:
        whose.append(WrittenReport.team_id == team_id)
    if not whose:
        return False
    return bool(db.scalar(select(exists().where(_handed_in_to(assignment), or_(*whose)))))


def give_reports(
    db: Session, assignment: Assignment, user_id: int, team_id: int, member_ids: Collection[int]
) -> None:
    """Makes a team's reports count for the person too, with those that its members sent alone.

    They keep their terms: the person's extension does not reach back to them.
    """
    sent_alone = WrittenReport.team_id.is_(None) & WrittenReport.user_id.in_(member_ids)
    query = select(WrittenReport).where(_handed_in_to(assignment), ~report_counts_for(user_id))
    query = query.where(or_(WrittenReport.team_id == team_id, sent_alone))
    for report in db.scalars(query.options(selectinload(WrittenReport.credits))).all():
        if taken := [each for each in report.credits if each.user_id == user_id]:
            taken[0].counts = True
        else:
            report.credits.append(ReportCredit(user_id=user_id, sets_terms=False))
    db.flush()


def take_reports(
    db: Session, assignment: Assignment, user_id: int, but_team_id: int | None
) -> None:
    """Stops the reports that others sent from counting for the person, but for one team's."""
    sent = select(WrittenReport.id).where(_handed_in_to(assignment))
    sent = sent.where(WrittenReport.user_id != user_id)
    if but_team_id is not None:
        sent = sent.where(WrittenReport.team_id.is_distinct_from(but_team_id))
    theirs = update(ReportCredit).filter_by(user_id=user_id)
    db.execute(theirs.where(ReportCredit.report_id.in_(sent)).values(counts=False))


def holds_students_reports(db: Session, item: Item) -> bool:
    """Whether a student has handed in a report for the item, or has one that counts for them."""
    students = select(Membership.user_id).filter_by(
        course_id=item.assignment.course_id, role=CourseRole.STUDENT
    )
    credited = WrittenReport.credits.any(ReportCredit.counts & ReportCredit.user_id.in_(students))
    of_a_student = or_(WrittenReport.user_id.in_(students), credited)
    return bool(db.scalar(select(exists().where(WrittenReport.item_id == item.id, of_a_student))))


def delete_reports(db: Session, item: Item) -> None:
    """Deletes an item's request for a report, and every report in it."""
    reports = select(WrittenReport.id).filter_by(item_id=item.id)
    db.execute(delete(ReportCredit).where(ReportCredit.report_id.in_(reports)))
    for table in (WrittenReport, HeldReport, ReportRequest):
        db.execute(delete(table).filter_by(item_id=item.id))


def _handed_in_to(assignment: Assignment) -> ColumnElement[bool]:
    items = select(Item.id).filter_by(assignment_id=assignment.id)
    return WrittenReport.item_id.in_(items.correlate(None))
