"""Finds a combiner that spoils the answer, by running the program without it."""

from core.results.report import Finding
from worker.kinds.java.diagnosis.case import ReproducedCase
from worker.kinds.java.diagnosis.hints import class_named, hint
from worker.kinds.java.schedules import ORDERS, experiment, in_order
from worker.kinds.program.diagnosis.places import NOWHERE


def harmful_combiner(case: ReproducedCase) -> Finding | None:
    """Tries the program without each of its combiners."""
    jobs = [job for job in case.trace.jobs if "combiner" in job.classes]
    for combiner in dict.fromkeys(job.classes["combiner"] for job in jobs):
        if not _is_right_without(case, combiner):
            continue
        reducers = {
            job.classes.get("reducer") for job in jobs if job.classes["combiner"] == combiner
        }
        if reducers == {combiner}:
            return reducer_hint(case, "reducer-as-combiner", combiner)
        # The combiner may be right, and the reducer ignore what it adds up.
        return hint("combiner-mismatch")
    return None


def reducer_hint(case: ReproducedCase, wording: str, reducer: str, /, **evidence: str) -> Finding:
    """Words a hint at the line that makes a reducer a combiner. The class itself may be right."""
    place = case.sources.call_with_class("setCombinerClass", reducer) or NOWHERE
    return hint(wording, place, name=class_named(reducer), **evidence)


def _is_right_without(case: ReproducedCase, combiner: str) -> bool:
    """Leaving it out also changes the order of values, so the answer must be right in any order."""
    without = experiment("NoCombiner", combiner=combiner)
    return case.is_right_with(without) and all(
        case.is_right_with(without, *in_order(order)) for order in ORDERS
    )
