"""A Spark problem's input may hold folders, as `partitionBy` writes them."""

import pytest

from core.storage.blobs import BlobStore
from problems.errors import ProblemError
from problems.loader import load_folder
from problems.student_copy import student_copy
from tests.support.problems import grade_with, write_files
from tests.support.slow import slow
from tests.support.spark_runs import pyspark
from worker.grading.datasets import DatasetFiles
from worker.grading.flat_inputs import flattened, gathered
from worker.grading.given_inputs import given_inputs, input_at
from worker.tasks.stored_data import store_dataset

MANIFEST = """
title = "Sales"
kind = "spark"

[[dataset]]
name = "sample"
visible = true
input = "sales"
expected = "expected.txt"
"""
PARTS = {
    "year=2023/city=Osterby/part-0.csv": "pear\n",
    "year=2024/city=Varne/part-0.csv": "fig\nplum\n",
}
SKIPPED = {"_SUCCESS": "", "year=2024/.part-0.csv.crc": "crc", "year=2024/_temporary/0": "no\n"}


def sales_by_year(folder, more_keys=""):
    files = {f"sales/{name}": text for name, text in (PARTS | SKIPPED).items()}
    files |= {"problem.toml": MANIFEST + more_keys, "expected.txt": "2023,Osterby,1\n2024,Varne,2"}
    return load_folder(write_files(folder, files))


def test_files_of_one_name_stay_apart_when_stored_and_in_a_students_copy(tmp_path):
    problem = sales_by_year(tmp_path / "problem")
    inputs = given_inputs(problem, problem.manifest.dataset[0])
    assert [file.name for file in inputs["input"].files] == list(PARTS)
    assert input_at(tmp_path / "problem/sales", takes_subfolders=True) == inputs["input"]
    assert gathered(flattened(inputs)) == inputs
    blobs = BlobStore(tmp_path / "blobs")
    stored = store_dataset(DatasetFiles(inputs, problem.files["expected.txt"]), blobs)
    copy = student_copy(problem, {"sample": stored.model_dump()}, blobs)
    assert {name: copy[f"data/sample/input/sales/{name}"].read_text() for name in PARTS} == PARTS


@pytest.mark.parametrize("typed", ["sales/year=2024", "./sales/year=2024/city=Varne/"])
def test_a_visible_folder_may_not_hold_a_hidden_one(typed, tmp_path):
    hidden = f'[[dataset]]\nname = "secret"\ninput = "{typed}"\nexpected = "expected.txt"'
    with pytest.raises(ProblemError, match="part of the hidden dataset `secret`"):
        sales_by_year(tmp_path, hidden)


@slow
def test_spark_finds_the_folders_columns(tmp_path, local):
    files = pyspark("spark.read.csv(source).groupBy('year', 'city').count().write.csv(out)")
    assert grade_with(sales_by_year(tmp_path), files, local).verdict == "accepted"
