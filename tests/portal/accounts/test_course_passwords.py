"""A password that one course's staff could know opens that course alone, and only as a student."""

import pytest
from typer.testing import CliRunner

from core.api import API
from core.db.grading import CourseProblem
from core.db.people import ApiToken, User
from mapgrade.commands import user as user_command
from portal.accounts import throttle
from tests.support.accounts import (
    KNOWN,
    choose_password,
    hand_password,
    link_in,
    new_token,
    opened,
    opened_by,
    opened_by_token,
    quick_hashes,  # noqa: F401 - a fixture
)
from tests.support.factories import make_problem
from tests.support.portal import newcomer_id, newcomer_ids
from tests.support.problems import copy_problem
from tests.support.rosters import import_roster
from tests.support.visitor import PASSWORD

ADDRESS = "new@example.edu"
STUDENT = "student@example.edu"
OTHER = "another password"


@pytest.fixture
def outsider(portal, tmp_path):
    """The instructor of the second course, which has a problem too."""
    make_problem(portal, "second", copy_problem(tmp_path / "second"), course=portal.other_course)
    return portal.visitor("outsider")


@pytest.fixture
def taken(portal, instructor):
    """The browser of an assistant who has set a new student's password."""
    import_roster(instructor, f"Name,ID,Email\nNew One,12345,{ADDRESS}")
    return hand_password(portal, portal.visitor("assistant"), newcomer_id(portal), KNOWN)


@pytest.mark.parametrize(
    "way", ["student", "instructor", "Email\n" + ADDRESS, "Name,ID\nNew One,12345"]
)
def test_nothing_made_with_it_opens_a_course_that_the_account_joins(way, portal, taken, outsider):
    token = new_token(taken)
    if "\n" in way:
        import_roster(outsider, way, course=portal.other_course)
    else:
        outsider.post(f"{portal.other_course.url}/people", email=ADDRESS, role=way)
    assert "New One" in outsider.get(f"{portal.other_course.url}/people").text
    assert len(newcomer_ids(portal)) == 1
    assert (opened(taken), opened_by(portal, ADDRESS, KNOWN)) == (["One"], ["One"])
    assert opened_by_token(portal, token) == opened_by_token(portal, new_token(taken)) == ["One"]
    bearer = {"authorization": f"Bearer {token}"}
    second = portal.first(CourseProblem, slug="second")
    assert taken.get(f"{API}/problems/{second.id}/package", headers=bearer).status_code == 404
    taken.post("/account/password", current=KNOWN, password=OTHER)
    assert (opened(taken), opened_by(portal, ADDRESS, OTHER)) == (["One"], ["One"])
    assert (opened_by(portal, ADDRESS, KNOWN), opened_by_token(portal, token)) == (None, None)


@pytest.mark.parametrize("role", ["assistant", "instructor", "admin"])
def test_it_ends_when_the_account_joins_the_staff(role, portal, instructor, taken):
    token = new_token(taken)
    unused = link_in(instructor.post(f"{portal.course.member_url(newcomer_id(portal))}/link"))
    assert opened_by_token(portal, token) == ["One"]
    assert portal.visitor().get(unused).status_code == 200
    if role == "admin":
        portal.visitor("admin").post(
            f"/admin/accounts/{newcomer_id(portal)}", name="New One", is_admin="on"
        )
    else:
        instructor.post(portal.course.member_url(newcomer_id(portal)), place=role)
    assert (opened(taken), opened_by(portal, ADDRESS, KNOWN)) == ([], None)
    assert opened_by_token(portal, token) is None
    assert portal.visitor().post(unused, password=OTHER).status_code == 410
    assert portal.get(User, newcomer_id(portal)).activated_at is not None


def test_an_instructor_resets_a_student_and_leaves_their_other_course_alone(
    portal, instructor, student, outsider
):
    outsider.post(f"{portal.other_course.url}/people", email=STUDENT)
    token = new_token(student)
    assert (
        portal.visitor("assistant")
        .post(f"{portal.course.member_url(portal.user_id('student'))}/link")
        .status_code
        == 403
    )
    reset = hand_password(portal, instructor, portal.user_id("student"), KNOWN)
    assert (opened(reset), opened_by(portal, STUDENT, KNOWN)) == (["One"], ["One"])
    assert (opened(student), opened_by(portal, STUDENT, PASSWORD)) == (["Two"], ["Two"])
    assert "Laptop" in student.get("/account").text
    assert "Laptop" not in reset.get("/account").text
    reset.post(f"/account/tokens/{portal.first(ApiToken).id}/revoke")
    assert reset.post("/account/password", current=PASSWORD, password=OTHER).status_code == 422
    assert opened_by_token(portal, token) == ["Two"]


def test_a_reset_in_a_students_only_course_ends_the_old_password(portal, instructor, student):
    hand_password(portal, instructor, portal.user_id("student"), KNOWN)
    assert (opened(student), opened_by(portal, STUDENT, PASSWORD)) == ([], None)


def test_an_instructor_gains_nothing_by_enrolling_another_courses_instructor(
    portal, instructor, outsider
):
    instructor.post(f"{portal.course.url}/people", email="outsider@example.edu")
    assert opened(hand_password(portal, instructor, portal.user_id("outsider"), KNOWN)) == ["One"]
    assert outsider.get(f"{portal.other_course.url}/gradebook").status_code == 200


def test_a_student_who_chooses_one_password_for_both_courses_signs_in_once(
    portal, instructor, outsider
):
    links = [
        link_in(staff.post(f"{course.url}/people", name="New", email=ADDRESS))
        for course, staff in ((portal.course, instructor), (portal.other_course, outsider))
    ]
    for link in links:
        choose_password(portal, link, PASSWORD)
    student = portal.visitor().sign_in(ADDRESS, PASSWORD)
    assert opened_by_token(portal, new_token(student)) == ["One", "Two"]
    student.post("/account/password", current=PASSWORD, password=OTHER)
    assert opened(student) == opened_by(portal, ADDRESS, OTHER) == ["One", "Two"]


def test_a_student_with_two_passwords_is_told_and_opens_both_courses(portal, taken, outsider):
    outsider.post(f"{portal.other_course.url}/people", email=ADDRESS)
    choose_password(
        portal, link_in(outsider.post(f"{portal.other_course.url}/people/invite")), OTHER
    )
    student = portal.visitor().sign_in(ADDRESS, KNOWN)
    assert "1 of your courses has another password" in student.get("/").text
    for wrong in ("a guess", KNOWN):
        assert student.post("/account/unlock", password=wrong).status_code == 422
    student.post("/account/unlock", password=OTHER)
    assert (opened(student), opened(taken)) == (["One", "Two"], ["One"])


def test_an_admins_link_replaces_course_passwords_with_one_for_everything(portal, taken, outsider):
    outsider.post(f"{portal.other_course.url}/people", email=ADDRESS, role="assistant")
    link = link_in(portal.visitor("admin").post(f"/admin/accounts/{newcomer_id(portal)}/link"))
    assert opened(choose_password(portal, link, OTHER)) == ["One", "Two"]
    assert (opened(taken), opened_by(portal, ADDRESS, KNOWN)) == ([], None)


def test_a_token_made_on_the_server_opens_every_course(portal, taken, outsider):
    outsider.post(f"{portal.other_course.url}/people", email=ADDRESS)
    words = ["token", ADDRESS, "--data", str(portal.services.settings.data)]
    token = CliRunner().invoke(user_command.app, words).stdout.strip()
    assert opened_by_token(portal, token) == ["One", "Two"]
    assert (
        f"Made a token on the server for New One ({ADDRESS})"
        in portal.visitor("admin").get("/admin/audit").text
    )


def test_knowing_one_password_buys_no_guesses_at_another(portal, instructor, outsider, monkeypatch):
    monkeypatch.setattr(throttle, "PER_ACCOUNT_AND_ADDRESS", 2)
    outsider.post(f"{portal.other_course.url}/people", email=STUDENT)
    hand_password(portal, instructor, portal.user_id("student"), KNOWN)
    codes = [
        portal.visitor().post("/sign-in", email=STUDENT, password=password).status_code
        for password in ("a guess", KNOWN, KNOWN, "a guess", "a guess")
    ]
    assert codes == [401, 200, 200, 401, 429]
