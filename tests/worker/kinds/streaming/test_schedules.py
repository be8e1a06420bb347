"""Other schedules catch a solution that is right only by luck."""

import pytest

from tests.support.problems import (
    COPY,
    COPY_STAGE,
    SAMPLE,
    bundled,
    copy_problem,
    grade_with,
    script,
)

REVIEWS = bundled("negative-reviews").with_only(["sample"])
LAST_VALUE = (
    "import sys\nfor k, v in dict(map(str.split, sys.stdin)).items(): print(k, v, sep='\\t')"
)


def test_an_order_dependent_solution_gets_one_verdict_in_20_runs(engine):
    folder = "solutions/wrong_answer/order-assumed-before-review"
    scripts = REVIEWS.as_submission(folder)
    reports = [grade_with(REVIEWS, scripts, engine) for _ in range(20)]
    assert {report.verdict for report in reports} == {"wrong_answer"}
    assert len({report.datasets[0].diff for report in reports}) == 1


@pytest.mark.parametrize(("setting", "verdict"), [("true", "wrong_answer"), ("false", "accepted")])
def test_a_lucky_pass_is_caught_unless_the_problem_turns_that_off(
    setting, verdict, tmp_path, engine
):
    # Both values are in the first split, so that both engines reverse them.
    rows, files = "k\t2\nk\t1\n" + "z\t0000000\n", {"out.txt": "k\t2\nz\t0000000"}
    problem = copy_problem(tmp_path, f"vary_schedules = {setting}", rows, files)
    scripts = {"mapper.py": script(COPY), "reducer.py": script(LAST_VALUE)}
    report = grade_with(problem, scripts, engine)
    assert report.verdict == verdict
    if verdict == "wrong_answer":
        (finding,) = report.findings
        assert finding.code == "value-order"
        assert "descending" in finding.message
        assert report.datasets[0].diff.rows[0].actual == "k\t1"


def test_totals_kept_in_a_mapper_are_caught_by_small_splits(tmp_path, engine):
    rows = "a\t1\n" * 11 + "b\t1\n" * 9
    total = """
        import collections, sys
        for key, n in collections.Counter(row[0] for row in sys.stdin).items():
            print(key, n, sep='\\t')
    """
    problem = copy_problem(tmp_path, rows=rows, files={"out.txt": "a\t11\nb\t9"})
    report = grade_with(problem, {"mapper.py": script(total), "reducer.py": script(COPY)}, engine)
    assert (report.verdict, report.findings[0].code) == ("wrong_answer", "split-dependent")


def test_a_combiner_that_cannot_run_twice_is_caught(tmp_path, engine):
    scripts = {
        "mapper.py": script(COPY),
        "combiner.py": script("import sys\nprint('k', len(list(sys.stdin)), sep='\\t')"),
        "reducer.py": script("import sys\nprint(sum(int(row.split()[1]) for row in sys.stdin))"),
    }
    tables = COPY_STAGE + 'combiner = "combiner.py"\n' + SAMPLE
    problem = copy_problem(tmp_path, rows="k\t1\n" * 30, files={"out.txt": "30"}, tables=tables)
    assert [each.code for each in grade_with(problem, scripts, engine).findings] == [
        "combiner-repeats"
    ]
