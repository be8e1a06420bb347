"""The columns that name blobs. Backups, repairs and the collector all go by this one list."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from sqlalchemy import Connection, MetaData, select

Names = Iterable[tuple[str, str]]
"""What a file is called, and its blob."""


def _by_name(files: dict[str, str]) -> Names:
    return files.items()


def _called(name: str) -> Callable[[str], Names]:
    return lambda blob: [(name, blob)]


def _of_datasets(datasets: dict[str, Any]) -> Names:
    for name, dataset in datasets.items():
        criteria = dataset.get("criteria", {}).values()
        for file in (*dataset["inputs"].values(), dataset["expected"], *criteria):
            yield f"{name}/{file['name']}", file["blob"]


def _of_authors(authors: dict[str, dict[str, str]]) -> Names:
    for scripts in authors.values():
        yield from scripts.items()


BLOB_COLUMNS: dict[tuple[str, str], Callable[[Any], Names]] = {
    ("problems", "draft"): _by_name,
    ("draft_steps", "files"): _by_name,
    ("problem_versions", "files"): _by_name,
    ("problem_versions", "datasets"): _of_datasets,
    ("submissions", "scripts"): _by_name,
    ("uploads", "files"): _by_name,
    ("runs", "exhibits"): _called("the data flow"),
    ("similar_pairs", "scripts"): _of_authors,
    ("archives", "blob"): _called("the archive"),
    ("written_reports", "blob"): _called("the report"),
    ("held_reports", "blob"): _called("the report"),
}
"""How to read each, by its table and its name."""


class BlobUse(NamedTuple):
    """A place where the database names a blob."""

    name: str
    table: str
    row_id: int

    def __str__(self) -> str:
        return f"{self.name} ({self.table.replace('_', ' ')}, id {self.row_id})"


def named_blobs(connection: Connection) -> dict[str, BlobUse]:
    """Every blob that a row names, with its first use."""
    found: dict[str, BlobUse] = {}
    for digest, use in _uses(connection):
        found.setdefault(digest, use)
    return found


def _uses(connection: Connection) -> Iterator[tuple[str, BlobUse]]:
    # As the database describes itself, since a backup is made before an upgrade.
    metadata = MetaData()
    metadata.reflect(connection)
    for (table_name, column_name), read in BLOB_COLUMNS.items():
        table = metadata.tables.get(table_name)
        if table is None or column_name not in table.c:
            continue
        query = select(table.c.id, table.c[column_name]).order_by(table.c.id)
        for row_id, value in connection.execute(query.execution_options(yield_per=500)):
            if not value:
                continue
            for name, digest in read(value):
                yield digest, BlobUse(name, table_name, row_id)
