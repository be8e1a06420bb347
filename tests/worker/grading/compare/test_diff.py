"""Comparing two outputs: what counts as a difference, and how rows are paired and shown."""

import random
import tracemalloc
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from problems.comparison import Comparison
from tests.support.comparing import JSON, diff_of
from worker.grading.compare.diff import compare


def counts(diff):
    return diff.matching, diff.changed, diff.missing, diff.extra


@pytest.mark.parametrize(
    ("expected", "actual", "rules"),
    [
        ("\ufeffa\t1\r\n\r\nb\t2", "a\t1\t\nb\t2  \n\t\n", {}),
        ("a\nb\n", "b\na\n", {"order": "any"}),
        (b"caf\xe9\n", b"caf\xe9\t\n", {}),
        ('{"a": "é", "b": 1.5}\t\n', '{"b":1.5,"a":"\\u00e9"}\n', JSON),
        ("a\t74.35\n", "a\t74.351\n", {"tolerance": 0.001}),
        ("a b::1.5\n", "a b :: 1.501\n", {"separator": "::", "tolerance": 0.01}),
        ("a,1\n", "a,1.0e0\n", {"tolerance": 0}),
        ('{"a": [10]}\n', '{"a": [10.0004]}\n', JSON | {"tolerance": 0.001}),
        ("0.5001 7\n0.5 8\n", "0.5 7\n0.5001 8\n", {"tolerance": 0.001, "order": "any"}),
        ("1.50 2.5\n1.51 9.5\n", "1.51 2.5\n1.50 9.5\n", {"tolerance": 0.02, "order": "any"}),
    ],
)
def test_what_does_not_count(expected, actual, rules):
    assert diff_of(expected, actual, **rules).differences == 0


@pytest.mark.parametrize(
    ("expected", "actual", "rules"),
    [
        ("a\t1\n", " a\t1\n", {}),
        ("a\t1\n", "a 1\n", {}),
        ("a\t1\n", "a\t1.0\n", {}),
        ('{"n": "x", "a": 74.35}', '{"n": "x", "a": 74.350}', JSON),
        ('{"n": "x", "a": 10.0}', '{"n": "x", "a": 10}', JSON),
        ('{"n": "x", "a": 1}', "{'n': 'x', 'a': 1}", JSON),
        ('{"n": "x", "a": 1}', '{"n": "x", "a": 2, "a": 1}', JSON),
        ('{"n": "x", "a": 1}', '{"n": "x", "a": NaN}', JSON | {"tolerance": 9}),
        ("a\t74.35\n", "a\t74.3511\n", {"tolerance": 0.001}),
        ("a,Film 1999\n", "a,Film 2000\n", {"separator": ",", "tolerance": 2}),
        ("a\t1\n", "a\tnan\n", {"tolerance": 9}),
        ("a\t1\n", "a\t1e999\n", {"tolerance": 0.1}),
        ("a\t12345678901234567890\n", "a\t12345678901234567891\n", {"tolerance": 0.001}),
    ],
)
def test_a_changed_row_is_paired_with_its_own(expected, actual, rules):
    assert counts(diff_of(expected, actual, **rules)) == (0, 1, 0, 0)


def test_rows_pair_by_key_in_the_expected_order():
    diff = diff_of("a\t1\nb\t2\nc\t3\nd\t4\n", "z\t9\nd\t5\nb\t2\nb\t2\na\t7\n", order="any")
    assert counts(diff) == (1, 2, 1, 2)
    assert [(row.expected, row.actual) for row in diff.rows] == [
        ("a\t1", "a\t7"),
        ("c\t3", None),
        ("d\t4", "d\t5"),
        (None, "z\t9"),
        (None, "b\t2"),
    ]


def test_the_right_rows_in_the_wrong_order():
    diff = diff_of("a\nb\nc\n", "a\nc\nb\n")
    assert (counts(diff), diff.reordered) == ((1, 2, 0, 0), True)


def test_a_long_row_is_shown_where_it_differs():
    row = "k\t" + "x" * 10_000_000
    (shown,) = diff_of(f"{row}1{'y' * 999}", f"{row}2{'y' * 999}").rows
    assert "x1y" in shown.expected
    assert "x2y" in shown.actual
    assert len(shown.actual) < 250


def test_deeply_nested_json_is_just_a_wrong_row():
    assert diff_of("{}", "[" * 100_000, **JSON).differences


def test_memory_does_not_grow_with_the_output(tmp_path, monkeypatch):
    monkeypatch.setattr("worker.grading.compare.disk_sort.BYTES_IN_MEMORY", 20_000)
    monkeypatch.setattr("sandbox.files.lines.BLOCK", 4096)

    def peak(rows):
        for name, value in (("expected", 1), ("actual", 2)):
            (tmp_path / name).write_text("".join(f"{n:0120}\t{value}\n" for n in range(rows)))
        tracemalloc.start()
        diff = compare(tmp_path / "expected", tmp_path / "actual", Comparison(), tmp_path)
        assert (diff.changed, len(diff.rows)) == (rows, 15)
        used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return used

    small = peak(600)
    assert peak(2400) < 1.2 * small


ROWS = st.lists(st.sampled_from([b"a\t1", b"a\t2", b"b\t1", b"\xff\0", b"a b", b"c"]), max_size=9)


@given(ROWS, ROWS, st.sampled_from([None, 0.001]))
def test_counts_agree_with_counting_in_memory(expected, actual, tolerance):
    diff = diff_of(b"\n".join(expected), b"\n".join(actual), order="any", tolerance=tolerance)
    assert diff.matching == (Counter(expected) & Counter(actual)).total()
    assert diff.matching + diff.changed + diff.missing == len(expected)
    assert diff.matching + diff.changed + diff.extra == len(actual)


def test_many_rows_with_several_inexact_numbers_pair_up():
    rng = random.Random(1)
    points = [(rng.random(), 100 * rng.random()) for _ in range(3000)]
    expected, actual = ("".join(f"{x:.{n}f}\t{y:.{n}f}\n" for x, y in points) for n in (2, 6))
    assert diff_of(expected, actual, order="any", tolerance=0.01).differences == 0


@pytest.mark.parametrize("separator", [None, "\t"])
def test_a_wide_tolerance_does_not_turn_one_key_into_another(separator):
    rules = {"order": "any", "tolerance": 1, "separator": separator}
    assert diff_of("1\t100\n2\t50", "2\t100\n1\t50", **rules).changed == 2
    assert diff_of("1\t100\n2\t50", "2\t51\n1\t99", **rules).differences == 0


@pytest.mark.parametrize("start", ["", "x", "xx"])
def test_a_long_row_is_not_cut_inside_a_character(start):
    (shown,) = diff_of(*(f"k\t{start}{'語' * 200}{n}{'語' * 200}" for n in (1, 2))).rows
    assert set(shown.expected) == {"…", "語", "1"}


def test_keys_that_look_the_same_are_shown_side_by_side():
    assert counts(diff_of(b"caf\xe9\t2", "café\t2")) == (0, 1, 0, 0)
