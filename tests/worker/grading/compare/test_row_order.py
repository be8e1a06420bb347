"""An output that comes in several part files."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from problems.comparison import Comparison
from problems.loader import parse_manifest
from problems.row_order import RowOrder
from sandbox.files.placing import join_files
from tests.support.problems import COPY, COPY_STAGE, SAMPLE, copy_problem, grade_with, script
from worker.grading.compare.diff import compare

TWO = COPY_STAGE + "reducers = 2\n"
SORTED = TWO + 'sort = "-k1,1n"\n'
SECONDARY = TWO + 'separator = ","\nkey_fields = 2\npartition = "-k1,1"\nsort = "-k1,1 -k2,2nr"\n'
MAP_ONLY = '[[stage]]\nmapper = "last.py"\n'


@pytest.mark.parametrize(
    ("tables", "kind"),
    [
        (COPY_STAGE, "exact"),
        (MAP_ONLY, "exact"),
        (TWO, "any"),
        (TWO + 'partition = "-k1,1"\n', "any"),
        (TWO + MAP_ONLY + MAP_ONLY, "any"),
        (TWO + COPY_STAGE, "exact"),
        (TWO + COPY_STAGE + '[[stage]]\nmapper = { 1 = "a.py", 2 = "b.py" }', "any"),
        (TWO + '[[stage]]\nmapper = { input = "a.py" }', "exact"),
        (SORTED, "within_parts"),
        (SECONDARY + MAP_ONLY, "within_parts"),
        (TWO + 'key_fields = 2\npartition = "-k1,1"\n', "within_parts"),
        (TWO + '[compare]\norder = "exact"', "exact"),
        (SECONDARY + '[compare]\norder = "any"', "any"),
    ],
)
def test_the_order_that_a_problem_asks_for(tables, kind):
    assert parse_manifest(f'title = "T"\n{tables}'.encode()).row_order.kind == kind


def printing(row):
    return script(f"import sys\nfor line in sys.stdin:\n    row = line.rstrip()\n    print({row})")


def verdict(folder, engine, stages, rows, expected, mapper, reducer):
    problem = copy_problem(folder, "", rows, {"out.txt": expected}, stages + SAMPLE)
    scripts = {"mapper.py": printing(mapper), "reducer.py": printing(reducer)}
    if "last.py" in problem.manifest.roles:
        scripts["last.py"] = script(COPY)
    return grade_with(problem, scripts, engine).verdict


@pytest.mark.parametrize(
    ("stages", "right"),
    [
        (TWO, "accepted"),
        (TWO + MAP_ONLY, "accepted"),
        (TWO + '[compare]\norder = "exact"\n', "wrong_answer"),
    ],
)
def test_other_keys_put_rows_in_other_parts(stages, right, tmp_path, local):
    data = (tmp_path, local, stages, "a\nb\nc\nd\n", "a\nc\nb\nd\n")
    assert verdict(*data, "row", "row") == "accepted"
    assert verdict(*data, "'k' + row", "row[1:]") == right


@pytest.mark.parametrize(
    ("mapper", "reducer", "right"),
    [
        ("'k' + row", "row[1:]", "accepted"),
        ("row.replace(',', ',-', 1)", "row.replace('-', '')", "wrong_answer"),
    ],
)
def test_a_secondary_sort_still_counts(mapper, reducer, right, tmp_path, local):
    rows, expected = "Oslo,9,a\nPune,31,b\nOslo,17,c\n", "Pune,31\tb\nOslo,17\tc\nOslo,9\ta\n"
    assert verdict(tmp_path, local, SECONDARY, rows, expected, mapper, reducer) == right


def test_a_join_may_spell_its_keys_in_another_way(tmp_path, local):
    join = TWO + 'separator = ","\nkey_fields = 2\npartition = "-k1,1"\n'
    rows = "".join(f"{number},a,x\n" for number in range(5, 15))
    expected = "".join(f"{number}\n" for number in (11, 13, 6, 8, 10, 12, 14, 5, 7, 9))
    padded, number = "row.zfill(7)", "int(row.partition(',')[0])"
    assert verdict(tmp_path, local, join, rows, expected, padded, number) == "accepted"


def diff_of_parts(expected, parts, order, **rules):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        paths = [folder / str(number) for number in range(len(parts) + 1)]
        for path, rows in zip(paths, (expected, *parts), strict=True):
            path.write_text("".join(f"{row}\n" for row in rows))
        actual = join_files(paths[1:], folder / "actual")
        return compare(paths[0], actual, Comparison(**rules), folder, order, paths[1:])


BY_CITY = RowOrder("within_parts", 2, 1, (",",))


@pytest.mark.parametrize("rules", [{}, {"tolerance": 0.1}, {"tolerance": 0.1, "separator": ","}])
@pytest.mark.parametrize("between", [",", "\t", " "])
@pytest.mark.parametrize(
    ("parts", "is_right"),
    [
        ([["7_9", "7_2"], ["5_8", "5_1"]], True),
        ([["7_9", "7_2", "5_8", "5_1"], []], True),
        ([["7_2", "7_9"], ["5_8", "5_1"]], False),
        ([["7_9", "5_8", "7_2", "5_1"], []], False),
    ],
)
def test_a_group_stands_together_and_in_order(parts, is_right, between, rules):
    expected, *parts = (
        [row.replace("_", between) for row in rows]
        for rows in (["5_8", "5_1", "7_9", "7_2"], *parts)
    )
    diff = diff_of_parts(expected, parts, BY_CITY, **rules)
    assert (diff.differences == 0, diff.reordered) == (is_right, not is_right)


def test_rows_that_do_not_start_with_their_group_are_held_to_the_sort():
    expected = ["9 Oslo", "5 Oslo", "2 Oslo", "8 Pune", "1 Pune"]
    assert not diff_of_parts(expected, [expected[3:], expected[:3]], BY_CITY).differences
    assert diff_of_parts(expected, [expected[:2:-1], expected[2::-1]], BY_CITY).reordered


@given(st.data(), st.lists(st.integers(0, 30), max_size=25), st.integers(2, 4))
def test_sorted_parts_are_right_however_the_keys_fall(data, values, reducers):
    def sorted_parts():
        homes = [data.draw(st.integers(0, reducers - 1)) for _ in values]
        placed = sorted(zip(values, homes, strict=True))
        return [[value for value, home in placed if home == n] for n in range(reducers)]

    expected = [row for part in sorted_parts() for row in part]
    order = RowOrder("within_parts", reducers)
    assert not diff_of_parts(expected, sorted_parts(), order).differences


@pytest.mark.parametrize("copies", [1, 2])
def test_parts_that_are_sorted_as_text_are_wrong(copies):
    expected, *parts = (
        [row for row in rows for _ in range(copies)]
        for rows in ([2, 10, 30, 100, 3, 9, 21, 101], [10, 101, 2, 21], [100, 3, 30, 9])
    )
    assert diff_of_parts(expected, parts, RowOrder("within_parts", 2)).reordered
