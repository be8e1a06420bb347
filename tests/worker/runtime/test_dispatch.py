"""The order in which slots take runs, and how an admin pauses and retries them."""

import re

import pytest

from core.db.grading import ProblemVersion, Run
from core.db.people import Course
from core.db.work import Lane
from portal.problems.bundled import add_bundled
from tests.support.api import api_of
from tests.support.assignments import assign
from tests.support.pages import heading
from tests.support.scripts import RIGHT, WRONG
from tests.support.visitor import submission_at
from worker.runtime.dispatch import next_row
from worker.runtime.leases import claim
from worker.runtime.pinned_engine import installed_here
from worker.runtime.sweeper import beat

BIG = b"row\n" * 300_000


def turns(portal, *lanes):
    """The ids of the runs, in the order in which slots would take them."""
    order = []
    while row := next_row(portal.services, lanes):
        claim(portal.services, *row).finish()
        order.append(row[1])
    return order


def place_of(visitor, submission):
    return int(re.search(r"Place (\d+)", visitor.get(submission.url).text)[1])


def test_students_take_turns_and_are_told_their_true_place(either_portal):
    portal = either_portal
    visitors = [portal.visitor(who) for who in ("student", "classmate", "assistant")]
    senders = [visitors[n] for n in (0, 0, 0, 1, 1, 2)]
    sent = {sender.hand_in("copy", RIGHT): sender for sender in senders}
    run_ids = [portal.run_of(each).id for each in sent]
    places = {place_of(sender, each): portal.run_of(each).id for each, sender in sent.items()}
    order = turns(portal, Lane.SAMPLE)
    assert order == [run_ids[at] for at in (0, 3, 5, 1, 4, 2)]
    assert [places[place] for place in sorted(places)] == order


def test_an_instructors_version_goes_before_the_bundled_ones(portal):
    services = portal.services
    with services.session.begin() as db:
        course = db.get_one(Course, portal.course.id)
        versions = [
            add_bundled(db, services.blobs, course, slug) for slug in ("pagerank", "strike-rate")
        ]
    earlier, later = (each.id for each in versions)
    portal.change(ProblemVersion, {"id": later}, is_bundled=False)
    order = turns(portal, Lane.PUBLISHING)
    assert order.index(later) < order.index(earlier)


def test_a_newcomer_goes_before_whoever_holds_or_just_held_a_slot(either_portal):
    portal = either_portal
    student, classmate = portal.visitor("student"), portal.visitor("classmate")
    running, *waiting = (student.hand_in("copy", RIGHT) for _ in range(3))
    lease = portal.claim(running)
    newcomers = classmate.hand_in("copy", RIGHT)
    assert (next_row(portal.services, [Lane.SAMPLE]).id, place_of(classmate, newcomers)) == (
        portal.run_of(newcomers).id,
        1,
    )
    lease.finish()
    assert turns(portal, Lane.SAMPLE) == [portal.run_of(each).id for each in (newcomers, *waiting)]


def test_a_row_that_has_changed_lanes_is_not_claimed_for_the_old_one(portal, student):
    submission = student.hand_in("copy", RIGHT)
    portal.claim(submission).release(lane=Lane.LARGE)
    assert portal.claim(submission) is None
    assert portal.claim(submission, Lane.LARGE)


def test_a_wait_is_estimated_from_recent_runs(portal, student):
    first = student.hand_in("copy", RIGHT)
    portal.work()
    queued = student.submit("copy", WRONG)
    assert "Grading is stopped" in queued.text
    second = submission_at(queued)
    beat(portal.services, "one", {Lane.SAMPLE: 2}, installed_here(portal.services.settings))
    status = api_of(portal, "student")[0].get(second.api_url).json()
    assert (status["place"], status["wait_seconds"]) == (
        1,
        portal.run_of(first).visible_seconds / 2,
    )


def test_a_large_dataset_waits_in_its_own_lane_and_a_regrade_behind_that(
    portal, instructor, student
):
    portal.republish("copy", {"secret.txt": BIG})
    assignment = assign(instructor)
    submission = student.hand_in("copy", RIGHT)
    instructor.post(assignment.item.regrade_url, which="all")
    portal.work(Lane.SAMPLE, Lane.REGRADE)
    assert [(run.lane, run.passed) for run in portal.runs_of(submission)] == [
        (Lane.LARGE, "sample"),
        (Lane.REGRADE, ""),
    ]
    page = student.get(submission.url).text
    assert "Place 1 in the queue for longer runs" in page
    assert "See the data flow" not in page
    portal.work(Lane.LARGE)
    page = student.get(submission.url)
    assert heading(page) == "Accepted"
    assert "See the data flow" in page.text
    assert portal.run_of(submission).passed == "sample hidden"
    regrades = portal.ids(Run, is_current=False)
    assert regrades
    assert turns(portal, Lane.REGRADE) == regrades


@pytest.mark.parametrize("only", ["", "grade {run_id}"])
def test_an_admin_pauses_a_lane_and_retries_a_fault(only, portal, student):
    admin = portal.visitor("admin")
    submission = student.hand_in("copy", RIGHT)
    portal.give_up(submission)
    assert f"Grading submission {submission.id} by student" in admin.get("/admin/queues").text
    admin.post("/admin/queues/pause", lane="sample", action="pause")
    admin.post("/admin/queues/retry", only=only.format(run_id=portal.run_of(submission).id))
    portal.work()
    assert heading(student.get(submission.url)) == "Queued"
    admin.post("/admin/queues/pause", lane="sample", action="resume")
    portal.work()
    assert heading(student.get(submission.url)) == "Accepted"
    assert "Nothing has failed" in admin.get("/admin/queues").text


def test_an_admins_retry_gives_nobody_an_extra_attempt(portal, instructor, student):
    assign(instructor, attempt_limit="1")
    submission = student.hand_in("copy", RIGHT)
    portal.give_up(submission)
    student.hand_in("copy", WRONG)
    assert (
        f"not submission {submission.id}"
        in portal.visitor("admin").post("/admin/queues/retry").text
    )
    assert portal.run_of(submission).verdict == "system_error"
