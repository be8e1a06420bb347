"""Pages, mail and the API tell a student the same verdict and the same mark."""

from datetime import UTC, datetime

import pytest
from sqlalchemy import select

from core.db.grading import Run
from core.db.notices import Mail
from core.db.people import Membership, User
from core.db.work import Lane
from tests.support.api import api_of
from tests.support.assignments import assign, extend, in_days, set_uploaded_at
from tests.support.marks import exported, marks
from tests.support.pages import heading, own_marks, statuses
from tests.support.portal import open_portal
from tests.support.scripts import FAILS_HIDDEN, RIGHT, WRONG
from tests.support.teams import move, team_up


@pytest.fixture
def portal(tmp_path, local):
    """Everyone wants mail, which stays in the queue."""
    mail = {"smtp_url": "smtp://127.0.0.1:1", "mail_from": "a@example.edu"}
    with open_portal(tmp_path, local, public_url="http://example.edu", **mail) as opened:
        opened.change(User, wants_mail=True)
        yield opened


def pages_with_marks(portal, assignment, submission):
    return portal.course.url, assignment.url, portal.problem.url, submission.url


def graded_mails(portal):
    portal.work(Lane.SAMPLE, Lane.LARGE)
    with portal.services.session() as db:
        return db.scalars(select(Mail).order_by(Mail.id)).all()


def test_the_course_page_shows_the_submission_that_counts(portal, instructor, student):
    assignment = assign(instructor, counts="last")
    first = student.hand_in("copy", RIGHT)
    second = student.hand_in("copy", WRONG)
    mail = graded_mails(portal)[-1]
    assert statuses(student.get(portal.course.url)) == ["Wrong answer"]
    for path in pages_with_marks(portal, assignment, first):
        page = student.get(path)
        assert own_marks(page) == ["0 of 10"]
        assert f"<u>#{second.id}</u></a> counts" in page.text
    mark = api_of(portal, "student")[0].get(first.api_url).json()["mark"]
    assert (mark["points"], mark["out_of"], mark["submission"]) == (0, 10, second.id)
    assert mail.subject == "copy: Wrong answer"
    assert "0 of 10" in mail.body


def test_a_withheld_result_is_not_called_accepted_or_the_best(portal, instructor, student):
    assignment = assign(instructor, hidden_results="withheld")
    first = student.hand_in("copy", FAILS_HIDDEN)
    student.hand_in("copy", RIGHT)
    words = "Accepted on visible data"
    assert {mail.subject for mail in graded_mails(portal)} == {f"copy: {words}"}
    for path in (portal.course.url, f"{portal.course.url}/submissions", portal.problem.url):
        assert set(statuses(student.get(path))) == {words}
    for path in pages_with_marks(portal, assignment, first):
        page = student.get(path)
        assert own_marks(page) == ["4 of 4 on visible data"]
        assert "</a> counts" not in page.text
    reply = api_of(portal, "student")[0].get(first.api_url).json()
    assert (reply["verdict"], reply["is_on_visible_data"]) == ("accepted", True)
    assert (reply["label"], reply["mark"]["submission"]) == (words, None)


def test_withheld_passes_break_no_tie(portal, instructor, student):
    assign(instructor, hidden_results="withheld", **{"points:copy:sample": "0"})
    wrong = student.hand_in("copy", WRONG)
    student.hand_in("copy", FAILS_HIDDEN)
    portal.work(Lane.SAMPLE)
    # As if grading had gone on after the sample.
    portal.change(Run, {"submission_id": wrong.id}, passed="hidden")
    assert statuses(student.get(portal.course.url)) == ["Accepted on visible data"]


def test_an_override_is_out_of_the_whole_total_while_results_are_withheld(
    portal, instructor, student
):
    assignment = assign(instructor, hidden_results="withheld")
    instructor.post(
        assignment.item.override_url(portal.user_id("student")), points="8.5", reason="viva"
    )
    assert own_marks(student.get(assignment.url)) == ["8.5 of 10"]


def test_each_reader_is_mailed_what_their_own_page_says(portal, instructor, student):
    assignment = assign(
        instructor, team_size="2", hidden_results="after_closing", closes_at=in_days(-1)
    )
    team_up(instructor, assignment)
    extend(instructor, assignment, portal.user_id("classmate"), in_days(1))
    submission = student.hand_in("copy", FAILS_HIDDEN)
    move(instructor, assignment, "classmate", "")  # so the results are withheld from her alone
    told = {mail.address.split("@")[0]: mail.subject for mail in graded_mails(portal)}
    assert told == {"student": "copy: Wrong answer", "classmate": "copy: Accepted on visible data"}
    for who, subject in told.items():
        assert subject == f"copy: {heading(portal.visitor(who).get(submission.url))}"


def test_staff_are_mailed_the_whole_verdict(portal, instructor):
    assign(instructor, hidden_results="withheld")
    instructor.submit("copy", FAILS_HIDDEN)
    assert [mail.subject for mail in graded_mails(portal)] == ["copy: Wrong answer"]


def test_a_dropped_student_is_not_mailed_verdicts(portal, instructor, student):
    assignment = assign(instructor, team_size="2")
    team_up(instructor, assignment)
    portal.change(Membership, {"user_id": portal.user_id("classmate")}, is_dropped=True)
    student.submit("copy", RIGHT)
    assert [mail.address for mail in graded_mails(portal)] == ["student@example.edu"]


def test_lateness_is_the_same_on_every_page_and_export(portal, instructor, student):
    instructor.post(f"{portal.course.url}/settings", title="One", time_zone="America/New_York")
    assignment = assign(instructor, due_at="2026-10-31T20:00", late_percent="10")
    submission = student.hand_in("copy", RIGHT)
    set_uploaded_at(portal, submission, datetime(2026, 11, 2, 0, 30, tzinfo=UTC))  # 19:30 there
    portal.work()
    for visitor, path in (
        (student, submission.url),
        (student, assignment.url),
        (instructor, f"{portal.course.url}/gradebook?show=late"),
        (instructor, portal.course.student_url(portal.user_id("student"))),
    ):
        assert "1 day late, 10% off" in visitor.get(path).text
    assert marks(instructor, "A1: copy, days late")["student"] == "1"
    assert {
        exported(instructor, f"{name}.csv")[-1]["A1"] for name in ("marks", "canvas", "moodle")
    } == {"9"}
