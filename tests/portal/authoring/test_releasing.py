"""What the page "Verify and publish" asks, says and lets be undone."""

import gzip

import pytest

from core.db.grading import CourseProblem
from tests.support.assignments import assign
from tests.support.authoring import PACKAGE, SAMPLE_ROWS, import_package, redraft
from tests.support.forms import PageForm
from tests.support.pages import heading, said, soup
from tests.support.problems import COPY_STAGE
from tests.support.scripts import RIGHT
from tests.support.zips import zipped

STATEMENT = {"statement.md": b"Copy it.\n"}


def ask_to_replace(portal, instructor):
    edit = portal.problem.editor_url
    form = PageForm(instructor, edit, f"{edit}/import")
    page = form.send(files={"file": ("p.zip", zipped(PACKAGE))})
    return page, PageForm(instructor, page, f"{edit}/import/confirm")


def test_replacing_the_draft_with_a_zip_asks_first(portal, instructor):
    before = portal.first(CourseProblem).draft
    page, confirm = ask_to_replace(portal, instructor)
    assert heading(page) == "Replace the draft with p.zip?"
    assert "secret.txt" in soup(page).select_one("section:-soup-contains(Removed)").text
    assert "may be of another problem" in page.text
    assert portal.first(CourseProblem).draft == before
    confirm.send()
    assert portal.first(CourseProblem).draft.keys() == PACKAGE.keys()


def test_a_draft_that_changed_while_the_question_was_open_is_not_replaced(portal, instructor):
    _, confirm = ask_to_replace(portal, instructor)
    redraft(portal, {"theirs": SAMPLE_ROWS})
    assert confirm.send().status_code == 409
    assert "theirs.txt" in portal.first(CourseProblem).draft


def test_practice_can_be_closed_and_opened_again(portal, instructor, student):
    edit = portal.problem.editor_url
    submission = student.hand_in("copy", RIGHT)
    for action, status in (("end_practice", 404), ("practice", 200)):
        PageForm(instructor, edit, f"{edit}/open", f"[value={action}]").send({"action": action})
        assert student.get(portal.problem.url).status_code == status
        assert student.get(submission.url).status_code == 200


def test_a_stale_practice_button_does_not_reopen_a_withdrawn_problem(portal, instructor):
    opening = f"{portal.problem.editor_url}/open"
    for action in ("end_practice", "withdraw"):
        instructor.post(opening, action=action)
    refused = instructor.post(opening, action="practice")
    assert refused.status_code == 422
    assert "It is withdrawn" in refused.text
    problem = portal.first(CourseProblem)
    assert (problem.is_open, problem.is_for_practice) == (False, False)


@pytest.mark.parametrize(
    ("rows", "files", "words"),
    [
        ("a\n", {}, "The statement is empty"),
        ("a\n", {"statement.md": b"\xef\xbb\xbf \r\n"}, "The statement is empty"),
        ("", STATEMENT, "The input of the dataset second is empty"),
        ("\ufeff\r\n", STATEMENT, "The input of the dataset second is empty"),
        ("a\n", STATEMENT, None),
    ],
)
def test_an_empty_statement_or_dataset_is_said_and_takes_a_tick(
    rows, files, words, portal, instructor
):
    redraft(portal, {"sample": SAMPLE_ROWS, "second": rows}, files=files)
    edit = portal.problem.editor_url
    form = PageForm(instructor, edit, f"{edit}/verify")
    assert bool(form.tag.select("input[type=checkbox][required]")) == bool(words)
    if words:
        assert words in form.tag.text
        assert words in said(form.send({"action": "publish"}), "status")


def test_a_page_that_asked_for_no_tick_cannot_publish_what_was_emptied_since(portal, instructor):
    """So the browser's own check of the tick is enough."""
    redraft(portal, {"sample": SAMPLE_ROWS}, files=STATEMENT)
    edit = portal.problem.editor_url
    form = PageForm(instructor, edit, f"{edit}/verify")
    for rows, files in ((SAMPLE_ROWS, {}), ("", STATEMENT)):
        redraft(portal, {"sample": rows}, files=files)
        assert form.send({"action": "publish"}).status_code == 409


def test_verifying_notes_an_input_that_is_generated_or_packed_empty(portal, instructor):
    datasets = (
        '[[dataset]]\nname = "made"\ngenerator.script = "nothing.py"\n'
        '[[dataset]]\nname = "packed"\ninput = "in.gz"\n'
    )
    manifest = f'title = "Mine"\n{COPY_STAGE}{datasets}'
    files = {"problem.toml": manifest, "nothing.py": "pass\n", "in.gz": gzip.compress(b"\n")}
    import_package(instructor, PACKAGE | files)
    edit = portal.course.editor_url("mine")
    instructor.post(f"{edit}/verify")
    portal.work()
    steps = soup(instructor.get(edit)).select_one("ol.steps").text
    assert all(f"dataset {name} is empty" in steps for name in ("made", "packed"))


def test_the_editor_says_which_assignments_use_the_problem_and_what_publishing_does(
    portal, instructor, student
):
    edit = portal.problem.editor_url
    assert not soup(instructor.get(f"{edit}/statement")).select("#uses")
    assign(instructor, title="Week 3")
    student.hand_in("copy", RIGHT)
    redraft(portal, {"hidden": SAMPLE_ROWS, "extra": SAMPLE_ROWS}, files=STATEMENT)
    for tab in ("statement", "datasets", "rules"):
        assert "Week 3 (1 submission)" in soup(instructor.get(f"{edit}/{tab}")).find(id="uses").text
    effects = soup(instructor.get(edit)).find(id="effects").text
    assert "grades new submissions, in Week 3" in effects
    assert "shown to students from then on: hidden." in effects
    assert "New or renamed: extra." in effects
    assert "Removed or renamed: sample." in effects
