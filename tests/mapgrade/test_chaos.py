"""The short form of `benchmarks.chaos`."""

from collections import Counter
from contextlib import ExitStack

import pytest

from benchmarks.chaos import LEASE, class_work, graded_amid
from benchmarks.chaos_class import STUDENTS, Result
from tests.support.postgres import running_postgres
from tests.support.problems import grade_with
from tests.support.rig import running
from tests.support.slow import slow


@pytest.mark.parametrize(
    ("database", "engine", "kills"),
    [
        ("sqlite", "hadoop", "script streaming-jvm slot redis web-server"),
        ("postgresql", "local", "connections everything"),
        pytest.param("postgresql", "local", "postgres script postgres", marks=slow),
    ],
)
def test_kills_change_no_verdict(database, engine, kills, local, request, tmp_path):
    (problem,), work = class_work(tmp_path, ["streaming"])
    work = [each._replace(is_tried=False) for each in work]
    calm = [Result.of(grade_with(problem, each.files, local)) for each in work]
    assert len({each.verdict for each in calm}) > 1
    with ExitStack() as stack:
        url = None
        if "postgres" in kills:  # not the server that other tests share
            url = stack.enter_context(running_postgres())()
        elif database == "postgresql":
            url = request.getfixturevalue("postgres")()
        rig = stack.enter_context(
            running(tmp_path, problem, STUDENTS, url, engine=engine, slots="1", **LEASE)
        )
        graded, killed = graded_amid(rig, work, {"streaming": kills.split()})
    assert killed >= Counter(kills.split())
    assert [each.result for each in graded] == [calm[work.index(each.work)] for each in graded]
