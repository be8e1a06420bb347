"""Compares two outputs as the grader does."""

import tempfile
from pathlib import Path

from problems.comparison import Comparison
from worker.grading.compare.diff import compare

JSON = {"format": "json"}


def diff_of(expected, actual, **rules):
    """Compares two texts or byte strings under these keys of `[compare]`."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, text in (("expected", expected), ("actual", actual)):
            (folder / file).write_bytes(text if isinstance(text, bytes) else text.encode())
        return compare(folder / "expected", folder / "actual", Comparison(**rules), folder)
