"""A guess never shows students secret data, a solution or an answer key."""

import random

import pytest

from problems.guessing.proposal import Use
from tests.support.dropped.folders import BASIC
from tests.support.dropped.guessing import Guessed
from tests.support.dropped.pieces import (
    MAPPER,
    README,
    REDUCER,
    SAMPLE_ANSWER,
    SCRIPTS,
    SECRET_ANSWER,
)

ANSWERS = {"sample_output.txt": SAMPLE_ANSWER, "hidden_output.txt": SECRET_ANSWER}
AFTER = "\n## Handing in your solution\n\nUpload both scripts.\n"


@pytest.mark.parametrize(
    "secret",
    [
        "## Solution\n\ngiveaway\n\n### In detail\n\ngiveaway\n",
        "## Notes for TAs\n\ngiveaway\n",
        "**Answer key:** giveaway\n",
        "**Solution**\n\ngiveaway\n",
        "SOLUTION (do not distribute)\n\ngiveaway\n",
        "Good luck.\nModel answer:\ngiveaway\n",
        "3. Solution\n\ngiveaway\n",
        "> **Answer:** giveaway\n",
        "--- For TAs only ---\n\ngiveaway\n",
        "::: solution\ngiveaway\n:::\n",
        "## Marking scheme\n\ngiveaway\n",
        "## Soluci\u00f3n\n\ngiveaway\n",
        "<!-- giveaway -->\n",
        "<!-- BEGIN SOLUTION -->\ngiveaway\n<!-- END SOLUTION -->\n",
        "[//]: # (giveaway)\n",
        "<details><summary>Show the solution</summary>\n\ngiveaway\n\n</details>\n",
        f"```python\n# giveaway\n{REDUCER}```\n",
        f"```\ngiveaway\n{SECRET_ANSWER}```\n",
        "| giveaway | n |\n| - | - |\n| quokka | 1 |\n| yak | 1 |\n| zebu | 2 |\n",
    ],
)
def test_what_a_readme_gives_away_is_cut_and_asked_about(secret, tmp_path):
    readme = f"{README}\n```\n{SAMPLE_ANSWER}```\n\n{secret}{AFTER}"
    guessed = Guessed(BASIC | SCRIPTS | ANSWERS | {"README.md": readme}, tmp_path)
    statement = guessed.problem.statement
    assert "giveaway" not in statement
    assert all(kept in statement for kept in ("how often", SAMPLE_ANSWER, AFTER))
    (question,) = guessed.questions
    assert question.startswith("May students read all of `README.md`?")


def test_prose_that_only_speaks_of_solutions_is_kept(tmp_path):
    prose = (
        "Any language will do, but slow\nsolutions lose points.\n\nSolutions are run twice.\n\n"
        "- Hidden tests: 8 points\n- Your solution: two files\n\n## Answer format\n\nA tab.\n"
    )
    guessed = Guessed(BASIC | SCRIPTS | {"README.md": f"{README}\n{prose}"}, tmp_path)
    assert guessed.problem.statement.endswith(prose)


@pytest.mark.parametrize(
    "secret",
    [
        "tests/non-public/2.in",
        "tests/NeverVisible/2.in",
        "tests/InVisible/2.in",
        "examples/full.txt",
        "sample_graded.txt",
        "data/public_transport.csv",
    ],
)
def test_data_that_only_has_a_word_like_public_in_its_name_is_hidden(secret, tmp_path):
    guessed = Guessed(SCRIPTS | {"tests/sample/1.in": "a\n", secret: "b\n"}, tmp_path)
    proposal = guessed.proposal
    assert [proposal.paths(Use.INPUT, name) for name in proposal.visible] == [["tests/sample/1.in"]]
    assert proposal.placements[secret].use is Use.INPUT


@pytest.mark.parametrize("name", ["SOLUTION.md", "answers.md", "staff/README.md", "ta_notes.md"])
def test_a_document_for_staff_is_never_the_statement(name, tmp_path):
    guessed = Guessed(SCRIPTS | {"sample.txt": "a\n", name: "# Title\n\ngiveaway\n"}, tmp_path)
    assert guessed.proposal.placements[name].use is Use.LEFT_OUT
    assert guessed.problem.statement == ""


def test_a_readme_that_is_titled_as_the_solution_is_not_the_statement(tmp_path):
    guessed = Guessed(BASIC | SCRIPTS | {"README.md": "# Lab 1: Solutions\n\ngiveaway\n"}, tmp_path)
    assert guessed.problem.statement == ""


@pytest.mark.parametrize(
    ("files", "is_asked"),
    [
        ({"run.sh": "hadoop jar s.jar -files mapper.py -input books.txt -mapper mapper.py"}, False),
        ({"mapper.py": MAPPER + "# lines = open('books.txt')\n"}, False),
        ({"mapper.py": MAPPER + "PATH = 'books.txt'\n", "books_sample.txt": "a\n"}, False),
        ({"mapper.py": MAPPER + "lines = open('books.txt')\n"}, True),
    ],
)
def test_graded_data_does_not_reach_students_as_a_side_file(files, is_asked, tmp_path):
    guessed = Guessed(SCRIPTS | {"sample.txt": "a\n", "books.txt": "b\n"} | files, tmp_path)
    is_side_file = guessed.proposal.placements["books.txt"].use is Use.SIDE_FILE
    assert (is_side_file, bool(guessed.proposal.visible)) == (is_asked, not is_asked)


def test_a_sample_never_gets_an_answer_that_is_not_named_as_its_own(tmp_path):
    guessed = Guessed(SCRIPTS | {"sample.txt": "a\n", "expected.txt": SECRET_ANSWER}, tmp_path)
    assert guessed.datasets == {"+sample": "sample.txt"}
    assert any("`expected.txt` the output of" in each for each in guessed.questions)


FOLDERS = ["", "", "data/", "Samples/", "hidden/", "tests/1/", "solution/", "public/", "output/"]
NAMES = ["sample", "sample_output", "input", "answers", "secret_sample", "stop", "movies", "2"]


def test_in_any_layout_students_get_only_files_that_are_named_for_them(tmp_path):
    """A side file is the exception, since every student's script can read that anyway."""
    shown_in_all = 0
    for seed in range(60):
        chance = random.Random(seed)
        paths = {
            "".join(chance.sample(FOLDERS, 2)) + chance.choice(NAMES) + ".txt"
            for _ in range(chance.randint(1, 6))
        }
        guessed = Guessed(SCRIPTS | {path: f"{path}\n" for path in paths}, tmp_path)
        problem = guessed.problem
        assert guessed.proposal.placements.keys() == paths | SCRIPTS.keys()
        for dataset in (each for each in problem.manifest.dataset if each.visible):
            homes = (*dataset.given_inputs.values(), dataset.expected or "none")
            data = [problem.files[path] for path in problem.files if path.startswith(homes)]
            sides = list(problem.side_files_of(dataset).values())
            for file in data + sides:
                origin = file.read_text().lower()
                assert file in sides or "sample" in origin or "public" in origin, paths
                assert "hidden" not in origin, paths
                assert "secret" not in origin, paths
                shown_in_all += 1
    assert shown_in_all > 10
