"""Reads lines by Hadoop's rules, in blocks of bytes for speed."""

import codecs
import gzip
import re
from collections.abc import Iterable, Iterator
from io import BufferedIOBase
from itertools import chain
from pathlib import Path

BLOCK = 1 << 18
_LINE_END = re.compile(rb"\r\n|\r|\n")


def read_blocks(stream: BufferedIOBase) -> Iterator[bytes]:
    """Yields a stream's bytes as they come, wherever its lines end."""
    while block := stream.read1(BLOCK):
        yield block


def whole_lines(blocks: Iterable[bytes]) -> Iterator[bytes]:
    """Regroups blocks so that each ends at a line's end, with LF for CRLF and for a lone CR."""
    unfinished: list[bytes] = []
    after_cr = False
    for block in blocks:
        if after_cr and block.startswith(b"\n"):
            block = block[1:]
        after_cr = block.endswith(b"\r")
        if b"\r" in block:
            block = block.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        end = block.rfind(b"\n") + 1
        if end:
            yield b"".join([*unfinished, block[:end]])
            unfinished.clear()
        unfinished.append(block[end:])
    if any(unfinished):
        yield b"".join([*unfinished, b"\n"])


def read_input(path: Path, is_gzip: bool, start: int, length: int) -> Iterator[bytes]:
    """Reads the lines of one split. A gzip file cannot be split, so it is read whole."""
    if not is_gzip:
        yield from read_split(path, start, length)
        return
    with gzip.open(path) as unpacked:
        yield from read_unpacked(unpacked)


def read_unpacked(unpacked: BufferedIOBase) -> Iterator[bytes]:
    """Reads all lines of a compressed file, without its byte order mark."""
    first = unpacked.read(3).removeprefix(codecs.BOM_UTF8)
    yield from whole_lines(chain([first], read_blocks(unpacked)))


def read_lines(path: Path) -> Iterator[bytes]:
    """Reads a file that Mapgrade wrote, in blocks of whole lines."""
    with path.open("rb") as file:
        yield from whole_lines(read_blocks(file))


def read_backwards(path: Path) -> Iterator[bytes]:
    """Reads a file that Mapgrade wrote, last line first.

    `tac` runs out of memory on files with long lines.
    """
    with path.open("rb") as file:
        later = b""  # the end of a line that begins in an earlier block
        for end in range(path.stat().st_size, 0, -BLOCK):
            start = file.seek(max(0, end - BLOCK))
            lines = (file.read(end - start) + later).splitlines(keepends=True)
            later = lines.pop(0) if start else b""
            yield b"".join(reversed(lines))


def read_split(path: Path, start: int, length: int) -> Iterator[bytes]:
    """Reads the lines that begin after a split's first byte, up to and at its end.

    The first split of a file has the first line too, without its byte order mark.
    """
    with path.open("rb") as file:
        end = _next_line(file, start + length)
        if start:
            begin = _next_line(file, start)
        else:
            file.seek(0)
            begin = len(codecs.BOM_UTF8) if file.read(3) == codecs.BOM_UTF8 else 0
        file.seek(begin)
        yield from whole_lines(file.read(min(BLOCK, end - at)) for at in range(begin, end, BLOCK))


def _next_line(file: BufferedIOBase, position: int) -> int:
    """Returns the offset of the first line that begins after `position`."""
    file.seek(position)
    while block := file.read(4096):
        if found := _LINE_END.search(block):
            line_start = position + found.end()
            block_ends_in_cr = found.end() == len(block) and found[0] == b"\r"
            if block_ends_in_cr and file.read(1) == b"\n":
                line_start += 1
            return line_start
        position += len(block)
    return position
