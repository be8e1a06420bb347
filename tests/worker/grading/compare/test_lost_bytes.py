"""Outputs that are compared as UTF-8, for a kind whose programs lose other bytes."""

import pytest

from problems.comparison import Comparison
from problems.row_order import RowOrder
from worker.grading.compare.lost_bytes import compare_as_utf8

LATIN_1 = "Café\t1\n".encode("latin-1")
LOST = "Caf\ufffd\t1\n".encode()


def compared(expected, actual, folder):
    (folder / "expected").write_bytes(expected)
    (folder / "actual").write_bytes(actual)
    paths = (folder / "expected", folder / "actual")
    return compare_as_utf8(*paths, Comparison(), folder, RowOrder("exact"))


@pytest.mark.parametrize(
    ("expected", "actual", "differences"),
    [(LATIN_1, LOST, 0), (LOST, LATIN_1, 0), (LATIN_1, LOST.replace(b"1", b"2"), 1)],
)
def test_only_the_lost_bytes_are_forgiven(expected, actual, differences, tmp_path):
    assert compared(expected, actual, tmp_path).differences == differences


def test_nothing_is_forgiven_where_valid_text_is_expected(tmp_path):
    assert compared("Café\t1\n".encode(), LOST, tmp_path) is None
