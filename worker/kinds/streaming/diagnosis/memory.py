"""Explains a memory limit."""

from core.results.failure import Failure
from core.results.report import Finding, Verdict
from worker.kinds.streaming.built import plan_of
from worker.kinds.streaming.diagnosis import source_lines
from worker.kinds.streaming.diagnosis.experimenter import Experimenter
from worker.kinds.streaming.diagnosis.hints import hint
from worker.kinds.streaming.diagnosis.swaps import Swaps

_READS_ALL = "This line reads the whole input into memory, and there is too much of it."
_GROWS = "The script passes on less data, so what it keeps grows with its input."


def out_of_memory(
    experimenter: Experimenter, failure: Failure, passed_on_less: bool
) -> Finding | None:
    """Finds the script and the line that keep too much, if memory grows with the input."""
    script = experimenter.execution.files.get(failure.script)
    if script is None:
        return None
    reads = source_lines.lines_matching(script, source_lines.READS_ALL)
    keeps = source_lines.lines_matching(script, source_lines.KEEPS)
    if not passed_on_less and failure.line not in reads:
        return None
    # A later script may run out because an earlier one prints too much, or all under one key.
    first_stage = plan_of(experimenter.execution).names[0]
    if (failure.stage, failure.phase) != (first_stage, "map"):
        swaps = Swaps(experimenter)
        if swaps.clears(failure.script):
            return hint("loads-all-input/unplaced") if passed_on_less else None
        if not reads and not swaps.fails_alone(failure.script, Verdict.MEMORY_LIMIT):
            return hint("loads-all-input/unplaced")
    line = failure.line
    if reads and line not in reads:
        line = reads[0]
    elif not reads and len(keeps) == 1:
        line = keeps[0]
    return hint("loads-all-input", failure.script, line, evidence=_READS_ALL if reads else _GROWS)
