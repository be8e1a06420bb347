"""One student in the rosters of two systems, and the address that only one of them gives."""

import re

import pytest

from core.db.people import User
from tests.support.accounts import (
    KNOWN,
    MAIL_SETTINGS,
    choose_password,
    hand_password,
    link_in,
    opened,
    opened_by,
    password_by_mail,
    quick_hashes,  # noqa: F401 - a fixture
)
from tests.support.portal import newcomer_id, newcomer_ids, open_portal
from tests.support.rosters import ASHAS_ADDRESS, canvas, import_roster, imported, moodle
from tests.support.visitor import PASSWORD


@pytest.fixture
def mailing(tmp_path, local):
    """A portal that queues mail. No worker sends it."""
    with open_portal(tmp_path, local, **MAIL_SETTINGS) as portal:
        yield portal


PAIRS = {
    "by id": (canvas(login="x1"), moodle("00123"), "00123"),
    "the id has lost its zeros": (canvas(login="x1"), moodle("123"), "00123"),
    "the login is the address": (canvas(login=ASHAS_ADDRESS.title()), moodle(), "00123"),
    "the login begins the address": (canvas(), moodle(first="ÁSHA Devi"), "00123"),
    "by username": (canvas(login="x1"), moodle(username="X1"), "00123"),
    "only Moodle has the id": (canvas(student_id=""), moodle("00123"), "00123"),
}


@pytest.mark.parametrize("order", [1, -1], ids=["Canvas first", "Moodle first"])
@pytest.mark.parametrize("pair", PAIRS)
def test_one_student_has_one_account_and_signs_in_as_before(pair, order, portal, instructor):
    *rosters, student_id = PAIRS[pair]
    first, second = rosters[::order]
    import_roster(instructor, first)
    link = link_in(instructor.post(f"{portal.course.url}/people/invite"))
    login = re.search(r"sign in with (\S+)\.<", portal.visitor().get(link).text)[1]
    choose_password(portal, link, PASSWORD)
    assert import_roster(instructor, second) == ("0", "1", "0", "0")
    assert imported(portal) == [(newcomer_id(portal), student_id, ASHAS_ADDRESS)]
    assert (
        opened_by(portal, login, PASSWORD) == opened_by(portal, ASHAS_ADDRESS, PASSWORD) == ["One"]
    )
    for again in (first, second):
        assert import_roster(instructor, again) == ("0", "0", "1", "0")


@pytest.mark.parametrize(
    "other",
    [moodle("99999"), moodle(first="Anil"), moodle() + "Asha,Rao,,arao@elsewhere.edu,\n"],
    ids=["another id", "another name", "two rows fit"],
)
def test_a_like_login_does_not_make_two_people_one(other, portal, instructor):
    import_roster(instructor, canvas())
    import_roster(instructor, other)
    assert len(imported(portal)) > 1
    assert imported(portal)[0] == (newcomer_id(portal), "00123", "")


def test_canvass_own_number_is_not_taken_for_a_student_id(portal, instructor):
    import_roster(instructor, "Name,ID\nBen Li,1042")
    assert import_roster(instructor, canvas(student_id="", login=""))[0] == "1"


def test_a_name_alone_matches_only_when_the_instructor_says_so(portal, instructor):
    import_roster(instructor, canvas(login="x1"))
    page = instructor.post(
        f"{portal.course.url}/roster/preview", {"file": ("r.csv", moodle().encode())}
    )
    assert "Same name: 1" in page.text
    assert "1 to add" in page.text
    for path in (f"{portal.course.url}/roster/preview", f"{portal.course.url}/roster"):
        hidden = dict(re.findall(r'name="(blob|proof)" value="(\w+)"', page.text))
        page = instructor.post(path, **hidden, join_namesakes="on")
    assert imported(portal) == [(newcomer_id(portal), "00123", ASHAS_ADDRESS)]


@pytest.mark.parametrize("order", [1, -1], ids=["Canvas first", "Moodle first"])
def test_an_address_from_one_course_does_not_open_the_other(order, mailing):
    instructor = mailing.visitor("instructor")
    outsider = mailing.visitor("outsider")
    imports = [
        (instructor, canvas(), mailing.course),
        (outsider, moodle("00123"), mailing.other_course),
    ]
    for staff, roster, course in imports[::order]:
        import_roster(staff, roster, course)
    assert imported(mailing) == [
        (newcomer_id(mailing), "00123", ""),
        (newcomer_id(mailing), "00123", ASHAS_ADDRESS),
    ]
    student = choose_password(
        mailing, link_in(instructor.post(f"{mailing.course.url}/people/invite")), PASSWORD
    )
    reader = password_by_mail(mailing, ASHAS_ADDRESS, KNOWN)
    assert (opened(reader), opened(student)) == (["Two"], ["One"])

    instructor.post(mailing.course.member_url(newcomer_id(mailing)), place="assistant")
    refused = mailing.visitor("admin").post(
        f"/admin/accounts/{newcomer_id(mailing)}", name="A", is_admin="on"
    )
    assert (refused.status_code, opened(reader)) == (422, ["Two"])
    instructor.post(f"{mailing.course.url}/people", email=ASHAS_ADDRESS)
    assert opened(reader) == ["One", "Two"]


def test_an_address_that_both_courses_give_opens_both(mailing):
    for course, who in ((mailing.course, "instructor"), (mailing.other_course, "outsider")):
        import_roster(mailing.visitor(who), canvas(), course)
    for course, who in ((mailing.course, "instructor"), (mailing.other_course, "outsider")):
        import_roster(mailing.visitor(who), moodle("00123"), course)
    assert opened(password_by_mail(mailing, ASHAS_ADDRESS, PASSWORD)) == ["One", "Two"]


def test_a_course_that_knows_another_address_mails_its_own(mailing):
    instructor = mailing.visitor("instructor")
    outsider = mailing.visitor("outsider")
    import_roster(outsider, moodle("00123", "staff@example.edu"), course=mailing.other_course)
    import_roster(instructor, canvas())
    import_roster(instructor, moodle("00123"))
    password_by_mail(mailing, ASHAS_ADDRESS, PASSWORD)
    assert opened(password_by_mail(mailing, "staff@example.edu", KNOWN)) == ["Two"]
    assert opened_by(mailing, ASHAS_ADDRESS, PASSWORD) == ["One"]


def test_an_address_given_to_an_account_in_use_opens_no_later_course_to_its_holder(portal):
    instructor = portal.visitor("instructor")
    admin = portal.visitor("admin")
    import_roster(instructor, canvas())
    holder = hand_password(portal, admin, newcomer_id(portal), KNOWN)
    unused = link_in(admin.post(f"/admin/accounts/{newcomer_id(portal)}/link"))
    import_roster(instructor, moodle("00123", "professor@example.edu"))
    assert portal.get(User, newcomer_id(portal)).email == "professor@example.edu"
    outsider = portal.visitor("outsider")
    outsider.post(
        f"{portal.other_course.url}/people", email="professor@example.edu", role="instructor"
    )
    assert opened(holder) == opened_by(portal, "00123", KNOWN) == ["One"]
    assert opened(choose_password(portal, unused, PASSWORD)) == ["One"]


def test_whoever_read_an_address_gains_nothing_once_an_admin_corrects_it(mailing):
    import_roster(mailing.visitor("instructor"), moodle(email="staff@example.edu"))
    reader = password_by_mail(mailing, "staff@example.edu", KNOWN)
    mailing.visitor("admin").post(
        f"/admin/accounts/{newcomer_id(mailing)}", name="Asha Rao", email=ASHAS_ADDRESS
    )
    import_roster(mailing.visitor("outsider"), moodle(), course=mailing.other_course)
    assert opened(reader) == ["One"]
    assert opened(password_by_mail(mailing, ASHAS_ADDRESS, PASSWORD)) == ["One", "Two"]
    assert opened(reader) == []


@pytest.mark.parametrize("is_same_course", [True, False], ids=["the same course", "another course"])
def test_adding_a_canvas_student_by_hand_makes_no_second_account(
    is_same_course, portal, instructor
):
    import_roster(instructor, canvas(login=ASHAS_ADDRESS))
    hand_password(portal, instructor, newcomer_id(portal), PASSWORD)
    staff = instructor if is_same_course else portal.visitor("outsider")
    course = portal.course if is_same_course else portal.other_course
    added = staff.post(f"{course.url}/people", name="Asha Rao", email=ASHAS_ADDRESS)
    assert [portal.get(User, each).email for each in newcomer_ids(portal)] == [ASHAS_ADDRESS]
    if not is_same_course:
        assert opened(choose_password(portal, link_in(added), KNOWN)) == ["Two"]
    assert opened_by(portal, ASHAS_ADDRESS, PASSWORD) == ["One"]


def test_another_courses_login_never_leads_to_a_staff_role(portal, instructor):
    import_roster(instructor, canvas(login=ASHAS_ADDRESS))
    holder = hand_password(portal, portal.visitor("admin"), newcomer_id(portal), KNOWN)
    outsider = portal.visitor("outsider")
    outsider.post(
        f"{portal.other_course.url}/people", name="Asha Rao", email=ASHAS_ADDRESS, role="instructor"
    )
    assert opened(holder) == ["One"]
