"""Reads gzip, bzip2 and xz a block at a time, in bounded memory.

The standard library's file classes take no limit on xz's memory, nor on the number of streams.
"""

import bz2
import lzma
import os
import zlib
from collections.abc import Iterator
from typing import IO

from core.jobs.limits import MB
from core.uploads import file_types as kinds

MAX_XZ_MEMORY = 80 * MB
"""`xz -9`, the highest preset, needs 65 MB."""
# Each stream costs time, so past the first few they must hold this many bytes on average.
_FREE_STREAMS = 4
_BYTES_PER_STREAM = 16 << 10
_BLOCK = 64 << 10


class DecompressionError(Exception):
    """The data is damaged or cut short."""


class XzMemoryError(DecompressionError):
    """The data asks for more than `MAX_XZ_MEMORY`."""


class _GzipDecompressor:
    """zlib's decompressor, with the interface that those of bz2 and lzma have."""

    def __init__(self) -> None:
        self._zlib = zlib.decompressobj(zlib.MAX_WBITS | 16)
        self.eof, self.needs_input, self.unused_data = False, True, b""

    def decompress(self, data: bytes, max_length: int) -> bytes:
        block = self._zlib.decompress(self._zlib.unconsumed_tail + data, max_length)
        self.needs_input = len(block) < max_length
        self.eof, self.unused_data = self._zlib.eof, self._zlib.unused_data
        return block


def decompressed_blocks(file: IO[bytes], kind: kinds.FileKind) -> Iterator[bytes]:
    """The content from its start. A plain tar's is the file itself."""
    file.seek(0)
    if kind is kinds.TAR:
        yield from iter(lambda: file.read(_BLOCK), b"")
        return
    # Parallel compressors write many streams, one after another.
    streams = size = 0
    while streams < _FREE_STREAMS + size // _BYTES_PER_STREAM:
        streams += 1
        for block in _stream(file, kind):
            size += len(block)
            yield block
        following = file.read(kinds.HEAD_SIZE)
        if kinds.kind_by_content(following) is not kind:
            return
        file.seek(-len(following), os.SEEK_CUR)
    raise DecompressionError


def _stream(file: IO[bytes], kind: kinds.FileKind) -> Iterator[bytes]:
    """One stream's content. It leaves the file at the stream's end."""
    decompressor = _decompressor(kind)
    while not decompressor.eof:
        data = b""
        if decompressor.needs_input and not (data := file.read(_BLOCK)):
            raise DecompressionError
        try:
            block = decompressor.decompress(data, _BLOCK)
        except (OSError, zlib.error, lzma.LZMAError) as error:
            is_too_large = "Memory usage limit" in str(error)
            raise (XzMemoryError if is_too_large else DecompressionError) from error
        if block:
            yield block
    file.seek(-len(decompressor.unused_data), os.SEEK_CUR)


def _decompressor(
    kind: kinds.FileKind,
) -> _GzipDecompressor | bz2.BZ2Decompressor | lzma.LZMADecompressor:
    if kind is kinds.GZIP:
        return _GzipDecompressor()
    if kind is kinds.BZIP2:
        return bz2.BZ2Decompressor()
    return lzma.LZMADecompressor(memlimit=MAX_XZ_MEMORY)
