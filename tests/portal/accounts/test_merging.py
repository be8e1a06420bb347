"""An admin merges two accounts of one person."""

import json
import re

import pytest
from sqlalchemy import UniqueConstraint, select

from core.db.assignments import Extension, TeamPlace
from core.db.base import Base
from core.db.grading import Credit, Submission
from core.db.people import User
from core.db.similarity import SimilarityReport, SimilarPair
from core.db.tables import WORK_TABLES
from core.db.work import WorkState
from portal.accounts.merging import rows
from tests.support.accounts import (
    KNOWN,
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
from tests.support.assignments import assign
from tests.support.factories import make_team
from tests.support.marks import marks
from tests.support.pages import previewed
from tests.support.portal import newcomer_id, newcomer_ids, open_portal
from tests.support.rosters import ASHAS_ADDRESS, canvas, import_roster, imported, moodle
from tests.support.scripts import ODD, RIGHT
from tests.support.visitor import PASSWORD

PEOPLE_WORDS = re.compile("user|owner|author|actor|reviewer|people|person|sender|member|_by")
# A count, a name as it was then, and a tick.
NOT_PEOPLE = {"archives.authors", "draft_steps.author", "overrides.keeps_marks_by_hand"}


def merge_url(portal):
    """The address at which the classmate's account is merged into the student's, which stays."""
    return f"/admin/accounts/{portal.user_id('student')}/merge/{portal.user_id('classmate')}"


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
    assert any(move.one_per for move in rows.MOVES)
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
    assignment = assign(instructor)
    import_roster(instructor, "Name,Email\nThird,third@example.edu")
    kept, gone, third = map(portal.user_id, ("student", "classmate", "third"))
    for visitor in (other, hand_password(portal, instructor, third, PASSWORD)):
        visitor.submit("copy", ODD)
    for user_id, days in ((kept, 3), (gone, 5)):
        with portal.services.session.begin() as db:
            due_at = portal.get(User, kept).created_at.replace(year=2100, day=days)
            db.add(
                Extension(assignment_id=assignment.id, user_id=user_id, due_at=due_at, reason="Ill")
            )
    instructor.post(assignment.item.similarity_url)
    portal.work()
    token = new_token(other)
    before = everything(portal)
    assert before["similar_pairs"]

    assert (
        "What moves: 1 course, 1 submission and 1 extension." in admin.get(merge_url(portal)).text
    )
    page = admin.propose(merge_url(portal))
    assert previewed(page) == [
        ("classmate", "A1, copy", "10", "–"),
        ("student", "A1, copy", "–", "10"),
    ]
    assert everything(portal) == before
    assert "Merged classmate (classmate@example.edu) into student" in admin.confirm(page).text

    assert marks(instructor) == {"student": "10", "Third": "10"}
    assert portal.get(User, gone) is None
    assert (opened(other), opened_by_token(portal, token)) == ([], None)
    assert f"user:{gone}" not in json.dumps(everything(portal), default=str)
    assert portal.first(Extension).due_at.day == 5
    pair = portal.first(SimilarPair)
    with portal.services.session() as db:
        sides = db.scalar(select(SimilarPair.pair))
    assert (pair.a, sides["a"]["people"], sides["b"]["people"]) == (f"user:{kept}", [kept], [third])
    assert opened_by(portal, "classmate@example.edu", PASSWORD) == ["One"]
    assert "Merged classmate" in admin.get("/admin/audit").text


def test_teammates_who_are_one_person_keep_one_place_and_their_mark(portal, instructor, student):
    assignment = assign(instructor, team_size="2")
    for who in ("student", "classmate"):
        instructor.post(assignment.teams_url, who=f"{who}@example.edu", name="Red")
        portal.visitor(who).submit("copy", RIGHT)
    portal.work()
    portal.change(Submission, idempotency_key="the same")
    portal.visitor("admin").post(merge_url(portal))
    with portal.services.session() as db:
        assert db.scalars(select(TeamPlace.user_id)).all() == [portal.user_id("student")]
        assert db.scalars(select(Credit.user_id)).all() == [portal.user_id("student")] * 2
    assert marks(instructor) == {"student": "10"}


def in_two_teams(portal, admin, assignment):
    for who in ("student", "classmate"):
        make_team(portal, assignment, who, [portal.user_id(who)])


def with_two_overrides(portal, admin, assignment):
    for who, points in (("student", 1), ("classmate", 2)):
        admin.post(assignment.item.override_url(portal.user_id(who)), points=points, reason="x")


def with_a_running_report(portal, admin, assignment):
    portal.add(SimilarityReport(item_id=assignment.item.id, state=WorkState.RUNNING))


def with_two_roles(portal, admin, assignment):
    admin.post(portal.course.member_url(portal.user_id("classmate")), place="assistant")


def with_one_disabled(portal, admin, assignment):
    admin.post(f"/admin/accounts/{portal.user_id('classmate')}", name="c", is_disabled="on")


def with_one_admin(portal, admin, assignment):
    admin.post(f"/admin/accounts/{portal.user_id('classmate')}", name="c", is_admin="on")


OBSTACLES = {
    "Take one out of its team": in_two_teams,
    "an override of 1 and the other of 2": with_two_overrides,
    "Wait until it is ready": with_a_running_report,
    "Give both the same role": with_two_roles,
    "or disable both": with_one_disabled,
    "take the role from it": with_one_admin,
}


@pytest.mark.parametrize("reason", OBSTACLES)
def test_a_conflict_is_refused_with_its_reason(reason, portal):
    admin = portal.visitor("admin")
    assignment = assign(admin, team_size="2")
    OBSTACLES[reason](portal, admin, assignment)
    before = everything(portal)
    refusal = admin.post(merge_url(portal))
    assert (refusal.status_code, everything(portal)) == (409, before)
    assert reason in refusal.text
    assert reason in admin.get(merge_url(portal)).text


def test_a_merge_that_cannot_finish_changes_nothing(portal, instructor, monkeypatch):
    portal.visitor("classmate").submit("copy", RIGHT)
    forgetful = [move for move in rows.MOVES if move.column is not Submission.user_id]
    monkeypatch.setattr(rows, "MOVES", forgetful)
    admin = portal.visitor("admin")
    before = everything(portal)
    assert (admin.post(merge_url(portal)).status_code, everything(portal)) == (409, before)


def test_an_account_that_gained_a_role_since_the_page_was_drawn_is_not_merged_unseen(portal):
    admin = portal.visitor("admin")
    stale = stamp_in(admin.get(merge_url(portal)), merge_url(portal))
    admin.post(
        f"{portal.other_course.url}/people", email="classmate@example.edu", role="instructor"
    )
    assert admin.post(merge_url(portal), form_stamp=stale).status_code == 409


@pytest.mark.parametrize("order", [1, -1], ids=["the older stays", "the newer stays"])
def test_both_rosters_find_the_merged_student_and_she_signs_in(order, portal, instructor):
    rosters = canvas(login="x1"), moodle("M5550")
    for roster in rosters:
        import_roster(instructor, roster)
    kept, other = newcomer_ids(portal)[::order]
    hand_password(portal, instructor, other, PASSWORD)
    portal.visitor("admin").post(f"/admin/accounts/{kept}/merge/{other}")
    for roster in (*rosters, rosters[0]):
        import_roster(instructor, roster)
    assert imported(portal) == [(kept, "00123", ASHAS_ADDRESS)]
    for login in ("00123", "M5550", ASHAS_ADDRESS):
        assert opened_by(portal, login, PASSWORD) == ["One"]


@pytest.mark.parametrize("order", [1, -1], ids=["the student stays", "the instructor stays"])
@pytest.mark.parametrize("way", ["a handed link", "mail"])
def test_a_merge_opens_nothing_new_to_a_courses_staff(way, order, tmp_path, local):
    with open_portal(tmp_path, local, **MAIL_SETTINGS) as portal:
        instructor = portal.visitor("instructor")
        import_roster(instructor, f"Name,Email\noutsider,{ASHAS_ADDRESS}")
        kept, other = [newcomer_id(portal), portal.user_id("outsider")][::order]
        if way == "mail":
            holder = password_by_mail(portal, ASHAS_ADDRESS, KNOWN)
        else:
            holder = hand_password(portal, instructor, newcomer_id(portal), KNOWN)
        portal.visitor("admin").post(f"/admin/accounts/{kept}/merge/{other}")
        assert portal.get(User, other) is None
        assert "Two" not in opened(holder)
        assert opened_by(portal, ASHAS_ADDRESS, KNOWN) == ["One"]
        assert opened(password_by_mail(portal, ASHAS_ADDRESS, "chosen afterwards")) == ["One"]
