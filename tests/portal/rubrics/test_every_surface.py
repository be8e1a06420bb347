"""In invented classes, a mark's parts add up to it, and every page and export gives the same."""

import io
import random
import zipfile
from decimal import Decimal

import pytest
from openpyxl import load_workbook

from core.db.assignments import Extension, Override
from core.db.similarity import Penalty
from portal.web.filters import points
from tests.support.api import api_of
from tests.support.factories import make_assignment, make_item, make_student, make_team
from tests.support.marks import exported
from tests.support.pages import own_marks, soup
from tests.support.rubrics import (
    DUE,
    graded,
    late_by,
    make_marking,
    make_rubric,
    mark_of,
    part,
    release,
    shown_to,
)
from tests.support.slow import slow
from tests.support.written_reports import make_report, small_pdf

LOGINS = [f"s{number}" for number in range(12)]


def exact_sum(numbers):
    return float(sum(Decimal(str(each)) for each in numbers if each not in (None, "")))


def invent_rubric(portal, rng, item):
    def figure(least, most):
        return rng.randint(100 * least, 100 * most) / 100

    parts = [
        part(
            title,
            figure(1, 6),
            *((f"{title} {number}", figure(-3, 3)) for number in range(3)),
            starts_full=rng.random() < 0.6,
            is_for_report=title == "Report",
        )
        for title in ("Design", "=Style", "Report")
    ]
    return [each.id for own in make_rubric(portal, item, *parts).parts for each in own.items]


def invent_class(portal, rng):
    """Makes teams and students alone, with every sort of work, marking and exception."""
    terms = {"due_at": DUE, "closes_at": late_by(9), "late_percent": rng.choice([12.5, 33.33])}
    assignment = make_assignment(portal, team_size=2, counts=rng.choice(["best", "last"]), **terms)
    item = make_item(portal, assignment, points={"sample": 3.33, "hidden": 6.67})
    tick_ids = invent_rubric(portal, rng, item)
    ids = {login: make_student(portal, login).id for login in LOGINS}
    for group in [LOGINS[:2], LOGINS[2:4], *([each] for each in LOGINS[4:])]:
        people = [ids[each] for each in group]
        team = make_team(portal, assignment, group[0], people) if group[1:] else None
        work = [
            graded(portal, group[0], item, rng.choice([[], ["hidden"]]), rng.randrange(3), team)
            for _ in range(rng.randrange(4))
        ]
        report_id = None
        if rng.random() < 0.7:
            report_id = make_report(portal, item, people, uploaded_at=late_by(rng.randrange(3))).id
        for submission in work or [None] * bool(report_id):
            if rng.random() < 0.75:
                more = {"adjustment": rng.choice([0, 0.35, -3]), "is_complete": rng.random() < 0.8}
                make_marking(portal, item, submission, report_id, rng.sample(tick_ids, 3), **more)
    for user_id in rng.sample(sorted(ids.values()), 3):
        portal.add(
            Extension(assignment_id=assignment.id, user_id=user_id, due_at=late_by(2), reason="x")
        )
    for user_id, keeps in zip(rng.sample(sorted(ids.values()), 2), (True, False), strict=True):
        how = {"points": 7.77, "reason": "x", "keeps_marks_by_hand": keeps}
        portal.add(Override(item_id=item.id, user_id=user_id, **how))
    for user_id in rng.sample(sorted(ids.values()), 3):
        portal.add(Penalty(item_id=item.id, user_id=user_id, percent=33))
    return item


@pytest.mark.parametrize("seed", [1, 2, *(pytest.param(each, marks=slow) for each in range(3, 9))])
def test_parts_add_up_and_every_surface_agrees(portal, instructor, seed):
    item = invent_class(portal, random.Random(seed))
    for login in LOGINS:
        shown = shown_to(portal, item, login)
        assert exact_sum(each.points for each in shown.parts) == (shown.points or 0)
    release(portal, item)

    plain = {row["Name"]: row for row in exported(instructor)}
    sheet = instructor.get(f"{portal.course.url}/export/marks.xlsx").content
    header, *rows = load_workbook(io.BytesIO(sheet)).active.values
    xlsx = {row[0]: dict(zip(header, row, strict=False)) for row in rows}
    canvas = {row["Student"]: row["A1"] for row in exported(instructor, "canvas.csv")}
    moodle = {row["Email address"]: row["A1"] for row in exported(instructor, "moodle.csv")}
    part_titles = [each for each in header if each.endswith(" points") or ", rubric: " in each]
    assert len(part_titles) == 8

    gradebook = soup(instructor.get(f"{portal.course.url}/gradebook")).select("tbody tr")
    totals = {row.a.text: row.select("td")[-1].text.split()[-1] for row in gradebook}

    marked = []
    for login in LOGINS:
        mark, parts = mark_of(portal, item, login)
        figure = mark.points or 0
        assert exact_sum(each for _, each in parts) == figure
        for row in (plain[login], xlsx[login]):
            assert exact_sum(row.get(title) for title in part_titles) == figure
            assert {float(row.get(title) or 0) for title in ("A1: copy", "A1", "Total")} == {figure}
            assert bool(row.get("Totals lack marks by hand for")) == mark.is_unfinished
        assert totals[login] == points(mark.points)
        reported = None if mark.is_unfinished else points(figure)
        assert canvas.get(login) == moodle.get(f"{login}@example.edu") == reported
        shown = shown_to(portal, item, login)
        assert (shown.points, [(each.label, each.points) for each in shown.parts]) == (
            mark.points,
            parts,
        )
        if mark.counted and mark.by_hand.score:
            marked.append((login, mark, shown))

    assert len(marked) > 1
    for login, mark, shown in marked[:2]:
        page = soup(instructor.get(portal.course.student_url(portal.user_id(login))))
        figures = [each.text for each in page.select(".mark-parts td")]
        assert figures == [*(each.figure for each in shown.parts), shown.text]
        assert own_marks(portal.visitor(login).get(item.assignment.url)) == [shown.text]
        answer = api_of(portal, login)[0].get(f"/api/v1/submissions/{mark.counted.id}").json()
        assert (answer["mark"]["points"], answer["mark"]["out_of"]) == (mark.points, shown.out_of)
        assert [each["points"] for each in answer["mark"]["parts"]] == [
            each.points for each in shown.parts
        ]


def test_a_rubric_moves_no_column_of_the_export(portal, item, instructor):
    graded(portal, "student", item)
    before = exported(instructor)[-1]
    make_rubric(portal, item)
    after = exported(instructor)[-1]
    assert list(after.items())[: len(before)] == list(before.items())
    assert after["A1: copy, marking"] == "Not marked yet"


def test_an_export_for_another_gradebook_tells_of_unmarked_work(portal, item, rubric, instructor):
    address = f"{portal.course.url}/export?format=canvas.csv"
    submission = graded(portal, "student", item)
    graded(portal, "classmate", item)
    assert "has been marked by hand yet" in instructor.get(address).text
    make_marking(portal, item, submission)
    page = soup(instructor.get(address))
    assert "their work has not been marked by hand yet" in page.select_one("#left-out").text
    assert "The marks by hand of A1, copy are not released" in page.text
    assert [row["A1"] for row in exported(instructor, "canvas.csv")] == ["18", "15"]


def test_the_zip_holds_each_students_current_report(portal, item, instructor):
    graded(portal, "student", item)
    both = [portal.user_id("student"), portal.user_id("classmate")]
    make_report(portal, item, both, b"# Old")
    make_report(portal, item, both[:1], small_pdf())
    archive = zipfile.ZipFile(
        io.BytesIO(instructor.get(f"{item.assignment.url}/submissions.zip").content)
    )
    reports = {
        name.split("/")[-2].split("_")[0]: name for name in archive.namelist() if "/report." in name
    }
    assert {who: archive.read(name) for who, name in reports.items()} == {
        "student": small_pdf(),
        "classmate": b"# Old",
    }
    assert len(archive.namelist()) > len(reports)


def test_an_assignment_that_is_mostly_unmarked_keeps_no_other_from_an_export(portal, instructor):
    closed = {"due_at": DUE, "closes_at": DUE}
    done, begun = (make_item(portal, make_assignment(portal, each, **closed)) for each in "AB")
    make_rubric(portal, begun)
    make_student(portal, "absent")
    submissions = [graded(portal, login, begun) for login in ("student", "classmate")]
    graded(portal, "student", done)

    def canvas(query=""):
        rows = exported(instructor, f"canvas.csv{query}")[1:]
        return {row["Student"]: (row.get("A"), row.get("B")) for row in rows}

    assert canvas() == {"absent": ("0", None), "classmate": ("0", None), "student": ("10", None)}
    page = instructor.get(f"{portal.course.url}/export?format=canvas.csv")
    assert "Most of its work has not been marked by hand yet" in page.text
    assert canvas(f"?assignment={begun.assignment.id}") == {"absent": (None, "0")}
    make_marking(portal, begun, submissions[0])
    assert canvas() == {"absent": ("0", "0"), "student": ("10", "15")}
