"""The portal serves a kind of job that it knows nothing of, and that brings no template."""

import io
import zipfile

import pytest

from core.db.grading import CourseProblem
from problems.loader import load_folder
from tests.support.api import api_of, submit_by_api
from tests.support.assignments import assign
from tests.support.authoring import import_package, manifest_of, save
from tests.support.forms import PageForm
from tests.support.handles import ProblemHandle, SubmissionHandle
from tests.support.kind_samples import HIDDEN_MARKER, KIND_SAMPLES
from tests.support.pages import heading, said, soup
from tests.support.similarity import compared, first_pair
from tests.support.toy_kind.table_entries import add_toy_kind
from tests.support.visitor import submission_at
from tests.support.zips import zipped

SAMPLE = KIND_SAMPLES["filter"]
SCRIPT_RULES = 'rules.script."run.py".forbid = ["eval"]'
STREAMING_WORDS = ("stage", "mapper", "reducer", "split", "each task", "shuffle")


@pytest.fixture
def draft(portal, instructor, monkeypatch):
    add_toy_kind(monkeypatch)
    response = import_package(instructor, SAMPLE.problem_files(SCRIPT_RULES))
    assert said(response, "status") == "Created the problem double, as a draft."
    return ProblemHandle(portal.course, portal.first(CourseProblem, slug="double").id, "double")


@pytest.fixture
def problem(portal, instructor, draft):
    publish(portal, instructor, draft)
    return draft


def publish(portal, instructor, draft):
    PageForm(instructor, draft.editor_url, f"{draft.editor_url}/verify").send({"action": "publish"})
    portal.work()
    assert "Published as version 1" in instructor.get(draft.editor_url).text


def zipped_folder(solution):
    return zipped({f"homework/{path}": content for path, content in solution.items()})


def upload(student, problem, solution):
    form = PageForm(student, problem.url, f"{problem.url}/submit")
    return submission_at(form.send(files={"files": ("homework.zip", zipped_folder(solution))}))


def words_of(response):
    """What a page says, on one line."""
    assert response.status_code == 200, response.text
    return " ".join(soup(response).main.get_text(" ").split())


def streaming_words_in(response):
    return [word for word in STREAMING_WORDS if word in words_of(response).lower()]


def test_every_page_of_the_editor_opens_and_none_speaks_of_streaming(instructor, draft):
    tabs = soup(instructor.get(draft.editor_url)).select("nav.inner a")
    labels = ["Statement", "Rules", "Datasets", "Solutions", "Files", "Verify and publish"]
    assert [tab.get_text().partition(":")[0] for tab in tabs] == labels
    others = [f"{draft.editor_url}/preview", f"{draft.url}/rename"]
    for address in [tab["href"] for tab in tabs] + others:
        assert streaming_words_in(instructor.get(address)) == [], address


def test_a_kind_without_stages_has_no_page_or_form_for_them(instructor, draft):
    stages = f"{draft.editor_url}/stages"
    assert instructor.get(stages).status_code == 404
    for address in (stages, f"{stages}/0"):
        assert instructor.post(address, **{"mapper-0": "mapper.py"}).status_code == 404


def test_saving_its_forms_untouched_changes_nothing(instructor, draft):
    before = manifest_of(instructor, draft.editor_url)
    assert before["rules"]["script"] == {"run.py": {"forbid": ["eval"]}}
    for section, form in (("statement", None), ("rules", None), ("datasets", "datasets/0")):
        assert said(save(instructor, section, form, draft.editor_url), "status")
    assert manifest_of(instructor, draft.editor_url) == before


def test_its_own_key_is_edited_in_a_form_and_decides_what_is_run(portal, instructor, draft):
    rules = f"{draft.editor_url}/rules"
    form = PageForm(instructor, rules, rules)
    assert form["entry"] == "run.py"
    refused = form.send({"entry": "no script"})
    assert refused.status_code == 422
    assert "“Script that is run” should be a plain file name" in said(refused, "alert")
    form.on(refused).send({"entry": "start.py"})
    assert manifest_of(instructor, draft.editor_url)["entry"] == "start.py"

    solution = SAMPLE.solution()
    solution["start.py"] = solution.pop("run.py")
    solutions = f"{draft.editor_url}/solutions"
    PageForm(instructor, solutions, solutions).send(
        {"name": "reference"}, files={"files": ("mine.zip", zipped_folder(solution))}
    )
    publish(portal, instructor, draft)
    student = portal.visitor("student")
    submissions = [upload(student, draft, each) for each in (solution, SAMPLE.solution())]
    portal.work()
    assert [heading(student.get(each.url)) for each in submissions] == ["Accepted", "Rejected"]


def test_a_student_sees_its_job_and_its_rules(student, problem):
    page = student.get(problem.url)
    assert "dataset input your program a filter" in words_of(page)
    rows = soup(page).select("table.listing tr")
    assert [[cell.get_text() for cell in row.select("th, td")] for row in rows] == [
        ["Script", "May import", "May not use"],
        ["run.py", "The standard library", "eval"],
        ["Every other script", "The standard library", "–"],
    ]
    assert streaming_words_in(page) == []
    assert "Watch for eval" not in page.text


def test_a_zipped_folder_is_graded_from_the_browser(portal, student, problem):
    right = upload(student, problem, SAMPLE.solution())
    wrong = upload(student, problem, SAMPLE.solution(for_each_row="print('DEBUG: read a row')"))
    portal.work()
    assert heading(student.get(right.url)) == "Accepted"
    assert "lib/arithmetic.py" in words_of(student.get(right.url))
    page = student.get(wrong.url)
    assert heading(page) == "Wrong answer"
    assert "stderr" in words_of(page)


def test_a_zipped_folder_is_graded_from_the_api(portal, problem):
    api, _ = api_of(portal, "student")

    def graded(solution):
        created = submit_by_api(api, problem, {"homework.zip": zipped_folder(solution)})
        assert created.status_code == 201, created.text
        portal.work()
        return api.get(SubmissionHandle(created.json()["id"]).api_url).json()

    assert "double" in [each["slug"] for each in api.get("/api/v1/problems").json()]
    assert graded(SAMPLE.solution())["verdict"] == "accepted"
    wrong = graded(SAMPLE.solution(for_each_row="print('DEBUG: read a row')"))
    assert wrong["verdict"] == "wrong_answer"
    assert [each["code"] for each in wrong["findings"]] == ["extra-output"]


def test_a_students_download_holds_only_public_keys_and_loads(student, problem, tmp_path):
    with zipfile.ZipFile(io.BytesIO(student.get(f"{problem.url}/package").content)) as package:
        contents = b"".join(package.read(name) for name in package.namelist()).decode()
        package.extractall(tmp_path / "download")
    assert "marking_notes" not in contents
    assert HIDDEN_MARKER not in contents
    manifest = load_folder(tmp_path / "download" / "double").manifest
    assert (manifest.kind, manifest.entry) == ("filter", "run.py")


def test_a_similarity_report_finds_a_copy(portal, instructor, problem):
    points = {"points:double:sample": "4", "points:double:hidden": "6"}
    assignment = assign(instructor, **{"problem:copy": [], "problem:double": "on"}, **points)
    odd = "table = {n: [chr(c) for c in range(n) if c % 7 == 3][::-1] for n in range(2, 99, 5)}"
    for login in ("student", "classmate"):
        upload(portal.visitor(login), problem, SAMPLE.solution(start=odd))
    assert "1 pair flagged" in compared(portal, instructor, assignment)
    assert "lib/arithmetic.py" in words_of(instructor.get(first_pair(portal, assignment)))
