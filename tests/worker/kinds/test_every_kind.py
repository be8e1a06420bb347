"""What holds for every kind of job. The toy kind proves that grading knows only a `Runner`."""

from dataclasses import dataclass
from pathlib import Path

import pytest

from core.results.report import Verdict
from problems.kinds.table import MANIFESTS
from problems.loader import load_folder
from sandbox.streaming.engine import Engine
from tests.support.kind_samples import HIDDEN_MARKER, KIND_SAMPLES, LARGE_ROWS, KindSample
from tests.support.problems import diagnosed, faults_of, grade_with, write_files
from tests.support.slow import slow
from tests.support.toy_kind.table_entries import add_toy_kind
from worker.kinds.table import RUNNERS

_SCRIPTS = ["streaming", "filter"]
_SLOW_MRJOB = pytest.param("mrjob", marks=slow)  # it runs and explains as streaming does
_SLOW_SPARK = pytest.param("spark", marks=slow)  # each submission costs it a JVM
every_kind = pytest.mark.parametrize("kind", KIND_SAMPLES, indirect=True)
in_python = pytest.mark.parametrize("kind", [*_SCRIPTS, _SLOW_MRJOB, _SLOW_SPARK], indirect=True)
with_spark_only_if_slow = pytest.mark.parametrize(
    "kind", [*_SCRIPTS, "java", "mrjob", _SLOW_SPARK], indirect=True
)
with_jvms_only_if_slow = pytest.mark.parametrize(
    "kind", [*_SCRIPTS, pytest.param("java", marks=slow), _SLOW_MRJOB, _SLOW_SPARK], indirect=True
)


@dataclass(frozen=True)
class Kind:
    sample: KindSample
    folder: Path
    engine: Engine

    def problem(self, settings="", files=None):
        all_files = self.sample.problem_files(settings) | (files or {})
        return load_folder(write_files(self.folder, all_files))


@pytest.fixture
def kind(request, monkeypatch, tmp_path, local):
    add_toy_kind(monkeypatch)
    return Kind(KIND_SAMPLES[request.param], tmp_path, local)


def test_every_kind_is_in_both_tables_and_has_a_sample(monkeypatch):
    add_toy_kind(monkeypatch)
    assert set(MANIFESTS) == set(RUNNERS) == set(KIND_SAMPLES)


@with_spark_only_if_slow
def test_a_sound_problem_verifies(kind):
    wrong = kind.sample.changed("keys alone")
    filed = {f"solutions/wrong_answer/keys/{name}": code for name, code in wrong.items()}
    assert faults_of(kind.problem(files=filed), kind.engine) == []


@with_jvms_only_if_slow
def test_verifying_finds_a_misfiled_solution(kind):
    right = kind.sample.solution()
    filed = {f"solutions/wrong_answer/right/{name}": code for name, code in right.items()}
    (fault,) = faults_of(kind.problem(files=filed), kind.engine)
    assert "is filed under `wrong_answer` but is accepted" in fault


@in_python
def test_verifying_finds_a_rounding_tie(kind):
    rounds = kind.sample.solution(printed="key + ' ' + str(round(int(number) / 8, 2))")
    files = {f"solutions/accepted/reference/{name}": code for name, code in rounds.items()}
    faults = faults_of(kind.problem(files=files), kind.engine)
    assert any("sample: the value for `plum` sits on a rounding tie" in each for each in faults)


@pytest.mark.parametrize(
    ("change", "verdict"),
    [
        ("none", Verdict.ACCEPTED),
        ("unknown import", Verdict.REJECTED),
        ("keys alone", Verdict.WRONG_ANSWER),
        ("division by zero", Verdict.RUNTIME_ERROR),
        ("child process", Verdict.RUNTIME_ERROR),
        ("socket", Verdict.RUNTIME_ERROR),
        ("endless loop", Verdict.TIME_LIMIT),
        ("huge array", Verdict.MEMORY_LIMIT),
        ("endless printing", Verdict.OUTPUT_LIMIT),
    ],
)
@with_spark_only_if_slow
def test_each_verdict(kind, change, verdict):
    if kind.sample.changes[change] is None:
        pytest.skip("this kind allows that")
    problem = kind.problem(kind.sample.tight_limits)
    assert grade_with(problem, kind.sample.changed(change), kind.engine).verdict is verdict


@every_kind
def test_a_missing_script_is_named(kind):
    files = kind.sample.lacking_its_script()
    (finding,) = grade_with(kind.problem(), files, kind.engine).findings
    assert (finding.code, finding.file) == kind.sample.without_script


@with_spark_only_if_slow
def test_a_crash_is_placed_in_the_module_that_raised_it(kind):
    files = kind.sample.changed("crash in the module")
    failure = grade_with(kind.problem(), files, kind.engine).datasets[0].failure
    assert (failure.script, failure.line) == kind.sample.module


@with_jvms_only_if_slow
@pytest.mark.parametrize("code", ["separator", "number-format", "extra-output"])
def test_a_common_mistake_is_explained(kind, code):
    report = diagnosed(kind.problem(), kind.sample.changed(code), kind.engine)
    assert [hint.code for hint in report.hints] == [code]


@in_python
def test_a_crash_that_the_language_knows_is_explained(kind):
    report = diagnosed(kind.problem(), kind.sample.solution("xrange(3)"), kind.engine)
    assert [hint.code for hint in report.hints] == ["python-2"]


@with_jvms_only_if_slow
def test_a_large_input_is_shrunk_to_the_row_that_goes_wrong(kind):
    rows = "".join(f"key{number}\t{number}\n" for number in range(LARGE_ROWS))
    files = kind.sample.changed("one row lost")
    report = diagnosed(kind.problem(files={"sample.txt": rows}), files, kind.engine)
    assert report.counterexample.inputs["input"].text.split() == ["key777", "777"]


@pytest.mark.parametrize("leak", ["leak by printing", "leak by crashing", "leak by exiting"])
@with_spark_only_if_slow
def test_hidden_data_reaches_no_student(kind, leak):
    assert_hidden(diagnosed(kind.problem(), kind.sample.changed(leak), kind.engine))


@pytest.mark.parametrize("kind", ["spark"], indirect=True)
def test_spark_passes_a_sample_and_keeps_a_hidden_crash_to_itself(kind):
    """The heart of the contract, in the one grading that the usual run has time for."""
    report = diagnosed(kind.problem(), kind.sample.changed("leak by crashing"), kind.engine)
    assert [each.verdict for each in report.datasets] == [Verdict.ACCEPTED, Verdict.RUNTIME_ERROR]
    assert report.details.flow.jobs[0].stages[0].written.records == 3
    assert_hidden(report)


def assert_hidden(report):
    assert HIDDEN_MARKER in report.model_dump_json()
    assert HIDDEN_MARKER not in report.without_hidden_details().model_dump_json()
    assert HIDDEN_MARKER not in report.details.model_dump_json()
