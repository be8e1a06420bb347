"""Tells the grader what happens, in the launcher's form: `kind?key=value&key=value`."""

import json
import os
from collections.abc import Iterable
from typing import Any
from urllib.parse import urlencode

# For each process, so that our own records never cost a student a verdict.
_MOST_NOTES = 2000
_MOST_NOTE_BYTES = 1 << 20

_path = os.devnull
_notes = 0
_note_bytes = 0


def write_to(path: str) -> None:
    global _path
    _path = path


def line_of(kind: str, fields: Iterable[tuple[str, object]]) -> bytes:
    return f"{kind}?{urlencode(list(fields), errors='replace')}\n".encode()


def send(line: bytes) -> None:
    """Writes a record in one piece, since the JVM and other processes write theirs too."""
    with open(_path, "ab", buffering=0) as reports:
        reports.write(line)


def note(facts: dict[str, Any]) -> None:
    """Sends what an experiment has found, unless this process has sent too much."""
    global _notes, _note_bytes
    line = line_of("note", [("json", json.dumps(facts, default=repr))])
    if _notes < _MOST_NOTES and _note_bytes + len(line) <= _MOST_NOTE_BYTES:
        _notes += 1
        _note_bytes += len(line)
        send(line)
