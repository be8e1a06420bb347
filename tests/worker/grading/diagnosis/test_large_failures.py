"""A failure on a large dataset is studied with as few runs on all of it as its hint allows."""

import pytest

from core.results.diff import Diff, DiffRow
from problems.comparison import Comparison
from worker.grading.diagnosis.clock import Clock
from worker.grading.diagnosis.from_output import has_only_wrong_values
from worker.grading.diagnosis.minimiser import Minimiser


def diff_of(expected, actual, **counts):
    rows = (DiffRow(expected=expected, actual=actual),)
    return Diff(rows=rows, **{"matching": 5} | counts)


@pytest.mark.parametrize(
    ("diff", "is_enough"),
    [
        (diff_of("a\t10", "a\t12", changed=1), True),
        (diff_of("a\t10", None, missing=1), True),
        (diff_of("a\t1.25", "a\t1.2500001", changed=1), False),
        (diff_of("a\t1\t2", "a\t1 2", changed=1), False),
        (diff_of(None, "a\t10", extra=1), False),
        (diff_of("a\t10", None, missing=1, matching=0), False),
        (diff_of("a\t10", "b\t12", changed=2, reordered=True), False),
        (diff_of("a\t10…", "a\t12…", changed=1), False),
    ],
)
def test_a_diff_says_whether_the_whole_output_could_give_a_hint(diff, is_enough):
    assert has_only_wrong_values(diff, Comparison()) is is_enough


def minimised(folder, shows_fault, search):
    """Gives the numbers that are left of ten thousand lines, and how many inputs were tried."""
    (folder / "input").write_text("".join(f"<{number}>\n" for number in range(10_000)))
    tries = []

    def numbers(files):
        return [int(line.strip("<>")) for line in files["input"].read_text().split()]

    def try_out(files):
        tries.append(files)
        return shows_fault(numbers(files))

    minimiser = Minimiser({"input": folder / "input"}, try_out, folder, Clock.of(3600))
    search(minimiser)
    return numbers(minimiser.files), len(tries)


def test_a_fault_that_needs_thousands_of_lines_is_soon_given_up(tmp_path):
    left, tries = minimised(tmp_path, lambda kept: len(kept) > 5000, lambda m: m.shrink(most=40))
    assert len(left) > 5000
    assert tries < 30


def test_eight_rare_lines_from_all_over_the_input_are_still_found(tmp_path):
    needed = set(range(700, 10_000, 1250))
    left, _ = minimised(tmp_path, lambda kept: needed <= set(kept), lambda m: m.shrink(most=40))
    assert left == sorted(needed)


def test_a_clue_keeps_the_fewest_end_lines_that_show_the_fault(tmp_path):
    ends = [(0, 0), (1, 0), (1, 2)]
    left, tries = minimised(tmp_path, lambda kept: 0 in kept, lambda m: m.keep_only(b"<77>", ends))
    assert (left, tries) == ([0, 77], 2)
