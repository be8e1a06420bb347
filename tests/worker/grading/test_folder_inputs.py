"""An input that is a folder is graded, verified, cached and shrunk."""

import gzip
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from problems.errors import ProblemError
from problems.input_folders import MAX_FOLDER_FILES
from tests.support.folder_inputs import ANSWER, LINES, READ, SKIPPED, folder_problem
from tests.support.problems import (
    copy_scripts,
    diagnosed,
    faults_of,
    grade_with,
    grading_tools,
    reference,
    script,
    write_files,
)
from tests.support.slow import slow
from worker.grading.data_files import DataFile, DataFolder
from worker.grading.flat_inputs import flattened, gathered, with_lines
from worker.grading.given_inputs import input_at

NAMES_ITS_FILE = """
    import os, sys
    for line in sys.stdin:
        print(os.path.basename(os.environ["mapreduce_map_input_file"]), line, sep="\\t", end="")
"""


def expected_of(problem, engine, cache):
    _, make = grading_tools(problem, engine, cache)
    return make(problem.manifest.dataset[0]).expected.read_bytes()


def test_both_engines_read_a_folder_as_hadoop_does(engine, tmp_path):
    problem = folder_problem(tmp_path / "problem")
    assert expected_of(problem, engine, tmp_path / "cache") == ANSWER
    assert grade_with(problem, copy_scripts(), engine).verdict == "accepted"


@slow
def test_a_folder_may_have_as_many_files_as_the_limit(engine, tmp_path):
    parts = {f"part-{number:05}": f"{number}\tx\n" for number in range(MAX_FOLDER_FILES)}
    assert grade_with(folder_problem(tmp_path, parts), copy_scripts(), engine).verdict == "accepted"


def test_the_validator_and_the_checker_get_a_folder_as_one_file(local, tmp_path):
    has_lines = f"import sys\nassert open(sys.argv[-1], 'rb').read() == {LINES!r}\n"
    files = {"v.py": has_lines, "c.py": f"{has_lines}print('accept')"}
    settings = 'validator = "v.py"\ncompare.checker = "c.py"'
    assert faults_of(folder_problem(tmp_path / "a", settings=settings, files=files), local) == []
    other = folder_problem(tmp_path / "b", READ | {"z": "z"}, settings=settings, files=files)
    assert "the validator refuses" in faults_of(other, local)[0]


def test_the_expected_output_is_made_again_when_a_file_changes_or_is_renamed(local, tmp_path):
    files = reference() | {"solutions/accepted/reference/mapper.py": script(NAMES_ITS_FILE)}
    for number, (name, line) in enumerate([("a", "1"), ("a", "2"), ("b", "2")]):
        problem = folder_problem(tmp_path / str(number), {name: line}, files=files)
        assert expected_of(problem, local, tmp_path / "cache") == f"{name}\t{line}\n".encode()


def test_a_damaged_gzip_file_is_the_problems_fault(local, tmp_path):
    problem = folder_problem(tmp_path, {"a.gz": READ["b part.gz"][:-6]})
    with pytest.raises(ProblemError, match=r"sample: `data/parts/a\.gz` is damaged"):
        grade_with(problem, copy_scripts(), local)


def test_a_large_folder_shrinks_to_the_file_and_the_line_that_matter(local, tmp_path):
    parts = {}
    for part in range(6):
        rows = "".join(f"{part}{number:05}\t{'x' * 40}\n" for number in range(4000))
        parts[f"part-{part}.gz"] = gzip.compress(rows.encode())
    mapper = script("import sys\nsys.stdout.writelines(r for r in sys.stdin if '301234' not in r)")
    scripts = copy_scripts() | {"mapper.py": mapper}
    example = diagnosed(folder_problem(tmp_path, parts), scripts, local).counterexample
    shown = [(file.name, file.text) for file in example.inputs.values()]
    assert shown == [("parts/part-3", f"301234\t{'x' * 40}\n")]


def test_shrunken_files_keep_names_of_their_own_and_a_folder_keeps_one(tmp_path):
    write_files(tmp_path, {"full": "x\n", "empty": ""})
    folder = DataFolder("f", tuple(DataFile(Path(), name) for name in ("a", "a.gz", "b")))
    keys = list(flattened({"in": folder}))

    def names_left(*contents):
        lines = {key: tmp_path / name for key, name in zip(keys, contents, strict=True)}
        return list(with_lines({"in": folder}, lines)["in"].paths_by_name())

    assert names_left("full", "full", "empty") == ["f/a", "f/a.txt"]
    assert names_left("empty", "empty", "empty") == ["f/a"]


NAMES = st.text("ab.:- ", min_size=1, max_size=4)
FILES = st.builds(DataFile, st.builds(Path, NAMES), NAMES)
FOLDERS = st.builds(
    DataFolder,
    NAMES,
    st.lists(FILES, min_size=1, max_size=4, unique_by=lambda file: file.name).map(
        lambda files: tuple(sorted(files, key=lambda file: file.name))
    ),
)


@given(st.dictionaries(st.text("ab_", min_size=1, max_size=2), FILES | FOLDERS, max_size=4))
def test_flattening_loses_nothing(inputs):
    assert list(gathered(flattened(inputs)).items()) == list(inputs.items())


def test_a_folder_of_this_machine_is_read_by_the_same_rules(tmp_path):
    folder = write_files(tmp_path / "parts", READ | SKIPPED)
    found = input_at(folder / "_logs" / "..")
    assert list(found.paths_by_name()) == [f"parts/{name}" for name in READ]
    assert found.as_lines(tmp_path / "whole").read_bytes() == LINES
    assert found.unpacked_size(1000) == len(READ["a.txt"]) + 8
    assert found.unpacked_size(5) > 5
    with pytest.raises(ProblemError, match="holds the folder `parts/`"):
        input_at(tmp_path)
    with pytest.raises(ProblemError, match="is not a file or a folder"):
        input_at(tmp_path / "missing")
