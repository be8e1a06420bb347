"""Every file that is not graded is named, and the wrong kind of file for what it is."""

import io

import pytest

from core.results.report import Finding, Report, Verdict
from core.uploads.errors import UploadError
from core.uploads.file_types import type_by_content
from core.uploads.left_out import MAX_LISTED
from core.uploads.rules import UploadRules
from core.uploads.selection import select
from core.uploads.unpack import Source
from mapgrade.script_files import read_files
from problems.loader import LIBRARY
from tests.support.problems import write_files
from tests.support.zips import zipped

ROLES = ["mapper.py", "reducer.py"]
NEEDS = "This problem needs mapper.py."


def selected(files, roles=ROLES):
    sources = [Source(name, io.BytesIO(data)) for name, data in files.items()]
    return select(sources, UploadRules(roles))


def messages(selection):
    """Of the report that a submission with no mapper gets."""
    missing = Finding(code="missing-file", file="mapper.py", message=f"{NEEDS} Submit all.")
    report = selection.explain(Report(verdict=Verdict.REJECTED, findings=(missing,)))
    return {finding.code: finding.message for finding in report.findings}


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("mapper.ipynb", "is a Jupyter notebook, not a Python script. It must be exported as .py"),
        ("hw/Untitled3.IPYNB", "is a Jupyter notebook"),
        ("WordCountMapper.java", "is Java source code"),
        ("mapper.jar", "is a Java archive"),
        ("mapper.cpython-311.pyc", "is compiled Python"),
        ("Mapper (1).docx", "is a Word document"),
        ("mapper.py.pdf", "is a PDF"),
        ("mapper.PNG", "is a picture"),
        ("mapper.py.rtf", "is rich text"),
        ("mapper.py~", "is a backup copy"),
        ("rest.7z", "is a 7z archive"),
        ("mapper.pyy", "is not named as a Python script"),
    ],
)
@pytest.mark.parametrize("is_zipped", [False, True])
def test_a_missing_script_is_explained_by_the_file_in_its_place(name, words, is_zipped):
    files = {"README.md": b"", name: b"?", "reducer.py": b"r"}
    selection = selected({"hw.zip": zipped(files)} if is_zipped else files)
    assert sorted(selection.ignored) == sorted(["README.md", name])
    assert messages(selection)["missing-file"].startswith(f"{NEEDS} {name} {words}")


def test_no_file_is_blamed_without_evidence():
    found = messages(selected({"reducer.py": b"r", "reducer.java": b"", "report.pdf": b""}))
    assert found == {
        "missing-file": f"{NEEDS} Submit all.",
        "ignored-file": "Ignored: reducer.java (Java source code) and report.pdf (a PDF).",
    }


def test_with_no_script_at_all_each_file_is_named_by_its_bytes_or_its_name():
    with pytest.raises(UploadError) as refusal:
        selected({"homework": b"%PDF-1.7", "WordCount.jar": b"", "a.x": b"", "b.csv": b""})
    for words in ("homework is a PDF", "WordCount.jar is a Java archive", "b.csv (a data file)"):
        assert words in str(refusal.value)


def test_scripts_that_lie_among_packages_are_not_lost_in_silence():
    with pytest.raises(UploadError, match="hw/venv/ is a folder of installed packages"):
        selected({"hw.zip": zipped({"hw/venv/mapper.py": "", "hw/venv/reducer.py": ""})})


def test_a_long_list_is_cut_short_but_keeps_what_matters():
    files = {f"data/{number}.csv": "" for number in range(500)} | {"mapper.ipynb": "{}"}
    selection = selected({"hw.zip": zipped(files | {"reducer.py": "r"})})
    assert len(selection.ignored) == MAX_LISTED
    assert (selection.ignored[0], selection.ignored[-1]) == ("mapper.ipynb", "452 more files")


def test_a_name_cannot_start_a_line_or_drive_a_terminal():
    selection = selected({"hw.zip": zipped({"a\nb\x1b[2J.pdf": "", "reducer.py": "r"})})
    assert selection.ignored == ["a\\nb\\x1b[2J.pdf"]


def test_no_bundled_script_is_taken_for_another_kind_of_file():
    scripts = list(LIBRARY.rglob("*.py"))
    assert scripts
    assert [path for path in scripts if type_by_content(path.read_bytes())] == []


def test_an_imported_file_is_graded_and_is_not_offered_for_a_missing_role():
    selection = selected({"mapper.py": b"import util", "util.py": b"", "mapper_old.py": b"1"})
    assert (list(selection.scripts), selection.unclear_roles) == (["mapper.py", "util.py"], {})
    assert selection.unused == ["mapper_old.py"]


def test_what_submit_sends_is_selected_again_as_it_is():
    roles = ["mapper_1.py", "mapper_2.py", "mapper.py"]
    files = {
        "stage1/mapper_1.py": b"import util, lib.mapper",
        "stage1/util.py": b"A = 1",
        "stage2/mapper_2.py": b"import util",
        "stage2/util.py": b"A = 2",
        "stage1/lib/mapper.py": b"B = 1",
        "mapper.py": b"",
    }
    sent = selected(files, roles).scripts
    assert len(sent) == len(files)
    again = selected(sent, roles)
    assert (again.scripts, again.unclear_roles, again.unused) == (sent, {}, [])


@pytest.mark.parametrize(
    ("stages", "not_run"), [("01", "map0.py and reduce0.py"), ("123", "map3.py and reduce3.py")]
)
def test_a_pipeline_of_another_length_is_told_what_was_not_run(stages, not_run, tmp_path):
    def names(numbers):
        return [f"{kind}{number}.py" for number in numbers for kind in ("map", "reduce")]

    folder = write_files(tmp_path, dict.fromkeys(names(stages), "pass"))
    selection = read_files([str(folder)], UploadRules(names("12")))
    assert messages(selection)["unused-file"].startswith(f"Not run: {not_run}.")
