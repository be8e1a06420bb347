"""Every right Spark program in the corpora is accepted, as its student would hand it in."""

import pytest

from mapgrade.script_files import read_files
from tests.support import right_spark_jvm_programs, right_spark_programs
from tests.support.problems import grade_with
from tests.support.slow import slow

USUAL = ("windows-laptop", "notebook-colab")
PROGRAMS = [
    pytest.param(corpus, name, id=name, marks=[] if name in USUAL else [slow])
    for corpus in (right_spark_programs, right_spark_jvm_programs)
    for name in corpus.PROGRAMS
]


@pytest.mark.parametrize(("corpus", "name"), PROGRAMS)
def test_a_right_program_is_accepted(corpus, name, tmp_path, local):
    problem = corpus.problem_of(name, tmp_path, corpus.expected_of(name).read_bytes())
    selection = read_files([str(corpus.upload_of(name))], problem.manifest.upload_rules)
    report = grade_with(problem, selection.scripts, local)
    assert report.verdict == "accepted", report.model_dump_json(exclude={"details"})


@slow
@pytest.mark.parametrize(("corpus", "name"), PROGRAMS)
def test_the_expected_output_is_what_stock_spark_gives(corpus, name, tmp_path):
    """The rows are sorted, since a stream names its parts at random."""
    given, expected = corpus.stock_answer(name, tmp_path), corpus.expected_of(name).read_bytes()
    assert sorted(given.splitlines()) == sorted(expected.splitlines()) != []
