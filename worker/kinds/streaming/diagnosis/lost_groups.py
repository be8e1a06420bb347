"""Finds a reducer that loses its first or its last group, by giving it another to lose."""

import re
from dataclasses import replace
from itertools import groupby

from core.results.diff import Diff
from core.results.report import Finding
from sandbox.streaming.job import Edit
from worker.grading.diagnosis.hints import quoted
from worker.grading.diagnosis.outputs import Outputs
from worker.grading.judge import Judged
from worker.kinds.streaming.diagnosis.case import ReproducedCase
from worker.kinds.streaming.diagnosis.experimenter import has_passed
from worker.kinds.streaming.diagnosis.hints import hint


def lost_group(case: ReproducedCase, outputs: Outputs, diff: Diff) -> Finding | None:
    """Words the hint for a reducer that loses its first or its last group, if one does."""
    missing = outputs.missing
    only_one_missing = len(missing) == 1 and diff.differences == 1
    example = f": {quoted(missing[0])} is missing" if only_one_missing else ""
    stages = case.plan.stages
    for number, stage in reversed(list(enumerate(stages))):
        if stage.reducer is None or not case.source_of(stage.reducer):
            continue
        code = None
        if has_passed(_run_edited(case, number, _spare_group_behind)):
            code = "last-key-missing"
        # Losing only a first line is another mistake, so this needs a whole row to be gone.
        elif not diff.changed and has_passed(_run_edited(case, number, _spare_group_in_front)):
            code = "first-key-missing"
        if code and case.swaps.allows_blaming(stage.reducer):
            return hint(code, stage.reducer, example=example)
    reducer = stages[-1].reducer
    code = _end_of(outputs, missing[0]) if only_one_missing else None
    if code is None or reducer is None or not case.swaps.allows_blaming(reducer):
        return None
    # A reducer that ranks its rows has no first or last group to lose.
    is_ranked = case.manifest.row_order.kind == "exact" and case.swaps.culprit == reducer
    if is_ranked or _is_lost_for_its_place(case, missing[0], outputs.key(missing[0])):
        return hint(code, reducer, example=example)
    return None


def _run_edited(case: ReproducedCase, stage: int, edit: Edit) -> Judged | None:
    return case.experimenter.run(replace(case.experimenter.schedule, edit=(stage, edit)))


def _spare_group_behind(lines: list[bytes]) -> list[bytes]:
    return lines + _middle_group(lines)


def _spare_group_in_front(lines: list[bytes]) -> list[bytes]:
    return _middle_group(lines) + lines


def _middle_group(lines: list[bytes]) -> list[bytes]:
    """Picks a group to repeat as a spare.

    It is from neither end, since that one would stand in for itself if it were lost.
    """
    groups = [list(group) for _, group in groupby(lines, lambda line: line.partition(b"\t")[0])]
    return groups[len(groups) // 2] if len(groups) > 2 else []


def _end_of(outputs: Outputs, row: bytes) -> str | None:
    """Gives the hint's code if the row is the first or the last, as expected or by key."""
    for rows in (outputs.expected, sorted(outputs.expected, key=outputs.key)):
        if len(rows) > 2 and row in (rows[0], rows[-1]):
            return "first-key-missing" if row == rows[0] else "last-key-missing"
    return None


def _is_lost_for_its_place(case: ReproducedCase, row: bytes, key: bytes) -> bool:
    """Whether another group is lost once this one is taken out of the input.

    A wrong filter would not do that.
    """
    of_the_group = re.compile(rb"%s[\t,;|:]|%s\t" % (re.escape(key), re.escape(row.split()[0])))

    def without_it(lines: list[bytes]) -> list[bytes]:
        return [line for line in lines if not of_the_group.match(line)]

    judged = _run_edited(case, len(case.plan.stages) - 1, without_it)
    return bool(judged and judged.report.diff and judged.report.diff.missing > 1)
