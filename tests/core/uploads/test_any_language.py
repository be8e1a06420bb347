"""Finding the one program of an upload whose author chose its language."""

import io
import random
import zipfile

import pytest

from core.results.report import Report
from core.uploads.classes import read_class
from core.uploads.errors import UploadError
from core.uploads.java.main_choice import MAIN_CHOICE
from core.uploads.languages import any_of
from core.uploads.submitted import language_of_submission, main_class, main_script
from tests.support import java_uploads
from tests.support.notebooks import notebook
from tests.support.spark_uploads import EVERY_LANGUAGE, pyspark, scala_main, selected

GUARD = 'if __name__ == "__main__": pass'
HELPER = b"def parse(line): return line\n"
NOTEBOOK = notebook("!ls", "import helpers\nspark.range(3)")
PYTHON_PROJECT = {
    "hw/src/job.py": pyspark("job", "from lib import text", "import helpers"),
    "hw/src/job.ipynb": NOTEBOOK,
    "hw/src/helpers.py": b"from pyspark.sql import Row\n",
    "hw/src/lib/__init__.py": b"",
    "hw/src/lib/text.py": b"from .words import STOP\n",
    "hw/src/lib/words.py": b"import pyspark\nSTOP = []\n",
    "hw/tests/test_job.py": pyspark("test", "import job, pytest"),
    "hw/plot.py": b"import matplotlib\n",
    "hw/Untitled.ipynb": notebook(),
    "hw/.ipynb_checkpoints/job-checkpoint.ipynb": NOTEBOOK,
    "hw/env/pyvenv.cfg": b"",
    "hw/env/bin/find_spark_home.py": pyspark("home"),
    "hw/data/trips.csv": b"a,1\n",
    "hw/output/part-00000": b"a\t1\n",
}
SBT_PROJECT = {
    "hw/build.sbt": b'Compile / run / mainClass := Some("films.Top")\n',
    "hw/project/Dependencies.scala": b"import sbt._\nobject Dependencies\n",
    "hw/src/main/scala/Top.scala": scala_main("Top", "Parse.line(clean(1))", "films"),
    "hw/src/main/scala/Other.scala": scala_main("Other", package="films"),
    "hw/src/main/scala/text/Parse.scala": b"package films\nobject Parse\n",
    "hw/src/main/scala/package.scala": b"package object films { def clean(n: Int) = n }\n",
    "hw/src/test/scala/TopSpec.scala": b"import org.scalatest._\nclass TopSpec\n",
    "hw/target/scala-2.11/classes/Top.class": java_uploads.CLASS_FILE,
    "hw/make_data.py": b"print(1)\n",
}


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def what_runs(selection, preferred=None):
    """Gives the main as a worker finds it, from the stored files alone."""
    stored = selection.scripts
    find = main_script if language_of_submission(stored).name == "Python" else main_class
    return find(stored, preferred)


def test_a_python_project_gives_its_script_and_what_that_imports():
    selection = selected({"hw.zip": zipped(PYTHON_PROJECT)})
    modules = ["helpers.py", "lib/__init__.py", "lib/text.py", "lib/words.py"]
    assert sorted(selection.scripts) == sorted(["job.py", *modules])
    assert what_runs(selection) == "job.py"
    assert selection.unused == ["hw/src/job.ipynb", "hw/tests/test_job.py", "hw/plot.py"]
    assert {"hw/Untitled.ipynb", "hw/env/", "hw/data/trips.csv"} <= set(selection.ignored)
    unused, _ = selection.explain(Report(verdict="accepted")).findings
    assert unused.message.endswith("Only one program is run, with the files that it uses.")


def test_an_sbt_project_gives_the_object_that_its_build_names():
    selection = selected({"hw.zip": zipped(SBT_PROJECT)})
    assert sorted(selection.names) == ["Top.scala", "package.scala", "text/Parse.scala"]
    assert what_runs(selection) == "films.Top"
    assert "hw/target/" in selection.ignored
    assert what_runs(selected(SBT_PROJECT, preferred="Other"), "Other") == "films.Other"


@pytest.mark.parametrize(
    ("name", "content", "graded", "main"),
    [
        ("task1 (2).py", pyspark("a"), "task1.py", "task1.py"),
        ("Task 1.PY.txt", pyspark("a"), "Task 1.py", "Task 1.py"),
        ("-x.py", pyspark("a"), "program.py", "program.py"),
        ("test_data.py", b"print(1)", "test_data.py", "test_data.py"),
        ("work (1).ipynb.json", NOTEBOOK, "work.ipynb", "work.ipynb"),
        ("Top (1).scala", scala_main("Top", package="a"), "Top.scala", "a.Top"),
        ("shell.scala", b'sc.textFile("a")', "shell.scala", None),
        ("x.java", java_uploads.main_class("Top"), "Top.java", "Top"),
    ],
)
def test_a_sole_file_is_the_program_whatever_the_problem_calls_it(name, content, graded, main):
    selection = selected({name: content}, preferred="Wanted")
    assert selection.names == {graded: name}
    assert what_runs(selection, "Wanted") == main


def test_a_notebook_comes_with_its_modules():
    selection = selected({"work.ipynb": NOTEBOOK, "helpers.py": HELPER})
    assert sorted(selection.scripts) == ["helpers.py", "work.ipynb"]
    assert what_runs(selection) == "work.ipynb"


SEVERAL = {
    "asha_task1.py": pyspark("1"),
    "task10.py": pyspark("10"),
    "top_ten.ipynb": NOTEBOOK,
    "Task2.scala": scala_main("Task2"),
    "Task3.java": java_uploads.main_class("Task3"),
}


def test_several_programs_in_any_languages_are_asked_about():
    selection = selected(SEVERAL, preferred="nothing")
    labels = ["Task2", "Task3", "asha_task1.py", "task10.py", "top_ten.ipynb"]
    assert selection.unclear_mains == labels
    assert selection.ask_for_main("Add {main}.").startswith("Which program is to be run: Task2,")
    for label in labels:
        assert what_runs(selection.with_choices({"main": label}), "nothing") == label
    with pytest.raises(UploadError, match=r"task9 is no program here. Choose Task2, "):
        _ = selected(SEVERAL, main="task9").names


@pytest.mark.parametrize(
    ("preferred", "main"),
    [
        ("task1.py", "asha_task1.py"),
        ("films.TopTen", "top_ten.ipynb"),
        ("task2.py", "Task2"),
        ("task_3", "Task3"),
    ],
)
def test_the_problems_main_settles_it_in_whichever_language(preferred, main):
    assert what_runs(selected(SEVERAL, preferred), preferred) == main


def test_copies_are_asked_about_only_if_they_differ():
    alike = {"task1.py": pyspark("a"), "task1 (2).py": pyspark("a")}
    assert selected(alike).names == {"task1.py": "task1.py"}
    differing = alike | {"task1 (2).py": pyspark("b")}
    for preferred in (None, "task1.py"):
        assert selected(differing, preferred).unclear_mains == ["task1 (2).py", "task1.py"]
    assert selected(differing, main="task1 (2).py").scripts == {"task1.py": pyspark("b")}


def test_a_script_is_taken_before_its_notebook_unless_that_is_named():
    files = {"job.ipynb": NOTEBOOK, "job.py": pyspark("a")}
    assert what_runs(selected(files, "job")) == "job.py"
    assert what_runs(selected(files, main="job.ipynb")) == "job.ipynb"
    assert what_runs(selected(files, "job.ipynb")) == "job.ipynb"


def test_a_choice_is_recorded_where_one_program_imports_another():
    files = {"task1.py": pyspark("1", GUARD), "task2.py": pyspark("2", "import task1")}
    assert selected(files).unclear_mains == ["task1.py", "task2.py"]
    selection = selected(files, main="task2")
    assert sorted(selection.scripts) == [MAIN_CHOICE, "task1.py", "task2.py"]
    assert what_runs(selection) == "task2.py"


def test_a_program_that_is_named_like_a_test_is_not_passed_over_for_its_helper():
    files = {"ab_test.py": pyspark("a", "import helpers"), "helpers.py": HELPER}
    assert what_runs(selected(files)) == "ab_test.py"


def test_no_uploaded_file_takes_a_side_files_name():
    files = {"job.py": pyspark("a", "import helpers"), "helpers.py": HELPER}
    assert selected(files, reserved={"helpers.py", "job.py"}).names == {"my_job.py": "job.py"}


def test_a_broken_notebook_is_not_passed_over_for_another_file():
    with pytest.raises(UploadError, match=r"work.ipynb cannot be read.*leave it out"):
        selected({"work.ipynb": NOTEBOOK[:-9], "helpers.py": HELPER})
    assert what_runs(selected({"job.ipynb": NOTEBOOK[:-9], "job.py": pyspark("a")})) == "job.py"


@pytest.mark.parametrize(
    ("name", "content", "languages", "said"),
    [
        ("A.scala", scala_main("A"), ["Python"], r"takes Python files \(.py or .ipynb\)"),
        ("A.java", java_uploads.main_class("A"), ["Scala"], r"takes Scala files \(.scala\)"),
        ("a.py", pyspark("a"), ["Java", "Scala"], r"takes Scala or Java files \(.scala or .java\)"),
        ("a.ipynb", NOTEBOOK, ["Scala"], "a Jupyter notebook.*takes Scala files"),
        ("a.jar", b"", EVERY_LANGUAGE, "Send the .scala or .java files that it was made from"),
        ("a.dbc", zipped({"a.python": b"{}"}), EVERY_LANGUAGE, "Databricks notebooks.*Export"),
        ("a.ipynb", notebook("1", kernelspec={"language": "R"}), EVERY_LANGUAGE, "notebook in R"),
    ],
    ids=range(7),
)
def test_a_refusal_says_what_the_problem_takes(name, content, languages, said):
    with pytest.raises(UploadError, match=said):
        selected({name: content}, languages=languages)


def test_what_is_stored_is_in_one_language_and_is_selected_again_unchanged():
    """`mapgrade submit` selects, the portal selects again, and the worker finds the main."""
    chance = random.Random(5)
    pool = PYTHON_PROJECT | SBT_PROJECT | SEVERAL
    pool |= {"a.py": pyspark("a", "import b"), "b.py": pyspark("b", "import a, task10")}
    pool |= {"setup.py": b"import a", "task1.py": b"import b"}
    for _ in range(300):
        files = dict(chance.sample(sorted(pool.items()), 6)) | {"plain.py": HELPER}
        preferred = chance.choice([None, "task1", "Top", "job.ipynb"])
        selection = selected(files, preferred)
        if selection.unclear_mains:
            selection = selection.with_choices({"main": chance.choice(selection.unclear_mains)})
        stored = selection.scripts
        language = any_of([language_of_submission(stored).name])
        assert all(language.is_source(name) for name in stored if name != MAIN_CHOICE)
        assert what_runs(selection, preferred) == selection.program.main
        assert selected(stored, preferred).scripts == stored


def test_a_class_may_mix_languages_and_notebooks():
    files = {
        "ann/work.ipynb": NOTEBOOK,
        "ben/job.py": pyspark("a"),
        "cy/src/main/scala/Top.scala": scala_main("Top"),
        "dee.scala": scala_main("Top"),
    }
    upload = [("class.zip", io.BytesIO(zipped(files)))]
    authors, left_out = read_class(upload, "trips", any_of(EVERY_LANGUAGE))
    assert (sorted(authors), left_out) == (["ann", "ben", "cy", "dee.scala"], [])
    assert b"spark.range(3)" in authors["ann"]["work.ipynb"]
