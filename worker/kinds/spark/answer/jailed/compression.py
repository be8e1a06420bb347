"""Unpacks a part that Spark has compressed, a piece at a time."""

import bz2
import gzip
import io
import zlib
from collections.abc import Iterator
from typing import IO, Any

ARROWS_OWN = ("snappy", "lz4")
"""The compressions for which the standard library has nothing."""

_PIECE = 1 << 18
# Hadoop cuts a block that is longer than this, to leave room in its buffer of 256 KB.
_LONGEST_CHUNK = {"snappy": _PIECE - (_PIECE // 6 + 32), "lz4": _PIECE - (_PIECE // 255 + 16)}
_ARROW_CODECS = {"snappy": "snappy", "lz4": "lz4_raw"}
_ENDINGS = ("gz", "bz2", "deflate", *ARROWS_OWN)


def compression_of(name: str) -> str:
    """Gives the ending by which Hadoop knows a compressed file, or "" for any other."""
    _, dot, ending = name.rpartition(".")
    return ending if dot and ending in _ENDINGS else ""


def unpacked(content: bytes, compression: str) -> Iterator[bytes]:
    """Yields the content of a part in pieces, so that a small bomb meets the limit on output."""
    if compression == "deflate":
        return _inflated(content)
    if compression in _ARROW_CODECS:
        return _hadoop_blocks(io.BytesIO(content), compression)
    file: Any = io.BytesIO(content)
    if compression == "gz":
        file = gzip.open(file)  # noqa: SIM115
    elif compression == "bz2":
        file = bz2.open(file)  # noqa: SIM115
    return iter(lambda: file.read(_PIECE), b"")


def _inflated(content: bytes) -> Iterator[bytes]:
    inflater = zlib.decompressobj()
    for start in range(0, len(content), 4096):
        yield inflater.decompress(content[start : start + 4096])
    if not inflater.eof:
        raise EOFError


def _hadoop_blocks(file: IO[bytes], compression: str) -> Iterator[bytes]:
    """Reads Hadoop's own framing: each block's plain size, then its chunks, each after its size."""
    import pyarrow

    codec = pyarrow.Codec(_ARROW_CODECS[compression])
    while header := file.read(4):
        left = int.from_bytes(header, "big")
        while left:
            chunk = file.read(int.from_bytes(file.read(4), "big"))
            if not chunk:
                raise EOFError
            size = min(left, _LONGEST_CHUNK[compression])
            yield codec.decompress(chunk, size, asbytes=True)
            left -= size
