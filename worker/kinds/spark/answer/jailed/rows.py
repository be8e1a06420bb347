"""Prints the rows of an answer's parts, with one header, and with `partitionBy`'s columns put back.

The parts lie one after another in the file `packed`. Standard input has a line of JSON with the
style of CSV, and then one for each part.
"""

import importlib
import json
import re
import sys
from collections.abc import Iterator
from typing import NamedTuple

from .compression import ARROWS_OWN, unpacked

UNREADABLE_EXIT = 3
"""The exit code for a part that cannot be decoded. The last word on stderr is its number."""

_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?")


class Part(NamedTuple):
    """Where a part lies in `packed`, and how it is written."""

    start: int
    size: int
    format: str
    compression: str
    columns: "list[tuple[str, str | None]]"


def main() -> None:
    has_header, separator = json.loads(sys.stdin.readline())
    parts = [Part(*json.loads(line)) for line in sys.stdin]
    if any(part.format == "parquet" or part.compression in ARROWS_OWN for part in parts):
        # Here, so that a failure is ours and no part's. Only if needed, since it is slow.
        importlib.import_module("pyarrow.parquet")
    if has_header is None:
        has_header = _start_alike(parts)
    header = None
    for number, part in enumerate(parts):
        rows = _rows(part, number)
        ending = _ending(part, separator)
        if has_header and part.format == "csv" and (first := next(rows, None)) is not None:
            if header is None:
                header = first
                _print(first + _csv_ending([name for name, _ in part.columns], separator))
            elif first != header:
                _print(first + ending)
        for row in rows:
            if part.columns and part.format in ("json", "parquet"):
                _print(row[:-1] + (ending[1:] if row == b"{}" else ending) + b"}")
            else:
                _print(row + ending)


def _print(row: bytes) -> None:
    sys.stdout.buffer.write(row + b"\n")


def _start_alike(parts: list[Part]) -> bool:
    """Whether several parts of CSV have rows, and all the same first one."""
    firsts = [next(_rows(part, at), None) for at, part in enumerate(parts) if part.format == "csv"]
    rows = [row for row in firsts if row is not None]
    return len(rows) > 1 and len(set(rows)) == 1


def _rows(part: Part, number: int) -> Iterator[bytes]:
    """Yields a part's rows without their line ends, or ends the program if it cannot."""
    with open("packed", "rb") as packed:
        packed.seek(part.start)
        content = packed.read(part.size)
    try:
        if part.format == "parquet":
            from .parquet import json_rows

            yield from json_rows(content)
        else:
            yield from _lines(unpacked(content, part.compression))
    except Exception:
        print("", number, file=sys.stderr)
        sys.exit(UNREADABLE_EXIT)


def _lines(pieces: Iterator[bytes]) -> Iterator[bytes]:
    unfinished: list[bytes] = []
    for piece in pieces:
        *lines, rest = piece.split(b"\n")
        if lines:
            lines[0] = b"".join([*unfinished, lines[0]])
            unfinished = []
        unfinished.append(rest)
        for line in lines:
            yield line[:-1] if line.endswith(b"\r") else line
    if any(unfinished):
        yield b"".join(unfinished)


def _ending(part: Part, separator: str) -> bytes:
    """Writes what each row of a part lacks. As when Spark reads it back, that comes last."""
    values = [value or "" for _, value in part.columns]
    if part.format == "csv":
        return _csv_ending(values, separator)
    if part.format == "text":
        return _encoded("".join(f"\t{value}" for value in values))
    members = [
        f",{_json(name)}:{value if _NUMBER.fullmatch(value) else _json(value)}"
        for name, value in part.columns
        if value is not None
    ]
    return _encoded("".join(members))


def _csv_ending(fields: list[str], separator: str) -> bytes:
    return _encoded("".join(separator + _quoted(field, separator) for field in fields))


def _quoted(field: str, separator: str) -> str:
    """Quotes a field where Spark would, and in its way."""
    if separator in field or '"' in field:
        return '"' + field.replace("\\", "\\\\").replace('"', '\\"') + '"'
    return field


def _json(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")
