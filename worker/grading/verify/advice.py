"""Advice for an instructor whose solution prints something other than what is expected.

A setting is advised only after it has been tried, and has made the fault go away.
"""

from collections.abc import Callable, Iterator
from decimal import Decimal

from core.results.diff import Diff
from core.results.diff_view import STRAY_BYTE
from problems.comparison import Comparison
from worker.grading.diagnosis.invisible import Cause, find_invisible
from worker.grading.verify.gaps import differs_in_leading_zeros, widest_gap

IsMendedBy = Callable[[Comparison], bool]
"""Whether the fault goes away when outputs are compared by these rules."""
_Candidate = tuple[dict[str, object], str]
"""A change to `[compare]` that might mend the fault, and the advice to make it."""

_LEAST_TOLERANCE = Decimal("0.000001")
_EVERY_FIELD = tuple(range(1, 201))


def setting_advice(
    rules: Comparison, diff: Diff, is_rounding: bool, is_mended_by: IsMendedBy
) -> str | None:
    """Finds a change to `[compare]` that mends the fault, and words the advice to make it.

    A wide tolerance would hide any wrong number, so one is tried only if `is_rounding`.
    """
    candidates = list(_other_rules(rules, diff))
    # A tolerance would make one key of `501` and `00501`.
    gap = None if differs_in_leading_zeros(diff) else widest_gap(diff)
    if gap is not None and is_rounding:
        candidates += _tolerances(rules, gap)
    if gap is not None and rules.tolerance is not None and float(gap) <= rules.tolerance:
        why = "left out of `compare.inexact`" if rules.inexact else "taken for a key"
        advice = (
            f"The numbers are within `compare.tolerance` ({_as_written(rules.tolerance)}), but it "
            f"does not cover this one, which is {why}. To cover it, list in `compare.inexact` "
            "every field that should have the tolerance."
        )
        candidates.append(({"inexact": _EVERY_FIELD}, advice))
    for changes, advice in candidates:
        if is_mended_by(rules.model_copy(update=changes)):
            return advice
    return None


def invisible_advice(diff: Diff, expected_file: str) -> str | None:
    """Advises on an expected file that holds the right text in other bytes."""
    save_it = f"`{expected_file}` is not UTF-8. Save it as UTF-8."
    if found := find_invisible(diff):
        remedies = {
            Cause.EXPECTED_ENCODING: save_it,
            Cause.ACTUAL_ENCODING: "An input or a side file may be in it. Save that as UTF-8.",
        }
        usual = f"Write it in `{expected_file}` as the reference prints it, or mend the reference."
        return f"{found.evidence} {remedies.get(found.cause, usual)}"
    expected = "".join(row.expected or "" for row in diff.rows)
    actual = "".join(row.actual or "" for row in diff.rows)
    if STRAY_BYTE.search(expected) and not STRAY_BYTE.search(actual) and not actual.isascii():
        return save_it
    if STRAY_BYTE.search(actual) and not STRAY_BYTE.search(expected) and not expected.isascii():
        return "The printed output is not UTF-8. Save the input and any side file as UTF-8."
    return None


def zeros_advice(diff: Diff) -> str | None:
    """Advises on numbers that have leading zeros on one side only."""
    if not differs_in_leading_zeros(diff):
        return None
    return (
        "A number has leading zeros on one side only. Spreadsheets drop them, and so does `int`. "
        "Correct one of them."
    )


def separator_advice(diff: Diff, expected_file: str) -> str:
    """Advises on rows that have the right fields with something else between them."""
    has_tab = any("\t" in (row.expected or "") for row in diff.rows)
    prints_tab = any("\t" in (row.actual or "") for row in diff.rows)
    if prints_tab and not has_tab:
        words = f"The reference prints a tab between fields, and `{expected_file}` has none there."
        if any(" " in (row.expected or "") for row in diff.rows):
            words += " Editors and terminals often turn a tab into spaces."
        return f"{words} Correct one of them."
    return "The fields are the same, but what stands between them is not. Correct one of them."


def _other_rules(rules: Comparison, diff: Diff) -> Iterator[_Candidate]:
    """Proposes another order or format, where the diff suggests one."""
    if diff.reordered:
        advice = 'If the order of rows does not matter, set `compare.order = "any"`.'
        yield {"order": "any"}, f"Only the order differs. {advice}"
    has_json = any((row.expected or "").startswith(("{", "[")) for row in diff.rows)
    if has_json and rules.format != "json":
        advice = 'The rows are the same JSON, written otherwise. Set `compare.format = "json"`.'
        yield {"format": "json"}, advice


def _tolerances(rules: Comparison, gap: Decimal) -> Iterator[_Candidate]:
    """Proposes the power of ten that covers the gap, and the next, for rows not in the diff."""
    least = _LEAST_TOLERANCE
    while least < gap:
        least *= 10
    for tolerance in (least, 10 * least):
        setting = f"`compare.tolerance = {_as_written(tolerance)}`"
        if rules.tolerance is None:
            advice = f"If so small a difference does not matter, set {setting}."
        elif float(gap) > rules.tolerance:
            advice = (
                f"The numbers differ by more than the tolerance of {_as_written(rules.tolerance)}. "
                f"If that does not matter, raise it: {setting}."
            )
        else:
            return
        yield {"tolerance": float(tolerance)}, advice


def _as_written(number: float | Decimal) -> str:
    return f"{Decimal(str(number)).normalize():f}"
