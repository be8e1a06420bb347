"""Brings the JSON between a row's tabs into one spelling, whichever library wrote it."""

import json
import re

# Other numbers stay as written, so that a problem can still ask for `0.50`.
_JSON_START = re.compile(rb'["\[{]|-?\d[\d.]*[eE]|-?0\.0000')


def respelled(row: bytes) -> bytes:
    """Writes each field that is JSON as Python's `json` does, with an object's members sorted."""
    return b"\t".join([_respelled_field(field) for field in row.split(b"\t")])


def _respelled_field(field: bytes) -> bytes:
    if not _JSON_START.match(field):
        return field
    try:
        value = json.loads(field.decode())
        is_plain_number = isinstance(value, float) and "e" not in repr(value)
        return field if is_plain_number else json.dumps(value, sort_keys=True).encode()
    except (ValueError, RecursionError):
        return field
