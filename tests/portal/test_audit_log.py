"""The audit log's page, and the entries that an earlier version stored."""

import html
import re
from contextlib import closing
from datetime import UTC, datetime

import pytest
from sqlalchemy import select, text, update

from core.course.seat import Seat
from core.db.connect import migrate, transaction, upgrade
from core.db.notices import AuditEntry, AuditSubject, Mail
from core.db.people import Course, CourseRole, Membership, User
from core.services import Services
from core.settings import Settings
from portal.audit.log import Topic, named, record
from portal.credentials.sessions import hash_token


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
    return re.findall(r"<td>Entry (\w+)</td>", page.text)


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
    older = html.unescape(re.search(r'href="(\?[^"]+)">Older', first.text)[1])
    second = admin.get(f"/admin/audit{older}")
    assert (entries(second), "Older" in second.text) == (["0", "done"], False)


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
    assert (page.status_code, message in page.text) == (422, True)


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


def test_namesakes_are_told_apart():
    with_email, without = (
        User(id=7, name="Li Wei", email="li@example.edu"),
        User(id=8, name="Li Wei"),
    )
    people = (with_email, Membership(user=without, student_id="2027"), without)
    assert [named(person) for person in people] == [
        "Li Wei (li@example.edu)",
        "Li Wei (id 2027)",
        "Li Wei (account 8)",
    ]


STORED_ROWS = """
INSERT INTO courses (id, created_at, title, time_zone) VALUES (1, :then, 'One', 'UTC');
INSERT INTO users
    (id, created_at, name, email, is_password_exposed, is_admin, is_disabled, wants_mail)
VALUES (1, :then, 'Li Wei', 'a@example.edu', false, false, false, false),
       (2, :then, 'Li Wei', 'b@example.edu', false, false, false, false),
       (3, :then, 'Li We', 'c@example.edu', false, false, false, false);
INSERT INTO memberships (created_at, course_id, user_id, role, is_dropped)
VALUES (:then, 1, 1, 'student', false), (:then, 1, 3, 'student', false);
INSERT INTO audit_entries (id, created_at, actor_id, course_id, topic, detail)
VALUES (1, :then, 3, 1, 'marks', 'Li Wei, Week 1: mark set to 2'),
       (2, :then, 3, NULL, 'accounts', 'A link for Li Wei was handed out');
INSERT INTO mail (id, created_at, lane, state, attempt, faults, due_at, address, subject, body)
VALUES (1, :then, 'mail', 'queued', 0, 0, :then, 'b@example.edu', 'Your Mapgrade account', :body)
"""


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_stored_entries_get_their_subjects_and_stored_mail_its_link(database, tmp_path, request):
    url = request.getfixturevalue("postgres")() if database == "postgresql" else None
    values = {"then": "2026-03-01 12:00:00", "body": "Here.\n\nhttps://x.edu/welcome/a-b_c\n\nBye"}
    with closing(Services(Settings(data=tmp_path, database_url=url))) as services:
        with transaction(services.database) as connection:
            upgrade(connection, "0001")
            for statement in STORED_ROWS.split(";"):
                connection.execute(text(statement), values)
        migrate(services.database)
        with services.session() as db:
            subjects = db.execute(select(AuditSubject.entry_id, AuditSubject.user_id)).all()
            mail = db.scalars(select(Mail)).one()
    assert sorted(subjects) == [(1, 1), (2, 1), (2, 2)]
    assert (mail.kind, mail.user_id, mail.link_hash) == ("invitation", 2, hash_token("a-b_c"))
