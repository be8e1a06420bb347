"""Every program in the corpus of right ones is accepted, as its student would hand it in."""

import pytest

from mapgrade.script_files import read_files
from tests.support.problems import grade_with
from tests.support.right_java_programs import (
    PROGRAMS,
    expected_of,
    problem_of,
    stock_answer,
    upload_of,
)
from tests.support.slow import slow

USUAL = (
    "maven-project",
    "old-api",
    "output-prefix",
    "hdfs-address",
    "class-path-libraries",
    "java-8-and-hadoop-2",
)


@pytest.mark.parametrize(
    "name", [name if name in USUAL else pytest.param(name, marks=slow) for name in PROGRAMS]
)
def test_a_right_program_is_accepted(name, tmp_path, local):
    problem = problem_of(name, tmp_path, expected_of(name).read_bytes())
    selection = read_files([str(upload_of(name))], problem.manifest.upload_rules)
    report = grade_with(problem, selection.scripts, local)
    assert report.verdict == "accepted", report.model_dump_json(exclude={"details"})


@slow
@pytest.mark.parametrize("name", PROGRAMS)
def test_the_expected_output_is_what_stock_hadoop_gives(name, tmp_path):
    assert stock_answer(name, tmp_path) == expected_of(name).read_bytes() != b""
