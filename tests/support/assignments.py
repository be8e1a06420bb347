"""Sets up assignments and extensions through their forms, and moves submissions in time."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from core.db.grading import Submission

_USUAL_TERMS = {
    "title": "A1",
    "opens_at": "2020-01-01T00:00",
    "problem:copy": "on",
    "points:copy:sample": "4",
    "points:copy:hidden": "6",
    "hidden_results": "released",
}


def in_days(days, zone="Asia/Shanghai"):
    """The time that many days from now, as it is typed into a form of the first course."""
    return f"{datetime.now(ZoneInfo(zone)) + timedelta(days=days):%Y-%m-%dT%H:%M}"


LATE = {"due_at": in_days(-0.5), "late_percent": "20"}
"""Terms by which an upload is one day late, and loses 20%."""


def assign(instructor, **terms):
    """Makes an open assignment A1 of `copy`, for 4 and 6 points, and returns it."""
    response = instructor.post(f"{instructor.course.url}/new-assignment", **_USUAL_TERMS | terms)
    assert response.status_code == 200, response.text
    return instructor.database.assignment(id=int(response.url.path.rpartition("/")[2]))


def edit_assignment(instructor, assignment, **terms):
    """Replaces all terms of an assignment with those that `assign` would give it."""
    response = instructor.post(assignment.edit_url, **_USUAL_TERMS | terms)
    assert response.status_code == 200, response.text


def extend(instructor, assignment, user_id, due_at):
    """Gives a student an extension."""
    response = instructor.post(assignment.extension_url(user_id), due_at=due_at, reason="ill")
    assert response.status_code == 200, response.text


def set_uploaded_at(database, submission, moment):
    database.change(Submission, {"id": submission.id}, created_at=moment)
