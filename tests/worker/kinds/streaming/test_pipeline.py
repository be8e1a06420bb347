"""What `problem.toml` can declare, graded end to end on both engines."""

import gzip

import pytest

from problems.errors import ProblemError
from tests.support.problems import COPY, SAMPLE, copy_problem, grade_with, script

REFERENCE = "solutions/accepted/reference"


def graded(
    folder, engine, stages, scripts, expected, rows="b\t2\na\t1\n", top="", more="", files=None
):
    files = {"out.txt": expected} | (files or {})
    problem = copy_problem(folder, top, rows, files, stages + SAMPLE + more)
    return grade_with(problem, {name: script(code) for name, code in scripts.items()}, engine)


def test_a_map_only_stage_keeps_the_order_of_its_input(tmp_path, engine):
    rows = "".join(f"{n}\n" for n in range(100, 0, -1)) + "odd\n"
    report = graded(tmp_path, engine, '[[stage]]\nmapper = "m.py"\n', {"m.py": COPY}, rows, rows)
    assert report.verdict == "accepted"


def test_a_secondary_sort_with_a_combiner_and_several_reducers(tmp_path, engine):
    stage = """
        [[stage]]
        mapper = "m.py"
        combiner = "first.py"
        reducer = "first.py"
        reducers = 3
        key_fields = 2
        partition = "-k1,1"
        sort = "-k1,1 -k2,2nr"
    """
    first = """
        import itertools, sys
        for _, rows in itertools.groupby(sys.stdin, lambda row: row.split()[0]):
            sys.stdout.write(next(rows))
    """
    rows = "".join(f"{key}\t{n}\tv{n}\n" for n in (9, 100, 20) for key in "abc")
    expected = "".join(f"{key}\t100\tv100\n" for key in "cab")
    report = graded(tmp_path, engine, stage, {"m.py": COPY, "first.py": first}, expected, rows)
    assert report.verdict == "accepted"


def test_arguments_side_files_helpers_and_gzip(tmp_path, engine):
    top = 'helpers = ["mine.py"]\nside_files = ["lib/given.py"]\n[rules]\nimports = ["sys"]'
    stage = '[[stage]]\nmapper = "m.py"\nmaps = 1\nargs = { "m.py" = ["New York", 3] }\n'
    dataset = """
        [[dataset]]
        name = "packed"
        input = "in.gz"
        expected = "out"
        args = { "m.py" = ["", "$HOME"] }
        side_files = { "stop.txt" = "data/words" }
    """
    files = {
        "in.gz": gzip.compress(b"row\r\n"),
        "out": "row ['New York', '3', '', '$HOME'] 1 2 ['the', 'of']",
        "lib/given.py": "X = 1",
        "data/words": "\ufeffthe\r\nof",
    }
    mapper = """
        import sys, given, mine
        for row in sys.stdin:
            print(row.strip(), sys.argv[1:], given.X, mine.X, open("stop.txt").read().split("\\n"))
    """
    problem = copy_problem(tmp_path, top, files=files, tables=stage + dataset)
    report = grade_with(problem, {"m.py": script(mapper), "mine.py": b"X = 2"}, engine)
    assert (report.verdict, report.findings) == ("accepted", ())


HALVE = "import sys\nfor row in sys.stdin: print('x', float(row.split()[1]) / 2, sep='\\t')"


@pytest.mark.parametrize(
    ("repeat", "more", "last"),
    [
        ("rounds = 5", "", 0.5),
        ("rounds = 9, threshold = 2", "", 2.0),
        ("rounds = 9", "threshold = 4", 4.0),
    ],
)
def test_a_stage_repeats_on_its_own_output(repeat, more, last, tmp_path, engine):
    stage = f'[[stage]]\nmapper = "m.py"\nmaps = 1\nrepeat = {{ {repeat} }}\n'
    top = "vary_schedules = false"
    report = graded(tmp_path, engine, stage, {"m.py": HALVE}, f"x\t{last}", "x\t16\n", top, more)
    assert report.verdict == "accepted"


def test_a_file_that_is_declared_but_not_written(tmp_path, engine):
    stage = '[[stage]]\nmapper = "m.py"\nreducer = "r.py"\nwrites = "ranks.txt"\n'
    report = graded(tmp_path, engine, stage, {"m.py": COPY, "r.py": COPY}, "")
    failure = report.datasets[0].failure
    assert (report.verdict, failure.script) == ("runtime_error", "r.py")
    assert "did not write `ranks.txt`" in failure.message


SUPPLIED = '[[stage]]\nmapper = "m.py"\n[[stage]]\nmapper = "ours.py"\nsupplied = true\n'
OURS = {
    f"{REFERENCE}/ours.py": "import sys\nfor SECRET in sys.stdin: print(int(SECRET.split()[1]))"
}


def test_a_supplied_stage_runs_but_is_never_seen(tmp_path, engine):
    nosy = f"import os\nassert os.listdir('/job') == ['m.py']\n{COPY}"
    assert (
        graded(tmp_path, engine, SUPPLIED, {"m.py": nosy}, "2\n1", files=OURS).verdict == "accepted"
    )
    report = graded(tmp_path, engine, SUPPLIED, {"m.py": "print('a b')"}, "2\n1", files=OURS)
    assert (report.verdict, report.datasets[0].failure.script) == ("runtime_error", "ours.py")
    assert "SECRET" not in report.model_dump_json()


def test_a_supplied_script_that_fails_by_itself_is_not_the_students_fault(tmp_path, local):
    stage = '[[stage]]\nmapper = "ours.py"\nreducer = "r.py"\nsupplied = ["ours.py"]\n'
    with pytest.raises(ProblemError, match=r"ours\.py failed"):
        graded(tmp_path, local, stage, {"r.py": COPY}, "", "no number\n", files=OURS)


def test_a_combiner_keeps_a_key_of_comma_separated_fields_whole(tmp_path, engine):
    stage = '[[stage]]\nmapper = "c.py"\ncombiner = "c.py"\nreducer = "r.py"\n'
    stage += 'separator = ","\nkey_fields = 2\n'
    scripts = {"c.py": COPY, "r.py": "print(repr(input()))"}
    assert graded(tmp_path, engine, stage, scripts, "'a,x\\t1'", "a,x,1\n").verdict == "accepted"
