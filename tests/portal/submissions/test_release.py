"""When the results on hidden datasets are released to a student."""

from core.db.assignments import Assignment
from core.db.base import now
from tests.support.api import api_of
from tests.support.assignments import assign, edit_assignment, extend, in_days
from tests.support.marks import marks
from tests.support.pages import heading
from tests.support.scripts import FAILS_HIDDEN, RIGHT
from worker.tasks import grade_run as runs


def test_until_release_two_hidden_outcomes_look_the_same(portal, instructor, student, monkeypatch):
    assignment = assign(
        instructor, hidden_results="after_closing", closes_at=in_days(1), has_leaderboard="on"
    )
    api, _ = api_of(portal, "student")
    while_hidden_runs = []
    real_grade = runs.grade

    def spying(problem, scripts, runner, data, progress, *rest):
        def spy(dataset, report):
            progress(dataset, report)
            if dataset.name == "hidden":
                while_hidden_runs.append(api.get(first.api_url).json())

        return real_grade(problem, scripts, runner, data, spy, *rest)

    monkeypatch.setattr(runs, "grade", spying)
    first = student.hand_in("copy", FAILS_HIDDEN)
    portal.work()
    assert while_hidden_runs[0] == api.get(first.api_url).json()
    second = student.hand_in("copy", RIGHT)
    portal.work()
    for each_submission in (first, second):
        reply = api.get(each_submission.api_url).json()
        page = student.get(each_submission.url)
        assert reply["verdict"] == "accepted"
        assert [each["name"] for each in reply["datasets"]] == ["sample"]
        assert heading(page) == "Accepted on visible data"
        assert "4 of 4 points" in page.text
    for path in (
        portal.course.url,
        f"{portal.course.url}/submissions",
        portal.problem.url,
        assignment.url,
    ):
        assert "Wrong answer" not in student.get(path).text
    assert "</a> counts" not in student.get(assignment.url).text
    assert marks(instructor)["student"] == "10"

    edit_assignment(instructor, assignment, hidden_results="after_closing", closes_at=in_days(-1))
    assert heading(student.get(first.url)) == "Wrong answer"
    extend(instructor, assignment, portal.user_id("student"), in_days(1))
    assert heading(student.get(first.url)) == "Accepted on visible data"


def test_hidden_results_wait_until_no_held_upload_can_be_sent(portal, instructor, student):
    assign(instructor, hidden_results="after_closing")
    submission = student.hand_in("copy", FAILS_HIDDEN)
    portal.work()
    portal.change(Assignment, closes_at=now())
    assert heading(student.get(submission.url)) == "Accepted on visible data"
