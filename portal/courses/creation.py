"""Starts a course, and lists the time zones that one may have."""

import functools
from zoneinfo import available_timezones

from sqlalchemy.orm import Session

from core.db.grading import ProblemVersion
from core.db.people import Course
from core.storage.blobs import BlobStore
from portal.problems.bundled import add_bundled, addable_slugs
from portal.web.cleaning import one_line
from portal.web.exceptions import FormError


@functools.cache
def time_zones() -> list[str]:
    """Lists UTC and the zones by region and city. An abbreviation such as CST is ambiguous."""
    cities = [zone for zone in available_timezones() if "/" in zone and "Etc/" not in zone]
    return ["UTC", *sorted(cities)]


def check_time_zone(zone: str) -> None:
    """Raises `FormError` unless a course may have this time zone."""
    if zone not in time_zones():
        raise FormError("Choose a time zone from the list.")


def create_course(
    db: Session, blobs: BlobStore, title: str, time_zone: str
) -> tuple[Course, list[ProblemVersion]]:
    """Adds a course, with the bundled problems for practice.

    Returns it with those problems' versions, which the caller commits and sends to a worker.
    """
    check_time_zone(time_zone)
    course = Course(title=one_line(title, "a course title"), time_zone=time_zone)
    db.add(course)
    db.flush()
    return course, [add_bundled(db, blobs, course, slug) for slug in addable_slugs(db, course)]
