"""Finds an entry of `compare.inexact` that would give nothing a tolerance."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from problems.comparison import Comparison
from problems.key_errors import fault
from worker.grading.compare.rows import RowReader, rows_of


def inexact_faults(rules: Comparison, expected_outputs: Sequence[Path]) -> Iterator[str]:
    """Gives a message for each entry of `inexact` at which no expected row has a number."""
    for field in rules.inexact or ():
        reader = RowReader(rules.model_copy(update={"inexact": (field,)}))
        readings = (reader.read(row) for path in expected_outputs for row in rows_of(path))
        if any(len(each.numbers) > len(each.as_written) for each in readings):
            continue
        if isinstance(field, str):
            place = f"a member `{field}`"
            advice = "Check its spelling."
        elif reader.is_json:
            place = f"item {field} of an array"
            advice = "Name an object's members in quotes."
        else:
            place = f"field {field}"
            advice = "Fields end at tabs and at `compare.separator`."
        complaint = f"no expected row has a number in {place}. {advice}"
        yield fault(("compare", "inexact"), complaint)
