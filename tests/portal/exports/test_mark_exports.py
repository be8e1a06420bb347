"""What the exports hold, and what the page before them says is left out."""

import csv
import html
import io
import re
from datetime import timedelta

import pytest
from openpyxl import load_workbook
from sqlalchemy import event

from core.db.assignments import Assignment, Override
from core.db.base import now
from core.db.people import Membership, User
from core.db.similarity import Penalty
from tests.support.assignments import assign, extend, in_days
from tests.support.factories import make_student
from tests.support.marks import exported, marks
from tests.support.scripts import REJECTED, RIGHT, UNCLEAR


def grades(instructor, name, query=""):
    """By the first part of their address, each student's cells for the assignments."""
    address, start = ("SIS Login ID", 5) if name == "canvas.csv" else ("Email address", 2)
    rows = exported(instructor, f"{name}?{query}")
    rows = [row for row in rows if row.get("Student") != "    Points Possible"]
    return {row[address].partition("@")[0]: list(row.values())[start:] for row in rows}


def left_out(instructor, name, query=""):
    """By name, the reasons that the page gives."""
    page = instructor.get(f"{instructor.course.url}/export?format={name}&{query}").text
    rows = re.findall(r'<th scope="row"><a .*?>(.*?)</a>.*?<td>(.*?)</td>', page, re.S)
    return {who: re.sub("<.*?>", "", reasons) for who, reasons in rows}


def mark(assignment, user_id, points):
    return Override(item_id=assignment.item.id, user_id=user_id, points=points, reason="By hand")


def close(portal):
    portal.change(Assignment, due_at=now(), closes_at=now())


def test_each_penalty_and_an_override_have_their_columns(portal, instructor):
    make_student(portal, "third")
    assignment = assign(instructor, due_at=in_days(-1.5), late_percent="10")
    for who in ("student", "classmate", "third"):
        portal.visitor(who).submit("copy", RIGHT)
    portal.work()
    portal.add(
        Penalty(item_id=assignment.item.id, user_id=portal.user_id("classmate"), percent=25),
        mark(assignment, portal.user_id("student"), 9.5),
    )
    endings = ("", ", penalty %", ", late penalty %", ", similarity penalty %", ", override")
    found = {
        row["Name"]: [row[f"A1: copy{end}"] for end in endings] for row in exported(instructor)
    }
    assert found == {
        "third": ["8", "20", "20", "", ""],
        "classmate": ["6", "40", "20", "25", ""],
        "student": ["9.5", "", "", "", "yes"],
    }


@pytest.mark.parametrize("name", ["canvas.csv", "moodle.csv"])
def test_missing_work_is_left_out_until_it_closes_for_that_student(name, portal, instructor):
    make_student(portal, "rejected")
    assignment = assign(instructor)
    portal.visitor("student").submit("copy", RIGHT)
    portal.visitor("rejected").submit("copy", REJECTED)
    portal.work()
    assert grades(instructor, name) == {"student": ["10"]}
    assert set(left_out(instructor, name)) == {"classmate", "rejected"}
    close(portal)
    assert grades(instructor, name) == {"student": ["10"], "classmate": ["0"], "rejected": ["0"]}
    extend(instructor, assignment, portal.user_id("classmate"), in_days(1))
    assert left_out(instructor, name) == {
        "classmate": "A1: no mark yet, and it has not closed for them"
    }


def test_it_has_also_closed_when_its_last_window_has_ended(instructor):
    assign(instructor, **{"start-0": in_days(-2), "end-0": in_days(-1)})
    assert grades(instructor, "moodle.csv") == {"student": ["0"], "classmate": ["0"]}


def test_work_that_is_not_graded_is_never_a_zero(portal, instructor, student):
    name = "canvas.csv"
    for who in ("choosing", "absent"):
        make_student(portal, who)
    assign(instructor)
    submission = student.hand_in("copy", RIGHT)
    portal.give_up(submission)
    portal.visitor("classmate").submit("copy", RIGHT)
    portal.visitor("choosing").submit("copy", UNCLEAR)
    close(portal)
    assert grades(instructor, name) == {"absent": ["0"]}
    reasons = left_out(instructor, name)
    assert "a system error" in reasons["student"]
    assert reasons["classmate"] == reasons["choosing"] == "A1: a submission is waiting to be graded"


def test_an_open_assignment_costs_nobody_the_mark_of_a_closed_one(portal, instructor):
    name = "moodle.csv"
    assignment = assign(instructor, closes_at=in_days(-1))
    later = assign(instructor, title="A2")
    portal.add(
        mark(assignment, portal.user_id("student"), 7), mark(later, portal.user_id("student"), 3)
    )
    assert grades(instructor, name) == {"student": ["7"], "classmate": ["0"]}
    assert "It is still open" in instructor.get(f"{portal.course.url}/export?format={name}").text
    assert grades(instructor, name, f"assignment={later.id}") == {"student": ["3"]}
    assert grades(instructor, name, f"assignment={assignment.id}&assignment={later.id}") == {
        "student": ["7", "3"]
    }


@pytest.mark.parametrize(
    ("name", "titles"),
    [
        ("canvas.csv", ["Lab", "lab #{1}", "ID #{2}", "Final-Score", "Final-Score #{4}"]),
        ("moodle.csv", ["Lab", "lab #{1}", "ID", "Final Score", "Final-Score"]),
        ("marks.csv", ["Lab", "lab #{1}", "ID #{2}", "Final Score", "Final-Score"]),
    ],
)
def test_no_two_columns_have_one_title(name, titles, portal, instructor):
    """A number in braces stands for the id of the assignment at that place."""
    typed = ("Lab", "lab", "ID", "Final Score", "Final-Score")
    ids = [assign(instructor, title=title, closes_at=in_days(-1)).id for title in typed]

    def header(query=""):
        text = instructor.get(f"{portal.course.url}/export/{name}{query}").content.decode(
            "utf-8-sig"
        )
        return next(csv.reader(io.StringIO(text)))

    assert len({each.casefold() for each in header()}) == len(header())
    assert {title.format(*ids) for title in titles} <= set(header())
    # Alone it keeps that title, or it would overwrite the other's grades.
    assert f"lab #{ids[1]}" in header(f"?assignment={ids[1]}")


def test_moodle_gets_no_row_that_would_stop_its_import(portal, instructor):
    for who in ("bonus", "negative", "guest", "unmailed"):
        make_student(portal, who, student_id=who)
    portal.change(User, {"name": "unmailed"}, email=None)
    assignment = assign(instructor, closes_at=in_days(-1))
    portal.add(
        mark(assignment, portal.user_id("student"), 10),
        mark(assignment, portal.user_id("bonus"), 10.5),
        mark(assignment, portal.user_id("negative"), -1),
    )
    query = "without=Guest@example.edu"
    assert grades(instructor, "moodle.csv", query) == {"student": ["10"], "classmate": ["0"]}
    assert left_out(instructor, "moodle.csv", query) == {
        "bonus": "A1: 10.5 is outside 0 to 10, which Moodle refuses",
        "negative": "A1: -1 is outside 0 to 10, which Moodle refuses",
        "guest": "You chose to leave them out",
        "unmailed": "Email address: none, so Moodle could not find them",
    }
    by_id = exported(instructor, "moodle.csv?key=id")
    assert [row["ID number"] for row in by_id] == ["guest", "unmailed"]
    assert grades(instructor, "canvas.csv")["bonus"] == ["10.5"]


def test_the_pages_link_gives_the_file_that_it_describes(portal, instructor):
    assign(instructor, closes_at=in_days(-1))
    later = assign(instructor, title="A2", closes_at=in_days(-1), hidden_results="withheld")
    portal.change(Membership, {"user_id": portal.user_id("classmate")}, is_dropped=True)
    page = instructor.get(
        f"{portal.course.url}/export?ticked=1&format=moodle.csv&assignment={later.id}"
    ).text
    for words in (
        "The file: 1 student",
        "who are never exported: 1",
        "are not released to every student",
    ):
        assert words in page
    link = html.unescape(re.search(r'href="([^"]*)">Download', page)[1])
    lines = instructor.get(link).content.decode("utf-8-sig").splitlines()
    assert lines == ["Email address,ID number,A2", "student@example.edu,,0"]
    assert (
        "Download"
        not in instructor.get(f"{portal.course.url}/export?ticked=1&format=moodle.csv").text
    )


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("without=nobody", "“nobody” cannot be left out"),
        ("assignment={unopened}", "has not opened"),
    ],
)
def test_a_choice_that_cannot_be_met_gives_no_file(query, words, portal, instructor):
    assign(instructor)
    unopened = assign(instructor, opens_at=f"{now() + timedelta(days=2):%Y-%m-%dT%H:%M}")
    query = query.format(unopened=unopened.id)
    assert words in instructor.get(f"{portal.course.url}/export?format=moodle.csv&{query}").text
    assert instructor.get(f"{portal.course.url}/export/moodle.csv?{query}").status_code == 422


def test_the_page_makes_no_more_queries_for_a_larger_class(portal, instructor):
    assign(instructor, closes_at=in_days(-1))
    queries = []
    event.listen(portal.services.database, "before_cursor_execute", lambda *_: queries.append(1))

    def queries_of_the_page():
        queries.clear()
        assert instructor.get(f"{portal.course.url}/export?format=moodle.csv").status_code == 200
        return len(queries)

    few = queries_of_the_page()
    assert few > 0
    for number in range(10):
        make_student(portal, f"s{number}")
    assert queries_of_the_page() == few


def test_names_stay_text_in_every_export_and_marks_stay_numbers(portal, instructor):
    names = ["+1", "-1+1", "=1+1", "@A1"]
    for number, name in enumerate(names):
        make_student(portal, f"f{number}", name)
    assignment = assign(instructor, title="=A1")
    instructor.post(
        assignment.item.override_url(portal.user_id("student")), points="-5", reason="x", bonus="on"
    )
    assert list(marks(instructor, "'=A1").items())[:4] == [(f"'{name}", "") for name in names]
    assert marks(instructor, "'=A1")["student"] == "-5"
    sheet = load_workbook(
        io.BytesIO(instructor.get(f"{portal.course.url}/export/marks.xlsx").content)
    ).active
    assert [(cell.value, cell.data_type) for cell in sheet["A"][1:5]] == [
        (name, "s") for name in names
    ]
    assert sheet.cell(sheet.max_row, sheet.max_column).value == -5
