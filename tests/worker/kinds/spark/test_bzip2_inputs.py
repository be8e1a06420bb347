"""A Spark problem's input may be packed by bzip2."""

import bz2

import pytest

from problems.errors import ProblemError
from problems.loader import load_folder
from tests.support.problems import grade_with, write_files
from tests.support.slow import slow
from tests.support.spark_runs import pyspark
from worker.grading.flat_inputs import with_lines
from worker.grading.given_inputs import given_inputs

PACKED = bz2.compress(b"\xef\xbb\xbfpear\r\nfig")


def inputs_of(problem):
    return given_inputs(problem, problem.manifest.dataset[0])


def packed_problem(folder, content=PACKED, kind="spark"):
    dataset = '[[dataset]]\nname = "sample"\ninput = "in.txt.bz2"\nexpected = "out.txt"'
    files = {"in.txt.bz2": content, "out.txt": "pear\nfig\n"}
    files["problem.toml"] = f'title = "Fruit"\nkind = "{kind}"\n{dataset}'
    return load_folder(write_files(folder, files))


def test_it_is_measured_and_read_unpacked(tmp_path):
    inputs = inputs_of(packed_problem(tmp_path / "problem"))
    lines = inputs["input"].as_lines(tmp_path / "lines")
    assert (lines.read_bytes(), inputs["input"].unpacked_size(100)) == (b"pear\nfig\n", 12)
    assert with_lines(inputs, {"input": lines})["input"].name == "in.txt"


@pytest.mark.parametrize(
    ("content", "kind", "words"),
    [
        (b"pear", "spark", "is not bzip2"),
        (PACKED[:-9], "spark", "damaged or cut short"),
        (PACKED[:12] + bytes(40), "spark", "damaged or cut short"),
        (PACKED, "java", "is compressed"),
    ],
    ids=range(4),
)
def test_what_cannot_be_read_is_refused(content, kind, words, tmp_path):
    with pytest.raises(ProblemError, match=words):
        inputs_of(packed_problem(tmp_path, content, kind))


@slow
def test_spark_reads_it(tmp_path, local):
    files = pyspark("sc.textFile(source).saveAsTextFile(out)")
    assert grade_with(packed_problem(tmp_path), files, local).verdict == "accepted"
