"""Which script a hint names. `benchmarks.corpus` runs the whole of tests/corpus/faults."""

from dataclasses import replace

import pytest

from benchmarks.corpus import FAULTS, Blame, blame_in, load_corpus, problem_of, report_of
from core.results.report import Finding, Report, Verdict
from tests.support.problems import (
    COPY,
    COPY_STAGE,
    SAMPLE,
    copy_problem,
    copy_scripts,
    diagnosed,
    filed,
    grading_tools,
    script,
)
from worker.grading.diagnosis.diagnose import diagnose
from worker.grading.grade import grade

CASES = {case.name: case for case in load_corpus(FAULTS)}
ANY_ORDER = '[compare]\norder = "any"\n'
TOTALS = """
    import sys
    from itertools import groupby
    for key, group in groupby(map(str.split, sys.stdin), lambda row: row[0]):
        print(key, sum(int(row[1]) for row in group), sep="\\t")
"""


def places(report):
    return [(hint.code, hint.file) for hint in report.hints]


def reference_files(scripts):
    return filed("accepted/reference", scripts)


def as_a_student_would(case, engine, cache):
    """The report from a copy of the problem that has no solution in it."""
    problem = problem_of(case)
    scripts = problem.reference | {name: text.encode() for name, text in case.scripts.items()}
    runner, data = grading_tools(problem, engine, cache)
    public = {name: path for name, path in problem.files.items() if "solutions/" not in name}
    copy = replace(problem, files=public)
    return diagnose(copy, scripts, grade(copy, scripts, runner, data), runner, data)


@pytest.mark.parametrize(
    "name",
    [
        "whole-line-is-the-key",
        "slash-t",
        "item-in-the-key",
        "spaces-around-the-tab",
        "some-cities-in-capitals",
        "blank-line-after-each",
        "last-line-twice",
        "last-row-twice",
        "running-totals",
        "mean-of-means",
        "keys-in-capitals",
        "deepest-first",
        "last-river-not-flushed",
        "lines-counted-in-the-combiner",
    ],
)
def test_experiments_find_the_faulty_script_with_no_reference(name, local, tmp_path):
    case = CASES[name]
    assert places(as_a_student_would(case, local, tmp_path)) == [(case.expect, *case.faulty)]


@pytest.mark.parametrize(
    ("name", "code", "code_without_reference"),
    [
        ("item-for-the-amount", "no-output", "no-output"),
        ("mapper-forgets-the-count", "crash-caused-earlier", "unexpected-line"),
        ("reducer-counts-lines", "combiner-mismatch", "combiner-mismatch"),
    ],
)
def test_where_either_script_could_be_wrong_only_the_reference_names_one(
    name, code, code_without_reference, local, tmp_path
):
    case = CASES[name]
    assert places(report_of(case, local)) == [(code, *case.faulty)]
    report = as_a_student_would(case, local, tmp_path)
    assert places(report) == [(code_without_reference, None)]
    assert blame_in(report, case) is Blame.NO_SCRIPT


def test_values_in_need_of_sorting_are_not_blamed_on_the_reducer(local):
    case = CASES["one-key-for-all"]
    report = report_of(case, local)
    assert (report.hints[0].code, blame_in(report, case)) == ("value-order", Blame.NO_SCRIPT)


def test_a_combiner_that_passes_by_luck_is_named_in_place_of_the_splits(tmp_path, local):
    case = CASES["mean-of-means"]
    scripts = {name: text.encode() for name, text in case.scripts.items()}
    # Each of two splits gets four of these lines, so the mean of their means is right.
    rows = "".join(f"Po,{depth}\n" for depth in ("01", "09", "09", "09", "2", "2", "3", "5"))
    tables = COPY_STAGE + 'combiner = "combiner.py"\n' + SAMPLE
    problem = copy_problem(tmp_path, rows=rows, files={"out.txt": "Po\t5.00"}, tables=tables)
    (hint,) = diagnosed(problem, scripts, local).hints
    assert (hint.code, hint.file) == ("combiner-changes-answer", "combiner.py")
    assert hint.message.startswith("The answer was right once, but is wrong when the input is cut")


@pytest.mark.parametrize(
    "rows", ["a\nb\nc\n", "a\tx\t1\na\ty\t2\n", "total\t3\n", "a\t1\nb\t2\nb\t2\n"], ids=repr
)
def test_a_last_row_printed_twice_is_a_duplicate_whatever_the_rows_look_like(rows, tmp_path, local):
    twice = "import sys\nrows = sorted(sys.stdin)\nsys.stdout.writelines(rows + rows[-1:])"
    scripts = {"mapper.py": script(COPY), "reducer.py": script(twice)}
    report = diagnosed(copy_problem(tmp_path, rows=rows), scripts, local)
    assert places(report) == [("duplicate-keys", "reducer.py")]


def test_a_reducer_that_crashes_on_no_lines_gets_no_hint_and_no_line(tmp_path, local):
    tables = ANY_ORDER + COPY_STAGE + "reducers = 2\n" + SAMPLE
    problem = copy_problem(tmp_path, rows="a\t1\n", tables=tables)
    reducer = "import sys\nfor row in sys.stdin: pass\nprint(row, end='')"
    report = diagnosed(problem, {"mapper.py": script(COPY), "reducer.py": script(reducer)}, local)
    assert report.verdict == "runtime_error"
    assert (report.hints, report.datasets[0].failure.input_lines) == ([], ())


def test_a_mapper_is_right_to_print_nothing_when_nothing_is_expected(tmp_path, local):
    problem = copy_problem(tmp_path, files={"out.txt": ""})
    scripts = {"mapper.py": script("pass"), "reducer.py": script("print(input())")}
    report = diagnosed(problem, scripts, local)
    assert (report.verdict, report.hints) == ("runtime_error", [])


def test_a_missing_last_row_is_not_blamed_on_a_reducer_that_never_got_it(tmp_path, local):
    drops_c = "import sys\nsys.stdout.writelines(row for row in sys.stdin if row[0] != 'c')"
    problem = copy_problem(tmp_path, rows="a\t1\nb\t2\nc\t3\n")
    report = diagnosed(problem, {"mapper.py": script(drops_c), "reducer.py": script(COPY)}, local)
    assert (report.verdict, report.hints) == ("wrong_answer", [])


def test_keys_that_sort_wrongly_are_blamed_on_the_mapper_that_made_them(tmp_path, local):
    keyed = "import sys\nfor row in sys.stdin: print(row.strip(){}, row.strip(), sep='\\t')"
    right = {
        "mapper.py": script(keyed.format(".zfill(3)")),
        "reducer.py": script("import sys\nfor row in sys.stdin: print(row.split()[1])"),
    }
    files = reference_files(right) | {"out.txt": "9\n10\n"}
    problem = copy_problem(tmp_path, rows="10\n9\n", files=files)
    report = diagnosed(problem, right | {"mapper.py": script(keyed.format(""))}, local)
    assert places(report) == [("row-order", "mapper.py")]


def test_a_reducer_is_not_blamed_for_the_memory_that_one_huge_key_takes(tmp_path, local):
    holds_a_group = """
        import sys
        from itertools import groupby
        for _, group in groupby(sys.stdin, lambda row: row.split()[0]):
            print(len([row * 2000 for row in group]))
    """
    large = '[[dataset]]\nname = "large"\nvisible = true\ninput = "large.txt"\n'
    right = {"mapper.py": script(COPY), "reducer.py": script(holds_a_group)}
    rows = "".join(f"{number}\t{'x' * 600}\n" for number in range(2000))
    files = reference_files(right) | {"large.txt": rows, "out.txt": "1"}
    settings = "[limits]\nmemory_mb = 64"
    problem = copy_problem(tmp_path, settings, "a\t1\n", files, COPY_STAGE + SAMPLE + large)
    one_key = script("import sys\nfor row in sys.stdin: print('all', row, sep='\\t', end='')")
    report = diagnosed(problem, right | {"mapper.py": one_key}, local)
    assert (report.verdict, places(report)) == ("memory_limit", [("loads-all-input", None)])


def test_a_reducer_is_not_blamed_because_a_faulty_mapper_resembles_the_reference(tmp_path, local):
    wants_a_count = """
        import sys
        for row in map(str.split, sys.stdin):
            if len(row) == 3:
                print(row[0], row[1], sep="\\t")
    """
    problem = copy_problem(tmp_path, files=reference_files(copy_scripts()))
    scripts = {
        "mapper.py": script("# forgets the count", COPY),
        "reducer.py": script(wants_a_count),
    }
    assert places(diagnosed(problem, scripts, local)) == [("no-output", None)]


def test_a_students_script_never_sees_the_reference_that_runs_beside_it(tmp_path, local):
    """This reducer would be right if it could read the reference's mapper, and so be cleared."""
    right = {"mapper.py": script("# SECRET", COPY), "reducer.py": script(TOTALS)}
    spy = f"""
        import glob
        names = glob.glob("/job/**/*.py", recursive=True)
        if any("SEC" + "RET" in open(name).read() for name in names):
            exec({right["reducer.py"]!r})
    """
    problem = copy_problem(tmp_path, files=reference_files(right))
    report = diagnosed(problem, {"mapper.py": script(COPY), "reducer.py": script(spy)}, local)
    assert places(report) == [("no-output", "reducer.py")]


def test_equal_separators_are_never_blamed(tmp_path, local):
    settings = '[compare]\nseparator = ","\ntolerance = 0.5\ninexact = [3]'
    problem = copy_problem(tmp_path, settings, "a,1.25,2\n", {"out.txt": "a,1.5,2\n"})
    report = diagnosed(problem, copy_scripts(), local)
    assert report.verdict == "wrong_answer"
    assert "separator" not in [hint.code for hint in report.hints]


@pytest.mark.parametrize(
    ("file", "message", "blame"),
    [
        ("combiner.py", "This combiner loses a key.", Blame.FAULTY_SCRIPT),
        ("reducer.py", "A key is printed twice.", Blame.CORRECT_SCRIPT),
        (None, "Make the reducer work for any order.", Blame.CORRECT_SCRIPT),
        (None, "Each mapper sees only its own part.", Blame.CORRECT_SCRIPT),
        ("combiner.py", "So mapper.py is wrong too.", Blame.CORRECT_SCRIPT),
        (None, "A key is printed twice.", Blame.NO_SCRIPT),
    ],
)
def test_the_benchmark_counts_blame_in_words_too(file, message, blame):
    hint = Finding(code="any", severity="hint", file=file, message=message)
    report = Report(verdict=Verdict.WRONG_ANSWER, findings=(hint,))
    assert blame_in(report, CASES["mean-of-means"]) is blame
