"""What earlier versions stored opens whole, and so does a backup."""

import csv
import json
import shutil
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
from alembic.operations import Operations
from alembic.runtime.migration import MigrationContext
from sqlalchemy import text, update
from sqlalchemy.exc import IntegrityError

from core.db.connect import BrokenKeysError, migrate, revision_of, transaction
from core.db.grading import ProblemVersion, Run, Submission
from core.db.work import Lane
from core.services import Services
from core.settings import Settings
from core.storage.backup import BackupError, restore_backup, write_backup
from sandbox.runtimes.python import installed_pythons
from tests.support.marks import exported
from tests.support.pages import heading, soup
from tests.support.portal import Portal
from tests.support.problems import copy_scripts
from tests.support.scripts import RIGHT
from tests.support.server import run_mapgrade
from tests.support.similarity import first_pair
from tests.support.stored import STORED

every_version = pytest.mark.parametrize("stored", STORED, ids=lambda path: path.name)


def check_whole(settings, stored, local):
    with ExitStack() as stack:
        services = stack.enter_context(closing(Services(settings)))
        migrate(services.database)
        with zipfile.ZipFile(stored / "backup.zip") as backup, services.session() as db:
            rows = json.loads(backup.read("backup.json"))["rows"]
            assert {name: db.scalar(text(f"SELECT count(*) FROM {name}")) for name in rows} == rows
        with services.session.begin() as db:  # this machine may lack the Python that was recorded
            lacking = ProblemVersion.python.not_in(installed_pythons())
            db.execute(update(ProblemVersion).where(lacking).values(engine=None, python=None))
        portal = Portal(services, local, stack)
        instructor, student = portal.visitor("instructor"), portal.visitor("student")
        then = csv.DictReader((stored / "marks.csv").read_text(encoding="utf-8-sig").splitlines())
        for row_then, row_now in zip(then, exported(instructor), strict=True):
            assert {column: row_now[column] for column in row_then} == row_then
        submissions = portal.submissions()
        verdicts = [heading(instructor.get(each.url)) for each in submissions]
        assert verdicts == ["Wrong answer", "Wrong answer", "Accepted", "Accepted", "Queued"]
        pair = soup(instructor.get(first_pair(portal, portal.assignment())))
        assert "Confirmed by instructor" in " ".join(pair.get_text(" ").split())
        assert instructor.get(f"{submissions[0].url}/flow").status_code == 200
        new = student.hand_in("copy", RIGHT)
        portal.work(Lane.SAMPLE)
        assert (new.id, heading(student.get(new.url))) == (submissions[-1].id + 1, "Accepted")
        assert heading(instructor.get(submissions[-1].url)) == "Wrong answer"


def test_the_newest_migration_has_its_stored_folder(portal):
    with portal.services.database.connect() as connection:
        assert revision_of(connection) == STORED[-1].name


@every_version
def test_a_stored_data_folder_opens_whole(stored, tmp_path, local):
    shutil.unpack_archive(stored / "data.zip", tmp_path)
    check_whole(Settings(data=tmp_path), stored, local)


def test_the_first_schemas_faults_and_unseen_passes_are_converted(tmp_path, local):
    shutil.unpack_archive(STORED[0] / "data.zip", tmp_path)
    steps = {"Rules": [], "Inputs": ["An `old` fault."], "Solutions": None}
    outline = {name: {"points": 1, "visible": False} for name in ("sample", "hidden")}
    with ExitStack() as stack:
        services = stack.enter_context(closing(Services(Settings(data=tmp_path))))
        with services.database.begin() as connection:
            change = text("UPDATE problem_versions SET steps = :steps, outline = :outline")
            connection.execute(change, {"steps": json.dumps(steps), "outline": json.dumps(outline)})
        migrate(services.database)
        portal = Portal(services, local, stack)
        editor = portal.visitor("instructor").get(portal.problem.editor_url)
        assert "An <code>old</code> fault." in editor.text
        wrong, _, right, *_ = portal.all(Run)
        assert [(run.verdict, run.visible_verdict) for run in (wrong, right)] == [
            ("wrong_answer", "wrong_answer"),
            ("accepted", "checks_passed"),
        ]


@every_version
def test_a_backup_goes_from_sqlite_to_postgresql_and_back(stored, tmp_path, postgres, local):
    url, there, back = postgres(), tmp_path / "there", tmp_path / "back"
    for words in (("restore", stored / "backup.zip"), ("backup", tmp_path / "again.zip")):
        done = run_mapgrade(*words, "--data", there, MAPGRADE_DATABASE_URL=url)
        assert "7 accounts, 5 submissions" in done.stdout, done.stderr
    assert run_mapgrade("restore", tmp_path / "again.zip", "--data", back).returncode == 0
    check_whole(Settings(data=there, database_url=url), stored, local)
    check_whole(Settings(data=back), stored, local)


def test_restoring_replaces_data_only_when_told_to_and_only_with_a_sound_backup(
    either_portal, tmp_path
):
    portal, source = either_portal, STORED[-1] / "backup.zip"
    portal.visitor("student").hand_in("copy", RIGHT)
    with pytest.raises(BackupError, match="--force"):
        restore_backup(portal.services, source, replaces=False)
    for spoilt in ("tables/runs.jsonl", "blobs/"):
        with zipfile.ZipFile(source) as good, zipfile.ZipFile(tmp_path / "bad.zip", "w") as bad:
            for name in good.namelist():
                bad.writestr(name, b"" if name.startswith(spoilt) else good.read(name))
        with pytest.raises(BackupError, match="Nothing was changed"):
            restore_backup(portal.services, tmp_path / "bad.zip", replaces=True)
        assert [run.verdict for run in portal.all(Run)] == [None]
    restore_backup(portal.services, source, replaces=True)
    assert portal.first(Run).verdict == "wrong_answer"


def test_a_damaged_file_fails_a_backup_and_is_mended_by_a_restore(portal, student, tmp_path):
    submission = student.hand_in("copy", RIGHT)
    services, target = portal.services, tmp_path / "b.zip"
    script = services.blobs.location(portal.get(Submission, submission.id).scripts["mapper.py"])
    script.with_name(".nfs0001").write_text("a stray")
    write_backup(services, target)
    script.write_text("damaged")
    with pytest.raises(BackupError, match=f"lacks 1 file .* {script.name}"):
        write_backup(services, target)
    assert zipfile.is_zipfile(tmp_path / "b.zip.partial")
    restore_backup(services, target, replaces=True)
    assert script.read_bytes() == RIGHT["mapper.py"]


def test_a_migration_can_rebuild_a_table_that_others_name_but_not_orphan_them(portal, student):
    submission = student.hand_in("copy", RIGHT)
    with transaction(portal.services.database) as connection:
        operations = Operations(MigrationContext.configure(connection))
        with operations.batch_alter_table("users", recreate="always"):
            pass
    with pytest.raises(BrokenKeysError), transaction(portal.services.database) as connection:
        connection.exec_driver_sql("DELETE FROM users")
    with pytest.raises(IntegrityError), portal.services.database.begin() as connection:
        connection.exec_driver_sql("DELETE FROM users")
    assert student.get(submission.url).status_code == 200


def test_a_backup_taken_during_uploads_is_of_one_moment(either_portal, tmp_path):
    student = either_portal.visitor("student")
    has_begun = threading.Event()

    def upload():
        for number in range(20):
            student.hand_in("copy", copy_scripts(f"# {number}"))
            has_begun.set()

    with ThreadPoolExecutor() as pool:
        uploading = pool.submit(upload)
        assert has_begun.wait(60)
        write_backup(either_portal.services, tmp_path / "b.zip")
        uploading.result()
    with closing(Services(Settings(data=tmp_path / "new"))) as services, services.session() as db:
        restore_backup(services, tmp_path / "b.zip", replaces=False)
        submissions = db.query(Submission).all()
        assert submissions
        assert len(submissions) == db.query(Run).count()
        for number, each in enumerate(submissions):
            assert b"# %d" % number in services.blobs.read(each.scripts["mapper.py"])
