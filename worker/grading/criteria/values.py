"""What a job gave for a criterion, as a text file. Expected values are kept in the same form."""

from collections import Counter
from pathlib import Path

from problems.criteria import Criterion
from worker.grading.criteria.counters import write_counters
from worker.grading.criteria.part_files import write_placed_rows
from worker.grading.outcome import Outcome, Output


def outcome_for(criterion: Criterion, outcome: Outcome) -> Outcome | None:
    """Gives the piece of an outcome that a criterion grades. None if the job lacks its stage."""
    return outcome.of_stage(criterion.stage) if criterion.stage else outcome


def values_of(criterion: Criterion, outcome: Outcome, spare: Path) -> Path:
    """Gives the file with a criterion's values, writing it to `spare` if the job left none.

    `outcome` comes from `outcome_for`, and ran to its end.
    """
    output = outcome.result
    assert isinstance(output, Output)
    if criterion.part_files:
        return write_placed_rows(output.parts, spare)
    if not criterion.counters:
        return output.path
    sums: Counter[bytes] = Counter()
    for script_run in outcome.script_runs:
        for group_and_name, amount in script_run.counters.items():
            sums[b",".join(group_and_name)] += amount
    return write_counters({name: sums[name.encode()] for name in criterion.counters}, spare)
