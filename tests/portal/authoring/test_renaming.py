"""A problem is renamed, and deleted while it holds no student's work."""

from core.db.grading import CourseProblem, ProblemVersion, Run, Submission
from core.db.similarity import Archive
from tests.support.assignments import assign
from tests.support.marks import marks
from tests.support.refusals import refusal
from tests.support.scripts import FROM_WINDOWS, RIGHT, UNCLEAR, WRONG
from tests.support.visitor import submission_at


def test_a_new_title_shows_everywhere_and_changes_nothing_else(portal, instructor, student):
    assignment = assign(instructor)
    submission = student.hand_in("copy", RIGHT)
    portal.work()
    portal.republish("copy", {})
    title = 'Écho "2"'
    assert instructor.post(f"{portal.problem.url}/rename", title=title).status_code == 200
    for path in (portal.course.url, assignment.url, portal.problem.url, submission.url):
        assert "Écho &#34;2&#34;" in student.get(path).text
    assert "Published as version 2" in instructor.get(f"{portal.problem.url}/edit").text
    assert "not final" not in instructor.get(f"{portal.course.url}/gradebook").text
    assert (portal.count(ProblemVersion), marks(instructor)["student"]) == (2, "10")


def test_a_slug_changes_until_a_student_submits_by_it(portal, instructor, student):
    assign(instructor)
    instructor.post(f"{portal.course.url}/new-problem", title="Taken")
    for slug, words in (("taken", "Another problem"), ("a/b", "Give a slug"), ("", "Give a slug")):
        assert words in refusal(
            instructor.post(f"{portal.problem.url}/rename", title="Echo", slug=slug)
        )
    renamed = instructor.post(f"{portal.problem.url}/rename", title="Echo", slug=" Echo-1")
    assert renamed.url.path == f"{portal.course.problem_url('echo-1')}/rename"
    student.submit("echo-1", RIGHT)
    portal.work()
    assert marks(instructor, "A1: echo-1")["student"] == "10"
    assert "only its title" in refusal(instructor.post(renamed.url.path, title="Echo", slug="copy"))


def test_a_problem_is_deleted_with_what_staff_sent_to_try_it(either_portal):
    portal = either_portal
    instructor = either_portal.visitor("instructor")
    rejected = instructor.hand_in("copy", FROM_WINDOWS)
    for scripts in (WRONG, UNCLEAR):
        instructor.submit("copy", scripts)
    portal.work()
    mended = submission_at(instructor.post(f"{rejected.url}/mend"))
    with portal.services.session.begin() as db:
        blob = portal.services.blobs.put(b"")
        db.add(
            Archive(
                problem_id=portal.problem.id,
                title="Last year",
                is_starter=False,
                blob=blob,
                authors=1,
            )
        )

    lease = portal.claim(mended)
    assert "A worker is running" in refusal(instructor.post(f"{portal.problem.url}/delete"))
    assert portal.count(Run) == 3
    lease.release()
    assert "Deleted the problem copy" in instructor.post(f"{portal.problem.url}/delete").text
    assert (portal.count(CourseProblem), portal.count(Submission)) == (0, 0)


def test_an_assignment_or_a_students_practice_keeps_a_problem(portal, instructor, student):
    assignment = assign(instructor)
    assert "It is in A1" in refusal(instructor.post(f"{portal.problem.url}/delete"))
    instructor.post(f"{assignment.url}/delete")
    student.submit("copy", WRONG)
    assert "Withdraw it instead" in refusal(instructor.post(f"{portal.problem.url}/delete"))
    assert portal.count(CourseProblem) == 1
