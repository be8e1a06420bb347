"""Backups, repairs and the collector know every blob that the database names."""

import json
import os
import shutil
from contextlib import closing
from datetime import timedelta

import pytest
from sqlalchemy import JSON, Enum, Text, select

from core.db.base import Base, now
from core.db.blob_columns import BLOB_COLUMNS, named_blobs
from core.db.connect import migrate
from core.services import Services
from core.settings import Settings
from core.storage.backup import BackupError, write_backup
from core.storage.blob_collector import KEPT_FOR, collect_blobs
from core.storage.blobs import DIGEST
from core.storage.repair import damaged_blobs
from tests.support.portal import open_portal
from tests.support.scripts import RIGHT
from tests.support.server import run_mapgrade
from tests.support.stored import STORED

# The stored term leaves these empty, and none names a blob. A new column is filled there, or here.
UNFILLED = {
    "diagnoses.error",
    "mail.error",
    "problem_versions.error",
    "runs.error",
    "runs.dataset",
    "mail.owner",
    "problem_versions.owner",
    "similarity_reports.owner",
    "similarity_reports.error",
    "assignments.windows",
    "memberships.canvas_id",
    "memberships.login_id",
    "memberships.team",
    "memberships.former_id",
    "memberships.roster_email",
    "api_tokens.course_ids",
    "mail_connection.error",
    "mail_connection.owner",
    "uploads.idempotency_key",
    "uploads.ignored",
    "worker_beats.engines",
    "worker_beats.name",
    "worker_beats.pythons",
    "worker_beats.slots",
    "cleared_faults.task_name",
    "draft_steps.typing",
    "marking_shares.section",
    "markings.adjustment_reason",
    "markings.kept_for",
    "second_looks.about",
    "second_looks.answer",
    "tryouts.answer",
    "tryouts.error",
    "tryouts.owner",
    "tryouts.request",
    "typed_forms.form",
    "typed_forms.identity",
    "typed_forms.reason",
    "typed_forms.seen",
    "typed_forms.unsaved",
    "typed_forms.writer",
    "typed_forms.written",
}


@pytest.fixture
def services(tmp_path):
    shutil.unpack_archive(STORED[-1] / "data.zip", tmp_path / "data")
    with closing(Services(Settings(data=tmp_path / "data"))) as opened:
        migrate(opened.database)
        yield opened


def text_of_each_column(services):
    with services.database.connect() as connection:
        return {
            (table.name, column.name): json.dumps(
                list(filter(None, connection.scalars(select(column))))
            )
            for table in Base.metadata.sorted_tables
            for column in table.columns
            if isinstance(column.type, Text | JSON) and not isinstance(column.type, Enum)
        }


def test_the_list_holds_exactly_the_columns_that_name_blobs(services):
    stored, texts = set(services.blobs.digests()), text_of_each_column(services)
    found = {key: stored & set(DIGEST.findall(text)) for key, text in texts.items()}
    assert {key for key, digests in found.items() if digests} == set(BLOB_COLUMNS)
    assert sorted({".".join(key) for key, text in texts.items() if text == "[]"} - UNFILLED) == []
    with services.database.connect() as connection:
        assert set(named_blobs(connection)) == set().union(*found.values())


def test_a_backup_fails_for_each_damaged_blob(services, tmp_path):
    texts = "".join(text_of_each_column(services).values())
    named = set(services.blobs.digests()) & set(DIGEST.findall(texts))
    assert named
    for digest in named:
        content = services.blobs.read(digest)
        services.blobs.location(digest).write_bytes(b"damaged")
        with pytest.raises(BackupError, match=digest):
            write_backup(services, tmp_path / "backup.zip")
        services.blobs.put(content)
    assert not (tmp_path / "backup.zip").exists()


@pytest.mark.parametrize(
    "name", ["mapgrade.sqlite3", "mapgrade.sqlite3-journal", "worker-secret", "blobs/new", "link"]
)
def test_a_backup_overwrites_none_of_the_portals_files(name, services, tmp_path):
    data = services.settings.data
    (data / "link").symlink_to(data / "mapgrade.sqlite3")
    with pytest.raises(BackupError, match="portal's own files"):
        write_backup(services, data / name)
    assert services.settings.database_file.read_bytes().startswith(b"SQLite")


def test_a_backup_replaces_only_a_backup(services, tmp_path):
    (tmp_path / "other.sqlite3").write_text("of another portal")
    with pytest.raises(BackupError, match="is not a backup"):
        write_backup(services, tmp_path / "other.sqlite3")
    target = services.settings.data / "backup.zip"
    target.touch()
    assert write_backup(services, target) == write_backup(services, target)


def test_a_database_that_is_served_from_another_folder_is_not_restored_over(
    postgres, tmp_path, local
):
    url = postgres()
    words = ("restore", STORED[-1] / "backup.zip", "--force", "--data", tmp_path / "elsewhere")
    with open_portal(tmp_path, local, database_url=url) as portal:
        student = portal.visitor("student")
        refused = run_mapgrade(*words, MAPGRADE_DATABASE_URL=url)
        assert refused.returncode == 2
        assert "is using this database" in refused.stderr
        submission = student.hand_in("copy", RIGHT)
        assert portal.submissions() == [submission]
    assert run_mapgrade(*words, MAPGRADE_DATABASE_URL=url).returncode == 0


def test_repair_names_what_is_damaged_and_mends_it_from_files_and_backups(services, tmp_path):
    with services.database.connect() as connection:
        first, second, *_ = named_blobs(connection)
    (tmp_path / "copies").mkdir()
    shutil.move(services.blobs.location(first), tmp_path / "copies/any name")
    services.blobs.location(second).write_bytes(b"damaged")
    data = ("--data", services.settings.data)

    partly = run_mapgrade("repair", tmp_path / "copies", *data)
    assert (partly.returncode, list(damaged_blobs(services))) == (2, [second])
    assert second in partly.stdout
    assert run_mapgrade("repair", STORED[-1] / "backup.zip", *data).returncode == 0
    assert damaged_blobs(services) == {}


def test_only_blobs_that_nothing_has_named_or_stored_for_a_week_are_collected(portal, student):
    services, blobs = portal.services, portal.services.blobs
    student.hand_in("copy", RIGHT)
    portal.work()
    with services.database.connect() as connection:
        named = set(named_blobs(connection))
    unnamed, stored_again, foreign = map(blobs.put, (b"unnamed", b"again", b"another database's"))
    os.utime(blobs.location(foreign), (0, 0))
    (blobs.folder / "draft-abandoned").mkdir()

    first_seen = now() + KEPT_FOR * 2
    assert collect_blobs(services, first_seen) == 0
    assert collect_blobs(services, first_seen + KEPT_FOR - timedelta(hours=1)) == 0
    os.utime(blobs.location(stored_again), (0, (first_seen + timedelta(hours=1)).timestamp()))
    assert unnamed in set(blobs.digests())
    collect_blobs(services, first_seen + KEPT_FOR)
    assert set(blobs.digests()) == named | {stored_again, foreign}
    assert not (blobs.folder / "draft-abandoned").exists()


def test_storing_a_blob_again_makes_it_new(portal):
    blobs = portal.services.blobs
    digest = blobs.put(b"old")
    os.utime(blobs.location(digest), (0, 0))
    blobs.put(b"old")
    assert not blobs.delete_if_stored_between(digest, 0, 1)
    os.utime(blobs.location(digest), (0, 0.5))
    assert blobs.delete_if_stored_between(digest, 0, 1)
