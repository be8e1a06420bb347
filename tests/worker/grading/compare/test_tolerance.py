"""Which numbers have the tolerance, and which are keys."""

import pytest

from problems.comparison import Comparison
from tests.support.comparing import JSON, diff_of
from worker.grading.compare.diff import has_moved
from worker.grading.compare.inexact_faults import inexact_faults

COMMA, TAB = {"separator": ","}, {"separator": "\t"}


def is_accepted(expected, actual, rules):
    """At a tolerance of 1, both in place and when the row has to be searched for."""
    rules = {"tolerance": 1} | rules
    in_place = diff_of(f"{expected}\nother", f"{actual}\nother", **rules)
    moved = diff_of(f"{expected}\n{expected}\nz", f"z\n{actual}\n{actual}", order="any", **rules)
    assert bool(in_place.differences) == bool(moved.differences)
    return not in_place.differences


@pytest.mark.parametrize(
    ("expected", "actual", "rules"),
    [
        ("501\t2.5", "00501\t2.5", {}),
        ("00501\t2.5", "501\t2.5", TAB),
        ("501\t2.5", "+501\t2.5", {}),
        ("0\t2.5", "-0\t2.5", {}),
        ("-7,2.5", "-8,2.5", COMMA),
        ("7\t2.5", "7.0\t2.5", {}),
        ("7\t2.5", "7.2\t2.5", {}),
        ("7\tOslo", "8\tOslo", {}),
        ("7", "8", {}),
        ("  7 2.5", "  8 2.5", {}),
        ("(7, 2.5)", "(8, 2.5)", {}),
        ('"7"\t2.5', '"8"\t2.5', {}),
        ("3,7\t2.5", "3,8\t2.5", TAB),
        ("Oslo,2020\t2.5", "Oslo,2021\t2.5", {}),
        ("Oslo,2020\t2.5", "Oslo,2021\t2.5", COMMA),
        ("store-01\t2.5", "store-1\t2.5", {}),
        ("a\t3rd", "a\t4rd", {}),
        ("2024-01-05 2.5", "2024-01-06 2.5", {}),
        (f"{10**30}\t2.5", f"{10**30 + 1}\t2.5", {}),
        ("a\tHeat (1995)\t2.5", "a\tHeat (1996)\t2.5", TAB),
        ('{"id": 7, "x": 2.5}', '{"id": 8, "x": 2.5}', {}),
        ('{"id": 7, "x": 2.5}', '{"id": 8, "x": 2.5}', JSON),
        ('{"id": 7, "a": 2.5}', '{"a": 2.5, "id": 8}', JSON),
        ('{"id": 7, "a": 2.5}', '{"id": 7.0, "a": 2.5}', JSON),
        ('{"n": "x", "top": [{"id": 7, "a": 2}]}', '{"n": "x", "top": [{"id": 8, "a": 2}]}', JSON),
        ("[7, 2.5]", "[8, 2.5]", JSON),
        ("[[7, 1], 2.5]", "[[8, 1], 2.5]", JSON),
    ],
)
def test_a_key_compares_as_written(expected, actual, rules):
    assert not is_accepted(expected, actual, rules)


@pytest.mark.parametrize(
    ("expected", "actual", "rules"),
    [
        ("7\t2", "7\t3", {}),
        ("7.0\t2", "7\t2", {}),
        ("2.5", "3", {}),
        ("mean=2.5\tcount=7", "mean=3.5\tcount=8", {}),
        ("2.5,3\t7", "2.5,3.0\t7", COMMA),
        ("a\t0.3ms\t-1.5C", "a\t0.30000000000000004ms\t-1.0C", {}),
        ('{"id": 7, "a": 2}', '{"a": 3, "id": 7}', JSON),
        ('{"x": 7.0, "y": 2}', '{"x": 8, "y": 3}', JSON),
        ('{"at": [7, 2]}', '{"at": [8, 3]}', JSON),
        ("[7, 2]", "[7, 3]", JSON),
    ],
)
def test_other_numbers_have_the_tolerance(expected, actual, rules):
    assert is_accepted(expected, actual, rules)


def test_an_output_that_is_one_number_is_an_answer_and_no_key():
    assert not diff_of("1000", "1040", tolerance=50).differences
    assert diff_of("1000", "1051", tolerance=50).differences
    assert diff_of("501", "00501", tolerance=50).differences


@pytest.mark.parametrize("separator", [",", "\t", "::"])
@pytest.mark.parametrize(
    "row",
    [
        "0\t{x},{y}",
        "k\t{x}, {y}",
        "k\t({x}, {y})",
        "k\t[{x} {y}]",
        "k,a\t{x};{y}",
        "k {x},{y}",
        "k::{x}\t{y}",
        "k\t[('a', {x}), ('b', {y})]",
        "k\tx={x},y={y}%",
    ],
)
def test_numbers_are_found_within_fields(row, separator):
    expected, rules = row.format(x=0.3, y=-2.0), {"separator": separator, "tolerance": 0.001}
    assert is_accepted(expected, row.format(x=0.1 + 0.2, y=-2), rules)
    assert not is_accepted(expected, row.format(x=0.302, y=-2.0), rules)
    assert not is_accepted(expected, row.format(x=0.3, y=2.0), rules)


def test_a_tab_is_still_not_the_separator():
    assert not is_accepted("k\t1.5,2.5", "k,1.5,2.5", COMMA)


@pytest.mark.parametrize(
    ("row", "rules"),
    [
        ("INEXACT\tEXACT", {"inexact": [1]}),
        ("k\tEXACT,INEXACT", COMMA | {"inexact": [3]}),
        ("EXACT\tabout INEXACT km", TAB | {"inexact": [2]}),
        ('{"size": INEXACT, "id": EXACT}', JSON | {"inexact": ["size"]}),
        ('{"a": {"at": [0, INEXACT], "b": EXACT}}', JSON | {"inexact": ["at"]}),
        ("[INEXACT, EXACT]", JSON | {"inexact": [1]}),
    ],
)
def test_only_the_named_fields_have_the_tolerance(row, rules):
    def filled(inexact, exact):
        return row.replace("INEXACT", inexact).replace("EXACT", exact)

    assert is_accepted(filled("7", "2.5"), filled("7.5", "2.5"), rules)
    assert not is_accepted(filled("7", "2.5"), filled("9", "2.5"), rules)
    assert not is_accepted(filled("7", "2.5"), filled("7", "2.50"), rules)


def test_a_named_field_that_holds_no_number_is_a_fault(tmp_path):
    (tmp_path / "text").write_text("a\tb\n1\tb\n")
    (tmp_path / "json").write_text('{"rank": 0.5}')
    (fault,) = inexact_faults(Comparison(tolerance=1, inexact=[1, 2]), [tmp_path / "text"])
    assert "compare.inexact: no expected row has a number in field 2" in fault
    rules = Comparison(tolerance=1, inexact=["rank", "rnak"], **JSON)
    (fault,) = inexact_faults(rules, [tmp_path / "json"])
    assert "`rnak`" in fault


@pytest.mark.parametrize(
    ("before", "after", "moved"),
    [
        ("1\t100\n2\t50", "2\t51\n1\t99", False),
        ("1\t100\n2\t50", "2\t100\n1\t50", True),
        ("1\t100", "1\t101.5", True),
        ("1\t100", "1\t100\n2\t100", True),
        ("3,4\n8,1", "8.0,1.0\n3.01,4.0", False),
        ("100", "101", False),
    ],
)
def test_a_round_has_moved_only_if_a_value_has(before, after, moved, tmp_path):
    (tmp_path / "before").write_text(before)
    (tmp_path / "after").write_text(after)
    assert has_moved(tmp_path / "before", tmp_path / "after", 1, tmp_path) == moved
