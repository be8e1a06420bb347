"""What a copy of a course holds, what it never holds, and that the two stay apart."""

from datetime import timedelta

import pytest

from core.course.rubrics import rubric_of
from core.db.assignments import Assignment, Extension, Item, Override, Team
from core.db.base import now
from core.db.grading import CourseProblem, ProblemVersion, Submission
from core.db.marking import SecondLookRule
from core.db.people import Course, Membership
from core.db.similarity import Archive
from core.db.written_reports import ReportRequest, WrittenReport
from core.storage.blob_collector import KEPT_FOR, collect_blobs
from portal.web.times import as_typed
from tests.support.assignments import assign, extend
from tests.support.factories import enrol, make_submission, make_team
from tests.support.forms import PageForm
from tests.support.handles import CourseHandle
from tests.support.pages import heading, said, soup
from tests.support.rubrics import make_marking, make_rubric, release
from tests.support.scripts import RIGHT
from tests.support.written_reports import make_report

CHOICES = {
    "title": "Next term",
    "time_zone": "America/New_York",
    "old_start": "2020-01-01",
    "new_start": "2090-09-06",
    "preview": "on",
}


def preview(portal, **choices):
    return portal.visitor("admin").get(f"{portal.course.url}/copy", params=CHOICES | choices)


def copy(portal, **choices):
    admin = portal.visitor("admin")
    address = f"{portal.course.url}/copy"
    answer = PageForm(admin, admin.get(address, params=CHOICES | choices), address).send()
    assert "Copied One into Next term" in said(answer, "status")
    return CourseHandle(portal.last(Course).id)


def test_a_copy_has_the_work_to_do_and_nothing_of_the_class(either_portal):
    portal = either_portal
    instructor, student_id = portal.visitor("instructor"), portal.user_id("student")
    terms = {"due_at": "2020-03-13T23:59", "late_percent": "10", "team_size": "2"}
    terms |= {"start-0": "2020-01-02T09:00", "end-0": "2020-01-02T11:00"}
    old = assign(instructor, **terms, **{"report:copy": "on", "brief:copy": "Why it scales"})
    make_team(portal, old, "Red", [student_id])
    extend(instructor, old, student_id, "2020-04-01T00:00")
    make_rubric(portal, old.item)
    make_marking(portal, old.item, make_submission(portal, student_id, old.item))
    make_report(portal, old.item, [student_id])
    release(portal, old.item)
    portal.add(SecondLookRule(item_id=old.item.id, is_allowed=False, until=now()))
    portal.add(Override(item_id=old.item.id, user_id=student_id, points=1, reason="Why not"))
    for title, is_starter in (("Starter", True), ("Last year", False)):
        own = {"problem_id": portal.problem.id, "blob": portal.services.blobs.put(b"zip")}
        portal.add(Archive(title=title, is_starter=is_starter, authors=1, **own))
    portal.change(Membership, {"user_id": portal.user_id("assistant")}, trusts_email=False)
    of_the_class = (Submission, WrittenReport, Team, Extension, Override)
    before = [portal.count(table) for table in of_the_class]

    ticked = {f"staff:{portal.user_id(who)}": "on" for who in ("assistant", "student", "outsider")}
    course = copy(portal, **ticked)

    assert [portal.count(table) for table in of_the_class] == before == [1] * 5
    (member,) = portal.all(Membership, course_id=course.id)
    assert (member.user_id, member.role) == (portal.user_id("assistant"), "assistant")
    assert member.trusts_email is False
    new = portal.first(Assignment, course_id=course.id)
    assert as_typed(new.opens_at, "America/New_York") == "2090-09-06T00:00"
    assert as_typed(new.due_at, "America/New_York") == "2090-11-17T23:59"
    assert new.windows == ["2090-09-07T13:00:00+00:00/2090-09-07T15:00:59.999999+00:00"]
    assert (new.late_percent, new.team_size, new.hidden_results) == (10, 2, "withheld")
    assert new.alias_salt != portal.get(Assignment, old.id).alias_salt
    item = portal.first(Item, assignment_id=new.id)
    assert item.problem_id == portal.first(CourseProblem, course_id=course.id).id
    assert item.points == {"sample": 4, "hidden": 6}
    assert portal.first(ReportRequest, item_id=item.id).brief == "Why it scales"
    rule = portal.first(SecondLookRule, item_id=item.id)
    assert (rule.is_allowed, rule.until) == (False, None)
    assert [each.title for each in portal.all(Archive, problem_id=item.problem_id)] == ["Starter"]
    with portal.services.session() as db:
        rubric = rubric_of(db, item)
        assert (rubric.out_of, rubric.is_released) == (8, False)


@pytest.mark.parametrize("has_its_data", [True, False])
def test_a_copied_problem_grades_even_after_the_original_is_deleted(portal, has_its_data):
    if has_its_data:
        portal.work()
    draft = portal.get(CourseProblem, portal.problem.id).draft
    draft |= {"notes.txt": portal.services.blobs.put(b"Only in the draft")}
    portal.change(CourseProblem, draft=draft)
    course = copy(portal)
    assert portal.last(ProblemVersion).state == ("done" if has_its_data else "queued")

    portal.visitor("instructor").post(f"{portal.problem.url}/delete")
    assert portal.count(CourseProblem, course_id=portal.course.id) == 0
    for later in (1, 3):
        collect_blobs(portal.services, now() + later * (KEPT_FOR + timedelta(days=1)))
    assert portal.services.blobs.read(portal.last(CourseProblem).draft["notes.txt"])
    enrol(portal, portal.user_id("student"), course=course)
    student = portal.visitor("student")
    submission = student.hand_in("copy", RIGHT, course)
    portal.work()
    assert heading(student.get(submission.url)) == "Accepted"


def test_an_assignment_that_would_be_open_at_once_is_kept_from_students(portal):
    assign(portal.visitor("instructor"))
    assert "A1 would be open already" in preview(portal, new_start="2020-09-01").text
    course = copy(portal, new_start="2020-09-01")
    enrol(portal, portal.user_id("student"), course=course)
    student = portal.visitor("student")
    assert student.get(portal.assignment(course_id=course.id).url).status_code == 404
    assert student.get(course.problem_url("copy")).status_code == 404


def test_the_preview_shows_the_dates_and_stores_nothing(portal):
    assign(portal.visitor("instructor"), due_at="2020-03-13T23:59")
    row = soup(preview(portal)).select_one("tbody tr").get_text()
    assert "Fri 17 Nov 2090, 23:59" in row
    assert "was Fri 13 Mar 2020, 23:59" in row
    assert portal.count(Course) == 2


def test_a_wrong_choice_comes_back_with_the_others(portal):
    refused = preview(portal, new_start="0090-09-06")
    assert refused.status_code == 422
    assert "The year of the first day of the new term" in said(refused, "alert")
    assert soup(refused).select_one("input[name=title]")["value"] == "Next term"
