"""What is made of folders without a `problem.toml`."""

import re
import tomllib
from pathlib import Path

import pytest

from problems.consistency import inconsistencies
from tests.support.dropped.folders import FOLDERS
from tests.support.dropped.guessing import Guessed
from tests.support.dropped.later_folders import LATER_FOLDERS
from tests.support.dropped.pieces import JAVA, MRJOB
from tests.support.problems import faults_of, grading_tools
from tests.support.slow import slow


@pytest.mark.parametrize("name", FOLDERS | LATER_FOLDERS)
def test_a_folder_is_taken_for_what_it_is(name, tmp_path):
    folder = (FOLDERS | LATER_FOLDERS)[name]
    guessed = Guessed(folder.files, tmp_path)
    assert guessed.datasets == folder.datasets
    assert guessed.solutions == folder.solutions
    assert (guessed.keys["kind"], guessed.keys["title"]) == (folder.kind, folder.title)
    assert {key: guessed.keys.get(key) for key in folder.keys} == folder.keys
    assert {path: guessed.proposal.placements[path].use for path in folder.others} == folder.others
    assert len(guessed.questions) == len(folder.asks), guessed.questions
    assert all(map(str.startswith, guessed.questions, folder.asks)), guessed.questions
    if not folder.asks:
        assert list(inconsistencies(guessed.problem)) == []
    unexplained = [
        path
        for path, placed in guessed.proposal.placements.items()
        if placed.use == "left_out" and not placed.reason
    ]
    assert unexplained == []


def test_two_arguments_in_one_line_are_told_apart(tmp_path):
    job = (
        "import org.apache.spark.SparkContext\nobject Copy { def main(args: Array[String]) {\n"
        "sc.textFile(args(0)).saveAsTextFile(args(1))\n} }\n"
    )
    guessed = Guessed({"Copy.scala": job, "sample.txt": "a\n"}, tmp_path)
    assert guessed.keys["program"]["args"] == ["{input}", "{output}"]


def test_a_commands_second_input_is_asked_about_and_not_taken_for_the_output(tmp_path):
    files = {"Count.java": JAVA, "data/input1.txt": "a\n", "data/input2.txt": "b\n"}
    files["run.sh"] = "hadoop jar c.jar Count data/input1.txt data/input2.txt out\n"
    guessed = Guessed(files, tmp_path)
    assert guessed.keys["program"]["args"] == ["{input}", "data/input2.txt", "{output}"]
    assert any("argument `data/input2.txt`" in each for each in guessed.questions)


def test_an_mrjob_commands_settings_are_kept(tmp_path):
    run = "python job.py -r hadoop in.txt --jobconf my.k=2 --jobconf=my.n=$N\n"
    guessed = Guessed({"job.py": MRJOB, "sample.txt": "a\n", "run.sh": run * 2}, tmp_path)
    assert guessed.keys["program"]["args"] == ["--jobconf", "my.k=2"]


@pytest.mark.parametrize("name", ["capitals, from Windows", "a contest's layout"])
def test_a_guessed_problem_is_sound(name, tmp_path, local):
    assert faults_of(Guessed(FOLDERS[name].files, tmp_path).problem, local) == []


@slow
@pytest.mark.parametrize(
    "name",
    ["a Maven project", "Scala under sbt", "a notebook that opens its input by name"],
)
def test_a_guessed_program_runs_as_it_was_dropped(name, tmp_path, local):
    problem = Guessed(FOLDERS[name].files, tmp_path).problem
    _, data = grading_tools(problem, local)
    assert "hen" in data(problem.manifest.dataset[0]).expected.read_text()
    assert "quokka" in data(problem.manifest.dataset[1]).expected.read_text()


def test_the_tutorials_folder_needs_no_question(tmp_path):
    tutorial = (Path(__file__).parents[3] / "docs/tutorial.md").read_text()
    files = dict(re.findall(r"(?s)`([\w.]+)`:\n\n```\w*\n(.*?)```", tutorial))
    guessed = Guessed({name: files[name] for name in files if name != "problem.toml"}, tmp_path)
    assert guessed.questions == []
    by_hand = tomllib.loads(files["problem.toml"])
    assert all(guessed.keys[key] == by_hand[key] for key in ("title", "compare", "stage"))
    assert guessed.datasets == {"+sample": "sample.txt", "hidden": "hidden.txt"}
