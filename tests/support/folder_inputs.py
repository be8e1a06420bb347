"""A small problem whose input is a folder, with all that such folders really hold."""

import gzip

from tests.support.problems import COPY_STAGE, SAMPLE, copy_problem, reference

READ = {
    "a.txt": b"\xef\xbb\xbfd\t4\r\nb\t2",
    "b part.gz": gzip.compress(b"a\t1\nc\t3\n", mtime=0),
    "empty": b"",
}
SKIPPED = {"_SUCCESS": b"no\t0\n", ".a.txt.crc": b"crc\0", "_logs/history": b"no\t0\n"}
LINES = b"d\t4\nb\t2\na\t1\nc\t3\n"
ANSWER = b"a\t1\nb\t2\nc\t3\nd\t4\n"


def folder_files(parts, folder="data/parts"):
    """Gives files their paths within the folder."""
    return {f"{folder}/{name}": content for name, content in parts.items()}


def folder_problem(folder, parts=READ | SKIPPED, typed="data/parts", settings="", files=None):
    """A problem whose answer is its folder's lines, sorted. The reference makes that answer."""
    sample = SAMPLE.replace('"in.txt"', f"'{typed}'").replace('expected = "out.txt"\n', "")
    all_files = folder_files(parts) | reference() | (files or {})
    return copy_problem(folder, settings, files=all_files, tables=COPY_STAGE + sample)
