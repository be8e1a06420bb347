"""Recognises the right rows in the wrong order, or among lines that are no answers."""

import re
from collections.abc import Iterable

from core.results.report import Diff, Finding
from worker.kinds.streaming.diagnosis.case import Case
from worker.kinds.streaming.diagnosis.hints import hint, quoted
from worker.kinds.streaming.diagnosis.outputs import Outputs

_BY_PART = " Part files are joined in order, and a row's key decides its part."
_AS_TEXT = " Hadoop sorts keys as text, so `10` comes before `9`."
_WORD_OR_MARKS = re.compile(rb"[A-Za-z_]+|[^\w\s]+")


def row_order(case: Case, diff: Diff) -> Finding | None:
    if not diff.reordered:
        return None
    manifest, last = case.manifest, case.steps[-1]
    if manifest.row_order.kind == "exact" and manifest.keys_decide_order:
        return hint("row-order", why=_BY_PART)
    why = ""
    if last.phase == "reduce" and not last.job.keys.sort:
        keys = (line.partition(b"\t")[0] for line in last.lines_of(last.tasks[0].read))
        numbers = [int(key) for key in keys if key.isdigit() and len(key) < 20]
        why = _AS_TEXT if numbers != sorted(numbers) else ""
    return case.place("row-order", case.swaps.culprit, why=why)


def extra_output(case: Case, outputs: Outputs, diff: Diff) -> Finding | None:
    if not diff.extra or diff.missing or diff.changed:
        return None
    stray = _stray_row(outputs, case.lab.trial.scripts.values())
    if stray is None:
        return None
    author = _author_of(case, outputs, stray)
    suspect = author or case.swaps.culprit
    return case.place("extra-output", suspect, author is not None, example=quoted(stray))


def _stray_row(outputs: Outputs, scripts: Iterable[bytes]) -> bytes | None:
    """Not one that could be an answer let through by a wrong filter."""
    keys, sources = set(map(outputs.key, outputs.expected)), b"\n".join(scripts)
    expected = set(outputs.expected)
    extra = [
        row
        for row in outputs.actual
        if row not in expected
        and (not outputs.looks_like_an_answer(row) or outputs.key(row) not in keys)
    ]

    def is_written_in_a_script(row: bytes) -> bool:
        word = re.escape(outputs.key(row)[:60])
        has_words = any(map(bytes.isalpha, word.split()))
        return has_words and re.search(rb"""["']%s(?!\w)""" % word, sources) is not None

    if all(not outputs.looks_like_an_answer(row) or is_written_in_a_script(row) for row in extra):
        return extra[0] if extra else None
    return None


def _author_of(case: Case, outputs: Outputs, row: bytes) -> str | None:
    """The script that printed the row with text from its own source, which it had not read."""
    answers = b"\n".join(outputs.expected)
    words = [word for word in _WORD_OR_MARKS.findall(row[:200]) if word not in answers]
    for step in case.steps:
        if any(line.rstrip() == row for line in step.printed):
            script = case.source_of(step.script)
            is_own = any(word in script and not step.has_read(word) for word in words)
            return step.script if is_own else None
    return None
