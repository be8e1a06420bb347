"""Class lists as people save them: each is read rightly, or the preview says what is in doubt."""

import csv
import io
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.uploads.errors import UploadError
from portal.roster.columns.headers import Field
from portal.roster.columns.layout import Choices, UnclearRosterError
from portal.roster.files.delimited import decode
from portal.roster.reading import read_roster
from tests.support.rosters import POLISH_ROSTER, people_in

ANN = ("21001", "Ann Ash", "ann@example.edu")


def read(text, **choices):
    return read_roster(text.encode(), Choices(**choices))


def names(roster):
    return [each.name for each in roster.students.values()]


def reasons(roster):
    return {each.row: each.reason for each in roster.skipped}


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("windows-1250", "Łucja Wiśniewska"),
        ("windows-1250", "Jiří Šťastný"),
        ("windows-1251", "Мария Ким"),
        ("macintosh", "Céline Noël"),
        ("gb18030", "王小明"),
        ("cp932", "山田 太郎"),
    ],
)
def test_another_code_page_is_named_as_ambiguous_and_can_be_chosen(encoding, name):
    content = f"Name,Email\n{name},a@example.edu\n".encode(encoding)
    guessed = read_roster(content)
    assert guessed.layout.encoding_is_ambiguous
    assert f"read as {guessed.layout.encoding}" in guessed.warnings[0]
    chosen = read_roster(content, Choices(encoding=encoding))
    assert (names(chosen), chosen.warnings) == ([name], [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_unicode_is_never_in_doubt(encoding):
    roster = read_roster("Name,ID\nÖZ,1\nMcDÖ,2\n".encode(encoding))
    assert (names(roster), roster.warnings) == (["ÖZ", "McDÖ"], [])


@pytest.mark.parametrize(
    "note", ["", "<meta charset=koi8-r>", '<?xml version="1.0" encoding="koi8-r"?>']
)
@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Zoë", "utf-8"), ("Ã©", "utf-8"), ("Zoë Š", "windows-1252"), ("Zoë\x81", "iso-8859-1")],
)
def test_neither_a_detector_nor_markup_has_a_say_in_the_encoding(name, encoding, note, monkeypatch):
    detector = SimpleNamespace(detect=lambda _: {"encoding": "koi8-r"})
    text = f"{note}\nName,ID\n{name},1\n"
    for installed in (None, detector):
        monkeypatch.setattr("bs4.dammit.chardet_module", installed)
        assert decode(text.encode(encoding), None) == (text, encoding)


@settings(derandomize=True, deadline=None)
@given(st.text(min_size=1))
def test_valid_utf_8_is_read_as_utf_8(text):
    assert decode(text.encode(), None) == (text.removeprefix("\ufeff"), "utf-8")


def test_utf_16_without_a_mark_has_to_be_chosen():
    content = POLISH_ROSTER.encode("utf-16le")
    with pytest.raises(UnclearRosterError, match="utf-16le"):
        read_roster(content)
    assert names(read_roster(content, Choices(encoding="utf-16le"))) == ["Łucja Wiśniewska"]


@pytest.mark.parametrize(
    ("rows", "row"),
    [
        ('"Ann Ash,ann@example.edu\nBo,bo@example.edu\n', 2),
        ('Bo,bo@example.edu\nAnn,"ann@example.edu', 3),
        ('"Ann Ash,ann@example.edu\n"Birch, Bo",bo@example.edu\n', 2),
        ('"Ann Ash,ann@example.edu\nBo,bo@example.edu\nCy",cy@example.edu\n', 2),
        ('"Ann Ash,ann@example.edu\n' + "Bo,bo@example.edu\n" * 10_000, 2),
    ],
    ids=["first", "last", "before a quoted cell", "closed by another", "in a large class"],
)
@pytest.mark.parametrize("separator", [",", ";"])
def test_an_unclosed_quote_is_refused_with_its_row(rows, row, separator):
    with pytest.raises(UploadError, match=f"quotation mark .* in row {row} is never closed"):
        read(f"Name,Email\n{rows}".replace(",", separator))


def test_ditto_marks_and_a_quote_in_the_header_swallow_nobody():
    with pytest.raises(UploadError, match="row 3 is never closed"):
        read('Name,ID,Section\nAnn,1,A\nBo,2,"\nCy,3,"\n')
    with pytest.raises(UploadError, match="row 1 is never closed"):
        read('Name,"ID\nAnn,1\n')


def test_sound_quotes_and_line_breaks_in_cells_are_read():
    roster = read('Name,ID,Address\n"Ann\nAsh",1,"1 Elm St,\nYork, UK" \nBo "B" Birch,2,\n')
    assert (names(roster), roster.skipped) == (["Ann Ash", 'Bo "B" Birch'], [])


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("Birch, Bo,21002,B,Owls", "5 cells, but the header has 4"),
        ("Birch, Bo,21002,B,", "5 cells, but the header has 4"),
        ("Bo Birch,21002,B,Owls,Cy Cedar,21003,B,Owls", "8 cells"),
        ("Bo Birch,B,Owls", "3 of the header's 4 cells"),
    ],
)
def test_a_row_that_does_not_fit_the_header_is_skipped(row, reason):
    roster = read(f"Name,ID,Section,Team\nAnn Ash,21001,A,Owls\n{row}\n")
    assert names(roster) == ["Ann Ash"]
    assert reason in reasons(roster)[3]


def test_a_shifted_row_is_skipped_after_a_spreadsheet_has_padded_the_others():
    roster = read("Name,ID,Team,\nAnn Ash,21001,Owls,\nBirch,Bo,21002,Owls\n")
    assert (names(roster), list(reasons(roster))) == (["Ann Ash"], [3])


def test_a_short_row_is_read_and_pointed_out_unless_its_email_vouches_for_it():
    roster = read("Name,Email,Section,Team\nAnn,ann@example.edu\nBo,bo@example.edu,Owls\n")
    assert names(roster) == ["Ann", "Bo"]
    assert [each.split(":")[0] for each in roster.warnings] == ["Row 3"]


@pytest.mark.parametrize("text", ["Name,ID\nAnn,1,\nBo,2,\n", "Name,ID,\nAnn,1\nBo,2\n"])
def test_a_separator_at_the_end_of_each_row_or_of_the_header_is_harmless(text):
    roster = read(text)
    assert (names(roster), roster.warnings) == (["Ann", "Bo"], [])


@pytest.mark.parametrize(
    "rounded", ["1.23457E+17", "1,23457E+17", "1.2345678901234568e17", "1E+17"]
)
def test_a_rounded_id_is_skipped(rounded):
    roster = read(f"Name;ID\nAnn;123456789012345678\nBo;{rounded}\n")
    assert [each.id for each in roster.students.values()] == ["123456789012345678"]
    assert "digits are lost" in reasons(roster)[3]


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("Name,ID\nAnn,123456789012345000\n", "only zeros after its first 15 digits"),
        ("Name;ID\nAnn;21.000\n", "thousands separators"),
        ("Name,ID\nAnn,21001\n21002,Bo\n", "Row 3: the id has no digit"),
        ("Name,ID\n?ucja,1\nJosÃ©,2\n", "Rows 2 and 3: the name seems to have had letters lost"),
        ("Name,ID\n<b>Ann</b>,1\n", "formatting codes"),
        ("Name,ID,Team\nAnn,1,Owls\nBo,2,OWLS\n", "“Owls” and “OWLS” are taken as different"),
        ("Name,ID,ID\nAnn,1,2\n", "from column 2 (ID), and not from column 3 (ID)"),
        ("Name,ID,Contact\nAnn,1,ann@example.edu\n", "Addresses in column 3 (Contact)"),
        ("Who,Email\nAnn,ann@example.edu\n", "No name column"),
        ("Surname,Kutsumanimi,ID\nAsh,Ann,1\n", "from column 1 (Surname) alone"),
        ("Name,ID,Role\nAnn,1,Scribe\n", "Row 2: the role is not one that is known"),
    ],
)
def test_what_is_in_doubt_gets_a_warning(text, warning):
    (found,) = read(text).warnings
    assert warning in found


def test_moodles_groups_are_a_list():
    text = 'Name,ID,Groups\nAnn,1,"Lab 1, Team Owls"\nBo,2,Team Owls\nCy,3,Lab 1\n'
    guessed = read(text)
    chosen = read(text, team_prefix="team")
    assert [each.team for each in guessed.students.values()] == [None, "Team Owls", "Lab 1"]
    assert guessed.warnings[0].startswith("Row 2: in several groups")
    assert [each.team for each in chosen.students.values()] == ["Team Owls", "Team Owls", None]
    assert chosen.warnings == []
    assert read(text.replace("Groups", "Team")).students[2].team == "Lab 1, Team Owls"


@pytest.mark.parametrize("assignments", [0, 300])
def test_canvas_with_an_added_email_column_is_still_canvas(assignments):
    marks = ",1" * assignments
    titles = "".join(f",Quiz ({number})" for number in range(assignments))
    roster = read(
        f"Student,ID,SIS User ID,SIS Login ID,Section{titles},Email\n"
        f"    Points Possible,,,,{marks},\n"
        f'"Ash, Ann",1042,21001,aash,A{marks},ann@example.edu\n'
        f'"Student, Test",1099,,a1b2c3,A{marks},\n'
    )
    (ann,) = roster.students.values()
    assert (ann.id, ann.name, ann.email, ann.canvas_id) == (*ANN, "1042")
    assert roster.warnings == []


@pytest.mark.parametrize(
    "header",
    [
        "Roll No.,Name of the Student,Mail ID",
        "Student #,Student's Name,University e-mail",
        "Enrollment No,Candidate Name,Email (college)",
        "EMPLID,Display Name,Email 1",
        "UIN,Name,UID",
        "Nr albumu,Imię i nazwisko,Adres e-mail",
        "Matrícula,Nome completo,Endereço de e-mail",
        "ÖĞRENCİ NO,ADI SOYADI,E-POSTA",
        "学号,姓名,邮箱",
    ],
)
def test_other_names_for_the_columns(header):
    assert people_in(f"{header}\n{','.join(ANN)}\n".encode()) == [ANN]


@pytest.mark.parametrize(
    "text",
    [
        "uid,employeeNumber,cn,sn,givenName,mail\naash,21001,Ann Ash,Ash,Ann,ann@example.edu",
        "Matrikelnr.;Name;Vorname;E-Mail\n21001;Ash;Ann;ann@example.edu",
        "S/N,ID,Name,First name,Email\n1,21001,Ann Ash,Ann,ann@example.edu",
        "ID,Father's Name,Name,Email (parent),E-mail 1\n21001,Al,Ann Ash,al@example.edu,"
        "ann@example.edu",
        "ID,Name,Email\n\u200e21001,Ann Ash,ann@\u200bexample.edu\nTotal,1,",
    ],
)
def test_exports_of_directories_and_registrars(text):
    assert people_in(text.encode()) == [ANN]


@pytest.mark.parametrize(
    ("header", "student", "other"),
    [
        ("Role", "Student", "Staff"),
        ("Role", "", "Faculty"),
        ("Role", "Student", "Librarian on duty"),
        ("Roles", "Student", "Student, Non-editing teacher"),
        ("Course Role", "StudentEnrollment", "TaEnrollment"),
        ("eduPersonAffiliation", "member;student;employee", "member;staff"),
        ("Rollen", "Teilnehmer/in", "Trainer/in"),
        ("Type", "Undergraduate", "Professor"),
        ("Role", "Professional student", "Prof."),
        ("Enrollment Status", "Enrolled", "Withdrawn"),
        ("Status", "Registered", "Wait-listed"),
    ],
)
def test_staff_and_those_who_left_are_skipped(header, student, other):
    roster = read(f'Name,ID,{header}\nAnn,1,"{student}"\nPat,2,"{other}"\n')
    assert (names(roster), roster.warnings) == (["Ann"], [])
    assert other in reasons(roster)[3]


def test_students_above_the_header_and_under_another_header_are_not_lost_in_silence():
    roster = read("Ann,ann@example.edu\nName,Email\nZoe,zoe@example.edu\n")
    assert "above the header" in reasons(roster)[1]
    with pytest.raises(UploadError, match="Row 3 is a second header"):
        read("Name,ID\nAnn,1\nID,Name\n2,Bo\n")
    assert names(read("Name,ID\nAnn,1\nNAME,ID\nBo,2\n")) == ["Ann", "Bo"]


@pytest.mark.parametrize("above", ["", "Kuka;Tunnus\n", "Kurssi\n\nKuka;Tunnus\n"])
def test_columns_can_be_chosen_where_no_header_is_recognised(above):
    text = f"{above}Ann;21001\nBo;21002\n"
    with pytest.raises(UnclearRosterError, match="Choose which column"):
        read(text)
    roster = read(text, columns={Field.NAME: "1", Field.ID: "2"})
    assert names(roster) == ["Ann", "Bo"]
    assert any("taken as the header" in each for each in roster.warnings) == bool(above)


def test_a_choice_replaces_what_was_recognised():
    text = "First name,Last name,Known as,ID,Class\nAnnabel,Ash,Ann,1,Owls\n"
    ann = read(text, columns={Field.NAME: "known as", Field.TEAM: "5"}).students[2]
    assert (ann.name, ann.team, ann.section) == ("Ann", "Owls", None)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b"%PDF-1.7\n\x00\x01", "is a PDF"),
        (b"Name,ID\n" + b"ab," * 400_000, "Row 2 of the roster is too long"),
        (b"Name,ID\n" + b"a" * 40_000, "32,767 characters"),
        (b"Name,ID\n" + b"a," * 2_001, "more than 2,000 columns"),
        (b"Name,ID\n" + b"\n" * 60_000 + b"Ann,1", "row 60,002, and the limit is 50,000 rows"),
        (b"Name,ID\n" + b"\n" * 2_000_000, "more than 1,048,576 lines"),
    ],
    ids=["empty", "PDF", "long row", "long cell", "wide row", "far row", "many lines"],
)
def test_a_refusal_names_its_cause(content, message):
    with pytest.raises(UploadError, match=message):
        read_roster(content)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.lists(st.text("Zoë李 ,;|\t\"'\n", max_size=12), min_size=1, max_size=5),
    st.permutations(range(3)),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_whatever_a_csv_writer_wrote_is_read_back(texts, order, separator, quoting):
    students = [(f"0{n}", f"X{text}x", f"s{n}@example.edu") for n, text in enumerate(texts)]
    writer = csv.writer(file := io.StringIO(), delimiter=separator, quoting=quoting)
    writer.writerows([row[at] for at in order] for row in [("ID", "Name", "Email"), *students])
    expected = [(id_, " ".join(name.split()), email) for id_, name, email in students]
    assert people_in(file.getvalue().encode()) == expected
