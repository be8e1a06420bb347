"""Leases: one worker holds a run, and lost or failed work is tried again."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from redis import Redis

from core.db.grading import Run
from core.db.work import Lane, WorkState
from core.queue import socket_path
from sandbox.errors import SandboxError
from tests.support.pages import heading
from tests.support.portal import open_portal
from tests.support.problems import copy_scripts
from worker.runtime.leases import RETRY_WAITS, LeaseLostError, holding
from worker.runtime.sweeper import sweep
from worker.tasks.grade_run import grade_run


@pytest.fixture
def submission(student):
    return student.hand_in("copy", copy_scripts())


@pytest.fixture
def services(portal, submission):
    """The services of a portal in which one submission waits."""
    return portal.services


def test_of_many_workers_one_claims_a_run(portal, submission):
    with ThreadPoolExecutor(8) as pool:
        leases = list(pool.map(lambda _: portal.claim(submission), range(8)))
    assert len(list(filter(None, leases))) == 1


def test_a_worker_that_comes_back_late_cannot_write(portal, services, submission):
    paused = portal.claim(submission)
    portal.make_due()
    sweep(services)
    portal.make_due()
    portal.work()
    with pytest.raises(LeaseLostError):
        paused.finish(verdict="wrong_answer")
    assert portal.run_of(submission).verdict == "accepted"


def test_a_long_run_keeps_its_lease(tmp_path, local):
    with open_portal(tmp_path, local, lease_seconds=2) as portal:
        submission = portal.visitor("student").hand_in("copy", copy_scripts())
        with holding(portal.claim(submission)):
            time.sleep(2.5)
            sweep(portal.services)
            assert portal.run_of(submission).state is WorkState.RUNNING
        assert portal.run_of(submission).faults == 0


def test_a_lost_message_is_sent_again_but_a_long_queue_is_left_alone(portal, services, submission):
    portal.make_due()
    sweep(services)
    assert services.queue.length(Lane.SAMPLE) == 1
    with Redis(unix_socket_path=socket_path(services.settings.sockets)) as broker:
        broker.delete(Lane.SAMPLE)
    sweep(services)
    assert services.queue.length(Lane.SAMPLE) == 1
    assert portal.run_of(submission).faults == 0


def test_our_fault_is_retried_and_then_owned_and_can_be_graded_again(portal, services, submission):
    def broken_engine():
        raise SandboxError("MARKER went wrong")

    student = portal.visitor("student")
    for _ in range(len(RETRY_WAITS) + 1):
        assert heading(student.get(submission.url)) == "Queued"
        portal.make_due()
        grade_run(portal.claim(submission), broken_engine)
    page = student.get(submission.url)
    assert heading(page) == "System error"
    assert "MARKER" not in page.text
    assert "MARKER went wrong" in portal.visitor("instructor").get(submission.url).text

    student.post(f"{submission.url}/retry")
    student.post(f"{submission.url}/retry")
    portal.work()
    assert heading(student.get(submission.url)) == "Accepted"
    assert portal.count(Run) == 2
