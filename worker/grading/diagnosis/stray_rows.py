"""Recognises the right rows among lines that are no answers, such as debugging output."""

import re
from collections.abc import Iterable

from core.results.diff import Diff
from worker.grading.diagnosis.outputs import Outputs


def stray_row(outputs: Outputs, diff: Diff, scripts: Iterable[bytes]) -> bytes | None:
    """Gives the first extra row, unless any could be an answer that a wrong filter let through."""
    if not diff.extra or diff.missing or diff.changed:
        return None
    keys = set(map(outputs.key, outputs.expected))
    sources = b"\n".join(scripts)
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
