"""An admin merges two accounts of one person."""

import json
import re

import pytest
from sqlalchemy import UniqueConstraint, select, update

from core.db.assignments import Extension, TeamPlace
from core.db.base import Base
from core.db.grading import Credit, Submission
from core.db.people import User
from core.db.similarity import SimilarityReport, SimilarPair
from core.db.tables import WORK_TABLES
from core.db.work import State
from portal.accounts.merging import rows
from tests.portal.test_roster import import_roster
from tests.portal.test_roster_matching import ADDRESS, KNOWN, canvas, imported, moodle
from tests.portal.test_similarity import ODD, REPORT
from tests.support.accounts import (
    MAIL_SETTINGS,
    hand_password,
    new_token,
    opened,
    opened_by,
    opened_by_token,
    password_by_mail,
    quick_hashes,  # noqa: F401 - a fixture
    stamp_in,
)
from tests.support.course import ASSIGNMENT, RIGHT, assign, marks
from tests.support.portal import open_portal
from tests.support.server import PASSWORD, previewed

MERGE = "/admin/accounts/1/merge/2"  # the classmate's account goes, and the student's stays
PEOPLE_WORDS = re.compile("user|owner|author|actor|reviewer|people|person|sender|member|_by")
NOT_PEOPLE = {"archives.authors"}  # a count


def every_column():
    return [column for table in Base.metadata.sorted_tables for column in table.columns]


def foreign_keys_to_users():
    return [each for each in every_column() if each.references(User.__table__.c.id)]


def name_of(attribute):
    return f"{attribute.class_.__tablename__}.{attribute.key}"


def everything(portal):
    with portal.services.session() as db:
        return {
            table.name: db.execute(select(table)).all() for table in Base.metadata.sorted_tables
        }


def test_the_merge_covers_every_column_that_names_a_user():
    covered = [*(move.column for move in rows.MOVES), *rows.MOVED_WITH_REPORTS, *rows.ENDED]
    covered += [table.owner for table in WORK_TABLES]
    by_name = [each for each in every_column() if PEOPLE_WORDS.search(each.name)]
    naming = {str(each) for each in (*foreign_keys_to_users(), *by_name)}
    # The lease on the mail server is nobody's turn.
    assert naming - NOT_PEOPLE - {"mail_connection.owner"} == set(map(name_of, covered))


def test_the_merge_knows_every_rule_that_two_accounts_rows_could_break_together():
    for move in rows.MOVES:
        table = move.column.class_.__table__
        rules = [each for each in table.constraints if isinstance(each, UniqueConstraint)]
        rules += [each for each in table.indexes if each.unique]
        keys = [{column.name for column in each.columns} for each in rules]
        known = [{move.column.key, move.one_per.key}] if move.one_per else []
        assert [each for each in keys if move.column.key in each] == known, table.name


def test_a_merge_shows_the_marks_first_and_leaves_nothing_of_the_other_account(either_portal):
    portal = either_portal
    admin, instructor, other = map(portal.visitor, ("admin", "instructor", "classmate"))
    assign(instructor)
    import_roster(instructor, "Name,Email\nThird,third@example.edu")
    for visitor in (other, hand_password(portal, instructor, 1, 7, PASSWORD)):
        visitor.submit("copy", ODD)
    for user_id, days in ((1, 3), (2, 5)):
        with portal.services.session.begin() as db:
            due_at = portal.get(User, 1).created_at.replace(year=2100, day=days)
            db.add(Extension(assignment_id=1, user_id=user_id, due_at=due_at, reason="Ill"))
    instructor.post(REPORT)
    portal.work()
    token, before = new_token(other), everything(portal)
    assert before["similar_pairs"]

    assert "What moves: 1 course, 1 submission and 1 extension." in admin.get(MERGE).text
    page = admin.propose(MERGE)
    assert previewed(page) == [
        ("classmate", "A1, copy", "10", "–"),
        ("student", "A1, copy", "–", "10"),
    ]
    assert everything(portal) == before
    assert "Merged classmate (classmate@example.edu) into student" in admin.confirm(page).text

    assert marks(instructor) == {"student": "10", "Third": "10"}
    assert (portal.get(User, 2), opened(other), opened_by_token(portal, token)) == (None, [], None)
    assert "user:2" not in json.dumps(everything(portal), default=str)
    assert portal.get(Extension, 1).due_at.day == 5
    pair = portal.get(SimilarPair, 1)
    with portal.services.session() as db:
        sides = db.scalar(select(SimilarPair.pair))
    assert (pair.a, sides["a"]["people"], sides["b"]["people"]) == ("user:1", [1], [7])
    assert opened_by(portal, "classmate@example.edu", PASSWORD) == [1]
    assert "Merged classmate" in admin.get("/admin/audit").text


def test_teammates_who_are_one_person_keep_one_place_and_their_mark(portal, instructor, student):
    assign(instructor, team_size="2")
    for who in ("student", "classmate"):
        instructor.post(f"{ASSIGNMENT}/teams", who=f"{who}@example.edu", name="Red")
        portal.visitor(who).submit("copy", RIGHT)
    portal.work()
    with portal.services.session.begin() as db:
        db.execute(update(Submission).values(idempotency_key="the same"))
    portal.visitor("admin").post(MERGE)
    with portal.services.session() as db:
        assert db.scalars(select(TeamPlace.user_id)).all() == [1]
        assert db.scalars(select(Credit.user_id)).all() == [1, 1]
    assert marks(instructor) == {"student": "10"}


def in_two_teams(portal, admin):
    for who in ("student", "classmate"):
        admin.post(f"{ASSIGNMENT}/teams", who=f"{who}@example.edu", name=who)


def with_two_overrides(portal, admin):
    for n in (1, 2):
        admin.post(f"/courses/1/students/{n}/assignments/1/items/1/override", points=n, reason="x")


def with_a_running_report(portal, admin):
    with portal.services.session.begin() as db:
        db.add(SimilarityReport(item_id=1, state=State.RUNNING))


OBSTACLES = {
    "Take one out of its team": in_two_teams,
    "an override of 1 and the other of 2": with_two_overrides,
    "Wait until it is ready": with_a_running_report,
    "Give both the same role": lambda _, a: a.post("/courses/1/people/2", place="assistant"),
    "or disable both": lambda _, a: a.post("/admin/accounts/2", name="c", is_disabled="on"),
    "take the role from it": lambda _, a: a.post("/admin/accounts/2", name="c", is_admin="on"),
}


@pytest.mark.parametrize("reason", OBSTACLES)
def test_a_conflict_is_refused_with_its_reason(reason, portal):
    admin = portal.visitor("admin")
    assign(admin, team_size="2")
    OBSTACLES[reason](portal, admin)
    before, refusal = everything(portal), admin.post(MERGE)
    assert (refusal.status_code, everything(portal)) == (409, before)
    assert reason in refusal.text
    assert reason in admin.get(MERGE).text


def test_a_merge_that_cannot_finish_changes_nothing(portal, instructor, monkeypatch):
    portal.visitor("classmate").submit("copy", RIGHT)
    forgetful = [move for move in rows.MOVES if move.column is not Submission.user_id]
    monkeypatch.setattr(rows, "MOVES", forgetful)
    admin = portal.visitor("admin")
    before = everything(portal)
    assert (admin.post(MERGE).status_code, everything(portal)) == (409, before)


def test_an_account_that_gained_a_role_since_the_page_was_drawn_is_not_merged_unseen(portal):
    admin = portal.visitor("admin")
    stale = stamp_in(admin.get(MERGE), MERGE)
    admin.post("/courses/2/people", email="classmate@example.edu", role="instructor")
    assert admin.post(MERGE, form_stamp=stale).status_code == 409


@pytest.mark.parametrize(("kept", "other"), [(7, 8), (8, 7)])
def test_both_rosters_find_the_merged_student_and_she_signs_in(kept, other, portal, instructor):
    rosters = canvas(login="x1"), moodle("M5550")
    for roster in rosters:
        import_roster(instructor, roster)
    hand_password(portal, instructor, 1, other, PASSWORD)
    portal.visitor("admin").post(f"/admin/accounts/{kept}/merge/{other}")
    for roster in (*rosters, rosters[0]):
        import_roster(instructor, roster)
    assert imported(portal) == [(kept, "00123", ADDRESS)]
    for login in ("00123", "M5550", ADDRESS):
        assert opened_by(portal, login, PASSWORD) == [1]


@pytest.mark.parametrize(("kept", "other"), [(7, 4), (4, 7)])
@pytest.mark.parametrize("way", ["a handed link", "mail"])
def test_a_merge_opens_nothing_new_to_a_courses_staff(way, kept, other, tmp_path, local):
    with open_portal(tmp_path, local, **MAIL_SETTINGS) as portal:
        instructor = portal.visitor("instructor")
        import_roster(instructor, f"Name,Email\noutsider,{ADDRESS}")
        if way == "mail":
            holder = password_by_mail(portal, ADDRESS, KNOWN)
        else:
            holder = hand_password(portal, instructor, 1, 7, KNOWN)
        portal.visitor("admin").post(f"/admin/accounts/{kept}/merge/{other}")
        assert portal.get(User, other) is None
        assert 2 not in opened(holder)
        assert opened_by(portal, ADDRESS, KNOWN) == [1]
        assert opened(password_by_mail(portal, ADDRESS, "chosen afterwards")) == [1]
