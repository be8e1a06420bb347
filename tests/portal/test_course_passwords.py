"""A password that one course's staff could know opens that course alone, and only as a student."""

import pytest
from typer.testing import CliRunner

from core.api import API
from core.db.people import User
from mapgrade.commands import user as user_command
from portal.accounts import throttle
from tests.portal.test_roster import import_roster
from tests.support.accounts import (
    choose_password,
    hand_password,
    link_in,
    new_token,
    opened,
    opened_by,
    opened_by_token,
    quick_hashes,  # noqa: F401 - a fixture
)
from tests.support.problems import copy_problem
from tests.support.server import PASSWORD

NEW, ADDRESS, STUDENT = 7, "new@example.edu", "student@example.edu"
KNOWN, OTHER = "known to the staff", "another password"


@pytest.fixture
def outsider(portal, tmp_path):
    """The instructor of the second course, which has a problem too."""
    portal.add_problem("second", copy_problem(tmp_path / "second"), course=2)
    return portal.visitor("outsider")


@pytest.fixture
def taken(portal, instructor):
    """The browser of an assistant who has set a new student's password."""
    import_roster(instructor, f"Name,ID,Email\nNew One,12345,{ADDRESS}")
    return hand_password(portal, portal.visitor("assistant"), 1, NEW, KNOWN)


@pytest.mark.parametrize(
    "way", ["student", "instructor", "Email\n" + ADDRESS, "Name,ID\nNew One,12345"]
)
def test_nothing_made_with_it_opens_a_course_that_the_account_joins(way, portal, taken, outsider):
    token = new_token(taken)
    if "\n" in way:
        import_roster(outsider, way, course=2)
    else:
        outsider.post("/courses/2/people", email=ADDRESS, role=way)
    assert "New One" in outsider.get("/courses/2/people").text
    assert portal.get(User, NEW + 1) is None
    assert (opened(taken), opened_by(portal, ADDRESS, KNOWN)) == ([1], [1])
    assert opened_by_token(portal, token) == opened_by_token(portal, new_token(taken)) == ["One"]
    bearer = {"authorization": f"Bearer {token}"}
    assert taken.get(f"{API}/problems/2/package", headers=bearer).status_code == 404
    taken.post("/account/password", current=KNOWN, password=OTHER)
    assert (opened(taken), opened_by(portal, ADDRESS, OTHER)) == ([1], [1])
    assert (opened_by(portal, ADDRESS, KNOWN), opened_by_token(portal, token)) == (None, None)


@pytest.mark.parametrize("role", ["assistant", "instructor", "admin"])
def test_it_ends_when_the_account_joins_the_staff(role, portal, instructor, taken):
    token, unused = new_token(taken), link_in(instructor.post(f"/courses/1/people/{NEW}/link"))
    if role == "admin":
        portal.visitor("admin").post(f"/admin/accounts/{NEW}", name="New One", is_admin="on")
    else:
        instructor.post(f"/courses/1/people/{NEW}", place=role)
    assert (opened(taken), opened_by(portal, ADDRESS, KNOWN)) == ([], None)
    assert opened_by_token(portal, token) is None
    assert portal.visitor().post(unused, password=OTHER).status_code == 410
    assert portal.get(User, NEW).activated_at is not None


def test_an_instructor_resets_a_student_and_leaves_their_other_course_alone(
    portal, instructor, student, outsider
):
    outsider.post("/courses/2/people", email=STUDENT)
    token = new_token(student)
    assert portal.visitor("assistant").post("/courses/1/people/1/link").status_code == 403
    reset = hand_password(portal, instructor, 1, 1, KNOWN)
    assert (opened(reset), opened_by(portal, STUDENT, KNOWN)) == ([1], [1])
    assert (opened(student), opened_by(portal, STUDENT, PASSWORD)) == ([2], [2])
    assert "Laptop" not in reset.get("/account").text
    reset.post("/account/tokens/1/revoke")
    assert reset.post("/account/password", current=PASSWORD, password=OTHER).status_code == 422
    assert opened_by_token(portal, token) == ["Two"]


def test_a_reset_in_a_students_only_course_ends_the_old_password(portal, instructor, student):
    hand_password(portal, instructor, 1, 1, KNOWN)
    assert (opened(student), opened_by(portal, STUDENT, PASSWORD)) == ([], None)


def test_an_instructor_gains_nothing_by_enrolling_another_courses_instructor(
    portal, instructor, outsider
):
    instructor.post("/courses/1/people", email="outsider@example.edu")
    assert opened(hand_password(portal, instructor, 1, 4, KNOWN)) == [1]
    assert outsider.get("/courses/2/gradebook").status_code == 200


def test_a_student_who_chooses_one_password_for_both_courses_signs_in_once(
    portal, instructor, outsider
):
    links = [
        link_in(staff.post(f"/courses/{course}/people", name="New", email=ADDRESS))
        for course, staff in ((1, instructor), (2, outsider))
    ]
    for link in links:
        choose_password(portal, link, PASSWORD)
    student = portal.visitor().sign_in(ADDRESS, PASSWORD)
    assert opened_by_token(portal, new_token(student)) == ["One", "Two"]
    student.post("/account/password", current=PASSWORD, password=OTHER)
    assert opened(student) == opened_by(portal, ADDRESS, OTHER) == [1, 2]


def test_a_student_with_two_passwords_is_told_and_opens_both_courses(portal, taken, outsider):
    outsider.post("/courses/2/people", email=ADDRESS)
    choose_password(portal, link_in(outsider.post("/courses/2/people/invite")), OTHER)
    student = portal.visitor().sign_in(ADDRESS, KNOWN)
    assert "1 of your courses has another password" in student.get("/").text
    for wrong in ("a guess", KNOWN):
        assert student.post("/account/unlock", password=wrong).status_code == 422
    student.post("/account/unlock", password=OTHER)
    assert (opened(student), opened(taken)) == ([1, 2], [1])


def test_an_admins_link_replaces_course_passwords_with_one_for_everything(portal, taken, outsider):
    outsider.post("/courses/2/people", email=ADDRESS, role="assistant")
    link = link_in(portal.visitor("admin").post(f"/admin/accounts/{NEW}/link"))
    assert opened(choose_password(portal, link, OTHER)) == [1, 2]
    assert (opened(taken), opened_by(portal, ADDRESS, KNOWN)) == ([], None)


def test_a_token_made_on_the_server_opens_every_course(portal, taken, outsider):
    outsider.post("/courses/2/people", email=ADDRESS)
    words = ["token", ADDRESS, "--data", str(portal.services.settings.data)]
    token = CliRunner().invoke(user_command.app, words).stdout.strip()
    assert opened_by_token(portal, token) == ["One", "Two"]
    assert (
        f"Made a token on the server for New One ({ADDRESS})"
        in portal.visitor("admin").get("/admin/audit").text
    )


def test_knowing_one_password_buys_no_guesses_at_another(portal, instructor, outsider, monkeypatch):
    monkeypatch.setattr(throttle, "PER_ACCOUNT_AND_ADDRESS", 2)
    outsider.post("/courses/2/people", email=STUDENT)
    hand_password(portal, instructor, 1, 1, KNOWN)
    codes = [
        portal.visitor().post("/sign-in", email=STUDENT, password=password).status_code
        for password in ("a guess", KNOWN, KNOWN, "a guess", "a guess")
    ]
    assert codes == [401, 200, 200, 401, 429]
