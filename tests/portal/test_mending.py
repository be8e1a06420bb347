"""“Mend and resubmit” keeps its upload's time and people, and is no way round the terms."""

from datetime import timedelta

import pytest
from sqlalchemy import select

from core.db.assignments import Assignment
from core.db.base import now
from core.db.grading import Run, Submission
from core.db.notices import AuditEntry
from tests.portal.test_assignments import at_once, count, extend
from tests.portal.test_teams import TEAM, add_student, change, invite, move
from tests.support.course import RIGHT, STUDENT, WRONG, assign, in_days, marks, set_uploaded_at

FROM_WINDOWS = {name: text.replace(b"\n", b"\r\n") for name, text in RIGHT.items()}
BUTTON = "Mend and resubmit"


def upload(portal, visitor, *scripts):
    for each in scripts:
        visitor.submit("copy", each)
    portal.work()


def let_days_pass(portal, days):
    """As if the uploads so far were that old, and the assignment closed a minute after them."""
    shift = timedelta(days=days)
    with portal.services.session.begin() as db:
        for submission in db.scalars(select(Submission)):
            submission.created_at -= shift
        for run in db.scalars(select(Run)):
            run.finished_at -= shift
    end = now() - shift + timedelta(minutes=1)
    change(portal, Assignment, {}, due_at=end, closes_at=end)


def assert_refused(visitor, number, reason):
    page = visitor.get(f"/submissions/{number}").text
    assert BUTTON not in page
    assert reason in page
    answer = visitor.post(f"/submissions/{number}/mend")
    assert (answer.status_code, reason in answer.text) == (409, True)


def test_a_mend_after_closing_is_on_time_and_is_recorded(portal, instructor, student):
    assign(instructor, late_percent="10")
    upload(portal, student, FROM_WINDOWS)
    let_days_pass(portal, 2)
    assert "takes no further late penalty" in student.get("/submissions/1").text
    assert student.post("/submissions/1/mend").url.path == "/submissions/2"
    portal.work()
    assert marks(instructor)["student"] == "10"
    assert BUTTON not in student.get("/submissions/1").text
    assert "can still rise" in instructor.get("/courses/1/export").text
    with portal.services.session() as db:
        assert "Mended #1 after the deadline" in " ".join(db.scalars(select(AuditEntry.detail)))


def test_a_late_upload_stays_as_late_as_it_was(portal, instructor, student):
    assign(instructor, due_at=in_days(-2.5), late_percent="10")
    upload(portal, student, FROM_WINDOWS)
    set_uploaded_at(portal.services, 1, now() - timedelta(days=2))
    student.post("/submissions/1/mend")
    portal.work()
    assert marks(instructor)["student"] == "9"


def test_a_teammate_mends_it_for_those_whom_it_was_for(portal, instructor, student):
    add_student(portal, "newcomer")
    assign(instructor, team_size="2")
    for who in ("student", "classmate"):
        move(instructor, who, "Red")
    upload(portal, student, FROM_WINDOWS)
    move(instructor, "student", "Blue")
    move(instructor, "newcomer", "Red")
    assert portal.visitor("newcomer").post("/submissions/1/mend").status_code == 404
    portal.visitor("classmate").post("/submissions/1/mend")
    portal.work()
    assert marks(instructor) == {"student": "10", "classmate": "10", "newcomer": ""}


def test_mends_at_once_take_no_more_than_the_last_attempt(either_portal):
    portal, instructor = either_portal, either_portal.visitor("instructor")
    assign(instructor, team_size="2", attempt_limit="1")
    team = [portal.visitor(who) for who in ("student", "classmate")]
    for who in ("student", "classmate"):
        move(instructor, who, "Red")
    upload(portal, team[0], FROM_WINDOWS)
    upload(portal, team[1], FROM_WINDOWS)
    presses = [
        lambda who=who, number=number: who.post(f"/submissions/{number}/mend")
        for who in team
        for number in (1, 2)
    ]
    assert at_once(presses) == [200, 200, 409, 409]
    assert count(portal, Submission) == 3


@pytest.mark.parametrize(
    ("terms", "reason"),
    [
        ({"attempt_limit": "1"}, "all attempts at this problem are used"),
        ({"cool_down_minutes": "10"}, "too near to that of #2"),
        ({"counts": "last"}, "#2 came after this one"),
    ],
)
def test_a_later_attempt_stands_in_the_way(terms, reason, portal, instructor, student):
    assign(instructor, **terms)
    upload(portal, student, FROM_WINDOWS)
    upload(portal, student, WRONG)
    assert_refused(student, 1, reason)


def test_an_upload_from_before_the_cool_down_is_mended_within_it(portal, instructor, student):
    assign(instructor, cool_down_minutes="10")
    upload(portal, student, FROM_WINDOWS)
    set_uploaded_at(portal.services, 1, now() - timedelta(minutes=11))
    upload(portal, student, WRONG)
    assert student.post("/submissions/1/mend").url.path == "/submissions/3"


def test_after_closing_nobody_picks_among_rejected_uploads(portal, instructor, student):
    assign(instructor)
    upload(portal, student, FROM_WINDOWS, FROM_WINDOWS)
    let_days_pass(portal, 1)
    assert_refused(student, 1, "only the last one, #2")
    student.post("/submissions/2/mend")
    assert_refused(student, 1, "only the last one, #3")


def test_the_last_is_not_swapped_once_its_result_may_be_known(portal, instructor, student):
    assign(instructor, counts="last", hidden_results="after_closing")
    upload(portal, student, WRONG, FROM_WINDOWS)
    assert BUTTON in student.get("/submissions/2").text
    let_days_pass(portal, 1)
    assert_refused(student, 2, "can no longer replace #1")


def test_long_after_closing_it_takes_an_extension(portal, instructor, student):
    assign(instructor)
    upload(portal, student, FROM_WINDOWS)
    let_days_pass(portal, 4)
    instructor.post("/courses/1/assignments/1/items/1/regrade", which="all")
    portal.work()
    instructor.post("/courses/1/assignments/1/items/1/regrade/settle", action="apply")
    assert_refused(student, 1, "The time for mending it ended")
    extend(instructor, STUDENT, in_days(1))
    assert student.post("/submissions/1/mend").url.path == "/submissions/2"


def test_a_solo_upload_is_no_extra_attempt_for_the_team_joined_later(portal, instructor, student):
    assign(instructor, team_size="2", students_form_teams="on", attempt_limit="1")
    classmate = portal.visitor("classmate")
    upload(portal, classmate, FROM_WINDOWS)
    student.post(TEAM, action="create", name="Red")
    invite(student)
    classmate.post(TEAM, action="accept", team="1")
    assert_refused(classmate, 1, "has changed teams")
