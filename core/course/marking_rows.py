"""Reads the markings that marks are worked out from."""

from collections import defaultdict
from collections.abc import Collection
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Select, Text, bindparam, cast, func, select
from sqlalchemy.orm import Session

from core.course.attempts import upload_time
from core.course.written_reports import HandedIn, as_handed_in
from core.db.grading import Credit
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
    time: str | None
    """That of its submission's upload, as in `Attempt`."""


class Markings(NamedTuple):
    """The markings of some items."""

    by_person: dict[tuple[int, int], list[MarkingRow]]
    """By item and person, those that are for them. Of one submission's, the last counts: it is that
    of the latest report."""
    reports: dict[int, HandedIn]
    """By id, the written reports that were read."""


def markings_by_person(
    db: Session, item_ids: Collection[int], user_ids: Collection[int] | None, only_complete: bool
) -> Markings:
    """Reads the markings that are for these people, or for anybody."""
    query = _markings_query(db.get_bind().dialect.name, user_ids is None, only_complete)
    wanted = {"item_ids": list(item_ids), "user_ids": list(user_ids or ())}
    found: dict[tuple[int, int], list[MarkingRow]] = defaultdict(list)
    report_ids = set()
    for row in db.connection().execute(query, wanted).all():
        marking = MarkingRow._make(row[2:])
        found[row[:2]].append(marking)
        if marking.report_id:
            report_ids.add(marking.report_id)
    return Markings(found, as_handed_in(db, report_ids) if report_ids else {})


@cache
def _markings_query(
    dialect: str, is_for_anybody: bool, only_complete: bool
) -> Select[*tuple[Any, ...]]:
    """Builds the query once, since that takes longer than running it for one student."""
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
        upload_time(dialect),
    )
    query = query.select_from(Marking).outerjoin(Marking.submission)
    query = query.outerjoin(Credit, (Credit.submission_id == Marking.submission_id) & Credit.counts)
    is_theirs_too = Marking.submission_id.is_(None) | (ReportCredit.user_id == Credit.user_id)
    of_its_report = (ReportCredit.report_id == Marking.report_id) & ReportCredit.counts
    query = query.outerjoin(ReportCredit, of_its_report & is_theirs_too)
    query = query.where(Marking.report_id.is_(None) | ReportCredit.user_id.is_not(None))
    query = query.where(Marking.item_id.in_(bindparam("item_ids", expanding=True)))
    query = query.order_by(Marking.report_id.nulls_first())
    is_wanted = person.in_(bindparam("user_ids", expanding=True))
    query = query.where(person.is_not(None) if is_for_anybody else is_wanted)
    if only_complete:
        query = query.where(Marking.is_complete)
    return query
