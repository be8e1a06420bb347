"""The ways in which a cluster may run the same streaming job, and which of them are tried."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from core.results.verification import Remark
from problems.kinds.streaming.plan import Plan
from sandbox.streaming.job import Edit, ValueOrder
from worker.grading.diagnosis.hints import SCHEDULE_RULES
from worker.grading.runner import Passes, Variation

MANY_SPLITS = 5

# Any script may be the cause of each, so these point at none. Diagnosis looks for it.
RULES = SCHEDULE_RULES | {
    "combiner-repeats": (
        "Hadoop may combine lines any number of times, and the answer must not depend on how many."
    ),
}


@dataclass(frozen=True)
class Schedule:
    """One of the ways in which a cluster may run the same job."""

    values: ValueOrder = ValueOrder.REVERSED
    maps: int | None = None
    """In place of each stage's own number, unless a stage asks for exactly one."""
    combiner_passes: int = 1
    # No cluster does these. They are for experiments.
    threshold_factor: float = 1
    adds_tabs: bool = True
    edit: tuple[int, Edit] | None = None
    """A stage, and a change to what its reducers read."""
    without_combiner: int | None = None
    """A stage whose combiner is left out."""
    one_reducer: int | None = None
    """A stage that gets one reducer, however many it asks for."""


def as_schedule(schedule: object) -> Schedule:
    """Narrows the schedule of a streaming execution or variation, where None is the usual one."""
    if schedule is None:
        return Schedule()
    assert isinstance(schedule, Schedule)
    return schedule


def single_variations(plan: Plan) -> list[Variation]:
    """Lists the variations that differ from the usual schedule in one thing each."""
    variations = [
        _in_order(ValueOrder.ASCENDING),
        _in_order(ValueOrder.DESCENDING),
        _in_many_splits(plan),
    ]
    if any(stage.combiner for stage in plan.stages):
        twice = Schedule(combiner_passes=2)
        variations.append(_variation(twice, "combiner-repeats", "the combiner runs twice"))
    return variations


def combined_variations(plan: Plan) -> list[Variation]:
    """Gives two variations that cover all the single ones, and can share their map tasks."""
    ascending = _in_order(ValueOrder.ASCENDING)
    descending = _in_order(ValueOrder.DESCENDING, combiner_passes=2)
    splits = _in_many_splits(plan)

    def with_splits(order: Variation) -> Variation:
        schedule = replace(as_schedule(order.schedule), maps=as_schedule(splits.schedule).maps)
        return _variation(schedule, splits.code, f"{splits.when} and {order.when}")

    if len(plan.stages) > 1:  # later stages could share no map task, so one run has the splits
        return [with_splits(ascending), descending]
    return [with_splits(ascending), with_splits(descending)]


def other_splits() -> list[Variation]:
    """Lists split points other than those at which students' solutions are tried."""
    return [
        _variation(Schedule(maps=1), "split-dependent", "there is one mapper"),
        _variation(Schedule(maps=3), "split-dependent", "the input is cut in three"),
    ]


def first_failing(variations: Sequence[Variation], passes: Passes) -> Variation | None:
    """Finds the first variation that fails, and makes sure that its words name the real cause."""
    for variation in variations:
        schedule = as_schedule(variation.schedule)
        if passes(schedule):
            continue
        # Another order also moves rows between a later stage's splits.
        if variation.code == "value-order" and passes(replace(schedule, maps=1)):
            return _variation(schedule, "split-dependent", "the input is cut elsewhere")
        return variation
    return None


def threshold_faults(dataset: str, passes: Passes) -> Iterator[Remark]:
    """Finds a loop that stops so near its threshold that fewer digits would change the round."""
    if not passes(Schedule(threshold_factor=0.99)) or not passes(Schedule(threshold_factor=1.01)):
        yield Remark(
            message=(
                f"{dataset}: a round's largest change is within 1% of the "
                "threshold, so right answers could stop in different rounds."
            ),
            advice=("Move the threshold, or allow for it in `compare.tolerance`.",),
        )


def _variation(schedule: Schedule, code: str, when: str) -> Variation:
    return Variation(schedule, code, when, RULES[code])


def _in_order(order: ValueOrder, combiner_passes: int = 1) -> Variation:
    when = f"each key's values arrive in {order.name.lower()} order"
    return _variation(Schedule(values=order, combiner_passes=combiner_passes), "value-order", when)


def _in_many_splits(plan: Plan) -> Variation:
    """Makes the variation with more splits than any stage has of its own."""
    most_maps = max(stage.maps for stage in plan.stages)
    schedule = Schedule(maps=max(MANY_SPLITS, most_maps + 3))
    return _variation(schedule, "split-dependent", "the input is cut into many small splits")
