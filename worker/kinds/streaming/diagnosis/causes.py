"""The order in which causes are looked for. One cause gives one hint, so the first found stands.

A cause comes before the symptoms that it could produce: a key without a tab before a row that is
printed twice, and a combiner before the number of splits.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from core.results.failure import Failure
from core.results.report import Finding
from worker.grading.compare.rows import rows_of
from worker.grading.diagnosis.invisible import invisible_difference
from worker.grading.diagnosis.outputs import Outputs
from worker.grading.execution import Execution
from worker.kinds.streaming.diagnosis.case import ReproducedCase
from worker.kinds.streaming.diagnosis.combiners import faulty_combiner
from worker.kinds.streaming.diagnosis.duplicates import duplicate_keys
from worker.kinds.streaming.diagnosis.earlier_causes import crash_caused_earlier, unexpected_line
from worker.kinds.streaming.diagnosis.experimenter import Experimenter
from worker.kinds.streaming.diagnosis.experiments import depends_on_schedule, trailing_tab
from worker.kinds.streaming.diagnosis.formats import number_format, separator
from worker.kinds.streaming.diagnosis.lost_groups import lost_group
from worker.kinds.streaming.diagnosis.memory import out_of_memory
from worker.kinds.streaming.diagnosis.own_paths import own_path_hint
from worker.kinds.streaming.diagnosis.partitions import parted_keys
from worker.kinds.streaming.diagnosis.repairs import repair_lines
from worker.kinds.streaming.diagnosis.rows import extra_output, row_order
from worker.kinds.streaming.diagnosis.silence import silent_step
from worker.languages.python.crash_messages import SYSTEM_REFUSED


@dataclass(frozen=True)
class Causes:
    """The searches that a study makes. A kind whose students write no scripts has its own."""

    by_experiment: Callable[[ReproducedCase], Finding | None]
    by_symptom: Callable[[ReproducedCase, Path], Finding | None]
    in_failure: Callable[[Execution, Failure], Finding | None] = lambda *_: None
    """Reads a cause from a crash or a limit, before anything is run."""
    of_memory: Callable[[Experimenter, Failure, bool], Finding | None] = lambda *_: None
    in_crashing_lines: Callable[[ReproducedCase, Sequence[bytes]], Finding | None] = lambda *_: None


def cause_by_experiment(case: ReproducedCase) -> Finding | None:
    """Finds a change that makes the answer right. Such a cause holds for every schedule."""
    if _reducer_had_no_lines(case):
        return None
    if not case.experimenter.is_quick:
        return parted_keys(case) or faulty_combiner(case)
    return (
        repair_lines(case)
        or parted_keys(case)
        or trailing_tab(case)
        or faulty_combiner(case)
        or depends_on_schedule(case)
    )


def cause_by_symptom(case: ReproducedCase, expected: Path) -> Finding | None:
    """Finds a cause in the run's crash or output. Use it only on the failure that was shown."""
    if any(rows_of(expected)) and (finding := silent_step(case)):
        return _refused_command(case) or finding
    if case.report.failure:
        return None if _reducer_had_no_lines(case) else crash_caused_earlier(case)
    return _cause_in_output(case, expected) or _refused_command(case)


def _cause_in_output(case: ReproducedCase, expected: Path) -> Finding | None:
    diff = case.report.diff
    output = case.pipeline.output
    if diff is None or output is None:  # the problem has a checker
        return None
    if finding := invisible_difference(diff) or row_order(case, diff):
        return finding
    outputs = Outputs.read(expected, output, case.manifest.compare)
    if outputs is None:
        return None
    return (
        number_format(case, outputs)
        or separator(case, outputs)
        or duplicate_keys(case, outputs, diff)
        or extra_output(case, outputs, diff)
        or (lost_group(case, outputs, diff) if case.experimenter.is_quick else None)
    )


def _refused_command(case: ReproducedCase) -> Finding | None:
    """Points at a call of `os.system`, which fails with no exception, so the script just goes on.

    It says nothing if the call is harmless, and another script is known to be at fault.
    """
    for script_run in case.pipeline.script_runs:
        if script_run.called_system and script_run.script in case.experimenter.execution.files:
            if not case.swaps.allows_blaming(script_run.script):
                return None
            return Finding(
                code="refused-command",
                severity="hint",
                file=script_run.script,
                message=SYSTEM_REFUSED,
            )
    return None


def _reducer_had_no_lines(case: ReproducedCase) -> bool:
    """Whether the script that failed is a reducer that was given no input.

    The crash's own message says so. Other keys would avoid it, but only by luck.
    """
    script_run = case.pipeline.failed_script_run
    return script_run is not None and script_run.phase == "reduce" and not script_run.had_input


SCRIPT_CAUSES = Causes(
    cause_by_experiment, cause_by_symptom, own_path_hint, out_of_memory, unexpected_line
)
