"""Finds the step at which all the data is lost."""

from dataclasses import replace

from core.results.report import Finding
from core.text.display import counted
from sandbox.jail.program import Ending
from sandbox.streaming.job import Edit
from worker.grading.diagnosis.hints import quoted
from worker.kinds.streaming.diagnosis.case import ReproducedCase
from worker.kinds.streaming.diagnosis.hints import UNPLACED, hint
from worker.kinds.streaming.diagnosis.steps import PipelineStep, steps_of

_OTHER_FORMS: tuple[Edit, ...] = (
    lambda lines: [line[:-1] + b"\t1\n" for line in lines],
    lambda lines: [line[:-1] + b",1\n" for line in lines],
    lambda lines: [line.replace(b"\t", b",") for line in lines],
)


def silent_step(case: ReproducedCase) -> Finding | None:
    """Words the hint for the first step that reads lines and prints none."""
    diff = case.report.diff
    if diff and (diff.matching or diff.extra):
        return None
    for step in filter(_is_silent, case.steps):
        # A script that writes a file for later stages need not print anything.
        if case.plan.stages[step.stage].writes and case.swaps.culprit is None:
            continue
        evidence = {
            "count": counted(sum(script_run.lines_in for script_run in step.script_runs), "line"),
            "phase": step.phase,
            "where": case.of_stage(step),
            "example": quoted(step.read[0]),
        }
        if case.swaps.culprit == step.script and _waits_for_another_form(case, step):
            return hint("no-output", None, None, UNPLACED["no-output"], **evidence)
        # What later steps read comes from the student's scripts, and may be what is wrong.
        reads_the_dataset = step.stage == 0 and step.phase == "map"
        return case.symptom_hint("no-output", step.script, reads_the_dataset, None, **evidence)
    return None


def _is_silent(step: PipelineStep) -> bool:
    has_ended_well = all(script_run.ending is Ending.OK for script_run in step.script_runs)
    return has_ended_well and bool(step.read) and not any(map(bytes.strip, step.printed))


def _waits_for_another_form(case: ReproducedCase, step: PipelineStep) -> bool:
    """Whether a silent reducer does print when its lines come in another form.

    Such a reducer fails among the reference's scripts, yet its mapper may be what is wrong.
    """
    if step.phase != "reduce" or not case.experimenter.is_quick:
        return False
    for edit in _OTHER_FORMS:
        schedule = replace(case.experimenter.schedule, edit=(step.stage, edit))
        judged = case.experimenter.run_traced(schedule, step.job.keep)
        if judged is None:
            continue
        for again in steps_of(judged):
            if (again.stage, again.phase) == (step.stage, "reduce") and again.printed:
                return True
    return False
