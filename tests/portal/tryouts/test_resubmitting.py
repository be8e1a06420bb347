"""Editing a submission's code in the page, and handing it in again."""

from urllib.parse import unquote

import pytest
from sqlalchemy import delete

from core.db.grading import CourseProblem, Submission
from core.db.people import BrowserSession
from core.db.work import Lane
from core.uploads.notebooks.document import read_cells
from problems.loader import load_folder
from tests.support.assignments import LATE, assign
from tests.support.factories import make_problem
from tests.support.kind_samples import KIND_SAMPLES
from tests.support.notebooks import code_cell, notebook, prose
from tests.support.pages import heading, said, soup
from tests.support.problems import copy_scripts, write_files
from tests.support.scripts import FROM_WINDOWS, RIGHT, WRONG
from tests.support.tryouts import boxes, editor
from tests.support.visitor import submission_at

RIGHT_AGAIN = copy_scripts(reducer="# mended")
MENDED = {"code:reducer.py": RIGHT_AGAIN["reducer.py"].decode().replace("\n", "\r\n")}


def files_of(portal, submission):
    scripts = portal.get(Submission, submission.id).scripts
    return {name: portal.services.blobs.read(blob) for name, blob in scripts.items()}


def problem_of(portal, kind, folder):
    make_problem(portal, kind, load_folder(write_files(folder, KIND_SAMPLES[kind].problem_files())))


def test_a_student_edits_the_submitted_code_and_resubmits(either_portal):
    student = either_portal.visitor("student")
    first = student.hand_in("copy", WRONG)
    second = submission_at(editor(student, first).send(MENDED))
    assert files_of(either_portal, first) == WRONG
    assert files_of(either_portal, second) == RIGHT_AGAIN


def test_a_file_keeps_its_line_endings_unless_asked_and_an_unreadable_one_its_bytes(
    portal, student
):
    latin = RIGHT["mapper.py"] + b"# caf\xe9\n"
    first = student.hand_in("copy", FROM_WINDOWS | {"mapper.py": latin})
    form = editor(student, first)
    assert "It is not text in UTF-8" in form.tag.get_text()
    longer = {"code:reducer.py": form["code:reducer.py"] + "# more\r\n"}
    assert files_of(portal, submission_at(form.send(longer))) == {
        "mapper.py": latin,
        "reducer.py": FROM_WINDOWS["reducer.py"] + b"# more\r\n",
    }
    plain = submission_at(editor(student, first).send({"made_plain": "reducer.py"}))
    assert files_of(portal, plain)["reducer.py"] == FROM_WINDOWS["reducer.py"].replace(b"\r", b"")


@pytest.mark.parametrize("kind", ["streaming", "mrjob", "java", "spark"])
def test_every_file_of_every_kind_can_be_edited(portal, student, tmp_path, kind):
    problem_of(portal, kind, tmp_path / kind)
    sample = KIND_SAMPLES[kind]
    first = student.hand_in(kind, sample.solution())
    before = files_of(portal, first)
    form = editor(student, first)
    assert {name for name in form.fields if name.startswith("code:")} == {
        f"code:{name}" for name in before
    }
    module = sample.module[0]
    second = submission_at(form.send({f"code:{module}": form[f"code:{module}"] + "\r\n"}))
    assert files_of(portal, second) == before | {module: before[module] + b"\n"}


def test_a_notebook_is_edited_by_its_cells(portal, student, tmp_path):
    problem_of(portal, "spark", tmp_path / "spark")
    cells = (prose("# Title"), code_cell("import pyspark"), code_cell("print(1)"))
    first = student.hand_in("spark", {"my job.ipynb": notebook(*cells)})
    name = next(iter(files_of(portal, first)))
    shown = boxes(student.get(f"{first.url}/edit"))
    assert list(shown.values()) == ["import pyspark", "print(1)"]
    second = submission_at(editor(student, first).send({list(shown)[1]: "a = 2\r\nprint(a)"}))
    texts = [cell.text for cell in read_cells(name, files_of(portal, second)[name])]
    assert texts == ["# Title", "import pyspark", "a = 2\nprint(a)"]


def test_a_finding_leads_to_its_line_in_the_editor(portal, student):
    first = student.hand_in("copy", copy_scripts(reducer="import numpy"))
    portal.work(Lane.SAMPLE)
    links = soup(student.get(first.url)).find_all("a", string="Edit this line")
    assert {each["href"] for each in links} == {f"{first.url}/edit?line=2#reducer.py"}
    address, _, box = links[0]["href"].partition("#")
    page = soup(student.get(address))
    assert page.find(id=unquote(box)).name == "textarea"
    assert "numpy" in page.select_one("#found").get_text()


def test_the_editor_tells_nothing_of_a_crash_on_hidden_data(portal, student, instructor):
    telling = (
        "import sys\nrows = sys.stdin.read()\nassert 'M' not in rows, rows\nprint(rows, end='')"
    )
    first = student.hand_in("copy", copy_scripts(reducer=telling))
    portal.work(Lane.SAMPLE)
    assert "MARKER" in instructor.get(first.url).text
    page = student.get(f"{first.url}/edit")
    assert "MARKER" not in page.text
    assert not soup(page).select("#found")


def test_the_cost_is_shown_beforehand_and_a_refusal_keeps_the_edits(portal, student, instructor):
    assign(instructor, attempt_limit="2", **LATE)
    first = student.hand_in("copy", WRONG)
    form = editor(student, first)
    for words in ("1 attempt left", "1 day late", "20%", "uses one attempt"):
        assert words in form.tag.get_text()
    student.hand_in("copy", copy_scripts(reducer="print('y')"))
    refused = form.send(MENDED)
    assert refused.status_code == 409
    assert "used all your attempts" in said(refused, "alert")
    assert form.on(refused)["code:reducer.py"] == MENDED["code:reducer.py"]
    assert portal.count(Submission) == 2


def test_unchanged_code_costs_no_attempt_without_a_warning(portal, student, instructor):
    assign(instructor, attempt_limit="2")
    first = student.hand_in("copy", WRONG)
    asked = editor(student, first).send()
    assert heading(asked) == "Submit these files anyway?"
    assert portal.count(Submission) == 1


def test_edits_come_back_from_an_ended_session(portal, student):
    form = editor(student, student.hand_in("copy", WRONG))
    portal.execute(delete(BrowserSession))
    ended = form.send({"code:reducer.py": "print('not lost')"})
    assert ended.status_code == 401
    assert "print('not lost')" in soup(ended).get_text()


def test_a_withdrawn_problem_takes_no_resubmission(portal, student):
    first = student.hand_in("copy", WRONG)
    form = editor(student, first)
    portal.change(CourseProblem, is_open=False)
    assert form.send(MENDED).status_code in (404, 409)
    assert portal.count(Submission) == 1
    assert not soup(student.get(f"{first.url}/edit")).select("#workbench button:not([type])")
