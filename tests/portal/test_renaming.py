"""Assignments and problems are renamed, and deleted while they hold no work."""

import pytest

from core.db.assignments import Assignment, Team
from core.db.grading import CourseProblem, ProblemVersion, Run, Submission
from core.db.similarity import Archive
from core.db.work import Lane
from tests.portal.test_assignments import count, extend
from tests.portal.test_mending import FROM_WINDOWS
from tests.portal.test_teams import TEAM, invite
from tests.support.course import ASSIGNMENT, REJECTED, RIGHT, STUDENT, WRONG, assign, in_days, marks
from tests.support.server import heading
from worker.runtime.leases import claim

PROBLEM = "/courses/1/problems/copy"


def test_an_assignment_is_deleted_with_all_that_belongs_to_it(either_portal):
    portal = either_portal
    instructor, student = portal.visitor("instructor"), portal.visitor("student")
    assign(instructor, team_size="2", students_form_teams="on", due_at=in_days(1))
    student.post(TEAM, action="create", name="Red")
    invite(student)
    extend(instructor, STUDENT, in_days(2))
    instructor.post("/courses/1/students/1/assignments/1/lift")
    instructor.submit("copy", RIGHT)
    instructor.post(f"{ASSIGNMENT}/items/1/regrade", which="all")
    instructor.post(f"{ASSIGNMENT}/items/1/similarity")
    portal.work()

    page = instructor.get(f"{ASSIGNMENT}/delete").text
    assert "1 team and 1 extension" in page
    assert "could then practise on copy" in page
    assert "Deleted the assignment A1" in instructor.post(f"{ASSIGNMENT}/delete").text
    assert (count(portal, Assignment), count(portal, Team)) == (0, 0)
    assert heading(instructor.get("/submissions/1")) == "Accepted"


def test_team_work_by_somebody_who_joined_the_staff_becomes_practice(portal, instructor, student):
    assign(instructor, team_size="2", students_form_teams="on")
    student.post(TEAM, action="create", name="Red")
    student.submit("copy", RIGHT)
    portal.work()
    instructor.post(f"/courses/1/people/{STUDENT}", place="assistant")
    assert "Deleted the assignment A1" in instructor.post(f"{ASSIGNMENT}/delete").text
    assert heading(instructor.get("/submissions/1")) == "Accepted"


@pytest.mark.parametrize("work", [REJECTED, {"a.py": b"1", "b.py": b"2"}, None])
def test_a_students_work_or_mark_keeps_an_assignment(work, portal, instructor, student):
    assign(instructor)
    if work:
        student.submit("copy", work)
    else:
        instructor.post(
            "/courses/1/students/1/assignments/1/items/1/override", points=5, reason="x"
        )
    assert "Delete the assignment" not in instructor.get(f"{ASSIGNMENT}/delete").text
    assert "cannot be deleted" in instructor.post(f"{ASSIGNMENT}/delete").text
    assert count(portal, Assignment) == 1


def test_a_new_title_shows_everywhere_and_changes_nothing_else(portal, instructor, student):
    assign(instructor)
    student.submit("copy", RIGHT)
    portal.work()
    portal.republish("copy", {})
    title = 'Écho "2"'
    assert instructor.post(f"{PROBLEM}/rename", title=title).status_code == 200
    for path in ("/courses/1", ASSIGNMENT, PROBLEM, "/submissions/1"):
        assert "Écho &#34;2&#34;" in student.get(path).text
    assert "Published as version 2" in instructor.get(f"{PROBLEM}/edit").text
    assert "not final" not in instructor.get("/courses/1/gradebook").text
    assert (count(portal, ProblemVersion), marks(instructor)["student"]) == (2, "10")


def test_a_slug_changes_until_a_student_submits_by_it(portal, instructor, student):
    assign(instructor)
    instructor.post("/courses/1/new-problem", title="Taken")
    for slug, words in (("taken", "Another problem"), ("a/b", "Give a slug"), ("", "Give a slug")):
        assert words in instructor.post(f"{PROBLEM}/rename", title="Echo", slug=slug).text
    renamed = instructor.post(f"{PROBLEM}/rename", title="Echo", slug=" Echo-1")
    assert renamed.url.path == "/courses/1/problems/echo-1/rename"
    student.submit("echo-1", RIGHT)
    portal.work()
    assert marks(instructor, "A1: echo-1")["student"] == "10"
    assert "only its title" in instructor.post(renamed.url.path, title="Echo", slug="copy").text


def test_a_problem_is_deleted_with_what_staff_sent_to_try_it(either_portal):
    portal, instructor = either_portal, either_portal.visitor("instructor")
    for scripts in (FROM_WINDOWS, WRONG, {"a.py": b"1", "b.py": b"2"}):
        instructor.submit("copy", scripts)
    portal.work()
    instructor.post("/submissions/1/mend")
    with portal.services.session.begin() as db:
        blob = portal.services.blobs.put(b"")
        db.add(Archive(problem_id=1, title="Last year", is_starter=False, blob=blob, authors=1))

    lease = claim(portal.services, Run, 3, Lane.SAMPLE)
    assert "A worker is running" in instructor.post(f"{PROBLEM}/delete").text
    assert count(portal, Run) == 3
    lease.release()
    assert "Deleted the problem copy" in instructor.post(f"{PROBLEM}/delete").text
    assert (count(portal, CourseProblem), count(portal, Submission)) == (0, 0)


def test_an_assignment_or_a_students_practice_keeps_a_problem(portal, instructor, student):
    assign(instructor)
    assert "It is in A1" in instructor.post(f"{PROBLEM}/delete").text
    instructor.post(f"{ASSIGNMENT}/delete")
    student.submit("copy", WRONG)
    assert "Withdraw it instead" in instructor.post(f"{PROBLEM}/delete").text
    assert count(portal, CourseProblem) == 1
