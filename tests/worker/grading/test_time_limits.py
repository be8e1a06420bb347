"""A small dataset's time limit is scaled from the reference's time, unless it sets its own."""

import io
import zipfile

import pytest

from core.db.grading import ProblemVersion
from core.db.work import Lane, WorkState
from problems.loader import load_folder
from tests.support.factories import make_problem
from tests.support.problems import (
    COPY_STAGE,
    HIDDEN,
    SAMPLE,
    copy_problem,
    copy_scripts,
    faults_of,
    filed,
    grade_with,
    reference,
)
from worker.grading import time_limits
from worker.grading.datasets import DatasetMaker
from worker.grading.time_limits import least_seconds, scaled_seconds
from worker.kinds.table import runner_for, runner_type

LOOP = copy_scripts(mapper="while True: pass")
LARGE = {"secret.txt": "row\n" * 300_000}


@pytest.mark.parametrize(
    ("reference_seconds", "limit"), [(0.02, 10), (1, 10), (1.1, 20), (3, 40), (5, None)]
)
def test_a_limit_is_ten_times_the_references_time_in_coarse_steps(reference_seconds, limit):
    assert scaled_seconds(reference_seconds, least=10, most=60) == limit


def test_the_floor_covers_a_jvms_start_and_heavy_imports(tmp_path):
    plain = copy_problem(tmp_path).manifest
    kinds = ("streaming", "mrjob", "java", "spark")
    assert [least_seconds(plain, runner_type(kind)) for kind in kinds] == [10, 10, 40, 90]
    with_pandas = plain.model_copy(update={"packages": ("pandas",)})
    assert least_seconds(with_pandas, runner_type("streaming")) == 20


def test_only_a_small_dataset_with_a_reference_and_no_limit_of_its_own_is_scaled(tmp_path, local):
    def limits(name, files, tables):
        problem = copy_problem(tmp_path / name, files=files, tables=COPY_STAGE + tables)
        runner = runner_for(problem.manifest, local)
        data = DatasetMaker(problem, runner, tmp_path / "cache", scales_limits=True)
        return [data(each).cpu_seconds for each in problem.manifest.dataset]

    assert limits("usual", reference() | LARGE, SAMPLE + HIDDEN) == [10, None]
    assert limits("own", reference(), SAMPLE + "cpu_seconds = 30") == [None]
    assert limits("unsolved", {}, SAMPLE) == [None]
    assert limits("broken", reference("raise ValueError"), SAMPLE) == [None]


def test_a_datasets_own_limit_holds_in_grading_and_verifying(tmp_path, local):
    tables = COPY_STAGE + SAMPLE + "cpu_seconds = 0.7"
    problem = copy_problem(
        tmp_path, files=reference() | filed("time_limit/loop", LOOP), tables=tables
    )
    assert "more than 0.7 s of CPU" in grade_with(problem, LOOP, local).datasets[0].failure.message
    assert faults_of(problem, local) == []


def test_the_page_the_verdict_and_a_students_copy_name_the_stored_limit(
    portal, student, tmp_path, monkeypatch
):
    handle = make_problem(portal, "new", copy_problem(tmp_path / "new", files=reference()))
    portal.work(Lane.PUBLISHING)
    version = portal.last(ProblemVersion)
    assert version.datasets["sample"]["cpu_seconds"] == 10
    assert "The CPU time is 10 s on <code>sample</code>." in student.get(handle.url).text

    # Grading goes by what is stored, and measures nothing. A lower limit makes this test quick.
    monkeypatch.setattr(time_limits, "FLOOR_SECONDS", 50)
    stored = {"sample": version.datasets["sample"] | {"cpu_seconds": 0.3}}
    portal.change(ProblemVersion, {"id": version.id}, datasets=stored)
    submission = student.hand_in("new", LOOP)
    portal.work()
    assert "more than 0.3 s of CPU time" in student.get(submission.url).text

    copy = zipfile.ZipFile(io.BytesIO(student.get(f"{handle.url}/package").content))
    copy.extractall(tmp_path / "copy of it")
    folder = next((tmp_path / "copy of it").rglob("problem.toml")).parent
    report = grade_with(load_folder(folder), LOOP, portal.engine)
    assert "more than 0.3 s of CPU time" in report.datasets[0].failure.message


def test_a_version_that_was_stored_without_a_limit_never_gets_one(portal, student, tmp_path):
    handle = make_problem(portal, "old", copy_problem(tmp_path / "old", files=reference()))
    portal.work(Lane.PUBLISHING)
    version = portal.last(ProblemVersion)
    del version.datasets["sample"]["cpu_seconds"]
    again = {"datasets": version.datasets, "state": WorkState.QUEUED}
    portal.change(ProblemVersion, {"id": version.id}, **again)
    portal.work(Lane.PUBLISHING)
    made_again = portal.last(ProblemVersion)
    assert (made_again.state, made_again.datasets) == (WorkState.DONE, version.datasets)
    assert "The CPU time is" not in student.get(handle.url).text
