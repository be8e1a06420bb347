"""Other schedules are tried on one dataset, whatever datasets a problem has."""

import gzip
import random

import pytest

from core.results.report import Report
from tests.support.problems import COPY, COPY_STAGE, copy_problem, grade_with, grading_tools, script
from worker.grading.grade import grade

# Right only while a key's first value arrives last, as it does under the usual schedule.
LUCKY = {
    "mapper.py": script(COPY),
    "reducer.py": script(
        "import sys\nlast = dict(row.split()[:2] for row in sys.stdin)\nprint(last['MARKER'])"
    ),
}
SMALL = b"MARKER\t2\nMARKER\t1\n" + b"z\t0\t" + b"x" * 40 + b"\n"
LARGE = SMALL + b"".join(b"z\t0\t%s\n" % (b"x" * 1000) for _ in range(1100))
PACKED = gzip.compress(SMALL + b"z\t0\t%s\n" % random.Random(1).randbytes(300_000).hex().encode())
FILES = {"small.txt": SMALL, "large.txt": LARGE, "packed.gz": PACKED, "out.txt": "2\n"}


def problem_with(folder, *datasets):
    tables = COPY_STAGE
    for number, (file, kind) in enumerate(datasets):
        tables += f'[[dataset]]\nname = "d{number}"\ninput = "{file}"\nexpected = "out.txt"\n'
        tables += f"visible = {str(kind == 'visible').lower()}\n"
    return copy_problem(folder, "stop_at_first_failure = false", files=FILES, tables=tables)


@pytest.mark.parametrize("file", ["large.txt", "packed.gz"])
def test_a_lucky_pass_is_caught_on_the_only_visible_dataset_however_large(file, tmp_path, local):
    report = grade_with(problem_with(tmp_path, (file, "visible")), LUCKY, local)
    assert report.verdict == "wrong_answer"
    assert [hint.code for hint in report.hints] == ["value-order"]


def test_on_a_hidden_dataset_only_staff_learn_the_reason(tmp_path, local):
    report = grade_with(problem_with(tmp_path, ("small.txt", "hidden")), LUCKY, local)
    assert report.verdict == "wrong_answer"
    assert "descending order" in report.datasets[0].message
    assert (report.findings, report.details, report.diagnosable) == ((), None, None)
    assert "order" not in report.without_hidden_details().model_dump_json()


@pytest.mark.parametrize(
    ("datasets", "varied"),
    [
        ([("large.txt", "visible"), ("small.txt", "visible"), ("small.txt", "visible")], 1),
        ([("large.txt", "visible"), ("small.txt", "hidden")], 0),
        ([("large.txt", "hidden"), ("small.txt", "hidden")], 1),
    ],
)
def test_one_dataset_is_varied_and_a_resumed_run_varies_the_same(datasets, varied, tmp_path, local):
    problem = problem_with(tmp_path, *datasets)
    runner, data = grading_tools(problem, local, tmp_path / "cache")
    stored = []
    whole = grade(problem, LUCKY, runner, data, lambda _, so_far: stored.append(so_far))
    after_one = Report.model_validate_json(stored[1].model_dump_json())
    resumed = grade(problem, LUCKY, runner, data, so_far=after_one)
    for report in (whole, resumed):
        assert [d.name for d in report.datasets if d.verdict != "accepted"] == [f"d{varied}"]
    assert resumed.findings == whole.findings
