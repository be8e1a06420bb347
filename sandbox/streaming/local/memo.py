"""Spares a job its map phase when an earlier job had the very same one."""

import hashlib
import threading
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from core.jobs.limits import MB
from sandbox.files.placing import place_file
from sandbox.streaming.job import Job, ValueOrder

MAX_BYTES = 32 * MB
_MADE_BY_MAPPERS = ("spill-*", "reports/*", "written/*")


class MapMemo:
    """Keeps what map phases made, until it holds `MAX_BYTES`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._size = 0
        self._locks: dict[Path, threading.Lock] = {}

    def recall_or(self, run: Callable[[], str | None], job: Job, job_folder: Path) -> str | None:
        """Links an equal map phase's results into the job's folder, or calls `run` to make them."""
        kept = self._folder / _fingerprint(job)
        with self._locks.setdefault(kept, threading.Lock()):
            if kept.exists():
                _link_results(kept, job_folder)
                return None
            error = run()
            size = sum(path.stat().st_size for path in _results(job_folder))
            if error is None and self._size + size <= MAX_BYTES:
                self._size += size
                _link_results(job_folder, kept)
            return error


def _results(folder: Path) -> list[Path]:
    return [path for pattern in _MADE_BY_MAPPERS for path in folder.glob(pattern)]


def _link_results(source: Path, target: Path) -> None:
    for path in _results(source):
        place_file(path, target / path.relative_to(source))


def _fingerprint(job: Job) -> str:
    """Hashes all that a mapper can see. Files count by content, since their folders differ."""
    inputs = [
        (
            (each.name, each.file_name, _content(each.path), replace(each.mapper, files={})),
            {name: _content(file) for name, file in each.mapper.files.items()},
        )
        for each in job.inputs
    ]
    rest = replace(job, inputs=(), reducer=None, values=ValueOrder.REVERSED, edit=None)
    return hashlib.sha256(repr((inputs, rest, job.reducer is None)).encode()).hexdigest()


def _content(file: bytes | Path) -> bytes:
    if isinstance(file, bytes):
        return file
    with file.open("rb") as opened:
        return hashlib.file_digest(opened, "sha256").digest()
