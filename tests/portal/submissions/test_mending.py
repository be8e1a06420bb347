"""“Mend and resubmit” keeps its upload's time and people, and is no way round the terms."""

from datetime import timedelta

import pytest
from sqlalchemy import select

from core.db.assignments import Assignment, Regrade
from core.db.base import now
from core.db.grading import Run, Submission
from core.db.notices import AuditEntry
from tests.support.assignments import assign, extend, in_days, set_uploaded_at
from tests.support.factories import make_student
from tests.support.marks import confirm_regrade, marks
from tests.support.pages import heading
from tests.support.problems import copy_scripts
from tests.support.scripts import FROM_WINDOWS, WRONG
from tests.support.teams import invite, move
from tests.support.visitor import submission_at
from tests.support.waiting import at_once

BUTTON = "Mend and resubmit"


def upload(portal, visitor, scripts):
    """Hands in scripts, has them graded, and returns the submission."""
    submission = visitor.hand_in("copy", scripts)
    portal.work()
    return submission


def let_days_pass(portal, days):
    """As if the uploads so far were that old, and the assignment closed a minute after them."""
    shift = timedelta(days=days)
    with portal.services.session.begin() as db:
        for submission in db.scalars(select(Submission)):
            submission.created_at -= shift
        for run in db.scalars(select(Run)):
            run.finished_at -= shift
    end = now() - shift + timedelta(minutes=1)
    portal.change(Assignment, due_at=end, closes_at=end)


def mends(portal, visitor, submission):
    """Presses the button, and says whether that led to one new submission."""
    before = portal.submissions()
    mended = submission_at(visitor.post(f"{submission.url}/mend"))
    return portal.submissions() == [*before, mended]


def assert_refused(visitor, submission, reason):
    page = visitor.get(submission.url).text
    assert BUTTON not in page
    assert reason in page
    answer = visitor.post(f"{submission.url}/mend")
    assert answer.status_code == 409
    assert reason in answer.text


def test_a_mend_after_closing_is_on_time_and_is_recorded(portal, instructor, student):
    assign(instructor, late_percent="10")
    rejected = upload(portal, student, FROM_WINDOWS)
    let_days_pass(portal, 2)
    assert "takes no further late penalty" in student.get(rejected.url).text
    assert mends(portal, student, rejected)
    portal.work()
    assert marks(instructor)["student"] == "10"
    assert BUTTON not in student.get(rejected.url).text
    assert "can still rise" in instructor.get(f"{portal.course.url}/export").text
    with portal.services.session() as db:
        assert f"Mended #{rejected.id} after the deadline" in " ".join(
            db.scalars(select(AuditEntry.detail))
        )


def test_a_late_upload_stays_as_late_as_it_was(portal, instructor, student):
    assign(instructor, due_at=in_days(-2.5), late_percent="10")
    rejected = upload(portal, student, FROM_WINDOWS)
    set_uploaded_at(portal, rejected, now() - timedelta(days=2))
    student.post(f"{rejected.url}/mend")
    portal.work()
    assert marks(instructor)["student"] == "9"


def test_a_teammate_mends_it_for_those_whom_it_was_for(portal, instructor, student):
    make_student(portal, "newcomer")
    assignment = assign(instructor, team_size="2")
    for who in ("student", "classmate"):
        move(instructor, assignment, who, "Red")
    rejected = upload(portal, student, FROM_WINDOWS)
    move(instructor, assignment, "student", "Blue")
    move(instructor, assignment, "newcomer", "Red")
    assert portal.visitor("newcomer").post(f"{rejected.url}/mend").status_code == 404
    portal.visitor("classmate").post(f"{rejected.url}/mend")
    portal.work()
    assert marks(instructor) == {"student": "10", "classmate": "10", "newcomer": ""}


def test_mends_at_once_take_no_more_than_the_last_attempt(either_portal):
    portal = either_portal
    instructor = either_portal.visitor("instructor")
    assignment = assign(instructor, team_size="2", attempt_limit="1")
    team = [portal.visitor(who) for who in ("student", "classmate")]
    for who in ("student", "classmate"):
        move(instructor, assignment, who, "Red")
    rejected = [upload(portal, who, FROM_WINDOWS) for who in team]
    presses = [
        lambda who=who, each=each: who.post(f"{each.url}/mend") for who in team for each in rejected
    ]
    assert at_once(presses) == [200, 200, 409, 409]
    assert portal.count(Submission) == 3


@pytest.mark.parametrize(
    ("terms", "reason"),
    [
        ({"attempt_limit": "1"}, "all attempts at this problem are used"),
        ({"cool_down_minutes": "10"}, "too near to that of #{later}"),
        ({"counts": "last"}, "#{later} came after this one"),
    ],
)
def test_a_later_attempt_stands_in_the_way(terms, reason, portal, instructor, student):
    assign(instructor, **terms)
    rejected = upload(portal, student, FROM_WINDOWS)
    later = upload(portal, student, WRONG)
    assert_refused(student, rejected, reason.format(later=later.id))


def test_an_upload_from_before_the_cool_down_is_mended_within_it(portal, instructor, student):
    assign(instructor, cool_down_minutes="10")
    rejected = upload(portal, student, FROM_WINDOWS)
    set_uploaded_at(portal, rejected, now() - timedelta(minutes=11))
    upload(portal, student, WRONG)
    assert mends(portal, student, rejected)


def test_after_closing_nobody_picks_among_rejected_uploads(portal, instructor, student):
    assign(instructor)
    rejected = student.hand_in("copy", FROM_WINDOWS)
    last = upload(portal, student, FROM_WINDOWS)
    let_days_pass(portal, 1)
    assert_refused(student, rejected, f"only the last one, #{last.id}")
    mended = submission_at(student.post(f"{last.url}/mend"))
    assert_refused(student, rejected, f"only the last one, #{mended.id}")


def test_the_last_is_not_swapped_once_its_result_may_be_known(portal, instructor, student):
    assign(instructor, counts="last", hidden_results="after_closing")
    wrong = student.hand_in("copy", WRONG)
    rejected = upload(portal, student, FROM_WINDOWS)
    assert BUTTON in student.get(rejected.url).text
    let_days_pass(portal, 1)
    assert_refused(student, rejected, f"can no longer replace #{wrong.id}")


def test_long_after_closing_it_takes_an_extension(portal, instructor, student):
    assignment = assign(instructor)
    rejected = upload(portal, student, FROM_WINDOWS)
    let_days_pass(portal, 4)
    instructor.post(assignment.item.regrade_url, which="all")
    portal.work()
    confirm_regrade(instructor, assignment)
    assert portal.last(Regrade).is_applied
    assert_refused(student, rejected, "The time for mending it ended")
    extend(instructor, assignment, portal.user_id("student"), in_days(1))
    assert mends(portal, student, rejected)


def test_a_solo_upload_is_no_extra_attempt_for_the_team_joined_later(portal, instructor, student):
    assignment = assign(instructor, team_size="2", students_form_teams="on", attempt_limit="1")
    classmate = portal.visitor("classmate")
    rejected = upload(portal, classmate, FROM_WINDOWS)
    student.post(assignment.own_team_url, action="create", name="Red")
    invite(student, assignment)
    classmate.post(assignment.own_team_url, action="accept", team=portal.team("Red").id)
    assert_refused(classmate, rejected, "has changed teams")


def test_mending_is_offered_only_when_it_is_enough_and_happens_once(portal):
    student = portal.visitor("student")
    first = student.hand_in("copy", FROM_WINDOWS)
    with_numpy = {k: v.replace(b"\n", b"\r\n") for k, v in copy_scripts("import numpy").items()}
    second = student.hand_in("copy", with_numpy)
    portal.work()
    assert "Mend and resubmit" not in student.get(second.url).text
    assert student.post(f"{second.url}/mend").status_code == 409
    assert portal.visitor("instructor").post(f"{first.url}/mend").status_code == 404
    paths = {student.post(f"{first.url}/mend").url.path for _ in range(2)}
    _, _, third = portal.submissions()
    assert paths == {third.url}
    portal.work()
    assert heading(student.get(third.url)) == "Accepted"
