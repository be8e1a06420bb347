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
from core.uploads import file_types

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
        self.eof = False
        self.needs_input = True
        self.unused_data = b""

    def decompress(self, data: bytes, max_length: int) -> bytes:
        block = self._zlib.decompress(self._zlib.unconsumed_tail + data, max_length)
        self.needs_input = len(block) < max_length
        self.eof = self._zlib.eof
        self.unused_data = self._zlib.unused_data
        return block


def decompressed_blocks(file: IO[bytes], file_type: file_types.FileType) -> Iterator[bytes]:
    """Decompresses a file from its start. A plain tar is passed on as it is."""
    file.seek(0)
    if file_type is file_types.TAR:
        yield from iter(lambda: file.read(_BLOCK), b"")
        return
    # Parallel compressors write many streams, one after another.
    streams = size = 0
    while streams < _FREE_STREAMS + size // _BYTES_PER_STREAM:
        streams += 1
        for block in _stream(file, file_type):
            size += len(block)
            yield block
        following = file.read(file_types.HEAD_SIZE)
        if file_types.type_by_content(following) is not file_type:
            return
        file.seek(-len(following), os.SEEK_CUR)
    raise DecompressionError


def _stream(file: IO[bytes], file_type: file_types.FileType) -> Iterator[bytes]:
    """Decompresses one stream, and leaves the file at the stream's end."""
    decompressor = _decompressor(file_type)
    while not decompressor.eof:
        data = b""
        if decompressor.needs_input:
            data = file.read(_BLOCK)
            if not data:
                raise DecompressionError
        try:
            block = decompressor.decompress(data, _BLOCK)
        except (OSError, zlib.error, lzma.LZMAError) as error:
            if "Memory usage limit" in str(error):
                raise XzMemoryError from error
            raise DecompressionError from error
        if block:
            yield block
    file.seek(-len(decompressor.unused_data), os.SEEK_CUR)


def _decompressor(
    file_type: file_types.FileType,
) -> _GzipDecompressor | bz2.BZ2Decompressor | lzma.LZMADecompressor:
    if file_type is file_types.GZIP:
        return _GzipDecompressor()
    if file_type is file_types.BZIP2:
        return bz2.BZ2Decompressor()
    return lzma.LZMADecompressor(memlimit=MAX_XZ_MEMORY)
