"""Spark's work goes only to workers that have its Spark, its JDK and a Python that it runs on."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.db.grading import ProblemVersion
from core.db.lanes import lane_loads
from core.db.people import Course
from core.db.runtimes import Installed, NoRuntimeError, Runtime, choose_runtime
from core.db.work import Lane, WorkerBeat
from core.jobs.frameworks import FRAMEWORKS, SPARK
from portal.problems.bundled import add_bundled, addable_slugs
from tests.support.authoring import import_package
from tests.support.factories import make_course
from tests.support.problems import bundled
from tests.support.runtimes import EVERY_LANE
from worker.runtime import pinned_engine
from worker.runtime.dispatch import next_row
from worker.runtime.pinned_engine import installed_beside, with_new_frameworks
from worker.runtime.sweeper import beat

ENGINE = "spark-4.3.0-java-17"
SLUG = "spark-access-log"

workers = st.builds(
    WorkerBeat,
    engines=st.lists(st.sampled_from(["local", "java-17", ENGINE, "spark-4.3.0-java-21"])),
    pythons=st.lists(st.sampled_from(["3.9", "3.10", "3.11", "3.13", "3.15"]), min_size=1),
    slots=st.just(EVERY_LANE),
)


@pytest.fixture
def without_spark(monkeypatch):
    monkeypatch.setattr(pinned_engine, "find_spark", lambda cache: None)
    return monkeypatch


@given(st.lists(workers, max_size=3), st.sampled_from([9, 11, 12]))
def test_the_nearest_python_that_spark_runs_on_is_chosen_if_any_worker_has_one(workers, minor):
    with_spark = [each for each in workers if any("spark" in name for name in each.engines)]
    minors = {int(python[2:]) for each in with_spark for python in each.pythons}
    fitting = minors & set(range(max(minor, 11), 15))
    if not fitting:
        with pytest.raises(NoRuntimeError):
            choose_runtime(f"3.{minor}", workers, framework=SPARK)
        return
    chosen = choose_runtime(f"3.{minor}", workers, framework=SPARK)
    assert (chosen.framework, chosen.python) == (SPARK, f"3.{min(fitting)}")
    assert any(Installed.on(each).can_run(chosen) for each in workers)


@pytest.mark.parametrize(
    ("engine", "words"),
    [
        (ENGINE, "Spark 4.3.0 on Java 17 with Python 3.11"),
        ("spark", "Spark"),
        ("java-17", "Java 17 with Python 3.11"),
        ("java-21-hadoop-3.3.6", "Java 21 on Hadoop 3.3.6 with Python 3.11"),
        ("hadoop", "Python 3.11 on Hadoop"),
    ],
)
def test_a_stored_engine_is_put_into_words(engine, words):
    assert str(Runtime(engine, "3.11")) == words


def test_a_published_problem_waits_for_a_worker_with_spark(either_portal, without_spark):
    portal = either_portal
    services = portal.services
    course_id = make_course(portal, "Other").id
    with services.session.begin() as db:
        add_bundled(db, services.blobs, db.get_one(Course, course_id), SLUG)
    before = installed_beside("local")
    beat(services, "one", EVERY_LANE, before)
    portal.work()
    version = portal.last(ProblemVersion)
    assert (version.engine, version.state, version.faults) == ("spark", "queued", 0)
    with services.session() as db:
        assert lane_loads(db)[Lane.PUBLISHING].longest_wait == 0
    queues = portal.visitor("admin").get("/admin/queues").text
    assert "Needs Spark: run <code>mapgrade spark install</code>" in queues
    assert next_row(services, list(Lane), with_new_frameworks(before)) is None

    without_spark.undo()
    after = with_new_frameworks(before)
    assert next_row(services, list(Lane), after).id == version.id
    portal.change(ProblemVersion, {"id": version.id}, engine="spark-3.5.0-java-17")
    assert next_row(services, list(Lane), after) is None


def test_publishing_where_no_worker_has_spark_says_what_to_run(portal, instructor, without_spark):
    files = {name: path.read_bytes() for name, path in bundled(SLUG).files.items()}
    edit = import_package(instructor, files).url.path.removesuffix("/statement")
    beat(portal.services, "one", EVERY_LANE, installed_beside("hadoop"))
    page = instructor.post(f"{edit}/verify", action="publish")
    assert "No worker can run Spark programs" in page.text
    assert "mapgrade spark install" in page.text


def test_a_course_gets_the_bundled_spark_problems_only_where_there_is_spark(portal):
    def slugs(*expected):
        with portal.services.session() as db:
            return addable_slugs(db, db.get_one(Course, portal.course.id), expected)

    usual = slugs()
    assert SLUG not in usual
    assert "movielens-top-ten-java" in usual
    every = slugs(*FRAMEWORKS.values())
    assert every[: len(usual)] == usual
    assert SLUG in every
    beat(portal.services, "one", EVERY_LANE, Installed(["local", ENGINE], ["3.11"]))
    assert slugs() == every
