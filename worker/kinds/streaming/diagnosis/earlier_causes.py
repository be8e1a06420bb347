"""Explains a crash that comes of what an earlier script printed."""

import re
from collections import Counter
from collections.abc import Sequence

from core.results.report import Finding
from worker.grading.diagnosis.hints import quoted
from worker.kinds.streaming.diagnosis.case import ReproducedCase
from worker.kinds.streaming.diagnosis.hints import hint
from worker.kinds.streaming.diagnosis.line_forms import delimiter_of, form_of
from worker.kinds.streaming.diagnosis.steps import PipelineStep

_CANNOT_READ = re.compile(r"\b(ValueError|IndexError|KeyError|JSONDecodeError|SyntaxError)\b")


def crash_caused_earlier(case: ReproducedCase) -> Finding | None:
    """Blames an earlier script for a crash, if swapping it for the reference's mends it."""
    crashed = _crashed_on_printed_lines(case)
    if crashed is None:
        return None
    culprit = case.swaps.culprit
    step = next((each for each in case.steps if each.script == culprit), None)
    if step is None or step.script == crashed.script:
        return None
    detail = ""
    if step.printed and not any(step.separator in line for line in step.printed):
        detail = f" It prints no {step.separator_name}, as in {quoted(step.printed[0])}."
    return hint("crash-caused-earlier", culprit, detail=detail)


def unexpected_line(case: ReproducedCase, crashing_lines: Sequence[bytes]) -> Finding | None:
    """Warns that the script which crashed need not be at fault, where none is known to be."""
    crashed = _crashed_on_printed_lines(case)
    failure = case.report.failure
    if crashed is None or failure is None or len(crashing_lines) != 1 or not crashed.read:
        return None
    if not _CANNOT_READ.search(failure.message) or case.swaps.culprit is not None:
        return None
    (line,) = crashing_lines
    delimiter = delimiter_of(crashed.read, b"\t")
    forms = Counter(form_of(each, delimiter) for each in crashed.read)
    usual, count = forms.most_common(1)[0]
    detail = ""
    if 2 * forms[form_of(line, delimiter)] <= count:
        example = next(each for each in crashed.read if form_of(each, delimiter) == usual)
        detail = f" Most of the lines around it look like {quoted(example)}."
    return hint("unexpected-line", example=quoted(line), detail=detail)


def _crashed_on_printed_lines(case: ReproducedCase) -> PipelineStep | None:
    """Gives the step that crashed, unless what it read was the dataset itself."""
    crashed = case.failed_step
    if crashed is None or crashed.phase != "map":
        return crashed
    reads_dataset = all(
        script_run.source in case.experimenter.execution.inputs
        for script_run in crashed.script_runs
    )
    return None if reads_dataset else crashed
