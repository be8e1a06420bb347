"""The ways in which a cluster may run the same Java program, and which of them are tried.

The classes in `sandbox/java/experiments` apply them, and leave alone any job to which a cluster
could not do the same.
"""

from collections.abc import Sequence

from sandbox.jvm.request import Experiment
from worker.grading.diagnosis.hints import SCHEDULE_RULES
from worker.grading.execution import Execution
from worker.grading.runner import Passes, Runner, Variation
from worker.grading.variations import reference_varies_too
from worker.kinds.java.narrowing import Schedule, as_schedule
from worker.kinds.java.running import built_of
from worker.kinds.program.paths import INPUTS

PIECES = 3
ORDERS = {
    "ASCENDING": "in ascending order",
    "DESCENDING": "in descending order",
    "REVERSED": "the other way round",
}
"""Each order of a key's values, with words that finish "the values arrive"."""


def experiment(java_class: str, **options: str) -> Experiment:
    """Names one of the classes in `sandbox/java/experiments`, with its options."""
    return Experiment(f"mapgrade.experiments.{java_class}", options=tuple(options.items()))


def in_order(order: str) -> Schedule:
    """Gives the schedule in which each key's values arrive in one of `ORDERS`, or in `MIXED`."""
    return (experiment("OtherOrders", order=order),)


def variations(execution: Execution) -> list[Variation]:
    """Gives one variation with other splits and other orders, since each run delays the verdict."""
    splits, orders = _single_variations(execution)
    both = as_schedule(splits.schedule) + as_schedule(orders.schedule)
    return [_variation(both, splits.code, f"{splits.when} and {orders.when}")]


def reference_variations(execution: Execution) -> list[Variation]:
    """Lists what only the reference meets, so that it cannot pass the one variation by luck."""
    orders = [
        _variation(in_order(order), "value-order", f"each key's values arrive {words}")
        for order, words in ORDERS.items()
    ]
    return [*orders, *_single_variations(execution)]


def simplest_failing(
    execution: Execution, failed: Sequence[Variation], passes: Passes, runner: Runner
) -> Variation | None:
    """Finds whether splits or orders are the cause. A weakness of the reference does not count."""
    for variation in (*_single_variations(execution), *failed):
        if not passes(variation.schedule):
            return None if reference_varies_too(execution, runner, _all_tried) else variation
    return None


def _all_tried(execution: Execution) -> list[Variation]:
    return [*variations(execution), *_single_variations(execution)]


def _single_variations(execution: Execution) -> tuple[Variation, Variation]:
    classes = ",".join(sorted(built_of(execution).classes))
    splits = experiment("OtherSplits", pieces=str(PIECES), inputs=INPUTS, classes=classes)
    return (
        _variation((splits,), "split-dependent", "the input is cut into several splits"),
        _variation(in_order("MIXED"), "value-order", "each key's values arrive in another order"),
    )


def _variation(schedule: Schedule, code: str, when: str) -> Variation:
    return Variation(schedule, code, when, SCHEDULE_RULES[code])
