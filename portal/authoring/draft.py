"""A problem's working copy. `problem.toml` is its only record, so forms edit that file."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import tomlkit
from sqlalchemy import update
from sqlalchemy.orm import Session
from tomlkit.items import AoT

from core.db.grading import CourseProblem
from core.storage.blobs import BlobStore
from problems.consistency import inconsistencies
from problems.loader import parse_manifest
from problems.manifest import Manifest
from problems.problem import MANIFEST, Problem
from problems.stored import stored_manifest

Table = dict[str, Any]


class Draft:
    def __init__(self, files: Mapping[str, str], blobs: BlobStore) -> None:
        self.files, self.blobs = dict(files), blobs
        self.text = blobs.read(files[MANIFEST]).decode("utf-8-sig")
        self.text += "" if self.text.endswith("\n") else "\n"  # or a new table joins the last line
        self.document: Any = tomlkit.parse(self.text)

    @property
    def table(self) -> Table:
        table: Table = self.document.unwrap()
        return table

    @property
    def manifest(self) -> Manifest:
        """Raises `ProblemError` if the edits so far have broken it."""
        return parse_manifest(self.document.as_string().encode())

    @property
    def problem(self) -> Problem:
        """Its files are not checked, so that the editor opens to replace a damaged one."""
        paths = {name: self.blobs.location(digest) for name, digest in self.files.items()}
        return Problem(stored_manifest(self.files, self.blobs), paths)

    def still_to_do(self) -> list[str]:
        # With the datasets in the order written, by which faults number them.
        problem = Problem(self.manifest, self.problem.files)
        faults = list(inconsistencies(problem))
        for of_one_step in problem.manifest.publishing_faults().values():
            faults += of_one_step
        return list(dict.fromkeys(faults))

    def paths_below(self, target: str) -> list[str]:
        """The file with that path, or the files of that folder."""
        return [path for path in self.files if f"{path}/".startswith(f"{target}/")]

    def append(self, kind: str) -> Any:
        """A new, empty stage or dataset."""
        items = self.document.setdefault(kind, tomlkit.aot())
        items.append(tomlkit.table() if isinstance(items, AoT) else tomlkit.inline_table())
        return items[-1]

    def saved_files(self) -> dict[str, str]:
        """An unchanged manifest keeps its very bytes."""
        text = self.document.as_string()
        if text == self.text:
            return self.files
        parse_manifest(text.encode())
        return self.files | {MANIFEST: self.blobs.put(text.encode())}


def assign(table: Any, key: str, value: Any) -> None:
    """Sets a dotted key, or with None removes it. An unchanged value keeps its comment."""
    name, _, rest = key.partition(".")
    if rest:
        if value is not None and name not in table:
            is_document = isinstance(table, tomlkit.TOMLDocument)
            table[name] = tomlkit.table() if is_document else tomlkit.inline_table()
        if name in table:
            assign(table[name], rest, value)
            if not table[name]:
                del table[name]
    elif value is None:
        table.pop(name, None)
    elif name not in table or table.unwrap()[name] != value:
        if isinstance(table.get(name), dict):  # it may be a [section], which has its own place
            del table[name]
        table[name] = _inline(value)


def _inline(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    table = tomlkit.inline_table()
    table.update({name: _inline(each) for name, each in value.items()})
    return table


@contextmanager
def editing(db: Session, blobs: BlobStore, problem: CourseProblem) -> Iterator[Draft]:
    """Saves the whole edit, or if the block or the manifest is at fault none of it."""
    try:
        # This takes the row's lock, so that two people's edits follow one another.
        db.execute(update(CourseProblem).filter_by(id=problem.id).values(slug=CourseProblem.slug))
        db.refresh(problem)
        draft = Draft(problem.draft, blobs)
        yield draft
        problem.draft = draft.saved_files()
        db.commit()
    except BaseException:
        db.rollback()
        raise
