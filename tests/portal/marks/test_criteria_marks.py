"""Marks, pages and versions of a problem whose criteria have points of their own."""

import io
import zipfile

import pytest

from core.db.blob_columns import named_blobs
from core.db.grading import CourseProblem, ProblemVersion
from problems.loader import load_folder
from tests.support.api import api_of
from tests.support.assignments import assign, edit_assignment
from tests.support.authoring import verify_and_publish
from tests.support.criteria import (
    DATASETS,
    HIDDEN_WORD,
    LAST_STAGE_CRASHES,
    PLACING,
    RIGHT,
    SEEN,
    UNCOUNTED,
    WORDS,
    earned,
    fruit_files,
)
from tests.support.marks import confirm_regrade, marks
from tests.support.pages import own_marks, previewed, soup
from tests.support.problems import grade_with, write_files

ONCE = "vary_schedules = false"
POINTS = {"points:copy:sample/words": "2", "points:copy:hidden/words": "3"}


def publish(portal, instructor, criteria, files=(), settings=ONCE, **more):
    """Makes the problem with these criteria a version of `copy`. Gives the marks that moved."""
    contents = fruit_files(criteria, settings, **more) | dict(files)
    draft = {path: portal.services.blobs.put(content) for path, content in contents.items()}
    portal.change(CourseProblem, {"id": portal.problem.id}, draft=draft)
    verify_and_publish(portal, instructor)
    if portal.last(ProblemVersion).number:
        return []
    preview = instructor.propose(f"{portal.problem.editor_url}/verify", action="publish")
    assert "Published as version" in instructor.confirm(preview).text
    return [(who, before, after) for who, _, before, after in previewed(preview)]


def steps(page):
    return [
        " ".join(each.get_text(" ").split()[:2]) for each in soup(page).select(".criteria .step")
    ]


@pytest.fixture
def assignment(portal, instructor):
    publish(portal, instructor, WORDS)
    return assign(instructor, **POINTS)


def test_partial_marks_are_withheld_released_and_reused(assignment, portal, instructor, student):
    edit_assignment(instructor, assignment, hidden_results="withheld", **POINTS)
    submission = student.hand_in("copy", LAST_STAGE_CRASHES)
    portal.work()
    api, _ = api_of(portal, "student")

    page = student.get(submission.url)
    assert "2 of 6 points" in page.text
    assert steps(page) == ["Output Runtime", "words Passed"]
    assert [each["name"] for each in api.get(submission.api_url).json()["datasets"]] == ["sample"]
    assert marks(instructor)["student"] == "5"

    edit_assignment(instructor, assignment, **POINTS)
    page = student.get(submission.url)
    assert "5 of 15 points" in page.text
    assert steps(page)[2:] == ["Output Skipped", "words Passed"]
    assert HIDDEN_WORD not in page.text
    assert api.get(submission.api_url).json()["datasets"][1]["criteria"][0]["verdict"] == "accepted"
    assert "+ 3 for words" in student.get(portal.problem.url).text
    assert "hidden/words" in instructor.get(assignment.url).text

    repeat = student.hand_in("copy", LAST_STAGE_CRASHES)
    portal.work()
    assert portal.run_of(repeat).repeated_submission_id == submission.id
    assert portal.run_of(repeat).passed == "sample/words hidden/words"


def test_new_versions_rename_add_and_remove_a_criterion(assignment, portal, instructor, student):
    student.hand_in("copy", RIGHT)
    portal.work()
    renamed = WORDS.replace('name = "words"', 'name = "split"')
    datasets = DATASETS.replace('name = "hidden"', 'name = "secret"')
    assert publish(portal, instructor, renamed, datasets=datasets) == []
    assert own_marks(student.get(assignment.url)) == ["15 of 15"]
    assert "earlier version" not in instructor.get(assignment.url).text

    counted = f"{SEEN}points = 0.5"
    added = publish(portal, instructor, renamed + counted, datasets=datasets)
    assert added == [("total", "15", "16")]
    assert "earlier version" in instructor.get(assignment.url).text
    instructor.post(assignment.item.regrade_url, which="outdated")
    portal.work()
    confirm_regrade(instructor, assignment)
    assert marks(instructor)["student"] == "16"

    removed = publish(portal, instructor, counted, datasets=datasets)
    assert removed == [("total", "16", "11"), ("student", "16", "11")]


def test_a_students_copy_has_the_visible_values_and_side_folders(
    portal, instructor, student, tmp_path, local
):
    datasets = DATASETS.replace("points = 4", "criteria = { words = { points = 7 } }")
    settings = f'{ONCE}\nside_files = ["lists"]'
    files = {"lists/old/en.txt": b"the\n"}
    publish(portal, instructor, WORDS + SEEN + PLACING, files, settings, datasets=datasets)
    page = student.get(portal.problem.url).text
    assert page.count("expected-seen.txt") == 1
    assert "en.txt" in page

    with zipfile.ZipFile(io.BytesIO(student.get(f"{portal.problem.url}/package").content)) as copy:
        contents = {name: copy.read(name) for name in copy.namelist()}
    assert not any(HIDDEN_WORD.encode() in each or b"hidden" in each for each in contents.values())
    offline = load_folder(write_files(tmp_path / "download", contents) / "copy")
    [sample] = offline.manifest.dataset
    assert sample.criteria["words"].points == 7
    assert list(offline.side_files_of(sample)) == ["lists/old/en.txt"]
    assert earned(grade_with(offline, UNCOUNTED, local)) == ["sample/words"]

    with portal.services.session() as db:
        kept = named_blobs(db.connection())
    assert portal.last(ProblemVersion).datasets["hidden"]["criteria"]["seen"]["blob"] in kept
