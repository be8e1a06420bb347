"""Diagnosis follows the student's plan, and swaps scripts only with a reference that shares it."""

from tests.support.pipelines import (
    ADD,
    CHAIN,
    OWN,
    SPLIT,
    counting_chain,
    counting_problem,
    scripts_of,
)
from tests.support.problems import COPY, diagnosed, filed

JOB = '[[stage]]\nmapper = "m.py"\nreducer = "r.py"\n'
SILENT = "import sys\nsys.stdin.read()"


def hint_of(report):
    (hint,) = [each for each in report.findings if each.severity == "hint"]
    return hint


def test_a_script_of_another_plan_is_not_judged_by_its_namesake(tmp_path, local):
    """The reference's `map1.py` splits lines, and would hide that this `map2.py` forgets to."""
    reference = counting_chain((1,), counts_in=1)
    reference["map1.py"] += b"# MARKER"
    problem = counting_problem(tmp_path, CHAIN, filed("accepted/reference", reference))
    scripts = scripts_of(map1=COPY, reduce1=COPY, map2=COPY, reduce2=ADD)
    report = diagnosed(problem, scripts, local)
    assert report.datasets[0].failure.script == "reduce2.py"
    assert "map1.py" not in [each.file for each in report.findings]
    assert "MARKER" not in report.model_dump_json()


def test_swaps_still_work_without_the_references_optional_combiner(tmp_path, local):
    reference = filed("accepted/reference", scripts_of(m=SPLIT, c=ADD, r=ADD))
    problem = counting_problem(tmp_path, JOB + 'combiner = "c.py"\noptional = ["c.py"]', reference)
    hint = hint_of(diagnosed(problem, scripts_of(m=SPLIT + "\n", r=SILENT), local))
    assert (hint.code, hint.file) == ("no-output", "r.py")


def test_a_students_own_reducers_do_not_loosen_the_order(tmp_path, local):
    scripts = scripts_of(JOB + "reducers = 3", m=SPLIT, r=ADD)
    report = diagnosed(counting_problem(tmp_path, OWN), scripts, local)
    assert report.verdict == "wrong_answer"
    assert (hint_of(report).code, hint_of(report).file) == ("row-order", "pipeline.toml")


def test_a_missing_partition_is_not_blamed_on_the_mapper(tmp_path, local):
    by_line = SPLIT.replace("word, 1,", "word, line.replace(' ', '').strip(), 1,")
    scripts = scripts_of(
        JOB + "reducers = 3\nkey_fields = 2", m=by_line, r=ADD.replace("_,", "*_,")
    )
    hint = hint_of(diagnosed(counting_problem(tmp_path, OWN), scripts, local))
    assert (hint.code, hint.file) == ("reducer-count", None)
    assert "`partition`" in hint.message
