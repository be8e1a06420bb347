"""Recognises the right rows in the wrong order, or among lines that are no answers."""

import re

from core.results.diff import Diff
from core.results.report import Finding
from core.uploads.varying import PIPELINE_FILE
from worker.grading.diagnosis.hints import quoted
from worker.grading.diagnosis.outputs import Outputs
from worker.grading.diagnosis.stray_rows import stray_row
from worker.kinds.streaming.diagnosis.case import ReproducedCase
from worker.kinds.streaming.diagnosis.hints import hint

_BY_PART = " Part files are joined in order, and a row's key decides its part."
_AS_TEXT = " Hadoop sorts keys as text, so `10` comes before `9`."
_WORD_OR_PUNCTUATION = re.compile(rb"[A-Za-z_]+|[^\w\s]+")


def row_order(case: ReproducedCase, diff: Diff) -> Finding | None:
    """Words the hint for right rows in the wrong order, with the likely reason."""
    if not diff.reordered:
        return None
    manifest = case.manifest
    last = case.steps[-1]
    if manifest.row_order.kind == "exact" and manifest.keys_decide_order:
        return hint("row-order", why=_BY_PART)
    if manifest.row_order.kind == "exact" and last.job.reducers > 1 and case.plan.is_students:
        return hint("row-order/own", PIPELINE_FILE, stage=last.stage_name, count=last.job.reducers)
    why = ""
    if last.phase == "reduce" and not last.job.keys.sort:
        keys = (line.partition(b"\t")[0] for line in last.lines_of(last.script_runs[0].read))
        numbers = [int(key) for key in keys if key.isdigit() and len(key) < 20]
        why = _AS_TEXT if numbers != sorted(numbers) else ""
    return case.symptom_hint("row-order", case.swaps.culprit, why=why)


def extra_output(case: ReproducedCase, outputs: Outputs, diff: Diff) -> Finding | None:
    """Words the hint for lines that are no answers, among the right rows."""
    stray = stray_row(outputs, diff, case.experimenter.execution.files.values())
    if stray is None:
        return None
    author = _author_of(case, outputs, stray)
    suspect = author or case.swaps.culprit
    return case.symptom_hint("extra-output", suspect, author is not None, example=quoted(stray))


def _author_of(case: ReproducedCase, outputs: Outputs, row: bytes) -> str | None:
    """Finds the script that printed the row with text that it holds, and had not read."""
    answers = b"\n".join(outputs.expected)
    words = [word for word in _WORD_OR_PUNCTUATION.findall(row[:200]) if word not in answers]
    for step in case.steps:
        if any(line.rstrip() == row for line in step.printed):
            script = case.source_of(step.script)
            is_own = any(word in script and not step.has_read(word) for word in words)
            return step.script if is_own else None
    return None
