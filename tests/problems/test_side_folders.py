"""A side file that is a folder."""

import pytest

from problems.errors import ProblemError
from problems.side_folders import MAX_SIDE_FOLDER_FILES
from tests.support.problems import (
    COPY_STAGE,
    HIDDEN,
    SAMPLE,
    copy_problem,
    copy_scripts,
    grade_with,
    script,
)
from tests.support.slow import slow

SETTINGS = 'side_files = ["data/words/"]\nvary_schedules = false'
WORDS = {
    "data/words/en.txt": "\ufeffthe\n",
    "data/words/old/large.txt": "x" * 300_000,
    "data/words/.hidden": "",
}


def test_scripts_find_a_folders_files(tmp_path, engine):
    reading = """
        import os
        assert sorted(os.listdir("words")) == ["en.txt", "old"]
        assert open("words/en.txt").read() == "the\\n"
        assert len(open("words/old/large.txt").read()) == 300_000
    """
    problem = copy_problem(tmp_path, SETTINGS, files=WORDS)
    assert grade_with(problem, copy_scripts(reading, reading), engine).verdict == "accepted"


JAVA = b"""public class Main {
  public static void main(String[] args) throws Exception {
    System.out.print(java.nio.file.Files.readString(java.nio.file.Path.of("words/old/en.txt")));
  }
}
"""


@slow
@pytest.mark.parametrize(
    ("kind", "files"),
    [
        ("java", {"Main.java": JAVA}),
        ("spark", {"main.py": script("import pyspark\nprint(open('words/old/en.txt').read())")}),
    ],
)
def test_a_whole_program_finds_them(kind, files, tmp_path, local):
    settings = f'kind = "{kind}"\n{SETTINGS}\n[program]\nanswer = "stdout"\nargs = ["{{input}}"]'
    words = {"data/words/old/en.txt": "the\n"}
    problem = copy_problem(tmp_path, settings, "the\n", words, SAMPLE)
    assert grade_with(problem, files, local).verdict == "accepted"


def test_a_datasets_folder_takes_the_place_of_the_problems(tmp_path):
    tables = f'{COPY_STAGE}{SAMPLE}side_files = {{ words = "other" }}'
    problem = copy_problem(tmp_path, SETTINGS, files=WORDS | {"other/de.txt": ""}, tables=tables)
    assert list(problem.side_files_of(problem.manifest.dataset[0])) == ["words/de.txt"]
    assert "words" in problem.manifest.reserved_names


@pytest.mark.parametrize(
    ("folder", "files", "said"),
    [
        (".", {}, "the problem's own files"),
        ("solutions", {"solutions/accepted/a/m.py": ""}, "the problem's own files"),
        ("words", {"words/.keep": ""}, "holds no file"),
        ("words", {"words/a b.txt": ""}, "a name of letters"),
        ("words", {"words/a/b/c/d/e.txt": ""}, "4 levels"),
        ("words", {f"words/{at}": "" for at in range(MAX_SIDE_FOLDER_FILES + 1)}, "201 files"),
        ("kept", {}, "`kept/secret.txt` is the expected output of `hidden`"),
    ],
)
def test_a_folder_past_a_limit_or_with_a_secret_is_refused(folder, files, said, tmp_path):
    tables = COPY_STAGE + SAMPLE + HIDDEN.replace("secret", "kept/secret")
    with pytest.raises(ProblemError, match=said):
        copy_problem(
            tmp_path, f'side_files = ["{folder}"]', "a\n", files | {"kept/secret.txt": ""}, tables
        )


def test_a_loop_cannot_feed_a_folder(tmp_path):
    tables = f'{COPY_STAGE}repeat = {{ rounds = 2, feeds = "words" }}\n{SAMPLE}'
    with pytest.raises(ProblemError, match="feeds"):
        copy_problem(tmp_path, SETTINGS, files=WORDS, tables=tables)
