"""Finds a job that is right only without a combiner, with one reducer, or under some schedule."""

import re
from collections.abc import Sequence
from dataclasses import replace

from core.results.report import Finding
from sandbox.streaming.job import ValueOrder
from worker.kinds.mrjob.diagnosis.hints import Place, hint
from worker.kinds.mrjob.diagnosis.watching import WatchedPhase
from worker.kinds.streaming.diagnosis.case import ReproducedCase
from worker.kinds.streaming.schedules import Schedule

_DIVIDES = re.compile(rb"^[^#\n]*([\w)\]] ?/ ?[\w(]|\bmean\()", re.MULTILINE)


def faulty_combiner(case: ReproducedCase, phases: Sequence[WatchedPhase]) -> Finding | None:
    """Blames a combiner that changes the type of its values, or without which all is right."""
    for number, stage in enumerate(case.plan.stages):
        if not stage.combiner:
            continue
        watched = _phase(phases, number, "combine")
        place = watched.events.get("runs") if watched else None
        shapes = watched.shapes if watched else {}
        changes_type = len(set(shapes.values())) == 2
        schedule = case.experimenter.schedule
        fails_on_its_own_output = schedule.combiner_passes > 1 and case.experimenter.passes(
            replace(schedule, combiner_passes=1)
        )
        is_right_without = _passes(case, replace(schedule, without_combiner=number))
        if changes_type and (is_right_without or fails_on_its_own_output):
            return hint("combiner-changes-type", place, step=stage.name, **shapes)
        if not is_right_without:
            continue
        if stage.keys.key_fields > stage.keys.reducer_key_fields and _needs_order(case):
            return hint("combiner-unsorts-values", place, step=stage.name)
        variant = "/averages" if place and _DIVIDES.search(_method_at(case, place)) else ""
        return hint(f"combiner-changes-answer{variant}", place, step=stage.name)
    return None


def parted_keys(case: ReproducedCase, phases: Sequence[WatchedPhase]) -> Finding | None:
    """Runs each step with one reducer, and words a hint if the answer then comes right."""
    for number, stage in enumerate(case.plan.stages):
        alone = replace(case.experimenter.schedule, one_reducer=number)
        if stage.reducer_count > 1 and _passes(case, alone):
            watched = _phase(phases, number, "reduce")
            place = watched.events.get("runs") if watched else None
            return hint("reducer-count", place, step=stage.name, count=stage.reducer_count)
    return None


def depends_on_schedule(case: ReproducedCase) -> Finding | None:
    """Finds a job that is right only in one split, or for some orders of values."""
    schedule = case.experimenter.schedule
    if _passes(case, replace(schedule, maps=1)):
        return hint("split-dependent")
    return hint("value-order") if _needs_order(case) else None


def _needs_order(case: ReproducedCase) -> bool:
    schedule = case.experimenter.schedule
    return any(case.experimenter.passes(replace(schedule, values=order)) for order in ValueOrder)


def _passes(case: ReproducedCase, schedule: Schedule) -> bool:
    return all(map(case.experimenter.passes, case.experimenter.in_several_orders(schedule)))


def _phase(phases: Sequence[WatchedPhase], stage: int, phase: str) -> WatchedPhase | None:
    return next((each for each in phases if (each.stage, each.phase) == (stage, phase)), None)


def _method_at(case: ReproducedCase, place: Place) -> bytes:
    """Gives the source from a method's first line to the next `def`."""
    lines = case.source_of(place.file).splitlines()[place.line :]
    return re.split(rb"\bdef ", b"\n".join(lines), maxsplit=1)[0]
