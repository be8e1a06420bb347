import io
import json
import re
import subprocess

import pytest
from openpyxl import Workbook

from core.db.people import User
from core.uploads.errors import UploadError
from portal.roster.reading import read_roster
from tests.support.assignments import assign
from tests.support.marks import exported
from tests.support.pages import heading
from tests.support.rosters import import_roster, people_in
from tests.support.scripts import RIGHT
from tests.support.server import MAPGRADE
from tests.support.visitor import PASSWORD

JOSE = ("00123", "José Müller", "jose@example.edu")
TYPED = "Name,ID,Email\nJosé Müller,00123,jose@example.edu\n"
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Word Count (4711)\n,,,,,Manual Posting\n"
    '    Points Possible,,,,,100.00\n"Rao, Asha",1042,00123,arao,Section A,87.50\n'
    '"Student, Test",1099,,a1b2c3,Section A,\n'
)
CLOSED = {"due_at": "2021-01-01T12:00", "closes_at": "2021-01-01T12:00"}  # so everybody has a mark


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_typed_sheet_however_it_is_saved(separator, encoding):
    text = (
        "Class list\n\n"
        + TYPED.replace("Email", " E-MAIL ").replace(",", separator)
        + separator * 2
    )
    assert people_in(text.replace("\n", "\r\n").encode(encoding)) == [JOSE]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (CANVAS, ("00123", "Asha Rao", None)),
        (
            '"First name",Surname,"ID number","Email address"\nJosé,Müller,00123,Jose@Example.edu',
            JOSE,
        ),
        (
            "Last Name,First Name,Email Address,Word Count\nDate,,,Sep 1\nPoints,,,100\n"
            "Müller,José,jose@example.edu,88",
            (None, *JOSE[1:]),
        ),
    ],
    ids=["Canvas", "Moodle", "Google Classroom"],
)
def test_exports_of_other_systems(text, found):
    assert people_in(text.encode()) == [found]


def test_a_workbook_keeps_the_zeros_that_it_shows():
    workbook = Workbook()
    sheet = workbook.create_sheet("Second")
    for row in (["Class list"], [], ["Name", "ID", "Email"], [JOSE[1], 123, JOSE[2]]):
        sheet.append(row)
    sheet["B4"].number_format = "00000"
    workbook.save(buffer := io.BytesIO())
    assert people_in(buffer.getvalue()) == [JOSE]


def test_doubtful_rows_are_skipped_with_their_reason():
    rows = "Again,00123,\nBad,7,bad@\nRounded,1.23457E+11,r@example.edu\n"
    reasons = [each.reason for each in read_roster((TYPED + rows).encode()).skipped]
    assert [reason.split()[1] for reason in reasons] == ["same", "email", "spreadsheet"]


@pytest.mark.parametrize("content", [b"", b"a,b\n1,2\n", b"PK\x03\x04", bytes(range(256)) * 9])
def test_what_is_no_roster_is_refused(content):
    with pytest.raises(UploadError):
        read_roster(content)


def test_the_preview_command(tmp_path):
    (tmp_path / "canvas.csv").write_text(CANVAS)
    found = json.loads(
        subprocess.check_output([MAPGRADE, "roster", "preview", tmp_path / "canvas.csv", "--json"])
    )
    assert found["students"] == [{"id": "00123", "name": "Asha Rao", "email": None}]
    assert [each["row"] for each in found["skipped"]] == [2, 3, 5]


def test_importing_twice_changes_nothing_and_never_an_email_or_a_role(either_portal):
    instructor = either_portal.visitor("instructor")
    text = TYPED + "Renamed,7,student@example.edu\nDemoted,8,assistant@example.edu\n"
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
    instructor, student = portal.visitor("instructor"), portal.visitor("student")
    assign(instructor)
    student.submit("copy", RIGHT)
    portal.work()
    import_roster(instructor, TYPED, drop="on")
    assert student.get(portal.course.url).status_code == 404
    assert [row["Name"] for row in exported(instructor)] == [JOSE[1]]
    import_roster(instructor, "Email\nstudent@example.edu")
    assert [row["A1"] for row in exported(instructor)] == ["", "10"]


def test_a_student_from_canvas_signs_in_by_id_and_goes_back_under_canvass_ids(portal):
    instructor = portal.visitor("instructor")
    import_roster(instructor, CANVAS)
    import_roster(
        portal.visitor("outsider"), "Name,ID\nSomebody Else,00123", course=portal.other_course
    )
    (link,) = re.findall(
        r"/welcome/[\w-]+", instructor.post(f"{portal.course.url}/people/invite").text
    )
    portal.visitor().post(link, password=PASSWORD)
    student = portal.visitor().sign_in("00123", PASSWORD)
    assert (heading(student.get("/")), student.get(portal.other_course.url).status_code) == (
        "Problems",
        404,
    )
    assign(instructor, title="Final Score", **CLOSED)
    possible, asha, *_ = exported(instructor, "canvas.csv")
    assert possible["Final-Score"] == "10"
    assert list(asha.values()) == ["Asha Rao", "1042", "00123", "arao", "Section A", "0"]


def test_a_typed_sheet_with_canvas_like_headers_leaves_canvas_ids_alone(instructor):
    import_roster(instructor, CANVAS)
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
    outsider, visitor = portal.visitor("outsider"), portal.visitor()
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
    import_roster(instructor, TYPED)
    import_roster(instructor, "Username,Email,Section\njmuller,jose@example.edu,B")
    (jose,) = [row for row in exported(instructor) if row["Section"] == "B"]
    assert (jose["ID"], jose["Name"]) == JOSE[:2]
