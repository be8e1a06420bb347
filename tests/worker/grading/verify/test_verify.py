"""Verifying finds each way in which a problem can be unsound."""

import gzip
import textwrap

import pytest

from tests.support.problems import (
    COPY,
    COPY_STAGE,
    MEAN,
    SAMPLE,
    UNSOLVED,
    copy_problem,
    copy_scripts,
    faults_of,
    filed,
    reference,
    script,
)


def test_a_sound_problem_has_no_fault(tmp_path, engine):
    files = reference() | filed("runtime_error/crash", copy_scripts("1 / 0"))
    assert faults_of(copy_problem(tmp_path, files=files), engine) == []


@pytest.mark.parametrize(
    "rounding",
    [
        "round(mean, 2)",
        'f"{mean:.2f}"',
        '"%s%.2f" % ("", mean)',
        '"{:.2f}".format(mean)',
        'format(mean, ".2f")',
    ],
)
def test_a_rounding_tie_is_named_and_a_tolerance_mends_it(rounding, tmp_path, local):
    rows = "Asha\t1.01\nAsha\t1.02\nNoor\t2\nNoor\t3\n"
    files = reference(MEAN.format(rounding=rounding))
    (fault,) = faults_of(copy_problem(tmp_path, "", rows, files, UNSOLVED), local)
    assert "the value for `Asha` sits on a rounding tie" in fault
    assert "`compare.tolerance = 0.01`" in fault
    mended = copy_problem(tmp_path, "[compare]\ntolerance = 0.01", rows, files, UNSOLVED)
    assert faults_of(mended, local) == []


def test_every_fault_is_reported_at_once(tmp_path, engine):
    files = reference(f"import json\nkept = b'x' * (28 << 20)\n{COPY}") | {
        "out.txt": "a\t1\nb\t3\n"
    }
    files |= filed("wrong_answer/sly", copy_scripts(reducer="print('a\\t1\\nb\\t3'); exit()"))
    files |= filed("accepted/slip", copy_scripts("1 / 0"))
    settings = '[rules]\nimports = ["sys"]\n[limits]\nmemory_mb = 32'
    rule, headroom, expected, slip, sly = faults_of(
        copy_problem(tmp_path, settings, files=files), engine
    )
    assert "reference/reducer.py, line 2: `json` may not be imported" in rule
    assert "too near the limit of 32. Set `limits.memory_mb`" in headroom
    assert "disagrees with the expected file `out.txt`" in expected
    assert "accepted/slip is filed under `accepted` but gets `runtime_error`" in slip
    assert "wrong_answer/sly is filed under `wrong_answer` but is accepted" in sly


@pytest.mark.parametrize(
    ("rows", "reducer", "words"),
    [
        ("k\t1\nk\t2\n", COPY, 'set `compare.order = "any"`'),
        ("k\t1\nk\t2\n", "print(input())", "say in the statement how ties are broken"),
        (
            "k\t0.1\nk\t0.2\nk\t0.3\n",
            MEAN.format(rounding="mean"),
            "A sum of floats depends on its order",
        ),
        ("k\t1\n", "1 / 0", "reducer.py, line 2 failed on `sample`"),
        ("k\t1\n", "pass", "Every expected output is empty"),
    ],
)
def test_a_reference_that_cannot_be_relied_on(rows, reducer, words, tmp_path, local):
    (fault,) = faults_of(copy_problem(tmp_path, "", rows, reference(reducer), UNSOLVED), local)
    assert words in fault


def test_a_loop_that_stops_on_a_knife_edge(tmp_path, local):
    halve = script("import sys\nfor row in sys.stdin: print('x', float(row.split()[1]) / 2)")
    stage = '[[stage]]\nmapper = "m.py"\nrepeat = { rounds = 9, threshold = 2 }\n'
    files = filed("accepted/reference", {"m.py": halve}) | {"out.txt": "x 2.0"}
    problem = copy_problem(tmp_path, "vary_schedules = false", "x 16\n", files, stage + SAMPLE)
    (fault,) = faults_of(problem, local)
    assert "within 1% of the threshold" in fault


def test_a_gzip_that_is_cut_short(tmp_path, engine):
    files = reference() | filed("wrong_answer/other", copy_scripts())
    files |= {"in.gz": gzip.compress(b"a\t1\n" * 99)[:-6]}
    problem = copy_problem(tmp_path, files=files, tables=UNSOLVED.replace("in.txt", "in.gz"))
    assert set(faults_of(problem, engine)) == {
        "sample: `in.gz` is damaged or cut short. Pack it again."
    }


def test_without_a_reference_nothing_is_proved(tmp_path, local):
    (fault,) = faults_of(copy_problem(tmp_path), local)
    assert "add mapper.py and reducer.py" in fault


def test_a_tie_is_found_in_a_helper_and_in_a_supplied_script(tmp_path, local):
    reducer = "import helper\n" + textwrap.dedent(MEAN).format(rounding="helper.show(mean)")
    files = reference(reducer) | filed(
        "accepted/reference", {"helper.py": "show = lambda x: f'{x:.2f}'"}
    )
    tables = UNSOLVED.replace("[[dataset]]", 'supplied = ["reducer.py"]\n[[dataset]]')
    problem = copy_problem(tmp_path, 'helpers = ["helper.py"]', "k\t2.67\nk\t2.68\n", files, tables)
    (fault,) = faults_of(problem, local)
    assert "rounding tie" in fault


def test_many_digits_are_not_a_tie(tmp_path, local):
    files = reference(MEAN.format(rounding='f"{mean:.2f}"'))
    assert faults_of(copy_problem(tmp_path, "", "k\t1234567890.25\n", files, UNSOLVED), local) == []


def test_a_stage_that_asks_for_one_mapper_keeps_it(tmp_path, local):
    numbering = script("import sys\nfor n, row in enumerate(sys.stdin): print(n, row.strip())")
    stage = '[[stage]]\nmapper = "m.py"\nmaps = 1\n'
    files = filed("accepted/reference", {"m.py": numbering})
    tables = stage + UNSOLVED.removeprefix(COPY_STAGE)
    assert faults_of(copy_problem(tmp_path, "", "a\n" * 20, files, tables), local) == []


def test_a_validator_must_accept_the_datasets(tmp_path, local):
    files = reference() | {"v.py": "import sys\nassert 'b' not in open(sys.argv[1]).read(), 'no b'"}
    (fault,) = faults_of(copy_problem(tmp_path, 'validator = "v.py"', files=files), local)
    assert "the validator refuses this input: AssertionError: no b" in fault
