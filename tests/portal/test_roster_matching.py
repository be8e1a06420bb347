"""One student in the rosters of two systems, and the address that only one of them gives."""

import re

import pytest
from sqlalchemy import select

from core.db.people import Membership, User
from tests.portal.test_roster import import_roster
from tests.support.accounts import (
    MAIL_SETTINGS,
    choose_password,
    hand_password,
    link_in,
    opened,
    opened_by,
    password_by_mail,
    quick_hashes,  # noqa: F401 - a fixture
)
from tests.support.portal import open_portal
from tests.support.server import PASSWORD

ASHA, ADDRESS, KNOWN = 7, "arao@example.edu", "known to the staff"


def canvas(student_id="00123", login="arao", name="Rao, Asha"):
    return f'Student,ID,SIS User ID,SIS Login ID,Section\n"{name}",1042,{student_id},{login},A\n'


def moodle(student_id="", email=ADDRESS, first="Asha", username=""):
    header = '"First name","Last name","ID number","Email address",Username'
    return f"{header}\n{first},Rao,{student_id},{email},{username}\n"


def imported(portal):
    with portal.services.session() as db:
        members = db.scalars(select(Membership).where(Membership.user_id >= ASHA))
        return sorted((each.user_id, each.student_id or "", each.email or "") for each in members)


@pytest.fixture
def mailing(tmp_path, local):
    """A portal that queues mail. No worker sends it."""
    with open_portal(tmp_path, local, **MAIL_SETTINGS) as portal:
        yield portal


PAIRS = {
    "by id": (canvas(login="x1"), moodle("00123"), "00123"),
    "the id has lost its zeros": (canvas(login="x1"), moodle("123"), "00123"),
    "the login is the address": (canvas(login=ADDRESS.title()), moodle(), "00123"),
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
    link = link_in(instructor.post("/courses/1/people/invite"))
    login = re.search(r"sign in with (\S+)\.<", portal.visitor().get(link).text)[1]
    choose_password(portal, link, PASSWORD)
    assert import_roster(instructor, second) == ("0", "1", "0", "0")
    assert imported(portal) == [(ASHA, student_id, ADDRESS)]
    assert opened_by(portal, login, PASSWORD) == opened_by(portal, ADDRESS, PASSWORD) == [1]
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
    assert imported(portal)[0] == (ASHA, "00123", "")


def test_canvass_own_number_is_not_taken_for_a_student_id(portal, instructor):
    import_roster(instructor, "Name,ID\nBen Li,1042")
    assert import_roster(instructor, canvas(student_id="", login=""))[0] == "1"


def test_a_name_alone_matches_only_when_the_instructor_says_so(portal, instructor):
    import_roster(instructor, canvas(login="x1"))
    page = instructor.post("/courses/1/roster/preview", {"file": ("r.csv", moodle().encode())})
    assert ("Same name: 1" in page.text, "1 to add" in page.text) == (True, True)
    for path in ("/courses/1/roster/preview", "/courses/1/roster"):
        hidden = dict(re.findall(r'name="(blob|proof)" value="(\w+)"', page.text))
        page = instructor.post(path, **hidden, join_namesakes="on")
    assert imported(portal) == [(ASHA, "00123", ADDRESS)]


@pytest.mark.parametrize("order", [1, -1], ids=["Canvas first", "Moodle first"])
def test_an_address_from_one_course_does_not_open_the_other(order, mailing):
    staff = {1: mailing.visitor("instructor"), 2: mailing.visitor("outsider")}
    for course, roster in [(1, canvas()), (2, moodle("00123"))][::order]:
        import_roster(staff[course], roster, course)
    assert imported(mailing) == [(ASHA, "00123", ""), (ASHA, "00123", ADDRESS)]
    student = choose_password(mailing, link_in(staff[1].post("/courses/1/people/invite")), PASSWORD)
    reader = password_by_mail(mailing, ADDRESS, KNOWN)
    assert (opened(reader), opened(student)) == ([2], [1])

    staff[1].post(f"/courses/1/people/{ASHA}", place="assistant")
    refused = mailing.visitor("admin").post(f"/admin/accounts/{ASHA}", name="A", is_admin="on")
    assert (refused.status_code, opened(reader)) == (422, [2])
    staff[1].post("/courses/1/people", email=ADDRESS)
    assert opened(reader) == [1, 2]


def test_an_address_that_both_courses_give_opens_both(mailing):
    for course, who in ((1, "instructor"), (2, "outsider")):
        import_roster(mailing.visitor(who), canvas(), course)
    for course, who in ((1, "instructor"), (2, "outsider")):
        import_roster(mailing.visitor(who), moodle("00123"), course)
    assert opened(password_by_mail(mailing, ADDRESS, PASSWORD)) == [1, 2]


def test_a_course_that_knows_another_address_mails_its_own(mailing):
    instructor, outsider = mailing.visitor("instructor"), mailing.visitor("outsider")
    import_roster(outsider, moodle("00123", "staff@example.edu"), course=2)
    import_roster(instructor, canvas())
    import_roster(instructor, moodle("00123"))
    password_by_mail(mailing, ADDRESS, PASSWORD)
    assert opened(password_by_mail(mailing, "staff@example.edu", KNOWN)) == [2]
    assert opened_by(mailing, ADDRESS, PASSWORD) == [1]


def test_an_address_given_to_an_account_in_use_opens_no_later_course_to_its_holder(portal):
    instructor, admin = portal.visitor("instructor"), portal.visitor("admin")
    import_roster(instructor, canvas())
    holder = hand_password(portal, admin, 1, ASHA, KNOWN)
    unused = link_in(admin.post(f"/admin/accounts/{ASHA}/link"))
    import_roster(instructor, moodle("00123", "professor@example.edu"))
    assert portal.get(User, ASHA).email == "professor@example.edu"
    outsider = portal.visitor("outsider")
    outsider.post("/courses/2/people", email="professor@example.edu", role="instructor")
    assert opened(holder) == opened_by(portal, "00123", KNOWN) == [1]
    assert opened(choose_password(portal, unused, PASSWORD)) == [1]


def test_whoever_read_an_address_gains_nothing_once_an_admin_corrects_it(mailing):
    import_roster(mailing.visitor("instructor"), moodle(email="staff@example.edu"))
    reader = password_by_mail(mailing, "staff@example.edu", KNOWN)
    mailing.visitor("admin").post(f"/admin/accounts/{ASHA}", name="Asha Rao", email=ADDRESS)
    import_roster(mailing.visitor("outsider"), moodle(), course=2)
    assert opened(reader) == [1]
    assert opened(password_by_mail(mailing, ADDRESS, PASSWORD)) == [1, 2]
    assert opened(reader) == []


@pytest.mark.parametrize("course", [1, 2], ids=["the same course", "another course"])
def test_adding_a_canvas_student_by_hand_makes_no_second_account(course, portal, instructor):
    import_roster(instructor, canvas(login=ADDRESS))
    hand_password(portal, instructor, 1, ASHA, PASSWORD)
    staff = instructor if course == 1 else portal.visitor("outsider")
    added = staff.post(f"/courses/{course}/people", name="Asha Rao", email=ADDRESS)
    assert (portal.get(User, ASHA).email, portal.get(User, ASHA + 1)) == (ADDRESS, None)
    if course == 2:
        assert opened(choose_password(portal, link_in(added), KNOWN)) == [2]
    assert opened_by(portal, ADDRESS, PASSWORD) == [1]


def test_another_courses_login_never_leads_to_a_staff_role(portal, instructor):
    import_roster(instructor, canvas(login=ADDRESS))
    holder = hand_password(portal, portal.visitor("admin"), 1, ASHA, KNOWN)
    outsider = portal.visitor("outsider")
    outsider.post("/courses/2/people", name="Asha Rao", email=ADDRESS, role="instructor")
    assert opened(holder) == [1]
