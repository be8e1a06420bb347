"""Changes one thing about how the job is run, and sees whether the answer comes right."""

from collections import Counter
from dataclasses import replace

from core.results.report import Finding
from sandbox.streaming.job import ValueOrder
from worker.grading.diagnosis.hints import quoted
from worker.kinds.streaming.diagnosis import source_lines
from worker.kinds.streaming.diagnosis.case import ReproducedCase
from worker.kinds.streaming.diagnosis.hints import hint
from worker.kinds.streaming.diagnosis.steps import PipelineStep, steps_of
from worker.kinds.streaming.schedules import Schedule

_ORDERS = {
    ValueOrder.ASCENDING: "sorted",
    ValueOrder.AS_PRINTED: "in the order in which they were printed",
    ValueOrder.DESCENDING: "sorted backwards",
    ValueOrder.REVERSED: "in one particular order",
}
_ONE_JSON_DOCUMENT = (
    "This line reads its whole input as one JSON document. That works with one mapper, but Hadoop "
    "gives each mapper only a part of the file."
)


def trailing_tab(case: ReproducedCase) -> Finding | None:
    """Finds a solution that is right only until Hadoop adds a tab to lines that have none."""
    # As on a laptop: one mapper, and whole lines sorted.
    as_a_pipe = Schedule(ValueOrder.ASCENDING, maps=1)
    if case.experimenter.passes(as_a_pipe) or not case.experimenter.passes(
        replace(as_a_pipe, adds_tabs=False)
    ):
        return None
    readers = [step for step in case.steps[1:] if any(x.endswith(b"\t") for x in step.read)]
    if not readers:
        return hint("trailing-tab", example=quoted(b"text\t"))
    reader = next((step for step in readers if step is case.failed_step), readers[0])
    example = quoted(next(line for line in reader.read if line.endswith(b"\t")))
    line = source_lines.sole_line(case.source_of(reader.script), source_lines.SPLITS)
    return case.symptom_hint("trailing-tab", reader.script, line=line, example=example)


def depends_on_schedule(case: ReproducedCase) -> Finding | None:
    """Finds a solution that is right only for some orders of values, or in one split."""
    experimenter = case.experimenter
    schedules = {order: replace(experimenter.schedule, values=order) for order in _ORDERS}
    right = [order for order, schedule in schedules.items() if experimenter.passes(schedule)]
    if len(right) == len(_ORDERS):
        return None
    if all(experimenter.passes(replace(schedule, maps=1)) for schedule in schedules.values()):
        return _split_dependent(case)
    if not right:
        return None
    suspect = None
    where = ""
    if difference := _first_difference(case, schedules[right[0]], "reduce"):
        step = difference[0]
        suspect = step.script
        if len(case.plan.stages) > 1:
            where = f" It first shows in stage `{step.stage_name}`."
    return case.symptom_hint("value-order", suspect, order=_ORDERS[right[0]], where=where)


def _split_dependent(case: ReproducedCase) -> Finding:
    """Words the hint for a solution that is right in one split, naming a mapper if it can."""
    for step in case.steps:
        if step.stage == 0 and step.phase == "map" and (finding := _reads_one_document(case, step)):
            return finding
    difference = _first_difference(case, replace(case.experimenter.schedule, maps=1), "map")
    if difference is None:
        return case.symptom_hint("split-dependent", None)
    in_splits, in_one_piece = difference
    if in_splits is case.failed_step:
        is_proved = set(in_splits.read) <= set(in_one_piece.read)
    else:
        # To print more lines may be right, as with a total for each split. To lose some is not.
        reads_the_same = Counter(in_splits.read) == Counter(in_one_piece.read)
        is_proved = reads_the_same and Counter(in_splits.printed) < Counter(in_one_piece.printed)
    line = case.crash_line_in(in_splits.script)
    line = line or source_lines.sole_line(
        case.source_of(in_splits.script), source_lines.SKIPS_A_LINE
    )
    return case.symptom_hint("split-dependent", in_splits.script, is_proved, line)


def _reads_one_document(case: ReproducedCase, mapper: PipelineStep) -> Finding | None:
    """Finds a mapper that parses its whole input as one JSON document."""
    script = case.source_of(mapper.script)
    reads = source_lines.lines_matching(script, source_lines.READS_ALL)
    parses = source_lines.lines_matching(script, source_lines.PARSES_JSON)
    crash = case.crash_line_in(mapper.script)
    is_silent = not any(line.strip() for line in mapper.printed)
    if crash in parses or (reads and parses and is_silent):
        line = reads[0] if reads else crash
        return hint("loads-all-input", mapper.script, line, evidence=_ONE_JSON_DOCUMENT)
    return None


def _first_difference(
    case: ReproducedCase, right: Schedule, phase: str
) -> tuple[PipelineStep, PipelineStep] | None:
    """Finds the first step of a phase that prints other lines than under `right`.

    It comes with its counterpart in that run.
    """
    judged = case.experimenter.run_traced(right, case.steps[0].job.keep)
    good = {(s.stage, s.round, s.phase, s.script): s for s in steps_of(judged)} if judged else {}
    for step in case.steps:
        other = good.get((step.stage, step.round, step.phase, step.script))
        if step.phase != phase or other is None:
            continue
        if step is case.failed_step or Counter(step.printed) != Counter(other.printed):
            return step, other
    return None
