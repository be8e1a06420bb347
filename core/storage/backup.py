"""Everything stored, as one zip: `backup.json`, `tables/NAME.jsonl` and `blobs/HASH`.

Tables are read and written as the database describes them, never through today's models, so a
backup loads into the schema that it was made with and is then migrated like any database.
"""

import json
import os
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, DateTime, MetaData, Table, func, select
from sqlalchemy.exc import IntegrityError

from core.db.blob_columns import named_blobs
from core.db.connect import BrokenKeysError, revision_of, transaction, upgrade
from core.jobs.limits import MB
from core.services import Services
from core.settings import Settings
from core.storage.blobs import BlobStore, WrongContentError
from core.storage.drafts import draft_folder
from core.text.display import counted

INDEX = "backup.json"
BLOB_FOLDER = "blobs/"
BATCH = 200
_NOT_BACKED_UP = ("alembic_version", "worker_beats", "mail_connection", "form_receipts")


class BackupError(Exception):
    """A backup cannot be written or restored. The message says what to do."""


def write_backup(services: Services, target: Path) -> str:
    """Writes a backup and says what it holds. An earlier one stays until this one is whole."""
    partial = target.with_name(f"{target.name}.partial")
    for path in (target, partial):
        _refuse_to_overwrite(services.settings, path)
    with draft_folder(target.parent, ".mapgrade-backup-") as folder:
        draft = folder / "zip"
        with draft.open("wb") as file:
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                with transaction(services.database, only_reads=True) as connection:
                    index = _write_tables(connection, archive)
                    named = named_blobs(connection)
                # After the rows: a blob is on disk before any row names it, and never changes.
                lacking = _write_blobs(services.blobs, named, archive)
                blobs = len(named) - len(lacking)
                archive.writestr(INDEX, json.dumps(index | {"blobs": blobs}, indent=2))
            file.flush()
            os.fsync(file.fileno())
        if lacking:
            draft.replace(partial)
            raise BackupError(
                f"{services.blobs.folder} lacks {counted(len(lacking), 'file')} that the database "
                f"names, or they are damaged, such as {lacking[0]}, which is {named[lacking[0]]}. "
                "If this is the portal's data folder, run `mapgrade repair`. "
                f"The rest is in {partial}."
            )
        draft.replace(target)
    return _summary(index["rows"], blobs)


def is_backup(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return INDEX in archive.namelist()
    except zipfile.BadZipFile:
        return False


def _refuse_to_overwrite(settings: Settings, target: Path) -> None:
    """Raises if the target is among the portal's own files, or exists and is no backup."""
    place = target.resolve()
    is_own = any(place.is_relative_to(own.resolve()) for own in settings.own_paths)
    if is_own:
        raise BackupError(f"{target} is one of the portal's own files. Name a new file.")
    if place.exists() and not (place.is_file() and _is_replaceable(place)):
        raise BackupError(f"{target} exists and is not a backup. Name a new file, or delete it.")


def _is_replaceable(file: Path) -> bool:
    """Whether a file is an earlier backup, or is empty, as `mktemp` leaves it."""
    return file.stat().st_size == 0 or is_backup(file)


def restore_backup(services: Services, source: Path, replaces: bool) -> str:
    """Restores a backup and says what it held.

    If it fails, nothing has changed but that some unused blobs may be stored.
    """
    try:
        with zipfile.ZipFile(source) as archive, transaction(services.database) as connection:
            index = json.loads(archive.read(INDEX))
            existing = _schema_of(connection)
            if not replaces and any(
                _count(connection, table) for table in _tables_to_back_up(existing)
            ):
                raise BackupError(
                    "This portal holds data already. Restore into an empty one, or give --force "
                    "to replace it."
                )
            blobs = _restore_blobs(services, archive)
            existing.drop_all(connection)
            upgrade(connection, index["revision"])
            rows = index["rows"]
            incomplete = f"{source} lacks some of what it lists. Nothing was changed."
            if blobs != index["blobs"]:
                raise BackupError(incomplete)
            for table in _tables_to_back_up(_schema_of(connection)):
                loaded = _load(connection, table, archive)
                if loaded != rows[table.name]:
                    raise BackupError(incomplete)
            upgrade(connection)
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        IntegrityError,
        BrokenKeysError,
        KeyError,
        ValueError,
        WrongContentError,
    ) as error:
        raise BackupError(
            f"{source} is damaged or is not a backup. Nothing was changed."
        ) from error
    return _summary(rows, blobs)


def _write_tables(connection: Connection, archive: zipfile.ZipFile) -> dict[str, Any]:
    """Writes every table. Returns the schema's revision, and how many rows each table has."""
    if (revision := revision_of(connection)) is None:
        raise BackupError("The database is empty, so there is nothing to back up.")
    rows, encode = {}, json.JSONEncoder(default=datetime.isoformat).encode
    for table in _tables_to_back_up(_schema_of(connection)):
        rows[table.name] = _count(connection, table)
        names = table.columns.keys()
        every = select(table).order_by(table.c.id).execution_options(yield_per=BATCH)
        with archive.open(f"tables/{table.name}.jsonl", "w", force_zip64=True) as file:
            for batch in connection.execute(every).partitions():
                lines = (encode(dict(zip(names, row, strict=True))) + "\n" for row in batch)
                file.write("".join(lines).encode())
    return {"revision": revision, "rows": rows}


def _write_blobs(blobs: BlobStore, digests: Iterable[str], archive: zipfile.ZipFile) -> list[str]:
    """Writes the blobs that are whole, and returns those that are missing or damaged."""
    lacking = []
    for digest in sorted(digests):
        if blobs.is_whole(digest):
            archive.write(blobs.location(digest), BLOB_FOLDER + digest)
        else:
            lacking.append(digest)
    return lacking


def _restore_blobs(services: Services, archive: zipfile.ZipFile) -> int:
    names = [name for name in archive.namelist() if name.startswith(BLOB_FOLDER)]
    for name in names:
        with archive.open(name) as file:
            digest = name.removeprefix(BLOB_FOLDER)
            services.blobs.put_blocks(iter(lambda: file.read(MB), b""), digest)
    return len(names)


def _load(connection: Connection, table: Table, archive: zipfile.ZipFile) -> int:
    """Fills a table from the backup, and returns how many rows it then has."""
    moments = [column.name for column in table.columns if isinstance(column.type, DateTime)]

    def rows() -> Iterator[dict[str, Any]]:
        with archive.open(f"tables/{table.name}.jsonl") as file:
            for row in map(json.loads, file):
                yield row | {
                    name: datetime.fromisoformat(row[name]) for name in moments if row[name]
                }

    every = rows()
    while batch := list(islice(every, BATCH)):
        connection.execute(table.insert(), batch)
    if connection.dialect.name == "postgresql":  # or the next row would be given the id 1
        sequence = func.pg_get_serial_sequence(table.name, "id")
        connection.execute(select(func.setval(sequence, func.max(table.c.id))))
    return _count(connection, table)


def _schema_of(connection: Connection) -> MetaData:
    metadata = MetaData()
    metadata.reflect(connection)
    return metadata


def _tables_to_back_up(metadata: MetaData) -> list[Table]:
    """The tables that a backup holds, each after those that it refers to."""
    return [table for table in metadata.sorted_tables if table.name not in _NOT_BACKED_UP]


def _count(connection: Connection, table: Table) -> int:
    return connection.scalar(select(func.count()).select_from(table)) or 0


def _summary(rows: dict[str, int], blobs: int) -> str:
    people = counted(rows["users"], "account")
    submissions = counted(rows["submissions"], "submission")
    return f"{people}, {submissions} and {counted(blobs, 'file')}"
