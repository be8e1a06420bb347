"""Which files of a folder are an input, and the folders that cannot be one."""

import pytest

from problems.errors import ProblemError
from problems.input_folders import MAX_FOLDER_FILES, input_paths
from tests.support.folder_inputs import READ, SKIPPED, folder_files, folder_problem
from tests.support.problems import COPY_STAGE, HIDDEN, SAMPLE, copy_problem


@pytest.mark.parametrize(
    "typed", ["data/parts", "data/parts/", "./data/parts", "data\\parts\\", "data//parts/."]
)
def test_a_folder_has_the_same_files_however_it_is_typed(typed, tmp_path):
    problem = folder_problem(tmp_path, typed=typed, files={"data/parts-2/other": "x"})
    assert input_paths(typed, problem.files) == list(folder_files(READ))


@pytest.mark.parametrize(
    ("parts", "typed", "words"),
    [
        (SKIPPED, "data/parts", "`data/parts` holds no file to read"),
        ({}, "data/parts", "nor a folder with files in it"),
        (READ | {"2024/a": "x"}, "data/parts/", "holds the folder `2024/`"),
        (READ, "data", "holds the folder `parts/`"),
        (READ, ".", "holds the problem's own files"),
        (READ, "solutions/accepted/reference", "holds the problem's own files"),
        (READ, "../problem/data/parts", "there is no file"),
        ({"12:00.log": "x"}, "data/parts", "Rename it without `:`"),
        ({"a.gz": "plain"}, "data/parts", "`data/parts/a.gz` is not gzip"),
        ({"a": READ["b part.gz"]}, "data/parts", "`data/parts/a` is compressed"),
        (dict.fromkeys(range(MAX_FOLDER_FILES + 1), "x"), "data/parts", "holds 201 files"),
    ],
)
def test_a_folder_that_cannot_be_read_is_refused(parts, typed, words, tmp_path):
    with pytest.raises(ProblemError) as caught:
        folder_problem(tmp_path / "problem", parts, typed)
    (fault,) = caught.value.faults
    assert "dataset[1].input" in fault
    assert words in fault


@pytest.mark.parametrize(
    ("old", "words"),
    [
        ('expected = "out.txt"', "the expected output of `sample`"),
        ('expected = "secret.txt"', "the expected output of `hidden`"),
        ('input = "secret.txt"', "part of the hidden dataset `hidden`"),
    ],
)
def test_a_folder_may_not_hand_out_what_is_secret(old, words, tmp_path):
    tables = COPY_STAGE + SAMPLE.replace("in.txt", "data") + HIDDEN
    tables = tables.replace(old, f'{old.split()[0]} = "data/b"')
    files = {"data/a": "a", "data/b": "b", "secret.txt": "c"}
    with pytest.raises(ProblemError, match=f"`data/b` is {words}"):
        copy_problem(tmp_path, files=files, tables=tables)
