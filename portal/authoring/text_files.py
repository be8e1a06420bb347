"""Reads a draft's files for its pages: whole if they can be edited, or else their first lines."""

import bz2
import codecs
import gzip
import io
import zlib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from core.storage.blobs import BlobStore, DamagedBlobError
from core.text.display import decoded, printable
from core.uploads.editing import editable_text

MAX_TEXT = 256 << 10
"""The largest file that is edited in the page."""
MAX_LINE = 300
_READ = 32 << 10
_READ_PACKED = 1 << 20  # bzip2 gives nothing until it has a whole block


@dataclass(frozen=True)
class FirstLines:
    """The start of a file, as text that is safe to show."""

    lines: tuple[str, ...] = ()
    has_more: bool = False
    instead: str = ""
    """Why there are no lines to show."""


def text_to_edit(blobs: BlobStore, blob: str) -> str | None:
    """Gives a file's text, or None if it is too large or is not text that a page can edit."""
    try:
        if blobs.location(blob).stat().st_size > MAX_TEXT:
            return None
        return editable_text(blobs.read(blob))
    except (FileNotFoundError, DamagedBlobError):
        return None


def first_lines(blobs: BlobStore, blob: str, name: str, count: int) -> FirstLines:
    """Reads the start of a file in bounded time, unpacked if its name says so, as a job would."""
    # Not `blobs.path`, which would read gigabytes to check them.
    location = blobs.location(blob)
    try:
        start = _start_of(location, Path(name).suffix, location.stat().st_mtime_ns)
    except FileNotFoundError:
        return FirstLines(instead="The stored file is missing. Upload it again.")
    except (OSError, EOFError, zlib.error):
        return FirstLines(instead="It cannot be unpacked as its name says.")
    if not start:
        return FirstLines(instead="The file is empty.")
    if start.count(b"\0") > len(start) // 100 + 1:
        return FirstLines(instead="It is not UTF-8 text, so no lines are shown.")
    # As Hadoop reads it: without a byte-order mark, and whichever way its lines end.
    lines = start.removeprefix(codecs.BOM_UTF8).splitlines()
    shown = tuple(map(_shown_line, lines[:count]))
    return FirstLines(shown, has_more=len(lines) > count or len(start) == _READ)


@lru_cache(256)
def _start_of(location: Path, suffix: str, modified: int) -> bytes:
    """`modified` is for the cache alone: a damaged blob is mended in place."""
    with location.open("rb") as file:
        if suffix == ".gz":
            return gzip.GzipFile(fileobj=io.BytesIO(file.read(_READ_PACKED))).read(_READ)
        if suffix == ".bz2":
            return bz2.BZ2File(io.BytesIO(file.read(_READ_PACKED))).read(_READ)
        return file.read(_READ)


def _shown_line(line: bytes) -> str:
    text = decoded(line)
    return printable(text[:MAX_LINE]) + ("…" if len(text) > MAX_LINE else "")
