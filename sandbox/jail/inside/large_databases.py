"""Lets SQLite change a large shipped file, and copies it only for a statement that does.

SQLite opens files itself, and a connection that could not open its file for writing stays
read-only. So it is shown an empty file in the place of the copy, and its descriptor is then
pointed at the read-only file until the copy is made.
"""

import posix

from sandbox.jail.inside.habits import path_text
from sandbox.jail.inside.large_files import LargeFile, large_file_at, real_open
from sandbox.jail.inside.patching import after_import, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# The codes by which SQLite tells an authorizer what a statement does.
_ALLOW = 0
_PRAGMA = 19
_READ = 20
_SELECT = 21
_TRANSACTION = 22
_FUNCTION = 31
_SAVEPOINT = 32
_RECURSIVE = 33
_READING = (_READ, _SELECT, _TRANSACTION, _FUNCTION, _SAVEPOINT, _RECURSIVE)
_STORED_PRAGMAS = ("journal_mode", "user_version", "application_id", "auto_vacuum")
_WRITING_PRAGMAS = ("incremental_vacuum", "optimize", "wal_checkpoint")


def allow_changes_to_databases() -> None:
    """Patches `sqlite3.connect`, once a script imports it."""
    after_import("_sqlite3", lambda module: wrap(module, "connect", _connect))


def _connect(original: "Any", /, database: object, *args: object, **options: object) -> object:
    path, query = path_text(database), ""
    is_uri = path.startswith("file:")
    if is_uri:
        path, _, query = path[len("file:") :].partition("?")
    file = large_file_at(path)
    if file is None:
        return original(database, *args, **options)
    target = f"file:{file.copy}?{query}" if is_uri else file.copy
    if file.is_copied:
        return original(target, *args, **options)
    descriptor = real_open(file.copy, posix.O_CREAT, 0o644)
    posix.close(descriptor)  # it is the lowest that is free, so SQLite gets it next
    connection = original(target, *args, **options)
    file.redirect(descriptor, posix.O_RDWR)
    connection.set_authorizer(lambda *request: _copy_if_needed(file, *request))
    return connection


def _copy_if_needed(
    file: LargeFile, action: int, subject: str, value: "str | None", schema: "str | None", _: object
) -> int:
    """Copies the file before a statement that writes. It is SQLite's authorizer, and allows all."""
    if action == _PRAGMA:
        pragma = subject.lower()
        writes = pragma in _WRITING_PRAGMAS or (pragma in _STORED_PRAGMAS and value is not None)
    else:
        writes = action not in _READING and schema != "temp"
    if writes:
        file.make_writable()
    return _ALLOW
