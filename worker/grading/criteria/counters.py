"""Compares counters. Their file has a line `GROUP,NAME,SUM` for each."""

import re
from collections.abc import Mapping
from pathlib import Path

from core.text.display import decoded
from problems.criteria import Criterion
from problems.errors import ProblemError
from worker.grading.compare.rows import rows_of

_LINE = re.compile(r"\s*([^,]+,[^,]+),\s*([-+]?[0-9]{1,100})")


def write_counters(sums: Mapping[str, int], target: Path) -> Path:
    target.write_bytes("".join(f"{name},{total}\n" for name, total in sums.items()).encode())
    return target


def read_counters(criterion: Criterion, path: Path) -> dict[str, int]:
    """Reads the sum of each of a criterion's counters. Raises if an instructor's file lacks one."""
    lines = (_LINE.fullmatch(decoded(row)) for row in rows_of(path))
    sums = {line[1]: int(line[2]) for line in lines if line}
    for name in criterion.counters:
        if name not in sums:
            raise ProblemError(
                f"The expected values of `{criterion.name}` lack a counter. "
                f"Add a line such as `{name},12`."
            )
    return {name: sums[name] for name in criterion.counters}


def wrong_counters(criterion: Criterion, expected: Path, actual: Path) -> str | None:
    """Says which counters differ from the expected ones, if any do."""
    wanted, counted = read_counters(criterion, expected), read_counters(criterion, actual)
    wrong = [name for name in wanted if counted[name] != wanted[name]]
    sentences = [
        f"Counter {name.replace(',', '/')} is {counted[name]:,}, expected {wanted[name]:,}."
        for name in wrong
    ]
    if unused := next((name for name in wrong if not counted[name]), None):
        sentences.append(f"A line `reporter:counter:{unused},1` on stderr adds 1 to it.")
    return " ".join(sentences) or None
