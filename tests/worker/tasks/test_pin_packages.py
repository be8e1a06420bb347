"""A version's packages are pinned when it is published, and are the same everywhere after."""

import io
import shutil
import zipfile
from contextlib import closing

import pytest

from core.db.grading import ProblemVersion, Run
from core.services import Services
from core.settings import Settings
from core.storage.backup import restore_backup, write_backup
from problems.loader import load_folder
from problems.pinned_files import PACKAGES, files_with_pins
from problems.stored import stored_problem
from tests.support.authoring import import_package
from tests.support.slow import slow
from tests.support.wheel_index import soup_problem_files, soup_scripts, use_own_index
from worker.packages.provided import packages_of
from worker.tasks.result_cache import cache_key_of
from worker.tasks.stored_data import open_version


@pytest.fixture
def index(tmp_path, monkeypatch):
    return use_own_index(tmp_path, monkeypatch)


def publish(portal, instructor, files, replaces=False):
    edit = portal.course.editor_url("soup")
    import_package(instructor, files, f"{edit}/import" if replaces else None)
    instructor.post(f"{edit}/verify", action="publish")
    portal.work()
    return portal.last(ProblemVersion)


def wheels_of(problem, local):
    return [each.pin.split("-py3")[0] for each in packages_of(problem, local.python("3.10"))]


def test_a_published_or_restored_problem_needs_no_index(
    index, portal, instructor, student, local, tmp_path
):
    version = publish(portal, instructor, soup_problem_files())
    assert version.number == 1, (version.error, version.steps)
    for folder in (index.folder, tmp_path / "packages"):  # as on another worker
        shutil.rmtree(folder)
    submission = student.hand_in("soup", soup_scripts())
    portal.work()
    assert portal.run_of(submission).verdict == "accepted"

    with portal.services.session() as db:
        run = db.get_one(Run, portal.run_of(submission).id)
        problem, runner = open_version(portal.services, run.version, lambda: local)
        assert cache_key_of(run, problem.manifest, runner) == run.cache_key
        run.version.datasets = version.datasets | {PACKAGES.stored_as: {"expected": "other pins"}}
        assert cache_key_of(run, problem.manifest, runner) != run.cache_key

    write_backup(portal.services, tmp_path / "backup.zip")
    shutil.rmtree(tmp_path / "packages")
    with closing(Services(Settings(data=tmp_path / "restored"))) as restored:
        restore_backup(restored, tmp_path / "backup.zip", replaces=False)
        problem = stored_problem(files_with_pins(version.files, version.datasets), restored.blobs)
        assert wheels_of(problem, local) == ["base-1", "top_soup-1"]


def test_an_uploaded_lock_file_does_not_get_round_the_admins_list(index, portal, instructor):
    lock = {PACKAGES.lock_file: f"# packages: base\nbase-1-py3-none-any.whl {'0' * 64}\n".encode()}
    version = publish(portal, instructor, soup_problem_files('["base"]') | lock)
    assert version.number is None
    assert "`base` is not offered here" in version.error
    assert PACKAGES.lock_file in version.files
    assert PACKAGES.lock_file not in files_with_pins(version.files, version.datasets)


def test_later_versions_and_students_copies_keep_the_pins(
    index, portal, instructor, student, local, tmp_path, monkeypatch
):
    first = publish(portal, instructor, soup_problem_files())
    index.publish("base", "2")
    second = publish(portal, instructor, soup_problem_files() | {"statement.md": b"Soup."}, True)
    assert second.number == 2
    assert second.datasets[PACKAGES.stored_as] == first.datasets[PACKAGES.stored_as]

    package = student.get(f"{portal.course.url}/problems/soup/package")
    zipfile.ZipFile(io.BytesIO(package.content)).extractall(tmp_path / "download")
    [manifest] = (tmp_path / "download").rglob("problem.toml")
    assert not list((tmp_path / "download").rglob("*.whl"))
    monkeypatch.delenv("MAPGRADE_PACKAGES")  # a student's machine has the usual list
    assert wheels_of(load_folder(manifest.parent), local) == ["base-1", "top_soup-1"]


@slow
def test_other_packages_are_pinned_anew(index, portal, instructor, monkeypatch):
    monkeypatch.setenv("MAPGRADE_PACKAGES", "top-soup base")
    publish(portal, instructor, soup_problem_files())
    index.publish("base", "2")
    second = publish(portal, instructor, soup_problem_files('["top-soup", "base"]'), True)
    assert "base-2-py3-none-any.whl" in second.datasets[PACKAGES.stored_as]["inputs"]
