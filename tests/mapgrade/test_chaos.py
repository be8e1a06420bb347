"""The short form of `benchmarks.chaos`."""

from contextlib import ExitStack

import pytest

from benchmarks.chaos import LEASE, Work, outcomes, solutions
from benchmarks.class_work import EXERCISES
from core.results.report import Verdict
from tests.support.postgres import running_postgres
from tests.support.problems import grade_with
from tests.support.rig import problem_in, running
from tests.support.slow import slow


@pytest.mark.parametrize(
    ("database", "engine", "kills"),
    [
        ("sqlite", "hadoop", "jailed java worker redis portal"),
        ("postgresql", "local", "connections everything"),
        pytest.param("postgresql", "local", "postgres jailed postgres", marks=slow),
    ],
)
def test_kills_change_no_verdict(database, engine, kills, local, request, tmp_path):
    problem = problem_in(tmp_path)
    scripts = solutions(problem, 8)
    calm = [grade_with(problem, each, local).verdict for each in scripts]
    assert len(set(calm)) > 1
    work = [Work(each) for each in scripts]
    with ExitStack() as stack:
        url = None
        if "postgres" in kills:  # not the server that other tests share
            url = stack.enter_context(running_postgres())()
        elif database == "postgresql":
            url = request.getfixturevalue("postgres")()
        rig = stack.enter_context(
            running(tmp_path, problem, len(scripts), url, engine=engine, slots="1", **LEASE)
        )
        assert [each.verdict for each in outcomes(rig, work, kills.split())] == calm


@slow
@pytest.mark.parametrize(
    ("kind", "kills"),
    [
        ("mrjob", "jailed worker"),
        ("java", "program-jvm spare"),
        ("spark", "spark-python spark-jvm"),
    ],
)
def test_a_right_program_and_its_tryout_outlast_their_kinds_kills(kind, kills, tmp_path):
    exercise = EXERCISES[kind]
    work = [Work(exercise.files(Verdict.ACCEPTED, n), is_tried=n == 0) for n in range(3)]
    with running(tmp_path, exercise.without_large_data(tmp_path), len(work), **LEASE) as rig:
        found = outcomes(rig, work, kills.split(), [kind])
    assert [each.verdict for each in found] == [Verdict.ACCEPTED] * len(work)
    stopped, output = found[0].tryout
    assert stopped is None
    assert output
