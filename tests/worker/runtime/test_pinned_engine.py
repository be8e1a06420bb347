"""A version records its engine and its Python, so its verdicts do not depend on the worker."""

import codecs

import pytest

from core.db.grading import ProblemVersion
from core.db.runtimes import Installed, NoRuntimeError, choose_runtime
from core.db.work import Lane, WorkerBeat, WorkState
from sandbox.runtimes.python import installed_pythons
from tests.support.assignments import assign
from tests.support.authoring import PACKAGE, import_package
from tests.support.pages import heading
from tests.support.problems import copy_scripts
from tests.support.runtimes import EVERY_LANE, pin
from tests.support.scripts import RIGHT, WRONG
from tests.support.visitor import submission_at
from worker.runtime.dispatch import next_row
from worker.runtime.pinned_engine import installed_beside
from worker.runtime.sweeper import beat

BOTH = ["hadoop", "local"]


def worker(engines, pythons, lanes=EVERY_LANE):
    return WorkerBeat(engines=engines, pythons=pythons, slots=dict.fromkeys(lanes, 1))


@pytest.mark.parametrize(
    ("workers", "chosen"),
    [
        ([worker(BOTH, ["3.9", "3.11", "3.12"])], ("hadoop", "3.11")),
        ([worker(["local"], ["3.11"]), worker(["local"], ["3.10"])], ("local", "3.10")),
        ([worker(["local"], ["3.10"]), worker(BOTH, ["3.11"])], ("hadoop", "3.11")),
        ([worker(BOTH, ["3.10"], [Lane.SAMPLE]), worker(["local"], ["3.11"])], ("local", "3.11")),
    ],
)
def test_the_best_runtime_that_every_lane_has_is_chosen(workers, chosen):
    assert choose_runtime("3.10", workers) == choose_runtime("3.10", workers[::-1]) == chosen


def test_an_older_python_is_never_chosen():
    with pytest.raises(NoRuntimeError, match=r"No worker has Python 3\.12 .* 3\.9 or 3\.11"):
        choose_runtime("3.12", [worker(BOTH, ["3.11", "3.9"])])


def test_a_worker_with_hadoop_grades_on_the_engine_that_was_recorded(portal, student, hadoop):
    portal.work()
    submission = student.hand_in("copy", RIGHT)
    portal.work(engine=hadoop)
    assert (portal.first(ProblemVersion).engine, portal.run_of(submission).engine) == (
        "local",
        "local",
    )


def test_scripts_run_on_the_recorded_python_under_every_schedule(portal, student):
    newest = installed_pythons()[-1]
    pin(portal, "local", newest)
    is_newest = f"import sys\nassert '%d.%d' % sys.version_info[:2] == '{newest}'"
    submission = student.hand_in("copy", copy_scripts(is_newest, is_newest))
    portal.work()
    assert portal.run_of(submission).verdict == "accepted"
    assert portal.run_of(submission).python.startswith(f"{newest}.")


def test_a_worker_leaves_what_it_cannot_run_to_one_that_can(either_portal, hadoop):
    portal = either_portal
    student = portal.visitor("student")
    beat(portal.services, "with Hadoop", EVERY_LANE, installed_beside("hadoop"))
    submission = student.hand_in("copy", WRONG)
    portal.work()
    run = portal.run_of(submission)
    assert (portal.first(ProblemVersion).engine, run.state, run.faults) == ("hadoop", "queued", 0)
    portal.work(Lane.SAMPLE, engine=hadoop)
    assert (portal.run_of(submission).verdict, portal.run_of(submission).engine) == (
        "wrong_answer",
        "hadoop",
    )
    assert next_row(portal.services, [Lane.DIAGNOSIS], installed_beside("local")) is None
    assert next_row(portal.services, [Lane.DIAGNOSIS], installed_beside("hadoop"))


def test_what_no_worker_can_run_is_named_and_the_admin_can_move_it(portal, student):
    admin = portal.visitor("admin")
    portal.work()
    pin(portal, "hadoop", "3.19")
    beat(portal.services, "one", EVERY_LANE, installed_beside("local"))
    queued = student.submit("copy", RIGHT)
    assert "No worker has Python 3.19 on Hadoop" in queued.text
    submission = submission_at(queued)
    assert "Needs Python 3.19 on Hadoop" in admin.get("/admin/queues").text
    portal.work()
    assert heading(student.get(submission.url)) == "Queued"

    unpinned = admin.post("/admin/queues/unpin", version=portal.first(ProblemVersion).id)
    assert (unpinned.status_code, unpinned.url.path) == (200, "/admin/queues")
    assert "Needs Python" not in unpinned.text
    portal.work()
    assert heading(student.get(submission.url)) == "Accepted"
    from_stale_tab = admin.post("/admin/queues/unpin", version=portal.first(ProblemVersion).id)
    assert from_stale_tab.status_code == 200
    assert portal.first(ProblemVersion).engine == "local"
    assert "Took version 1 of copy off Python 3.19 on Hadoop" in admin.get("/admin/audit").text


def test_a_run_that_no_worker_can_take_holds_up_no_regrade(portal, instructor, student):
    assignment = assign(instructor)
    submission = student.hand_in("copy", RIGHT)
    pin(portal, "hadoop", "3.19")
    portal.republish("copy", {})
    instructor.post(assignment.item.regrade_url, which="all")
    portal.work()
    assert [run.verdict for run in portal.runs_of(submission)] == [None, "accepted"]


@pytest.mark.parametrize("is_a_worker_up", [True, False])
def test_a_python_that_no_worker_has_gets_one_sentence_at_once(is_a_worker_up, portal, instructor):
    manifest = PACKAGE["problem.toml"].removeprefix(codecs.BOM_UTF8)
    files = PACKAGE | {"problem.toml": b'python = "3.19"\n' + manifest}
    import_package(instructor, files)
    edit = portal.course.editor_url("mine")
    if is_a_worker_up:
        beat(portal.services, "one", EVERY_LANE, Installed(BOTH, ["3.11"]))
    page = instructor.post(f"{edit}/verify", action="publish")
    if not is_a_worker_up:
        portal.work()
        assert portal.last(ProblemVersion).state is WorkState.FAILED
        page = instructor.get(edit)
    assert "No worker has Python 3.19 or newer" in page.text
    assert "Waiting for a worker" not in page.text
    assert "Traceback" not in page.text
