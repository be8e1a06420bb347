import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from redis import Redis

from core.db.grading import Run
from core.db.work import Lane
from core.queue import socket_path
from sandbox.errors import SandboxError
from tests.support.portal import open_portal
from tests.support.problems import copy_scripts
from tests.support.server import heading
from worker.runtime.leases import RETRY_WAITS, LeaseLostError, claim, holding
from worker.runtime.sweeper import sweep
from worker.tasks.grade_run import grade_run


@pytest.fixture
def services(portal):
    portal.visitor("student").submit("copy", copy_scripts())
    return portal.services


def test_of_many_workers_one_claims_a_run(services):
    with ThreadPoolExecutor(8) as pool:
        leases = list(pool.map(lambda _: claim(services, Run, 1, Lane.SAMPLE), range(8)))
    assert len(list(filter(None, leases))) == 1


def test_a_worker_that_comes_back_late_cannot_write(portal, services):
    paused = claim(services, Run, 1, Lane.SAMPLE)
    portal.make_due()
    sweep(services)
    portal.make_due()
    portal.work()
    with pytest.raises(LeaseLostError):
        paused.finish(verdict="wrong_answer")
    assert portal.get(Run, 1).verdict == "accepted"


def test_a_long_run_keeps_its_lease(tmp_path, local):
    with open_portal(tmp_path, local, lease_seconds=2) as portal:
        portal.visitor("student").submit("copy", copy_scripts())
        with holding(claim(portal.services, Run, 1, Lane.SAMPLE)):
            time.sleep(2.5)
            sweep(portal.services)
        assert portal.get(Run, 1).faults == 0


def test_a_lost_message_is_sent_again_but_a_long_queue_is_left_alone(portal, services):
    portal.make_due()
    sweep(services)
    assert services.queue.length(Lane.SAMPLE) == 1
    with Redis(unix_socket_path=socket_path(services.settings.sockets)) as broker:
        broker.delete(Lane.SAMPLE)
    sweep(services)
    assert services.queue.length(Lane.SAMPLE) == 1
    assert portal.get(Run, 1).faults == 0


def test_our_fault_is_retried_and_then_owned_and_can_be_graded_again(portal, services):
    def broken_engine():
        raise SandboxError("MARKER went wrong")

    student = portal.visitor("student")
    for _ in range(len(RETRY_WAITS) + 1):
        assert heading(student.get("/submissions/1")) == "Queued"
        portal.make_due()
        grade_run(claim(services, Run, 1, Lane.SAMPLE), broken_engine)
    page = student.get("/submissions/1")
    assert heading(page) == "System error"
    assert "MARKER" not in page.text
    assert "MARKER went wrong" in portal.visitor("instructor").get("/submissions/1").text

    student.post("/submissions/1/retry")
    student.post("/submissions/1/retry")
    portal.work()
    assert heading(student.get("/submissions/1")) == "Accepted"
    assert portal.get(Run, 3) is None
