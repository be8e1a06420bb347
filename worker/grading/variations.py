"""Runs a solution again as other clusters might, so that no verdict rests on luck."""

from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from core.jobs.limits import MB
from problems.consistency import reference_lacks
from worker.grading.execution import Execution
from worker.grading.judge import Judged, judge
from worker.grading.outcome import Outcome
from worker.grading.runner import Runner, Variation

HEAVY_OUTPUT = 16 * MB


@dataclass(frozen=True)
class FailedVariation:
    """A variation under which a solution fails, and how it failed."""

    variation: Variation
    judged: Judged


def is_heavy(outcome: Outcome) -> bool:
    """Whether its scripts printed too much for two such runs to share the disk."""
    return sum(each.bytes_out for each in outcome.script_runs) > HEAVY_OUTPUT


def find_failed_variation(
    execution: Execution, expected: Path, runner: Runner, one_at_a_time: bool = False
) -> FailedVariation | None:
    """Finds a legal schedule under which a solution that has passed fails, if there is one."""
    variations = runner.variations(execution)
    if not variations:
        return None
    if not execution.is_small:
        one_at_a_time = True
        # The solution has kept to the limit once. If it came close, noise must not fail it now.
        execution = execution.with_cpu_seconds(2 * execution.problem.manifest.limits.cpu_seconds)
    with runner.sandbox.workspace.folder() as memo_folder:
        runner = runner.for_extra_runs(None if one_at_a_time else memo_folder)
        untraced = replace(execution, traced_bytes=0)

        def fails(variation: Variation) -> bool:
            varied = replace(untraced, schedule=variation.schedule)
            return _counts(judge(varied, expected, runner), execution, runner)

        with ThreadPoolExecutor(1 if one_at_a_time else len(variations)) as pool:
            has_failed = list(pool.map(fails, variations))
        failed = [each for each, is_bad in zip(variations, has_failed, strict=True) if is_bad]
        return _simplest(execution, expected, runner, failed) if failed else None


def reference_varies_too(
    execution: Execution, runner: Runner, variations_of: Callable[[Execution], Sequence[Variation]]
) -> bool:
    """Whether the reference's own answer depends on the schedule, as with ties in a top ten.

    The problem then has no one right answer. Verifying refuses it, but a folder may be checked
    against without being verified.
    """
    problem = execution.problem
    if reference_lacks(problem) or execution.files == problem.reference:
        return False
    built = runner.build(problem, problem.reference)
    if any(finding.blocks for finding in built.findings):
        return False
    reference = replace(execution, built=built, schedule=None, traced_bytes=0)
    with runner.sandbox.workspace.folder() as folder:
        usual = runner.run(reference, folder).output
        if usual is None:
            return False
        for variation in variations_of(reference):
            if not judge(replace(reference, schedule=variation.schedule), usual, runner).passed:
                return True
    return False


def _counts(judged: Judged, execution: Execution, runner: Runner) -> bool:
    """Whether a run under another schedule has failed, in a way that no right program could."""
    return not judged.passed and not runner.excuses(execution, judged.report)


def _simplest(
    execution: Execution, expected: Path, runner: Runner, failed: list[Variation]
) -> FailedVariation | None:
    """Lets the runner narrow a failure down, and keeps the run that the student will be shown."""
    failures: dict[Hashable, Judged] = {}

    def passes(schedule: Hashable) -> bool:
        judged = judge(replace(execution, schedule=schedule), expected, runner)
        if not _counts(judged, execution, runner):
            return True
        failures[schedule] = judged
        return False

    variation = runner.simplest_failing(execution, failed, passes)
    return FailedVariation(variation, failures[variation.schedule]) if variation else None
