"""Which other partitions a Spark program meets, and when a failure on them counts."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.results.diff import Diff, DiffRow
from core.results.report import DatasetReport, Verdict
from problems.loader import load_folder
from tests.support.faulty_spark import CORPUS, FOLDER, problem_like
from tests.support.problems import faults_of, filed, grade_with, grading_tools
from tests.support.slow import slow
from worker.grading.execution import Built, Execution
from worker.grading.given_inputs import given_inputs
from worker.grading.verify.verify import verification_steps
from worker.kinds.spark import schedules
from worker.kinds.spark.program_text import LONGEST_TEXT, SparkText
from worker.kinds.spark.schedules import BLOCK_SIZE

PROGRAMS = CORPUS.all_programs()
NO_EXPECTED_FILE = ('expected = "expected.txt"', "")


pytestmark = pytest.mark.usefixtures("one_jail_for_all")


@pytest.fixture(scope="module")
def learning(tmp_path_factory):
    """A problem whose reference uses MLlib."""
    reference = filed("accepted/reference", {"job.py": b"import pyspark.ml"})
    return problem_like("scores", tmp_path_factory.mktemp("learning"), reference)


def execution_of(code, name="job.py", problem=None):
    problem = problem or load_folder(FOLDER / "scores")
    dataset = problem.manifest.dataset[0]
    built = Built({name: code.encode()}, [name])
    return Execution(problem, built, dataset, given_inputs(problem, dataset))


def fair_settings(code, name="job.py"):
    variations = schedules.fair_variations(execution_of(code, name))
    return {key for each in variations for key, _ in each.schedule.settings}


@pytest.mark.parametrize(
    ("name", "code", "is_varied"),
    [
        ("job.py", "rows.sample(False, 0.1, 7)", False),
        ("job.py", "a, b = rows.randomSplit([0.8, 0.2], seed=1)", False),
        ("job.py", "from pyspark.ml.clustering import KMeans", False),
        ("job.py", "spark.sql('SELECT * FROM t ORDER BY RAND(3)')", False),
        ("job.py", "rows.agg(F.percentile_approx('x', 0.5))", False),
        ("Job.scala", "import org.apache.spark.mllib.recommendation.ALS", False),
        ("job.py", "from random import randint", False),
        ("job.py", "import random as r", False),
        ("job.py", "import random\nimport sys", True),
        ("job.py", "# rows.sample(False, 0.1)\nsc.textFile('sample.txt')", True),
        ("Job.scala", "/* rows.sample(false, 0.1) */ operand(1)", True),
    ],
)
def test_only_what_rightly_goes_by_partition_is_spared(name, code, is_varied, learning):
    assert len(schedules.variations(execution_of(code, name, learning))) == is_varied


@pytest.mark.parametrize(("key", "is_varied"), [("", True), ("tolerance = 0.1", False)])
def test_nothing_is_spared_where_the_problem_has_one_exact_answer(key, is_varied, tmp_path):
    reference = filed("accepted/reference", {"job.py": b"rows.top(3)"})
    problem = problem_like("scores", tmp_path, reference, ("[compare]", f"[compare]\n{key}"))
    execution = execution_of("print(rows.takeSample(False, 3))", problem=problem)
    assert len(schedules.variations(execution)) == is_varied


def test_a_program_too_long_to_search_is_spared(learning):
    code = "x = 1\n" * (LONGEST_TEXT // 5)
    assert schedules.variations(execution_of(code, problem=learning)) == []


@pytest.mark.parametrize(
    ("code", "is_cut"),
    [
        ("sc.textFile(os.path.join(a, 'b,c'))", True),
        ("sc.textFile(path, 1)", False),
        ("sc.textFile(\n  join(a, b),\n  minPartitions=parts)", False),
        ("sc.newAPIHadoopFile(path, *classes)", False),
    ],
)
def test_an_input_is_not_cut_against_the_programs_wish(code, is_cut):
    assert (BLOCK_SIZE in fair_settings(code)) is is_cut


@pytest.mark.parametrize(
    "code", ["rows.coalesce(1)", "rows.reduceByKey(add, 1)", "sc.parallelize(a, n)"]
)
def test_the_default_parallelism_never_counts_against_a_program_that_names_a_count(code):
    assert "spark.default.parallelism" in fair_settings("rows.reduceByKey(add)")
    assert "spark.default.parallelism" not in fair_settings(code)


@given(st.lists(st.integers(1, 60), min_size=1, max_size=40))
def test_the_first_piece_holds_a_heading_of_five_lines(tmp_path_factory, widths):
    lines = ["x" * width + "\n" for width in widths]
    problem = problem_like("scores", tmp_path_factory.mktemp("cut"), {"scores.csv": "".join(lines)})
    (variation,) = schedules.variations(execution_of("", problem=problem))
    piece = int(dict(variation.schedule.settings)[BLOCK_SIZE])
    assert piece >= len("".join(lines[:5]))
    assert 3 * piece >= len("".join(lines))


@given(st.sampled_from(["job.py", "job.ipynb", "Job.scala"]), st.binary(max_size=60))
def test_any_bytes_can_be_searched(name, content):
    text = SparkText({name: b"textFile(" + content})
    assert all(count >= 1 for count in text.argument_counts("textFile"))
    assert all(text.checked_place(place.file, place.line) for _, place in text.literals())


@pytest.mark.parametrize(
    ("verdict", "actual", "is_excused"),
    [
        (Verdict.WRONG_ANSWER, "a 3.1200000000000006", True),
        (Verdict.WRONG_ANSWER, "a 3.13", True),
        (Verdict.WRONG_ANSWER, "a 3.15", False),
        (Verdict.WRONG_ANSWER, "a 4.12", False),
        (Verdict.WRONG_ANSWER, "b 3.12", False),
        (Verdict.RUNTIME_ERROR, None, False),
        (Verdict.TIME_LIMIT, None, True),
    ],
)
def test_a_last_digit_or_a_limit_is_excused(verdict, actual, is_excused):
    row = DiffRow(expected="a 3.12", actual=actual)
    diff = Diff(matching=0, changed=1, rows=(row,)) if actual else None
    report = DatasetReport(name="sample", visible=True, verdict=verdict, diff=diff)
    assert schedules.excuses(execution_of(""), report) is is_excused


@slow
@pytest.mark.parametrize("ending", ["", ".coalesce(1)", ".repartition(1)"])
def test_a_sorted_csv_with_a_header_passes_in_any_number_of_parts(ending, tmp_path, local):
    expected = {"expected.txt": "shop,sum(pence)\n" + (FOLDER / "sales/expected.txt").read_text()}
    problem = problem_like("sales", tmp_path, expected, ('order = "any"', 'order = "exact"'))
    writing = f'.orderBy("shop"){ending}.write.option("header", True).csv'
    files = CORPUS.changed("csv-in-several-parts", (".write.csv", writing))
    assert grade_with(problem, files, local).verdict == "accepted"


@slow
def test_partitions_that_the_reference_relies_on_are_the_problems_fault(tmp_path, local):
    lucky = PROGRAMS["limit-after-sorting-within-partitions"].files
    problem = problem_like("scores", tmp_path, filed("accepted/reference", lucky))
    alike = {path: f"{text}# another author\n".encode() for path, text in lucky.items()}
    assert grade_with(problem, alike, local).verdict == "accepted"
    assert any("gives another answer when" in each for each in faults_of(problem, local))


@slow
def test_a_reference_that_samples_gets_a_note_and_fails_nobody(tmp_path, local):
    sampling = CORPUS.changed(
        "header-found-by-first", ("!= header)", "!= header).sample(False, 0.4, 1)")
    )
    problem = problem_like(
        "scores", tmp_path, filed("accepted/reference", sampling), NO_EXPECTED_FILE
    )
    steps = verification_steps(problem, *grading_tools(problem, local))
    (remark,) = [remark for step in steps for remark in step.examine()]
    assert not remark.is_fault
    assert "even with the same seed" in remark.message
    assert grade_with(problem, sampling, local).verdict == "accepted"


@slow
def test_a_sum_of_floats_fails_no_student_but_verifying_asks_for_a_tolerance(tmp_path, local):
    unrounded = CORPUS.changed("floats-summed", ("%.2f", "%r"))
    readings = "".join(f"station-{day % 20},{day},{day * day % 977 / 10}\n" for day in range(600))
    files = {"readings.csv": readings, **filed("accepted/reference", unrounded)}
    problem = problem_like("means", tmp_path, files, NO_EXPECTED_FILE)
    (fault,) = faults_of(problem, local)
    assert "A sum of floats" in fault
    alike = {path: text + b"# another author\n" for path, text in unrounded.items()}
    assert grade_with(problem, alike, local).verdict == "accepted"
