"""Reads JSON that is spread over several lines, as `json.dump` writes it with an `indent`."""

import json
from pathlib import Path

from core.jobs.limits import MB
from worker.grading.compare.rows import rows_of

MAX_INDENTED = 8 * MB
"""Parsed, JSON takes many times its size."""

_DECODER = json.JSONDecoder(parse_int=len, parse_float=len)  # no number's value is needed
_ANY_BYTES = "surrogateescape"


def with_one_value_a_line(path: Path, target: Path) -> Path:
    """Gives a copy at `target` with each value on one line, or `path` if it is no indented JSON."""
    opens_a_value = (row.endswith((b"{", b"[", b",", b":")) for row in rows_of(path))
    if path.stat().st_size > MAX_INDENTED or not any(opens_a_value):
        return path
    text = b"".join(row.lstrip() + b"\n" for row in rows_of(path)).decode(errors=_ANY_BYTES)
    rows = []
    start = 0
    while start < len(text):
        try:
            _, end = _DECODER.raw_decode(text, start)
        except (ValueError, RecursionError):
            return path
        if text[end] != "\n":
            return path
        rows.append(text[start:end].replace(",\n", ", ").replace("\n", "") + "\n")
        start = end + 1
    target.write_bytes("".join(rows).encode(errors=_ANY_BYTES))
    return target
