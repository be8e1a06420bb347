"""The audit log's page and its filters."""

import html
import re
from datetime import UTC, datetime

import pytest
from sqlalchemy import update

from core.course.seat import Seat
from core.db.notices import AuditEntry
from core.db.people import Course, CourseRole, User
from portal.audit.log import Topic, record


def add_entry(
    portal, detail, by="instructor", course=None, topic=Topic.MARKS, about=("student",), day=10
):
    course = course or portal.course
    with portal.services.session.begin() as db:
        seat = Seat(
            db.get(User, portal.user_id(by)), db.get(Course, course.id), CourseRole.INSTRUCTOR
        )
        record(db, seat, topic, detail, [portal.user_id(login) for login in about])
        late = datetime(2026, 3, day, 23, 59, 59, tzinfo=UTC)
        db.execute(update(AuditEntry).filter_by(detail=detail).values(created_at=late))


def entries(page):
    return re.findall(r">Entry (\w+)<", page.text)


def test_filters_narrow_the_log_and_are_kept_on_older_pages(either_portal):
    portal = either_portal
    add_entry(portal, "Entry done", by="student", about=())
    add_entry(portal, "Entry other_person", about=["classmate"])
    add_entry(portal, "Entry other_course", course=portal.other_course)
    add_entry(portal, "Entry other_topic", topic=Topic.ROLES)
    add_entry(portal, "Entry early", day=9)
    add_entry(portal, "Entry late", day=11)
    for number in range(101):
        add_entry(portal, f"Entry {number}", about=["student", "classmate"])
    admin = either_portal.visitor("admin")
    filters = {"who": "student@", "course": portal.course.id, "topic": "marks"}
    first = admin.get(
        "/admin/audit", params=filters | dict.fromkeys(("since", "until"), "2026-03-10")
    )
    assert entries(first) == [str(number) for number in range(100, 0, -1)]
    older = html.unescape(re.search(r'href="(/admin/audit\?[^"]+)">Older', first.text)[1])
    second = admin.get(older)
    assert entries(second) == ["0", "done"]
    assert "Older" not in second.text


@pytest.mark.parametrize(
    ("filters", "message"),
    [
        ("since=March", "Give the first day as a date"),
        ("since=2026-03-02&until=2026-03-01", "The last day is before the first"),
        ("course=99999999999", "Choose a course"),
    ],
)
def test_a_filter_that_cannot_be_read_is_refused(filters, message, portal):
    page = portal.visitor("admin").get(f"/admin/audit?{filters}")
    assert page.status_code == 422
    assert message in page.text


def test_changed_accounts_and_new_courses_are_told_in_sentences(portal):
    admin = portal.visitor("admin")
    admin.post(f"/admin/accounts/{portal.user_id('student')}", name="student", is_disabled="on")
    admin.post("/courses", title="Three", time_zone="UTC")
    about_them = admin.get("/admin/audit?who=student@example.edu").text
    assert "Disabled the account of student (student@example.edu)" in about_them
    assert "Created the course" not in about_them
    assert (
        "Created the course Three"
        in admin.get(f"/admin/audit?course={portal.last(Course).id}&topic=courses").text
    )
