"""An input that is a folder is stored, downloaded, graded and kept."""

import gzip
import io
import zipfile

import pytest

from core.db.grading import CourseProblem, ProblemVersion
from core.db.work import Lane
from core.storage.blobs import digest_of
from core.storage.repair import damaged_blobs
from problems.loader import load_folder
from problems.revisions import renamed_datasets
from problems.stored import outline_of, store_problem
from tests.support.factories import make_problem
from tests.support.folder_inputs import READ, folder_files, folder_problem
from tests.support.problems import copy_scripts, grade_with, write_files
from worker.tasks import grade_run


@pytest.fixture
def parts(portal, tmp_path):
    problem = make_problem(portal, "parts", folder_problem(tmp_path / "parts"))
    portal.work()
    return problem


def test_a_stored_folder_is_graded_in_the_sample_lane(parts, portal, student):
    submission = student.hand_in("parts", copy_scripts())
    portal.work(Lane.SAMPLE)
    assert portal.run_of(submission).verdict == "accepted"


@pytest.mark.parametrize("is_stored", [True, False])
@pytest.mark.parametrize(
    "files",
    [{"a": "1", "b": "2", "c": "3"}, {"a.gz": gzip.compress(b"x" * 999_999 + b"\n" * 99_999)}],
    ids=["many files", "well packed"],
)
def test_a_folder_that_only_looks_small_goes_to_the_large_lane(
    files, is_stored, portal, student, tmp_path, monkeypatch
):
    monkeypatch.setattr(grade_run, "SAMPLE_FILES", 2)
    make_problem(portal, "parts", folder_problem(tmp_path / "parts", files))
    if is_stored:
        portal.work()
    submission = student.hand_in("parts", copy_scripts())
    portal.work(Lane.SAMPLE)
    assert (portal.run_of(submission).lane, portal.run_of(submission).verdict) == (Lane.LARGE, None)


def test_each_file_can_be_downloaded_under_its_own_name(parts, student):
    page = student.get(parts.url).text
    assert "parts/</span>" in page
    assert "_SUCCESS" not in page
    for number, content in enumerate(READ.values()):
        assert student.get(f"{parts.url}/data/sample/{number}").content == content
    assert (
        'filename="a.txt"'
        in student.get(f"{parts.url}/data/sample/0").headers["content-disposition"]
    )


def test_the_students_copy_keeps_the_folder(parts, student, tmp_path, local):
    with zipfile.ZipFile(io.BytesIO(student.get(f"{parts.url}/package").content)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    assert folder_files(READ, "parts/data/sample/input/parts").items() <= files.items()
    offline = load_folder(write_files(tmp_path / "copy", files) / "parts")
    assert grade_with(offline, copy_scripts(), local).verdict == "accepted"


def test_backups_repairs_and_the_collector_know_each_file(parts, portal):
    """They all go by one list of blobs. With the problem's own files gone, only its data counts."""
    portal.change(CourseProblem, {"id": parts.id}, draft={})
    portal.change(ProblemVersion, {"problem_id": parts.id}, files={})
    digest = digest_of(READ["b part.gz"])
    portal.services.blobs.location(digest).write_bytes(b"damaged")
    assert damaged_blobs(portal.services)[digest].name == "sample/parts/b part.gz"


@pytest.mark.parametrize(("changes", "is_alike"), [({}, True), ({"a.txt": "other"}, False)])
def test_a_renamed_dataset_is_known_by_its_folders_files(
    changes, is_alike, parts, portal, tmp_path
):
    blobs = portal.services.blobs
    folder = tmp_path / "new"
    folder_problem(folder, READ | changes, "./data/parts/")
    manifest = (folder / "problem.toml").read_text().replace('"sample"', '"renamed"')
    # Hidden, so that it is not matched by its place alone.
    problem = load_folder(write_files(folder, {"problem.toml": manifest.replace("true", "false")}))
    with portal.services.session() as db, db.no_autoflush:
        owner = db.get(CourseProblem, parts.id)
        files = store_problem(problem, blobs)
        new = ProblemVersion(problem=owner, files=files, outline=outline_of(problem.manifest))
        assert renamed_datasets(new, blobs) == ({"renamed": "sample"} if is_alike else {})
