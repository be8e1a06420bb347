"""What an assignment's page and form say of rubrics and reports."""

from core.db.assignments import Item
from core.db.notices import AuditEntry
from core.db.rubrics import Rubric
from core.db.written_reports import ReportRequest, WrittenReport
from tests.support.assignments import assign
from tests.support.factories import make_graded_run, make_submission
from tests.support.forms import PageForm
from tests.support.pages import said, soup
from tests.support.rubrics import make_marking, make_rubric, release, ticks_of
from tests.support.written_reports import make_report

WITH_REPORT = {"report:copy": "on", "brief:copy": "Why it scales.\r\nTwo pages."}


def problems_on(visitor, assignment):
    """The words of the page's list of problems, and where its links lead."""
    card = soup(visitor.get(assignment.url)).select_one(".assignment-items")
    return " ".join(card.get_text(" ").split()), {link["href"] for link in card.select("a")}


def edit_form(instructor, assignment):
    return PageForm(instructor, assignment.edit_url, assignment.edit_url)


def test_the_form_asks_for_a_report_and_stops_without_losing_any(portal):
    instructor = portal.visitor("instructor")
    assignment = assign(instructor, **WITH_REPORT)
    edit_form(instructor, assignment).send({"title": "Renamed"})
    assert portal.first(ReportRequest).brief == "Why it scales.\nTwo pages."
    assert "report" not in portal.last(AuditEntry).detail

    make_report(portal, assignment.item, [portal.user_id("student")])
    assert edit_form(instructor, assignment).send({"problem:copy": None}).status_code == 422
    edit_form(instructor, assignment).send({"report:copy": None})
    assert "the report on copy removed" in portal.last(AuditEntry).detail
    assert (portal.count(ReportRequest), portal.count(WrittenReport)) == (0, 1)
    assert "1 of 2 students handed in None is asked for" in problems_on(instructor, assignment)[0]


def test_taking_a_problem_out_deletes_its_rubric_only_when_asked_to(portal):
    instructor = portal.visitor("instructor")
    assignment = assign(instructor, **WITH_REPORT)
    make_rubric(portal, assignment.item)
    assert "settings and 1 rubric are deleted" in instructor.get(f"{assignment.url}/delete").text
    form = edit_form(instructor, assignment)
    refused = form.send({"problem:copy": None})
    assert refused.status_code == 422
    assert "deletes its rubric" in said(refused, "alert")
    assert portal.count(Rubric) == 1
    instructor.confirm(form.on(refused).send({"drop-rubric:copy": "on"}))
    assert [portal.count(table) for table in (Item, Rubric, ReportRequest)] == [0, 0, 0]


def test_staff_find_the_marking_and_a_student_their_parts_once_released(portal):
    instructor, student = portal.visitor("instructor"), portal.visitor("student")
    assignment = assign(instructor, **WITH_REPORT)
    item = assignment.item
    start = f"{assignment.url}/items/{item.id}"
    assert "Report not handed in" in problems_on(student, assignment)[0]
    assert "Add a rubric" in problems_on(instructor, assignment)[0]

    rubric = make_rubric(portal, item)
    submission = make_submission(portal, portal.user_id("student"), item)
    make_graded_run(portal, submission)
    report = make_report(portal, item, [portal.user_id("student")])
    before_marking = problems_on(student, assignment)
    make_marking(portal, item, submission, report.id, ticks_of(rubric, "No combiner"))
    assert problems_on(student, assignment) == before_marking
    words, links = problems_on(instructor, assignment)
    assert "8 points · 1 of 1 student marked · not released" in words
    assert {f"{start}/{end}" for end in ("rubric", "marking", "release", "reports")} <= links
    assert f"{start}/release" not in problems_on(portal.visitor("assistant"), assignment)[1]

    release(portal, item)
    words, links = problems_on(student, assignment)
    assert "Report handed in 14 of 18" in words
    assert "Design 4 of 5" in words
    assert {f"{start}/feedback", f"/reports/{report.id}"} <= links


def test_staff_open_the_leaderboard_that_students_see_at_once(portal):
    instructor = portal.visitor("instructor")
    assignment = assign(instructor, has_leaderboard="on")
    assert "Quickest on copy" in portal.visitor("student").get(assignment.url).text
    link = soup(instructor.get(assignment.url)).find("a", string="Show the leaderboard")
    assert "Quickest on copy" in instructor.get(link["href"]).text
