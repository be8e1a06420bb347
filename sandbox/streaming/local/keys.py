"""Hadoop's partitioners, and its key order as text that GNU sort puts in the same order."""

import re
from collections.abc import Sequence

from core.jobs.keys import KeyRange

_NUMBER = re.compile(rb"(-?)0*(\d*)(?:\.(\d*))?")
_BACKWARDS = bytes.maketrans(b"!0123456789abcdef~", b"~fedcba9876543210!")
# Java replaces an encoded surrogate with one character, where Python would use three.
_SURROGATE = re.compile(rb"\xed[\xa0-\xbf][\x80-\xbf]?")


def partition_of(key: bytes, ranges: Sequence[KeyRange], separator: bytes, reducers: int) -> int:
    """Picks a key's reducer as HashPartitioner does, or with `ranges` KeyFieldBasedPartitioner."""
    if ranges:
        text = _SURROGATE.sub(b"\xff", key).decode(errors="replace").encode()
        hashed = b"".join(_fields(text, each, separator) or b"" for each in ranges)
        code = 0
    else:
        hashed = key
        code = 1
    for signed_byte in memoryview(hashed).cast("b"):
        code = (31 * code + signed_byte) & 0xFFFFFFFF
    return (code & 0x7FFFFFFF) % reducers


def sort_text(key: bytes, ranges: Sequence[KeyRange], separator: bytes) -> bytes:
    """Returns text that GNU sort puts in the order in which Hadoop puts the keys.

    It is made of hex digits, `!` and `~`, so it holds no tab.
    """
    if not ranges:
        return key.hex().encode()
    texts = []
    for each in ranges:
        fields = _fields(key, each, separator)
        if fields is None:
            texts.append(b"~" if each.reverse else b"!")
            break
        text = _number_text(fields) if each.numeric else b"1%s!" % fields.hex().encode()
        texts.append(text.translate(_BACKWARDS) if each.reverse else text)
    return b"".join(texts)


def _fields(key: bytes, wanted: KeyRange, separator: bytes) -> bytes | None:
    """Returns the wanted fields of a key, or None if the key ends before they begin."""
    fields = key.split(separator, wanted.last or wanted.first)[wanted.first - 1 :]
    if fields in ([], [b""]):
        return None
    return separator.join(fields[: wanted.last - wanted.first + 1] if wanted.last else fields)


def _number_text(field: bytes) -> bytes:
    """Returns text that sorts as the number at the start of the field does."""
    found = _NUMBER.match(field)
    assert found
    minus, whole, fraction = found.groups(b"")
    fraction = fraction.rstrip(b"0")
    size = b"%08x%s%s!" % (len(whole), whole, fraction)
    return b"1" + size.translate(_BACKWARDS) if minus and (whole or fraction) else b"2" + size
