"""Finds mistakes in how a method takes and gives its pairs, from what it was seen to do."""

from collections.abc import Sequence

from core.results.report import Finding
from worker.kinds.mrjob.diagnosis.hints import Place, hint
from worker.kinds.mrjob.diagnosis.watching import WatchedPhase, run_experiment
from worker.kinds.mrjob.jailed.contract import KEEP_TUPLES, NO_PRINTING
from worker.kinds.mrjob.refusals import code
from worker.kinds.streaming.diagnosis.case import ReproducedCase

_SURE_MISTAKES = {
    "returns": "return-for-yield",
    "no-pair": "not-a-pair",
    "reads-twice": "values-read-twice",
}


def misused_pairs(case: ReproducedCase, phases: Sequence[WatchedPhase]) -> Finding | None:
    """Finds what is always a mistake, and then what an experiment shows to be one."""
    for phase in phases:
        for event, wording in _SURE_MISTAKES.items():
            if event in phase.events:
                return hint(wording, phase.events[event])
    place = _first(phases, "prints")
    if place and (proof := _proof(case, NO_PRINTING, "Without the printing")):
        return hint("print-in-task", place, proof=proof)
    place = _first(phases[:-1], "yields-tuple")
    if place and (proof := _proof(case, KEEP_TUPLES, "If it stays a tuple")):
        return hint("tuple-became-list", place, proof=proof)
    return None


def shared_state(phases: Sequence[WatchedPhase]) -> Finding | None:
    """Finds a variable that one phase changes, and that a later one reads but never sets."""
    for at, later in enumerate(phases):
        for name, place in later.reads.items():
            earlier = next((each for each in phases[:at] if name in each.changes), None)
            if earlier and name not in later.changes:
                return hint("shared-state", place, name=code(name), earlier=earlier.title)
    return None


def _first(phases: Sequence[WatchedPhase], event: str) -> Place | None:
    return next((phase.events[event] for phase in phases if event in phase.events), None)


def _proof(case: ReproducedCase, experiment: str, condition: str) -> str | None:
    """Says what an experiment put right, if anything."""
    judged = run_experiment(case, experiment)
    if judged and judged.passed:
        return f"{condition}, the answer is right."
    if judged and case.report.failure and not judged.report.failure:
        return f"{condition}, nothing crashes."
    return None
