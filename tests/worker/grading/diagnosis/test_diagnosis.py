"""Diagnosis: the corpus's labels, the lines that cause a crash, and small examples."""

from collections import defaultdict

import pytest

from benchmarks.corpus import Outcome, load_corpus, outcome_of
from core.results.report import Report
from tests.support.problems import (
    COPY,
    COPY_STAGE,
    SAMPLE,
    bundled,
    copy_problem,
    copy_scripts,
    diagnosed,
    grade_with,
    script,
)
from worker.grading.diagnosis.diagnose import diagnose
from worker.kinds.streaming.pipeline_runner import PipelineRunner

CORPUS = load_corpus()


def test_the_corpus_is_large_enough():
    accepted = [each for each in CORPUS if each.expect == "accepted"]
    assert len(accepted) >= 20
    assert len([each for each in CORPUS if each.expect not in ("accepted", "none")]) >= 60


def two_of_each_label():
    """Picks two quick cases of each label. `benchmarks.corpus` runs all, which takes minutes."""
    quick = [case for case in CORPUS if case.slug != "pagerank" and case.dataset == "sample"]
    labels = defaultdict(list)
    for case in quick:
        labels[case.expect].append(case)
    return [cases[at] for cases in labels.values() for at in (1, -1)]


@pytest.mark.parametrize("case", two_of_each_label(), ids=lambda case: f"{case.slug}/{case.name}")
def test_the_corpus_gets_its_labels(case, local):
    assert outcome_of(case, local)[0] is Outcome.RIGHT


def test_a_crash_shows_the_line_that_causes_it(engine):
    problem = bundled("strike-rate").with_only(["sample"])
    scripts = problem.as_submission("solutions/runtime_error/zero-balls")
    failure = diagnosed(problem, scripts, engine).datasets[0].failure
    assert failure.input_lines == ('    { "name": "Bhavana R", "runs": 0, "balls": 0 },',)


def test_a_crash_that_needs_no_input_blames_no_line(tmp_path, local):
    report = diagnosed(copy_problem(tmp_path), copy_scripts(reducer="undefined"), local)
    assert report.datasets[0].failure.input_lines == ()


ROWS = "".join(f"{number:06}\t{'x' * 40}\n" for number in range(30_000))
DROPS_ONE = {
    "mapper.py": script(
        "import sys\nsys.stdout.writelines(r for r in sys.stdin if '012345' not in r)"
    ),
    "reducer.py": script(COPY),
}


def large_problem(folder, settings="", files=None, visible="true"):
    reference = {f"solutions/accepted/reference/{n}": text for n, text in copy_scripts().items()}
    tables = COPY_STAGE + SAMPLE.replace("true", visible)
    return copy_problem(folder, settings, ROWS, reference | (files or {}), tables)


def test_a_large_input_shrinks_to_the_line_that_matters(tmp_path, local):
    example = diagnosed(large_problem(tmp_path), DROPS_ONE, local).counterexample
    assert example.inputs["input"].text == f"012345\t{'x' * 40}\n"
    assert example.diff.missing == 1


def test_a_shrunken_input_is_still_valid(tmp_path, local):
    validator = "import sys\nassert open(sys.argv[1]).read().count('00\\t') >= 2"
    problem = large_problem(tmp_path, 'validator = "v.py"', {"v.py": validator})
    text = diagnosed(problem, DROPS_ONE, local).counterexample.inputs["input"].text
    assert (text.count("\n"), text.count("00\t"), "012345" in text) == (3, 2, True)


def test_no_input_is_offered_on_which_accepted_solutions_disagree(tmp_path, local):
    fussy = "import sys\nrows = list(sys.stdin)\nif len(rows) > 25_000: sys.stdout.writelines(rows)"
    other = {"mapper.py": script(COPY), "reducer.py": script(fussy)}
    files = {f"solutions/accepted/other/{name}": text for name, text in other.items()}
    report = diagnosed(large_problem(tmp_path, files=files), DROPS_ONE, local)
    assert (report.verdict, report.counterexample) == ("wrong_answer", None)


@pytest.mark.parametrize(
    ("scripts", "visible", "verdict"),
    [(DROPS_ONE, "false", "wrong_answer"), (copy_scripts(), "true", "accepted")],
    ids=["hidden failure", "accepted"],
)
def test_nothing_runs_for_hidden_data_or_an_accepted_answer(
    scripts, visible, verdict, tmp_path, local
):
    problem = large_problem(tmp_path, visible=visible)
    report = grade_with(problem, scripts, local)
    assert report.verdict == verdict
    assert diagnose(problem, scripts, report, runner=None, data=None) is report


@pytest.mark.parametrize(
    ("code", "dataset_count"),
    [
        ("for n in range(100_000): print(n, chr(1) * 250)", 1),
        ("print(chr(1) * 10_000_000)", 1),
        (
            "import sys; row = chr(1) * 10**6; print(row, file=sys.stderr); raise ValueError(row)",
            30,
        ),
    ],
    ids=["200,000 rows", "a 10 MB row", "a long exception"],
)
def test_a_report_stays_small(code, dataset_count, tmp_path, local):
    datasets = "".join(SAMPLE.replace("sample", f"d{n}") for n in range(dataset_count))
    problem = copy_problem(tmp_path, "stop_at_first_failure = false", tables=COPY_STAGE + datasets)
    report = diagnosed(problem, copy_scripts(code), local)
    assert report.verdict in ("wrong_answer", "runtime_error")
    assert len(Report.model_dump_json(report).encode()) < 256 << 10


def test_the_script_at_fault_on_a_large_input_is_found_on_the_small_example(tmp_path, local):
    loses_a_tab = "import sys\nfor r in sys.stdin: print(r.replace('012345\\t', '012345 '), end='')"
    unpacks = (
        "import sys\nfor r in sys.stdin: key, value = r.strip().split('\\t'); print(r, end='')"
    )
    scripts = {"mapper.py": script(loses_a_tab), "reducer.py": script(unpacks)}
    report = diagnosed(large_problem(tmp_path), scripts, local)
    assert [(hint.code, hint.file) for hint in report.hints] == [("key-without-tab", "mapper.py")]


def test_wrong_values_get_their_example_with_no_more_runs_on_the_large_input(
    tmp_path, local, monkeypatch
):
    are_small = []
    run = PipelineRunner.run

    def watched(runner, execution, folder):
        are_small.append(execution.is_small)
        return run(runner, execution, folder)

    monkeypatch.setattr(PipelineRunner, "run", watched)
    problem = large_problem(tmp_path)
    grade_with(problem, DROPS_ONE, local)
    for_grading = are_small.count(False)
    are_small.clear()
    assert diagnosed(problem, DROPS_ONE, local).counterexample.diff.missing == 1
    assert 0 < are_small.count(False) <= for_grading
