"""A problem's working copy. `problem.toml` is its only record, so forms edit that file."""

import functools
from collections.abc import Mapping
from typing import Any

import tomlkit
from tomlkit.items import AoT

from core.storage.blobs import BlobStore
from problems.consistency import inconsistencies
from problems.editor.fields import SOME_TABLE, Changes, Table
from problems.input_folders import plain_folder
from problems.loader import parse_manifest
from problems.manifest import Manifest
from problems.problem import MANIFEST, Problem
from problems.stored import stored_manifest

_parsed = functools.lru_cache(16)(parse_manifest)


class Draft:
    """A draft's files, and its `problem.toml` as a document that keeps comments through edits."""

    def __init__(self, files: Mapping[str, str], blobs: BlobStore) -> None:
        self.files = dict(files)
        self.blobs = blobs
        self.text = blobs.read(files[MANIFEST]).decode("utf-8-sig")
        if not self.text.endswith("\n"):  # or a new table would join the last line
            self.text += "\n"
        self.document: Any = tomlkit.parse(self.text)
        self.change = ""
        """What was done to it, in the words that follow "Undo:"."""
        self.remarks: list[str] = []
        """Sentences on what came of the change that its maker may not expect."""

    @property
    def table(self) -> Table:
        """The document as plain values."""
        table: Table = self.document.unwrap()
        return table

    @property
    def manifest(self) -> Manifest:
        """The document, parsed. It raises `ProblemError` if the edits so far have broken it."""
        return _parsed(self.document.as_string().encode())

    @property
    def problem(self) -> Problem:
        """The draft as a problem. Its files are not checked, so a damaged one can be replaced."""
        paths = {name: self.blobs.location(digest) for name, digest in self.files.items()}
        return Problem(stored_manifest(self.files, self.blobs), paths)

    def check(self) -> None:
        """Raises `ProblemError` if the edits so far have broken the document."""
        _parsed(self.document.as_string().encode())

    def still_to_do(self) -> list[str]:
        """Lists the faults that must be mended before the draft can be verified."""
        # With the datasets in the order written, by which faults number them.
        problem = Problem(self.manifest, self.problem.files)
        faults = list(inconsistencies(problem))
        for of_one_step in problem.manifest.publishing_faults().values():
            faults += of_one_step
        return list(dict.fromkeys(faults))

    def paths_below(self, target: str) -> list[str]:
        """Lists the file with that path, or the files of that folder."""
        start = f"{plain_folder(target)}/"
        return [path for path in self.files if path == target or path.startswith(start)]

    def size_of(self, path: str) -> int:
        """Gives a file's size, which is 0 if its blob has gone."""
        location = self.blobs.location(self.files[path])
        return location.stat().st_size if location.exists() else 0

    def tables(self, key: str) -> list[Table]:
        """Gives the tables of the list `[[key]]`, as plain values."""
        tables: list[Table] = self.table.get(key, [])
        return tables

    def identities(self, key: str) -> list[object]:
        """Gives what each table is known by: of the datasets, or of a list that the kind adds."""
        for repeated in stored_manifest(self.files, self.blobs).editor_fields.by_section.values():
            if repeated.key == key:
                return [repeated.identity(table) for table in self.tables(key)]
        return [table.get("name") for table in self.tables(key)]

    def append(self, key: str) -> Any:
        """Adds an empty table to the list `[[key]]`, and returns it."""
        tables = self.document.setdefault(key, tomlkit.aot())
        tables.append(tomlkit.table() if isinstance(tables, AoT) else tomlkit.inline_table())
        return tables[-1]

    def move_earlier(self, key: str, number: int) -> None:
        """Moves a table of the list `[[key]]` up by one, unless it is the first."""
        if number > 0:
            tables = self.document[key]
            tables.insert(number - 1, tables.pop(number))

    def note_change(self, change: str) -> None:
        """Adds to what was done, where one press does several things."""
        self.change = f"{self.change}, and {change}" if self.change else change

    def said(self, done: str) -> str:
        """Words a change's success, with the remarks on it."""
        return " ".join([done, *self.remarks])

    def saved_files(self) -> dict[str, str]:
        """Stores the manifest, and gives every file's blob. An unchanged one keeps its bytes."""
        text = self.document.as_string()
        if text == self.text:
            return self.files
        self.check()
        return self.files | {MANIFEST: self.blobs.put(text.encode())}


def assign_all(table: Any, changes: Changes) -> None:
    for key, value in changes.items():
        assign(table, key, value)


def assign(table: Any, key: str, value: Any) -> None:
    """Sets a dotted key, or with None removes it. An unchanged value keeps its comment."""
    name, _, inner_key = key.partition(".")
    if inner_key:
        _assign_within(table, name, inner_key, value)
    elif value is None:
        table.pop(name, None)
    elif value is SOME_TABLE:
        _ensure_table(table, name)
    elif name not in table or table.unwrap()[name] != value:
        if isinstance(table.get(name), dict):  # it may be a [section], which has its own place
            del table[name]
        table[name] = _inline(value)


def _assign_within(table: Any, name: str, inner_key: str, value: Any) -> None:
    """Assigns to a key of an inner table, which is made when needed and removed when empty."""
    if name not in table and value is None:
        return
    _ensure_table(table, name)
    assign(table[name], inner_key, value)
    if not table[name]:
        del table[name]


def _ensure_table(table: Any, name: str) -> None:
    if name not in table:
        is_document = isinstance(table, tomlkit.TOMLDocument)
        table[name] = tomlkit.table() if is_document else tomlkit.inline_table()


def _inline(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    table = tomlkit.inline_table()
    table.update({name: _inline(each) for name, each in value.items()})
    return table
