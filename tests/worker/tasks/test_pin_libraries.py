"""A version's libraries are pinned when it is published, and are the same everywhere after."""

import io
import shutil
import zipfile
from contextlib import closing

import pytest

from core.db.grading import ProblemVersion
from core.services import Services
from core.settings import Settings
from core.storage.backup import restore_backup, write_backup
from core.storage.blobs import digest_of
from problems.loader import load_folder
from problems.pinned_files import LIBRARIES, files_with_pins
from problems.stored import stored_problem
from tests.support.authoring import import_package
from tests.support.java_with_library import PROGRAM, greeting_jar, problem_files
from tests.support.maven_repository import use_own_repository
from tests.support.problems import write_files
from tests.support.slow import slow
from worker.libraries import jars


@pytest.fixture
def repository(tmp_path, monkeypatch, portal):
    """Has x.y:top:1, which needs x.y:base:1, which has the greeting."""
    monkeypatch.setenv("MAPGRADE_CACHE", str(portal.services.settings.cache))  # as HOME changes
    monkeypatch.setattr(jars, "_cache_folder", lambda sort, _: tmp_path / "libraries" / sort)
    repository = use_own_repository(tmp_path, monkeypatch)
    repository.publish("x.y:base:1", jar=greeting_jar())
    repository.publish("x.y:top:1", ["x.y:base:1"])
    return repository


def publish(portal, instructor, files, path=None):
    import_package(instructor, files, path)
    instructor.post(f"{portal.course.editor_url('greet')}/verify", action="publish")
    portal.work()
    return portal.last(ProblemVersion)


def test_a_published_or_restored_problem_needs_no_repository(
    portal, instructor, student, repository, tmp_path
):
    version = publish(portal, instructor, problem_files())
    assert version.number == 1, (version.error, version.steps)
    shutil.rmtree(repository.folder)
    submission = student.hand_in("greet", PROGRAM)
    portal.work()
    assert portal.run_of(submission).verdict == "accepted"

    write_backup(portal.services, tmp_path / "backup.zip")
    with closing(Services(Settings(data=tmp_path / "restored"))) as restored:
        restore_backup(restored, tmp_path / "backup.zip", replaces=False)
        with restored.session() as db:
            version = db.get_one(ProblemVersion, version.id)
        files = files_with_pins(version.files, version.datasets)
        found = jars.library_jars(stored_problem(files, restored.blobs))
        assert found["x.y-base-1.jar"].read_bytes() == greeting_jar()


@slow
def test_a_new_version_keeps_the_jars_until_its_libraries_change(portal, instructor, repository):
    first = publish(portal, instructor, problem_files())
    replace = f"{portal.course.editor_url('greet')}/import"
    repository.publish("x.y:base:1", jar=b"no longer the same")
    second = publish(portal, instructor, problem_files() | {"statement.md": b"Greet."}, replace)
    assert (second.number, second.datasets[LIBRARIES.stored_as]) == (
        2,
        first.datasets[LIBRARIES.stored_as],
    )

    third = publish(portal, instructor, problem_files('["x.y:tpo:1"]'), replace)
    assert (third.number, third.faults) == (None, 0)
    assert "has no jar of" in instructor.get(portal.course.editor_url("greet")).text


@slow
def test_a_students_copy_gets_the_pinned_jars(portal, instructor, student, repository, tmp_path):
    version = publish(portal, instructor, problem_files())
    pinned = [jar["blob"] for jar in version.datasets[LIBRARIES.stored_as]["inputs"].values()]
    repository.publish("x.y:base:2")
    top = (repository.folder / "x/y/top/1/top-1.jar").read_bytes()
    repository.publish("x.y:top:1", ["x.y:base:2"], jar=top)  # which now needs another

    package = student.get(f"{portal.course.url}/problems/greet/package")
    zipfile.ZipFile(io.BytesIO(package.content)).extractall(tmp_path / "package")
    [manifest] = (tmp_path / "package").rglob("problem.toml")
    offline = jars.library_jars(load_folder(manifest.parent))
    assert list(offline) == ["x.y-top-1.jar", "x.y-base-1.jar"]
    assert {digest_of(path.read_bytes()) for path in offline.values()} == set(pinned)

    unpinned = load_folder(write_files(tmp_path / "own", problem_files()))
    assert list(jars.library_jars(unpinned)) == ["x.y-top-1.jar", "x.y-base-2.jar"]
