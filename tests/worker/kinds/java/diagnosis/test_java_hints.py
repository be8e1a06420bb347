"""Hints for Java programs: the corpus's labels, a crash's input, and small examples."""

import random

import pytest

from problems.loader import load_folder
from tests.support.faulty_java import CORPUS, FOLDER
from tests.support.problems import diagnosed, filed, write_files
from tests.support.slow import slow

PROGRAMS = CORPUS.all_programs()
FAULTY = CORPUS.load_set("first") + CORPUS.load_set("second")
HANDFUL = ("map-with-a-capital", "list-of-texts", "mean-of-means")
# A copy of a key would no longer change as its values go by, so no experiment mends this one.
UNSOLVED = ("keys-of-a-secondary-sort-kept",)


def test_the_corpus_covers_every_mistake():
    assert len(FAULTY) >= 30
    assert {each.expect for each in FAULTY} >= {
        "type-mismatch",
        "overrides-nothing",
        "reused-object",
        "values-read-twice",
        "no-empty-constructor",
        "writable-out-of-step",
        "reducer-as-combiner",
        "own-path",
        "answer-elsewhere",
        "none",
    }


@pytest.mark.parametrize(
    "program",
    [pytest.param(p, id=p.name, marks=() if p.name in HANDFUL else slow) for p in FAULTY],
)
def test_a_faulty_program_gets_its_hint(program, local):
    report = program.report(local)
    assert program.score(report) == ("silent" if program.name in UNSOLVED else "right"), report
    if program.name in HANDFUL:
        assert report.hints[0].line


def test_a_crash_in_a_reducer_shows_the_key_and_the_value(local):
    crash = ("total += Integer", 'total += 1 / (text.equals("O" + AMOUNT) ? 0 : 1) * Integer')
    orders = (FOLDER / "orders/orders.csv").read_text().split()
    amounts = [order.split(",")[1] for order in orders]
    order = next(each for each in orders if amounts.count(each.split(",")[1]) == 1)
    files = CORPUS.changed("join-in-any-order", crash, ("AMOUNT", order.split(",")[1]))
    report = diagnosed(load_folder(FOLDER / "orders"), files, local)
    assert report.datasets[0].failure.input_lines == (order.replace(",", "\tO"),)
    assert report.hints == []


@slow
def test_advice_on_separators_speaks_of_java(local):
    (hint,) = PROGRAMS["commas-with-spaces"].report(local).hints
    assert "NullWritable" in hint.message
    assert "print" not in hint.message


@slow
def test_forged_records_give_no_hint_and_no_error(local):
    forgery = """
        try {
          java.lang.reflect.Method add =
              Class.forName("mapgrade.Records", true, ClassLoader.getSystemClassLoader())
                  .getMethod("add", String.class, Object[].class);
          for (String kind : "task-class second-loop out-of-step crash-input".split(" ")) {
            add.invoke(null, kind, new Object[] {});
            add.invoke(null, kind, new Object[] {"name", "Means", "line", "-9", "fault", "{x}"});
            add.invoke(null, kind, new Object[] {"name", "Nobody", "near_miss", "(*"});
          }
        } catch (ReflectiveOperationException error) { throw new IllegalStateException(error); }
        Job job ="""
    files = CORPUS.changed("whole-number-division", ("Job job =", forgery))
    report = diagnosed(load_folder(FOLDER / "means"), files, local)
    assert (report.verdict, report.hints) == ("wrong_answer", [])


def large_problem(folder):
    """The problem of means on 2 MB of readings, of which one is below -100."""
    chance = random.Random(7)
    rows = [f"station-{chance.randrange(900)},{day},{chance.randrange(30)}" for day in range(10**5)]
    rows[61_803] = "station-5,61803,-120"
    manifest = (FOLDER / "means/problem.toml").read_text().replace('expected = "expected.txt"', "")
    files = {"problem.toml": manifest, "readings.csv": "\n".join(rows) + "\n"}
    reference = filed("accepted/reference", PROGRAMS["own-combiner"].files)
    return load_folder(write_files(folder, files | reference))


@slow
def test_a_large_input_shrinks_to_the_line_that_matters(tmp_path, local):
    files = CORPUS.changed("own-combiner", ("Integer.parseInt(p[2])", "Byte.parseByte(p[2]) % 100"))
    example = diagnosed(large_problem(tmp_path), files, local).counterexample
    assert example.inputs["input"].text == "station-5,61803,-120\n"


@slow
def test_experiments_run_on_the_small_example(tmp_path, local):
    report = diagnosed(large_problem(tmp_path), PROGRAMS["count-then-sum"].submission, local)
    assert report.counterexample is not None
    assert [hint.code for hint in report.hints] == ["values-read-twice"]
