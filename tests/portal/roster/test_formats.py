"""The common forms of a class list are read, and what is none is refused."""

import io
import json
import subprocess

import pytest
from openpyxl import Workbook

from core.uploads.errors import UploadError
from portal.roster.reading import read_roster
from tests.support.rosters import CANVAS_GRADEBOOK, JOSE, TYPED_ROSTER, people_in
from tests.support.server import MAPGRADE


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_typed_sheet_however_it_is_saved(separator, encoding):
    text = (
        "Class list\n\n"
        + TYPED_ROSTER.replace("Email", " E-MAIL ").replace(",", separator)
        + separator * 2
    )
    assert people_in(text.replace("\n", "\r\n").encode(encoding)) == [JOSE]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        (CANVAS_GRADEBOOK, ("00123", "Asha Rao", None)),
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
    reasons = [each.reason for each in read_roster((TYPED_ROSTER + rows).encode()).skipped]
    assert [reason.split()[1] for reason in reasons] == ["same", "email", "spreadsheet"]


@pytest.mark.parametrize("content", [b"", b"a,b\n1,2\n", b"PK\x03\x04", bytes(range(256)) * 9])
def test_what_is_no_roster_is_refused(content):
    with pytest.raises(UploadError):
        read_roster(content)


def test_the_preview_command(tmp_path):
    (tmp_path / "canvas.csv").write_text(CANVAS_GRADEBOOK)
    found = json.loads(
        subprocess.check_output([MAPGRADE, "roster", "preview", tmp_path / "canvas.csv", "--json"])
    )
    assert found["students"] == [{"id": "00123", "name": "Asha Rao", "email": None}]
    assert [each["row"] for each in found["skipped"]] == [2, 3, 5]
