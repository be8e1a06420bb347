"""The bundled Java problems are sound, and have their streaming namesakes' data."""

import gzip
import shutil
from dataclasses import replace

import pytest

from problems.errors import ProblemError
from problems.loader import LIBRARY, find_problem, load_folder
from problems.package import package_blocks
from problems.problem import REFERENCE
from problems.shared_files import SHARES_DATA_WITH
from tests.support.problems import bundled, faults_of, grade_with, grading_tools, write_files
from tests.support.slow import slow

each_problem = pytest.mark.parametrize("slug", SHARES_DATA_WITH)


def made(slug, name, engine):
    """The bytes of a dataset's inputs, and of its expected output."""
    problem = bundled(slug).with_only([name])
    _, make = grading_tools(problem, engine)
    files = make(problem.manifest.dataset[0])
    inputs = {name: file.path.read_bytes() for name, file in files.inputs.items()}
    return inputs, files.expected.read_bytes().replace(b"\t\n", b"\n")


@each_problem
@pytest.mark.parametrize("dataset", ["sample", "hidden", pytest.param("large", marks=slow)])
def test_it_has_the_inputs_and_the_output_of_its_namesake(slug, dataset, local):
    inputs, expected = made(slug, dataset, local)
    assert expected
    assert (inputs, expected) == made(SHARES_DATA_WITH[slug], dataset, local)


@each_problem
def test_its_reference_is_sound_on_the_sample(slug, local):
    problem = bundled(slug).with_only(["sample"])
    files = {
        name: path
        for name, path in problem.files.items()
        if name.startswith(REFERENCE) or not name.startswith("solutions/")
    }
    assert faults_of(replace(problem, files=files), local) == []


@pytest.mark.parametrize(
    ("slug", "mistake"),
    [
        ("movielens-top-ten-java", "ties-lost-in-a-treemap"),
        ("movielens-favourites-java", "title-split-at-its-comma"),
    ],
)
def test_the_sample_shows_the_classic_mistake(slug, mistake, local):
    problem = bundled(slug).with_only(["sample"])
    files = problem.as_submission(f"solutions/wrong_answer/{mistake}")
    assert grade_with(problem, files, local).verdict == "wrong_answer"


def test_a_program_that_reads_latin_1_titles_as_utf_8_is_right(local):
    problem = bundled("movielens-top-ten-java").with_only(["sample"])
    assert b"\xe9" in problem.files["data/sample.expected"].read_bytes()
    files = problem.as_submission("solutions/accepted/titles-read-as-utf-8")
    assert grade_with(problem, files, local).verdict == "accepted"


@slow
@pytest.mark.timeout(1800)
@each_problem
def test_it_is_sound(slug, local):
    assert faults_of(bundled(slug), local) == []


@each_problem
def test_the_library_holds_its_data_once_and_an_export_holds_it_all(slug, tmp_path):
    problem = bundled(slug)
    own = {path.name for path in (LIBRARY / slug).iterdir()}
    assert own == {"problem.toml", "statement.md", "solutions"}
    assert [name for name in problem.files if name.startswith("solutions/") and ".py" in name] == []
    (tmp_path / "p.zip").write_bytes(b"".join(package_blocks(slug, problem.files)))
    copy = find_problem(str(tmp_path / "p.zip"))
    assert {"generate.py", "data/sample.expected"} <= set(copy.files) == set(problem.files)


@each_problem
def test_a_folder_outside_the_library_borrows_nothing_whatever_its_name(slug, tmp_path):
    for each in (slug, SHARES_DATA_WITH[slug]):
        shutil.copytree(LIBRARY / each, tmp_path / "library" / each)
    with pytest.raises(ProblemError, match=r"there is no file `generate\.py`"):
        load_folder(tmp_path / "library" / slug)


def test_a_java_program_reads_a_folder_of_gzip_files(local, tmp_path):
    problem = bundled("movielens-top-ten-java").with_only(["sample"])
    lines = problem.files["data/ratings.dat"].read_bytes().splitlines(keepends=True)
    parts = {
        "data/ratings/part 0.gz": gzip.compress(b"".join(lines[:20])),
        "data/ratings/part-1": b"".join(lines[20:]),
        "data/ratings/_SUCCESS": b"1::2::3::4\n" * 50,
    }
    write_files(tmp_path, parts)
    inputs = {"movies": "data/movies.dat", "ratings": "./data/ratings/"}
    dataset = problem.manifest.dataset[0].model_copy(update={"input": inputs})
    files = {**problem.files, **{name: tmp_path / name for name in parts}}
    in_parts = replace(problem, files=files).with_settings(dataset=(dataset,))
    assert grade_with(in_parts, problem.reference, local).verdict == "accepted"
