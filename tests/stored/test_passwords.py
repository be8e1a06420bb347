"""Stored passwords, sessions, tokens and links that a course's staff could know."""

import shutil
import sqlite3
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from core.db.connect import migrate
from core.db.people import User
from core.services import Services
from core.settings import Settings
from portal.credentials.sessions import COOKIE, hash_token
from tests.support.accounts import choose_password, opened, opened_by, opened_by_token
from tests.support.portal import Portal
from tests.support.visitor import PASSWORD

PAST, FUTURE = "'2020-01-01 00:00:00'", "'2199-01-01 00:00:00'"


def enrol_in_second_course(user_id, student_id="NULL", canvas_id="NULL"):
    return f"""
        INSERT INTO memberships (created_at, course_id, user_id, role, is_dropped, student_id,
            canvas_id) VALUES ({PAST}, 2, {user_id}, 'student', 0, {student_id}, {canvas_id});
    """


@contextmanager
def upgraded(folder, statements):
    """The first released data folder, changed by these statements and then migrated."""
    shutil.unpack_archive(Path(__file__).with_name("0001") / "data.zip", folder)
    with closing(sqlite3.connect(folder / "mapgrade.sqlite3")) as db:
        db.executescript(statements)
    with ExitStack() as stack:
        services = stack.enter_context(closing(Services(Settings(data=folder))))
        migrate(services.database)
        yield Portal(services, None, stack)


def test_what_staff_could_know_opens_only_their_course(tmp_path):
    statements = f"""
        UPDATE users SET is_password_exposed = 1, created_in_course_id = 1 WHERE id = 1;
        UPDATE api_tokens SET token_hash = '{hash_token("token")}' WHERE user_id = 1;
        UPDATE browser_sessions SET token_hash = '{hash_token("cookie")}', expires_at = {FUTURE}
            WHERE user_id = 1;
        UPDATE one_time_links SET token_hash = '{hash_token("link")}', expires_at = {FUTURE},
            is_held_by_staff = 1 WHERE user_id = 7;
        {"".join(enrol_in_second_course(user_id) for user_id in (1, 2, 7))}
    """
    with upgraded(tmp_path, statements) as portal:
        assert [bool(portal.get(User, n).activated_at) for n in (1, 2, 7)] == [True, True, False]
        assert opened(portal.visitor(cookies={COOKIE: "cookie"})) == ["One"]
        assert opened_by_token(portal, "token") == ["One"]
        assert opened_by(portal, "student@example.edu", PASSWORD) == ["One"]
        assert opened(choose_password(portal, "/welcome/link", PASSWORD)) == ["One"]
        assert opened_by(portal, "classmate@example.edu", PASSWORD) == ["One", "Two"]


def test_a_mailed_password_does_not_open_a_course_that_found_the_account_by_its_id(tmp_path):
    statements = f"""
        UPDATE users SET password_hash = (SELECT password_hash FROM users WHERE id = 1)
            WHERE id = 7;
        {enrol_in_second_course(7, "'00123'", "'1042'")}
    """
    with upgraded(tmp_path, statements) as portal:
        assert opened_by(portal, "jose@example.edu", PASSWORD) == ["One"]
