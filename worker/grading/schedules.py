"""Runs a solution again as other clusters might, so that no verdict rests on luck."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from core.jobs.limits import MB
from core.results.report import Finding
from problems.manifest import Manifest
from sandbox.engine import Engine
from sandbox.job import ValueOrder
from sandbox.local.engine import LocalEngine
from worker.grading.judge import Judged, judge
from worker.kinds.streaming.pipeline import PipelineRun, Schedule, Trial, input_size

SMALL = 1 * MB
HEAVY_OUTPUT = 16 * MB
MANY_SPLITS = 5

# Any script may be the cause of each, so these point at none. Diagnosis looks for it.
RULES = {
    "value-order": "Hadoop promises no order among a key's values, and changes it from run to run.",
    "split-dependent": (
        "A cluster may cut the input anywhere, and the answer must not depend on where."
    ),
    "combiner-repeats": (
        "Hadoop may combine lines any number of times, and the answer must not depend on how many."
    ),
}


@dataclass(frozen=True)
class Variation:
    schedule: Schedule
    code: str
    when: str

    @property
    def finding(self) -> Finding:
        message = f"The answer was right once, but is wrong when {self.when}. {RULES[self.code]}"
        return Finding(code=self.code, severity="hint", message=message)


@dataclass(frozen=True)
class Unlucky:
    variation: Variation
    judged: Judged


def is_small(trial: Trial) -> bool:
    return input_size(trial.inputs, SMALL) <= SMALL


def is_heavy(run: PipelineRun) -> bool:
    """Whether its scripts printed too much for two such runs to share the disk."""
    return sum(task.bytes_out for task in run.tasks) > HEAVY_OUTPUT


def single_variations(manifest: Manifest) -> list[Variation]:
    """Each differs from the usual schedule in one thing."""
    many = MANY_SPLITS + max(0, *(stage.maps - 2 for stage in manifest.stage))
    variations = [
        _in_order(ValueOrder.ASCENDING),
        _in_order(ValueOrder.DESCENDING),
        Variation(
            Schedule(maps=many), "split-dependent", "the input is cut into many small splits"
        ),
    ]
    if any(stage.combiner for stage in manifest.stage):
        twice = Schedule(combiner_passes=2)
        variations.append(Variation(twice, "combiner-repeats", "the combiner runs twice"))
    return variations


def combined_variations(manifest: Manifest) -> list[Variation]:
    """Two that cover all the single ones between them, and share their map tasks."""
    ascending, descending, cut = single_variations(manifest)[:3]

    def cut_and(order: Variation) -> Variation:
        schedule = replace(order.schedule, maps=cut.schedule.maps)
        return Variation(schedule, cut.code, f"{cut.when} and {order.when}")

    descending = replace(descending, schedule=replace(descending.schedule, combiner_passes=2))
    if len(manifest.stage) > 1:  # later stages could share no map task, so one run has the splits
        return [cut_and(ascending), descending]
    return [cut_and(ascending), cut_and(descending)]


def find_unlucky(
    trial: Trial, expected: Path, engine: Engine, one_at_a_time: bool = False
) -> Unlucky | None:
    """A legal schedule under which the solution fails. It takes two runs if there is none."""
    if not is_small(trial):
        one_at_a_time = True
        # The solution has kept to the limit once. If it came close, noise must not fail it now.
        trial = trial.with_cpu_seconds(2 * trial.problem.manifest.limits.cpu_seconds)
    with engine.workspace.folder() as memo:
        local = engine.with_own_rules(LocalEngine.beside(engine, None if one_at_a_time else memo))

        def run(schedule: Schedule) -> Judged:
            return judge(replace(trial, schedule=schedule), expected, local)

        def passes(schedule: Schedule) -> bool:
            return judge(replace(trial, schedule=schedule, traced_bytes=0), expected, local).passed

        combined = combined_variations(trial.problem.manifest)
        with ThreadPoolExecutor(1 if one_at_a_time else len(combined)) as pool:
            outcomes = list(pool.map(passes, [each.schedule for each in combined]))
        failed = [each for each, passed in zip(combined, outcomes, strict=True) if not passed]
        if not failed:
            return None
        return _first_failure([*single_variations(trial.problem.manifest), *failed], run)


def _in_order(order: ValueOrder) -> Variation:
    when = f"each key's values arrive in {order.name.lower()} order"
    return Variation(Schedule(values=order), "value-order", when)


def _first_failure(
    variations: list[Variation], run: Callable[[Schedule], Judged]
) -> Unlucky | None:
    for variation in variations:
        judged = run(variation.schedule)
        if judged.passed:
            continue
        # Another order also moves rows between a later stage's splits.
        if variation.code == "value-order" and run(replace(variation.schedule, maps=1)).passed:
            elsewhere = Variation(
                variation.schedule, "split-dependent", "the input is cut elsewhere"
            )
            return Unlucky(elsewhere, judged)
        return Unlucky(variation, judged)
    return None
