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
from tests.support.toy_kind.table_entries import add_toy_kind
from worker.kinds.table import RUNNERS


@dataclass(frozen=True)
class Kind:
    sample: KindSample
    folder: Path
    engine: Engine

    def problem(self, settings="", files=None):
        all_files = self.sample.problem_files(settings) | (files or {})
        return load_folder(write_files(self.folder, all_files))


@pytest.fixture(params=KIND_SAMPLES)
def kind(request, monkeypatch, tmp_path, local):
    add_toy_kind(monkeypatch)
    return Kind(KIND_SAMPLES[request.param], tmp_path, local)


def test_every_kind_is_in_both_tables_and_has_a_sample(monkeypatch):
    add_toy_kind(monkeypatch)
    assert set(MANIFESTS) == set(RUNNERS) == set(KIND_SAMPLES)


def test_a_sound_problem_verifies(kind):
    wrong = kind.sample.solution(printed="key")
    filed = {f"solutions/wrong_answer/keys/{name}": code for name, code in wrong.items()}
    assert faults_of(kind.problem(files=filed), kind.engine) == []


def test_verifying_finds_a_misfiled_solution(kind):
    right = kind.sample.solution()
    filed = {f"solutions/wrong_answer/right/{name}": code for name, code in right.items()}
    (fault,) = faults_of(kind.problem(files=filed), kind.engine)
    assert "is filed under `wrong_answer` but is accepted" in fault


def test_verifying_finds_a_rounding_tie(kind):
    rounds = kind.sample.solution(printed="key, round(int(number) / 8, 2)")
    files = {f"solutions/accepted/reference/{name}": code for name, code in rounds.items()}
    faults = faults_of(kind.problem(files=files), kind.engine)
    assert any("sample: the value for `plum` sits on a rounding tie" in each for each in faults)


@pytest.mark.parametrize(
    ("change", "verdict"),
    [
        ({}, Verdict.ACCEPTED),
        ({"start": "import numpy"}, Verdict.REJECTED),
        ({"printed": "key"}, Verdict.WRONG_ANSWER),
        ({"for_each_row": "1 / 0"}, Verdict.RUNTIME_ERROR),
        ({"for_each_row": "import os; os.fork()"}, Verdict.RUNTIME_ERROR),
        ({"start": "import socket; socket.socket()"}, Verdict.RUNTIME_ERROR),
        ({"start": "while True: pass"}, Verdict.TIME_LIMIT),
        ({"start": "big = bytearray(1 << 30)"}, Verdict.MEMORY_LIMIT),
        ({"start": "while True: print('x' * 1000)"}, Verdict.OUTPUT_LIMIT),
    ],
)
def test_each_verdict(kind, change, verdict):
    problem = kind.problem("limits = { cpu_seconds = 1, output_mb = 1 }")
    assert grade_with(problem, kind.sample.solution(**change), kind.engine).verdict is verdict


def test_a_missing_script_is_named(kind):
    files = kind.sample.solution()
    del files[kind.sample.script_name]
    (finding,) = grade_with(kind.problem(), files, kind.engine).findings
    assert (finding.code, finding.file) == ("missing-file", kind.sample.script_name)


def test_a_crash_is_placed_in_the_module_that_raised_it(kind):
    files = kind.sample.solution(for_each_row="double(key)")
    failure = grade_with(kind.problem(), files, kind.engine).datasets[0].failure
    assert (failure.script, failure.line) == ("lib/arithmetic.py", 2)


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"printed": "f'{key}: {double(number)}'"}, "separator"),
        ({"printed": "f'{key}\\t{double(number):.1f}'"}, "number-format"),
        ({"for_each_row": "print('DEBUG: read a row')"}, "extra-output"),
        ({"for_each_row": "xrange(3)"}, "python-2"),
    ],
)
def test_a_common_mistake_is_explained(kind, change, code):
    report = diagnosed(kind.problem(), kind.sample.solution(**change), kind.engine)
    assert [hint.code for hint in report.hints] == [code]


def test_a_large_input_is_shrunk_to_the_row_that_goes_wrong(kind):
    rows = "".join(f"key{number}\t{number}\n" for number in range(LARGE_ROWS))
    files = kind.sample.solution(for_each_row="if number == '777': continue")
    report = diagnosed(kind.problem(files={"sample.txt": rows}), files, kind.engine)
    assert report.counterexample.inputs["input"].text.split() == ["key777", "777"]


@pytest.mark.parametrize("leak", ["print(line)", "raise ValueError(line)", "sys.exit(line)"])
def test_hidden_data_reaches_no_student(kind, leak):
    files = kind.sample.solution(for_each_row=f"if len(key) > 10: {leak}")
    report = diagnosed(kind.problem(), files, kind.engine)
    assert HIDDEN_MARKER in report.model_dump_json()
    assert HIDDEN_MARKER not in report.without_hidden_details().model_dump_json()
    assert HIDDEN_MARKER not in report.details.model_dump_json()
