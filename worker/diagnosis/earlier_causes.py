"""Explains a crash that comes of what an earlier script printed."""

from collections import Counter
from collections.abc import Sequence

from core.report import Finding
from worker.diagnosis.case import Case
from worker.diagnosis.hints import hint, quoted
from worker.diagnosis.line_forms import delimiter_of, form_of


def crash_caused_earlier(case: Case) -> Finding | None:
    crashed = case.failed_step
    if crashed is None or (crashed.stage == 0 and crashed.phase == "map"):
        return None
    culprit = case.swaps.culprit
    step = next((each for each in case.steps if each.script == culprit), None)
    if step is None or step.script == crashed.script:
        return None
    detail = ""
    if step.printed and not any(step.separator in line for line in step.printed):
        detail = f" It prints no {step.separator_name}, as in {quoted(step.printed[0])}."
    return hint("crash-caused-earlier", culprit, detail=detail)


def odd_line(case: Case, crashing_lines: Sequence[bytes]) -> Finding | None:
    """Where no script is known to be at fault, warns that it need not be the one that crashed."""
    crashed = case.failed_step
    if crashed is None or (crashed.stage == 0 and crashed.phase == "map"):
        return None
    if len(crashing_lines) != 1 or not crashed.read or case.swaps.culprit is not None:
        return None
    delimiter = delimiter_of(crashed.read, b"\t")
    forms = Counter(form_of(line, delimiter) for line in crashed.read)
    usual, count = forms.most_common(1)[0]
    if 2 * forms[form_of(crashing_lines[0], delimiter)] > count:
        return None
    example = next(line for line in crashed.read if form_of(line, delimiter) == usual)
    return hint("odd-line", odd=quoted(crashing_lines[0]), usual=quoted(example))
