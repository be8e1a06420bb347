"""Finds the step at which all the data is lost."""

from core.display import counted
from core.report import Finding
from sandbox.job import Ending
from worker.diagnosis.case import Case
from worker.diagnosis.hints import quoted
from worker.diagnosis.steps import Step


def silent_step(case: Case) -> Finding | None:
    diff = case.report.diff
    if diff and diff.matching + diff.extra:
        return None
    for step in case.steps:
        if not _is_silent(step):
            continue
        # A script that writes a file for later stages need not print anything.
        if case.manifest.stage[step.stage].writes and case.swaps.culprit is None:
            continue
        has_stages = len(case.manifest.stage) > 1
        return case.place(
            "no-output",
            step.script,
            # What later steps read comes from the student's scripts, and may be what is wrong.
            is_proved=step.stage == 0 and step.phase == "map",
            count=counted(sum(task.lines_in for task in step.tasks), "line"),
            phase=step.phase,
            where=f" of stage `{step.stage_name}`" if has_stages else "",
            example=quoted(step.read[0]),
        )
    return None


def _is_silent(step: Step) -> bool:
    has_ended_well = all(task.ending is Ending.OK for task in step.tasks)
    return has_ended_well and bool(step.read) and not any(map(bytes.strip, step.printed))
