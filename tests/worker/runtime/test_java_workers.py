"""Java work goes only to workers that have its JDK and Hadoop's jars."""

import pytest

from core.db.grading import ProblemVersion
from core.db.lanes import lane_loads
from core.db.runtimes import Installed, NoFrameworkError, Runtime, choose_runtime
from core.db.work import Lane, WorkerBeat
from core.jobs.frameworks import JAVA
from problems.loader import load_folder
from tests.support.authoring import import_package
from tests.support.factories import make_problem
from tests.support.java_with_library import problem_files
from tests.support.problems import write_files
from tests.support.runtimes import EVERY_LANE
from tests.support.scripts import RIGHT
from tests.support.visitor import submission_at
from worker.runtime import pinned_engine
from worker.runtime.dispatch import next_row
from worker.runtime.pinned_engine import installed_beside
from worker.runtime.sweeper import beat

HELLO = {
    "Hello.java": b"""class Hello {
    public static void main(String[] args) { System.out.println("hello"); }
}
"""
}
FILES = problem_files(libraries="[]")


def worker(*engines):
    return WorkerBeat(engines=engines, pythons=["3.10"], slots=EVERY_LANE)


@pytest.mark.parametrize(
    ("workers", "engine"),
    [
        ([worker("hadoop", "local"), worker("local", "java-17")], "java-17"),
        ([worker("java-17"), worker("java-21"), worker("java-11")], "java-21"),
        ([worker("java-21-hadoop-3.3.6"), worker("java-17")], "java-17"),
    ],
)
def test_the_best_java_is_chosen_whatever_the_streaming_engine(workers, engine):
    for order in (workers, workers[::-1]):
        assert choose_runtime("3.10", order, framework=JAVA).engine == engine


def test_java_and_streaming_never_stand_in_for_each_other():
    assert choose_runtime("3.10", [worker("java-17", "local")]).engine == "local"
    with pytest.raises(NoFrameworkError):
        choose_runtime("3.10", [worker("hadoop", "local")], framework=JAVA)
    assert not Installed(["java-21"], ["3.10"]).can_run(Runtime("java-17", "3.10"))


def test_a_published_problem_waits_for_the_first_worker_with_java(
    either_portal, tmp_path, monkeypatch
):
    portal = either_portal
    student = portal.visitor("student")
    make_problem(portal, "greet", load_folder(write_files(tmp_path / "greet", FILES)))
    beat(portal.services, "one", EVERY_LANE, installed_beside("local", frameworks=[]))
    java = student.hand_in("greet", HELLO)
    streaming = student.hand_in("copy", RIGHT)
    with monkeypatch.context() as without_java:
        without_java.setattr(pinned_engine, "find_java", lambda cache: None)
        portal.work()
    assert portal.run_of(streaming).verdict == "accepted"
    for row in (portal.run_of(java), portal.last(ProblemVersion)):
        assert (row.state, row.faults) == ("queued", 0)
    assert student.get("/healthz").status_code == 200
    waiting = student.get(java.url).text
    assert "No worker has Java" in waiting
    assert "tells an admin how to install it" in waiting
    queues = portal.visitor("admin").get("/admin/queues").text
    assert "Needs Java: run <code>mapgrade hadoop install</code>" in queues
    assert ">Move<" not in queues
    with portal.services.session() as db:
        loads = lane_loads(db)
    assert (loads[Lane.PUBLISHING].waiting, loads[Lane.PUBLISHING].longest_wait) == (1, 0)
    assert loads[Lane.SAMPLE].longest_wait > 0  # a student who waits does count

    portal.work()
    assert portal.run_of(java).verdict == "accepted"
    assert portal.last(ProblemVersion).engine.startswith("java-")
    queued = submission_at(student.submit("greet", {"Hello.java": HELLO["Hello.java"] + b"\n"}))
    assert next_row(portal.services, list(Lane), Installed(["java-9", "hadoop"], ["3.10"])) is None
    assert portal.run_of(queued).state == "queued"


@pytest.mark.parametrize("is_a_worker_up", [True, False])
def test_publishing_where_no_worker_has_java_says_what_to_run(
    is_a_worker_up, portal, instructor, monkeypatch
):
    monkeypatch.setattr(pinned_engine, "find_java", lambda cache: None)
    import_package(instructor, FILES)
    edit = portal.course.editor_url("greet")
    if is_a_worker_up:
        beat(portal.services, "one", EVERY_LANE, installed_beside("hadoop"))
    page = instructor.post(f"{edit}/verify", action="publish")
    if not is_a_worker_up:
        portal.work()
        page = instructor.get(edit)
    assert "No worker can run Java programs" in page.text
    assert "mapgrade hadoop install" in page.text
