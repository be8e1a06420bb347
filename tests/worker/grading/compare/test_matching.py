"""Matching in any order under a tolerance, held to a plain and slow matcher."""

import json
import random
import re
import tracemalloc
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from problems.comparison import Comparison
from tests.support.comparing import diff_of
from worker.grading.compare import disk_array, neighbours, pairing, sorted_walk
from worker.grading.compare import disk_sort as spool
from worker.grading.compare.diff import compare
from worker.grading.compare.points import Points


def rows_match(expected, actual, tolerance):
    """Each row is a word, and then numbers as they are written."""
    (word, *wanted), (other_word, *got) = expected, actual
    if word != other_word or len(wanted) != len(got):
        return False
    if not word and re.fullmatch(r"-?\d+", wanted[0]) and wanted[0] != got[0]:
        return False
    return all(
        abs(Fraction(a) - Fraction(b)) <= tolerance for a, b in zip(wanted, got, strict=True)
    )


def most_pairs(expected, actual, tolerance):
    """Kuhn's algorithm, on every pair of rows."""
    fits = [[n for n, b in enumerate(actual) if rows_match(a, b, tolerance)] for a in expected]
    owner = {}

    def place(row, tried):
        for other in fits[row]:
            if other not in tried:
                tried.add(other)
                if other not in owner or place(owner[other], tried):
                    owner[other] = row
                    return True
        return False

    return sum(place(row, set()) for row in range(len(expected)))


def as_text(row):
    return " ".join(row).strip()


def as_fields(row):
    return ",".join(row).strip(",")


def as_json(row):
    word, *numbers = row
    members = [f'"word": {json.dumps(word)}'] if word else []
    members += [f'"{"zyxwv"[at]}": {number}' for at, number in enumerate(numbers)]
    return "{" + ", ".join(members) + "}"


FORMATS = [(as_text, {}), (as_fields, {"separator": ","}), (as_json, {"format": "json"})]


def spelled(tenths, rng):
    sign = "-" if tenths < 0 else ""
    whole, tenth = divmod(abs(tenths), 10)
    if tenth == 0 and rng.random() < 0.3:
        return f"{sign}{whole}"
    # The long ending is a hair that no float can hold.
    return f"{sign}{whole}.{tenth}" + rng.choice(["", "", "", "0", "0" * 20 + "1"])


def crowded_outputs(rng, size, noise):
    """So crowded that most rows have several neighbours, and the first one is often wrong."""
    columns = rng.randint(1, 5)
    spread = rng.choice([2, 5, 12])
    origin = rng.choice([0, 0, 10**25])
    words = rng.choice([[""], ["a"], ["", "a", "b"]])
    expected, actual = [], []
    for _ in range(size):
        word = rng.choice(words)
        point = [origin + rng.randint(-spread, spread) for _ in range(columns)]
        expected.append((word, *(spelled(each, rng) for each in point)))
        actual.append((word, *(spelled(each + rng.randint(-noise, noise), rng) for each in point)))
    rng.shuffle(actual)
    return expected, rng.choice([actual, actual, actual[1:], actual + actual[:2]])


def check_against_the_plain_matcher(seed, size, tolerance):
    rng = random.Random(seed)
    expected, actual = crowded_outputs(rng, size, noise=rng.choice([0, 1, 2, 3]))
    write, rules = rng.choice(FORMATS)
    texts = ("\n".join(map(write, rows)) for rows in (expected, actual))
    diff = diff_of(*texts, order="any", tolerance=float(tolerance), **rules)
    pairs = most_pairs(expected, actual, Fraction(tolerance))
    assert diff.matching == pairs
    assert diff.changed + diff.missing == len(expected) - pairs
    assert diff.changed + diff.extra == len(actual) - pairs


SEEDS = st.integers(0, 10**9)
TOLERANCES = st.sampled_from(["0", "0.1", "0.2", "0.3", "1"])


@settings(max_examples=200)
@given(SEEDS, st.integers(2, 50), TOLERANCES)
def test_as_many_rows_pair_up_as_with_a_plain_matcher(seed, size, tolerance):
    check_against_the_plain_matcher(seed, size, tolerance)


@pytest.mark.parametrize(
    ("module", "boundary", "value"),
    [
        (spool, "BYTES_IN_MEMORY", 8 * 170),
        (disk_array, "ITEMS_IN_MEMORY", 8),
        (neighbours, "SAMPLE_ROWS", 8),
        (pairing, "MAX_MISFITS", 1),
        (sorted_walk, "MAX_LEFT_OVER", 4),
    ],
)
def test_the_same_holds_on_both_sides_of_each_boundary(module, boundary, value, monkeypatch):
    monkeypatch.setattr(module, boundary, value)
    for size in (*range(2, 20), 31, 32, 33):
        for seed, tolerance in enumerate(("0.1", "0.2", "0.3")):
            check_against_the_plain_matcher(10 * size + seed, size, tolerance)


@given(SEEDS, st.integers(2, 40))
def test_running_out_of_steps_changes_no_verdict(monkeypatch, seed, size):
    monkeypatch.setattr(pairing, "STEPS_WHEN_WRONG", 0)
    monkeypatch.setattr(pairing, "STEPS_PER_ROW_WHEN_WRONG", 0)
    expected, actual = crowded_outputs(random.Random(seed), size, noise=2)
    texts = ("\n".join(map(as_text, rows)) for rows in (expected, actual))
    is_right = most_pairs(expected, actual, Fraction("0.3")) == len(expected) == len(actual)
    assert (diff_of(*texts, order="any", tolerance=0.3).differences == 0) == is_right


def noisy_points(count, noise):
    rng = random.Random(count)
    points = [(rng.random(), rng.random()) for _ in range(count)]
    moved = [(x + rng.uniform(-noise, noise), y + rng.uniform(-noise, noise)) for x, y in points]
    rng.shuffle(moved)
    return ["".join(f"{x:.7f}\t{y:.7f}\n" for x, y in rows) for rows in (points, moved)]


def test_210_000_rows_of_two_floats_pair_up():
    diff = diff_of(*noisy_points(210_000, 0.0004), order="any", tolerance=0.001)
    assert (diff.matching, diff.differences) == (210_000, 0)


@pytest.mark.parametrize("form", ["{x}", "{x}\t{y}", "user{key}\t{x}", "{key}\t{item}\t{x}"])
def test_rounding_noise_needs_hardly_any_search(form, monkeypatch):
    add = Points.add
    searched = []

    def counted(points, entry, point):
        searched.append(entry)
        add(points, entry, point)

    def output(noise):
        points = (map(float, row.split()) for row in sorted(noisy_points(2000, 0)[0].splitlines()))
        rows = [
            form.format(key=at // 5, item=at % 5, x=x + rng.uniform(-noise, noise), y=y)
            for at, (x, y) in enumerate(points)
        ]
        return "\n".join(rng.sample(rows, len(rows)))

    rng = random.Random(0)
    monkeypatch.setattr(Points, "add", counted)
    assert diff_of(output(0), output(1e-5), order="any", tolerance=0.001).differences == 0
    assert len(searched) < 200
    # A crowd does need the search, so the count above can fail.
    searched.clear()
    diff_of(*noisy_points(500, 0.02), order="any", tolerance=0.021)
    assert len(searched) >= 200


def test_one_wrong_row_in_a_crowd_is_counted_once():
    expected, actual = noisy_points(2000, 0.02)
    actual = "9.0\t9.0\n" + actual.partition("\n")[2]
    assert diff_of(expected, actual, order="any", tolerance=0.021).matching == 1999


def test_numbers_beyond_a_float_are_told_apart():
    expected = "a 1e999 1\na 2e999 1\na 1e-999 1"
    rules = {"order": "any", "tolerance": 0.5}
    assert diff_of(expected, "a 0 1\na 2e999 1\na 1e999 1", **rules).matching == 3
    assert diff_of(expected, "a 0 1\na 3e999 1\na 1e999 1", **rules).matching == 2


def test_memory_does_not_grow_with_a_crowd(tmp_path, monkeypatch):
    monkeypatch.setattr(spool, "BYTES_IN_MEMORY", 20_000)
    monkeypatch.setattr(disk_array, "ITEMS_IN_MEMORY", 200)
    monkeypatch.setattr("sandbox.files.lines.BLOCK", 4096)

    def peak(rows):
        for name, text in zip(("expected", "actual"), noisy_points(rows, 0.01), strict=True):
            (tmp_path / name).write_text(text)
        rules = Comparison(order="any", tolerance=0.02)
        tracemalloc.start()
        diff = compare(tmp_path / "expected", tmp_path / "actual", rules, tmp_path)
        used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert diff.matching == rows
        return used

    small = peak(600)
    assert peak(2400) < 1.2 * small


def test_work_grows_with_the_rows_and_not_with_their_pairs(monkeypatch):
    """Rounded numbers crowd on a few points, where the sweep leaves long paths to be found."""
    are_close = neighbours.Neighbours.are_close
    tried = []

    def counted(*arguments):
        tried.append(None)
        return are_close(*arguments)

    monkeypatch.setattr(neighbours.Neighbours, "are_close", counted)
    actual = noisy_points(5000, 0)[1]
    expected = re.sub(r"\S+", lambda number: f"{float(number[0]):.1f}", actual)
    expected = "\n".join(sorted(expected.splitlines()))
    assert diff_of(expected, actual, order="any", tolerance=0.1).differences == 0
    assert 0 < len(tried) < 200 * 5000
