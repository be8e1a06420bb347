"""Finds entries of the audit log."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from itertools import islice

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from core.db.notices import AuditEntry, AuditSubject
from core.db.people import User
from portal.audit.log import Topic
from portal.search.people import person_matches
from portal.search.words import has_words, words_of
from portal.web.exceptions import FormError


@dataclass(frozen=True)
class AuditFilters:
    """The filters as they were typed. An empty one lets every entry through."""

    who: str = ""
    course: str = ""
    topic: str = ""
    since: str = ""
    until: str = ""
    search: str = ""


def find_entries(db: Session, filters: AuditFilters, before: int, most: int) -> list[AuditEntry]:
    """Finds the newest entries that match, of those whose id is below `before`."""
    words = words_of(filters.search)
    newest_first = AuditEntry.id.desc()
    query = select(AuditEntry.id, AuditEntry.detail).order_by(newest_first)
    query = query.where(AuditEntry.id < before, *_conditions(db, filters))
    with db.execute(query.execution_options(yield_per=1000)) as rows:
        matching = (entry_id for entry_id, detail in rows if has_words(detail, words))
        ids = list(islice(matching, most))
    return list(db.scalars(select(AuditEntry).where(AuditEntry.id.in_(ids)).order_by(newest_first)))


def _conditions(db: Session, filters: AuditFilters) -> list[ColumnElement[bool]]:
    """Checks every filter but the words to search for, and turns each into SQL."""
    conditions: list[ColumnElement[bool]] = []
    if words_of(filters.who):
        people = select(User.id).where(person_matches(db, filters.who))
        about_them = select(AuditSubject.entry_id).where(AuditSubject.user_id.in_(people))
        conditions.append(AuditEntry.actor_id.in_(people) | AuditEntry.id.in_(about_them))
    if filters.course:
        if not (filters.course.isdecimal() and len(filters.course) < 10):
            raise FormError("Choose a course from the list.")
        conditions.append(AuditEntry.course_id == int(filters.course))
    if filters.topic in list(Topic):
        conditions.append(AuditEntry.topic == filters.topic)
    since = _day(filters.since, "first")
    until = _day(filters.until, "last")
    if since and until and until < since:
        raise FormError("The last day is before the first. Swap them.")
    if since:
        conditions.append(AuditEntry.created_at >= datetime.combine(since, time.min, UTC))
    if until:
        conditions.append(AuditEntry.created_at <= datetime.combine(until, time.max, UTC))
    return conditions


def _day(text: str, which: str) -> date | None:
    try:
        return date.fromisoformat(text.strip()) if text.strip() else None
    except ValueError as error:
        raise FormError(f"Give the {which} day as a date, such as 2027-03-01.") from error
