"""What an instructor is shown when a problem is not sound."""

import pytest

from core.results.diff import DiffRow
from tests.support.problems import (
    COPY,
    COPY_STAGE,
    MEAN,
    SAMPLE,
    UNSOLVED,
    copy_problem,
    copy_scripts,
    filed,
    grading_tools,
    reference,
)
from worker.grading.verify.verify import verification_steps

SUMS = "import sys\nprint('k', sum(int(row.split()[1]) for row in sys.stdin), sep='\\t')"
FLOATS = "k\t0.1\nk\t0.2\nk\t0.3\n"


@pytest.fixture
def remarks(tmp_path, local):
    def on(settings, rows, files, tables=COPY_STAGE + SAMPLE):
        problem = copy_problem(tmp_path, settings, rows, files, tables)
        steps = verification_steps(problem, *grading_tools(problem, local))
        return [remark for step in steps for remark in step.examine()]

    return on


def advice_of(remark):
    return " ".join(remark.advice)


def test_a_tab_against_spaces_comes_as_a_diff_with_its_cause(remarks):
    (fault,) = remarks("", "Lima\t-2\n", reference() | {"out.txt": "Lima -2\n"})
    assert fault.diff.rows == (DiffRow(expected="Lima -2", actual="Lima\t-2"),)
    assert "turn a tab into spaces" in advice_of(fault)


@pytest.mark.parametrize(
    ("rows", "expected", "words"),
    [
        ("café\t2\n".encode(), b"caf\xe9\t2\n", "in Latin-1, and the printed one has it in UTF-8"),
        (b"caf\xe9\t2\n", "café\t2\n".encode(), "The printed output has `café` in Latin-1"),
        ("ไทย\t2\n".encode(), "ไทย\t2\n".encode("cp874"), "`out.txt` is not UTF-8"),
        ("café\t2\n".encode(), "cafe\u0301\t2\n".encode(), "U+0301 (combining acute accent)"),
        (b"a b\t2\n", "a\xa0b\t2\n".encode(), "no-break space"),
    ],
)
def test_an_invisible_difference_from_the_expected_file_is_named(rows, expected, words, remarks):
    (fault,) = remarks("", "", reference() | {"in.txt": rows, "out.txt": expected})
    assert words in advice_of(fault)


@pytest.mark.parametrize(
    ("settings", "rows", "expected", "setting"),
    [
        ("", "a\t1\nb\t2\n", "b\t2\na\t1\n", '`compare.order = "any"`'),
        ("", "a\t1\nb\t2\n", "b\t2\na\t5\n", None),
        ("", "a\t1\nb\t2\n", "a\t1\nb\t3\n", None),
        ("", "a\t0.3333\n", "a\t0.33\n", "set `compare.tolerance = 0.01`"),
        ("", "a\t0.3333\n", "a\t0.75\n", None),
        ("", "a\t10000000001\n", "a\t10000000002\n", None),
        ("tolerance = 0.001", "a\t0.3333\n", "a\t0.33\n", "raise it: `compare.tolerance = 0.01`"),
        ("tolerance = 0.1\ninexact = [3]", "a\t1.51\t2\n", "a\t1.5\t2\n", "`compare.inexact`"),
        ("tolerance = 0.1", "3.0,4.5\n", "3,4.5\n", "taken for a key"),
        ("tolerance = 0.1", "a\tv1.20\n", "a\tv1.2\n", None),
        ("", '{"a": 1, "b": 2}\n', '{"b":2,"a":1}\n', '`compare.format = "json"`'),
        ("", '{"a": 1, "b": 2}\n', '{"b":3,"a":1}\n', None),
    ],
)
def test_a_setting_is_advised_only_if_it_mends_the_fault(
    settings, rows, expected, setting, remarks
):
    (fault,) = remarks(f"[compare]\n{settings}", rows, reference() | {"out.txt": expected})
    if setting:
        assert setting in advice_of(fault)
    else:
        assert "compare." not in advice_of(fault)


def test_lost_zeros_are_named_and_no_tolerance_is_advised_for_them(remarks):
    files = reference() | {"out.txt": "501\t1.5\n"}
    (fault,) = remarks("[compare]\ntolerance = 0.1", "00501\t1.5\n", files)
    assert "leading zeros" in advice_of(fault)
    assert "compare." not in advice_of(fault)


def test_a_tolerance_that_is_set_is_not_asked_for_again(remarks):
    files = reference(MEAN.format(rounding="mean, 1"))
    (fault,) = remarks("[compare]\ntolerance = 0.001\ninexact = [3]", FLOATS, files, UNSOLVED)
    assert "`compare.tolerance` (0.001), but it does not cover this one" in advice_of(fault)
    assert "compare.tolerance =" not in advice_of(fault)


def test_a_long_fraction_is_not_taken_for_a_sum_of_floats(remarks):
    first_value = "print('k', int(input().split()[1]) / 3, sep='\\t')"
    (fault,) = remarks("", "k\t1\nk\t2\n", reference(first_value), UNSOLVED)
    assert "tolerance" not in advice_of(fault)


def test_any_order_is_not_advised_when_more_than_the_order_changes(remarks):
    # One order of the values only swaps the rows, and the other loses one.
    reducer = """
        import sys
        rows = sys.stdin.readlines()
        if rows == sorted(rows, reverse=True):
            rows.pop()
        print(*rows, sep="")
    """
    (fault,) = remarks("", "k\t2\nk\t1\nk\t3\n", reference(reducer), UNSOLVED)
    assert fault.diff.reordered
    assert "compare.order" not in advice_of(fault)


@pytest.mark.parametrize(
    "tables",
    [
        COPY_STAGE + SAMPLE,
        UNSOLVED,
        UNSOLVED.replace("visible = true", "") + SAMPLE.replace("sample", "other"),
        COPY_STAGE + 'supplied = ["reducer.py"]\n' + SAMPLE,
        UNSOLVED.replace("[[dataset]]", 'supplied = ["reducer.py"]\n[[dataset]]'),
    ],
    ids=["given", "made", "hidden", "supplied", "supplied and made"],
)
def test_a_crash_of_the_reference_comes_with_its_input_line(tables, remarks):
    found = remarks("", "a\t1\nb\tn/a\nc\t3\n", reference(SUMS), tables)
    assert {each.failure.input_lines for each in found} == {("b\tn/a",)}
    assert {each.failure.place for each in found} == {"reducer.py, line 3"}


def test_a_crash_under_another_schedule_comes_with_its_input_lines(remarks):
    reducer = """
        import sys
        rows = sys.stdin.readlines()
        assert rows != ["k\\t1\\n", "k\\t2\\n"]
        print(len(rows))
    """
    stage = COPY_STAGE + "maps = 1\n" + UNSOLVED.removeprefix(COPY_STAGE)
    (fault,) = remarks("", "k\t1\nk\t2\n", reference(reducer), stage)
    assert "fails when each key's values arrive in ascending order" in fault.message
    assert fault.failure.input_lines == ("k\t1", "k\t2")


def test_a_misfiled_solution_is_explained_on_hidden_data_too(remarks):
    backwards = "import sys\nprint(*sys.stdin.readlines()[::-1], sep='')"
    files = reference() | filed("accepted/backwards", copy_scripts(reducer=backwards))
    files |= filed("accepted/sums", copy_scripts(reducer=SUMS))
    hidden = COPY_STAGE + SAMPLE.replace("visible = true", "")
    swapped, crash, _ = remarks("", "a\t1\nb\tx\n", files, hidden)
    assert swapped.diff.reordered
    assert '`compare.order = "any"`' in advice_of(swapped)
    assert crash.failure.input_lines == ("b\tx",)


def test_a_tie_is_found_in_a_module_that_the_reference_imports(remarks):
    files = reference("\n    import util" + MEAN.format(rounding="util.show(mean)"))
    files |= filed("accepted/reference", {"util.py": "show = lambda x: f'{x:.2f}'"})
    (fault,) = remarks("", "k\t2.67\nk\t2.68\n", files, UNSOLVED)
    assert "rounding tie" in fault.message


def test_no_visible_dataset_is_a_note_and_no_fault(remarks):
    (note,) = remarks("", "a\t1\n", reference(), COPY_STAGE + SAMPLE.replace("visible = true", ""))
    assert not note.is_fault
    assert "only that the checks passed" in note.message


def test_an_exact_order_over_several_reducers_is_a_note(remarks):
    tables = COPY_STAGE + "reducers = 2\n" + SAMPLE
    (note,) = remarks('[compare]\norder = "exact"', "a\t1\n", reference(COPY), tables)
    assert not note.is_fault
    assert "remove `compare.order`" in advice_of(note)


def test_a_sort_outside_the_key_is_the_only_fault(remarks):
    tables = COPY_STAGE + 'sort = "-k2,2nr"\n' + SAMPLE
    (fault,) = remarks("", "a\t1\na\t2\n", reference(), tables)
    assert "key_fields" in fault.message


def test_an_inexact_field_without_a_number_is_a_fault(remarks):
    (fault,) = remarks("[compare]\ntolerance = 0.1\ninexact = [1]", "a\t1\n", reference())
    assert "compare.inexact" in fault.message
