"""The pages and the API take a kind of job that has no roles and no stages."""

import io
import zipfile

import pytest

from problems.loader import load_folder
from tests.support.api import api_of, submit_by_api
from tests.support.factories import make_assignment, make_item, make_problem
from tests.support.kind_samples import HIDDEN_MARKER, KIND_SAMPLES
from tests.support.pages import heading, soup
from tests.support.problems import write_files
from tests.support.toy_kind.table_entries import add_toy_kind
from tests.support.zips import zipped

SAMPLE = KIND_SAMPLES["filter"]


@pytest.fixture
def problem(portal, monkeypatch, tmp_path):
    add_toy_kind(monkeypatch)
    loaded = load_folder(write_files(tmp_path / "double", SAMPLE.problem_files()))
    return make_problem(portal, "double", loaded)


def as_zipped_folder(files):
    return {"work.zip": zipped({f"work/{name}": code for name, code in files.items()})}


def test_the_form_asks_for_a_folder_and_names_no_role(student, problem):
    form = soup(student.get(problem.url)).select_one("form[data-upload]")
    assert "Drop your program’s folder" in form.text
    assert form.select(".roles") == []


def test_every_file_is_graded_and_shown_under_its_path(portal, student, problem):
    files = SAMPLE.solution() | {"notes/unimported.py": b"print(1)\n"}
    submission = student.hand_in("double", as_zipped_folder(files))
    portal.work()

    page = student.get(submission.url)
    assert heading(page) == "Accepted"
    assert HIDDEN_MARKER not in page.text
    cards = soup(page).select("section.card:has(pre.code)")
    assert [card.h3.text for card in cards] == sorted(files)
    for card in cards:
        assert student.get(card.select_one("a.end")["href"]).content == files[card.h3.text]
    assert "See the data flow" not in page.text
    assert student.get(f"{submission.url}/flow").status_code == 404


def test_a_crash_is_placed_without_a_phase_or_a_stage(portal, student, problem):
    files = SAMPLE.solution(for_each_row="double(key)")
    submission = student.hand_in("double", as_zipped_folder(files))
    portal.work()

    page = soup(student.get(submission.url))
    place = page.select_one(".steps .detail a")
    assert place.parent.text.strip() == "lib/arithmetic.py, line 2"
    assert page.find(id=place["href"].removeprefix("#")) is not None


def test_the_api_lists_no_scripts_and_takes_the_tree(portal, problem):
    api, _ = api_of(portal, "student")
    listed = {each["slug"]: each["scripts"] for each in api.get("/api/v1/problems").json()}
    assert listed["double"] == []

    created = submit_by_api(api, problem, SAMPLE.solution())
    assert created.status_code == 201
    portal.work()
    status = api.get(f"/api/v1/submissions/{created.json()['id']}").json()
    assert (status["state"], status["verdict"], status["unused"]) == ("done", "accepted", [])


def test_the_tree_earns_a_mark_and_is_exported_whole(portal, student, instructor, problem):
    assignment = make_assignment(portal)
    make_item(portal, assignment, problem, points={"sample": 1, "hidden": 2})
    submission = student.hand_in("double", as_zipped_folder(SAMPLE.solution()))
    portal.work()

    gradebook = soup(instructor.get(f"{portal.course.url}/gradebook"))
    mark = gradebook.select_one("tbody tr:last-child td a")
    assert mark.text == "3"
    assert soup(instructor.get(mark["href"])).find("a", href=submission.url)
    exported = instructor.get(f"{assignment.url}/submissions.zip")
    names = zipfile.ZipFile(io.BytesIO(exported.content)).namelist()
    for name in SAMPLE.solution():
        assert any(each.endswith(f"/{name}") for each in names)
