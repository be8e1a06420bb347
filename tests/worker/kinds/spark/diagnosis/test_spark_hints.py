"""Hints for Spark programs: the corpus's labels, further forms of them, and small examples."""

import random

import pytest

from problems.loader import load_folder
from tests.support.faulty_spark import CORPUS, FOLDER, problem_like
from tests.support.problems import diagnosed, filed
from tests.support.slow import slow

PROGRAMS = CORPUS.all_programs()
HANDFUL = (
    "header-given-to-int",
    "rdd-in-a-map",
    "mean-of-two-at-a-time",
    "filters-made-in-a-loop",
    "two-partitions-assumed",
    "coalesced-before-a-shuffle",
)
# The three best rows stay in the first of three partitions, where the ids do count from 0.
UNSOLVED = {"ids-taken-for-row-numbers": "wrong"}


pytestmark = pytest.mark.usefixtures("one_jail_for_all")


def hint_for(files, problem, engine):
    (hint,) = diagnosed(problem, files, engine).hints
    return hint


def test_the_corpus_has_scala_and_programs_that_must_get_no_hint():
    faulty = CORPUS.load_set("first")
    assert len(faulty) >= 28
    assert sum("Job.scala" in each.files for each in faulty) >= 3
    assert sum(each.expect == "none" for each in faulty) >= 3


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=() if name in HANDFUL else slow) for name in PROGRAMS]
)
def test_a_program_gets_what_its_label_says(name, local):
    program = PROGRAMS[name]
    report = program.report(local)
    assert program.score(report) == UNSOLVED.get(name, "right"), report
    if name in HANDFUL[:4]:
        assert report.hints[0].line


@slow
def test_a_hint_in_a_notebook_names_the_cell(local):
    (hint,) = PROGRAMS["notebook-that-only-shows"].report(local).hints
    assert hint.place == "job.ipynb, cell 4, line 2"


@slow
def test_a_header_that_is_asked_for(tmp_path, local):
    expected = "shop,total\n" + (FOLDER / "sales/expected.txt").read_text()
    problem = problem_like("sales", tmp_path, {"expected.txt": expected})
    files = CORPUS.changed("heading-written", ('    out.write("shop,total\\n")\n', ""))
    hint = hint_for(files, problem, local)
    assert (hint.code, hint.line) == ("header-missing", 9)


@slow
def test_computed_numbers_sorted_as_text(tmp_path, local):
    rows = "".join(f"x\t{7**power}\n" for power in range(1, 7))
    totals = {"expected.txt": f"name\ttotal\n{rows}"}
    code = b"for n in ['total', *sorted(str(7**p) for p in range(1, 7))]:\n"
    code += b"    print('name' if n == 'total' else 'x', n, sep='\\t')\n"
    hint = hint_for({"job.py": code}, problem_like("scores", tmp_path, totals), local)
    assert (hint.code, hint.line) == ("numbers-as-text", 1)
    assert "`117649` comes before `16807`" in hint.message


@slow
def test_a_table_that_is_asked_for_and_cut_short(tmp_path, local):
    rows = "|  yuki|2205|\n|  lars|1777|\n| zofia|1040|\n"
    border = "+------+----+\n"
    table = {"expected.txt": f"{border}|player|best|\n{border}{rows}{border}"}
    files = CORPUS.changed("show-for-printed-rows", (".show(3)", ".limit(3).show(2)"))
    assert hint_for(files, problem_like("scores", tmp_path, table), local).code == "show-cut-short"


@slow
def test_pythons_max_on_a_column_is_named(local):
    files = CORPUS.changed("show-for-printed-rows", ('F.max("score")', "max(scores.score)"))
    hint = hint_for(files, load_folder(FOLDER / "scores"), local)
    assert hint.code == "hidden-builtin"
    assert hint.line


@slow
def test_a_right_call_is_not_blamed_for_a_later_one(local):
    lines = "sc.textFile(sys.argv[1])"
    files = CORPUS.changed("top-of-each-partition", (lines, f"{lines}.mapPartitions(list)"))
    hint = hint_for(files, load_folder(FOLDER / "scores"), local)
    assert "nlargest" in files["job.py"].decode().splitlines()[hint.line - 1]


@slow
def test_forged_notes_give_no_hint_and_no_error(local):
    forgery = """
records = sys.modules["_mapgrade.inside.records"]
for seen in "unused set-later may-change-state per-partition zero grouping driver-only".split():
    for file, line in [("job.py", 1), ("job.py", -1), ("job.py", True), ("x:1", 1), ([], {})]:
        records.note({"seen": seen, "file": file, "line": line, "name": {"{x}": 1}, "sort": []})
lines ="""
    files = CORPUS.changed("sums-in-place-of-best", ("\nlines =", forgery))
    report = diagnosed(load_folder(FOLDER / "scores"), files, local)
    assert (report.verdict, report.hints) == ("wrong_answer", [])


@slow
def test_a_dataframe_that_does_not_fit_in_the_driver(tmp_path, local):
    problem = problem_like("meters", tmp_path, None, ("cpu_seconds = 15", "cpu_seconds = 180"))
    code = b"""import sys
from pyspark.sql import SparkSession
readings = SparkSession.builder.getOrCreate().read.csv(sys.argv[1])
table = readings.union(readings).toPandas()
"""
    report = diagnosed(problem, {"job.py": code}, local)
    assert report.verdict == "memory_limit"
    assert [(hint.code, hint.line) for hint in report.hints] == [("large-collect", 4)]


def large_problem(folder):
    """The problem of scores on 2 MB of them. Only one has more than three digits."""
    chance = random.Random(7)
    rows = [f"player-{number},darts,{chance.randrange(100, 900)}" for number in range(10**5)]
    for place, score in ((5, 997), (50_000, 998), (61_803, 1200), (90_000, 999)):
        rows[place] = f"player-{place},darts,{score}"
    files = {"scores.csv": "\n".join(["player,game,score", *rows, ""])}
    reference = CORPUS.changed("header-found-by-first", ("-p[1]", "(-p[1], p[0])"))
    files |= filed("accepted/reference", reference)
    return problem_like("scores", folder, files, ('expected = "expected.txt"', ""))


@slow
def test_a_large_input_shrinks_and_the_example_gives_the_cause(tmp_path, local):
    report = diagnosed(large_problem(tmp_path), PROGRAMS["scores-left-as-text"].submission, local)
    assert "player-61803,darts,1200" in report.counterexample.inputs["input"].text
    assert [hint.code for hint in report.hints] == ["numbers-as-text"]
