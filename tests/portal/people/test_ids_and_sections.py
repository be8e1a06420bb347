"""An instructor corrects an id or a section, and what that does elsewhere."""

from core.db.notices import AuditEntry
from core.db.people import Membership, User
from portal.accounts import throttle
from tests.support.assignments import assign
from tests.support.factories import enrol, make_student
from tests.support.forms import PageForm
from tests.support.marks import exported
from tests.support.pages import said
from tests.support.refusals import refusal
from tests.support.visitor import PASSWORD


def edit(instructor, login, student_id, section=""):
    member = instructor.course.member_url(instructor.database.user_id(login))
    return instructor.post(f"{member}/details", student_id=student_id, section=section)


def membership(portal, login, course=None):
    course_id = (course or portal.course).id
    return portal.first(Membership, user_id=portal.user_id(login), course_id=course_id)


def signs_in(portal, login):
    return portal.visitor().post("/sign-in", email=login, password=PASSWORD).status_code == 200


def test_an_edited_id_signs_in_is_exported_and_matches_the_next_roster(portal, instructor):
    make_student(portal, "ana", "Ana Mockton", student_id="00132")
    enrol(portal, portal.user_id("ana"), course=portal.other_course, student_id="X9")
    assign(instructor)
    done = said(edit(instructor, "ana", ' ="00123" ', "=Lab A"), "status")
    assert "the id from “00132” to “00123” and the section from none to “=Lab A”" in done
    assert "Ana Mockton (ana@example.edu), changed the id" in portal.last(AuditEntry).detail
    row = next(row for row in exported(instructor) if row["Name"] == "Ana Mockton")
    assert (row["ID"], row["Section"]) == ("00123", "'=Lab A")
    assert signs_in(portal, "00123")
    assert signs_in(portal, "00132")
    assert membership(portal, "ana", portal.other_course).student_id == "X9"

    roster = [("file", ("r.csv", b"Name,ID,Section\nAna Mockton,00123,Lab B\n"))]
    preview = instructor.post(f"{portal.course.url}/roster/preview", files=roster)
    imported = PageForm(instructor, preview, f"{portal.course.url}/roster").send()
    assert "0 added, 1 changed" in said(imported, "status")

    entries = portal.count(AuditEntry)
    assert "Nothing changed" in said(edit(instructor, "ana", "00123", "Lab B"), "status")
    assert portal.count(AuditEntry) == entries


def test_an_id_stands_for_one_person(either_portal):
    portal = either_portal
    instructor = portal.visitor("instructor")
    make_student(portal, "ana", student_id="007a", login_id="amock", former_id="12")
    make_student(portal, "bo", student_id="55", is_dropped=True)
    assert "007a is the id of ana" in refusal(edit(instructor, "student", "7A"))
    assert "amock is the login of ana" in refusal(edit(instructor, "student", "AMock"))
    assert "bo, who was dropped" in refusal(edit(instructor, "student", "55"))
    assert "1 to 200" in refusal(edit(instructor, "student", "1" * 201))
    assert membership(portal, "student").student_id is None

    assert "no longer signs in ana" in said(edit(instructor, "student", "12"), "status")
    assert membership(portal, "ana").former_id is None
    edit(instructor, "ana", "")
    assert not signs_in(portal, "007a")
    portal.change(User, {"id": portal.user_id("student")}, email=None)
    member = portal.course.member_url(portal.first(Membership, student_id="12").user_id)
    assert "needs an id to sign in" in refusal(instructor.post(f"{member}/details"))


def test_an_id_gives_no_hold_on_staff_or_on_an_address(portal, instructor):
    enrol(portal, portal.user_id("admin"))
    for login in ("assistant", "admin"):
        assert "cannot be given an id" in refusal(edit(instructor, login, "way-in"))
    for address in ("outsider@example.edu", "outsider\N{FULLWIDTH COMMERCIAL AT}example.edu"):
        assert "cannot hold an @" in refusal(edit(instructor, "student", address))
    assert edit(instructor, "outsider", "1").status_code == 404
    assert not any(each.student_id for each in portal.all(Membership))
    edit(instructor, "assistant", "", "Lab A")
    assert membership(portal, "assistant").section == "Lab A"


def test_a_new_id_brings_no_fresh_guesses_at_a_password(portal, instructor, monkeypatch):
    monkeypatch.setattr(throttle, "PER_ACCOUNT_AND_ADDRESS", 2)
    statuses = []
    for student_id in ("one", "two", "three"):
        edit(instructor, "student", student_id)
        guess = portal.visitor().post("/sign-in", email=student_id, password="a wrong guess")
        statuses.append(guess.status_code)
    assert statuses == [401, 401, 429]
