"""What the audit log records, and the entries that an earlier version stored."""

from contextlib import closing

import pytest
from sqlalchemy import select, text

from core.db.connect import migrate, transaction, upgrade
from core.db.notices import AuditEntry, AuditSubject, Mail
from core.db.people import ApiToken, Membership, User
from core.services import Services
from core.settings import Settings
from portal.audit.log import named
from portal.credentials.sessions import hash_token
from tests.support.accounts import link_in
from tests.support.visitor import PASSWORD


def test_namesakes_are_told_apart():
    with_email = User(id=7, name="Li Wei", email="li@example.edu")
    without = User(id=8, name="Li Wei")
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


def test_the_audit_log_has_links_passwords_and_tokens_but_no_secret(portal, instructor):
    link = link_in(
        instructor.post(f"{portal.course.url}/people", name="New", email="new@example.edu")
    )
    new = portal.visitor()
    new.post(link, password=PASSWORD)
    new.post("/account/tokens", name="Laptop")
    new.post(f"/account/tokens/{portal.first(ApiToken).id}/revoke")
    new.post("/account/password", current=PASSWORD, password="another password")
    with portal.services.session() as db:
        about_them = (
            select(AuditEntry.detail).join(AuditSubject).filter_by(user_id=portal.user_id("new"))
        )
        details = db.scalars(about_them.order_by(AuditEntry.id)).all()
    assert [each.replace("New (new@example.edu)", "X") for each in details] == [
        "Added X as a student",
        "Made a password link to hand to X",
        "The password of X for the course One was set through a link that was handed out",
        "X made the token “Laptop” for the course One",
        "X revoked the token “Laptop”",
        "X changed their password for the course One",
    ]
