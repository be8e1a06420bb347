"""The short form of `benchmarks.chaos`."""

import pytest

from benchmarks.chaos import LEASE, Work, outcomes, solutions
from tests.support.problems import grade_with
from tests.support.rig import problem_in, running


@pytest.mark.parametrize(
    ("database", "engine", "kills"),
    [
        ("sqlite", "hadoop", "script java worker redis portal"),
        ("postgresql", "local", "connections everything"),
    ],
)
def test_kills_change_no_verdict(database, engine, kills, local, request, tmp_path):
    problem = problem_in(tmp_path)
    scripts = solutions(problem, 8)
    calm = [grade_with(problem, each, local).verdict for each in scripts]
    assert len(set(calm)) > 1
    work = [Work(each) for each in scripts]
    url = request.getfixturevalue("postgres")() if database == "postgresql" else None
    with running(tmp_path, problem, len(scripts), url, engine=engine, slots="1", **LEASE) as rig:
        assert [each.verdict for each in outcomes(rig, work, kills.split())] == calm
