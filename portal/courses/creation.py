"""Starts a course."""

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
    """By region and city only: an abbreviation such as CST means several things."""
    return ["UTC", *sorted(z for z in available_timezones() if "/" in z and "Etc/" not in z)]


def create_course(
    db: Session, blobs: BlobStore, title: str, time_zone: str
) -> tuple[Course, list[ProblemVersion]]:
    """With the bundled problems for practice. The versions are still to be sent to a worker."""
    if time_zone not in time_zones():
        raise FormError("Choose a time zone from the list.")
    course = Course(title=one_line(title, "a course title"), time_zone=time_zone)
    db.add(course)
    db.flush()
    return course, [add_bundled(db, blobs, course, slug) for slug in addable_slugs(db, course)]
