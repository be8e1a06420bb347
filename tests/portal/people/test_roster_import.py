"""Importing a roster into a course."""

import re

from core.db.people import User
from tests.support.assignments import assign
from tests.support.marks import exported
from tests.support.pages import heading
from tests.support.rosters import CANVAS_GRADEBOOK, JOSE, TYPED_ROSTER, import_roster
from tests.support.scripts import RIGHT
from tests.support.visitor import PASSWORD

CLOSED = {"due_at": "2021-01-01T12:00", "closes_at": "2021-01-01T12:00"}  # so everybody has a mark


def test_importing_twice_changes_nothing_and_never_an_email_or_a_role(either_portal):
    instructor = either_portal.visitor("instructor")
    text = TYPED_ROSTER + "Renamed,7,student@example.edu\nDemoted,8,assistant@example.edu\n"
    assert import_roster(instructor, text) == ("1", "1", "0", "1")
    assert import_roster(instructor, text) == ("0", "0", "2", "1")
    import_roster(instructor, "Name,ID,Email\nstudent,7,thief@example.edu")
    student = either_portal.get(User, either_portal.user_id("student"))
    assert (student.name, student.email) == ("student", "student@example.edu")
    assert (
        either_portal.visitor("assistant").get(f"{either_portal.course.url}/gradebook").status_code
        == 200
    )


def test_dropping_keeps_a_students_work(portal):
    instructor = portal.visitor("instructor")
    student = portal.visitor("student")
    assign(instructor)
    student.submit("copy", RIGHT)
    portal.work()
    import_roster(instructor, TYPED_ROSTER, drop="on")
    assert student.get(portal.course.url).status_code == 404
    assert [row["Name"] for row in exported(instructor)] == [JOSE[1]]
    import_roster(instructor, "Email\nstudent@example.edu")
    assert [row["A1"] for row in exported(instructor)] == ["", "10"]


def test_a_student_from_canvas_signs_in_by_id_and_goes_back_under_canvass_ids(portal):
    instructor = portal.visitor("instructor")
    import_roster(instructor, CANVAS_GRADEBOOK)
    import_roster(
        portal.visitor("outsider"), "Name,ID\nSomebody Else,00123", course=portal.other_course
    )
    (link,) = re.findall(
        r"/welcome/[\w-]+", instructor.post(f"{portal.course.url}/people/invite").text
    )
    portal.visitor().post(link, password=PASSWORD)
    student = portal.visitor().sign_in("00123", PASSWORD)
    assert heading(student.get("/")) == "One"
    assert student.get(portal.other_course.url).status_code == 404
    assign(instructor, title="Final Score", **CLOSED)
    possible, asha, *_ = exported(instructor, "canvas.csv")
    assert possible["Final-Score"] == "10"
    assert list(asha.values()) == ["Asha Rao", "1042", "00123", "arao", "Section A", "0"]


def test_a_typed_sheet_with_canvas_like_headers_leaves_canvas_ids_alone(instructor):
    import_roster(instructor, CANVAS_GRADEBOOK)
    import_roster(instructor, "Student,ID,Section\nAsha Rao,00123,B\nBen Li,1042,B")
    assign(instructor, **CLOSED)
    rows = {row["Student"]: row for row in exported(instructor, "canvas.csv")}
    assert [rows[name]["ID"] for name in ("Asha Rao", "Ben Li")] == ["1042", ""]


def test_rows_find_the_right_people_and_a_slip_drops_nobody(portal, instructor, student):
    header = "Student,ID,SIS User ID,SIS Login ID,Section\n"
    import_roster(instructor, header + "student,9,7,Student@example.edu,A")
    import_roster(instructor, "Name,ID,Section\nSomebody Else,7,B")
    import_roster(instructor, "Name,ID,Email\nstudent,7,student@example\nNew,8,", drop="on")
    found = [(row["Name"], row["ID"], row["Section"]) for row in exported(instructor)]
    assert sorted(found) == [("New", "8", ""), ("student", "7", "A")]


def activated_by_outsider(portal, roster):
    outsider = portal.visitor("outsider")
    visitor = portal.visitor()
    import_roster(outsider, roster, course=portal.other_course)
    link = re.search(
        r"/welcome/[\w-]+", outsider.post(f"{portal.other_course.url}/people/invite").text
    )[0]
    visitor.post(link, password="known to the outsider")
    assert visitor.get(portal.other_course.url).url.path == portal.other_course.url
    return visitor


def test_an_account_that_staff_could_have_taken_gains_no_power(portal, instructor):
    taken = activated_by_outsider(portal, "Name,Email\nTA,ta@example.edu")
    instructor.post(
        f"{portal.course.url}/people", name="TA", email="ta@example.edu", role="instructor"
    )
    assert taken.get(f"{portal.course.url}/export/marks.csv").status_code == 404
    again = portal.visitor().sign_in("ta@example.edu", "known to the outsider")
    assert again.get(f"{portal.course.url}/export/marks.csv").status_code == 404


def test_an_id_cannot_stand_in_for_somebodys_address(portal):
    activated_by_outsider(portal, "Name,ID\nX,admin@example.edu")
    login = {"email": "admin@example.edu", "password": "known to the outsider"}
    assert portal.visitor().post("/sign-in", **login).status_code == 401


def test_a_list_without_names_or_ids_erases_neither(instructor):
    import_roster(instructor, TYPED_ROSTER)
    import_roster(instructor, "Username,Email,Section\njmuller,jose@example.edu,B")
    (jose,) = [row for row in exported(instructor) if row["Section"] == "B"]
    assert (jose["ID"], jose["Name"]) == JOSE[:2]
